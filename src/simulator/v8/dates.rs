//! What V8's `Date` does beyond the standard: it reads everyday formats, and names the time zone.

use boa_engine::{Context, JsObject, JsResult, JsValue};
use jiff::SignedDuration;

use super::{Setting, date_text};
use crate::simulator::native;

/// A zone, its offset in hours, and V8's name for that.
const ZONE_NAMES: [(&str, i32, &str); 6] = [
    ("UTC", 0, "Coordinated Universal Time"),
    ("Asia/Seoul", 9, "Korean Standard Time"),
    ("America/New_York", -5, "Eastern Standard Time"),
    ("America/New_York", -4, "Eastern Daylight Time"),
    ("Europe/London", 0, "Greenwich Mean Time"),
    ("Europe/London", 1, "British Summer Time"),
];

pub fn install(context: &mut Context) -> JsResult<()> {
    native::intercept_at("Date.parse", context, |this, args, original, context| {
        let text = standard_form(&native::text_argument(args, 0, context)?);
        original.call(this, &[text], context)
    })?;
    native::intercept_at("Date", context, construct)?;
    for name in ["Date.prototype.toString", "Date.prototype.toTimeString"] {
        native::intercept_at(name, context, |this, args, original, context| {
            original.call(this, args, context).map(|text| with_zone_name(text, context))
        })?;
    }
    Ok(())
}

fn construct(new_target: &JsValue, args: &[JsValue], original: &JsObject, context: &mut Context) -> JsResult<JsValue> {
    let Some(new_target) = new_target.as_object() else {
        return original.call(new_target, args, context).map(|text| with_zone_name(text, context));
    };
    let date = match args {
        [value] if value.is_string() || value.as_object().is_some_and(|list| list.is_array()) => {
            original.construct(&[standard_form(&native::text_argument(args, 0, context)?)], Some(&new_target), context)
        }
        _ => original.construct(args, Some(&new_target), context),
    };
    date.map(Into::into)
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

fn with_zone_name(text: JsValue, context: &mut Context) -> JsValue {
    let (zone, plain) = (
        native::state::<Setting>(context).borrow().time_zone.clone(),
        text.as_string().unwrap_or_default().to_std_string_lossy(),
    );
    let named =
        ZONE_NAMES.iter().find(|(other, hours, _)| *other == zone && plain.ends_with(&format!("GMT{hours:+03}00")));
    named.map_or(text, |(.., name)| native::string(&format!("{plain} ({name})")))
}
