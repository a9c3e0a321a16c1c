//! What each phase of libuv's loop runs next, and where that is open.

use super::agenda::{Task, Ticket};
use super::{Scheduler, races};
use crate::trace::{NS_PER_MS, Possibility, Reason, Source};

/// libuv's clock counts whole milliseconds, so a timer this near its time may or may not make it into a pass.
const TIMER_JITTER_NS: u64 = NS_PER_MS;
/// What the poll phase completes, besides the messages of ports.
const COMPLETIONS: [Source; 2] = [Source::Io, Source::Network];

/// What runs within a turn, with no wait.
const SOON: [Source; 3] = [Source::Message, Source::Immediate, Source::Close];

/// What one phase leaves for the next.
#[derive(Default)]
pub struct Phases {
    /// The kind of work that has been let go first, and so must run next. Otherwise both kinds could give way for ever.
    owed: Option<Owed>,
    last_pass_end_ns: u64,
}

#[derive(Clone, Copy, PartialEq)]
enum Owed {
    Timer,
    Completion,
}

/// One run of the timers phase.
pub struct Pass {
    /// The clock is read once, and a timer that is set later waits for another pass.
    time_ns: u64,
    drift_ns: u64,
    later_starts: u32,
    /// The duration whose list is being run.
    list: Option<u64>,
}

impl Pass {
    pub fn begin(scheduler: &Scheduler) -> Self {
        let drift = &scheduler.agenda.drift;
        Self { time_ns: scheduler.run.clock.now_ns, drift_ns: drift.ns, later_starts: drift.next_number(), list: None }
    }

    /// What the clock would usually read for `timer`. Loading the console, or `fs`, takes long enough to matter.
    fn usual_time_ns(&self, scheduler: &Scheduler, timer: &Task) -> u64 {
        let agenda = &scheduler.agenda;
        let has_loaded =
            self.time_ns < TIMER_JITTER_NS && (agenda.turning().next().is_some() || agenda.drift.has_stalled());
        let loaded_ns = if has_loaded { TIMER_JITTER_NS } else { 0 };
        self.time_ns.max(loaded_ns).max(agenda.drift.stalled_until_ns(timer.start).unwrap_or(0))
    }

    /// Whether a timer that is due at `due_ns` could fall on the other side of this pass.
    fn doubts(&self, timer: &Task, due_ns: u64) -> bool {
        match due_ns.checked_sub(self.time_ns).filter(|ahead_ns| *ahead_ns > 0) {
            Some(ahead_ns) => ahead_ns <= TIMER_JITTER_NS + self.drift_ns.saturating_sub(timer.start.drift_ns),
            None => self.time_ns - due_ns <= TIMER_JITTER_NS + timer.start.drift_ns.saturating_sub(self.drift_ns),
        }
    }
}

impl Phases {
    /// A pass finishes the due timers of one duration, then turns to the duration whose first timer expired soonest.
    pub fn next_timer(&mut self, scheduler: &mut Scheduler, pass: &mut Pass) -> Option<Ticket> {
        let agenda = &scheduler.agenda;
        let is_due = |ticket: &Ticket| agenda.task(*ticket).is_some_and(|task| task.due_ns <= pass.time_ns);
        let in_list = pass.list.and_then(|list| agenda.ready_in_list(Source::Timer, list).next()).filter(is_due);
        let next = in_list.or_else(|| soonest_timer(scheduler))?;
        let timer = agenda.task(next).filter(|timer| timer.start.number < pass.later_starts)?;
        let is_first = pass.list.is_none();
        let has_stalled = agenda.drift.has_stalled_since(timer.start, pass.time_ns);
        let is_usual = timer.due_ns <= pass.usual_time_ns(scheduler, timer);
        // A pass sets libuv's timer for the next at least a millisecond ahead.
        let due_ns = timer.due_ns.max(if is_first { self.last_pass_end_ns } else { 0 });
        let reason =
            if has_stalled && due_ns > pass.time_ns + TIMER_JITTER_NS { Reason::Stall } else { Reason::Sources };
        // A timer that misses this pass shares the next with those that have fallen due meanwhile.
        let has_later_company = || agenda.ready(Source::Timer).take(races::LOOK_AHEAD).any(|ticket| !is_due(&ticket));
        let next_pass = (!is_first && has_later_company()).then_some(Source::Timer);
        let runs = match other_work(scheduler).or(next_pass).filter(|_| pass.doubts(timer, due_ns)) {
            _ if self.owed.take_if(|owed| *owed == Owed::Timer).is_some() => true,
            Some(other) => {
                let runs = choose_between(scheduler, [Source::Timer, other], is_usual, reason);
                self.owed = (!runs && COMPLETIONS.contains(&other)).then_some(Owed::Completion);
                runs
            }
            None => timer.due_ns <= pass.time_ns || (is_usual && other_work(scheduler).is_some()),
        };
        let ticket = runs.then(|| if in_list.is_some() { Some(next) } else { choose_timer(scheduler, next) })??;
        let timer = scheduler.agenda.task(ticket)?;
        (pass.list, pass.time_ns) = (Some(timer.list), pass.time_ns.max(timer.due_ns));
        pass.drift_ns = pass.drift_ns.max(if is_first { timer.start.drift_ns } else { 0 });
        scheduler.spend(pass.time_ns.saturating_sub(scheduler.run.clock.now_ns));
        Some(ticket)
    }

