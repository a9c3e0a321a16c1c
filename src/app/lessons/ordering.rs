//! The question about the order of the output, which takes the stage.

use eframe::egui::{
    Align2, Id, Label, Rect, Response, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui, UiBuilder, WidgetInfo, pos2,
    vec2,
};

use super::attempt::Attempt;
use super::{Course, Reply};
use crate::app::command::Command;
use crate::app::icons::{self, Icon};
use crate::app::paint::{Canvas, color};
use crate::app::widgets::{card, choice, sentence, text};
use crate::app::{Viewer, style};
use crate::lesson::{Ordering, Quiz};
use crate::scene::{self, Color, Font, Shape, TextStyle};
use crate::tr;
use crate::trace::{Level, Work};

const TITLE_HEIGHT: f32 = 88.0;
const FEEDBACK_HEIGHT: f32 = 172.0;

/// Two columns of cards.
struct Board {
    corner: eframe::egui::Pos2,
    width: f32,
    pitch: f32,
}

/// Returns whether there is such a question.
pub fn question_stage(ui: &mut Ui, viewer: &mut Viewer, course: &Course) -> bool {
    let Some(attempt) = course.attempt.as_ref().filter(|attempt| !attempt.is_put_aside) else { return false };
    let Quiz::Order(ordering @ Ordering { lines, .. }) = &attempt.quiz else { return false };
    let (lang, theme, area) = (viewer.lang, viewer.theme, ui.available_rect_before_wrap().shrink2(vec2(30.0, 12.0)));
    let pitch = ((area.height() - TITLE_HEIGHT - FEEDBACK_HEIGHT) / lines.len() as f32).clamp(27.0, 50.0).floor();
    let board =
        Board { corner: area.min + vec2(0.0, TITLE_HEIGHT), width: ((area.width() - 36.0) / 2.0).min(340.0), pitch };
    let title = Rect::from_min_size(area.min + vec2(0.0, 10.0), vec2(area.width(), 34.0));
    ui.new_child(UiBuilder::new().max_rect(title))
        .add(Label::new(text(tr!(lang, "ask-order"), Font::Bold, 24.0, theme.text)).truncate());

    let right = if attempt.feedback.is_some() { "what-happens" } else { "click-in-order" };
    for (column, key) in [if attempt.is_revealed { "the-order" } else { "your-order" }, right].into_iter().enumerate() {
        let place = board.cell(column, 0).left_top() - vec2(0.0, 10.0);
        ui.painter().text(
            place,
            Align2::LEFT_BOTTOM,
            tr!(lang, key),
            style::font(Font::Bold, 14.0),
            color(theme.faint),
        );
    }
    let agreed = if attempt.is_solved { lines.len() } else { ordering.agreed(&attempt.picks) };
    let taken_back = picks(ui, viewer, attempt, lines, agreed, &board);
    let picked = match attempt.feedback {
        None => options(ui, viewer, attempt, lines, &board),
        Some(_) => {
            output(ui, viewer, agreed, lines.len(), &board);
            None
        }
    };
    viewer.commands.extend(picked.or(taken_back).map(|option| Command::Reply(Reply::Pick(option))));
    let below = area.with_min_y(board.cell(0, lines.len()).top() + 8.0);
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(below.with_max_x(board.cell(1, 0).right())));
    ScrollArea::vertical()
        .id_salt("feedback")
        .min_scrolled_height(0.0)
        .show(ui, |ui| feedback(ui, viewer, course, attempt));
    true
}

impl Board {
    fn cell(&self, column: usize, row: usize) -> Rect {
        let corner = self.corner + vec2(column as f32 * (self.width + 36.0), row as f32 * self.pitch);
        Rect::from_min_size(corner, vec2(self.width, self.pitch - (self.pitch * 0.16).round()))
    }
}

