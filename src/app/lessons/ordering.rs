//! The question about the order of the output, which takes the stage.

use std::path::Path;

use eframe::egui::{
    Align2, Id, Label, Rect, Response, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui, UiBuilder, WidgetInfo, pos2,
    vec2,
};

use super::Course;
use super::attempt::Attempt;
use crate::app::command::Command;
use crate::app::icons::{self, Icon};
use crate::app::paint::{Canvas, color};
use crate::app::player::Player;
use crate::app::widgets::{card, choice, sentence, text};
use crate::app::{Viewer, style};
use crate::lesson::{self, Mistake, Quiz, Verdict};
use crate::scene::{self, Color, Font, Shape, TextStyle};
use crate::text::Sentence;
use crate::tr;
use crate::trace::{Level, Rule, Work};

const TITLE_HEIGHT: f32 = 88.0;
const FEEDBACK_HEIGHT: f32 = 172.0;

/// Two columns of cards.
struct Board {
    corner: eframe::egui::Pos2,
    width: f32,
    pitch: f32,
}

/// Returns whether there is such a question.
pub fn question_stage(ui: &mut Ui, viewer: &mut Viewer, course: &mut Course, player: &mut Player) -> bool {
    let asked_at = course.step_of(course.page).filter(|_| viewer.is_lesson).unwrap_or(0);
    let open = viewer.is_lesson.then_some(course.file.path.as_path());
    let Some(attempt) = course.attempt.as_mut().filter(|attempt| !attempt.is_put_aside) else { return false };
    let Quiz::Order { lines, .. } = attempt.quiz.clone() else { return false };
    let (lang, theme, area) = (viewer.lang, viewer.theme, ui.available_rect_before_wrap().shrink2(vec2(30.0, 12.0)));
    let pitch = ((area.height() - TITLE_HEIGHT - FEEDBACK_HEIGHT) / lines.len() as f32).clamp(27.0, 50.0).floor();
    let board =
        Board { corner: area.min + vec2(0.0, TITLE_HEIGHT), width: ((area.width() - 36.0) / 2.0).min(340.0), pitch };
    let title = Rect::from_min_size(area.min + vec2(0.0, 10.0), vec2(area.width(), 34.0));
    ui.new_child(UiBuilder::new().max_rect(title))
        .add(Label::new(text(tr!(lang, "ask-order"), Font::Bold, 24.0, theme.text)).truncate());

    let right = if attempt.verdict.is_some() { "what-happens" } else { "click-in-order" };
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
    let taken_back = picks(ui, viewer, attempt, &lines, &board);
    let picked = match attempt.verdict {
        None => options(ui, viewer, attempt, &lines, &board),
        Some(_) => {
            output(ui, viewer, attempt, &lines, &board);
            None
        }
    };
    if let Some(option) = picked.or(taken_back) {
        if let Some(Verdict::Wrong { step }) = attempt.pick(option, viewer.trace) {
            player.jump(step);
        }
        ui.ctx().request_repaint();
    }
    let below = area.with_min_y(board.cell(0, lines.len()).top() + 8.0);
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(below.with_max_x(board.cell(1, 0).right())));
    ScrollArea::vertical()
        .id_salt("feedback")
        .min_scrolled_height(0.0)
        .show(ui, |ui| feedback(ui, viewer, attempt, player, asked_at, open));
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

/// How many of the picks are as the run has them.
fn agreed(attempt: &Attempt, lines: &[String]) -> usize {
    attempt.picks.iter().zip(attempt.quiz.answer()).take_while(|(pick, right)| lines[**pick] == lines[*right]).count()
}

