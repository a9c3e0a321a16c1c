//! Runs ES modules, and times `import()`.

use std::cell::RefCell;
use std::pin::pin;
use std::task::Waker;

use boa_engine::builtins::promise::PromiseState;
use boa_engine::job::NativeAsyncJob;
use boa_engine::object::builtins::JsPromise;
use boa_engine::{Context, JsError, JsResult, JsValue, Module};
use rustc_hash::FxHashSet;

use super::{callbacks, library};
use crate::program::Host;
use crate::simulator::native;
use crate::simulator::observe::{self, Agent, synced, with};
use crate::simulator::schedule::Task;
use crate::trace::{CardId, CardKind, Guess, Job, NS_PER_MS, Queue, Source, Trigger};

/// The rounds of microtasks that Node's loader takes for a built-in module, beyond those that Boa takes.
const FIRST_IMPORT_ROUNDS: u32 = 8;
const LATER_IMPORT_ROUNDS: u32 = 5;
/// And those in which it passes on the main module's error, before that ends the process.
const FAILURE_ROUNDS: u32 = 4;

#[derive(Default)]
struct Modules {
    imported: FxHashSet<String>,
    /// The loader's jobs while a module's imports are being loaded, which is no part of the trace.
    loading: Option<Vec<NativeAsyncJob>>,
    /// Modules that wait at a top-level `await`, or that have failed unnoticed.
    evaluating: Vec<JsPromise>,
}

pub use super::loader::{module_at, module_of};

/// Loads a module's imports, and runs them and it until they end or await.
pub fn start(module: &Module, context: &mut Context) -> JsResult<JsPromise> {
    let (modules, depth) = (native::state::<Modules>(context), native::depth(context));
    let outer = with(|agent| agent.promises.loading_at.replace(depth));
    let outer_jobs = modules.borrow_mut().loading.replace(Vec::new());
    let loaded = module.load(context);
    while let Some(job) = { modules.borrow_mut().loading.as_mut().and_then(Vec::pop) } {
        poll(job, context);
    }
    modules.borrow_mut().loading = outer_jobs;
    let started = match loaded.state() {
        PromiseState::Rejected(reason) => Err(JsError::from_opaque(reason)),
        _ => module.link(context).and_then(|()| module.evaluate(context)),
    };
    with(|agent| agent.promises.loading_at = outer);
    started
}

/// Runs a page's or a process's own module, whose error is an uncaught one.
pub fn evaluate(module: JsResult<Module>, context: &mut Context) {
    let modules = native::state::<Modules>(context);
    let started = module.and_then(|module| start(&module, context));
    let started = started.map(|promise| {
        if let PromiseState::Rejected(reason) = promise.state() {
            observe::errors::thrown_value(JsError::from_opaque(reason), context);
        }
        modules.borrow_mut().evaluating.push(promise);
        JsValue::undefined()
    });
    callbacks::finish(started, context);
}

/// Reports modules that have thrown since the last call.
pub fn report_failures(context: &mut Context) {
    let modules = native::state::<Modules>(context);
    let settled: Vec<JsPromise> =
        modules.borrow_mut().evaluating.extract_if(.., |promise| promise.state() != PromiseState::Pending).collect();
    for promise in settled {
        if let PromiseState::Rejected(reason) = promise.state() {
            let is_delayed = with(|agent| agent.run.host == Host::Node && agent.has_urgent(Queue::Microtasks));
            let report = move |context: &mut Context| callbacks::report(JsError::from_opaque(reason), context);
            if is_delayed {
                with(|agent| {
                    let card = agent.card(CardKind::Internal, None);
                    after_microtasks(agent, card, FAILURE_ROUNDS, Box::new(report))
                });
            } else {
                report(context);
            }
        }
    }
}

pub fn is_any_awaiting(context: &mut Context) -> bool {
    !native::state::<Modules>(context).borrow().evaluating.is_empty()
}

/// Takes one of the loader's jobs. For `import()` the module arrives in a later task, unless it is built into Node.js.
pub fn defer(job: NativeAsyncJob, context: &mut Context) {
    if let Some(jobs) = &mut native::state::<Modules>(context).borrow_mut().loading {
        return jobs.push(job);
    }
    let modules = native::state::<Modules>(context);
    synced(context, |agent, context| {
        let specifier = agent.importing.take();
        let card = agent.api_card("import()", specifier.as_deref(), &JsValue::undefined(), context);
        if let Some(name) =
            specifier.clone().filter(|name| agent.run.host == Host::Node && library::is_node_module(name))
        {
            let is_new = modules.borrow_mut().imported.insert(name);
            let load = move |context: &mut Context| poll(job, context);
            let rounds = if is_new { FIRST_IMPORT_ROUNDS } else { LATER_IMPORT_ROUNDS };
            return after_microtasks(agent, card, rounds, Box::new(load));
        }
        let job = RefCell::new(Some(job));
        let source = if agent.run.host == Host::Node { Source::Io } else { Source::Network };
        let load = move |context: &mut Context| {
            job.take().into_iter().for_each(|job| poll(job, context));
            synced(context, |_, _| ());
        };
        let delay_ns = agent.scheduler().assume(
            Guess::File,
            specifier.as_deref().unwrap_or_default(),
            NS_PER_MS / 2,
            NS_PER_MS / 2,
        );
        agent.start(Task::new(source, Some(card), delay_ns), load);
    });
}

fn after_microtasks(agent: &mut Agent, card: CardId, rounds: u32, action: Box<dyn FnOnce(&mut Context)>) {
    let go_on = move |_, context: &mut Context| {
        if rounds == 1 {
            action(context);
            synced(context, |_, _| ());
        } else {
            with(|agent| after_microtasks(agent, card, rounds - 1, action));
        }
        Ok(())
    };
    agent.queue_urgent(Job { source: Source::Microtask, card: Some(card), trigger: Trigger::Direct }, Box::new(go_on));
}

/// Our loader never waits, so one poll finishes a job.
fn poll(job: NativeAsyncJob, context: &mut Context) {
    let context = RefCell::new(context);
    let _ = pin!(job.call(&context)).poll(&mut std::task::Context::from_waker(Waker::noop()));
}
