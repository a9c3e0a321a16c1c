//! Adds probes to the user's code by splicing text into it, guided by oxc's syntax tree.
//!
//! A probe adds no microtask and changes no result. Bodies are not wrapped in `try`; the agent notices that a call
//! has left from the depth of Boa's stack.

mod calls;
mod chains;
mod classes;
mod expressions;
mod functions;
mod loops;
mod mentions;
mod patterns;
pub mod probe;
mod rewriter;
mod scopes;
mod statements;
mod survey;
mod twins;
mod typescript;

use std::ops::Range;

use oxc::allocator::Allocator;
use oxc::ast_visit::Visit;
use oxc::semantic::SymbolFlags;
use rustc_hash::FxHashMap;

use probe::Probe;
use rewriter::Rewriter;

use super::numeric::Outline;
use super::syntax::{Edits, Goal, Parsed, parse};
use crate::program::FileId;
use crate::trace::{LayoutId, Outcome, ScopeId, ScopeLayout, Site, SiteId};

/// One script of a program, and what came before it.
pub struct Unit<'a> {
    pub file: FileId,
    /// The file's text, and the part of it that is this script.
    pub source: &'a str,
    pub range: Range<usize>,
    pub is_typescript: bool,
    /// Tried in order; the first that parses is used.
    pub goals: &'a [Goal],
    pub first_site: SiteId,
    pub first_layout: LayoutId,
    /// The scope that the engine will make for the top level.
    pub top_scope: ScopeId,
    /// Variables of earlier classic scripts.
    pub globals: &'a FxHashMap<String, (ScopeId, u32)>,
}

pub struct Instrumented {
    pub code: String,
    pub goal: Goal,
    /// The first site is the script, and the first layout its top level.
    pub sites: Vec<Site>,
    pub probes: Vec<Probe>,
    /// The function or script that each site is in.
    pub owners: Vec<SiteId>,
    pub layouts: Vec<ScopeLayout>,
    /// Where the source reads or assigns a `let`, `const` or `class`.
    pub lexical_uses: Vec<Range<u32>>,
    /// The names that it uses and does not declare.
    pub free_names: Vec<String>,
    /// Whether a CommonJS module needs its `require`, `module` and so on.
    pub uses_module_scope: bool,
}

/// Fails with the outcome that the user should see: a syntax error, or syntax that is not simulated.
pub fn instrument(unit: &Unit) -> Result<Instrumented, Outcome> {
    let allocator = Allocator::default();
    let base = (unit.file, unit.range.start as u32);
    let text = &unit.source[unit.range.clone()];
    let stripped = unit.is_typescript.then(|| typescript::strip(&allocator, text, base)).transpose()?;
    let (text, edits) = stripped.map_or((text, Edits::default()), |(text, edits)| (allocator.alloc_str(&text), edits));
    let parsed = parse(&allocator, text, unit.goals, base)?;
    check_globals(&parsed, unit)?;
    let mut rewriter = Rewriter::new(unit, text, &parsed.scoping, parsed.goal, edits);
    rewriter.mentions = mentions::find(parsed.program, &parsed.scoping, unit.range.start as u32);
    rewriter.outline = Outline::of(parsed.program);
    rewriter.visit_program(parsed.program);
    Ok(rewriter.finish())
}

/// Classic scripts share one scope, in which the window has already taken some names.
fn check_globals(parsed: &Parsed, unit: &Unit) -> Result<(), Outcome> {
    let scoping = &parsed.scoping;
    let clashes = scoping.iter_bindings_in(scoping.root_scope_id()).filter(|symbol| {
        let name = scoping.symbol_name(*symbol);
        parsed.goal == Goal::Script
            && scoping.symbol_flags(*symbol).intersects(SymbolFlags::BlockScopedVariable | SymbolFlags::Class)
            && (unit.globals.contains_key(name) || ["window", "document", "location", "top"].contains(&name))
    });
    clashes.min().map_or(Ok(()), |symbol| {
        let (span, name) = (scoping.symbol_span(symbol), scoping.symbol_name(symbol));
        let message = format!("Identifier `{name}` has already been declared");
        Err(Outcome::SyntaxError {
            file: unit.file,
            offset: unit.range.start as u32 + span.start,
            length: span.size(),
            message,
        })
    })
}
