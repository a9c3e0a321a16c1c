//! How a run ends.

use serde::{Deserialize, Serialize};

use crate::program::FileId;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Outcome {
    Finished {
        status: i32,
    },
    /// Nothing is left to run, but an open port keeps Node.js from exiting.
    Listening,
    SyntaxError {
        file: FileId,
        offset: u32,
        length: u32,
        message: String,
    },
    /// In a worker's code that was put together as the program ran.
    WorkerSyntaxError {
        message: String,
    },
    Unsupported {
        name: String,
    },
    /// The program needs a file that is on disk, but could not be brought in.
    LeftOut {
        name: String,
    },
    Stopped(Limit),
    /// The engine cannot read what we made of a valid program.
    OurFault {
        detail: String,
    },
    Crashed {
        detail: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Limit {
    EndlessLoop,
    EndlessGrowth,
    EndlessMicrotasks,
    EndlessTasks,
    /// An interval in code that has no way to clear one.
    NeverEnds,
    /// Tasks or frames were still coming, long after the start.
    StillGoing,
    /// One built-in call did not return, such as a backtracking regular expression.
    Stuck,
    Memory,
    Nesting,
    Console,
    SourceSize,
    /// One function or script has more than [`MOST_VARIABLES`].
    Variables,
    /// More than [`MOST_WORKERS`] in one run.
    Workers,
    Connections,
    Buffered,
    /// Every thread waits for another.
    Deadlock,
    /// The user pressed Stop.
    Cancelled,
}

impl Limit {
    pub fn can_run_longer(self) -> bool {
        matches!(
            self,
            Self::EndlessLoop
                | Self::EndlessGrowth
                | Self::EndlessMicrotasks
                | Self::EndlessTasks
                | Self::NeverEnds
                | Self::StillGoing
        )
    }
}
