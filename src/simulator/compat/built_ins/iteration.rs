//! The steps of the iteration protocol, for loops that `code/open_iterators.rs` has spelled out.

use boa_engine::builtins::function::BoundFunction;
use boa_engine::builtins::iterable::create_iter_result_object;
use boa_engine::object::ObjectInitializer;
use boa_engine::object::builtins::{JsFunction, JsPromise};
use boa_engine::{Context, JsArgs, JsError, JsObject, JsResult, JsSymbol, JsValue, NativeFunction, Trace, js_string};

use super::shield;
use crate::simulator::native;
use crate::trace::SiteId;

/// What whoever follows the call stack must be told, since a spelled-out loop has no probes.
#[derive(Clone, Copy)]
pub struct Watcher {
    /// Where the loop stands, if it is the program's own.
    pub place: fn(&mut Context) -> Option<SiteId>,
    /// The loop's own code runs again there, to close its iterator.
    pub closes: fn(SiteId, &mut Context),
    pub awaits: fn(&JsValue, &mut Context),
    /// Gives an error as the program is to see it.
    pub finishes: fn(JsError, &mut Context) -> JsError,
}

fn watcher(context: &Context) -> Watcher {
    context.get_data().copied().unwrap_or(Watcher {
        place: |_| None,
        closes: |_, _| (),
        awaits: |_, _| (),
        finishes: |error, _| error,
    })
}

/// Gets the iterator as the language would, and tells under which symbol.
pub fn open(iterable: &JsValue, is_async: bool, context: &mut Context) -> JsResult<(JsSymbol, JsObject)> {
    let mut symbol = if is_async { JsSymbol::async_iterator() } else { JsSymbol::iterator() };
    let mut method = iterable.to_object(context)?.get(symbol.clone(), context)?;
    if is_async && method.is_null_or_undefined() {
        symbol = JsSymbol::iterator();
        method = iterable.to_object(context)?.get(symbol.clone(), context)?;
    }
    let iterator = method.to_object(context)?.call(iterable, &[], context)?.as_object().ok_or_else(|| {
        let name = symbol.description().unwrap_or_default().to_std_string_lossy();
        native::type_error(format!("Result of the {name} method is not an object"))
    })?;
    Ok((symbol, iterator))
}

pub fn open_for_loop(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let is_async = args.get_or_undefined(0).to_boolean();
    let (symbol, iterator) = open(args.get_or_undefined(1), is_async, context)?;

    let place = (watcher(context).place)(context);
    let is_wrapped = is_async && symbol == JsSymbol::iterator();
    let mut next = method(&iterator, "next", context)?;
    if is_wrapped {
        let step = |(iterator, next): &(JsObject, JsValue), context: &mut Context| {
            promised(|context| await_value(&call(next, context)?, Some(iterator), context), context)
        };
        next = closure(step, (iterator.clone(), next), context).into();
    }
    let find_return = move |iterator: &JsObject, context: &mut Context| {
        if let Some(place) = place {
            (watcher(context).closes)(place, context);
        }
        if is_wrapped {
            Ok(closure(close_sync, iterator.clone(), context).into())
        } else {
            method(iterator, "return", context)
        }
    };
    let find_return = closure(find_return, iterator, context);
    let mut stepper = ObjectInitializer::new(context);
    stepper.property(js_string!("next"), next, Default::default());
    Ok(stepper.accessor(js_string!("return"), Some(find_return), None, Default::default()).build().into())
}

pub fn check_result(result: &JsValue) -> JsResult<JsObject> {
    let not_an_object = || native::type_error(format!("Iterator result {} is not an object", native::describe(result)));
    result.as_object().ok_or_else(not_an_object)
}

/// https://tc39.es/ecma262/#sec-%asyncfromsynciteratorprototype%.return
fn close_sync(iterator: &JsObject, context: &mut Context) -> JsResult<JsValue> {
    let close = |context: &mut Context| match method(iterator, "return", context)? {
        method if method.is_null_or_undefined() => {
            JsPromise::resolve(create_iter_result_object(JsValue::undefined(), true, context), context)
        }
        method => await_value(&call(&method, context)?, None, context),
    };
    promised(close, context)
}

/// https://tc39.es/ecma262/#sec-asyncfromsynciteratorcontinuation
fn await_value(result: &JsValue, to_close: Option<&JsObject>, context: &mut Context) -> JsResult<JsPromise> {
    let result = check_result(result)?;
    let is_done = result.get(js_string!("done"), context)?.to_boolean();
    let value = result.get(js_string!("value"), context)?;
    let unwrap = NativeFunction::from_copy_closure(move |_, args, context| {
        Ok(create_iter_result_object(args.get_or_undefined(0).clone(), is_done, context))
    });
    let close = to_close.filter(|_| !is_done).map(|iterator| {
        let body = |_: &JsValue, args: &[JsValue], iterator: &JsObject, context: &mut Context| {
            let _ = method(iterator, "return", context).and_then(|method| call(&method, context));
            Err(JsError::from_opaque(args.get_or_undefined(0).clone()))
        };
        NativeFunction::from_copy_closure_with_captures(body, iterator.clone()).to_js_function(context.realm())
    });
    JsPromise::resolve(value, context)?.then(Some(unwrap.to_js_function(context.realm())), close, context)
}

fn promised(work: impl FnOnce(&mut Context) -> JsResult<JsPromise>, context: &mut Context) -> JsResult<JsValue> {
    let Watcher { awaits, finishes, .. } = watcher(context);
    let promise = JsValue::from(work(context).or_else(|error| JsPromise::reject(finishes(error, context), context))?);
    awaits(&promise, context);
    Ok(promise)
}

fn call(function: &JsValue, context: &mut Context) -> JsResult<JsValue> {
    let not_callable = || native::type_error(format!("{} is not a function", native::describe(function)));
    shield::call(&function.as_callable().ok_or_else(not_callable)?, &JsValue::undefined(), &[], context)
}

/// A function that ignores its arguments.
pub fn closure<T: Trace + 'static>(
    body: impl Fn(&T, &mut Context) -> JsResult<JsValue> + Copy + 'static,
    captures: T,
    context: &Context,
) -> JsFunction {
    NativeFunction::from_copy_closure_with_captures(move |_, _, captures, context| body(captures, context), captures)
        .to_js_function(context.realm())
}

pub fn itself() -> NativeFunction {
    NativeFunction::from_fn_ptr(|this, _, _| Ok(this.clone()))
}

/// Anything but a function is left to fail where it is called.
pub fn bound(function: &JsValue, this: &JsValue, context: &mut Context) -> JsResult<JsValue> {
    let Some(function) = function.as_callable() else { return Ok(function.clone()) };
    Ok(BoundFunction::create(function, this.clone(), Vec::new(), context)?.into())
}

pub fn method(iterator: &JsObject, name: &str, context: &mut Context) -> JsResult<JsValue> {
    bound(&iterator.get(native::key(name), context)?, &iterator.clone().into(), context)
}
