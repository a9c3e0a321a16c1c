//! Boa refuses some valid JSON: nested over 128 deep, or with half a surrogate pair or a number too large for a float.

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue, Source};
use serde::de::IgnoredAny;

use crate::simulator::native;

/// https://tc39.es/ecma262/#sec-internalizejsonproperty
const REVIVE: &str = "(function revive(holder, key, reviver) {
    const value = holder[key];
    if (typeof value === 'object' && value !== null) for (const name of Object.keys(value)) {
        const revived = revive(value, name, reviver);
        if (revived === undefined) delete value[name]; else value[name] = revived;
    }
    return typeof reviver === 'function' ? reviver.call(holder, key, value) : value;
})";

pub fn install(context: &mut Context) -> JsResult<()> {
    native::intercept_at("JSON.parse", context, parse)?;
    Ok(())
}

fn parse(this: &JsValue, args: &[JsValue], original: &JsObject, context: &mut Context) -> JsResult<JsValue> {
    let (text, reviver) = (args.get_or_undefined(0).to_string(context)?, args.get_or_undefined(1));
    if let Some(value) = (!reviver.is_callable()).then(|| super::large_json::read(&text, context)).flatten() {
        return Ok(value);
    }
    original.call(this, &[text.clone().into(), reviver.clone()], context).or_else(|error| {
        let is_valid = serde_json::from_str::<IgnoredAny>(&text.to_std_string_lossy()).is_ok();
        let is_from_reviver =
            || text.to_std_string().is_ok_and(|text| serde_json::from_str::<serde_json::Value>(&text).is_ok());
        if is_valid && !is_from_reviver() {
            evaluate(&text.to_std_string_escaped(), reviver, context)
        } else {
            Err(error)
        }
    })
}

/// Valid JSON means the same as JavaScript, but for one key.
fn evaluate(json: &str, reviver: &JsValue, context: &mut Context) -> JsResult<JsValue> {
    let holder = format!("({{ '': {} }})", json.replace("\"__proto__\":", "[\"__proto__\"]:"));
    let args = [context.eval(Source::from_bytes(&holder))?, native::string(""), reviver.clone()];
    context.eval(Source::from_bytes(REVIVE))?.to_object(context)?.call(&JsValue::undefined(), &args, context)
}

#[test]
fn smallest_program() {
    super::check("JSON.parse('[1e999]')[0]", "Infinity");
}
