//! The `at` lines of an error's `stack`: the program's calls, then the async functions that await them, as V8 words them.

use boa_engine::{Context, JsObject, JsValue};

use super::Agent;
use super::promises::Waiter;
use super::stack::Call;
use crate::program::Host;
use crate::simulator::native;
use crate::trace::{Combinator, ObjectId, SiteKind};

/// Where a stack begins, as V8 leaves out the calls that only made the error.
#[derive(Clone, Copy)]
pub enum Top<'t> {
    Everything,
    /// Below the constructors of this class and its ancestors.
    New(&'t JsObject),
    /// Below the newest call of this function.
    Below(&'t JsObject),
}

impl Agent {
    /// Innermost first.
    pub fn stack_lines(&mut self, top: Top, context: &mut Context) -> String {
        let error = context.intrinsics().constructors().error().constructor();
        let limit = native::peek(&error, &native::key("stackTraceLimit")).found().and_then(|limit| limit.as_number());
        let skipped = self.calls_above(top, context);
        let calls = self.own_calls().skip(skipped).map(|call| self.frame_text(call));
        let lines = calls.chain(self.awaiting_frames().map(|frame| format!("async {frame}")));
        lines.take(limit.unwrap_or(0.0) as usize).map(|line| format!("\n    at {line}")).collect()
    }

    fn own_calls(&self) -> impl Iterator<Item = &Call> {
        self.stack.calls.iter().rev().filter(|call| call.activation.is_some())
    }

    fn calls_above(&mut self, top: Top, context: &mut Context) -> usize {
        let functions: Vec<JsObject> = match top {
            Top::Everything => return 0,
            Top::New(class) => native::with_prototypes(class).collect(),
            Top::Below(function) => vec![function.clone()],
        };
        let sites: Vec<_> = functions.iter().filter_map(|function| self.function_site(function, context)).collect();
        let belongs = |call: &&Call| {
            let code = &self.code.sites[call.origin];
            let is_constructor = matches!(&code.kind, SiteKind::Function { name, .. } if name.starts_with("new "));
            let holds = |class: &_| is_constructor && self.code.sites[*class].contains(code.file, code.start..code.end);
            sites.contains(&call.origin) || sites.iter().any(holds)
        };
        match top {
            Top::Below(_) => self.own_calls().position(|call| belongs(&call)).map_or(0, |above| above + 1),
            _ => self.own_calls().take_while(belongs).count(),
        }
    }

    fn frame_text(&self, call: &Call) -> String {
        let place = self.place_of(call.site);
        let owner = call.receiver.as_ref().and_then(owner_name);
        match (&self.code.sites[call.origin].kind, owner) {
            (SiteKind::Function { name, .. }, Some(owner)) if !name.starts_with("new ") => {
                format!("{owner}.{} ({place})", if name.is_empty() { "<anonymous>" } else { name })
            }
            (SiteKind::Function { name, .. }, _) if !name.is_empty() => format!("{name} ({place})"),
            (SiteKind::Script { is_module: false }, _) if self.run.host == Host::Node => {
                format!("Object.<anonymous> ({place})")
            }
            _ => place,
        }
    }

    /// Follows the promise that the running microtask will settle, for as long as only one thing waits for it.
    fn awaiting_frames(&self) -> impl Iterator<Item = String> {
        let next = |promise: &ObjectId| match self.promises.sole_waiter(*promise)? {
            Waiter::Call(activation) => self.stack.suspended.get(&activation)?.promise,
            Waiter::Promise(promise) | Waiter::Combinator { promise, .. } => Some(promise),
        };
        let first =
            self.promises.settling().or_else(|| self.stack.calls.first().filter(|call| call.has_resumed)?.promise);
        // Promises can wait for each other in a circle.
        let promises = std::iter::successors(first, next).take(1_000);
        promises.filter_map(|promise| match self.promises.sole_waiter(promise)? {
            Waiter::Call(activation) => Some(self.frame_text(self.stack.suspended.get(&activation)?)),
            Waiter::Combinator { kind, index, .. } => {
                (kind != Combinator::Race).then(|| format!("{} (index {index})", kind.name()))
            }
            Waiter::Promise(_) => None,
        })
    }
}

/// The class of what a method was called on, or for a static method the class itself.
fn owner_name(receiver: &JsValue) -> Option<String> {
    let object =
        receiver.as_object().filter(|object| native::peek(object, &native::key("globalThis")).found().is_none())?;
    let own_name = native::peek_text(&object, "name").filter(|name| object.is_callable() && !name.is_empty());
    own_name.or_else(|| native::class_name(&object)).or_else(|| Some("Object".into()))
}
