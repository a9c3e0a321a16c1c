//! Insertions into a text. Those at one position come out in the order they were made.

use std::mem::take;

use oxc::ast::ast::StaticMemberExpression;
use oxc::span::{GetSpan, Span};

use super::functions::skip_trivia;
use super::probe::PREFIX;

#[derive(Default)]
pub struct Edits {
    list: Vec<Edit>,
    /// How many an earlier pass over the text made.
    inherited: usize,
    /// While set, what is inserted at the first position goes to the second.
    pub diversion: Option<(u32, u32)>,
}

struct Edit {
    at: u32,
    text: String,
    removes: u32,
}

/// An insertion whose text is only known after what follows it has been visited.
#[derive(Clone, Copy)]
pub struct Blank(usize);

impl Edits {
    pub fn insert(&mut self, at: u32, text: impl Into<String>) {
        let at = self.diversion.filter(|(from, _)| *from == at).map_or(at, |(_, to)| to);
        self.replace(at, 0, text);
    }

    pub fn replace(&mut self, at: u32, removes: u32, text: impl Into<String>) {
        self.list.push(Edit { at, text: text.into(), removes });
    }

    pub fn blank(&mut self, at: u32) -> Blank {
        self.insert(at, "");
        Blank(self.list.len() - 1)
    }

    pub fn fill(&mut self, blank: Blank, text: String) {
        self.list[blank.0].text = text;
    }

    /// Whether a parenthesis was inserted at the same position after it.
    pub fn precedes_parenthesis(&self, blank: Blank) -> bool {
        let mut later = self.list[blank.0..].iter().take_while(|edit| edit.at == self.list[blank.0].at);
        later.any(|edit| edit.text.starts_with('('))
    }

    pub fn for_next_pass(self) -> Self {
        Self { inherited: self.list.len(), ..self }
    }

    /// The edited text of `span`, visited after `since`, to be put elsewhere. Its edits no longer apply where it stood.
    pub fn cut(&mut self, span: Span, since: Blank, source: &str) -> String {
        let (earlier, recent) = self.list.split_at_mut(since.0);
        let all = earlier[..self.inherited].iter_mut().chain(recent);
        let within = all.filter(|edit| (span.start..=span.end).contains(&edit.at));
        let take = |edit: &mut Edit| Edit {
            at: edit.at - span.start,
            text: take(&mut edit.text),
            removes: take(&mut edit.removes),
        };
        Self { list: within.map(take).collect(), ..Self::default() }.apply(span.source_text(source))
    }

    /// Turns `a.b` into `a["b"]`, which Boa does not cache. Its cache misses that an array's length is special, and
    /// that properties are deleted, frozen or shadowed.
    pub fn bracket(&mut self, member: &StaticMemberExpression, source: &str) {
        let operator = skip_trivia(&source[member.object.span().end as usize..]).trim_start_matches('?');
        self.replace((source.len() - operator.len()) as u32, 1, "");
        self.insert(member.property.span.start, "[\"");
        self.insert(member.property.span.end, "\"]");
    }

    /// Ends a statement or field with a semicolon, since the next line could continue what has been added at its end.
    pub fn terminate(&mut self, span: Span, source: &str) {
        if !span.source_text(source).ends_with(';') {
            self.insert(span.end, ";");
        }
    }

    /// Turns `{ a }` into `{ a: a }`.
    pub fn spell_out_key(&mut self, key: Span, source: &str) {
        self.insert(key.start, format!("{}:", key.source_text(source)));
    }

    pub fn apply(mut self, source: &str) -> String {
        self.list.sort_by_key(|edit| edit.at);
        let mut code = String::with_capacity(source.len() * 3);
        let mut copied = 0;
        for edit in &self.list {
            code += &source[copied..copied.max(edit.at as usize)];
            // A probe must not run into a keyword, as in `of[1, 2]`.
            if edit.text.starts_with(PREFIX) && code.ends_with(|c: char| c.is_ascii_alphabetic()) {
                code.push(' ');
            }
            code += &edit.text;
            copied = copied.max((edit.at + edit.removes) as usize);
        }
        code + &source[copied..]
    }
}
