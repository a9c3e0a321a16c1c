//! Reduces the document to what the Page panel draws: text, controls, and simple colours, sizes and positions.

use std::rc::Rc;

use dom_query::{Document, Matcher, NodeRef};

use super::dom::Dom;
use crate::simulator::observe::with;
use crate::trace::{Length, PageNode, PageNodeKind, PageStyle, PageView, snippet};

const MOST_NODES: usize = 300;
const MOST_DEPTH: u16 = 40;
const MOST_CHARS: usize = 400;
const UNSEEN: [&str; 7] = ["head", "script", "style", "template", "noscript", "link", "option"];
const INLINE: [&str; 15] =
    ["span", "a", "b", "strong", "i", "em", "code", "small", "label", "output", "td", "th", "u", "mark", "img"];

pub fn view(dom: &Dom) -> PageView {
    let mut painter = Painter { dom, sheet: dom.style_sheet(), nodes: Vec::new() };
    if let Some(body) = dom.document().body() {
        painter.element(&body, "body".into(), 0);
    }
    PageView { nodes: painter.nodes }
}

struct Painter<'d> {
    dom: &'d Dom,
    sheet: Rc<StyleSheet>,
    nodes: Vec<PageNode>,
}

impl Painter<'_> {
    fn element(&mut self, node: &NodeRef, path: String, depth: u16) {
        let tag = node.node_name().unwrap_or_default();
        let declarations: Vec<_> = self.sheet.declarations(node).into_iter().flat_map(with_offsets).collect();
        let value_of =
            |name: &str| declarations.iter().rfind(|(other, _)| other == name).map(|(_, value)| value.as_str());
        let is_hidden =
            value_of("display") == Some("none") || value_of("visibility") == Some("hidden") || node.has_attr("hidden");
        if is_hidden || UNSEEN.contains(&&*tag) || depth > MOST_DEPTH || node.attr("type").as_deref() == Some("hidden")
        {
            return;
        }
        let is_plain_id = |id: &str| {
            id.starts_with(char::is_alphabetic) && id.chars().all(|c| c.is_alphanumeric() || "-_".contains(c))
        };
        let selector = node.id_attr().filter(|id| is_plain_id(id)).map_or(path, |id| format!("#{id}"));
        let is_inline = value_of("display").map_or(INLINE.contains(&&*tag), |display| display == "inline");
        let kind =
            self.control(node, &tag).unwrap_or(if is_inline { PageNodeKind::Inline } else { PageNodeKind::Block });
        let has_children = matches!(kind, PageNodeKind::Block | PageNodeKind::Inline);
        self.nodes.push(PageNode { depth, kind, selector: selector.clone(), style: style(&tag, &value_of) });
        if &*tag == "li" {
            self.text("•", depth + 1);
        }
        let mut position = 0;
        for child in node.children_it(false).filter(|_| has_children) {
            if self.nodes.len() >= MOST_NODES {
                break;
            }
            if let Some(name) = child.node_name().filter(|_| child.is_element()) {
                position += 1;
                self.element(&child, format!("{selector} > {name}:nth-child({position})"), depth + 1);
            } else if child.is_text() {
                self.text(&child.text(), depth + 1);
            }
        }
    }

    fn text(&mut self, text: &str, depth: u16) {
        if !text.trim().is_empty() {
            let kind = PageNodeKind::Text(snippet(text, MOST_CHARS));
            self.nodes.push(PageNode { depth, kind, selector: String::new(), style: PageStyle::default() });
        }
    }

    fn control(&self, node: &NodeRef, tag: &str) -> Option<PageNodeKind> {
        let attribute = |name: &str| node.attr_or(name, "").to_string();
        let initial =
            || (if tag == "input" { attribute("value") } else { node.text().to_string() }, node.has_attr("checked"));
        let (value, checked) = matches!(tag, "input" | "textarea" | "select" | "button")
            .then(|| self.dom.fields.get(&node.id).cloned().unwrap_or_else(initial))?;
        let button =
            |label: &str| PageNodeKind::Button { label: snippet(label, 40), disabled: node.has_attr("disabled") };
        Some(match (tag, attribute("type").as_str()) {
            ("button", _) => button(&node.text()),
            (_, "button" | "submit" | "reset") => button(&value),
            (_, "checkbox" | "radio") => PageNodeKind::Check { checked },
            _ => PageNodeKind::Field {
                value: value.chars().take(MOST_CHARS).collect(),
                placeholder: attribute("placeholder"),
            },
        })
    }
}