/// A printed line on a card, from `indent` on.
fn line_card(ui: &Ui, place: Rect, line: &str, indent: f32, [fill, edge, ink]: [Color; 3]) {
    ui.painter().rect(place, 8.0, color(fill), Stroke::new(1.25, color(edge)), StrokeKind::Inside);
    let code = TextStyle::new(Font::Code, (place.height() * 0.42).clamp(14.0, 17.0).round(), ink);
    let line = code.elide(&code.printable(line), place.width() - indent - 36.0);
    ui.painter().text(
        place.left_center() + vec2(indent, 0.0),
        Align2::LEFT_CENTER,
        line,
        style::font(Font::Code, code.size),
        color(ink),
    );
}

fn vacancy(ui: &Ui, viewer: &Viewer, place: Rect, edge: Color) {
    let canvas = Canvas::new(place, 1.0);
    let outline = Shape::Rect {
        rect: canvas.area,
        radius: 8.0,
        fill: viewer.theme.canvas,
        stroke: scene::Stroke::dashed(1.25, edge),
    };
    canvas.paint(ui.painter(), &[outline]);
}

fn button(ui: &Ui, place: Rect, id: Id, label: String) -> Response {
    let response = ui.interact(place, id, Sense::click()).on_hover_cursor(eframe::egui::CursorIcon::PointingHand);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &label));
    response
}

/// The first `right` of them are. Returns one that the learner takes back.
fn picks(ui: &Ui, viewer: &Viewer, attempt: &Attempt, lines: &[String], right: usize, board: &Board) -> Option<usize> {
    let (theme, mut taken_back) = (viewer.theme, None);
    for row in 0..lines.len() {
        let place = board.cell(0, row);
        match (attempt.picks.get(row), &attempt.feedback) {
            (None, _) => vacancy(
                ui,
                viewer,
                place,
                if row == attempt.picks.len() { theme.hue(Work::Script) } else { theme.outline },
            ),
            (Some(pick), None) => {
                let response =
                    button(ui, place, Id::unique(("pick", row)), tr!(viewer.lang, "take-back", text = &lines[*pick]));
                let edge = if response.hovered() || response.has_focus() { theme.text } else { theme.outline };
                line_card(ui, place, &lines[*pick], 58.0, [theme.panel, edge, theme.text]);
                taken_back = taken_back.or(response.clicked().then_some(*pick));
            }
            (Some(pick), Some(_)) => {
                let (colors, mark) = match row.cmp(&right) {
                    std::cmp::Ordering::Less => {
                        ([theme.panel, theme.border, theme.text], Some((Icon::Check, theme.hue(Work::Frame))))
                    }
                    std::cmp::Ordering::Equal => {
                        ([theme.tint(theme.error), theme.error, theme.text], Some((Icon::Close, theme.error)))
                    }
                    std::cmp::Ordering::Greater => ([theme.panel, theme.border, theme.faint], None),
                };
                line_card(ui, place, &lines[*pick], 58.0, colors);
                mark.inspect(|(icon, ink)| {
                    icons::paint(ui.painter(), *icon, place.right_center() - vec2(22.0, 0.0), color(*ink))
                });
            }
        }
        ui.painter().text(
            pos2(place.left() + 12.0, place.center().y),
            Align2::LEFT_CENTER,
            tr!(viewer.lang, "ordinal", number = row + 1),
            style::font(Font::Regular, 12.5),
            color(theme.faint),
        );
    }
    taken_back
}

/// Each keeps its place, so that nothing moves under the pointer. Returns one that is picked.
fn options(ui: &Ui, viewer: &Viewer, attempt: &Attempt, lines: &[String], board: &Board) -> Option<usize> {
    let (theme, hue, mut picked) = (viewer.theme, viewer.theme.hue(Work::Script), None);
    for (index, line) in lines.iter().enumerate().filter(|(index, _)| !attempt.picks.contains(index)) {
        let response =
            button(ui, board.cell(1, index), Id::unique(("option", index)), tr!(viewer.lang, "answer", text = line));
        let colors = if response.hovered() || response.has_focus() {
            [theme.tint(hue), hue, theme.text]
        } else {
            [theme.raised, theme.outline, theme.text]
        };
        line_card(ui, response.rect, line, 16.0, colors);
        picked = picked.or(response.clicked().then_some(index));
    }
    picked
}

