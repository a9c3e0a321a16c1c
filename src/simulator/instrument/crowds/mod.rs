//! Boa takes quadratic time to compile a body with very many variables. Two last passes, to which probes are code like
//! any other, rewrite such a body and leave all others alone.

mod movable;
mod registers;
mod stores;

use oxc::allocator::Allocator;
use oxc::semantic::{ScopeId, Scoping, SymbolId};
use rustc_hash::FxHashMap;

use super::parse::{Goal, Parsed, parse};

/// The rewritten code runs a little slower, which pays only above this many variables.
const CROWD: usize = 500;

pub struct Thinned {
    pub code: String,
    /// Variables of a classic script that other code can no longer name.
    pub hidden_globals: Vec<String>,
}

/// `code` was made from a source with the scopes `original`. `script` tells classic scripts apart, and `may_hide` says
/// which of their `let`, `const` and `class` other code can do without.
pub fn thin(code: String, original: &Scoping, goal: Goal, script: usize, may_hide: &dyn Fn(&str) -> bool) -> Thinned {
    let mut hidden_globals = Vec::new();
    if crowded_bodies(original).next().is_none() {
        return Thinned { code, hidden_globals };
    }
    let code = pass(code, goal, |parsed| {
        let moved = movable::choose(parsed, may_hide);
        let scoping = &parsed.scoping;
        let globals = scoping.iter_bindings_in(scoping.root_scope_id()).filter(|it| moved.contains(it));
        hidden_globals.extend(globals.filter(|_| goal != Goal::Module).map(|it| scoping.symbol_name(it).into()));
        stores::rewrite(parsed, moved, script)
    });
    Thinned { code: pass(code, goal, registers::rewrite), hidden_globals }
}

/// Code that does not parse is left for Boa to reject.
fn pass(code: String, goal: Goal, rewrite: impl FnOnce(&Parsed) -> String) -> String {
    parse(&Allocator::default(), &code, &[goal], 0).ok().map(|parsed| rewrite(&parsed)).unwrap_or(code)
}

/// Functions and top levels with very many variables, those of their blocks included. A block counts as one, for its probe.
fn crowded_bodies(scoping: &Scoping) -> impl Iterator<Item = ScopeId> {
    let mut sizes = FxHashMap::<ScopeId, usize>::default();
    for (scope, bindings) in scoping.iter_bindings() {
        *sizes.entry(body_of(scope, scoping)).or_default() += 1 + bindings.len();
    }
    sizes.into_iter().filter(|(_, size)| *size > CROWD).map(|(body, _)| body)
}

fn body_of(scope: ScopeId, scoping: &Scoping) -> ScopeId {
    scoping.scope_ancestors(scope).find(|scope| scoping.scope_flags(*scope).is_var()).unwrap_or(scope)
}

fn is_assigned(symbol: SymbolId, scoping: &Scoping) -> bool {
    scoping.get_resolved_references(symbol).any(|reference| reference.is_write())
}
