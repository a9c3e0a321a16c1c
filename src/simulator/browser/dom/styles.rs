//! Brings styles and layout up to date, in a frame or because the program asks for what depends on them.

use std::hash::{Hash, Hasher};

use blitz_dom::{NodeId, RestyleHint};
use rustc_hash::{FxHashMap, FxHashSet, FxHasher};
use style::context::QuirksMode;
use style::stylesheets::{CssRule, CustomMediaEvaluator, Origin, StylesheetInDocument};
use style::values::computed::Length;
use style_traits::ToCss;

use super::{Dom, attribute, attribute_name, controls, tag};
use crate::simulator::observe::with;
use crate::trace::Event;

/// Roughly what Chromium takes to lay out a page that has changed, and for each of its elements.
const LAYOUT_PS: u64 = 20_000_000;
const LAYOUT_PS_EACH: u64 = 500_000;

#[derive(Default)]
pub struct Styles {
    pub are_outdated: bool,
    /// Something has changed that is not a matter of style, such as text.
    pub needs_layout: bool,
    /// Whether any box has moved since the last frame.
    pub has_laid_out: bool,
    /// Declarations of ours that an element has after its own, unseen by the program.
    pub added: FxHashMap<NodeId, String>,
    pub inserted: Vec<NodeId>,
    parents: FxHashSet<NodeId>,
    /// The text of each style sheet, and Blitz's count of their changes, when they were last looked over.
    sheets: FxHashMap<NodeId, String>,
    sheet_generation: Option<u64>,
    /// In the document, as of the last layout.
    pub elements: Vec<NodeId>,
    boxes: u64,
    /// The time that animations are at, which stands still during a task.
    pub time_ns: u64,
    resolved_ns: u64,
}

impl Styles {
    pub fn note_new_children(&mut self, parent: NodeId) {
        self.needs_layout = true;
        self.parents.insert(parent);
    }
}

pub fn seconds(time_ns: u64) -> f64 {
    time_ns as f64 / 1e9
}

impl Dom {
    /// For a value that the program reads. `is_told` makes it a step, if the program's own changes are the cause.
    pub(super) fn flush(&mut self, is_told: bool) {
        self.document();
        self.show_held_frames();
        let is_forced = self.styles.are_outdated;
        let has_motion = !self.motion.running.is_empty() || !self.effects.is_empty();
        if is_forced || (has_motion && self.styles.resolved_ns < self.styles.time_ns) {
            let is_edited = self.styles.needs_layout || !self.screen.unpainted_attributes.is_empty();
            self.lay_out();
            // Undoing a change that has been styled would start its transition backwards.
            self.screen.unpainted_attributes.clear();
            self.screen.is_ahead_of_paint |= is_edited && self.styles.has_laid_out;
        }
        let cost_ps = LAYOUT_PS + LAYOUT_PS_EACH * self.styles.elements.len() as u64;
        with(|agent| {
            if is_forced && !agent.stack_is_empty() {
                agent.charge(cost_ps);
                if is_told {
                    agent.step(Event::ForcedLayout);
                }
            }
        });
    }

    pub(super) fn lay_out(&mut self) {
        if std::mem::take(&mut self.styles.are_outdated) {
            self.prepare_changes();
        }
        let elements = std::mem::take(&mut self.styles.elements);
        self.update_states(&elements);
        self.label_buttons(&elements);
        elements.iter().for_each(|id| self.add_our_declarations(*id));
        let time_ns = self.styles.time_ns;
        self.document().resolve(seconds(time_ns));
        self.fill_controls(&elements);
        self.clamp_scrolling(&elements);
        self.follow_motion(&elements);
        let mut boxes = FxHasher::default();
        for layout in elements.iter().map(|id| self.node(*id).final_layout()) {
            [layout.location.x, layout.location.y, layout.size.width, layout.size.height]
                .map(f32::to_bits)
                .hash(&mut boxes);
        }
        let styles = &mut self.styles;
        styles.has_laid_out |= std::mem::take(&mut styles.needs_layout)
            | (std::mem::replace(&mut styles.boxes, boxes.finish()) != boxes.finish());
        (styles.elements, styles.resolved_ns) = (elements, time_ns);
    }

    fn prepare_changes(&mut self) {
        // What comes into the document has no earlier style to move from.
        for top in std::mem::take(&mut self.styles.inserted) {
            let styled: Vec<NodeId> =
                self.subtree(top).filter(|it| it.primary_styles().is_some()).map(|it| it.id).collect();
            for id in styled {
                if let Some(mut data) = self.node_mut(id).try_stylo_element_data_mut().and_then(|data| data.get_mut()) {
                    data.styles = Default::default();
                }
            }
        }
        // Blitz does not see that a removal changes what `:empty` or `:last-child` match.
        for parent in std::mem::take(&mut self.styles.parents) {
            self.restyle(parent);
        }
        let root = self.root();
        self.styles.elements = self.subtree(root).filter(|node| node.is_element()).map(|node| node.id).collect();
        for id in self.styles.elements.clone() {
            self.update_sheet(id);
        }
        self.styles.sheet_generation = Some(self.document().stylesheet_generation());
    }

