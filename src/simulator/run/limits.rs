//! Stops a run that has passed a limit, and names the likely cause.

use super::Run;
use crate::simulator::stop::stop;
use crate::trace::*;

/// A string or collection this large, which grew this lately, is what an endless loop is busy with.
const LARGE: usize = 10_000;
const RECENT_STEPS: u32 = 1_000;
const LATE_AFTER_NS: u64 = 60_000 * NS_PER_MS;
/// A late frame counts as this many late tasks, since each is painted.
const LATE_FRAME_WEIGHT: u32 = 20;
/// Likewise a tick of an interval that is known never to end, since more of them would show nothing new.
const ENDLESS_TICK_WEIGHT: u32 = 200;
/// Code that has none of these words has no way to end an interval.
const WAYS_TO_STOP: [&str; 9] =
    ["clearInterval", "clearTimeout", "close", "exit", "unref", "throw", "dispose", "import", "require"];
/// A task of so many steps may take a millisecond.
const HARD_STEPS: u32 = 20_000;

#[derive(Default)]
pub struct Usage {
    steps: u32,
    /// Where the running callback, and the task around it, began.
    job_start: u32,
    task_start: u32,
    /// The size of the largest string or collection, and the step at which it last grew.
    largest: (usize, u32),
    late_tasks: u32,
    can_stop_intervals: Option<bool>,
    pub has_worked_hard: bool,
    console_bytes: usize,
}

impl Usage {
    pub fn note_size(&mut self, size: usize) {
        if size > self.largest.0 {
            self.largest = (size, self.steps);
        }
    }

    /// Blames whichever took most of the steps: one callback, one checkpoint, or the tasks together.
    fn runaway(&self) -> Limit {
        let (size, grew_at) = self.largest;
        if self.job_start <= self.steps / 2 {
            let is_growing = size >= LARGE && self.steps - grew_at < RECENT_STEPS;
            if is_growing { Limit::EndlessGrowth } else { Limit::EndlessLoop }
        } else if self.task_start <= self.steps / 2 {
            Limit::EndlessMicrotasks
        } else {
            Limit::EndlessTasks
        }
    }
}

impl Run {
    pub(super) fn count_step(&mut self) {
        self.usage.steps += 1;
        if self.usage.steps >= self.program.limits.steps || self.sink.is_out_of_time() {
            stop(Outcome::Stopped(self.usage.runaway()));
        }
    }

    pub(super) fn count_printed(&mut self, bytes: usize) {
        self.usage.console_bytes += bytes;
        if self.usage.console_bytes > self.program.limits.console_bytes as usize {
            stop(Outcome::Stopped(Limit::Console));
        }
    }

    /// A job of this queue begins.
    pub fn count_job(&mut self, queue: Queue, is_interval: bool) {
        let usage = &mut self.usage;
        usage.job_start = usage.steps;
        if matches!(queue, Queue::Tasks | Queue::Frames) {
            let task_steps = usage.steps - std::mem::replace(&mut usage.task_start, usage.steps);
            if std::mem::take(&mut usage.has_worked_hard) || task_steps > HARD_STEPS {
                self.assume_throughout(Guess::Code, self.clock.costs.round_ns);
            }
            if self.clock.now_ns > LATE_AFTER_NS {
                self.count_late_task(queue, is_interval);
            }
        }
    }

    fn count_late_task(&mut self, queue: Queue, is_interval: bool) {
        let (usage, program) = (&mut self.usage, &self.program);
        let can_stop = *usage.can_stop_intervals.get_or_insert_with(|| program.mentions_any(&WAYS_TO_STOP));
        let (weight, limit) = match queue {
            _ if is_interval && !can_stop => (ENDLESS_TICK_WEIGHT, Limit::NeverEnds),
            Queue::Frames => (LATE_FRAME_WEIGHT, Limit::StillGoing),
            _ => (1, Limit::StillGoing),
        };
        usage.late_tasks += weight;
        if usage.late_tasks > program.limits.late_tasks {
            stop(Outcome::Stopped(limit));
        }
    }
}
