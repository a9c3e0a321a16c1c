//! Probes for statements and declarations.

use oxc::ast::ast::*;
use oxc::ast_visit::{Visit, walk};
use oxc::span::{GetSpan, Span};

use super::calls::callee_text;
use super::patterns::first_property;
use super::probe::{self, Probe};
use super::rewriter::Rewriter;
use super::scopes::symbols_of;
use crate::trace::{SiteKind, StatementKind, snippet};

impl Rewriter<'_> {
    pub fn statement_probe(&mut self, at: u32, span: Span, kind: StatementKind) -> usize {
        let (site, probe) = self.step_expression(span, kind);
        self.edits.insert(at, probe + ";");
        site
    }

    fn step_expression(&mut self, span: Span, kind: StatementKind) -> (usize, String) {
        let site = self.site(span, SiteKind::Statement(kind), Probe::Plain);
        (site, format!("{}({site},{})", probe::STATEMENT, self.scope_handle()))
    }

    /// Visits a statement that stands in a list, so that others may go before and after it.
    pub fn statement(&mut self, statement: &Statement) {
        if self.twin.is_some() {
            return self.twin_statement(statement);
        }
        // A label must stay on its loop, so probes go before all labels.
        let at = statement.span().start;
        let mut inner = statement;

        while let Statement::LabeledStatement(labelled) = inner {
            inner = &labelled.body;
        }
        let site = self.heading(inner).map(|(span, kind)| self.statement_probe(at, span, kind));
        let temps = self.temps_in_use();
        match (inner, site) {
            (Statement::IfStatement(it), _) => self.if_statement(it),

            (Statement::SwitchStatement(it), _) => self.switch_statement(it),
            (Statement::ReturnStatement(it), Some(site)) => match &it.argument {
                Some(result) => self.wrap_argument(result, format!("{}({site},", probe::RETURN), ")"),
                // In an async generator `return undefined` takes a microtask longer than `return`.
                None => self.edits.insert(at, format!("{}({site});", probe::RETURN)),
            },
            (Statement::ThrowStatement(it), _) => self.pass_through(&it.argument, probe::THROW, it.span, Probe::Plain),
            // The object of `with` would see each probe's name being looked up.
            (Statement::WithStatement(it), _) => self.visit_expression(&it.object),
            (_, Some(site)) if inner.is_iteration_statement() => self.loop_statement(inner, at, site),
            (Statement::ExportNamedDeclaration(_), _) => {}
            _ => walk::walk_statement(self, inner),
        }
        self.release_temps(temps);

        self.after_declaration(inner);
    }

    /// Visits the body of an `if` or a loop.
    pub fn nested_statement(&mut self, statement: &Statement) {
        self.edits.insert(statement.span().start, "{");
        self.statement(statement);
        self.edits.insert(statement.span().end, "}");
    }

    /// What a statement's step points at and says, if running it does anything.
    fn heading(&self, statement: &Statement) -> Option<(Span, StatementKind)> {
        let span = statement.span();
        let until = |body: &Statement| {
            Span::sized(span.start, self.code(Span::new(span.start, body.span().start)).trim_end().len() as u32)
        };
        Some(match statement {
            Statement::ExpressionStatement(it) => (span, expression_kind(&it.expression, self.text)),
            Statement::VariableDeclaration(it) => (span, declaration_kind(it)),
            Statement::ExportDeclaration(export) => match &export.declaration {
                Declaration::VariableDeclaration(it) => (span, declaration_kind(it)),
                _ => return None,
            },
            Statement::ExportDefaultDeclaration(it) => {
                (span, expression_kind(it.declaration.as_expression()?, self.text))
            }
            Statement::IfStatement(it) => (until(&it.consequent), StatementKind::If),
            Statement::SwitchStatement(it) => {
                (Span::new(span.start, it.discriminant.span().end), StatementKind::Switch)
            }
            Statement::ForStatement(it) => (until(&it.body), StatementKind::Loop),
            Statement::ForInStatement(it) => (until(&it.body), StatementKind::Loop),
            Statement::ForOfStatement(it) => (until(&it.body), StatementKind::Loop),
            Statement::WhileStatement(it) => (until(&it.body), StatementKind::Loop),
            Statement::DoWhileStatement(it) => (until(&it.body), StatementKind::Loop),
            Statement::ReturnStatement(_) => (span, StatementKind::Return),
            Statement::ThrowStatement(_) => (span, StatementKind::Throw),
            Statement::TryStatement(_) => (Span::sized(span.start, 3), StatementKind::Try),
            Statement::BreakStatement(_) => (span, StatementKind::Break),
            Statement::ContinueStatement(_) => (span, StatementKind::Continue),
            _ => return None,
        })
    }

    /// Records a class, or a function that a block hands to the scope around it.
    fn after_declaration(&mut self, statement: &Statement) {
        let declaration = match statement {
            Statement::ExportDeclaration(export) => Some(&export.declaration),
            other => other.as_declaration(),
        };
        let (id, is_function) = match declaration {
            Some(Declaration::ClassDeclaration(class)) => (&class.id, false),
            Some(Declaration::FunctionDeclaration(function)) => (&function.id, true),
            _ => return,
        };
        let Some(id) = id else { return };
        let Some(written) = self.written(id.symbol_id.get(), &id.name) else { return };
        if !is_function || written.scope != self.scope_handle() {
            let write = self.write_expression(id.span, &[written]);
            self.edits.insert(statement.span().end, format!(";{write};"));
        }
    }

    fn if_statement(&mut self, it: &IfStatement) {
        self.pass_through(&it.test, probe::BRANCH, it.test.span(), Probe::Plain);
        self.nested_statement(&it.consequent);
        match &it.alternate {
            // Boa takes quadratic time over blocks in blocks, so the probe of an `else if` stands in its test.
            Some(alternate @ Statement::IfStatement(next)) => {
                let (span, kind) = self.heading(alternate).expect("an `if` has a heading");
                let (_, probe) = self.step_expression(span, kind);
                self.edits.insert(next.test.span().start, probe + ",");
                self.if_statement(next);
            }
            Some(alternate) => self.nested_statement(alternate),
            None => {}
        }
    }

    fn switch_statement(&mut self, it: &SwitchStatement) {
        // The cases' functions do not exist yet where the scope is opened, so none is passed.
        let bindings = self.bindings(it.scope_id(), []);
        self.edits.insert(it.span.start, "{");
        self.in_block_scope(it.span.start, &bindings, |this| {
            this.visit_expression(&it.discriminant);
            this.visit_switch_cases(&it.cases);
        });
        self.edits.insert(it.span.end, "}");
    }

    pub fn catch_clause(&mut self, clause: &CatchClause) {
        let heading = Span::new(clause.span.start, clause.body.span.start);
        let site = self.site(heading, SiteKind::Expression, Probe::Plain);
        let error = format!("{}error", probe::PREFIX);
        let scope = if self.twin.is_some() { "void 0" } else { self.scope_handle() };
        let caught = format!("{}({site},{scope},{error})", probe::CATCH);
        let mut bindings = self.bindings(clause.scope_id(), []);
        // The probe rewords the error, so it must see it before a pattern takes it apart.
        match &clause.param {
            Some(parameter) => {
                let pattern = parameter.pattern.span();
                self.edits.insert(pattern.start, format!("{error}){{try{{throw {caught}}}catch("));
                self.unprobed(|this| this.visit_binding_pattern(&parameter.pattern));
                bindings.ready = symbols_of(&parameter.pattern);
            }
            None => self.edits.insert(clause.body.span.start, format!("({error}){{{caught};")),
        }
        let block = self.bindings(clause.body.scope_id(), &clause.body.body);
        bindings.all.extend(block.all);
        bindings.ready.extend(block.ready);
        self.in_block_scope(clause.body.span.start + 1, &bindings, |this| this.visit_statements(&clause.body.body));
        self.edits.insert(clause.span.end, "}");
    }

    pub fn declaration(&mut self, declaration: &VariableDeclaration) {
        for declarator in &declaration.declarations {
            self.visit_binding_pattern(&declarator.id);
            if let Some(value) = &declarator.init {
                self.name_next(value, declarator.id.get_identifier_name().as_deref(), None);
                match &declarator.id {
                    BindingPattern::ArrayPattern(_) => self.destructured_as_array(value),
                    BindingPattern::ObjectPattern(pattern) => self.destructured(value, first_property(pattern)),
                    _ => self.visit_expression(value),
                }
            }
            let writes = self.declared(&declarator.id);
            if !writes.is_empty()
                && !declaration.kind.is_using()
                && (declarator.init.is_some() || !declaration.kind.is_var())
            {
                // An empty pattern binds nothing, and fits wherever a declarator does.
                let write = self.write_expression(declarator.span, &writes);
                self.edits.insert(declarator.span.end, format!(",{{}}={write}"));
            }
        }
    }
}

fn declaration_kind(declaration: &VariableDeclaration) -> StatementKind {
    let identifiers = declaration.declarations.iter().flat_map(|declarator| declarator.id.get_binding_identifiers());
    let names: Vec<&str> = identifiers.map(|identifier| identifier.name.as_str()).collect();
    StatementKind::Declare { names: snippet(&names.join(", "), 40) }
}

pub fn expression_kind(expression: &Expression, text: &str) -> StatementKind {
    let assign = |target: Span| StatementKind::Assign { target: snippet(target.source_text(text), 40) };
    match expression.without_parentheses() {
        Expression::CallExpression(call) => StatementKind::Call { callee: super::calls::short_name(&call.callee) },
        Expression::NewExpression(call) => StatementKind::Call { callee: format!("new {}", callee_text(&call.callee)) },
        Expression::AssignmentExpression(it) => assign(it.left.span()),
        Expression::UpdateExpression(it) => assign(it.argument.span()),
        Expression::AwaitExpression(_) => StatementKind::Await,
        _ => StatementKind::Evaluate,
    }
}
