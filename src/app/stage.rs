//! The diagram and its narration.

use eframe::egui::{self, Id, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo};

use super::Viewer;
use super::command::Command;
use super::paint::{Canvas, color};
use super::player::Player;
use super::style;
use crate::scene::{self, DIAGRAM_MIN, Font, NARRATION_HEIGHT, Rect, Scene, Target};
use crate::tr;
use crate::trace::{Event, Snapshot, Work};

const GAP: f32 = 8.0;

pub fn show(ui: &mut Ui, viewer: &mut Viewer, player: &Player) {
    let canvas = Canvas::fitting(ui.max_rect(), [DIAGRAM_MIN[0], DIAGRAM_MIN[1] + NARRATION_HEIGHT + GAP], 1.4);
    let mut area = canvas.area;
    let sentence = area.cut_bottom(NARRATION_HEIGHT, GAP);
    diagram(ui, viewer, player, canvas, area);
    narration(ui, viewer, canvas, sentence);
    if viewer.run.is_stale() {
        let (painter, theme) = (ui.painter(), viewer.theme);
        painter.rect_filled(ui.max_rect(), 0.0, color(theme.canvas.faded(0.55)));
        let label = painter.layout_no_wrap(
            tr!(viewer.lang, "stale"),
            style::font(Font::Bold, 13.0),
            color(theme.hue(Work::Task)),
        );
        let place = egui::Rect::from_center_size(canvas.point([area.center()[0], 14.0]), label.size());
        painter.rect(
            place.expand2(egui::vec2(12.0, 5.0)),
            12.0,
            color(theme.raised),
            Stroke::new(1.0, color(theme.hue(Work::Task))),
            StrokeKind::Inside,
        );
        ui.interact(place, Id::unique("stale"), Sense::hover())
            .widget_info(|| WidgetInfo::labeled(Role::Label, true, label.text()));
        painter.galley(place.min, label, color(theme.text));
    }
}

pub fn diagram(ui: &mut Ui, viewer: &mut Viewer, player: &Player, canvas: Canvas, area: Rect) {
    let scene_at = |at: Snapshot| scene::diagram(at, area, viewer.view);
    let here = scene_at(viewer.at);
    let picture = match player.motion {
        Some((from, t)) if from < viewer.at.index => scene::tween(&scene_at(viewer.trace.seek(from)), &here, t),
        Some((from, t)) => scene::tween(&here, &scene_at(viewer.trace.seek(from)), 1.0 - t),
        None => here,
    };
    let background = ui.interact(canvas.rect(area), Id::unique("diagram"), Sense::CLICK);
    background.widget_info(|| WidgetInfo::labeled(Role::Image, true, viewer.lang.describe_state(viewer.at)));
    if background.clicked() {
        viewer.commands.push(Command::Select(None));
    }
    interactive(ui, viewer, canvas, &picture, "diagram");
}

pub fn narration(ui: &mut Ui, viewer: &mut Viewer, canvas: Canvas, area: Rect) {
    let response = ui.interact(canvas.rect(area), Id::unique("narration"), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, viewer.lang.narrate(viewer.at)));
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_live(egui::accesskit::Live::Polite));
    interactive(
        ui,
        viewer,
        canvas,
        &scene::narration(viewer.at, area, viewer.view, None, !viewer.is_secret),
        "narration",
    );
}

/// Paints a scene, and makes its cards and headings answer to the pointer and the keyboard.
pub fn interactive(ui: &mut Ui, viewer: &mut Viewer, canvas: Canvas, scene: &Scene, name: &str) {
    canvas.paint(ui.painter(), &scene.shapes(viewer.theme));
    let hovered = super::side::hovered_object(ui.ctx()).map(Target::Object);
    for (index, (area, target)) in scene.hit_areas().enumerate() {
        let rect = canvas.rect(area);
        let response = ui
            .interact(rect, Id::unique((name, index)), Sense::click())
            .on_hover_cursor(egui::CursorIcon::PointingHand);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, label(viewer, scene, area, target)));
        if [viewer.selection, hovered].contains(&Some(target)) && !matches!(target, Target::Step(_))
            || response.has_focus()
        {
            ui.painter().rect_stroke(rect, 6.0, Stroke::new(2.0, color(viewer.theme.highlight)), StrokeKind::Outside);
        }
        let tile = scene.tiles.iter().find(|tile| tile.rect == area && response.hovered() && tile.is_cut(viewer.theme));
        let response = tile.into_iter().fold(response, |response, tile| {
            response.on_hover_text(format!("{}\n{}", tile.title, tile.note).trim_end())
        });
        if response.double_clicked() {
            viewer.commands.extend(moment_of(viewer, target).map(Command::Seek));
        } else if response.clicked() {
            viewer.commands.push(if let Target::Step(step) = target {
                Command::Seek(step)
            } else {
                Command::Select(Some(target))
            });
        }
    }
}

fn label(viewer: &Viewer, scene: &Scene, area: Rect, target: Target) -> String {
    match (target, scene.tiles.iter().find(|tile| tile.rect == area)) {
        (Target::Part(part), _) => tr!(viewer.lang, "what-is", name = part.name(viewer.trace.host, viewer.lang)),
        (_, Some(tile)) => format!("{}, {}", tile.title, tile.note),
        _ => tr!(viewer.lang, "go-there"),
    }
}

/// The step at which a card runs, a call began, or a promise settles.
pub fn moment_of(viewer: &Viewer, target: Target) -> Option<u32> {
    let trace = viewer.trace;
    match target {
        Target::Card(card) => {
            let runs = trace.turns[trace.turn_index(viewer.at.index)..]
                .iter()
                .filter(|turn| matches!(trace.step(turn.from).event, Event::Dequeue(_)));
            runs.filter(|turn| turn.job.is_some_and(|job| trace.jobs[job].job.card == Some(card)))
                .map(|turn| turn.from)
                .next()
        }
        Target::Frame(frame) => Some(trace.frames[frame].steps.start),
        Target::Object(object) => Some(
            trace
                .promise(object)
                .and_then(|promise| promise.settled)
                .map_or(trace.objects[object].seen_at, |(step, _)| step),
        ),
        Target::Step(step) => Some(step),
        Target::Part(_) => None,
    }
}
