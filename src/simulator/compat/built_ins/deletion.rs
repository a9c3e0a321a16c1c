//! When a property is removed or becomes an accessor, Boa forgets the attributes of the others.

use boa_engine::property::PropertyDescriptor;
use boa_engine::{Context, JsArgs, JsResult, JsValue};

use crate::simulator::native::{self, Peek};

const MANY_KEYS: usize = 32;
const MOST_SHARED_CHANGES: usize = 1_024;

pub fn install(context: &mut Context) -> JsResult<()> {
    for name in ["Reflect.deleteProperty", "Object.defineProperties", "Reflect.defineProperty", "Object.defineProperty"]
    {
        native::intercept_at(name, context, move |this, args, original, context| {
            if !name.ends_with("defineProperty") || changes_kind(args, context).unwrap_or(false) {
                before_removal(args.get_or_undefined(0));
            }
            original.call(this, args, context)
        })?;
    }
    Ok(())
}

/// Whether `defineProperty` with these arguments turns a value into an accessor, or the reverse.
fn changes_kind(args: &[JsValue], context: &mut Context) -> Option<bool> {
    let key = args.get(1).filter(|key| !key.is_object())?.to_property_key(context).ok()?;
    let (old, new) = (native::own_property(&args[0].as_object()?, &key)?, args.get(2)?.as_object()?);
    let other_kind = if old.is_accessor_descriptor() { ["value", "writable"] } else { ["get", "set"] };
    Some(other_kind.iter().any(|field| !matches!(native::peek(&new, &native::key(field)), Peek::Missing)))
}

/// To delete a property or make it an accessor, Boa builds a shared shape again: slowly, and without what
/// `defineProperty` changed in older properties. So the object first gets a shape of its own.
pub fn before_removal(target: &JsValue) {
    let Some(object) = target.as_object().filter(|object| !object.is_array() && object.borrow().shape().is_shared())
    else {
        return;
    };
    let keys = object.borrow().shape().keys();
    let is_plain = |property: PropertyDescriptor| {
        property.writable() == Some(true)
            && property.enumerable() == Some(true)
            && property.configurable() == Some(true)
    };
    if keys.len() < MANY_KEYS && keys.iter().filter_map(|key| native::own_property(&object, key)).all(is_plain) {
        return;
    }
    // Boa stops sharing a shape that has changed often enough, and offers no other way.
    (0..=MOST_SHARED_CHANGES).for_each(|_| _ = object.set_prototype(object.prototype()));
}

#[test]
fn smallest_program() {
    super::check(
        "const o = { a: 1, b: 2, c: 3 }; Object.defineProperty(o, 'a', { enumerable: false }); Reflect.deleteProperty(o, 'b'); Object.keys(o)",
        "c",
    );
}
