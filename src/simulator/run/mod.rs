//! What one recording has once, however many threads of JavaScript take part. None of it knows the engine.

mod choices;
mod clock;
mod limits;
mod notices;
mod outbox;

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

pub use choices::{Change, Choices, MOST_ASSUMPTIONS, MOST_QUESTIONS, WhatIf};
pub use clock::{Clock, EPOCH_MS};
pub use outbox::Outbox;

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

pub struct Run {
    pub program: Arc<Program>,
    pub host: Host,
    pub clock: Clock,
    pub choices: Choices,
    pub usage: limits::Usage,
    /// That of the last step.
    pub last_site: Option<SiteId>,
    /// Computations of earlier runs.
    pub memos: Vec<Memo>,
    last_step_ns: u64,
    sink: outbox::Inlet,
    purpose: Purpose,
    notices: notices::Notices,
    texts: FxHashMap<String, TextId>,
    cards: Table<CardId, ()>,
    jobs: Table<JobId, ()>,
    waits: Table<WaitId, ()>,
}

impl Run {
    pub fn new(program: Program, host: Host, purpose: Purpose, outbox: &Outbox) -> Self {
        let what_if = if let Purpose::Search(what_if) = purpose { what_if } else { None };
        let choices = Choices::new(&program.choices, what_if);
        let (usage, notices, texts, cards, jobs, waits) = Default::default();
        let (program, clock, sink) =
            (Arc::new(program), Clock::new(choices.change_of(Guess::Code)), outbox.begin_run());
        let mut run = Self {
            program,
            host,
            clock,
            choices,
            usage,
            last_site: None,
            memos: Vec::new(),
            last_step_ns: 0,
            sink,
            purpose,
            notices,
            texts,
            cards,
            jobs,
            waits,
        };
        run.record(Record::Host(host));
        run
    }

    pub fn is_shown(&self) -> bool {
        matches!(self.purpose, Purpose::Show)
    }

    pub fn record(&mut self, record: Record) {
        if self.is_shown() || matches!(record, Record::Console(_) | Record::Choice(_) | Record::Assumption(_)) {
            self.sink.push(&record);
        }
    }

    /// Offers a computation to later runs.
    pub fn share(&mut self, memo: &Memo) {
        self.sink.push(&Record::Memo(postcard::to_stdvec(memo).expect("a memo can be written to memory")));
    }

    pub fn step(&mut self, event: Event, Position { site, scope }: Position) {
        let elapsed_ns = self.clock.now_ns - std::mem::replace(&mut self.last_step_ns, self.clock.now_ns);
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

    pub fn add_wait(&mut self, wait: Wait) -> WaitId {
        self.record(Record::Wait(wait));
        self.waits.push(())
    }
}
