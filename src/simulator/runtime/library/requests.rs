//! The `host` module's functions for work on the network and on the thread pool.

use boa_engine::{Context, JsArgs, JsResult, JsValue};

use super::arguments;
use super::primitives::{card_argument, start};
use crate::program::Host;
use crate::simulator::native::{self, Native, text_argument};
use crate::simulator::observe::{synced, with};
use crate::simulator::runtime::callbacks;
use crate::simulator::schedule::{Task, Ticket, Trips};
use crate::trace::{Event, Guess, NS_PER_MS, Record, Source, Trigger};

/// Node.js connects, sends and reads, with a turn of the loop for each.
const NETWORK_TRIPS: u32 = 3;
const CONNECTING_NS: u64 = 2 * NS_PER_MS;
const QUICKEST_REPLY_NS: u64 = NS_PER_MS;
const USUAL_SEATS: u32 = 4;
const MOST_SEATS: u32 = 1_024;

pub const PRIMITIVES: [(&str, Native); 4] = [
    ("request", request),
    ("arrive", arrive),
    ("exchange", |_, args, context| {
        let (label, since_ns) = (text_argument(args, 0, context)?, arguments::duration_ns(args, 1, context));
        Ok(with(|agent| agent.run.add_exchange(&label, since_ns)).into())
    }),
    ("endExchange", |_, args, context| {
        let (exchange, status) = (arguments::whole_number(args, 0), args.get_or_undefined(1).to_uint16(context)?);
        let body = Some(text_argument(args, 2, context)?).filter(|body| !body.is_empty());
        synced(context, |agent, _| {
            let body = body.map(|body| agent.run.text(&body));
            agent.run.record(Record::Answer { exchange, status, time_ns: agent.run.clock.now_ns, body });
            agent.step(Event::Answered(exchange));
        });
        Ok(JsValue::undefined())
    }),
];

/// `request(card, { ms, isLeast, fails, trips, holdsSeat }, run)`: the pool's if it has trips, else the network's.
fn request(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let ((card, detail), timing) = (card_argument(args, context)?, args.get_or_undefined(1).to_object(context)?);
    let [ms, is_least, fails, trips, holds_seat] = ["ms", "isLeast", "fails", "trips", "holdsSeat"]
        .map(|name| native::peek(&timing, &native::key(name)).found().unwrap_or_default());
    let (usual_ns, run) = (arguments::duration_ns(&[ms], 0, context), arguments::function(args, 2));
    if let Some(trips) = trips.as_number() {
        open_pool(context)?;
        let task = Task::new(Source::Io, Some(card), usual_ns);
        return Ok(
            submit(task, detail.as_deref().unwrap_or_default(), trips as u32, holds_seat.to_boolean(), run).into()
        );
    }
    let ticket = with(|agent| {
        let (subject, since_ns) = (detail.as_deref().unwrap_or_default(), agent.run.clock.fine_ns());
        let least_ns = if is_least.to_boolean() { usual_ns } else { QUICKEST_REPLY_NS };
        let delay_ns =
            if usual_ns > 0 { agent.scheduler().assume(Guess::Reply, subject, usual_ns, least_ns) } else { 0 };
        let (left, last_ns) =
            (if fails.to_boolean() { 1 } else { NETWORK_TRIPS }, delay_ns.saturating_sub(CONNECTING_NS));
        let mut task = Task::new(Source::Network, Some(card), delay_ns);
        task.trips = (agent.run.host == Host::Node).then_some(Trips { left, since_ns, last_ns });
        start(task, detail, run, agent)
    });
    Ok(ticket.into())
}

#[derive(Default)]
struct IsPoolOpen(bool);

/// libuv reads its size once, when it is first given work.
fn open_pool(context: &mut Context) -> JsResult<()> {
    if std::mem::replace(&mut native::state::<IsPoolOpen>(context).borrow_mut().0, true) {
        return Ok(());
    }
    let wish =
        super::loaded("node/environment", context).map(|env| env.get(native::key("UV_THREADPOOL_SIZE"), context));
    let wish = wish.transpose()?.filter(JsValue::is_string).map(|wish| wish.to_u32(context)).transpose()?;
    with(|agent| {
        let seats = agent.run.pool.open(wish.map_or(USUAL_SEATS, |wish| wish.clamp(1, MOST_SEATS)));
        agent.run.record(Record::Pool(seats));
    });
    Ok(())
}

/// A file's trips are too short to keep a seat from anything else.
fn submit(mut task: Task, subject: &str, trips: u32, holds_seat: bool, run: JsValue) -> Ticket {
    with(|agent| {
        let (usual_ns, now_ns) = (task.delay_ns, agent.run.clock.fine_ns());
        let least_ns = if holds_seat { usual_ns / 3 } else { usual_ns };
        task.delay_ns = agent.scheduler().assume(Guess::File, subject, usual_ns, least_ns);
        let thread = agent.run.thread;
        let (start_ns, follows) = agent.run.pool.next_seat(now_ns, thread);
        task.follows = follows;
        if holds_seat {
            agent.run.pool.take_next_seat((thread, agent.agenda.drift.next_number()), start_ns + task.delay_ns);
        }
        let since_ns = start_ns + task.delay_ns.saturating_sub(usual_ns);
        (task.trips, task.subject) = (Some(Trips { left: trips, since_ns, last_ns: 0 }), Some(agent.run.text(subject)));
        let ticket = agent.scheduler().hand_over(task, start_ns);
        agent.assign(ticket, move |context| _ = callbacks::call(&run, &JsValue::undefined(), &[], context))
    })
}

/// `arrive(card, atMs, run)`
fn arrive(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let ((card, _), at_ns) = (card_argument(args, context)?, arguments::duration_ns(args, 1, context));
    let run = arguments::function(args, 2);
    let ticket = with(|agent| {
        let now_ns = agent.run.clock.now_ns;
        let mut task = Task::new(Source::Network, Some(card), at_ns.saturating_sub(now_ns).max(1));
        // One subject, so that they come in the order that they were scripted.
        (task.trigger, task.subject) = (Trigger::Outside, Some(agent.run.text("")));
        let ticket = agent.scheduler().hand_over(task, now_ns);
        agent.assign(ticket, move |context| _ = callbacks::call(&run, &JsValue::undefined(), &[], context))
    });
    Ok(ticket.into())
}
