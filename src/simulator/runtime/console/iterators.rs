//! Node.js shows what a Map or Set iterator has left. Boa does not tell, so the iterators are followed from birth.

use boa_engine::builtins::map::ordered_map::OrderedMap;
use boa_engine::builtins::set::ordered_set::OrderedSet;
use boa_engine::object::builtins::JsArray;
use boa_engine::{Context, JsObject, JsResult, JsValue};
use rustc_hash::FxHashMap;

use crate::simulator::native;

/// An iterator that is printed was made lately, so older ones are forgotten.
const MOST_FOLLOWED: usize = 1_000;

#[derive(Default)]
struct Iterators(FxHashMap<JsObject, Progress>);

#[derive(Clone)]
struct Progress {
    collection: JsObject,
    method: &'static str,
    /// Among the collection's places, which keep deleted entries' gaps while an iterator lives.
    next_place: usize,
}

impl Progress {
    /// Those that are left, each with its place.
    fn entries(&self) -> impl Iterator<Item = (usize, [JsValue; 2])> {
        let (map, set) =
            (self.collection.downcast_ref::<OrderedMap<JsValue>>(), self.collection.downcast_ref::<OrderedSet>());
        let end = map.as_ref().map(|map| map.full_len()).or_else(|| Some(set.as_ref()?.full_len())).unwrap_or(0);
        (self.next_place..end).filter_map(move |place| {
            let (key, value) = match (&map, &set) {
                (Some(map), _) => map.get_index(place)?,
                (_, set) => set.as_ref()?.get_index(place).map(|value| (value, value))?,
            };
            Some((place, [key.clone(), value.clone()]))
        })
    }
}

pub fn install(context: &mut Context) -> JsResult<()> {
    for (owner, method) in
        [("Map", "keys"), ("Map", "values"), ("Map", "entries"), ("Set", "values"), ("Set", "entries")]
    {
        native::intercept_at(&format!("{owner}.prototype.{method}"), context, move |this, args, original, context| {
            let iterator = original.call(this, args, context)?;
            let progress = Progress { collection: this.to_object(context)?, method, next_place: 0 };
            let followed = native::state::<Iterators>(context);
            if followed.borrow().0.len() >= MOST_FOLLOWED {
                followed.take();
            }
            followed.borrow_mut().0.insert(iterator.to_object(context)?, progress);
            Ok(iterator)
        })?;
    }
    let prototypes = context.intrinsics().objects().iterator_prototypes();
    for prototype in [prototypes.map(), prototypes.set()] {
        native::intercept(
            &prototype.get(native::key("next"), context)?.to_object(context)?,
            context,
            |this, args, original, context| {
                if let Some(iterator) = this.as_object() {
                    native::state::<Iterators>(context).borrow_mut().0.entry(iterator).and_modify(|progress| {
                        let next = progress.entries().next();
                        progress.next_place = next.map_or(usize::MAX, |(place, _)| place + 1);
                    });
                }
                original.call(this, args, context)
            },
        );
    }
    Ok(())
}

/// The heading of a Map or Set iterator, such as `[Map Entries]`, and the values that it has left.
pub fn remaining(iterator: &JsObject, context: &mut Context) -> Option<(String, Vec<JsValue>)> {
    let progress = native::state::<Iterators>(context).borrow().0.get(iterator)?.clone();
    let (kind, method) = (if progress.collection.is::<OrderedSet>() { "Set" } else { "Map" }, progress.method);
    let values = progress.entries().map(|(_, [key, value])| match method {
        "keys" => key,
        "values" => value,
        _ => JsArray::from_iter([key, value], context).into(),
    });
    Some((format!("[{kind} {}]", if method == "entries" { "Entries" } else { "Iterator" }), values.collect()))
}
