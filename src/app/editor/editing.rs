//! Edits that know about code. Each takes the selection in bytes, and returns the new one.

use std::ops::Range;

const INDENT: &str = "  ";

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

    #[test]
    fn edits_code() {
        check(new_line, "  if (값) {|}", "  if (값) {\n    |\n  }");
        check(indent, "a|\nb\n|c", "|  a\n  b|\nc");
        check(outdent, "   a|", " a|");
        check(toggle_comment, "  한|글", "  // 한|글");
        check(toggle_comment, "|// a\n\n  //b|", "|a\n\n  b|");
    }
}
