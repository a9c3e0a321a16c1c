//! The `host` module's functions that schedule work or touch the trace.

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue};
use serde::de::DeserializeOwned;
use serde_json::json;

use super::{Library, values};
use crate::program::Host;
use crate::simulator::agenda::{Priority, Task, Ticket};
use crate::simulator::engine::native::{self, Native, list_argument, text_argument};
use crate::simulator::engine::{self, synced, with};
use crate::simulator::run::{duration_argument, evaluate_foreign};
use crate::simulator::{browser, callbacks, console, node};
use crate::trace::{CardId, Level, Outcome, Source};

const PRIMITIVES: [(&str, Native); 23] = [
    ("now", |_, _, _| Ok(with(|engine| engine.performance_now()).into())),
    ("block", block),
    ("call", call),
    ("report", |_, args, context| {
        callbacks::report(boa_engine::JsError::from_opaque(args.get_or_undefined(0).clone()), context);
        Ok(JsValue::undefined())
    }),
    ("schedule", schedule),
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
    let duration_ns = duration_argument(args, 0, context)?;
    synced(context, |engine, _| engine.block(duration_ns));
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
        "io" => (Source::Io, Priority::Normal),
        "user-blocking" => (Source::Scheduler, Priority::UserBlocking),
        "continuation" => (Source::Scheduler, Priority::Continuation),
        "user-visible" => (Source::Scheduler, Priority::Normal),
        "background" => (Source::Scheduler, Priority::Background),
        _ => (Source::Dom, Priority::Normal),
    };
    let (delay_ns, run) = (duration_argument(args, 2, context)?, args.get_or_undefined(3).clone());
    let mut task = Task::new(source, Some(card), delay_ns, move |context| {
        _ = callbacks::call(&run, &JsValue::undefined(), &[], context)
    });
    task.priority = priority;
    Ok(with(|engine| {
        task.subject = detail.map(|detail| engine.text(&detail));
        if delay_ns == 0 { engine.post(task) } else { engine.hand_over(task, engine.clock.fine_ns()) }
    })
    .into())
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
