//! How `util.inspect` quotes strings, and breaks entries into lines and columns.

use unicode_width::UnicodeWidthStr;

pub const LINE_LENGTH: usize = 80;
/// This many levels of nesting may share a line.
pub const COMPACT_LEVELS: usize = 3;

pub fn quote(units: impl Iterator<Item = u16> + Clone) -> String {
    let text = String::from_utf16_lossy(&units.clone().collect::<Vec<_>>());
    let fits = |quote: &char| !text.contains(*quote) && (*quote != '`' || !text.contains("${"));
    let quote = ['\'', '"', '`'].into_iter().find(fits).unwrap_or('\'');
    let escape = |decoded: Result<char, std::char::DecodeUtf16Error>| match decoded {
        Ok('\n') => "\\n".into(),
        Ok('\t') => "\\t".into(),
        Ok('\r') => "\\r".into(),
        Ok('\u{8}') => "\\b".into(),
        Ok('\u{c}') => "\\f".into(),
        Ok(c) if c == quote || c == '\\' => format!("\\{c}"),
        Ok(c) if c.is_control() => format!("\\x{:02X}", c as u32),
        Ok(c) => c.to_string(),
        Err(lone) => format!("\\u{:04x}", lone.unpaired_surrogate()),
    };
    format!("{quote}{}{quote}", char::decode_utf16(units).map(escape).collect::<String>())
}

fn length(text: &str) -> usize {
    text.encode_utf16().count()
}

/// An object's parts: `base opening entries closing`.
pub struct Parts {
    pub base: String,
    pub opening: String,
    pub closing: char,
    pub entries: Vec<String>,
}

impl Parts {
    pub fn join(self, indent: usize, may_share_line: bool) -> String {
        let Self { base, opening, closing, entries } = self;
        let start = if base.is_empty() { opening.clone() } else { format!("{base} {opening}") };
        let total = entries.iter().map(|entry| length(entry) + 2).sum::<usize>()
            + indent
            + length(&opening)
            + length(&base)
            + 10;
        if may_share_line
            && total <= LINE_LENGTH
            && !base.contains('\n')
            && !entries.iter().any(|entry| entry.contains('\n'))
        {
            return format!("{start} {} {closing}", entries.join(", "));
        }
        let new_line = format!("\n{}", " ".repeat(indent));
        format!("{start}{new_line}  {}{new_line}{closing}", entries.join(&format!(",{new_line}  ")))
    }
}

/// Sets many short array entries in columns. The last entry stays apart if it counts the hidden ones.
pub fn in_columns(mut entries: Vec<String>, has_more: bool, is_numeric: bool, indent: usize) -> Vec<String> {
    let all = entries.len();
    let cells = &entries[..all - usize::from(has_more)];
    let widths: Vec<usize> = cells.iter().map(|cell| cell.width() + 2).collect();
    let (total, widest) = (widths.iter().sum::<usize>() as f64, widths.iter().copied().max().unwrap_or(0));
    if widest * 3 + indent >= LINE_LENGTH || (total / widest as f64 <= 5.0 && widest > 8) {
        return entries;
    }
    // Aims at a square of characters, which are about 2.5 times as high as wide.
    let biased = (widest as f64 - 3.0 - (widest as f64 - total / all as f64).sqrt()).max(1.0);
    let square = ((2.5 * biased * cells.len() as f64).sqrt() / biased).round() as usize;
    let columns = square.min((LINE_LENGTH - indent) / widest).min(COMPACT_LEVELS * 4);
    if columns <= 1 {
        return entries;
    }
    let column_width = |column: usize| widths.iter().skip(column).step_by(columns).max().map_or(0, |width| width - 2);
    let row = |cells: &[String]| {
        let padded = cells.iter().enumerate().map(|(column, cell)| {
            let gap = " ".repeat(column_width(column) - cell.width());
            match (is_numeric, column + 1 == cells.len()) {
                (true, true) => format!("{gap}{cell}"),
                (true, false) => format!("{gap}{cell}, "),
                (false, true) => cell.clone(),
                (false, false) => format!("{cell}, {gap}"),
            }
        });
        padded.collect::<String>()
    };
    let rows: Vec<String> = cells.chunks(columns).map(row).collect();
    rows.into_iter().chain(entries.pop().filter(|_| has_more)).collect()
}
