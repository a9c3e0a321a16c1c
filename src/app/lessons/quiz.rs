//! The questions that need the diagram in sight, and so are asked in the strip under it.

use eframe::egui::{Button, Label, Layout, Rect, ScrollArea, Ui, vec2};

use super::Course;
use super::attempt::Attempt;
use crate::app::Viewer;
use crate::app::command::Command;
use crate::app::paint::color;
use crate::app::style::BODY;
use crate::app::widgets::{choice, named, row_in, sentence, text};
use crate::lesson::{Question, Quiz, Verdict};
use crate::scene::{Font, Part};
use crate::text::Sentence;
use crate::tr;
use crate::trace::{Queue, Work, snippet};

const MOST_CHARS: usize = 32;
const TASK_HEIGHT: f32 = 62.0;

/// An exercise in editing stands above the strip, which it leaves in use.
pub fn task_height(course: &Course) -> f32 {
    TASK_HEIGHT * f32::from(course.open_question().is_some_and(|question| !question.is_about_what_follows()))
}

/// Returns whether a question has taken the whole strip.
pub fn question_strip(ui: &mut Ui, viewer: &mut Viewer, course: &mut Course, is_touring: bool) -> bool {
    let area = ui.available_rect_before_wrap();
    if let (Some(Question::MakeItPrint { lines, solution }), true) = (course.open_question().cloned(), viewer.is_lesson)
    {
        let (_, area) = ui.allocate_space(vec2(area.width(), TASK_HEIGHT - 6.0));
        let solved = crate::program::Program { source: solution, ..course.program.clone() };
        course.attempt.iter_mut().for_each(|attempt| task(ui, viewer, attempt, &lines, &solved, area));
        return false;
    }
    let Some(attempt) = course.attempt.as_mut().filter(|attempt| !attempt.is_put_aside && !is_touring) else {
        return false;
    };
    let (lang, trace) = (viewer.lang, viewer.trace);
    let (prompt, options, shown_at): (_, Vec<String>, _) = match &attempt.quiz {
        Quiz::NextCard { options, shown_at, .. } => {
            ("ask-next", options.iter().map(|card| lang.card_title(trace, *card)).collect(), *shown_at)
        }
        Quiz::Queue { options, shown_at, .. } => (
            "ask-queue",
            options.iter().map(|queue| Part::of_queue(*queue).name(trace.host, lang)).collect(),
            *shown_at,
        ),
        Quiz::Order { .. } | Quiz::Print { .. } => return false,
    };
    ui.take_available_space();
    let (words, buttons) = area.split_top_bottom_at_y(area.bottom() - 38.0);
    verdict_line(&mut row_in(ui, words, Layout::left_to_right), viewer, attempt, prompt, shown_at);
    let row = &mut row_in(ui, buttons, Layout::left_to_right);
    ScrollArea::horizontal().id_salt("answers").show(row, |ui| {
        answers(ui, viewer, attempt, &options, shown_at);
        if attempt.verdict.is_some() {
            attempt.is_put_aside =
                crate::app::widgets::quiet(ui, viewer.theme, None, &tr!(lang, "back-to-scrubber"), false).clicked();
        }
    });
    true
}

/// The question, and then what the run did at `shown_at`.
fn verdict_line(ui: &mut Ui, viewer: &Viewer, attempt: &Attempt, prompt: &str, shown_at: u32) {
    let (lang, theme) = (viewer.lang, viewer.theme);
    let (key, ink) = match attempt.verdict {
        None => (prompt, theme.text),
        Some(Verdict::Right) => (if attempt.is_revealed { "the-answer" } else { "right" }, theme.hue(Work::Frame)),
        Some(Verdict::Wrong { .. }) => ("not-quite", theme.error),
    };
    ui.label(text(tr!(lang, key), Font::Bold, 16.0, ink));
    let reason = match (attempt.verdict, &attempt.quiz) {
        (None, _) | (Some(Verdict::Right), Quiz::Print { .. }) => Sentence::default(),
        // Another order than this run's can be right too.
        (Some(Verdict::Right), quiz) if attempt.picks != quiz.answer() => {
            Sentence::of_prose(&tr!(lang, "right-in-another-order"))
        }
        (Some(Verdict::Wrong { step }), Quiz::Print { lines, .. }) if viewer.trace.stdout_lines() == *lines => {
            let line = viewer.trace.seek(step).printed().map_or("", |line| line.text.trim_end());
            Sentence::of_prose(&tr!(lang, "printed-too-soon", text = snippet(line, MOST_CHARS)))
        }
        (_, quiz) => match quiz.mistake(&attempt.picks, viewer.trace, lang) {
            Some(mistake) => super::ordering::explain(&mistake, viewer),
            None => lang.sentence(viewer.trace.follow(shown_at)),
        },
    };
    let mut reason = sentence(&reason, BODY, theme.text, theme);
    reason.sections.iter_mut().for_each(|section| section.format.line_height = Some(16.0));
    ui.add(Label::new(reason).wrap());
}

