//! Ends a run from anywhere inside it.

use crate::trace::Outcome;

/// Unwinds out of Boa. No `finally` of the program runs, and no async function can swallow it.
pub struct Stop(pub Outcome);

pub fn stop(outcome: Outcome) -> ! {
    std::panic::resume_unwind(Box::new(Stop(outcome)))
}
