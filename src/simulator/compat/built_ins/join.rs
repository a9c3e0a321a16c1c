//! With the guard against cycles lifted from `toString` (`code/conversions.rs`), `join` needs its own, as in V8.

use boa_engine::{Context, JsArgs, JsObject, JsResult};

use crate::simulator::native;

#[derive(Default)]
struct BeingJoined(Vec<JsObject>);

pub fn install(context: &mut Context) -> JsResult<()> {
    native::intercept_at("Array.prototype.join", context, |this, args, original, context| {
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
    })?;
    Ok(())
}
