//! The document tree, and `host.dom`, which hands its nodes to JavaScript as numbers.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use boa_engine::object::builtins::JsArray;
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue, NativeFunction};
use dom_query::{Document, Matcher, NodeData, NodeId, NodeRef};
use rustc_hash::FxHashMap;

use super::paint::{StyleSheet, sheet_text};
use super::selectors;
use crate::simulator::native;
use crate::simulator::observe::with;
use crate::simulator::runtime::library::arguments;

pub struct Dom {
    /// Most programs have no page, so it is parsed on first use.
    document: OnceCell<Document>,
    ids: Vec<NodeId>,
    numbers: FxHashMap<NodeId, u32>,
    /// Nodes that the parser has not reached, each with its parent, in document order.
    unparsed: Vec<(NodeId, NodeId)>,
    /// The live value and checkedness of form controls.
    pub fields: FxHashMap<NodeId, (String, bool)>,
    pub ready_state: &'static str,
    pub current_script: Option<NodeId>,
    style_sheet: RefCell<Option<(u32, Rc<StyleSheet>)>>,
    /// Counts the changes that could alter what a selector or a style sheet matches.
    version: u32,
    /// Counts the changes to each node's children.
    child_versions: FxHashMap<NodeId, u32>,
    /// Since when the page has been waiting to be painted.
    pub changed_ns: Option<u64>,
}

impl Default for Dom {
    fn default() -> Self {
        let (document, ids, numbers, unparsed, fields) = Default::default();
        Self {
            document,
            ids,
            numbers,
            unparsed,
            fields,
            ready_state: "loading",
            current_script: None,
            style_sheet: RefCell::default(),
            version: 0,
            child_versions: FxHashMap::default(),
            changed_ns: None,
        }
    }
}

pub struct ScriptElement {
    pub id: NodeId,
    pub kind: String,
    pub url: Option<String>,
    pub text: String,
    pub is_async: bool,
    pub is_deferred: bool,
}

impl Dom {
    pub fn parse(markup: &str) -> Self {
        Self {
            document: Document::from(format!("<!doctype html>{markup}")).into(),
            changed_ns: Some(0),
            ..Self::default()
        }
    }

    pub fn document(&self) -> &Document {
        self.document.get_or_init(|| Document::from("<!doctype html><body>"))
    }

    fn note_change(&mut self, change: Change) {
        self.version += u32::from(!change.is_cosmetic);
        change.parents.into_iter().for_each(|parent| *self.child_versions.entry(parent).or_default() += 1);
        self.changed_ns.get_or_insert_with(|| with(|agent| agent.run.clock.now_ns));
    }

    pub fn style_sheet(&self) -> Rc<StyleSheet> {
        let mut cached = self.style_sheet.borrow_mut();
        cached.take_if(|(version, _)| *version != self.version);
        cached.get_or_insert_with(|| (self.version, Rc::new(StyleSheet::of(self.document())))).1.clone()
    }

    fn node(&self, id: NodeId) -> NodeRef<'_> {
        self.document().tree.get_unchecked(&id)
    }

    /// The document is number 0.
    fn number(&mut self, id: NodeId) -> u32 {
        if self.ids.is_empty() {
            let root = self.document().root().id;
            self.ids.push(root);
            self.numbers.insert(root, 0);
        }
        *self.numbers.entry(id).or_insert_with(|| {
            self.ids.push(id);
            self.ids.len() as u32 - 1
        })
    }

    /// Each script's element, `type`, `src` and text.
    pub fn scripts(&self) -> Vec<ScriptElement> {
        let describe = |node: &NodeRef| ScriptElement {
            id: node.id,
            kind: node.attr_or("type", "").to_string(),
            url: node.attr("src").map(String::from),
            text: node.text().to_string(),
            is_async: node.has_attr("async"),
            is_deferred: node.has_attr("defer"),
        };
        self.document().select("script:not([nomodule])").nodes().iter().map(describe).collect()
    }

    /// Makes the tree what the parser has built when it reaches `script`, or the end. Returns the nodes that it attached.
    pub fn parse_up_to(&mut self, script: Option<NodeId>) -> Vec<u32> {
        self.current_script = script;
        if script.is_none() && self.unparsed.is_empty() {
            return Vec::new();
        }
        let unparsed = std::mem::take(&mut self.unparsed);
        unparsed.iter().for_each(|(parent, child)| self.node(*parent).append_child(child));
        let mut later = Vec::new();
        for node in std::iter::successors(script.map(|script| self.node(script)), NodeRef::parent) {
            let siblings = std::iter::successors(node.next_sibling(), NodeRef::next_sibling);
            later.extend(siblings.filter_map(|sibling| Some((sibling.parent()?.id, sibling.id))));
        }
        later.iter().for_each(|(_, child)| self.node(*child).remove_from_parent());
        let parents = unparsed.iter().chain(&later).map(|(parent, _)| *parent).collect();
        self.note_change(Change { parents, is_cosmetic: false });
        self.unparsed = later;
        let attached: Vec<NodeId> =
            unparsed.into_iter().map(|(_, child)| child).filter(|child| self.node(*child).parent().is_some()).collect();
        attached.into_iter().map(|child| self.number(child)).collect()
    }

    pub fn find(&mut self, selector: &str) -> Option<u32> {
        let found = self.document().select_single_matcher(&Matcher::new(selector).ok()?).nodes().first()?.id;
        Some(self.number(found))
    }

    fn create(&self, node_type: u32, text: &str) -> NodeId {
        let tree = &self.document().tree;
        match node_type {
            1 => tree.new_element(text).id,
            3 => tree.new_text(text).id,
            8 => tree.create_node(NodeData::Comment { contents: text.into() }),
            _ => tree.create_node(NodeData::Fragment),
        }
    }

    /// Parses markup as the contents of a `tag` element.
    fn parse_fragment(&self, markup: &str, tag: &str) -> Vec<NodeId> {
        let (open, depth) = match tag {
            "script" | "style" | "textarea" => {
                return Vec::from_iter((!markup.is_empty()).then(|| self.create(3, markup)));
            }
            "template" if markup.trim_start().starts_with("<tr") => ("<table><tbody>", 2),
            "template" if markup.trim_start().starts_with("<td") => ("<table><tbody><tr>", 3),
            "table" => ("<table>", 1),
            "tbody" | "thead" | "tfoot" => ("<table><tbody>", 2),
            "tr" => ("<table><tbody><tr>", 3),
            _ => ("", 0),
        };
        let holder = self.document().tree.new_element("div");
        holder.append_html(format!("{open}{markup}"));
        let parent = (0..depth).try_fold(holder, |node, _| node.first_element_child());
        let children = parent.map(|parent| parent.children()).unwrap_or_default();
        children.iter().inspect(|child| child.remove_from_parent()).map(|child| child.id).collect()
    }
}

