//! Records an object's contents whenever they change.

use boa_engine::builtins::map::ordered_map::OrderedMap;
use boa_engine::builtins::set::ordered_set::OrderedSet;
use boa_engine::property::PropertyKey;
use boa_engine::{Context, JsObject, JsValue, JsVariant, js_string};

use super::{Engine, Slot, Tracked};
use crate::trace::*;

/// How much of a large object is recorded.
const MOST_ENTRIES: usize = 100;

impl Engine {
    /// Records what has changed in an object, if the trace has it.
    pub(in crate::simulator::engine) fn refresh(
        &mut self,
        object: &JsObject,
        context: &mut Context,
    ) -> Option<ObjectId> {
        let id = *self.heap.ids.get(object)?;
        self.heap.unscanned.push(id);
        self.scan_new_objects(context);
        Some(id)
    }

    /// As [`Self::refresh`] after a write to one property, which seldom calls for comparing the rest.
    pub(in crate::simulator::engine) fn refresh_property(
        &mut self,
        object: &JsObject,
        key: &JsValue,
        context: &mut Context,
    ) -> Option<ObjectId> {
        let id = *self.heap.ids.get(object)?;
        self.rewrite_entry(id, key, context).map(|()| id).or_else(|| self.refresh(object, context))
    }

    /// `None` if the write may have added or removed an entry that is recorded.
    fn rewrite_entry(&mut self, object: ObjectId, key: &JsValue, context: &mut Context) -> Option<()> {
        let tracked = &mut self.heap.tracked[object];
        let key = (key.is_string() || key.is_number()).then(|| key.to_property_key(context).ok())??;
        let value = tracked.object.borrow().properties().get(&key)?.value().cloned()?;
        let key = match (tracked.kind, key) {
            (ObjectKind::Array | ObjectKind::Plain, PropertyKey::Index(index)) => index.get().into(),
            (ObjectKind::Plain, name) => JsValue::from(name),
            _ => return None,
        };
        let Some(((_, old), index)) = tracked.entries.iter_mut().find(|((known, _), _)| *known == key) else {
            let size = if tracked.kind == ObjectKind::Array { contents(tracked, 0).1 } else { tracked.size };
            return (tracked.entries.len() == MOST_ENTRIES && size > MOST_ENTRIES).then(|| self.set_size(object, size));
        };
        if old.replace(value.clone()).is_none_or(|old| old != value) {
            let (index, key) = (*index, self.shallow_value(&key, context));
            let value = Some(self.value(&value, context));
            self.record(Record::Entry { object, index, key, value });
        }
        Some(())
    }

    /// As [`Self::refresh`] for a collection that only grew at its end, where most growth is beyond what is recorded.
    pub(in crate::simulator::engine) fn refresh_grown(&mut self, object: &JsObject, context: &mut Context) {
        match self.heap.ids.get(object).copied() {
            Some(id)
                if self.heap.tracked[id].size >= MOST_ENTRIES && self.heap.tracked[id].kind != ObjectKind::Plain =>
            {
                self.set_size(id, contents(&self.heap.tracked[id], 0).1);
            }
            _ => _ = self.refresh(object, context),
        }
    }

    pub(super) fn scan_new_objects(&mut self, context: &mut Context) {
        while let Some(id) = self.heap.unscanned.pop() {
            self.scan(id, context);
        }
    }

    fn scan(&mut self, object: ObjectId, context: &mut Context) {
        let (slots, size) = contents(&self.heap.tracked[object], MOST_ENTRIES);
        let mut old: Vec<Option<(Slot, u32)>> = self.heap.tracked[object].entries.drain(..).map(Some).collect();
        for (position, slot) in slots.into_iter().enumerate() {
            let has_key = |entry: &Option<(Slot, u32)>| {
                entry.as_ref().is_some_and(|((key, _), _)| JsValue::same_value(key, &slot.0))
            };
            let found =
                if old.get(position).is_some_and(has_key) { Some(position) } else { old.iter().position(has_key) };
            let before = found.and_then(|found| old[found].take());
            let tracked = &mut self.heap.tracked[object];
            let index = before.as_ref().map_or(tracked.entries_ever, |(_, index)| *index);
            tracked.entries_ever = tracked.entries_ever.max(index + 1);
            if before.is_none_or(|((_, value), _)| value != slot.1) {
                let key = self.shallow_value(&slot.0, context);
                let value = slot.1.as_ref().map_or(Value::Accessor, |value| self.shallow_value(value, context));
                self.record(Record::Entry { object, index, key, value: Some(value) });
            }
            self.heap.tracked[object].entries.push((slot, index));
        }
        for (_, index) in old.into_iter().flatten() {
            self.record(Record::Entry { object, index, key: Value::Undefined, value: None });
        }
        self.set_size(object, size);
    }

    fn set_size(&mut self, object: ObjectId, size: usize) {
        self.output.note_size(size);
        if std::mem::replace(&mut self.heap.tracked[object].size, size) != size {
            self.record(Record::Size { object, size: size as u32 });
        }
    }
}

/// An object's first `most` entries, and how many it has.
fn contents(tracked: &Tracked, most: usize) -> (Vec<Slot>, usize) {
    let object = &tracked.object;
    if let Some(map) = object.downcast_ref::<OrderedMap<JsValue>>() {
        return (map.iter().take(most).map(|(key, value)| (key.clone(), Some(value.clone()))).collect(), map.len());
    }
    if let Some(set) = object.downcast_ref::<OrderedSet>() {
        return (set.iter().take(most).map(|value| (value.clone(), Some(value.clone()))).collect(), set.len());
    }
    let borrowed = object.borrow();
    let properties = borrowed.properties();
    let slot = |key: PropertyKey| {
        let property = properties.get(&key).filter(|property| property.enumerable() == Some(true))?;
        let key = if let PropertyKey::Index(index) = key { index.get().into() } else { JsValue::from(key) };
        Some((key, property.value().cloned()))
    };
    match tracked.kind {
        ObjectKind::Array => {
            let length = properties
                .get(&js_string!("length").into())
                .and_then(|length| length.value()?.as_number())
                .unwrap_or(0.0) as usize;
            ((0..length.min(most)).filter_map(|index| slot(index.into())).collect(), length)
        }
        // Listing the keys of a large dictionary at every write would be quadratic, so its known keys are kept.
        ObjectKind::Plain if tracked.size > MOST_ENTRIES && !tracked.entries.is_empty() => {
            let known = tracked.entries.iter().filter_map(|((key, _), _)| match key.variant() {
                JsVariant::String(name) => Some(name.into()),
                JsVariant::Symbol(symbol) => Some(symbol.into()),
                _ => key.as_number().map(|index| (index as u32).into()),
            });
            (known.filter_map(slot).collect(), tracked.size)
        }
        ObjectKind::Plain => {
            let mut indices: Vec<u32> = properties.index_property_keys().take(most + 1).collect();
            indices.sort_unstable();
            let keys = indices.into_iter().map(PropertyKey::from).chain(borrowed.shape().keys());
            let mut slots: Vec<Slot> = keys.filter_map(slot).take(most + 1).collect();
            let size = slots.len();
            slots.truncate(most);
            (slots, size)
        }
        _ => (Vec::new(), 0),
    }
}
