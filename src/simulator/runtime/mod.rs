//! What both hosts have in common: the realm, calls into the program, modules, the console and the host library.

pub mod callbacks;
mod console;
pub mod library;
mod loader;
pub mod modules;
pub mod scripts;
pub mod workers;

use std::rc::Rc;

use boa_engine::job::{Job, JobExecutor};
use boa_engine::{Context, JsObject, JsResult, JsValue, NativeFunction};

use super::observe::{self, with};
use super::run::{EPOCH_MS, Run};
use super::stop::stop;
use super::{compat, native, syntax, v8};
use crate::program::{Host, Program, Syntax};
use crate::trace::Outcome;

/// Room for the deepest call stack that a program may have, when every call passes through a built-in.
pub const STACK_BYTES: usize = 256 << 20;

/// What makes a host: the only way in which the code below it reaches it.
pub trait EventLoop: Sync {
    /// Runs the program until nothing is left to do.
    fn run(&self, context: &mut Context) -> Outcome;

    /// The same in a worker.
    fn run_worker(&self, entry: &workers::Entry, context: &mut Context) -> Outcome;

    /// Runs what must come between two callbacks.
    fn checkpoint(&self, context: &mut Context);

    /// An error has been printed that nothing dealt with. `is_from_listener` if the program's `error` listener threw it.
    fn after_uncaught(&self, is_from_listener: bool, context: &mut Context);

    /// Adds the host's own primitives to the library's `host` module.
    fn add_primitives(&self, host: &JsObject, context: &mut Context);
}

fn event_loop(context: &Context) -> &'static dyn EventLoop {
    *context.get_data().expect("a run is in progress")
}

pub fn detect_host(program: &Program) -> Host {
    let needs_node = |file| match program.syntax_of(file) {
        Syntax::CommonJs => true,
        Syntax::Html | Syntax::Css | Syntax::Data => false,
        kind => syntax::needs_node(program.text(file), kind == Syntax::TypeScript, library::is_node_module),
    };
    // Beside a page, a script that only Node.js could run is not for this program.
    let mut files = program.file_ids().take(if program.page.is_empty() { usize::MAX } else { 1 });
    program.host.unwrap_or_else(|| {
        if program.syntax() != Syntax::Html && files.any(needs_node) { Host::Node } else { Host::Browser }
    })
}

/// Builds a realm with the repairs, probes and hooks in it. This needs no program, so an idle runner does it ahead.
pub fn new_context() -> JsResult<Context> {
    let mut context = Context::builder()
        .host_hooks(Rc::new(observe::promises::Hooks))
        .job_executor(Rc::new(Jobs))
        .clock(Rc::new(observe::VirtualClock))
        .module_loader(Rc::new(loader::Loader))
        .build()?;
    compat::install(&mut context)?;
    v8::install(&mut context)?;
    observe::install(&mut context)?;
    Ok(context)
}

pub fn run(run: Run, event_loop: &'static dyn EventLoop, context: &mut Context) -> Outcome {
    observe::start(run);
    set_up(event_loop, context);
    event_loop.run(context)
}

fn set_up(event_loop: &'static dyn EventLoop, context: &mut Context) {
    let (host, program) = with(|agent| (agent.run.host, agent.run.program.clone()));
    compat::local_times::set_zone(&program.time_zone);
    v8::set_up(host, &program.time_zone, context);
    context.insert_data(event_loop);
    if let Err(error) = install_common(context).and_then(|()| library::install(context)) {
        stop(Outcome::Crashed { detail: error.to_string() });
    }
}

fn install_common(context: &mut Context) -> JsResult<()> {
    let global = context.global_object();
    console::install(context)?;
    native::define_all(&global, &[("queueMicrotask", callbacks::queue_microtask)], context);
    let performance = JsObject::with_object_proto(context.intrinsics());
    let now = NativeFunction::from_copy_closure_with_captures(performance_now, performance.clone());
    native::define(&performance, "now", native::function("now", 0, now, context));
    native::define(&performance, "timeOrigin", EPOCH_MS as f64);
    native::define(&global, "performance", performance);
    Ok(())
}

fn performance_now(this: &JsValue, _: &[JsValue], performance: &JsObject, _: &mut Context) -> JsResult<JsValue> {
    with(|agent| match agent.run.host {
        _ if this.as_object().as_ref() == Some(performance) => Ok(agent.scheduler().performance_now().into()),
        Host::Browser => Err(native::type_error("Illegal invocation")),
        Host::Node => Err(native::type_error("Value of \"this\" must be of type Performance")),
    })
}

struct Jobs;

impl JobExecutor for Jobs {
    fn enqueue_job(self: Rc<Self>, job: Job, context: &mut Context) {
        match job {
            Job::PromiseJob(job) => with(|agent| agent.promises.unannounced.push(job)),
            Job::AsyncJob(job) => modules::defer(job, context),
            // The collector's clean-up and `Atomics.waitAsync` have nothing to wait for here.
            _ => {}
        }
    }

    fn run_jobs(self: Rc<Self>, _: &mut Context) -> JsResult<()> {
        Ok(())
    }
}
