//! The text that stands for a function, error, date, regular expression or boxed value, before its properties.

use boa_engine::builtins::date::Date;
use boa_engine::builtins::error::Error;
use boa_engine::builtins::regexp::RegExp;
use boa_engine::object::builtins::{JsArrayBuffer, JsDate, JsRegExp, JsSharedArrayBuffer};
use boa_engine::property::{PropertyDescriptor, PropertyKey};
use boa_engine::{Context, JsBigInt, JsObject, JsResult, JsString, JsSymbol, JsValue};

use super::inspect::inspect;
use crate::program::Host;
use crate::simulator::native;
use crate::simulator::native::{enumerable_keys, own_property};
use crate::simulator::observe::{errors, with};

const MOST_BYTES: usize = 50;
/// The globals that Node.js lists, in its order.
#[rustfmt::skip]
const NODE_GLOBALS: [&str; 15] = [
    "global", "clearImmediate", "setImmediate", "clearInterval", "clearTimeout", "setInterval", "setTimeout",
    "queueMicrotask", "structuredClone", "atob", "btoa", "performance", "fetch", "crypto", "navigator",
];

/// Empty for other objects. `keys` loses the properties that the text shows, and gains those shown although hidden.
pub fn heading(
    object: &JsObject,
    class: Option<&str>,
    keys: &mut Vec<PropertyKey>,
    context: &mut Context,
) -> JsResult<String> {
    let error_prototype = context.intrinsics().constructors().error().prototype();
    let mut prototypes = native::with_prototypes(object).skip(1);
    let subclass_of = |base| class.filter(|class| *class != base).map(|class| format!("{class} ")).unwrap_or_default();
    Ok(if object.is_callable() {
        function(object, class.unwrap_or("Function"), context)
    } else if object.is::<Error>() || prototypes.any(|prototype| prototype == error_prototype) {
        error(object, class.unwrap_or("Error"), keys, context)?
    } else if object.is::<Date>() {
        let text = JsDate::from_object(object.clone())?.to_iso_string(context).ok().and_then(|text| text.as_string());
        subclass_of("Date") + &text.map_or("Invalid Date".into(), |text| text.to_std_string_lossy())
    } else if object.is::<RegExp>() {
        subclass_of("RegExp") + &JsRegExp::from_object(object.clone())?.to_string(context)?
    } else if let Some((kind, value)) = unboxed(object).filter(|_| class != Some("Object")) {
        format!("[{kind}: {}]", inspect(&value, None, context)?)
    } else {
        String::new()
    })
}

fn unboxed(object: &JsObject) -> Option<(&'static str, JsValue)> {
    (object.downcast_ref::<f64>().map(|it| ("Number", (*it).into())))
        .or_else(|| object.downcast_ref::<bool>().map(|it| ("Boolean", (*it).into())))
        .or_else(|| object.downcast_ref::<JsString>().map(|it| ("String", it.clone().into())))
        .or_else(|| object.downcast_ref::<JsSymbol>().map(|it| ("Symbol", it.clone().into())))
        .or_else(|| object.downcast_ref::<JsBigInt>().map(|it| ("BigInt", it.clone().into())))
}

fn function(function: &JsObject, class: &str, context: &mut Context) -> String {
    let name_of = |function: &JsObject| {
        own_property(function, &native::key("name"))?.value()?.as_string().filter(|name| !name.is_empty())
    };
    let name = name_of(function).map(|name| name.to_std_string_lossy());
    if !with(|agent| agent.is_class(function, context)) {
        let (kind, after) =
            if class.ends_with("Function") { (class, String::new()) } else { ("Function", format!(" {class}")) };
        return name.map_or(format!("[{kind} (anonymous)]{after}"), |name| format!("[{kind}: {name}]{after}"));
    }
    let parent = function
        .prototype()
        .and_then(|parent| name_of(&parent))
        .map(|parent| format!(" extends {}", parent.to_std_string_lossy()));
    format!("[class {}{}]", name.unwrap_or("(anonymous)".into()), parent.unwrap_or_default())
}

fn error(error: &JsObject, class: &str, keys: &mut Vec<PropertyKey>, context: &mut Context) -> JsResult<String> {
    let [stack, name, message] = ["stack", "name", "message"]
        .map(|key| Some(error.get(native::key(key), context).ok()?.as_string()?.to_std_string_lossy()));
    let stack =
        stack.filter(|stack| !stack.is_empty()).unwrap_or_else(|| errors::heading(name.clone(), message.clone()));
    let is_shown = |key: &PropertyKey| {
        [("name", &name), ("message", &message), ("stack", &None)]
            .iter()
            .any(|(own, text)| *key == native::key(own) && text.as_ref().is_none_or(|text| stack.contains(text)))
    };
    keys.retain(|key| !is_shown(key));
    let is_hidden = |key: &PropertyKey| own_property(error, key).is_some_and(|own| own.enumerable() != Some(true));
    keys.extend(["cause", "errors"].map(native::key).into_iter().filter(is_hidden));

    let name = name.unwrap_or_else(|| "Error".into());
    let rest = stack.strip_prefix(&name).filter(|rest| rest.is_empty() || rest.starts_with([':', '\n']));
    let stack = match rest.filter(|_| name.ends_with("Error")) {
        Some(rest) if class.contains(&name) => format!("{class}{rest}"),
        Some(rest) => format!("{class} [{name}]{rest}"),
        None => stack,
    };
    Ok(if stack.contains("\n    at ") { stack } else { format!("[{stack}]") })
}

/// The entries of an `ArrayBuffer`.
pub fn bytes(buffer: &JsObject) -> JsResult<Vec<String>> {
    let data = match JsSharedArrayBuffer::from_object(buffer.clone()) {
        Ok(shared) => shared.to_vec(),
        Err(_) => JsArrayBuffer::from_object(buffer.clone())?.to_vec().unwrap_or_default(),
    };
    let shown: Vec<String> = data.iter().take(MOST_BYTES).map(|byte| format!("{byte:02x}")).collect();
    let hidden = data.len() - shown.len();
    let more = super::inspect::more(hidden, "byte").map(|more| format!(" {more}")).unwrap_or_default();
    Ok(vec![format!("[Uint8Contents]: <{}{more}>", shown.join(" ")), format!("[byteLength]: {}", data.len())])
}

/// The host's globals are hidden getters here, so under Node.js a copy that lists them stands for the global object.
pub fn shown_for(object: JsObject, context: &mut Context) -> JsResult<JsObject> {
    if object != context.global_object() || with(|agent| agent.run.host) != Host::Node {
        return Ok(object);
    }
    let copy = JsObject::with_object_proto(context.intrinsics());
    native::set_tag(&copy, "global");
    let any_function = context.intrinsics().constructors().function().prototype();
    for key in NODE_GLOBALS.map(native::key).into_iter().chain(enumerable_keys(&object, true)) {
        let property = PropertyDescriptor::builder().enumerable(true).configurable(true);
        let property = match key.to_string().as_str() {
            "global" => property.value(copy.clone()),
            "performance" => property.get(any_function.clone()).set(any_function.clone()),
            "crypto" | "navigator" => property.get(any_function.clone()),
            _ => property.value(object.get(key.clone(), context)?),
        };
        copy.define_property_or_throw(key, property, context)?;
    }
    Ok(copy)
}
