//! Watches the operand of an async `yield*`, where Boa does not behave as V8.

use boa_engine::object::ObjectInitializer;
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsSymbol, JsValue, js_string};
use rustc_hash::FxHashMap;

use super::stack::Exit;
use super::{Agent, with};
use crate::simulator::compat::iteration::{closure, itself, method, open};
use crate::simulator::native;
use crate::trace::{ScopeId, Value};

/// What is special about the next thing that an async generator in `yield*` does, by its activation.
#[derive(Default)]
pub(super) struct Delegations(FxHashMap<ScopeId, Turn>);

#[derive(Clone, Copy, PartialEq)]
enum Turn {
    /// Its `await` has just been rejected. If it now turns to the inner `throw`, what it awaited was `return()`'s argument.
    Rejected,
    /// It awaits the result of the inner `return`.
    Returning,
    /// It closes an inner iterator that has no `throw`.
    Closing,
}

/// Stands for the operand of `yield*`, to see which of its methods is called.
pub(super) fn delegate(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let scope = args.get_or_undefined(1).to_u32(context)? as usize;
    let Some(activation) = with(|agent| agent.stack.activation_of(scope)) else { return Ok(JsValue::undefined()) };
    let (symbol, iterator) = open(args.get_or_undefined(0), true, context)?;
    let (is_sync, next) = (symbol == JsSymbol::iterator(), method(&iterator, "next", context)?);
    let swap = move |turn: Option<Turn>| {
        with(|agent| match turn {
            Some(turn) => agent.delegations.0.insert(activation, turn),
            None => agent.delegations.0.remove(&activation),
        })
    };
    let on_return = move |iterator: &JsObject, context: &mut Context| {
        let method = method(iterator, "return", context)?;
        // A sync iterator's async wrapper has a `return` of its own.
        if swap(None) != Some(Turn::Closing) {
            swap((is_sync || !method.is_null_or_undefined()).then_some(Turn::Returning));
        }
        Ok(method)
    };
    let on_throw = move |(iterator, next): &(JsObject, JsValue), context: &mut Context| {
        // Where the standard throws into the inner iterator, V8 goes on with `next`.
        if swap(None) == Some(Turn::Rejected) {
            return Ok(next.clone());
        }
        let method = method(iterator, "throw", context)?;
        swap(method.is_null_or_undefined().then_some(Turn::Closing));
        Ok(method)
    };
    let on_return = Some(closure(on_return, iterator.clone(), context));
    let on_throw = Some(closure(on_throw, (iterator, next.clone()), context));
    Ok(ObjectInitializer::new(context)
        .function(itself(), (symbol, js_string!()), 0)
        .property(js_string!("next"), next, Default::default())
        .accessor(js_string!("return"), on_return, None, Default::default())
        .accessor(js_string!("throw"), on_throw, None, Default::default())
        .build()
        .into())
}

impl Agent {
    /// Notes that an `await` goes on with `value`. Returns whether that ends a `yield*` by `return()`, after
    /// which Boa awaits once more than V8.
    pub(super) fn ends_delegation(&mut self, activation: ScopeId, is_rejected: bool, value: &JsValue) -> bool {
        let turn = self.delegations.0.remove(&activation);
        if is_rejected && self.stack.calls.last().is_some_and(|top| top.exit == Exit::Delegate) {
            self.delegations.0.insert(activation, Turn::Rejected);
        }
        let is_done = || native::peek(&value.as_object()?, &native::key("done")).found().filter(JsValue::to_boolean);
        turn == Some(Turn::Returning) && !is_rejected && is_done().is_some()
    }

    /// The job of that needless `await`, which must run at once instead.
    pub(super) fn skip_await(&mut self) -> Option<boa_engine::job::PromiseJob> {
        let top = self.stack.calls.last_mut()?;
        let job = self.promises.unannounced.pop()?;
        (top.awaiting, top.exit) = (None, Exit::Return(Value::Undefined));
        Some(job)
    }
}
