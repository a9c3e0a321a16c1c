//! The faults that are repaired by spelling the code otherwise. A rule is shown each node, parents first.

mod arrow_parameter;
mod arrow_this;
mod catch_and_finally;
mod class_fields;
mod computed_keys;
mod conversions;
mod crowded_scopes;
mod dead_zones;
mod default_names;
mod deletion;
mod derived_return;
mod division;
mod dynamic_code;
mod inline_caches;
mod jumps;
mod left_operand;
mod logical_assignment;
mod loop_tests;
mod method_keys;
mod object_rest;
mod open_iterators;
mod pending_return;
mod postfix;
mod power;
mod recursion;
mod repairs;
mod shadowed_parameters;
mod strict_mode;
mod templates;
mod using;

use boa_engine::{Context, JsResult};

#[cfg(test)]
use super::check;
use oxc::allocator::Allocator;
use oxc::ast::AstKind;
use oxc::semantic::Semantic;
use oxc::span::GetSpan;

pub use power::pow;
pub use recursion::{MAX_DEPTH, overflow};
use repairs::Repairs;

use crate::simulator::native;
use crate::simulator::syntax::{Edits, Goal, PREFIX, parse_loosely};
use crate::trace::Outcome;

/// What nearly every rule needs.
mod prelude {
    pub use boa_engine::{Context, JsArgs, JsNativeError, JsObject, JsResult, JsValue};
    pub use oxc::ast::AstKind;
    pub use oxc::ast::ast::*;
    pub use oxc::span::{GetSpan, Span};

    pub use super::repairs::{Repairs, function_parts, is_simple};
    pub(super) use crate::simulator::native::{self, Helper};
    pub use crate::simulator::syntax::PREFIX;
}

type Rule = for<'a> fn(AstKind<'a>, &mut Repairs<'_, 'a>);

/// These move or rename code. They run until nothing changes, and the others see the result.
const RESHAPING: [Rule; 4] = [using::repair, shadowed_parameters::repair, class_fields::repair, open_iterators::repair];

const RESPELLING: [Rule; 26] = [
    end_with_semicolon,
    strict_mode::repair,
    arrow_parameter::repair,
    arrow_this::repair,
    pending_return::repair,
    catch_and_finally::repair,
    computed_keys::repair,
    conversions::repair,
    crowded_scopes::repair,
    dead_zones::repair,
    default_names::repair,
    deletion::repair,
    derived_return::repair,
    division::repair,
    dynamic_code::repair,
    inline_caches::repair,
    jumps::repair,
    left_operand::repair,
    logical_assignment::repair,
    loop_tests::repair,
    method_keys::repair,
    object_rest::repair,
    postfix::repair,
    power::repair,
    recursion::repair,
    templates::repair,
];

/// Fails if the code has a form that cannot be repaired. Code that does not parse is left for Boa to reject.
pub fn repair(mut code: String, goal: Goal) -> Result<String, Outcome> {
    loop {
        let allocator = Allocator::default();
        let Some(semantic) = parse_loosely(&allocator, &code, goal) else { return Ok(code) };
        let reshaping = edits_of(&RESHAPING, &semantic)?;
        if reshaping.is_empty() {
            return Ok(edits_of(&RESPELLING, &semantic)?.apply(&code));
        }
        drop(semantic);
        code = reshaping.apply(&code);
    }
}

fn edits_of(rules: &[Rule], semantic: &Semantic) -> Result<Edits, Outcome> {
    let mut repairs = Repairs::new(semantic);
    let mut left_alone = oxc::span::Span::default();
    for node in semantic.nodes().iter().map(|node| node.kind()) {
        if (left_alone.start..left_alone.end).contains(&node.span().start) {
            continue;
        }
        // The object of a program's own `with` would see each helper's name being looked up.
        if let AstKind::WithStatement(it) = node
            && !repairs.code(it.object.span()).starts_with(PREFIX)
        {
            left_alone = it.body.span();
        }
        rules.iter().for_each(|rule| rule(node, &mut repairs));
    }
    repairs.refusal.map_or(Ok(repairs.edits), Err)
}

/// A repair may add a parenthesis where a line break was all that kept two statements apart.
fn end_with_semicolon<'a>(node: AstKind<'a>, repairs: &mut Repairs<'_, 'a>) {
    use AstKind::*;
    let needs_end = match node {
        ExpressionStatement(_) | ThrowStatement(_) | Directive(_) | PropertyDefinition(_) => true,
        ImportDeclaration(_) | ExportNamedDeclaration(_) | ExportAllDeclaration(_) => true,
        ExportDefaultDeclaration(it) => it.declaration.is_expression(),
        ReturnStatement(it) => it.argument.is_some(),
        VariableDeclaration(it) => match repairs.parent(node) {
            ForStatement(head) => head.body.span() == it.span,
            ForInStatement(head) => head.body.span() == it.span,
            ForOfStatement(head) => head.body.span() == it.span,
            _ => true,
        },
        _ => false,
    };
    if needs_end && !repairs.code(node.span()).ends_with(';') {
        repairs.edits.wrap(node.span(), "", ";");
    }
}

/// Declares the helpers that repaired code calls.
pub(super) fn install(context: &mut Context) -> JsResult<()> {
    let helpers = [
        conversions::HELPER,
        deletion::HELPER,
        derived_return::HELPER,
        division::HELPER,
        dynamic_code::HELPER,
        class_fields::HELPER,
        open_iterators::OPEN,
        open_iterators::RESULT,
        power::HELPER,
        recursion::HELPER,
    ];
    native::declare_hidden(
        &helpers,
        &format!("{}let {};", open_iterators::DECLARE_KEYS, object_rest::DISCARD),
        context,
    )?;
    power::install(context)?;
    dynamic_code::install(context)
}

/// The default, if `node` is a parameter or a part of a pattern that has one.
fn default_value<'a>(node: AstKind<'a>) -> Option<&'a oxc::ast::ast::Expression<'a>> {
    match node {
        AstKind::FormalParameter(it) => it.initializer.as_deref(),
        AstKind::AssignmentPattern(it) => Some(&it.right),
        _ => None,
    }
}
