//! A dedicated worker's event loop, which has no page and no frames.

use boa_engine::Context;

use super::{make_global, timers};
use crate::simulator::observe::{with, with_scheduler};
use crate::simulator::runtime::workers::Entry;
use crate::simulator::runtime::{callbacks, library, modules, scripts};
use crate::simulator::schedule::frames::Frames;
use crate::simulator::schedule::turns::{self, Next};
use crate::simulator::syntax::Goal;
use crate::trace::Outcome;

/// https://html.spec.whatwg.org/#run-a-worker
pub fn run(entry: &Entry, context: &mut Context) -> Outcome {
    make_global("DedicatedWorkerGlobalScope", &[], context);
    let tell = |name: &str, context: &mut Context| {
        callbacks::finish(library::call_export("worker/scope", name, &[entry.link.into()], context), context)
    };
    tell("start", context);
    match entry.load(&[if entry.is_module { Goal::Module } else { Goal::Script }]) {
        Ok(script) if entry.is_module => {
            modules::evaluate(modules::module_of(&script, entry.range.is_none(), context), context)
        }
        Ok(script) => _ = callbacks::finish(scripts::evaluate(&script, context), context),
        Err(outcome) => return outcome,
    }
    callbacks::checkpoint(context);
    tell("enableMessages", context);
    let mut frames = with(|agent| Frames::new(&agent.run.choices));
    while !tell("isClosing", context).to_boolean() {
        if let Some(Next::Task(ticket)) = with_scheduler(|scheduler| turns::pick(scheduler, &mut frames, None, false)) {
            timers::run(ticket, context);
        }
    }
    Outcome::Finished { status: 0 }
}
