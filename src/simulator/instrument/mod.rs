//! Adds probes to the user's code by splicing text into it, guided by oxc's syntax tree.
//!
//! Invariants: a probe runs none of the user's code, adds no microtask and changes no result. Bodies
//! are not wrapped in `try`; the engine notices that a call has left from the depth of Boa's stack.

mod calls;
mod chains;
mod classes;
mod crowds;
mod edits;
mod expressions;
mod fields;
mod foreign;
mod functions;
mod jumps;
mod loops;
mod operators;
mod parse;
mod patterns;
pub mod probe;
mod reserved;
mod rewriter;
mod scopes;
mod statements;
mod stepping;
mod typescript;
mod unwinding;

use std::ops::Range;

use oxc::allocator::Allocator;
use oxc::ast_visit::Visit;
use rustc_hash::FxHashMap;

pub use foreign::mend;
pub use parse::{Goal, needs_node};
use probe::Probe;
use rewriter::Rewriter;

use crate::trace::{Outcome, ScopeId, Shape, ShapeId, Site, SiteId};

/// One script of a program, and what came before it.
pub struct Unit<'a> {
    pub source: &'a str,
    pub range: Range<usize>,
    pub is_typescript: bool,
    /// Tried in order; the first that parses is used.
    pub goals: &'a [Goal],
    pub first_site: SiteId,
    pub first_shape: ShapeId,
    /// The scope that the engine will make for the top level.
    pub top_scope: ScopeId,
    /// Variables of earlier classic scripts.
    pub globals: &'a FxHashMap<String, (ScopeId, u32)>,
    /// Whether no other code needs to see this top-level variable of a classic script.
    pub may_hide: &'a dyn Fn(&str) -> bool,
}

pub struct Instrumented {
    pub code: String,
    pub goal: Goal,
    /// The first site is the script, and the first shape its top level.
    pub sites: Vec<Site>,
    pub probes: Vec<Probe>,
    pub shapes: Vec<Shape>,
    /// Where the source reads or assigns a `let`, `const` or `class`.
    pub lexical_uses: Vec<Range<u32>>,
    /// Whether a CommonJS module needs its `require`, `module` and so on.
    pub uses_module_scope: bool,
    /// Variables of a classic script that other code cannot name.
    pub hidden_globals: Vec<String>,
}

/// Fails with the outcome that the user should see: a syntax error, or syntax that is not simulated.
pub fn instrument(unit: &Unit) -> Result<Instrumented, Outcome> {
    let allocator = Allocator::default();
    let base = unit.range.start as u32;
    let text = &unit.source[unit.range.clone()];
    let stripped = unit.is_typescript.then(|| typescript::strip(&allocator, text, base)).transpose()?;
    let (text, mut edits) = match stripped {
        Some((text, edits)) => (allocator.alloc_str(&text), edits),
        None => (text, edits::Edits::default()),
    };
    let mut parsed = parse::parse(&allocator, text, unit.goals, base)?;
    if let Some(renamed) = reserved::rename(parsed.program, &mut edits) {
        parsed = parse::parse(&allocator, allocator.alloc_str(&renamed), unit.goals, base)?;
    }
    parse::check_globals(&parsed, unit)?;
    let mut rewriter =
        Rewriter::new(unit, parsed.program.source_text, &parsed.scoping, parsed.goal, edits.for_next_pass());
    rewriter.visit_program(parsed.program);
    rewriter.finish()
}
