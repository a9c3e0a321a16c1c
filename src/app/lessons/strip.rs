//! The questions that need the diagram in sight, and so are asked in the strip under it.

use eframe::egui::{self, Button, Id, Label, Layout, Rect, ScrollArea, TextEdit, Ui, UiBuilder, vec2};

use super::attempt::Attempt;
use super::{Course, Reply};
use crate::app::command::Command;
use crate::app::paint::color;
use crate::app::widgets::{choice, named, quiet, row_in, sentence, text};
use crate::app::{Viewer, style};
use crate::lesson::{Ask, Question, Round};
use crate::scene::{Color, Font};
use crate::text::Sentence;
use crate::tr;
use crate::trace::{Work, snippet};

const MOST_CHARS: usize = 32;
const TASK_HEIGHT: f32 = 62.0;
const BUTTON_HEIGHT: f32 = 38.0;

/// An exercise in editing stands above the strip, which it leaves in use.
pub fn task_height(course: &Course) -> f32 {
    TASK_HEIGHT * f32::from(course.question().is_some_and(|question| !question.is_about_what_follows()))
}

/// Returns whether a question has taken the whole strip.
pub fn question_strip(ui: &mut Ui, viewer: &mut Viewer, course: &mut Course, is_touring: bool) -> bool {
    let area = ui.available_rect_before_wrap();
    if let (Some(Question::MakeItPrint { lines, hints, .. }), true) = (course.question(), viewer.is_lesson) {
        let (_, area) = ui.allocate_space(vec2(area.width(), TASK_HEIGHT - 6.0));
        task(ui, viewer, course, lines, hints.len(), area);
        return false;
    }
    let Some(attempt) = course.attempt.as_mut().filter(|attempt| !attempt.is_put_aside && !is_touring) else {
        return false;
    };
    let Some(round) = attempt.current().cloned() else { return false };
    // Once the run has moved on, its narration and its scrubber are of more use.
    if attempt.is_solved && round.ask != Ask::Choice {
        return false;
    }
    ui.take_available_space();
    if round.ask == Ask::Choice {
        sentences(ui, viewer, attempt, &round, area.shrink2(vec2(0.0, 5.0)));
        return true;
    }
    let (words, buttons) = area.split_top_bottom_at_y(area.bottom() - BUTTON_HEIGHT - 8.0);
    prompt(&mut row_in(ui, words, Layout::right_to_left), viewer, attempt, &round);
    let row = &mut row_in(ui, buttons, Layout::left_to_right);
    match round.ask {
        Ask::Typed => field(row, viewer, attempt),
        _ => _ = ScrollArea::horizontal().id_salt("answers").show(row, |ui| offers(ui, viewer, attempt, &round)),
    }
    true
}

fn prompt(ui: &mut Ui, viewer: &mut Viewer, attempt: &Attempt, round: &Round) {
    let (lang, theme) = (viewer.lang, viewer.theme);
    if attempt.is_the_loop() {
        let count = tr!(lang, "round-of", round = attempt.round + 1, rounds = attempt.rounds().len());
        ui.label(text(count, Font::Regular, 14.0, theme.faint));
    } else if attempt.feedback.is_some() {
        viewer.on_click(quiet(ui, theme, None, &tr!(lang, "back-to-scrubber"), false), Command::Reply(Reply::LookAround));
    }
    ui.with_layout(Layout::left_to_right(egui::Align::Center), |ui| {
        ui.add(Label::new(sentence(round.prompt.get(lang), 16.0, theme.text, theme)).truncate())
    });
}

/// An offer's colour: whether it has been tried, and how that went.
pub(super) fn offer_hue(viewer: &Viewer, tried: Option<bool>) -> Color {
    match tried {
        None => viewer.theme.hue(Work::Script),
        Some(true) => viewer.theme.hue(Work::Frame),
        Some(false) => viewer.theme.error,
    }
}

fn offer_button<'b>(viewer: &Viewer, attempt: &Attempt, round: &Round, index: usize, label: &Sentence) -> Button<'b> {
    let (theme, tried) = (viewer.theme, attempt.picks.contains(&index).then(|| round.offers[index].feedback.is_right));
    let hue = if attempt.is_solved && tried.is_none() { theme.outline } else { offer_hue(viewer, tried) };
    let key = match tried {
        Some(is_right) => String::from(if is_right { "✓" } else { "×" }),
        None => (index + 1).to_string(),
    };
    let label = sentence(label, 15.0, theme.text, theme);
    let button = match round.ask {
        Ask::Line => Button::new(label),
        _ => Button::new((text(key, Font::Bold, 13.0, hue), label)).gap(8.0),
    };
    button.fill(color(theme.tint(hue))).stroke((1.5, color(hue))).corner_radius(8).min_size(vec2(BUTTON_HEIGHT, BUTTON_HEIGHT))
}

