//! A `delete` makes Boa forget the attributes of other properties. `built_ins/deletion.rs` has the cure.

use super::prelude::*;
use crate::simulator::compat::built_ins::deletion::before_removal;

/// `(object)`: returns it, ready for a `delete`.
pub const HELPER: Helper = ("__ls$S", |_, args, _| {
    before_removal(args.get_or_undefined(0));
    Ok(args.get_or_undefined(0).clone())
});

pub fn repair<'a>(node: AstKind<'a>, repairs: &mut Repairs<'_, 'a>) {
    if let AstKind::UnaryExpression(it) = node
        && it.operator.is_delete()
        && let Some(member) =
            it.argument.without_parentheses().as_member_expression().filter(|it| !it.object().is_super())
    {
        repairs.edits.wrap(member.object().span(), format!("{}(", HELPER.0), ")");
    }
}

#[test]
fn smallest_program() {
    super::check(
        "const o = { a: 1, b: 2, c: 3 }; Object.defineProperty(o, 'a', { enumerable: false }); delete o.b; Object.keys(o)",
        "c",
    );
}
