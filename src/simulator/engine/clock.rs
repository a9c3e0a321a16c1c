//! Virtual time, and the seeded randomness that with it makes a run repeatable.

use boa_engine::context::time::JsInstant;
use boa_engine::{Context, JsResult};
use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::{Engine, native, with};
use crate::simulator::choices::Change;
use crate::trace::{Event, NS_PER_MS};

/// Every run starts at 2026-01-01T09:00:00Z.
pub const EPOCH_MS: i64 = 1_767_258_000_000;
/// Chromium's `performance.now()` moves in these steps.
const FINE_NS: u64 = 100_000;
const FINE_POLLS: u32 = 20;

/// What code is charged.
#[derive(Clone, Copy)]
pub(super) struct Costs {
    pub round_ns: u64,
    pub empty_round_ns: u64,
    pub call_ns: u64,
}

impl Costs {
    pub fn new(change: Option<Change>) -> Self {
        let [round_ns, empty_round_ns, call_ns] = match change {
            // Roughly what V8 takes for one round of a small loop, and of an empty one.
            None => [5, 1, 0],
            Some(Change::Quicker) => [0, 0, 0],
            Some(Change::SlowerBy(_)) => [100, 10, 100],
        };
        Self { round_ns, empty_round_ns, call_ns }
    }
}

pub struct Clock {
    pub now_ns: u64,
    /// What the program last read in the running task.
    pub read_ns: Option<u64>,
    pub(super) costs: Costs,
    /// The round of a loop that may be waiting for the clock, until that round reads it.
    pub(super) polling_round: Option<u32>,
    zone: TimeZone,
    /// The time that Boa last asked the zone's offset for.
    pub(super) asked_seconds: Option<i64>,
    random: fastrand::Rng,
}

impl Clock {
    pub(super) fn new(time_zone: &str, costs: Costs) -> Self {
        let zone = TimeZone::get(time_zone).unwrap_or(TimeZone::UTC);
        Self {
            now_ns: 0,
            read_ns: None,
            costs,
            polling_round: None,
            zone,
            asked_seconds: None,
            random: fastrand::Rng::with_seed(2026),
        }
    }

    pub fn stop_polling(&mut self) {
        self.polling_round = None;
    }

    pub fn fine_ns(&self) -> u64 {
        self.now_ns / FINE_NS * FINE_NS
    }

    pub fn fine_ms(&self) -> f64 {
        self.fine_ns() as f64 / NS_PER_MS as f64
    }

    pub(super) fn zone_offset_seconds(&mut self, epoch_seconds: i64) -> i32 {
        self.asked_seconds = Some(epoch_seconds);
        Timestamp::from_second(epoch_seconds).map_or(0, |time| self.zone.to_offset(time).seconds())
    }

    /// Boa has just placed a local time with the offset of the UTC time that reads the same. This is what it must add.
    pub(super) fn local_time_error_seconds(&self) -> Option<i64> {
        let reading = Timestamp::from_second(self.asked_seconds?).ok()?;
        let right = self.zone.to_timestamp(TimeZone::UTC.to_datetime(reading)).ok()?;
        Some(right.as_second() - reading.as_second() + i64::from(self.zone.to_offset(reading).seconds()))
    }
}

impl Engine {
    /// Moves the clock while the thread is busy. Work that falls due on the way is queued on time.
    pub fn spend(&mut self, duration_ns: u64) {
        let until_ns = self.clock.now_ns.saturating_add(duration_ns);
        while let Some(due_ns) = self.agenda.next_due_ns().filter(|due_ns| *due_ns <= until_ns) {
            self.clock.now_ns = self.clock.now_ns.max(due_ns);
            self.queue_due_work();
        }
        self.clock.now_ns = until_ns;
    }

    pub fn block(&mut self, duration_ns: u64) {
        self.spend(duration_ns);
        self.step(Event::Blocked);
    }

    /// Jumps the clock because nothing can run before `time_ns`.
    pub fn idle_until(&mut self, time_ns: u64) {
        if time_ns > self.clock.now_ns {
            self.agenda.drift.rest(time_ns - self.clock.now_ns);
            self.clock.now_ns = time_ns;
            self.step(Event::Idle);
        }
        self.queue_due_work();
    }

    /// A loop that polls the clock sees it reach the next tick each round, so it ends without overshooting.
    fn poll_clock(&mut self, is_fine: bool) {
        if let Some(round) = self.clock.polling_round.take() {
            let tick_ns = if is_fine && round <= FINE_POLLS { FINE_NS } else { NS_PER_MS };
            self.spend(tick_ns - self.clock.now_ns % tick_ns);
        }
    }

    /// The clock in milliseconds, as the program reads it.
    pub fn performance_now(&mut self) -> f64 {
        self.poll_clock(true);
        self.clock.read_ns = Some(self.clock.now_ns);
        self.clock.fine_ms()
    }
}

pub(super) struct VirtualClock;

impl boa_engine::context::Clock for VirtualClock {
    fn now(&self) -> JsInstant {
        JsInstant::new(0, 0)
    }

    fn system_time_millis(&self) -> i64 {
        with(|engine| {
            engine.poll_clock(false);
            engine.clock.read_ns = Some(engine.clock.now_ns);
            EPOCH_MS + (engine.clock.now_ns / NS_PER_MS) as i64
        })
    }
}

pub(super) fn install(context: &mut Context) -> JsResult<()> {
    let random = native::intrinsic("Math.random", context)?;
    native::intercept(&random, context, |_, _, _, _| Ok(with(|engine| engine.clock.random.f64()).into()));
    Ok(())
}