fn answers(ui: &mut Ui, viewer: &mut Viewer, attempt: &mut Attempt, options: &[String], shown_at: u32) {
    let (theme, answer) = (viewer.theme, attempt.quiz.answer());
    let font = if matches!(attempt.quiz, Quiz::Queue { .. }) { Font::Regular } else { Font::Code };
    for (index, option) in options.iter().enumerate() {
        if is_untaught(&attempt.quiz, index, viewer.parts) {
            continue;
        }
        let hue = match (attempt.verdict, attempt.picks.contains(&index)) {
            (None, _) => theme.hue(Work::Script),
            (Some(Verdict::Right), true) => theme.hue(Work::Frame),
            (Some(Verdict::Wrong { .. }), true) => theme.error,
            (Some(Verdict::Wrong { .. }), _) if answer.contains(&index) => theme.hue(Work::Frame),
            _ => theme.outline,
        };
        let button =
            Button::new(text(snippet(option, MOST_CHARS), font, 15.0, theme.text)).fill(color(theme.tint(hue)));
        let button = ui.add(button.stroke((1.5, color(hue))).corner_radius(8).min_size(vec2(0.0, 32.0)));
        if named(button, tr!(viewer.lang, "answer", text = option)).clicked() && attempt.verdict.is_none() {
            viewer.commands.extend(attempt.pick(index, viewer.trace).map(|_| Command::Seek(shown_at)));
        }
    }
}

/// Whether an option is a wrong answer that names one of the rarer queues while the diagram leaves it out.
fn is_untaught(quiz: &Quiz, option: usize, shown: &[Part]) -> bool {
    let Quiz::Queue { options, answer, .. } = quiz else { return false };
    let queue = options[option];
    ![*answer, Queue::Tasks, Queue::Microtasks].contains(&queue) && !shown.contains(&Part::of_queue(queue))
}

/// The lines that the edited code should print.
fn task(
    ui: &mut Ui,
    viewer: &mut Viewer,
    attempt: &mut Attempt,
    lines: &[String],
    solved: &crate::program::Program,
    area: Rect,
) {
    let (lang, theme, trace) = (viewer.lang, viewer.theme, viewer.trace);
    let (words, wanted) = area.split_top_bottom_at_y(area.center().y);
    let shown_at = if let Some(Verdict::Wrong { step }) = attempt.verdict { step } else { 0 };
    verdict_line(&mut row_in(ui, words, Layout::left_to_right), viewer, attempt, "ask-print", shown_at);
    let row = &mut row_in(ui, wanted, Layout::right_to_left);
    if attempt.verdict != Some(Verdict::Right) && choice(row, theme, tr!(lang, "check"), true).clicked() {
        let verdict = *attempt.verdict.insert(attempt.quiz.judge(&[], trace));
        viewer.commands.push(Command::Seek(if let Verdict::Wrong { step } = verdict {
            step
        } else {
            trace.last_step()
        }));
    }
    if viewer.is_presenting && solved.source != trace.program.source {
        viewer.on_click(row.button(tr!(lang, "reveal")), Command::SetProgram(solved.clone().into()));
    }
    let lines: Vec<String> = lines.iter().map(|line| snippet(line, MOST_CHARS)).collect();
    row.with_layout(Layout::left_to_right(eframe::egui::Align::Center), |ui| {
        ScrollArea::horizontal()
            .id_salt("wanted")
            .show(ui, |ui| ui.add(Label::new(text(lines.join("  →  "), Font::Code, 15.0, theme.code)).extend()));
    });
}