/// Returns one that the learner takes back.
fn picks(ui: &Ui, viewer: &Viewer, attempt: &Attempt, lines: &[String], board: &Board) -> Option<usize> {
    let (theme, mut taken_back) = (viewer.theme, None);
    let right = if attempt.verdict == Some(Verdict::Right) { lines.len() } else { agreed(attempt, lines) };
    for row in 0..lines.len() {
        let place = board.cell(0, row);
        match (attempt.picks.get(row), attempt.verdict) {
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
fn output(ui: &Ui, viewer: &Viewer, attempt: &Attempt, lines: &[String], board: &Board) {
    let (theme, trace) = (viewer.theme, viewer.trace);
    let shown = if attempt.verdict == Some(Verdict::Right) { lines.len() } else { agreed(attempt, lines) + 1 };
    let logs = trace.console.iter().filter(|(_, line)| line.level == Level::Log);
    let mut printed =
        logs.flat_map(|(step, line)| line.text.lines().map(|text| (trace.follow(*step).turn().work, text))).take(shown);
    for row in 0..lines.len() {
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
        let is_difference = row + 1 == shown && attempt.verdict != Some(Verdict::Right);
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

fn feedback(
    ui: &mut Ui,
    viewer: &mut Viewer,
    attempt: &mut Attempt,
    player: &mut Player,
    asked_at: u32,
    open: Option<&Path>,
) {
    let (lang, theme, trace) = (viewer.lang, viewer.theme, viewer.trace);
    let Some(verdict) = attempt.verdict else {
        // A lesson's band has the buttons.
        if !viewer.is_lesson && ui.button(tr!(lang, "reveal")).clicked() {
            attempt.reveal();
        }
        return;
    };
    let (key, hue) = match verdict {
        Verdict::Right => (if attempt.is_revealed { "the-answer" } else { "right" }, theme.hue(Work::Frame)),
        Verdict::Wrong { .. } => ("not-quite", theme.error),
    };
    let mistake = attempt.quiz.mistake(&attempt.picks, trace, lang);
    card(ui, theme, theme.panel.mix(hue, 0.5), |ui| {
        ui.spacing_mut().item_spacing = vec2(10.0, 5.0);
        let heading = mistake.as_ref().map_or_else(|| tr!(lang, key), |it| lang.rule_name(it.ruling.rule));
        ui.add(Label::new(text(heading, Font::Bold, 18.0, if mistake.is_some() { theme.text } else { hue })).wrap());
        if let Verdict::Wrong { step } = verdict {
            let reason = mistake.as_ref().map_or_else(|| lang.sentence(trace.follow(step)), |it| explain(it, viewer));
            ui.add(Label::new(sentence(&reason, 16.0, theme.text, theme)).wrap());
        } else if attempt.picks != attempt.quiz.answer()
            && viewer.run.orders().is_some_and(|orders| orders.orders.len() > 1)
        {
            ui.add(Label::new(text(tr!(lang, "right-in-another-order"), Font::Regular, 16.0, theme.text)).wrap());
        }
        ui.horizontal(|ui| match verdict {
            Verdict::Wrong { step } => {
                if choice(ui, theme, tr!(lang, "watch-that-moment"), false).clicked() {
                    attempt.is_put_aside = true;
                    let decided = mistake.as_ref().map_or(step, |it| it.ruling.moment.min(step));
                    player.tour(trace.follow(decided).turn().from.saturating_sub(1), step, trace);
                } else if choice(ui, theme, tr!(lang, "try-again"), false).clicked() {
                    *attempt = Attempt::new(attempt.quiz.clone());
                    player.jump(asked_at);
                }
                mistake.inspect(|it| link_to_lesson(ui, viewer, it.ruling.rule, open));
            }
            Verdict::Right if viewer.is_lesson => {
                _ = ui.label(text(tr!(lang, "next-shows-why"), Font::Regular, 16.0, theme.secondary))
            }
            Verdict::Right => viewer.on_click(choice(ui, theme, tr!(lang, "watch-it-run"), true), Command::Run),
        });
    });
}

pub(super) fn explain(Mistake { ruling, names: [first, second] }: &Mistake, viewer: &Viewer) -> Sentence {
    viewer.lang.ruling(viewer.trace, *ruling, [first, second])
}

/// Unless that is the one that is `open`.
fn link_to_lesson(ui: &mut Ui, viewer: &mut Viewer, rule: Rule, open: Option<&Path>) {
    let mut lessons = lesson::built_in().iter().filter_map(|file| Some((&file.path, file.lesson.as_ref().ok()?)));
    if let Some((path, lesson)) =
        lessons.find(|(path, lesson)| lesson.teaches.contains(&rule) && Some(path.as_path()) != open)
    {
        let label = tr!(viewer.lang, "taught-in", title = lesson.title.get(viewer.lang));
        viewer.link_to(ui, label, Command::OpenLesson(path.clone()));
    }
}
