//! Records an object's contents whenever they change, at a cost that does not grow with the object.

use boa_engine::property::PropertyKey;
use boa_engine::{Context, JsObject, JsValue};

use super::Agent;
use super::listing::{self, Pair};
use crate::trace::*;

/// How much of a large object is recorded.
const MOST_ENTRIES: usize = 100;

/// An object's contents as the trace has them.
#[derive(Default)]
pub(super) struct Contents {
    entries: Vec<Recorded>,
    /// A bit for each of the trace's slots that holds an entry.
    taken_slots: u128,
    /// The rank of an array's index 0, or the next rank in any other object.
    rank: i32,
    size: usize,
}

struct Recorded {
    key: JsValue,
    value: Option<JsValue>,
    slot: u8,
    rank: i32,
}

/// What may have changed in an object.
#[derive(Clone, Copy)]
pub(in crate::simulator::observe) enum Change<'k> {
    Anything,
    /// An array grew or shrank at its end.
    End,
    Property(&'k JsValue),
    /// One key of a map or set.
    Member(&'k JsValue),
}

impl Agent {
    /// Records what has changed in an object, if the trace has it.
    pub(in crate::simulator::observe) fn refresh(
        &mut self,
        object: &JsObject,
        change: Change,
        context: &mut Context,
    ) -> Option<ObjectId> {
        let id = *self.heap.ids.get(object).filter(|_| !self.is_folding())?;
        if self.refresh_part(id, change, context).is_none() {
            self.heap.unscanned.push(id);
        }
        self.scan_new_objects(context);
        Some(id)
    }

    /// After a fold, when any object may have changed.
    pub(in crate::simulator::observe) fn refresh_all(&mut self, context: &mut Context) {
        let has_contents =
            |kind| matches!(kind, ObjectKind::Plain | ObjectKind::Array | ObjectKind::Map | ObjectKind::Set);
        let ids = (0..self.heap.tracked.len()).map(ObjectId::new);
        self.heap.unscanned.extend(ids.filter(|id| has_contents(self.heap.tracked[*id].kind)));
        self.scan_new_objects(context);
    }

    /// `None` if all the entries have to be compared.
    fn refresh_part(&mut self, id: ObjectId, change: Change, context: &mut Context) -> Option<()> {
        let tracked = &self.heap.tracked[id];
        let key = match (change, tracked.kind) {
            _ if self.heap.host_fields.contains_key(&tracked.object) => return None,
            (Change::End, ObjectKind::Array) => {
                let size = listing::size(&tracked.object)?;
                return (size.min(tracked.contents.size) >= MOST_ENTRIES).then(|| self.set_size(id, size));
            }
            (Change::Member(key), ObjectKind::Map | ObjectKind::Set) => {
                if key.as_number() == Some(0.0) {
                    0.into()
                } else {
                    key.clone()
                }
            }
            (Change::Property(key), kind @ (ObjectKind::Plain | ObjectKind::Array)) if !key.is_object() => {
                let key = key.to_property_key(context).ok()?;
                let is_index = matches!(key, PropertyKey::Index(_));
                (is_index || kind == ObjectKind::Plain).then(|| listing::key_value(key))?
            }
            _ => return None,
        };
        self.refresh_key(id, &key, context)
    }

    fn refresh_key(&mut self, id: ObjectId, key: &JsValue, context: &mut Context) -> Option<()> {
        let tracked = &mut self.heap.tracked[id];
        let (entries, size) = (&mut tracked.contents.entries, listing::size(&tracked.object));
        let is_whole = tracked.contents.size <= MOST_ENTRIES;
        let is_beyond = |index: f64| tracked.kind == ObjectKind::Array && index >= MOST_ENTRIES as f64;
        let (is_full, is_beyond) = (entries.len() == MOST_ENTRIES, key.as_number().is_some_and(is_beyond));
        let position = if is_beyond { None } else { entries.iter().rposition(|entry| entry.key == *key) };
        let counted = match (position, listing::entry(&tracked.object, key)) {
            (Some(position), Some((_, value))) => {
                let old = entries.remove(position);
                let new = self.rewrite_entry(id, old, value, context);
                self.heap.tracked[id].contents.entries.insert(position, new);
                return Some(());
            }
            (Some(position), None) if is_whole => {
                let (old, left) = (entries.remove(position), entries.len());
                self.remove_entry(id, &old);
                left
            }
            (None, Some(_)) if is_full || is_beyond => MOST_ENTRIES + 1,
            (None, Some(pair)) => {
                let new = self.add_entry(id, pair, context);
                let entries = &mut self.heap.tracked[id].contents.entries;
                entries.push(new);
                entries.len()
            }
            (None, None) if is_whole || size.is_some() => entries.len(),
            // An entry that was not recorded may move up, or the last of those may be gone.
            (_, None) => {
                let listed = listing::first_entries(&tracked.object, tracked.kind, MOST_ENTRIES);
                self.compare(id, listed, context);
                return Some(());
            }
        };
        self.set_size(id, size.unwrap_or(counted));
        Some(())
    }

    pub(super) fn scan_new_objects(&mut self, context: &mut Context) {
        while let Some(id) = self.heap.unscanned.pop() {
            let tracked = &self.heap.tracked[id];
            let Contents { entries, size, .. } = &tracked.contents;
            // Listing a dictionary's keys takes as long as it is large, so the known keys serve while they last.
            let known = (tracked.kind == ObjectKind::Plain && *size > MOST_ENTRIES)
                .then(|| entries.iter().map(|entry| listing::entry(&tracked.object, &entry.key)).collect())
                .flatten();
            let listed = match (self.heap.host_fields.get(&tracked.object), known) {
                (Some(fields), _) => {
                    let (own, _) = listing::first_entries(&tracked.object, tracked.kind, MOST_ENTRIES - fields.len());
                    let pairs: Vec<Pair> =
                        fields.iter().cloned().chain(own.into_iter().filter(|(_, value)| value.is_some())).collect();
                    let size = pairs.len();
                    (pairs, size)
                }
                (_, Some(pairs)) => (pairs, *size),
                _ => listing::first_entries(&tracked.object, tracked.kind, MOST_ENTRIES),
            };
            self.compare(id, listed, context);
        }
    }

    /// Keys keep their order, so one pass finds the differences.
    fn compare(&mut self, id: ObjectId, (pairs, size): (Vec<Pair>, usize), context: &mut Context) {
        let kind = self.heap.tracked[id].kind;
        if kind == ObjectKind::Array {
            self.follow_shift(id, pairs.first(), size);
        }
        let mut old = std::mem::take(&mut self.heap.tracked[id].contents.entries).into_iter();
        let mut entries = Vec::with_capacity(pairs.len());
        for (key, value) in pairs {
            let found = old.as_slice().iter().position(|entry| entry.key == key);
            old.by_ref().take(found.unwrap_or(0)).for_each(|gone| self.remove_entry(id, &gone));
            entries.push(match found.and_then(|_| old.next()) {
                Some(entry) => self.rewrite_entry(id, entry, value, context),
                None => {
                    // Only an index can come before older keys, and then the last of them may drop out.
                    let is_index = key.is_number() && matches!(kind, ObjectKind::Array | ObjectKind::Plain);
                    let room = if is_index { MOST_ENTRIES - entries.len() - 1 } else { 0 };
                    let excess = old.len().saturating_sub(room);
                    old.by_ref().rev().take(excess).for_each(|gone| self.remove_entry(id, &gone));
                    self.add_entry(id, (key, value), context)
                }
            });
        }
        old.for_each(|gone| self.remove_entry(id, &gone));
        self.heap.tracked[id].contents.entries = entries;
        self.set_size(id, size);
    }

    /// An array whose length and first item have both changed is likely a queue. Its items keep their entries.
    fn follow_shift(&mut self, object: ObjectId, first: Option<&Pair>, size: usize) {
        let contents = &mut self.heap.tracked[object].contents;
        let by = contents.size as i64 - size as i64;
        let has_moved = contents.entries.first().zip(first).is_some_and(|(old, (_, new))| old.value != *new);
        if has_moved && by != 0 && by.abs() < MOST_ENTRIES as i64 {
            contents.rank += by as i32;
            contents.entries.iter_mut().for_each(|entry| entry.key = (entry.rank - contents.rank).into());
            let first_rank = contents.rank;
            self.run.record(Record::Shift { object, first_rank });
        }
    }

    fn add_entry(&mut self, id: ObjectId, (key, value): Pair, context: &mut Context) -> Recorded {
        let tracked = &mut self.heap.tracked[id];
        let contents = &mut tracked.contents;
        let slot = contents.taken_slots.trailing_ones() as u8;
        contents.taken_slots |= 1 << slot;
        let rank = contents.rank + key.as_i32().filter(|_| tracked.kind == ObjectKind::Array).unwrap_or(0);
        contents.rank += i32::from(tracked.kind != ObjectKind::Array);
        let entry = Recorded { key, value, slot, rank };
        self.record_entry(id, &entry, context);
        entry
    }

    fn rewrite_entry(
        &mut self,
        id: ObjectId,
        old: Recorded,
        value: Option<JsValue>,
        context: &mut Context,
    ) -> Recorded {
        let is_same = match (&old.value, &value) {
            (Some(old), Some(new)) => JsValue::same_value(old, new),
            (old, new) => old == new,
        };
        let entry = Recorded { value, ..old };
        if !is_same {
            self.record_entry(id, &entry, context);
        }
        entry
    }

    fn record_entry(&mut self, object: ObjectId, entry: &Recorded, context: &mut Context) {
        let key = self.shallow_value(&entry.key, context);
        let value = entry.value.as_ref().map_or(Value::Accessor, |value| self.shallow_value(value, context));
        self.run.record(Record::Entry { object, slot: entry.slot, held: Some(Held { rank: entry.rank, key, value }) });
    }

    fn remove_entry(&mut self, object: ObjectId, entry: &Recorded) {
        self.heap.tracked[object].contents.taken_slots &= !(1 << entry.slot);
        self.run.record(Record::Entry { object, slot: entry.slot, held: None });
    }

    fn set_size(&mut self, object: ObjectId, size: usize) {
        self.run.usage.note_size(size);
        if std::mem::replace(&mut self.heap.tracked[object].contents.size, size) != size {
            self.run.record(Record::Size { object, size: size as u32 });
        }
    }
}
