//! Compiles loops and functions that touch only numbers, booleans and `Math` to machine code.
//!
//! A kernel works on copies of its variables. So whenever it meets what it cannot do, it gives up, and Boa runs the code.

mod emit;
mod kernel;
mod lower;
mod machine;
mod operators;
mod outline;
mod types;

use std::hash::{DefaultHasher, Hash, Hasher};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

pub use kernel::{Kernel, Scalar};
pub use lower::{Lowered, lower_call, lower_loop};
pub use machine::Watch;
use machine::{Machine, Status};
pub use outline::Outline;
use types::Type;

/// Less work than this is quicker to do again than to remember.
const REMEMBERED_FROM_PS: u64 = 200_000_000;

/// All that a kernel's run gave.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Computed {
    /// The inputs as they are now.
    pub variables: Vec<Scalar>,
    /// Set if a `return` ended it.
    pub returned: Option<Option<Scalar>>,
    /// The state of `Math.random`, if it was called.
    pub random: Option<u64>,
    /// Whether the loop is not over, but has come to a round that Boa must run.
    pub is_handed_back: bool,
    pub cost_ps: u64,
}

pub enum Attempt {
    Done(Computed),
    /// The watch called it off, after this much work.
    Interrupted {
        cost_ps: u64,
    },
    /// It has done nothing.
    Refused,
}

/// A long computation, by the hash of its code and inputs.
pub type Memo = (u64, Computed);

/// A kernel for inputs of these types. `None` if it cannot be compiled, or gave up.
type Version = (Vec<Type>, Option<Machine>);

/// The kernels of one run.
#[derive(Default)]
pub struct Compiler {
    /// By the kernel's hash.
    machines: FxHashMap<u64, Vec<Version>>,
    known: FxHashMap<u64, Computed>,
    /// What has been computed, and is worth keeping for other runs.
    pub news: Vec<Memo>,
}

impl Compiler {
    pub fn knowing(memos: Vec<Memo>) -> Self {
        Self { known: memos.into_iter().collect(), ..Self::default() }
    }

    pub fn run(&mut self, kernel: &Kernel, inputs: &[Scalar], random: u64, watch: Watch) -> Attempt {
        let mut hasher = DefaultHasher::new();
        (kernel.hash, inputs, kernel.is_random.then_some(random)).hash(&mut hasher);
        let key = hasher.finish();
        if let Some(computed) = self.known.get(&key) {
            return Attempt::Done(computed.clone());
        }
        let versions = self.machines.entry(kernel.hash).or_default();
        let types = inputs.iter().copied().map(Type::of_input);
        let version = versions.iter().position(|(known, _)| known.iter().copied().eq(types.clone()));
        let version = version.unwrap_or_else(|| {
            let types: Vec<Type> = types.collect();
            let machine = Machine::compile(kernel, &types);
            versions.push((types, machine));
            versions.len() - 1
        });
        let Some(machine) = &versions[version].1 else { return Attempt::Refused };
        let (status, mut computed) = machine.run(inputs, random, watch);
        computed.random = computed.random.filter(|_| kernel.is_random);
        match status {
            Status::Interrupted => Attempt::Interrupted { cost_ps: computed.cost_ps },
            Status::GaveUp => {
                versions[version].1 = None;
                Attempt::Refused
            }
            Status::Ended | Status::Returned | Status::HandedBack => {
                if computed.cost_ps >= REMEMBERED_FROM_PS {
                    self.known.insert(key, computed.clone());
                    self.news.push((key, computed.clone()));
                }
                Attempt::Done(computed)
            }
        }
    }
}
