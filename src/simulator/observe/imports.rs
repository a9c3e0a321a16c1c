//! Keeps each module's imported variables in step with the modules that own them.

use boa_engine::{Context, JsObject, JsValue};

use super::with;
use crate::trace::ScopeId;

#[derive(Default)]
pub(super) struct Imports {
    all: Vec<Import>,
    pub are_outdated: bool,
}

struct Import {
    scope: ScopeId,
    slot: u32,
    reader: JsObject,
    recorded: Option<JsValue>,
}

impl Imports {
    pub fn add(&mut self, scope: ScopeId, slots: &[u32], readers: &[JsValue]) {
        let pairs = slots.iter().zip(readers.iter().filter_map(JsValue::as_object));
        self.all.extend(pairs.map(|(slot, reader)| Import { scope, slot: *slot, reader, recorded: None }));
        self.are_outdated = true;
    }
}

/// Records those that have changed.
pub(super) fn follow(context: &mut Context) {
    let outdated = with(|agent| {
        (!agent.is_folding() && std::mem::take(&mut agent.imports.are_outdated))
            .then(|| std::mem::take(&mut agent.imports.all))
    });
    let Some(mut all) = outdated else { return };
    for Import { scope, slot, reader, recorded } in &mut all {
        let Ok(value) = reader.call(&JsValue::undefined(), &[], context) else { continue };
        if recorded.replace(value.clone()).is_none_or(|old| !JsValue::same_value(&old, &value)) {
            with(|agent| agent.store(*scope, *slot, &value, context));
        }
    }
    with(|agent| agent.imports.all = all);
}
