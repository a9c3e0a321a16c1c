//! Boa misreads `of => …` and its like, unless the parameter is in parentheses.

use oxc::ast::AstKind;

use super::repairs::Repairs;

pub fn repair<'a>(node: AstKind<'a>, repairs: &mut Repairs<'_, 'a>) {
    if let AstKind::ArrowFunctionExpression(it) = node
        && matches!(repairs.code(it.params.span), "of" | "async" | "let")
    {
        repairs.edits.wrap(it.params.span, "(", ")");
    }
}

#[test]
fn smallest_program() {
    crate::simulator::compat::check("(of => of)(1)", "1");
}
