//! Colours for code, from tree-sitter, which also makes sense of code that is broken.

use std::ops::Range;
use std::sync::OnceLock;

use tree_sitter::{InputEdit, Node, Parser, Point, Tree};

use crate::program::{FileId, Program, Syntax};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Keyword,
    String,
    Number,
    Comment,
    Function,
    Bracket,
}

/// Keeps the syntax tree of a text that is being edited.
#[derive(Default)]
pub struct Highlighter {
    /// The text with any markup around scripts blanked out.
    code: String,
    /// The tokens that are not JavaScript.
    markup: Vec<(Range<usize>, Token)>,
    tree: Option<Tree>,
}

/// The colours of a program's files, each found when it is first wanted.
pub struct Colours(Vec<OnceLock<Highlighter>>);

impl Colours {
    pub fn for_program(program: &Program) -> Self {
        Self(program.file_ids().map(|_| OnceLock::new()).collect())
    }

    pub fn of(&self, program: &Program, file: FileId) -> &Highlighter {
        self.0[file.index()].get_or_init(|| Highlighter::of(program.text(file), program.syntax_of(file)))
    }
}

impl Highlighter {
    pub fn of(text: &str, syntax: Syntax) -> Self {
        let mut highlighter = Self::default();
        highlighter.update(text, syntax);
        highlighter
    }

    /// All of `range`, cut where its colour changes.
    pub fn pieces(&self, range: Range<usize>) -> Vec<(Range<usize>, Option<Token>)> {
        let (mut pieces, mut done) = (Vec::new(), range.start);
        for (place, token) in self.tokens(range.clone()) {
            let place = place.start.max(done)..place.end.min(range.end);
            pieces.extend([(done..place.start, None), (place.clone(), Some(token))]);
            done = place.end;
        }
        pieces.into_iter().chain([(done..range.end, None)]).filter(|(piece, _)| !piece.is_empty()).collect()
    }

    pub fn update(&mut self, text: &str, syntax: Syntax) {
        let (code, markup) = match syntax {
            Syntax::Html => split_markup(text),
            Syntax::Css => (String::new(), style_tokens(text)),
            Syntax::Data if !text.trim_start().starts_with(['{', '[']) => Default::default(),
            _ => (text.into(), Vec::new()),
        };
        if self.tree.is_none() || code != self.code {
            let mut old = self.tree.take();
            old.iter_mut().for_each(|tree| tree.edit(&edit_between(&self.code, &code)));
            let mut parser = Parser::new();
            self.tree = parser
                .set_language(&tree_sitter_javascript::LANGUAGE.into())
                .ok()
                .and_then(|()| parser.parse(&code, old.as_ref()));
        }
        (self.code, self.markup) = (code, markup);
    }

    /// The tokens that touch `range`, in order. Text between them is plain.
    pub fn tokens(&self, range: Range<usize>) -> Vec<(Range<usize>, Token)> {
        let touches = |other: &Range<usize>| other.start < range.end && range.start < other.end;
        let mut tokens: Vec<_> = self.markup.iter().filter(|(range, _)| touches(range)).cloned().collect();
        let Some(mut cursor) = self.tree.as_ref().map(Tree::walk) else { return tokens };
        let mut parents: Vec<&str> = Vec::new();
        'walk: loop {
            let node = cursor.node();
            let token = classify(node, parents.last().copied().unwrap_or(""), cursor.field_name());
            tokens.extend(token.filter(|_| touches(&node.byte_range())).map(|token| (node.byte_range(), token)));
            if token.is_none() && cursor.goto_first_child_for_byte(range.start).is_some() {
                parents.push(node.kind());
                continue;
            }
            while !cursor.goto_next_sibling() || cursor.node().start_byte() >= range.end {
                if !cursor.goto_parent() {
                    break 'walk;
                }
                parents.pop();
            }
        }
        tokens.sort_by_key(|(range, _)| range.start);
        tokens.dedup_by(|(later, _), (earlier, _)| later.start < earlier.end);
        tokens
    }

    /// The bracket at or just before `offset`, and its partner.
    pub fn bracket_pair(&self, offset: usize) -> Option<[usize; 2]> {
        let root = self.tree.as_ref()?.root_node();
        [offset.checked_sub(1), Some(offset)].into_iter().flatten().find_map(|at| {
            let node = root.descendant_for_byte_range(at, at + 1)?;
            let partner = match node.kind() {
                "(" => ")",
                ")" => "(",
                "[" => "]",
                "]" => "[",
                "{" => "}",
                "}" => "{",
                _ => return None,
            };
            let parent = node.parent()?;
            let found = parent
                .children(&mut parent.walk())
                .find(|sibling| sibling.kind() == partner && !sibling.is_missing())?;
            Some([at, found.start_byte()])
        })
    }
}

