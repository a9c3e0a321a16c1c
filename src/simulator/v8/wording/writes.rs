//! Boa gives one message for every property that strict code fails to set. V8 says why.

use boa_engine::builtins::proxy::Proxy;
use boa_engine::property::PropertyKey;
use boa_engine::{Context, JsValue};

use crate::simulator::native::{self, describe};

pub fn why_refused(target: &JsValue, key: &PropertyKey, context: &mut Context) -> Option<String> {
    let (object, kind, shown) = (target.to_object(context).ok()?, target.type_of(), describe(target));
    if object.is::<Proxy>() {
        return Some(format!("'set' on proxy: trap returned falsish for property '{key}'"));
    }
    let read_only = || Some(format!("Cannot assign to read only property '{key}' of {kind} '{shown}'"));
    match native::with_prototypes(&object).find_map(|holder| native::own_property(&holder, key)) {
        Some(property) if property.is_accessor_descriptor() => property
            .set()
            .is_none_or(JsValue::is_undefined)
            .then(|| format!("Cannot set property {key} of {shown} which has only a getter")),
        Some(property) if property.writable() == Some(false) => read_only(),
        None if target
            .as_string()
            .is_some_and(|text| matches!(key, PropertyKey::Index(at) if (at.get() as usize) < text.len())) =>
        {
            read_only()
        }
        _ if !target.is_object() => Some(format!("Cannot create property '{key}' on {kind} '{shown}'")),
        None if !object.is_extensible(context).ok()? => {
            Some(format!("Cannot add property {key}, object is not extensible"))
        }
        _ => None,
    }
}
