//! Makes errors read as V8's: their wording, and a `stack` in the user's own lines.

use boa_engine::builtins::error::Error;
use boa_engine::object::builtins::JsProxy;
use boa_engine::property::PropertyDescriptor;
use boa_engine::{Context, JsArgs, JsError, JsNativeError, JsObject, JsResult, JsValue};

use super::{Engine, native, synced, with};
use crate::trace::{NoticeKind, SiteId, SiteKind};

const STACK_FRAMES: usize = 10;
const CONSTRUCTORS: [&str; 8] =
    ["Error", "TypeError", "RangeError", "ReferenceError", "SyntaxError", "EvalError", "URIError", "AggregateError"];

pub(super) fn install(context: &mut Context) -> JsResult<()> {
    for name in CONSTRUCTORS {
        let constructor = native::intrinsic(name, context)?;
        native::intercept(&constructor, context, move |new_target, args, original, context| {
            let new_target = new_target.as_object().unwrap_or_else(|| own_constructor(name, context));
            let error = original.construct(args, Some(&new_target), context)?;
            synced(context, |engine, context| engine.add_stack(&error, context));
            Ok(error.into())
        });
    }
    native::intrinsic("Error.prototype", context)?.delete_property_or_throw(native::key("stack"), context)?;
    let error = native::intrinsic("Error", context)?;
    native::define(&error, "stackTraceLimit", STACK_FRAMES);
    native::define_all(&error, &[("captureStackTrace", capture_stack_trace)], context);
    native::intercept(&native::intrinsic("JSON.parse", context)?, context, parse_json);
    Ok(())
}

fn own_constructor(name: &str, context: &Context) -> JsObject {
    let all = context.intrinsics().constructors();
    let standard = [
        all.error(),
        all.type_error(),
        all.range_error(),
        all.reference_error(),
        all.syntax_error(),
        all.eval_error(),
        all.uri_error(),
        all.aggregate_error(),
    ];
    standard[CONSTRUCTORS.iter().position(|other| *other == name).unwrap_or(0)].constructor()
}

fn capture_stack_trace(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    if let Some(target) =
        args.get_or_undefined(0).as_object().filter(|target| !target.is::<boa_engine::builtins::proxy::Proxy>())
    {
        synced(context, |engine, context| engine.add_stack(&target, context));
    }
    Ok(JsValue::undefined())
}

fn parse_json(this: &JsValue, args: &[JsValue], original: &JsObject, context: &mut Context) -> JsResult<JsValue> {
    let text = args.get_or_undefined(0).to_string(context)?;
    let parsed = original.call(this, &[text.clone().into(), args.get_or_undefined(1).clone()], context).map_err(|error| {
        let text = text.to_std_string_lossy();
        match serde_json::from_str::<serde::de::IgnoredAny>(&text) {
            Err(fault) => JsNativeError::syntax().with_message(json_message(&text, &fault)).into(),
            Ok(_) => error,
        }
    })?;
    super::replies::watch(&text, parsed, context)
}

