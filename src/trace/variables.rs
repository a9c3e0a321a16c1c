//! From a name in the code to its value at a step, and to the step that gave it that value.

use super::*;
use crate::program::FileId;

/// How many suspended calls, and how many scopes that have ended, are searched for a variable.
const MOST_CALLS: usize = 200;
const MOST_SCOPES: usize = 20_000;

/// A variable as the code declares it, for every instance of its scope.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Declaration {
    layout: LayoutId,
    slot: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading {
    /// `None` while a `let`, `const` or `class` is uninitialised.
    pub value: Option<Value>,
    pub changed_at: Option<u32>,
    /// If not, it is from the latest call or block that has ended.
    pub is_in_scope: bool,
}

impl Trace {
    pub fn declarations(&self, name: &str) -> impl Iterator<Item = Declaration> {
        self.layouts.iter().enumerate().filter_map(move |(index, layout)| {
            let slot = layout.variables.iter().position(|variable| variable.name == name)?;
            Some(Declaration { layout: LayoutId::new(index), slot: slot as u32 })
        })
    }

    /// The variable whose name starts at `offset`.
    pub fn declaration_at(&self, file: FileId, offset: u32) -> Option<Declaration> {
        let mut layouts = self.layouts.iter().enumerate().filter(|(_, layout)| self.sites[layout.owner].file == file);
        layouts.find_map(|(index, layout)| {
            let slot = layout.variables.iter().position(|variable| variable.mentions.contains(&offset))?;
            Some(Declaration { layout: LayoutId::new(index), slot: slot as u32 })
        })
    }
}

impl Snapshot<'_> {
    /// `None` if its scope has not been entered yet.
    pub fn read(&self, Declaration { layout, slot }: Declaration) -> Option<Reading> {
        let trace = self.trace;
        let is_instance = |scope: &ScopeId| trace.scopes[*scope].layout == layout;
        let waiting = self.suspended().take(MOST_CALLS).map(|suspension| trace.suspension_point(suspension));
        let tops = trace.scripts.iter().filter(|(step, _)| *step <= self.index).map(|(_, scope)| *scope);
        let innermost = self.stack().take(MOST_CALLS).chain(waiting).filter_map(|entry| entry.scope).chain(tops);
        let live = innermost
            .flat_map(|scope| std::iter::successors(Some(scope), |scope| trace.scopes[*scope].parent))
            .find(is_instance);
        let opened = trace.scopes.partition_point(|scope| scope.opened_at <= self.index);
        let scope = live.or_else(|| (0..opened).rev().take(MOST_SCOPES).map(ScopeId::new).find(is_instance))?;
        let history = &trace.variables[(trace.scopes[scope].first_variable + slot) as usize];
        let changed_at = history.at(self.index).map(|(step, _)| step);
        Some(Reading { value: self.binding(scope, slot).value, changed_at, is_in_scope: live.is_some() })
    }

    /// A property that the trace has of the value read.
    pub fn read_property(&self, owner: Reading, name: &str) -> Option<Reading> {
        let Value::Object(object) = owner.value? else { return None };
        let entry = self.entries(object).into_iter().find(|entry| self.key_name(entry.key) == name)?;
        Some(Reading { value: Some(entry.value), changed_at: Some(entry.changed_at), ..owner })
    }

    /// The later of when it was assigned, and when its object last gained or changed an entry.
    pub fn last_change(&self, reading: Reading) -> Option<u32> {
        let Some(Value::Object(object)) = reading.value else { return reading.changed_at };
        let resized = self.trace.objects[object].size.at(self.index).map(|(step, _)| step);
        self.entries(object).iter().map(|entry| entry.changed_at).chain(resized).chain(reading.changed_at).max()
    }
}
