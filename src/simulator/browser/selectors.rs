//! Selector matching, with the pseudo-classes whose state the tree does not hold.

use dom_query::{Matcher, NodeId, NodeRef};

use super::dom::Dom;

const CONTROLS: &str = ":is(button,input,select,textarea,option,fieldset)";
const DISABLED: &str = ":is([disabled],fieldset[disabled]>:not(legend),fieldset[disabled]>:not(legend) :not(option))";
/// Attributes that stand for a state for the length of one match.
const CHECKED: &str = "loopscope-checked";
const SCOPE: &str = "loopscope-scope";

/// The `candidates` that match, or `None` if the selector is not valid.
pub fn matching<'a>(
    dom: &Dom,
    scope: &NodeRef,
    selector: &str,
    candidates: impl Iterator<Item = NodeRef<'a>>,
) -> Option<Vec<NodeId>> {
    let plain = selector
        .replace(":checked", &format!("[{CHECKED}]"))
        .replace(":scope", &format!("[{SCOPE}]"))
        .replace(":disabled", &format!("{CONTROLS}{DISABLED}"))
        .replace(":enabled", &format!("{CONTROLS}:not({DISABLED})"));
    let matcher = Matcher::new(&plain).ok()?;
    // Walking borrows the tree, which marking must change.
    let candidates: Vec<NodeRef> = candidates.filter(NodeRef::is_element).collect();
    let mut marked = Vec::new();
    if plain.contains(CHECKED) {
        let root = std::iter::successors(Some(*scope), NodeRef::parent).last().unwrap_or(*scope);
        let is_checked = |node: &NodeRef| {
            dom.fields
                .get(&node.id)
                .map_or(node.has_attr("checked") || node.has_attr("selected"), |(_, checked)| *checked)
        };
        marked.extend(root.descendants_it().chain([root]).filter(is_checked).map(|node| (node, CHECKED)));
    }
    marked.extend(plain.contains(SCOPE).then_some((*scope, SCOPE)));
    marked.iter().for_each(|(node, mark)| node.set_attr(mark, ""));
    let found = candidates.iter().filter(|node| node.is_match(&matcher)).map(|node| node.id).collect();
    marked.iter().for_each(|(node, mark)| node.remove_attr(mark));
    Some(found)
}