/// What a primitive returns.
enum Reply {
    Value(JsValue),
    Node(Option<NodeId>),
    Nodes(Vec<NodeId>),
    Texts(Vec<String>),
    Declarations(Vec<(String, String)>),
    Changed(Change),
}

#[derive(Default)]
struct Change {
    /// Those whose children are now others.
    parents: Vec<NodeId>,
    /// Only text or a `style` attribute, so that no list of elements has to be searched for again.
    is_cosmetic: bool,
}

impl Change {
    fn of(node: &NodeRef, parents: impl IntoIterator<Item = NodeId>) -> Self {
        let parents: Vec<NodeId> = parents.into_iter().collect();
        let is_in_sheet = parents.iter().any(|parent| node.tree.get_unchecked(parent).has_name("style"));
        Self { is_cosmetic: !node.is_element() && !is_in_sheet, parents }
    }
}

/// A primitive's arguments. An optional one may be null.
struct Args<'a> {
    dom: &'a Dom,
    values: &'a [JsValue],
}

impl<'a> Args<'a> {
    fn optional_node(&self, index: usize) -> Option<NodeRef<'a>> {
        (!self.values.get_or_undefined(index).is_null()).then(|| self.node(index))
    }

    fn node(&self, index: usize) -> NodeRef<'a> {
        match arguments::whole_number(self.values, index) {
            0 => self.dom.document().root(),
            number if let Some(id) = self.dom.ids.get(number as usize) => self.dom.node(*id),
            _ => arguments::refuse(&self.values[index], "a node"),
        }
    }

    fn optional_text(&self, index: usize) -> Option<String> {
        (!self.values.get_or_undefined(index).is_null()).then(|| self.text(index))
    }

    fn text(&self, index: usize) -> String {
        let value = self.values.get_or_undefined(index);
        value.as_string().unwrap_or_else(|| arguments::refuse(value, "text")).to_std_string_lossy()
    }
}

fn text(text: &str) -> Reply {
    Reply::Value(native::string(text))
}

fn link(node: Option<NodeRef>) -> Reply {
    Reply::Node(node.map(|node| node.id))
}

type Primitive = fn(&Args) -> Reply;

