//! Boa gives a function no name from the parameter that it is the default of, so it passes through a key.

use super::prelude::*;
use super::shadowed_parameters::RENAMED;

pub fn repair<'a>(node: AstKind<'a>, repairs: &mut Repairs<'_, 'a>) {
    if let AstKind::FormalParameter(it) = node
        && let Some(default) = it.initializer.as_ref().filter(|default| default.is_anonymous_function_definition())
        && let Some(name) = it.pattern.get_identifier_name()
    {
        let name = name.trim_start_matches(RENAMED);
        repairs.edits.wrap(default.span(), format!("{{\"{name}\":"), format!("}}[\"{name}\"]"));
    }
}

#[test]
fn smallest_program() {
    super::check("(function (done = () => {}) { return done.name })()", "done");
}
