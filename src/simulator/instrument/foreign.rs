//! Code that gets no probes, such as an imported file, is still kept from the faults of Boa that ordinary code meets.

use oxc::allocator::Allocator;
use oxc::ast::ast::*;
use oxc::ast_visit::{Visit, walk};
use oxc::span::GetSpan;

use super::edits::Edits;
use super::parse::{self, Goal};
use super::probe;

/// Code that does not parse is left for Boa to reject.
pub fn mend(text: &str) -> String {
    let allocator = Allocator::default();
    let mut mender = Mender { text, edits: Edits::default() };
    if let Ok(parsed) = parse::parse(&allocator, text, &[Goal::CommonJs, Goal::Module], 0) {
        mender.visit_program(parsed.program);
    }
    mender.edits.apply(text)
}

struct Mender<'t> {
    text: &'t str,
    edits: Edits,
}

impl<'a> Visit<'a> for Mender<'_> {
    fn visit_simple_assignment_target(&mut self, it: &SimpleAssignmentTarget<'a>) {
        walk::walk_simple_assignment_target(self, it);
        if let SimpleAssignmentTarget::StaticMemberExpression(member) = it
            && member.property.name == "length"
        {
            self.edits.bracket(member, self.text);
        }
    }

    fn visit_binary_expression(&mut self, it: &BinaryExpression<'a>) {
        if it.operator != BinaryOperator::Exponential {
            return walk::walk_binary_expression(self, it);
        }
        self.visit_expression(&it.left);
        self.edits.insert(it.right.span().start, format!("{}(", probe::FLOAT));
        self.visit_expression(&it.right);
        self.edits.insert(it.right.span().end, ")");
    }
}
