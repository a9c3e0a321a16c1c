//! Stops a run that has passed a limit, and names the likely cause.

use super::Run;
use crate::simulator::stop::stop;
use crate::trace::*;

/// A string or collection this large, which grew this lately, is what an endless loop is busy with.
const LARGE: usize = 10_000;
const RECENT_STEPS: u32 = 1_000;
/// A task that has worked this long when time is up is to blame, however few steps it took.
const LONG_WORK_NS: u64 = 20 * NS_PER_MS;
const LATE_AFTER_NS: u64 = 60_000 * NS_PER_MS;
/// A late frame counts as this many late tasks, since each is painted.
const LATE_FRAME_WEIGHT: u32 = 20;
/// Likewise a tick of an interval that is known never to end, since more of them would show nothing new.
const ENDLESS_TICK_WEIGHT: u32 = 200;
/// Code that has none of these words has no way to end an interval.
const WAYS_TO_STOP: [&str; 10] =
    ["terminate", "clearInterval", "clearTimeout", "close", "exit", "unref", "throw", "dispose", "import", "require"];
/// On a slow machine, a task that works this long may take a millisecond.
const HARD_WORK_NS: u64 = 100_000;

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
    /// What the running task's code has been charged.
    work_ns: u64,
    /// The step that the latest fold ends with.
    folded_at: Option<u32>,
    console_bytes: usize,
}

impl Usage {
    pub fn note_size(&mut self, size: usize) {
        if size > self.largest.0 {
            self.largest = (size, self.steps);
        }
    }

    pub fn note_work(&mut self, duration_ns: u64) {
        self.work_ns += duration_ns;
    }

    pub fn note_folded(&mut self) {
        self.folded_at = Some(self.steps + 1);
    }

    /// Blames whichever took most of the steps: one callback, one checkpoint, or the tasks together.
    fn runaway(&self) -> Limit {
        let (size, grew_at) = self.largest;
        if self.job_start <= self.steps / 2 || (self.folded_at == Some(self.steps) && self.work_ns > LONG_WORK_NS) {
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
    pub fn steps(&self) -> u32 {
        self.usage.steps
    }

    pub fn is_out_of_time(&self) -> bool {
        self.sink.is_out_of_time()
    }

    /// Makes the next step the last.
    pub fn call_time(&self) {
        self.sink.outbox.call_time();
    }

    pub(super) fn count_step(&mut self) {
        self.usage.steps += 1;
        // Every thread's trace has a place for every step.
        let weight = 1 + self.threads.count() as u32 / 4;
        if self.usage.steps >= self.program.limits.steps / weight || self.sink.is_out_of_time() {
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
        let now_ns = self.clock.now_ns;
        let usage = &mut self.usage;
        usage.job_start = usage.steps;
        if matches!(queue, Queue::Tasks | Queue::Frames) {
            usage.task_start = usage.steps;
            if std::mem::take(&mut usage.work_ns) >= HARD_WORK_NS {
                self.assume_throughout(Guess::Code, 0);
            }
            if now_ns > LATE_AFTER_NS {
                self.count_late_task(queue, is_interval);
            }
        }
    }

    fn count_late_task(&mut self, queue: Queue, is_interval: bool) {
        let (program, usage) = (self.program.clone(), &mut self.usage);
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
