//! Boa takes `using` for a keyword everywhere, so a variable of that name is renamed. It cannot run the declaration.

use super::prelude::*;

pub fn repair<'a>(node: AstKind<'a>, repairs: &mut Repairs<'_, 'a>) {
    match node {
        AstKind::VariableDeclaration(it) if it.kind.is_using() => repairs.refuse("using"),
        AstKind::BindingIdentifier(it) if it.name == "using" => repairs.rename(node, "usin$"),
        AstKind::IdentifierReference(it) if it.name == "using" => repairs.rename(node, "usin$"),
        _ => {}
    }
}

#[test]
fn smallest_program() {
    super::check("const using = 1; using", "1");
}
