//! All work that waits: among the host's APIs, in a task queue, or as a microtask or tick.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::rc::Rc;

use boa_engine::{Context, JsObject, JsValue};
use rustc_hash::FxHashMap;

use super::drift::{Drift, Start};
use super::engine::Engine;
use crate::program::Host;
use crate::trace::*;

pub type Action = Rc<dyn Fn(&mut Context)>;
type UrgentAction = Box<dyn FnOnce(JobId, &mut Context)>;

/// Names one piece of work, in order of creation.
pub type Ticket = u32;

/// Tasks run in this order, lowest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    UserBlocking,
    Continuation,
    Normal,
    Background,
}

/// First in, first out holds within a lane.
pub type Lane = (Source, Priority);

/// When work became ready. Chromium notices due timers only between tasks, so within one turn they come last,
/// by the time that they were due.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    turn: u32,
    due_ns: Option<u64>,
    sequence: u32,
}

#[derive(Clone)]
pub struct Task {
    pub source: Source,
    pub priority: Priority,
    /// The host's own chores have no card unless they reach the program.
    pub card: Option<CardId>,
    pub action: Action,
    pub delay_ns: u64,
    pub repeats: bool,
    /// Tasks about the same thing, such as one request, keep their order.
    pub subject: Option<TextId>,
    /// HTML's timer nesting level.
    pub nesting: u32,
    pub keeps_alive: bool,
    pub due_ns: u64,
    /// Orders tasks that are due together.
    pub armed: u32,
    pub start: Start,
    /// Node.js keeps a list of timers for each duration, and of messages for each port.
    pub list: u64,
    pub trips: Option<Trips>,
    /// The program cannot tell when it runs, so it races with nothing.
    pub is_unseen: bool,
    state: State,
}

/// A request of Node's goes on only when the loop polls, once for each trip to the pool or the socket.
#[derive(Clone, Copy)]
pub struct Trips {
    /// With the one that is under way.
    pub left: u32,
    /// When that one began.
    pub since_ns: u64,
    /// The least that the last one takes, however late it begins.
    pub last_ns: u64,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    New,
    Waiting(Option<WaitId>),
    /// Waits for something other than time.
    Parked(Option<WaitId>),
    Ready(Rank, Option<JobId>),
}

impl Task {
    pub fn new(source: Source, card: Option<CardId>, delay_ns: u64, action: impl Fn(&mut Context) + 'static) -> Self {
        let priority = if source == Source::User { Priority::UserBlocking } else { Priority::Normal };
        let (repeats, subject, nesting, due_ns, armed, start, list, trips, is_unseen) = Default::default();
        Self {
            source,
            priority,
            card,
            action: Rc::new(action),
            delay_ns,
            repeats,
            subject,
            nesting,
            keeps_alive: true,
            due_ns,
            armed,
            start,
            list,
            trips,
            is_unseen,
            state: State::New,
        }
    }

    pub fn is_ready(&self) -> bool {
        matches!(self.state, State::Ready(..))
    }

    pub fn has_waited(&self) -> bool {
        self.delay_ns > 0
    }

    /// Whether it cannot be over before the loop has turned again.
    pub fn needs_turns(&self) -> bool {
        self.trips.is_some_and(|trips| trips.left > 1)
    }

    /// An idle callback, unless its timeout has queued it.
    pub fn is_idle_work(&self) -> bool {
        self.source == Source::Idle && !self.has_waited()
    }
}

