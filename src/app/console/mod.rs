//! The console, with what a run has to say for itself: warnings, notices, and whether its order is guaranteed.

mod lines;
mod notes;
mod orders;
mod sending;

use eframe::egui::{Layout, Pos2, ScrollArea, Ui, UiBuilder, vec2};

use super::Viewer;
use super::widgets::{row_in, section};
use crate::lesson::Focus;
use crate::tr;

/// `is_own` is whether the code is the user's, which makes notices worth their room. Returns where the next line will go.
pub fn show(ui: &mut Ui, viewer: &mut Viewer, size: f32, is_own: bool) -> Pos2 {
    let whole = ui.available_rect_before_wrap();
    ui.take_available_space();
    let (heading, body) = whole.split_top_bottom_at_y(whole.top() + 36.0);
    let mut heading = row_in(ui, heading.shrink2(vec2(8.0, 0.0)), Layout::left_to_right);
    heading.add_space(8.0);
    section(&mut heading, viewer.theme, tr!(viewer.lang, "tab-console"));
    let can_tell = !viewer.is_secret && viewer.horizon.is_none();
    if can_tell {
        heading.with_layout(Layout::right_to_left(eframe::egui::Align::Center), |ui| orders::show(ui, viewer, is_own));
    }
    let has_footnote = is_own && can_tell && !viewer.is_presenting && notes::has_footnote(viewer);
    let (body, foot) = body.split_top_bottom_at_y(whole.bottom() - if has_footnote { 30.0 } else { 4.0 });
    if has_footnote {
        notes::footnote(&mut row_in(ui, foot.shrink2(vec2(5.0, 0.0)), Layout::left_to_right), viewer);
    }
    let awaited = sending::awaited(viewer).filter(|_| can_tell);
    let (body, field) = body.split_top_bottom_at_y(body.bottom() - if awaited.is_some() { 34.0 } else { 0.0 });
    if let Some(kind) = awaited {
        sending::show(&mut row_in(ui, field.shrink2(vec2(12.0, 0.0)), Layout::left_to_right), viewer, kind);
    }
    let mut body = ui.new_child(UiBuilder::new().max_rect(body.shrink2(vec2(10.0, 0.0))));
    let shown = ScrollArea::vertical()
        .id_salt("console")
        .auto_shrink(false)
        .min_scrolled_height(0.0)
        .stick_to_bottom(true)
        .show(&mut body, |ui| {
            let next = lines::show(ui, viewer, size, can_tell);
            if is_own && can_tell {
                notes::faults(ui, viewer);
            }
            next
        });
    viewer.point_at(ui, Focus::Console, whole.shrink(3.0));
    shown.inner.min(foot.right_top() - vec2(0.0, 13.0))
}
