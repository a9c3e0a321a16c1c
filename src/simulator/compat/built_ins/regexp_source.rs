//! In `source`, Boa puts a backslash before every slash, even one that has its own or stands in a class.

use boa_engine::{Context, JsObject, JsString};

use crate::simulator::native;

/// Returns Boa's own getter.
pub fn install(context: &mut Context) -> JsObject {
    native::intercept(&getter("source", context), context, |this, args, original, context| {
        Ok(escaped_once(&original.call(this, args, context)?.to_string(context)?).into())
    })
}

pub fn getter(name: &str, context: &Context) -> JsObject {
    let property = native::own_property(&context.intrinsics().constructors().regexp().prototype(), &native::key(name));
    property.and_then(|property| property.get()?.as_object()).expect("patterns have that getter")
}

pub fn escaped_once(source: &JsString) -> JsString {
    let [backslash, slash, open, close] = [b'\\', b'/', b'[', b']'].map(u16::from);
    let (mut units, mut written) = (source.iter().peekable(), Vec::new());
    let (mut is_escaped, mut is_in_class) = (false, false);
    while let Some(unit) = units.next() {
        if unit == backslash && units.peek() == Some(&slash) && (is_escaped || is_in_class) {
            continue;
        }
        is_in_class = if is_escaped { is_in_class } else { unit == open || (is_in_class && unit != close) };
        is_escaped = unit == backslash && !is_escaped;
        written.push(unit);
    }
    written.as_slice().into()
}

#[test]
fn smallest_program() {
    super::check("/\\//.source", "\\/");
}
