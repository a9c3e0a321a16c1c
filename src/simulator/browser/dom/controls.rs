//! Shows Blitz the state that the host library keeps, and gives a look to the controls that it has none for.

use blitz_dom::{Node, NodeId};
use rustc_hash::FxHashMap;
use stylo_dom::ElementState;

use super::{Dom, attribute, tag};

const CONTROLS: &str = ":is(button,input,select,textarea,option,fieldset)";
const DISABLED: &str = ":is([disabled],fieldset[disabled]>:not(legend),fieldset[disabled]>:not(legend) :not(option))";
/// An attribute that the program cannot see. It lists those of an element's states that Blitz has no selector for.
pub const STATES: &str = "loopscope-states";
const LISTED_STATES: [&str; 7] =
    ["valid", "invalid", "focus-within", "placeholder-shown", "required", "optional", "open"];
pub const BUTTON_TYPES: [&str; 3] = ["button", "submit", "reset"];

#[derive(Default)]
pub struct Controls {
    /// The live value and checkedness of those that have been used.
    pub fields: FxHashMap<NodeId, (String, bool)>,
    pub validity: FxHashMap<NodeId, bool>,
    /// Whether any style sheet asks for a listed state.
    pub are_states_styled: bool,
    pub focused: Option<NodeId>,
    pub hovered: Option<NodeId>,
}

/// Blitz does not know that a fieldset disables what is in it.
pub fn spell_out(selector: &str) -> String {
    selector
        .replace(":disabled", &format!("{CONTROLS}{DISABLED}"))
        .replace(":enabled", &format!("{CONTROLS}:not({DISABLED})"))
}

/// A style sheet as Blitz needs it, if that differs.
pub fn with_listed_states(css: &str) -> Option<String> {
    let css_with_focus = css.replace(":focus-visible", ":is(input,textarea):where(:focus)");
    let spelled = LISTED_STATES
        .iter()
        .fold(css_with_focus, |css, state| css.replace(&format!(":{state}"), &format!("[{STATES}~={state}]")));
    (spelled != css).then_some(spelled)
}

impl Dom {
    /// `None` for what is not validated.
    fn is_valid(&self, node: &Node) -> Option<bool> {
        let is_filled = || match attribute(node, "type") {
            Some("checkbox" | "radio") => self.is_checked(node),
            _ => tag(node) == "select" || !self.field_value(node).is_empty(),
        };
        match tag(node) {
            "form" | "fieldset" => Some(self.subtree(node.id).skip(1).all(|inner| self.is_valid(inner) != Some(false))),
            "input" | "textarea" | "select" if attribute(node, "disabled").is_none() => Some(
                self.controls
                    .validity
                    .get(&node.id)
                    .copied()
                    .unwrap_or_else(|| attribute(node, "required").is_none() || is_filled()),
            ),
            _ => None,
        }
    }

    fn list_states(&mut self, id: NodeId) {
        let (node, has) = (self.node(id), |name| attribute(self.node(id), name).is_some());
        let (is_valid, is_field) = (self.is_valid(node), matches!(tag(node), "input" | "textarea" | "select"));
        let holds = [
            is_valid == Some(true),
            is_valid == Some(false),
            self.controls.focused.is_some_and(|focused| self.lineage(focused).any(|above| above.id == id)),
            has("placeholder") && self.field_value(node).is_empty(),
            is_field && has("required"),
            is_field && !has("required"),
            matches!(tag(node), "details" | "dialog") && has("open"),
        ];
        let states = LISTED_STATES
            .into_iter()
            .zip(holds)
            .filter(|(_, holds)| *holds)
            .map(|(state, _)| state)
            .collect::<Vec<_>>()
            .join(" ");
        if attribute(node, STATES).unwrap_or_default() != states {
            self.write_attribute(id, STATES, Some(&states));
        }
    }

    pub(super) fn field_value(&self, node: &Node) -> String {
        match self.controls.fields.get(&node.id) {
            Some((value, _)) => value.clone(),
            None if tag(node) == "textarea" => node.text_content(),
            None => attribute(node, "value").unwrap_or_default().into(),
        }
    }

