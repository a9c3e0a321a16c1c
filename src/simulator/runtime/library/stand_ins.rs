//! What stands for a real API that is not simulated. It passes a test for that API, and stops the run when it is used.

use boa_engine::object::FunctionObjectBuilder;
use boa_engine::object::builtins::JsProxy;
use boa_engine::property::{PropertyDescriptor, PropertyKey};
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsString, JsSymbol, JsValue, NativeFunction};

use crate::simulator::native;
use crate::simulator::observe::with;
use crate::simulator::runtime::console::CUSTOM_INSPECTION;
use crate::simulator::stop::stop;
use crate::trace::Outcome;

/// A global, which may be a class or a function.
pub fn function(name: &str, context: &mut Context) -> JsResult<JsValue> {
    let body = NativeFunction::from_fn_ptr(|_, _, _| Ok(JsValue::undefined()));
    let target = FunctionObjectBuilder::new(context.realm(), body).name(name).constructor(true).build();
    native::define(&target, "prototype", object(name, context)?);
    Ok(JsProxy::builder(target.into()).apply(refuse).construct(refuse).get(read).build(context)?.into())
}

/// A property's value, such as `process.stdin`. Printing it is a use too.
pub fn object(name: &str, context: &mut Context) -> JsResult<JsValue> {
    let target = JsObject::with_object_proto(context.intrinsics());
    native::define(&target, "name", native::string(name));
    let inspect = NativeFunction::from_copy_closure_with_captures(
        |_, _, target: &JsObject, context| refuse(&JsValue::undefined(), &[target.clone().into()], context),
        target.clone(),
    );
    let key = JsSymbol::new(Some(JsString::from(CUSTOM_INSPECTION))).ok_or_else(|| native::type_error("No symbol"))?;
    let property = PropertyDescriptor::builder().value(native::function("", 0, inspect, context));
    target.insert_property(key, property.writable(true).enumerable(false).configurable(true));
    let proxy =
        JsProxy::builder(target.clone()).get(read).set(refuse).has(refuse).own_keys(refuse).get_prototype_of(refuse);
    let proxy = JsObject::from(proxy.build(context)?);
    with(|agent| agent.add_alias(&proxy, &target, context));
    Ok(proxy.into())
}

/// Lets through what `instanceof`, `extends` and a check of an object's kind ask for.
fn read(this: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (target, key) = (args[0].to_object(context)?, args.get_or_undefined(1).to_property_key(context)?);
    let is_harmless = match &key {
        PropertyKey::Symbol(symbol) => [JsSymbol::has_instance(), JsSymbol::to_string_tag()].contains(symbol),
        _ => target.is_callable() && ["prototype", "name"].map(native::key).contains(&key),
    };
    if is_harmless { target.get(key, context) } else { refuse(this, args, context) }
}

fn refuse(_: &JsValue, args: &[JsValue], _: &mut Context) -> JsResult<JsValue> {
    let name = args[0].as_object().and_then(|target| native::peek_text(&target, "name"));
    stop(Outcome::Unsupported { name: name.unwrap_or_default() })
}
