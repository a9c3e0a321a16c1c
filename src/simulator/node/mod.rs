//! Node.js 24: libuv's phases, and the tick queue around the microtasks.

mod commonjs;
mod requests;

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue};

use super::observe::scripts::Script;
use super::observe::{Agent, synced, with, with_scheduler};
use super::runtime::library::{self, Hook, arguments};
use super::runtime::workers::Entry;
use super::runtime::{EventLoop, callbacks, modules, scripts};
use super::schedule::Task;
use super::schedule::phases::{self, Pass, Phases};
use super::stop::stop;
use super::syntax::Goal;
use crate::program::{Arrival, ArrivalKind, FileId, Syntax};
use crate::simulator::native::{self, Native, list_argument};
use crate::trace::{NS_PER_MS, NoticeKind, Outcome, Queue, Record, Source};

/// The first trip round the loop is slow enough for a 1 ms timer to fall due; later ones are not.
const FIRST_ROUND_NS: u64 = NS_PER_MS;
const ROUND_NS: u64 = 20_000;
/// A port delivers this many messages in one turn, or all that were waiting if those are more.
const MESSAGES_IN_A_TURN: usize = 1_000;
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

const PRIMITIVES: [(&str, Native); 7] = [
    ("openPort", open_port),
    ("requireCandidates", commonjs::candidates),
    ("compile", commonjs::compile),
    ("setTimer", set_timer),
    ("setImmediate", set_immediate),
    ("onTrip", requests::on_trip),
    ("isTripOver", requests::is_trip_over),
];

/// How many have been made.
#[derive(Default)]
struct Ports(u64);

pub struct Node;

impl EventLoop for Node {
    fn run(&self, context: &mut Context) -> Outcome {
        if with(|agent| agent.run.program.syntax()) == Syntax::Html {
            return Outcome::Unsupported { name: "HTML (Node.js)".into() };
        }
        make_global(context);
        scripts::load(FileId::ENTRY, Goal::CommonJs)
            .map_or_else(|outcome| outcome, |script| live(&script, true, context))
    }

    fn run_worker(&self, entry: &Entry, context: &mut Context) -> Outcome {
        make_global(context);
        callbacks::finish(library::call_export("node/worker/inside", "start", &[entry.link.into()], context), context);
        let script = match entry.range {
            Some(_) => entry.load(&[Goal::CommonJs, Goal::Module]),
            None => scripts::load(entry.file, Goal::CommonJs),
        };
        script.map_or_else(|outcome| outcome, |script| live(&script, entry.range.is_none(), context))
    }

    /// `processTicksAndRejections`, which a tick that throws cuts short.
    fn checkpoint(&self, context: &mut Context) {
        loop {
            while with(|agent| agent.has_urgent(Queue::Ticks)) {
                if callbacks::throws(context, |context| _ = callbacks::run_next(Queue::Ticks, context)) {
                    return;
                }
            }
            drain_microtasks(context);
            if !with(|agent| agent.has_urgent(Queue::Ticks)) && !process_rejections(context) {
                return;
            }
        }
    }

    fn after_uncaught(&self, is_from_listener: bool, context: &mut Context) {
        if is_from_listener { stop(Outcome::Finished { status: 7 }) } else { exit(Some(1), context) }
    }

    fn add_primitives(&self, host: &JsObject, context: &mut Context) {
        native::define_all(host, &PRIMITIVES, context);
    }
}

fn make_global(context: &mut Context) {
    let global = context.global_object();
    native::define(&global, "global", global.clone());
    native::set_tag(&global, "global");
    for (owner, name) in NEWER_THAN_NODE {
        let _ = native::intrinsic(owner, context)
            .and_then(|owner| owner.delete_property_or_throw(native::key(name), context));
    }
}

fn live(main: &Script, is_whole_file: bool, context: &mut Context) -> ! {
    run_main(main, is_whole_file, context);
    loop {
        run_loop(context);
        callbacks::finish(library::call_hook(Hook::BeforeExit, &[JsValue::null()], context), context);
        callbacks::checkpoint(context);
        finish_ticks(context);
        if !with(|agent| agent.agenda.is_alive()) {
            exit(modules::is_any_awaiting(context).then_some(UNSETTLED_AWAIT_STATUS), context);
        }
    }
}

