//! Boa guards against cycles wherever an object is turned into a primitive. V8 does so only where an array is joined.

use boa_engine::object::RecursionLimiter;
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue};

use super::native;

#[derive(Default)]
struct BeingJoined(Vec<JsObject>);

pub(super) fn install(context: &mut Context) -> JsResult<()> {
    native::intercept(
        &native::intrinsic("Array.prototype.join", context)?,
        context,
        |this, args, original, context| {
            let (array, open) = (this.to_object(context)?, native::state::<BeingJoined>(context));
            if open.borrow().0.contains(&array) {
                return Ok(native::string(""));
            }
            // A separator's own `toString` may join the array. Boa's guard still ends a cycle then.
            if args.get_or_undefined(0).is_object() {
                return original.call(this, args, context);
            }
            open.borrow_mut().0.push(array);
            let text = original.call(this, args, context);
            open.borrow_mut().0.pop();
            text
        },
    );
    Ok(())
}

/// Lets an object be converted inside its own `toString` or `valueOf`, where Boa would give `0` or `""`.
pub(super) fn allow_again(_: &JsValue, args: &[JsValue], _: &mut Context) -> JsResult<JsValue> {
    if let Some(object) = args.get_or_undefined(0).as_object() {
        // As it is dropped, a limiter that takes itself for the first marks its object as no longer being converted.
        let mut limiter = RecursionLimiter::new(object.as_ref());
        limiter.live = false;
        drop(limiter);
    }
    Ok(JsValue::undefined())
}
