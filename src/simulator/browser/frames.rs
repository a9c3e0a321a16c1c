//! Frame callbacks and idle callbacks.

use boa_engine::object::ObjectInitializer;
use boa_engine::property::Attribute;
use boa_engine::{Context, JsArgs, JsResult, JsValue, NativeFunction, js_string};

use super::{page, timers};
use crate::simulator::native::{self, Native};
use crate::simulator::observe::{synced, with};
use crate::simulator::runtime::callbacks;
use crate::simulator::schedule::Task;
use crate::simulator::schedule::frames::{FRAME_NS, Frames};
use crate::trace::{Event, Guess, NS_PER_MS, Record, Source};

pub const API: [(&str, Native); 4] = [
    ("requestAnimationFrame", request_frame),
    ("cancelAnimationFrame", |_, args, context| timers::cancel(Source::Frame, args, context)),
    ("requestIdleCallback", request_idle),
    ("cancelIdleCallback", |_, args, context| timers::cancel(Source::Idle, args, context)),
];

/// HTML's "update the rendering": the frame callbacks requested so far, then the paint.
pub fn render(context: &mut Context) {
    let (now_ns, requested) =
        with(|agent| (agent.run.clock.fine_ns(), agent.agenda.ready(Source::Frame).collect::<Vec<_>>()));
    native::state::<Frames>(context).borrow_mut().begin_frame(now_ns);
    requested.into_iter().for_each(|ticket| callbacks::run_task(ticket, context));
    let view = page::paint(context);
    with(|agent| {
        if let Some(view) = view {
            agent.run.record(Record::Paint(view));
        }
        agent.step(Event::Render);
    });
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
