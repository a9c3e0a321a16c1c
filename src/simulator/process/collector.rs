//! Makes Boa collect garbage seldom.
//!
//! Boa collects from 1 MB on, and again each time the heap has grown by 43%. A run keeps most of its objects for the
//! trace, so that would take a third of its time and free little. The threshold can't be set, but is never lowered.

use std::mem::MaybeUninit;

use boa_gc::{Finalize, Gc, Trace};

/// A release build never writes to a block, so it takes no real memory; that needs this crate in one codegen unit.
const BLOCK_BYTES: usize = if cfg!(debug_assertions) { 2 << 20 } else { 32 << 20 };
const BLOCKS: usize = 3;

#[derive(Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
struct Ballast(
    #[expect(dead_code, reason = "only its size counts")]
    #[unsafe_ignore_trace]
    MaybeUninit<[u8; BLOCK_BYTES]>,
);

/// Holds a large heap for a moment.
pub fn raise_threshold() {
    let ballast: Vec<Gc<Ballast>> = (0..BLOCKS).map(|_| Gc::new(Ballast(MaybeUninit::uninit()))).collect();
    // The threshold moves at the allocation after the last block.
    drop((Gc::new(()), ballast));
    boa_gc::force_collect();
}
