//! The program's clock and its randomness, which make a run repeatable.

use boa_engine::context::time::JsInstant;
use boa_engine::{Context, JsResult};

use super::with_scheduler;
use crate::simulator::native;
use crate::simulator::run::EPOCH_MS;
use crate::trace::NS_PER_MS;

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
    native::state::<fastrand::Rng>(context).borrow_mut().seed(2026);
    native::intercept_at("Math.random", context, |_, _, _, context| {
        Ok(native::state::<fastrand::Rng>(context).borrow_mut().f64().into())
    })?;
    Ok(())
}
