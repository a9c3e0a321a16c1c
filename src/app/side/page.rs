//! The page as it was last painted. Using it adds a real user's action at the playhead.

use eframe::egui::{
    self, Button, Frame, Id, Pos2, Rect, ScrollArea, Sense, Shape, Stroke, TextEdit, Ui, UiBuilder, Vec2, pos2, vec2,
};

use crate::app::command::Command;
use crate::app::paint::color;
use crate::app::widgets::{faint, named, text};
use crate::app::{Viewer, style};
use crate::program::Action;
use crate::scene::{Color, Font, TextStyle, Theme};
use crate::tr;
use crate::trace::{Length, PageNode, PageNodeKind};

/// Past the end of the run, an action comes after a moment's pause, as a person's would.
const PAUSE_MS: f64 = 200.0;
const GAP: f32 = 4.0;

pub fn has_page(viewer: &Viewer) -> bool {
    viewer.trace.paints.at(u32::MAX).is_some()
}

pub fn page(ui: &mut Ui, viewer: &mut Viewer) {
    let theme = viewer.theme;
    if !has_page(viewer) {
        faint(ui, theme, tr!(viewer.lang, "page-none"));
        return;
    }
    let painted = viewer.trace.paints.at(viewer.at.index);
    let time = painted.map(|(step, _)| viewer.lang.duration(viewer.trace.step(step).time_ns));
    faint(
        ui,
        theme,
        time.map_or_else(|| tr!(viewer.lang, "page-unpainted"), |time| tr!(viewer.lang, "page-painted", time = time)),
    );
    let nodes = painted.map_or(&[][..], |(_, view)| &view.nodes);
    Frame::NONE
        .fill(color(theme.paper))
        .stroke(Stroke::new(1.0, color(theme.border)))
        .corner_radius(6)
        .inner_margin(8)
        .show(ui, |ui| {
            ScrollArea::vertical().id_salt("page").auto_shrink(false).show(ui, |ui| {
                ui.style_mut().visuals = ui.ctx().style_of(egui::Theme::Light).visuals.clone();
                let (origin, width) = (ui.cursor().min, ui.available_width());
                let mut flow =
                    Flow { ui, viewer, left: origin.x, right: origin.x + width, cursor: origin, line_height: 0.0 };
                flow.nodes(nodes, TextStyle::new(Font::Regular, 14.0, theme.ink));
                let bottom = flow.end_line();
                ui.advance_cursor_after_rect(Rect::from_min_max(origin, pos2(origin.x + width, bottom)));
            });
        });
}

/// Normal flow, simplified: blocks stack, and everything else runs in lines.
struct Flow<'f, 's> {
    ui: &'f mut Ui,
    viewer: &'f mut Viewer<'s>,
    left: f32,
    right: f32,
    cursor: Pos2,
    line_height: f32,
}

impl Flow<'_, '_> {
    fn end_line(&mut self) -> f32 {
        self.cursor = pos2(self.left, self.cursor.y + std::mem::take(&mut self.line_height));
        self.cursor.y
    }

    fn place(&mut self, size: Vec2) -> Rect {
        if self.cursor.x + size.x > self.right && self.cursor.x > self.left {
            self.end_line();
        }
        let rect = Rect::from_min_size(self.cursor, size);
        (self.cursor.x, self.line_height) = (rect.right() + GAP, self.line_height.max(size.y + GAP));
        rect
    }

    fn nodes(&mut self, mut nodes: &[PageNode], inherited: TextStyle) {
        while let Some((node, rest)) = nodes.split_first() {
            let (children, after) = rest.split_at(rest.iter().take_while(|other| other.depth > node.depth).count());
            let font = if node.style.bold { Font::Bold } else { inherited.font };
            let size = node.style.font_px.map_or(inherited.size, |size| size.clamp(6.0, 64.0).round());
            self.node(node, children, TextStyle::new(font, size, node.style.color.map_or(inherited.color, Color)));
            nodes = after;
        }
    }

