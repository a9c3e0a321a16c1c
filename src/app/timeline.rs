//! The timeline: scrubbing, zooming, and the marks that the user puts on it.

use std::ops::Range;

use eframe::egui::{self, Id, Role, Sense, Stroke, Ui, WidgetInfo, accesskit, vec2};

use super::Viewer;
use super::command::Command;
use super::paint::{Canvas, color};
use super::player::Player;
use super::style::BODY;
use super::time_panel::TimePanel;
use super::widgets::{faint, text};
use crate::lesson::Focus;
use crate::scene::{Axis, Font, Rect, TimeAxis, Timeline};
use crate::text::grouped;
use crate::tr;
use crate::trace::{FRAME_NS, Granularity, NS_PER_MS, Work};

const FEWEST_STEPS_SHOWN: f64 = 8.0;
const STEPS_HEIGHT: f32 = 108.0;

#[derive(Default)]
pub struct TimelinePanel {
    /// If not, it is a thin scrubber. By default it is open, and goes by the clock, for a run that needs that.
    is_open: Option<bool>,
    is_by_time: Option<bool>,
    /// Of those two, for the run on screen.
    defaults: (bool, bool),
    by_time: TimePanel,
    /// `None` fits the whole run.
    window: Option<Range<f64>>,
    opened_folds: Vec<u32>,
    axis: Axis,
    /// The steps, opened folds and unit that `axis` was made for.
    axis_for: Option<(usize, usize, bool)>,
    followed: u32,
    /// Where a drag that marks a loop began.
    loop_anchor: Option<u32>,
}

impl TimelinePanel {
    pub fn fit(&mut self) {
        *self = Self { is_open: self.is_open, is_by_time: self.is_by_time, ..Self::default() };
    }

    /// With each frame, before anything is asked of it. `spare` is the height that the diagram can do without.
    pub fn set_defaults(&mut self, viewer: &Viewer, spare: f32) {
        if viewer.is_lesson {
            // A lesson that speaks of the timeline means milliseconds, if its run has any to speak of.
            return self.defaults = (false, viewer.trace.step(viewer.trace.last_step()).time_ns >= FRAME_NS);
        }
        let needs_clock = viewer.spans.needs_clock();
        let fits = viewer.is_lively || TimeAxis::height(viewer.trace, viewer.spans) + 4.0 <= spare;
        self.defaults = (needs_clock && fits, needs_clock);
    }

    pub fn is_open(&self) -> bool {
        self.is_open.unwrap_or(self.defaults.0)
    }

    pub fn is_by_time(&self) -> bool {
        self.is_by_time.unwrap_or(self.defaults.1)
    }

    pub fn toggle(&mut self) {
        self.is_open = Some(!self.is_open());
    }

    pub fn toggle_axis(&mut self) {
        (self.is_open, self.is_by_time) = (Some(true), Some(!self.is_by_time()));
    }

