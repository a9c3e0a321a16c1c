//! A copy of a value that belongs to no realm, for `structuredClone` and messages.
//!
//! Plain objects, arrays and buffers are copied here. `assets/host/web/structured-clone.js` takes all else apart.

use std::sync::Arc;

use boa_engine::builtins::array_buffer::SharedArrayBuffer;
use boa_engine::object::builtins::{JsArray, JsArrayBuffer, JsSharedArrayBuffer};
use boa_engine::property::PropertyKey;
use boa_engine::{
    Context, Finalize, JsArgs, JsBigInt, JsData, JsObject, JsResult, JsString, JsValue, JsVariant, Trace,
};
use rustc_hash::FxHashMap;

use super::{arguments, values};
use crate::simulator::native::{self, Native, list_argument};
use crate::simulator::observe::with;
use crate::trace::{Id, NoticeKind};

/// What copying costs in V8.
const VALUE_PS: u64 = 40_000;
const BYTE_PS: u64 = 300;

pub const PRIMITIVES: [(&str, Native); 2] = [
    ("pack", |_, args, context| {
        let mut packer = Packer { describe: args.get_or_undefined(1).to_object(context)?, ..Packer::new() };
        let root = packer.item(args.get_or_undefined(0), context)?;
        with(|agent| agent.charge(packer.cost_ps));
        Ok(Parcel(Arc::new(Graph { root, nodes: packer.nodes, cost_ps: packer.cost_ps })).into_value())
    }),
    ("unpack", |_, args, context| {
        let [make, fill] = [1, 2].map(|index| args.get_or_undefined(index).to_object(context));
        let Parcel(graph) = &Parcel::from_argument(args, 0);
        with(|agent| agent.charge(graph.cost_ps));
        Unpacker { nodes: &graph.nodes, made: vec![None; graph.nodes.len()], make: make?, fill: fill? }
            .value(&graph.root, context)
    }),
];

#[derive(Clone, Trace, Finalize, JsData)]
pub struct Parcel(#[unsafe_ignore_trace] Arc<Graph>);

struct Graph {
    root: Item,
    nodes: Vec<Node>,
    cost_ps: u64,
}

enum Item {
    Undefined,
    Null,
    Boolean(bool),
    Number(f64),
    BigInt(String),
    Text(Vec<u16>),
    Node(usize),
}

enum Node {
    /// An array, if it has a length.
    Record {
        length: Option<u64>,
        entries: Vec<(Item, Item)>,
    },
    Buffer(Vec<u8>),
    Shared(u64, SharedArrayBuffer),
    /// The library makes it from its head, and then fills it with its tail, which may refer to it.
    Other {
        head: Vec<Item>,
        tail: Vec<Item>,
    },
}

impl Parcel {
    pub fn of_number(number: f64) -> Self {
        Self(Arc::new(Graph { root: Item::Number(number), nodes: Vec::new(), cost_ps: 0 }))
    }

    pub fn from_argument(args: &[JsValue], index: usize) -> Self {
        let value = args.get_or_undefined(index);
        let parcel = value.as_object().and_then(|object| object.downcast_ref::<Self>().map(|parcel| parcel.clone()));
        parcel.unwrap_or_else(|| arguments::refuse(value, "a parcel"))
    }

    pub fn into_value(self) -> JsValue {
        JsObject::from_proto_and_data(None, self).into()
    }
}

/// Each thread has its own objects for the same shared memory.
#[derive(Default)]
struct SharedIds(FxHashMap<JsObject, u64>);

pub fn shared_id(buffer: &JsObject, context: &mut Context) -> u64 {
    let ids = native::state::<SharedIds>(context);
    let fresh = (with(|agent| agent.run.thread.index() as u64) << 32) + ids.borrow().0.len() as u64;
    *ids.borrow_mut().0.entry(buffer.clone()).or_insert(fresh)
}

struct Packer {
    describe: JsObject,
    nodes: Vec<Node>,
    seen: FxHashMap<JsObject, usize>,
    cost_ps: u64,
}

impl Packer {
    fn new() -> Self {
        Self { describe: JsObject::with_null_proto(), nodes: Vec::new(), seen: FxHashMap::default(), cost_ps: 0 }
    }

    fn item(&mut self, value: &JsValue, context: &mut Context) -> JsResult<Item> {
        self.cost_ps += VALUE_PS;
        Ok(match value.variant() {
            JsVariant::Undefined => Item::Undefined,
            JsVariant::Null => Item::Null,
            JsVariant::Boolean(flag) => Item::Boolean(flag),
            JsVariant::Integer32(number) => Item::Number(number.into()),
            JsVariant::Float64(number) => Item::Number(number),
            JsVariant::BigInt(number) => Item::BigInt(number.to_string()),
            JsVariant::String(text) => {
                self.cost_ps += BYTE_PS * text.len() as u64;
                Item::Text(text.to_vec())
            }
            // The library throws for it.
            JsVariant::Symbol(_) => self.ask(value, context).map(|_| Item::Undefined)?,
            JsVariant::Object(object) => match self.seen.get(&object) {
                Some(index) => Item::Node(*index),
                None => {
                    let index = self.nodes.len();
                    self.seen.insert(object.clone(), index);
                    self.nodes.push(Node::Buffer(Vec::new()));
                    self.nodes[index] = self.node(&object, context)?;
                    Item::Node(index)
                }
            },
        })
    }

    fn ask(&self, value: &JsValue, context: &mut Context) -> JsResult<Vec<JsValue>> {
        list_argument(&[self.describe.call(&JsValue::undefined(), std::slice::from_ref(value), context)?], 0, context)
    }

    fn items(&mut self, lists: &[JsValue], index: usize, context: &mut Context) -> JsResult<Vec<Item>> {
        list_argument(lists, index, context)?.iter().map(|value| self.item(value, context)).collect()
    }

    fn node(&mut self, object: &JsObject, context: &mut Context) -> JsResult<Node> {
        let is_plain = object.is_ordinary()
            && object.prototype() == Some(context.intrinsics().constructors().object().prototype());
        if !is_plain && !object.is_array() {
            let parts = self.ask(&object.clone().into(), context)?;
            if !parts.is_empty() {
                return Ok(Node::Other {
                    head: self.items(&parts, 0, context)?,
                    tail: self.items(&parts, 1, context)?,
                });
            } else if let Ok(buffer) = JsArrayBuffer::from_object(object.clone()) {
                self.cost_ps += BYTE_PS * buffer.byte_length() as u64;
                return Ok(Node::Buffer(buffer.to_vec().unwrap_or_default()));
            } else if let Ok(buffer) = JsSharedArrayBuffer::from_object(object.clone()) {
                return Ok(Node::Shared(shared_id(object, context), buffer.inner()));
            }
        }
        let length = object.is_array().then(|| JsArray::from_object(object.clone())?.length(context)).transpose()?;
        let unwatched = with(|agent| agent.unwatched(&object.clone().into())).to_object(context)?;
        let entry = |key: PropertyKey| {
            let name = match &key {
                PropertyKey::Index(index) => Item::Number(index.get().into()),
                PropertyKey::String(name) => Item::Text(name.to_vec()),
                PropertyKey::Symbol(_) => return None,
            };
            Some(unwatched.get(key, context).and_then(|value| Ok((name, self.item(&value, context)?))))
        };
        let entries =
            native::enumerable_keys(&unwatched, true).into_iter().filter_map(entry).collect::<JsResult<_>>()?;
        Ok(Node::Record { length, entries })
    }
}

struct Unpacker<'g> {
    nodes: &'g [Node],
    made: Vec<Option<JsValue>>,
    make: JsObject,
    fill: JsObject,
}

