//! The sentence under the diagram, with the program's own words set as code.

use super::{Font, Rect, SMALLEST_TYPE, Scene, TextStyle, Theme, View};
use crate::text::{Sentence, unbreakable};
use crate::trace::Snapshot;

const LINE_SPACING: f32 = 1.36;

/// A `caption` takes the narration's place. The lines are centred in `area`, and the last is cut if they are too many.
pub fn narration(at: Snapshot, area: Rect, view: View, size: f32, caption: Option<&str>) -> Scene {
    let (mut scene, theme) = (Scene::default(), view.theme);
    let has_failed = caption.is_none() && at.index == at.trace.last_step() && view.lang.problem(at.trace).is_some();
    let prose = TextStyle::new(Font::Regular, size, if has_failed { theme.error } else { theme.text });
    let sentence = caption.map_or_else(|| view.lang.sentence(at), Sentence::of_prose);
    let height = (size * LINE_SPACING).round();
    let lines = break_lines(&sentence, prose, theme, area.w, (area.h / height).max(1.0) as usize);
    scene.set_lines(area.inset(0.0, (area.h - height * lines.len() as f32) / 2.0), lines, height);
    scene
}

impl Scene {
    /// Sets a sentence at the top of `room`, in as many lines as it needs, and takes those from it.
    pub(super) fn paragraph(&mut self, room: &mut Rect, sentence: &Sentence, prose: TextStyle, theme: &Theme) {
        let (lines, height) =
            (break_lines(sentence, prose, theme, room.w, usize::MAX), (prose.size * LINE_SPACING).round());
        self.set_lines(room.cut_top(height * lines.len() as f32, 0.0), lines, height);
    }

    fn set_lines(&mut self, mut rows: Rect, lines: Vec<Vec<(String, TextStyle)>>, height: f32) {
        for runs in lines {
            let mut row = rows.cut_top(height, 0.0);
            for (text, style) in runs {
                self.text(row, text.trim_end(), style);
                row.cut_left(style.width(&style.printable(&text)), 0.0);
            }
        }
    }
}

/// Each line's runs of one style. A particle or a comma stays with the name before it.
fn break_lines(
    sentence: &Sentence,
    prose: TextStyle,
    theme: &Theme,
    width: f32,
    most: usize,
) -> Vec<Vec<(String, TextStyle)>> {
    let code = TextStyle::new(Font::Code, (prose.size - 0.5).max(SMALLEST_TYPE), theme.code);
    let spans: Vec<_> = sentence
        .spans()
        .map(|(text, is_code)| (unbreakable(text).replace("ƒ ", "ƒ\u{a0}"), if is_code { code } else { prose }))
        .collect();
    let words = spans.iter().flat_map(|(text, style)| text.split_inclusive(' ').map(|word| (word, *style)));
    let words: Vec<(&str, TextStyle)> = words.collect();
    let (mut lines, mut line, mut used) = (Vec::new(), Vec::<(String, TextStyle)>::new(), 0.0);
    for unit in words.split_inclusive(|(word, _)| word.ends_with(' ')) {
        let needed: f32 = unit.iter().map(|(word, style)| style.width(word)).sum();
        if used + needed > width && used > 0.0 && lines.len() + 1 < most {
            lines.push(std::mem::take(&mut line));
            used = 0.0;
        }
        used += needed;
        for (word, style) in unit {
            match line.last_mut().filter(|(_, last)| last == style) {
                Some((run, _)) => *run += word,
                None => line.push((word.to_string(), *style)),
            }
        }
    }
    lines.push(line);
    lines
}
