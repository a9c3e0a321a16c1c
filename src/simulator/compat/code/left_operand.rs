//! Boa reads a bare variable on the left only after the right side has run. It also takes a `/` after `async` for the
//! start of a regular expression. Parentheses cure both.

use super::prelude::*;

pub fn repair<'a>(node: AstKind<'a>, repairs: &mut Repairs<'_, 'a>) {
    if let AstKind::BinaryExpression(it) = node
        && let Expression::Identifier(variable) = &it.left
    {
        let assigns = |node: AstKind| matches!(node, AstKind::IdentifierReference(it) if it.name == variable.name && repairs.is_written(it));
        if variable.name == "async" || repairs.inside(it.right.node_id(), |_| false).any(assigns) {
            repairs.edits.wrap(variable.span, "(", ")");
        }
    }
}

#[test]
fn smallest_program() {
    super::check("(n => n * --n)(4)", "12");
}
