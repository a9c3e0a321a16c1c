//! Boa does not notice the variables in a method's computed key, so a static block mentions them.

use super::prelude::*;

pub fn repair<'a>(node: AstKind<'a>, repairs: &mut Repairs<'_, 'a>) {
    let AstKind::MethodDefinition(method) = node else { return };
    let Some(key) = method.key.as_expression() else { return };
    let mention = |node| match node {
        AstKind::IdentifierReference(it) if !matches!(it.name.as_str(), "arguments" | "await") => {
            Some(format!("0&&{};", it.name))
        }
        _ => None,
    };
    let mentions: String = repairs.inside(key.node_id(), |_| false).filter_map(mention).collect();
    if !mentions.is_empty() {
        repairs.edits.insert(method.span.end, format!("static{{{mentions}}}"));
    }
}

#[test]
fn smallest_program() {
    super::check("(key => (() => new class { [key]() { return 1 } })().a())('a')", "1");
}
