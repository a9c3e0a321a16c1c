//! Gives objects identities, and turns values into the trace's.
//!
//! Objects are held strongly: the trace keeps a copy of each anyway, and Boa's weak maps slow its collector.

mod contents;
mod listing;

use boa_engine::builtins::error::Error;
use boa_engine::builtins::function::{BoundFunction, OrdinaryFunction};
use boa_engine::builtins::map::ordered_map::OrderedMap;
use boa_engine::builtins::promise::Promise;
use boa_engine::builtins::proxy::Proxy;
use boa_engine::builtins::set::ordered_set::OrderedSet;
use boa_engine::{Context, JsObject, JsResult, JsString, JsValue, JsVariant};
use rustc_hash::FxHashMap;

pub(super) use contents::Change;

use super::{Agent, with};
use crate::simulator::instrument::probe::FUNCTION_MARK;
use crate::simulator::native;
use crate::trace::*;

/// How much of a long string is recorded.
const MOST_CHARS: usize = 200;

#[derive(Default)]
pub(super) struct Heap {
    ids: FxHashMap<JsObject, ObjectId>,
    tracked: Table<ObjectId, Tracked>,
    unscanned: Vec<ObjectId>,

    /// By the address of a function's compiled code, with a function that keeps that code alive.
    function_sites: FxHashMap<usize, (Option<SiteId>, JsObject)>,
    classes: FxHashMap<Option<JsObject>, TextId>,
    nicknames: FxHashMap<JsObject, String>,
    proxy_targets: FxHashMap<JsObject, JsObject>,
    /// What the host shows of its objects, which keep their state where it cannot be read.
    host_fields: FxHashMap<JsObject, Vec<listing::Pair>>,
}

struct Tracked {
    object: JsObject,
    kind: ObjectKind,
    contents: contents::Contents,
}

/// Boa's own `Function.prototype.toString`, which gives the rewritten text.
struct RewrittenText(JsObject);

impl Agent {
    fn js_text(&mut self, text: &JsString) -> TextId {
        self.run.usage.note_size(text.len());
        let start = text.as_str().get(..text.len().min(MOST_CHARS));
        self.run.text(&start.map(|start| start.to_std_string_lossy()).unwrap_or_default())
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
            JsVariant::BigInt(number) => Value::Literal(self.run.text(&snippet(&format!("{number}n"), MOST_CHARS))),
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
            self.run.text(&name.or_else(|| native::class_name(object)).unwrap_or_else(|| "Object".into()))
        });
        self.heap.classes.insert(prototype, class);
        let id = self.add_object(object, kind, class);
        if self.heap.host_fields.contains_key(object) {
            self.run.record(Record::HostObject(id));
        }
        self.heap.unscanned.push(id);
        id
    }

    /// Adds to the fields that are shown for one of the host's objects, or changes them.
    pub fn show_fields(&mut self, object: &JsObject, fields: &JsObject, context: &mut Context) {
        let shown = self.heap.host_fields.entry(object.clone()).or_default();
        for (key, value) in listing::first_entries(fields, ObjectKind::Plain, usize::from(u8::MAX)).0 {
            match shown.iter_mut().find(|(known, _)| *known == key) {
                Some((_, old)) => *old = value,
                None => shown.push((key, value)),
            }
        }
        self.refresh(object, Change::Anything, context);
    }

    /// What a built-in is called on a card, where its own name says too little.
    pub fn nickname(&mut self, function: &JsObject, name: String) {
        self.heap.nicknames.insert(function.clone(), name);
    }

    /// Adds an object whose contents are not followed.
    pub(super) fn track(&mut self, object: &JsObject, kind: ObjectKind, class: &str) -> ObjectId {
        let class = self.run.text(class);
        self.add_object(object, kind, class)
    }

    fn add_object(&mut self, object: &JsObject, kind: ObjectKind, class: TextId) -> ObjectId {
        self.run.record(Record::Object { kind, class });
        let id = self.heap.tracked.push(Tracked { object: object.clone(), kind, contents: Default::default() });
        self.heap.ids.insert(object.clone(), id);
        id
    }

    /// Shows `proxy` as the very object that it stands for.
    pub fn add_alias(&mut self, proxy: &JsObject, target: &JsObject, context: &mut Context) {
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
}

fn bound_target(function: &JsObject) -> JsObject {
    let target = |bound: &JsObject| bound.downcast_ref::<BoundFunction>().map(|bound| bound.target_function().clone());
    std::iter::successors(Some(function.clone()), target).last().unwrap_or_else(|| function.clone())
}

pub(super) fn install(context: &mut Context) -> JsResult<()> {
    // Boa does not tell a proxy's target.
    native::intercept_at("Proxy", context, |new_target, args, original, context| {
        let Some(new_target) = new_target.as_object() else { return original.call(new_target, args, context) };
        let proxy = original.construct(args, Some(&new_target), context)?;
        with(|agent| {
            agent
                .heap
                .proxy_targets
                .extend(args.first().and_then(JsValue::as_object).map(|target| (proxy.clone(), target)))
        });
        Ok(proxy.into())
    })?;
    // `toString` gives the text that the user wrote.
    let to_string = native::intrinsic("Function.prototype.toString", context)?;
    let original = native::intercept(&to_string, context, |this, args, original, context| {
        let written = with(|agent| {
            let site = agent.function_site(&this.as_object()?, context)?;
            let site = &agent.code.sites[site];
            Some(native::string(&agent.run.program.text(site.file)[site.range()]))
        });
        written.map_or_else(|| original.call(this, args, context), Ok)
    });
    context.insert_data(RewrittenText(original));
    Ok(())
}
