//! The timeline by the clock: scrubbing and zooming.

use std::ops::Range;

use eframe::egui::{self, Id, Sense, Ui, WidgetInfo, vec2};

use super::Viewer;
use super::command::Command;
use super::paint::Canvas;
use super::timeline::{action_handles, assistive_commands, zoom_and_pan};
use crate::scene::TimeAxis;
use crate::tr;
use crate::trace::NS_PER_MS;

const FEWEST_MS: f64 = 0.5;
/// How long the playhead takes to cross the axis, at most, when the clock is slowed.
const WATCHED_MS: f64 = 20_000.0;

#[derive(Default)]
pub struct TimePanel {
    /// `None` fits the run.
    window: Option<Range<f64>>,
    is_zoomed: bool,
    followed_ns: u64,
}

impl TimePanel {
    /// `slowdown` is set while it plays by the clock.
    pub fn show(&mut self, ui: &mut Ui, viewer: &mut Viewer, screen: egui::Rect, slowdown: Option<u32>) {
        let (trace, now) = (viewer.trace, viewer.now_ns as f64 / NS_PER_MS as f64);
        let length = TimeAxis::length(trace);
        let mut window = self.window.clone().unwrap_or_else(|| TimeAxis::fitted(trace, viewer.spans, viewer.now_ns));
        // It turns a page to keep a moving playhead in view, and looks closer when the clock is slowed.
        let widest = slowdown.filter(|_| !self.is_zoomed).map_or(f64::MAX, |slowdown| WATCHED_MS / f64::from(slowdown));
        let (width, is_lost) =
            ((window.end - window.start).min(widest), self.window.is_some() && !window.contains(&now));
        let has_moved = std::mem::replace(&mut self.followed_ns, viewer.now_ns) != viewer.now_ns;
        if slowdown == Some(1) && !self.is_zoomed {
            self.window = None;
        } else if has_moved && now <= length && (is_lost || window.end - window.start > widest * 1.01) {
            let start = (now - width * 0.25).max(0.0);
            window = self.window.insert(start..start + width).clone();
        }
        let (canvas, horizon) = (Canvas::new(screen.shrink2(vec2(4.0, 2.0)), 1.0), viewer.horizon.unwrap_or(u32::MAX));
        let axis = TimeAxis { trace, spans: viewer.spans, window: window.clone(), area: canvas.area, horizon };
        let track = axis.track();
        let response = ui.interact(canvas.rect(track), Id::unique("timeline"), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::slider(true, viewer.at.index.into(), tr!(viewer.lang, "menu-timeline")));
        canvas.paint(ui.painter(), &axis.scene(viewer.view).backdrop);
        canvas.paint(ui.painter(), &axis.playhead(viewer.now_ns, viewer.view).backdrop);
        viewer.point_at(ui, crate::lesson::Focus::Timeline, screen);
        action_handles(
            ui,
            viewer,
            canvas,
            track,
            |time_ns| [axis.x_of(time_ns), axis.user_y()],
            |x| axis.time_ns_at(x),
        );
        viewer.commands.extend(ui.input(|input| assistive_commands(input, response.id)));
        let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) else { return };
        let time_ns = axis.time_ns_at(canvas.locate(pointer)[0]);
        let (zoom, pan) = zoom_and_pan(ui, &response, track.w);
        if response.double_clicked() {
            (self.window, self.is_zoomed) = (None, false);
        } else if response.clicked()
            || (response.is_pointer_button_down_on() && ui.input(|input| input.pointer.primary_down()))
        {
            // The view must not move under the pointer.
            self.window.get_or_insert(window);
            self.followed_ns = time_ns;
            viewer.commands.push(Command::ScrubToTime(time_ns));
        } else if zoom != 1.0 || pan != 0.0 {
            let (anchor, old) = (time_ns as f64 / NS_PER_MS as f64, window.end - window.start);
            let width = (old / zoom).clamp(FEWEST_MS, length.max(now).max(old));
            let start = (anchor - (anchor - window.start) / old * width - pan * width)
                .min(length.max(now) - width * 0.9)
                .max(0.0);
            (self.window, self.is_zoomed) = (Some(start..start + width), true);
        }
    }
}
