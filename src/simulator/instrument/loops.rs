//! Probes for loops: a step for each round, and a note of those that may wait for the clock.

use oxc::ast::ast::*;
use oxc::ast_visit::{Visit, walk};
use oxc::semantic::{ScopeFlags, ScopeId as OxcScope};
use oxc::span::GetSpan;

use super::expressions::Targets;
use super::probe::{self, Probe};
use super::rewriter::Rewriter;
use super::scopes::{Bindings, Written};
use super::survey::Survey;
use crate::simulator::cost;
use crate::trace::ScopeKind;

pub struct Round<'l, 'a> {
    pub body: &'l Statement<'a>,
    /// The loop's own `let` variables, which each round has afresh.
    scope: Option<OxcScope>,
    /// Outer variables that the loop's head assigns.
    writes: Vec<Written>,
    /// Of a loop that does not go through a collection: its test, if any, and whether it has an update.
    condition: Option<(Option<&'l Expression<'a>>, bool)>,
}

impl Rewriter<'_> {
    pub fn loop_statement(&mut self, statement: &Statement, at: u32, site: usize) {
        let counter = self.temp();
        self.edits.insert(at, format!("{counter}=0;"));
        let round = self.loop_head(statement).expect("only loops come here");
        let survey = Survey::of(self, |survey| survey.visit_statement(statement));
        let (twin, after) = self.loop_twin(statement, round.body, &survey, site).unzip();
        let twin = twin.map(|twin| format!("if({}){twin}else", probe::IS_FOLDING)).unwrap_or_default();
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
            format!(" {twin}{{{binding}{}({site},{parent},++{counter}{values});{writes};", probe::ITERATION),
        );
        self.statement(round.body);
        // The next `await` is the head's, and not that of the body's last line.
        if let Statement::ForOfStatement(it) = statement
            && it.r#await
        {
            let head = self.site(it.right.span(), crate::trace::SiteKind::Expression, Probe::BackAtHead);
            self.edits.insert(body.end, format!(";{}({head},{parent})", probe::ITERATION));
        }
        self.edits.insert(body.end, "}");
        self.edits.insert(statement.span().end, after.unwrap_or_default());
        if opens.is_some() {
            self.scopes.pop();
        }
        let probe = Probe::Loop {
            opens,
            polls: round.condition.is_some_and(|(test, counts)| may_poll(test, round.body, counts)),
            seems_endless: round.condition.is_some_and(|(test, _)| survey.seems_endless(test)),
            end: self.unit.range.start as u32 + statement.span().end,
            cost_ps: cost::of_round(statement),
        };
        self.set_probe(site, probe);
    }

    /// Visits all of a loop but its body. `None` for another statement.
    pub fn loop_head<'l, 'a>(&mut self, statement: &'l Statement<'a>) -> Option<Round<'l, 'a>> {
        let (body, scope, writes, condition) = match statement {
            Statement::ForStatement(it) => {
                it.init.iter().for_each(|init| self.visit_for_statement_init(init));
                it.test.iter().chain(&it.update).for_each(|part| self.visit_expression(part));
                (&it.body, Some(it.scope_id()), Vec::new(), Some((it.test.as_ref(), it.update.is_some())))
            }
            Statement::ForInStatement(it) => {
                let writes = self.loop_target(&it.left);
                self.visit_expression(&it.right);
                (&it.body, Some(it.scope_id()), writes, None)
            }
            Statement::ForOfStatement(it) => {
                let writes = self.loop_target(&it.left);
                self.iterable(&it.right, it.r#await);
                (&it.body, Some(it.scope_id()), writes, None)
            }
            Statement::WhileStatement(it) => {
                self.visit_expression(&it.test);
                (&it.body, None, Vec::new(), Some((Some(&it.test), false)))
            }
            Statement::DoWhileStatement(it) => {
                self.visit_expression(&it.test);
                (&it.body, None, Vec::new(), Some((Some(&it.test), false)))
            }
            _ => return None,
        };
        Some(Round { body, scope, writes, condition })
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
        || (in_body.decides && (!counts || (test.is_some_and(counts_far) && only_decides(body))))
}

/// As in `i < 1e7`, which stands for "for ever" in a much-copied `sleep`.
fn counts_far(test: &Expression) -> bool {
    matches!(test, Expression::BinaryExpression(it) if matches!(&it.right, Expression::NumericLiteral(bound) if bound.value >= 1e7))
}

fn only_decides(body: &Statement) -> bool {
    let Some(Statement::IfStatement(it)) = body.get_one_child() else { return false };
    let leaves =
        matches!(it.consequent.get_one_child(), Some(Statement::BreakStatement(_) | Statement::ReturnStatement(_)));
    leaves && it.alternate.is_none()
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
