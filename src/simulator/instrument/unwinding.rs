//! Rewrites that make up for faults in how Boa leaves a block or a function early.

use oxc::ast::ast::*;
use oxc::ast_visit::{Visit, walk};
use oxc::semantic::ScopeFlags;
use oxc::span::GetSpan;

use super::probe::{self, PREFIX};
use super::rewriter::Rewriter;

/// True from when a generator yields until it goes on normally or by an error, so still true if `return()` ends it.
pub const IS_CLOSING: &str = "__ls$closing";
/// Its value once `return()` has reached a `yield*`. Boa would then close the loops before any `finally` inside them.
pub const BY_DELEGATE: u8 = 2;

impl Rewriter<'_> {
    /// An error caught inside `finally` overwrites a pending return value, so that value is kept and returned again.
    pub fn try_statement(&mut self, it: &TryStatement) {
        let is_async_generator =
            self.body.as_ref().is_some_and(|body| body.flavour.is_async && body.flavour.is_generator);
        let Some(finalizer) = it
            .finalizer
            .as_ref()
            .filter(|block| !is_async_generator && Contents::of(|finder| finder.visit_block_statement(block)).catches)
        else {
            return walk::walk_try_statement(self, it);
        };
        let kept = self.temp();
        self.edits.insert(it.block.span.start + 1, format!("{kept}=void 0;"));
        self.body.iter_mut().for_each(|body| body.kept_results.push(kept.clone()));
        self.visit_block_statement(&it.block);
        it.handler.iter().for_each(|handler| self.visit_catch_clause(handler));
        self.body.iter_mut().for_each(|body| _ = body.kept_results.pop());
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

    /// A generator that is closed at a `yield` inside `for…of` does not close that loop's iterator, so we do.
    /// Visits the loop's iterable, and returns the text that must follow the loop.
    pub fn closable_iterable(&mut self, it: &ForOfStatement, at: u32, site: usize) -> String {
        if !Contents::of(|finder| finder.visit_statement(&it.body)).yields {
            self.iterable(&it.right, it.r#await);
            return String::new();
        }
        // The loop may itself be in a `finally` that closing has led to.
        let (opened, was_closing) = (self.temp(), self.temp());
        self.edits.insert(at, format!("try{{{opened}=void 0;{was_closing}={IS_CLOSING};{IS_CLOSING}=0;"));
        self.edits.insert(it.right.span().start, format!("{opened}={}({},", probe::OPEN_ITERATOR, it.r#await));
        self.iterable(&it.right, it.r#await);
        // The async wrapper of a sync iterator would take its microtask in any case.
        let can_wait = if it.r#await { "&&!loop.isSync" } else { "" };
        self.edits.insert(it.right.span().end, format!(",loop=>{IS_CLOSING}==={BY_DELEGATE}{can_wait},{site})"));
        let method = self.temp();
        let (can_close, close) = (format!("{IS_CLOSING}=1,{method}={opened}.return"), format!("{method}()"));
        let close = match it.r#await {
            // A sync iterator is closed through its async wrapper, which takes a microtask of its own.
            true => format!(
                "if({opened}.isSync){{if({can_close})await {close}.value;await 0}}else if({can_close})await {close}"
            ),
            false => format!("if({can_close}){close}"),
        };
        format!(
            "}}catch({PREFIX}error){{{IS_CLOSING}=0;throw {PREFIX}error}}finally{{if({IS_CLOSING}&&{opened}&&!{opened}.isClosed){{{close}}}{IS_CLOSING}||={was_closing}}}"
        )
    }
}

/// What a piece of code does itself, leaving out the functions in it.
#[derive(Default)]
struct Contents {
    catches: bool,
    yields: bool,
}

impl Contents {
    fn of(visit: impl FnOnce(&mut Self)) -> Self {
        let mut contents = Self::default();
        visit(&mut contents);
        contents
    }
}

impl<'a> Visit<'a> for Contents {
    fn visit_catch_clause(&mut self, it: &CatchClause<'a>) {
        self.catches = true;
        walk::walk_catch_clause(self, it);
    }

    fn visit_yield_expression(&mut self, _: &YieldExpression<'a>) {
        self.yields = true;
    }

    fn visit_function(&mut self, _: &Function<'a>, _: ScopeFlags) {}

    fn visit_arrow_function_expression(&mut self, _: &ArrowFunctionExpression<'a>) {}
}
