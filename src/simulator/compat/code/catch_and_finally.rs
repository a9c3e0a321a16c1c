//! Boa loses an error that leaves `catch` if `finally` meets another, so each gets a `try` of its own.

use super::prelude::*;

pub fn repair<'a>(node: AstKind<'a>, repairs: &mut Repairs<'_, 'a>) {
    if let AstKind::TryStatement(it) = node
        && let (Some(handler), Some(_)) = (&it.handler, &it.finalizer)
    {
        repairs.edits.wrap(it.block.span.merge(handler.span), "{try", "}");
    }
}

#[test]
fn smallest_program() {
    super::check(
        "let got; try { try { throw 1 } catch { throw 2 } finally { try { throw 3 } catch {} } } catch (e) { got = e } got",
        "2",
    );
}
