//! libuv's thread pool, which all threads of a process share. Work is served in order, so its start is known at once.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

#[derive(Default)]
pub struct Pool {
    /// When each seat is next free.
    free_ns: BinaryHeap<Reverse<u64>>,
}

impl Pool {
    /// Only the first call counts. Returns the size.
    pub fn open(&mut self, seats: u32) -> u32 {
        if self.free_ns.is_empty() {
            self.free_ns.extend((0..seats).map(|_| Reverse(0)));
        }
        self.free_ns.len() as u32
    }

    /// Returns when the work starts.
    pub fn take_seat(&mut self, now_ns: u64, duration_ns: u64) -> u64 {
        let Some(mut seat) = self.free_ns.peek_mut() else { return now_ns };
        let start_ns = seat.0.max(now_ns);
        seat.0 = start_ns + duration_ns;
        start_ns
    }
}
