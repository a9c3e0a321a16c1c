//! Boa's `parseInt` rounds at each digit.

use boa_engine::{Context, JsArgs, JsResult};

use crate::simulator::native;

pub fn install(context: &mut Context) -> JsResult<()> {
    native::intercept_at("parseInt", context, |this, args, original, context| {
        let (text, radix) = (args.get_or_undefined(0).to_string(context)?, args.get_or_undefined(1).to_i32(context)?);
        let rough = original.call(this, &[text.clone().into(), radix.into()], context)?;
        let long = rough.as_number().filter(|number| matches!(radix, 0 | 10) && number.abs() > 1e15);
        let exact = long.and_then(|long| Some(leading_decimal(&text.to_std_string_lossy())?.copysign(long)));
        Ok(exact.map_or(rough, Into::into))
    })?;
    Ok(())
}

/// `None` for the `0` of `0x`.
fn leading_decimal(text: &str) -> Option<f64> {
    text.split(|c: char| !c.is_ascii_digit()).find(|run| !run.is_empty())?.parse().ok().filter(|number| *number != 0.0)
}

#[test]
fn smallest_program() {
    super::check("parseInt('123456789012345678901234567890') === 123456789012345678901234567890", "true");
}
