//! When `b ??= c` assigns nothing, Boa lets `b` take the value of an assignment around it.

use super::prelude::*;

pub fn repair<'a>(node: AstKind<'a>, repairs: &mut Repairs<'_, 'a>) {
    if let AstKind::AssignmentExpression(it) = node
        && let AssignmentTarget::AssignmentTargetIdentifier(variable) = &it.left
        && let Some(operator) = it.operator.to_logical_operator()
    {
        repairs.edits.wrap(it.span, format!("{}{}(", variable.name, operator.as_str()), ")");
    }
}

#[test]
fn smallest_program() {
    super::check("var a, b = 1; a = b ??= 2; a", "1");
}
