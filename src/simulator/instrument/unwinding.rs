//! Rewrites that make up for faults in how Boa leaves a block or a function early.

use oxc::ast::AstKind;
use oxc::ast::ast::*;
use oxc::ast_visit::{Visit, walk};
use oxc::semantic::ScopeFlags;

use super::operators::Operators;
use super::probe::PREFIX;
use super::rewriter::Rewriter;

impl Rewriter<'_> {
    /// A `try` inside `finally` can overwrite a pending return value, so that value is kept and returned again.
    pub fn try_statement(&mut self, it: &TryStatement) {
        it.finalizer.iter().for_each(|_| self.open_finally(it.span.start, 0));
        let is_async_generator =
            self.body.as_ref().is_some_and(|body| body.flavour.is_async && body.flavour.is_generator);
        let returns = || {
            Contents::of(|finder| {
                finder.visit_block_statement(&it.block);
                it.handler.iter().for_each(|handler| finder.visit_catch_clause(handler));
            })
            .returns
        };
        let Some(finalizer) = it.finalizer.as_ref().filter(|block| {
            !is_async_generator && Contents::of(|finder| finder.visit_block_statement(block)).tries && returns()
        }) else {
            self.split_try(it);
            return walk::walk_try_statement(self, it);
        };
        let kept = self.temp();
        // An inner `finally` can cancel the return, by an error or a jump.
        let (forget, inner) = (format!("{kept}=void 0;"), if it.handler.is_some() { "try" } else { "" });
        self.edits.insert(it.block.span.start, format!("{{{forget}try{{{inner}"));
        self.body.iter_mut().for_each(|body| body.kept_results.push(kept.clone()));
        self.visit_block_statement(&it.block);
        it.handler.iter().for_each(|handler| self.visit_catch_clause(handler));
        self.body.iter_mut().for_each(|body| _ = body.kept_results.pop());
        let end = it.handler.as_ref().map_or(it.block.span.end, |handler| handler.span.end);
        self.edits.insert(end, format!("{forget}}}catch({PREFIX}error){{{forget}throw {PREFIX}error}}}}"));
        self.visit_block_statement(finalizer);
        self.edits.insert(finalizer.span.end - 1, format!(";if({kept})return {kept}[0];"));
    }

    /// The text around a returned value that keeps it for [`Self::try_statement`].
    pub fn keep_result(&self) -> (String, &'static str) {
        match self.body.as_ref().map(|body| body.kept_results.join("=")).filter(|temps| !temps.is_empty()) {
            Some(temps) => (format!("({temps}=["), "])[0]"),
            None => (String::new(), ""),
        }
    }

    /// Once a derived constructor has read `this`, Boa lets it return a primitive. This is the text
    /// around a returned value that passes it through a constructor which has not.
    pub fn check_constructed(&mut self) -> (String, String) {
        if !self.body.as_ref().is_some_and(|body| body.checks_result) {
            return Default::default();
        }
        let value = self.temp();
        (
            format!("({value}="),
            format!(")===void 0?{value}:new(class extends null{{constructor(v){{return v}}}})({value})"),
        )
    }
}

/// What a piece of code does itself, leaving out the functions in it.
#[derive(Default)]
pub struct Contents {
    pub tries: bool,
    pub returns: bool,
    pub yields: bool,
    pub lists_keys: bool,
    pub breaks_to_label: bool,
    pub continues_label: bool,
    pub takes_arrays_apart: bool,
}

impl Contents {
    pub fn of(visit: impl FnOnce(&mut Self)) -> Self {
        let mut contents = Self::default();
        visit(&mut contents);
        contents
    }
}

impl<'a> Visit<'a> for Contents {
    fn enter_node(&mut self, node: AstKind<'a>) {
        match node {
            AstKind::TryStatement(_) => self.tries = true,
            AstKind::ReturnStatement(_) => self.returns = true,
            AstKind::YieldExpression(_) => self.yields = true,
            AstKind::BreakStatement(it) => self.breaks_to_label |= it.label.is_some(),
            AstKind::ContinueStatement(it) => self.continues_label |= it.label.is_some(),
            AstKind::ForInStatement(_) => self.lists_keys = true,
            AstKind::ArrayPattern(_) | AstKind::ArrayAssignmentTarget(_) => self.takes_arrays_apart = true,
            _ => {}
        }
    }

    fn visit_function(&mut self, _: &Function<'a>, _: ScopeFlags) {}

    fn visit_arrow_function_expression(&mut self, _: &ArrowFunctionExpression<'a>) {}
}