/// What the run prints, up to the first difference, and what kind of work printed each line.
fn output(ui: &Ui, viewer: &Viewer, agreed: usize, rows: usize, board: &Board) {
    let (theme, trace) = (viewer.theme, viewer.trace);
    let logs = trace.console.iter().filter(|(_, line)| line.level == Level::Log);
    let mut printed = logs
        .flat_map(|(step, line)| line.text.lines().map(|text| (trace.follow(*step).turn().work, text)))
        .take(agreed + 1);
    for row in 0..rows {
        let place = board.cell(1, row);
        let Some((work, line)) = printed.next() else {
            vacancy(ui, viewer, place, theme.outline);
            ui.painter().text(
                place.left_center() + vec2(36.0, 0.0),
                Align2::LEFT_CENTER,
                "?",
                style::font(Font::Code, 16.0),
                color(theme.faint),
            );
            continue;
        };
        let (hue, name) = (theme.hue(work), viewer.lang.work_name(work));
        let is_difference = row == agreed;
        let (code, note) = (TextStyle::new(Font::Code, 17.0, hue), TextStyle::new(Font::Regular, 12.5, hue));
        let line = code.elide(&code.printable(line), place.width() - 56.0 - note.width(&name));
        line_card(
            ui,
            place,
            &line,
            36.0,
            [theme.tint(hue), if is_difference { hue } else { theme.tint(hue) }, theme.text],
        );
        Canvas::new(place, 1.0).paint(ui.painter(), &[scene::symbol(work, [18.0, place.height() / 2.0], 4.5, hue)]);
        ui.painter().text(
            place.right_center() - vec2(12.0, 0.0),
            Align2::RIGHT_CENTER,
            name,
            style::font(note.font, note.size),
            color(hue),
        );
    }
}

/// A lesson's band has the buttons that go on.
fn feedback(ui: &mut Ui, viewer: &mut Viewer, course: &Course, attempt: &Attempt) {
    let (lang, theme) = (viewer.lang, viewer.theme);
    let Some(feedback) = &attempt.feedback else {
        if !viewer.is_lesson {
            viewer.on_click(ui.button(tr!(lang, "reveal")), Command::Reply(Reply::Reveal));
        }
        return;
    };
    let (heading, hue) = super::verdict::verdict(viewer, attempt, feedback);
    card(ui, theme, theme.panel.mix(hue, 0.5), |ui| {
        ui.spacing_mut().item_spacing = vec2(10.0, 5.0);
        ui.add(
            Label::new(text(heading, Font::Bold, 18.0, if feedback.rule.is_some() { theme.text } else { hue })).wrap(),
        );
        if feedback.reason != Default::default() {
            ui.add(Label::new(sentence(feedback.reason.get(lang), 16.0, theme.text, theme)).wrap());
        }
        ui.horizontal(|ui| match (feedback.is_right, viewer.is_lesson && course.drill.is_none()) {
            (true, true) => _ = ui.label(text(tr!(lang, "next-shows-why"), Font::Regular, 16.0, theme.secondary)),
            (true, false) => {
                viewer.on_click(choice(ui, theme, tr!(lang, "watch-it-run"), !viewer.is_lesson), Command::Run)
            }
            (false, _) => {
                viewer.on_click(ui.button(tr!(lang, "watch-that-moment")), Command::Reply(Reply::Watch));
                if !viewer.is_lesson {
                    viewer.on_click(ui.button(tr!(lang, "try-again")), Command::Reply(Reply::TryAgain));
                }
                super::verdict::link_to_lesson(ui, viewer, course, feedback);
            }
        });
    });
}
