//! The browser: HTML's event loop, the window and the document.

mod dom;
mod frames;
mod page;
mod timers;
mod worker;

use boa_engine::{Context, JsObject, JsValue, NativeFunction};

use super::observe::{with, with_scheduler};
use super::runtime::library::{self, Hook};
use super::runtime::workers::Entry;
use super::runtime::{EventLoop, callbacks, modules};
use super::schedule::frames::Frames;
use super::schedule::turns::{self, Next};
use super::schedule::{Priority, Task};
use crate::simulator::native::{self, Native};
use crate::trace::{FRAME_NS, LONG_TASK_NS, NS_PER_MS, Outcome, Source};

pub struct Browser;

impl EventLoop for Browser {
    /// https://html.spec.whatwg.org/#event-loop-processing-model
    fn run(&self, context: &mut Context) -> Outcome {
        make_window(context);
        let frames = native::state::<Frames>(context);
        frames.replace(with(|agent| Frames::new(&agent.run.choices)));
        if let Err(outcome) = page::load(context) {
            return outcome;
        }
        report_if_long(0, context);
        with(|agent| agent.agenda.drift.stall(agent.run.clock.now_ns));
        let dom = native::state::<dom::Dom>(context);
        loop {
            dom.borrow_mut().show_held_frames();
            let (wanted_ns, is_parsing) = (dom.borrow().frame_wanted_ns(), page::is_parsing(context));
            let Some(next) =
                with_scheduler(|scheduler| turns::pick(scheduler, &mut frames.borrow_mut(), wanted_ns, is_parsing))
            else {
                dom.borrow_mut().paint_ending();
                return Outcome::Finished { status: 0 };
            };
            if next == Next::Again {
                continue;
            }
            // A frame takes the place of the animation's own on that beat.
            let idle_until_ns =
                with(|agent| agent.run.clock.now_ns).saturating_sub(if next == Next::Frame { FRAME_NS / 2 } else { 0 });
            dom.borrow_mut().begin_turn(idle_until_ns);
            let started_ns = with(|agent| agent.run.clock.now_ns);
            match next {
                Next::Task(ticket) => timers::run(ticket, context),
                Next::Frame => frames::render(context),
                Next::IdlePeriod => with_scheduler(|scheduler| frames.borrow_mut().start_idle_period(scheduler)),
                Next::Again => {}
            }
            report_if_long(started_ns, context);
        }
    }

    fn run_worker(&self, entry: &Entry, context: &mut Context) -> Outcome {
        worker::run(entry, context)
    }

    /// https://html.spec.whatwg.org/#perform-a-microtask-checkpoint
    fn checkpoint(&self, context: &mut Context) {
        callbacks::drain_microtasks(context);
        modules::report_failures(context);
        for promise in with(|agent| std::mem::take(&mut agent.promises.handled_late)) {
            post_chore("rejectionhandled", move |context| callbacks::notify_handled_late(promise, context));
        }
        // The task reports those that still have no handler when it runs.
        let newest = with(|agent| agent.promises.take_news_of_rejections());
        if let Some(newest) = newest {
            post_chore("unhandledrejection", move |context| {
                for (promise, rejection) in callbacks::take_unhandled(newest) {
                    with(|agent| agent.reveal_chore(&JsValue::undefined(), context));
                    if !callbacks::offer_rejection(promise, &rejection, context) {
                        callbacks::print_uncaught(&rejection[1], true, context);
                    }
                }
            });
        }
    }

    /// The page goes on.
    fn after_uncaught(&self, _: bool, _: &mut Context) {}

    fn add_primitives(&self, host: &JsObject, context: &mut Context) {
        if !with(|agent| agent.run.is_worker()) {
            native::define(host, "dom", dom::dom_object(context));
        }
    }
}

fn report_if_long(started_ns: u64, context: &mut Context) {
    let duration_ns = with(|agent| agent.run.clock.now_ns) - started_ns;
    if duration_ns >= LONG_TASK_NS {
        let args = [started_ns, duration_ns].map(|ns| (ns as f64 / NS_PER_MS as f64).into());
        callbacks::finish(library::call_hook(Hook::LongTask, &args, context), context);
    }
}

fn make_window(context: &mut Context) {
    native::define(&context.global_object(), "window", context.global_object());
    make_global("Window", &frames::API, context);
}

/// What a window and a worker both have, and `more`.
fn make_global(tag: &str, more: &[(&str, Native)], context: &mut Context) {
    let global = context.global_object();
    native::define(&global, "self", global.clone());
    native::set_tag(&global, tag);
    // Only a page that is isolated across origins has it.
    let _ = global.delete_property_or_throw(native::key("SharedArrayBuffer"), context);
    let shared: [(&str, Native); 1] = [("queueMicrotask", callbacks::queue_microtask)];
    for (name, body) in timers::API.into_iter().chain(more.iter().copied()).chain(shared) {
        native::define(&global, name, window_method(name, body, context));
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

fn post_chore(name: &'static str, action: impl Fn(&mut Context) + 'static) {
    post_chore_as(name, Priority::Normal, false, action);
}

/// A task of the browser's own, which shows on the diagram only if it reaches the program.
fn post_chore_as(name: &'static str, priority: Priority, is_unseen: bool, action: impl Fn(&mut Context) + 'static) {
    let mut task = Task::new(Source::Dom, None, 0);
    (task.priority, task.is_unseen) = (priority, is_unseen);
    let action = move |context: &mut Context| {
        with(|agent| agent.agenda.chore = Some((Source::Dom, name)));
        action(context);
    };
    with(|agent| agent.start(task, action));
}
