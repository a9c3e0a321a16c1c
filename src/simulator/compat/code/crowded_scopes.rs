//! Boa finds a variable, and a free register, by going through them all, so the time to compile a function or script
//! grows with the square of their number. Past a limit, which `docs/limits.md` states, the code is refused at once.

use rustc_hash::FxHashMap;

use super::prelude::*;
use crate::trace::{Limit, MOST_VARIABLES, Outcome};

pub fn repair<'a>(node: AstKind<'a>, repairs: &mut Repairs<'_, 'a>) {
    let (AstKind::Program(_), scoping) = (node, repairs.scoping) else { return };
    let mut counts = FxHashMap::<_, usize>::default();
    for (scope, bindings) in scoping.iter_bindings() {
        let body = scoping.scope_ancestors(scope).find(|scope| scoping.scope_flags(*scope).is_var());
        *counts.entry(body).or_default() += bindings.len();
    }
    if counts.values().any(|count| *count > MOST_VARIABLES) {
        repairs.refusal = Some(Outcome::Stopped(Limit::Variables));
    }
}
