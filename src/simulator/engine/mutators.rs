//! Boa has no write barrier, so the built-ins that change an object report it themselves.

use boa_engine::{Context, JsArgs, JsResult};

use super::{errors, native, synced};

#[derive(Clone, Copy)]
enum Changes {
    This,
    /// Only adds to the end of `this`.
    ThisGrows,
    FirstArgument,
}

const MUTATORS: [(&str, &[&str], Changes); 7] = [
    ("Array.prototype", &["push"], Changes::ThisGrows),
    ("Array.prototype", &["pop", "shift", "unshift", "splice", "sort", "reverse", "fill", "copyWithin"], Changes::This),
    ("Map.prototype", &["set", "delete", "clear"], Changes::This),
    ("Set.prototype", &["add"], Changes::ThisGrows),
    ("Set.prototype", &["delete", "clear"], Changes::This),
    ("Object", &["assign", "defineProperty", "defineProperties"], Changes::FirstArgument),
    ("Reflect", &["set", "defineProperty", "deleteProperty"], Changes::FirstArgument),
];

pub(super) fn install(context: &mut Context) -> JsResult<()> {
    for (owner, names, changes) in MUTATORS {
        for name in names {
            let method = native::intrinsic(&format!("{owner}.{name}"), context)?;
            native::intercept(&method, context, move |this, args, original, context| {
                let result = errors::call(original, this, args, context);
                let target = if let Changes::FirstArgument = changes { args.get_or_undefined(0) } else { this };
                if let Some(target) = target.as_object() {
                    synced(context, |engine, context| match changes {
                        Changes::ThisGrows => engine.refresh_grown(&target, context),
                        _ => _ = engine.refresh(&target, context),
                    });
                }
                result
            });
        }
    }
    Ok(())
}
