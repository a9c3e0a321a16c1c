//! The program's clock and its randomness, which make a run repeatable.

use boa_engine::context::time::JsInstant;
use boa_engine::{Context, JsResult};

use super::{Agent, with, with_scheduler};
use crate::simulator::native;
use crate::simulator::run::{Change, EPOCH_MS};
use crate::trace::{Guess, Id, NS_PER_MS};

pub struct VirtualClock;

impl boa_engine::context::Clock for VirtualClock {
    fn now(&self) -> JsInstant {
        JsInstant::new(0, 0)
    }

    fn system_time_millis(&self) -> i64 {
        EPOCH_MS + (with_scheduler(|scheduler| scheduler.read_clock_ns(false)) / NS_PER_MS) as i64
    }
}

/// `Math.random`'s series, once it has been called.
#[derive(Default)]
pub(super) struct Chance(Option<fastrand::Rng>);

pub(super) fn install(context: &mut Context) -> JsResult<()> {
    native::intercept_at("Math.random", context, |_, _, _, _| {
        let (number, is_mirrored) = with(|agent| (agent.series().f64(), agent.is_chance_mirrored()));
        Ok(if is_mirrored { (1.0 - number).fract() } else { number }.into())
    })?;
    Ok(())
}

// A search tries the same numbers the other way round, and then others.
impl Agent {
    fn is_chance_mirrored(&self) -> bool {
        self.run.choices.change_of(Guess::Random) == Some(Change::Quicker)
    }

    fn series(&mut self) -> &mut fastrand::Rng {
        self.chance.0.get_or_insert_with(|| {
            self.run.assume_throughout(Guess::Random, 0);
            let change = self.run.choices.change_of(Guess::Random);
            fastrand::Rng::with_seed(
                if let Some(Change::SlowerBy(seed)) = change { seed } else { 2026 } + self.run.thread.index() as u64,
            )
        })
    }

    /// A kernel cannot mirror the numbers, so it gets another series.
    pub(super) fn random_state(&mut self) -> u64 {
        self.series().get_seed() ^ u64::from(self.is_chance_mirrored())
    }

    pub(super) fn set_random_state(&mut self, state: u64) {
        self.series().seed(state);
    }
}