fn run_main(script: &Script, is_whole_file: bool, context: &mut Context) {
    if script.goal == Goal::Module {
        // A module's body runs inside a microtask, so its promise callbacks precede its ticks.
        modules::evaluate(modules::module_of(script, is_whole_file, context), context);
        callbacks::without_checkpoints(context, drain_microtasks);
    } else {
        let result = scripts::evaluate(script, context).and_then(|wrapper| {
            let arguments = match script.uses_module_scope {
                true => {
                    let path = native::string(&with(|agent| agent.run.program.path_of(script.file)));
                    list_argument(
                        &[library::call_export("node/commonjs", "mainArguments", &[path], context)?],
                        0,
                        context,
                    )?
                }
                false => vec![JsObject::with_object_proto(context.intrinsics()).into()],
            };
            wrapper.to_object(context)?.call(&arguments[0], &arguments, context)
        });
        callbacks::finish(result, context);
    }
    callbacks::checkpoint(context);
}

/// `uv_run`: timers once, then poll, check, close and timers, for as long as anything keeps the loop alive.
fn run_loop(context: &mut Context) {
    let (mut phases, mut round_ns) = (Phases::default(), FIRST_ROUND_NS);
    let mut is_alive = with(|agent| agent.agenda.is_alive());
    if is_alive {
        run_timers(&mut phases, context);
    }
    finish_ticks(context);
    while is_alive {
        let has_slept = poll(&mut phases, round_ns / 10 * 9, context);
        run_immediates(context);
        run_close_callbacks(context);
        with_scheduler(|scheduler| scheduler.spend(if has_slept { 0 } else { round_ns / 10 }));
        with(|agent| agent.run.record(Record::Round));
        run_timers(&mut phases, context);
        (is_alive, round_ns) = (with(|agent| agent.agenda.is_alive()), ROUND_NS);
    }
}

/// Finishes requests, then drains ports. Returns whether it slept first, for want of anything else to do.
fn poll(phases: &mut Phases, cost_ns: u64, context: &mut Context) -> bool {
    // Turns in which the program runs nothing cannot be seen, so they are all taken here.
    while with_scheduler(|scheduler| phases.only_turns(scheduler)) && requests::turn(context) {}
    let (sleeps, mut finished) = with_scheduler(|scheduler| {
        let sleeps = scheduler.agenda.heads().is_empty() && scheduler.agenda.is_alive();
        match scheduler.agenda.next_due_ns() {
            _ if !sleeps => scheduler.spend(cost_ns),
            Some(due_ns) => _ = scheduler.idle_until(due_ns),
            None if scheduler.await_letter() => {}
            None => stop(Outcome::Listening),
        }
        (sleeps, phases::finished_requests(scheduler))
    });
    // The pool and the ports share one wake-up, which serves the ports that there were when it came.
    let is_woken =
        with(|agent| [Source::Message, Source::Io].iter().any(|source| agent.agenda.ready(*source).next().is_some()));
    let last_port = if is_woken { native::state::<Ports>(context).borrow().0 } else { 0 };
    requests::turn(context);
    while let Some(ticket) = with_scheduler(|scheduler| phases.next_completion(scheduler, &mut finished)) {
        callbacks::run_task(ticket, context);
        finish_ticks(context);
    }
    drain_ports(last_port, context);
    sleeps
}

/// Each port in the order that they were made, with the messages that reach it meanwhile.
fn drain_ports(last_port: u64, context: &mut Context) {
    let mut port = 0;
    while let Some(next) =
        with(|agent| agent.agenda.next_list(Source::Message, port + 1)).filter(|next| *next <= last_port)
    {
        port = next;
        let waiting = with(|agent| agent.agenda.ready_in_list(Source::Message, port).count());
        for _ in 0..waiting.max(MESSAGES_IN_A_TURN) {
            let Some(message) = with(|agent| agent.agenda.ready_in_list(Source::Message, port).next()) else { break };
            callbacks::run_task(message, context);
            finish_ticks(context);
        }
    }
}

/// Those that are added meanwhile wait for the next turn.
fn run_immediates(context: &mut Context) {
    for immediate in with(|agent| agent.agenda.ready(Source::Immediate).collect::<Vec<_>>()) {
        let action = with(|agent| agent.take(immediate));
        // After an exception the next immediate comes before any tick.
        if !action.is_some_and(|action| callbacks::throws(context, &*action)) {
            callbacks::checkpoint(context);
        }
    }
    finish_ticks(context);
}

/// The handle that was closed last comes first.
fn run_close_callbacks(context: &mut Context) {
    for ticket in with(|agent| agent.agenda.ready(Source::Close).collect::<Vec<_>>()).into_iter().rev() {
        callbacks::run_task(ticket, context);
        finish_ticks(context);
    }
}

