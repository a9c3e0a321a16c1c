//! The small pieces that panels are made of.

use eframe::egui::{self, Button, Frame, Label, Pos2, Response, RichText, Role, Sense, Stroke, Ui, WidgetInfo, vec2};

use super::Viewer;
use super::command::Command;
use super::paint::color;
use super::style::{self, BODY, SMALL};
use crate::lesson::Focus;
use crate::scene::{Color, Font, TextStyle, Theme};

pub fn text(text: impl AsRef<str>, font: Font, size: f32, ink: Color) -> RichText {
    let printable = TextStyle::new(font, size, ink).printable(text.as_ref());
    RichText::new(printable).font(style::font(font, size)).color(color(ink))
}

pub fn code(code: impl AsRef<str>, ink: Color) -> RichText {
    text(code, Font::Code, SMALL, ink)
}

pub fn faint(ui: &mut Ui, theme: &Theme, note: impl AsRef<str>) -> Response {
    ui.add(Label::new(text(note, Font::Regular, SMALL, theme.faint)).wrap())
}

pub fn section(ui: &mut Ui, theme: &Theme, title: impl AsRef<str>) -> Response {
    ui.label(text(title, Font::Bold, 13.0, theme.secondary))
}

/// A button in the accent colour if it is the chosen one, or the one to press.
pub fn choice(ui: &mut Ui, theme: &Theme, label: impl AsRef<str>, is_chosen: bool) -> Response {
    let button = match is_chosen {
        true => Button::new(text(label, Font::Bold, BODY, theme.on_accent)).fill(color(theme.accent)),
        false => Button::new(text(label, Font::Regular, BODY, theme.text)),
    };
    ui.add(button)
}

/// A row of buttons that sets `value`.
pub fn choices<T: PartialEq + Copy>(
    ui: &mut Ui,
    theme: &Theme,
    value: &mut T,
    options: &[T],
    label: impl Fn(T) -> String,
) {
    for option in options {
        if choice(ui, theme, label(*option), value == option).clicked() {
            *value = *option;
        }
    }
}

/// A checkbox for whether `list` has `item`.
pub fn membership<T: PartialEq + Copy>(ui: &mut Ui, list: &mut Vec<T>, item: T, label: String) {
    let mut is_in = list.contains(&item);
    if ui.checkbox(&mut is_in, label).changed() {
        list.retain(|other| *other != item);
        list.extend(is_in.then_some(item));
    }
}

pub fn tab(ui: &mut Ui, theme: &Theme, label: impl AsRef<str>, is_chosen: bool) -> Response {
    let (font, ink) = if is_chosen { (Font::Bold, theme.text) } else { (Font::Regular, theme.faint) };
    let response = ui.add(Button::new(text(label, font, 13.0, ink)).frame(false).min_size(vec2(0.0, 27.0)));
    if is_chosen || response.has_focus() {
        ui.painter().hline(
            response.rect.x_range(),
            response.rect.bottom(),
            Stroke::new(2.0, color(if is_chosen { theme.accent } else { theme.faint })),
        );
    }
    response
}

/// Wrapped text that can be clicked.
pub fn link(ui: &mut Ui, text: RichText) -> Response {
    ui.add(Label::new(text).wrap().sense(Sense::click())).on_hover_cursor(egui::CursorIcon::PointingHand)
}

/// Gives a control that shows no label a name for screen readers.
pub fn named(response: Response, name: impl AsRef<str>) -> Response {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_label(name.as_ref()));
    response
}

pub fn card<T>(ui: &mut Ui, theme: &Theme, edge: Color, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let frame = Frame::NONE
        .fill(color(theme.panel.mix(theme.raised, 0.6)))
        .stroke(Stroke::new(1.0, color(edge)))
        .corner_radius(8)
        .inner_margin(9);
    frame
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = 4.0;
            contents(ui)
        })
        .inner
}

#[derive(Clone, Copy, PartialEq)]
pub enum Icon {
    First,
    Previous,
    Play,
    Pause,
    Next,
    Last,
}

fn paint_icon(painter: &egui::Painter, icon: Icon, center: Pos2, ink: egui::Color32) {
    let triangle = |x: f32, facing: f32| {
        let corners = [vec2(x - 5.0 * facing, -6.5), vec2(x + 6.0 * facing, 0.0), vec2(x - 5.0 * facing, 6.5)];
        painter.add(egui::Shape::convex_polygon(corners.map(|corner| center + corner).into(), ink, Stroke::NONE));
    };
    let bar = |x: f32, width: f32| {
        _ = painter.rect_filled(egui::Rect::from_center_size(center + vec2(x, 0.0), vec2(width, 13.0)), 0.5, ink)
    };
    match icon {
        Icon::First => (triangle(2.0, -1.0), bar(-6.0, 2.0)).0,
        Icon::Last => (triangle(-2.0, 1.0), bar(6.0, 2.0)).0,
        Icon::Pause => (bar(-3.5, 3.5), bar(3.5, 3.5)).0,
        Icon::Previous => triangle(0.0, -1.0),
        Icon::Play | Icon::Next => triangle(1.0, 1.0),
    }
}

impl Viewer<'_> {
    /// Sends `command` on a click, and tells its keys on hover.
    pub fn on_click(&mut self, response: Response, command: Command) {
        let keys = command.shortcut(&response.ctx).map(|keys| format!("{} ({keys})", command.label(self.lang)));
        if keys.into_iter().fold(response, Response::on_hover_text).clicked() {
            self.commands.push(command);
        }
    }

    pub fn button(&mut self, ui: &mut Ui, command: Command) {
        self.on_click(ui.button(command.label(self.lang)), command);
    }

    pub fn primary_button(&mut self, ui: &mut Ui, command: Command) {
        self.on_click(choice(ui, self.theme, command.label(self.lang), true), command);
    }

    pub fn menu_item(&mut self, ui: &mut Ui, command: Command) {
        let label = command.label(self.lang);
        let button = Button::new(&label).shortcut_text(command.shortcut(ui.ctx()).unwrap_or_default());
        if named(ui.add(button), label).clicked() {
            self.commands.push(command);
        }
    }

    pub fn icon_button(&mut self, ui: &mut Ui, icon: Icon, label: String, command: Command) {
        let (rect, response) = ui.allocate_exact_size(vec2(28.0, 28.0), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), &label));
        let is_main = matches!(icon, Icon::Play | Icon::Pause);
        if is_main || response.hovered() || response.has_focus() {
            let ring = Stroke::new(f32::from(response.has_focus()), color(self.theme.text));
            ui.painter().circle(
                rect.center(),
                14.0,
                color(if is_main { self.theme.accent } else { self.theme.raised }),
                ring,
            );
        }
        paint_icon(
            ui.painter(),
            icon,
            rect.center(),
            color(if is_main { self.theme.on_accent } else { self.theme.secondary }),
        );
        self.on_click(response, command);
    }

    /// Outlines a panel that the lesson's page points at.
    pub fn point_at(&self, ui: &Ui, focus: Focus, rect: egui::Rect) {
        if self.focus.contains(&focus) {
            let painter = ui.painter().with_clip_rect(rect.expand(1.0));
            painter.rect_stroke(rect, 8.0, Stroke::new(2.0, color(self.theme.highlight)), egui::StrokeKind::Inside);
        }
    }
}
