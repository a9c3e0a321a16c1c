//! The state of one rewrite, and the dispatch from oxc's visitor to the files beside this one.

use std::ops::Range;

use oxc::ast::ast::*;
use oxc::ast_visit::{Visit, walk};
use oxc::semantic::{ScopeFlags, Scoping, SymbolFlags, SymbolId};
use oxc::span::{GetSpan, Span};

use super::chains::Evaluated;
use super::crowds::{Thinned, thin};
use super::edits::Edits;
use super::expressions::Targets;
use super::fields::MovedFields;
use super::functions::{Body, Naming};
use super::jumps::Enclosure;
use super::operators::Operators;
use super::parse::is_free;
use super::probe::{self, Probe};
use super::scopes::OpenScope;
use super::{Goal, Instrumented, Unit};
use crate::trace::{Id, Outcome, Shape, Site, SiteId, SiteKind};

const MODULE_SCOPE: [&str; 5] = ["exports", "require", "module", "__filename", "__dirname"];

pub struct Rewriter<'r> {
    pub unit: &'r Unit<'r>,
    pub text: &'r str,
    pub scoping: &'r Scoping,
    pub goal: Goal,
    pub edits: Edits,
    pub sites: Vec<Site>,
    pub probes: Vec<Probe>,
    pub shapes: Vec<Shape>,
    /// Innermost last.
    pub scopes: Vec<OpenScope>,
    /// `None` in parameters and class fields, where nothing can be declared and so nothing is probed.
    pub body: Option<Body>,
    /// What the function or class that starts at a position is called.
    pub naming: Option<Naming>,
    /// Collects what the assignment being visited writes to.
    pub targets: Option<Targets>,
    /// Parameters that go by another name inside their parameter list.
    pub renamed: Vec<SymbolId>,
    /// Inside an optional chain, what came before the last `?.`.
    pub evaluated: Option<Evaluated>,
    lexical_uses: Vec<Range<u32>>,
    /// Whether `super` here is that of an instance field.
    pub is_in_field: bool,
    /// Of the class being visited.
    pub fields: MovedFields,
    /// Innermost last.
    pub enclosures: Vec<Enclosure>,
    pub uses_this: bool,
    pub unsupported: Option<&'static str>,
}

impl<'r> Rewriter<'r> {
    pub fn new(unit: &'r Unit<'r>, text: &'r str, scoping: &'r Scoping, goal: Goal, edits: Edits) -> Self {
        Self {
            unit,
            text,
            scoping,
            goal,
            edits,
            sites: Vec::new(),
            probes: Vec::new(),
            shapes: Vec::new(),
            scopes: Vec::new(),
            body: None,
            naming: None,
            targets: None,
            renamed: Vec::new(),
            evaluated: None,
            lexical_uses: Vec::new(),
            is_in_field: false,
            fields: MovedFields::default(),
            enclosures: Vec::new(),
            uses_this: false,
            unsupported: None,
        }
    }

    pub fn finish(self) -> Result<Instrumented, Outcome> {
        if let Some(name) = self.unsupported {
            return Err(Outcome::Unsupported { name: name.into() });
        }
        let mut code = self.edits.apply(self.text);
        if self.goal == Goal::CommonJs {
            let root = self.scoping.root_scope_id();
            let declared =
                |name: &str| self.scoping.iter_bindings_in(root).any(|id| self.scoping.symbol_name(id) == name);
            let parameters =
                MODULE_SCOPE.map(|name| if declared(name) { format!("{}{name}", probe::PREFIX) } else { name.into() });
            code = format!("(function ({}) {{{code}\n}})", parameters.join(", "));
        }
        let Thinned { code, hidden_globals } =
            thin(code, self.scoping, self.goal, self.unit.first_site.index(), self.unit.may_hide);
        let uses_module_scope =
            MODULE_SCOPE.iter().chain(&["arguments", "eval"]).any(|name| is_free(self.scoping, name));
        Ok(Instrumented {
            code,
            goal: self.goal,
            sites: self.sites,
            probes: self.probes,
            shapes: self.shapes,
            lexical_uses: self.lexical_uses,
            uses_module_scope,
            hidden_globals,
        })
    }

