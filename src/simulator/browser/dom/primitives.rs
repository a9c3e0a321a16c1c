//! `host.dom`, which hands the document's nodes to JavaScript as numbers.

use blitz_dom::{NodeData, NodeId};
use boa_engine::object::builtins::JsArray;
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue, NativeFunction};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Dom, attribute, canvas, children, controls, own_attributes, tag};
use crate::simulator::native;
use crate::simulator::observe::{synced, with};
use crate::simulator::runtime::library::arguments;
use crate::trace::NS_PER_MS;

/// What a primitive returns.
enum Reply {
    Nothing,
    Value(JsValue),
    Node(Option<NodeId>),
    Nodes(Vec<NodeId>),
    Data(serde_json::Value),
}

/// A primitive's arguments. An optional one may be null.
struct Args<'a> {
    values: &'a [JsValue],
    context: &'a mut Context,
}

impl Args<'_> {
    fn node(&self, index: usize, dom: &mut Dom) -> NodeId {
        dom.document();
        let number = arguments::whole_number(self.values, index) as usize;
        dom.ids.get(number).copied().unwrap_or_else(|| arguments::refuse(&self.values[index], "a node"))
    }

    fn is_null(&self, index: usize) -> bool {
        self.values.get_or_undefined(index).is_null()
    }

    fn optional_node(&self, index: usize, dom: &mut Dom) -> Option<NodeId> {
        (!self.is_null(index)).then(|| self.node(index, dom))
    }

    fn text(&self, index: usize) -> String {
        let value = self.values.get_or_undefined(index);
        native::text_of(&value.as_string().unwrap_or_else(|| arguments::refuse(value, "text")))
    }

    fn number(&self, index: usize) -> f64 {
        let value = self.values.get_or_undefined(index);
        value.as_number().unwrap_or_else(|| arguments::refuse(value, "a number"))
    }

    fn flag(&self, index: usize) -> bool {
        self.values.get_or_undefined(index).to_boolean()
    }

    fn data<T: DeserializeOwned>(&mut self, index: usize) -> T {
        let value = self.values.get_or_undefined(index);
        let data = value.to_json(self.context).ok().flatten().and_then(|json| serde_json::from_value(json).ok());
        data.unwrap_or_else(|| arguments::refuse(value, std::any::type_name::<T>()))
    }
}

fn text(text: &str) -> Reply {
    Reply::Value(native::string(text))
}

fn data(data: impl Serialize) -> Reply {
    Reply::Data(serde_json::to_value(data).expect("it is plain data"))
}

fn sibling(dom: &Dom, id: NodeId, by: isize) -> Option<NodeId> {
    let siblings = children(dom.node(dom.node(id).parent?));
    siblings.get(siblings.iter().position(|other| *other == id)?.checked_add_signed(by)?).copied()
}

type Primitive = fn(&mut Dom, &mut Args) -> Reply;
/// One whose first argument is a node.
type NodePrimitive = fn(&mut Dom, NodeId, &mut Args) -> Reply;

