//! From markup to nodes, and back.

use blitz_dom::{LocalName, Node, NodeData, NodeId, QualName, ns};
use blitz_html::DocumentHtmlParser;

use super::{Dom, FRAGMENT, attribute, children, own_attributes, setup, tag};
use crate::simulator::observe::with;

const VOID: [&str; 13] =
    ["area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"];
const RAW: [&str; 4] = ["script", "style", "noscript", "xmp"];

pub struct ScriptElement {
    pub id: NodeId,
    pub kind: String,
    pub url: Option<String>,
    pub text: String,
    pub is_async: bool,
    pub is_deferred: bool,
}

impl Dom {
    pub fn load(&mut self, markup: &str) {
        let mut document = setup::new_document();
        let (root, mut mutator) = (document.root_node().id, document.mutate());
        let doctype = mutator.create_comment_node("");
        mutator.append_children(root, &[doctype]);
        DocumentHtmlParser::parse_into_mutator(&mut mutator, &format!("<!doctype html>{markup}"));
        drop(mutator);
        (self.document, self.doctype, self.styles.are_outdated) = (Some(document), Some(doctype), true);
        self.screen.changed_ns = (!markup.is_empty()).then_some(0);
        self.screen.counts_rounds = with(|agent| {
            agent.run.program.mentions_any(&["iteration\"", "iteration'", "iteration`", "animationiteration"])
        });
        self.number(root);
    }

    pub fn scripts(&mut self) -> Vec<ScriptElement> {
        let found = self.select_all("script:not([nomodule])");
        let describe = |node: &Node| ScriptElement {
            id: node.id,
            kind: attribute(node, "type").unwrap_or_default().into(),
            url: attribute(node, "src").map(String::from),
            text: node.text_content(),
            is_async: attribute(node, "async").is_some(),
            is_deferred: attribute(node, "defer").is_some(),
        };
        found.into_iter().map(|id| describe(self.node(id))).collect()
    }

    /// Makes the tree what the parser has built when it reaches `script`, or the end. Returns the nodes that it attached.
    pub fn parse_up_to(&mut self, script: Option<NodeId>) -> Vec<u32> {
        self.current_script = script;
        let unparsed = std::mem::take(&mut self.unparsed);
        unparsed.iter().for_each(|(parent, child)| self.insert(*parent, *child, None));
        let mut later = Vec::new();
        for node in script.iter().flat_map(|script| self.lineage(*script)) {
            let Some(parent) = node.parent else { break };
            let siblings = children(self.node(parent)).iter().skip_while(|sibling| **sibling != node.id).skip(1);
            later.extend(siblings.map(|sibling| (parent, *sibling)));
        }
        later.iter().for_each(|(_, child)| self.detach(*child));
        self.unparsed = later;
        let attached: Vec<NodeId> =
            unparsed.into_iter().map(|(_, child)| child).filter(|child| self.node(*child).parent.is_some()).collect();
        attached.into_iter().map(|child| self.number(child)).collect()
    }

    pub(super) fn create(&mut self, node_type: u32, text: &str) -> NodeId {
        let mut mutator = self.document().mutate();
        let name = |name: &str| QualName::new(None, ns!(html), LocalName::from(name));
        match node_type {
            1 => mutator.create_element(name(text), Vec::new()),
            3 => mutator.create_text_node(text),
            8 => mutator.create_comment_node(text),
            _ => mutator.create_element(name(FRAGMENT), Vec::new()),
        }
    }

    pub(super) fn node_type(&self, id: NodeId) -> u32 {
        match self.node(id).data {
            NodeData::Document(_) => 9,
            NodeData::Text(_) => 3,
            NodeData::Comment { .. } if Some(id) == self.doctype => 10,
            NodeData::Comment { .. } => 8,
            _ if tag(self.node(id)) == FRAGMENT => 11,
            _ => 1,
        }
    }

    /// Parses markup as the contents of a `tag` element.
    pub(super) fn parse_fragment(&mut self, markup: &str, tag: &str) -> Vec<NodeId> {
        let holder = self.create(1, if matches!(tag, "" | "html" | FRAGMENT) { "body" } else { tag });
        let mut mutator = self.document().mutate();
        DocumentHtmlParser::parse_inner_html_into_mutator(&mut mutator, holder, markup);
        let nodes = mutator.child_ids(holder).to_vec();
        nodes.iter().rev().for_each(|node| mutator.remove_node(*node));
        nodes
    }

    /// https://html.spec.whatwg.org/#serialising-html-fragments
    pub(super) fn write_children(&self, node: &Node, markup: &mut String) {
        let contents = node.element_data().and_then(|element| element.template_contents);
        let holder = contents.map_or(node, |contents| self.node(contents));
        children(holder).iter().for_each(|child| self.write_node(self.node(*child), markup));
    }

    pub(super) fn write_node(&self, node: &Node, markup: &mut String) {
        let escaped = |text: &str| {
            text.replace('&', "&amp;").replace('\u{a0}', "&nbsp;").replace('<', "&lt;").replace('>', "&gt;")
        };
        match (&node.data, self.node_type(node.id)) {
            (_, 10) => *markup += "<!DOCTYPE html>",
            (NodeData::Comment { contents }, _) => *markup += &format!("<!--{contents}-->"),
            (NodeData::Text(text), _) if node.parent.is_some_and(|parent| RAW.contains(&tag(self.node(parent)))) => {
                *markup += &text.content
            }
            (NodeData::Text(text), _) => *markup += &escaped(&text.content),
            (_, 1) => {
                *markup += &format!("<{}", tag(node));
                for it in own_attributes(node) {
                    *markup += &format!(" {}=\"{}\"", it.name.local, escaped(&it.value).replace('"', "&quot;"));
                }
                markup.push('>');
                if !VOID.contains(&tag(node)) {
                    self.write_children(node, markup);
                    *markup += &format!("</{}>", tag(node));
                }
            }
            _ => self.write_children(node, markup),
        }
    }
}
