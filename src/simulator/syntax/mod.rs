//! Parsing JavaScript and splicing text into it, for both the probes and the repairs.

mod edits;
pub mod module_names;
mod parse;

use oxc::syntax::identifier::is_white_space;
use oxc::syntax::line_terminator::is_line_terminator;

pub use edits::Edits;
pub use parse::{Goal, Parsed, Start, is_free, needs_node, parse, parse_loosely, syntax_error};

/// Begins every name that we add to a program.
pub const PREFIX: &str = "__ls$";

pub fn skip_trivia(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|c| is_white_space(c) || is_line_terminator(c));
        let comment = match text.get(..2) {
            Some("/*") => text[2..].split_once("*/"),
            Some("//") => text.split_once(is_line_terminator),
            _ => return text,
        };
        text = comment.map_or("", |(_, rest)| rest);
    }
}
