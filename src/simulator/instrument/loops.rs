//! Probes for loops: a step for each round, and the two ways that tutorials block the thread.

use oxc::ast::ast::*;
use oxc::ast_visit::{Visit, walk};
use oxc::semantic::{ScopeFlags, ScopeId as OxcScope};
use oxc::span::GetSpan;

use super::expressions::Targets;
use super::probe::{self, Probe};
use super::rewriter::Rewriter;
use super::scopes::{Bindings, Written};
use crate::trace::{ScopeKind, SiteKind};

struct Round<'l, 'a> {
    body: &'l Statement<'a>,
    /// The loop's own `let` variables, which each round has afresh.
    scope: Option<OxcScope>,
    /// Outer variables that the loop's head assigns.
    writes: Vec<Written>,
    polls: bool,
}

impl Rewriter<'_> {
    pub fn loop_statement(&mut self, statement: &Statement, at: u32, site: usize) {
        let counter = self.temp();
        self.edits.insert(at, format!("{counter}=0;"));

        let round = |body, scope, writes, polls| Round { body, scope, writes, polls };

        let round = match statement {
            Statement::ForStatement(it) => {
                self.for_head(it);
                round(
                    &it.body,
                    Some(it.scope_id()),
                    Vec::new(),
                    may_poll(it.test.as_ref(), &it.body, it.update.is_some()),
                )
            }
            Statement::ForInStatement(it) => {
                let writes = self.loop_target(&it.left);
                self.visit_expression(&it.right);
                round(&it.body, Some(it.scope_id()), writes, false)
            }
            Statement::ForOfStatement(it) => {
                let writes = self.loop_target(&it.left);
                self.iterable(&it.right, it.r#await);
                round(&it.body, Some(it.scope_id()), writes, false)
            }
            Statement::WhileStatement(it) => {
                self.loop_test(&it.test, sole_expression(&it.body));
                round(&it.body, None, Vec::new(), may_poll(Some(&it.test), &it.body, false))
            }
            Statement::DoWhileStatement(it) => {
                self.loop_test(&it.test, None);
                round(&it.body, None, Vec::new(), may_poll(Some(&it.test), &it.body, false))
            }
            _ => unreachable!("only loops come here"),
        };

        self.round(&round, site, &counter);
    }

    fn round(&mut self, round: &Round, site: usize, counter: &str) {
        let parent = self.scope_handle().to_owned();
        let own = round.scope.map(|scope| self.bindings(scope, []).all).filter(|own| !own.is_empty());
        let bindings = own.map(|own| Bindings { parameters: Vec::new(), ready: own.clone(), all: own });
        let (opens, values) =
            bindings.map(|bindings| self.open_scope(ScopeKind::Block, self.owner(), &bindings)).unzip();
        let binding = if opens.is_some() { format!("const {}=", self.scope_handle()) } else { String::new() };
        let body = round.body.span();
        let writes = self.write_expression(body, &round.writes);
        let values = values.unwrap_or_default();
        self.edits.insert(
            body.start,
            format!("{{{binding}{}({site},{parent},++{counter}{values});{writes};", probe::ITERATION),
        );
        self.statement(round.body);
        self.edits.insert(body.end, "}");
        if opens.is_some() {
            self.scopes.pop();
        }
        self.set_probe(site, Probe::Loop { opens, polls: round.polls });
    }

    fn for_head(&mut self, it: &ForStatement) {
        if let Some(init) = &it.init {
            self.visit_for_statement_init(init);
        }
        if let Some(test) = &it.test {
            self.loop_test(test, it.update.as_ref().filter(|_| statements_of(&it.body).is_empty()));
        }
        if let Some(update) = &it.update {
            self.visit_expression(update);
        }
    }

    fn loop_target(&mut self, left: &ForStatementLeft) -> Vec<Written> {
        match left {
            ForStatementLeft::VariableDeclaration(declaration) => {
                let pattern = &declaration.declarations[0].id;
                self.unprobed(|this| this.visit_binding_pattern(pattern));
                self.declared(pattern)
            }
            target => {
                self.targets = Some(Targets::default());
                self.unprobed(|this| this.visit_assignment_target(target.to_assignment_target()));
                self.targets.take().map(|targets| targets.variables).unwrap_or_default()
            }
        }
    }

    /// A loop that only counts up is skipped to its end. `step` is all that a round does, if that is one expression.
    fn loop_test(&mut self, test: &Expression, step: Option<&Expression>) {
        let Some((counter, comparison)) = step.and_then(incremented).and_then(|name| self.counts_up(test, name)) else {
            return self.visit_expression(test);
        };
        let inclusive = comparison.operator == BinaryOperator::LessEqualThan;
        let site = self.site(test.span(), SiteKind::Expression, Probe::Skip { inclusive });
        let writes = Vec::from_iter(self.written(self.symbol_of(counter), &counter.name));
        let (open, close) = self.write_probes(test.span(), &writes);
        let (name, end) = (&counter.name, self.code(comparison.right.span()));
        self.edits.insert(test.span().start, format!("{open}{name}={}({site},{name},{end}){close},", probe::SKIP));
    }

    fn counts_up<'e, 'a>(
        &self,
        test: &'e Expression<'a>,
        name: &str,
    ) -> Option<(&'e IdentifierReference<'a>, &'e BinaryExpression<'a>)> {
        let Expression::BinaryExpression(comparison) = test else { return None };
        let Expression::Identifier(counter) = &comparison.left else { return None };
        let is_variable = self.symbol_of(counter).is_none_or(|id| !self.scoping.symbol_flags(id).is_const_variable());
        let compares = matches!(comparison.operator, BinaryOperator::LessThan | BinaryOperator::LessEqualThan);
        let is_bound = |other: &IdentifierReference| other.name != name && self.symbol_of(other).is_some();
        let is_fixed = match &comparison.right {
            Expression::Identifier(other) => is_bound(other),
            end => is_arithmetic(end),
        };
        (counter.name == name && is_variable && compares && is_fixed).then_some((counter, comparison))
    }
}

