//! Calling into the program from the host: errors are reported, and microtasks drain once the stack is empty.

use boa_engine::{Context, JsArgs, JsError, JsResult, JsValue};

use super::agenda::Ticket;
use super::engine::{self, errors, native, shield, synced, with};
use super::library::{self, Hook};
use super::{browser, console, node};
use crate::program::Host;
use crate::trace::*;

/// Calls a callback, and reports what it throws.
pub fn call(callback: &JsValue, this: &JsValue, args: &[JsValue], context: &mut Context) -> JsValue {
    let result = callback
        .as_callable()
        .ok_or_else(|| native::type_error("The callback is not a function"))
        .and_then(|callback| shield::call(&callback, this, args, context));
    finish(result, context)
}

/// Ends a script or a callback.
pub fn finish(result: JsResult<JsValue>, context: &mut Context) -> JsValue {
    let value = result.unwrap_or_else(|error| {
        report(error, context);
        JsValue::undefined()
    });
    synced(context, |_, _| value)
}

/// Runs a task, and the microtasks that it leaves.
pub fn run_task(ticket: Ticket, context: &mut Context) {
    if let Some(action) = with(|engine| engine.take(ticket)) {
        action(context);
        with(|engine| engine.agenda.chore = None);
        checkpoint(context);
    }
}

/// Runs everything in the microtask queue, including what is added meanwhile.
pub fn drain_microtasks(context: &mut Context) {
    while let Some((job, action)) = with(|engine| engine.take_urgent(Queue::Microtasks)) {
        action(job, context);
    }
}

/// Does nothing while the program is on the stack, or inside another checkpoint.
pub fn checkpoint(context: &mut Context) {
    let (host, turn, can_run) =
        with(|engine| (engine.host, engine.agenda.turn, engine.stack_is_empty() && !engine.agenda.in_checkpoint));
    if !can_run {
        return;
    }
    without_checkpoints(
        context,
        match host {
            Host::Browser => browser::checkpoint,
            Host::Node => node::checkpoint,
        },
    );
    context.clear_kept_objects();
    with(|engine| {
        if let Some(job) = engine.agenda.running.filter(|_| engine.agenda.turn != turn) {
            engine.record(Record::Continue(job));
        }
    });
}

pub fn without_checkpoints<T>(context: &mut Context, action: impl FnOnce(&mut Context) -> T) -> T {
    let outer = with(|engine| std::mem::replace(&mut engine.agenda.in_checkpoint, true));
    let result = action(context);
    with(|engine| engine.agenda.in_checkpoint = outer);
    result
}

pub fn queue_urgent(source: Source, card: CardId, run: JsValue, args: Vec<JsValue>) {
    let job = Job { source, card: Some(card), trigger: Trigger::Direct };
    with(|engine| {
        let ambient = engine.agenda.ambient.clone();
        let action = move |_, context: &mut Context| {
            with(|engine| engine.agenda.ambient = ambient);
            call(&run, &JsValue::undefined(), &args, context);
        };
        engine.queue_urgent(job, Box::new(action))
    });
}

pub fn queue_microtask(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let callback = function_argument(args, "queueMicrotask")?;
    let card = synced(context, |engine, context| engine.api_card("queueMicrotask", None, callback, context));
    queue_urgent(Source::Microtask, card, callback.clone(), Vec::new());
    Ok(JsValue::undefined())
}

pub fn function_argument<'a>(args: &'a [JsValue], api: &str) -> JsResult<&'a JsValue> {
    let callback = args.get_or_undefined(0);
    match with(|engine| engine.host) {
        _ if callback.is_callable() => Ok(callback),
        Host::Browser => Err(native::type_error(format!(
            "Failed to execute '{api}' on 'Window': parameter 1 is not of type 'Function'."
        ))),
        Host::Node => Err(native::type_error(format!(
            "The \"callback\" argument must be of type function. Received {}",
            callback.display()
        ))),
    }
}

#[derive(Default)]
struct Reporting {
    /// Set while the `error` hook runs, so that an error in a listener cannot call it again.
    is_in_hook: bool,
    errors: u32,
}

/// Runs `action`, and returns whether it let an exception go uncaught.
pub fn throws(context: &mut Context, action: impl FnOnce(&mut Context)) -> bool {
    let reporting = native::state::<Reporting>(context);
    let before = reporting.borrow().errors;
    action(context);
    reporting.borrow().errors != before
}

pub fn report(error: JsError, context: &mut Context) {
    let thrown = errors::thrown_value(error, context);
    report_value(&thrown, false, context);
}

/// Offers an uncaught exception to the program's listeners, then prints it. Under Node.js it ends the process.
pub fn report_value(thrown: &JsValue, from_promise: bool, context: &mut Context) {
    let (host, (line, column)) =
        with(|engine| (engine.host, engine.current_site().map_or((0, 0), |site| engine.line_and_column(site))));
    synced(context, |engine, _| engine.confirm_suspicion(NoticeKind::OtherHost));
    let reporting = native::state::<Reporting>(context);
    reporting.borrow_mut().errors += 1;
    let is_nested = std::mem::replace(&mut reporting.borrow_mut().is_in_hook, true);
    let args = [thrown.clone(), line.into(), column.into(), from_promise.into()];
    let outcome = if is_nested {
        Ok(JsValue::undefined())
    } else {
        without_checkpoints(context, |context| library::call_hook(Hook::Error, &args, context))
    };
    reporting.borrow_mut().is_in_hook = is_nested;
    match outcome {
        Ok(handled) if handled.to_boolean() => {}
        Ok(_) => {
            print_uncaught(thrown, from_promise, context);
            if host == Host::Node {
                node::exit(Some(1), context);
            }
        }
        Err(error) => {
            print_uncaught(&errors::thrown_value(error, context), false, context);
            if host == Host::Node {
                engine::stop(Outcome::Finished { status: 7 });
            }
        }
    }
}

pub fn print_uncaught(thrown: &JsValue, from_promise: bool, context: &mut Context) {
    let prefix = if from_promise { "Uncaught (in promise)" } else { "Uncaught" };
    let text = console::inspect(thrown, Some(2), context).unwrap_or_default();
    synced(context, |engine, _| engine.print(Level::Uncaught, format!("{prefix} {text}\n")));
}

/// The rejections up to the `newest`-th that still have no handler, oldest first, each with its promise and reason.
pub fn take_unhandled(newest: u32) -> Vec<(ObjectId, [JsValue; 2])> {
    with(|engine| {
        let mut promises: Vec<(ObjectId, u32)> =
            engine.promises.unhandled.extract_if(|_, order| *order <= newest).collect();
        promises.sort_by_key(|(_, order)| *order);
        promises.into_iter().map(|(promise, _)| (promise, engine.rejection(promise))).collect()
    })
}

/// Marks a rejection as unhandled, and returns whether a listener dealt with it.
pub fn offer_rejection(promise: ObjectId, rejection: &[JsValue; 2], context: &mut Context) -> bool {
    with(|engine| {
        engine.promises.reported.insert(promise);
        engine.step(Event::Unhandled(promise));
    });
    finish(library::call_hook(Hook::UnhandledRejection, rejection, context), context).to_boolean()
}

pub fn notify_handled_late(promise: ObjectId, context: &mut Context) {
    let rejection = with(|engine| engine.rejection(promise));
    finish(library::call_hook(Hook::RejectionHandled, &rejection, context), context);
}
