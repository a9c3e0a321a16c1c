//! The browser: HTML's processing model, with Chromium's habits where the standard leaves a choice.

mod dom;
mod frames;
mod page;
mod paint;
mod selectors;
mod timers;

use boa_engine::{Context, JsObject, JsValue, NativeFunction};

pub use dom::dom_object;
use frames::Frames;

use super::agenda::{Task, Ticket};
use super::engine::native::Native;
use super::engine::{Engine, native, with};
use super::{callbacks, modules, races};
use crate::trace::{NS_PER_MS, Outcome, Possibility, Reason, Source};

/// A task this near may well come before the browser notices that it is idle.
const IDLE_SLACK_NS: u64 = 16 * NS_PER_MS;

#[derive(Clone, Copy, PartialEq)]
enum Next {
    Task(Ticket),
    Frame,
    IdlePeriod,
}

pub fn run(context: &mut Context) -> Outcome {
    let global = context.global_object();
    for name in ["window", "self"] {
        native::define(&global, name, global.clone());
    }
    native::set_tag(&global, "Window");
    // Only a page that is isolated across origins has it.
    let _ = global.delete_property_or_throw(native::key("SharedArrayBuffer"), context);
    let shared: [(&str, Native); 1] = [("queueMicrotask", callbacks::queue_microtask)];
    for (name, body) in timers::API.into_iter().chain(frames::API).chain(shared) {
        native::define(&global, name, window_method(name, body, context));
    }
    let frames = native::state::<Frames>(context);
    frames.replace(with(|engine| Frames::new(&engine.choices)));
    if let Err(outcome) = page::load(context) {
        return outcome;
    }
    with(|engine| engine.agenda.drift.stall(engine.clock.now_ns));
    loop {
        let changed_ns = page::changed_ns(context);
        let is_parsing = page::is_parsing(context);
        let next = with(|engine| pick(engine, &mut frames.borrow_mut(), changed_ns, is_parsing));
        match next {
            Some(Next::Task(ticket)) => timers::run(ticket, context),
            Some(Next::Frame) => frames::render(context),
            Some(Next::IdlePeriod) => with(|engine| frames.borrow_mut().start_idle_period(engine)),
            None => return Outcome::Finished { status: 0 },
        }
    }
}

/// Such a function can be called by itself, but not as another object's method.
fn window_method(name: &str, body: Native, context: &Context) -> JsObject {
    let checked = NativeFunction::from_copy_closure(move |this, args, context| {
        if this.is_null_or_undefined() || this.as_object() == Some(context.global_object()) {
            body(this, args, context)
        } else {
            Err(native::type_error("Illegal invocation"))
        }
    });
    native::function(name, 1, checked, context)
}

/// Chooses what the loop does next, and waits until it can.
fn pick(engine: &mut Engine, frames: &mut Frames, changed_ns: Option<u64>, is_parsing: bool) -> Option<Next> {
    let now_ns = engine.clock.now_ns;
    let agenda = &engine.agenda;
    let heads = agenda.heads();
    let first = heads.first().copied().or_else(|| agenda.waiting().next());
    let option =
        |source: Source, next: Next, at_ns: u64| (Possibility { source, reason: Reason::Sources }, (next, at_ns));
    let as_option = |(ticket, reason): (Ticket, Reason)| {
        let task = agenda.task(ticket)?;
        Some((Possibility { source: task.source, reason }, (Next::Task(ticket), task.due_ns.max(now_ns))))
    };
    let task = first.and_then(|first| as_option((first, Reason::Sources)));
    let task_ns = task.map_or(u64::MAX, |(_, (_, at_ns))| at_ns);
    let rivals = || first.into_iter().flat_map(|first| races::rivals(agenda, first)).filter_map(as_option);
    let has_callbacks = agenda.ready(Source::Frame).next().is_some();
    let window = frames.window(now_ns, has_callbacks, changed_ns).filter(|_| !is_parsing);
    let frame_ns = window.as_ref().map_or(u64::MAX, |window| window.usual_ns);
    // A frame that runs no callback cannot change the output, so its time is no question.
    let early_frame =
        window.as_ref().filter(|_| has_callbacks).map(|window| option(Source::Frame, Next::Frame, window.earliest_ns));
    let idle = frames
        .idle_start_ns(now_ns)
        .filter(|_| heads.is_empty())
        .map(|at_ns| option(Source::Idle, Next::IdlePeriod, at_ns));
    let input_first = task.is_some_and(|(task, _)| task.source == Source::User) && task_ns <= frame_ns;

    let mut options = Vec::new();
    match (idle, window) {
        (Some(idle @ (_, (_, idle_ns))), _) if idle_ns < task_ns.min(frame_ns) => {
            options.push(idle);
            options.extend(task.filter(|_| task_ns <= idle_ns + IDLE_SLACK_NS).into_iter().chain(early_frame));
        }
        (_, Some(window)) if frame_ns <= task_ns && !input_first => {
            options.push(option(Source::Frame, Next::Frame, frame_ns));
            if has_callbacks {
                options.extend(task.filter(|_| task_ns <= window.latest_ns).into_iter().chain(idle));
                options.extend(rivals().filter(|_| task_ns <= window.latest_ns));
            }
        }
        _ => {
            options.extend(task.into_iter().chain(rivals()));
            options.extend(early_frame.filter(|(_, (_, at_ns))| *at_ns <= task_ns));
        }
    }
    let (next, at_ns) = engine.choose(options)?;
    engine.idle_until(at_ns);
    Some(next)
}

/// HTML's microtask checkpoint.
pub fn checkpoint(context: &mut Context) {
    callbacks::drain_microtasks(context);
    modules::report_failures(context);
    for promise in with(|engine| std::mem::take(&mut engine.promises.handled_late)) {
        post_chore("rejectionhandled", move |context| callbacks::notify_handled_late(promise, context));
    }
    // The task reports those that still have no handler when it runs.
    let newest = with(|engine| engine.promises.take_news_of_rejections());
    if let Some(newest) = newest {
        post_chore("unhandledrejection", move |context| {
            for (promise, rejection) in callbacks::take_unhandled(newest) {
                with(|engine| engine.reveal_chore(&JsValue::undefined(), context));
                if !callbacks::offer_rejection(promise, &rejection, context) {
                    callbacks::print_uncaught(&rejection[1], true, context);
                }
            }
        });
    }
}

fn post_chore(name: &'static str, action: impl Fn(&mut Context) + 'static) {
    with(|engine| engine.post(chore(name, action)));
}

/// A task of the browser's own, which shows on the diagram only if it reaches the program.
fn chore(name: &'static str, action: impl Fn(&mut Context) + 'static) -> Task {
    Task::new(Source::Dom, None, 0, move |context| {
        with(|engine| engine.agenda.chore = Some((Source::Dom, name)));
        action(context);
    })
}
