//! Changes to a text, each placed by its position in the unchanged text.

use std::cmp::Reverse;

use oxc::span::Span;

use super::PREFIX;

#[derive(Default)]
pub struct Edits {
    list: Vec<Edit>,
    /// While set, what is inserted at the first position goes to the second.
    pub diversion: Option<(u32, u32)>,
}

struct Edit {
    at: u32,
    order: Order,
    text: String,
    removes: u32,
}

/// Among the edits at one position.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Order {
    /// By the span's start, and then by the edit's number, so that the innermost closes first.
    Closing(Reverse<(u32, usize)>),
    AsMade,
    /// By the span's end.
    Opening(Reverse<u32>),
    Respelling,
}

/// An insertion whose text is only known after what follows it has been visited.
#[derive(Clone, Copy)]
pub struct Blank(usize);

impl Edits {
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// Insertions at one position come out in the order that they were made.
    pub fn insert(&mut self, at: u32, text: impl Into<String>) {
        let at = self.diversion.filter(|(from, _)| *from == at).map_or(at, |(_, to)| to);
        self.replace(at, 0, text);
    }

    pub fn replace(&mut self, at: u32, removes: u32, text: impl Into<String>) {
        self.list.push(Edit { at, order: Order::AsMade, text: text.into(), removes });
    }

    /// Wrappings nest as their spans do, in whatever order they are made. Of two on one span, the first is outside.
    pub fn wrap(&mut self, span: Span, open: impl Into<String>, close: impl Into<String>) {
        let (opening, closing) =
            (Order::Opening(Reverse(span.end)), Order::Closing(Reverse((span.start, self.list.len()))));
        self.list.push(Edit { at: span.start, order: opening, text: open.into(), removes: 0 });
        self.list.push(Edit { at: span.end, order: closing, text: close.into(), removes: 0 });
    }

    /// Replaces text inside all that wraps it. Other edits within that text are dropped.
    pub fn respell(&mut self, span: Span, text: impl Into<String>) {
        self.list.push(Edit { at: span.start, order: Order::Respelling, text: text.into(), removes: span.size() });
    }

    pub fn blank(&mut self, at: u32) -> Blank {
        self.insert(at, "");
        Blank(self.list.len() - 1)
    }

    pub fn fill(&mut self, blank: Blank, text: String) {
        self.list[blank.0].text = text;
    }

    pub fn apply(self, source: &str) -> String {
        self.apply_within(source, Span::new(0, source.len() as u32))
    }

    /// Gives only that part of the text, which must hold every edit.
    pub fn apply_within(mut self, source: &str, span: Span) -> String {
        self.list.sort_by_key(|edit| (edit.at, edit.order));
        let mut code = String::with_capacity(span.size() as usize * 3);
        let (mut copied, mut respelled) = (span.start as usize, 0);
        for edit in &self.list {
            if edit.at < respelled {
                continue;
            }
            code += &source[copied..copied.max(edit.at as usize)];
            // One of our names must not run into a keyword, as in `of[1, 2]`.
            if edit.text.starts_with(PREFIX) && code.ends_with(|c: char| c.is_ascii_alphabetic()) {
                code.push(' ');
            }
            code += &edit.text;
            copied = copied.max((edit.at + edit.removes) as usize);
            if edit.order == Order::Respelling {
                respelled = edit.at + edit.removes;
            }
        }
        code + &source[copied..span.end as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrappings_nest_by_their_spans() {
        let mut edits = Edits::default();
        edits.respell(Span::new(0, 1), "x");
        edits.wrap(Span::new(0, 1), "<", ">");
        edits.wrap(Span::new(1, 2), "{", "}");
        edits.wrap(Span::new(0, 2), "(", ")");
        edits.wrap(Span::new(0, 2), "[", "]");
        assert_eq!(edits.apply("ab"), "([<x>{b}])");
    }
}
