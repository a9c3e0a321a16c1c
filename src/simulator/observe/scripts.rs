//! Loads the program's scripts into the engine.

use std::ops::Range;
use std::rc::Rc;

use boa_engine::{Context, JsValue};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Agent;

use crate::program::{FileId, Syntax};
use crate::simulator::compat;
use crate::simulator::instrument::probe::Probe;
use crate::simulator::instrument::{self, Unit};
use crate::simulator::syntax::Goal;
use crate::trace::*;

#[derive(Default)]
pub(super) struct Code {
    pub sites: Table<SiteId, Site>,
    pub probes: Table<SiteId, Rc<Probe>>,
    pub owners: Table<SiteId, SiteId>,
    pub last_polled_in: u32,
    layouts: Table<LayoutId, ScopeLayout>,
    /// For each layout, which slots of its newest instance have been written.
    written: Table<LayoutId, Vec<bool>>,
    lexical_uses: Vec<(FileId, Range<u32>)>,
    globals: FxHashMap<String, (ScopeId, u32)>,
    global_scope: Option<ScopeId>,
    /// What the scripts so far use without declaring it.
    free_names: FxHashSet<String>,
}

pub struct Script {
    pub file: FileId,
    pub code: String,
    pub goal: Goal,
    pub uses_module_scope: bool,
    /// Its top-level `let`, `const` and `class` names that earlier scripts use.
    pub awaited_names: Vec<String>,
}

impl Code {
    pub fn opened(&mut self, layout: LayoutId) {
        self.written[layout].fill(false);
    }

    pub fn wrote(&mut self, layout: LayoutId, slot: u32) {
        self.written[layout][slot as usize] = true;
    }

    /// Where the code of `site` reads or assigns a `let`, `const` or `class`.
    pub fn lexical_uses(&self, site: &Site) -> impl Iterator<Item = Range<usize>> {
        let within = self.lexical_uses.iter().filter(|(file, name)| site.contains(*file, name.clone()));
        within.map(|(_, name)| name.start as usize..name.end as usize)
    }

    /// Whether the newest instance of some scope has a `let`, `const` or `class` of this name with no value yet.
    pub fn is_uninitialised(&self, name: &str) -> bool {
        let mut variables = self
            .layouts
            .iter()
            .zip(self.written.iter())
            .flat_map(|(layout, written)| layout.variables.iter().zip(written));
        variables.any(|(variable, written)| !written && variable.kind == VariableKind::Lexical && variable.name == name)
    }
}

impl Agent {
    /// Records a variable's value.
    pub(super) fn store(&mut self, scope: ScopeId, slot: u32, value: &JsValue, context: &mut Context) {
        self.code.wrote(self.stack.scopes[scope].0, slot);
        let value = self.value(value, context);
        self.run.record(Record::Variable { scope, slot, value });
    }

    /// Adds probes to a file or a part of it, and makes the scope of its top level.
    pub fn load(&mut self, file: FileId, range: Option<Range<usize>>, goals: &[Goal]) -> Result<Script, Outcome> {
        let code = &mut self.code;
        let (first_layout, top_scope) = (code.layouts.next_id(), self.stack.next_scope());
        let source = self.run.program.text(file);
        let loaded = instrument::instrument(&Unit {
            file,
            source,
            range: range.unwrap_or(0..source.len()),
            is_typescript: self.run.program.syntax_of(file) == Syntax::TypeScript,
            goals,
            first_site: code.sites.next_id(),
            first_layout,
            top_scope,
            globals: &code.globals,
        })?;

        let repaired = compat::repair(loaded.code, loaded.goal)?;
        loaded.sites.iter().for_each(|site| _ = code.sites.push(site.clone()));
        loaded.probes.into_iter().for_each(|probe| _ = code.probes.push(Rc::new(probe)));
        loaded.owners.into_iter().for_each(|owner| _ = code.owners.push(owner));
        for layout in &loaded.layouts {
            code.written.push(vec![false; layout.variables.len()]);
            code.layouts.push(layout.clone());
        }
        code.lexical_uses.extend(loaded.lexical_uses.into_iter().map(|name| (file, name)));
        let parent = code.global_scope;
        let lexical = loaded.layouts[0]
            .variables
            .iter()
            .filter(|it| loaded.goal == Goal::Script && it.kind == VariableKind::Lexical);
        let awaited_names = lexical.map(|it| it.name.clone()).filter(|name| code.free_names.contains(name)).collect();
        code.free_names.extend(loaded.free_names);
        if loaded.goal == Goal::Script {
            code.global_scope = Some(top_scope);
            let slots = (0..).zip(&loaded.layouts[0].variables);
            code.globals.extend(slots.map(|(slot, variable)| (variable.name.clone(), (top_scope, slot))));
        }
        self.run.record(Record::Code { sites: loaded.sites, layouts: loaded.layouts });
        self.new_scope(first_layout, parent, true);
        Ok(Script {
            file,
            code: repaired,
            goal: loaded.goal,
            uses_module_scope: loaded.uses_module_scope,
            awaited_names,
        })
    }
}