const OF_DOCUMENT: &[(&str, Primitive)] = &[
    ("currentScript", |dom, _| Reply::Node(dom.current_script)),
    ("unparsedBody", |dom, _| {
        Reply::Node(dom.unparsed.iter().map(|(_, child)| *child).find(|child| tag(dom.node(*child)) == "body"))
    }),
    ("readyState", |dom, _| text(&format!("{:?}", dom.ready_state).to_lowercase())),
    ("version", |dom, _| Reply::Value(dom.version.into())),
    ("create", |dom, args| Reply::Node(Some(dom.create(arguments::whole_number(args.values, 0), &args.text(1))))),
    ("parse", |dom, args| Reply::Nodes(dom.parse_fragment(&args.text(0), &args.text(1)))),
    ("stylesValidity", |_, _| {
        Reply::Value(with(|agent| agent.run.program.mentions_any(&[":valid", ":invalid"])).into())
    }),
    ("viewport", |_, _| data(with(|agent| agent.run.program.viewport))),
    ("matchMedia", |dom, args| data(dom.match_media(&args.text(0)))),
    ("propertyNames", |_, _| data(blitz_dom::resolved_style_property_names())),
    ("setPointed", |dom, args| {
        let (root, node) = (dom.root(), args.optional_node(1, dom));
        // It changes how the page looks only if a rule asks for the state, or the browser draws it.
        let (is_focus, state) = (args.text(0) == "focus", stylo_dom::ElementState::HOVER);
        if is_focus || dom.document().style_depends_on_state(state) {
            dom.begin_change(root);
        }
        *if is_focus { &mut dom.controls.focused } else { &mut dom.controls.hovered } = node;
        Reply::Nothing
    }),
    ("elementAt", |dom, args| {
        dom.flush(true);
        Reply::Node(dom.document().element_from_point(args.number(0) as f32, args.number(1) as f32))
    }),
    ("animationTime", |dom, _| Reply::Value((dom.styles.time_ns as f64 / NS_PER_MS as f64).into())),
    ("listMotion", |dom, _| data(dom.list_motion())),
    ("supports", |dom, args| Reply::Value(dom.document().css_supports_condition(&args.text(0)).into())),
    ("takeMotionEvents", |dom, _| data(std::mem::take(&mut dom.motion.events))),
    ("wantFrame", |dom, args| {
        dom.screen.is_hooked = true;
        dom.want_frame((args.number(0) * NS_PER_MS as f64).ceil() as u64);
        Reply::Nothing
    }),
    ("watchSizes", |dom, _| {
        dom.screen.is_observed = true;
        Reply::Nothing
    }),
    ("color", |_, args| data(canvas::color(&args.text(0)).map(|color| color.to_rgba8().to_u8_array()))),
    ("textWidth", |dom, args| Reply::Value(dom.canvases.set_text(&args.data(0)).full_width().into())),
];

