//! A kernel as machine code, and the memory that it shares with us.

use cranelift_codegen::settings::{self, Configurable};
use cranelift_jit::{JITBuilder, JITModule};

use super::kernel::{Kernel, Scalar};
use super::types::{Type, Types};
use super::{Computed, emit};

/// The watch is asked after so much work.
pub const FUEL_PS: i64 = 10_000_000_000;
/// What a routine gives in place of the fuel that is left, when the whole run is off.
pub const HALTED: i64 = i64::MIN;

/// Gets the work so far, and says whether to go on.
pub type Watch<'w> = &'w mut dyn FnMut(u64) -> bool;

#[derive(Clone, Copy, PartialEq)]
#[repr(i64)]
pub enum Status {
    GaveUp,
    Ended,
    Returned,
    Interrupted,
    HandedBack,
}

#[repr(C)]
pub struct Memory<'w> {
    pub status: Status,
    pub result: u64,
    /// One for each input.
    pub cells: *mut u64,
    /// The arguments of a [`Rare`] function, and then in the first its result.
    pub passed: [u64; 2],
    random: fastrand::Rng,
    pub burnt_ps: u64,
    /// The work that had been done when the first loop's round began.
    pub round_began_ps: u64,
    watch: Watch<'w>,
}

/// What is seldom called, in a way that leaves a loop's variables in their registers.
pub type Rare = extern "C" fn(&mut Memory);

/// Takes the fuel that is left, and gives more, or [`HALTED`].
pub extern "C" fn refuel(memory: &mut Memory) {
    memory.burnt_ps += (FUEL_PS - memory.passed[0] as i64) as u64;
    let goes_on = (memory.watch)(memory.burnt_ps);
    memory.passed[0] = if goes_on { FUEL_PS } else { HALTED } as u64;
    if !goes_on {
        memory.status = Status::Interrupted;
    }
}

pub extern "C" fn random(memory: &mut Memory) -> f64 {
    memory.random.f64()
}

pub struct Machine {
    module: Option<JITModule>,
    /// Returns the fuel that is left.
    entry: extern "C" fn(&mut Memory) -> i64,
    inputs: Vec<Type>,
    result: Type,
}

impl Machine {
    /// `None` if a value could be of two types, or Cranelift does not know this processor.
    pub fn compile(kernel: &Kernel, inputs: &[Type]) -> Option<Self> {
        let types = Types::infer(kernel, inputs);
        let mut flags = settings::builder();
        for (name, value) in [("opt_level", "speed"), ("enable_verifier", "false"), ("is_pic", "false")] {
            flags.set(name, value).ok()?;
        }
        let processor = cranelift_native::builder().ok()?.finish(settings::Flags::new(flags)).ok()?;
        let mut module = JITModule::new(JITBuilder::with_isa(processor, cranelift_module::default_libcall_names()));
        let entry = emit::kernel(kernel, &types, &mut module)?;
        module.finalize_definitions().ok()?;
        // SAFETY: `emit` gave the entry this signature, in the system's own calling convention.
        let entry = unsafe {
            std::mem::transmute::<*const u8, extern "C" fn(&mut Memory) -> i64>(module.get_finalized_function(entry))
        };
        let inputs = kernel.inputs.iter().map(|variable| types.variables[*variable]).collect();
        Some(Self { module: Some(module), entry, inputs, result: types.results[0] })
    }

    pub fn run(&self, inputs: &[Scalar], random: u64, watch: Watch) -> (Status, Computed) {
        let mut cells: Vec<u64> = inputs.iter().zip(&self.inputs).map(|(input, held)| encode(*input, *held)).collect();
        let (status, random) = (Status::GaveUp, fastrand::Rng::with_seed(random));
        let (passed, burnt_ps, round_began_ps) = Default::default();
        let mut memory =
            Memory { status, result: 0, passed, cells: cells.as_mut_ptr(), random, burnt_ps, round_began_ps, watch };
        let left = (self.entry)(&mut memory);
        let is_handed_back = memory.status == Status::HandedBack;
        let computed = Computed {
            variables: cells.iter().zip(&self.inputs).filter_map(|(cell, held)| decode(*cell, *held)).collect(),
            returned: (memory.status == Status::Returned).then(|| decode(memory.result, self.result)),
            random: Some(memory.random.get_seed()),
            is_handed_back,
            cost_ps: match left {
                _ if is_handed_back => memory.round_began_ps,
                HALTED => memory.burnt_ps,
                _ => memory.burnt_ps + (FUEL_PS - left) as u64,
            },
        };
        (memory.status, computed)
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        if let Some(module) = self.module.take() {
            // SAFETY: only `entry` points into it, and that is not running.
            unsafe { module.free_memory() };
        }
    }
}

fn encode(value: Scalar, held: Type) -> u64 {
    match (value, held) {
        (Scalar::Boolean(flag), _) => flag.into(),
        (Scalar::Number(bits), Type::Whole(_)) => f64::from_bits(bits) as i64 as u64,
        (Scalar::Number(bits), _) => bits,
    }
}

fn decode(cell: u64, held: Type) -> Option<Scalar> {
    match held {
        Type::Boolean => Some(Scalar::Boolean(cell != 0)),
        Type::Whole(_) => Some(Scalar::number(cell as i64 as f64)),
        Type::Float => Some(Scalar::Number(cell)),
        _ => None,
    }
}
