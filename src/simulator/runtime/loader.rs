//! Finds the module behind a specifier: one of the program's own files or of the host's built-ins, and nothing real.

use std::cell::RefCell;
use std::rc::Rc;

use boa_engine::module::{ModuleLoader, ModuleRequest, Referrer, SyntheticModuleInitializer};
use boa_engine::{
    Context, JsArgs, JsError, JsNativeError, JsObject, JsResult, JsString, JsValue, Module, NativeFunction, Source,
};
use rustc_hash::FxHashMap;

use super::{library, scripts};
use crate::program::{FileId, Host, Syntax, is_path, join_url, name_of};
use crate::simulator::native;
use crate::simulator::observe::scripts::Script;
use crate::simulator::observe::with;
use crate::simulator::stop::stop;
use crate::simulator::syntax::{Goal, module_names};
use crate::trace::{NoticeKind, Outcome};

const SITE: &str = "https://example.test";
const FOLDER: &str = "/app";

/// By a file's path, or by a built-in's name after `node:`.
#[derive(Default)]
struct Known(FxHashMap<String, Module>);

pub struct Loader;

impl ModuleLoader for Loader {
    async fn load_imported_module(
        self: Rc<Self>,
        referrer: Referrer,
        request: ModuleRequest,
        context: &RefCell<&mut Context>,
    ) -> JsResult<Module> {
        let (specifier, context) = (request.specifier().to_std_string_lossy(), &mut **context.borrow_mut());
        let from = referrer.path().map(|path| path.to_string_lossy().into_owned()).unwrap_or_default();
        let (host, program) = with(|agent| (agent.run.host, agent.run.program.clone()));
        let own_root = if host == Host::Node { format!("file://{FOLDER}") } else { SITE.into() };
        let url = [&own_root, FOLDER]
            .iter()
            .find_map(|root| specifier.strip_prefix(root))
            .filter(|rest| rest.starts_with('/'));
        let url = url.unwrap_or(&specifier);
        if !is_path(url) || url.starts_with("//") {
            return once(format!("node:{}", specifier.trim_start_matches("node:")), context, |context| {
                built_in(&specifier, context)
            });
        }
        let path = join_url(&from, url);
        let file = path.as_ref().and_then(|path| program.find_path(path));
        let file = file.ok_or_else(|| not_found(path.as_ref().unwrap_or(&specifier), &from, context))?;
        let wants_json = request.get_attribute("type").is_some_and(|kind| kind == "json");
        if program.file_name(file).ends_with(".json") && !wants_json {
            return Err(needs_attribute(&program.path_of(file), context));
        }
        module_at(file, context)
    }

    fn init_import_meta(self: Rc<Self>, meta: &JsObject, module: &Module, context: &mut Context) {
        let path = module.path().map(|path| path.to_string_lossy().into_owned()).unwrap_or_default();
        let filename = format!("{FOLDER}{path}");
        let (host, is_worker) = with(|agent| (agent.run.host, agent.run.is_worker()));
        let url =
            native::string(&if host == Host::Node { format!("file://{filename}") } else { format!("{SITE}{path}") });
        let resolve = NativeFunction::from_copy_closure_with_captures(
            |_, args, url: &JsValue, context| {
                library::call_export(
                    "web/specifiers",
                    "resolve",
                    &[args.get_or_undefined(0).clone(), url.clone()],
                    context,
                )
            },
            url.clone(),
        );
        let resolve = ("resolve", native::function("resolve", 1, resolve, context).into());
        let properties = match host {
            Host::Browser => vec![("url", url), resolve],
            Host::Node => vec![
                ("dirname", native::string(filename.rsplit_once('/').unwrap_or_default().0)),
                ("filename", native::string(&filename)),
                ("main", (!is_worker && module.path() == Some(&scripts::path_of(FileId::ENTRY))).into()),
                resolve,
                ("url", url),
            ],
        };
        for (name, value) in properties {
            let _ = meta.create_data_property(native::key(name), value, context);
        }
    }
}

fn once(key: String, context: &mut Context, make: impl FnOnce(&mut Context) -> JsResult<Module>) -> JsResult<Module> {
    let known = native::state::<Known>(context);
    if let Some(module) = known.borrow().0.get(&key) {
        return Ok(module.clone());
    }
    make(context).inspect(|module| _ = known.borrow_mut().0.insert(key, module.clone()))
}

/// The one module of a file. A syntax error in it ends the run.
pub fn module_at(file: FileId, context: &mut Context) -> JsResult<Module> {
    let (host, program) = with(|agent| (agent.run.host, agent.run.program.clone()));
    let (name, text) = (program.file_name(file), program.text(file));
    once(name.clone(), context, |context| {
        if name.ends_with(".json") {
            return Module::parse_json(text.into(), context);
        }
        let script = match host {
            Host::Node => scripts::load(file, Goal::CommonJs),
            Host::Browser => with(|agent| agent.load(file, None, &[Goal::Module])),
        };
        let script = script.unwrap_or_else(|outcome| stop(outcome));
        if script.goal == Goal::Module {
            return parse(&script, context);
        }
        let (mut names, filename) =
            (module_names::exported_by_commonjs(text), format!("{FOLDER}/{}", program.path_of(file)));
        names.push("module.exports".into());
        let run = |filename: &JsValue, context: &mut Context| {
            library::call_export("node/resolution", "importFile", std::slice::from_ref(filename), context)
        };
        Ok(synthetic(names, native::string(&filename), run, context))
    })
}

