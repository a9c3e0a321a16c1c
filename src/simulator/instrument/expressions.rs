//! Probes for assignments, suspensions, and the operations whose errors must read as V8's.

use oxc::ast::ast::*;
use oxc::ast_visit::{Visit, walk};
use oxc::span::{GetSpan, Span};

use super::calls::callee_text;
use super::chains::is_chain;
use super::patterns::first_target;
use super::probe::{self, FirstProperty, Probe};
use super::rewriter::Rewriter;
use super::scopes::Written;
use crate::trace::SiteKind;

const LONG_CHAIN: usize = 6;

/// What one assignment changes.
#[derive(Default)]
pub struct Targets {
    pub variables: Vec<Written>,
    /// For each property that changes, code that gives its object and code that gives its key.
    properties: Vec<String>,
}

impl Rewriter<'_> {
    pub fn expression(&mut self, expression: &Expression) {
        match expression {
            Expression::CallExpression(call) if self.is_bare_call(call) => walk::walk_call_expression(self, call),
            Expression::CallExpression(call) => self.call(call),
            Expression::NewExpression(call) => self.construction(call),
            Expression::AssignmentExpression(it) => self.changing(it.span, |this| this.visit_assignment_expression(it)),
            Expression::UpdateExpression(it) => self.changing(it.span, |this| this.visit_update_expression(it)),
            Expression::UnaryExpression(it) if it.operator.is_delete() => match it.argument.as_member_expression() {
                Some(member) => {
                    if let Some(name) = member.static_property_name() {
                        self.site(it.span, SiteKind::Expression, Probe::Delete { name: name.into() });
                    }
                    self.changing(it.span, |this| this.changed_member(member));
                }
                None if is_chain(&it.argument) => self.unprobed(|this| this.visit_expression(&it.argument)),
                None => self.visit_expression(&it.argument),
            },
            Expression::TaggedTemplateExpression(it) if is_chain(&it.tag) => {
                self.unprobed(|this| this.visit_tagged_template_expression(it))
            }
            Expression::ChainExpression(chain) => self.chain(chain),
            Expression::AwaitExpression(it) => self.pass_through(&it.argument, probe::AWAIT, it.span, Probe::Plain),
            Expression::ImportExpression(it) => {
                self.pass_through(&it.source, probe::IMPORT, it.span, Probe::Plain);
                if let Some(options) = &it.options {
                    self.visit_expression(options);
                }
            }
            Expression::YieldExpression(it) => self.yield_expression(it),
            _ => match expression.as_member_expression() {
                Some(member) => self.member(member, None),
                None => walk::walk_expression(self, expression),
            },
        }
    }

    fn yield_expression(&mut self, it: &YieldExpression) {
        let site = self.site(it.span, SiteKind::Expression, Probe::Yield { delegates: it.delegate });
        self.edits.insert(it.span.start, format!("({}({site},", probe::RESUME));
        match &it.argument {
            Some(value) if it.delegate => {
                let is_async = self.body.as_ref().is_some_and(|body| body.flavour.is_async);
                let (watch, scope) = if is_async { (probe::DELEGATE, self.scope_handle()) } else { Default::default() };
                let close = format!("{}{scope})))", if is_async { "," } else { "" });
                self.edits.insert(value.span().start, format!("({}({site},{watch}(", probe::YIELD));
                self.iterable(value, is_async);
                self.edits.insert(value.span().end, close);
            }
            Some(value) => self.wrap_argument(value, format!("{}({site},", probe::YIELD), ")"),
            None => self.edits.insert(it.span.end, format!(" {}({site})", probe::YIELD)),
        }
        self.edits.insert(it.span.end, format!(",{}))", self.scope_handle()));
    }

    /// Visits an expression that assigns, and records what it changed once it is done.
    fn changing(&mut self, span: Span, visit: impl FnOnce(&mut Self)) {
        let opening = self.edits.blank(span.start);
        self.targets = Some(Targets::default());
        visit(self);
        let Targets { variables, properties } = self.targets.take().unwrap_or_default();
        let (mut open, mut close) = self.write_probes(span, &variables);
        if !properties.is_empty() {
            let site = self.site(span, SiteKind::Expression, Probe::Plain);
            open.insert_str(0, &format!("{}({site},", probe::MUTATE));
            close += &format!(",{})", properties.join(","));
        }
        self.edits.fill(opening, open);
        self.edits.insert(span.end, close);
    }

    pub fn assignment(&mut self, it: &AssignmentExpression) {
        self.visit_assignment_target(&it.left);
        self.name_next(&it.right, it.left.get_identifier_name(), None);
        match &it.left {
            _ if self.body.is_none() => self.visit_expression(&it.right),
            AssignmentTarget::ArrayAssignmentTarget(_) => self.iterable(&it.right, false),
            AssignmentTarget::ObjectAssignmentTarget(pattern) => self.destructured(&it.right, first_target(pattern)),
            _ => self.visit_expression(&it.right),
        }
    }

    pub fn assignment_target(&mut self, target: &SimpleAssignmentTarget) {
        match (target, target.as_member_expression()) {
            (SimpleAssignmentTarget::AssignmentTargetIdentifier(name), _) => {
                self.note_written(name);
                self.visit_identifier_reference(name);
            }
            (_, Some(member)) if self.body.is_some() => self.changed_member(member),
            _ => walk::walk_simple_assignment_target(self, target),
        }
    }

    pub fn note_written(&mut self, name: &IdentifierReference) {
        if let (Some(written), Some(targets)) = (self.written(self.symbol_of(name), &name.name), &mut self.targets) {
            targets.variables.push(written);
        }
    }

    fn changed_member(&mut self, member: &MemberExpression) {
        if member.object().is_super() || self.twin.is_some() {
            return self.member(member, None);
        }
        let (object, span) = (self.temp(), member.object().span());
        let may_be_refused = self.body.as_ref().is_some_and(|body| body.is_strict);
        if may_be_refused {
            self.edits.insert(span.start, format!("({}=", probe::SUSPECT));
        }
        self.member_object(member, Some(&object));
        if may_be_refused {
            self.edits.insert(span.end, ")");
        }
        let key = match member {
            MemberExpression::ComputedMemberExpression(it) => {
                let key = self.temp();
                self.capture(&it.expression, &key);
                key
            }
            MemberExpression::StaticMemberExpression(it) => format!("\"{}\"", it.property.name),
            MemberExpression::PrivateFieldExpression(_) => "void 0".into(),
        };
        if let Some(targets) = &mut self.targets {
            targets.properties.extend([object, key]);
        }
    }

    /// Visits a property access, keeping its object in `keep`.
    pub fn member(&mut self, member: &MemberExpression, keep: Option<&str>) {
        self.member_object(member, keep);
        if let MemberExpression::ComputedMemberExpression(computed) = member {
            self.visit_expression(&computed.expression);
        }
    }

    pub fn member_object(&mut self, member: &MemberExpression, keep: Option<&str>) {
        let object = member.object();
        match keep {
            _ if object.is_super() => self.visit_expression(object),
            _ if may_be_nullish(object) && !member.optional() => {
                let probe = match member {
                    MemberExpression::PrivateFieldExpression(it) => {
                        Probe::PrivateMember { name: it.field.name.to_string() }
                    }
                    _ => Probe::Member,
                };
                self.guard(object, member.span(), probe, keep)
            }
            Some(temp) => self.capture(object, temp),
            None => self.visit_expression(object),
        }
    }

    /// Rewrites `value` to `value ?? probe`, which costs no call unless it is about to fail.
    fn guard(&mut self, value: &Expression, span: Span, probe: Probe, keep: Option<&str>) {
        let site = self.site(span, SiteKind::Expression, probe);
        let can_repeat = matches!(value, Expression::Identifier(_) | Expression::ThisExpression(_));
        let temp = keep.map(String::from).or_else(|| (!can_repeat).then(|| self.temp()));
        self.edits.insert(value.span().start, opening_for(value));
        match &temp {
            Some(temp) => self.capture(value, temp),
            None => self.visit_expression(value),
        }
        let again = temp.as_deref().unwrap_or(self.code(value.span()));
        self.edits.insert(value.span().end, format!("??{}({site},{again}))", probe::NULLISH));
    }

    /// The comma keeps an anonymous function from being named after the temporary.
    pub fn capture(&mut self, value: &Expression, temp: &str) {
        if value.is_anonymous_function_definition() {
            self.wrap(value, format!("({temp}=(0,"), "))");
        } else {
            self.wrap_argument(value, format!("{}{temp}=", opening_for(value)), ")");
        }
    }

    pub fn iterable(&mut self, value: &Expression, is_async: bool) {
        let probe = Probe::Iterable { text: Some(callee_text(value)), is_async, is_argument: false };
        self.pass_through(value, probe::ITERABLE, value.span(), probe);
    }

    pub fn spread_argument(&mut self, value: &Expression) {
        let probe = Probe::Iterable { text: Some(callee_text(value)), is_async: false, is_argument: true };
        self.pass_through(value, probe::ITERABLE, value.span(), probe);
    }

    pub fn destructured_as_array(&mut self, value: &Expression) {
        let source = if let Expression::CallExpression(call) = value { &call.callee } else { value };
        let text = (!source.is_member_expression()).then(|| callee_text(value));
        self.pass_through(
            value,
            probe::ITERABLE,
            value.span(),
            Probe::Iterable { text, is_async: false, is_argument: false },
        );
    }

    pub fn destructured(&mut self, value: &Expression, property: Option<FirstProperty>) {
        let probe = Probe::Destructure { property, text: callee_text(value) };
        self.guard(value, value.span(), probe, None);
    }
}

/// Boa's parser copies what stands in parentheses, which is quadratic over a long chain of calls. Arguments are not copied.
fn opening_for(value: &Expression) -> String {
    let links = std::iter::successors(Some(value), |link| match link {
        Expression::CallExpression(call) => Some(call.callee.as_member_expression()?.object()),
        _ => None,
    });
    format!("{}(", if links.take(LONG_CHAIN).count() == LONG_CHAIN { probe::GROUP } else { "" })
}

fn may_be_nullish(expression: &Expression) -> bool {
    match expression.without_parentheses() {
        Expression::Identifier(name) => {
            !matches!(name.name.as_str(), "console" | "Math" | "Promise" | "Date" | "Object" | "JSON")
        }
        Expression::ArrayExpression(_) | Expression::ObjectExpression(_) | Expression::NewExpression(_) => false,
        other => other.is_null() || !(other.is_literal() || other.is_function()),
    }
}
