//! V8's messages for the errors that Boa words differently.

pub mod cycles;
pub mod json;
pub mod table;
pub mod writes;

use boa_engine::JsValue;

pub fn not_iterable(described: &str) -> String {
    format!("{described} is not iterable (cannot read property Symbol(Symbol.iterator))")
}

pub fn describe_with_type(value: &JsValue) -> String {
    match value.type_of() {
        kind if value.is_undefined() || value.is_object() => kind.into(),
        kind => format!("{kind} {}", value.display()),
    }
}
