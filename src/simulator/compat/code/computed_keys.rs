//! Boa reads a pattern as an object literal first, and cannot turn every computed key back. These forms are refused.

use super::prelude::*;

pub const FORM: &str = "{ [key]: … = … }";

pub fn repair<'a>(node: AstKind<'a>, repairs: &mut Repairs<'_, 'a>) {
    let is_refused = match node {
        AstKind::ArrowFunctionExpression(it) if !it.r#async => repairs.own(it.params.node_id()).any(|node| {
            matches!(node, AstKind::BindingProperty(it) if is_computed(&it.key, it.computed)
                && is_misread(&it.value))
        }),
        AstKind::AssignmentTargetPropertyProperty(it) if is_computed(&it.name, it.computed) => {
            it.binding.as_simple_assignment_target().is_none()
                || matches!(repairs.parent(node), AstKind::ObjectAssignmentTarget(pattern)
                    if pattern.rest.as_ref().is_some_and(|rest| rest.target.is_member_expression()))
        }
        _ => false,
    };
    if is_refused {
        repairs.refuse(FORM);
    }
}

fn is_misread(value: &BindingPattern) -> bool {
    match value {
        BindingPattern::AssignmentPattern(it) => !it.left.is_object_pattern(),
        other => other.is_array_pattern(),
    }
}

/// To Boa, a number is a computed key.
fn is_computed(key: &PropertyKey, has_brackets: bool) -> bool {
    has_brackets || matches!(key, PropertyKey::NumericLiteral(_))
}

#[test]
fn smallest_program() {
    super::check("let a; ({ ['b']: a = 1 } = {}); a", "Unsupported { name: \"{ [key]: … = … }\" }");
}
