//! Where each variable's name stands, so that the editor can show its value there.

use oxc::ast::ast::{BindingIdentifier, IdentifierReference, Program};
use oxc::ast_visit::Visit;
use oxc::semantic::{Scoping, SymbolId};
use rustc_hash::FxHashMap;

/// Offsets in the file.
pub type Mentions = FxHashMap<SymbolId, Vec<u32>>;

pub fn find(program: &Program, scoping: &Scoping, base: u32) -> Mentions {
    let mut finder = Finder { scoping, base, mentions: Mentions::default() };
    finder.visit_program(program);
    finder.mentions
}

struct Finder<'f> {
    scoping: &'f Scoping,
    base: u32,
    mentions: Mentions,
}

impl Finder<'_> {
    fn note(&mut self, symbol: Option<SymbolId>, start: u32) {
        if let Some(symbol) = symbol {
            self.mentions.entry(symbol).or_default().push(self.base + start);
        }
    }
}

impl Visit<'_> for Finder<'_> {
    fn visit_binding_identifier(&mut self, it: &BindingIdentifier) {
        self.note(it.symbol_id.get(), it.span.start);
    }

    fn visit_identifier_reference(&mut self, it: &IdentifierReference) {
        self.note(it.reference_id.get().and_then(|id| self.scoping.get_reference(id).symbol_id()), it.span.start);
    }
}
