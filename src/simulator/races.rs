//! Which other task a real runtime might plausibly run in place of the one that is next.

use super::agenda::{Agenda, Task, Ticket};
use crate::trace::{NS_PER_MS, Source};

/// How far timers and file operations, and how far replies, stray from their time.
const TIMER_SLACK_NS: u64 = 2 * NS_PER_MS;
const NETWORK_SLACK_NS: u64 = 10 * NS_PER_MS;
/// Only the first few tasks of each kind are compared.
pub const LOOK_AHEAD: usize = 6;

/// The tasks that could overtake `next`.
pub fn rivals(agenda: &Agenda, next: Ticket) -> Vec<Ticket> {
    let Some(first) = agenda.task(next) else { return Vec::new() };
    let queued = [Source::Timer, Source::Network, Source::Io]
        .into_iter()
        .flat_map(|source| agenda.ready(source).take(LOOK_AHEAD));
    let mut near: Vec<Ticket> =
        agenda.heads().into_iter().chain(queued).chain(agenda.waiting().take(LOOK_AHEAD)).collect();
    near.sort_unstable();
    near.dedup();
    let tasks = || near.iter().filter_map(|ticket| Some((*ticket, agenda.task(*ticket)?)));
    let is_free = |ticket: Ticket, task: &Task| {
        !tasks().any(|(other, earlier)| other != ticket && must_follow((ticket, task), (other, earlier)))
    };
    let overtakes =
        |(ticket, task): &(Ticket, &Task)| *ticket != next && is_close(first, task) && is_free(*ticket, task);
    tasks().filter(overtakes).map(|(ticket, _)| ticket).collect()
}

/// The orders that the standards guarantee.
fn must_follow((ticket, task): (Ticket, &Task), (earlier_ticket, earlier): (Ticket, &Task)) -> bool {
    match task.source {
        source if source != earlier.source => false,
        Source::Timer => {
            earlier.armed < task.armed && earlier.delay_ns <= task.delay_ns && earlier.due_ns <= task.due_ns
        }
        Source::Network if task.delay_ns > 0 && earlier.delay_ns > 0 => {
            task.subject == earlier.subject && (earlier.due_ns, earlier_ticket) < (task.due_ns, ticket)
        }
        Source::Io => false,
        _ => (earlier.priority, earlier.due_ns, earlier_ticket) < (task.priority, task.due_ns, ticket),
    }
}

fn is_close(first: &Task, second: &Task) -> bool {
    let either = |source: Source| first.source == source || second.source == source;
    let within = |slack_ns: u64| first.due_ns.abs_diff(second.due_ns) <= slack_ns;
    let both_ready = first.is_ready() && second.is_ready();
    let waited = |task: &Task| task.delay_ns > 0;
    match () {
        () if either(Source::Parser) => both_ready,
        () if either(Source::Idle) || first.priority != second.priority => false,
        // Browsers agree on a fresh zero-delay timer and an overdue one no more than the standard does.
        () if first.source == Source::Timer && second.source == Source::Timer => {
            within(TIMER_SLACK_NS) || (both_ready && waited(first) != waited(second))
        }
        () if either(Source::Network) => within(NETWORK_SLACK_NS) || (both_ready && first.source != second.source),
        () if either(Source::Message) && either(Source::WindowMessage) => both_ready,
        // Tasks that were queued without waiting ran in that order in every measurement.
        () if !waited(first) && !waited(second) || either(Source::Dom) => false,
        () => within(TIMER_SLACK_NS) || (both_ready && first.source != second.source),
    }
}
