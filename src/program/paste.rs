//! Why code copied from a blog fails to parse, and how to mend it.

/// What a page added to the code on its way to the clipboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PasteFault {
    Fences,
    LineNumbers,
    CurlyQuotes,
    Invisible,
    Placeholder,
}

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
    line.starts_with("```") && !line.trim_start_matches('`').contains('`')
}

/// Text around a complete fence is prose, and is kept as comments.
fn fenced_code(source: &str) -> String {
    let paired = source.lines().filter(|line| is_fence(line)).count() % 2 == 0;
    let mut inside = false;
    let mut code = String::new();
    for line in source.split_inclusive('\n') {
        if is_fence(line) {
            inside = !inside;
            continue;
        }
        if paired && !inside && !line.trim().is_empty() {
            code += "// ";
        }
        code += line;
    }
    code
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
