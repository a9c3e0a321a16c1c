//! Boa keeps a call's open iterators on one stack. An error leaves that of a `for…in` on it, and can take one too many
//! off for an array pattern; `break` to a block's label takes none off. A generator that is closed does not close
//! them, or at a `yield*` does so too early. Such a loop is spelled out as a `while`.

use super::prelude::*;
use crate::simulator::compat::iteration;

/// `(is async, iterable)`: does what `for…of` is about to, and returns an object with its `next` and `return`.
pub const OPEN: Helper = ("__ls$q", iteration::open_for_loop);
/// `(result)`: returns it, if it is an object.
pub const RESULT: Helper = ("__ls$Q", |_, args, _| Ok(iteration::check_result(args.get_or_undefined(0))?.into()));
pub const DECLARE_KEYS: &str = "const __ls$keys = function* (object) { for (const key in object) yield key; };";

pub fn repair<'a>(node: AstKind<'a>, repairs: &mut Repairs<'_, 'a>) {
    let (left, right, body, is_async) = match node {
        AstKind::ForInStatement(it) => (&it.left, &it.right, &it.body, false),
        AstKind::ForOfStatement(it) => (&it.left, &it.right, &it.body, it.r#await),
        _ => return,
    };
    if !goes_astray(node, body, repairs) {
        return;
    }
    let outermost = repairs.around(node).take_while(|outer| matches!(outer, AstKind::LabeledStatement(_))).last();
    let whole = outermost.unwrap_or(node).span();
    let labels = repairs.code(Span::new(whole.start, node.span().start));
    let [iterator, step, is_open, error] =
        ["iterator", "step", "isOpen", "error"].map(|name| format!("{PREFIX}{name}"));
    let (binding, dead_zone) = match left {
        ForStatementLeft::VariableDeclaration(declaration) => {
            let names = declaration.declarations[0].id.get_binding_identifiers();
            let names = names.iter().filter(|_| !declaration.kind.is_var());
            (
                format!("{}={step};", repairs.code(left.span())),
                names.map(|name| format!("let {};", name.name)).collect(),
            )
        }
        _ => (format!("({}={step});", repairs.code(left.span())), String::new()),
    };
    let keys = if matches!(node, AstKind::ForInStatement(_)) { "__ls$keys" } else { "" };
    let (wait, open, check) = (if is_async { "await " } else { "" }, OPEN.0, RESULT.0);
    let test =
        format!("{is_open}=0,!({step}={check}({wait}{iterator}.next())).done&&({step}={step}.value,{is_open}=1)");
    let can_close = format!("{is_open}&&({is_open}=0,{step}={iterator}.return)!=null");
    let opening = format!("{{let {iterator},{step},{is_open};{{{iterator}={open}({is_async},{keys}((");
    let head = format!(")));{dead_zone}}}try{{try{{{labels}while({test}){{{binding}");
    let closing = format!(
        "}}}}catch({error}){{try{{if({can_close}){wait}{step}()}}catch{{}}throw {error}}}}}\
         finally{{if({can_close}){check}({wait}{step}())}}}}"
    );
    repairs.edits.respell(Span::new(whole.start, right.span().start), opening);
    repairs.edits.respell(Span::new(right.span().end, body.span().start), head);
    repairs.edits.wrap(whole, "", closing);
}

fn goes_astray(node: AstKind, body: &Statement, repairs: &Repairs) -> bool {
    use AstKind::*;
    let has = |is_wanted: fn(AstKind) -> bool| repairs.own(body.node_id()).any(is_wanted);
    let lists_keys = has(|node| matches!(node, ForInStatement(_)));
    // A jump that passes a `finally` becomes a `break` to a label.
    let is_in_finally =
        || repairs.around(node).any(|outer| matches!(outer, TryStatement(it) if it.finalizer.is_some()));
    let takes_arrays_apart = || has(|node| matches!(node, ArrayPattern(_) | ArrayAssignmentTarget(_)));
    (matches!(node, ForOfStatement(_)) && (lists_keys || has(|node| matches!(node, YieldExpression(_)))))
        || has(|node| matches!(node, BreakStatement(it) if it.label.is_some()))
        || (has(|node| matches!(node, ContinueStatement(it) if it.label.is_some())) && is_in_finally())
        || (has(|node| matches!(node, TryStatement(_))) && (lists_keys || takes_arrays_apart()))
}

#[test]
fn smallest_program() {
    super::check(
        "let s = ''; for (const a of 'ab') { c: { for (const b of 'xy') break c } s += a; if (s[5]) break } s",
        "ab",
    );
}
