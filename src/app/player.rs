//! The playhead, and its motion between steps.

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::time::Duration;

use eframe::egui::Context;

use super::store::Settings;
use crate::program::FileKey;
use crate::scene::{time_ns_between, travel_seconds};
use crate::trace::{Direction, Event, Granularity, NS_PER_MS, Place, Snapshot, Source, ThreadId, Trace, Trigger};

/// At normal speed, the seconds to read a step.
const DWELL: f64 = 1.0;
/// A lesson's Next hurries so as to take about this many seconds.
const TOUR_SECONDS: f32 = 5.5;
const REACTION_SECONDS: f64 = 0.7;
const TOUR_HASTE: RangeInclusive<f32> = 1.0..=3.0;

#[derive(Default)]
pub struct Player {
    pub step: u32,
    /// The step being left, and how far the picture has come from it, from 0 to 1.
    pub motion: Option<(u32, f32)>,
    /// Set when the playhead is placed by the clock, and so may be between steps.
    pub time_ns: Option<u64>,
    /// The time of the first action that is not yet in the run on screen. Playing goes on from there when it is.
    pub acted_ns: Option<u64>,
    /// What the user has chosen. By default a page that moves or freezes plays in real time.
    pub pace: Option<Pace>,
    pub is_playing: bool,
    /// The thread that the user has chosen to watch, whichever takes the step.
    pub watched: Option<ThreadId>,
    pub landing: Landing,
    pub looped: Option<RangeInclusive<u32>>,
    pub bookmarks: Vec<u32>,
    pub breakpoints: Vec<(FileKey, u32)>,
    /// The steps still to pass on the way to a lesson's page.
    tour: VecDeque<u32>,
    /// How much faster than usual the tour goes, until its last motion is over.
    haste: Option<f32>,
    /// When the last tour came to its end by itself.
    arrived_at: Option<f64>,
    /// The step that an edit found the playhead at. A half-typed program may be too short to have it.
    anchor: Option<u32>,
    /// When the present motion or pause began.
    since: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pace {
    Steps,
    /// By the clock, so many times slower than life.
    RealTime(u32),
}

/// A page can be used for this long after its run has ended.
const AFTERMATH_NS: u64 = 60_000 * NS_PER_MS;

/// Where the playhead goes once the latest program has been recorded.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Landing {
    #[default]
    Stay,
    Step(u32),
    End,
    Play,
    /// Plays on from the user's action at this time.
    Action(u32),
}

impl Player {
    pub fn resuming(step: u32, bookmarks: Vec<u32>, breakpoints: Vec<(FileKey, u32)>) -> Self {
        Self { landing: Landing::Step(step), bookmarks, breakpoints, ..Self::default() }
    }

    pub fn jump(&mut self, step: u32) {
        self.halt();
        (self.step, self.motion, self.time_ns) = (step, None, None);
    }

    pub fn jump_to_time(&mut self, time_ns: u64, trace: &Trace) {
        self.jump(trace.step_during(time_ns));
        self.time_ns = Some(time_ns);
    }

