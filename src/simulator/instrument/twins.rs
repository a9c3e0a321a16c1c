//! A second copy of a loop's body or a function's, which runs in its place while work is folded.
//!
//! A twin has only the probes that keep errors, cards and outer variables right. It starts by trying its kernel.

use std::rc::Rc;

use oxc::ast::ast::*;
use oxc::ast_visit::{Visit, walk};
use oxc::semantic::SymbolId;
use oxc::span::{GetSpan, Span};

use super::probe::{self, Probe};
use super::rewriter::Rewriter;
use super::scopes::Written;
use super::survey::Survey;
use crate::simulator::cost;
use crate::simulator::numeric::{Lowered, lower_call, lower_loop};
use crate::trace::{SiteId, SiteKind};

/// Twins make a script slower to load, so later functions get one only if they have a loop or a kernel.
const MOST_PLAIN_TWINS: usize = 100;

#[derive(Default)]
pub struct Twin {
    /// `None` in a loop's twin.
    pub function: Option<SiteId>,
    /// Variables that are recorded once, when the loop is left.
    pub deferred: Vec<SymbolId>,
    on_leaving: Vec<Written>,
}

impl Rewriter<'_> {
    /// The twin of a loop's body, and the statement that follows the loop.
    pub fn loop_twin(
        &mut self,
        statement: &Statement,
        body: &Statement,
        survey: &Survey,
        site: usize,
    ) -> Option<(String, String)> {
        if !self.may_have_twins || !survey.can_be_copied() {
            return None;
        }
        let is_left_plainly = self.tries == 0 && !survey.has_label;
        let is_own = |symbol: &&SymbolId| {
            let is_var = self.scoping.symbol_flags(**symbol).is_function_scoped_declaration();
            self.is_own_variable(**symbol)
                && (is_var || self.scoping.symbol_span(**symbol).start < statement.span().start)
        };
        let deferred: Vec<SymbolId> =
            survey.assigned.iter().filter(is_own).filter(|_| is_left_plainly).copied().collect();
        let on_leaving: Vec<Written> = deferred
            .iter()
            .filter_map(|symbol| self.written(Some(*symbol), self.scoping.symbol_name(*symbol)))
            .collect();
        let writes = self.write_expression(statement.span(), &on_leaving);
        let twin = Twin { function: None, deferred, on_leaving };
        let code = self.twin_of(twin, body.span(), |this| this.twin_round(statement, body));
        Some((code, format!(";{}&&{writes};{}({site});", probe::IS_FOLDING, probe::LOOP_END)))
    }

    /// The statement that runs a function's twin, if it gets one. `result` is an arrow's expression.
    pub fn function_twin(
        &mut self,
        whole: Span,
        site: SiteId,
        statements: &[Statement],
        result: Option<&Expression>,
    ) -> String {
        let survey = Survey::of(self, |survey| {
            statements.iter().for_each(|statement| survey.visit_statement(statement));
            result.inspect(|result| survey.visit_expression(result));
        });
        let ends = statements.first().zip(statements.last()).map(|(first, last)| first.span().merge(last.span()));
        let Some(span) = result.map(GetSpan::span).or(ends).filter(|_| self.may_have_twins && survey.can_be_copied())
        else {
            return String::new();
        };
        let kernel = lower_call(whole.start, &self.outline, self.scoping);
        self.plain_twins += usize::from(kernel.is_none() && !survey.has_loop);
        if self.plain_twins > MOST_PLAIN_TWINS && kernel.is_none() && !survey.has_loop {
            return String::new();
        }
        let code = self.twin_of(Twin { function: Some(site), ..Twin::default() }, span, |this| {
            let start = this.twin_start(span, cost::of_call(statements, result), kernel, "");
            this.edits.insert(span.start, format!("{start}{{{}", if result.is_some() { "return(" } else { "" }));
            statements.iter().for_each(|statement| this.statement(statement));
            result.inspect(|result| this.visit_expression(result));
            this.edits.insert(span.end, if result.is_some() { ")}" } else { "}return" });
        });
        format!("if({}){{{code}}}", probe::IS_FOLDING)
    }

    fn twin_of(&mut self, twin: Twin, span: Span, visit: impl FnOnce(&mut Self)) -> String {
        let (edits, temps) = (std::mem::take(&mut self.edits), self.temps_in_use());
        self.twin = Some(twin);
        visit(self);
        self.twin = None;
        self.release_temps(temps);
        std::mem::replace(&mut self.edits, edits).apply_within(self.text, span)
    }

    fn twin_round(&mut self, statement: &Statement, body: &Statement) {
        let kernel = lower_loop(statement, &self.outline, self.scoping);
        let start = self.twin_start(statement.span(), cost::of_round(statement), kernel, "break");
        self.edits.insert(body.span().start, format!("{{{start}"));
        self.statement(body);
        self.edits.insert(body.span().end, "}");
    }

    /// Tries the kernel, and else counts the round or the call. `leave` follows a kernel that did not return.
    fn twin_start(&mut self, span: Span, cost_ps: u64, lowered: Option<Lowered>, leave: &str) -> String {
        let site = self.site(span, SiteKind::Expression, Probe::Twin { cost_ps, kernel: None });
        let is_due = format!("if(--{}<0)", probe::UNCOUNTED);
        let count = format!("{}={}({site});", probe::UNCOUNTED, probe::COUNT);
        let Some(Lowered { kernel, inputs, written, math, returns }) = lowered else { return is_due + &count };
        let hands_back = kernel.hands_back;
        self.set_probe(site, Probe::Twin { cost_ps, kernel: Some(Rc::new(kernel)) });
        let names = inputs.iter().map(|(name, _)| name.clone()).chain(math.iter().map(|name| format!("Math.{name}")));
        let arguments: String = names.map(|name| format!(",{name}")).collect();
        let taken: String =
            written.iter().map(|index| format!("{}={}({index});", inputs[*index].0, probe::OUTPUT)).collect();
        let writes: Vec<Written> =
            written.iter().filter_map(|index| self.written(inputs[*index].1, &inputs[*index].0)).collect();
        let writes = self.write_expression(span, &writes);
        let (open, close) = self.around_result(span);
        let result = format!("if({0}(-2))return {open}{0}(-1){close};", probe::OUTPUT);
        let result = if returns { &result } else { "" };
        let attempt =
            |leave: &str| format!("if({}({site}{arguments})){{{taken}{writes};{result}{leave}}}", probe::COMPUTE);
        // It may hand back nearly every round, so it is tried only now and then.
        if hands_back {
            format!("{is_due}{{{count}{}}}", attempt(&format!("if(!{}(-3)){leave}", probe::OUTPUT)))
        } else {
            attempt(leave) + &is_due + &count
        }
    }

    /// A call whose loop is folded is on the diagram, which must learn what it returns.
    fn around_result(&mut self, span: Span) -> (String, String) {
        let Some(twin) = self.twin.as_ref().filter(|twin| twin.function.is_none()) else { return Default::default() };
        let (open, close) = self.write_probes(span, &twin.on_leaving.clone());
        let site = self.site(span, SiteKind::Expression, Probe::Plain);
        (format!("{}({site},{open}", probe::RETURN), format!("{close})"))
    }

    pub fn twin_statement(&mut self, statement: &Statement) {
        let temps = self.temps_in_use();
        match statement {
            Statement::ReturnStatement(it) => {
                let (open, close) = self.around_result(it.span);
                match &it.argument {
                    Some(result) => self.wrap(result, format!(" {open}("), format!("){close}")),
                    None if open.is_empty() => {}
                    None => {
                        self.edits.insert(it.span.start, format!("{{{open}void 0{close};"));
                        self.edits.insert(it.span.end, "}");
                    }
                }
            }
            Statement::ThrowStatement(it) => self.pass_through(&it.argument, probe::THROW, it.span, Probe::Plain),
            // It may gain a parenthesis, where a line break was all that kept it from the statement before.
            Statement::ExpressionStatement(it) => {
                self.edits.insert(it.span.start, "{");
                walk::walk_statement(self, statement);
                self.edits.insert(it.span.end, "}");
            }
            _ if let Some(body) = self.loop_head(statement).map(|round| round.body) => self.twin_round(statement, body),
            _ => walk::walk_statement(self, statement),
        }
        self.release_temps(temps);
    }

    /// Whether a call in a twin can do without probes: it cannot fail in a way that needs them, or cost much.
    pub fn is_bare_call(&self, call: &CallExpression) -> bool {
        let is_known =
            matches!(&call.callee, Expression::Identifier(name) if self.outline.is_known(name, self.scoping));
        self.twin.is_some() && (is_known || cost::of_quick_call(call).is_some())
    }
}
