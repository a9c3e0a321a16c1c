//! Virtual time.

use super::Change;
use crate::trace::NS_PER_MS;

/// Every run starts at 2026-01-01T09:00:00Z.
pub const EPOCH_MS: i64 = 1_767_258_000_000;
/// Chromium's `performance.now()` moves in these steps.
const FINE_NS: u64 = 100_000;
const FINE_POLLS: u32 = 20;

pub struct Clock {
    pub now_ns: u64,
    /// What the program last read in the running task.
    pub read_ns: Option<u64>,
    speed: Option<Change>,
    /// The round of a loop that may be waiting for the clock, until that round reads it.
    pub polling_round: Option<u32>,
}

impl Clock {
    pub(super) fn new(speed: Option<Change>) -> Self {
        Self { now_ns: 0, read_ns: None, speed, polling_round: None }
    }

    /// A search tries a machine that is far quicker, and one that is far slower.
    pub fn at_this_speed(&self, cost: u64) -> u64 {
        match self.speed {
            None => cost,
            Some(Change::Quicker) => cost / 5,
            Some(Change::SlowerBy(_)) => cost * 10,
        }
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
