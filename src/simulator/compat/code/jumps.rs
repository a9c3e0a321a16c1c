//! Boa mixes up jumps that pass two `finally` blocks, so each passes one at a time. It also continues a loop only by
//! its last label.

use super::prelude::*;

pub fn repair<'a>(node: AstKind<'a>, repairs: &mut Repairs<'_, 'a>) {
    let (is_break, label) = match node {
        AstKind::BreakStatement(it) => (true, &it.label),
        AstKind::ContinueStatement(it) => (false, &it.label),
        _ => return,
    };
    let is_target = |outer: &AstKind| match (outer, label) {
        (AstKind::LabeledStatement(it), Some(label)) => it.label.name == label.name,
        (_, Some(_)) => false,
        (_, None) => outer.is_iteration_statement() || (is_break && matches!(outer, AstKind::SwitchStatement(_))),
    };
    let mut jump = match repairs.around(node).find(is_target) {
        Some(AstKind::LabeledStatement(mut labelled)) if !is_break => {
            while let Statement::LabeledStatement(inner) = &labelled.body {
                labelled = inner;
            }
            format!("continue {};", labelled.label.name)
        }
        _ => format!("{};", repairs.code(node.span()).trim_end_matches(';')),
    };
    let passed = repairs.around(node).take_while(|outer| !is_target(outer));
    let passed: Vec<_> =
        passed.filter(|outer| matches!(outer, AstKind::TryStatement(it) if it.finalizer.is_some())).collect();
    let number = node.span().start;
    for statement in passed.into_iter().rev() {
        let exit = format!("{PREFIX}exit{}", statement.span().start);
        if repairs.exits.insert(statement.node_id()) {
            repairs.edits.wrap(statement.span(), format!("{{let {exit};{exit}:"), "}");
        }
        repairs.edits.wrap(statement.span(), "", format!("if({exit}==={number}){jump}"));
        jump = format!("{{{exit}={number};break {exit}}}");
    }
    repairs.edits.respell(node.span(), jump);
}

#[test]
fn smallest_program() {
    super::check("let n = 0; a: b: for (let i = 0; i < 2 && n < 9; i++) { if (++n > 5) break; continue a } n", "2");
    super::check(
        "let s = ''; for (let i = 0; i < 3; i++) try { try { if (i < 1) continue; break } finally { s += i } } finally {} s",
        "01",
    );
}
