//! Boa has no write barrier, so the built-ins that change an object report it themselves.

use boa_engine::{Context, JsArgs, JsResult, JsValue};

use super::heap::Change;
use super::{errors, synced};
use crate::simulator::native;

/// Tells from a call's `this` and arguments which value it changes, and how.
type Target = for<'v> fn(&'v JsValue, &'v [JsValue]) -> (&'v JsValue, Change<'v>);

const THIS: Target = |this, _| (this, Change::Anything);
const END: Target = |this, _| (this, Change::End);
const MEMBER: Target = |this, args| (this, Change::Member(args.get_or_undefined(0)));
const ARGUMENT: Target = |_, args| (args.get_or_undefined(0), Change::Anything);
const PROPERTY: Target = |_, args| (args.get_or_undefined(0), Change::Property(args.get_or_undefined(1)));

const MUTATORS: [(&str, &[&str], Target); 9] = [
    ("Array.prototype", &["push", "pop"], END),
    ("Array.prototype", &["shift", "unshift", "splice", "sort", "reverse", "fill", "copyWithin"], THIS),
    ("Map.prototype", &["set", "delete"], MEMBER),
    ("Set.prototype", &["add", "delete"], MEMBER),
    ("Map.prototype", &["clear"], THIS),
    ("Set.prototype", &["clear"], THIS),
    ("Object", &["assign", "defineProperties"], ARGUMENT),
    ("Object", &["defineProperty"], PROPERTY),
    ("Reflect", &["set", "defineProperty", "deleteProperty"], PROPERTY),
];

pub(super) fn install(context: &mut Context) -> JsResult<()> {
    for (owner, names, target_of) in MUTATORS {
        for name in names {
            let method = native::intrinsic(&format!("{owner}.{name}"), context)?;
            native::intercept(&method, context, move |this, args, original, context| {
                let result = errors::call(original, this, args, context);
                let (target, change) = target_of(this, args);
                if let Some(target) = target.as_object() {
                    synced(context, |agent, context| agent.refresh(&target, change, context));
                }
                result
            });
        }
    }
    Ok(())
}
