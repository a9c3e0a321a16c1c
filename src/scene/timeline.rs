//! The whole run at a glance. Steps are the axis, since many share one millisecond.

use std::ops::Range;

use super::{Font, Rect, SMALLEST_TYPE, Scene, Shape, Stroke, TextStyle, View};
use crate::tr;
use crate::trace::*;

/// Repeats at least this long are folded, to the width of a few steps.
const SHORTEST_FOLD: u32 = 24;
const FOLD_WIDTH: f64 = 5.0;
/// Nothing narrower is drawn by itself, which bounds the work by the width.
const FINEST: f32 = 3.0;
const LABEL_WIDTH: f32 = 78.0;
const NEARBY_STEPS: u32 = 4;
const WAIT_ROWS: usize = 3;

/// Maps steps to positions, with folded stretches squeezed.
#[derive(Clone, Debug, Default)]
pub struct Axis {
    /// Each fold, and its position.
    folds: Vec<(Range<u32>, f64)>,
    steps: u32,
}

impl Axis {
    /// `is_open` says whether the fold that starts at a step has been opened.
    pub fn new(trace: &Trace, is_open: impl Fn(u32) -> bool) -> Self {
        let mut axis = Self { folds: Vec::new(), steps: trace.steps.len() as u32 };
        for fold in trace.folds().iter().filter(|fold| fold.len() as u32 >= SHORTEST_FOLD && !is_open(fold.start)) {
            axis.folds.push((fold.clone(), axis.position(fold.start)));
        }
        axis
    }

    pub fn length(&self) -> f64 {
        self.position(self.steps)
    }

    pub fn position(&self, step: u32) -> f64 {
        match self.folds[..self.folds.partition_point(|(fold, _)| fold.start <= step)].last() {
            Some((fold, at)) if step < fold.end => at + FOLD_WIDTH * f64::from(step - fold.start) / fold.len() as f64,
            Some((fold, at)) => at + FOLD_WIDTH + f64::from(step - fold.end),
            None => step.into(),
        }
    }

    pub fn step_at(&self, position: f64) -> u32 {
        let step = match self.folds[..self.folds.partition_point(|(_, at)| *at <= position)].last() {
            Some((fold, at)) if position < at + FOLD_WIDTH => {
                f64::from(fold.start) + (position - at) / FOLD_WIDTH * fold.len() as f64
            }
            Some((fold, at)) => f64::from(fold.end) + position - at - FOLD_WIDTH,
            None => position,
        };
        (step as u32).min(self.steps.saturating_sub(1))
    }

    pub fn fold_at(&self, step: u32) -> Option<Range<u32>> {
        self.folds[..self.folds.partition_point(|(fold, _)| fold.start <= step)]
            .last()
            .map(|(fold, _)| fold.clone())
            .filter(|fold| step < fold.end)
    }
}

pub struct Timeline<'t> {
    pub trace: &'t Trace,
    pub axis: &'t Axis,
    /// The positions at the left and right edges.
    pub window: Range<f64>,
    pub area: Rect,
    /// Nothing after this step is told.
    pub horizon: u32,
    /// Only the turns, as a thin bar.
    pub is_strip: bool,
}

