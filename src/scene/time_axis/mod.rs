//! The run by the clock: frames, the user's actions, the thread's work, requests and timers.

mod served;
mod workers;

use std::ops::Range;

use super::{Color, Font, Rect, SMALLEST_TYPE, Scene, Shape, Stroke, Target, TextStyle, View};
use crate::program::Host;
use crate::text::grouped;
use crate::tr;
use crate::trace::*;

const NAMES_WIDTH: f32 = 86.0;
const RULER_HEIGHT: f32 = 20.0;
const ROW_HEIGHT: f32 = 18.0;
const PAGE_MS: f64 = 5_000.0;
const MOST_WORKER_ROWS: usize = 6;
const GAP: f32 = 4.0;
/// Nothing is drawn narrower, which bounds the work by the width.
const FINEST: f32 = 2.5;

#[derive(Clone, Copy, PartialEq)]
enum Row {
    Frames,
    User,
    Thread,
    /// Under the thread's long tasks.
    Calls,
    Worker(usize),
    Served(usize),
    Pool(usize),
    Requests(usize),
    Timers(usize),
}

pub struct TimeAxis<'t> {
    pub trace: &'t Trace,
    pub spans: &'t Spans,
    /// The milliseconds at the left and right edges.
    pub window: Range<f64>,
    pub area: Rect,
    /// Nothing that begins after this step is told.
    pub horizon: u32,
}

fn rows(trace: &Trace, spans: &Spans) -> Vec<Row> {
    let has_frames = trace.host == Host::Browser
        && (!trace.film.is_empty() || !trace.queue(Queue::Frames).all().is_empty() || spans.has_long_task);
    let has_page = !spans.actions.is_empty() || spans.is_lively;
    let fixed = [
        (Row::Frames, has_frames),
        (Row::User, has_page),
        (Row::Thread, true),
        (Row::Calls, spans.has_long_task || !spans.is_parallel),
    ];
    let fixed = fixed.into_iter().filter_map(|(row, is_used)| is_used.then_some(row));
    fixed
        .chain((0..trace.workers.len().min(MOST_WORKER_ROWS)).map(Row::Worker))
        .chain((0..spans.served.len()).map(Row::Served))
        .chain((0..spans.pool.len()).map(Row::Pool))
        .chain((0..spans.requests.rows.len()).map(Row::Requests))
        .chain((0..spans.timers.rows.len()).map(Row::Timers))
        .collect()
}

fn ms(time_ns: u64) -> f64 {
    time_ns as f64 / NS_PER_MS as f64
}

