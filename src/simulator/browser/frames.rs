//! Rendering opportunities and idle periods.

use boa_engine::object::ObjectInitializer;
use boa_engine::property::Attribute;
use boa_engine::{Context, JsArgs, JsResult, JsValue, NativeFunction, js_string};

use super::{page, timers};
use crate::simulator::agenda::{Priority, Task, Ticket};
use crate::simulator::choices::Choices;
use crate::simulator::engine::native::{self, Native};
use crate::simulator::engine::{Engine, synced, with};
use crate::simulator::{callbacks, run};
use crate::trace::{Event, Guess, NS_PER_MS, Record, Source};

const FRAME_NS: u64 = 16_700_000;
const QUICKEST_FRAME_NS: u64 = 4 * NS_PER_MS;
const FRAME_JITTER_NS: u64 = 2 * NS_PER_MS;
const LONGEST_IDLE_NS: u64 = 50 * NS_PER_MS;

pub const API: [(&str, Native); 4] = [
    ("requestAnimationFrame", request_frame),
    ("cancelAnimationFrame", |_, args, context| timers::cancel(Source::Frame, args, context)),
    ("requestIdleCallback", request_idle),
    ("cancelIdleCallback", |_, args, context| timers::cancel(Source::Idle, args, context)),
];

#[derive(Default)]
pub struct Frames {
    interval_ns: u64,
    /// How long the first frame, and each idle period, is held back to see whether that matters.
    first_delay_ns: u64,
    idle_delay_ns: u64,
    /// The screen's beat is unknown, so one frame may come up to a whole interval early.
    has_come_early: bool,
    last_ns: Option<u64>,
    /// Since when a frame has been wanted.
    wanted_ns: Option<u64>,
    /// The first script and a user's input are followed by a frame at once.
    pub is_prompt: bool,
    idle_callbacks: Vec<Ticket>,
    idle_deadline_ns: u64,
    /// The earliest that the next idle period starts.
    idle_from_ns: u64,
}

/// When the next frame can come.
pub struct Window {
    pub earliest_ns: u64,
    pub usual_ns: u64,
    pub latest_ns: u64,
}

impl Frames {
    pub fn new(choices: &Choices) -> Self {
        let changed =
            |guess, usual_ns, least_ns| choices.change_of(guess).map_or(usual_ns, |it| it.apply(usual_ns, least_ns));
        Self {
            interval_ns: changed(Guess::Frames, FRAME_NS, QUICKEST_FRAME_NS),
            first_delay_ns: changed(Guess::Frames, 0, 0),
            idle_delay_ns: changed(Guess::Idle, 0, 0),
            is_prompt: true,
            ..Self::default()
        }
    }

    pub fn window(&mut self, now_ns: u64, has_callbacks: bool, changed_ns: Option<u64>) -> Option<Window> {
        self.wanted_ns = self.wanted_ns.filter(|_| has_callbacks).into_iter().chain(changed_ns).min();
        let (wanted_ns, interval_ns) = (self.wanted_ns?, self.interval_ns);
        let beat_ns = self.last_ns.unwrap_or(0);
        let after_last_ns = self.last_ns.map_or(self.first_delay_ns, |last_ns| last_ns + interval_ns);
        let on_beat_ns = beat_ns + wanted_ns.saturating_sub(beat_ns).div_ceil(interval_ns) * interval_ns;
        let usual_ns = if self.is_prompt { wanted_ns } else { on_beat_ns }.max(after_last_ns).max(now_ns);
        let lead_ns = if self.has_come_early { FRAME_JITTER_NS } else { interval_ns - FRAME_JITTER_NS };
        let earliest_ns = after_last_ns.saturating_sub(lead_ns).max(now_ns);
        Some(Window { earliest_ns, usual_ns, latest_ns: usual_ns + interval_ns })
    }

    fn await_idle_period(&mut self, callback: Ticket, now_ns: u64) {
        if self.idle_callbacks.is_empty() {
            self.idle_from_ns = now_ns + self.idle_delay_ns;
        }
        self.idle_callbacks.push(callback);
    }

    /// Callbacks requested during an idle period wait for the next one.
    pub fn idle_start_ns(&self, now_ns: u64) -> Option<u64> {
        (!self.idle_callbacks.is_empty()).then_some(self.idle_deadline_ns.max(self.idle_from_ns).max(now_ns))
    }

