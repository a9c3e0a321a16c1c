//! Boa, watched: probes and hooks feed one [`Engine`], which writes the trace.
//!
//! The engine is only ever borrowed through [`with`], and no JavaScript may run during a borrow.

mod accessors;
mod clock;
mod conversions;
mod date_text;
mod dates;
mod delegation;
mod deletion;
mod error_stacks;
pub mod errors;
mod heap;
mod hidden;
mod iterators;
mod json;
mod mutators;
pub mod native;
mod numbers;
pub mod originals;
mod outbox;
mod output;
mod probes;
pub mod promises;
mod regexp_twins;
mod regexps;
mod replies;
pub mod scripts;
pub mod shield;
mod sorting;
mod stack;
pub mod stack_lines;
mod wording;

use std::cell::RefCell;
use std::rc::Rc;

use boa_engine::optimizer::OptimizerOptions;
use boa_engine::{Context, JsResult, js_string};

pub use clock::EPOCH_MS;
pub use hidden::StartOver;
pub use outbox::Outbox;
pub use output::{Stop, stop};

use super::agenda::Agenda;
use super::choices::Choices;
use super::modules::Loader;
use super::worker::Purpose;
use crate::program::{Host, Limits, Program};
use crate::trace::{Guess, LineIndex, Record};

pub struct Engine {
    pub program: Rc<Program>,
    pub host: Host,
    pub agenda: Agenda,
    pub choices: Choices,
    pub promises: promises::Promises,
    pub clock: clock::Clock,
    /// The specifier of the `import()` that is being called.
    pub importing: Option<String>,
    lines: LineIndex,
    output: output::Output,
    code: scripts::Code,
    stack: stack::Stack,
    heap: heap::Heap,
    delegations: delegation::Delegations,
    replies: replies::Replies,
    error_stacks: error_stacks::ErrorStacks,
    replacements: originals::Replacements,
}

thread_local! {
    static ENGINE: RefCell<Option<Engine>> = const { RefCell::new(None) };
}

pub fn with<T>(action: impl FnOnce(&mut Engine) -> T) -> T {
    ENGINE.with_borrow_mut(|engine| action(engine.as_mut().expect("a run is in progress")))
}

/// As [`with`], for native code: first takes the calls that have left off the stack.
pub fn synced<T>(context: &mut Context, action: impl FnOnce(&mut Engine, &mut Context) -> T) -> T {
    with(|engine| {
        engine.sync(native::depth(context));
        action(engine, context)
    })
}

/// Builds a realm with the probes and hooks in it. This needs no program, so an idle worker does it ahead.
pub fn new_context() -> JsResult<Context> {
    let hooks = Rc::new(promises::Hooks);
    let mut context = Context::builder()
        .host_hooks(hooks.clone())
        .job_executor(hooks)
        .clock(Rc::new(clock::VirtualClock))
        .module_loader(Rc::new(Loader::default()))
        .build()?;
    // The entry probe throws a catchable error well before Boa's own limits, which cannot be caught.
    context.runtime_limits_mut().set_recursion_limit(stack::MAX_DEPTH * 6);
    context.runtime_limits_mut().set_stack_size_limit(usize::MAX);
    context.runtime_limits_mut().set_backtrace_limit(0);
    context.set_optimizer_options(OptimizerOptions::empty());
    let promise = context.intrinsics().constructors().promise().constructor();
    for proposal in [js_string!("allKeyed"), js_string!("allSettledKeyed")] {
        promise.delete_property_or_throw(proposal, &mut context)?;
    }
    accessors::install(&mut context)?;
    probes::install(&mut context)?;
    promises::install(&mut context)?;
    errors::install(&mut context)?;
    json::install(&mut context)?;
    shield::install(&mut context)?;
    error_stacks::install(&mut context)?;
    sorting::install(&mut context)?;
    regexps::install(&mut context)?;
    conversions::install(&mut context)?;
    numbers::install(&mut context)?;
    deletion::install(&mut context)?;
    mutators::install(&mut context)?;
    stack::install(&mut context)?;
    heap::install(&mut context)?;
    clock::install(&mut context)?;
    dates::install(&mut context)?;
    originals::install(&mut context)?;
    Ok(context)
}

pub fn start(program: Program, host: Host, limits: Limits, outbox: &Outbox, purpose: Purpose) {
    begin(Rc::new(program), host, output::Output::new(outbox.begin_run(), limits, purpose));
}

/// After [`StartOver`]: runs the program again with no global hidden. What has been recorded is not sent twice.
pub fn start_over() {
    let Engine { program, host, output, .. } = ENGINE.take().expect("a run is in progress");
    begin(program, host, output.replay());
    with(|engine| engine.code.hidden.is_forbidden = true);
}

fn begin(program: Rc<Program>, host: Host, output: output::Output) {
    let what_if = if let Purpose::Search(what_if) = output.purpose { what_if } else { None };
    let choices = Choices::new(&program.choices, what_if);
    let costs = clock::Costs::new(choices.change_of(Guess::Code));
    let mut engine = Engine {
        host,
        agenda: Agenda::default(),
        choices,
        promises: Default::default(),
        clock: clock::Clock::new(&program.time_zone, costs),
        importing: None,
        lines: LineIndex::new(&program.source),
        output,
        code: Default::default(),
        stack: Default::default(),
        heap: Default::default(),
        delegations: Default::default(),
        replies: Default::default(),
        error_stacks: Default::default(),
        replacements: Default::default(),
        program,
    };
    engine.record(Record::Host(host));
    ENGINE.set(Some(engine));
}

/// Lets go of everything that the run kept alive.
pub fn finish() {
    drop(ENGINE.take());
}
