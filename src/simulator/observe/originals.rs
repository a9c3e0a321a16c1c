//! Keeps the host library on the language's own built-ins when a program replaces them, as polyfills do.

use boa_engine::property::{PropertyDescriptor, PropertyKey};
use boa_engine::vm::SourcePath;
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue, NativeFunction};
use rustc_hash::FxHashMap;

use crate::simulator::native;

/// The path that the library's code is compiled under.
pub const LIBRARY_PATH: &str = "host";

pub fn is_in_library(frame: &boa_engine::vm::CallFrame) -> bool {
    matches!(frame.position().path, SourcePath::Path(path) if path.as_os_str() == LIBRARY_PATH)
}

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

/// After a write to `owner`: each method that the program has replaced becomes an accessor, which gives the library the original.
pub(super) fn guard(owner: &JsObject, context: &mut Context) -> Option<()> {
    for (key, original) in context.get_data::<Originals>()?.methods.get(owner)?.clone() {
        let replacement = native::own_property(owner, &key).and_then(|property| property.value()?.as_callable());
        let Some(replacement) = replacement.filter(|replacement| *replacement != original) else { continue };
        let get =
            |_: &JsValue, _: &[JsValue], (original, replacement): &(JsObject, JsObject), context: &mut Context| {
                let is_library = context.stack_trace().next().is_some_and(is_in_library);
                Ok(if is_library { original } else { replacement }.clone().into())
            };
        let set = |this: &JsValue, args: &[JsValue], (owner, key): &(JsObject, JsValue), context: &mut Context| {
            let (this, key) = (this.to_object(context)?, key.to_property_key(context)?);
            let property = PropertyDescriptor::builder().value(args.get_or_undefined(0).clone()).writable(true);
            this.define_property_or_throw(key, property.enumerable(this != *owner).configurable(true), context)
                .map(Into::into)
        };
        let get = NativeFunction::from_copy_closure_with_captures(get, (original, replacement));
        let set = NativeFunction::from_copy_closure_with_captures(set, (owner.clone(), key.clone().into()));
        let accessors = PropertyDescriptor::builder()
            .get(native::function("", 0, get, context))
            .set(native::function("", 1, set, context));
        owner.define_property_or_throw(key, accessors, context).ok()?;
    }
    Some(())
}
