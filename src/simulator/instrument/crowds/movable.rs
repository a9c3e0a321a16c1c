//! Which variables can leave their scope with no change to what the program does. A name in doubt stays everywhere.

use std::cell::Cell;

use oxc::allocator::Vec as ArenaVec;
use oxc::ast::ast::*;
use oxc::ast_visit::{Visit, walk};
use oxc::semantic::{ScopeFlags, ScopeId, Scoping, SymbolFlags, SymbolId};
use rustc_hash::FxHashSet;

use super::{CROWD, is_assigned};
use crate::simulator::instrument::parse::{Goal, Parsed};
use crate::simulator::instrument::patterns::is_computed;
use crate::simulator::instrument::probe::PREFIX;
use crate::simulator::instrument::scopes::symbols_of;

/// These mean more than a name as a key, as the name of a function or class expression, or in the global scope.
const SPECIAL_NAMES: [&str; 11] =
    ["__proto__", "arguments", "eval", "await", "yield", "async", "let", "of", "undefined", "NaN", "Infinity"];

pub fn choose(parsed: &Parsed, may_hide: &dyn Fn(&str) -> bool) -> FxHashSet<SymbolId> {
    let scoping = &parsed.scoping;
    let (scopes, begun, declarations) = Default::default();
    let kept = SPECIAL_NAMES.into_iter().collect();
    let mut survey = Survey { scoping, scopes, begun, declarations, kept, keeps_all: false };
    survey.visit_program(parsed.program);
    let is_in_cycle = may_be_in_cycle(parsed.program);
    let can_move = |symbol: &SymbolId| {
        let (name, flags) = (scoping.symbol_name(*symbol), scoping.symbol_flags(*symbol));
        let scope = scoping.symbol_scope_id(*symbol);
        let is_hoisted = flags.intersects(SymbolFlags::FunctionScopedVariable | SymbolFlags::Function);
        let is_shared = scope == scoping.root_scope_id()
            && if parsed.goal == Goal::Module { is_in_cycle } else { is_hoisted || !may_hide(name) };
        let is_constant_assigned = flags.is_const_variable() && is_assigned(*symbol, scoping);
        scoping.get_bindings(scope).len() > CROWD
            && survey.begun.contains(&scope)
            && !scoping.scope_flags(scope).contains_direct_eval()
            && scoping.symbol_redeclarations(*symbol).is_empty()
            && !(is_shared || is_constant_assigned || survey.kept.contains(name) || name.starts_with(PREFIX))
    };
    survey.declarations.iter().filter(|symbols| symbols.iter().all(can_move)).flatten().copied().collect()
}

/// In a cycle of imports, a module's functions can be called before its first statement has made the store.
fn may_be_in_cycle(program: &Program) -> bool {
    let has = |test: fn(&ModuleDeclaration) -> bool| {
        program.body.iter().filter_map(Statement::as_module_declaration).any(test)
    };
    has(|it| it.source().is_some()) && has(|it| !matches!(it, ModuleDeclaration::ImportDeclaration(_)))
}

struct Survey<'s> {
    scoping: &'s Scoping,
    /// Innermost last.
    scopes: Vec<ScopeId>,
    /// Scopes whose list of statements, where a store can stand, has been reached.
    begun: FxHashSet<ScopeId>,
    /// The variables of each declaration that could be rewritten. They move together or not at all.
    declarations: Vec<Vec<SymbolId>>,
    /// Names, not symbols, so that a reference which oxc gives to the wrong variable does no harm.
    kept: FxHashSet<&'s str>,
    /// Whether the names being visited must stay as they are written.
    keeps_all: bool,
}

impl Survey<'_> {
    fn keeping_if(&mut self, keeps_all: bool, visit: impl FnOnce(&mut Self)) {
        let outer = self.keeps_all;
        self.keeps_all |= keeps_all;
        visit(self);
        self.keeps_all = outer;
    }

    fn keep(&mut self, symbols: impl IntoIterator<Item = SymbolId>) {
        self.kept.extend(symbols.into_iter().map(|symbol| self.scoping.symbol_name(symbol)));
    }

    fn declare(&mut self, name: Option<&BindingIdentifier>) {
        self.declarations.push(name.iter().map(|name| name.symbol_id()).collect());
    }
}

