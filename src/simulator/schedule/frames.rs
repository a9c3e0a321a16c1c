//! A browser's rendering opportunities and idle periods.

use super::Scheduler;
use super::agenda::{Priority, Ticket};
use crate::simulator::run::Choices;
use crate::trace::{FRAME_NS, Guess, NS_PER_MS};

const QUICKEST_FRAME_NS: u64 = 4 * NS_PER_MS;
const FRAME_JITTER_NS: u64 = 2 * NS_PER_MS;
const LONGEST_IDLE_NS: u64 = 50 * NS_PER_MS;

#[derive(Default)]
pub struct Frames {
    interval_ns: u64,
    /// How long the first frame, and each idle period, is held back to see whether that matters.
    first_delay_ns: u64,
    idle_delay_ns: u64,
    /// The screen's beat is unknown, so one frame may come up to a whole interval early.
    has_come_early: bool,
    pub last_ns: Option<u64>,
    /// Since when a frame has been wanted.
    pub wanted_ns: Option<u64>,
    /// The first script and a user's input are followed by a frame at once.
    pub is_prompt: bool,
    idle_callbacks: Vec<Ticket>,
    pub idle_deadline_ns: u64,
    /// The earliest that the next idle period starts.
    idle_from_ns: u64,
}

/// When the next frame can come.
pub struct Window {
    pub earliest_ns: u64,
    pub usual_ns: u64,
    pub latest_ns: u64,
}

impl Frames {
    pub fn new(choices: &Choices) -> Self {
        let changed =
            |guess, usual_ns, least_ns| choices.change_of(guess).map_or(usual_ns, |it| it.apply(usual_ns, least_ns));
        Self {
            interval_ns: changed(Guess::Frames, FRAME_NS, QUICKEST_FRAME_NS),
            first_delay_ns: changed(Guess::Frames, 0, 0),
            idle_delay_ns: changed(Guess::Idle, 0, 0),
            is_prompt: true,
            ..Self::default()
        }
    }

    pub fn window(&mut self, now_ns: u64, has_callbacks: bool, changed_ns: Option<u64>) -> Option<Window> {
        self.wanted_ns = self.wanted_ns.filter(|_| has_callbacks);
        let (wanted_ns, interval_ns) = (self.wanted_ns.into_iter().chain(changed_ns).min()?, self.interval_ns);
        let beat_ns = self.last_ns.unwrap_or(0);
        let after_last_ns = self.last_ns.map_or(self.first_delay_ns, |last_ns| last_ns + interval_ns);
        let on_beat_ns = beat_ns + wanted_ns.saturating_sub(beat_ns).div_ceil(interval_ns) * interval_ns;
        let usual_ns = if self.is_prompt { wanted_ns } else { on_beat_ns }.max(after_last_ns).max(now_ns);
        let lead_ns = if self.has_come_early { FRAME_JITTER_NS } else { interval_ns - FRAME_JITTER_NS };
        let earliest_ns = after_last_ns.saturating_sub(lead_ns).max(now_ns);
        Some(Window { earliest_ns, usual_ns, latest_ns: usual_ns + interval_ns })
    }

    pub fn begin_frame(&mut self, now_ns: u64) {
        self.has_come_early |=
            self.last_ns.is_some_and(|last_ns| now_ns + FRAME_JITTER_NS < last_ns + self.interval_ns);
        (self.last_ns, self.wanted_ns, self.is_prompt) = (Some(now_ns), None, false);
    }

    pub fn await_idle_period(&mut self, callback: Ticket, now_ns: u64) {
        if self.idle_callbacks.is_empty() {
            self.idle_from_ns = now_ns + self.idle_delay_ns;
        }
        self.idle_callbacks.push(callback);
    }

    /// Callbacks requested during an idle period wait for the next one.
    pub fn idle_start_ns(&self, now_ns: u64) -> Option<u64> {
        (!self.idle_callbacks.is_empty()).then_some(self.idle_deadline_ns.max(self.idle_from_ns).max(now_ns))
    }

    pub fn start_idle_period(&mut self, scheduler: &mut Scheduler) {
        let now_ns = scheduler.run.clock.now_ns;
        for ticket in self.idle_callbacks.drain(..) {
            scheduler.release_as(ticket, |task| {
                (task.priority, task.delay_ns, task.due_ns) = (Priority::Background, 0, now_ns)
            });
        }
        let frame_ns = self.window(now_ns, true, None).map(|window| window.usual_ns);
        self.idle_deadline_ns =
            [scheduler.agenda.next_due_ns(), frame_ns].into_iter().flatten().fold(now_ns + LONGEST_IDLE_NS, u64::min);
    }
}
