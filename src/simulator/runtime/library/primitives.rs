//! The `host` module's functions that schedule work or touch the trace.

use std::collections::BTreeMap;

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue};
use serde::Deserialize;
use serde_json::json;

use super::{Library, arguments, buffers, ciphers, crunching, links, parcels, requests, stand_ins, values};
use crate::program::{Arrival, Host, join_url, name_of};
use crate::simulator::native::{self, Native, list_argument, text_argument};
use crate::simulator::observe::{Agent, synced, with};
use crate::simulator::runtime::scripts;
use crate::simulator::runtime::{callbacks, console, event_loop};
use crate::simulator::schedule::{Priority, Task, Ticket};
use crate::simulator::stop::stop;
use crate::simulator::syntax::Goal;
use crate::trace::{CardId, Guess, Id, LIBRARY_TICK, Level, Limit, Outcome, Source};

const PRIMITIVES: [(&str, Native); 27] = [
    ("now", |_, _, _| Ok(with(|agent| agent.scheduler().performance_now()).into())),
    ("time", |_, _, _| Ok(with(|agent| agent.run.clock.fine_ms()).into())),
    ("block", block),
    ("call", call),
    ("report", |_, args, context| {
        callbacks::report(boa_engine::JsError::from_opaque(args.get_or_undefined(0).clone()), context);
        Ok(JsValue::undefined())
    }),
    ("schedule", schedule),
    ("watch", watch),
    ("show", show),
    ("exceed", |_, args, _| match arguments::name(args, 0) {
        Excess::Connections => stop(Outcome::Stopped(Limit::Connections)),
        Excess::Buffered => stop(Outcome::Stopped(Limit::Buffered)),
    }),
    ("cancel", cancel),
    ("keepAlive", keep_alive),
    ("stateOf", state_of),
    ("microtask", microtask),
    ("nextTick", next_tick),
    ("ambient", |_, _, _| Ok(with(|agent| agent.ambient.clone()).map_or(JsValue::undefined(), Into::into))),
    ("setAmbient", |_, args, _| {
        with(|agent| agent.ambient = args.get_or_undefined(0).as_object());
        Ok(JsValue::undefined())
    }),
    ("on", on),
    ("write", write),
    ("inspect", inspect),
    ("format", |_, args, context| Ok(native::string(&console::format(args, context)?))),
    ("exit", |_, args, context| stop(Outcome::Finished { status: args.get_or_undefined(0).to_i32(context)? })),
    ("unsupported", |_, args, context| stop(Outcome::Unsupported { name: text_argument(args, 0, context)? })),
    ("standIn", |_, args, context| stand_ins::object(&text_argument(args, 0, context)?, context)),
    ("notice", notice),
    ("runScript", run_script),
    ("fileAt", file_at),
    ("builtin", |_, args, context| Ok(super::builtin(&text_argument(args, 0, context)?, context)?.unwrap_or_default())),
];

