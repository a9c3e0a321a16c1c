//! Fitting the window to the screen, and the panels to the window.

use eframe::egui::{Context, ScrollArea, Ui, UiBuilder, Vec2, ViewportCommand, style::ScrollStyle, vec2};

use super::store::ZOOMS;

pub const FIRST_SIZE: Vec2 = vec2(1366.0, 768.0);
/// What the panels are laid out in at the least, in points.
pub const LEAST_SIZE: Vec2 = vec2(960.0, 560.0);
/// A larger window, or a larger screen to present on, shows the same as one of this size, only larger.
const FULL_SIZE: Vec2 = vec2(1500.0, 800.0);
const SLIDE_SIZE: Vec2 = vec2(1200.0, 675.0);
/// Room for the window's title bar and borders, and for a task bar.
const SURROUNDINGS: Vec2 = vec2(16.0, 88.0);

/// Shrinks a first window that its screen cannot hold. Returns false while the screen is unknown.
pub fn fit_window(context: &Context) -> bool {
    // The first frame's sizes are from before the stored zoom applies.
    if context.cumulative_frame_nr() == 0 {
        context.request_repaint();
        return false;
    }
    let Some(screen) = context.input(|input| input.viewport().monitor_size) else { return false };
    let (size, room) = (context.viewport_rect().size(), screen - SURROUNDINGS / context.zoom_factor());
    if size.min(room) != size && room.min_elem() > 0.0 {
        context.send_viewport_cmd(ViewportCommand::InnerSize(size.min(room)));
        context.send_viewport_cmd(ViewportCommand::Maximized(true));
    }
    true
}

/// Never below 1, which would take the smallest type under 12 points. `chosen` is the user's.
pub fn zoom(context: &Context, chosen: f32, is_presenting: bool) -> f32 {
    let size = context.viewport_rect().size() * context.zoom_factor() + Vec2::splat(2.0);
    // In steps, to spare the font atlas while the window is resized.
    let filling = |room: Vec2, steps: f32| (((size / room).min_elem() * steps).floor() / steps).max(1.0);
    match is_presenting {
        true => filling(SLIDE_SIZE, 15.0).min(4.0),
        false => (chosen * filling(FULL_SIZE, 8.0).min(1.5)).clamp(1.0, *ZOOMS.end()),
    }
}

/// In a small or much zoomed window the panels keep their least size, and the whole scrolls.
pub fn with_least_room(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    with_room(ui, "window", LEAST_SIZE, contents);
}

/// Gives `contents` all the room that there is, and if that is less than `least`, scroll bars.
pub fn with_room(ui: &mut Ui, name: &str, least: Vec2, contents: impl FnOnce(&mut Ui)) {
    let room = ui.available_rect_before_wrap();
    if room.size().max(least) == room.size() {
        return contents(&mut ui.new_child(UiBuilder::new().id_salt(name).max_rect(room)));
    }
    let area = ScrollArea::both().id_salt(name).auto_shrink(false);
    // Bars that stay in sight say that there is more.
    let usual = std::mem::replace(&mut ui.spacing_mut().scroll, ScrollStyle::solid());
    area.show(ui, |ui| {
        ui.spacing_mut().scroll = usual;
        let (_, rect) = ui.allocate_space(ui.available_size().max(least));
        contents(&mut ui.new_child(UiBuilder::new().max_rect(rect)));
    });
}
