//! Boa loses `this` in an arrow inside an arrow, unless the outer one mentions it too.

use super::prelude::*;

pub fn repair<'a>(node: AstKind<'a>, repairs: &mut Repairs<'_, 'a>) {
    let AstKind::ArrowFunctionExpression(it) = node else { return };
    let is_this = |node: &AstKind| matches!(node, AstKind::ThisExpression(_) | AstKind::Super(_));
    let mut inside = repairs.inside(node.node_id(), |node| matches!(node, AstKind::Function(_))).skip(1);
    if !(inside.any(AstKind::is_function_like) && inside.any(|node| is_this(&node))) {
        return;
    }
    match &it.body {
        ArrowFunctionBody::FunctionBody(body) => repairs.edits.insert(Repairs::start_of(body), "0&&this;"),
        value => repairs.edits.wrap(value.span(), "(0&&this,", ")"),
    }
}

#[test]
fn smallest_program() {
    super::check("({ a: 1, f() { return () => () => this.a } }).f()()()", "1");
}
