//! Virtual time.

use super::Change;
use crate::trace::NS_PER_MS;

/// Every run starts at 2026-01-01T09:00:00Z.
pub const EPOCH_MS: i64 = 1_767_258_000_000;
/// Chromium's `performance.now()` moves in these steps.
const FINE_NS: u64 = 100_000;
const FINE_POLLS: u32 = 20;

/// What code is charged.
#[derive(Clone, Copy)]
pub struct Costs {
    pub round_ns: u64,
    pub empty_round_ns: u64,
    pub call_ns: u64,
}

impl Costs {
    fn new(change: Option<Change>) -> Self {
        let [round_ns, empty_round_ns, call_ns] = match change {
            // Roughly what V8 takes for one round of a small loop, and of an empty one.
            None => [5, 1, 0],
            Some(Change::Quicker) => [0, 0, 0],
            Some(Change::SlowerBy(_)) => [100, 10, 100],
        };
        Self { round_ns, empty_round_ns, call_ns }
    }
}

pub struct Clock {
    pub now_ns: u64,
    /// What the program last read in the running task.
    pub read_ns: Option<u64>,
    pub costs: Costs,
    /// The round of a loop that may be waiting for the clock, until that round reads it.
    pub polling_round: Option<u32>,
}

impl Clock {
    pub(super) fn new(speed: Option<Change>) -> Self {
        Self { now_ns: 0, read_ns: None, costs: Costs::new(speed), polling_round: None }
    }

    /// A loop that polls the clock sees it reach the next tick each round, so it ends without overshooting.
    pub fn take_polling_ns(&mut self, is_fine: bool) -> Option<u64> {
        let tick_ns = if self.polling_round.take()? <= FINE_POLLS && is_fine { FINE_NS } else { NS_PER_MS };
        Some(tick_ns - self.now_ns % tick_ns)
    }

    pub fn fine_ns(&self) -> u64 {
        self.now_ns / FINE_NS * FINE_NS
    }

    pub fn fine_ms(&self) -> f64 {
        self.fine_ns() as f64 / NS_PER_MS as f64
    }
}
