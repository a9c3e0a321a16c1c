//! The program's clock and its randomness, which make a run repeatable.

use boa_engine::context::time::JsInstant;
use boa_engine::{Context, JsResult};

use super::{with, with_scheduler};
use crate::simulator::native;
use crate::simulator::run::{Change, EPOCH_MS};
use crate::trace::{Guess, NS_PER_MS};

pub struct VirtualClock;

impl boa_engine::context::Clock for VirtualClock {
    fn now(&self) -> JsInstant {
        JsInstant::new(0, 0)
    }

    fn system_time_millis(&self) -> i64 {
        EPOCH_MS + (with_scheduler(|scheduler| scheduler.read_clock_ns(false)) / NS_PER_MS) as i64
    }
}

pub(super) fn install(context: &mut Context) -> JsResult<()> {
    native::intercept_at("Math.random", context, |_, _, _, context| {
        // A search tries the same numbers the other way round, and then others.
        let change = with(|agent| {
            agent.run.assume_throughout(Guess::Random, 0);
            agent.run.choices.change_of(Guess::Random)
        });
        let seed = if let Some(Change::SlowerBy(seed)) = change { seed } else { 2026 };
        let series = native::state::<Option<fastrand::Rng>>(context);
        let number = series.borrow_mut().get_or_insert_with(|| fastrand::Rng::with_seed(seed)).f64();
        Ok(if matches!(change, Some(Change::Quicker)) { (1.0 - number).fract() } else { number }.into())
    })?;
    Ok(())
}
