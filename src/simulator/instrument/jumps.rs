//! `break` and `continue`. Boa mixes up jumps that pass two `finally` blocks, so each passes one at a time. It also
//! continues a loop only by its last label.

use oxc::ast::ast::LabelIdentifier;
use oxc::span::Span;

use super::edits::Blank;
use super::probe::PREFIX;
use super::rewriter::Rewriter;

/// A statement around the one being visited that a jump may stop at.
pub enum Enclosure {
    Label(String),
    Loop,
    Switch,
    /// A `try` with `finally`, the text before it, and the jumps that leave it.
    Finally(Blank, Vec<Jump>),
}

pub struct Jump {
    is_break: bool,
    label: Option<String>,
}

impl Rewriter<'_> {
    pub fn jump(&mut self, is_break: bool, label: Option<&LabelIdentifier>, span: Span) {
        let code = self.routed(Jump { is_break, label: label.map(|label| label.name.to_string()) });
        self.edits.replace(span.start, span.size(), code);
    }

    fn routed(&mut self, jump: Jump) -> String {
        let stops_here = |enclosure: &Enclosure| match enclosure {
            Enclosure::Label(name) => jump.label.as_ref() == Some(name),
            Enclosure::Loop => jump.label.is_none(),
            Enclosure::Switch => jump.label.is_none() && jump.is_break,
            Enclosure::Finally(..) => true,
        };
        let depth = self.enclosures.iter().rposition(stops_here).unwrap_or(0);
        if let Some(Enclosure::Finally(_, jumps)) = self.enclosures.get_mut(depth) {
            jumps.push(jump);
            return format!("{{{PREFIX}exit{depth}={};break {PREFIX}exit{depth}}}", jumps.len());
        }
        let labels = self.enclosures[depth..]
            .iter()
            .map_while(|it| if let Enclosure::Label(name) = it { Some(name) } else { None });
        match labels.last() {
            Some(last) if !jump.is_break => format!("continue {last};"),
            _ => format!("{} {};", if jump.is_break { "break" } else { "continue" }, jump.label.unwrap_or_default()),
        }
    }

    /// A `try` with `finally` begins `at`, around the innermost `inside` enclosures.
    pub fn open_finally(&mut self, at: u32, inside: usize) {
        let finally = Enclosure::Finally(self.edits.blank(at), Vec::new());
        self.enclosures.insert(self.enclosures.len() - inside, finally);
    }

    /// Leaves all but `depth` enclosures, whose statement ends at `end`.
    pub fn close_enclosures(&mut self, depth: usize, end: u32) {
        while self.enclosures.len() > depth {
            let Some(Enclosure::Finally(opening, jumps)) = self.enclosures.pop() else { continue };
            if !jumps.is_empty() {
                let exit = format!("{PREFIX}exit{}", self.enclosures.len());
                let onward: String =
                    (1..).zip(jumps).map(|(code, jump)| format!("if({exit}==={code}){}", self.routed(jump))).collect();
                self.edits.fill(opening, format!("{{let {exit};{exit}:"));
                self.edits.insert(end, onward + "}");
            }
        }
    }
}