const PRIMITIVES: [(&str, Primitive); 29] = [
    ("currentScript", |args| Reply::Node(args.dom.current_script)),
    ("readyState", |args| text(args.dom.ready_state)),
    ("version", |args| Reply::Value(args.dom.version.into())),
    ("childVersion", |args| Reply::Value(args.dom.child_versions.get(&args.node(0).id).copied().unwrap_or(0).into())),
    ("type", |args| Reply::Value(node_type(&args.node(0)).into())),
    ("tag", |args| text(&args.node(0).node_name().unwrap_or_default())),
    ("parent", |args| link(args.node(0).parent())),
    ("firstChild", |args| link(args.node(0).first_child())),
    ("lastChild", |args| link(args.node(0).last_child())),
    ("next", |args| link(args.node(0).next_sibling())),
    ("previous", |args| link(args.node(0).prev_sibling())),
    ("children", |args| Reply::Nodes(args.node(0).children_it(false).map(|child| child.id).collect())),
    ("childElements", |args| Reply::Nodes(args.node(0).element_children().iter().map(|child| child.id).collect())),
    ("templateContent", |args| Reply::Node(args.node(0).element_ref().and_then(|element| element.template_contents))),
    ("create", |args| Reply::Node(Some(args.dom.create(arguments::whole_number(args.values, 0), &args.text(1))))),
    ("insert", |args| {
        let change = Change::of(&args.node(1), parent_id(&args.node(1)).into_iter().chain([args.node(0).id]));
        args.node(1).remove_from_parent();
        args.optional_node(2)
            .map_or_else(|| args.node(0).append_child(&args.node(1)), |before| before.insert_before(&args.node(1)));
        Reply::Changed(change)
    }),
    ("detach", |args| {
        let change = Change::of(&args.node(0), parent_id(&args.node(0)));
        args.node(0).remove_from_parent();
        Reply::Changed(change)
    }),
    ("data", |args| {
        args.node(0).query_or(text(""), |node| match &node.data {
            NodeData::Text { contents } | NodeData::Comment { contents } => text(contents),
            _ => text(""),
        })
    }),
    ("setData", |args| {
        args.node(0).update(|node| {
            if let NodeData::Text { contents } | NodeData::Comment { contents } = &mut node.data {
                *contents = args.text(1).into();
            }
        });
        Reply::Changed(Change { parents: Vec::new(), ..Change::of(&args.node(0), parent_id(&args.node(0))) })
    }),
    ("text", |args| text(&args.node(0).text())),
    ("attribute", |args| args.node(0).attr(&args.text(1)).map_or(Reply::Value(JsValue::null()), |value| text(&value))),
    ("attributeNames", |args| {
        Reply::Texts(args.node(0).attrs().iter().map(|attribute| attribute.name.local.to_string()).collect())
    }),
    ("setAttribute", |args| {
        match args.optional_text(2) {
            Some(value) => args.node(0).set_attr(&args.text(1), &value),
            None => args.node(0).remove_attr(&args.text(1)),
        };
        Reply::Changed(Change { is_cosmetic: args.text(1) == "style", ..Change::default() })
    }),
    ("html", |args| {
        let markup = if args.values.get_or_undefined(1).to_boolean() {
            args.node(0).try_html()
        } else {
            args.node(0).try_inner_html()
        };
        text(&markup.unwrap_or_default())
    }),
    ("parse", |args| Reply::Nodes(args.dom.parse_fragment(&args.text(0), &args.text(1)))),
    ("select", |args| {
        selectors::matching(args.dom, &args.node(0), &args.text(1), args.node(0).descendants_it())
            .map_or(Reply::Value(JsValue::null()), Reply::Nodes)
    }),
    ("matches", |args| {
        let found = selectors::matching(args.dom, &args.node(0), &args.text(1), [args.node(0)].into_iter());
        Reply::Value(found.map_or(JsValue::null(), |found| (!found.is_empty()).into()))
    }),
    ("sheetText", |args| text(&sheet_text(&args.node(0)))),
    ("computedStyle", |args| Reply::Declarations(args.dom.style_sheet().declarations(&args.node(0)))),
];

fn parent_id(node: &NodeRef) -> Option<NodeId> {
    Some(node.parent()?.id)
}

fn node_type(node: &NodeRef) -> u32 {
    node.query_or(0, |node| match node.data {
        NodeData::Element(_) => 1,
        NodeData::Text { .. } => 3,
        NodeData::Document => 9,
        NodeData::Doctype { .. } => 10,
        NodeData::Fragment => 11,
        _ => 8,
    })
}

pub fn dom_object(context: &mut Context) -> JsObject {
    let object = JsObject::with_null_proto();
    for (name, primitive) in PRIMITIVES {
        let body = NativeFunction::from_copy_closure(move |_, values, context| call(primitive, values, context));
        native::define(&object, name, native::function(name, 1, body, context));
    }
    native::define_all(&object, &[("setField", set_field)], context);
    // Node 0 is the document, which need not exist until it is used.
    native::define(&object, "root", 0);
    object
}

fn call(primitive: Primitive, values: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let dom = native::state::<Dom>(context);
    let dom = &mut *dom.borrow_mut();
    Ok(match primitive(&Args { dom, values }) {
        Reply::Value(value) => value,
        Reply::Node(id) => id.map_or(JsValue::null(), |id| dom.number(id).into()),
        Reply::Nodes(ids) => JsArray::from_iter(ids.into_iter().map(|id| dom.number(id).into()), context).into(),
        Reply::Texts(texts) => JsArray::from_iter(texts.iter().map(|text| native::string(text)), context).into(),
        Reply::Declarations(declarations) => JsValue::from_json(
            &declarations.into_iter().map(|(name, value)| (name, serde_json::Value::from(value))).collect(),
            context,
        )?,
        Reply::Changed(change) => {
            dom.note_change(change);
            JsValue::undefined()
        }
    })
}

fn set_field(_: &JsValue, values: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let dom = native::state::<Dom>(context);
    let dom = &mut *dom.borrow_mut();
    let args = Args { dom, values };
    let (id, field) = (args.node(0).id, (args.text(1), values.get_or_undefined(2).to_boolean()));
    dom.fields.insert(id, field);
    dom.note_change(Change::default());
    Ok(JsValue::undefined())
}
