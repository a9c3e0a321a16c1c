//! After Boa's `clear()`, a running loop over the map or set misses what is added.

use boa_engine::builtins::map::ordered_map::OrderedMap;
use boa_engine::builtins::set::ordered_set::OrderedSet;
use boa_engine::{Context, JsObject, JsResult, JsValue};

use crate::simulator::native;

pub fn install(context: &mut Context) -> JsResult<()> {
    for name in ["Map.prototype.clear", "Set.prototype.clear"] {
        native::intercept_at(name, context, |this, args, original, context| {
            let is_cleared = this.as_object().is_some_and(|collection| clear(&collection));
            if is_cleared { Ok(JsValue::undefined()) } else { original.call(this, args, context) }
        })?;
    }
    Ok(())
}

/// Last first, nothing has to move.
fn clear(collection: &JsObject) -> bool {
    if let Some(mut map) = collection.downcast_mut::<OrderedMap<JsValue>>() {
        let keys: Vec<JsValue> = map.iter().map(|(key, _)| key.clone()).collect();
        keys.iter().rev().for_each(|key| _ = map.remove(key));
    } else if let Some(mut set) = collection.downcast_mut::<OrderedSet>() {
        let values: Vec<JsValue> = set.iter().cloned().collect();
        values.iter().rev().for_each(|value| _ = set.delete(value));
    } else {
        return false;
    }
    true
}

#[test]
fn smallest_program() {
    super::check(
        "const set = new Set([1]); let seen = ''; for (const n of set) { seen += n; if (n < 2) { set.clear(); set.add(2) } } seen",
        "12",
    );
}
