//! Why code copied from a blog fails to parse, and how to mend it.

use std::ops::Range;

/// What a page added to the code on its way to the clipboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PasteFault {
    Fences,
    LineNumbers,
    CurlyQuotes,
    Invisible,
    Placeholder,
}

const MOST_PROSE_LINES: usize = 12;
const INVISIBLE: [char; 9] =
    ['\u{200b}', '\u{200c}', '\u{200d}', '\u{200e}', '\u{200f}', '\u{2060}', '\u{ad}', '\u{8}', '\u{85}'];
const CURLY: [char; 4] = ['‘', '’', '“', '”'];

/// Names the cause of a syntax error at byte `offset`, if pasting explains it, with the mended code.
pub fn diagnose_paste(source: &str, offset: usize) -> Option<(PasteFault, String)> {
    let offset = source.floor_char_boundary(offset);
    let at = source[offset..].chars().next().unwrap_or(' ');
    let line = source[source[..offset].rfind('\n').map_or(0, |end| end + 1)..].lines().next().unwrap_or("");
    if source.lines().any(is_fence) {
        Some((PasteFault::Fences, fenced_code(source)))
    } else if let Some(code) = line.trim().strip_prefix("```").and_then(|rest| rest.strip_suffix("```")) {
        Some((PasteFault::Fences, source.replacen(line.trim(), code.strip_prefix("js ").unwrap_or(code), 1)))
    } else if let Some(mended) = without_line_numbers(source) {
        Some((PasteFault::LineNumbers, mended))
    } else if CURLY.contains(&at) {
        Some((PasteFault::CurlyQuotes, map_code(source, straighten)))
    } else if INVISIBLE.contains(&at) {
        Some((PasteFault::Invisible, map_code(source, |c| (!INVISIBLE.contains(&c)).then_some(c))))
    } else if mend_placeholders(line) != line {
        Some((PasteFault::Placeholder, source.split_inclusive('\n').map(mend_placeholders).collect()))
    } else {
        None
    }
}

/// Its language may be followed by more, as in ```` ```js title="a.js" ````.
fn is_fence(line: &str) -> bool {
    let line = line.trim();
    ['`', '~'].iter().any(|mark| {
        line.chars().take_while(|c| c == mark).count() >= 3 && !line.trim_start_matches(*mark).contains(*mark)
    })
}

/// Prose around a complete fence is kept as comments, and code there stays code.
fn fenced_code(source: &str) -> String {
    let lines: Vec<&str> = source.split_inclusive('\n').collect();
    let pieces: Vec<&[&str]> = lines.split(|line| is_fence(line)).collect();
    let mut code = String::new();
    for (index, piece) in pieces.iter().enumerate() {
        let is_outside = index % 2 == 0 && pieces.len() % 2 == 1;
        let kept = if is_outside { lines_of_code(piece) } else { 0..piece.len() };
        for (number, line) in piece.iter().enumerate() {
            code += if kept.contains(&number) || line.trim().is_empty() { "" } else { "// " };
            code += line;
        }
    }
    code
}

/// The longest run of `lines` that is a program, with a few lines of prose at most on either side.
fn lines_of_code(lines: &[&str]) -> Range<usize> {
    let mut parser = tree_sitter::Parser::new();
    let _ = parser.set_language(&tree_sitter_javascript::LANGUAGE.into());
    let runs = (0..=MOST_PROSE_LINES)
        .flat_map(|prose| [0..lines.len().saturating_sub(prose), prose.min(lines.len())..lines.len()]);
    let mut is_program = |run: &Range<usize>| {
        let text = lines[run.clone()].concat();
        text.contains(['(', '=', '/']) && parser.parse(&text, None).is_some_and(|tree| !tree.root_node().has_error())
    };
    runs.into_iter().find(&mut is_program).unwrap_or_default()
}

fn without_line_numbers(source: &str) -> Option<String> {
    let mut previous: Option<u64> = None;
    let mut code = String::new();
    for line in source.lines().map(str::trim_start).filter(|line| !line.is_empty()) {
        let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
        let number: u64 = line[..line.len() - rest.len()].parse().ok()?;
        if previous.replace(number).is_some_and(|previous| number <= previous) {
            return None;
        }
        let rest =
            rest.strip_prefix(" |").or(rest.strip_prefix([':', '|'])).or(rest.strip_prefix(". ")).unwrap_or(rest);
        code += rest.strip_prefix([' ', '\t']).unwrap_or(rest);
        code.push('\n');
    }
    (code.lines().count() > 1).then_some(code)
}

fn straighten(c: char) -> Option<char> {
    Some(match c {
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        other => other,
    })
}

/// Maps characters outside straight-quoted strings, whose text is the author's own.
fn map_code(source: &str, map: impl Fn(char) -> Option<char>) -> String {
    let mut open_quote = None;
    let mut escaped = false;
    let mut mend = |c: char| {
        let inside = open_quote.is_some();
        match (open_quote, c) {
            _ if escaped => {}
            (None, '"' | '\'' | '`') => open_quote = Some(c),
            (Some(quote), _) if c == quote || (c == '\n' && quote != '`') => open_quote = None,
            _ => {}
        }
        escaped = !escaped && c == '\\';
        if inside { Some(c) } else { map(c) }
    };
    source.chars().filter_map(&mut mend).collect()
}

/// Comments out each `...` that has nothing to spread.
fn mend_placeholders(line: &str) -> String {
    if matches!(line.trim(), "…" | "...." | "..") {
        return line.replace(line.trim(), "/* ... */");
    }
    let mut mended = String::new();
    let mut rest = line;
    while let Some((before, after)) = rest.split_once("...") {
        let empty = after.trim_start().chars().next().is_none_or(|next| "})],;/".contains(next));
        let opened = before.trim_end().chars().last().is_none_or(|last| "{([,;".contains(last));
        mended += before;
        mended += if empty && opened { "/* ... */" } else { "..." };
        rest = after;
    }
    mended + rest
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(source: &str, at: &str, fault: PasteFault, mended: &str) {
        assert_eq!(diagnose_paste(source, source.find(at).unwrap()), Some((fault, mended.into())));
    }

    #[test]
    fn names_and_mends_each_fault() {
        check("Try:\n```js\nf();\n```\n", "`", PasteFault::Fences, "// Try:\nf();\n");
        check(
            "// mine\ng(0);\nTry this:\n~~~js\nf();\n~~~\n",
            "~",
            PasteFault::Fences,
            "// mine\ng(0);\n// Try this:\nf();\n",
        );
        check("```f();```", "`", PasteFault::Fences, "f();");
        check("1 f(\n2   3);\n", "f", PasteFault::LineNumbers, "f(\n  3);\n");
        check("f(‘a’, \"it’s\")", "‘", PasteFault::CurlyQuotes, "f('a', \"it’s\")");
        check("f()\u{200b};", "\u{200b}", PasteFault::Invisible, "f();");
        check("f(...a, () => { ... })", "... }", PasteFault::Placeholder, "f(...a, () => { /* ... */ })");
    }

    #[test]
    fn an_ordinary_mistake_is_not_blamed_on_pasting() {
        assert_eq!(diagnose_paste("f(function { log('wait...') })", 11), None);
    }
}
