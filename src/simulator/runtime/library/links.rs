//! The `host` module's functions for workers, and for the links that carry letters between threads.

use std::sync::Arc;

use boa_engine::object::builtins::JsArray;
use boa_engine::{Context, JsArgs, JsResult, JsValue};

use super::arguments::{self, whole_number};
use super::parcels::{Parcel, shared_id};
use crate::program::Host;
use crate::simulator::native::{self, Native, list_argument, text_argument};
use crate::simulator::observe::{synced, with};
use crate::simulator::run::{Address, FOREVER, Letter, LinkId};
use crate::simulator::runtime::workers::{self, Code};
use crate::simulator::runtime::{callbacks, event_loop};
use crate::simulator::schedule::Mailbox;
use crate::trace::{Event, Guess, Id, NS_PER_MS, ThreadId};

const NODE_START_NS: u64 = 40 * NS_PER_MS;
const QUICKEST_NODE_START_NS: u64 = 10 * NS_PER_MS;

pub const PRIMITIVES: [(&str, Native); 11] = [
    ("openLink", |_, _, _| Ok(with(|agent| agent.run.add_link()).into())),
    ("send", send),
    ("listen", listen),
    ("takeLetter", |_, args, context| {
        let letter = with(|agent| agent.run.take_unread(whole_number(args, 0)));
        Ok(letter.map_or(JsValue::undefined(), |letter| JsArray::from_iter(open(letter, context), context).into()))
    }),
    ("publish", |_, args, context| {
        let (key, parcel) = (text_argument(args, 0, context)?, Parcel::from_argument(args, 1));
        with(|agent| agent.run.publish(key, Arc::new(parcel)));
        Ok(JsValue::undefined())
    }),
    ("takePublished", |_, _, context| {
        let news = with(|agent| agent.run.take_published());
        Ok(JsArray::from_iter(news.iter().filter_map(|it| it.downcast_ref().cloned().map(Parcel::into_value)), context)
            .into())
    }),
    ("makeWorker", make_worker),
    ("startWorker", start_worker),
    ("terminate", |_, args, _| {
        with(|agent| agent.run.terminate(thread_argument(args)));
        Ok(JsValue::undefined())
    }),
    ("sleep", |_, args, context| {
        let is_endless = args.get_or_undefined(2).as_number().is_some_and(f64::is_infinite);
        let most_ns = if is_endless { FOREVER } else { arguments::duration_ns(args, 2, context) };
        let address = address_argument(args, context)?;
        Ok(synced(context, |agent, _| agent.scheduler().sleep(address, most_ns)).into())
    }),
    ("notify", |_, args, context| {
        let (address, most) = (address_argument(args, context)?, args.get_or_undefined(2).to_number(context)?);
        Ok(with(|agent| agent.run.notify(address, most as usize)).into())
    }),
];

pub struct Contents {
    parcel: Parcel,
    /// The ports that change hands with it.
    links: Vec<LinkId>,
}

impl Contents {
    pub fn of_status(status: i32) -> Self {
        Self { parcel: Parcel::of_number(status.into()), links: Vec::new() }
    }
}

fn thread_argument(args: &[JsValue]) -> ThreadId {
    ThreadId::new(whole_number(args, 0) as usize)
}

fn address_argument(args: &[JsValue], context: &mut Context) -> JsResult<Address> {
    Ok((shared_id(&args.get_or_undefined(0).to_object(context)?, context), whole_number(args, 1)))
}

/// `send(link, name, parcel, links)`
fn send(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (link, name, links) =
        (whole_number(args, 0), text_argument(args, 1, context)?, list_argument(args, 3, context)?);
    let links: Vec<LinkId> = (0..links.len()).map(|index| whole_number(&links, index)).collect();
    let contents = Contents { parcel: Parcel::from_argument(args, 2), links: links.clone() };
    synced(context, |agent, _| {
        let is_message = name == "message";
        if !name.is_empty() {
            agent.scheduler().hesitate();
        }
        let to = agent.run.send(link, name, Box::new(contents));
        links.into_iter().for_each(|link| agent.run.give_link(link, to));
        if is_message {
            agent.step(Event::Send(to));
        }
    });
    Ok(JsValue::undefined())
}

/// Its name, its parcel and its links.
fn open(letter: Letter, context: &mut Context) -> [JsValue; 3] {
    let Contents { parcel, links } = *letter.contents.downcast().expect("only contents are sent");
    [
        native::string(&letter.name),
        parcel.into_value(),
        JsArray::from_iter(links.into_iter().map(Into::into), context).into(),
    ]
}

/// `listen(link, label, callback, port, read)`
fn listen(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (link, label, read) = (whole_number(args, 0), text_argument(args, 1, context)?, arguments::function(args, 4));
    synced(context, |agent, context| {
        let (label, callback) = (agent.run.text(&label), agent.callback_id(args.get_or_undefined(2), context));
        agent.agenda.mailboxes.insert(link, Mailbox { label, callback, list: whole_number(args, 3).into() });
        agent.read_letters(link, move |letter, context| {
            callbacks::call(&read, &JsValue::undefined(), &open(letter, context), context);
        });
    });
    Ok(JsValue::undefined())
}

/// `makeWorker(name, source, isModule, link)`: if there is no source, `name` is that of one of the program's files.
fn make_worker(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (name, source) = (text_argument(args, 0, context)?, args.get_or_undefined(1));
    let code = match (source.as_string(), with(|agent| agent.run.program.find(&name))) {
        (Some(text), _) => Code::Text(text.to_std_string_lossy()),
        (None, Some(file)) => Code::File(file),
        (None, None) => arguments::refuse(args.get_or_undefined(0), "a file"),
    };
    let (is_module, link) = (args.get_or_undefined(2).to_boolean(), whole_number(args, 3));
    Ok(workers::spawn(name, code, is_module, link, event_loop(context)).index().into())
}

/// `startWorker(id, name)`. A browser's has waited among the APIs already.
fn start_worker(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let name = text_argument(args, 1, context)?;
    with(|agent| {
        let mut delay_ns = 0;
        if agent.run.host == Host::Node {
            let (assumption, duration_ns) =
                agent.run.guess(Guess::Worker, &name, NODE_START_NS, QUICKEST_NODE_START_NS);
            agent.run.tell_assumption(assumption);
            delay_ns = duration_ns;
        }
        agent.run.wake(thread_argument(args), delay_ns);
    });
    Ok(JsValue::undefined())
}