    fn node(&mut self, node: &PageNode, children: &[PageNode], style: TextStyle) {
        let (id, room) = (Id::unique(("page", &node.selector)), self.right - self.left);
        let mut typed = None;
        let response = match &node.kind {
            PageNodeKind::Block | PageNodeKind::Inline => return self.container(node, children, style, id),
            PageNodeKind::Text(words) => {
                let galley = self.ui.painter().layout(
                    words.clone(),
                    style::font(style.font, style.size),
                    color(style.color),
                    room,
                );
                let place = self.place(galley.size().max(vec2(0.0, 22.0)));
                return self.ui.painter().galley(
                    pos2(place.left(), place.center().y - galley.size().y / 2.0),
                    galley,
                    color(style.color),
                );
            }
            PageNodeKind::Button { label, disabled } => {
                let fill = node.style.background.map_or(Theme::LIGHT.raised, Color);
                let button = Button::new(text(label, style.font, style.size, style.color))
                    .fill(color(fill))
                    .stroke(Stroke::new(1.0, color(Theme::LIGHT.faint)));
                self.control(vec2((style.width(label) + 24.0).min(room), 27.0), id, |ui| {
                    ui.add_enabled(!disabled, button.truncate())
                })
            }
            PageNodeKind::Check { checked } => {
                self.control(vec2(18.0, 27.0), id, |ui| named(ui.checkbox(&mut checked.clone(), ""), &node.selector))
            }
            PageNodeKind::Field { value, placeholder } => {
                // While it has the keyboard, the field is ahead of the painted page.
                let draft = self
                    .ui
                    .data(|data| data.get_temp::<String>(id))
                    .filter(|_| self.ui.memory(|memory| memory.has_focus(id)));
                let mut draft = draft.unwrap_or_else(|| value.clone());
                let width = room.min(140.0);
                let field = self.control(vec2(width, 27.0), id, |ui| {
                    named(
                        ui.add(TextEdit::singleline(&mut draft).id(id).hint_text(placeholder).desired_width(width)),
                        &node.selector,
                    )
                });
                let is_entered = field.lost_focus() && self.ui.input(|input| input.key_pressed(egui::Key::Enter));
                typed = Some(if is_entered { format!("{draft}\n") } else { draft.clone() })
                    .filter(|_| field.changed() || is_entered);
                self.ui.data_mut(|data| data.insert_temp(id, draft));
                field
            }
        };
        if typed.is_some() || (response.clicked() && !matches!(node.kind, PageNodeKind::Field { .. })) {
            self.act(node, typed);
        }
    }

    fn control(&mut self, size: Vec2, id: Id, add: impl FnOnce(&mut Ui) -> egui::Response) -> egui::Response {
        let place = self.place(size);
        add(&mut self.ui.new_child(
            UiBuilder::new().id_salt(id).max_rect(place).layout(egui::Layout::left_to_right(egui::Align::Center)),
        ))
    }

    fn container(&mut self, node: &PageNode, children: &[PageNode], style: TextStyle, id: Id) {
        let (background, is_block) = (self.ui.painter().add(Shape::Noop), node.kind == PageNodeKind::Block);
        let (outer, offset) = ((self.left, self.right), Vec2::from(node.style.offset_px));
        // Sensed before its children, from its last place, so that they get the clicks that are theirs.
        let last_place = self.ui.data(|data| data.get_temp::<Rect>(id));
        let response = last_place.map(|place| named(self.ui.interact(place, id, Sense::CLICK), &node.selector));
        if is_block {
            self.end_line();
            let width = match node.style.width {
                Some(Length::Px(px)) => px,
                Some(Length::Percent(percent)) => (outer.1 - outer.0) * percent / 100.0,
                None => outer.1 - outer.0 - offset.x,
            };
            self.cursor += offset;
            (self.left, self.right) = (self.cursor.x, self.cursor.x + width.max(0.0));
        }
        let start = self.cursor;
        self.nodes(children, style);
        let mut end = self.cursor + vec2(0.0, self.line_height);
        if is_block {
            end = pos2(self.right, node.style.height_px.map_or(end.y, |height| start.y + height));
            (self.left, self.right) = outer;
            (self.cursor, self.line_height) = (pos2(self.left, end.y), 0.0);
        }
        let place = Rect::from_two_pos(start, end);
        self.ui.data_mut(|data| data.insert_temp(id, place));
        node.style
            .background
            .inspect(|fill| self.ui.painter().set(background, Shape::rect_filled(place, 0.0, color(Color(*fill)))));
        if response.is_some_and(|response| response.clicked()) {
            self.act(node, None);
        }
    }

    fn act(&mut self, node: &PageNode, text: Option<String>) {
        let at = self.viewer.at;
        let pause = if at.index == at.trace.last_step() { PAUSE_MS } else { 0.0 };
        // Keystrokes come in order, however far the playhead has got.
        let earlier =
            at.trace.program.actions.iter().filter(|action| text.is_some() && action.selector == node.selector);
        let at_ms = earlier
            .map(|action| action.at_ms + PAUSE_MS as u32 / 2)
            .fold((at.time_ms() + pause).ceil() as u32, u32::max);
        if !self.viewer.is_secret {
            self.viewer.commands.push(Command::Act(Action { at_ms, selector: node.selector.clone(), text }));
        }
    }
}
