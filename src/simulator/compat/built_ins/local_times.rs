//! In the hours around a change to or from daylight saving time, Boa turns a local time into the wrong instant.

use std::cell::{Cell, RefCell};

use boa_engine::object::builtins::JsDate;
use boa_engine::{Context, JsObject, JsResult, JsValue};
use jiff::Timestamp;
use jiff::tz::TimeZone;

use crate::simulator::native;

// Boa asks for an offset without giving a context.
thread_local! {
    static ZONE: RefCell<TimeZone> = const { RefCell::new(TimeZone::UTC) };
    /// The time that it last asked about.
    static ASKED_SECONDS: Cell<Option<i64>> = const { Cell::new(None) };
}

pub fn set_zone(name: &str) {
    ZONE.set(TimeZone::get(name).unwrap_or(TimeZone::UTC));
}

pub fn offset_seconds(epoch_seconds: i64) -> i32 {
    ASKED_SECONDS.set(Some(epoch_seconds));
    Timestamp::from_second(epoch_seconds).map_or(0, |time| ZONE.with_borrow(|zone| zone.to_offset(time).seconds()))
}

pub fn install(context: &mut Context) -> JsResult<()> {
    native::intercept_at("Date.parse", context, |this, args, original, context| {
        let (time, error_ms) = placing_local_time(|| original.call(this, args, context))?;
        Ok((time.to_number(context)? + error_ms).into())
    })?;
    for field in ["FullYear", "Year", "Month", "Date", "Hours", "Minutes", "Seconds", "Milliseconds"] {
        let setter = native::intrinsic(&format!("Date.prototype.set{field}"), context)?;
        native::intercept(&setter, context, |this, args, original, context| {
            let (time, error_ms) = placing_local_time(|| original.call(this, args, context))?;
            shift(this.to_object(context)?, error_ms, context).map(|shifted| shifted.unwrap_or(time))
        });
    }

    native::intercept_at("Date", context, |new_target, args, original, context| {
        let Some(new_target) = new_target.as_object() else { return original.call(new_target, args, context) };
        let (date, error_ms) = placing_local_time(|| original.construct(args, Some(&new_target), context))?;
        if args.len() > 1 || args.first().is_some_and(JsValue::is_string) {
            shift(date.clone(), error_ms, context)?;
        }
        Ok(date.into())
    })?;
    Ok(())
}

/// Runs a built-in that may end by turning a local time into an instant. Also returns what that instant must gain.
fn placing_local_time<T>(built_in: impl FnOnce() -> JsResult<T>) -> JsResult<(T, f64)> {
    ASKED_SECONDS.set(None);
    let result = built_in()?;
    Ok((result, ZONE.with_borrow(error_seconds).unwrap_or(0) as f64 * 1e3))
}

/// Boa has just placed a local time with the offset of the UTC time that reads the same.
fn error_seconds(zone: &TimeZone) -> Option<i64> {
    let reading = Timestamp::from_second(ASKED_SECONDS.get()?).ok()?;
    let right = zone.to_timestamp(TimeZone::UTC.to_datetime(reading)).ok()?;
    Some(right.as_second() - reading.as_second() + i64::from(zone.to_offset(reading).seconds()))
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
