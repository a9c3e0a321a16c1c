//! Moves the clock by what the running code costs, and runs kernels.

use std::time::Instant;

use boa_engine::JsValue;
use boa_engine::builtins::map::ordered_map::OrderedMap;
use boa_engine::builtins::set::ordered_set::OrderedSet;
use boa_engine::native_function::NativeFunctionObject;

use super::Agent;
use crate::simulator::cost::Rate;
use crate::simulator::native;
use crate::simulator::numeric::{Attempt, Compiler, Computed, Kernel, Scalar};
use crate::trace::{Event, Id, NS_PER_MS, Record, SiteId};

const PS_PER_NS: u64 = 1_000;
/// Smaller charges gather, so that a short program's clock stays on whole milliseconds.
const SPENT_FROM_PS: u64 = 10_000_000;
/// V8 runs code this often before it has optimised it, and each time costs so much more.
const COLD_RUNS: u32 = 20_000;
const COLD_PS: u64 = 30_000;
const SPINNING_NS: u64 = 60_000 * NS_PER_MS;
const PROGRESS_EVERY_NS: u64 = 10 * NS_PER_MS;

#[derive(Default)]
pub(super) struct Charges {
    owed_ps: u64,
    /// How often each site has run.
    runs: Vec<u32>,
    told_ns: u64,
    pub compiler: Compiler,
    pub computed: Option<Computed>,
}

impl Agent {
    /// A loop's round or a function's call, so many times.
    pub(super) fn charge_code(&mut self, site: SiteId, cost_ps: u64, times: u32) {
        self.charges.runs.resize(self.code.sites.len(), 0);
        let runs = &mut self.charges.runs[site.index()];
        *runs = runs.saturating_add(times);
        let cold_ps = if *runs <= COLD_RUNS { COLD_PS } else { 0 };
        self.charge((cost_ps + cold_ps) * u64::from(times));
    }

    /// The built-in on top of the stack works through `given`, or has made `made`.
    pub(super) fn charge_built_in(&mut self, rate: Rate, given: &[&JsValue], made: Option<&JsValue>) {
        let count = given.iter().find_map(|value| size_of(value)).unwrap_or(0);
        let passes = if rate.sorts { u64::from(count.max(2).ilog2()) } else { 1 };
        let cost_ps = rate.given * count * passes + rate.made * made.and_then(size_of).unwrap_or(0);
        self.charge(cost_ps);
        if cost_ps >= NS_PER_MS * PS_PER_NS {
            self.detail(Event::Blocked);
        }
    }

    pub fn charge(&mut self, cost_ps: u64) {
        self.charges.owed_ps += self.run.clock.at_this_speed(cost_ps);
        if self.charges.owed_ps >= SPENT_FROM_PS {
            self.settle_charges();
        }
    }

    pub(super) fn settle_charges(&mut self) {
        let duration_ns = std::mem::take(&mut self.charges.owed_ps) / PS_PER_NS;
        self.run.usage.note_work(duration_ns);
        self.scheduler().spend(duration_ns);
        let now_ns = self.run.clock.now_ns;
        if self.is_folding() && now_ns >= self.charges.told_ns + PROGRESS_EVERY_NS {
            self.charges.told_ns = now_ns;
            self.run.record(Record::Progress { time_ns: now_ns });
        }
        if self.folding.deadline.is_some_and(|deadline| Instant::now() > deadline) {
            self.run.call_time();
        }
    }

    /// Returns whether the kernel has done the work. `given` has its inputs, and then the functions of `Math` that it uses.
    pub(super) fn compute(&mut self, kernel: &Kernel, given: &[JsValue]) -> bool {
        let (inputs, math) = given.split_at(kernel.inputs.len());
        let is_real = |function: &JsValue| function.as_object().is_some_and(|it| it.is::<NativeFunctionObject>());
        let Some(inputs) = inputs.iter().map(scalar).collect::<Option<Vec<_>>>().filter(|_| math.iter().all(is_real))
        else {
            return false;
        };
        let random = if kernel.is_random { self.random_state() } else { 0 };
        let (run, deadline) = (&mut self.run, self.folding.deadline);
        let attempt = self.charges.compiler.run(kernel, &inputs, random, &mut |cost_ps| {
            run.record(Record::Progress { time_ns: run.clock.now_ns + run.clock.at_this_speed(cost_ps) / PS_PER_NS });
            !run.is_out_of_time() && deadline.is_none_or(|deadline| Instant::now() < deadline)
        });
        self.charges.compiler.news.drain(..).for_each(|memo| self.run.share(&memo));
        match attempt {
            Attempt::Refused => false,
            Attempt::Interrupted { cost_ps } => {
                self.charge(cost_ps);
                // A worker's endless loop may yet be ended from outside.
                if self.run.is_worker() && deadline.is_some() {
                    self.scheduler().spend(SPINNING_NS);
                }
                self.run.call_time();
                false
            }
            Attempt::Done(computed) => {
                self.charge(computed.cost_ps);
                computed.random.inspect(|state| self.set_random_state(*state));
                self.charges.computed = Some(computed);
                true
            }
        }
    }

    /// See `probe::OUTPUT`.
    pub(super) fn output(&self, index: i32) -> Option<JsValue> {
        let computed = self.charges.computed.as_ref()?;
        let value = match index {
            -3 => Scalar::Boolean(computed.is_handed_back),
            -2 => Scalar::Boolean(computed.returned.is_some()),
            -1 => computed.returned??,
            _ => *computed.variables.get(index as usize)?,
        };
        Some(match value {
            Scalar::Boolean(flag) => flag.into(),
            Scalar::Number(bits) => f64::from_bits(bits).into(),
        })
    }
}

fn scalar(value: &JsValue) -> Option<Scalar> {
    value.as_number().map(Scalar::number).or_else(|| value.as_boolean().map(Scalar::Boolean))
}

/// Its items or characters.
fn size_of(value: &JsValue) -> Option<u64> {
    let Some(object) = value.as_object() else { return value.as_string().map(|text| text.len() as u64) };
    let size = if object.is_array() {
        native::peek(&object, &native::key("length")).found()?.as_number()? as usize
    } else {
        let map = object.downcast_ref::<OrderedMap<JsValue>>().map(|map| map.len());
        map.or_else(|| object.downcast_ref::<OrderedSet>().map(|set| set.len()))?
    };
    Some(size as u64)
}
