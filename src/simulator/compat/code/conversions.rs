//! Boa gives `0` or `""` for an object that is converted inside its own `toString` or `valueOf`, to guard against cycles.
//! V8 guards only `join`, so those functions lift the guard.

use boa_engine::object::RecursionLimiter;

use super::prelude::*;

/// `(this)`
pub const HELPER: Helper = ("__ls$C", |_, args, _| {
    if let Some(object) = args.get_or_undefined(0).as_object() {
        // As it is dropped, a limiter that takes itself for the first marks its object as no longer being converted.
        let mut limiter = RecursionLimiter::new(object.as_ref());
        limiter.live = false;
        drop(limiter);
    }
    Ok(JsValue::undefined())
});

pub fn repair<'a>(node: AstKind<'a>, repairs: &mut Repairs<'_, 'a>) {
    let AstKind::Function(it) = node else { return };
    let given = match repairs.parent(node) {
        AstKind::MethodDefinition(method) => method.key.static_name(),
        AstKind::ObjectProperty(property) => property.key.static_name(),
        AstKind::AssignmentExpression(assignment) => assignment.left.get_identifier_name().map(Into::into),
        _ => None,
    };
    let mut names = given.as_deref().into_iter().chain(it.id.as_ref().map(|id| id.name.as_str()));
    if let Some(body) = it.body.as_ref().filter(|_| names.any(|name| matches!(name, "toString" | "valueOf"))) {
        repairs.edits.insert(Repairs::start_of(body), format!("{}(this);", HELPER.0));
    }
}

#[test]
fn smallest_program() {
    super::check("`${{ valueOf: () => 250, toString() { return this / 100 } }}`", "2.5");
}
