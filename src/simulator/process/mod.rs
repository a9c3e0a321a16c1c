//! The process boundary. The engine can abort, hang or eat all memory; the window must outlive that.
//!
//! Requests go to the runner's input as lines of JSON. Records come back in batches, each after its length.

mod client;
mod server;
mod shared_trace;

use serde::{Deserialize, Serialize};

pub use client::{Recorder, Recording};
pub use server::serve;
pub use shared_trace::SharedTrace;

use super::numeric::Memo;
use super::run::Purpose;
use crate::program::{Limits, Program};

/// Makes the binary a runner.
pub const RUNNER_FLAG: &str = "--runner";

#[derive(Serialize, Deserialize)]
struct Request {
    program: Program,
    limits: Limits,
    purpose: Purpose,
    memos: Vec<Memo>,
}
