//! Sorting with a comparator. Programs log the comparisons, and pass comparators that contradict themselves,
//! so the order of the comparisons must be V8's: TimSort's, here up to the merging of runs.

use boa_engine::object::builtins::JsArray;
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue};

use super::Setting;
use crate::program::Host;
use crate::simulator::native;

/// A shorter array is one run.
const LONGEST_RUN: usize = 63;
/// In a shorter array Chromium's V8, which is newer than Node's, inserts every item.
const CHROMIUM_SEEKS_RUN_FROM: usize = 16;

pub fn install(context: &mut Context) -> JsResult<()> {
    for (name, in_place) in [("sort", true), ("toSorted", false)] {
        let method = native::intrinsic(&format!("Array.prototype.{name}"), context)?;
        native::intercept(&method, context, move |this, args, original, context| {
            match (this.as_object().filter(JsObject::is_array), args.get_or_undefined(0).as_callable()) {
                (Some(array), Some(comparator)) => sort_array(&array, &comparator, in_place, context),
                _ => original.call(this, args, context),
            }
        });
    }
    Ok(())
}

fn sort_array(array: &JsObject, comparator: &JsObject, in_place: bool, context: &mut Context) -> JsResult<JsValue> {
    let length = JsArray::from_object(array.clone())?.length(context)?;
    let mut items = Vec::new();
    for index in 0..length {
        if !in_place || array.has_property(index, context)? {
            items.push(array.get(index, context)?);
        }
    }
    let count = items.len();
    items.retain(|item| !item.is_undefined());
    let seeks_run_from =
        if native::state::<Setting>(context).borrow().host == Host::Node { 0 } else { CHROMIUM_SEEKS_RUN_FROM };
    let mut precedes = |a: &JsValue, b: &JsValue| {
        Ok(comparator.call(&JsValue::undefined(), &[a.clone(), b.clone()], context)?.to_number(context)? < 0.0)
    };
    sort(&mut items, seeks_run_from, &mut precedes)?;
    items.resize(count, JsValue::undefined());
    if !in_place {
        return Ok(JsArray::from_iter(items, context).into());
    }
    for (index, item) in items.into_iter().enumerate() {
        array.set(index, item, true, context)?;
    }
    for hole in count as u64..length {
        array.delete_property_or_throw(hole, context)?;
    }
    Ok(array.clone().into())
}

fn sort(
    items: &mut [JsValue],
    seeks_run_from: usize,
    precedes: &mut impl FnMut(&JsValue, &JsValue) -> JsResult<bool>,
) -> JsResult<()> {
    if items.len() <= LONGEST_RUN {
        return insertion_sort(items, seeks_run_from, precedes);
    }
    let middle = items.len() / 2;
    sort(&mut items[..middle], seeks_run_from, precedes)?;
    sort(&mut items[middle..], seeks_run_from, precedes)?;
    let (first_half, mut right) = (items[..middle].to_vec(), middle);
    for (taken, left) in first_half.into_iter().enumerate() {
        while right < items.len() && precedes(&items[right], &left)? {
            items.swap(taken + right - middle, right);
            right += 1;
        }
        items[taken + right - middle] = left;
    }
    Ok(())
}

/// Takes the run that the items start with, and inserts each of the rest by binary search.
fn insertion_sort(
    items: &mut [JsValue],
    seeks_run_from: usize,
    precedes: &mut impl FnMut(&JsValue, &JsValue) -> JsResult<bool>,
) -> JsResult<()> {
    let [first, second, ..] = &*items else { return Ok(()) };
    let (descends, mut run) = (precedes(second, first)?, 2);
    let seeks_run = items.len() >= seeks_run_from;
    while seeks_run && run < items.len() && precedes(&items[run], &items[run - 1])? == descends {
        run += 1;
    }
    if descends {
        items[..run].reverse();
    }
    for next in run..items.len() {
        let (mut low, mut high) = (0, next);
        while low < high {
            let middle = low.midpoint(high);
            (low, high) = if precedes(&items[next], &items[middle])? { (low, middle) } else { (middle + 1, high) };
        }
        items[low..=next].rotate_right(1);
    }
    Ok(())
}
