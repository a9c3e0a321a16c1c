//! Node.js 24: libuv's phases, and the tick queue around the microtasks.

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue};

use super::agenda::{Task, Ticket};
use super::engine::native::list_argument;
use super::engine::{self, Engine, native, synced, with};
use super::instrument::Goal;
use super::library::{self, Hook};
use super::{callbacks, modules, races, run};
use crate::trace::{NS_PER_MS, Outcome, Queue, Source};

/// The first trip round the loop is slow enough for a 1 ms timer to fall due; later ones are not.
const FIRST_ROUND_NS: u64 = NS_PER_MS;
const ROUND_NS: u64 = 20_000;
/// A timer this near its time may or may not have made it into a pass.
const TIMER_JITTER_NS: u64 = NS_PER_MS;
const UNSETTLED_AWAIT_STATUS: i32 = 13;
/// What Boa and Chromium have, but Node.js 24 does not.
const NEWER_THAN_NODE: [(&str, &str); 9] = [
    ("globalThis", "Temporal"),
    ("Date.prototype", "toTemporalInstant"),
    ("Iterator", "concat"),
    ("Iterator.prototype", "includes"),
    ("Map.prototype", "getOrInsert"),
    ("Map.prototype", "getOrInsertComputed"),
    ("Math", "sumPrecise"),
    ("WeakMap.prototype", "getOrInsert"),
    ("WeakMap.prototype", "getOrInsertComputed"),
];
const POLL_SOURCES: [Source; 4] = [Source::Io, Source::Network, Source::Message, Source::Dom];

pub fn run(context: &mut Context) -> Outcome {
    let global = context.global_object();
    native::define(&global, "global", global.clone());
    native::set_tag(&global, "global");
    for (owner, name) in NEWER_THAN_NODE {
        let _ = native::intrinsic(owner, context)
            .and_then(|owner| owner.delete_property_or_throw(native::key(name), context));
    }
    if let Err(outcome) = run_main(context) {
        return outcome;
    }
    loop {
        run_loop(context);
        callbacks::finish(library::call_hook(Hook::BeforeExit, &[JsValue::null()], context), context);
        callbacks::checkpoint(context);
        finish_ticks(context);
        if !with(|engine| engine.agenda.is_alive()) {
            exit(modules::is_any_awaiting(context).then_some(UNSETTLED_AWAIT_STATUS), context);
        }
    }
}

fn run_main(context: &mut Context) -> Result<(), Outcome> {
    let script = run::load_main(Goal::CommonJs)?;
    if script.goal == Goal::Module {
        // A module's body runs inside a microtask, so its promise callbacks precede its ticks.
        modules::evaluate(&script.code, context);
        callbacks::without_checkpoints(context, callbacks::drain_microtasks);
        modules::report_failures(context);
    } else {
        let result = run::evaluate(&script.code, context).and_then(|wrapper| {
            let arguments = match script.uses_module_scope {
                true => {
                    list_argument(&[library::call_export("node/commonjs", "mainArguments", &[], context)?], 0, context)?
                }
                false => vec![JsObject::with_object_proto(context.intrinsics()).into()],
            };
            wrapper.to_object(context)?.call(&arguments[0], &arguments, context)
        });
        callbacks::finish(result, context);
    }
    callbacks::checkpoint(context);
    Ok(())
}

/// `uv_run`: timers once, then poll, check and timers until nothing keeps the loop alive.
fn run_loop(context: &mut Context) {
    let mut round_ns = FIRST_ROUND_NS;
    run_timers(context);
    finish_ticks(context);
    while with(|engine| engine.agenda.is_alive()) {
        let has_slept = poll(round_ns / 10 * 9, context);
        // Immediates added during this phase wait for the next iteration.
        for immediate in with(|engine| engine.agenda.ready(Source::Immediate).collect::<Vec<_>>()) {
            let action = with(|engine| engine.take(immediate));
            // After an exception the next immediate comes before any tick.
            if !action.is_some_and(|action| callbacks::throws(context, &*action)) {
                callbacks::checkpoint(context);
            }
        }
        finish_ticks(context);
        with(|engine| engine.spend(if has_slept { 0 } else { round_ns / 10 }));
        round_ns = ROUND_NS;
        run_timers(context);
    }
}