impl<'a> Visit<'a> for Survey<'_> {
    fn enter_scope(&mut self, _: ScopeFlags, scope: &Cell<Option<ScopeId>>) {
        self.scopes.extend(scope.get());
    }

    fn leave_scope(&mut self) {
        self.scopes.pop();
    }

    fn visit_statements(&mut self, statements: &ArenaVec<'a, Statement<'a>>) {
        let scope = *self.scopes.last().expect("statements are in a scope");
        let flags = self.scoping.scope_flags(scope);
        self.begun.insert(scope);
        for statement in statements {
            match statement {
                Statement::FunctionDeclaration(it) if flags.is_var() || flags.is_strict_mode() => {
                    self.declare(it.id.as_ref());
                    self.visit_function(it, ScopeFlags::Function);
                }
                Statement::ClassDeclaration(it) => {
                    self.declare(it.id.as_ref());
                    self.visit_class(it);
                }
                _ => self.visit_statement(statement),
            }
        }
    }

    /// No statement comes before all the cases, so a `switch` has no place for a store.
    fn visit_switch_case(&mut self, it: &SwitchCase<'a>) {
        it.test.iter().for_each(|test| self.visit_expression(test));
        it.consequent.iter().for_each(|statement| self.visit_statement(statement));
    }

    /// Any other function or class is exported, is in a `switch`, or may assign to a variable outside its block.
    fn visit_declaration(&mut self, it: &Declaration<'a>) {
        self.keep(it.id().map(BindingIdentifier::symbol_id));
        walk::walk_declaration(self, it);
    }

    fn visit_variable_declaration(&mut self, it: &VariableDeclaration<'a>) {
        self.declarations.extend(it.declarations.iter().map(|declarator| symbols_of(&declarator.id)));
        self.keeping_if(it.kind.is_using(), |this| walk::walk_variable_declaration(this, it));
    }

    fn visit_binding_identifier(&mut self, it: &BindingIdentifier<'a>) {
        self.keep(it.symbol_id.get().filter(|_| self.keeps_all));
    }

    /// A parameter's default runs before its function's store is made.
    fn visit_identifier_reference(&mut self, it: &IdentifierReference<'a>) {
        let symbol = self.scoping.get_reference(it.reference_id()).symbol_id();
        self.keep(symbol.filter(|it| self.keeps_all || !self.begun.contains(&self.scoping.symbol_scope_id(*it))));
    }

    /// Boa cannot run every such pattern as an assignment.
    fn visit_object_pattern(&mut self, it: &ObjectPattern<'a>) {
        let is_hard = it.properties.iter().any(|it| is_computed(&it.key, it.computed));
        self.keeping_if(is_hard, |this| walk::walk_object_pattern(this, it));
    }

    fn visit_object_assignment_target(&mut self, it: &ObjectAssignmentTarget<'a>) {
        let is_hard = it.properties.iter().any(|property| {
            matches!(property, AssignmentTargetProperty::AssignmentTargetPropertyProperty(it) if is_computed(&it.name, it.computed))
        });
        self.keeping_if(is_hard, |this| walk::walk_object_assignment_target(this, it));
    }

    fn visit_for_statement_left(&mut self, it: &ForStatementLeft<'a>) {
        self.keeping_if(true, |this| walk::walk_for_statement_left(this, it));
    }

    /// A `var` of the same name in the clause assigns to the parameter.
    fn visit_catch_parameter(&mut self, it: &CatchParameter<'a>) {
        self.keeping_if(true, |this| walk::walk_catch_parameter(this, it));
    }

    fn visit_with_statement(&mut self, it: &WithStatement<'a>) {
        self.keeping_if(true, |this| walk::walk_with_statement(this, it));
    }

    fn visit_unary_expression(&mut self, it: &UnaryExpression<'a>) {
        let is_deleted = it.operator.is_delete() && it.argument.without_parentheses().is_identifier_reference();
        self.keeping_if(is_deleted, |this| walk::walk_unary_expression(this, it));
    }

    fn visit_export_specifier(&mut self, it: &ExportSpecifier<'a>) {
        self.keeping_if(true, |this| walk::walk_export_specifier(this, it));
    }

    fn visit_export_declaration(&mut self, it: &ExportDeclaration<'a>) {
        if let Declaration::VariableDeclaration(declaration) = &it.declaration {
            self.keep(declaration.declarations.iter().flat_map(|declarator| symbols_of(&declarator.id)));
        }
        walk::walk_export_declaration(self, it);
    }
}
