//! Loads the program's scripts into the engine.

use std::ops::Range;
use std::rc::Rc;

use boa_engine::{JsObject, JsValue};
use rustc_hash::FxHashMap;

use super::{Engine, native};
use crate::program::Syntax;
use crate::simulator::instrument::probe::Probe;
use crate::simulator::instrument::{self, Goal, Unit};
use crate::trace::*;

#[derive(Default)]
pub(super) struct Code {
    pub sites: Table<SiteId, Site>,
    pub probes: Table<SiteId, Rc<Probe>>,
    pub last_polled_in: u32,
    shapes: Table<ShapeId, Shape>,
    /// For each shape, which slots of its newest instance have been written.
    written: Table<ShapeId, Vec<bool>>,
    globals: FxHashMap<String, (ScopeId, u32)>,
    global_scope: Option<ScopeId>,
    /// The simulated network's default replies, with their URLs.
    default_replies: FxHashMap<JsObject, String>,
}

pub struct Script {
    pub code: String,
    pub goal: Goal,
    pub uses_module_scope: bool,
}

impl Code {
    pub fn opened(&mut self, shape: ShapeId) {
        self.written[shape].fill(false);
    }

    /// Whether the newest instance of some scope has a `let`, `const` or `class` of this name with no value yet.
    pub fn is_uninitialised(&self, name: &str) -> bool {
        let mut variables = self
            .shapes
            .iter()
            .zip(self.written.iter())
            .flat_map(|(shape, written)| shape.variables.iter().zip(written));
        variables.any(|(variable, written)| !written && variable.kind == VariableKind::Lexical && variable.name == name)
    }
}

impl Engine {
    /// Adds probes to part of the source, and makes the scope of its top level.
    pub fn load(&mut self, range: Range<usize>, goals: &[Goal]) -> Result<Script, Outcome> {
        let code = &mut self.code;
        let (first_shape, top_scope) = (code.shapes.next_id(), self.stack.next_scope());
        let loaded = instrument::instrument(&Unit {
            source: &self.program.source,
            range,
            is_typescript: self.program.syntax() == Syntax::TypeScript,
            goals,
            first_site: code.sites.next_id(),
            first_shape,
            top_scope,
            globals: &code.globals,
        })?;
        loaded.sites.iter().for_each(|site| _ = code.sites.push(site.clone()));
        loaded.probes.into_iter().for_each(|probe| _ = code.probes.push(Rc::new(probe)));
        for shape in &loaded.shapes {
            code.written.push(vec![false; shape.variables.len()]);
            code.shapes.push(shape.clone());
        }
        let parent = code.global_scope;
        if loaded.goal == Goal::Script {
            code.global_scope = Some(top_scope);
            let slots = (0..).zip(&loaded.shapes[0].variables);
            code.globals.extend(slots.map(|(slot, variable)| (variable.name.clone(), (top_scope, slot))));
        }
        self.record(Record::Code { sites: loaded.sites, shapes: loaded.shapes });
        self.new_scope(first_shape, parent, true);
        Ok(Script { code: loaded.code, goal: loaded.goal, uses_module_scope: loaded.uses_module_scope })
    }

    pub fn watch_default_reply(&mut self, reply: &JsObject, url: String) {
        self.code.default_replies.insert(reply.clone(), url);
    }

    /// Notes a write. A default reply in a variable whose code reads `variable.field` of it should have that field.
    pub(super) fn wrote(&mut self, shape: ShapeId, slot: u32, value: &JsValue) {
        let code = &mut self.code;
        code.written[shape][slot as usize] = true;
        let Some(reply) = value
            .as_object()
            .filter(|reply| !code.default_replies.is_empty() && code.default_replies.contains_key(reply))
        else {
            return;
        };
        let (shape, source) = (&code.shapes[shape], &self.program.source);
        let owner = &code.sites[shape.owner];
        let text = if matches!(owner.kind, SiteKind::Script { .. }) { source } else { &source[owner.range()] };
        let is_word = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
        let access = format!("{}.", shape.variables[slot as usize].name);
        let reads = text.match_indices(&access).filter(|(at, _)| !text[..*at].ends_with(|c| is_word(c) || c == '.'));
        let mut fields = reads.filter_map(|(at, _)| text[at + access.len()..].split(|c| !is_word(c)).next());
        if fields.any(|field| !field.is_empty() && native::peek(&reply, &native::key(field)).found().is_none()) {
            let url = code.default_replies[&reply].clone();
            self.notice(NoticeKind::DefaultReply, url);
        }
    }

    /// A property of `undefined` was read, which a default reply's missing field may explain.
    pub(super) fn blame_default_reply(&mut self) {
        if let Some(url) = self.code.default_replies.values().min().cloned() {
            self.notice(NoticeKind::DefaultReply, url);
        }
    }

    /// The names that the program's classic scripts have declared.
    pub fn global_names(&self, keep: impl Fn(&str) -> bool) -> Vec<String> {
        self.code.globals.keys().filter(|name| keep(name)).cloned().collect()
    }
}
