//! Gives objects identities, and records their contents whenever they change.
//!
//! Objects are held strongly: the trace keeps a copy of each anyway, and Boa's weak maps slow its collector.

use boa_engine::builtins::error::Error;
use boa_engine::builtins::function::{BoundFunction, OrdinaryFunction};
use boa_engine::builtins::map::ordered_map::OrderedMap;
use boa_engine::builtins::promise::Promise;
use boa_engine::builtins::proxy::Proxy;
use boa_engine::builtins::set::ordered_set::OrderedSet;
use boa_engine::property::PropertyKey;
use boa_engine::{Context, JsObject, JsResult, JsString, JsValue, JsVariant, js_string};
use rustc_hash::FxHashMap;

use super::{Engine, native, with};
use crate::simulator::instrument::probe::FUNCTION_MARK;
use crate::trace::*;

/// How much of a large object or string is recorded.
const MOST_ENTRIES: usize = 100;
const MOST_CHARS: usize = 200;

#[derive(Default)]
pub(super) struct Heap {
    ids: FxHashMap<JsObject, ObjectId>,
    tracked: Table<ObjectId, Tracked>,
    unscanned: Vec<ObjectId>,
    texts: FxHashMap<String, TextId>,
    /// By the address of a function's compiled code, with a function that keeps that code alive.
    function_sites: FxHashMap<usize, (Option<SiteId>, JsObject)>,
    classes: FxHashMap<Option<JsObject>, TextId>,
    nicknames: FxHashMap<JsObject, String>,
    proxy_targets: FxHashMap<JsObject, JsObject>,
}

struct Tracked {
    object: JsObject,
    kind: ObjectKind,
    /// The entries as last recorded, each with its index in the trace.
    entries: Vec<(Slot, u32)>,
    entries_ever: u32,
    size: usize,
}

/// A key and its value; an accessor has none.
type Slot = (JsValue, Option<JsValue>);

/// Boa's own `Function.prototype.toString`, which gives the rewritten text.
struct RewrittenText(JsObject);

impl Engine {
    pub fn text(&mut self, text: &str) -> TextId {
        if let Some(id) = self.heap.texts.get(text) {
            return *id;
        }
        let id = TextId::new(self.heap.texts.len());
        self.heap.texts.insert(text.into(), id);
        self.record(Record::Text(text.into()));
        id
    }

    fn js_text(&mut self, text: &JsString) -> TextId {
        self.output.note_size(text.len());
        let start = text.as_str().get(..text.len().min(MOST_CHARS));
        self.text(&start.map(|start| start.to_std_string_lossy()).unwrap_or_default())
    }

    pub fn value(&mut self, value: &JsValue, context: &mut Context) -> Value {
        let value = self.shallow_value(value, context);
        self.scan_new_objects(context);
        value
    }

    pub fn callback_id(&mut self, callback: &JsValue, context: &mut Context) -> Option<ObjectId> {
        callback.as_callable().map(|function| self.object_id(&function, context))
    }

    fn shallow_value(&mut self, value: &JsValue, context: &mut Context) -> Value {
        match value.variant() {
            JsVariant::Undefined => Value::Undefined,
            JsVariant::Null => Value::Null,
            JsVariant::Boolean(flag) => Value::Boolean(flag),
            JsVariant::Integer32(number) => Value::Integer(number),
            JsVariant::Float64(number) => Value::Number(number),
            JsVariant::String(text) => Value::String(self.js_text(&text)),
            JsVariant::BigInt(number) => Value::Literal(self.text(&snippet(&format!("{number}n"), MOST_CHARS))),
            JsVariant::Symbol(symbol) => Value::Literal(self.js_text(&symbol.descriptive_string())),
            JsVariant::Object(object) => Value::Object(self.object_id(&object, context)),
        }
    }