fn classify(node: Node, parent: &str, field: Option<&str>) -> Option<Token> {
    Some(match node.kind() {
        "comment" | "hash_bang_line" => Token::Comment,
        "string" | "string_fragment" | "escape_sequence" | "regex" | "`" => Token::String,
        "number" | "true" | "false" | "null" | "undefined" => Token::Number,
        "this" | "super" => Token::Keyword,
        "(" | ")" | "[" | "]" | "{" | "}" => Token::Bracket,
        "identifier" | "property_identifier"
            if field == Some("name") && ["function", "method", "class"].iter().any(|kind| parent.contains(kind)) =>
        {
            Token::Function
        }
        kind if !node.is_named() && kind.starts_with(|c: char| c.is_ascii_lowercase()) => Token::Keyword,
        _ => return None,
    })
}

/// Blanks everything outside `<script>` elements, and lists the tags.
fn split_markup(text: &str) -> (String, Vec<(Range<usize>, Token)>) {
    let lower = text.to_ascii_lowercase();
    let (mut code, mut tags) = (String::new(), Vec::new());
    let blank = |code: &mut String, end: usize| {
        code.extend(text.as_bytes()[code.len()..end].iter().map(|byte| if *byte == b'\n' { '\n' } else { ' ' }))
    };
    while let Some(start) = lower[code.len()..].find('<').map(|at| code.len() + at) {
        let end = lower[start..].find('>').map_or(text.len(), |at| start + at + 1);
        blank(&mut code, end);
        tags.push((start..end, Token::Function));
        if lower[start..].starts_with("<script") {
            code += &text[end..lower[end..].find("</script").map_or(text.len(), |at| end + at)];
        }
    }
    blank(&mut code, text.len());
    (code, tags)
}

fn style_tokens(css: &str) -> Vec<(Range<usize>, Token)> {
    fn read(parser: &mut cssparser::Parser, is_inside: bool, tokens: &mut Vec<(Range<usize>, Token)>) {
        use cssparser::Token::*;
        let mut start = parser.position().byte_index();
        while let Ok(next) = parser.next_including_whitespace_and_comments().cloned() {
            let token = match next {
                CurlyBracketBlock => parser
                    .parse_nested_block::<_, _, ()>(|block| {
                        read(block, true, tokens);
                        Ok(None)
                    })
                    .unwrap_or(None),
                Comment(_) => Some(Token::Comment),
                QuotedString(_) => Some(Token::String),
                AtKeyword(_) => Some(Token::Keyword),
                Ident(_) | IDHash(_) if !is_inside => Some(Token::Function),
                Number { .. } | Percentage { .. } | Dimension { .. } | Hash(_) | IDHash(_) => Some(Token::Number),
                _ => None,
            };
            let end = parser.position().byte_index();
            tokens.extend(token.map(|token| (start..end, token)));
            start = end;
        }
    }
    let mut tokens = Vec::new();
    read(&mut cssparser::Parser::new(css), false, &mut tokens);
    tokens
}

fn edit_between(old: &str, new: &str) -> InputEdit {
    let (old, new) = (old.as_bytes(), new.as_bytes());
    let start = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let tail = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(|(a, b)| a == b).count();
    let after = |from: Point, text: &[u8]| match text.iter().rposition(|byte| *byte == b'\n') {
        Some(last) => Point::new(from.row + text.iter().filter(|byte| **byte == b'\n').count(), text.len() - last - 1),
        None => Point::new(from.row, from.column + text.len()),
    };
    let (old_end, new_end, start_position) =
        (old.len() - tail, new.len() - tail, after(Point::default(), &old[..start]));
    InputEdit {
        start_byte: start,
        old_end_byte: old_end,
        new_end_byte: new_end,
        start_position,
        old_end_position: after(start_position, &old[start..old_end]),
        new_end_position: after(start_position, &new[start..new_end]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn coloured(highlighter: &Highlighter, text: &'static str, token: Token) -> Vec<&'static str> {
        highlighter
            .tokens(0..text.len())
            .into_iter()
            .filter(|(_, other)| *other == token)
            .map(|(range, _)| &text[range])
            .collect()
    }

    #[test]
    fn follows_edits_and_survives_broken_code() {
        let mut highlighter = Highlighter::default();
        highlighter.update("let a = 1;", Syntax::JavaScript);
        let broken = "let 값 = 'x'; // 끝\nif (a {";
        highlighter.update(broken, Syntax::JavaScript);
        assert_eq!(coloured(&highlighter, broken, Token::Keyword), ["let", "if"]);
        assert_eq!(coloured(&highlighter, broken, Token::String), ["'x'"]);
        assert_eq!(coloured(&highlighter, broken, Token::Comment), ["// 끝"]);
    }

    #[test]
    fn colours_only_the_scripts_of_a_page_and_pairs_brackets() {
        let (mut highlighter, page) = (Highlighter::default(), "<p>if 'so'</p><script>f(new A)</script>");
        highlighter.update(page, Syntax::Html);
        assert_eq!(coloured(&highlighter, page, Token::Keyword), ["new"]);
        assert_eq!(highlighter.bracket_pair(24), Some([23, 29]));
    }
}
