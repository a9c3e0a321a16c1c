//! What V8's `Date` does beyond the standard: it reads everyday formats, and names the time zone. Also
//! local times near a change of offset, which Boa misplaces.

use boa_engine::object::builtins::JsDate;
use boa_engine::{Context, JsObject, JsResult, JsValue};
use jiff::SignedDuration;

use super::{date_text, native, with};

/// A zone, its offset in hours, and V8's name for that.
const ZONE_NAMES: [(&str, i32, &str); 6] = [
    ("UTC", 0, "Coordinated Universal Time"),
    ("Asia/Seoul", 9, "Korean Standard Time"),
    ("America/New_York", -5, "Eastern Standard Time"),
    ("America/New_York", -4, "Eastern Daylight Time"),
    ("Europe/London", 0, "Greenwich Mean Time"),
    ("Europe/London", 1, "British Summer Time"),
];

pub(super) fn install(context: &mut Context) -> JsResult<()> {
    native::intercept(&native::intrinsic("Date.parse", context)?, context, |this, args, original, context| {
        let text = standard_form(&native::text_argument(args, 0, context)?);
        let (time, error_ms) = placing_local_time(|| original.call(this, &[text], context))?;
        Ok((time.to_number(context)? + error_ms).into())
    });
    for field in ["FullYear", "Year", "Month", "Date", "Hours", "Minutes", "Seconds", "Milliseconds"] {
        let setter = native::intrinsic(&format!("Date.prototype.set{field}"), context)?;
        native::intercept(&setter, context, |this, args, original, context| {
            let (time, error_ms) = placing_local_time(|| original.call(this, args, context))?;
            shift(this.to_object(context)?, error_ms, context).map(|shifted| shifted.unwrap_or(time))
        });
    }
    native::intercept(&native::intrinsic("Date", context)?, context, construct);
    for name in ["Date.prototype.toString", "Date.prototype.toTimeString"] {
        native::intercept(&native::intrinsic(name, context)?, context, |this, args, original, context| {
            original.call(this, args, context).map(with_zone_name)
        });
    }
    Ok(())
}

fn construct(new_target: &JsValue, args: &[JsValue], original: &JsObject, context: &mut Context) -> JsResult<JsValue> {
    let Some(new_target) = new_target.as_object() else {
        return original.call(new_target, args, context).map(with_zone_name);
    };
    let rewritten = match args {
        [value] if value.is_string() || value.as_object().is_some_and(|list| list.is_array()) => {
            Some([standard_form(&native::text_argument(args, 0, context)?)])
        }
        _ => None,
    };
    if rewritten.is_none() && args.len() <= 1 {
        return Ok(original.construct(args, Some(&new_target), context)?.into());
    }
    let args = rewritten.as_ref().map_or(args, |args| args);
    let (date, error_ms) = placing_local_time(|| original.construct(args, Some(&new_target), context))?;
    shift(date.clone(), error_ms, context)?;
    Ok(date.into())
}

/// Runs a built-in that may end by turning a local time into an instant. Also returns what that instant must gain,
/// which is not 0 in the hours around a change to or from daylight saving time.
fn placing_local_time<T>(built_in: impl FnOnce() -> JsResult<T>) -> JsResult<(T, f64)> {
    with(|engine| engine.clock.asked_seconds = None);
    let result = built_in()?;
    Ok((result, with(|engine| engine.clock.local_time_error_seconds()).unwrap_or(0) as f64 * 1e3))
}

/// Returns the date's new time, if it has moved.
fn shift(date: JsObject, by_ms: f64, context: &mut Context) -> JsResult<Option<JsValue>> {
    if by_ms == 0.0 {
        return Ok(None);
    }
    let date = JsDate::from_object(date)?;
    let time = date.get_time(context)?.to_number(context)?;
    date.set_time(time + by_ms, context).map(Some)
}

/// `January 2, 2024 10:00` and its like, as the standard would write them.
fn standard_form(text: &str) -> JsValue {
    // Only the standard's own format has years of six digits, after a sign.
    if text.starts_with(['+', '-']) && text.get(1..7).is_some_and(|year| year.parse::<u32>().is_ok()) {
        return native::string(text);
    }
    let written = date_text::parse(text).and_then(|(time, offset_minutes)| {
        let time = time.checked_sub(SignedDuration::from_mins(offset_minutes.unwrap_or(0))).ok()?;
        Some(format!("{}{}", time.strftime("%Y-%m-%dT%H:%M:%S%.3f"), if offset_minutes.is_some() { "Z" } else { "" }))
    });
    native::string(&written.unwrap_or_default())
}

fn with_zone_name(text: JsValue) -> JsValue {
    let (zone, plain) =
        (with(|engine| engine.program.time_zone.clone()), text.as_string().unwrap_or_default().to_std_string_lossy());
    let named =
        ZONE_NAMES.iter().find(|(other, hours, _)| *other == zone && plain.ends_with(&format!("GMT{hours:+03}00")));
    named.map_or(text, |(.., name)| native::string(&format!("{plain} ({name})")))
}
