//! Where a run could have gone another way: open orders, and durations that were made up.

use serde::{Deserialize, Serialize};

use super::*;

/// A moment where real runtimes differ. Option 0 is the default.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ChoicePoint {
    pub options: Vec<Possibility>,
}

/// The kind of work that an option lets run, and why it could in place of the default.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Possibility {
    pub source: Source,
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reason {
    /// No rule orders the two kinds of work.
    Sources,
    /// Two of a kind are due at nearly one time.
    Close,
    /// A timer is long overdue, and another has no delay.
    Overdue,
    /// The lateness of earlier timers and tasks adds up.
    Lateness,
    /// Node's first write to the console, or a page's first layout, takes milliseconds.
    Stall,
    /// The thread pool changes a file while the program looks at it.
    Pool,
    /// Nothing keeps two threads in step.
    Threads,
}

/// A duration that the simulation made up.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Assumption {
    pub guess: Guess,
    /// Which one of the run's, or 0 for a guess that holds throughout.
    pub number: u32,
    pub subject: String,
    pub duration_ns: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Guess {
    Reply,
    File,
    Dialog,
    /// Other work of the browser's own, such as going back in history.
    Chore,
    /// The time that a worker takes to start.
    Worker,
    Frames,
    Idle,
    Code,
    /// Not a duration: the numbers that `Math.random` gives.
    Random,
}