fn style<'v>(tag: &str, value_of: &impl Fn(&str) -> Option<&'v str>) -> PageStyle {
    let color = |name: &str| {
        let color: svgtypes::Color = value_of(name)?.parse().ok()?;
        Some([color.red, color.green, color.blue, color.alpha])
    };
    let px = |name: &str| if let Length::Px(px) = length(value_of(name)?)? { Some(px) } else { None };
    let moved = |function: &str, index: usize| {
        let arguments = value_of("transform")?.split_once(function)?.1.split_once(')')?.0;
        if let Length::Px(px) = length(arguments.split(',').nth(index)?)? { Some(px) } else { None }
    };
    let sum = |parts: [Option<f32>; 4]| parts.into_iter().flatten().sum();
    let heading_px =
        [("h1", 28.0), ("h2", 22.0), ("h3", 18.0)].into_iter().find(|(name, _)| *name == tag).map(|(_, px)| px);
    PageStyle {
        color: color("color"),
        background: color("background-color").or_else(|| color("background")),
        font_px: px("font-size").or(heading_px),
        bold: heading_px.is_some()
            || matches!(tag, "b" | "strong" | "th")
            || matches!(value_of("font-weight"), Some("bold" | "600" | "700")),
        width: value_of("width").and_then(length),
        height_px: px("height"),
        offset_px: [
            sum([px("left"), px("margin-left"), moved("translateX(", 0), moved("translate(", 0)]),
            sum([px("top"), px("margin-top"), moved("translateY(", 0), moved("translate(", 1)]),
        ],
    }
}

fn length(text: &str) -> Option<Length> {
    let length: svgtypes::Length = text.trim().parse().ok()?;
    let number = Some(length.number as f32).filter(|number| number.is_finite())?;
    match length.unit {
        svgtypes::LengthUnit::Percent => Some(Length::Percent(number)),
        svgtypes::LengthUnit::Em => Some(Length::Px(number * 16.0)),
        _ => Some(Length::Px(number)),
    }
}

const SHEETS: &str = "style, link[rel~=stylesheet i][href]";

pub fn linked_sheets(document: &Document) -> Vec<String> {
    document.select(SHEETS).nodes().iter().filter_map(|sheet| sheet.attr("href").map(Into::into)).collect()
}

/// That of a `<style>`, or of the program's file that a `<link>` names.
pub fn sheet_text(sheet: &NodeRef) -> String {
    let program = with(|agent| agent.run.program.clone());
    match sheet.attr("href") {
        Some(url) => program.find_url(&url).map_or("", |file| program.text(file)).into(),
        None => sheet.text().into(),
    }
}

/// The page's top-level rules, from least to most specific.
pub struct StyleSheet(Vec<(Matcher, String)>);

impl StyleSheet {
    pub fn of(document: &Document) -> Self {
        let css: String = document.select(SHEETS).nodes().iter().map(sheet_text).collect();
        let mut rules = Vec::new();
        let mut parser = cssparser::Parser::new(&css);
        let mut start = parser.position();
        while let Ok(token) = parser.next_including_whitespace_and_comments().cloned() {
            match token {
                cssparser::Token::CurlyBracketBlock => {
                    let selectors = parser.slice_from(start).trim_end_matches('{');
                    let body = parser.parse_nested_block::<_, _, ()>(|block| {
                        let start = block.position();
                        while block.next().is_ok() {}
                        Ok(block.slice_from(start))
                    });
                    rules.extend(
                        selectors.split(',').map(|selector| (selector.trim(), body.clone().unwrap_or_default())),
                    );
                }
                cssparser::Token::Semicolon | cssparser::Token::Comment(_) => {}
                _ => continue,
            }
            start = parser.position();
        }
        rules.sort_by_key(|(selector, _)| (selector.matches('#').count(), selector.matches(['.', '[', ':']).count()));
        Self(
            rules
                .into_iter()
                .filter_map(|(selector, body)| Some((Matcher::new(selector).ok()?, body.into())))
                .collect(),
        )
    }

    /// Those that apply to a node; a later one overrides an earlier.
    pub fn declarations(&self, node: &NodeRef) -> Vec<(String, String)> {
        let inline = node.attr_or("style", "");
        let bodies = self
            .0
            .iter()
            .filter(|(matcher, _)| node.is_match(matcher))
            .map(|(_, body)| body.as_str())
            .chain([&*inline]);
        let pairs = bodies.flat_map(|body| body.split(';')).filter_map(|declaration| declaration.split_once(':'));
        pairs
            .map(|(name, value)| {
                (name.trim().to_lowercase(), value.trim().trim_end_matches("!important").trim().into())
            })
            .collect()
    }
}

/// A declaration, or for a shorthand of four sides the two that move a box.
fn with_offsets((name, value): (String, String)) -> Vec<(String, String)> {
    let prefix = match name.as_str() {
        "margin" => "margin-",
        "inset" => "",
        _ => return vec![(name, value)],
    };
    let sides: Vec<&str> = value.split_whitespace().collect();
    let (top, left) = (sides.first(), sides.get(3).or(sides.get(1)).or(sides.first()));
    [("top", top), ("left", left)]
        .into_iter()
        .filter_map(|(side, value)| Some((format!("{prefix}{side}"), value?.to_string())))
        .collect()
}