impl TimeAxis<'_> {
    pub fn height(trace: &Trace, spans: &Spans) -> f32 {
        RULER_HEIGHT + rows(trace, spans).len() as f32 * (ROW_HEIGHT + GAP)
    }

    /// The milliseconds that show all of a run.
    pub fn length(trace: &Trace) -> f64 {
        let painted_ns = trace.film.paints.last().map_or(0, |(_, paint)| paint.time_ns);
        (ms(trace.end_ns().max(painted_ns)) * 1.04).max(1.0)
    }

    /// What to show with the playhead at `now_ns`. Of a page that never stops or has yet to be used, that is as far as anything has happened.
    pub fn fitted(trace: &Trace, spans: &Spans, now_ns: u64) -> Range<f64> {
        let awaits_the_user = spans.is_lively && Self::length(trace) < 50.0;
        if (trace.is_finished() && !awaits_the_user) || trace.film.is_empty() {
            return 0.0..Self::length(trace);
        }
        let acted_ns = spans.actions.last().map_or(0, |action| action.time_ns.end + 2_500 * NS_PER_MS);
        let end = (ms(now_ns.max(acted_ns.min(now_ns + 15_000 * NS_PER_MS))) / PAGE_MS).floor() * PAGE_MS + PAGE_MS;
        (end - 5.0 * PAGE_MS).max(0.0)..end
    }

    pub fn track(&self) -> Rect {
        Rect { x: self.area.x + NAMES_WIDTH, w: self.area.w - NAMES_WIDTH - 6.0, ..self.area }
    }

    pub fn x_of(&self, time_ns: u64) -> f32 {
        let share = (ms(time_ns) - self.window.start) / (self.window.end - self.window.start);
        self.track().x + share.clamp(-1.0, 2.0) as f32 * self.track().w
    }

    pub fn time_ns_at(&self, x: f32) -> u64 {
        let share = f64::from((x - self.track().x) / self.track().w).clamp(0.0, 1.0);
        ((self.window.start + share * (self.window.end - self.window.start)) * NS_PER_MS as f64) as u64
    }

    /// Where the user's actions stand.
    pub fn user_y(&self) -> f32 {
        self.middle_of(Row::User).unwrap_or(self.area.y + RULER_HEIGHT / 2.0)
    }

    fn middle_of(&self, wanted: Row) -> Option<f32> {
        let row = rows(self.trace, self.spans).iter().position(|row| *row == wanted)?;
        Some(self.area.y + RULER_HEIGHT + row as f32 * (ROW_HEIGHT + GAP) + ROW_HEIGHT / 2.0)
    }

    /// Cut to the track. `None` if it is outside.
    fn bar(&self, time_ns: Range<u64>, row: Rect) -> Option<Rect> {
        let (track, left) = (self.track(), self.x_of(time_ns.start));
        let (left, right) = (left.max(track.x), self.x_of(time_ns.end).max(left + FINEST).min(track.right() + FINEST));
        (right > left).then_some(Rect { x: left, w: right - left, ..row })
    }

    pub fn scene(&self, view: View) -> Scene {
        let (mut scene, lang, mut room) = (Scene::default(), view.lang, self.area);
        self.ruler(&mut scene, room.cut_top(RULER_HEIGHT, 0.0), view);
        let turns = self.turns();
        for row in rows(self.trace, self.spans) {
            let place = room.cut_top(ROW_HEIGHT, GAP);
            let left_out = |rows: &Rows, row: usize| {
                (rows.left_out > 0 && row + 1 == rows.rows.len())
                    .then(|| tr!(lang, "more", count = grouped(rows.left_out as u64)))
            };
            let name = match row {
                Row::Frames => Some(tr!(lang, "lane-frames")),
                Row::User => Some(tr!(lang, "lane-user")),
                Row::Thread => Some(tr!(lang, "main-thread")),
                Row::Worker(row) if row + 1 == MOST_WORKER_ROWS && self.trace.workers.len() > MOST_WORKER_ROWS => {
                    Some(format!(
                        "{} +{}",
                        lang.thread_title(self.trace.workers[row].thread),
                        self.trace.workers.len() - row - 1
                    ))
                }
                Row::Worker(row) => Some(lang.thread_title(self.trace.workers[row].thread)),
                Row::Pool(row) => Some(tr!(lang, "lane-pool", number = row + 1)),
                Row::Served(0) => Some(tr!(lang, "lane-served")),
                Row::Served(row) => {
                    Some(self.trace.exchanges.len() - self.spans.served.iter().map(Vec::len).sum::<usize>())
                        .filter(|count| *count > 0 && row + 1 == self.spans.served.len())
                        .map(|count| tr!(lang, "more", count = grouped(count as u64)))
                }
                Row::Requests(0) => Some(tr!(lang, "lane-requests")),
                Row::Timers(0) => Some(tr!(lang, "lane-timers")),
                Row::Requests(row) => left_out(&self.spans.requests, row),
                Row::Timers(row) => left_out(&self.spans.timers, row),
                Row::Calls => None,
            };
            let style = TextStyle::new(Font::Regular, SMALLEST_TYPE, view.theme.secondary);
            scene.text(Rect { w: NAMES_WIDTH - 6.0, ..place }, &name.unwrap_or_default(), style);
            match row {
                Row::Frames => self.frames(&mut scene, &turns, place, view),
                Row::User => self.actions(&mut scene, place, view),
                Row::Thread => turns.iter().for_each(|turn| self.task(&mut scene, turn, place, view)),
                Row::Calls => turns.iter().for_each(|turn| self.busiest_call(&mut scene, turn, place, view)),
                Row::Worker(row) => self.worker(&mut scene, &self.trace.workers[row], place, view),
                Row::Served(row) => self.served(&mut scene, &self.spans.served[row], place, view),
                Row::Pool(row) => self.waits(&mut scene, &self.spans.pool[row], true, place, view),
                Row::Requests(row) => self.waits(&mut scene, &self.spans.requests.rows[row], false, place, view),
                Row::Timers(row) => self.waits(&mut scene, &self.spans.timers.rows[row], false, place, view),
            }
        }
        self.letters(&mut scene, view);
        scene
    }

    fn ruler(&self, scene: &mut Scene, row: Rect, view: View) {
        let (track, style) = (self.track(), TextStyle::new(Font::Regular, SMALLEST_TYPE, view.theme.faint));
        let least = (self.window.end - self.window.start) * f64::from(90.0 / track.w.max(90.0));
        let decade = 10f64.powf(least.log10().floor());
        let every = [1.0, 2.0, 5.0, 10.0]
            .map(|times| times * decade)
            .into_iter()
            .find(|every| *every >= least)
            .unwrap_or(least)
            .max(0.1);
        for number in (self.window.start / every).ceil() as u64..=(self.window.end / every) as u64 {
            let time_ns = (number as f64 * every * NS_PER_MS as f64).round() as u64;
            let (x, label) = (self.x_of(time_ns), view.lang.duration(time_ns));
            scene.line(vec![[x, row.y + 3.0], [x, self.area.bottom() - GAP]], Stroke::solid(1.0, view.theme.border));
            if x + 4.0 + style.width(&label) <= self.area.right() {
                scene.text(Rect { x: x + 4.0, w: 86.0, h: row.h - 2.0, ..row }, &label, style);
            }
        }
    }

    /// The turns that can be told apart in the window, with their times. A task's microtasks are turns of their own.
    fn turns(&self) -> Vec<(usize, Range<u64>)> {
        let (trace, track, mut found) = (self.trace, self.track(), Vec::new());
        let mut index = trace.turn_index(trace.step_at_time(self.time_ns_at(track.x)));
        while let Some(turn) = trace.turns.get(index).filter(|turn| turn.from <= self.horizon.min(trace.last_step())) {
            let start_ns = trace.step(turn.from).time_ns;
            let end_ns = start_ns + trace.duration_ns(trace.turn_steps(index));
            if self.x_of(start_ns) > track.right() {
                break;
            }
            found.extend((turn.work != Work::Idle).then_some((index, start_ns..end_ns)));
            let is_crowded = turn.work != Work::Idle && end_ns - start_ns < LONG_TASK_NS;
            let next_ns = if is_crowded { self.time_ns_at(self.x_of(end_ns) + FINEST) } else { 0 };
            index = trace.turn_index(trace.step_at_time(next_ns)).max(index + 1);
            if is_crowded && self.x_of(end_ns) + FINEST > track.right() {
                break;
            }
        }
        found
    }

    fn task(&self, scene: &mut Scene, (index, time_ns): &(usize, Range<u64>), row: Rect, view: View) {
        let (theme, turn, took_ns) = (view.theme, &self.trace.turns[*index], time_ns.end - time_ns.start);
        let Some(bar) = self.bar(time_ns.clone(), row) else { return };
        scene.targets.push((bar, Target::Step(turn.from)));
        // Work too brief to have a width is low, or a run of frames would look like a busy thread.
        let is_brief =
            self.x_of(time_ns.end) - self.x_of(time_ns.start) < 1.0 && matches!(turn.work, Work::Frame | Work::Render);
        scene.fill(
            if is_brief { Rect { y: bar.bottom() - 4.0, h: 4.0, ..bar } } else { bar },
            bar.w.min(3.0) / 2.0,
            theme.hue(turn.work),
        );
        let (name, took) = (
            turn.job.map_or_else(|| view.lang.turn_name(self.trace, turn), |job| view.lang.job_title(self.trace, job)),
            view.lang.duration(took_ns),
        );
        // A worker has no row for its calls.
        let call = (self.trace.is_worker() && bar.w > 24.0).then(|| self.longest_call(time_ns)).flatten();
        let call = call.filter(|call| self.trace.frames[*call].depth > 0);
        let whole = call.map_or(name.clone(), |call| format!("{name} · {}", self.trace.call_label(call)));
        let texts = [format!("{whole} · {took}"), format!("{name} · {took}"), took];
        label(scene, bar, texts, TextStyle::new(Font::Bold, SMALLEST_TYPE, theme.panel));
        if took_ns >= LONG_TASK_NS && !self.trace.is_worker() {
            let (right, side) = (bar.right(), bar.w.min(9.0));
            scene.backdrop.push(Shape::Polygon {
                points: vec![[right - side, bar.y], [right, bar.y], [right, bar.y + side]],
                fill: Color([214, 48, 49, 255]),
            });
        }
    }

    fn time_of(&self, frame: FrameId) -> Range<u64> {
        let (trace, steps) = (self.trace, &self.trace.frames[frame].steps);
        trace.step(steps.start).time_ns..trace.step(steps.end.min(trace.last_step())).time_ns
    }

    /// The innermost call that takes half of this time. Of a recursion, its outermost call.
    fn longest_call(&self, time_ns: &Range<u64>) -> Option<FrameId> {
        let (trace, half_ns) = (self.trace, (time_ns.end - time_ns.start) / 2);
        let stack = trace.seek(trace.step_at_time(time_ns.start + half_ns)).stack_base();
        let long: Vec<FrameId> =
            stack.filter(|it| self.time_of(*it).end - self.time_of(*it).start >= half_ns).collect();
        long.first().and_then(|top| long.iter().rfind(|it| trace.frames[**it].site == trace.frames[*top].site)).copied()
    }

    fn busiest_call(&self, scene: &mut Scene, (index, time_ns): &(usize, Range<u64>), row: Rect, view: View) {
        let (trace, is_wide) = (self.trace, self.x_of(time_ns.end) - self.x_of(time_ns.start) >= 30.0);
        let Some(call) = is_wide.then(|| self.longest_call(time_ns)).flatten() else { return };
        let Some(bar) = self.bar(self.time_of(call), Rect { y: row.y - GAP + 1.0, ..row }) else { return };
        scene.fill(bar, 3.0, view.theme.panel.mix(view.theme.hue(trace.turns[*index].work), 0.3));
        label(scene, bar, [trace.frame_label(call)], TextStyle::new(Font::Code, SMALLEST_TYPE, view.theme.text));
    }

    fn frames(&self, scene: &mut Scene, turns: &[(usize, Range<u64>)], row: Rect, view: View) {
        let (theme, paints) = (view.theme, &self.trace.film.paints);
        let (hue, mut next_ns) = (theme.hue(Work::Frame), self.time_ns_at(0.0));
        // Frames that are too close to tell apart make one band.
        let apart = self.x_of(next_ns + FRAME_NS) - self.x_of(next_ns);
        let (width, radius) =
            if apart < 4.0 { (apart.max(FINEST) + FINEST, 0.0) } else { ((apart * 0.6).min(7.0), 1.0) };
        let mut tick =
            |time_ns: u64| self.bar(time_ns..time_ns, row).map(|bar| scene.fill(Rect { w: width, ..bar }, radius, hue));
        turns
            .iter()
            .filter(|(turn, _)| matches!(self.trace.turns[*turn].work, Work::Render | Work::Frame))
            .for_each(|(_, time_ns)| _ = tick(time_ns.end));
        let mut index = 0;
        loop {
            index = paints.partition_point(|(_, paint)| paint.time_ns < next_ns).max(index);
            let Some((_, paint)) =
                paints.get(index).filter(|(step, it)| *step <= self.horizon && ms(it.time_ns) <= self.window.end)
            else {
                break;
            };
            if paint.by != Painter::Compositor {
                tick(paint.time_ns);
            }
            (index, next_ns) = (index + 1, self.time_ns_at(self.x_of(paint.time_ns) + FINEST));
        }
        for (_, time_ns) in turns.iter().filter(|(_, time_ns)| time_ns.end - time_ns.start >= LONG_TASK_NS) {
            let Some(bar) = self.bar(time_ns.clone(), row) else { continue };
            let count = grouped(frames_in(time_ns.end - time_ns.start));
            scene.rect(bar, 3.0, theme.panel.mix(theme.error, 0.14), Stroke::dashed(1.0, theme.error));
            label(
                scene,
                bar,
                [tr!(view.lang, "frames-missed", count = &count), format!("−{count}")],
                TextStyle::new(Font::Regular, SMALLEST_TYPE, theme.error),
            );
        }
    }

    fn actions(&self, scene: &mut Scene, row: Rect, view: View) {
        let (hue, y, style) = (
            view.theme.hue(Work::Task),
            row.center()[1],
            TextStyle::new(Font::Regular, SMALLEST_TYPE, view.theme.secondary),
        );
        let actions = &self.spans.actions[..self.spans.actions.partition_point(|it| it.step <= self.horizon)];
        for (index, action) in actions.iter().enumerate() {
            let Some(bar) = self.bar(action.time_ns.clone(), row) else { continue };
            let (name, waited_ns) = (
                view.lang.card_title(self.trace, self.trace.cards[action.card].card),
                action.time_ns.end - action.time_ns.start,
            );
            if bar.w > 2.0 * FINEST {
                scene.line(
                    vec![[bar.x, y], [bar.right(), y], [bar.right(), row.bottom() + GAP]],
                    Stroke::dashed(1.5, hue),
                );
            }
            scene.fill(Rect::around([bar.x, y], 5.0), 5.0, hue);
            let next_x = actions
                .get(index + 1)
                .map_or(self.area.right(), |next| self.x_of(next.time_ns.start).min(self.area.right()));
            let waited = tr!(view.lang, "has-waited", time = view.lang.duration(waited_ns));
            let texts =
                if waited_ns >= NS_PER_MS { [format!("{name} · {waited}"), waited] } else { [name.clone(), name] };
            label(scene, Rect { x: bar.right() + 1.0, w: next_x - bar.right() - 4.0, ..row }, texts, style);
        }
    }

    fn waits(&self, scene: &mut Scene, spans: &[Span], is_pool: bool, row: Rect, view: View) {
        let (theme, lang, trace) = (view.theme, view.lang, self.trace);
        let mut index = spans.partition_point(|span| ms(span.ran_ns) < self.window.start);
        while let Some(span) = spans.get(index).filter(|span| span.step <= self.horizon) {
            if self.x_of(span.time_ns.start) > self.track().right() {
                break;
            }
            let bar = self.bar(span.time_ns.clone(), row).unwrap_or(Rect { x: self.track().x, w: 0.0, ..row });
            scene.targets.push((bar, Target::Step(span.step)));
            let (card, hue) =
                (trace.cards[span.card].card, if span.is_cut { theme.error } else { theme.hue(Work::Api) });
            scene.rect(
                bar,
                3.0,
                theme.panel.mix(hue, 0.25),
                Stroke { is_dashed: span.is_cut, ..Stroke::solid(1.0, hue) },
            );
            let name = match card.kind {
                CardKind::Api { api, detail: Some(detail) } if is_pool => {
                    format!("{} {}", trace.texts[api], trace.texts[detail])
                }
                CardKind::Api { detail: Some(detail), .. } => trace.texts[detail].clone(),
                _ => lang.card_title(trace, card),
            };
            let took = if span.is_cut {
                tr!(lang, "was-cancelled")
            } else {
                lang.duration(span.time_ns.end - span.time_ns.start)
            };
            // A seat goes to the next in line at once.
            let is_followed = spans.get(index + 1).is_some_and(|next| next.time_ns.start < span.ran_ns);
            if let Some(late) =
                self.bar(span.time_ns.end..span.ran_ns, row).filter(|late| late.w > 4.0 * FINEST && !is_followed)
            {
                let waited = tr!(lang, "has-waited", time = lang.duration(span.ran_ns - span.time_ns.end));
                let (y, style) = (row.bottom() - 1.0, TextStyle::new(Font::Regular, SMALLEST_TYPE, theme.secondary));
                scene.line(
                    vec![[late.x, y], [late.right(), y], [late.right(), row.y]],
                    Stroke::dashed(1.5, theme.hue(Work::Task)),
                );
                label(scene, Rect { h: late.h - 2.0, ..late }, [format!("{name} · {waited}"), waited], style);
            }
            label(
                scene,
                bar,
                [format!("{name} · {took}"), if is_pool { took.clone() } else { name }, took],
                TextStyle::new(Font::Regular, SMALLEST_TYPE, theme.text),
            );
            let drawn_ns = self.time_ns_at(bar.right());
            index = spans.partition_point(|span| span.time_ns.end <= drawn_ns).max(index + 1);
        }
    }

    pub fn playhead(&self, time_ns: u64, view: View) -> Scene {
        // Past the end of the run, it rests at the edge.
        let is_after_all = ms(time_ns) > self.window.end && self.window.end >= Self::length(self.trace);
        super::timeline::playhead_line(
            if is_after_all { self.track().right() } else { self.x_of(time_ns) },
            self.track(),
            view,
        )
    }
}

/// The first of `texts` that fits whole.
fn label<const COUNT: usize>(scene: &mut Scene, bar: Rect, texts: [String; COUNT], style: TextStyle) {
    let room = bar.inset(5.0, 0.0);
    if let Some(text) = texts.iter().find(|text| bar.w > 24.0 && style.width(text) <= room.w) {
        scene.text(room, text, style);
    }
}