fn run_timers(phases: &mut Phases, context: &mut Context) {
    let mut pass = with_scheduler(|scheduler| Pass::begin(scheduler));
    while let Some(ticket) = with_scheduler(|scheduler| phases.next_timer(scheduler, &mut pass)) {
        let (action, started_ns) = with(|agent| (agent.take(ticket), agent.run.clock.fine_ns()));
        let has_thrown = action.is_some_and(|action| callbacks::throws(context, &*action));
        with(|agent| {
            // An interval goes to the end of its list, and a list runs in order.
            let last_ns = agent.agenda.task(ticket).and_then(|task| agent.agenda.last_in_list(task.list)).unwrap_or(0);
            agent
                .scheduler()
                .rearm(ticket, |task| task.due_ns = last_ns.max(started_ns.max(task.due_ns) + task.delay_ns))
        });
        // After an exception the pass starts over, and its next timer comes before any tick.
        if !has_thrown {
            callbacks::checkpoint(context);
            finish_ticks(context);
        }
    }
    if with_scheduler(|scheduler| phases.end_pass(scheduler, &pass)) {
        callbacks::checkpoint(context);
        finish_ticks(context);
    }
}

/// Runs what an exception has left in the tick and microtask queues.
fn finish_ticks(context: &mut Context) {
    while with(|agent| agent.has_urgent(Queue::Ticks) || agent.has_urgent(Queue::Microtasks)) {
        callbacks::checkpoint(context);
    }
}

/// A module's error ends the process in the middle of a drain.
fn drain_microtasks(context: &mut Context) {
    while modules::is_any_awaiting(context) {
        modules::report_failures(context);
        if !callbacks::run_next(Queue::Microtasks, context) {
            return;
        }
    }
    callbacks::drain_microtasks(context);
}

fn process_rejections(context: &mut Context) -> bool {
    let (late, unhandled) =
        (with(|agent| std::mem::take(&mut agent.promises.handled_late)), callbacks::take_unhandled(u32::MAX));
    late.iter().for_each(|promise| callbacks::notify_handled_late(*promise, context));
    for (promise, rejection) in &unhandled {
        if !callbacks::offer_rejection(*promise, rejection, context) {
            callbacks::report_value(&rejection[1], true, context);
        }
    }
    !late.is_empty() || !unhandled.is_empty()
}

/// Emits `exit` and ends the run. `forced` is the status that the runtime insists on.
fn exit(forced: Option<i32>, context: &mut Context) -> ! {
    let status = library::call_hook(Hook::Exit, &[forced.map_or(JsValue::null(), Into::into)], context);
    let status = status.map_or(Some(forced.unwrap_or(7)), |status| status.as_i32()).or(forced).unwrap_or(0);
    synced(context, |agent, _| notice_unserved_request(agent));
    if forced.is_none() {
        callbacks::without_checkpoints(context, callbacks::drain_microtasks);
    }
    stop(Outcome::Finished { status })
}

fn notice_unserved_request(agent: &mut Agent) {
    let run = &mut agent.run;
    let request =
        run.program.arrivals.iter().find(|arrival| arrival.kind == ArrivalKind::Request).map(Arrival::tidy_text);
    if let Some(request) = request.filter(|_| !run.is_worker() && !run.has_served()) {
        run.notice(NoticeKind::NoServer, request);
    }
}

/// `args` are the callback, its arguments and its `this`.
fn start(api: &str, mut task: Task, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (callback, values, this) =
        (arguments::function(args, 0), list_argument(args, 1, context)?, args.get_or_undefined(2).clone());
    let ticket = synced(context, |agent, context| {
        task.card = Some(agent.api_card(api, None, &callback, context));
        agent.start(task, move |context| _ = callbacks::call(&callback, &this, &values, context))
    });
    Ok(ticket.into())
}

fn set_timer(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let api = native::text_argument(args, 0, context)?;
    let mut task = Task::new(Source::Timer, None, arguments::duration_ns(args, 2, context));
    (task.list, task.repeats) = (task.delay_ns, api == "setInterval");
    start(&api, task, &[1, 3, 4].map(|index| args.get_or_undefined(index).clone()), context)
}

fn set_immediate(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    start("setImmediate", Task::new(Source::Immediate, None, 0), args, context)
}

fn open_port(_: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let ports = native::state::<Ports>(context);
    ports.borrow_mut().0 += 1;
    Ok(ports.borrow().0.into())
}
