//! Boa's caches miss that an array's `length` is special, and that properties are deleted, frozen or shadowed.
//! It does not cache `a["b"]`.

use super::prelude::*;

pub fn repair<'a>(node: AstKind<'a>, repairs: &mut Repairs<'_, 'a>) {
    if let AstKind::StaticMemberExpression(it) = node {
        let key = format!("{}[\"{}\"]", if it.optional { "?." } else { "" }, it.property.name);
        repairs.edits.respell(Span::new(it.object.span().end, it.span.end), key);
    }
}

#[test]
fn smallest_program() {
    super::check("const empty = list => list.length = 0, list = [1]; empty([1]); empty(list); list[0]", "undefined");
}
