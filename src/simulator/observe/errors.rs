//! Makes errors read as V8's: their wording, and a `stack` in the user's own lines.

use boa_engine::builtins::error::Error;
use boa_engine::object::builtins::JsProxy;
use boa_engine::property::PropertyDescriptor;
use boa_engine::{Context, JsArgs, JsError, JsObject, JsResult, JsValue};

use super::error_stacks::STACK_FRAMES;
use super::stack_lines::Top;
use super::{Agent, synced, with};
use crate::simulator::compat::overflow;
use crate::simulator::native;
use crate::simulator::stop::stop;
use crate::trace::{Outcome, SiteId};

const CONSTRUCTORS: [&str; 8] =
    ["Error", "TypeError", "RangeError", "ReferenceError", "SyntaxError", "EvalError", "URIError", "AggregateError"];

pub(super) fn install(context: &mut Context) -> JsResult<()> {
    for name in CONSTRUCTORS {
        let constructor = native::intrinsic(name, context)?;
        native::intercept(&constructor, context, move |new_target, args, original, context| {
            let new_target = new_target.as_object().unwrap_or_else(|| own_constructor(name, context));
            let error = original.construct(args, Some(&new_target), context)?;
            synced(context, |agent, context| agent.add_stack(&error, Top::New(&new_target), context));
            Ok(error.into())
        });
    }
    let error = native::intrinsic("Error", context)?;
    native::define(&error, "stackTraceLimit", STACK_FRAMES);
    native::define_all(&error, &[("captureStackTrace", capture_stack_trace)], context);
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
        let below = args.get_or_undefined(1).as_callable();
        synced(context, |agent, context| {
            agent.add_stack(&target, below.as_ref().map_or(Top::Everything, Top::Below), context)
        });
    }
    Ok(JsValue::undefined())
}

/// Calls a function from Rust. An error is reworded while the calls that it left are still known.
pub fn call(function: &JsObject, this: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    function.call(this, args, context).map_err(|error| finished(error, context))
}

pub fn finished(error: JsError, context: &mut Context) -> JsError {
    JsError::from_opaque(thrown_value(error, context))
}

pub fn thrown_value(error: JsError, context: &mut Context) -> JsValue {
    let value = error.into_opaque(context).unwrap_or_else(|fault| match fault.as_engine() {
        Some(boa_engine::error::EngineError::RuntimeLimit(_)) => overflow().into_opaque(context).into(),
        _ => stop(Outcome::Crashed { detail: fault.to_string() }),
    });
    with(|agent| agent.reword(&value, context));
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
    heading(native::peek_text(error, "name"), native::peek_text(error, "message"))
}

pub fn heading(name: Option<String>, message: Option<String>) -> String {
    let parts = [name.unwrap_or_else(|| "Error".into()), message.unwrap_or_default()];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(": ")
}

fn set_hidden(object: &JsObject, name: &str, text: &str, context: &mut Context) {
    let property =
        PropertyDescriptor::builder().value(native::string(text)).writable(true).configurable(true).enumerable(false);
    // A frozen error stays as it is.
    let _ = object.define_property_or_throw(native::key(name), property, context);
}

impl Agent {
    /// `name:line:column`
    pub fn place_of(&self, site: SiteId) -> String {
        self.lines.describe(&self.run.program, self.code.sites[site].file, self.code.sites[site].start)
    }

    /// The file's name, line and column at which the newest call stands.
    pub fn current_position(&self) -> Option<(String, u32, u32)> {
        let (site, program) = (&self.code.sites[self.current_site()?], &self.run.program);
        let (line, column) = self.lines.line_and_column(program, site.file, site.start);
        Some((program.file_name(site.file), line, column))
    }

    /// Where the newest call stands, even if an error has just taken it off Boa's stack.
    pub fn current_site(&self) -> Option<SiteId> {
        self.stack.position().site
    }

    /// Finishes an error that Boa made, which is one that has no `stack` yet.
    pub(super) fn reword(&mut self, thrown: &JsValue, context: &mut Context) {
        let Some(error) = thrown.as_object().filter(|error| error.is::<Error>()) else { return };
        if error.borrow().properties().contains_key(&native::key("stack")) {
            return;
        }
        let message = native::peek_text(&error, "message").unwrap_or_default();
        self.undefined_name = message.strip_suffix(" is not defined").map(Into::into);
        if let Some(reworded) = self.v8_wording(&message, context) {
            set_hidden(&error, "message", &reworded, context);
        }
        self.add_stack(&error, Top::Everything, context);
    }
}
