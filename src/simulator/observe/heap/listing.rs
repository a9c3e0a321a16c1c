//! Reads an object's contents without running code.

use boa_engine::builtins::map::ordered_map::OrderedMap;
use boa_engine::builtins::set::ordered_set::OrderedSet;
use boa_engine::property::PropertyKey;
use boa_engine::{JsObject, JsValue, JsVariant, js_string};

use crate::trace::ObjectKind;

/// A key and its value; an accessor has none.
pub type Pair = (JsValue, Option<JsValue>);

/// An object's first `most` entries, and how many it has. A plain object is counted only up to `most + 1`.
pub fn first_entries(object: &JsObject, kind: ObjectKind, most: usize) -> (Vec<Pair>, usize) {
    let size = size(object).unwrap_or(0);
    let mut pairs = Vec::with_capacity(size.min(most));
    if let Some(map) = object.downcast_ref::<OrderedMap<JsValue>>() {
        pairs.extend(map.iter().take(most).map(|(key, value)| (key.clone(), Some(value.clone()))));
    } else if let Some(set) = object.downcast_ref::<OrderedSet>() {
        pairs.extend(set.iter().take(most).map(|value| (value.clone(), Some(value.clone()))));
    } else if kind == ObjectKind::Array {
        pairs.extend((0..size.min(most)).filter_map(|index| property(object, index.into())));
    } else if kind == ObjectKind::Plain {
        let mut indices: Vec<u32> = object.borrow().properties().index_property_keys().take(most + 1).collect();
        indices.sort_unstable();
        let keys = indices.into_iter().map(PropertyKey::from).chain(object.borrow().shape().keys());
        pairs.extend(keys.filter_map(|key| property(object, key)).take(most + 1));
        let size = pairs.len();
        pairs.truncate(most);
        return (pairs, size);
    }
    (pairs, size)
}

/// For the kinds of object that keep count.
pub fn size(object: &JsObject) -> Option<usize> {
    if object.is_array() {
        return Some(object.borrow().properties().get(&js_string!("length").into())?.value()?.as_number()? as usize);
    }
    let of_map = object.downcast_ref::<OrderedMap<JsValue>>().map(|map| map.len());
    of_map.or_else(|| Some(object.downcast_ref::<OrderedSet>()?.len()))
}

/// The entry whose key is as [`first_entries`] gives it.
pub fn entry(object: &JsObject, key: &JsValue) -> Option<Pair> {
    if let Some(map) = object.downcast_ref::<OrderedMap<JsValue>>() {
        return map.get(key).map(|value| (key.clone(), Some(value.clone())));
    }
    if let Some(set) = object.downcast_ref::<OrderedSet>() {
        return set.contains(key).then(|| (key.clone(), Some(key.clone())));
    }
    let key = match key.variant() {
        JsVariant::String(name) => name.into(),
        JsVariant::Symbol(symbol) => symbol.into(),
        _ => (key.as_number()? as u32).into(),
    };
    property(object, key)
}

pub fn key_value(key: PropertyKey) -> JsValue {
    if let PropertyKey::Index(index) = key { index.get().into() } else { key.into() }
}

fn property(object: &JsObject, key: PropertyKey) -> Option<Pair> {
    let property = object.borrow().properties().get(&key).filter(|property| property.enumerable() == Some(true))?;
    Some((key_value(key), property.value().cloned()))
}
