//! An error's `stack`, in the user's own lines. As in V8, its heading is written when it is first read.

use boa_engine::property::PropertyDescriptor;
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue, NativeFunction};
use rustc_hash::FxHashMap;

use super::stack_lines::Top;
use super::{Agent, errors, with};
use crate::program::Host;
use crate::simulator::native;

pub const STACK_FRAMES: usize = 10;

#[derive(Default)]
pub(super) struct ErrorStacks(FxHashMap<JsObject, ErrorStack>);

#[derive(Clone)]
enum ErrorStack {
    /// Chromium keeps the message that the error was made with, and Node.js reads it again.
    Unread {
        frames: String,
        message: Option<String>,
    },
    Read(JsValue),
}

struct Accessors(PropertyDescriptor);

pub(super) fn install(context: &mut Context) -> JsResult<()> {
    native::intrinsic("Error.prototype", context)?.delete_property_or_throw(native::key("stack"), context)?;
    let [get, set] = [get, set].map(|body| native::function("", 0, NativeFunction::from_fn_ptr(body), context));
    let accessors = PropertyDescriptor::builder().get(get).set(set).configurable(true).enumerable(false);
    context.insert_data(Accessors(accessors.build()));
    Ok(())
}

fn get(this: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let mut holders = this.as_object().into_iter().flat_map(|object| native::with_prototypes(&object));
    let Some(error) = with(|agent| holders.find(|holder| agent.error_stacks.0.contains_key(holder))) else {
        return Ok(JsValue::undefined());
    };
    let (frames, message) = match with(|agent| agent.error_stacks.0[&error].clone()) {
        ErrorStack::Read(stack) => return Ok(stack),
        ErrorStack::Unread { frames, message } => (frames, message),
    };
    let mut text = |key: &str| -> JsResult<Option<String>> {
        let value = error.get(native::key(key), context)?;
        (!value.is_undefined()).then(|| Ok(value.to_string(context)?.to_std_string_lossy())).transpose()
    };
    let name = text("name")?;
    let message = if message.is_some() { message } else { text("message")? };
    let stack = native::string(&(errors::heading(name, message) + &frames));
    with(|agent| agent.error_stacks.0.insert(error, ErrorStack::Read(stack.clone())));
    Ok(stack)
}

fn set(this: &JsValue, args: &[JsValue], _: &mut Context) -> JsResult<JsValue> {
    let stack = ErrorStack::Read(args.get_or_undefined(0).clone());
    with(|agent| agent.error_stacks.0.extend(this.as_object().map(|error| (error, stack))));
    Ok(JsValue::undefined())
}

impl Agent {
    pub(super) fn add_stack(&mut self, error: &JsObject, top: Top, context: &mut Context) -> Option<()> {
        let accessors = context.get_data::<Accessors>()?.0.clone();
        // A frozen error stays as it is.
        error.define_property_or_throw(native::key("stack"), accessors, context).ok()?;
        let message = native::peek_text(error, "message").filter(|_| self.run.host == Host::Browser);
        let stack = ErrorStack::Unread { frames: self.stack_lines(top, context), message };
        self.error_stacks.0.insert(error.clone(), stack);
        Some(())
    }
}
