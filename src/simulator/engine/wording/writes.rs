//! Boa gives one message for every property that strict code fails to set. V8 says why.

use boa_engine::builtins::proxy::Proxy;
use boa_engine::property::PropertyKey;
use boa_engine::{Context, JsValue};

use super::{describe, suspect};
use crate::simulator::engine::{Engine, native};

impl Engine {
    pub(super) fn refused_write(&self, message: &str, context: &mut Context) -> Option<String> {
        let name = message.strip_prefix("cannot set non-writable property: ")?;
        let key = native::string(name).to_property_key(context).ok()?;
        // The value being assigned may have made writes of its own, so each suspect is checked.
        let operands = self.built_in_operands().into_iter().flat_map(|call| [&call.receiver, &call.arguments[0]]);
        let mut suspects: Vec<JsValue> = operands.cloned().collect();
        suspects.retain(JsValue::is_object);
        suspects.extend(suspect(context).filter(|it| !it.is_null_or_undefined()));
        let refusal = suspects.iter().find_map(|target| why_refused(target, &key, context));
        Some(refusal.unwrap_or_else(|| format!("Cannot assign to read only property '{name}' of object '#<Object>'")))
    }
}

fn why_refused(target: &JsValue, key: &PropertyKey, context: &mut Context) -> Option<String> {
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
