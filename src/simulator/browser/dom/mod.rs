//! The document. Blitz holds the one tree, and does selectors, cascade, layout and painting.

mod canvas;
mod controls;
mod effects;
mod geometry;
mod markup;
mod motion;
mod primitives;
mod recording;
mod screen;
mod setup;
mod styles;

use blitz_dom::{BaseDocument, LocalName, Node, NodeData, NodeId, QualName, ns};
use rustc_hash::FxHashMap;

pub use markup::ScriptElement;
pub use primitives::dom_object;

use crate::simulator::observe::with;

/// What Blitz calls the element that stands for a fragment.
const FRAGMENT: &str = "#document-fragment";
/// Roughly what Chromium takes to change a node.
const EDIT_PS: u64 = 150_000;

#[derive(Default)]
pub struct Dom {
    /// Most programs have no page, so it is made on first use.
    document: Option<BaseDocument>,
    /// Blitz has no such node, so this is a comment.
    doctype: Option<NodeId>,
    ids: Vec<NodeId>,
    numbers: FxHashMap<NodeId, u32>,
    /// Nodes that the parser has not reached, each with its parent, in document order.
    unparsed: Vec<(NodeId, NodeId)>,
    pub ready_state: ReadyState,
    pub current_script: Option<NodeId>,
    /// Counts the changes that could alter what a selector matches.
    version: u32,
    /// Counts the changes to each node's children.
    child_versions: FxHashMap<NodeId, u32>,
    controls: controls::Controls,
    styles: styles::Styles,
    motion: motion::Motion,
    effects: effects::Effects,
    canvases: canvas::Canvases,
    screen: screen::Screen,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum ReadyState {
    #[default]
    Loading,
    Interactive,
    Complete,
}

fn attribute_name(name: &str) -> QualName {
    QualName::new(None, ns!(), LocalName::from(name))
}

fn tag(node: &Node) -> &str {
    node.element_data().map_or("", |element| &element.name.local)
}

fn attribute<'n>(node: &'n Node, name: &str) -> Option<&'n str> {
    node.attrs()?.iter().find(|it| &*it.name.local == name).map(|it| it.value.as_str())
}

/// Those that the program can see.
fn own_attributes(node: &Node) -> impl Iterator<Item = &blitz_dom::Attribute> {
    node.attrs().unwrap_or_default().iter().filter(|it| &*it.name.local != controls::STATES)
}

/// Blitz gives a button that is an `<input>` a child for its label.
fn children(node: &Node) -> &[NodeId] {
    if tag(node) == "input" { &[] } else { &node.children }
}

impl Dom {
    fn document(&mut self) -> &mut BaseDocument {
        if self.document.is_none() {
            self.load("");
        }
        self.document.as_mut().expect("it has been loaded")
    }

    /// A node's id can only have come from a document.
    fn node(&self, id: NodeId) -> &Node {
        &self.document.as_ref().expect("there is a document").tree()[id]
    }

    fn node_mut(&mut self, id: NodeId) -> &mut Node {
        self.document().get_node_mut(id).expect("no node is ever dropped")
    }

    fn root(&mut self) -> NodeId {
        self.document().root_node().id
    }

    /// The document is number 0.
    fn number(&mut self, id: NodeId) -> u32 {
        *self.numbers.entry(id).or_insert_with(|| {
            self.ids.push(id);
            self.ids.len() as u32 - 1
        })
    }

    /// A node and all inside it, in document order.
    fn subtree(&self, top: NodeId) -> impl Iterator<Item = &Node> {
        let mut ahead = vec![top];
        std::iter::from_fn(move || {
            let node = self.node(ahead.pop()?);
            ahead.extend(children(node).iter().rev());
            Some(node)
        })
    }

    /// A node and its ancestors.
    fn lineage(&self, id: NodeId) -> impl Iterator<Item = &Node> {
        std::iter::successors(Some(self.node(id)), |node| Some(self.node(node.parent?)))
    }

    /// Those below `scope` that match, or `None` if the selector is not valid.
    fn select(&mut self, scope: NodeId, selector: &str) -> Option<Vec<NodeId>> {
        let list = self.document().try_parse_selector_list(&controls::spell_out(selector)).ok()?;
        Some(self.document().query_selector_all_in_raw(scope, &list).to_vec())
    }

    fn select_all(&mut self, selector: &str) -> Vec<NodeId> {
        let root = self.root();
        self.select(root, selector).unwrap_or_default()
    }

    pub fn find(&mut self, selector: &str) -> Option<u32> {
        let found = *self.select_all(selector).first()?;
        Some(self.number(found))
    }

    /// Every change begins here, so that what was on the screen until now is painted as it was.
    fn begin_change(&mut self, id: NodeId) {
        self.show_held_frames();
        let now_ns = with(|agent| {
            agent.charge(EDIT_PS);
            agent.run.clock.now_ns
        });
        if self.node(id).flags.is_in_document() || self.node(id).parent.is_none() && id == self.ids[0] {
            self.styles.are_outdated = true;
            self.screen.changed_ns.get_or_insert(now_ns);
        }
    }

    fn begin_change_of_children(&mut self, parent: NodeId, child: NodeId) {
        self.begin_change(parent);
        self.styles.note_new_children(parent);
        self.version += u32::from(self.node(child).is_element());
        *self.child_versions.entry(parent).or_default() += 1;
    }

    fn detach(&mut self, id: NodeId) {
        if let Some(parent) = self.node(id).parent {
            self.begin_change_of_children(parent, id);
            self.document().mutate().remove_node(id);
        }
    }

    fn insert(&mut self, parent: NodeId, child: NodeId, before: Option<NodeId>) {
        self.detach(child);
        self.begin_change_of_children(parent, child);
        self.styles.inserted.push(child);
        let mut mutator = self.document().mutate();
        match before {
            Some(before) => mutator.insert_nodes_before(before, &[child]),
            None => mutator.append_children(parent, &[child]),
        }
    }

    fn set_data(&mut self, id: NodeId, text: String) {
        self.begin_change(id);
        self.styles.needs_layout = true;
        match &mut self.node_mut(id).data {
            NodeData::Comment { contents } => *contents = text,
            _ => self.document().mutate().set_node_text(id, &text),
        }
        self.node_mut(id).text_data_mut().into_iter().for_each(|data| data.content.shrink_to_fit());
    }

    fn set_attribute(&mut self, id: NodeId, name: &str, value: Option<&str>) {
        self.begin_change(id);
        self.version += u32::from(name != "style");
        let old = attribute(self.node(id), name).map(String::from);
        self.screen.unpainted_attributes.entry((id, name.into())).or_insert(old);
        self.write_attribute(id, name, value);
        if tag(self.node(id)) == "canvas" && matches!(name, "width" | "height") {
            self.canvases.clear(id);
        }
    }

    fn write_attribute(&mut self, id: NodeId, name: &str, value: Option<&str>) {
        let known = self.node(id).attrs().and_then(|all| all.iter().find(|it| &*it.name.local == name));
        let qualified = known.map_or_else(|| attribute_name(name), |known| known.name.clone());
        if name == "style" {
            self.styles.added.remove(&id);
        }
        let mut mutator = self.document().mutate();
        match value {
            Some(value) => mutator.set_attribute(id, qualified, value),
            None => mutator.clear_attribute(id, qualified),
        }
    }
}
