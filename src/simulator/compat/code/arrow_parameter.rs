//! Boa misreads `of => …` and its like, unless the parameter is in parentheses.

use super::prelude::*;

pub fn repair<'a>(node: AstKind<'a>, repairs: &mut Repairs<'_, 'a>) {
    if let AstKind::ArrowFunctionExpression(it) = node
        && matches!(repairs.code(it.params.span), "of" | "async" | "let")
    {
        repairs.edits.wrap(it.params.span, "(", ")");
    }
}

#[test]
fn smallest_program() {
    super::check("(of => of)(1)", "1");
}