    pub fn start_idle_period(&mut self, engine: &mut Engine) {
        let now_ns = engine.clock.now_ns;
        for ticket in self.idle_callbacks.drain(..) {
            engine.release_as(ticket, |task| {
                (task.priority, task.delay_ns, task.due_ns) = (Priority::Background, 0, now_ns)
            });
        }
        let frame_ns = self.window(now_ns, true, None).map(|window| window.usual_ns);
        self.idle_deadline_ns =
            [engine.agenda.next_due_ns(), frame_ns].into_iter().flatten().fold(now_ns + LONGEST_IDLE_NS, u64::min);
    }
}

/// HTML's "update the rendering": the frame callbacks requested so far, then the paint.
pub fn render(context: &mut Context) {
    let (now_ns, requested) =
        with(|engine| (engine.clock.fine_ns(), engine.agenda.ready(Source::Frame).collect::<Vec<_>>()));
    let frames = native::state::<Frames>(context);
    frames.replace_with(|old| Frames {
        has_come_early: old.has_come_early
            || old.last_ns.is_some_and(|last_ns| now_ns + FRAME_JITTER_NS < last_ns + old.interval_ns),
        last_ns: Some(now_ns),
        wanted_ns: None,
        is_prompt: false,
        ..std::mem::take(old)
    });
    requested.into_iter().for_each(|ticket| callbacks::run_task(ticket, context));
    let view = page::paint(context);
    with(|engine| {
        view.into_iter().for_each(|view| engine.record(Record::Paint(view)));
        engine.step(Event::Render);
    });
}

fn request_frame(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let callback = callbacks::function_argument(args, "requestAnimationFrame")?.clone();
    let frames = native::state::<Frames>(context);
    let ticket = synced(context, |engine, context| {
        frames.borrow_mut().wanted_ns.get_or_insert(engine.clock.now_ns);
        engine.assume_throughout(Guess::Frames, FRAME_NS);
        let card = engine.api_card("requestAnimationFrame", None, &callback, context);
        engine.post(Task::new(Source::Frame, Some(card), 0, move |context| {
            with(|engine| engine.clock.read_ns = frames.borrow().last_ns);
            let time_ms = frames.borrow().last_ns.unwrap_or(0) as f64 / NS_PER_MS as f64;
            callbacks::call(&callback, &JsValue::undefined(), &[time_ms.into()], context);
        }))
    });
    Ok(timers::issue_id(Source::Frame, ticket, context))
}

fn request_idle(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let callback = callbacks::function_argument(args, "requestIdleCallback")?.clone();
    let timeout =
        args.get_or_undefined(1).as_object().map(|options| options.get(js_string!("timeout"), context)).transpose()?;
    let timeout_ns = run::duration_argument(
        timeout.filter(|timeout| !timeout.is_undefined()).or(Some(0.into())).as_slice(),
        0,
        context,
    )?;
    let ticket = synced(context, |engine, context| {
        let (card, start_ns) = (engine.api_card("requestIdleCallback", None, &callback, context), engine.clock.now_ns);
        engine.assume_throughout(Guess::Idle, 0);
        let expiry_ns = if timeout_ns > 0 { start_ns + timeout_ns } else { u64::MAX };
        let task = Task::new(Source::Idle, Some(card), timeout_ns, move |context| {
            let deadline = idle_deadline(expiry_ns, context);
            callbacks::call(&callback, &JsValue::undefined(), &[deadline], context);
        });
        if timeout_ns > 0 { engine.hand_over(task, start_ns) } else { engine.park(task) }
    });
    native::state::<Frames>(context).borrow_mut().await_idle_period(ticket, with(|engine| engine.clock.now_ns));
    Ok(timers::issue_id(Source::Idle, ticket, context))
}

fn idle_deadline(expiry_ns: u64, context: &mut Context) -> JsValue {
    let did_time_out = with(|engine| engine.clock.now_ns) >= expiry_ns;
    let end_ns = if did_time_out { 0 } else { native::state::<Frames>(context).borrow().idle_deadline_ns };
    let remaining = NativeFunction::from_copy_closure(move |_, _, _| {
        let left_ms = end_ns as f64 / NS_PER_MS as f64 - with(Engine::performance_now);
        Ok(((left_ms.clamp(0.0, 50.0) * 10.0).round() / 10.0).into())
    });
    ObjectInitializer::new(context)
        .function(remaining, js_string!("timeRemaining"), 0)
        .property(js_string!("didTimeout"), did_time_out, Attribute::all())
        .build()
        .into()
}