    /// Returns whether it ran any timer.
    pub fn end_pass(&mut self, scheduler: &Scheduler, pass: &Pass) -> bool {
        pass.list.inspect(|_| self.last_pass_end_ns = scheduler.run.clock.now_ns).is_some()
    }

    /// Whether the loop has nothing to run before its requests have had all their turns.
    pub fn only_turns(&self, scheduler: &Scheduler) -> bool {
        let is_timer =
            |ticket: &Ticket| scheduler.agenda.task(*ticket).is_some_and(|task| task.source == Source::Timer);
        scheduler.agenda.heads().iter().all(|ticket| self.owed == Some(Owed::Completion) && is_timer(ticket))
    }

    /// Takes the next of `finished` to run, or ends the poll phase and leaves the doubtful ones for a later turn.
    pub fn next_completion(&mut self, scheduler: &mut Scheduler, finished: &mut Vec<Ticket>) -> Option<Ticket> {
        while finished.pop_if(|ticket| scheduler.agenda.task(*ticket).is_none()).is_some() {}
        let (oldest, agenda) = (*finished.last()?, &scheduler.agenda);
        let (first, is_owed) = (agenda.task(oldest)?, self.owed.take() == Some(Owed::Completion));
        let near = &finished[finished.len().saturating_sub(races::LOOK_AHEAD)..];
        let rivals = races::rivals(agenda, oldest).into_iter().filter(|(rival, _)| near.contains(rival));
        let mut options: Vec<_> = [(oldest, Reason::Close)]
            .into_iter()
            .chain(rivals)
            .filter_map(|(ticket, reason)| {
                Some((Possibility { source: agenda.task(ticket)?.source, reason }, Some(ticket)))
            })
            .collect();
        let other = first_ready(scheduler, &SOON)
            .or_else(|| has_near_timer(scheduler, first).then_some(Source::Timer))
            .filter(|_| !is_owed && is_doubtful(scheduler, first));
        let stop = other.map(|source| (Possibility { source, reason: Reason::Sources }, None));
        match stop {
            _ if first.is_ready() || is_owed => options.extend(stop),
            Some(stop) => options.insert(0, stop),
            None => return None,
        }
        let Some(chosen) = scheduler.run.choose(options)? else {
            self.owed = (other == Some(Source::Timer)).then_some(Owed::Timer);
            return None;
        };
        finished.remove(finished.iter().rposition(|ticket| *ticket == chosen)?);
        scheduler.release(chosen);
        Some(chosen)
    }
}

/// The requests that are over, or could be, the oldest last.
pub fn finished_requests(scheduler: &Scheduler) -> Vec<Ticket> {
    let agenda = &scheduler.agenda;
    let could_be_over = |ticket: &Ticket| {
        agenda.task(*ticket).is_some_and(|task| {
            COMPLETIONS.contains(&task.source) && !task.needs_turns() && is_doubtful(scheduler, task)
        })
    };
    let ready = COMPLETIONS.into_iter().flat_map(|source| agenda.ready(source));
    let mut finished: Vec<Ticket> =
        ready.chain(agenda.waiting().take(races::LOOK_AHEAD).filter(could_be_over)).collect();
    finished
        .sort_by_key(|ticket| std::cmp::Reverse(agenda.task(*ticket).map(|task| (task.due_ns, task.armed, *ticket))));
    finished
}