    pub fn height(&self, viewer: &Viewer, is_open: bool) -> f32 {
        match (is_open, self.is_by_time()) {
            (false, _) => 0.0,
            (true, false) => STEPS_HEIGHT,
            (true, true) => TimeAxis::height(viewer.trace, viewer.spans) + 4.0,
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        viewer: &mut Viewer,
        player: &mut Player,
        granularity: Granularity,
        screen: egui::Rect,
        is_strip: bool,
    ) {
        if !is_strip && self.is_by_time() {
            let slowdown = player.slowdown(viewer.is_lively);
            return self.by_time.show(ui, viewer, screen, slowdown);
        }
        let trace = viewer.trace;
        let key = (trace.steps.len(), self.opened_folds.len(), granularity == Granularity::Expression);
        if self.axis_for.replace(key) != Some(key) {
            self.axis = Axis::new(trace, |fold| key.2 || self.opened_folds.contains(&fold));
        }
        self.follow(viewer.at.index);
        let canvas = Canvas::new(if is_strip { screen } else { screen.shrink2(vec2(8.0, 3.0)) }, 1.0);
        let timeline = Timeline {
            trace,
            axis: &self.axis,
            window: self.window.clone().unwrap_or(0.0..self.axis.length()),
            area: canvas.area,
            horizon: viewer.horizon.unwrap_or(u32::MAX),
            is_strip,
        };
        let response = ui.interact(canvas.rect(timeline.track()), Id::unique("timeline"), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::slider(true, viewer.at.index.into(), tr!(viewer.lang, "menu-timeline")));
        paint_marks(ui, viewer, player, &timeline, canvas);
        let lanes = if is_strip { timeline.strip(viewer.at.index, viewer.view) } else { timeline.scene(viewer.view) };
        canvas.paint(ui.painter(), &lanes.backdrop);
        canvas.paint(ui.painter(), &timeline.playhead(viewer.at.index, viewer.view).backdrop);
        let place = |time_ns| [timeline.middle_of(trace.step_at_time(time_ns)), timeline.track().y + 5.0];
        action_handles(ui, viewer, canvas, timeline.track(), place, |x| {
            // Within a wait, the place across its step gives the time.
            let position = timeline.position_from_x(x);
            let at = trace.seek(timeline.axis.step_at(position));
            let before_ns = at.previous().step().time_ns;
            before_ns + ((at.step().time_ns - before_ns) as f64 * position.fract()) as u64
        });
        viewer.point_at(ui, Focus::Timeline, screen);
        viewer.commands.extend(ui.input(|input| assistive_commands(input, response.id)));

        let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) else { return };
        let (x, is_marking) = (canvas.locate(pointer)[0], ui.input(|input| input.modifiers.shift));
        let (step, is_down) = (
            timeline.step_from_x(x),
            response.is_pointer_button_down_on() && ui.input(|input| input.pointer.primary_down()),
        );
        self.loop_anchor = (is_down && is_marking).then(|| self.loop_anchor.unwrap_or(step));
        let (zoom, pan) = zoom_and_pan(ui, &response, timeline.track().w);
        let (anchor, old, fold) = (timeline.position_from_x(x), timeline.window.clone(), self.axis.fold_at(step));
        if response.double_clicked() {
            self.opened_folds.extend(fold.map(|fold| fold.start));
            self.window = None;
        } else if let Some(first) = self.loop_anchor {
            player.set_loop(Some(first.min(step)), Some(first.max(step)), trace);
        } else if is_down || response.clicked() {
            // The view must not move under the pointer, even for a step that begins outside it.
            self.followed = step;
            viewer.commands.push(Command::Scrub(step));
        } else if zoom != 1.0 || pan != 0.0 {
            let width = ((old.end - old.start) / zoom).max(FEWEST_STEPS_SHOWN);
            self.set_window(anchor - (anchor - old.start) / (old.end - old.start) * width - pan * width, width);
        } else {
            response.on_hover_ui_at_pointer(|ui| preview(ui, viewer, step, fold));
        }
    }

    fn set_window(&mut self, start: f64, width: f64) {
        let room = self.axis.length() - width;
        self.window = (room > 0.0).then(|| start.clamp(0.0, room)).map(|start| start..start + width);
    }

    /// Keeps a moving playhead in view.
    fn follow(&mut self, step: u32) {
        let position = self.axis.position(step);
        if let Some(window) = self.window.clone().filter(|window| self.followed != step && !window.contains(&position))
        {
            self.set_window(position - (window.end - window.start) * 0.2, window.end - window.start);
        }
        self.followed = step;
    }
}

/// How much the pointer magnifies a track, and by what share of its width it moves it.
pub(super) fn zoom_and_pan(ui: &Ui, response: &egui::Response, width: f32) -> (f64, f64) {
    let dragged = if response.dragged_by(egui::PointerButton::Middle) { response.drag_delta().x } else { 0.0 };
    let (scroll, pinch) = ui.input(|input| (input.smooth_scroll_delta, input.zoom_delta()));
    (f64::from(pinch * (scroll.y / 200.0).exp()), f64::from((scroll.x + dragged) / width))
}

/// The playhead is a slider to a screen reader.
pub(super) fn assistive_commands(input: &egui::InputState, id: Id) -> Vec<Command> {
    let requests = [accesskit::Action::Increment, accesskit::Action::Decrement, accesskit::Action::SetValue]
        .into_iter()
        .flat_map(|action| input.accesskit_action_requests(id, action));
    let commands = requests.map(|request| match (request.action, &request.data) {
        (_, Some(accesskit::ActionData::NumericValue(step))) => Command::Scrub(*step as u32),
        (accesskit::Action::Increment, _) => Command::StepForward,
        _ => Command::StepBack,
    });
    commands.collect()
}

