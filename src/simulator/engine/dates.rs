//! What V8's `Date` does beyond the standard: it reads everyday formats, and names the time zone.

use boa_engine::{Context, JsObject, JsResult, JsValue};
use jiff::fmt::strtime;

use super::{native, with};

const DAYS: [&str; 8] =
    ["%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%Y %m %d", "%m/%d/%Y", "%m-%d-%Y", "%b %d %Y", "%d %b %Y"];
const TIMES: [&str; 6] = ["", " %H:%M", " %H:%M:%S%.f", " %I:%M %p", " %I:%M:%S %p", " %H:%M:%S%.f %z"];
const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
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
    let parse =
        native::intercept(&native::intrinsic("Date.parse", context)?, context, |this, args, original, context| {
            let text = native::text_argument(args, 0, context)?;
            let time = original.call(this, &[native::string(&text)], context)?;
            match standard_form(&text).filter(|_| time.as_number().is_some_and(f64::is_nan)) {
                Some(standard) => original.call(this, &[native::string(&standard)], context),
                None => Ok(time),
            }
        });
    context.insert_data(StandardParser(parse));
    native::intercept(&native::intrinsic("Date", context)?, context, construct);
    for name in ["Date.prototype.toString", "Date.prototype.toTimeString"] {
        native::intercept(&native::intrinsic(name, context)?, context, |this, args, original, context| {
            original.call(this, args, context).map(with_zone_name)
        });
    }
    Ok(())
}

struct StandardParser(JsObject);

fn construct(new_target: &JsValue, args: &[JsValue], original: &JsObject, context: &mut Context) -> JsResult<JsValue> {
    let Some(new_target) = new_target.as_object() else {
        return original.call(new_target, args, context).map(with_zone_name);
    };
    let mut rewritten = None;
    if let ([text], Some(parse)) = (args, context.get_data::<StandardParser>().map(|parser| parser.0.clone()))
        && let Some(text) = text.as_string()
    {
        let is_standard =
            parse.call(&JsValue::undefined(), args, context)?.as_number().is_some_and(|time| !time.is_nan());
        rewritten = standard_form(&text.to_std_string_lossy())
            .filter(|_| !is_standard)
            .map(|standard| [native::string(&standard)]);
    }
    Ok(original.construct(rewritten.as_ref().map_or(args, |args| args), Some(&new_target), context)?.into())
}

/// `January 2, 2024 10:00` and its like, as the standard would write them.
fn standard_form(text: &str) -> Option<String> {
    let text = text.split('(').next()?.to_lowercase().replace(". ", " ").replace(',', " ");
    let words = text.split_whitespace().map(|word| word.trim_end_matches('.')).filter_map(|word| match word.get(..3) {
        Some("mon" | "tue" | "wed" | "thu" | "fri" | "sat" | "sun") => None,
        Some("gmt" | "utc") => Some(if word.len() == 3 { "+0000" } else { &word[3..] }),
        Some(month) if MONTHS.contains(&month) => Some(month),
        _ => Some(word),
    });
    let text = words.collect::<Vec<_>>().join(" ");
    let mut formats = DAYS.iter().flat_map(|day| TIMES.map(|time| format!("{day}{time}")));
    // `%Y` would also take the month of `1/2/2024`.
    let parsed =
        formats.find_map(|format| strtime::parse(format, &text).ok().filter(|parsed| parsed.year() > Some(31)))?;
    let offset = parsed.offset().map(|_| parsed.to_string("%:z").ok()).unwrap_or(Some(String::new()))?;
    Some(format!("{}{offset}", parsed.to_datetime().ok()?.strftime("%Y-%m-%dT%H:%M:%S%.3f")))
}

fn with_zone_name(text: JsValue) -> JsValue {
    let (zone, plain) =
        (with(|engine| engine.program.time_zone.clone()), text.as_string().unwrap_or_default().to_std_string_lossy());
    let named =
        ZONE_NAMES.iter().find(|(other, hours, _)| *other == zone && plain.ends_with(&format!("GMT{hours:+03}00")));
    named.map_or(text, |(.., name)| native::string(&format!("{plain} ({name})")))
}
