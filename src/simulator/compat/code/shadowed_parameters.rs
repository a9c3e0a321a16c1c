//! Boa fails on a `var` that shadows a parameter in a list with defaults, so the parameter is renamed.

use super::prelude::*;

pub const RENAMED: &str = "__ls$_";

pub fn repair<'a>(node: AstKind<'a>, repairs: &mut Repairs<'_, 'a>) {
    let Some((parameters, Some(body))) = function_parts(node).filter(|(parameters, _)| !is_simple(parameters)) else {
        return;
    };
    for parameter in parameters.iter_bindings().flat_map(BindingPattern::get_binding_identifiers) {
        let (symbol, scoping) = (parameter.symbol_id(), repairs.scoping);
        let redeclarations = scoping.symbol_redeclarations(symbol);
        if redeclarations.is_empty() {
            continue;
        }
        let name = format!("{RENAMED}{}", parameter.name);
        let mentions = scoping.get_resolved_references(symbol).map(|it| it.node_id()).chain([parameter.node_id()]);
        for mention in mentions.collect::<Vec<_>>() {
            if parameters.span.contains_inclusive(repairs.node(mention).span()) {
                repairs.rename(repairs.node(mention), &name);
            }
        }
        if !redeclarations.iter().any(|it| it.flags.is_function()) {
            repairs.edits.insert(Repairs::start_of(body), format!(";var {}={name};", parameter.name));
        }
    }
}

#[test]
fn smallest_program() {
    super::check("(function (a, b = () => a) { var a; return a })(1)", "1");
}
