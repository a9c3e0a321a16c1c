//! Boa cannot hold a symbol weakly, so that is refused.

use boa_engine::{Context, JsArgs, JsResult};

use crate::simulator::native;
use crate::simulator::stop::stop;
use crate::trace::Outcome;

pub fn install(context: &mut Context) -> JsResult<()> {
    for name in ["WeakMap.prototype.set", "WeakSet.prototype.add"] {
        native::intercept_at(name, context, |this, args, original, context| {
            if args.get_or_undefined(0).is_symbol() {
                stop(Outcome::Unsupported { name: "WeakMap, WeakSet (Symbol)".into() });
            }
            original.call(this, args, context)
        })?;
    }
    Ok(())
}