/// The module of a script that is loaded already. If that `is_whole_file`, importing the file gives the same module.
pub fn module_of(script: &Script, is_whole_file: bool, context: &mut Context) -> JsResult<Module> {
    if !is_whole_file {
        return parse(script, context);
    }
    once(with(|agent| agent.run.program.file_name(script.file)), context, |context| parse(script, context))
}

fn parse(script: &Script, context: &mut Context) -> JsResult<Module> {
    Module::parse(Source::from_bytes(&script.code).with_path(&scripts::path_of(script.file)), None, context)
        .map_err(|error| scripts::blame(error, &script.code, None, Goal::Module, context))
}

fn coded(error: JsNativeError, code: &str, context: &mut Context) -> JsError {
    let error = error.into_opaque(context);
    let _ = error.create_data_property(native::key("code"), native::string(code), context);
    JsError::from_opaque(error.into())
}

fn failed_fetch(path: &str) -> JsError {
    native::type_error(format!("Failed to fetch dynamically imported module: {SITE}/{path}"))
}

fn not_found(path: &str, from: &str, context: &mut Context) -> JsError {
    with(|agent| agent.run.notice(NoticeKind::MissingFile, name_of(path, agent.run.program.within())));
    if with(|agent| agent.run.host) == Host::Browser {
        return failed_fetch(path);
    }
    let message = format!("Cannot find module '{FOLDER}/{path}' imported from {FOLDER}{from}");
    coded(JsNativeError::error().with_message(message), "ERR_MODULE_NOT_FOUND", context)
}

fn needs_attribute(path: &str, context: &mut Context) -> JsError {
    if with(|agent| agent.run.host) == Host::Browser {
        return failed_fetch(path);
    }
    let message = format!("Module \"file://{FOLDER}/{path}\" needs an import attribute of \"type: json\"");
    coded(JsNativeError::typ().with_message(message), "ERR_IMPORT_ATTRIBUTE_MISSING", context)
}

fn built_in(specifier: &str, context: &mut Context) -> JsResult<Module> {
    let (host, program) = with(|agent| (agent.run.host, agent.run.program.clone()));
    let exports = match (library::builtin(specifier, context)?, host) {
        (Some(exports), _) => exports,
        (None, Host::Node) => {
            library::call_export("node/commonjs", "resolveBuiltin", &[native::string(specifier)], context)?
        }
        (None, Host::Browser) => stop(Outcome::Unsupported { name: specifier.into() }),
    };
    // Reading a member that is not simulated stops the run, so a getter is read only if the program lists its name.
    let scripts = program.file_ids().filter(|file| !matches!(program.syntax_of(*file), Syntax::Css | Syntax::Data));
    let listed: Vec<&str> = scripts.flat_map(|file| module_names::between_braces(program.text(file))).collect();
    let object = exports.to_object(context)?;
    let is_data = |name: &str| {
        native::own_property(&object, &native::key(name))
            .is_some_and(|own| own.is_data_descriptor() && own.enumerable() == Some(true))
    };
    // As in `import * as fs`, and then `fs.promises`. Those that are refused are not enumerable.
    let is_used = |name: &str| {
        let is_listed =
            native::own_property(&object, &native::key(name)).is_some_and(|own| own.enumerable() == Some(true));
        is_listed && program.mentions_any(&["import *", "import("]) && program.mentions_any(&[&format!(".{name}")])
    };
    let keys = object.own_property_keys(context)?.into_iter().map(|key| key.to_string());
    let names = keys.filter(|name| is_data(name) || listed.contains(&name.as_str()) || is_used(name)).collect();
    Ok(synthetic(names, exports, |exports, _| Ok(exports.clone()), context))
}

/// A module whose default export is what `get` makes of `subject` when it runs, and whose `names` are properties of that.
fn synthetic(
    mut names: Vec<String>,
    subject: JsValue,
    get: fn(&JsValue, &mut Context) -> JsResult<JsValue>,
    context: &mut Context,
) -> Module {
    names.push("default".into());
    names.sort();
    names.dedup();
    let names: Vec<JsString> = names.iter().map(|name| name.as_str().into()).collect();
    let initialise = SyntheticModuleInitializer::from_copy_closure_with_captures(
        move |module, (subject, names): &(JsValue, Vec<JsString>), context| {
            let exports = get(subject, context)?;
            names.iter().try_for_each(|name| {
                match exports.as_object().filter(|_| name != "default" && name != "module.exports") {
                    Some(object) => module.set_export(name, object.get(name.clone(), context)?),
                    None => module.set_export(name, exports.clone()),
                }
            })
        },
        (subject, names.clone()),
    );
    Module::synthetic(&names, initialise, None, None, context)
}
