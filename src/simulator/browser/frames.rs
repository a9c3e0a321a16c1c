//! Frame callbacks and idle callbacks.

use boa_engine::object::ObjectInitializer;
use boa_engine::property::Attribute;
use boa_engine::{Context, JsArgs, JsResult, JsValue, NativeFunction, js_string};

use super::dom::Dom;
use super::timers;
use crate::simulator::native::{self, Native};
use crate::simulator::observe::{synced, with};
use crate::simulator::runtime::callbacks;
use crate::simulator::runtime::library::{self, Hook};
use crate::simulator::schedule::Task;
use crate::simulator::schedule::frames::Frames;
use crate::trace::{Event, FRAME_NS, Guess, NS_PER_MS, Source};

pub const API: [(&str, Native); 4] = [
    ("requestAnimationFrame", request_frame),
    ("cancelAnimationFrame", |_, args, context| timers::cancel(Source::Frame, args, context)),
    ("requestIdleCallback", request_idle),
    ("cancelIdleCallback", |_, args, context| timers::cancel(Source::Idle, args, context)),
];

/// https://html.spec.whatwg.org/#update-the-rendering
pub fn render(context: &mut Context) {
    let dom = native::state::<Dom>(context);
    native::state::<Frames>(context).borrow_mut().begin_frame(with(|agent| agent.run.clock.fine_ns()));
    if dom.borrow_mut().begin_frame() {
        ["scroll", "animation", "animation event"].into_iter().for_each(|stage| run_stage(stage, context));
    }
    let requested = with(|agent| agent.agenda.ready(Source::Frame).collect::<Vec<_>>());
    requested.into_iter().for_each(|ticket| callbacks::run_task(ticket, context));
    dom.borrow_mut().style_and_lay_out();
    if dom.borrow().is_observed() {
        ["ResizeObserver", "IntersectionObserver"].into_iter().for_each(|stage| run_stage(stage, context));
    }
    dom.borrow_mut().paint();
    with(|agent| agent.step(Event::Render));
}

/// The host library's part of a frame, which gets a card if it reaches the program.
fn run_stage(stage: &'static str, context: &mut Context) {
    with(|agent| (agent.agenda.chore, agent.agenda.running) = (Some((Source::Frame, stage)), None));
    let result = library::require("dom/frame", context)
        .and_then(|_| library::call_hook(Hook::Frame, &[native::string(stage)], context));
    callbacks::finish(result, context);
    with(|agent| agent.agenda.chore = None);
    callbacks::checkpoint(context);
}

fn request_frame(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let callback = callbacks::function_argument(args, "requestAnimationFrame")?.clone();
    let frames = native::state::<Frames>(context);
    let ticket = synced(context, |agent, context| {
        frames.borrow_mut().wanted_ns.get_or_insert(agent.run.clock.now_ns);
        agent.run.assume_throughout(Guess::Frames, FRAME_NS);
        let card = agent.api_card("requestAnimationFrame", None, &callback, context);
        agent.start(Task::new(Source::Frame, Some(card), 0), move |context| {
            with(|agent| agent.run.clock.read_ns = frames.borrow().last_ns);
            let time_ms = frames.borrow().last_ns.unwrap_or(0) as f64 / NS_PER_MS as f64;
            callbacks::call(&callback, &JsValue::undefined(), &[time_ms.into()], context);
        })
    });
    Ok(timers::issue_id(Source::Frame, ticket, context))
}

fn request_idle(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let callback = callbacks::function_argument(args, "requestIdleCallback")?.clone();
    let timeout =
        args.get_or_undefined(1).as_object().map(|options| options.get(js_string!("timeout"), context)).transpose()?;
    let timeout_ns = timeout
        .filter(|timeout| !timeout.is_undefined())
        .map_or(Ok(0), |timeout| native::duration_ns(&timeout, context))?;
    let ticket = synced(context, |agent, context| {
        let (card, start_ns) =
            (agent.api_card("requestIdleCallback", None, &callback, context), agent.run.clock.now_ns);
        agent.run.assume_throughout(Guess::Idle, 0);
        let expiry_ns = if timeout_ns > 0 { start_ns + timeout_ns } else { u64::MAX };
        let task = Task::new(Source::Idle, Some(card), timeout_ns);
        let ticket =
            if timeout_ns > 0 { agent.scheduler().hand_over(task, start_ns) } else { agent.scheduler().park(task) };
        agent.assign(ticket, move |context| {
            let deadline = idle_deadline(expiry_ns, context);
            callbacks::call(&callback, &JsValue::undefined(), &[deadline], context);
        })
    });
    native::state::<Frames>(context).borrow_mut().await_idle_period(ticket, with(|agent| agent.run.clock.now_ns));
    Ok(timers::issue_id(Source::Idle, ticket, context))
}

fn idle_deadline(expiry_ns: u64, context: &mut Context) -> JsValue {
    let did_time_out = with(|agent| agent.run.clock.now_ns) >= expiry_ns;
    let end_ns = if did_time_out { 0 } else { native::state::<Frames>(context).borrow().idle_deadline_ns };
    let remaining = NativeFunction::from_copy_closure(move |_, _, _| {
        let left_ms = end_ns as f64 / NS_PER_MS as f64 - with(|agent| agent.scheduler().performance_now());
        Ok(((left_ms.clamp(0.0, 50.0) * 10.0).round() / 10.0).into())
    });
    ObjectInitializer::new(context)
        .function(remaining, js_string!("timeRemaining"), 0)
        .property(js_string!("didTimeout"), did_time_out, Attribute::all())
        .build()
        .into()
}
