//! Typed indices into append-only tables.

use std::marker::PhantomData;
use std::num::NonZeroU32;
use std::ops::{Deref, Index, IndexMut};

use serde::{Deserialize, Serialize};

pub trait Id: Copy {
    fn new(index: usize) -> Self;
    fn index(self) -> usize;
}

macro_rules! ids {
    ($($name:ident),*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(NonZeroU32);

        impl Id for $name {
            fn new(index: usize) -> Self {
                Self(NonZeroU32::MIN.saturating_add(index as u32))
            }

            fn index(self) -> usize {
                self.0.get() as usize - 1
            }
        }
    )*};
}

ids!(SiteId, LayoutId, ScopeId, TextId, ObjectId, FrameId, CardId, WaitId, JobId, ThreadId);

impl ThreadId {
    pub const MAIN: Self = Self(NonZeroU32::MIN);
}

impl Default for ThreadId {
    fn default() -> Self {
        Self::MAIN
    }
}

#[derive(Clone, Debug)]
pub struct Table<I, T>(Vec<T>, PhantomData<I>);

impl<I, T> Default for Table<I, T> {
    fn default() -> Self {
        Self(Vec::new(), PhantomData)
    }
}

impl<I: Id, T> Table<I, T> {
    pub fn push(&mut self, item: T) -> I {
        self.0.push(item);
        I::new(self.0.len() - 1)
    }

    pub fn next_id(&self) -> I {
        I::new(self.0.len())
    }
}

impl<I, T> Deref for Table<I, T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<I: Id, T> Index<I> for Table<I, T> {
    type Output = T;

    fn index(&self, id: I) -> &T {
        &self.0[id.index()]
    }
}

impl<I: Id, T> IndexMut<I> for Table<I, T> {
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.0[id.index()]
    }
}

/// A value that changes from step to step.
#[derive(Clone, Debug)]
pub struct History<T>(Vec<(u32, T)>);

impl<T> Default for History<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> History<T> {
    pub fn set(&mut self, step: u32, value: T) {
        // Most variables and properties are written once.
        if self.0.is_empty() {
            self.0.reserve_exact(1);
        }
        self.0.push((step, value));
    }

    /// The steps around this one in which the value stays the same.
    pub fn span_at(&self, step: u32) -> std::ops::Range<u32> {
        let later = self.0.partition_point(|(from, _)| *from <= step);
        self.0[..later].last().map_or(0, |(from, _)| *from)..self.0.get(later).map_or(u32::MAX, |(from, _)| *from)
    }

    pub fn changes(&self) -> &[(u32, T)] {
        &self.0
    }

    /// The value at `step`, and the step that set it.
    pub fn at(&self, step: u32) -> Option<(u32, &T)> {
        let later = self.0.partition_point(|(from, _)| *from <= step);
        self.0[..later].last().map(|(from, value)| (*from, value))
    }
}
