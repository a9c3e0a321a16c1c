//! Boa, watched: probes and hooks feed the thread's [`Agent`], which writes the trace.
//!
//! The agent is only ever borrowed through [`with`]. During a borrow none of the program's code may run, though a
//! built-in that calls none may.

mod charges;
mod clock;
mod delegation;
mod error_stacks;
pub mod errors;
pub mod folding;
mod heap;
mod imports;
mod mutators;
pub mod originals;
mod probes;
pub mod promises;
mod replies;
pub mod scripts;
mod stack;
pub mod stack_lines;
mod wording;
mod work;

use std::cell::RefCell;

use boa_engine::{Context, JsObject, JsResult};

pub use clock::VirtualClock;
pub use stack::call_shielded;

use super::numeric::Compiler;
use super::run::Run;
use super::schedule::{Agenda, Scheduler};
use crate::program::Host;
use crate::simulator::native;
use crate::trace::{Event, Level, Lines};

/// One thread of JavaScript.
pub struct Agent {
    pub run: Run,
    pub agenda: Agenda,
    pub promises: promises::Promises,
    /// What `scheduler.yield` inherits. It follows the code through `await`, `then` and `queueMicrotask`.
    pub ambient: Option<JsObject>,
    /// The specifier of the `import()` that is being called.
    pub importing: Option<String>,
    /// The name in the last "is not defined".
    pub undefined_name: Option<String>,
    pub lines: Lines,
    imports: imports::Imports,
    actions: work::Actions,
    code: scripts::Code,
    stack: stack::Stack,
    heap: heap::Heap,
    delegations: delegation::Delegations,
    replies: replies::Replies,
    error_stacks: error_stacks::ErrorStacks,
    folding: folding::Folding,
    charges: charges::Charges,
    chance: clock::Chance,
}

// Boa gives some hooks no context, and a lookup in one would cost every probe.
thread_local! {
    static AGENT: RefCell<Option<Agent>> = const { RefCell::new(None) };
}

pub fn with<T>(action: impl FnOnce(&mut Agent) -> T) -> T {
    AGENT.with_borrow_mut(|agent| action(agent.as_mut().expect("a run is in progress")))
}

/// As [`with`], for native code: first takes the calls that have left off the stack.
pub fn synced<T>(context: &mut Context, action: impl FnOnce(&mut Agent, &mut Context) -> T) -> T {
    let (result, must_publish) = with(|agent| {
        agent.sync(native::depth(context));
        (action(agent, context), agent.must_publish())
    });
    if must_publish {
        folding::publish(context);
    }
    result
}

pub fn with_scheduler<T>(action: impl FnOnce(&mut Scheduler) -> T) -> T {
    with(|agent| action(&mut agent.scheduler()))
}

/// Puts the probes into a realm, and watches its built-ins.
pub fn install(context: &mut Context) -> JsResult<()> {
    let all = [
        probes::install,
        folding::install,
        promises::install,
        errors::install,
        error_stacks::install,
        replies::install,
        mutators::install,
        stack::install,
        heap::install,
        clock::install,
        originals::install,
    ];
    all.iter().try_for_each(|install| install(context))
}

pub fn start(run: Run) {
    let mut charges = charges::Charges::default();
    charges.compiler = Compiler::knowing(run.memos.clone());
    let (folding, chance) = Default::default();
    let (agenda, promises, ambient, importing, undefined_name) = Default::default();
    let (imports, actions, code, stack, heap, delegations, replies, error_stacks) = Default::default();
    let lines = Lines::of(&run.program);
    AGENT.set(Some(Agent {
        run,
        agenda,
        promises,
        ambient,
        importing,
        undefined_name,
        lines,
        imports,
        actions,
        code,
        stack,
        heap,
        delegations,
        replies,
        error_stacks,
        folding,
        charges,
        chance,
    }));
}

/// Lets go of everything that the run kept alive.
pub fn finish() {
    drop(AGENT.take());
}

impl Agent {
    pub fn scheduler(&mut self) -> Scheduler<'_> {
        Scheduler { position: self.stack.position(), run: &mut self.run, agenda: &mut self.agenda }
    }

    pub fn step(&mut self, event: Event) {
        self.run.step(event, self.stack.position());
    }

    pub fn print(&mut self, level: Level, text: String) {
        if self.run.host == Host::Node {
            self.agenda.drift.stall(self.run.clock.now_ns);
        }
        self.scheduler().hesitate();
        self.run.print(level, text, self.stack.position());
    }
}