fn offers(ui: &mut Ui, viewer: &mut Viewer, attempt: &Attempt, round: &Round) {
    // The more there are, the shorter each must be.
    let most_chars = ((ui.clip_rect().width() / round.offers.len() as f32 - 50.0) / 9.0).clamp(14.0, MOST_CHARS as f32);
    for (index, offer) in round.offers.iter().enumerate() {
        let label = offer.label.get(viewer.lang);
        let short = Sentence::of_spans(label.spans().map(|(words, is_code)| (snippet(words, most_chars as usize), is_code)));
        let button = named(ui.add(offer_button(viewer, attempt, round, index, &short)), tr!(viewer.lang, "answer", text = label.to_string()));
        viewer.on_click(button, Command::Reply(Reply::Pick(index)));
    }
}

/// The author's answers, side by side.
fn sentences(ui: &mut Ui, viewer: &mut Viewer, attempt: &Attempt, round: &Round, area: Rect) {
    let pitch = (area.width() + 10.0) / round.offers.len() as f32;
    for (index, offer) in round.offers.iter().enumerate() {
        let place = Rect::from_min_size(area.min + vec2(pitch * index as f32, 0.0), vec2(pitch - 10.0, area.height()));
        let label = offer.label.get(viewer.lang);
        let button = offer_button(viewer, attempt, round, index, label).wrap().min_size(place.size());
        let child = &mut ui.new_child(UiBuilder::new().id_salt(index).max_rect(place));
        let button = named(child.add(button), tr!(viewer.lang, "answer", text = label.to_string()));
        viewer.on_click(button, Command::Reply(Reply::Pick(index)));
    }
}

fn field(ui: &mut Ui, viewer: &mut Viewer, attempt: &mut Attempt) {
    let (name, id) = (tr!(viewer.lang, "your-answer"), Id::unique("typed answer"));
    let edit = TextEdit::singleline(&mut attempt.typed).id(id).font(style::font(Font::Code, 17.0)).hint_text(&name);
    let response = named(ui.add(edit.margin(vec2(10.0, 8.0)).desired_width(280.0)), name);
    let is_entered = response.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
    // Typing needs no click first.
    let starts_typing = |input: &egui::InputState| {
        input.events.iter().find_map(|event| if let egui::Event::Text(text) = event { Some(text.clone()) } else { None })
    };
    if let Some(first) = ui.input(starts_typing).filter(|_| ui.memory(|memory| memory.focused().is_none())) {
        attempt.typed = first.trim().into();
        egui::text_edit::TextEditState::default().store(ui.ctx(), id);
        response.request_focus();
    }
    ui.spacing_mut().interact_size.y = BUTTON_HEIGHT - 2.0;
    if choice(ui, viewer.theme, tr!(viewer.lang, "check"), true).clicked() || is_entered {
        viewer.commands.push(Command::Reply(Reply::Check));
    }
}

/// The lines that the edited code should print.
fn task(ui: &mut Ui, viewer: &mut Viewer, course: &Course, lines: &[String], hints: usize, area: Rect) {
    let (lang, theme) = (viewer.lang, viewer.theme);
    let (words, wanted) = area.split_top_bottom_at_y(area.center().y);
    row_in(ui, words, Layout::left_to_right).label(text(tr!(lang, "ask-print"), Font::Bold, 16.0, theme.text));
    let row = &mut row_in(ui, words, Layout::right_to_left);
    if course.attempt.as_ref().is_none_or(|attempt| !attempt.is_solved) {
        let check = row.add_enabled_ui(course.attempt.is_some(), |ui| choice(ui, theme, tr!(lang, "check"), true));
        viewer.on_click(check.inner, Command::Reply(Reply::Check));
        match course.hints < hints && !viewer.is_presenting {
            true => viewer.on_click(row.button(tr!(lang, "hint")), Command::Reply(Reply::Hint)),
            false => viewer.on_click(row.button(tr!(lang, "show-solution")), Command::Reply(Reply::Reveal)),
        }
    }
    let lines: Vec<String> = lines.iter().map(|line| snippet(line, MOST_CHARS)).collect();
    ScrollArea::horizontal().id_salt("wanted").show(&mut row_in(ui, wanted, Layout::left_to_right), |ui| {
        ui.add(Label::new(text(lines.join("  →  "), Font::Code, 15.0, theme.code)).extend())
    });
}
