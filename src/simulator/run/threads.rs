//! Each thread of JavaScript has a thread of the system, and one baton passes between them in order of virtual time.

use std::any::Any;
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};

use super::{Run, Shared};
use crate::program::Program;
use crate::simulator::stop::stop;
use crate::trace::*;

pub const FOREVER: u64 = u64::MAX;
const LETTER_NS: u64 = 100_000;
const WAKING_NS: u64 = 50_000;
/// A thread that acts this near to another may as well act after it.
const SLACK_NS: u64 = 3 * NS_PER_MS;

/// One end of a channel between threads. Two ends that differ only in their last bit are a pair.
pub type LinkId = u32;
/// A shared buffer and a byte in it.
pub type Address = (u64, u32);

pub struct Letter {
    /// The end that it arrives at.
    pub link: LinkId,
    /// `message`, or another event. With no name it is a matter between the hosts, and is not shown.
    pub name: String,
    pub from: ThreadId,
    pub sent_ns: u64,
    pub contents: Box<dyn Any + Send>,
}

#[derive(Default)]
pub(super) struct Threads {
    all: Table<ThreadId, Thread>,
    ends: Vec<End>,
    /// In `Atomics.wait`, the longest first.
    sleepers: Vec<(Address, ThreadId)>,
    /// For each key, the latest news and a bit for each thread that has taken it.
    published: BTreeMap<String, (Arc<dyn Any + Send + Sync>, u64)>,
    /// What a worker has met that stops the whole run.
    ending: Option<Outcome>,
}

struct Thread {
    hand: Sender<Box<Shared>>,
    /// When it runs again, unless a letter comes first.
    until_ns: u64,
    inbox: VecDeque<Letter>,
    is_terminated: bool,
    is_over: bool,
}

#[derive(Default)]
struct End {
    owner: Option<ThreadId>,
    is_open: bool,
    /// What came before it was opened.
    unread: VecDeque<Letter>,
}

impl Thread {
    fn wake_ns(&self) -> u64 {
        let letter_ns = self.inbox.front().map_or(FOREVER, |letter| letter.sent_ns + LETTER_NS);
        if self.is_over { FOREVER } else { self.until_ns.min(letter_ns) }
    }
}

impl Threads {
    pub(super) fn add(&mut self) -> (ThreadId, Receiver<Box<Shared>>) {
        let (hand, handed) = mpsc::channel();
        let thread = Thread { hand, until_ns: FOREVER, inbox: VecDeque::new(), is_terminated: false, is_over: false };
        (self.all.push(thread), handed)
    }

    pub(super) fn count(&self) -> usize {
        self.all.len()
    }

    /// The main thread, if none will ever wake.
    fn next_to_run(&self, running: ThreadId) -> ThreadId {
        let ids = (0..self.all.len()).map(ThreadId::new).filter(|id| self.all[*id].wake_ns() < FOREVER);
        let soonest = ids.min_by_key(|id| (self.all[*id].wake_ns(), *id != running));
        soonest.filter(|_| self.ending.is_none()).unwrap_or(ThreadId::MAIN)
    }
}

impl Run {
    pub fn is_worker(&self) -> bool {
        self.thread != ThreadId::MAIN
    }

    pub fn has_workers(&self) -> bool {
        self.threads.count() > 1
    }

    /// Moves the clock to `until_ns`, or to a letter that comes sooner, while other threads do what they do by then.
    /// Returns false if it was to wait for ever, and nothing is left that could wake it.
    pub fn pass_time(&mut self, until_ns: u64) -> bool {
        let (me, mut wake_ns) = (self.thread, until_ns);
        if self.has_workers() {
            self.threads.all[me].until_ns = until_ns;
            if self.threads.next_to_run(me) != me {
                self.hand_on();
                self.await_baton();
            }
            wake_ns = self.threads.all[me].wake_ns();
        }
        self.clock.now_ns = self.clock.now_ns.max(self.last_step_ns).max(if wake_ns < FOREVER { wake_ns } else { 0 });
        wake_ns < FOREVER
    }

    fn hand_on(&mut self) {
        let hand = self.threads.all[self.threads.next_to_run(self.thread)].hand.clone();
        self.baton.take().into_iter().for_each(|baton| _ = hand.send(baton));
    }

    /// A thread that is not to go on unwinds from here.
    pub fn await_baton(&mut self) {
        self.baton = Some(self.handed.recv().unwrap_or_else(|_| stop(Outcome::Stopped(Limit::Cancelled))));
        if let Some(outcome) = self.threads.ending.take() {
            stop(outcome);
        }
        let me = &self.threads.all[self.thread];
        let (is_terminated, wake_ns) = (me.is_terminated, me.wake_ns());
        self.clock.now_ns = self.clock.now_ns.max(if wake_ns < FOREVER { wake_ns } else { 0 });
        if is_terminated {
            stop(Outcome::Stopped(Limit::Cancelled));
        }
    }

    /// False for a worker that the run has ended without.
    pub fn has_baton(&self) -> bool {
        self.baton.is_some()
    }

