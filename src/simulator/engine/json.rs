//! `JSON.parse`, with V8's messages, and for the valid text that Boa refuses: nested over 128 deep, or with half a
//! surrogate pair or a number too large for a float.

use boa_engine::{Context, JsArgs, JsNativeError, JsObject, JsResult, JsValue, Source};
use serde::de::IgnoredAny;

use super::{native, replies, wording};

/// https://tc39.es/ecma262/#sec-internalizejsonproperty
const REVIVE: &str = "(function revive(holder, key, reviver) {
    const value = holder[key];
    if (typeof value === 'object' && value !== null) for (const name of Object.keys(value)) {
        const revived = revive(value, name, reviver);
        if (revived === undefined) delete value[name]; else value[name] = revived;
    }
    return typeof reviver === 'function' ? reviver.call(holder, key, value) : value;
})";

pub(super) fn install(context: &mut Context) -> JsResult<()> {
    native::intercept(&native::intrinsic("JSON.parse", context)?, context, parse);
    Ok(())
}

fn parse(this: &JsValue, args: &[JsValue], original: &JsObject, context: &mut Context) -> JsResult<JsValue> {
    let (text, reviver) = (args.get_or_undefined(0).to_string(context)?, args.get_or_undefined(1));
    let parsed = original.call(this, &[text.clone().into(), reviver.clone()], context).or_else(|error| {
        let lossy = text.to_std_string_lossy();
        if let Err(fault) = serde_json::from_str::<IgnoredAny>(&lossy) {
            return Err(JsNativeError::syntax().with_message(wording::json::message(&lossy, &fault)).into());
        }
        match text.to_std_string().is_ok_and(|text| serde_json::from_str::<serde_json::Value>(&text).is_ok()) {
            // The reviver threw.
            true => Err(error),
            false => evaluate(&text.to_std_string_escaped(), reviver, context),
        }
    })?;
    replies::watch(&text, parsed, context)
}

/// Valid JSON means the same as JavaScript, but for one key.
fn evaluate(json: &str, reviver: &JsValue, context: &mut Context) -> JsResult<JsValue> {
    let holder = format!("({{ '': {} }})", json.replace("\"__proto__\":", "[\"__proto__\"]:"));
    let args = [context.eval(Source::from_bytes(&holder))?, native::string(""), reviver.clone()];
    context.eval(Source::from_bytes(REVIVE))?.to_object(context)?.call(&JsValue::undefined(), &args, context)
}
