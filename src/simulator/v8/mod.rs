//! What V8 does where the standard leaves a choice, or departs from it. `assets/host/web/array-from-async.js` has one more.

mod date_text;
mod dates;
mod last_match;
mod long_strings;
pub mod math;
mod sorting;
pub mod wording;

use boa_engine::{Context, JsResult};

use super::native;
use crate::program::Host;

/// What these habits depend on, which is not known until there is a program.
#[derive(Default)]
struct Setting {
    host: Host,
    time_zone: String,
}

pub fn install(context: &mut Context) -> JsResult<()> {
    let promise = native::intrinsic("Promise", context)?;
    for proposal in ["allKeyed", "allSettledKeyed"] {
        promise.delete_property_or_throw(native::key(proposal), context)?;
    }
    let all = [
        dates::install,
        last_match::install,
        long_strings::install,
        math::install,
        sorting::install,
        wording::json::install,
    ];
    all.iter().try_for_each(|install| install(context))
}

pub fn set_up(host: Host, time_zone: &str, context: &mut Context) {
    native::state::<Setting>(context).replace(Setting { host, time_zone: time_zone.into() });
}
