//! Loads the JavaScript half of the hosts, `assets/host/`, one module at a time as programs reach for it.
//! `docs/host-api.md` is the contract.

pub mod arguments;
mod buffers;
mod ciphers;
mod crunching;
pub mod links;
mod parcels;
mod primitives;
mod requests;
mod stand_ins;
mod values;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;
use std::sync::LazyLock;

use boa_engine::property::PropertyDescriptor;
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue, NativeFunction, Source as BoaSource};
use include_dir::{Dir, include_dir};
use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::scripts;
use crate::program::Host;
use crate::simulator::native;
use crate::simulator::observe::{originals, synced, with};
use crate::simulator::syntax::Goal;
use crate::trace::{Event, Level};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/host");

thread_local! {
/// Each module's repaired code, which serves every run of this process.
static WRAPPERS: RefCell<FxHashMap<String, Rc<str>>> = RefCell::default();
}

/// Globals of the window that a program more likely meant as variables of its own.
const EVERYDAY_WORDS: [&str; 13] = [
    "name", "status", "length", "parent", "top", "frames", "close", "closed", "focus", "blur", "event", "origin",
    "history",
];

#[derive(Default, Deserialize)]
#[serde(default)]
struct Index {
    globals: BTreeMap<String, Vec<String>>,
    modules: BTreeMap<String, String>,
    methods: BTreeMap<String, Vec<String>>,
    unsupported: Vec<String>,
}

fn file(path: &str) -> Option<&'static str> {
    FILES.get_file(path)?.contents_utf8()
}

fn read_indices(folders: &[&str]) -> Vec<Index> {
    let texts = folders.iter().filter_map(|folder| file(&format!("{folder}/index.json")));
    texts.map(|text| serde_json::from_str(text).expect("the built-in indices are valid")).collect()
}

/// Those of the running thread.
fn own_indices() -> &'static [Index] {
    static WORKER: LazyLock<Vec<Index>> = LazyLock::new(|| read_indices(&["intl", "web", "worker"]));
    let (host, is_worker) = with(|agent| (agent.run.host, agent.run.is_worker()));
    if is_worker && host == Host::Browser { &WORKER } else { indices(host) }
}

fn indices(host: Host) -> &'static [Index] {
    static BROWSER: LazyLock<Vec<Index>> = LazyLock::new(|| read_indices(&["intl", "web", "dom", "browser"]));
    static NODE: LazyLock<Vec<Index>> = LazyLock::new(|| read_indices(&["intl", "web", "node"]));
    if host == Host::Node { &NODE } else { &BROWSER }
}

/// Whether a program that uses `name` was likely written for `host`.
pub fn is_typical_of(host: Host, name: &str) -> bool {
    let built_in_rust: &[&str] = match host {
        Host::Browser => &["window", "self", "requestAnimationFrame", "cancelAnimationFrame", "requestIdleCallback"],
        Host::Node => &["require", "module", "global", "__dirname", "__filename"],
    };
    let mut in_library = indices(host).iter().flat_map(|index| index.globals.values().flatten());
    built_in_rust.contains(&name) || (!EVERYDAY_WORDS.contains(&name) && in_library.any(|global| global == name))
}

fn module_path(host: Host, specifier: &str) -> Option<&'static str> {
    let specifier = specifier.strip_prefix("node:").filter(|_| host == Host::Node).unwrap_or(specifier);
    indices(host).iter().find_map(|index| index.modules.get(specifier)).map(String::as_str)
}

