//! The `host` module's functions that show streams.

use boa_engine::{Context, JsArgs, JsResult, JsValue};
use rustc_hash::FxHashMap;

use super::arguments;
use super::primitives::card_argument;
use crate::simulator::native::{self, Native, text_argument};
use crate::simulator::observe::{synced, with};
use crate::simulator::schedule::Task;
use crate::trace::{CardId, Event, Fill, ObjectId, Record, Source, Value};

pub const PRIMITIVES: [(&str, Native); 3] = [
    ("watchBuffer", watch_buffer),
    ("fill", fill),
    ("pipe", |_, args, context| {
        if let [Some(from), Some(to)] = [0, 1].map(|index| object_argument(args, index, context)) {
            with(|agent| agent.run.record(Record::Pipe(from, to)));
        }
        Ok(JsValue::undefined())
    }),
];

#[derive(Default)]
struct Fills(FxHashMap<CardId, Fill>);

fn object_argument(args: &[JsValue], index: usize, context: &mut Context) -> Option<ObjectId> {
    let value = with(|agent| agent.value(args.get_or_undefined(index), context));
    if let Value::Object(object) = value { Some(object) } else { None }
}

fn amount(args: &[JsValue], index: usize) -> u64 {
    args.get_or_undefined(index).as_number().unwrap_or(0.0) as u64
}

/// `watchBuffer(card, mark, unit, stream)`
fn watch_buffer(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let ((card, _), stream) = (card_argument(args, context)?, object_argument(args, 3, context));
    let fill =
        Fill { held: 0, mark: amount(args, 1), is_bytes: text_argument(args, 2, context)? == "bytes", side: None };
    native::state::<Fills>(context).borrow_mut().0.insert(card, fill);
    let ticket = with(|agent| {
        agent.run.record(Record::Fill(card, fill));
        stream.into_iter().for_each(|stream| agent.run.record(Record::Stream(card, stream)));
        agent.scheduler().park(Task::new(Source::Dom, Some(card), 0))
    });
    Ok(ticket.into())
}

/// `fill(id, held, mark, side)`
fn fill(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (card, fills) =
        (with(|agent| agent.agenda.task(arguments::ticket(args)?)?.card), native::state::<Fills>(context));
    let Some((card, before)) = card.and_then(|card| Some((card, *fills.borrow().0.get(&card)?))) else {
        return Ok(JsValue::undefined());
    };
    let side = (args.len() > 3).then(|| arguments::name(args, 3));
    let fill = Fill { held: amount(args, 1), mark: amount(args, 2), side, ..before };
    fills.borrow_mut().0.insert(card, fill);
    synced(context, |agent, _| {
        agent.run.record(Record::Fill(card, fill));
        if before.held != fill.held {
            agent.step(Event::Fill(card));
        }
    });
    Ok(JsValue::undefined())
}
