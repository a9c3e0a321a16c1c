//! Answering on the things themselves: dragging a card to the stack, and clicking a line of the code.

use eframe::egui::{
    Align2, CursorIcon, Id, LayerId, Order, Rect, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2,
};

use super::Reply;
use super::attempt::Attempt;
use super::strip::offer_hue;
use crate::app::command::Command;
use crate::app::paint::{Canvas, color};
use crate::app::{Viewer, style};
use crate::lesson::Mark;
use crate::scene::{self, Font, Scene, Target, Tile};
use crate::tr;

/// An offer of the open question that can be pointed at.
#[derive(Clone, Copy)]
pub struct Pickable {
    offer: usize,
    mark: Mark,
    is_tried: bool,
}

impl Attempt {
    pub(super) fn pickables(&self, step: u32) -> Vec<Pickable> {
        let round = self.current().filter(|round| !self.is_solved && !self.is_put_aside && round.asked_at == step);
        let offers = round.iter().flat_map(|round| &round.offers).enumerate();
        offers
            .filter_map(|(offer, it)| Some(Pickable { offer, mark: it.mark?, is_tried: self.picks.contains(&offer) }))
            .collect()
    }
}

impl Pickable {
    fn hue(self, viewer: &Viewer) -> scene::Color {
        offer_hue(viewer, self.is_tried.then_some(false))
    }
}

/// `stack` is where a card is to be dropped.
pub fn pick_cards(ui: &Ui, viewer: &mut Viewer, canvas: Canvas, scene: &Scene, stack: Option<scene::Rect>) {
    let (theme, above) = (viewer.theme, ui.ctx().layer_painter(LayerId::new(Order::Foreground, Id::unique("dragged"))));
    for pickable in viewer.pickables {
        let Mark::Card(card) = pickable.mark else { continue };
        let Some(tile) = scene.tiles.iter().find(|tile| tile.target == Some(Target::Card(card))) else { continue };
        let (rect, hue) = (canvas.rect(tile.rect), color(pickable.hue(viewer)));
        let response = ui.interact(rect, Id::unique(("pickable", pickable.offer)), Sense::CLICK | Sense::DRAG);
        let response = response.on_hover_cursor(CursorIcon::Grab);
        ui.painter().rect_stroke(
            rect,
            7.0,
            Stroke::new(if response.hovered() { 2.5 } else { 1.5 }, hue),
            StrokeKind::Outside,
        );
        ui.painter().circle(rect.left_top(), 9.0, hue, Stroke::new(2.0, color(theme.canvas)));
        ui.painter().text(
            rect.left_top(),
            Align2::CENTER_CENTER,
            pickable.offer + 1,
            style::font(Font::Bold, 12.0),
            color(theme.canvas),
        );
        let (goal, pointer) = (stack.map(|stack| canvas.rect(stack)), response.interact_pointer_pos());
        let is_over_goal = goal.zip(pointer).is_some_and(|(goal, pointer)| goal.expand(30.0).contains(pointer));
        if let Some(pointer) = pointer.filter(|_| response.dragged()) {
            ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
            ui.painter().rect_filled(rect, 7.0, color(theme.canvas.faded(0.7)));
            if let Some(goal) = goal {
                let fill = theme.accent.faded(if is_over_goal { 0.3 } else { 0.12 });
                ui.painter().rect(goal, 9.0, color(fill), Stroke::new(2.0, color(theme.accent)), StrokeKind::Inside);
                let (label, font) = (tr!(viewer.lang, "drop-here"), style::font(Font::Bold, 15.0));
                ui.painter().text(
                    goal.center_bottom() - vec2(0.0, 22.0),
                    Align2::CENTER_CENTER,
                    label,
                    font,
                    color(theme.text),
                );
            }
            let mut lifted = Scene::default();
            lifted.tiles.push(Tile { rect: tile.rect.centered_on(canvas.locate(pointer)), ..tile.clone() });
            canvas.paint(&above, &lifted.shapes(theme));
        }
        viewer.commands.extend(response.clicked().then_some(Command::Reply(Reply::Pick(pickable.offer))));
        viewer
            .commands
            .extend((response.drag_stopped() && is_over_goal).then_some(Command::Reply(Reply::Drop(pickable.offer))));
    }
}

/// `row` gives a line's place on the screen.
pub fn pick_lines(ui: &Ui, viewer: &mut Viewer, row: impl Fn(u32) -> Rect) {
    for pickable in viewer.pickables {
        let Mark::Line(line) = pickable.mark else { continue };
        let (rect, hue) = (row(line).shrink2(vec2(3.0, 0.5)), pickable.hue(viewer));
        let response = ui.interact(rect, Id::unique(("pickable line", line)), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, tr!(viewer.lang, "pick-line", line = line)));
        let is_lit = response.hovered() || pickable.is_tried;
        let edge = Stroke::new(1.0, color(hue.faded(if is_lit { 1.0 } else { 0.3 })));
        ui.painter().rect(rect, 5.0, color(hue.faded(0.14 * f32::from(is_lit))), edge, StrokeKind::Inside);
        viewer
            .on_click(response.on_hover_cursor(CursorIcon::PointingHand), Command::Reply(Reply::Pick(pickable.offer)));
    }
}
