//! When each piece of work runs. These rules know no JavaScript: a task is a ticket, and the agent keeps what it does.

mod agenda;
mod drift;
pub mod frames;
mod mail;
pub mod phases;
pub mod races;
mod scheduler;
#[cfg(test)]
mod tests;
pub mod turns;

pub use agenda::{Agenda, Priority, Task, Ticket, Trips};
pub use mail::Mailbox;
pub use scheduler::Scheduler;
