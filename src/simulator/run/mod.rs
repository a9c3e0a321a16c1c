//! A recording: its clock, choices, limits and threads. None of it knows the engine.

mod choices;
mod clock;
mod limits;
mod notices;
mod outbox;
mod pool;
mod threads;

use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use std::sync::mpsc::Receiver;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

pub use choices::{Change, Choices, MOST_ASSUMPTIONS, MOST_QUESTIONS, WhatIf};
pub use clock::{Clock, EPOCH_MS};
pub use outbox::Outbox;
pub use threads::{Address, FOREVER, Letter, LinkId};

use super::numeric::Memo;
use crate::program::{Host, Program};
use crate::trace::*;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Purpose {
    Show,
    /// The trace gets only its console, choices, assumptions and outcome.
    Search(Option<WhatIf>),
}

/// Where the top of a stack stands.
#[derive(Clone, Copy, Default)]
pub struct Position {
    pub site: Option<SiteId>,
    pub scope: Option<ScopeId>,
}

/// One thread's part in a recording. It reads as the [`Shared`] part too, which it holds whenever it runs.
pub struct Run {
    pub program: Arc<Program>,
    pub host: Host,
    pub thread: ThreadId,
    pub clock: Clock,
    /// That of the last step.
    pub last_site: Option<SiteId>,
    /// Computations of earlier runs.
    pub memos: Vec<Memo>,
    purpose: Purpose,
    baton: Option<Box<Shared>>,
    handed: Receiver<Box<Shared>>,
    texts: FxHashMap<String, TextId>,
    cards: Table<CardId, ()>,
    jobs: Table<JobId, ()>,
    waits: Table<WaitId, ()>,
    exchanges: u32,
}

/// What a recording has once. It is the baton that passes between its threads.
pub struct Shared {
    pub choices: Choices,
    pub usage: limits::Usage,
    pub pool: pool::Pool,
    threads: threads::Threads,
    last_step_ns: u64,
    speaker: ThreadId,
    sink: outbox::Inlet,
    notices: notices::Notices,
}

impl Deref for Run {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        self.baton.as_ref().expect("only the thread with the baton runs")
    }
}

impl DerefMut for Run {
    fn deref_mut(&mut self) -> &mut Shared {
        self.baton.as_mut().expect("only the thread with the baton runs")
    }
}

impl Run {
    pub fn new(program: Program, host: Host, purpose: Purpose, outbox: &Outbox) -> Self {
        let what_if = if let Purpose::Search(what_if) = purpose { what_if } else { None };
        let choices = Choices::new(&program.choices, what_if);
        let (usage, pool, threads, last_step_ns, speaker, notices) = Default::default();
        let mut shared =
            Shared { choices, usage, pool, threads, last_step_ns, speaker, sink: outbox.begin_run(), notices };
        let mut run = Self::join(Arc::new(program), host, purpose, &mut shared);
        run.baton = Some(Box::new(shared));
        run.record(Record::Host(host));
        run
    }

    /// The part of one more thread.
    fn join(program: Arc<Program>, host: Host, purpose: Purpose, shared: &mut Shared) -> Self {
        let ((thread, handed), clock) = (shared.threads.add(), Clock::new(shared.choices.change_of(Guess::Code)));
        let (last_site, memos, baton, texts, cards, jobs, waits, exchanges) = Default::default();
        Self {
            program,
            host,
            thread,
            clock,
            last_site,
            memos,
            purpose,
            baton,
            handed,
            texts,
            cards,
            jobs,
            waits,
            exchanges,
        }
    }

    pub fn is_shown(&self) -> bool {
        matches!(self.purpose, Purpose::Show)
    }

    pub fn record(&mut self, record: Record) {
        let thread = self.thread;
        if self.is_shown() && std::mem::replace(&mut self.speaker, thread) != thread {
            self.sink.push(&Record::Speaker(thread));
        }
        if self.is_shown() || matches!(record, Record::Console(_) | Record::Choice(_) | Record::Assumption(_)) {
            self.sink.push(&record);
        }
    }

    /// Offers a computation to later runs.
    pub fn share(&mut self, memo: &Memo) {
        self.sink.push(&Record::Memo(postcard::to_stdvec(memo).expect("a memo can be written to memory")));
    }

    pub fn step(&mut self, event: Event, Position { site, scope }: Position) {
        let now_ns = self.clock.now_ns;
        let elapsed_ns = now_ns - std::mem::replace(&mut self.last_step_ns, now_ns);
        self.last_site = site;
        self.record(Record::Step { event, site, scope, elapsed_ns });
        self.count_step();
    }

    pub fn print(&mut self, level: Level, text: String, position: Position) {
        self.count_printed(text.len());
        self.record(Record::Console(ConsoleLine { level, text, clock_read_ns: self.clock.read_ns }));
        self.step(Event::Log, position);
    }

    pub fn text(&mut self, text: &str) -> TextId {
        if let Some(id) = self.texts.get(text) {
            return *id;
        }
        let id = TextId::new(self.texts.len());
        self.texts.insert(text.into(), id);
        self.record(Record::Text(text.into()));
        id
    }

    pub fn add_card(&mut self, card: Card) -> CardId {
        self.record(Record::Card(card));
        self.cards.push(())
    }

    pub fn add_job(&mut self, job: Job) -> JobId {
        self.record(Record::Job(job));
        self.jobs.push(())
    }

    pub fn add_exchange(&mut self, label: &str, since_ns: u64) -> u32 {
        let label = self.text(label);
        self.record(Record::Exchange { label, since_ns });
        self.exchanges += 1;
        self.exchanges - 1
    }

    pub fn has_served(&self) -> bool {
        self.exchanges > 0
    }

    pub fn add_wait(&mut self, wait: Wait) -> WaitId {
        self.record(Record::Wait(wait));
        self.waits.push(())
    }
}
