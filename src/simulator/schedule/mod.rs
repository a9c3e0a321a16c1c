//! When each piece of work runs. These rules know no JavaScript: a task is a ticket, and the agent keeps what it does.

mod agenda;
mod drift;
pub mod frames;
pub mod phases;
pub mod races;
mod scheduler;
#[cfg(test)]
mod tests;
pub mod turns;

pub use agenda::{Agenda, Priority, Task, Ticket, Trips};
pub use scheduler::Scheduler;
