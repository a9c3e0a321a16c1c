//! Gives each scope a layout, and probes the writes to its variables.

use oxc::ast::ast::*;
use oxc::ast_visit::Visit;
use oxc::semantic::{ScopeId as OxcScope, SymbolFlags, SymbolId};
use oxc::span::Span;
use rustc_hash::FxHashMap;

use super::probe::{self, Opens, Probe};
use super::rewriter::Rewriter;
use crate::trace::{Id, LayoutId, ScopeKind, ScopeLayout, SiteId, SiteKind, Variable, VariableKind};

pub struct OpenScope {
    /// The JavaScript expression that gives this scope's instance.
    pub handle: String,
    pub owner: SiteId,
    slots: FxHashMap<SymbolId, u32>,
}

/// A variable that was assigned: where its value is kept, and how to read it.
#[derive(Clone)]
pub struct Written {
    pub scope: String,
    pub slot: u32,
    pub name: String,
}

/// The variables of a scope that is about to open.
#[derive(Default)]
pub struct Bindings {
    pub parameters: Vec<SymbolId>,
    /// Others that already have a value on entry.
    pub ready: Vec<SymbolId>,
    pub all: Vec<SymbolId>,
}

impl Rewriter<'_> {
    pub fn scope_handle(&self) -> &str {
        self.scopes.last().map_or("void 0", |scope| &scope.handle)
    }

    pub fn symbol_of(&self, reference: &IdentifierReference) -> Option<SymbolId> {
        self.scoping.get_reference(reference.reference_id.get()?).symbol_id()
    }

    /// The variables of `scope`, with the functions that `statements` hoist into it.
    pub fn bindings<'s, 'a: 's>(
        &self,
        scope: OxcScope,
        statements: impl IntoIterator<Item = &'s Statement<'a>>,
    ) -> Bindings {
        let is_variable =
            |symbol: &SymbolId| !self.scoping.symbol_flags(*symbol).contains(SymbolFlags::FunctionExpression);
        let mut all: Vec<SymbolId> = self.scoping.iter_bindings_in(scope).filter(is_variable).collect();
        all.sort_by_key(|symbol| self.scoping.symbol_span(*symbol).start);
        let ready = statements.into_iter().filter_map(hoisted_function).collect();

        Bindings { parameters: Vec::new(), ready, all }
    }

    /// Opens a scope, and returns what its probe needs: the slots and the arguments that fill them.
    pub fn open_scope(&mut self, kind: ScopeKind, owner: SiteId, bindings: &Bindings) -> (Opens, String) {
        let layout = LayoutId::new(self.unit.first_layout.index() + self.layouts.len());
        let variable = |symbol: &SymbolId| {
            let kind = match self.scoping.symbol_flags(*symbol) {
                _ if bindings.parameters.contains(symbol) => VariableKind::Parameter,
                flags if flags.intersects(SymbolFlags::FunctionScopedVariable | SymbolFlags::Function) => {
                    VariableKind::Var
                }
                _ => VariableKind::Lexical,
            };
            let mentions = self.mentions.get(symbol).cloned().unwrap_or_default();
            Variable { name: self.scoping.symbol_name(*symbol).into(), kind, mentions }
        };
        let variables: Vec<Variable> = bindings.all.iter().map(variable).collect();
        let slots: FxHashMap<SymbolId, u32> = bindings.all.iter().copied().zip(0..).collect();
        let initial: Vec<u32> =
            bindings.parameters.iter().chain(&bindings.ready).filter_map(|id| slots.get(id).copied()).collect();
        let values = initial.iter().map(|slot| format!(",{}", variables[*slot as usize].name)).collect();
        let handle = match kind {
            ScopeKind::Global | ScopeKind::Module => self.unit.top_scope.index().to_string(),
            ScopeKind::Function | ScopeKind::Block => format!("{}{}", probe::PREFIX, self.scopes.len()),
        };
        self.layouts.push(ScopeLayout { kind, owner, variables });
        self.scopes.push(OpenScope { handle, owner, slots });
        (Opens { layout, initial }, values)
    }

    /// The statement that follows a module's imports. In a cycle some have no value yet, so each is read by a function.
    pub fn imports_probe(&mut self, top_level: &Bindings) -> String {
        let is_import = |(_, symbol): &(u32, &SymbolId)| self.scoping.symbol_flags(**symbol).is_import();
        let reader = |(slot, symbol): (u32, &SymbolId)| (slot, format!(",()=>{}", self.scoping.symbol_name(*symbol)));
        let (slots, readers): (Vec<u32>, String) = (0..).zip(&top_level.all).filter(is_import).map(reader).unzip();
        if slots.is_empty() {
            return String::new();
        }
        let site = self.site(Span::default(), SiteKind::Expression, Probe::Write { slots, is_shared: false });
        format!("{}({site},{}{readers});", probe::IMPORTS, self.scope_handle())
    }

    /// Adds `this` to an open scope if it has none, and returns its slot.
    pub fn this_slot(&mut self, layout: LayoutId) -> u32 {
        let variables = &mut self.layouts[layout.index() - self.unit.first_layout.index()].variables;
        if variables.last().is_none_or(|last| last.kind != VariableKind::This) {
            variables.push(Variable { name: "this".into(), kind: VariableKind::This, mentions: Vec::new() });
        }
        variables.len() as u32 - 1
    }

    /// Visits a block scope's contents. `at` is where a declaration can stand before them.
    pub fn in_block_scope(&mut self, at: u32, bindings: &Bindings, visit: impl FnOnce(&mut Self)) {
        if bindings.all.is_empty() || self.twin.is_some() {
            return visit(self);
        }
        let parent = self.scope_handle().to_owned();
        let (opens, values) = self.open_scope(ScopeKind::Block, self.owner(), bindings);
        let site = self.site(Span::empty(at), SiteKind::Expression, Probe::Scope(opens));
        self.edits.insert(at, format!("const {}={}({site},{parent}{values});", self.scope_handle(), probe::SCOPE));
        visit(self);
        self.scopes.pop();
    }

    pub fn written(&self, symbol: Option<SymbolId>, name: &str) -> Option<Written> {
        let (scope, slot) = match symbol {
            Some(symbol) if self.twin.as_ref().is_some_and(|twin| twin.deferred.contains(&symbol)) => return None,
            Some(symbol) => {
                self.scopes.iter().rev().find_map(|open| Some((open.handle.clone(), *open.slots.get(&symbol)?)))?
            }
            None => self.unit.globals.get(name).map(|(scope, slot)| (scope.index().to_string(), *slot))?,
        };
        Some(Written { scope, slot, name: name.into() })
    }

    /// Whether a variable belongs to the function or script that is being visited.
    pub fn is_own_variable(&self, symbol: SymbolId) -> bool {
        self.scopes.iter().any(|open| open.owner == self.owner() && open.slots.contains_key(&symbol))
    }

    pub fn declared(&self, pattern: &BindingPattern) -> Vec<Written> {
        let identifiers = pattern.get_binding_identifiers();
        identifiers.iter().filter_map(|it| self.written(it.symbol_id.get(), &it.name)).collect()
    }

    /// The text to put before and after an expression so that `writes` are recorded once it is done.
    pub fn write_probes(&mut self, span: Span, writes: &[Written]) -> (String, String) {
        let (mut open, mut close) = (String::new(), String::new());
        for group in writes.chunk_by(|a, b| a.scope == b.scope) {
            let slots = group.iter().map(|written| written.slot).collect();
            let is_shared = self.exports && group[0].scope == self.scopes[0].handle;
            let site = self.site(span, SiteKind::Expression, Probe::Write { slots, is_shared });
            let values: String = group.iter().map(|written| format!(",{}", written.name)).collect();
            open.insert_str(0, &format!("{}({site},", probe::WRITE));
            close += &format!(",{}{values})", group[0].scope);
        }
        (open, close)
    }

    /// An expression that records `writes`.
    pub fn write_expression(&mut self, span: Span, writes: &[Written]) -> String {
        let (open, close) = self.write_probes(span, writes);
        format!("{open}0{close}")
    }

    pub fn block(&mut self, block: &BlockStatement) {
        let bindings = self.bindings(block.scope_id(), &block.body);
        self.in_block_scope(block.span.start + 1, &bindings, |this| this.visit_statements(&block.body));
    }
}

fn hoisted_function(statement: &Statement) -> Option<SymbolId> {
    let function = match statement {
        Statement::FunctionDeclaration(function) => function,
        Statement::ExportDeclaration(export) => match &export.declaration {
            Declaration::FunctionDeclaration(function) => function,
            _ => return None,
        },
        Statement::ExportDefaultDeclaration(export) => match &export.declaration {
            ExportDefaultDeclarationKind::FunctionDeclaration(function) => function,
            _ => return None,
        },
        _ => return None,
    };
    function.id.as_ref()?.symbol_id.get()
}

pub fn symbols_of(pattern: &BindingPattern) -> Vec<SymbolId> {
    pattern.get_binding_identifiers().iter().filter_map(|it| it.symbol_id.get()).collect()
}
