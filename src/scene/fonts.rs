//! The bundled fonts, and measuring text in them.

use std::cell::RefCell;
use std::rc::Rc;

use harfrust::{Buffer, ShapeOptions, ShaperFont};
use rustc_hash::FxHashMap;

use super::Color;

/// In points. When room runs short, things fold or scroll instead.
pub const SMALLEST_TYPE: f32 = 12.0;
/// Nothing drawn is this long; the rest would be cut anyway.
const MOST_CHARS: usize = 600;
const MOST_CACHED: usize = 4_096;
/// The width allowed for a character that comes from a system font.
const FOREIGN_EM: f32 = 1.25;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Font {
    Regular,
    Bold,
    /// Has no ligatures, which would misrepresent code. Hangul comes from [`Font::Regular`].
    Code,
}

impl Font {
    pub const ALL: [Self; 3] = [Self::Regular, Self::Bold, Self::Code];

    pub fn data(self) -> &'static [u8] {
        crate::trace::FONT_FILES[self as usize]
    }

    /// The bundled font that draws `c` in text set in this one, if any does.
    pub fn for_char(self, c: char) -> Option<Self> {
        if c.is_ascii() || c == NON_JOINER {
            return Some(self);
        }
        SHAPER.with(|shaper| {
            [self, Self::Regular, Self::Code]
                .into_iter()
                .find(|font| ShaperFont::new(&shaper.faces[*font as usize]).nominal_glyph(c as u32).is_some())
        })
    }

    /// Splits text where the font that draws it changes.
    pub fn runs(self, text: &str) -> impl Iterator<Item = (Option<Self>, &str)> {
        let mut rest = text;
        std::iter::from_fn(move || {
            let font = self.for_char(rest.chars().next()?);
            let (run, after) = rest.split_at(rest.find(|c| self.for_char(c) != font).unwrap_or(rest.len()));
            rest = after;
            Some((font, run))
        })
    }
}

const NON_JOINER: char = '\u{200c}';

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextStyle {
    pub font: Font,
    pub size: f32,
    pub color: Color,
}

/// For each glyph, where its text starts and how far it ends from the left, in ems.
type Edges = Rc<[(usize, f32)]>;

struct Shaper {
    faces: [harfrust::Font; 3],
    cache: RefCell<[FxHashMap<String, Edges>; 3]>,
}

thread_local! {
    static SHAPER: Shaper = Shaper {
        faces: Font::ALL.map(|font| harfrust::Font::new(font.data(), 0).expect("the bundled fonts are valid")),
        cache: RefCell::default(),
    };
}

impl Shaper {
    fn edges(&self, font: Font, text: &str) -> Edges {
        let cache = &mut self.cache.borrow_mut()[font as usize];
        if let Some(edges) = cache.get(text) {
            return edges.clone();
        }
        let (mut edges, mut start, mut x) = (Vec::new(), 0, 0.0);
        for (font, run) in font.runs(text) {
            let advances = font.map_or_else(
                || run.char_indices().map(|(at, _)| (at, FOREIGN_EM)).collect(),
                |font| self.advances(font, run),
            );
            for (at, advance) in advances {
                x += advance;
                edges.push((start + at, x));
            }
            start += run.len();
        }
        if cache.len() >= MOST_CACHED {
            cache.clear();
        }
        cache.entry(text.into()).or_insert(edges.into()).clone()
    }

    fn advances(&self, font: Font, run: &str) -> Vec<(usize, f32)> {
        let face = &self.faces[font as usize];
        let mut buffer = Buffer::new();
        buffer.push_str(run);
        buffer.guess_segment_properties();
        let shaped = harfrust::shape(&ShaperFont::new(face), &mut buffer, ShapeOptions::default());
        let glyphs = buffer.glyph_infos().iter().zip(buffer.glyph_positions()).filter(|_| shaped.is_ok());
        glyphs
            .map(|(glyph, place)| (glyph.cluster as usize, place.x_advance as f32 / f32::from(face.units_per_em())))
            .collect()
    }
}

impl TextStyle {
    pub const fn new(font: Font, size: f32, color: Color) -> Self {
        Self { font, size, color }
    }

    fn edges(self, text: &str) -> Edges {
        SHAPER.with(|shaper| shaper.edges(self.font, text))
    }

    pub fn width(self, text: &str) -> f32 {
        self.edges(text).last().map_or(0.0, |(_, em)| em * self.size)
    }

