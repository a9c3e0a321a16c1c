//! The small pieces that panels are made of.

use eframe::egui::text::LayoutJob;
use eframe::egui::{
    self, Align, Button, Frame, Label, Layout, Response, RichText, Role, Sense, Stroke, Ui, UiBuilder, WidgetInfo,
    WidgetText, pos2, vec2,
};

use super::Viewer;
use super::command::Command;
use super::icons::{self, Icon};
use super::paint::color;
use super::style::{self, BODY, SMALL};
use crate::lesson::Focus;
use crate::scene::{Color, Font, SMALLEST_TYPE, TextStyle, Theme};
use crate::text::Sentence;
use crate::trace::Work;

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
    ui.label(text(title, Font::Bold, BODY, theme.secondary))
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
pub fn membership<T: PartialEq>(ui: &mut Ui, list: &mut Vec<T>, item: T, label: String) {
    let mut is_in = list.contains(&item);
    if ui.checkbox(&mut is_in, label).changed() {
        list.retain(|other| *other != item);
        list.extend(is_in.then_some(item));
    }
}

pub fn tab(ui: &mut Ui, theme: &Theme, label: impl AsRef<str>, is_chosen: bool) -> Response {
    let (font, ink) = if is_chosen { (Font::Bold, theme.text) } else { (Font::Regular, theme.faint) };
    let response = ui.add(Button::new(text(label, font, BODY, ink)).frame(false).min_size(vec2(0.0, 27.0)));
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
pub fn link(ui: &mut Ui, text: impl Into<WidgetText>) -> Response {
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

/// A button with no surface until the pointer is on it. An icon that points up or down follows the label.
pub fn quiet(ui: &mut Ui, theme: &Theme, icon: Option<Icon>, label: &str, is_on: bool) -> Response {
    let ink = color(if is_on { theme.text } else { theme.secondary });
    let words = TextStyle::new(Font::Regular, BODY, theme.text).printable(label);
    let galley = ui.painter().layout_no_wrap(words, style::font(Font::Regular, BODY), ink);
    let (icon_width, padding) = (18.0 * f32::from(icon.is_some()), if label.is_empty() { 5.0 } else { 9.0 });
    let gap = 5.0 * f32::from(icon.is_some() && !label.is_empty());
    let (rect, response) =
        ui.allocate_exact_size(vec2(galley.size().x + icon_width + gap + 2.0 * padding, 28.0), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), label));
    if is_on || response.hovered() || response.has_focus() {
        let ring = Stroke::new(f32::from(response.has_focus()), color(theme.text));
        ui.painter().rect(rect, 7.0, color(theme.track), ring, egui::StrokeKind::Inside);
    }
    let (inside, follows) = (rect.shrink2(vec2(padding, 0.0)), matches!(icon, Some(Icon::Up | Icon::Down)));
    let (icon_x, text_x) = if follows {
        (inside.right() - 9.0, inside.left())
    } else {
        (inside.left() + 9.0, inside.left() + icon_width + gap)
    };
    icon.inspect(|icon| icons::paint(ui.painter(), *icon, pos2(icon_x, rect.center().y), ink));
    ui.painter().galley(pos2(text_x, rect.center().y - galley.size().y / 2.0), galley, ink);
    response
}

/// With the program's own words set as code.
pub fn sentence(sentence: &Sentence, size: f32, ink: Color, theme: &Theme) -> LayoutJob {
    let mut job = LayoutJob::default();
    for (words, is_code) in sentence.spans() {
        let style = if is_code {
            TextStyle::new(Font::Code, (size - 0.5).max(SMALLEST_TYPE), theme.code)
        } else {
            TextStyle::new(Font::Regular, size, ink)
        };
        job.append(&crate::text::unbreakable(&style.printable(words)), 0.0, style::format(style, (size * 1.4).round()));
    }
    job
}

/// A row of a list: a name, and as much of some code as fits beside it.
pub fn list_row(ui: &mut Ui, theme: &Theme, [name, code]: [&str; 2], size: egui::Vec2, is_chosen: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, name));
    if is_chosen || response.hovered() || response.has_focus() {
        ui.painter().rect_filled(
            rect,
            6.0,
            color(if is_chosen { theme.tint(theme.hue(Work::Script)) } else { theme.raised }),
        );
    }
    let mut room = rect.shrink2(vec2(10.0, 0.0));
    for (words, style) in
        [(name, TextStyle::new(Font::Bold, BODY, theme.text)), (code, TextStyle::new(Font::Code, SMALL, theme.faint))]
    {
        let words = style.elide(&style.printable(words), room.width());
        let drawn = ui.painter().text(
            room.left_center(),
            egui::Align2::LEFT_CENTER,
            words,
            style::font(style.font, style.size),
            color(style.color),
        );
        room.min.x = drawn.right() + 12.0;
    }
    response
}

/// A child that has `rect` to itself, and runs from left to right or from right to left.
pub fn row_in(ui: &mut Ui, rect: egui::Rect, layout: fn(Align) -> Layout) -> Ui {
    ui.new_child(UiBuilder::new().max_rect(rect).layout(layout(Align::Center)))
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
        let response = named(quiet(ui, self.theme, Some(icon), "", false), &label);
        self.on_click(
            if command.shortcut(ui.ctx()).is_some() { response } else { response.on_hover_text(label) },
            command,
        );
    }

    pub fn quiet_button(&mut self, ui: &mut Ui, icon: Option<Icon>, command: Command) {
        self.on_click(quiet(ui, self.theme, icon, &command.label(self.lang), false), command);
    }

    pub fn link_to(&mut self, ui: &mut Ui, label: impl AsRef<str>, command: Command) {
        self.on_click(link(ui, text(label, Font::Bold, 13.0, self.theme.hue(Work::Script))), command);
    }

    /// Outlines a panel that the lesson's page points at.
    pub fn point_at(&self, ui: &Ui, focus: Focus, rect: egui::Rect) {
        if self.focus.contains(&focus) {
            let painter = ui.painter().with_clip_rect(rect.expand(1.0));
            painter.rect_stroke(
                rect,
                8.0,
                Stroke::new(self.theme.highlight_width(), color(self.theme.highlight)),
                egui::StrokeKind::Inside,
            );
        }
    }
}
