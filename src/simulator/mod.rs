//! Runs a program and records it. Everything but [`Recorder`] and the search for orders runs in the worker process.

mod agenda;
mod browser;
mod callbacks;
mod choices;
mod console;
mod drift;
mod engine;
pub mod instrument;
mod library;
mod modules;
mod node;
mod orders;
mod races;
mod run;
mod worker;

pub use orders::{Certainty, Order, Orders, Swap, search_orders};
pub use worker::{Recorder, Recording, WORKER_FLAG, serve};