    /// Text that is safe to draw on one line. Pretendard would join `=>` into an arrow.
    pub fn printable(self, text: &str) -> String {
        let is_unprintable = |c: char| {
            c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
        };
        let mut printable = String::new();
        for c in text.chars().take(MOST_CHARS) {
            if self.font != Font::Code && "<>=-".contains(c) && printable.ends_with(['<', '>', '=', '-', '!']) {
                printable.push(NON_JOINER);
            }
            printable.push(if c.is_whitespace() {
                ' '
            } else if is_unprintable(c) {
                '\u{fffd}'
            } else {
                c
            });
        }
        printable
    }

    /// How many bytes of `text` fit in `width`.
    pub(super) fn fitting(self, text: &str, width: f32) -> usize {
        self.edges(text).iter().find(|(_, em)| em * self.size > width + 0.01).map_or(text.len(), |(start, _)| *start)
    }

    /// Shortens code that is too wide, and keeps what tells it from its neighbours: a call's name, and its last string or word.
    pub fn abridge(self, text: &str, width: f32) -> String {
        let text = self.printable(text);
        if self.width(&text) <= width {
            return text;
        }
        let text = ["console.", "Promise."].iter().find_map(|owner| text.strip_prefix(owner)).unwrap_or(&text);
        if let Some(fitting) = shorter_forms(text).into_iter().find(|form| self.width(form) <= width) {
            return fitting;
        }
        // Labels that start alike differ at their ends, but a piece of a word says nothing.
        let name = text.find('(').map_or(0.0, |open| self.width(&text[..=open]) + 1.5 * self.size);
        let starts = text.match_indices(|c: char| !c.is_alphanumeric()).map(|(at, gap)| &text[at + gap.len()..]);
        let mut tails = starts.filter(|tail| tail.starts_with(char::is_alphanumeric) && !text.contains('…'));
        let tail = tails.find(|tail| self.width(tail) <= (width * 0.5).min(width - name)).unwrap_or_default();
        self.elide(text, width - self.width(tail)) + tail
    }

    /// Cuts printable text to `width`, with an ellipsis.
    pub fn elide(self, text: &str, width: f32) -> String {
        let room = width - self.width("…");
        match self.fitting(text, width) == text.len() {
            true => text.into(),
            false if room < 0.0 => String::new(),
            false => format!("{}…", text[..self.fitting(text, room)].trim_end()),
        }
    }
}

/// The label itself first. `then(ƒ load("a"))` becomes `then(…"a")`, but never `then(load("a"))`, which is a known mistake.
fn shorter_forms(label: &str) -> Vec<String> {
    let mut forms = vec![label.to_owned()];
    let inner = label.trim_end_matches(')');
    let quoted = inner.strip_suffix('"').and_then(|rest| rest.rfind('"')).map(|start| &inner[start..]);
    let last =
        quoted.or_else(|| inner.rsplit(['(', ' ']).next()).filter(|last| !last.is_empty() && !last.contains('…'));
    if let (Some((name, arguments)), Some(last)) = (label.split_once('('), last) {
        forms.push(match () {
            () if label.starts_with("ƒ ") => format!("ƒ …{last}"),
            () if arguments.starts_with("ƒ ") && label.ends_with(&format!(", {last})")) => {
                format!("{name}(ƒ, {last})")
            }
            () => format!("{name}(…{last})"),
        });
    }
    // An object keeps its class.
    forms.extend(
        label.split_once(" {").filter(|(class, _)| class.chars().all(char::is_alphanumeric)).map(|(it, _)| it.into()),
    );
    forms
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_is_shortened_by_whole_words() {
        let style = TextStyle::new(Font::Code, 12.5, Color::NONE);
        for (label, short) in [
            ("then(ƒ load(\"images\"))", "then(…\"images\")"),
            ("ƒ log(\"page ready\")", "ƒ …\"page ready\""),
            ("ƒ log(\"the long timeout 2\")", "ƒ log(\"t…2\")"),
            ("Response {url: \"/a.png\"}", "Response"),
            ("setTimeout(ƒ log(\"a\"), 100)", "setTimeout(ƒ, 100)"),
            ("undefined", "undefi…"),
        ] {
            assert_eq!(style.abridge(label, style.width(short) + 0.5), short);
        }
    }
}
