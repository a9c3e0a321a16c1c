//! Boa's analysis of scopes forgets that strict mode is inherited, so the directive is repeated.

use super::prelude::*;

pub fn repair<'a>(node: AstKind<'a>, repairs: &mut Repairs<'_, 'a>) {
    let scope = match node {
        AstKind::Function(it) => it.scope_id(),
        AstKind::ArrowFunctionExpression(it) => it.scope_id(),
        _ => return,
    };
    if let Some((parameters, Some(body))) = function_parts(node)
        && repairs.scoping.scope_flags(scope).is_strict_mode()
        && body.directives.is_empty()
        && is_simple(parameters)
        && parameters.rest.is_none()
    {
        repairs.edits.insert(Repairs::start_of(body), "'use strict';");
    }
}

#[test]
fn smallest_program() {
    super::check("class A { f() { { function g() {} } return typeof g } } new A().f()", "undefined");
}
