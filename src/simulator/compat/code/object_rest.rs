//! Boa leaves a key in `...rest` if its value is taken apart, so the key is named again with a plain target.

use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;

use super::computed_keys;
use super::prelude::*;

/// A variable that nobody reads.
pub const DISCARD: &str = "__ls$_";

pub fn repair<'a>(node: AstKind<'a>, repairs: &mut Repairs<'_, 'a>) {
    match (node, repairs.parent(node)) {
        (AstKind::BindingProperty(it), AstKind::ObjectPattern(pattern)) => {
            let value = if let BindingPattern::AssignmentPattern(it) = &it.value { &it.left } else { &it.value };
            if let Some(rest) = pattern.rest.as_ref().filter(|_| !value.is_binding_identifier()) {
                // Classic scripts share their top-level names.
                let spare =
                    format!("{PREFIX}rest{}", FxBuildHasher.hash_one((repairs.code(pattern.span), it.span.start)));
                name_again(&it.key, it.computed, &spare, rest.span, repairs);
            }
        }
        (AstKind::AssignmentTargetPropertyProperty(it), AstKind::ObjectAssignmentTarget(pattern)) => {
            let target = match &it.binding {
                AssignmentTargetMaybeDefault::AssignmentTargetWithDefault(it) => &it.binding,
                other => other.to_assignment_target(),
            };
            if let Some(rest) = pattern.rest.as_ref().filter(|_| target.is_assignment_target_pattern()) {
                name_again(&it.name, it.computed, DISCARD, rest.span, repairs);
            }
        }
        _ => {}
    }
}

fn name_again(key: &PropertyKey, is_computed: bool, target: &str, rest: Span, repairs: &mut Repairs) {
    let text = repairs.code(key.span());
    match key.as_expression().filter(|key| is_computed && !key.is_identifier_reference() && !key.is_literal()) {
        Some(_) => repairs.refuse(computed_keys::FORM),
        None if is_computed => repairs.edits.insert(rest.start, format!("[{text}]:{target},")),
        None => repairs.edits.insert(rest.start, format!("{text}:{target},")),
    }
}

#[test]
fn smallest_program() {
    super::check("const { a: { b }, ...rest } = { a: {}, c: 1 }; Object.keys(rest)", "c");
}
