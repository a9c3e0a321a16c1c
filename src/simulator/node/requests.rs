//! Work on the thread pool or a socket, which needs a turn of the loop for each of its trips.

use boa_engine::{Context, JsResult, JsValue};
use rustc_hash::FxHashMap;

use crate::simulator::native;
use crate::simulator::observe::with;
use crate::simulator::runtime::library::arguments;
use crate::simulator::schedule::{Ticket, races};
use crate::trace::{NS_PER_MS, Possibility, Reason, Source};

const TRIP_NS: u64 = NS_PER_MS / 2;

/// What the library does for each file request at the end of a trip.
#[derive(Default)]
struct TripHandlers(FxHashMap<Ticket, JsValue>);

pub fn on_trip(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    native::state::<TripHandlers>(context)
        .borrow_mut()
        .0
        .insert(arguments::whole_number(args, 0), arguments::function(args, 1));
    Ok(JsValue::undefined())
}

/// Takes each request one trip further. Returns whether any has another to make.
pub fn turn(context: &mut Context) -> bool {
    let (handlers, mut has_more) = (native::state::<TripHandlers>(context), false);
    for ticket in with(|agent| agent.agenda.turning().collect::<Vec<_>>()) {
        let Some(is_last) = with(|agent| agent.scheduler().end_trip(ticket)) else { continue };
        let handler =
            if is_last { handlers.borrow_mut().0.remove(&ticket) } else { handlers.borrow().0.get(&ticket).cloned() };
        if let Some(handler) = handler.and_then(|handler| handler.as_callable()) {
            let _ = handler.call(&JsValue::undefined(), &[is_last.into()], context);
        }
        has_more |= !is_last;
    }
    has_more
}

/// Whether the pool has done the present trip's work by now. It works on while the program keeps the thread.
pub fn is_trip_over(_: &JsValue, args: &[JsValue], _: &mut Context) -> JsResult<JsValue> {
    let ticket = arguments::whole_number(args, 0);
    let is_over = with(|agent| {
        let elapsed_ns = agent.run.clock.now_ns.checked_sub(agent.agenda.task(ticket)?.trips.as_ref()?.since_ns)?;
        let option = Possibility { source: Source::Io, reason: Reason::Pool };
        let other = (elapsed_ns <= races::slack_ns(Source::Io)).then_some((option, elapsed_ns < TRIP_NS));
        agent.run.choose([(option, elapsed_ns >= TRIP_NS)].into_iter().chain(other).collect())
    });
    Ok(is_over.unwrap_or(false).into())
}
