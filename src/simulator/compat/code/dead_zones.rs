//! Boa misses the dead zone of an assignment, and of a variable that a `switch` skipped. It checks a variable that a
//! closure names, and a constant that a pattern binds.

use oxc::semantic::SymbolFlags;

use super::prelude::*;

const LEXICAL: SymbolFlags = SymbolFlags::BlockScopedVariable.union(SymbolFlags::Class);

pub fn repair<'a>(node: AstKind<'a>, repairs: &mut Repairs<'_, 'a>) {
    match node {
        AstKind::IdentifierReference(name) if repairs.is_written(name) && is_early(name, LEXICAL, repairs) => {
            let is_write =
                |node: &AstKind| matches!(node, AstKind::AssignmentExpression(_) | AstKind::UpdateExpression(_));
            let statement = repairs.around(node).find(|node| node.is_statement() || is_write(node));
            if let Some(write) = statement.filter(is_write) {
                repairs.edits.wrap(write.span(), format!("(0&&(()=>{}),", name.name), ")");
            }
        }
        // The dead zone's error comes before that of a constant.
        AstKind::AssignmentExpression(it) if it.operator.is_assign() => {
            if let AssignmentTarget::AssignmentTargetIdentifier(name) = &it.left
                && is_early(name, SymbolFlags::ConstVariable, repairs)
            {
                repairs.edits.wrap(it.right.span(), "[", format!(",{}][0]", name.name));
            }
        }
        AstKind::SwitchStatement(it) => {
            let names: Vec<&str> =
                repairs.scoping.get_bindings(it.scope_id()).keys().map(|name| name.as_str()).collect();
            if !names.is_empty() {
                repairs.edits.insert(it.span.end - 1, format!(";let{{}}=()=>[{}];", names.join(",")));
            }
        }
        AstKind::VariableDeclaration(it)
            if it.kind.is_const() && matches!(repairs.parent(node), AstKind::SwitchCase(_)) =>
        {
            for declarator in &it.declarations {
                let name = declarator.id.get_identifier_name().filter(|name| name != "__proto__");
                if let Some((name, value)) = name.zip(declarator.init.as_ref()) {
                    repairs.edits.wrap(declarator.id.span(), "{", "}");
                    repairs.edits.wrap(value.span(), format!("{{{name}:"), "}");
                }
            }
        }
        _ => {}
    }
}

/// Whether `name` stands before its declaration, which is of one of these kinds.
fn is_early(name: &IdentifierReference, kinds: SymbolFlags, repairs: &Repairs) -> bool {
    repairs.symbol_of(name).is_some_and(|symbol| {
        repairs.scoping.symbol_flags(symbol).intersects(kinds)
            && name.span.start < repairs.scoping.symbol_span(symbol).start
    })
}

#[test]
fn smallest_program() {
    super::check("(() => { try { a = 1; let a } catch (e) { return e.name } })()", "ReferenceError");
    super::check(
        "(() => { try { switch (2) { case 1: const a = 1; case 2: return a } } catch (e) { return e.name } })()",
        "ReferenceError",
    );
}
