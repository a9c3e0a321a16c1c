//! The `host` module's functions that schedule work or touch the trace.

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue};
use serde::de::DeserializeOwned;
use serde_json::json;

use super::{Library, stand_ins, values};
use crate::program::Host;
use crate::simulator::agenda::{Priority, Task, Ticket, Trips};
use crate::simulator::engine::native::{self, Native, list_argument, text_argument};
use crate::simulator::engine::{self, Engine, synced, with};
use crate::simulator::run::{duration_argument, evaluate_foreign};
use crate::simulator::{browser, callbacks, console, node};
use crate::trace::{CardId, Guess, Level, NS_PER_MS, Outcome, Source};

/// Node.js connects, sends and reads, with a turn of the loop for each.
const NETWORK_TRIPS: u32 = 3;
const CONNECTING_NS: u64 = 2 * NS_PER_MS;
const QUICKEST_REPLY_NS: u64 = NS_PER_MS;

const PRIMITIVES: [(&str, Native); 27] = [
    ("now", |_, _, _| Ok(with(|engine| engine.performance_now()).into())),
    ("time", |_, _, _| Ok(with(|engine| engine.clock.fine_ms()).into())),
    ("block", block),
    ("call", call),
    ("report", |_, args, context| {
        callbacks::report(boa_engine::JsError::from_opaque(args.get_or_undefined(0).clone()), context);
        Ok(JsValue::undefined())
    }),
    ("schedule", schedule),
    ("request", request),
    ("isTripOver", node::requests::is_trip_over),
    ("watch", watch),
    ("setTimer", node::set_timer),
    ("setImmediate", node::set_immediate),
    ("cancel", cancel),
    ("keepAlive", keep_alive),
    ("microtask", microtask),
    ("nextTick", next_tick),
    ("ambient", |_, _, _| Ok(with(|engine| engine.agenda.ambient.clone()).map_or(JsValue::undefined(), Into::into))),
    ("setAmbient", |_, args, _| {
        with(|engine| engine.agenda.ambient = args.get_or_undefined(0).as_object());
        Ok(JsValue::undefined())
    }),
    ("on", on),
    ("write", write),
    ("inspect", inspect),
    ("format", |_, args, context| Ok(native::string(&console::format(args, context)?))),
    ("exit", |_, args, context| engine::stop(Outcome::Finished { status: args.get_or_undefined(0).to_i32(context)? })),
    ("unsupported", |_, args, context| engine::stop(Outcome::Unsupported { name: text_argument(args, 0, context)? })),
    ("standIn", |_, args, context| stand_ins::object(&text_argument(args, 0, context)?, context)),
    ("notice", notice),
    ("runScript", |_, args, context| evaluate_foreign(&text_argument(args, 0, context)?, context)),
    ("builtin", |_, args, context| Ok(super::builtin(&text_argument(args, 0, context)?, context)?.unwrap_or_default())),
];

pub fn host_object(context: &mut Context) -> JsResult<JsObject> {
    let (host, program) = with(|engine| (engine.host, engine.program.clone()));
    let object = JsObject::with_null_proto();
    native::define_all(&object, &PRIMITIVES, context);
    native::define_all(&object, &values::PRIMITIVES, context);
    native::define(&object, "kind", native::string(if host == Host::Node { "node" } else { "browser" }));
    let setting = json!({
        "name": program.name, "source": program.source, "locale": program.locale, "timeZone": program.time_zone,
        "files": program.files, "network": program.network, "answers": program.answers,
    });
    native::define(&object, "program", JsValue::from_json(&setting, context)?);
    if host == Host::Browser {
        native::define(&object, "dom", browser::dom_object(context));
    }
    Ok(object)
}

fn name_argument<T: DeserializeOwned>(args: &[JsValue], context: &mut Context) -> JsResult<T> {
    serde_json::from_value(text_argument(args, 0, context)?.into())
        .map_err(|error| native::type_error(error.to_string()))
}

fn ticket_argument(args: &[JsValue]) -> Ticket {
    args.get_or_undefined(0).as_number().unwrap_or(0.0) as Ticket
}

/// Makes the card that the first argument describes, and returns it with its detail.
fn card_argument(args: &[JsValue], context: &mut Context) -> JsResult<(CardId, Option<String>)> {
    let card = args.get_or_undefined(0).to_object(context)?;
    let (api, detail) = (native::peek_text(&card, "api").unwrap_or_default(), native::peek_text(&card, "detail"));
    let callback = card.get(native::key("callback"), context)?;
    Ok((synced(context, |engine, context| engine.api_card(&api, detail.as_deref(), &callback, context)), detail))
}

fn block(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (usual_ns, subject) = (duration_argument(args, 0, context)?, text_argument(args, 2, context)?);
    let guess = if text_argument(args, 1, context)? == "dialog" { Guess::Dialog } else { Guess::Reply };
    synced(context, |engine, _| {
        let duration_ns =
            if engine.agenda.has_pending_work() { engine.assume(guess, &subject, usual_ns, 0) } else { usual_ns };
        engine.block(duration_ns)
    });
    Ok(JsValue::undefined())
}

fn call(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (callback, arguments) = (args.get_or_undefined(0), list_argument(args, 2, context)?);
    synced(context, |engine, context| engine.reveal_chore(callback, context));
    // Code with no probes, such as an `onclick` attribute, holds the stack although the diagram does not show it.
    let result = callbacks::without_checkpoints(context, |context| {
        callbacks::call(callback, args.get_or_undefined(1), &arguments, context)
    });
    // Node.js drains after its own callback, not after each listener inside it.
    if with(|engine| engine.host) == Host::Browser {
        callbacks::checkpoint(context);
    }
    Ok(result)
}

