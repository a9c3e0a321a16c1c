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
/// How much is shown of a run that never ends by itself.
const PAGE_MS: f64 = 5_000.0;

#[derive(Default)]
pub struct TimePanel {
    /// `None` fits the run.
    window: Option<Range<f64>>,
    followed_ns: u64,
}

impl TimePanel {
    pub fn show(&mut self, ui: &mut Ui, viewer: &mut Viewer, screen: egui::Rect) {
        let (trace, now) = (viewer.trace, viewer.now_ns as f64 / NS_PER_MS as f64);
        let length = TimeAxis::length(trace);
        let fitted = if trace.is_finished() || trace.film.is_empty() { length } else { length.min(PAGE_MS) };
        let mut window = self.window.clone().unwrap_or(0.0..fitted);
        // It turns a page to keep a moving playhead in view.
        if std::mem::replace(&mut self.followed_ns, viewer.now_ns) != viewer.now_ns && !window.contains(&now) {
            let width = (window.end - window.start).max(if now > length { PAGE_MS } else { 0.0 });
            let start = if now < width { 0.0 } else { now - width * 0.25 };
            window = self.window.insert(start..start + width).clone();
        }
        let (canvas, horizon) = (Canvas::new(screen.shrink2(vec2(4.0, 2.0)), 1.0), viewer.horizon.unwrap_or(u32::MAX));
        let axis = TimeAxis { trace, spans: viewer.spans, window: window.clone(), area: canvas.area, horizon };
        let track = axis.track();
        let response = ui.interact(canvas.rect(track), Id::unique("timeline"), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::slider(true, viewer.at.index.into(), tr!(viewer.lang, "menu-timeline")));
        canvas.paint(ui.painter(), &axis.scene(viewer.view).backdrop);
        canvas.paint(ui.painter(), &axis.playhead(viewer.now_ns, viewer.view).backdrop);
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
            self.window = None;
        } else if response.clicked()
            || (response.is_pointer_button_down_on() && ui.input(|input| input.pointer.primary_down()))
        {
            self.followed_ns = time_ns;
            viewer.commands.push(Command::ScrubToTime(time_ns));
        } else if zoom != 1.0 || pan != 0.0 {
            let (anchor, old) = (time_ns as f64 / NS_PER_MS as f64, window.end - window.start);
            let width = (old / zoom).clamp(FEWEST_MS, length.max(now).max(old));
            let start = (anchor - (anchor - window.start) / old * width - pan * width)
                .min(length.max(now) - width * 0.9)
                .max(0.0);
            self.window = Some(start..start + width);
        }
    }
}
