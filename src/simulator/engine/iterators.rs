//! Stand-ins for iterables, where Boa's `for…of` and async `yield*` do not behave as V8's.

use boa_engine::builtins::function::BoundFunction;
use boa_engine::object::ObjectInitializer;
use boa_engine::object::builtins::JsFunction;
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsSymbol, JsValue, NativeFunction, js_string};
use rustc_hash::FxHashMap;

use super::stack::Exit;
use super::{Engine, native, with};
use crate::trace::{Id, ScopeId, SiteId, Value};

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

/// Gets the iterator as the language would, and tells under which symbol.
fn open(iterable: &JsValue, is_async: bool, context: &mut Context) -> JsResult<(JsSymbol, JsValue)> {
    let mut symbol = if is_async { JsSymbol::async_iterator() } else { JsSymbol::iterator() };
    let mut method = iterable.to_object(context)?.get(symbol.clone(), context)?;
    if is_async && method.is_null_or_undefined() {
        symbol = JsSymbol::iterator();
        method = iterable.to_object(context)?.get(symbol.clone(), context)?;
    }
    Ok((symbol, method.to_object(context)?.call(iterable, &[], context)?))
}

fn itself() -> NativeFunction {
    NativeFunction::from_fn_ptr(|this, _, _| Ok(this.clone()))
}

pub(super) fn open_iterator(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (symbol, iterator) = open(args.get_or_undefined(1), args.get_or_undefined(0).to_boolean(), context)?;
    let iterator = iterator.to_object(context)?;
    let site = SiteId::new(args.get_or_undefined(3).to_u32(context)? as usize);
    let on_return = move |this: &JsValue,
                          _: &[JsValue],
                          (iterator, must_wait): &(JsObject, JsValue),
                          context: &mut Context| {
        if must_wait.to_object(context)?.call(&JsValue::undefined(), std::slice::from_ref(this), context)?.to_boolean()
        {
            return Ok(JsValue::undefined());
        }
        native::define(&this.to_object(context)?, "isClosed", true);
        with(|engine| _ = engine.sync_in_code(native::depth(context), site));
        method(iterator, "return", context)
    };
    let on_return = getter(on_return, &iterator, args.get_or_undefined(2), context);
    let next = method(&iterator, "next", context)?;
    Ok(ObjectInitializer::new(context)
        .property(js_string!("isSync"), symbol == JsSymbol::iterator(), Default::default())
        .function(itself(), (symbol, js_string!()), 0)
        .property(js_string!("next"), next, Default::default())
        .accessor(js_string!("return"), on_return, None, Default::default())
        .build()
        .into())
}

/// `body` is given the real iterator and `function` each time.
fn getter(
    body: impl Fn(&JsValue, &[JsValue], &(JsObject, JsValue), &mut Context) -> JsResult<JsValue> + Copy + 'static,
    iterator: &JsObject,
    function: &JsValue,
    context: &Context,
) -> Option<JsFunction> {
    let body = NativeFunction::from_copy_closure_with_captures(body, (iterator.clone(), function.clone()));
    JsFunction::from_object(native::function("", 0, body, context))
}

/// Spreads to nothing, without touching an iterator that the program could have replaced.
pub(super) fn empty_iterable(context: &mut Context) -> JsValue {
    ObjectInitializer::new(context)
        .function(itself(), (JsSymbol::iterator(), js_string!()), 0)
        .function(itself(), js_string!("next"), 0)
        .property(js_string!("done"), true, Default::default())
        .build()
        .into()
}

/// Anything but a function is left to fail where it is called.
pub(super) fn bound(function: &JsValue, this: &JsValue, context: &mut Context) -> JsResult<JsValue> {
    let Some(function) = function.as_callable() else { return Ok(function.clone()) };
    Ok(BoundFunction::create(function, this.clone(), Vec::new(), context)?.into())
}

fn method(iterator: &JsObject, name: &str, context: &mut Context) -> JsResult<JsValue> {
    bound(&iterator.get(native::key(name), context)?, &iterator.clone().into(), context)
}

/// Stands for the operand of `yield*`, to see which of its methods is called.
pub(super) fn delegate(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let scope = args.get_or_undefined(1).to_u32(context)? as usize;
    let activation = with(|engine| engine.stack.activation_of(scope));
    let (symbol, iterator) = open(args.get_or_undefined(0), args.get_or_undefined(2).to_boolean(), context)?;
    let (Some(activation), Some(iterator)) = (activation, iterator.as_object()) else {
        return Err(native::type_error(format!(
            "Result of the {} method is not an object",
            symbol.description().unwrap_or_default().to_std_string_lossy()
        )));
    };
    let (is_sync, next) = (symbol == JsSymbol::iterator(), method(&iterator, "next", context)?);
    let swap = move |turn: Option<Turn>| {
        with(|engine| match turn {
            Some(turn) => engine.delegations.0.insert(activation, turn),
            None => engine.delegations.0.remove(&activation),
        })
    };
    let on_return = move |_: &JsValue, _: &[JsValue], (iterator, tell): &(JsObject, JsValue), context: &mut Context| {
        let method = method(iterator, "return", context)?;
        // A sync iterator's async wrapper has a `return` of its own.
        if swap(None) != Some(Turn::Closing) {
            swap((is_sync || !method.is_null_or_undefined()).then_some(Turn::Returning));
            tell.to_object(context)?.call(&JsValue::undefined(), &[], context)?;
        }
        Ok(method)
    };
    let on_throw = move |_: &JsValue, _: &[JsValue], (iterator, next): &(JsObject, JsValue), context: &mut Context| {
        // Where the standard throws into the inner iterator, V8 goes on with `next`.
        if swap(None) == Some(Turn::Rejected) {
            return Ok(next.clone());
        }
        let method = method(iterator, "throw", context)?;
        swap(method.is_null_or_undefined().then_some(Turn::Closing));
        Ok(method)
    };
    let on_return = getter(on_return, &iterator, args.get_or_undefined(3), context);
    let on_throw = getter(on_throw, &iterator, &next, context);
    Ok(ObjectInitializer::new(context)
        .function(itself(), (symbol, js_string!()), 0)
        .property(js_string!("next"), next, Default::default())
        .accessor(js_string!("return"), on_return, None, Default::default())
        .accessor(js_string!("throw"), on_throw, None, Default::default())
        .build()
        .into())
}

impl Engine {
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
