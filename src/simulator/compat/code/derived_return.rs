//! Once a derived constructor has read `this`, Boa lets it return a primitive.

use super::prelude::*;

/// `(value)`: returns it, if a derived constructor may.
pub const HELPER: Helper = ("__ls$V", |_, args, _| match args.get_or_undefined(0) {
    value if value.is_object() || value.is_undefined() => Ok(value.clone()),
    _ => Err(native::type_error("Derived constructors may only return object or undefined")),
});

pub fn repair<'a>(node: AstKind<'a>, repairs: &mut Repairs<'_, 'a>) {
    let AstKind::ReturnStatement(it) = node else { return };
    let function = repairs.around(node).find(|node| node.is_function_like());
    let mut around = repairs.around(node).skip_while(|node| !node.is_function_like()).skip(1);
    if let Some(value) = &it.argument
        && matches!(around.next(), Some(AstKind::MethodDefinition(method)) if method.kind.is_constructor())
        && matches!(around.nth(1), Some(AstKind::Class(class)) if class.heritage.is_some())
        && function.is_some_and(|it| repairs.code(it.span()).contains("this"))
    {
        repairs.edits.wrap(value.span(), format!("{}((", HELPER.0), "))");
    }
}

#[test]
fn smallest_program() {
    super::check(
        "try { new class extends Object { constructor() { super(); this.a = 1; return 1 } } } catch (e) { e.name }",
        "TypeError",
    );
}
