//! The process boundary. The engine can abort, hang or eat all memory; the window must outlive that.
//!
//! Requests go to the worker's input as lines of JSON. Records come back in batches, each after its length.

mod client;
mod collector;
mod server;

use serde::{Deserialize, Serialize};

pub use client::{Recorder, Recording};
pub use server::serve;

use super::choices::WhatIf;
use crate::program::{Limits, Program};

/// Makes the binary a worker.
pub const WORKER_FLAG: &str = "--worker";

#[derive(Serialize, Deserialize)]
struct Request {
    program: Program,
    limits: Limits,
    purpose: Purpose,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Purpose {
    Show,
    /// The trace gets only its console, choices, assumptions and outcome.
    Search(Option<WhatIf>),
}
