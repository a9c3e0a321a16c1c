//! Folds the end of a very long line into one character. egui shapes and draws every character of a line at each
//! keystroke, which takes seconds for minified code.

use std::borrow::Cow;
use std::ops::RangeInclusive;

/// In bytes: a longer line is folded, and shows this much of its start.
const LONGEST_LINE: usize = 10_000;
const SHOWN: usize = 1_000;
/// Private characters, each of which stands for one folded end.
const MARKS: RangeInclusive<char> = '\u{100000}'..='\u{10fffd}';

/// Every end that has been folded, since undo can bring any of them back.
#[derive(Default)]
pub struct Folds(Vec<(char, String)>);

impl Folds {
    pub fn fold(&mut self, source: &str) -> String {
        source.split('\n').map(|line| self.fold_line(line, source)).collect::<Vec<_>>().join("\n")
    }

    pub fn is_needed(text: &str) -> bool {
        text.split('\n').any(|line| line.len() > LONGEST_LINE)
    }

    fn fold_line<'l>(&mut self, line: &'l str, source: &str) -> Cow<'l, str> {
        if line.len() <= LONGEST_LINE {
            return line.into();
        }
        let (start, end) = line.split_at(line.floor_char_boundary(SHOWN));
        if let Some((mark, _)) = self.0.iter().find(|(_, known)| known == end) {
            return format!("{start}{mark}").into();
        }
        let is_unused = |mark: &char| self.end(*mark).is_none() && !source.contains(*mark);
        let after_last = *self.0.last().map_or(MARKS.start(), |(last, _)| last)..=*MARKS.end();
        let Some(mark) = after_last.into_iter().find(is_unused) else { return line.into() };
        self.0.push((mark, end.into()));
        format!("{start}{mark}").into()
    }

    fn end(&self, mark: char) -> Option<&str> {
        let index = self.0.binary_search_by_key(&mark, |(other, _)| *other).ok()?;
        Some(&self.0[index].1)
    }

    pub fn has_any(&self) -> bool {
        !self.0.is_empty()
    }

    /// One Backspace must not take a megabyte with it. A fold goes only with a selection that is larger.
    pub fn lost_only_a_mark(&self, before: &str, after: &str) -> bool {
        let at = before
            .char_indices()
            .zip(after.chars())
            .find(|((_, old), new)| old != new)
            .map_or(after.len(), |((at, _), _)| at);
        let mut rest = before.get(at..).unwrap_or_default().chars();
        rest.next().is_some_and(|mark| self.end(mark).is_some()) && rest.as_str() == &after[at..]
    }

    pub fn unfold(&self, shown: &str) -> String {
        if self.0.is_empty() {
            return shown.into();
        }
        let mut source = String::with_capacity(shown.len());
        shown.chars().for_each(|c| source += self.end(c).unwrap_or(c.encode_utf8(&mut [0; 4])));
        source
    }

    /// With a visible sign for each fold, character for character.
    pub fn printable<'t>(&self, shown: &'t str) -> Cow<'t, str> {
        if self.0.is_empty() { shown.into() } else { shown.replace(|c| self.end(c).is_some(), "…").into() }
    }

    /// Where a byte of the source is in `shown`. Those in a fold are at its mark.
    pub fn locate(&self, shown: &str, offset: usize) -> usize {
        let mut hidden = 0;
        for (at, mark) in shown.match_indices(|c| !self.0.is_empty() && self.end(c).is_some()) {
            let length = mark.chars().find_map(|mark| self.end(mark)).map_or(0, str::len);
            if offset < at + hidden + length {
                return at.min(offset - hidden);
            }
            hidden += length - mark.len();
        }
        offset - hidden
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn editing_around_a_fold_keeps_what_is_inside() {
        let (mut folds, long) = (Folds::default(), "한".repeat(LONGEST_LINE));
        let source = format!("a\u{100000}\n{long}\nb");
        let shown = folds.fold(&source);
        assert!(shown.len() < 2 * SHOWN && folds.unfold(&shown) == source);
        assert_eq!(&shown[folds.locate(&shown, source.len() - 1)..], "b");
        assert!(
            folds.lost_only_a_mark(&shown, &shown.replace(folds.0[0].0, "")) && !folds.lost_only_a_mark(&shown, "a")
        );
        let edited = shown.replace("\nb", ";\nc");
        assert_eq!(folds.unfold(&edited), format!("a\u{100000}\n{long};\nc"));
    }
}