#[derive(Default)]
pub struct Agenda {
    /// Counts everything that the loop has started.
    pub turn: u32,
    pub running: Option<JobId>,
    /// The running task's timer nesting level, which its microtasks share.
    pub nesting: u32,
    pub in_checkpoint: bool,
    /// What `scheduler.yield` inherits. It follows the code through `await`, `then` and `queueMicrotask`.
    pub ambient: Option<JsObject>,
    /// The running chore, until it does something that the program can see.
    pub chore: Option<(Source, &'static str)>,
    pub drift: Drift,
    tasks: FxHashMap<Ticket, Task>,
    waiting: BTreeMap<(u64, u32), Ticket>,
    ready: BTreeMap<(Lane, Rank), Ticket>,
    ready_by_list: BTreeMap<(Source, u64, Rank), Ticket>,
    newest_timers: FxHashMap<u64, Ticket>,
    /// The requests that have a trip to end at the next poll.
    turning: BTreeSet<Ticket>,
    urgent: [VecDeque<(JobId, UrgentAction)>; 2],
    alive: usize,
    /// Whether the running task is an interval's.
    pub is_repeating: bool,
    tickets: Ticket,
    sequence: u32,
    task_turn: u32,
    jobs: usize,
    waits: usize,
}

impl Agenda {
    pub fn task(&self, ticket: Ticket) -> Option<&Task> {
        self.tasks.get(&ticket)
    }

    pub fn next_due_ns(&self) -> Option<u64> {
        self.waiting.first_key_value().map(|((due_ns, _), _)| *due_ns)
    }

    /// Soonest first.
    pub fn waiting(&self) -> impl Iterator<Item = Ticket> {
        self.waiting.values().copied()
    }

    /// Oldest first.
    pub fn ready(&self, source: Source) -> impl Iterator<Item = Ticket> {
        let from = ((source, Priority::UserBlocking), Rank::default());
        self.ready.range(from..).take_while(move |(((other, _), _), _)| *other == source).map(|(_, ticket)| *ticket)
    }

    /// The oldest task of each lane but the frame's, in the order that Chromium would run them.
    pub fn heads(&self) -> Vec<Ticket> {
        let last = Rank { turn: u32::MAX, due_ns: None, sequence: 0 };
        let heads =
            std::iter::successors(self.ready.iter().next(), |((lane, _), _)| self.ready.range((*lane, last)..).next());
        let mut heads: Vec<_> = heads.filter(|(((source, _), _), _)| *source != Source::Frame).collect();
        heads.sort_by_key(|(((_, priority), rank), _)| (*priority, *rank));
        heads.into_iter().map(|(_, ticket)| *ticket).collect()
    }

    pub fn ready_in_list(&self, source: Source, list: u64) -> impl Iterator<Item = Ticket> {
        let start_of = |list: u64| (source, list, Rank::default());
        self.ready_by_list.range(start_of(list)..start_of(list + 1)).map(|(_, ticket)| *ticket)
    }

    /// When the timer that was last set with this duration is due.
    pub fn last_in_list(&self, list: u64) -> Option<u64> {
        Some(self.task(*self.newest_timers.get(&list)?)?.due_ns)
    }

    /// The first list from `least` on that has a task ready.
    pub fn next_list(&self, source: Source, least: u64) -> Option<u64> {
        let ((other, list, _), _) = self.ready_by_list.range((source, least, Rank::default())..).next()?;
        (*other == source).then_some(*list)
    }

    pub fn turning(&self) -> impl Iterator<Item = Ticket> {
        self.turning.iter().copied()
    }

    /// Whether anything that the program could notice is on its way.
    pub fn has_pending_work(&self) -> bool {
        let is_seen = |ticket: &Ticket| self.task(*ticket).is_some_and(|task| !task.is_unseen);
        !self.waiting.is_empty() || !self.turning.is_empty() || self.ready.values().any(is_seen) || self.is_repeating
    }

    pub fn next_ticket(&self) -> Ticket {
        self.tickets + 1
    }

    pub fn has_urgent(&self, queue: Queue) -> bool {
        !self.urgent[queue as usize].is_empty()
    }

    /// Whether any work would keep Node.js running.
    pub fn is_alive(&self) -> bool {
        self.alive > 0
    }

    pub fn keep_alive(&mut self, ticket: Ticket, keeps_alive: bool) {
        if let Some(task) = self.tasks.get_mut(&ticket) {
            self.alive = self.alive + usize::from(keeps_alive)
                - usize::from(std::mem::replace(&mut task.keeps_alive, keeps_alive));
        }
    }