    /// The part of a new worker, which waits for [`Self::wake`].
    pub fn add_worker(&mut self, program: Arc<Program>, name: String, source: Option<String>) -> Self {
        if self.threads.count() > MOST_WORKERS {
            stop(Outcome::Stopped(Limit::Workers));
        }
        self.record(Record::Worker { name, source });
        let (host, purpose) = (self.host, self.purpose);
        Self { memos: self.memos.clone(), ..Self::join(program, host, purpose, self) }
    }

    pub fn wake(&mut self, thread: ThreadId, after_ns: u64) {
        let at_ns = self.clock.now_ns + after_ns;
        let until_ns = &mut self.threads.all[thread].until_ns;
        *until_ns = at_ns.min(*until_ns);
    }

    pub fn terminate(&mut self, thread: ThreadId) {
        self.threads.all[thread].is_terminated = true;
        self.wake(thread, WAKING_NS);
    }

    /// A worker's last act. A `failure` stops the whole run.
    pub fn leave(&mut self, failure: Option<Outcome>) {
        let (me, threads) = (self.thread, &mut self.threads);
        (threads.all[me].is_over, threads.ending) = (true, failure);
        threads.sleepers.retain(|(_, sleeper)| *sleeper != me);
        self.hand_on();
    }

    /// The time that a worker loses before it acts, in an order that has another thread go first.
    pub fn hesitation_ns(&mut self) -> u64 {
        let near_ns = self.clock.now_ns + SLACK_NS;
        let is_near = |(index, thread): (usize, &Thread)| {
            index != self.thread.index() && thread.until_ns <= near_ns && !thread.is_over
        };
        if !self.is_worker() || !self.threads.all.iter().enumerate().any(is_near) {
            return 0;
        }
        let option = Possibility { source: Source::Message, reason: Reason::Threads };
        self.choose(vec![(option, 0), (option, SLACK_NS + LETTER_NS)]).unwrap_or(0)
    }

    /// Returns the even end.
    pub fn add_link(&mut self) -> LinkId {
        self.threads.ends.extend([End::default(), End::default()]);
        self.threads.ends.len() as LinkId - 2
    }

    pub fn give_link(&mut self, link: LinkId, owner: Option<ThreadId>) {
        let end = &mut self.threads.ends[link as usize];
        (end.owner, end.is_open) = (owner, false);
    }

    pub fn open_link(&mut self, link: LinkId) {
        let (me, threads) = (self.thread, &mut self.threads);
        let end = &mut threads.ends[link as usize];
        (end.owner, end.is_open) = (Some(me), true);
        let inbox = &mut threads.all[me].inbox;
        inbox.extend(end.unread.drain(..));
        inbox.make_contiguous().sort_by_key(|letter| letter.sent_ns);
    }

    /// Returns who is at the other end.
    pub fn send(&mut self, link: LinkId, name: String, contents: Box<dyn Any + Send>) -> Option<ThreadId> {
        let letter = Letter { link: link ^ 1, name, from: self.thread, sent_ns: self.clock.now_ns, contents };
        let threads = &mut self.threads;
        let end = &mut threads.ends[letter.link as usize];
        match end.owner {
            Some(owner) if threads.all[owner].is_over => {}
            Some(owner) if end.is_open => threads.all[owner].inbox.push_back(letter),
            _ => end.unread.push_back(letter),
        }
        end.owner
    }

    /// The oldest at an end that is not open.
    pub fn take_unread(&mut self, link: LinkId) -> Option<Letter> {
        self.threads.ends[link as usize].unread.pop_front()
    }

    pub fn take_due_letter(&mut self) -> Option<Letter> {
        let (me, now_ns) = (self.thread, self.clock.now_ns);
        self.threads.all[me].inbox.pop_front_if(|letter| letter.sent_ns + LETTER_NS <= now_ns)
    }

    pub fn publish(&mut self, key: String, news: Arc<dyn Any + Send + Sync>) {
        let me = 1 << self.thread.index();
        self.threads.published.insert(key, (news, me));
    }

    /// What other threads have published since this one last asked.
    pub fn take_published(&mut self) -> Vec<Arc<dyn Any + Send + Sync>> {
        let me = 1 << self.thread.index();
        let take = |(news, takers): &mut (Arc<_>, u64)| {
            (std::mem::replace(takers, *takers | me) & me == 0).then(|| Arc::clone(news))
        };
        self.threads.published.values_mut().filter_map(take).collect()
    }

    pub fn begin_sleep(&mut self, address: Address) {
        let me = self.thread;
        self.threads.sleepers.push((address, me));
    }

    pub fn is_sleeping(&self) -> bool {
        self.threads.sleepers.iter().any(|(_, sleeper)| *sleeper == self.thread)
    }

    pub fn end_sleep(&mut self) {
        let me = self.thread;
        self.threads.sleepers.retain(|(_, sleeper)| *sleeper != me);
    }

    /// Returns how many it woke.
    pub fn notify(&mut self, address: Address, most: usize) -> usize {
        let woken: Vec<_> = self.threads.sleepers.extract_if(.., |(at, _)| *at == address).take(most).collect();
        woken.iter().for_each(|(_, sleeper)| self.wake(*sleeper, WAKING_NS));
        woken.len()
    }
}
