//! Ends a run from anywhere inside it.

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::trace::Outcome;

/// Unwinds out of Boa. No `finally` of the program runs, and no async function can swallow it.
struct Stop(Outcome);

pub fn stop(outcome: Outcome) -> ! {
    std::panic::resume_unwind(Box::new(Stop(outcome)))
}

/// How `run` ends, whether it returns, is stopped or panics.
pub fn outcome_of(run: impl FnOnce() -> Outcome) -> Outcome {
    catch_unwind(AssertUnwindSafe(run)).unwrap_or_else(|panic| match panic.downcast::<Stop>() {
        Ok(stop) => stop.0,
        Err(panic) => {
            let detail = panic.downcast_ref::<String>().cloned();
            let detail = detail.or_else(|| panic.downcast_ref::<&str>().map(ToString::to_string));
            Outcome::Crashed { detail: detail.unwrap_or_default() }
        }
    })
}
