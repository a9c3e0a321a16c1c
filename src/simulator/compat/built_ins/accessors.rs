//! Boa's built-in getters have no `set` at all in their descriptors, where it should be `undefined`.

use boa_engine::property::PropertyDescriptor;
use boa_engine::{Context, JsResult, JsValue};

use crate::simulator::native;

const OWNERS: [&str; 7] = ["Map", "Set", "RegExp", "Symbol", "ArrayBuffer", "DataView", "Int8Array.__proto__"];

pub fn install(context: &mut Context) -> JsResult<()> {
    for owner in OWNERS {
        let prototype = native::intrinsic(&format!("{owner}.prototype"), context)?;
        let keys = prototype.borrow().shape().keys();
        for key in keys {
            let lone_getter = native::own_property(&prototype, &key)
                .filter(|own| own.set().is_none())
                .and_then(|own| own.get().cloned());
            if let Some(getter) = lone_getter {
                let whole = PropertyDescriptor::builder().get(getter).set(JsValue::undefined());
                prototype.insert_property(key, whole.enumerable(false).configurable(true));
            }
        }
    }
    Ok(())
}

#[test]
fn smallest_program() {
    super::check("'set' in Object.getOwnPropertyDescriptor(Map.prototype, 'size')", "true");
}