    fn is_checked(&self, node: &Node) -> bool {
        let is_marked = |node: &Node| match self.controls.fields.get(&node.id) {
            Some((_, is_checked)) => *is_checked,
            None => attribute(node, "checked").or(attribute(node, "selected")).is_some(),
        };
        let list = self.lineage(node.id).take(3).find(|above| tag(node) == "option" && tag(above) == "select");
        let Some(list) = list.filter(|_| !self.controls.fields.contains_key(&node.id)) else { return is_marked(node) };
        let options = || self.subtree(list.id).filter(|it| tag(it) == "option");
        options().find(|it| is_marked(it)).or_else(|| options().next()).is_some_and(|shown| shown.id == node.id)
    }

    pub(super) fn update_states(&mut self, elements: &[NodeId]) {
        let hovered: Vec<NodeId> =
            self.controls.hovered.iter().flat_map(|id| self.lineage(*id)).map(|it| it.id).collect();
        let followed = ElementState::HOVER | ElementState::FOCUS | ElementState::CHECKED;
        for id in elements {
            if self.controls.are_states_styled {
                self.list_states(*id);
            }
            let node = self.node(*id);
            let is_checked = matches!(tag(node), "input" | "option") && self.is_checked(node);
            let mut state = ElementState::empty();
            state.set(ElementState::HOVER, hovered.contains(id));
            state.set(ElementState::FOCUS, self.controls.focused == Some(*id));
            state.set(ElementState::CHECKED, is_checked);
            if *node.element_state() & followed != state {
                self.restyle_around(*id);
                let node = self.node_mut(*id);
                *node.element_state_mut() = (*node.element_state() - followed) | state;
            }
        }
    }

    /// The declarations that draw a bar's level, or make a placeholder grey.
    pub(super) fn look_of(&self, node: &Node) -> Option<String> {
        let number = |name: &str| attribute(node, name)?.trim().parse::<f64>().ok();
        let (value, usual_max, color) = match (tag(node), attribute(node, "type")) {
            ("progress", _) => (number("value"), 1.0, "#0075ff"),
            ("meter", _) => (number("value"), 1.0, "#107c10"),
            ("input", Some("range")) => (self.field_value(node).parse().ok().or(Some(50.0)), 100.0, "#0075ff"),
            ("input" | "textarea", _)
                if attribute(node, "placeholder").is_some() && self.field_value(node).is_empty() =>
            {
                return Some("-webkit-text-fill-color:#757575;color:#757575".into());
            }
            _ => return None,
        };
        let (min, max) = (number("min").unwrap_or(0.0), number("max").unwrap_or(usual_max));
        let level = ((value.unwrap_or(min) - min) / (max - min) * 100.0).clamp(0.0, 100.0);
        Some(format!("background:linear-gradient(to right,{color} {level}%,#efefef {level}%)"))
    }

    /// After a layout, which is when Blitz makes a field's editor and a checkbox.
    pub(super) fn fill_controls(&mut self, elements: &[NodeId]) {
        for id in elements.iter().filter(|id| matches!(tag(self.node(**id)), "input" | "textarea")).collect::<Vec<_>>()
        {
            let node = self.node(*id);
            let (value, is_checked) = (self.field_value(node), self.is_checked(node));
            let shown = match attribute(node, "type") {
                _ if value.is_empty() => attribute(node, "placeholder").unwrap_or_default().into(),
                Some("password") => "•".repeat(value.chars().count()),
                _ => value,
            };
            if let Some(checked) = self.node_mut(*id).element_data_mut().and_then(|it| it.checkbox_input_checked_mut())
            {
                *checked = is_checked;
            }
            self.document().with_text_input(*id, |mut field| {
                if field.editor.raw_text() != shown {
                    field.editor.set_text(&shown);
                    field.refresh_layout();
                }
            });
        }
    }

    /// Before a layout, since the label gives the button its size.
    pub(super) fn label_buttons(&mut self, elements: &[NodeId]) {
        for id in elements {
            let node = self.node(*id);
            if tag(node) == "input" && attribute(node, "type").is_some_and(|kind| BUTTON_TYPES.contains(&kind)) {
                let label = Some(self.field_value(node)).filter(|label| !label.is_empty());
                let label = label
                    .unwrap_or_else(|| if attribute(node, "type") == Some("submit") { "Submit" } else { "" }.into());
                if node.text_content() != label {
                    let mut mutator = self.document().mutate();
                    let text = mutator.create_text_node(&label);
                    mutator.replace_children(*id, &[text]);
                }
            }
        }
    }
}