fn schedule(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (card, detail) = card_argument(args, context)?;
    let (source, priority) = match text_argument(args, 1, context)?.as_str() {
        "timer" => (Source::Timer, Priority::Normal),
        "network" => (Source::Network, Priority::Normal),
        "message" => (Source::Message, Priority::Normal),
        "window-message" => (Source::WindowMessage, Priority::Normal),
        "user-blocking" => (Source::Scheduler, Priority::UserBlocking),
        "continuation" => (Source::Scheduler, Priority::Continuation),
        "user-visible" => (Source::Scheduler, Priority::Normal),
        "background" => (Source::Scheduler, Priority::Background),
        _ => (Source::Dom, Priority::Normal),
    };
    let mut task = library_task(source, card, duration_argument(args, 2, context)?, args.get_or_undefined(3));
    (task.priority, task.list) = (priority, args.get_or_undefined(4).as_number().unwrap_or(0.0) as u64);
    Ok(with(|engine| {
        if source == Source::Dom && task.has_waited() {
            task.delay_ns = engine.assume(Guess::Chore, detail.as_deref().unwrap_or_default(), task.delay_ns, 0);
        }
        start(task, detail, engine)
    })
    .into())
}

fn library_task(source: Source, card: CardId, delay_ns: u64, run: &JsValue) -> Task {
    let run = run.clone();
    Task::new(source, Some(card), delay_ns, move |context| {
        _ = callbacks::call(&run, &JsValue::undefined(), &[], context)
    })
}

fn start(mut task: Task, subject: Option<String>, engine: &mut Engine) -> Ticket {
    task.subject = subject.map(|subject| engine.text(&subject));
    if task.has_waited() || task.needs_turns() {
        engine.hand_over(task, engine.clock.fine_ns())
    } else {
        engine.post(task)
    }
}

/// `request(card, { ms, isLeast, fails, trips, onTrip }, run)`: a file's request if it has trips, else the network's.
fn request(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let ((card, detail), timing) = (card_argument(args, context)?, args.get_or_undefined(1).to_object(context)?);
    let [ms, is_least, fails, trips, on_trip] = ["ms", "isLeast", "fails", "trips", "onTrip"]
        .map(|name| native::peek(&timing, &native::key(name)).found().unwrap_or_default());
    let usual_ns = duration_argument(&[ms], 0, context)?;
    let ticket = with(|engine| {
        let (subject, now_ns) = (detail.as_deref().unwrap_or_default(), engine.clock.fine_ns());
        let (source, delay_ns, trips) = match trips.as_number() {
            Some(count) => {
                let delay_ns = engine.assume(Guess::File, subject, usual_ns, usual_ns);
                (Source::Io, delay_ns, Trips { left: count as u32, since_ns: now_ns + delay_ns - usual_ns, last_ns: 0 })
            }
            None => {
                let least_ns = if is_least.to_boolean() { usual_ns } else { QUICKEST_REPLY_NS };
                let delay_ns = if usual_ns > 0 { engine.assume(Guess::Reply, subject, usual_ns, least_ns) } else { 0 };
                let last_ns = delay_ns.saturating_sub(CONNECTING_NS);
                let left = if fails.to_boolean() { 1 } else { NETWORK_TRIPS };
                (Source::Network, delay_ns, Trips { left, since_ns: now_ns, last_ns })
            }
        };
        let mut task = library_task(source, card, delay_ns, args.get_or_undefined(2));
        task.trips = (engine.host == Host::Node).then_some(trips);
        start(task, detail, engine)
    });
    if on_trip.is_callable() {
        node::requests::on_each_trip(ticket, on_trip, context);
    }
    Ok(ticket.into())
}

fn watch(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (card, _) = card_argument(args, context)?;
    Ok(with(|engine| engine.park(Task::new(Source::Dom, Some(card), 0, |_| ()))).into())
}

fn cancel(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    synced(context, |engine, _| engine.cancel(ticket_argument(args)));
    Ok(JsValue::undefined())
}

fn keep_alive(_: &JsValue, args: &[JsValue], _: &mut Context) -> JsResult<JsValue> {
    with(|engine| engine.agenda.keep_alive(ticket_argument(args), args.get_or_undefined(1).to_boolean()));
    Ok(JsValue::undefined())
}

fn microtask(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (card, _) = card_argument(args, context)?;
    callbacks::queue_urgent(Source::Microtask, card, args.get_or_undefined(1).clone(), Vec::new());
    Ok(JsValue::undefined())
}

fn next_tick(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (callback, arguments) = (args.get_or_undefined(0), list_argument(args, 1, context)?);
    let card = synced(context, |engine, context| engine.api_card("process.nextTick", None, callback, context));
    callbacks::queue_urgent(Source::Tick, card, callback.clone(), arguments);
    Ok(JsValue::undefined())
}

fn on(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (hook, handler) = (name_argument(args, context)?, args.get_or_undefined(1).to_object(context)?);
    native::state::<Library>(context).borrow_mut().hooks.insert(hook, handler);
    Ok(JsValue::undefined())
}

fn write(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let level = if text_argument(args, 0, context)? == "stdout" { Level::Log } else { Level::Warning };
    let text = text_argument(args, 1, context)?;
    synced(context, |engine, _| engine.print(level, text));
    Ok(JsValue::undefined())
}

fn inspect(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let depth = console::depth_option(args.get_or_undefined(1), context)?;
    Ok(native::string(&console::inspect(args.get_or_undefined(0), depth, context)?))
}

fn notice(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (kind, subject) = (name_argument(args, context)?, text_argument(args, 1, context)?);
    with(|engine| engine.notice(kind, subject));
    Ok(JsValue::undefined())
}