    /// Returns the number by which rewritten code names the site.
    pub fn site(&mut self, span: Span, kind: SiteKind, probe: Probe) -> usize {
        let base = self.unit.range.start as u32;
        self.sites.push(Site { start: base + span.start, end: base + span.end, kind });
        self.probes.push(probe);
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

impl Operators<'_> for Rewriter<'_> {
    fn edits(&mut self) -> &mut Edits {
        &mut self.edits
    }

    fn moved_fields(&self) -> &MovedFields {
        &self.fields
    }

    fn spelling(&self, variable: &IdentifierReference) -> String {
        self.renaming(self.symbol_of(variable)).unwrap_or_default() + &variable.name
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
        if !it.r#async {
            self.check_arrow_parameters(&it.params);
        }
        self.enclose_parameter(&it.params);
        self.arrow(it);
    }

    fn visit_formal_parameter(&mut self, it: &FormalParameter<'a>) {
        self.parameter(it, |this, default| {
            this.name_next(default, it.pattern.get_identifier_name().as_deref(), None);
            this.initial_value(default);
        });
    }

    fn visit_assignment_pattern(&mut self, it: &AssignmentPattern<'a>) {
        self.visit_binding_pattern(&it.left);
        if self.body.is_none() { self.initial_value(&it.right) } else { self.visit_expression(&it.right) }
    }

    fn visit_class(&mut self, it: &Class<'a>) {
        self.class(it);
    }

    fn visit_object_property(&mut self, it: &ObjectProperty<'a>) {
        self.spell_out_shorthand(it.shorthand, &it.key);
        if !it.shorthand {
            self.visit_property_key(&it.key);
        }
        let whole = (it.method || it.kind != PropertyKind::Init).then_some(it.span);
        self.name_next(&it.value, it.key.static_name().as_deref(), whole);
        self.visit_expression(&it.value);
    }

    fn visit_binding_property(&mut self, it: &BindingProperty<'a>) {
        self.spell_out_shorthand(it.shorthand, &it.key);
        walk::walk_binding_property(self, it);
        self.nested_pattern(&it.value);
    }

    fn visit_object_pattern(&mut self, it: &ObjectPattern<'a>) {
        self.object_pattern(it);
    }

    fn visit_object_assignment_target(&mut self, it: &ObjectAssignmentTarget<'a>) {
        self.object_target(it);
    }

    fn visit_array_pattern(&mut self, it: &ArrayPattern<'a>) {
        for element in it.elements.iter().flatten() {
            self.visit_binding_pattern(element);
            self.nested_pattern(element);
        }
        it.rest.iter().for_each(|rest| self.visit_binding_rest_element(rest));
    }

    fn visit_binding_identifier(&mut self, it: &BindingIdentifier<'a>) {
        self.rename(it.symbol_id.get(), it.span);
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
        self.rename(symbol, it.span);
    }

    fn visit_binary_expression(&mut self, it: &BinaryExpression<'a>) {
        self.binary(it);
    }

    fn visit_assignment_expression(&mut self, it: &AssignmentExpression<'a>) {
        self.assignment(it, |this| this.assigned_value(it));
    }

    fn visit_template_literal(&mut self, it: &TemplateLiteral<'a>) {
        self.template(it);
    }

    fn visit_tagged_template_expression(&mut self, it: &TaggedTemplateExpression<'a>) {
        self.tagged_template(it);
    }

    fn visit_update_expression(&mut self, it: &UpdateExpression<'a>) {
        self.update(it);
    }

    fn visit_call_expression(&mut self, it: &CallExpression<'a>) {
        self.unprobed_call(it);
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
        // Boa gives a field's initialiser the wrong home object.
        if self.is_in_field {
            self.unsupported = Some("class { field = super.… }");
        }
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
