//! Node.js shows what a Map or Set iterator has left. Boa does not tell, so the iterators are followed from birth.

use boa_engine::builtins::map::ordered_map::OrderedMap;
use boa_engine::builtins::set::ordered_set::OrderedSet;
use boa_engine::object::builtins::JsArray;
use boa_engine::{Context, JsObject, JsResult, JsValue};
use rustc_hash::FxHashMap;

use crate::simulator::engine::native;

/// An iterator that is printed was made lately, so older ones are forgotten.
const MOST_FOLLOWED: usize = 1_000;

#[derive(Default)]
struct Iterators(FxHashMap<JsObject, Progress>);

#[derive(Clone)]
struct Progress {
    collection: JsObject,
    method: &'static str,
    taken: usize,
}

pub fn install(context: &mut Context) -> JsResult<()> {
    for (owner, method) in
        [("Map", "keys"), ("Map", "values"), ("Map", "entries"), ("Set", "values"), ("Set", "entries")]
    {
        native::intercept(
            &native::intrinsic(&format!("{owner}.prototype.{method}"), context)?,
            context,
            move |this, args, original, context| {
                let iterator = original.call(this, args, context)?;
                let progress = Progress { collection: this.to_object(context)?, method, taken: 0 };
                let followed = native::state::<Iterators>(context);
                if followed.borrow().0.len() >= MOST_FOLLOWED {
                    followed.take();
                }
                followed.borrow_mut().0.insert(iterator.to_object(context)?, progress);
                Ok(iterator)
            },
        );
    }
    let prototypes = context.intrinsics().objects().iterator_prototypes();
    for prototype in [prototypes.map(), prototypes.set()] {
        native::intercept(
            &prototype.get(native::key("next"), context)?.to_object(context)?,
            context,
            |this, args, original, context| {
                if let Some(iterator) = this.as_object() {
                    native::state::<Iterators>(context)
                        .borrow_mut()
                        .0
                        .entry(iterator)
                        .and_modify(|progress| progress.taken += 1);
                }
                original.call(this, args, context)
            },
        );
    }
    Ok(())
}

/// The heading of a Map or Set iterator, such as `[Map Entries]`, and the values that it has left.
pub fn remaining(iterator: &JsObject, context: &mut Context) -> Option<(String, Vec<JsValue>)> {
    let Progress { collection, method, taken } = native::state::<Iterators>(context).borrow().0.get(iterator)?.clone();
    let (kind, pairs): (_, Vec<[JsValue; 2]>) = match collection.downcast_ref::<OrderedMap<JsValue>>() {
        Some(map) => ("Map", map.iter().map(|(key, value)| [key.clone(), value.clone()]).collect()),
        None => (
            "Set",
            collection.downcast_ref::<OrderedSet>()?.iter().map(|value| [value.clone(), value.clone()]).collect(),
        ),
    };
    let values = pairs.into_iter().skip(taken).map(|[key, value]| match method {
        "keys" => key,
        "values" => value,
        _ => JsArray::from_iter([key, value], context).into(),
    });
    Some((format!("[{kind} {}]", if method == "entries" { "Entries" } else { "Iterator" }), values.collect()))
}
