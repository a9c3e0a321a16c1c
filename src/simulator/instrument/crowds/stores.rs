//! Boa finds a name by going through a scope's variables in turn. So those of a crowded scope become properties of an
//! object, its store.

use std::cell::Cell;

use oxc::allocator::Vec as ArenaVec;
use oxc::ast::ast::*;
use oxc::ast_visit::{Visit, walk};
use oxc::semantic::{ScopeFlags, ScopeId, Scoping, SymbolFlags, SymbolId};
use oxc::span::GetSpan;
use rustc_hash::FxHashSet;

use crate::simulator::instrument::edits::Edits;
use crate::simulator::instrument::operators::naming;
use crate::simulator::instrument::parse::Parsed;
use crate::simulator::instrument::probe::{DEAD_ZONE, INITIALISE, PREFIX};

pub fn rewrite(Parsed { program, scoping, .. }: &Parsed, moved: FxHashSet<SymbolId>, script: usize) -> String {
    let stores = moved.iter().map(|symbol| scoping.symbol_scope_id(*symbol)).collect();
    let (code, (edits, scopes)) = (program.source_text, Default::default());
    let mut mover = Mover { code, scoping, script, moved, stores, edits, scopes, statement_start: None };
    mover.visit_program(program);
    mover.edits.apply(code)
}

struct Mover<'s> {
    code: &'s str,
    scoping: &'s Scoping,
    script: usize,
    moved: FxHashSet<SymbolId>,
    /// The scopes that still need their store declared.
    stores: FxHashSet<ScopeId>,
    edits: Edits,
    /// Innermost last.
    scopes: Vec<ScopeId>,
    statement_start: Option<u32>,
}

impl Mover<'_> {
    fn store(&self, scope: ScopeId) -> String {
        format!("{PREFIX}store{}_{}", self.script, scope.index())
    }

    fn property(&self, symbol: SymbolId, mark: &str) -> String {
        let store = self.store(self.scoping.symbol_scope_id(symbol));
        format!("{store}[\"{mark}{}\"]", self.scoping.symbol_name(symbol))
    }

    /// What a declaration assigns to. A `var` is there from the start.
    fn initialiser(&self, symbol: SymbolId) -> String {
        self.property(symbol, if self.is_var(symbol) { "" } else { INITIALISE })
    }

    fn is_var(&self, symbol: SymbolId) -> bool {
        self.scoping.symbol_flags(symbol).contains(SymbolFlags::FunctionScopedVariable)
    }

    fn declared(&self, name: Option<&BindingIdentifier>) -> Option<SymbolId> {
        name?.symbol_id.get().filter(|symbol| self.moved.contains(symbol))
    }

    fn referenced(&self, name: Option<&IdentifierReference>) -> Option<SymbolId> {
        let symbol = self.scoping.get_reference(name?.reference_id()).symbol_id();
        symbol.filter(|symbol| self.moved.contains(symbol))
    }

    /// An anonymous function takes its name from a variable or a key, but not from a property that it is assigned to.
    fn value(&mut self, variable: Option<SymbolId>, value: &Expression) {
        let Some(symbol) = variable.filter(|_| value.is_anonymous_function_definition()) else {
            return self.visit_expression(value);
        };
        let (open, close) = naming(self.scoping.symbol_name(symbol));
        self.edits.insert(value.span().start, open);
        self.visit_expression(value);
        self.edits.insert(value.span().end, close);
    }

    /// A variable in parentheses gives no name.
    fn assignment(&mut self, span: Span, target: &AssignmentTarget, value: &Expression, gives_name: bool) {
        let variable = match target {
            AssignmentTarget::AssignmentTargetIdentifier(it) if gives_name && it.span.start == span.start => {
                Some(&**it)
            }
            _ => None,
        };
        self.visit_assignment_target(target);
        self.value(self.referenced(variable), value);
    }

    /// The store must not become `this`, nor a parenthesis continue the line before.
    fn callee(&mut self, callee: &Expression) {
        if self.referenced(callee.get_identifier_reference()).is_none() {
            return self.visit_expression(callee);
        }
        let Span { start, end, .. } = callee.span();
        self.edits.insert(start, if self.statement_start == Some(start) { "0,(0," } else { "(0," });
        self.visit_expression(callee);
        self.edits.insert(end, ")");
    }

    /// Takes a function declaration out of its place, and returns it as an entry of the store.
    fn hoisted(&mut self, function: &Function, symbol: SymbolId) -> String {
        let since = self.edits.blank(function.span.start);
        self.visit_function(function, ScopeFlags::Function);
        let code = self.edits.cut(function.span, since, self.code);
        self.edits.replace(function.span.start, function.span.size(), ";");
        format!(",\"{}\":{code}", self.scoping.symbol_name(symbol))
    }

    /// Inside a class, its name is a variable of its own.
    fn class_declaration(&mut self, class: &Class, symbol: SymbolId) {
        self.edits.insert(class.span.start, format!("{}=", self.initialiser(symbol)));
        self.moved.remove(&symbol);
        self.visit_class(class);
        self.moved.insert(symbol);
        self.edits.insert(class.span.end, ";");
    }
}