    fn next_sequence(&mut self) -> u32 {
        self.sequence += 1;
        self.sequence
    }

    fn insert(&mut self, ticket: Ticket, task: Task) {
        self.alive += usize::from(task.keeps_alive);
        match task.state {
            State::Waiting(_) => _ = self.waiting.insert((task.due_ns, task.armed), ticket),
            State::Ready(rank, _) => {
                self.ready.insert(((task.source, task.priority), rank), ticket);
                self.ready_by_list.extend((task.list > 0).then_some(((task.source, task.list, rank), ticket)));
            }
            State::New | State::Parked(_) => {}
        }
        self.turning.extend(task.trips.filter(|trips| trips.left > 0).map(|_| ticket));
        self.tasks.insert(ticket, task);
    }

    fn remove(&mut self, ticket: Ticket) -> Option<Task> {
        let task = self.tasks.remove(&ticket)?;
        self.alive -= usize::from(task.keeps_alive);
        self.turning.remove(&ticket);
        match task.state {
            State::Waiting(_) => _ = self.waiting.remove(&(task.due_ns, task.armed)),
            State::Ready(rank, _) => {
                self.ready.remove(&((task.source, task.priority), rank));
                self.ready_by_list.remove(&(task.source, task.list, rank));
            }
            State::New | State::Parked(_) => {}
        }
        Some(task)
    }
}

impl Engine {
    pub fn api_card(&mut self, api: &str, detail: Option<&str>, callback: &JsValue, context: &mut Context) -> CardId {
        let kind = CardKind::Api { api: self.text(api), detail: detail.map(|detail| self.text(detail)) };
        let callback = self.callback_id(callback, context);
        self.card(kind, callback)
    }

    fn ticket(&mut self) -> Ticket {
        self.note_company();
        self.agenda.tickets += 1;
        self.agenda.tickets
    }

    /// Queues a task at once.
    pub fn post(&mut self, task: Task) -> Ticket {
        let ticket = self.ticket();
        let start = self.agenda.drift.start(self.clock.fine_ns());
        self.make_ready(ticket, Task { due_ns: self.clock.now_ns, start, ..task });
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
        let start = self.agenda.drift.start(self.clock.fine_ns());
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
        let now_ns = self.clock.now_ns;
        let trips = self.agenda.task(ticket)?.trips.filter(|trips| trips.since_ns <= now_ns)?;
        let mut task = self.agenda.remove(ticket)?;
        task.trips = Some(Trips { left: trips.left - 1, since_ns: now_ns, ..trips });
        if let (2, State::Waiting(wait) | State::Parked(wait)) = (trips.left, task.state) {
            (task.state, task.due_ns) = (State::Waiting(wait), task.due_ns.max(now_ns + trips.last_ns));
        }
        self.agenda.insert(ticket, task);
        self.queue_due_work();
        Some(trips.left == 1)
    }

    pub fn queue_due_work(&mut self) {
        while let Some((_, ticket)) =
            self.agenda.waiting.first_key_value().filter(|((due_ns, _), _)| *due_ns <= self.clock.now_ns)
        {
            self.release(*ticket);
        }
    }

    pub fn cancel(&mut self, ticket: Ticket) {
        if let Some(card) = self.agenda.remove(ticket).and_then(|task| task.card) {
            self.step(Event::Cancel(card));
        }
    }

    fn show_wait(&mut self, task: &Task, due_ns: Option<u64>, event: fn(WaitId) -> Event) -> Option<WaitId> {
        let (card, since_ns) =
            (task.card?, due_ns.map_or(self.clock.now_ns, |due_ns| due_ns.saturating_sub(task.delay_ns)));
        self.record(Record::Wait(Wait { card, source: task.source, since_ns, due_ns }));
        self.agenda.waits += 1;
        let wait = WaitId::new(self.agenda.waits - 1);
        self.step(event(wait));
        Some(wait)
    }