const OF_NODE: &[(&str, NodePrimitive)] = &[
    ("childVersion", |dom, id, _| Reply::Value(dom.child_versions.get(&id).copied().unwrap_or(0).into())),
    ("type", |dom, id, _| Reply::Value(dom.node_type(id).into())),
    ("tag", |dom, id, _| text(if dom.node_type(id) == 1 { tag(dom.node(id)) } else { "" })),
    ("parent", |dom, id, _| Reply::Node(dom.node(id).parent)),
    ("firstChild", |dom, id, _| Reply::Node(children(dom.node(id)).first().copied())),
    ("lastChild", |dom, id, _| Reply::Node(children(dom.node(id)).last().copied())),
    ("next", |dom, id, _| Reply::Node(sibling(dom, id, 1))),
    ("previous", |dom, id, _| Reply::Node(sibling(dom, id, -1))),
    ("children", |dom, id, _| Reply::Nodes(children(dom.node(id)).into())),
    ("childElements", |dom, id, _| {
        Reply::Nodes(children(dom.node(id)).iter().copied().filter(|child| dom.node(*child).is_element()).collect())
    }),
    ("templateContent", |dom, id, _| {
        Reply::Node((tag(dom.node(id)) == "template").then(|| dom.document().mutate().template_contents(id)))
    }),
    ("insert", |dom, id, args| {
        let (child, before) = (args.node(1, dom), args.optional_node(2, dom));
        dom.insert(id, child, before);
        Reply::Nothing
    }),
    ("detach", |dom, id, _| {
        dom.detach(id);
        Reply::Nothing
    }),
    ("data", |dom, id, _| match &dom.node(id).data {
        NodeData::Text(it) => text(&it.content),
        NodeData::Comment { contents } => text(contents),
        _ => text(""),
    }),
    ("setData", |dom, id, args| {
        dom.set_data(id, args.text(1));
        Reply::Nothing
    }),
    ("text", |dom, id, _| {
        text(&dom.subtree(id).filter_map(|it| it.text_data()).map(|it| it.content.as_str()).collect::<String>())
    }),
    ("attribute", |dom, id, args| attribute(dom.node(id), &args.text(1)).map_or(Reply::Value(JsValue::null()), text)),
    ("attributeNames", |dom, id, _| data(own_attributes(dom.node(id)).map(|it| &*it.name.local).collect::<Vec<_>>())),
    ("setAttribute", |dom, id, args| {
        dom.set_attribute(id, &args.text(1), (!args.is_null(2)).then(|| args.text(2)).as_deref());
        Reply::Nothing
    }),
    ("html", |dom, id, args| {
        let mut markup = String::new();
        if args.flag(1) {
            dom.write_node(dom.node(id), &mut markup)
        } else {
            dom.write_children(dom.node(id), &mut markup)
        }
        text(&markup)
    }),
    ("select", |dom, id, args| dom.select(id, &args.text(1)).map_or(Reply::Value(JsValue::null()), Reply::Nodes)),
    ("matches", |dom, id, args| {
        let is_match = dom.document().matches_selector(id, &controls::spell_out(&args.text(1)));
        Reply::Value(is_match.map_or(JsValue::null(), Into::into))
    }),
    ("setField", |dom, id, args| {
        dom.begin_change(id);
        dom.version += 1;
        dom.controls.fields.insert(id, (args.text(1), args.flag(2)));
        Reply::Nothing
    }),
    ("setValid", |dom, id, args| {
        dom.controls.validity.insert(id, args.flag(1));
        Reply::Nothing
    }),
    ("sheetText", |dom, id, _| text(&dom.sheet_text(id))),
    ("computedValue", |dom, id, args| {
        dom.flush(args.flag(2));
        let pseudo = args.values.get(3).and_then(JsValue::as_string);
        let node =
            pseudo.map_or(Some(id), |it| if it == "before" { dom.node(id).before() } else { dom.node(id).after() });
        text(&node.map(|node| dom.computed_value(node, &args.text(1))).unwrap_or_default())
    }),
    ("hasBox", |dom, id, _| {
        dom.flush(false);
        Reply::Value(dom.has_box(id).into())
    }),
    ("boxes", |dom, id, _| {
        dom.flush(true);
        data(dom.boxes(id))
    }),
    ("offsetParent", |dom, id, _| {
        dom.flush(true);
        Reply::Node(dom.node(id).offset_parent().filter(|_| dom.has_box(id)).map(|parent| parent.id))
    }),
    ("scroll", |dom, id, args| Reply::Value(dom.scroll(id, args.number(1), args.number(2)).into())),
    ("setEffect", |dom, id, args| {
        let (keyframes, playback): (Vec<_>, _) = (args.data(2), args.data(3));
        dom.set_effect(arguments::whole_number(args.values, 1), id, &keyframes, playback);
        Reply::Nothing
    }),
    ("draw", |dom, id, args| {
        dom.draw(id, args.data(1));
        Reply::Nothing
    }),
];

pub fn dom_object(context: &mut Context) -> JsObject {
    let object = JsObject::with_null_proto();
    for (name, primitive) in OF_DOCUMENT {
        let body = NativeFunction::from_copy_closure(|_, values, context| call(*primitive, values, context));
        native::define(&object, name, native::function(name, 1, body, context));
    }
    for (name, primitive) in OF_NODE {
        let on_node = |dom: &mut Dom, args: &mut Args| {
            let id = args.node(0, dom);
            primitive(dom, id, args)
        };
        let body = NativeFunction::from_copy_closure(move |_, values, context| call(on_node, values, context));
        native::define(&object, name, native::function(name, 1, body, context));
    }
    // Node 0 is the document, which need not exist until it is used.
    native::define(&object, "root", 0);
    object
}

fn call(
    primitive: impl Fn(&mut Dom, &mut Args) -> Reply,
    values: &[JsValue],
    context: &mut Context,
) -> JsResult<JsValue> {
    let dom = native::state::<Dom>(context);
    let dom = &mut *dom.borrow_mut();
    synced(context, |_, _| ());
    Ok(match primitive(dom, &mut Args { values, context }) {
        Reply::Nothing => JsValue::undefined(),
        Reply::Value(value) => value,
        Reply::Node(id) => id.map_or(JsValue::null(), |id| dom.number(id).into()),
        Reply::Nodes(ids) => JsArray::from_iter(ids.into_iter().map(|id| dom.number(id).into()), context).into(),
        Reply::Data(data) => JsValue::from_json(&data, context)?,
    })
}