    /// The playhead in the thread that is shown in full. While the clock plays, steps change threads too fast to follow.
    pub fn seen<'t>(&self, trace: &'t Trace) -> Snapshot<'t> {
        let by_the_clock = (self.is_playing && self.time_ns.is_some()).then_some(ThreadId::MAIN);
        let fixed = self.watched.filter(|thread| trace.thread(*thread).exists_at(self.step)).or(by_the_clock);
        fixed.map_or_else(|| trace.follow(self.step), |thread| trace.seek(self.step).in_thread(thread))
    }

    pub fn now_ns(&self, trace: &Trace) -> u64 {
        let at = trace.seek(self.step);
        self.time_ns.unwrap_or_else(|| match self.motion.map(|(from, t)| (trace.seek(from), t)) {
            Some((from, t)) if from.index < at.index => time_ns_between(from, at, t),
            Some((from, t)) => time_ns_between(at, from, 1.0 - t),
            None => at.step().time_ns,
        })
    }

    pub fn pace(&self, is_lively: bool) -> Pace {
        self.pace.unwrap_or(if is_lively { Pace::RealTime(1) } else { Pace::Steps })
    }

    /// Set while it plays by the clock.
    pub fn slowdown(&self, is_lively: bool) -> Option<u32> {
        if let (true, Pace::RealTime(slowdown)) = (self.is_playing, self.pace(is_lively)) {
            Some(slowdown)
        } else {
            None
        }
    }

    /// Plays by the clock, as far as the run has been recorded. While `is_waiting` for another, it plays the old one.
    pub fn advance_in_time(
        &mut self,
        context: &Context,
        trace: &Trace,
        slowdown: u32,
        horizon: Option<u32>,
        is_waiting: bool,
    ) {
        let (now, before_ns) = (context.input(|input| input.time), self.now_ns(trace));
        // After a hitch it goes on from where it was.
        let elapsed = (now - self.since.replace(now).filter(|since| *since > 0.0).unwrap_or(now)).min(0.1);
        let end_ns = match (horizon, &trace.outcome) {
            (Some(horizon), _) => trace.seek(horizon).step().time_ns,
            (_, Some(_)) if trace.is_finished() && !trace.film.is_empty() => trace.end_ns() + AFTERMATH_NS,
            // Folded work has no steps yet, and nothing on a still page could have moved meanwhile.
            _ if trace.film.is_still_at(trace.end_ns()) => trace.end_ns().max(trace.progress_ns),
            _ => trace.end_ns(),
        };
        let passed_ns = (elapsed * 1e9) as u64 / u64::from(slowdown);
        let time_ns = (before_ns + passed_ns).min(end_ns.max(before_ns));
        let step = trace.step_during(time_ns).min(horizon.unwrap_or(u32::MAX));
        if let Some(stop) = self.first_break(self.step + 1..=step, trace) {
            return self.jump(stop);
        }
        match &self.looped {
            Some(range) if step > *range.end() => (self.step, self.time_ns) = (*range.start(), None),
            _ => (self.step, self.time_ns, self.motion) = (step, Some(time_ns), None),
        }
        self.is_playing = time_ns < end_ns || trace.outcome.is_none() || is_waiting;
        context.request_repaint();
    }

    /// Goes to a step, with the cards travelling there.
    pub fn seek(&mut self, step: u32) {
        self.halt();
        self.move_to(step);
    }

    /// Plays quickly from one step to a later one.
    pub fn tour(&mut self, from: u32, to: u32, trace: &Trace) {
        self.jump(from.min(to));
        self.tour = trace.way_between(from, to).into_iter().chain((from < to).then_some(to)).collect();
        let legs = [from].into_iter().chain(self.tour.iter().copied()).zip(&self.tour);
        let seconds: f32 =
            legs.map(|(from, to)| travel_seconds(trace.follow(*to).moved_to(from), trace.follow(*to))).sum();
        self.haste = (from < to).then(|| (seconds / TOUR_SECONDS).clamp(*TOUR_HASTE.start(), *TOUR_HASTE.end()));
    }

    pub fn is_touring(&self) -> bool {
        self.haste.is_some()
    }

    /// If so, a press was meant to cut the tour short.
    pub fn has_just_arrived(&self, context: &Context) -> bool {
        self.arrived_at.is_some_and(|time| context.input(|input| input.time) - time < REACTION_SECONDS)
    }

    pub fn finish_tour(&mut self) {
        self.jump(self.tour.back().copied().unwrap_or(self.step));
    }

    pub fn is_moving(&self) -> bool {
        self.motion.is_some() || self.is_touring()
    }

    /// The step that the picture has reached.
    pub fn told(&self) -> u32 {
        self.motion.map_or(self.step, |(from, _)| from.min(self.step))
    }

    /// Another run of the edited program has come on screen.
    pub fn keep_place(&mut self) {
        if !self.is_playing && self.time_ns.is_none() {
            self.step = *self.anchor.get_or_insert(self.step);
        }
    }

    pub fn is_anchored(&self) -> bool {
        self.anchor.is_some_and(|anchor| anchor != self.step)
    }

    fn halt(&mut self) {
        (self.is_playing, self.landing, self.haste, self.anchor) = (false, Landing::Stay, None, None);
        self.tour.clear();
        (self.acted_ns, self.arrived_at) = (None, None);
    }

    fn move_to(&mut self, step: u32) {
        self.time_ns = None;
        if step != self.step {
            (self.motion, self.step, self.since) = (Some((self.step, 0.0)), step, None);
        }
    }

    pub fn toggle_playing(&mut self, trace: &Trace) {
        let was_playing = self.is_playing;
        self.halt();
        let is_in_aftermath =
            self.time_ns.is_some_and(|time_ns| (trace.end_ns() + 1..trace.end_ns() + AFTERMATH_NS).contains(&time_ns));
        if !was_playing && self.step >= trace.last_step() && !is_in_aftermath {
            self.jump(0);
        }
        // The first move comes at once.
        (self.is_playing, self.since) = (!was_playing, self.since.filter(|_| self.motion.is_some()).or(Some(f64::MIN)));
    }

    pub fn toggle_bookmark(&mut self) {
        toggle(&mut self.bookmarks, self.step);
    }

    pub fn toggle_breakpoint(&mut self, file: FileKey, line: u32) {
        toggle(&mut self.breakpoints, (file, line));
    }

    /// The first of `steps` that is at a breakpoint.
    pub fn first_break(&self, steps: impl Iterator<Item = u32>, trace: &Trace) -> Option<u32> {
        let places = self
            .breakpoints
            .iter()
            .filter_map(|(file, line)| Some(Place { file: trace.program.id_of(file)?, line: *line }));
        trace.find_line(steps, &places.collect::<Vec<_>>())
    }

    pub fn set_loop(&mut self, first: Option<u32>, last: Option<u32>, trace: &Trace) {
        let (old_first, old_last) = self.looped.clone().unwrap_or(0..=trace.last_step()).into_inner();
        self.looped =
            Some(first.unwrap_or(old_first)..=last.unwrap_or(old_last)).filter(|range| range.start() < range.end());
    }

    pub fn land(&mut self, trace: &Trace) {
        let is_complete = trace.outcome.is_some();
        match self.landing {
            Landing::Step(step) if is_complete || step <= trace.last_step() => self.jump(step),
            Landing::End if is_complete => self.jump(trace.last_step()),
            Landing::Play => {
                self.jump(0);
                self.toggle_playing(trace);
            }
            Landing::Action(at_ms) if is_complete => {
                let due = trace.step_at_time(u64::from(at_ms) * NS_PER_MS);
                let is_action = |step: &u32| matches!(trace.step(*step).event, Event::Enqueue(job) if trace.jobs[job].job.source == Source::User || trace.jobs[job].job.trigger == Trigger::Outside);
                let actions = (due..=trace.last_step())
                    .take_while(|step| trace.step(*step).time_ns <= trace.step(due).time_ns + NS_PER_MS);
                self.jump(actions.filter(is_action).last().unwrap_or(due));
                self.is_playing = true;
                self.since = None;
            }
            _ => {}
        }
    }

    /// It never goes past `horizon`.
    pub fn advance(&mut self, context: &Context, trace: &Trace, settings: &Settings, horizon: Option<u32>) {
        let limit = horizon.unwrap_or(u32::MAX);
        // The run may not have been recorded that far when the playhead was put there.
        self.step = self.time_ns.map_or(self.step, |time_ns| trace.step_during(time_ns));
        if self.step > limit {
            self.jump(limit);
        } else if settings.reduced_motion && self.is_touring() {
            self.finish_tour();
        }
        self.step = self.step.min(trace.last_step());
        let now = context.input(|input| input.time);
        let speed = f64::from(settings.speed * self.haste.unwrap_or(1.0));
        let elapsed = (now - *self.since.get_or_insert(now)) * speed;
        if let Some((from, _)) = self.motion.take().filter(|_| !settings.reduced_motion) {
            let [earlier, later] =
                [from.min(self.step), from.max(self.step)].map(|step| self.seen(trace).moved_to(step));
            let progress = elapsed as f32 / travel_seconds(earlier, later);
            (self.motion, self.since) = match progress < 1.0 {
                true => (Some((from.min(trace.last_step()), progress)), self.since),
                false => (None, Some(now)),
            };
            return context.request_repaint();
        }
        let next = match self.tour.pop_front() {
            Some(stop) => Some(stop),
            None if !self.is_playing => return self.arrived_at = self.haste.take().map(|_| now).or(self.arrived_at),
            None if elapsed < DWELL => {
                return context.request_repaint_after(Duration::from_secs_f64((DWELL - elapsed) / speed));
            }
            None => self.next_in_playback(trace, settings.granularity),
        };
        self.is_playing &= next.is_none_or(|next| next < limit);
        next.into_iter().for_each(|step| self.move_to(step.min(limit)));
        context.request_repaint_after(Duration::from_millis(if next.is_some() { 0 } else { 50 }));
    }

    fn next_in_playback(&mut self, trace: &Trace, granularity: Granularity) -> Option<u32> {
        let next = trace.next_stop(self.step, granularity, Direction::Forward);
        let next = match &self.looped {
            Some(range) if self.step >= *range.end() || next.is_none() => return Some(*range.start()),
            Some(range) => next.map(|next| next.min(*range.end())),
            None => next,
        };
        let stopped = next.and_then(|next| self.first_break(self.step + 1..=next, trace));
        self.is_playing = stopped.is_none()
            && (trace.outcome.is_none() || self.looped.is_some() || next.is_some_and(|next| next < trace.last_step()));
        stopped.or(next)
    }
}

fn toggle<T: Ord>(sorted: &mut Vec<T>, value: T) {
    match sorted.binary_search(&value) {
        Ok(index) => _ = sorted.remove(index),
        Err(index) => sorted.insert(index, value),
    }
}
