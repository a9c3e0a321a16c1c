//! Reads a primitive's arguments as the types that `assets/host.d.ts` declares. Anything else is a fault of ours, which
//! the program must not be able to catch.

use boa_engine::object::builtins::JsUint8Array;
use boa_engine::{Context, JsArgs, JsResult, JsValue};
use serde::de::DeserializeOwned;

use crate::simulator::schedule::Ticket;
use crate::simulator::stop::stop;
use crate::trace::Outcome;

pub fn refuse(value: &JsValue, expected: &str) -> ! {
    stop(Outcome::Crashed { detail: format!("The host library gave {} for {expected}", value.display()) })
}

/// One of an enum's names.
pub fn name<T: DeserializeOwned>(args: &[JsValue], index: usize) -> T {
    let value = args.get_or_undefined(index);
    let named = value.as_string().and_then(|name| serde_json::from_value(name.to_std_string_lossy().into()).ok());
    named.unwrap_or_else(|| refuse(value, std::any::type_name::<T>()))
}

pub fn whole_number(args: &[JsValue], index: usize) -> u32 {
    let value = args.get_or_undefined(index);
    value.as_i32().and_then(|number| number.try_into().ok()).unwrap_or_else(|| refuse(value, "a whole number"))
}

/// Work that has not begun, or is over, has no id.
pub fn ticket(args: &[JsValue]) -> Option<Ticket> {
    (!args.get_or_undefined(0).is_null_or_undefined()).then(|| whole_number(args, 0))
}

pub fn duration_ns(args: &[JsValue], index: usize, context: &mut Context) -> u64 {
    let value = args.get_or_undefined(index);
    let duration_ns = value.is_number().then(|| crate::simulator::native::duration_ns(value, context).ok());
    duration_ns.flatten().unwrap_or_else(|| refuse(value, "milliseconds"))
}

pub fn function(args: &[JsValue], index: usize) -> JsValue {
    let value = args.get_or_undefined(index);
    if value.is_callable() { value.clone() } else { refuse(value, "a function") }
}

pub fn bytes(args: &[JsValue], index: usize, context: &mut Context) -> JsResult<Vec<u8>> {
    JsUint8Array::from_object(args.get_or_undefined(index).to_object(context)?)?.to_vec(context)
}