impl Unpacker<'_> {
    fn value(&mut self, item: &Item, context: &mut Context) -> JsResult<JsValue> {
        Ok(match item {
            Item::Undefined => JsValue::undefined(),
            Item::Null => JsValue::null(),
            Item::Boolean(flag) => (*flag).into(),
            Item::Number(number) => (*number).into(),
            Item::BigInt(digits) => JsBigInt::from_string(digits).unwrap_or_else(JsBigInt::zero).into(),
            Item::Text(units) => JsString::from(&units[..]).into(),
            Item::Node(index) => self.made[*index].clone().map_or_else(|| self.object(*index, context), Ok)?,
        })
    }

    fn list(&mut self, items: &[Item], context: &mut Context) -> JsResult<JsValue> {
        let values = items.iter().map(|item| self.value(item, context)).collect::<JsResult<Vec<_>>>()?;
        Ok(JsArray::from_iter(values, context).into())
    }

    fn object(&mut self, index: usize, context: &mut Context) -> JsResult<JsValue> {
        let node = &self.nodes[index];
        let made: JsValue = match node {
            Node::Record { length: None, .. } => JsObject::with_object_proto(context.intrinsics()).into(),
            Node::Record { .. } => JsArray::from_iter([], context).into(),
            Node::Buffer(bytes) => values::array_buffer(bytes, context)?.into(),
            Node::Shared(id, memory) => {
                let buffer: JsObject = JsSharedArrayBuffer::from_buffer(memory.clone(), context).into();
                native::state::<SharedIds>(context).borrow_mut().0.insert(buffer.clone(), *id);
                warn_of_races();
                buffer.into()
            }
            Node::Other { head, .. } => {
                let head = self.list(head, context)?;
                self.make.call(&JsValue::undefined(), &[head], context)?
            }
        };
        self.made[index] = Some(made.clone());
        match node {
            Node::Record { length, entries } => {
                let object = made.to_object(context)?;
                for (key, item) in entries {
                    let (key, value) =
                        (self.value(key, context)?.to_property_key(context)?, self.value(item, context)?);
                    object.create_data_property_or_throw(key, value, context)?;
                }
                length.map(|length| object.set(native::key("length"), length, true, context)).transpose()?;
            }
            Node::Other { tail, .. } if !tail.is_empty() => {
                let tail = self.list(tail, context)?;
                self.fill.call(&JsValue::undefined(), &[made.clone(), tail], context)?;
            }
            _ => {}
        }
        Ok(made)
    }
}

fn warn_of_races() {
    with(|agent| {
        if agent.run.is_worker()
            && !agent.run.program.mentions_any(&["Atomics.add", "Atomics.wait", "Atomics.compareExchange"])
        {
            agent.run.notice(NoticeKind::SharedMemory, "SharedArrayBuffer".into());
        }
    });
}
