//! Boa reads a constant or an import in a loop's test only once, before the loop, unless the test is in parentheses.

use super::prelude::*;

pub fn repair<'a>(node: AstKind<'a>, repairs: &mut Repairs<'_, 'a>) {
    let test = match node {
        AstKind::WhileStatement(it) => Some(&it.test),
        AstKind::DoWhileStatement(it) => Some(&it.test),
        AstKind::ForStatement(it) => it.test.as_ref(),
        _ => None,
    };
    if let Some(test @ Expression::BinaryExpression(_)) = test {
        repairs.edits.wrap(test.span(), "(", ")");
    }
}

#[test]
fn smallest_program() {
    super::check("let i = 0; try { do i++; while (i < end) } catch {} const end = 1; i", "1");
}
