//! `setTimeout` and `setInterval`, after HTML's timer initialisation steps.

use boa_engine::{Context, JsArgs, JsResult, JsValue};

use crate::simulator::agenda::{Task, Ticket};
use crate::simulator::engine::native::Native;
use crate::simulator::engine::{synced, with};
use crate::simulator::{callbacks, run};
use crate::trace::{NS_PER_MS, Source};

const CLAMP_ABOVE_NESTING: u32 = 5;
const CLAMP_NS: u64 = 4 * NS_PER_MS;

pub const API: [(&str, Native); 4] = [
    ("setTimeout", |_, args, context| start("setTimeout", args, context)),
    ("setInterval", |_, args, context| start("setInterval", args, context)),
    ("clearTimeout", |_, args, context| cancel(Source::Timer, args, context)),
    ("clearInterval", |_, args, context| cancel(Source::Timer, args, context)),
];

fn clamp(delay_ns: u64, nesting: u32) -> u64 {
    if nesting > CLAMP_ABOVE_NESTING { delay_ns.max(CLAMP_NS) } else { delay_ns }
}

fn start(api: &str, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let handler = args.get_or_undefined(0).clone();
    let code = (!handler.is_callable()).then(|| handler.to_string(context)).transpose()?.map(|code| code.to_std_string_lossy());
    let delay_ns = args.get_or_undefined(1).to_i32(context)?.max(0) as u64 * NS_PER_MS;
    let arguments = args.get(2..).unwrap_or_default().to_vec();
    let card = synced(context, |engine, context| engine.api_card(api, code.as_deref(), &handler, context));
    let action = move |context: &mut Context| match &code {
        // Text that is no script, such as "[object Promise]", is an error only when it runs.
        Some(code) => _ = callbacks::finish(run::evaluate(code, context), context),
        None => _ = callbacks::call(&handler, &context.global_object().into(), &arguments, context),
    };
    Ok(with(|engine| {
        let nesting = engine.agenda.nesting;
        let mut task = Task::new(Source::Timer, Some(card), clamp(delay_ns, nesting), action);
        (task.nesting, task.repeats) = (nesting + 1, api == "setInterval");
        engine.hand_over(task, engine.clock.fine_ns())
    })
    .into())
}

/// An id of another kind of work is ignored.
pub fn cancel(source: Source, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let ticket = args.get_or_undefined(0).to_i32(context)? as Ticket;
    synced(context, |engine, _| {
        if engine.agenda.task(ticket).is_some_and(|task| task.source == source) {
            engine.cancel(ticket);
        }
    });
    Ok(JsValue::undefined())
}

/// Runs a task. Browsers keep an interval on its original beat, and skip the beats that it missed.
pub fn run(ticket: Ticket, context: &mut Context) {
    let (action, started_ns) = with(|engine| (engine.take(ticket), engine.clock.fine_ns()));
    action.inspect(|action| action(context));
    with(|engine| {
        engine.agenda.chore = None;
        engine.rearm(ticket, |task| {
            task.delay_ns = clamp(task.delay_ns, task.nesting);
            task.nesting += 1;
            let missed = started_ns.saturating_sub(task.due_ns).checked_div(task.delay_ns).unwrap_or(0);
            task.due_ns += (missed + 1) * task.delay_ns;
        });
    });
    callbacks::checkpoint(context);
}
