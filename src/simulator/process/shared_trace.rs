//! A trace that is read while it grows.

use std::sync::Arc;

use parking_lot::{RwLock, RwLockReadGuard, RwLockWriteGuard};

use crate::program::Program;
use crate::trace::Trace;

#[derive(Clone, Debug)]
pub struct SharedTrace(Arc<RwLock<Trace>>);

impl SharedTrace {
    pub(super) fn new(program: Arc<Program>) -> Self {
        Self(Arc::new(RwLock::new(Trace::new(program))))
    }

    /// A reader may ask again while it reads, as the window's panels do. With the standard lock, a waiting writer would then stop both for ever.
    pub fn read(&self) -> RwLockReadGuard<'_, Trace> {
        self.0.read_recursive()
    }

    pub(super) fn write(&self) -> RwLockWriteGuard<'_, Trace> {
        self.0.write()
    }

    /// `None` while another holds it too.
    pub(super) fn into_inner(self) -> Option<Trace> {
        Arc::into_inner(self.0).map(RwLock::into_inner)
    }
}

impl Default for SharedTrace {
    fn default() -> Self {
        Self::new(Arc::default())
    }
}

impl PartialEq for SharedTrace {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reader_can_read_again_while_a_writer_waits() {
        let trace = SharedTrace::default();
        std::thread::scope(|scope| {
            let outer = trace.read();
            scope.spawn(|| drop(trace.write()));
            while trace.0.try_read().is_some() {
                std::thread::yield_now();
            }
            assert_eq!(trace.read().steps.len(), outer.steps.len());
        });
    }
}
