//! What a browser's loop does next: HTML's processing model, with Chromium's habits where the standard leaves a choice.

use super::agenda::Ticket;
use super::frames::Frames;
use super::{Scheduler, races};
use crate::trace::{NS_PER_MS, Possibility, Reason, Source};

/// A task this near may well come before the browser notices that it is idle.
const IDLE_SLACK_NS: u64 = 16 * NS_PER_MS;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Next {
    Task(Ticket),
    Frame,
    IdlePeriod,
    /// A letter has come, so the choice has to be made again.
    Again,
}

/// Chooses what the loop does next, and waits until it can.
pub fn pick(scheduler: &mut Scheduler, frames: &mut Frames, changed_ns: Option<u64>, is_parsing: bool) -> Option<Next> {
    let now_ns = scheduler.run.clock.now_ns;
    let agenda = &scheduler.agenda;
    let heads = agenda.heads();
    let first = heads.first().copied().or_else(|| agenda.waiting().next());
    let option =
        |source: Source, next: Next, at_ns: u64| (Possibility { source, reason: Reason::Sources }, (next, at_ns));
    let as_option = |(ticket, reason): (Ticket, Reason)| {
        let task = agenda.task(ticket)?;
        Some((Possibility { source: task.source, reason }, (Next::Task(ticket), task.due_ns.max(now_ns))))
    };
    let task = first.and_then(|first| as_option((first, Reason::Sources)));
    let task_ns = task.map_or(u64::MAX, |(_, (_, at_ns))| at_ns);
    let rivals = || first.into_iter().flat_map(|first| races::rivals(agenda, first)).filter_map(as_option);
    let has_callbacks = agenda.ready(Source::Frame).next().is_some();
    let window = frames.window(now_ns, has_callbacks, changed_ns).filter(|_| !is_parsing);
    let frame_ns = window.as_ref().map_or(u64::MAX, |window| window.usual_ns);
    // A frame that runs no callback cannot change the output, so its time is no question.
    let early_frame =
        window.as_ref().filter(|_| has_callbacks).map(|window| option(Source::Frame, Next::Frame, window.earliest_ns));
    let idle = frames
        .idle_start_ns(now_ns)
        .filter(|_| heads.is_empty())
        .map(|at_ns| option(Source::Idle, Next::IdlePeriod, at_ns));
    let input_first = task.is_some_and(|(task, _)| task.source == Source::User) && task_ns <= frame_ns;

    let mut options = Vec::new();
    match (idle, window) {
        (Some(idle @ (_, (_, idle_ns))), _) if idle_ns < task_ns.min(frame_ns) => {
            options.push(idle);
            options.extend(task.filter(|_| task_ns <= idle_ns + IDLE_SLACK_NS).into_iter().chain(early_frame));
        }
        (_, Some(window)) if frame_ns <= task_ns && !input_first => {
            options.push(option(Source::Frame, Next::Frame, frame_ns));
            if has_callbacks {
                options.extend(task.filter(|_| task_ns <= window.latest_ns).into_iter().chain(idle));
                options.extend(rivals().filter(|_| task_ns <= window.latest_ns));
            }
        }
        _ => {
            options.extend(task.into_iter().chain(rivals()));
            options.extend(early_frame.filter(|(_, (_, at_ns))| *at_ns <= task_ns));
        }
    }
    let Some((next, at_ns)) = scheduler.run.choose(options) else {
        return scheduler.await_letter().then_some(Next::Again);
    };
    Some(if scheduler.idle_until(at_ns) { next } else { Next::Again })
}
