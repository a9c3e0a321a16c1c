//! The state of one rewrite, and the dispatch from oxc's visitor to the files beside this one.

use std::ops::Range;

use oxc::ast::ast::*;
use oxc::ast_visit::{Visit, walk};
use oxc::semantic::{ScopeFlags, Scoping, SymbolFlags};
use oxc::span::{GetSpan, Span};

use super::chains::Evaluated;
use super::expressions::Targets;
use super::functions::{Body, Naming};
use super::probe::{self, Probe};
use super::scopes::OpenScope;
use super::twins::Twin;
use super::{Instrumented, Unit};
use crate::simulator::numeric::Outline;
use crate::simulator::syntax::Edits;
use crate::simulator::syntax::Goal;
use crate::simulator::syntax::is_free;
use crate::trace::{Id, ScopeLayout, Site, SiteId, SiteKind};

const MODULE_SCOPE: [&str; 5] = ["exports", "require", "module", "__filename", "__dirname"];

pub struct Rewriter<'r> {
    pub unit: &'r Unit<'r>,
    pub text: &'r str,
    pub scoping: &'r Scoping,
    pub mentions: super::mentions::Mentions,
    pub goal: Goal,
    pub edits: Edits,
    pub sites: Vec<Site>,
    pub probes: Vec<Probe>,
    owners: Vec<SiteId>,
    pub layouts: Vec<ScopeLayout>,
    /// Innermost last.
    pub scopes: Vec<OpenScope>,
    /// `None` in parameters and class fields, where nothing can be declared and so nothing is probed.
    pub body: Option<Body>,
    /// What the function or class that starts at a position is called.
    pub naming: Option<Naming>,
    /// Collects what the assignment being visited writes to.
    pub targets: Option<Targets>,
    /// Inside an optional chain, what came before the last `?.`.
    pub evaluated: Option<Evaluated>,
    lexical_uses: Vec<Range<u32>>,
    pub uses_this: bool,
    pub exports: bool,
    pub outline: Outline<'r>,
    /// Set while a twin is being written.
    pub twin: Option<Twin>,
    /// TypeScript that makes code has edits of its own, which a twin would lack.
    pub may_have_twins: bool,
    pub plain_twins: usize,
    /// How many `try` statements are open.
    pub tries: usize,
}

impl<'r> Rewriter<'r> {
    pub fn new(unit: &'r Unit<'r>, text: &'r str, scoping: &'r Scoping, goal: Goal, edits: Edits) -> Self {
        Self {
            unit,
            text,
            scoping,
            mentions: Default::default(),
            goal,
            may_have_twins: edits.is_empty(),
            outline: Outline::default(),
            twin: None,
            plain_twins: 0,
            tries: 0,
            owners: Vec::new(),
            edits,
            sites: Vec::new(),
            probes: Vec::new(),
            layouts: Vec::new(),
            scopes: Vec::new(),
            body: None,
            naming: None,
            targets: None,

            evaluated: None,
            lexical_uses: Vec::new(),
            uses_this: false,
            exports: goal == Goal::Module && text.contains("export"),
        }
    }

    pub fn finish(self) -> Instrumented {
        let mut code = self.edits.apply(self.text);
        if self.goal == Goal::CommonJs {
            let root = self.scoping.root_scope_id();
            let declared =
                |name: &str| self.scoping.iter_bindings_in(root).any(|id| self.scoping.symbol_name(id) == name);
            let parameters =
                MODULE_SCOPE.map(|name| if declared(name) { format!("{}{name}", probe::PREFIX) } else { name.into() });
            code = format!("(function ({}) {{{code}\n}})", parameters.join(", "));
        }
        let uses_module_scope =
            MODULE_SCOPE.iter().chain(&["arguments", "eval"]).any(|name| is_free(self.scoping, name));
        Instrumented {
            code,
            goal: self.goal,
            free_names: self.scoping.root_unresolved_references().keys().map(|name| name.to_string()).collect(),
            sites: self.sites,
            probes: self.probes,
            owners: self.owners,
            layouts: self.layouts,
            lexical_uses: self.lexical_uses,
            uses_module_scope,
        }
    }

    /// Returns the number by which rewritten code names the site.
    pub fn site(&mut self, span: Span, kind: SiteKind, probe: Probe) -> usize {
        let base = self.unit.range.start as u32;
        self.sites.push(Site { file: self.unit.file, start: base + span.start, end: base + span.end, kind });
        self.probes.push(probe);
        self.owners.push(self.twin.as_ref().and_then(|twin| twin.function).unwrap_or_else(|| self.owner()));
        self.unit.first_site.index() + self.sites.len() - 1
    }

    pub fn set_probe(&mut self, site: usize, probe: Probe) {
        self.probes[site - self.unit.first_site.index()] = probe;
    }

    pub fn owner(&self) -> SiteId {
        self.scopes.last().map_or(self.unit.first_site, |scope| scope.owner)
    }

