//! How far a real runtime's clock could be ahead of ours. Timers fire late and tasks take time, and both add up.

use crate::trace::NS_PER_MS;

/// What a timer's firing, and any task's turn, can add.
const TIMER_LATENESS_NS: u64 = NS_PER_MS;
const TASK_COST_NS: u64 = 50_000;
/// What Node's first write to the console, or a page's first layout, can take.
const STALL_NS: u64 = 10 * NS_PER_MS;
/// The least that the write took in any measurement.
const LEAST_STALL_NS: u64 = 4 * NS_PER_MS;

#[derive(Default)]
pub struct Drift {
    /// Of the running code.
    pub ns: u64,
    /// Every task's start, in order.
    starts: Vec<Link>,
    running: Option<u32>,
    /// How many tasks had been started by then, and the time.
    stall: Option<(u32, u64)>,
}

/// The moment at which a task was handed over or queued.
#[derive(Clone, Copy, Debug, Default)]
pub struct Start {
    /// Counts all starts.
    pub number: u32,
    pub drift_ns: u64,
}

#[derive(Clone, Copy)]
struct Link {
    at_ns: u64,
    /// The start of the task that was running.
    parent: Option<u32>,
}

impl Drift {
    pub fn next_number(&self) -> u32 {
        self.starts.len() as u32
    }

    pub fn start(&mut self, at_ns: u64) -> Start {
        self.starts.push(Link { at_ns, parent: self.running });
        Start { number: self.next_number() - 1, drift_ns: self.ns }
    }

    /// A task runs. If it waited for a time, `overdue_ns` is how long ago that was.
    pub fn run(&mut self, start: Start, overdue_ns: Option<u64>) {
        let own_ns = overdue_ns.map_or(0, |overdue_ns| (start.drift_ns + TIMER_LATENESS_NS).saturating_sub(overdue_ns));
        (self.ns, self.running) = (own_ns.max(self.ns + TASK_COST_NS), Some(start.number));
    }

    /// Waiting lets the real clock's lead run out.
    pub fn rest(&mut self, duration_ns: u64) {
        self.ns = self.ns.saturating_sub(duration_ns);
    }

    /// Only the first call counts.
    pub fn stall(&mut self, now_ns: u64) {
        if self.stall.is_none() {
            (self.ns, self.stall) = (self.ns + STALL_NS, Some((self.next_number(), now_ns)));
        }
    }

    pub fn has_stalled(&self) -> bool {
        self.stall.is_some()
    }

    /// Whether the stall came after `start`, and may not be over at `now_ns`.
    pub fn has_stalled_since(&self, start: Start, now_ns: u64) -> bool {
        self.stall.is_some_and(|(number, at_ns)| start.number < number && now_ns < at_ns + STALL_NS)
    }

    /// The time until which the stall has surely lasted, if it came after `start`. Our clock does not show it.
    pub fn stalled_until_ns(&self, start: Start) -> Option<u64> {
        self.stall.filter(|(number, _)| start.number < *number).map(|(_, at_ns)| at_ns + LEAST_STALL_NS)
    }

    /// The least time from the `earlier` start to `due_ns`, at which a task started at `start` falls due.
    /// It is known through the oldest task that came after `earlier` and led to this one, if there is any.
    pub fn least_wait_ns(&self, earlier: Start, start: Start, due_ns: u64) -> Option<u64> {
        let ancestors = std::iter::successors(Some(start.number), |number| self.starts[*number as usize].parent);
        let oldest = ancestors.take_while(|number| *number > earlier.number).last()?;
        Some(due_ns.saturating_sub(self.starts[oldest as usize].at_ns))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chain_of_timers_gathers_lateness_and_cannot_be_early() {
        let mut drift = Drift::default();
        let (before, first, after) = (drift.start(0), drift.start(0), drift.start(0));
        drift.rest(100);
        drift.run(first, Some(0));
        let second = drift.start(100);
        assert_eq!(second.drift_ns, TIMER_LATENESS_NS);
        assert_eq!(drift.least_wait_ns(before, second, 200), Some(200));
        assert_eq!(drift.least_wait_ns(after, second, 200), Some(100));
        assert_eq!(drift.least_wait_ns(second, after, 200), None);
    }
}
