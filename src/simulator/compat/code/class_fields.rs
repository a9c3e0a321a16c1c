//! While Boa sets an instance's fields it keeps the class locked, so `id = ++User.count` would crash it, and `super`
//! means the wrong object. Such a field, and those after it, become private methods that the constructor calls.

use std::cell::LazyCell;

use super::prelude::*;

/// `(instance, key, value)`: adds a field.
pub const HELPER: Helper = ("__ls$D", |_, args, context| {
    let key = args.get_or_undefined(1).to_property_key(context)?;
    let instance = args.get_or_undefined(0).to_object(context)?;
    Ok(instance.create_data_property_or_throw(key, args.get_or_undefined(2).clone(), context)?.into())
});

pub fn repair<'a>(node: AstKind<'a>, repairs: &mut Repairs<'_, 'a>) {
    let AstKind::Class(class) = node else { return };
    let fields = class.body.body.iter().filter_map(|element| match element {
        ClassElement::PropertyDefinition(field) if !field.r#static => Some(&**field),
        _ => None,
    });
    let uses_super = |value: &Expression| {
        let mut inside = repairs.inside(value.node_id(), |node| matches!(node, AstKind::Function(_)));
        inside.any(|node| matches!(node, AstKind::Super(_)))
    };
    // Moving costs a little: a private field that is read too early no longer throws.
    let can_change = LazyCell::new(|| can_change(class, repairs));
    let is_harmful = |value: &Expression| uses_super(value) || (repairs.runs_code(value) && *can_change);
    let moved: Vec<_> = fields.skip_while(|field| !field.value.as_ref().is_some_and(is_harmful)).collect();
    if !moved.iter().all(|field| can_be_read_again(&field.key)) {
        if moved.iter().filter_map(|field| field.value.as_ref()).any(uses_super) {
            repairs.refuse("class { field = super.… }");
        }
    } else if !moved.is_empty() {
        let calls: String = moved.iter().map(|field| format!(".#{PREFIX}{}()", field.span.start)).collect();
        call_in_constructor(class, &calls, repairs);
        moved.into_iter().for_each(|field| turn_into_method(field, repairs));
    }
}

/// Whether any code could set a property of the class.
fn can_change(class: &Class, repairs: &Repairs) -> bool {
    let variable = match repairs.parent(repairs.node(class.node_id())) {
        AstKind::VariableDeclarator(it) => it.id.get_binding_identifier(),
        _ => None,
    };
    let names = class.id.iter().chain(variable);
    let mut mentions = names.flat_map(|name| repairs.scoping.get_resolved_references(name.symbol_id()));
    let is_passed_on =
        |node: &AstKind| matches!(node, AstKind::ParenthesizedExpression(_) | AstKind::AssignmentExpression(_));
    let is_object = |user: AstKind| user.is_member_expression_kind() || matches!(user, AstKind::LogicalExpression(_));
    class.body.body.iter().any(|element| element.r#static() && element.property_key().is_some())
        || repairs.code(class.span).contains(".constructor")
        || mentions.any(|it| {
            repairs.around(repairs.node(it.node_id())).find(|node| !is_passed_on(node)).is_some_and(is_object)
        })
}

fn can_be_read_again(key: &PropertyKey) -> bool {
    key.as_expression()
        .is_none_or(|key| key.is_literal() || key.is_identifier_reference() || key.is_member_expression())
}

fn call_in_constructor(class: &Class, calls: &str, repairs: &mut Repairs) {
    let constructor = class.body.body.iter().find_map(|element| match element {
        ClassElement::MethodDefinition(method) if method.kind.is_constructor() => Some(&*method.value),
        _ => None,
    });
    let start = class.body.span.start + 1;
    match (constructor, class.heritage.is_some()) {
        (None, false) => repairs.edits.insert(start, format!("constructor(){{this{calls}}}")),
        (None, true) => repairs.edits.insert(start, format!("constructor(...all){{(super(...all)){calls}}}")),
        (Some(constructor), true) => {
            for node in repairs.inside(constructor.node_id(), |node| matches!(node, AstKind::ClassBody(_))) {
                if matches!(node, AstKind::CallExpression(call) if call.callee.is_super()) {
                    // Boa needs the parentheses, which must not continue the line before.
                    let is_first = repairs
                        .around(node)
                        .find(|outer| outer.is_statement())
                        .is_some_and(|it| it.span().start == node.span().start);
                    repairs.edits.wrap(node.span(), if is_first { "0,(" } else { "(" }, format!("){calls}"));
                }
            }
        }
        // A parameter's default comes after the fields, so whichever runs first sets them.
        (Some(constructor), false) => {
            let (once, is_done) = (format!("#{PREFIX}fields"), format!("#{PREFIX}hasFields"));
            repairs
                .edits
                .insert(start, format!("{is_done};{once}(){{if(!this.{is_done})this.{is_done}=1,this{calls}}}"));
            for default in repairs.own(constructor.params.node_id()).filter_map(super::default_value) {
                if !default.is_literal() && !default.is_anonymous_function_definition() {
                    repairs.edits.wrap(default.span(), format!("this.{once}()?0:"), "");
                }
            }
            if let Some(body) = &constructor.body {
                repairs.edits.insert(body.span.start + 1, format!("this.{once}();"));
            }
        }
    }
}

fn turn_into_method(field: &PropertyDefinition, repairs: &mut Repairs) {
    let (start, key) = (field.span.start, repairs.code(field.key.span()));
    let name = if field.key.is_expression() { key.to_owned() } else { format!("\"{key}\"") };
    let (declaration, assignment) = match field.key.is_private_identifier() {
        true => (format!("{key};"), format!("this.{key}=(")),
        false => (String::new(), format!("{}(this,{name},", HELPER.0)),
    };
    // The object literal gives an anonymous function the field's name.
    let head = format!(";{declaration}#{PREFIX}{start}(){{{assignment}{{[{name}]:");
    let tail = format!("}}[{name}]);return this}}");
    match &field.value {
        Some(value) => {
            repairs.edits.respell(Span::new(start, value.span().start), head);
            repairs.edits.wrap(value.span(), "", tail);
        }
        None => repairs.edits.respell(field.span, format!("{head}void 0{tail}")),
    }
}

#[test]
fn smallest_program() {
    super::check("class User { static count = 0; id = ++User.count } new User().id", "1");
}
