//! V8 tells the way round a circular structure that `JSON.stringify` refuses.

use boa_engine::property::PropertyKey;
use boa_engine::{JsObject, JsValue};
use rustc_hash::FxHashSet;

use crate::simulator::native;

const HEADLINE: &str = "Converting circular structure to JSON";

type Path = Vec<(PropertyKey, JsObject)>;

pub fn message(value: &JsValue) -> String {
    let mut path: Path = value.as_object().map(|root| (native::key(""), root)).into_iter().collect();
    let Some((closing, start)) = find_cycle(&mut path, &mut FxHashSet::default()) else { return HEADLINE.into() };
    let object =
        |object| format!("object with constructor '{}'", native::class_name(object).as_deref().unwrap_or("Object"));
    let mut middle: Vec<String> =
        path[start + 1..].iter().map(|(key, next)| format!("\n    |     {} -> {}", step(key), object(next))).collect();
    if middle.len() > 2 {
        middle.splice(1..middle.len() - 1, ["\n    |     ...".into()]);
    }
    let (first, middle, closing) = (object(&path[start].1), middle.concat(), step(&closing));
    format!("{HEADLINE}\n    --> starting at {first}{middle}\n    --- {closing} closes the circle")
}

fn step(key: &PropertyKey) -> String {
    if matches!(key, PropertyKey::Index(_)) { format!("index {key}") } else { format!("property '{key}'") }
}

/// Extends `path` to its first cycle, and returns the key that closes it and where in `path` it starts.
fn find_cycle(path: &mut Path, seen: &mut FxHashSet<JsObject>) -> Option<(PropertyKey, usize)> {
    let object = path.last()?.1.clone();
    for key in native::enumerable_keys(&object, true) {
        let Some(next) = native::own_property(&object, &key).and_then(|own| own.value()?.as_object()) else { continue };
        if let Some(start) = path.iter().position(|(_, earlier)| *earlier == next) {
            return Some((key, start));
        }
        if !next.is_callable() && seen.insert(next.clone()) {
            path.push((key, next));
            if let Some(cycle) = find_cycle(path, seen) {
                return Some(cycle);
            }
            path.pop();
        }
    }
    None
}