    pub(super) fn object_id(&mut self, object: &JsObject, context: &mut Context) -> ObjectId {
        if let Some(id) = self.heap.ids.get(object) {
            return *id;
        }
        if object.is::<Proxy>() {
            return self.track(object, ObjectKind::Opaque, "Proxy");
        }
        if object.is_callable() {
            return match self.function_site(&bound_target(object), context) {
                Some(site) => self.track(object, ObjectKind::Function(site), "Function"),
                None => {
                    let name = self.heap.nicknames.remove(object).or_else(|| native::peek_text(object, "name"));
                    self.track(object, ObjectKind::BuiltIn, &name.unwrap_or_default())
                }
            };
        }
        if object.is::<Error>() {
            return self.track(object, ObjectKind::Opaque, &snippet(&super::errors::headline(object), MOST_CHARS));
        }
        if *object == context.global_object() {
            return self.track(object, ObjectKind::Opaque, "globalThis");
        }
        let kind = match () {
            () if object.is_array() => ObjectKind::Array,
            () if object.is::<OrderedMap<JsValue>>() => ObjectKind::Map,
            () if object.is::<OrderedSet>() => ObjectKind::Set,
            () if object.is::<Promise>() => ObjectKind::Promise,
            () if object.is_ordinary() => ObjectKind::Plain,
            () => ObjectKind::Opaque,
        };
        let prototype = object.prototype();
        let class = self.heap.classes.get(&prototype).copied().unwrap_or_else(|| {
            let tag = || native::peek(object, &boa_engine::JsSymbol::to_string_tag().into()).found()?.as_string();
            let name = tag().filter(|_| kind == ObjectKind::Opaque).map(|tag| tag.to_std_string_lossy());
            self.text(&name.or_else(|| native::class_name(object)).unwrap_or_else(|| "Object".into()))
        });
        self.heap.classes.insert(prototype, class);
        let id = self.add_object(object, kind, class);
        self.heap.unscanned.push(id);
        id
    }

    /// What a built-in is called on a card, where its own name says too little.
    pub fn nickname(&mut self, function: &JsObject, name: String) {
        self.heap.nicknames.insert(function.clone(), name);
    }

    /// Adds an object whose contents are not followed.
    pub(super) fn track(&mut self, object: &JsObject, kind: ObjectKind, class: &str) -> ObjectId {
        let class = self.text(class);
        self.add_object(object, kind, class)
    }

    fn add_object(&mut self, object: &JsObject, kind: ObjectKind, class: TextId) -> ObjectId {
        self.record(Record::Object { kind, class });
        let id = self.heap.tracked.push(Tracked {
            object: object.clone(),
            kind,
            entries: Vec::new(),
            entries_ever: 0,
            size: 0,
        });
        self.heap.ids.insert(object.clone(), id);
        id
    }

    /// Shows `proxy` as the very object that it stands for.
    pub(super) fn add_alias(&mut self, proxy: &JsObject, target: &JsObject, context: &mut Context) {
        let id = self.object_id(target, context);
        self.scan_new_objects(context);
        self.heap.ids.insert(proxy.clone(), id);
        self.heap.proxy_targets.insert(proxy.clone(), target.clone());
    }

    pub(super) fn object(&self, id: ObjectId) -> &JsObject {
        &self.heap.tracked[id].object
    }

    pub fn promise_id(&self, object: &JsObject) -> Option<ObjectId> {
        self.heap.ids.get(object).copied().filter(|id| self.heap.tracked[*id].kind == ObjectKind::Promise)
    }

