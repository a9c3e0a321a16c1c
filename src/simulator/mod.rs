//! Runs a program and records it. Everything but [`Recorder`] and the search for orders runs in the runner process.
//!
//! Each module imports only those in the groups above its own; `docs/architecture.md` says what each is for.

mod native;
mod stop;
pub mod syntax;

pub mod compat;
mod v8;

mod cost;

mod numeric;

mod run;

pub mod instrument;
mod schedule;

mod observe;

mod runtime;

mod browser;
mod node;

mod process;

mod orders;

pub use orders::{Certainty, Order, Orders, Swap, search_orders};
pub use process::{RUNNER_FLAG, Recorder, Recording, SharedTrace, serve};