pub fn is_node_module(specifier: &str) -> bool {
    module_path(Host::Node, specifier).is_some() && module_path(Host::Browser, specifier).is_none()
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Hook {
    Error,
    UnhandledRejection,
    RejectionHandled,
    Lifecycle,
    Parsed,
    Action,
    Frame,
    LongTask,
    Print,
    #[serde(rename = "beforeExit")]
    BeforeExit,
    Exit,
}

#[derive(Default)]
struct Library {
    /// Each module's `module` object.
    modules: FxHashMap<String, JsObject>,
    hooks: FxHashMap<Hook, JsObject>,
    globals: FxHashMap<&'static str, JsValue>,
}

/// The global object, or for a name such as `performance.timing` the object before its dot.
fn owner_of(name: &str, context: &mut Context) -> JsResult<JsObject> {
    match name.rsplit_once('.') {
        Some((owner, _)) => native::intrinsic(owner, context),
        None => Ok(context.global_object()),
    }
}

pub fn install(context: &mut Context) -> JsResult<()> {
    if with(|agent| agent.run.host) == Host::Node {
        define_lazily(&native::intrinsic("console", context)?, Some("node/console-class"), "Console", context);
    }
    for index in own_indices() {
        for name in &index.unsupported {
            define_lazily(&owner_of(name, context)?, None, name, context);
        }
        for (module, names) in &index.globals {
            for name in names {
                define_lazily(&owner_of(name, context)?, Some(module), name, context);
            }
        }
        for (module, paths) in &index.methods {
            for path in paths {
                let Some((owner, name)) = path.rsplit_once('.') else { continue };
                let body = move |this: &JsValue, args: &[JsValue], context: &mut Context| {
                    export(module, path, context)?.to_object(context)?.call(this, args, context)
                };
                let method = native::function(
                    name,
                    usize::from(["localeCompare", "fromAsync"].contains(&name)),
                    NativeFunction::from_copy_closure(body),
                    context,
                );
                native::define(&native::intrinsic(owner, context)?, name, method);
            }
        }
    }
    Ok(())
}

/// A global that loads its module when first used. It stays an accessor, since Boa's inline caches do not
/// notice one that turns into data.
fn define_lazily(owner: &JsObject, module: Option<&'static str>, name: &'static str, context: &Context) {
    let get = move |_: &JsValue, _: &[JsValue], context: &mut Context| {
        let library = native::state::<Library>(context);
        if let Some(value) = library.borrow().globals.get(name) {
            return Ok(value.clone());
        }
        let value = match module {
            Some(module) => export(module, name, context)?,
            None => stand_ins::function(name, context)?,
        };
        if live_exports(module, name, context)?.is_none() {
            library.borrow_mut().globals.insert(name, value.clone());
        }
        Ok(value)
    };
    let set = move |_: &JsValue, args: &[JsValue], context: &mut Context| {
        let value = args.get_or_undefined(0).clone();
        match live_exports(module, name, context)? {
            Some(exports) => _ = exports.set(native::key(name), value, false, context)?,
            None => _ = native::state::<Library>(context).borrow_mut().globals.insert(name, value),
        }
        Ok(JsValue::undefined())
    };
    let (get, set) = (NativeFunction::from_copy_closure(get), NativeFunction::from_copy_closure(set));
    let accessors = PropertyDescriptor::builder()
        .get(native::function(name, 0, get, context))
        .set(native::function(name, 1, set, context));
    let key = name.rsplit_once('.').map_or(name, |(_, key)| key);
    owner.insert_property(native::key(key), accessors.configurable(true).enumerable(false));
}

fn live_exports(module: Option<&str>, name: &str, context: &mut Context) -> JsResult<Option<JsObject>> {
    let Some(module) = module else { return Ok(None) };
    let exports = require(module, context)?.to_object(context)?;
    Ok((name.starts_with("on") || native::peek(&exports, &native::key(name)).found().is_none()).then_some(exports))
}

pub fn require(path: &str, context: &mut Context) -> JsResult<JsValue> {
    let library = native::state::<Library>(context);
    let known = library.borrow().modules.get(path).cloned();
    let module = match known {
        Some(module) => module,
        None => {
            let module = JsObject::with_null_proto();
            library.borrow_mut().modules.insert(path.into(), module.clone());
            run_module(path, &module, context)?;
            module
        }
    };
    module.get(native::key("exports"), context)
}

/// The exports of a module, if the program has had need of it.
fn loaded(path: &str, context: &mut Context) -> Option<JsObject> {
    let module = native::state::<Library>(context).borrow().modules.get(path).cloned()?;
    native::peek(&module, &native::key("exports")).found()?.as_object()
}

fn run_module(path: &str, module: &JsObject, context: &mut Context) -> JsResult<()> {
    if path == "host" {
        native::define(module, "exports", primitives::host_object(context)?);
        return Ok(());
    }
    let code =
        file(&format!("{path}.js")).ok_or_else(|| native::type_error(format!("The host has no module {path}")))?;
    let exports = JsObject::with_object_proto(context.intrinsics());
    native::define(module, "exports", exports.clone());
    let require =
        NativeFunction::from_fn_ptr(|_, args, context| require(&native::text_argument(args, 0, context)?, context));
    let originals = originals::globals(context);
    let wrapper =
        WRAPPERS.with_borrow_mut(|known| known.entry(path.into()).or_insert_with(|| wrap(code, &originals)).clone());
    let wrapper = context.eval(BoaSource::from_bytes(&*wrapper).with_path(Path::new(originals::LIBRARY_PATH)))?;
    let args = [module.clone(), exports, native::function("require", 1, require, context), originals];
    wrapper.to_object(context)?.call(&JsValue::undefined(), &args.map(Into::into), context)?;
    Ok(())
}

/// The language's globals are parameters, since a program's own `function Map` must not become the library's.
fn wrap(code: &str, originals: &JsObject) -> Rc<str> {
    let mut names: Vec<String> = originals.borrow().shape().keys().iter().map(ToString::to_string).collect();
    names.retain(|name| name.starts_with(char::is_uppercase) && code.contains(name));
    let parameters = format!("module, exports, require, {{ {} }}", names.join(", "));
    scripts::repaired(&format!("\"use strict\"; (function ({parameters}) {{ {{ {code}\n}} }})"), Goal::Script).into()
}

fn export(module: &str, name: &str, context: &mut Context) -> JsResult<JsValue> {
    require(module, context)?.to_object(context)?.get(native::key(name), context)
}

pub fn call_export(module: &str, name: &str, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    export(module, name, context)?.to_object(context)?.call(&JsValue::undefined(), args, context)
}

/// The exports of a specifier that programs can import.
pub fn builtin(specifier: &str, context: &mut Context) -> JsResult<Option<JsValue>> {
    module_path(with(|agent| agent.run.host), specifier).map(|path| require(path, context)).transpose()
}

pub fn has_hook(hook: Hook, context: &mut Context) -> bool {
    native::state::<Library>(context).borrow().hooks.contains_key(&hook)
}

/// Prints, unless the library passes this thread's output on to another.
pub fn print(level: Level, text: String, context: &mut Context) -> JsResult<()> {
    if !has_hook(Hook::Print, context) {
        synced(context, |agent, _| agent.print(level, text));
        return Ok(());
    }
    synced(context, |agent, _| agent.step(Event::Relay));
    let stream = native::string(if level == Level::Log { "stdout" } else { "stderr" });
    call_hook(Hook::Print, &[stream, native::string(&text)], context).map(drop)
}

/// Gives `undefined` if no loaded module listens.
pub fn call_hook(hook: Hook, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let handler = native::state::<Library>(context).borrow().hooks.get(&hook).cloned();
    handler.map_or(Ok(JsValue::undefined()), |handler| handler.call(&JsValue::undefined(), args, context))
}
