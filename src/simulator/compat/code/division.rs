//! With whole numbers, Boa loses the sign of `0 / -1`, and crashes at `-(2 ** 31) % -1`. A negative divisor is made a float.

use super::prelude::*;

/// `(value, bound)`: returns the value, as a float if it is a number below the bound.
pub const HELPER: Helper = ("__ls$p", |_, args, _| {
    let (value, bound) = (args.get_or_undefined(0), args.get_or_undefined(1).as_number());
    Ok(value.as_number().filter(|number| Some(*number) < bound).map_or_else(|| value.clone(), JsValue::rational))
});

pub fn repair<'a>(node: AstKind<'a>, repairs: &mut Repairs<'_, 'a>) {
    let (operator, divisor) = match node {
        AstKind::BinaryExpression(it) => (Some(it.operator), &it.right),
        AstKind::AssignmentExpression(it) => (it.operator.to_binary_operator(), &it.right),
        _ => return,
    };
    if matches!(operator, Some(BinaryOperator::Division | BinaryOperator::Remainder)) && !divisor.is_literal() {
        repairs.edits.wrap(divisor.span(), format!("{}(", HELPER.0), ",0)");
    }
}

#[test]
fn smallest_program() {
    super::check("((a, b) => 1 / (a / b))(0, 0 - 1)", "-Infinity");
}
