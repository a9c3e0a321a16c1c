//! Calling into the program from the host: errors are reported, and microtasks drain once the stack is empty.

use boa_engine::{Context, JsArgs, JsError, JsResult, JsValue};

use super::library::{self, Hook};
use super::{console, event_loop};
use crate::program::Host;
use crate::simulator::native;
use crate::simulator::observe::{call_shielded, errors, folding, synced, with};
use crate::simulator::schedule::Ticket;
use crate::trace::*;

/// Calls a callback, and reports what it throws.
pub fn call(callback: &JsValue, this: &JsValue, args: &[JsValue], context: &mut Context) -> JsValue {
    let result = callback
        .as_callable()
        .ok_or_else(|| native::type_error("The callback is not a function"))
        .and_then(|callback| call_shielded(&callback, this, args, context));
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
    if let Some(action) = with(|agent| agent.take(ticket)) {
        action(context);
        with(|agent| agent.agenda.chore = None);
        checkpoint(context);
    }
}

/// Runs the first microtask or tick, if there is one.
pub fn run_next(queue: Queue, context: &mut Context) -> bool {
    let Some((job, action)) = with(|agent| agent.take_urgent(queue)) else { return false };
    if let Err(error) = action(job, context) {
        finish(Err(error), context);
    }
    folding::publish(context);
    true
}

/// Runs everything in the microtask queue, including what is added meanwhile.
pub fn drain_microtasks(context: &mut Context) {
    while run_next(Queue::Microtasks, context) {}
}

/// Does nothing while the program is on the stack, or inside another checkpoint.
pub fn checkpoint(context: &mut Context) {
    let (turn, can_run) = with(|agent| (agent.agenda.turn, agent.stack_is_empty() && !agent.agenda.in_checkpoint));
    if !can_run {
        return;
    }
    without_checkpoints(context, |context| event_loop(context).checkpoint(context));
    context.clear_kept_objects();
    with(|agent| {
        if let Some(job) = agent.agenda.running.filter(|_| agent.agenda.turn != turn) {
            agent.run.record(Record::Continue(job));
        }
    });
}

pub fn without_checkpoints<T>(context: &mut Context, action: impl FnOnce(&mut Context) -> T) -> T {
    let outer = with(|agent| std::mem::replace(&mut agent.agenda.in_checkpoint, true));
    let result = action(context);
    with(|agent| agent.agenda.in_checkpoint = outer);
    result
}

pub fn queue_urgent(source: Source, card: CardId, run: JsValue, args: Vec<JsValue>) {
    let job = Job { source, card: Some(card), trigger: Trigger::Direct };
    with(|agent| {
        let ambient = agent.ambient.clone();
        let action = move |_, context: &mut Context| {
            with(|agent| agent.ambient = ambient);
            call(&run, &JsValue::undefined(), &args, context);
            Ok(())
        };
        agent.queue_urgent(job, Box::new(action))
    });
}

pub fn queue_microtask(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let callback = function_argument(args, "queueMicrotask")?;
    let card = synced(context, |agent, context| agent.api_card("queueMicrotask", None, callback, context));
    queue_urgent(Source::Microtask, card, callback.clone(), Vec::new());
    Ok(JsValue::undefined())
}

pub fn function_argument<'a>(args: &'a [JsValue], api: &str) -> JsResult<&'a JsValue> {
    let callback = args.get_or_undefined(0);
    match with(|agent| agent.run.host) {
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
    let (file, line, column) =
        with(|agent| agent.current_position().unwrap_or_else(|| (agent.run.program.name.clone(), 0, 0)));
    synced(context, |agent, _| {
        if let Some(name) =
            agent.undefined_name.take().filter(|name| library::is_typical_of(agent.run.host.other(), name))
        {
            agent.run.notice(NoticeKind::OtherHost, name);
        }
    });
    let reporting = native::state::<Reporting>(context);
    reporting.borrow_mut().errors += 1;
    let is_nested = std::mem::replace(&mut reporting.borrow_mut().is_in_hook, true);
    let args = [thrown.clone(), line.into(), column.into(), from_promise.into(), native::string(&file)];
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
            event_loop(context).after_uncaught(false, context);
        }
        Err(error) => {
            print_uncaught(&errors::thrown_value(error, context), false, context);
            event_loop(context).after_uncaught(true, context);
        }
    }
}

pub fn print_uncaught(thrown: &JsValue, from_promise: bool, context: &mut Context) {
    let prefix = if from_promise { "Uncaught (in promise)" } else { "Uncaught" };
    let text = console::inspect(thrown, Some(2), context).unwrap_or_default();
    synced(context, |agent, _| agent.print(Level::Uncaught, format!("{prefix} {text}\n")));
}

/// The rejections up to the `newest`-th that still have no handler, oldest first, each with its promise and reason.
pub fn take_unhandled(newest: u32) -> Vec<(ObjectId, [JsValue; 2])> {
    with(|agent| {
        let mut promises: Vec<(ObjectId, u32)> =
            agent.promises.unhandled.extract_if(|_, order| *order <= newest).collect();
        promises.sort_by_key(|(_, order)| *order);
        promises.into_iter().map(|(promise, _)| (promise, agent.rejection(promise))).collect()
    })
}

/// Marks a rejection as unhandled, and returns whether a listener dealt with it.
pub fn offer_rejection(promise: ObjectId, rejection: &[JsValue; 2], context: &mut Context) -> bool {
    with(|agent| {
        agent.promises.reported.insert(promise);
        agent.step(Event::Unhandled(promise));
    });
    finish(library::call_hook(Hook::UnhandledRejection, rejection, context), context).to_boolean()
}

pub fn notify_handled_late(promise: ObjectId, context: &mut Context) {
    let rejection = with(|agent| agent.rejection(promise));
    finish(library::call_hook(Hook::RejectionHandled, &rejection, context), context);
}
