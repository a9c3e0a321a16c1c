//! `console.table`.

use boa_engine::builtins::map::ordered_map::OrderedMap;
use boa_engine::builtins::set::ordered_set::OrderedSet;
use boa_engine::property::PropertyKey;
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue};
use unicode_width::UnicodeWidthStr;

use super::inspect::inspect_briefly;
use crate::simulator::native::{enumerable_keys, list_argument};

/// A heading and its cells.
type Column = (String, Vec<String>);

/// `None` if the value has no rows, and is logged instead.
pub fn table(args: &[JsValue], context: &mut Context) -> JsResult<Option<String>> {
    let Some(data) = args.get_or_undefined(0).as_object().filter(|data| !data.is_callable()) else { return Ok(None) };
    let pairs: Option<(Vec<JsValue>, Vec<JsValue>)> = data
        .downcast_ref::<OrderedMap<JsValue>>()
        .map(|map| map.iter().map(|(key, value)| (key.clone(), value.clone())).unzip());
    let members: Option<Vec<JsValue>> = data.downcast_ref::<OrderedSet>().map(|set| set.iter().cloned().collect());
    let mut column = |heading: &str, values: &[JsValue]| {
        Ok((heading.to_owned(), values.iter().map(|value| cell(value, context)).collect::<JsResult<_>>()?))
    };
    let counting = |count: usize| ("(iteration index)".to_owned(), (0..count).map(|index| index.to_string()).collect());
    let columns: JsResult<Vec<Column>> = match (pairs, members) {
        (Some((keys, values)), _) => {
            [Ok(counting(keys.len())), column("Key", &keys), column("Values", &values)].into_iter().collect()
        }
        (_, Some(values)) => [Ok(counting(values.len())), column("Values", &values)].into_iter().collect(),
        _ => object_columns(&data, args, context),
    };
    Ok(Some(draw(&columns?)))
}

fn string_keys(object: &JsObject) -> Vec<PropertyKey> {
    enumerable_keys(object, true).into_iter().filter(|key| !matches!(key, PropertyKey::Symbol(_))).collect()
}

fn object_columns(data: &JsObject, args: &[JsValue], context: &mut Context) -> JsResult<Vec<Column>> {
    let wanted = list_argument(args, 1, context)?
        .iter()
        .map(|name| name.to_property_key(context))
        .collect::<JsResult<Vec<_>>>()?;
    let (rows, is_filtered) = (string_keys(data), args.len() > 1 && args[1].is_object());
    let blank = || vec![String::new(); rows.len()];
    let mut columns: Vec<(PropertyKey, Vec<String>)> = wanted.into_iter().map(|key| (key, blank())).collect();
    let mut plain_values: Option<Vec<String>> = None;
    for (index, row) in rows.iter().enumerate() {
        let value = data.get(row.clone(), context)?;
        let Some(object) = value.as_object() else {
            if !is_filtered {
                plain_values.get_or_insert_with(blank)[index] = cell(&value, context)?;
            }
            continue;
        };
        for key in string_keys(&object) {
            if !is_filtered && columns.iter().all(|(known, _)| *known != key) {
                columns.push((key.clone(), blank()));
            }
            if let Some((_, cells)) = columns.iter_mut().find(|(known, _)| *known == key) {
                cells[index] = cell(&object.get(key, context)?, context)?;
            }
        }
    }
    // The columns are an object's keys, so numbered ones come first.
    columns.sort_by_key(|(key, _)| if let PropertyKey::Index(index) = key { index.get() } else { u32::MAX });
    let index = ("(index)".to_owned(), rows.iter().map(ToString::to_string).collect());
    let named = columns.into_iter().map(|(key, cells)| (key.to_string(), cells));
    Ok([index].into_iter().chain(named).chain(plain_values.map(|cells| ("Values".to_owned(), cells))).collect())
}

fn cell(value: &JsValue, context: &mut Context) -> JsResult<String> {
    if value.as_object().is_some_and(|object| !object.is_array() && string_keys(&object).len() > 2) {
        return Ok("[Object]".into());
    }
    Ok(inspect_briefly(value, context)?.lines().map(str::trim).collect::<Vec<_>>().join(" "))
}

fn draw(columns: &[Column]) -> String {
    let widths: Vec<usize> = columns
        .iter()
        .map(|(heading, cells)| cells.iter().chain([heading]).map(|cell| cell.width()).max().unwrap_or(0))
        .collect();
    let rule = |[left, middle, right]: [&str; 3]| {
        format!("{left}{}{right}", widths.iter().map(|width| "─".repeat(width + 2)).collect::<Vec<_>>().join(middle))
    };
    let row = |cell: &dyn Fn(&Column) -> &String| {
        let cells = columns
            .iter()
            .map(cell)
            .zip(&widths)
            .map(|(cell, width)| format!(" {cell}{} │", " ".repeat(width - cell.width())));
        format!("│{}", cells.collect::<String>())
    };
    let mut lines = vec![rule(["┌", "┬", "┐"]), row(&|column| &column.0), rule(["├", "┼", "┤"])];
    lines.extend((0..columns[0].1.len()).map(|index| row(&|column| &column.1[index])));
    lines.push(rule(["└", "┴", "┘"]));
    lines.join("\n")
}
