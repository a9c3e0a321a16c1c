//! Boa's `x++` gives the old value as it was, not as a number.

use super::prelude::*;

pub fn repair<'a>(node: AstKind<'a>, repairs: &mut Repairs<'_, 'a>) {
    if let AstKind::UpdateExpression(it) = node
        && let (false, SimpleAssignmentTarget::AssignmentTargetIdentifier(variable)) = (it.prefix, &it.argument)
    {
        repairs.edits.wrap(it.span, format!("(typeof {0}===\"number\"||({0}=-(-{0})),", variable.name), ")");
    }
}

#[test]
fn smallest_program() {
    super::check("(x => typeof x++)('1')", "number");
}
