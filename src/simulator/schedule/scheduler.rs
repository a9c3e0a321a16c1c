//! Moves tasks from the APIs to the queues and out of them, moves the clock, and records each move.

use super::agenda::{Agenda, Rank, State, Task, Ticket, Trips};
use crate::program::Host;
use crate::simulator::run::{Position, Run};
use crate::trace::*;

/// One thread's agenda in a run. Its steps are placed where that thread's stack stands.
pub struct Scheduler<'s> {
    pub run: &'s mut Run,
    pub agenda: &'s mut Agenda,
    pub position: Position,
}

impl Scheduler<'_> {
    fn ticket(&mut self) -> Ticket {
        self.tell_lone_assumption();
        self.agenda.tickets += 1;
        self.agenda.tickets
    }

    /// Queues a task at once.
    pub fn post(&mut self, task: Task) -> Ticket {
        let ticket = self.ticket();
        let start = self.agenda.drift.start(self.run.clock.fine_ns());
        self.make_ready(ticket, Task { due_ns: self.run.clock.now_ns, start, ..task });
        ticket
    }

    /// Hands a task to the host's APIs until its delay, counted from `start_ns`, is over.
    pub fn hand_over(&mut self, task: Task, start_ns: u64) -> Ticket {
        let ticket = self.ticket();
        // A reply comes after a timer that is due with it.
        let last = if task.source == Source::Network { 1 << 31 } else { 0 };
        let (due_ns, armed) = (start_ns.saturating_add(task.delay_ns), last + self.agenda.next_sequence());
        let start = self.agenda.drift.start(start_ns);
        self.begin_wait(ticket, Task { due_ns, armed, start, ..task }, Event::HandOver);
        ticket
    }

    /// Shows a task among the APIs with no time set. It stays until it is released or cancelled.
    pub fn park(&mut self, task: Task) -> Ticket {
        let ticket = self.ticket();
        let wait = self.show_wait(&task, None, Event::HandOver);
        let start = self.agenda.drift.start(self.run.clock.fine_ns());
        self.agenda.insert(ticket, Task { start, state: State::Parked(wait), keeps_alive: false, ..task });
        ticket
    }

    /// Queues a waiting or parked task now, unless it has trips to make first.
    pub fn release(&mut self, ticket: Ticket) {
        self.release_as(ticket, |_| ());
    }

    pub fn release_as(&mut self, ticket: Ticket, change: impl FnOnce(&mut Task)) {
        let is_waiting = self.agenda.task(ticket).is_some_and(|task| !task.is_ready());
        let Some(mut task) = is_waiting.then(|| self.agenda.remove(ticket)).flatten() else { return };
        change(&mut task);
        match task.state {
            State::Waiting(wait) if task.needs_turns() => {
                self.agenda.insert(ticket, Task { state: State::Parked(wait), ..task })
            }
            _ => self.make_ready(ticket, task),
        }
    }

    /// Ends a request's trip if it has begun, and returns whether it was the last.
    pub fn end_trip(&mut self, ticket: Ticket) -> Option<bool> {
        let now_ns = self.run.clock.now_ns;
        let trips = self.agenda.task(ticket)?.trips.filter(|trips| trips.since_ns <= now_ns)?;
        let mut task = self.agenda.remove(ticket)?;
        task.trips = Some(Trips { left: trips.left - 1, since_ns: now_ns, ..trips });
        // The next trip goes to the back of the pool's line.
        let (seat_ns, follows) = self.run.pool.next_seat(now_ns, self.run.thread);
        if task.source == Source::Io && trips.left > 1 && seat_ns > now_ns {
            task.follows = follows;
            (task.trips, task.due_ns) =
                (task.trips.map(|trips| Trips { since_ns: seat_ns, ..trips }), seat_ns + task.delay_ns);
            self.begin_wait(ticket, task, Event::Rearm);
            return Some(false);
        }
        if let (2, State::Waiting(wait) | State::Parked(wait)) = (trips.left, task.state) {
            (task.state, task.due_ns) = (State::Waiting(wait), task.due_ns.max(now_ns + trips.last_ns));
        }
        self.agenda.insert(ticket, task);
        self.queue_due_work();
        Some(trips.left == 1)
    }

    pub fn queue_due_work(&mut self) {
        while let Some(ticket) = self.agenda.first_due(self.run.clock.now_ns) {
            self.release(ticket);
        }
        if self.run.has_workers() {
            self.queue_due_letters();
        }
    }

    pub fn cancel(&mut self, ticket: Ticket) {
        if let Some(card) = self.agenda.remove(ticket).and_then(|task| task.card) {
            self.step(Event::Cancel(card));
        }
    }

    fn show_wait(&mut self, task: &Task, due_ns: Option<u64>, event: fn(WaitId) -> Event) -> Option<WaitId> {
        let (card, since_ns) =
            (task.card?, due_ns.map_or(self.run.clock.now_ns, |due_ns| due_ns.saturating_sub(task.delay_ns)));
        let wait = self.run.add_wait(Wait { card, source: task.source, since_ns, due_ns });
        self.step(event(wait));
        Some(wait)
    }

    fn begin_wait(&mut self, ticket: Ticket, task: Task, event: fn(WaitId) -> Event) {
        // What comes from outside is not known to any API before it happens.
        let wait = if task.source == Source::User || task.trigger == Trigger::Outside {
            None
        } else {
            self.show_wait(&task, Some(task.due_ns), event)
        };
        self.agenda.newest_timers.extend((task.list > 0).then_some((task.list, ticket)));
        self.agenda.insert(ticket, Task { state: State::Waiting(wait), ..task });
        self.queue_due_work();
    }

    fn make_ready(&mut self, ticket: Ticket, task: Task) {
        let trigger = match task.state {
            State::Waiting(Some(wait)) | State::Parked(Some(wait)) => Trigger::Due(wait),
            _ => task.trigger,
        };
        let job = task.card.map(|card| self.enqueue(Job { source: task.source, card: Some(card), trigger }));
        let (due_ns, sequence) =
            if task.has_waited() { (Some(task.due_ns), task.armed) } else { (None, self.agenda.next_sequence()) };
        let rank = Rank { turn: self.agenda.task_turn, due_ns, sequence };
        self.agenda.insert(ticket, Task { state: State::Ready(rank, job), ..task });
    }

    pub fn enqueue(&mut self, job: Job) -> JobId {
        let id = self.run.add_job(job);
        self.step(Event::Enqueue(id));
        id
    }

    /// Takes a task out of its queue. An interval stays known, so that its callback can clear it.
    pub fn take(&mut self, ticket: Ticket) -> Option<Task> {
        let task = self.agenda.remove(ticket)?;
        self.agenda.task_turn += 1;
        (self.agenda.is_repeating, self.run.clock.read_ns) = (task.repeats, None);
        let overdue_ns = task.has_waited().then(|| self.run.clock.now_ns.saturating_sub(task.due_ns));
        self.agenda.drift.run(task.start, overdue_ns);
        self.agenda.latest = Some(ticket);
        (self.agenda.nesting, self.agenda.running, self.agenda.chore) = (task.nesting, None, None);
        if let State::Ready(_, Some(job)) = task.state {
            self.agenda.running = Some(job);
            self.start_job(job, task.source.queue());
        }

        if task.repeats {
            self.agenda.insert(ticket, Task { state: State::New, ..task });
        }
        Some(task)
    }

    /// Sets an interval going again, unless it was cleared. `update` gives it its next due time.
    ///
    /// A browser keeps it on its beat and in its place. Node.js starts it anew, as if it had just been set.
    pub fn rearm(&mut self, ticket: Ticket, update: impl FnOnce(&mut Task)) {
        if let Some(mut task) = self.agenda.remove(ticket) {
            update(&mut task);
            let start = self.agenda.drift.start(task.due_ns - task.delay_ns);
            match self.run.host {
                Host::Browser => task.start.number = start.number,
                Host::Node => (task.start, task.armed) = (start, self.agenda.next_sequence()),
            }
            self.begin_wait(ticket, task, Event::Rearm);
        }
    }

    pub fn start_job(&mut self, job: JobId, queue: Queue) {
        self.agenda.turn += 1;
        self.run.clock.polling_round = None;
        self.run.count_job(queue, self.agenda.is_repeating);
        self.step(Event::Dequeue(job));
    }

    /// The time for the work that is about to be handed over, or to block. A real runtime could take only `least_ns`.
    pub fn assume(&mut self, guess: Guess, subject: &str, usual_ns: u64, least_ns: u64) -> u64 {
        let (assumption, duration_ns) = self.run.guess(guess, subject, usual_ns, least_ns);
        if self.agenda.has_pending_work() {
            self.tell_lone_assumption();
            self.run.tell_assumption(assumption);
        } else {
            self.agenda.lone = Some((self.agenda.tickets + 1, assumption));
        }
        duration_ns
    }

    fn tell_lone_assumption(&mut self) {
        let is_pending = self.agenda.lone.as_ref().is_some_and(|(ticket, _)| self.agenda.task(*ticket).is_some());
        if let Some((_, assumption)) = self.agenda.lone.take_if(|_| is_pending) {
            self.run.tell_assumption(assumption);
        }
    }

    pub(super) fn step(&mut self, event: Event) {
        self.run.step(event, self.position);
    }

    /// Moves the clock while the thread is busy. Work that falls due on the way is queued on time.
    pub fn spend(&mut self, duration_ns: u64) {
        let until_ns = self.run.clock.now_ns.saturating_add(duration_ns);
        loop {
            self.run.pass_time(self.agenda.next_due_ns().map_or(until_ns, |due_ns| due_ns.min(until_ns)));
            self.queue_due_work();
            if self.run.clock.now_ns >= until_ns {
                return;
            }
        }
    }

    pub fn block(&mut self, duration_ns: u64) {
        self.spend(duration_ns);
        self.step(Event::Blocked);
    }

    /// Jumps the clock because nothing can run before `time_ns`. Returns false if a letter came sooner.
    pub fn idle_until(&mut self, time_ns: u64) -> bool {
        if time_ns > self.run.clock.now_ns {
            self.rest(time_ns);
        }
        self.queue_due_work();
        self.run.clock.now_ns >= time_ns
    }

    /// Returns false if nothing will ever wake the thread.
    pub(super) fn rest(&mut self, until_ns: u64) -> bool {
        let since_ns = self.run.clock.now_ns;
        if self.run.has_workers() {
            self.run.record(Record::Asleep);
        }
        let is_woken = self.run.pass_time(until_ns);
        self.agenda.drift.rest(self.run.clock.now_ns - since_ns);
        // The moment that a letter is on its way is no wait worth a step.
        let is_brief = self.run.clock.now_ns < until_ns && self.run.clock.now_ns - since_ns < NS_PER_MS;
        if is_woken && !is_brief {
            self.step(Event::Idle);
        }
        self.queue_due_work();
        is_woken
    }

    /// The time as the program reads it. `is_fine` says that it can tell tenths of a millisecond.
    pub fn read_clock_ns(&mut self, is_fine: bool) -> u64 {
        if let Some(duration_ns) = self.run.clock.take_polling_ns(is_fine) {
            self.spend(duration_ns);
        }
        *self.run.clock.read_ns.insert(self.run.clock.now_ns)
    }

    pub fn performance_now(&mut self) -> f64 {
        self.read_clock_ns(true);
        self.run.clock.fine_ms()
    }
}
