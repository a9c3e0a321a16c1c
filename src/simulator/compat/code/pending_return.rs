//! A `try` inside `finally` can overwrite a pending return value, so that value is kept and returned again.

use super::prelude::*;

pub fn repair<'a>(node: AstKind<'a>, repairs: &mut Repairs<'_, 'a>) {
    let AstKind::TryStatement(it) = node else { return };
    let Some(finalizer) = &it.finalizer else { return };
    let tries = repairs.own(finalizer.node_id()).any(|node| matches!(node, AstKind::TryStatement(_)));
    let function = || repairs.around(node).find(|outer| outer.is_function_like());
    if !tries || matches!(function(), Some(AstKind::Function(it)) if it.r#async && it.generator) {
        return;
    }
    let guarded = it.handler.as_ref().map_or(it.block.span, |handler| it.block.span.merge(handler.span));
    let kept = format!("{PREFIX}kept{}", it.span.start);
    let mut returns = repairs
        .own(node.node_id())
        .filter_map(AstKind::as_return_statement)
        .filter(|it| it.span.end <= guarded.end)
        .peekable();
    if returns.peek().is_none() {
        return;
    }
    for statement in returns {
        match &statement.argument {
            Some(value) => repairs.edits.wrap(value.span(), format!("({kept}=[("), ")])[0]"),
            None => repairs.edits.wrap(statement.span, format!("{{{kept}=[void 0];"), "}"),
        }
    }
    // An inner `finally` can cancel the return, by an error or a jump.
    let forget = format!("{kept}=void 0;");
    repairs.edits.wrap(it.span, format!("{{let {kept};"), "}");
    repairs.edits.wrap(guarded, "{try{", format!("{forget}}}catch({PREFIX}error){{{forget}throw {PREFIX}error}}}}"));
    repairs.edits.insert(finalizer.span.end - 1, format!(";if({kept})return {kept}[0];"));
}

#[test]
fn smallest_program() {
    super::check(
        "(() => { try { return 1 } finally { try { try { return 2 } finally { throw 3 } } catch {} } })()",
        "1",
    );
}
