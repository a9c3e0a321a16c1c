use serde::{Deserialize, Serialize};
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Part { Stack, Heap, Suspended, WebApis, Ticks, Microtasks, Frames, Tasks, Loop }
impl Part { pub const ALL: [Self; 1] = [Self::Stack]; }
