//! Edits that know about code. Each takes the selection in bytes, and returns the new one.

use std::ops::Range;

const INDENT: &str = "  ";

const PAIRS: [[char; 2]; 6] = [['(', ')'], ['[', ']'], ['{', '}'], ['"', '"'], ['\'', '\''], ['`', '`']];

/// An opening bracket or quote brings its partner, and typing that partner steps over it.
///
/// It steps over only where the text is balanced without another, so that typing a program out in full gives just that program.
pub fn type_char(text: &mut String, selection: Range<usize>, c: char, pairs_quotes: bool) -> Range<usize> {
    let (before, after) = (&text[line_start(text, selection.start)..selection.start], &text[selection.end..]);
    let count = |text: &str, c: char| text.matches(c).count();
    let pair = PAIRS.into_iter().find(|[open, close]| (c == *open || c == *close) && (pairs_quotes || open != close));
    let (range, typed, caret) = match pair {
        Some([open, close]) if c == open && !selection.is_empty() => {
            let wrapped = format!("{open}{}{close}", &text[selection.clone()]);
            text.replace_range(selection.clone(), &wrapped);
            return selection.start + 1..selection.end + 1;
        }
        Some([open, close]) if c == close && selection.is_empty() && (open != close || count(before, c) % 2 == 1) => {
            let (ahead, is_balanced) = (after.trim_start(), open == close || count(text, open) <= count(text, close));
            let is_on_own_line = before.trim().is_empty() && open != close;
            match after.len() - ahead.len() {
                0 if ahead.starts_with(c) && is_balanced => return selection.end + 1..selection.end + 1,
                // The empty line that Enter opened is not wanted after all.
                gap if ahead.starts_with(c) && is_balanced && is_on_own_line => {
                    let (start, indent) =
                        (selection.start - before.len(), after[..gap].rsplit('\n').next().unwrap_or_default());
                    (start..selection.end + gap + 1, format!("{indent}{c}"), indent.len() + 1)
                }
                _ if is_on_own_line && before.ends_with(INDENT) => {
                    (selection.start - INDENT.len()..selection.end, c.into(), 1)
                }
                _ => (selection, c.into(), 1),
            }
        }
        Some([open, close])
            if c == open
                && has_room(after)
                && !(open == close && before.ends_with(|c: char| c.is_alphanumeric() || c == '\\')) =>
        {
            (selection, format!("{open}{close}"), 1)
        }
        _ => (selection, c.into(), c.len_utf8()),
    };
    text.replace_range(range.clone(), &typed);
    range.start + caret..range.start + caret
}

/// Whether nothing follows that a new pair should have held.
fn has_room(after: &str) -> bool {
    after.chars().next().is_none_or(|next| next.is_whitespace() || ")]};,".contains(next))
}

pub fn is_in_empty_pair(text: &str, selection: &Range<usize>) -> bool {
    selection.is_empty()
        && PAIRS
            .iter()
            .any(|[open, close]| text[..selection.start].ends_with(*open) && text[selection.end..].starts_with(*close))
}

pub fn delete_pair(text: &mut String, selection: Range<usize>) -> Range<usize> {
    text.replace_range(selection.start - 1..selection.end + 1, "");
    selection.start - 1..selection.start - 1
}

/// Keeps the line's indent, and goes deeper after an opening bracket.
pub fn new_line(text: &mut String, selection: Range<usize>) -> Range<usize> {
    let before = &text[line_start(text, selection.start)..selection.start];
    let indent = format!("\n{}", &before[..before.len() - before.trim_start().len()]);
    let opens = before.trim_end().ends_with(['{', '(', '[']);
    let inner = format!("{indent}{}", if opens { INDENT } else { "" });
    let closing = if opens && text[selection.end..].starts_with(['}', ')', ']']) { indent.as_str() } else { "" };
    text.replace_range(selection.clone(), &format!("{inner}{closing}"));
    selection.start + inner.len()..selection.start + inner.len()
}

pub fn indent(text: &mut String, selection: Range<usize>) -> Range<usize> {
    if selection.is_empty() {
        text.insert_str(selection.start, INDENT);
        return selection.start + INDENT.len()..selection.start + INDENT.len();
    }
    map_lines(text, selection, |line| if line.is_empty() { line.into() } else { format!("{INDENT}{line}") })
}

