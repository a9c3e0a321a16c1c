//! The tasks of one thread that wait: among the host's APIs, or in a queue.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::drift::{Drift, Start};
use super::mail::Mailbox;
use crate::simulator::run::{Letter, LinkId};
use crate::trace::*;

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
    pub(super) turn: u32,
    pub(super) due_ns: Option<u64>,
    pub(super) sequence: u32,
}

#[derive(Clone, Copy)]
pub struct Task {
    pub source: Source,
    pub priority: Priority,
    /// The host's own chores have no card unless they reach the program.
    pub card: Option<CardId>,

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
    /// Node.js keeps a list of timers for each duration. Both hosts keep one of messages for each port.
    pub list: u64,
    pub trips: Option<Trips>,
    /// The start of the work whose seat in the pool it has had to wait for.
    pub follows: Option<u32>,
    /// The program cannot tell when it runs, so it races with nothing.
    pub is_unseen: bool,
    /// What queues it, unless that is the end of a wait.
    pub trigger: Trigger,
    pub(super) state: State,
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
pub(super) enum State {
    New,
    Waiting(Option<WaitId>),
    /// Waits for something other than time.
    Parked(Option<WaitId>),
    Ready(Rank, Option<JobId>),
}

impl Task {
    pub fn new(source: Source, card: Option<CardId>, delay_ns: u64) -> Self {
        let priority = if source == Source::User { Priority::UserBlocking } else { Priority::Normal };
        let (repeats, subject, nesting, due_ns, armed, start, list, trips, is_unseen) = Default::default();
        Self {
            source,
            priority,
            card,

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
            follows: None,
            trigger: Trigger::Direct,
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
    /// The task that began last.
    pub latest: Option<Ticket>,
    /// The running task's timer nesting level, which its microtasks share.
    pub nesting: u32,
    pub in_checkpoint: bool,
    /// The running chore, until it does something that the program can see.
    pub chore: Option<(Source, &'static str)>,
    pub drift: Drift,
    pub mailboxes: FxHashMap<LinkId, Mailbox>,
    /// What each task from another thread brings.
    pub letters: FxHashMap<Ticket, Letter>,
    tasks: FxHashMap<Ticket, Task>,
    waiting: BTreeMap<(u64, u32), Ticket>,
    ready: BTreeMap<(Lane, Rank), Ticket>,
    ready_by_list: BTreeMap<(Source, u64, Rank), Ticket>,
    pub(super) newest_timers: FxHashMap<u64, Ticket>,
    /// The requests that have a trip to end at the next poll.
    turning: BTreeSet<Ticket>,

    alive: usize,
    /// Whether the running task is an interval's.
    pub is_repeating: bool,
    pub(super) tickets: Ticket,
    sequence: u32,
    pub(super) task_turn: u32,
    /// An assumption about a task that is alone, which matters only if another joins it.
    pub(super) lone: Option<(Ticket, Assumption)>,
}

impl Agenda {
    pub fn task(&self, ticket: Ticket) -> Option<&Task> {
        self.tasks.get(&ticket)
    }

    pub fn next_due_ns(&self) -> Option<u64> {
        self.waiting.first_key_value().map(|((due_ns, _), _)| *due_ns)
    }

    pub(super) fn first_due(&self, now_ns: u64) -> Option<Ticket> {
        self.waiting.first_key_value().filter(|((due_ns, _), _)| *due_ns <= now_ns).map(|(_, ticket)| *ticket)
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

    pub(super) fn next_sequence(&mut self) -> u32 {
        self.sequence += 1;
        self.sequence
    }

    pub(super) fn insert(&mut self, ticket: Ticket, task: Task) {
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

    pub(super) fn remove(&mut self, ticket: Ticket) -> Option<Task> {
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
