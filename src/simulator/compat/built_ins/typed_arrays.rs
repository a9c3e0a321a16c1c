//! Boa clamps what a constructor copies from another kind of typed array, but its `set` wraps as it should.

use boa_engine::object::builtins::JsTypedArray;
use boa_engine::{Context, JsResult};

use crate::simulator::native;

pub fn install(context: &mut Context) -> JsResult<()> {
    for kind in ["Int8", "Uint8", "Uint8Clamped", "Int16", "Uint16", "Int32", "Uint32"] {
        let constructor = native::intrinsic(&format!("{kind}Array"), context)?;
        native::intercept(&constructor, context, |new_target, args, original, context| {
            let Some(new_target) = new_target.as_object() else { return original.call(new_target, args, context) };
            let Some(source) = args.first().and_then(|it| JsTypedArray::from_object(it.as_object()?).ok()) else {
                return Ok(original.construct(args, Some(&new_target), context)?.into());
            };
            let copy = original.construct(&[source.length(context)?.into()], Some(&new_target), context)?;
            JsTypedArray::from_object(copy.clone())?.set_values(source.into(), None, context)?;
            Ok(copy.into())
        });
    }
    Ok(())
}

#[test]
fn smallest_program() {
    super::check("new Uint8Array(new Int16Array([257]))[0]", "1");
}