/// Returns whether it slept, for want of anything else to do.
fn poll(cost_ns: u64, context: &mut Context) -> bool {
    let sleeps = with(|engine| engine.agenda.heads().is_empty());
    let completed = with(|engine| {
        if sleeps {
            let soonest = engine.agenda.waiting().next();
            let options = soonest
                .into_iter()
                .chain(soonest.into_iter().flat_map(|soonest| races::rivals(&engine.agenda, soonest)));
            let is_same_kind = |ticket: &Ticket| {
                Some(*ticket) != soonest && source_of(engine, *ticket) == soonest.and_then(|it| source_of(engine, it))
            };
            let options = options
                .filter(|ticket| !is_same_kind(ticket))
                .filter_map(|ticket| Some((source_of(engine, ticket)?, ticket)))
                .collect();
            if let (Some(first), Some(due_ns)) = (engine.choose(options), engine.agenda.next_due_ns()) {
                engine.wake_for(first, due_ns);
            }
        } else {
            engine.spend(cost_ns);
        }
        POLL_SOURCES.into_iter().flat_map(|source| engine.agenda.ready(source)).count()
    });
    for _ in 0..completed {
        let next = with(|engine| {
            let oldest = POLL_SOURCES.into_iter().find_map(|source| engine.agenda.ready(source).next())?;
            engine.choose_within_phase(oldest)
        });
        next.inspect(|ticket| callbacks::run_task(*ticket, context));
        finish_ticks(context);
    }
    sleeps
}

/// A pass reads the clock once, and finishes the due timers of one duration before it turns to another.
fn run_timers(context: &mut Context) {
    let Some(pass_ns) = with(Engine::timer_pass_time) else { return };
    let mut list_delay_ns = None;
    while let Some((ticket, delay_ns, started_ns)) = with(|engine| engine.next_timer(pass_ns, list_delay_ns)) {
        list_delay_ns = Some(delay_ns);
        let Some(action) = with(|engine| engine.take(ticket)) else { continue };
        let has_thrown = callbacks::throws(context, &*action);
        with(|engine| engine.rearm(ticket, |task| task.due_ns = started_ns + delay_ns));
        // After an exception the pass starts over, and its next timer comes before any tick.
        if !has_thrown {
            callbacks::checkpoint(context);
            finish_ticks(context);
        }
    }
    callbacks::checkpoint(context);
    finish_ticks(context);
}

/// Runs what an exception has left in the tick and microtask queues.
fn finish_ticks(context: &mut Context) {
    while with(|engine| engine.agenda.has_urgent(Queue::Ticks) || engine.agenda.has_urgent(Queue::Microtasks)) {
        callbacks::checkpoint(context);
    }
}

fn source_of(engine: &Engine, ticket: Ticket) -> Option<Source> {
    engine.agenda.task(ticket).map(|task| task.source)
}

impl Engine {
    /// Sleeps in the poll phase until `first` completes. If it is not the soonest, it came early.
    fn wake_for(&mut self, first: Ticket, soonest_ns: u64) {
        if self.agenda.waiting().next() == Some(first) {
            self.idle_until(soonest_ns);
        } else {
            self.idle_until(soonest_ns - 1);
            self.release(first);
        }
    }

    fn choose_within_phase(&mut self, oldest: Ticket) -> Option<Ticket> {
        let source = source_of(self, oldest)?;
        let rivals =
            races::rivals(&self.agenda, oldest).into_iter().filter(|rival| source_of(self, *rival) == Some(source));
        let chosen = self.choose([oldest].into_iter().chain(rivals).map(|ticket| (source, ticket)).collect())?;
        self.release(chosen);
        Some(chosen)
    }

    /// The other work that would run first if timers missed this pass.
    fn work_before_next_pass(&self) -> Option<Source> {
        POLL_SOURCES.into_iter().chain([Source::Immediate]).find(|source| self.agenda.ready(*source).next().is_some())
    }

    /// The time up to which timers run in this pass, if any do.
    fn timer_pass_time(&mut self) -> Option<u64> {
        let now_ns = self.clock.now_ns;
        let mut soonest = self.agenda.ready(Source::Timer).chain(self.agenda.waiting().take(races::LOOK_AHEAD));
        let first = soonest.find(|ticket| source_of(self, *ticket) == Some(Source::Timer))?;
        drop(soonest);
        let timer = self.agenda.task(first)?;
        let (due_ns, is_ready) = (timer.due_ns, timer.is_ready());
        let runs = match self.work_before_next_pass().filter(|_| due_ns.abs_diff(now_ns) <= TIMER_JITTER_NS) {
            Some(other) if is_ready => self.choose(vec![(Source::Timer, true), (other, false)])?,
            Some(other) => self.choose(vec![(other, false), (Source::Timer, true)])?,
            None => is_ready,
        };
        if runs && !is_ready {
            self.release(first);
        }
        runs.then_some(now_ns.max(due_ns))
    }

