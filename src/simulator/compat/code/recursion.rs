//! Boa's limit on recursion cannot be caught, so a `RangeError` is thrown well before it. A function's entry probe does
//! that for most calls; recursion through a default or a field's value passes no such probe.

use super::prelude::*;

/// About where V8 overflows with small frames.
pub const MAX_DEPTH: usize = 10_000;

/// `()`: throws if the stack is full. The host library's calls count here too, so there is room for more.
pub const HELPER: Helper =
    (
        "__ls$R",
        |_, _, context| {
            if native::depth(context) < 2 * MAX_DEPTH { Ok(JsValue::undefined()) } else { Err(overflow().into()) }
        },
    );

pub fn overflow() -> JsNativeError {
    JsNativeError::range().with_message("Maximum call stack size exceeded")
}

pub fn repair<'a>(node: AstKind<'a>, repairs: &mut Repairs<'_, 'a>) {
    let is_in_parameters = || {
        repairs.around(node).take_while(|it| !it.is_statement()).any(|it| matches!(it, AstKind::FormalParameters(_)))
    };
    let value = match node {
        AstKind::PropertyDefinition(it) => it.value.as_ref(),
        _ => super::default_value(node).filter(|_| is_in_parameters()),
    };
    if let Some(value) = value.filter(|value| !value.is_anonymous_function_definition() && repairs.runs_code(value)) {
        repairs.edits.wrap(value.span(), format!("({}(),", HELPER.0), ")");
    }
}

#[test]
fn smallest_program() {
    super::check("try { (function f(a = f()) {})() } catch (e) { e.name }", "RangeError");
}
