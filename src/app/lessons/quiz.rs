//! A question on screen, and what a wrong answer leads to.

use eframe::egui::{AtomExt, Button, Label, TextWrapMode, Ui, Vec2};

use crate::app::Viewer;
use crate::app::command::Command;
use crate::app::paint::color;
use crate::app::widgets::{choice, code, faint, named, text};
use crate::lesson::{Quiz, Verdict};
use crate::scene::{Font, Part, Theme};
use crate::tr;
use crate::trace::{Event, Queue, Work, snippet};

const MOST_CHARS: usize = 40;
const RANK_SIZE: Vec2 = Vec2::splat(18.0);

pub struct Attempt {
    quiz: Quiz,
    picks: Vec<usize>,
    pub verdict: Option<Verdict>,
}

impl Attempt {
    pub fn new(quiz: Quiz) -> Self {
        Self { quiz, picks: Vec::new(), verdict: None }
    }
}

pub fn show(ui: &mut Ui, viewer: &mut Viewer, attempt: &mut Attempt) {
    let (lang, theme, trace) = (viewer.lang, viewer.theme, viewer.trace);
    let (prompt, options): (_, Vec<String>) = match &attempt.quiz {
        Quiz::Order { lines, .. } => ("ask-order", lines.clone()),
        Quiz::NextCard { options, .. } => {
            ("ask-next", options.iter().map(|card| lang.card_title(trace, *card)).collect())
        }
        Quiz::Queue { options, .. } => {
            ("ask-queue", options.iter().map(|queue| Part::of_queue(*queue).name(trace.host, lang)).collect())
        }
        Quiz::Print { lines } => ("ask-print", lines.clone()),
    };
    if attempt.verdict.is_none() {
        faint(ui, theme, tr!(lang, prompt));
    }
    let is_about_editing = matches!(attempt.quiz, Quiz::Print { .. });
    let is_submitted = if is_about_editing {
        wanted_output(ui, viewer, attempt, &options)
    } else {
        answers(ui, viewer, attempt, &options)
    };
    if is_submitted {
        let verdict = attempt.verdict.insert(attempt.quiz.judge(&attempt.picks, trace));
        viewer.commands.extend(match verdict {
            Verdict::Wrong { step } => Some(Command::Seek(*step)),
            Verdict::Right => is_about_editing.then(|| Command::Seek(trace.last_step())),
        });
        ui.ctx().request_repaint();
    }
    let (sentence, ink) = match attempt.verdict {
        None => return,
        Some(Verdict::Right) => (tr!(lang, "right"), theme.hue(Work::Frame)),
        Some(Verdict::Wrong { step }) => {
            (tr!(lang, "wrong", reason = explanation(viewer, step)), theme.hue(Work::Task))
        }
    };
    ui.add(Label::new(text(sentence, Font::Regular, 13.5, ink)).wrap());
}

fn tight_row(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().button_padding.x = 8.0;
        ui.spacing_mut().item_spacing = [4.0, 4.0].into();
        contents(ui);
    });
}

/// The lines that the edited code should print. Returns whether the learner asks for a check.
fn wanted_output(ui: &mut Ui, viewer: &Viewer, attempt: &Attempt, lines: &[String]) -> bool {
    tight_row(ui, |ui| {
        for (index, line) in lines.iter().enumerate() {
            let arrow = if index > 0 { " → " } else { "" };
            ui.add(Label::new(code(format!("{arrow}{}", snippet(line, MOST_CHARS)), viewer.theme.text)).extend());
        }
    });
    attempt.verdict != Some(Verdict::Right) && choice(ui, viewer.theme, tr!(viewer.lang, "check"), true).clicked()
}

/// A button for each option. Returns whether a click has just completed the answer.
fn answers(ui: &mut Ui, viewer: &Viewer, attempt: &mut Attempt, options: &[String]) -> bool {
    tight_row(ui, |ui| {
        let taught =
            options.iter().enumerate().filter(|(index, _)| !is_untaught(&attempt.quiz, *index, viewer.view.parts));
        for (index, option) in taught {
            let place = attempt.picks.iter().position(|pick| *pick == index);
            let button = ui.add(answer_button(&attempt.quiz, snippet(option, MOST_CHARS), place, viewer.theme));
            if named(button, tr!(viewer.lang, "answer", text = option)).clicked() && attempt.verdict.is_none() {
                match place {
                    Some(place) => attempt.picks.truncate(place),
                    None => attempt.picks.push(index),
                }
            }
        }
    });
    let needed = if matches!(attempt.quiz, Quiz::Order { .. }) { options.len() } else { 1 };
    attempt.verdict.is_none() && attempt.picks.len() == needed
}

/// `place` is the option's among those picked.
fn answer_button(quiz: &Quiz, label: String, place: Option<usize>, theme: &Theme) -> Button<'static> {
    let ink = if place.is_some() { theme.on_accent } else { theme.text };
    let button = match quiz {
        // The rank has its room from the start, so that no button moves under the pointer.
        Quiz::Order { .. } => {
            Button::new((text(rank(place), Font::Regular, RANK_SIZE.y, ink).atom_size(RANK_SIZE), code(label, ink)))
        }
        Quiz::Queue { .. } => Button::new(text(label, Font::Regular, 13.5, ink)),
        _ => Button::new(code(label, ink)),
    };
    let button = button.wrap_mode(TextWrapMode::Extend);
    if place.is_some() { button.fill(color(theme.accent)) } else { button.stroke((1.0, color(theme.border))) }
}

/// A circled number, which is not mistaken for a printed one. Those end at 20.
fn rank(place: Option<usize>) -> String {
    place.map_or('○'.into(), |place| ('①'..='⑳').nth(place).map_or_else(|| (place + 1).to_string(), Into::into))
}

/// Whether an option is a wrong answer that names one of the rarer queues while the diagram leaves it out.
fn is_untaught(quiz: &Quiz, option: usize, shown: &[Part]) -> bool {
    let Quiz::Queue { options, answer, .. } = quiz else { return false };
    let queue = options[option];
    ![*answer, Queue::Tasks, Queue::Microtasks].contains(&queue) && !shown.contains(&Part::of_queue(queue))
}

/// What happens at a step, and what let it happen then.
fn explanation(viewer: &Viewer, step: u32) -> String {
    let (lang, at) = (viewer.lang, viewer.trace.seek(step));
    let turn_start = viewer.trace.seek(at.turn().from);
    let reason = match (at.step().event, at.turn().job) {
        (Event::Enqueue(_) | Event::End, _) => String::new(),
        (Event::Dequeue(_), _) => lang.why_now(at).map(|(reason, _)| reason).unwrap_or_default(),
        (_, Some(_)) => {
            [lang.why_now(turn_start).map(|(reason, _)| reason).unwrap_or_default(), lang.narrate(turn_start)].join(" ")
        }
        (_, None) => tr!(lang, "script-goes-first"),
    };
    format!("{} {reason}", lang.narrate(at))
}
