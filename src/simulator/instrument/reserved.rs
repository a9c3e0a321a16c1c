//! Boa takes `using` for a keyword everywhere, so a variable of that name gets another of the same length.

use oxc::ast::ast::*;
use oxc::ast_visit::{Visit, walk};
use oxc::span::GetSpan;

use super::edits::Edits;

const RESERVED: &str = "using";
const SUBSTITUTE: &str = "usin$";

/// The text with that variable renamed, if it has one.
pub fn rename(program: &Program, edits: &mut Edits) -> Option<String> {
    if !program.source_text.contains(RESERVED) {
        return None;
    }
    let mut renamer = Renamer { text: program.source_text.into(), edits };
    renamer.visit_program(program);
    Some(renamer.text).filter(|text| text != program.source_text)
}

struct Renamer<'r> {
    text: String,
    edits: &'r mut Edits,
}

impl Renamer<'_> {
    fn identifier(&mut self, span: Span) {
        if span.source_text(&self.text) == RESERVED {
            self.text.replace_range(span.start as usize..span.end as usize, SUBSTITUTE);
        }
    }

    /// A shorthand property keeps its key.
    fn property(&mut self, key: &PropertyKey, is_shorthand: bool) {
        if is_shorthand && key.is_specific_static_name(RESERVED) {
            self.edits.insert(key.span().start, format!("{RESERVED}:"));
        }
    }
}

impl<'a> Visit<'a> for Renamer<'_> {
    fn visit_binding_identifier(&mut self, it: &BindingIdentifier<'a>) {
        self.identifier(it.span);
    }

    fn visit_identifier_reference(&mut self, it: &IdentifierReference<'a>) {
        self.identifier(it.span);
    }

    fn visit_object_property(&mut self, it: &ObjectProperty<'a>) {
        self.property(&it.key, it.shorthand);
        walk::walk_object_property(self, it);
    }

    fn visit_binding_property(&mut self, it: &BindingProperty<'a>) {
        self.property(&it.key, it.shorthand);
        walk::walk_binding_property(self, it);
    }
}