    /// The next timer of a pass, its duration, and the time that it starts at.
    fn next_timer(&mut self, pass_ns: u64, list_delay_ns: Option<u64>) -> Option<(Ticket, u64, u64)> {
        let is_due = |ticket: &Ticket| self.agenda.task(*ticket).is_some_and(|task| task.due_ns <= pass_ns);
        let in_list = list_delay_ns.and_then(|delay_ns| self.agenda.ready_timer_with_delay(delay_ns)).filter(is_due);
        let next = in_list.or_else(|| self.agenda.ready(Source::Timer).next().filter(is_due))?;
        // Timers set together can straddle a millisecond, and so two passes.
        let is_fresh = self.agenda.task(next)?.due_ns + TIMER_JITTER_NS > self.clock.now_ns;
        if let Some(other) = self.work_before_next_pass().filter(|_| list_delay_ns.is_some() && is_fresh) {
            self.choose(vec![(Source::Timer, Some(())), (other, None)])??;
        }
        let ticket = if in_list.is_some() { next } else { self.choose_within_phase(next)? };
        let task = self.agenda.task(ticket)?;
        Some((ticket, task.delay_ns, self.clock.fine_ns().max(task.due_ns)))
    }
}

/// `processTicksAndRejections`, which a tick that throws cuts short.
pub fn checkpoint(context: &mut Context) {
    loop {
        while let Some((job, action)) = with(|engine| engine.take_urgent(Queue::Ticks)) {
            if callbacks::throws(context, |context| action(job, context)) {
                return;
            }
        }
        callbacks::drain_microtasks(context);
        modules::report_failures(context);
        if !with(|engine| engine.agenda.has_urgent(Queue::Ticks)) && !process_rejections(context) {
            return;
        }
    }
}

fn process_rejections(context: &mut Context) -> bool {
    let (late, unhandled) =
        (with(|engine| std::mem::take(&mut engine.promises.handled_late)), callbacks::take_unhandled(u32::MAX));
    late.iter().for_each(|promise| callbacks::notify_handled_late(*promise, context));
    for (promise, rejection) in &unhandled {
        if !callbacks::offer_rejection(*promise, rejection, context) {
            callbacks::report_value(&rejection[1], true, context);
        }
    }
    !late.is_empty() || !unhandled.is_empty()
}

/// Emits `exit` and ends the run. `forced` is the status that the runtime insists on.
pub fn exit(forced: Option<i32>, context: &mut Context) -> ! {
    let status = library::call_hook(Hook::Exit, &[forced.map_or(JsValue::null(), Into::into)], context);
    let status = status.map_or(Some(forced.unwrap_or(7)), |status| status.as_i32()).or(forced).unwrap_or(0);
    synced(context, |_, _| ());
    if forced.is_none() {
        callbacks::without_checkpoints(context, callbacks::drain_microtasks);
    }
    engine::stop(Outcome::Finished { status })
}

fn callback_task(
    api: &str,
    source: Source,
    [callback, arguments, this]: [&JsValue; 3],
    context: &mut Context,
) -> JsResult<Task> {
    let (callback, this) = (callback.clone(), this.clone());
    let arguments = list_argument(std::slice::from_ref(arguments), 0, context)?;
    let card = synced(context, |engine, context| engine.api_card(api, None, &callback, context));
    Ok(Task::new(source, Some(card), 0, move |context| _ = callbacks::call(&callback, &this, &arguments, context)))
}

pub fn set_timer(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let api = native::text_argument(args, 0, context)?;
    let mut task = callback_task(&api, Source::Timer, [1, 3, 4].map(|index| args.get_or_undefined(index)), context)?;
    (task.delay_ns, task.repeats) = (run::duration_argument(args, 2, context)?, api == "setInterval");
    Ok(with(|engine| engine.hand_over(task, engine.clock.fine_ns())).into())
}

pub fn set_immediate(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let task =
        callback_task("setImmediate", Source::Immediate, [0, 1, 2].map(|index| args.get_or_undefined(index)), context)?;
    Ok(with(|engine| engine.post(task)).into())
}
