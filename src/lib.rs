//! Loopscope shows how JavaScript runs asynchronous code. `docs/architecture.md` is the map.

pub mod app;
pub mod cli;
pub mod export;
pub mod files;
pub mod highlight;
pub mod lesson;
pub mod program;
pub mod scene;
pub mod simulator;
pub mod text;
pub mod trace;

/// Boa allocates for nearly everything that it does.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;