impl<'a> Visit<'a> for Mover<'_> {
    fn enter_scope(&mut self, _: ScopeFlags, scope: &Cell<Option<ScopeId>>) {
        self.scopes.extend(scope.get());
    }

    fn leave_scope(&mut self) {
        self.scopes.pop();
    }

    fn visit_statements(&mut self, statements: &ArenaVec<'a, Statement<'a>>) {
        let scope = self.scopes.last().copied().filter(|scope| self.stores.remove(scope));
        let (Some(scope), Some(first)) = (scope, statements.first()) else {
            return walk::walk_statements(self, statements);
        };
        let prologue = self.edits.blank(first.span().start);
        let vars = self.scoping.iter_bindings_in(scope).filter(|it| self.moved.contains(it) && self.is_var(*it));
        let mut entries: String = vars.map(|it| format!(",\"{}\":void 0", self.scoping.symbol_name(it))).collect();
        for statement in statements {
            match statement {
                Statement::FunctionDeclaration(it) if let Some(symbol) = self.declared(it.id.as_ref()) => {
                    entries += &self.hoisted(it, symbol);
                }
                Statement::ClassDeclaration(it) if let Some(symbol) = self.declared(it.id.as_ref()) => {
                    self.class_declaration(it, symbol);
                }
                _ => self.visit_statement(statement),
            }
        }
        self.edits.fill(prologue, format!("const {}={{__proto__:{DEAD_ZONE}{entries}}};", self.store(scope)));
    }

    fn visit_statement(&mut self, it: &Statement<'a>) {
        use Statement::*;
        self.statement_start = matches!(it, ExpressionStatement(_)).then(|| it.span().start);
        walk::walk_statement(self, it);
        if matches!(it, ExpressionStatement(_) | VariableDeclaration(_) | ReturnStatement(_) | ThrowStatement(_)) {
            self.edits.terminate(it.span(), self.code);
        }
    }

    fn visit_property_definition(&mut self, it: &PropertyDefinition<'a>) {
        walk::walk_property_definition(self, it);
        self.edits.terminate(it.span, self.code);
    }

    /// The declarator becomes an assignment, behind an empty pattern that binds nothing.
    fn visit_variable_declarator(&mut self, it: &VariableDeclarator<'a>) {
        let Some(symbol) = self.declared(it.id.get_binding_identifiers().first().copied()) else {
            return walk::walk_variable_declarator(self, it);
        };
        self.edits.insert(it.span.start, "{}=(");
        self.visit_binding_pattern(&it.id);
        match &it.init {
            Some(value) => self.value(self.declared(it.id.get_binding_identifier()), value),
            None if self.is_var(symbol) => {}
            None => self.edits.insert(it.span.end, "=void 0"),
        }
        self.edits.insert(it.span.end, ",0)");
    }

    fn visit_binding_pattern(&mut self, it: &BindingPattern<'a>) {
        match it {
            BindingPattern::BindingIdentifier(name) if let Some(symbol) = self.declared(Some(name)) => {
                self.edits.replace(name.span.start, name.span.size(), self.initialiser(symbol));
            }
            BindingPattern::AssignmentPattern(it) => {
                self.visit_binding_pattern(&it.left);
                self.value(self.declared(it.left.get_binding_identifier()), &it.right);
            }
            _ => walk::walk_binding_pattern(self, it),
        }
    }

    fn visit_binding_property(&mut self, it: &BindingProperty<'a>) {
        if it.shorthand && self.declared(it.value.get_binding_identifier()).is_some() {
            self.edits.spell_out_key(it.key.span(), self.code);
        }
        walk::walk_binding_property(self, it);
    }

    fn visit_object_property(&mut self, it: &ObjectProperty<'a>) {
        if it.shorthand && self.referenced(it.value.get_identifier_reference()).is_some() {
            self.edits.spell_out_key(it.key.span(), self.code);
        }
        walk::walk_object_property(self, it);
    }

    fn visit_identifier_reference(&mut self, it: &IdentifierReference<'a>) {
        if let Some(symbol) = self.referenced(Some(it)) {
            self.edits.replace(it.span.start, it.span.size(), self.property(symbol, ""));
        }
    }

    fn visit_assignment_expression(&mut self, it: &AssignmentExpression<'a>) {
        let gives_name = it.operator.to_binary_operator().is_none();
        self.assignment(it.span, &it.left, &it.right, gives_name);
    }

    fn visit_assignment_target_with_default(&mut self, it: &AssignmentTargetWithDefault<'a>) {
        self.assignment(it.span, &it.binding, &it.init, true);
    }

    fn visit_assignment_target_property_identifier(&mut self, it: &AssignmentTargetPropertyIdentifier<'a>) {
        let variable = self.referenced(Some(&it.binding));
        variable.iter().for_each(|_| self.edits.spell_out_key(it.binding.span, self.code));
        self.visit_identifier_reference(&it.binding);
        it.init.iter().for_each(|default| self.value(variable, default));
    }

    fn visit_call_expression(&mut self, it: &CallExpression<'a>) {
        self.callee(&it.callee);
        self.visit_arguments(&it.arguments);
    }

    fn visit_tagged_template_expression(&mut self, it: &TaggedTemplateExpression<'a>) {
        self.callee(&it.tag);
        self.visit_template_literal(&it.quasi);
    }
}
