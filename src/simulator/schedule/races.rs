//! Which other task a real runtime might run in place of the one that is next, and why.

use super::agenda::{Agenda, Task, Ticket};
use crate::trace::{NS_PER_MS, Reason, Source};

/// How far timers and file operations, and how far replies, stray from their time.
const TIMER_SLACK_NS: u64 = 2 * NS_PER_MS;
const NETWORK_SLACK_NS: u64 = 10 * NS_PER_MS;
/// Only the first few tasks of each kind are compared.
pub const LOOK_AHEAD: usize = 6;

pub fn slack_ns(source: Source) -> u64 {
    if source == Source::Network { NETWORK_SLACK_NS } else { TIMER_SLACK_NS }
}

/// The tasks that could overtake `next`.
pub fn rivals(agenda: &Agenda, next: Ticket) -> Vec<(Ticket, Reason)> {
    let Some(first) = agenda.task(next) else { return Vec::new() };
    let queued = [Source::Timer, Source::Network, Source::Io, Source::Message]
        .into_iter()
        .flat_map(|source| agenda.ready(source).take(LOOK_AHEAD));
    let mut near: Vec<Ticket> =
        agenda.heads().into_iter().chain(queued).chain(agenda.waiting().take(LOOK_AHEAD)).collect();
    near.sort_unstable();
    near.dedup();
    let tasks = || near.iter().filter_map(|ticket| Some((*ticket, agenda.task(*ticket)?)));
    let overtakes = |(ticket, task): (Ticket, &Task)| {
        let reason = (ticket != next && !task.needs_turns()).then(|| why_either(agenda, first, task))??;
        let is_free = !tasks().any(|(other, earlier)| other != ticket && must_follow(agenda, task, earlier));
        is_free.then_some((ticket, reason))
    };
    tasks().filter_map(overtakes).collect()
}

/// Each message port is a source of its own.
fn share_a_source(one: &Task, other: &Task) -> bool {
    one.source == other.source && (one.source != Source::Message || one.list == other.list)
}

/// The orders that the rules guarantee.
fn must_follow(agenda: &Agenda, task: &Task, earlier: &Task) -> bool {
    let place = |task: &Task| (task.priority, task.due_ns, task.start.number);
    match task.source {
        _ if !share_a_source(task, earlier) => false,
        Source::Timer => {
            let least_wait_ns = agenda.drift.least_wait_ns(earlier.start, task.start, task.due_ns);
            earlier.due_ns <= task.due_ns && least_wait_ns.is_some_and(|wait_ns| wait_ns >= earlier.delay_ns)
        }
        Source::Network if task.has_waited() && earlier.has_waited() => {
            task.subject == earlier.subject && place(earlier) < place(task)
        }
        Source::Io => task.follows == Some(earlier.start.number),
        _ => place(earlier) < place(task),
    }
}

fn why_either(agenda: &Agenda, first: &Task, second: &Task) -> Option<Reason> {
    let both_ready = first.is_ready() && second.is_ready();
    let is_same_source = share_a_source(first, second);
    if first.is_unseen || second.is_unseen || first.is_idle_work() || second.is_idle_work() {
        return None;
    } else if both_ready && !is_same_source {
        return Some(Reason::Sources);
    } else if both_ready && first.source == Source::Timer && first.has_waited() != second.has_waited() {
        // Browsers agree on a fresh zero-delay timer and an overdue one no more than the standard does.
        return Some(if first.due_ns.abs_diff(second.due_ns) > TIMER_SLACK_NS {
            Reason::Overdue
        } else {
            Reason::Close
        });
    }
    let slack_ns = slack_ns(first.source).max(slack_ns(second.source));
    let gap_ns = first.due_ns.abs_diff(second.due_ns);
    // Work that is only queued runs as late as the loop is by now.
    let drift_ns = if first.has_waited() { first.start.drift_ns } else { agenda.drift.ns };
    let is_certain = is_same_source && !first.has_waited() && !second.has_waited();
    match gap_ns.saturating_sub(slack_ns) {
        _ if is_certain && first.source != Source::Io => None,
        0 if is_same_source => Some(Reason::Close),
        0 => Some(Reason::Sources),
        beyond_ns if beyond_ns >= drift_ns.saturating_sub(second.start.drift_ns) => None,
        _ if agenda.drift.has_stalled_since(second.start, first.due_ns.saturating_sub(first.delay_ns)) => {
            Some(Reason::Stall)
        }
        _ => Some(Reason::Lateness),
    }
}
