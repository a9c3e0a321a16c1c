//! V8's message for text that `JSON.parse` refuses.

use boa_engine::{Context, JsArgs, JsNativeError, JsResult};
use serde::de::IgnoredAny;

use crate::simulator::native;

pub fn install(context: &mut Context) -> JsResult<()> {
    native::intercept_at("JSON.parse", context, |this, args, original, context| {
        let text = args.get_or_undefined(0).to_string(context)?;
        original.call(this, &[text.clone().into(), args.get_or_undefined(1).clone()], context).map_err(|error| {
            let text = text.to_std_string_lossy();
            match serde_json::from_str::<IgnoredAny>(&text) {
                Err(fault) => JsNativeError::syntax().with_message(message(&text, &fault)).into(),
                Ok(_) => error,
            }
        })
    })?;
    Ok(())
}

fn message(text: &str, fault: &serde_json::Error) -> String {
    let line_start: usize = text.split_inclusive('\n').take(fault.line() - 1).map(str::len).sum();
    let at = if fault.is_eof() {
        text.len()
    } else {
        text.floor_char_boundary((line_start + fault.column()).saturating_sub(1))
    };
    // A control character is reported one place early.
    let at =
        at + if fault.to_string().starts_with("control") { text[at..].find(char::is_control).unwrap_or(0) } else { 0 };
    let count = |text: &str| text.encode_utf16().count();
    let place = format!(
        "at position {} (line {} column {})",
        count(&text[..at]),
        fault.line(),
        count(&text[line_start.min(at)..at]) + 1
    );
    let (reason, before, token) = (fault.to_string(), text[..at].trim_end(), text[at..].chars().next());
    match token {
        _ if matches!(text, "undefined" | "[object Object]" | "NaN") => format!("\"{text}\" is not valid JSON"),
        _ if before.ends_with('{') => format!("Expected property name or '}}' in JSON {place}"),
        _ if reason.starts_with("key must be") => format!("Expected double-quoted property name in JSON {place}"),
        _ if reason.starts_with("expected `,` or `}`") || reason.starts_with("EOF while parsing an object") => {
            format!("Expected ',' or '}}' after property value in JSON {place}")
        }
        _ if reason.starts_with("expected `,` or `]`")
            || (reason.starts_with("EOF while parsing a list") && !before.ends_with('[')) =>
        {
            format!("Expected ',' or ']' after array element in JSON {place}")
        }
        _ if reason.starts_with("expected `:`") => format!("Expected ':' after property name in JSON {place}"),
        _ if reason.starts_with("control character") => {
            format!("Bad control character in string literal in JSON {place}")
        }
        _ if reason.starts_with("EOF while parsing a string") => format!("Unterminated string in JSON {place}"),
        _ if reason.starts_with("trailing characters") => {
            format!("Unexpected non-whitespace character after JSON {place}")
        }
        None => "Unexpected end of JSON input".into(),
        Some(token) if count(text) <= 40 => format!("Unexpected token '{token}', \"{text}\" is not valid JSON"),
        Some(token) => {
            let (start, end) = (text.floor_char_boundary(at.saturating_sub(10)), text.ceil_char_boundary(at + 10));
            let dots = |is_cut: bool| if is_cut { "..." } else { "" };
            format!(
                "Unexpected token '{token}', {}\"{}\"{} is not valid JSON",
                dots(start > 0),
                &text[start..end],
                dots(end < text.len())
            )
        }
    }
}