    /// Blitz reads a `<style>` by itself, but fetches nothing.
    fn update_sheet(&mut self, id: NodeId) {
        let text = match tag(self.node(id)) {
            "style" => self.node(id).text_content(),
            "link" if self.is_linked_sheet(id) => self.sheet_text(id),
            _ => return,
        };
        let generation = self.document().stylesheet_generation();
        if self.styles.sheets.get(&id) == Some(&text) && self.styles.sheet_generation == Some(generation) {
            return;
        }
        let spelled = controls::with_listed_states(&text);
        self.controls.are_states_styled |= spelled.is_some();
        let media = attribute(self.node(id), "media")
            .map(|media| format!("@media {media} {{{}}}", spelled.as_ref().unwrap_or(&text)));
        if let Some(css) = media.or(spelled).or_else(|| self.is_linked_sheet(id).then(|| text.clone())) {
            let sheet = self.document().make_stylesheet(css, Origin::Author);
            self.document().add_stylesheet_for_node(sheet, id);
        }
        self.styles.sheets.insert(id, text);
    }

    pub(super) fn computed_value(&mut self, id: NodeId, name: &str) -> String {
        let value = self.document().resolved_style_value(id, name);
        let Some(size) =
            value.strip_suffix("px").and_then(|size| size.parse::<f32>().ok()).filter(|_| name == "font-size")
        else {
            return value;
        };
        // Stylo keeps ten bits of a font's size. The simplest size that gives those is the likeliest.
        let mut simpler = [1.0, 10.0, 3.0, 100.0].into_iter().map(|parts: f32| (size * parts).round() / parts);
        simpler
            .find(|simple| (simple - size).abs() <= size / 1024.0)
            .map_or(value, |simple| Length::new(simple).to_css_string())
    }

    fn restyle(&mut self, id: NodeId) {
        let node = self.node_mut(id);
        if node.is_element() && node.flags.is_in_document() {
            node.set_restyle_hint(RestyleHint::restyle_subtree());
            node.mark_ancestors_dirty();
        }
    }

    /// An element's state can matter to its siblings too.
    pub(super) fn restyle_around(&mut self, id: NodeId) {
        self.restyle(id);
        self.node(id).parent.inspect(|parent| self.restyle(*parent));
    }

    pub(super) fn add_our_declarations(&mut self, id: NodeId) {
        let wanted =
            self.look_of(self.node(id)).into_iter().chain(self.animated_declarations(id)).collect::<Vec<_>>().join(";");
        if self.styles.added.get(&id).map_or("", String::as_str) != wanted {
            self.add_declarations(id, wanted);
        }
    }

    pub(super) fn add_declarations(&mut self, id: NodeId, declarations: String) {
        let own = attribute(self.node(id), "style").map(String::from);
        self.write_attribute(id, "style", Some(&format!("{};{declarations}", own.as_deref().unwrap_or_default())));
        let attributes = &mut self.node_mut(id).element_data_mut().expect("it is an element").attrs;
        match own {
            Some(own) => attributes.set(attribute_name("style"), &own),
            None => _ = attributes.remove(&attribute_name("style")),
        }
        self.styles.added.insert(id, declarations);
    }

    fn is_linked_sheet(&self, id: NodeId) -> bool {
        let kinds = attribute(self.node(id), "rel").filter(|_| tag(self.node(id)) == "link");
        kinds.is_some_and(|kinds| kinds.split_whitespace().any(|kind| kind.eq_ignore_ascii_case("stylesheet")))
    }

    pub fn linked_sheets(&mut self) -> Vec<String> {
        let links = self.select_all("link[href]").into_iter().filter(|id| self.is_linked_sheet(*id));
        links.filter_map(|id| attribute(self.node(id), "href").map(String::from)).collect()
    }

    /// That of the program's file that a `<link>` names.
    pub(super) fn sheet_text(&self, link: NodeId) -> String {
        let (program, node) = (with(|agent| agent.run.program.clone()), self.node(link));
        attribute(node, "href").and_then(|url| program.find_url(url)).map_or("", |file| program.text(file)).into()
    }

    /// The query as CSS writes it, and whether it holds.
    pub(super) fn match_media(&mut self, query: &str) -> Option<(String, bool)> {
        let document = self.document();
        let (sheet, lock) =
            (document.make_stylesheet(format!("@media {query} {{}}"), Origin::Author), document.guard().clone());
        let guard = lock.read();
        let Some(CssRule::Media(rule)) = sheet.contents(&guard).rules(&guard).first().cloned() else { return None };
        let list = rule.media_queries.read_with(&guard);
        let holds = list.evaluate(document.stylist_device(), QuirksMode::NoQuirks, &mut CustomMediaEvaluator::none());
        Some((list.to_css_string(), holds))
    }
}