fn is_arithmetic(expression: &Expression) -> bool {
    match expression.without_parentheses() {
        Expression::NumericLiteral(_) => true,
        Expression::BinaryExpression(it) => {
            it.operator.is_arithmetic() && is_arithmetic(&it.left) && is_arithmetic(&it.right)
        }
        _ => false,
    }
}

/// The variable that `i++`, `++i` or `i += 1` steps.
fn incremented<'a>(expression: &Expression<'a>) -> Option<&'a str> {
    let target = match expression {
        Expression::UpdateExpression(it) if it.operator == UpdateOperator::Increment => &it.argument,
        Expression::AssignmentExpression(it)
            if it.operator == AssignmentOperator::Addition && it.right.is_number_value(1.0) =>
        {
            it.left.as_simple_assignment_target()?
        }
        _ => return None,
    };
    let SimpleAssignmentTarget::AssignmentTargetIdentifier(counter) = target else { return None };
    Some(counter.name.as_str())
}

fn statements_of<'s, 'a>(body: &'s Statement<'a>) -> &'s [Statement<'a>] {
    match body {
        Statement::BlockStatement(block) => &block.body,
        Statement::EmptyStatement(_) => &[],
        single => std::slice::from_ref(single),
    }
}

fn sole_expression<'s, 'a>(body: &'s Statement<'a>) -> Option<&'s Expression<'a>> {
    let [Statement::ExpressionStatement(only)] = statements_of(body) else { return None };
    Some(&only.expression)
}

/// Whether the loop's end may depend on the clock: its test calls something, reads a variable that the body
/// sets from a call, or leaves the decision to a `break`.
fn may_poll(test: Option<&Expression>, body: &Statement, counts: bool) -> bool {
    let (mut in_test, mut in_body) = (Reads::default(), Reads::default());
    test.inspect(|test| in_test.visit_expression(test));
    in_body.visit_statement(body);
    in_test.calls > 0
        || in_test.names.is_empty()
        || in_test.names.iter().any(|name| in_body.set_from_calls.contains(name))
        || (!counts && in_body.decides)
}

#[derive(Default)]
struct Reads<'a> {
    calls: usize,
    names: Vec<&'a str>,
    set_from_calls: Vec<&'a str>,
    /// Whether an `if` tests the result of a call.
    decides: bool,
}

impl<'a> Visit<'a> for Reads<'a> {
    fn visit_expression(&mut self, it: &Expression<'a>) {
        let before = self.calls;
        walk::walk_expression(self, it);
        match it {
            Expression::CallExpression(_) | Expression::NewExpression(_) => self.calls += 1,
            Expression::Identifier(name) => self.names.push(name.name.as_str()),
            Expression::AssignmentExpression(it) if self.calls > before => {
                self.set_from_calls.extend(it.left.get_identifier_name())
            }
            _ => {}
        }
    }

    fn visit_if_statement(&mut self, it: &IfStatement<'a>) {
        let before = self.calls;
        self.visit_expression(&it.test);
        self.decides |= self.calls > before;
        walk::walk_if_statement(self, it);
    }

    fn visit_function(&mut self, _: &Function<'a>, _: ScopeFlags) {}

    fn visit_arrow_function_expression(&mut self, _: &ArrowFunctionExpression<'a>) {}
}
