//! egui's fonts and colours, from the scene's.

use std::sync::Arc;

use eframe::egui::{
    self, Context, FontData, FontDefinitions, FontFamily, FontId, Stroke, TextStyle, ThemePreference, vec2,
};

use super::paint::color;
use super::store::ThemeChoice;
use crate::scene::{self, Font, Theme};

pub const BODY: f32 = 14.0;
pub const SMALL: f32 = 12.5;

pub fn font(font: Font, size: f32) -> FontId {
    FontId::new(
        size,
        match font {
            Font::Regular => FontFamily::Proportional,
            Font::Bold => FontFamily::Name("bold".into()),
            Font::Code => FontFamily::Monospace,
        },
    )
}

/// Fonts of different sizes share a line by its middle.
pub fn format(style: scene::TextStyle, line_height: f32) -> egui::TextFormat {
    let plain = egui::TextFormat::simple(font(style.font, style.size), color(style.color));
    egui::TextFormat { line_height: Some(line_height), valign: egui::Align::Center, ..plain }
}

pub fn install(context: &Context) {
    let mut fonts = FontDefinitions::empty();
    for face in Font::ALL {
        fonts.font_data.insert(format!("{face:?}"), Arc::new(FontData::from_static(face.data())));
        let fallbacks = [face, Font::Regular, Font::Code].map(|face| format!("{face:?}"));
        fonts.families.insert(font(face, 0.0).family, fallbacks.into());
    }
    context.set_fonts(fonts);
    context.options_mut(|options| (options.zoom_with_keyboard, options.fallback_theme) = (false, egui::Theme::Dark));
    for (kind, theme) in [(egui::Theme::Dark, &Theme::DARK), (egui::Theme::Light, &Theme::LIGHT)] {
        context.style_mut_of(kind, |style| restyle(style, theme));
    }
}

pub fn apply(context: &Context, choice: ThemeChoice) -> &'static Theme {
    let preference = [ThemePreference::System, ThemePreference::Dark, ThemePreference::Light][choice as usize];
    if context.options(|options| options.theme_preference != preference) {
        context.set_theme(preference);
        context.request_repaint();
    }
    if context.theme() == egui::Theme::Dark { &Theme::DARK } else { &Theme::LIGHT }
}

fn restyle(style: &mut egui::Style, theme: &Theme) {
    style.text_styles = [
        (TextStyle::Small, font(Font::Regular, SMALL)),
        (TextStyle::Body, font(Font::Regular, BODY)),
        (TextStyle::Button, font(Font::Regular, BODY)),
        (TextStyle::Heading, font(Font::Bold, 18.0)),
        (TextStyle::Monospace, font(Font::Code, 13.0)),
    ]
    .into();
    (style.spacing.item_spacing, style.spacing.button_padding) = (vec2(6.0, 6.0), vec2(11.0, 4.0));
    style.spacing.interact_size.y = 27.0;
    style.interaction.selectable_labels = false;
    // A bar that shows at rest says that there is more.
    (style.spacing.scroll.dormant_handle_opacity, style.spacing.scroll.floating_width) = (0.45, 4.0);
    let visuals = &mut style.visuals;
    let border = Stroke::new(1.0, color(theme.border));
    (visuals.panel_fill, visuals.window_fill, visuals.window_stroke) = (color(theme.panel), color(theme.panel), border);
    (visuals.extreme_bg_color, visuals.faint_bg_color) = (color(theme.canvas), color(theme.raised));
    (visuals.weak_text_color, visuals.error_fg_color) = (Some(color(theme.faint)), color(theme.error));
    visuals.selection.bg_fill = color(theme.panel.mix(theme.accent, if theme.is_dark { 0.55 } else { 0.25 }));
    visuals.selection.stroke = Stroke::new(1.0, color(theme.text));
    // A blinking caret would repaint an idle window.
    (visuals.text_cursor.blink, visuals.text_cursor.stroke) = (false, Stroke::new(2.0, color(theme.text)));
    let widgets = &mut visuals.widgets;
    let states = [
        (&mut widgets.inactive, 0.0),
        (&mut widgets.hovered, 0.1),
        (&mut widgets.active, 0.18),
        (&mut widgets.open, 0.1),
    ];
    for (state, lift) in states {
        let fill = color(theme.raised.mix(theme.text, lift));
        (state.bg_fill, state.weak_bg_fill, state.bg_stroke) =
            (color(theme.border.mix(theme.text, lift)), fill, Stroke::NONE);
        (state.fg_stroke, state.corner_radius, state.expansion) = (Stroke::new(1.5, color(theme.text)), 6.into(), 0.0);
    }
    widgets.active.bg_stroke = Stroke::new(1.0, color(theme.text));
    (widgets.noninteractive.bg_stroke, widgets.noninteractive.fg_stroke) =
        (border, Stroke::new(1.0, color(theme.secondary)));
}