pub fn outdent(text: &mut String, selection: Range<usize>) -> Range<usize> {
    map_lines(text, selection, |line| {
        line.strip_prefix(INDENT).or(line.strip_prefix([' ', '\t'])).unwrap_or(line).into()
    })
}

pub fn toggle_comment(text: &mut String, selection: Range<usize>) -> Range<usize> {
    let lines = text[whole_lines(text, &selection)].lines();
    let is_commented = lines.map(str::trim_start).all(|line| line.is_empty() || line.starts_with("//"));
    map_lines(text, selection, |line| {
        let (indent, code) = line.split_at(line.len() - line.trim_start().len());
        match code.strip_prefix("// ").or(code.strip_prefix("//")) {
            _ if code.is_empty() => line.into(),
            Some(uncommented) if is_commented => format!("{indent}{uncommented}"),
            _ => format!("{indent}// {code}"),
        }
    })
}

fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |end| end + 1)
}

/// A selection that ends at a line's start leaves that line out.
fn whole_lines(text: &str, selection: &Range<usize>) -> Range<usize> {
    let end = selection.end - usize::from(text[selection.clone()].ends_with('\n'));
    line_start(text, selection.start)..text[end..].find('\n').map_or(text.len(), |at| end + at)
}

fn map_lines(text: &mut String, selection: Range<usize>, map: impl Fn(&str) -> String) -> Range<usize> {
    let lines = whole_lines(text, &selection);
    let mapped = text[lines.clone()].split('\n').map(map).collect::<Vec<_>>().join("\n");
    text.replace_range(lines.clone(), &mapped);
    let caret = text.floor_char_boundary((selection.start + mapped.len()).saturating_sub(lines.len()).max(lines.start));
    if selection.is_empty() { caret..caret } else { lines.start..lines.start + mapped.len() }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `|` marks the ends of the selection, or the caret.
    fn check(edit: fn(&mut String, Range<usize>) -> Range<usize>, before: &str, after: &str) {
        let (start, mut text) = (before.find('|').unwrap(), before.replace('|', ""));
        let selection = edit(&mut text, start..before.rfind('|').unwrap().saturating_sub(1).max(start));
        text.insert(selection.end, '|');
        if !selection.is_empty() {
            text.insert(selection.start, '|');
        }
        assert_eq!(text, after);
    }

    fn typed(start: &str, keys: &str) -> String {
        let (at, mut text) = (start.find('|').unwrap(), start.replace('|', ""));
        let press = |selection, c| {
            if c == '\n' { new_line(&mut text, selection) } else { type_char(&mut text, selection, c, true) }
        };
        let caret = keys.chars().fold(at..at, press);
        text.insert(caret.end, '|');
        text
    }

    #[test]
    fn closes_brackets_and_quotes() {
        assert_eq!(typed("|", "f(\"값"), "f(\"값|\")");
        assert_eq!(typed("|x", "("), "(|x");
        assert_eq!(typed("// it|", "'s"), "// it's|");
        assert_eq!(typed("f(g(1|)", ")"), "f(g(1)|)");
        assert_eq!(typed("if (a) {\n  b;\n  |", "}"), "if (a) {\n  b;\n}|");
        check(delete_pair, "f(|)", "f|");
    }

    #[test]
    fn a_program_typed_out_in_full_is_that_program() {
        let keys = "setTimeout(() => {\nif (a[0]) {\nlog('a', `${b}`);\n}\n}, 0);";
        assert_eq!(typed("|", keys), "setTimeout(() => {\n  if (a[0]) {\n    log('a', `${b}`);\n  }\n}, 0);|");
    }

    #[test]
    fn edits_code() {
        check(new_line, "  if (값) {|}", "  if (값) {\n    |\n  }");
        check(indent, "a|\nb\n|c", "|  a\n  b|\nc");
        check(outdent, "   a|", " a|");
        check(toggle_comment, "  한|글", "  // 한|글");
        check(toggle_comment, "|// a\n\n  //b|", "|a\n\n  b|");
    }
}
