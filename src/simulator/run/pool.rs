//! libuv's thread pool, which all threads of a process share. Work is served in order, so its start is known at once.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::trace::ThreadId;

/// A piece of work: its thread, and its number among that thread's starts.
pub type Sitter = (ThreadId, u32);

#[derive(Default)]
pub struct Pool {
    /// When each seat is next free, and who has it until then.
    seats: BinaryHeap<Reverse<(u64, Option<Sitter>)>>,
}

impl Pool {
    /// Only the first call counts. Returns the size.
    pub fn open(&mut self, seats: u32) -> u32 {
        if self.seats.is_empty() {
            self.seats.extend((0..seats).map(|_| Reverse((0, None))));
        }
        self.seats.len() as u32
    }

    /// When work that `thread` hands in now would start, and which of that thread's own it would have waited for.
    pub fn next_seat(&self, now_ns: u64, thread: ThreadId) -> (u64, Option<u32>) {
        let Reverse((free_ns, sitter)) = self.seats.peek().copied().unwrap_or_default();
        (
            free_ns.max(now_ns),
            sitter.filter(|(owner, _)| *owner == thread && free_ns > now_ns).map(|(_, number)| number),
        )
    }

    pub fn take_next_seat(&mut self, sitter: Sitter, until_ns: u64) {
        if let Some(mut seat) = self.seats.peek_mut() {
            seat.0 = (until_ns, Some(sitter));
        }
    }
}