    /// The source of one of the program's own functions or classes.
    pub fn function_site(&mut self, function: &JsObject, context: &mut Context) -> Option<SiteId> {
        let (address, is_class) = function
            .downcast_ref::<OrdinaryFunction>()
            .map(|it| (std::ptr::from_ref(it.codeblock()).addr(), function.is_constructor()))?;
        if let Some(ObjectKind::Function(site)) =
            self.heap.ids.get(function).filter(|_| is_class).map(|id| self.heap.tracked[*id].kind)
        {
            return Some(site);
        }
        if let Some((site, _)) = self.heap.function_sites.get(&address) {
            return *site;
        }
        let text = context
            .get_data::<RewrittenText>()?
            .0
            .clone()
            .call(&function.clone().into(), &[], context)
            .ok()?
            .as_string()?;
        let tail = text.as_str().get(text.len().saturating_sub(32)..)?.to_std_string_lossy();
        let index = tail.strip_suffix("*/}").and_then(|rest| rest.rsplit_once(FUNCTION_MARK)?.1.parse().ok());
        let site = index.filter(|index| *index < self.code.sites.len()).map(SiteId::new);
        self.heap.function_sites.insert(address, (site, function.clone()));
        site
    }

    pub fn is_class(&mut self, function: &JsObject, context: &mut Context) -> bool {
        self.function_site(function, context)
            .is_some_and(|site| matches!(self.code.sites[site].kind, SiteKind::Class { .. }))
    }

    /// The object that a proxy stands for, or the object itself.
    pub fn behind_proxies(&self, object: &JsObject) -> JsObject {
        std::iter::successors(Some(object), |proxy| self.heap.proxy_targets.get(*proxy))
            .last()
            .unwrap_or(object)
            .clone()
    }

    /// Whether calling this runs none of the program's probes directly.
    pub(super) fn is_built_in(&mut self, function: &JsObject, context: &mut Context) -> bool {
        !function.is::<Proxy>() && self.function_site(&bound_target(function), context).is_none()
    }

    /// Records what has changed in an object, if the trace has it.
    pub(super) fn refresh(&mut self, object: &JsObject, context: &mut Context) -> Option<ObjectId> {
        let id = *self.heap.ids.get(object)?;
        self.heap.unscanned.push(id);
        self.scan_new_objects(context);
        Some(id)
    }

    /// As [`Self::refresh`] after a write to one property, which seldom calls for comparing the rest.
    pub(super) fn refresh_property(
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
    pub(super) fn refresh_grown(&mut self, object: &JsObject, context: &mut Context) {
        match self.heap.ids.get(object).copied() {
            Some(id)
                if self.heap.tracked[id].size >= MOST_ENTRIES && self.heap.tracked[id].kind != ObjectKind::Plain =>
            {
                self.set_size(id, contents(&self.heap.tracked[id], 0).1);
            }
            _ => _ = self.refresh(object, context),
        }
    }

    fn scan_new_objects(&mut self, context: &mut Context) {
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

fn bound_target(function: &JsObject) -> JsObject {
    let target = |bound: &JsObject| bound.downcast_ref::<BoundFunction>().map(|bound| bound.target_function().clone());
    std::iter::successors(Some(function.clone()), target).last().unwrap_or_else(|| function.clone())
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

pub(super) fn install(context: &mut Context) -> JsResult<()> {
    // Boa does not tell a proxy's target.
    native::intercept(&native::intrinsic("Proxy", context)?, context, |new_target, args, original, context| {
        let Some(new_target) = new_target.as_object() else { return original.call(new_target, args, context) };
        let proxy = original.construct(args, Some(&new_target), context)?;
        with(|engine| {
            engine
                .heap
                .proxy_targets
                .extend(args.first().and_then(JsValue::as_object).map(|target| (proxy.clone(), target)))
        });
        Ok(proxy.into())
    });
    // `toString` gives the text that the user wrote.
    let to_string = native::intrinsic("Function.prototype.toString", context)?;
    let original = native::intercept(&to_string, context, |this, args, original, context| {
        let written = with(|engine| {
            let site = engine.function_site(&this.as_object()?, context)?;
            Some(native::string(&engine.program.source[engine.code.sites[site].range()]))
        });
        written.map_or_else(|| original.call(this, args, context), Ok)
    });
    context.insert_data(RewrittenText(original));
    Ok(())
}
