//! The faults that are repaired by changing what a built-in does.

mod accessors;
mod clear;
mod deep_json;
pub(super) mod deletion;
pub mod iteration;
mod join;
mod large_json;
pub mod local_times;
mod parse_int;
mod precision;
mod regexp_source;
mod regexp_twins;
pub mod shield;
mod typed_arrays;
mod weak_symbols;

use boa_engine::{Context, JsResult};

#[cfg(test)]
use super::check;

pub fn install(context: &mut Context) -> JsResult<()> {
    let all = [
        accessors::install,
        clear::install,
        deep_json::install,
        deletion::install,
        join::install,
        local_times::install,
        parse_int::install,
        precision::install,
        shield::install,
        typed_arrays::install,
        weak_symbols::install,
    ];
    all.iter().try_for_each(|install| install(context))?;
    regexp_twins::install(regexp_source::install(context), context)
}
