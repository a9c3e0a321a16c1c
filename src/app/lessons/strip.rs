//! The questions that need the diagram in sight, and so are asked in the strip under it.

use eframe::egui::{
    self, Button, Id, Label, Layout, Rect, Role, ScrollArea, Sense, Stroke, TextEdit, Ui, WidgetInfo, vec2,
};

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
    TASK_HEIGHT * f32::from(course.is_for_fixing())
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
        viewer
            .on_click(quiet(ui, theme, None, &tr!(lang, "back-to-scrubber"), false), Command::Reply(Reply::LookAround));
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

/// An offer's key or mark, and its colour.
fn look(viewer: &Viewer, attempt: &Attempt, round: &Round, index: usize) -> (String, Color) {
    let tried = attempt.picks.contains(&index).then(|| round.offers[index].feedback.is_right);
    let key = tried.map_or_else(|| (index + 1).to_string(), |is_right| if is_right { "✓" } else { "×" }.into());
    (key, if attempt.is_solved && tried.is_none() { viewer.theme.outline } else { offer_hue(viewer, tried) })
}

fn offers(ui: &mut Ui, viewer: &mut Viewer, attempt: &Attempt, round: &Round) {
    // The more there are, the shorter each must be.
    let most_chars = ((ui.clip_rect().width() / round.offers.len() as f32 - 50.0) / 9.0).clamp(14.0, MOST_CHARS as f32);
    for (index, offer) in round.offers.iter().enumerate() {
        let label = offer.label.get(viewer.lang);
        let short =
            Sentence::of_spans(label.spans().map(|(words, is_code)| (snippet(words, most_chars as usize), is_code)));
        let ((key, hue), short) =
            (look(viewer, attempt, round, index), sentence(&short, 15.0, viewer.theme.text, viewer.theme));
        let button = if round.ask == Ask::Line {
            Button::new(short)
        } else {
            Button::new((text(key, Font::Bold, 13.0, hue), short))
        };
        let button = button.gap(8.0).fill(color(viewer.theme.tint(hue))).stroke((1.5, color(hue))).corner_radius(8);
        let button = named(
            ui.add(button.min_size(egui::Vec2::splat(BUTTON_HEIGHT))),
            tr!(viewer.lang, "answer", text = label.to_string()),
        );
        viewer.on_click(button, Command::Reply(Reply::Pick(index)));
    }
}

/// The author's answers, side by side.
fn sentences(ui: &mut Ui, viewer: &mut Viewer, attempt: &Attempt, round: &Round, area: Rect) {
    let pitch = (area.width() + 10.0) / round.offers.len() as f32;
    for (index, offer) in round.offers.iter().enumerate() {
        let place = Rect::from_min_size(area.min + vec2(pitch * index as f32, 0.0), vec2(pitch - 10.0, area.height()));
        let (label, (key, hue), theme) =
            (offer.label.get(viewer.lang), look(viewer, attempt, round, index), viewer.theme);
        let response = ui
            .interact(place, Id::unique(("choice", index)), Sense::click())
            .on_hover_cursor(egui::CursorIcon::PointingHand);
        response.widget_info(|| {
            WidgetInfo::labeled(Role::Button, true, tr!(viewer.lang, "answer", text = label.to_string()))
        });
        let edge = Stroke::new(if response.hovered() || response.has_focus() { 2.5 } else { 1.5 }, color(hue));
        ui.painter().rect(place, 9.0, color(theme.tint(hue)), edge, egui::StrokeKind::Inside);
        ui.painter().text(
            place.left_center() + vec2(17.0, 0.0),
            egui::Align2::CENTER_CENTER,
            key,
            style::font(Font::Bold, 14.0),
            color(hue),
        );
        let fitted = |size: f32| {
            let mut job = sentence(label, size, theme.text, theme);
            job.wrap.max_width = place.width() - 42.0;
            job.sections.iter_mut().for_each(|section| section.format.line_height = Some(size + 3.0));
            ui.fonts_mut(|fonts| fonts.layout_job(job))
        };
        let galley = [16.0, 14.0]
            .map(fitted)
            .into_iter()
            .find(|it| it.size().y < place.height() - 6.0)
            .unwrap_or_else(|| fitted(13.0));
        ui.painter().with_clip_rect(place).galley(
            place.left_center() + vec2(32.0, -galley.size().y / 2.0),
            galley,
            color(theme.text),
        );
        viewer.on_click(response, Command::Reply(Reply::Pick(index)));
    }
}

fn field(ui: &mut Ui, viewer: &mut Viewer, attempt: &mut Attempt) {
    let (name, id) = (tr!(viewer.lang, "your-answer"), Id::unique("typed answer"));
    let edit = TextEdit::singleline(&mut attempt.typed).id(id).font(style::font(Font::Code, 17.0)).hint_text(&name);
    let hue = offer_hue(viewer, attempt.feedback.as_ref().map(|feedback| feedback.is_right));
    let frame = egui::Frame::NONE
        .fill(color(viewer.theme.panel))
        .stroke((1.5, color(hue)))
        .corner_radius(8)
        .inner_margin(vec2(10.0, 7.0));
    let response = named(ui.add(edit.frame(frame).desired_width(280.0)), name);
    let is_entered = response.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
    // Typing needs no click first.
    let starts_typing = |input: &egui::InputState| {
        let typed =
            input.events.iter().filter_map(|it| if let egui::Event::Text(text) = it { Some(&**text) } else { None });
        Some(typed.collect::<String>()).filter(|typed| !typed.is_empty())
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
