//! `setTimeout` and `setInterval`, after HTML's timer initialisation steps.

use boa_engine::{Context, JsArgs, JsResult, JsValue};

use rustc_hash::FxHashMap;

use crate::simulator::native::{self, Native};
use crate::simulator::observe::{synced, with};
use crate::simulator::runtime::{callbacks, scripts};
use crate::simulator::schedule::{Task, Ticket};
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
    let code = (!handler.is_callable())
        .then(|| handler.to_string(context))
        .transpose()?
        .map(|code| code.to_std_string_lossy());
    let delay_ns = args.get_or_undefined(1).to_i32(context)?.max(0) as u64 * NS_PER_MS;
    let arguments = args.get(2..).unwrap_or_default().to_vec();
    let card = synced(context, |agent, context| agent.api_card(api, code.as_deref(), &handler, context));
    let action = move |context: &mut Context| match &code {
        // Text that is no script, such as "[object Promise]", is an error only when it runs.
        Some(code) => _ = callbacks::finish(scripts::evaluate_unprobed(code, context), context),
        None => _ = callbacks::call(&handler, &context.global_object().into(), &arguments, context),
    };
    let ticket = with(|agent| {
        let nesting = agent.agenda.nesting;
        let mut task = Task::new(Source::Timer, Some(card), clamp(delay_ns, nesting));
        (task.nesting, task.repeats) = (nesting + 1, api == "setInterval");
        let now_ns = agent.run.clock.fine_ns();
        let ticket = agent.scheduler().hand_over(task, now_ns);
        agent.assign(ticket, action)
    });
    Ok(issue_id(Source::Timer, ticket, context))
}

/// Timers, frame callbacks and idle callbacks each count their ids from 1.
#[derive(Default)]
struct Ids(FxHashMap<Source, Vec<Ticket>>);

pub fn issue_id(source: Source, ticket: Ticket, context: &mut Context) -> JsValue {
    let ids = native::state::<Ids>(context);
    let mut ids = ids.borrow_mut();
    let issued = ids.0.entry(source).or_default();
    issued.push(ticket);
    issued.len().into()
}

pub fn cancel(source: Source, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let index = (args.get_or_undefined(0).to_i32(context)? as usize).wrapping_sub(1);
    if let Some(ticket) =
        { native::state::<Ids>(context).borrow().0.get(&source).and_then(|issued| issued.get(index).copied()) }
    {
        synced(context, |agent, _| agent.cancel(ticket));
    }
    Ok(JsValue::undefined())
}

/// Runs a task. Browsers keep an interval on its original beat, and skip the beats that it missed.
pub fn run(ticket: Ticket, context: &mut Context) {
    let (action, started_ns) = with(|agent| (agent.take(ticket), agent.run.clock.fine_ns()));
    if let Some(action) = action {
        action(context);
    }
    with(|agent| {
        agent.agenda.chore = None;
        agent.scheduler().rearm(ticket, |task| {
            task.delay_ns = clamp(task.delay_ns, task.nesting);
            task.nesting += 1;
            let missed = started_ns.saturating_sub(task.due_ns).checked_div(task.delay_ns).unwrap_or(0);
            task.due_ns += (missed + 1) * task.delay_ns;
        });
    });
    callbacks::checkpoint(context);
}
