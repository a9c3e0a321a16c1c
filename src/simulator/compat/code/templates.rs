//! Boa turns a template's values into text only after the last has been evaluated.

use super::prelude::*;

pub fn repair<'a>(node: AstKind<'a>, repairs: &mut Repairs<'_, 'a>) {
    let AstKind::TemplateLiteral(it) = node else { return };
    // A tag gets the values themselves.
    if matches!(repairs.parent(node), AstKind::TaggedTemplateExpression(tagged) if tagged.quasi.span == it.span) {
        return;
    }
    let is_inert = |value: &Expression| value.is_identifier_reference() || value.is_literal();
    let last_active = it.expressions.iter().rposition(|value| !is_inert(value)).unwrap_or(0);
    for value in &it.expressions[..last_active] {
        repairs.edits.wrap(value.span(), "`${", "}`");
    }
}

#[test]
fn smallest_program() {
    super::check("const list = [1, 2]; `${list} ${list.pop()}`", "1,2 2");
}
