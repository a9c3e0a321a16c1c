//! ES modules. They can import the host's built-ins and the program's own files, and nothing real.

use std::cell::RefCell;
use std::pin::pin;
use std::rc::Rc;
use std::task::Waker;

use boa_engine::builtins::promise::PromiseState;
use boa_engine::job::NativeAsyncJob;
use boa_engine::module::{ModuleLoader, ModuleRequest, Referrer, SyntheticModuleInitializer};
use boa_engine::object::builtins::JsPromise;
use boa_engine::property::PropertyKey;
use boa_engine::{Context, JsError, JsObject, JsResult, JsString, JsValue, Module, Source as BoaSource, js_string};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{callbacks, library, scripts};
use crate::program::Host;
use crate::simulator::native;
use crate::simulator::observe::{self, Agent, synced, with};
use crate::simulator::schedule::Task;
use crate::simulator::stop::stop;
use crate::simulator::syntax::Goal;
use crate::trace::{CardId, CardKind, Guess, Job, NS_PER_MS, Outcome, Queue, Source, Trigger};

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

/// Runs a module until it ends or awaits. `unchecked` is its original text, if that may not be valid.
pub fn evaluate(code: &str, unchecked: Option<&str>, context: &mut Context) {
    let modules = native::state::<Modules>(context);
    with(|agent| agent.promises.is_watching = false);
    let started = parse(code, unchecked, context).and_then(|module| {
        modules.borrow_mut().loading = Some(Vec::new());
        let loaded = module.load(context);
        while let Some(job) = { modules.borrow_mut().loading.as_mut().and_then(Vec::pop) } {
            poll(job, context);
        }
        modules.borrow_mut().loading = None;
        if let PromiseState::Rejected(reason) = loaded.state() {
            return Err(JsError::from_opaque(reason));
        }
        module.link(context)?;
        module.evaluate(context)
    });
    with(|agent| agent.promises.is_watching = true);
    let started = started.map(|promise| {
        if let PromiseState::Rejected(reason) = promise.state() {
            observe::errors::thrown_value(JsError::from_opaque(reason), context);
        }
        modules.borrow_mut().evaluating.push(promise);
        JsValue::undefined()
    });
    callbacks::finish(started, context);
}

fn parse(code: &str, unchecked: Option<&str>, context: &mut Context) -> JsResult<Module> {
    Module::parse(BoaSource::from_bytes(code), None, context)
        .map_err(|error| scripts::blame(error, code, unchecked, Goal::Module, context))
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
        let load = move |context: &mut Context| job.take().into_iter().for_each(|job| poll(job, context));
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

#[derive(Default)]
pub struct Loader(RefCell<FxHashMap<String, Module>>);

impl ModuleLoader for Loader {
    async fn load_imported_module(
        self: Rc<Self>,
        _: Referrer,
        request: ModuleRequest,
        context: &RefCell<&mut Context>,
    ) -> JsResult<Module> {
        let specifier = request.specifier().to_std_string_lossy();
        let name = specifier.trim_start_matches("node:");
        if let Some(module) = self.0.borrow().get(name) {
            return Ok(module.clone());
        }
        let module = load(&specifier, &mut context.borrow_mut())?;
        self.0.borrow_mut().insert(name.into(), module.clone());
        Ok(module)
    }

    fn init_import_meta(self: Rc<Self>, meta: &JsObject, _: &Module, _: &mut Context) {
        let (host, name) = with(|agent| (agent.run.host, agent.run.program.name.clone()));
        let properties = match host {
            Host::Browser => vec![("url", format!("https://example.test/{name}"))],
            Host::Node => vec![
                ("url", format!("file:///app/{name}")),
                ("dirname", "/app".into()),
                ("filename", format!("/app/{name}")),
            ],
        };
        properties.into_iter().for_each(|(name, value)| native::define(meta, name, native::string(&value)));
    }
}

fn load(specifier: &str, context: &mut Context) -> JsResult<Module> {
    let (host, program) = with(|agent| (agent.run.host, agent.run.program.clone()));
    if let Some(text) = specifier.strip_prefix("./").and_then(|name| program.files.get(name)) {
        return match specifier.ends_with(".json") {
            true => Module::parse_json(text.as_str().into(), context),
            false => parse(&scripts::repaired(text, Goal::Module), Some(text), context),
        };
    }
    let exports = match (library::builtin(specifier, context)?, host) {
        (Some(exports), _) => exports,
        (None, Host::Node) => {
            library::call_export("node/commonjs", "resolveBuiltin", &[native::string(specifier)], context)?
        }
        (None, Host::Browser) => stop(Outcome::Unsupported { name: specifier.into() }),
    };
    let exports = exports.to_object(context)?;
    // Reading a member that is not simulated stops the run, so a getter is read only if the program lists its name.
    let imports: Vec<&str> =
        program.source.split('{').filter_map(|rest| rest.split_once('}')).map(|(names, _)| names).collect();
    let is_listed = |name: &str| {
        imports.iter().flat_map(|names| names.split(',')).any(|item| item.split_whitespace().next() == Some(name))
    };
    let is_mentioned = |name: &JsString| *name != js_string!("default") && is_listed(&name.to_std_string_lossy());
    let is_data = |key: &PropertyKey| {
        exports
            .borrow()
            .properties()
            .get(key)
            .is_some_and(|own| own.is_data_descriptor() && own.enumerable() == Some(true))
    };
    let keys = exports.own_property_keys(context)?.into_iter();
    let mut names: Vec<JsString> = keys
        .filter_map(|key| match &key {
            PropertyKey::String(name) if is_mentioned(name) || (is_data(&key) && *name != js_string!("default")) => {
                Some(name.clone())
            }
            _ => None,
        })
        .collect();
    names.push(js_string!("default"));
    let initialise = SyntheticModuleInitializer::from_copy_closure_with_captures(
        |module, (exports, names): &(JsObject, Vec<JsString>), context| {
            names.iter().try_for_each(|name| {
                let value = if *name == js_string!("default") {
                    exports.clone().into()
                } else {
                    exports.get(name.clone(), context)?
                };
                module.set_export(name, value)
            })
        },
        (exports.clone(), names.clone()),
    );
    Ok(Module::synthetic(&names, initialise, None, None, context))
}
