//! What lowering one loop or function has to know about the rest of its script.

use std::cell::Cell;

use oxc::ast::ast::*;
use oxc::ast_visit::{Visit, walk};
use oxc::semantic::{ScopeFlags, ScopeId, Scoping, SymbolId};
use oxc::span::{GetSpan, Span};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy)]
pub struct Definition<'a> {
    pub span: Span,
    pub parameters: &'a FormalParameters<'a>,
    pub statements: &'a [Statement<'a>],
    pub result: Option<&'a Expression<'a>>,
}

/// A script's plain functions, and where its loops stand.
#[derive(Default)]
pub struct Outline<'a> {
    pub(super) by_start: FxHashMap<u32, Definition<'a>>,
    by_symbol: FxHashMap<SymbolId, u32>,
    /// By where a loop or a function starts: the scope in which its kernel is called.
    pub(super) scopes: FxHashMap<u32, ScopeId>,
    open: Vec<ScopeId>,
}

impl<'a> Outline<'a> {
    pub fn of(program: &Program<'a>) -> Self {
        let mut outline = Self::default();
        outline.visit_program(program);
        outline
    }

    /// Whether `name` always means one function of this script.
    pub fn is_known(&self, name: &IdentifierReference, scoping: &Scoping) -> bool {
        self.called(name, scoping).is_some()
    }

    pub(super) fn called(&self, name: &IdentifierReference, scoping: &Scoping) -> Option<Definition<'a>> {
        let is_fixed = |id: &SymbolId| !scoping.symbol_is_mutated(*id) && scoping.symbol_redeclarations(*id).is_empty();
        self.by_start.get(self.by_symbol.get(&symbol_of(name, scoping).filter(is_fixed)?)?).copied()
    }
}

impl<'a> Visit<'a> for Outline<'a> {
    fn enter_scope(&mut self, _: ScopeFlags, id: &Cell<Option<ScopeId>>) {
        self.open.extend(id.get());
    }

    fn leave_scope(&mut self) {
        self.open.pop();
    }

    fn visit_statement(&mut self, it: &Statement<'a>) {
        let scope = if let Statement::ForStatement(it) = it { Some(it.scope_id()) } else { self.open.last().copied() };
        self.scopes.extend(scope.filter(|_| it.is_iteration_statement()).map(|scope| (it.span().start, scope)));
        walk::walk_statement(self, it);
    }

    fn visit_function(&mut self, it: &Function<'a>, flags: ScopeFlags) {
        let it = self.alloc(it);
        if let Some(body) = it.body.as_ref().filter(|_| !it.r#async && !it.generator) {
            let definition =
                Definition { span: it.span, parameters: &it.params, statements: &body.statements, result: None };
            self.by_start.insert(it.span.start, definition);
            self.scopes.insert(it.span.start, it.scope_id());
            self.by_symbol.extend(it.id.as_ref().map(|id| (id.symbol_id(), it.span.start)));
        }
        walk::walk_function(self, it, flags);
    }

    fn visit_arrow_function_expression(&mut self, it: &ArrowFunctionExpression<'a>) {
        let it = self.alloc(it);
        let (statements, result) = match &it.body {
            ArrowFunctionBody::FunctionBody(body) => (body.statements.as_slice(), None),
            expression => ([].as_slice(), Some(expression.to_expression())),
        };
        if !it.r#async {
            self.scopes.insert(it.span.start, it.scope_id());
            self.by_start
                .insert(it.span.start, Definition { span: it.span, parameters: &it.params, statements, result });
        }
        walk::walk_arrow_function_expression(self, it);
    }

    fn visit_variable_declarator(&mut self, it: &VariableDeclarator<'a>) {
        if let (Some(name), Some(value)) = (it.id.get_binding_identifier(), &it.init)
            && value.is_function()
        {
            self.by_symbol.insert(name.symbol_id(), value.span().start);
        }
        walk::walk_variable_declarator(self, it);
    }
}

pub fn symbol_of(name: &IdentifierReference, scoping: &Scoping) -> Option<SymbolId> {
    scoping.get_reference(name.reference_id.get()?).symbol_id()
}
