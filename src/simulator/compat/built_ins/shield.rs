//! When an error passes through two calls and native code then swallows it, Boa leaves their values on its stack,
//! where they corrupt whatever expression was being evaluated. A call made from a frame that rethrows is cleaned up.

use boa_engine::object::builtins::JsArray;
use boa_engine::{Context, JsObject, JsResult, JsValue, Source};

use crate::simulator::native;

const SHIELD: &str = "((apply) => (f, self, args) => { try { return apply(f, self, args); } catch (error) { throw error; } })(Reflect.apply)";

struct Shield(JsObject);

pub fn install(context: &mut Context) -> JsResult<()> {
    let shield = context.eval(Source::from_bytes(SHIELD))?.to_object(context)?;
    context.insert_data(Shield(shield));
    for name in ["try", "all", "allSettled", "any", "race"] {
        native::intercept_at(&format!("Promise.{name}"), context, |this, args, original, context| {
            call(original, this, args, context)
        })?;
    }
    Ok(())
}

/// Calls a function whose errors, or whose callbacks' errors, go no further than native code.
pub fn call(function: &JsObject, this: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    // With no JavaScript below, there is nothing to corrupt.
    match context.get_data::<Shield>().filter(|_| native::depth(context) > 0).map(|shield| shield.0.clone()) {
        Some(shield) => {
            let args = JsArray::from_iter(args.iter().cloned(), context);
            shield.call(&JsValue::undefined(), &[function.clone().into(), this.clone(), args.into()], context)
        }
        None => function.call(this, args, context),
    }
}

/// The depth at which [`call`] would run a built-in.
pub fn depth_inside(context: &Context) -> usize {
    let depth = native::depth(context);
    depth + usize::from(depth > 0)
}

#[test]
fn smallest_program() {
    super::check("const fail = () => { throw 1 }; Array.of(1, Promise.try(() => Array.of(2, fail(3))) && 4)", "1,4");
}