fn json_message(text: &str, fault: &serde_json::Error) -> String {
    let line_start: usize = text.split_inclusive('\n').take(fault.line() - 1).map(str::len).sum();
    let at = if fault.is_eof() {
        text.len()
    } else {
        text.floor_char_boundary((line_start + fault.column()).saturating_sub(1))
    };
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

/// Calls a function from Rust. An error is reworded while the calls that it left are still known.
pub fn call(function: &JsObject, this: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    function.call(this, args, context).map_err(|error| JsError::from_opaque(thrown_value(error, context)))
}

pub fn thrown_value(error: JsError, context: &mut Context) -> JsValue {
    let value = error.into_opaque(context).unwrap_or_else(|fault| match fault.as_engine() {
        Some(boa_engine::error::EngineError::RuntimeLimit(_)) => {
            JsNativeError::range().with_message("Maximum call stack size exceeded").into_opaque(context).into()
        }
        _ => super::stop(crate::trace::Outcome::Crashed { detail: fault.to_string() }),
    });
    with(|engine| engine.reword(&value, context));
    value
}

/// Takes the place of `null` or `undefined` in a property access, which then fails when and as it does in V8.
pub(super) fn stand_in_for(what: &str, context: &mut Context) -> JsResult<JsValue> {
    fn fail(args: &[JsValue], verb: &str, doing: &str) -> JsResult<JsValue> {
        let what = args[0].as_object().and_then(|target| native::peek_text(&target, "what")).unwrap_or_default();
        let key =
            args[1].as_symbol().map(|symbol| symbol.descriptive_string()).or(args[1].as_string()).unwrap_or_default();
        Err(native::type_error(format!("Cannot {verb} properties of {what} ({doing} '{}')", key.to_std_string_lossy())))
    }
    let target = JsObject::with_null_proto();
    native::define(&target, "what", native::string(what));
    let proxy = JsProxy::builder(target)
        .get(|_, args, _| fail(args, "read", "reading"))
        .set(|_, args, _| fail(args, "set", "setting"))
        .delete_property(|_, _, _| Err(native::type_error("Cannot convert undefined or null to object")));
    Ok(proxy.build(context)?.into())
}

/// `TypeError: message`, read without running code.
pub fn headline(error: &JsObject) -> String {
    let name = native::peek_text(error, "name").unwrap_or_else(|| "Error".into());
    match native::peek_text(error, "message") {
        Some(message) if !message.is_empty() => format!("{name}: {message}"),
        _ => name,
    }
}

fn set_hidden(object: &JsObject, name: &str, text: &str, context: &mut Context) {
    let property =
        PropertyDescriptor::builder().value(native::string(text)).writable(true).configurable(true).enumerable(false);
    // A frozen error stays as it is.
    let _ = object.define_property_or_throw(native::key(name), property, context);
}

impl Engine {
    pub fn line_and_column(&self, site: SiteId) -> (u32, u32) {
        let start = self.code.sites[site].start;
        (self.lines.line(start), self.lines.column(&self.program.source, start))
    }

    /// `name:line:column`
    pub fn place_of(&self, offset: u32) -> String {
        format!("{}:{}:{}", self.program.name, self.lines.line(offset), self.lines.column(&self.program.source, offset))
    }

    /// Where the newest call stands, even if an error has just taken it off Boa's stack.
    pub fn current_site(&self) -> Option<SiteId> {
        self.stack.position().0
    }

    /// One `at` line for each of the program's calls, innermost first.
    pub fn stack_lines(&self) -> String {
        let calls = self.stack.calls.iter().rev().filter(|call| call.activation.is_some()).take(STACK_FRAMES);
        let lines = calls.map(|call| {
            let place = self.place_of(self.code.sites[call.site].start);
            match &self.code.sites[call.origin].kind {
                SiteKind::Function { name, .. } if !name.is_empty() => format!("\n    at {name} ({place})"),
                _ => format!("\n    at {place}"),
            }
        });
        lines.collect()
    }

    fn add_stack(&self, error: &JsObject, context: &mut Context) {
        set_hidden(error, "stack", &(headline(error) + &self.stack_lines()), context);
    }

    /// Finishes an error that Boa made, which is one that has no `stack` yet.
    pub(super) fn reword(&mut self, thrown: &JsValue, context: &mut Context) {
        let Some(error) = thrown.as_object().filter(|error| error.is::<Error>()) else { return };
        if error.borrow().properties().contains_key(&native::key("stack")) {
            return;
        }
        let message = native::peek_text(&error, "message").unwrap_or_default();
        if let Some(name) = message
            .strip_suffix(" is not defined")
            .filter(|name| crate::simulator::library::has_global(self.host.other(), name))
        {
            self.notice(NoticeKind::OtherHost, name.into());
        }
        if let Some(reworded) = self.v8_wording(&message) {
            set_hidden(&error, "message", &reworded, context);
        }
        self.add_stack(&error, context);
    }
}
