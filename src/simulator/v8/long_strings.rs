//! V8 refuses a string that Boa would try to make.

use boa_engine::{Context, JsArgs, JsNativeError, JsResult};

use crate::simulator::native;

/// V8's limit, in UTF-16 code units.
const LONGEST_STRING: f64 = 536_870_888.0;

pub fn install(context: &mut Context) -> JsResult<()> {
    for name in ["repeat", "padStart", "padEnd"] {
        let method = native::intrinsic(&format!("String.prototype.{name}"), context)?;
        native::intercept(&method, context, move |this, args, original, context| {
            let unit = this.as_string().filter(|_| name == "repeat").map_or(1, |text| text.len());
            let length = args.get_or_undefined(0).as_number().unwrap_or(0.0) * unit as f64;
            if length.is_finite() && length > LONGEST_STRING {
                return Err(JsNativeError::range().with_message("Invalid string length").into());
            }
            original.call(this, args, context)
        });
    }
    Ok(())
}
