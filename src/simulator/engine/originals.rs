//! Keeps the host library on the language's own built-ins when a program replaces them, as polyfills do.

use boa_engine::object::builtins::JsProxy;
use boa_engine::property::{PropertyDescriptor, PropertyKey};
use boa_engine::vm::SourcePath;
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue};
use rustc_hash::FxHashMap;

use super::{Engine, native, with};

/// The path that the library's code is compiled under.
pub const LIBRARY_PATH: &str = "host";

const GUARDED: [&str; 11] = [
    "Array",
    "Array.prototype",
    "Function.prototype",
    "JSON",
    "Map.prototype",
    "Object",
    "Object.prototype",
    "Promise",
    "Promise.prototype",
    "Set.prototype",
    "String.prototype",
];

struct Originals {
    globals: JsObject,
    methods: FxHashMap<JsObject, Vec<(PropertyKey, JsObject)>>,
}

/// The original behind each proxy that stands for a replacement, by the proxy's target.
#[derive(Default)]
pub(super) struct Replacements(FxHashMap<JsObject, JsObject>);

pub(super) fn install(context: &mut Context) -> JsResult<()> {
    let objects_in = |owner: &JsObject| -> Vec<(PropertyKey, JsObject)> {
        let keys = owner.borrow().shape().keys();
        keys.into_iter()
            .filter_map(|key| Some((key.clone(), native::peek(owner, &key).found()?.as_object()?)))
            .collect()
    };
    let globals = JsObject::with_null_proto();
    for (name, value) in objects_in(&context.global_object()) {
        native::define(&globals, &name.to_string(), value);
    }
    let mut methods = FxHashMap::default();
    for path in GUARDED {
        let owner = native::intrinsic(path, context)?;
        let mut found = objects_in(&owner);
        found.retain(|(key, method)| method.is_callable() && *key != native::key("constructor"));
        methods.insert(owner, found);
    }
    context.insert_data(Originals { globals, methods });
    Ok(())
}

/// The language's globals, as they were before any program ran.
pub fn globals(context: &Context) -> JsObject {
    context.get_data::<Originals>().map_or_else(JsObject::with_null_proto, |originals| originals.globals.clone())
}

impl Engine {
    /// After a write to `owner`: wraps each method that the program has replaced, so that the library bypasses it.
    pub(super) fn guard_originals(&mut self, owner: &JsObject, context: &mut Context) -> Option<()> {
        for (key, original) in context.get_data::<Originals>()?.methods.get(owner)?.clone() {
            let property = owner.borrow().properties().get(&key);
            let Some((property, replacement)) = property.and_then(|it| Some((it.clone(), it.value()?.as_callable()?)))
            else {
                continue;
            };
            if replacement == original || self.behind_proxies(&replacement) != replacement {
                continue;
            }
            let proxy = JsObject::from(JsProxy::builder(replacement.clone()).apply(apply).build(context).ok()?);
            self.add_alias(&proxy, &replacement, context);
            self.replacements.0.insert(replacement, original);
            let value = PropertyDescriptor::builder().value(proxy).maybe_writable(property.writable());
            owner.define_property_or_throw(key, value, context).ok()?;
        }
        Some(())
    }
}

fn apply(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let replacement = args.get_or_undefined(0).to_object(context)?;
    let caller = context.stack_trace().next().map(|frame| frame.position().path);
    let from_library = matches!(caller, Some(SourcePath::Path(path)) if path.as_os_str() == LIBRARY_PATH);
    let original = with(|engine| engine.replacements.0.get(&replacement).filter(|_| from_library).cloned());
    let arguments = native::list_argument(args, 2, context)?;
    original.unwrap_or(replacement).call(args.get_or_undefined(1), &arguments, context)
}