impl Timeline<'_> {
    /// The area without the lanes' names.
    pub fn track(&self) -> Rect {
        let names = if self.is_strip { 0.0 } else { LABEL_WIDTH };
        Rect { x: self.area.x + names, w: self.area.w - names, ..self.area }
    }

    /// The left edge of a step, which may lie outside the track.
    pub fn x_from_step(&self, step: u32) -> f32 {
        let track = self.track();
        track.x
            + ((self.axis.position(step) - self.window.start) / (self.window.end - self.window.start)) as f32 * track.w
    }

    pub fn middle_of(&self, step: u32) -> f32 {
        (self.x_from_step(step) + self.x_from_step(step + 1)) / 2.0
    }

    pub fn position_from_x(&self, x: f32) -> f64 {
        let track = self.track();
        self.window.start + f64::from((x - track.x) / track.w) * (self.window.end - self.window.start)
    }

    pub fn step_from_x(&self, x: f32) -> u32 {
        self.axis.step_at(self.position_from_x(x)).min(self.trace.last_step())
    }

    /// What is still to come at `now` is faint.
    pub fn strip(&self, now: u32, view: View) -> Scene {
        let (mut scene, theme, trace) = (Scene::default(), view.theme, self.trace);
        let (lane, x) = (Rect { h: 7.0, ..self.area }.centered_on(self.area.center()), self.middle_of(now));
        scene.fill(lane, 3.5, theme.track);
        let turn_at = |step: u32| Ok((trace.stretch(step), trace.follow(step).turn().work));
        self.sweep(lane, turn_at, |bar, work| {
            let hue = if work == Work::Idle { theme.outline } else { theme.hue(work) };
            scene.fill(bar.inset(-1.0, 0.0), 0.0, theme.canvas);
            scene.fill(bar, 3.5, if bar.x <= x { hue } else { theme.canvas.mix(hue, 0.38) });
        });
        scene
    }

    pub fn scene(&self, view: View) -> Scene {
        let (mut scene, theme, trace) = (Scene::default(), view.theme, self.trace);
        let mut lanes = self.area;
        lanes.cut_top(9.0, 0.0);
        let mut name = |key: &str, lane: Rect| {
            scene.text(
                Rect { w: LABEL_WIDTH - 4.0, h: lane.h.min(18.0), ..lane },
                &tr!(view.lang, key),
                TextStyle::new(Font::Regular, SMALLEST_TYPE, theme.faint),
            );
            lane
        };
        let turns = name("part-loop", lanes.cut_top(19.0, 3.0));
        let logs = name("tab-console", lanes.cut_bottom(14.0, 1.0));
        let waits = name("lane-waiting", lanes.cut_bottom(14.0, 2.0));
        let mut stack = name("part-stack", lanes);

        self.sweep(
            turns,
            |step| Ok((trace.stretch(step), (trace.follow(step).trace, trace.follow(step).turn()))),
            |bar, (trace, turn)| match turn.work {
                // The short waits between frames would be a wall of them.
                Work::Idle
                    if trace.step(turn.from).event == Event::Idle
                        && trace.duration_ns(turn.from - 1..turn.from + 1) > 2 * FRAME_NS =>
                {
                    scene.line(zigzag(bar.center()[0], bar.y, stack.bottom()), Stroke::solid(1.0, theme.faint))
                }
                Work::Idle => {}
                work => {
                    scene.fill(bar, 3.0, theme.panel.mix(theme.hue(work), if theme.is_dark { 0.88 } else { 1.0 }));
                    label(&mut scene, bar, TextStyle::new(Font::Bold, SMALLEST_TYPE, theme.panel), || {
                        if trace.is_worker() {
                            view.lang.thread_title(trace.thread)
                        } else {
                            view.lang.turn_name(trace, turn)
                        }
                    });
                }
            },
        );
        for depth in 0..((stack.h + 2.0) / 18.0).min(FLAME_DEPTH as f32) as u32 {
            let frame_at = |step: u32| {
                // Evenly spaced samples could fall between the calls of every repeated task.
                let near = step..self.step_from_x(self.x_from_step(step) + FINEST).clamp(step + 1, step + NEARBY_STEPS);
                let mut frames =
                    near.map(|step| trace.follow(step)).flat_map(|at| at.stack_base().map(move |frame| (at, frame)));
                let found = frames.find(|(at, frame)| at.trace.frames[*frame].depth == depth);
                let (at, frame) = found.ok_or(step + 1)?;
                let (all, own) = (
                    &at.trace.frames[frame].steps,
                    if trace.workers.is_empty() { 0..u32::MAX } else { trace.stretch(at.index) },
                );
                Ok((all.start.max(own.start)..all.end.min(own.end), (at.trace, frame)))
            };
            self.sweep(stack.cut_top(16.0, 2.0), frame_at, |bar, (trace, id)| {
                let frame = &trace.frames[id];
                let hue = if frame.activation.is_some() {
                    theme.hue(trace.seek(frame.steps.start).turn().work)
                } else {
                    theme.faint
                };
                scene.fill(bar, 3.0, theme.panel.mix(hue, if theme.is_dark { 0.3 } else { 0.2 }));
                label(&mut scene, bar, TextStyle::new(Font::Code, SMALLEST_TYPE, theme.text), || {
                    trace.frame_label(id).replace("console.", "")
                });
            });
        }
        for row in 0..WAIT_ROWS {
            let timed = |step: u32| {
                trace.apis.at(step).take(12).filter(|stay| trace.waits[stay.item].due_ns.is_some()).nth(row)
            };
            let stay_at = |step: u32| {
                timed(step)
                    .map(|stay| (step..stay.to.min(step.saturating_add(1).max(self.next_change(step))), ()))
                    .ok_or(step + 1)
            };
            self.sweep(Rect::new(waits.x, waits.y + 1.0 + row as f32 * 4.0, waits.w, 3.0), stay_at, |bar, ()| {
                scene.fill(bar.inset(-0.75, 0.0), 0.0, theme.hue(Work::Api))
            });
        }
        let log_at = |step: u32| match trace.console.get(trace.console.partition_point(|(at, _)| *at < step)) {
            Some((at, line)) if *at <= step || self.x_from_step(*at) - self.x_from_step(step) < FINEST => {
                Ok((*at..at + 1, line.level))
            }
            next => Err(next.map_or(u32::MAX, |(at, _)| *at)),
        };
        self.sweep(logs, log_at, |bar, level| {
            scene.fill(Rect::around(bar.center(), 3.0), 3.0, theme.level(level).mix(theme.panel, 0.2))
        });
        let fold_at = |step: u32| self.axis.fold_at(step).map(|fold| (fold, ())).ok_or(step + 1);
        self.sweep(turns, fold_at, |bar, ()| {
            scene.line(zigzag(bar.center()[0], bar.y, waits.y), Stroke::solid(1.5, theme.text))
        });
        scene
    }

    /// The step that the next few points of the track reach.
    fn next_change(&self, step: u32) -> u32 {
        self.step_from_x(self.x_from_step(step) + 2.0 * FINEST)
    }

    /// Walks a lane from left to right. `find` gives the item at a step with its steps, or the next step worth asking about.
    fn sweep<T>(&self, lane: Rect, find: impl Fn(u32) -> Result<(Range<u32>, T), u32>, mut draw: impl FnMut(Rect, T)) {
        let track = self.track();
        let (mut step, mut drawn_to) = (self.step_from_x(track.x), track.x);
        let last = self.horizon.min(self.trace.last_step());
        while step <= last && self.x_from_step(step) < track.right() {
            let next = match find(step) {
                Ok((steps, item)) => {
                    let end = steps.end.min(last + 1);
                    let left = self.x_from_step(steps.start).max(drawn_to);
                    drawn_to = self.x_from_step(end).max(left + FINEST).min(track.right());
                    let gap = if drawn_to - left > 2.0 * FINEST { 0.75 } else { 0.0 };
                    draw(Rect::new(left + gap, lane.y, (drawn_to - left - 2.0 * gap).max(0.0), lane.h), item);
                    end.max(self.step_from_x(drawn_to))
                }
                Err(next) => next.max(self.step_from_x(self.x_from_step(step) + FINEST)),
            };
            step = next.max(step + 1);
        }
    }

    pub fn playhead(&self, step: u32, view: View) -> Scene {
        let (mut scene, x, track) = (Scene::default(), self.middle_of(step), self.track());
        if !self.is_strip {
            return playhead_line(x, track, view);
        }
        scene.rect(
            Rect::around([x, track.center()[1]], 9.0),
            9.0,
            view.theme.text,
            Stroke::solid(2.0, view.theme.canvas),
        );
        scene
    }
}

pub(super) fn playhead_line(x: f32, track: Rect, view: View) -> Scene {
    let mut scene = Scene::default();
    if (track.x..=track.right()).contains(&x) {
        scene.line(vec![[x, track.y], [x, track.bottom()]], Stroke::solid(1.5, view.theme.text));
        let points = vec![[x - 6.0, track.y], [x + 6.0, track.y], [x, track.y + 8.0]];
        scene.backdrop.push(Shape::Polygon { points, fill: view.theme.text });
    }
    scene
}

fn label(scene: &mut Scene, bar: Rect, style: TextStyle, text: impl FnOnce() -> String) {
    if bar.w >= 23.0 {
        scene.text(bar.inset(if bar.w > 60.0 { 5.0 } else { 2.0 }, 0.0), &text(), style);
    }
}

fn zigzag(x: f32, top: f32, bottom: f32) -> Vec<[f32; 2]> {
    (0..=((bottom - top) / 6.0) as u32)
        .map(|index| [x + if index % 2 == 0 { -2.5 } else { 2.5 }, top + index as f32 * 6.0])
        .collect()
}
