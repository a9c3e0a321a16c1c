//! Boa gives a register for good to each constant, and to each variable that nothing else can see, and it finds a free
//! register by going through them all. So the blocks of a crowded body get a dead `eval`, and `let` for `const`.

use std::cell::Cell;

use oxc::allocator::Vec as ArenaVec;
use oxc::ast::ast::*;
use oxc::ast_visit::{Visit, walk};
use oxc::semantic::{ScopeFlags, ScopeId, Scoping};
use oxc::span::GetSpan;
use rustc_hash::FxHashSet;

use super::{body_of, crowded_bodies, is_assigned};
use crate::simulator::instrument::edits::Edits;
use crate::simulator::instrument::parse::Parsed;
use crate::simulator::instrument::scopes::symbols_of;

pub fn rewrite(Parsed { program, scoping, .. }: &Parsed) -> String {
    let crowded = crowded_bodies(scoping).collect();
    let mut evictor = Evictor { scoping, crowded, scopes: Vec::new(), edits: Edits::default() };
    evictor.visit_program(program);
    evictor.edits.apply(program.source_text)
}

struct Evictor<'s> {
    scoping: &'s Scoping,
    crowded: FxHashSet<ScopeId>,
    /// Innermost last.
    scopes: Vec<ScopeId>,
    edits: Edits,
}

impl<'a> Visit<'a> for Evictor<'_> {
    fn enter_scope(&mut self, _: ScopeFlags, scope: &Cell<Option<ScopeId>>) {
        self.scopes.extend(scope.get());
    }

    fn leave_scope(&mut self) {
        self.scopes.pop();
    }

    fn visit_statements(&mut self, statements: &ArenaVec<'a, Statement<'a>>) {
        let is_crowded = self.scopes.last().is_some_and(|scope| self.crowded.contains(scope));
        for statement in statements {
            if is_crowded && has_blocks(statement) {
                self.edits.insert(statement.span().start, "{0&&eval();");
                self.visit_statement(statement);
                self.edits.insert(statement.span().end, "}");
            } else {
                self.visit_statement(statement);
            }
        }
    }

    fn visit_variable_declaration(&mut self, it: &VariableDeclaration<'a>) {
        let (scoping, scope) = (self.scoping, *self.scopes.last().expect("a declaration is in a scope"));
        let mut symbols = it.declarations.iter().flat_map(|declarator| symbols_of(&declarator.id));
        let flags = scoping.scope_flags(scope);
        if it.kind.is_const()
            && !flags.is_top()
            && !flags.contains_direct_eval()
            && self.crowded.contains(&body_of(scope, scoping))
            && !symbols.any(|symbol| is_assigned(symbol, scoping))
        {
            self.edits.replace(it.span.start, "const".len() as u32, "let");
        }
        walk::walk_variable_declaration(self, it);
    }
}

fn has_blocks(statement: &Statement) -> bool {
    match statement {
        Statement::LabeledStatement(it) => has_blocks(&it.body),
        Statement::BlockStatement(_)
        | Statement::IfStatement(_)
        | Statement::TryStatement(_)
        | Statement::SwitchStatement(_) => true,
        other => other.is_iteration_statement(),
    }
}
