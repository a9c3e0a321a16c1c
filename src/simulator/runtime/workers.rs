//! The life of a worker: a realm and an agent of its own, on a thread of its own.

use std::ops::Range;
use std::sync::Arc;

use super::library::links::Contents;
use super::{EventLoop, STACK_BYTES, new_context, set_up};
use crate::program::{FileId, Program};
use crate::simulator::observe::scripts::Script;
use crate::simulator::observe::{self, with};
use crate::simulator::run::{LinkId, Run};
use crate::simulator::stop::{outcome_of, stop};
use crate::simulator::syntax::Goal;
use crate::trace::{Event, Limit, Outcome, Record, ThreadId};

/// What a worker runs, and its way to whoever made it.
#[derive(Clone)]
pub struct Entry {
    pub file: FileId,
    /// For code that stands as text inside that file.
    pub range: Option<Range<usize>>,
    pub is_module: bool,
    pub link: LinkId,
}

pub enum Code {
    File(FileId),
    Text(String),
}

impl Entry {
    pub fn load(&self, goals: &[Goal]) -> Result<Script, Outcome> {
        with(|agent| agent.load(self.file, self.range.clone(), goals))
    }
}

/// The worker waits to be woken.
pub fn spawn(name: String, code: Code, is_module: bool, link: LinkId, event_loop: &'static dyn EventLoop) -> ThreadId {
    let parent = with(|agent| agent.run.program.clone());
    let (program, file, range, source) = match code {
        Code::File(file) => (parent.clone(), file, None, None),
        Code::Text(text) => match find_text(&parent, &text) {
            Some((file, range)) => (parent.clone(), file, Some(range), None),
            None => {
                let (program, file) = parent.with_inline_worker(&text);
                (Arc::new(program), file, None, Some(text))
            }
        },
    };
    let run = with(|agent| agent.run.add_worker(program, name, source));
    let (thread, entry) = (run.thread, Entry { file, range, is_module, link });
    with(|agent| agent.run.give_link(link, Some(thread)));
    let started =
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || live(run, &entry, &parent, event_loop));
    started.map_or_else(|_| stop(Outcome::Stopped(Limit::Workers)), |_| thread)
}

/// Code that is written out in a string can be stepped through where it stands.
fn find_text(program: &Program, text: &str) -> Option<(FileId, Range<usize>)> {
    program.file_ids().find_map(|file| program.text(file).find(text).map(|at| (file, at..at + text.len())))
}

fn live(run: Run, entry: &Entry, parent: &Program, event_loop: &'static dyn EventLoop) {
    let mut context = new_context().expect("the realm can be built");
    observe::start(run);
    let outcome = outcome_of(|| {
        with(|agent| {
            agent.run.await_baton();
            agent.step(Event::Ready);
        });
        set_up(event_loop, &mut context);
        event_loop.run_worker(entry, &mut context)
    });
    if with(|agent| agent.run.has_baton()) {
        let failure = match outcome {
            Outcome::Finished { status } => bid_farewell(outcome, status, entry.link),
            Outcome::Stopped(Limit::Cancelled) => bid_farewell(outcome, 1, entry.link),
            failure => Some(with(|agent| as_seen_by(parent, failure, &agent.run.program))),
        };
        with(|agent| agent.run.leave(failure));
    }
    observe::finish();
}

/// Even the last step can meet a limit, which is then returned.
fn bid_farewell(outcome: Outcome, status: i32, link: LinkId) -> Option<Outcome> {
    let ending = outcome_of(|| {
        with(|agent| {
            agent.run.record(Record::Exit(outcome));
            agent.step(Event::End);
            let name = if agent.run.host == crate::program::Host::Node { "exit" } else { "" };
            agent.run.send(link, name.into(), Box::new(Contents::of_status(status)));
        });
        Outcome::Finished { status }
    });
    (ending != Outcome::Finished { status }).then_some(ending)
}

/// A worker that was made from text has one file more than its parent.
fn as_seen_by(parent: &Program, failure: Outcome, own: &Program) -> Outcome {
    let Outcome::SyntaxError { file, offset, length, message } = failure else { return failure };
    match parent.id_of(&own.key_of(file)) {
        Some(file) => Outcome::SyntaxError { file, offset, length, message },
        None => Outcome::WorkerSyntaxError { message },
    }
}