    pub fn code(&self, span: Span) -> &'r str {
        span.source_text(self.text)
    }

    /// Visits `expression` between two insertions.
    pub fn wrap(&mut self, expression: &Expression, open: impl Into<String>, close: impl Into<String>) {
        self.edits.insert(expression.span().start, open);
        self.visit_expression(expression);
        self.edits.insert(expression.span().end, close);
    }

    /// As [`Self::wrap`], where a comma would end the expression. Boa is slow to parse each needless parenthesis.
    pub fn wrap_argument(&mut self, expression: &Expression, open: String, close: &str) {
        match expression {
            Expression::SequenceExpression(_) => self.wrap(expression, open + "(", format!("){close}")),
            _ => self.wrap(expression, open, close),
        }
    }

    /// Passes `expression` through a probe that returns it.
    pub fn pass_through(&mut self, expression: &Expression, name: &str, span: Span, probe: Probe) {
        let site = self.site(span, SiteKind::Expression, probe);
        self.wrap_argument(expression, format!("{name}({site},"), ")");
    }
}

impl<'a> Visit<'a> for Rewriter<'_> {
    fn visit_program(&mut self, it: &Program<'a>) {
        self.program(it);
    }

    fn visit_statement(&mut self, it: &Statement<'a>) {
        self.statement(it);
    }

    fn visit_block_statement(&mut self, it: &BlockStatement<'a>) {
        self.block(it);
    }

    fn visit_try_statement(&mut self, it: &TryStatement<'a>) {
        self.tries += 1;
        walk::walk_try_statement(self, it);
        self.tries -= 1;
    }

    fn visit_catch_clause(&mut self, it: &CatchClause<'a>) {
        self.catch_clause(it);
    }

    fn visit_variable_declaration(&mut self, it: &VariableDeclaration<'a>) {
        self.declaration(it);
    }

    fn visit_function(&mut self, it: &Function<'a>, _: ScopeFlags) {
        self.function(it);
    }

    fn visit_arrow_function_expression(&mut self, it: &ArrowFunctionExpression<'a>) {
        self.arrow(it);
    }

    fn visit_formal_parameter(&mut self, it: &FormalParameter<'a>) {
        self.visit_binding_pattern(&it.pattern);
        if let Some(default) = &it.initializer {
            self.name_next(default, it.pattern.get_identifier_name().as_deref(), None);
            self.visit_expression(default);
        }
    }

    fn visit_class(&mut self, it: &Class<'a>) {
        self.class(it);
    }

    fn visit_object_property(&mut self, it: &ObjectProperty<'a>) {
        if !it.shorthand {
            self.visit_property_key(&it.key);
        }
        let whole = (it.method || it.kind != PropertyKind::Init).then_some(it.span);
        self.name_next(&it.value, it.key.static_name().as_deref(), whole);
        self.visit_expression(&it.value);
    }

    fn visit_binding_property(&mut self, it: &BindingProperty<'a>) {
        walk::walk_binding_property(self, it);
        self.nested_pattern(&it.value);
    }

    fn visit_array_pattern(&mut self, it: &ArrayPattern<'a>) {
        for element in it.elements.iter().flatten() {
            self.visit_binding_pattern(element);
            self.nested_pattern(element);
        }
        if let Some(rest) = &it.rest {
            self.visit_binding_rest_element(rest);
        }
    }

    fn visit_identifier_reference(&mut self, it: &IdentifierReference<'a>) {
        let symbol = self.symbol_of(it);
        // A variable of an earlier script has no symbol here.
        let is_lexical = symbol.map_or_else(
            || self.unit.globals.contains_key(it.name.as_str()),
            |symbol| {
                self.scoping
                    .symbol_flags(symbol)
                    .intersects(SymbolFlags::BlockScopedVariable | SymbolFlags::Class | SymbolFlags::Import)
            },
        );
        if is_lexical {
            let base = self.unit.range.start as u32;
            self.lexical_uses.push(base + it.span.start..base + it.span.end);
        }
    }

    fn visit_assignment_expression(&mut self, it: &AssignmentExpression<'a>) {
        self.assignment(it);
    }

    fn visit_this_expression(&mut self, _: &ThisExpression) {
        self.uses_this = true;
    }

    fn visit_array_expression_element(&mut self, it: &ArrayExpressionElement<'a>) {
        match it {
            ArrayExpressionElement::SpreadElement(spread) => self.iterable(&spread.argument, false),
            _ => walk::walk_array_expression_element(self, it),
        }
    }

    fn visit_super(&mut self, _: &Super) {
        self.uses_this = true;
    }

    fn visit_expression(&mut self, it: &Expression<'a>) {
        if let Some(Evaluated { span, code }) = self.evaluated.take_if(|evaluated| evaluated.span == it.span()) {
            return self.edits.insert(span.end, code);
        }
        let targets = self.targets.take();
        let temps = self.temps_in_use();
        match self.body {
            Some(_) => self.expression(it),
            None => walk::walk_expression(self, it),
        }
        self.release_temps(temps);
        self.targets = targets;
    }

    fn visit_simple_assignment_target(&mut self, it: &SimpleAssignmentTarget<'a>) {
        self.assignment_target(it);
    }

    fn visit_assignment_target_property_identifier(&mut self, it: &AssignmentTargetPropertyIdentifier<'a>) {
        self.note_written(&it.binding);
        if let Some(default) = &it.init {
            self.visit_expression(default);
        }
    }
}