fn preview(ui: &mut Ui, viewer: &Viewer, step: u32, fold: Option<Range<u32>>) {
    let (at, lang) = (viewer.trace.follow(step), viewer.lang);
    ui.set_max_width(340.0);
    if viewer.horizon.is_some_and(|horizon| step > horizon) {
        ui.label(tr!(lang, "after-the-question"));
        return;
    }
    let place = tr!(lang, "step-of", step = grouped(step.into()), last = grouped(viewer.trace.last_step().into()));
    faint(ui, viewer.theme, format!("{place} · {}", lang.duration(at.step().time_ns)));
    ui.label(text(lang.narrate(at), Font::Regular, BODY, viewer.theme.text));
    faint(
        ui,
        viewer.theme,
        fold.map_or_else(|| lang.describe_state(at), |fold| tr!(lang, "folded", count = grouped(fold.len() as u64))),
    );
}

fn paint_marks(ui: &Ui, viewer: &Viewer, player: &Player, timeline: &Timeline, canvas: Canvas) {
    let (track, theme) = (timeline.track(), viewer.theme);
    let painter = ui.painter().with_clip_rect(canvas.rect(track));
    if let Some(range) = &player.looped {
        let (left, right) = (timeline.x_from_step(*range.start()), timeline.x_from_step(range.end() + 1));
        painter.rect_filled(
            canvas.rect(Rect { x: left, w: right - left, ..track }),
            3.0,
            color(theme.accent.faded(0.25)),
        );
    }
    for step in &player.bookmarks {
        let top = canvas.point([timeline.middle_of(*step), track.y]);
        painter.add(egui::Shape::convex_polygon(
            vec![top, top + vec2(9.0, 3.5), top + vec2(0.0, 7.0)],
            color(theme.highlight),
            Stroke::NONE,
        ));
        painter.vline(top.x, top.y..=top.y + track.h, Stroke::new(1.0, color(theme.highlight)));
    }
}

/// The user's actions, which can be dragged to another time or removed.
pub(super) fn action_handles(
    ui: &mut Ui,
    viewer: &mut Viewer,
    canvas: Canvas,
    track: Rect,
    place: impl Fn(u64) -> [f32; 2],
    time_ns_at: impl Fn(f32) -> u64,
) {
    let trace = viewer.trace;
    for (index, action) in trace.program.actions.iter().enumerate() {
        let [x, y] = place(u64::from(action.at_ms) * NS_PER_MS);
        if !(track.x..=track.right()).contains(&x) || viewer.horizon.is_some() {
            continue;
        }
        let rect = canvas.rect(Rect::around([x, y], 7.0));
        let label = tr!(
            viewer.lang,
            if action.text.is_some() { "action-input" } else { "action-click" },
            selector = action.selector.as_str(),
            ms = action.at_ms
        );
        let response = ui
            .interact(rect, Id::unique(("action", index)), Sense::click_and_drag())
            .on_hover_cursor(egui::CursorIcon::Grab);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &label));
        let pointer = response.interact_pointer_pos().filter(|_| response.dragged() || response.drag_stopped());
        let center = pointer.map_or(rect.center(), |pointer| egui::pos2(pointer.x, rect.center().y));
        ui.painter().circle(
            center,
            5.0,
            color(viewer.theme.hue(Work::Task)),
            Stroke::new(1.5, color(viewer.theme.panel)),
        );
        if response.drag_stopped() {
            let at_ms = (time_ns_at(canvas.locate(center)[0]) + NS_PER_MS / 2) / NS_PER_MS;
            viewer.commands.push(Command::MoveAction(index, Some(at_ms as u32)));
        }
        egui::Popup::menu(&response).show(|ui| {
            viewer.on_click(ui.button(tr!(viewer.lang, "remove")), Command::MoveAction(index, None));
            viewer.button(ui, Command::Setup);
        });
        response.on_hover_text(label);
    }
}
