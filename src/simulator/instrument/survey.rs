//! What a loop or a function's body holds, as far as folding it is concerned.

use oxc::ast::ast::*;
use oxc::ast_visit::{Visit, walk};
use oxc::semantic::{ScopeFlags, Scoping, SymbolId};

use super::rewriter::Rewriter;
use crate::simulator::cost;

const CLOCKS: [&str; 5] = ["now", "Date", "getTime", "hrtime", "timeRemaining"];

pub struct Survey<'s> {
    scoping: &'s Scoping,
    pub assigned: Vec<SymbolId>,
    pub has_loop: bool,
    pub has_label: bool,
    /// It makes a function or a class, suspends, or has names that only the running code can resolve.
    is_involved: bool,
    reads_clock: bool,
    has_exit: bool,
    calls_unknown_code: bool,
}

impl<'s> Survey<'s> {
    pub fn of(rewriter: &Rewriter<'s>, visit: impl FnOnce(&mut Self)) -> Self {
        let (assigned, has_loop, has_label, is_involved, reads_clock, has_exit, calls_unknown_code) =
            Default::default();
        let scoping = rewriter.scoping;
        let mut survey =
            Self { scoping, assigned, has_loop, has_label, is_involved, reads_clock, has_exit, calls_unknown_code };
        visit(&mut survey);
        survey
    }

    /// A loop that waits for the clock needs its probes.
    pub fn can_be_copied(&self) -> bool {
        !(self.is_involved || (self.reads_clock && self.has_loop))
    }

    /// Whether nothing in a loop with this test could end it, short of an error.
    pub fn seems_endless(&self, test: Option<&Expression>) -> bool {
        !self.has_exit && !self.is_involved && test.is_none_or(|test| self.is_fixed(test))
    }

    fn is_fixed(&self, test: &Expression) -> bool {
        match test.without_parentheses() {
            Expression::Identifier(name) => {
                let symbol = self.scoping.get_reference(name.reference_id()).symbol_id();
                !self.calls_unknown_code && symbol.is_some_and(|symbol| !self.assigned.contains(&symbol))
            }
            Expression::UnaryExpression(it) => self.is_fixed(&it.argument),
            Expression::BinaryExpression(it) => self.is_fixed(&it.left) && self.is_fixed(&it.right),
            other => other.is_literal(),
        }
    }

    fn note_assigned(&mut self, symbol: Option<SymbolId>) {
        self.assigned.extend(symbol.filter(|symbol| !self.assigned.contains(symbol)));
    }
}

impl<'a> Visit<'a> for Survey<'_> {
    fn visit_statement(&mut self, it: &Statement<'a>) {
        self.has_loop |= it.is_iteration_statement();
        match it {
            Statement::BreakStatement(it) => {
                (self.has_exit, self.has_label) = (true, self.has_label || it.label.is_some())
            }
            Statement::ContinueStatement(it) if it.label.is_some() => (self.has_exit, self.has_label) = (true, true),
            Statement::ReturnStatement(_) | Statement::ThrowStatement(_) => self.has_exit = true,
            Statement::ForOfStatement(it) => self.is_involved |= it.r#await,
            Statement::WithStatement(_) => self.is_involved = true,
            _ => {}
        }
        walk::walk_statement(self, it);
    }

    fn visit_expression(&mut self, it: &Expression<'a>) {
        match it {
            Expression::AwaitExpression(_) | Expression::YieldExpression(_) => self.is_involved = true,
            Expression::CallExpression(call) => {
                self.is_involved |= call.callee.is_super() || call.callee.is_specific_id("eval");
                self.calls_unknown_code |= cost::of_quick_call(call).is_none();
            }
            Expression::NewExpression(_) | Expression::TaggedTemplateExpression(_) => self.calls_unknown_code = true,
            _ => {}
        }
        walk::walk_expression(self, it);
    }

    fn visit_identifier_name(&mut self, it: &IdentifierName<'a>) {
        self.reads_clock |= CLOCKS.contains(&it.name.as_str());
    }

    fn visit_identifier_reference(&mut self, it: &IdentifierReference<'a>) {
        self.reads_clock |= CLOCKS.contains(&it.name.as_str());
        let reference = it.reference_id.get().map(|id| self.scoping.get_reference(id));
        self.note_assigned(reference.filter(|reference| reference.is_write()).and_then(|it| it.symbol_id()));
    }

    fn visit_variable_declaration(&mut self, it: &VariableDeclaration<'a>) {
        self.is_involved |= it.kind.is_using();
        walk::walk_variable_declaration(self, it);
    }

    fn visit_binding_identifier(&mut self, it: &BindingIdentifier<'a>) {
        self.note_assigned(it.symbol_id.get());
    }

    fn visit_function(&mut self, _: &Function<'a>, _: ScopeFlags) {
        self.is_involved = true;
    }

    fn visit_arrow_function_expression(&mut self, _: &ArrowFunctionExpression<'a>) {
        self.is_involved = true;
    }

    fn visit_class(&mut self, _: &Class<'a>) {
        self.is_involved = true;
    }
}