    fn begin_wait(&mut self, ticket: Ticket, task: Task, event: fn(WaitId) -> Event) {
        // A user's action is not known to any API before it happens.
        let wait = if task.source == Source::User { None } else { self.show_wait(&task, Some(task.due_ns), event) };
        self.agenda.newest_timers.extend((task.list > 0).then_some((task.list, ticket)));
        self.agenda.insert(ticket, Task { state: State::Waiting(wait), ..task });
        self.queue_due_work();
    }

    fn make_ready(&mut self, ticket: Ticket, task: Task) {
        let trigger = match task.state {
            State::Waiting(Some(wait)) | State::Parked(Some(wait)) => Trigger::Due(wait),
            _ => Trigger::Direct,
        };
        let job = task.card.map(|card| self.enqueue(Job { source: task.source, card: Some(card), trigger }));
        let (due_ns, sequence) =
            if task.has_waited() { (Some(task.due_ns), task.armed) } else { (None, self.agenda.next_sequence()) };
        let rank = Rank { turn: self.agenda.task_turn, due_ns, sequence };
        self.agenda.insert(ticket, Task { state: State::Ready(rank, job), ..task });
    }

    fn enqueue(&mut self, job: Job) -> JobId {
        self.record(Record::Job(job));
        self.agenda.jobs += 1;
        let id = JobId::new(self.agenda.jobs - 1);
        self.step(Event::Enqueue(id));
        id
    }

    pub fn queue_urgent(&mut self, job: Job, action: UrgentAction) {
        let id = self.enqueue(job);
        self.agenda.urgent[job.source.queue() as usize].push_back((id, action));
    }

    pub fn take_urgent(&mut self, queue: Queue) -> Option<(JobId, UrgentAction)> {
        let (job, action) = self.agenda.urgent[queue as usize].pop_front()?;
        self.start_job(job, queue);
        Some((job, action))
    }

    /// Takes a task out of its queue. An interval stays known, so that its callback can clear it.
    pub fn take(&mut self, ticket: Ticket) -> Option<Action> {
        let task = self.agenda.remove(ticket)?;
        self.agenda.task_turn += 1;
        (self.agenda.ambient, self.agenda.is_repeating, self.clock.read_ns) = (None, task.repeats, None);
        let overdue_ns = task.has_waited().then(|| self.clock.now_ns.saturating_sub(task.due_ns));
        self.agenda.drift.run(task.start, overdue_ns);
        (self.agenda.nesting, self.agenda.running, self.agenda.chore) = (task.nesting, None, None);
        if let State::Ready(_, Some(job)) = task.state {
            self.agenda.running = Some(job);
            self.start_job(job, task.source.queue());
        }
        let action = task.action.clone();
        if task.repeats {
            self.agenda.insert(ticket, Task { state: State::New, ..task });
        }
        Some(action)
    }

    /// Sets an interval going again, unless it was cleared. `update` gives it its next due time.
    ///
    /// A browser keeps it on its beat and in its place. Node.js starts it anew, as if it had just been set.
    pub fn rearm(&mut self, ticket: Ticket, update: impl FnOnce(&mut Task)) {
        if let Some(mut task) = self.agenda.remove(ticket) {
            update(&mut task);
            let start = self.agenda.drift.start(task.due_ns - task.delay_ns);
            match self.host {
                Host::Browser => task.start.number = start.number,
                Host::Node => (task.start, task.armed) = (start, self.agenda.next_sequence()),
            }
            self.begin_wait(ticket, task, Event::Rearm);
        }
    }

    /// Gives the running chore a card after all, because the program is about to see it.
    pub fn reveal_chore(&mut self, callback: &JsValue, context: &mut Context) {
        if let Some((source, name)) = self.agenda.chore.take() {
            let card = Some(self.api_card(name, None, callback, context));
            let job = self.enqueue(Job { source, card, trigger: Trigger::Direct });
            self.agenda.running = Some(job);
            self.start_job(job, Queue::Tasks);
        }
    }

    fn start_job(&mut self, job: JobId, queue: Queue) {
        self.agenda.turn += 1;
        self.clock.stop_polling();
        self.begin_job(job, queue);
    }
}
