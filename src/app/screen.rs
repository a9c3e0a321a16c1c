//! Fitting the window to the screen, and the panels to the window.

use eframe::egui::{Context, ScrollArea, Ui, UiBuilder, Vec2, ViewportCommand, style::ScrollStyle, vec2};

pub const FIRST_SIZE: Vec2 = vec2(1366.0, 768.0);
/// What the panels are laid out in at the least, in points.
pub const LEAST_SIZE: Vec2 = vec2(900.0, 560.0);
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

/// In a small or much zoomed window the panels keep their least size, and the whole scrolls.
pub fn with_least_room(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let room = ui.available_size();
    if room.max(LEAST_SIZE) == room {
        return contents(ui);
    }
    let area = ScrollArea::both().auto_shrink(false);
    // Bars that stay in sight say that there is more.
    let usual = std::mem::replace(&mut ui.spacing_mut().scroll, ScrollStyle::solid());
    area.show(ui, |ui| {
        ui.spacing_mut().scroll = usual;
        let (_, rect) = ui.allocate_space(ui.available_size().max(LEAST_SIZE));
        contents(&mut ui.new_child(UiBuilder::new().max_rect(rect)));
    });
}