pub fn host_object(context: &mut Context) -> JsResult<JsObject> {
    let (host, program) = with(|agent| (agent.run.host, agent.run.program.clone()));
    let object = JsObject::with_null_proto();
    native::define_all(&object, &PRIMITIVES, context);
    for more in [
        &values::PRIMITIVES[..],
        &requests::PRIMITIVES,
        &buffers::PRIMITIVES,
        &ciphers::PRIMITIVES,
        &crunching::PRIMITIVES,
        &parcels::PRIMITIVES,
        &links::PRIMITIVES,
    ] {
        native::define_all(&object, more, context);
    }
    native::define(&object, "threadId", with(|agent| agent.run.thread.index()));
    native::define(&object, "kind", native::string(if host == Host::Node { "node" } else { "browser" }));
    let others = program.file_ids().skip(1).filter(|file| program.has_file(*file));
    let files: BTreeMap<String, _> = others.map(|file| (program.file_name(file), program.contents(file))).collect();
    let arrive = |it: &Arrival| json!({ "at_ms": it.at_ms, "kind": format!("{:?}", it.kind).to_lowercase(), "text": it.tidy_text() });
    let mut arrivals: Vec<_> = program.arrivals.iter().collect();
    arrivals.sort_by_key(|arrival| arrival.at_ms);
    let setting = json!({
        "arrivals": arrivals.into_iter().map(arrive).collect::<Vec<_>>(),
        "name": program.name, "source": program.source, "locale": program.locale, "timeZone": program.time_zone,
        "files": files, "within": program.within(), "folder": program.folder, "network": program.network, "answers": program.answers,
    });
    native::define(&object, "program", JsValue::from_json(&setting, context)?);
    event_loop(context).add_primitives(&object, context);
    Ok(object)
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum TaskSource {
    Timer,
    Network,
    Message,
    WindowMessage,
    Dom,
    Close,
    UserBlocking,
    Continuation,
    UserVisible,
    Background,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Blocker {
    Dialog,
    Reply,
    Work,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Excess {
    Connections,
    Buffered,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Stream {
    Stdout,
    Stderr,
}

/// Makes the card that the first argument describes, and returns it with its detail.
pub(super) fn card_argument(args: &[JsValue], context: &mut Context) -> JsResult<(CardId, Option<String>)> {
    let card = args.get_or_undefined(0).to_object(context)?;
    let (api, detail) = (native::peek_text(&card, "api").unwrap_or_default(), native::peek_text(&card, "detail"));
    let callback = card.get(native::key("callback"), context)?;
    Ok((synced(context, |agent, context| agent.api_card(&api, detail.as_deref(), &callback, context)), detail))
}

fn block(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (usual_ns, subject) = (arguments::duration_ns(args, 0, context), text_argument(args, 2, context)?);
    let guess = match arguments::name(args, 1) {
        Blocker::Dialog => Guess::Dialog,
        Blocker::Reply => Guess::Reply,
        Blocker::Work => Guess::File,
    };
    synced(context, |agent, _| {
        let duration_ns = if agent.agenda.has_pending_work() {
            agent.scheduler().assume(guess, &subject, usual_ns, if guess == Guess::File { usual_ns / 3 } else { 0 })
        } else {
            usual_ns
        };
        agent.scheduler().block(duration_ns)
    });
    Ok(JsValue::undefined())
}

fn call(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (callback, arguments) = (args.get_or_undefined(0), list_argument(args, 2, context)?);
    synced(context, |agent, context| agent.reveal_chore(callback, context));
    // Code with no probes, such as an `onclick` attribute, holds the stack although the diagram does not show it.
    let result = callbacks::without_checkpoints(context, |context| {
        callbacks::call(callback, args.get_or_undefined(1), &arguments, context)
    });
    // Node.js drains after its own callback, not after each listener inside it.
    if with(|agent| agent.run.host) == Host::Browser {
        callbacks::checkpoint(context);
    }
    Ok(result)
}

fn schedule(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (card, detail) = card_argument(args, context)?;
    let (source, priority) = match arguments::name(args, 1) {
        TaskSource::Timer => (Source::Timer, Priority::Normal),
        TaskSource::Network => (Source::Network, Priority::Normal),
        TaskSource::Message => (Source::Message, Priority::Normal),
        TaskSource::WindowMessage => (Source::WindowMessage, Priority::Normal),
        TaskSource::Dom => (Source::Dom, Priority::Normal),
        TaskSource::Close => (Source::Close, Priority::Normal),
        TaskSource::UserBlocking => (Source::Scheduler, Priority::UserBlocking),
        TaskSource::Continuation => (Source::Scheduler, Priority::Continuation),
        TaskSource::UserVisible => (Source::Scheduler, Priority::Normal),
        TaskSource::Background => (Source::Scheduler, Priority::Background),
    };
    let mut task = Task::new(source, Some(card), arguments::duration_ns(args, 2, context));
    let port = (!args.get_or_undefined(4).is_undefined()).then(|| arguments::whole_number(args, 4));
    (task.priority, task.list) = (priority, port.unwrap_or(0).into());
    Ok(with(|agent| {
        if source == Source::Dom && task.has_waited() {
            task.delay_ns =
                agent.scheduler().assume(Guess::Chore, detail.as_deref().unwrap_or_default(), task.delay_ns, 0);
        }
        start(task, detail, arguments::function(args, 3), agent)
    })
    .into())
}

pub(super) fn start(mut task: Task, subject: Option<String>, run: JsValue, agent: &mut Agent) -> Ticket {
    task.subject = subject.map(|subject| agent.run.text(&subject));
    agent.start(task, move |context| _ = callbacks::call(&run, &JsValue::undefined(), &[], context))
}

fn show(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let [object, fields] = [0, 1].map(|index| args.get_or_undefined(index).to_object(context));
    let (object, fields) = (object?, fields?);
    with(|agent| agent.show_fields(&object, &fields, context));
    Ok(JsValue::undefined())
}

fn watch(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (card, _) = card_argument(args, context)?;
    Ok(with(|agent| agent.scheduler().park(Task::new(Source::Dom, Some(card), 0))).into())
}

fn cancel(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    if let Some(ticket) = arguments::ticket(args) {
        synced(context, |agent, _| agent.cancel(ticket));
    }
    Ok(JsValue::undefined())
}

fn keep_alive(_: &JsValue, args: &[JsValue], _: &mut Context) -> JsResult<JsValue> {
    if let Some(ticket) = arguments::ticket(args) {
        with(|agent| agent.agenda.keep_alive(ticket, args.get_or_undefined(1).to_boolean()));
    }
    Ok(JsValue::undefined())
}

fn state_of(_: &JsValue, args: &[JsValue], _: &mut Context) -> JsResult<JsValue> {
    Ok(native::string(with(|agent| match arguments::ticket(args) {
        Some(ticket) if agent.agenda.latest == Some(ticket) => "running",
        Some(ticket) if agent.agenda.task(ticket).is_some() => "waiting",
        _ => "over",
    })))
}

fn microtask(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (card, _) = card_argument(args, context)?;
    callbacks::queue_urgent(Source::Microtask, card, arguments::function(args, 1), Vec::new());
    Ok(JsValue::undefined())
}

fn next_tick(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (callback, arguments) = (args.get_or_undefined(0), list_argument(args, 1, context)?);
    let api = if args.get_or_undefined(2).to_boolean() { "process.nextTick" } else { LIBRARY_TICK };
    let card = synced(context, |agent, context| agent.api_card(api, None, callback, context));
    callbacks::queue_urgent(Source::Tick, card, callback.clone(), arguments);
    Ok(JsValue::undefined())
}

fn on(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (hook, handler) = (arguments::name(args, 0), args.get_or_undefined(1).to_object(context)?);
    native::state::<Library>(context).borrow_mut().hooks.insert(hook, handler);
    Ok(JsValue::undefined())
}

fn write(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let level = match arguments::name(args, 0) {
        Stream::Stdout => Level::Log,
        Stream::Stderr => Level::Warning,
    };
    let text = text_argument(args, 1, context)?;
    super::print(level, text, context).map(|()| JsValue::undefined())
}

/// `fileAt(urlPath)`: `{ name, text }`, where `text` is null if the program has no such file.
fn file_at(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let program = with(|agent| agent.run.program.clone());
    let name = name_of(&join_url("", &text_argument(args, 0, context)?).unwrap_or_default(), program.within());
    JsValue::from_json(
        &json!({ "name": name, "text": program.find(&name).map(|file| program.contents(file)) }),
        context,
    )
}

/// `runScript(code, name)`: with probes if the code is that of the program's file of this name.
fn run_script(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (code, program) = (text_argument(args, 0, context)?, with(|agent| agent.run.program.clone()));
    let file = args.get_or_undefined(1).as_string().and_then(|name| program.find(&name.to_std_string_lossy()));
    match file
        .filter(|file| program.text(*file) == code)
        .and_then(|file| with(|agent| agent.load(file, None, &[Goal::Script])).ok())
    {
        Some(script) => scripts::evaluate(&script, context),
        None => scripts::evaluate_unprobed(&code, context),
    }
}

fn inspect(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let depth = console::depth_option(args.get_or_undefined(1), context)?;
    let inspect = if args.get_or_undefined(2).to_boolean() { console::inspect_fully } else { console::inspect };
    Ok(native::string(&inspect(args.get_or_undefined(0), depth, context)?))
}

fn notice(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (kind, subject) = (arguments::name(args, 0), text_argument(args, 1, context)?);
    with(|agent| agent.run.notice(kind, subject));
    Ok(JsValue::undefined())
}