/// Whether a request is so near its time that it may be over, and may not.
fn is_doubtful(scheduler: &Scheduler, request: &Task) -> bool {
    let (now_ns, drift_ns) = (scheduler.run.clock.now_ns, scheduler.agenda.drift.ns);
    let lead_ns = match request.is_ready() {
        true => request.start.drift_ns.saturating_sub(drift_ns),
        false => drift_ns.saturating_sub(request.start.drift_ns),
    };
    now_ns.abs_diff(request.due_ns) <= races::slack_ns(request.source) + lead_ns
}

/// Whether a timer could fire before `request` is over.
fn has_near_timer(scheduler: &Scheduler, request: &Task) -> bool {
    soonest_timer(scheduler).and_then(|ticket| scheduler.agenda.task(ticket)).is_some_and(|timer| {
        let lead_ns = request.start.drift_ns.saturating_sub(timer.start.drift_ns);
        timer.due_ns <= request.due_ns + races::slack_ns(request.source) + lead_ns
    })
}

fn soonest_timer(scheduler: &Scheduler) -> Option<Ticket> {
    let agenda = &scheduler.agenda;
    let mut soonest = agenda.ready(Source::Timer).chain(agenda.waiting().take(races::LOOK_AHEAD));
    soonest.find(|ticket| agenda.task(*ticket).is_some_and(|task| task.source == Source::Timer))
}

fn first_ready(scheduler: &Scheduler, sources: &[Source]) -> Option<Source> {
    sources.iter().copied().find(|source| scheduler.agenda.ready(*source).next().is_some())
}

/// What could run first if timers missed this pass.
fn other_work(scheduler: &Scheduler) -> Option<Source> {
    let agenda = &scheduler.agenda;
    let is_near = |request: &&Task| COMPLETIONS.contains(&request.source) && is_doubtful(scheduler, request);
    first_ready(scheduler, &SOON).or_else(|| first_ready(scheduler, &COMPLETIONS)).or_else(|| {
        let requests = agenda.waiting().take(races::LOOK_AHEAD).chain(agenda.turning().take(races::LOOK_AHEAD));
        requests.filter_map(|ticket| agenda.task(ticket)).find(is_near).map(|request| request.source)
    })
}

/// Whether the first of two kinds of work goes first.
fn choose_between(scheduler: &mut Scheduler, sources: [Source; 2], is_usual: bool, reason: Reason) -> bool {
    let [first, second] = sources.map(|source| Possibility { source, reason });
    let mut options = vec![(first, true), (second, false)];
    options.rotate_left(usize::from(!is_usual));
    scheduler.run.choose(options).unwrap_or(is_usual)
}

fn choose_timer(scheduler: &mut Scheduler, soonest: Ticket) -> Option<Ticket> {
    let agenda = &scheduler.agenda;
    let is_timer =
        |(ticket, _): &(Ticket, Reason)| agenda.task(*ticket).is_some_and(|task| task.source == Source::Timer);
    let timers =
        [(soonest, Reason::Close)].into_iter().chain(races::rivals(agenda, soonest).into_iter().filter(is_timer));
    let mut options: Vec<_> =
        timers.map(|(ticket, reason)| (Possibility { source: Source::Timer, reason }, ticket)).collect();
    // A timer that was set after the first write to the console really starts that much later than ours.
    let stall = |ticket: Ticket| agenda.task(ticket).map(|task| (agenda.drift.stalled_until_ns(task.start), task));
    if let Some((None, late)) = stall(soonest) {
        let wins = |ticket| {
            stall(ticket).is_some_and(|(until_ns, early)| until_ns.is_some_and(|ns| early.due_ns <= ns + late.delay_ns))
        };
        if let Some(index) = options.iter().position(|(_, ticket)| wins(*ticket)) {
            options[0].0.reason = Reason::Stall;
            options.swap(0, index);
        }
    }
    scheduler.run.choose(options)
}
