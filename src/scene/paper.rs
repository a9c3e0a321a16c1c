//! Text, code and room to write, flowing down numbered sheets of paper.

use super::listing::rows;
use super::{Color, Font, Rect, Scene, Stroke, TextStyle, Theme};
use crate::highlight::Highlighter;
use crate::program::Syntax;
use crate::text::Sentence;

/// A4.
pub const PAPER: Rect = Rect::new(0.0, 0.0, 794.0, 1123.0);
const MARGIN: f32 = 56.0;
const CODE_SIZE: f32 = 13.0;
const CODE_LINE: f32 = 18.0;
const WRITING_LINE: f32 = 32.0;
const THEME: &Theme = &Theme::LIGHT;

/// A piece that is never split, drawn from the top left corner of the room that it is given.
type Block = Box<dyn Fn(&mut Scene, &mut Rect)>;

#[derive(Default)]
pub struct Paper {
    sheets: Vec<Scene>,
    room: Rect,
    /// What should stay on one sheet, if one can hold it.
    group: Vec<Block>,
}

impl Paper {
    fn add(&mut self, block: impl Fn(&mut Scene, &mut Rect) + 'static) {
        self.group.push(Box::new(block));
    }

    pub fn space(&mut self, height: f32) {
        self.add(move |_, room| _ = room.cut_top(height, 0.0));
    }

    pub fn heading(&mut self, words: &str, size: f32) {
        self.paragraph(Sentence::of_prose(words), TextStyle::new(Font::Bold, size, THEME.text));
        self.space(size * 0.3);
    }

    pub fn prose(&mut self, words: Sentence) {
        self.paragraph(words, TextStyle::new(Font::Regular, 14.0, THEME.text));
    }

    pub fn aside(&mut self, words: Sentence) {
        self.paragraph(words, TextStyle::new(Font::Regular, 13.0, THEME.faint));
    }

    fn paragraph(&mut self, words: Sentence, style: TextStyle) {
        self.add(move |scene, room| scene.paragraph(room, &words, style, THEME));
    }

    /// With a box before it: a round one to tick, or a square one for a number.
    pub fn option(&mut self, words: Sentence, is_numbered: bool) {
        self.add(move |scene, room| {
            room.cut_top(7.0, 0.0);
            let (size, radius) = if is_numbered { (21.0, 3.0) } else { (15.0, 7.5) };
            scene.rect(
                Rect::around([room.x + 14.0, room.y + 9.5], size / 2.0),
                radius,
                Color::NONE,
                Stroke::solid(1.2, THEME.faint),
            );
            let mut beside = Rect { x: room.x + 34.0, w: room.w - 34.0, ..*room };
            scene.paragraph(&mut beside, &words, TextStyle::new(Font::Regular, 14.0, THEME.text), THEME);
            room.cut_top(beside.y - room.y, 0.0);
        });
    }

    /// A line to write on, after its label.
    pub fn blank(&mut self, label: String) {
        self.add(move |scene, room| {
            let mut row = room.cut_top(WRITING_LINE, 0.0);
            let used = scene.text(
                Rect { y: row.bottom() - 18.0, h: 18.0, ..row },
                &label,
                TextStyle::new(Font::Regular, 13.0, THEME.faint),
            );
            row.cut_left(used, if label.is_empty() { 0.0 } else { 8.0 });
            scene.line(vec![[row.x, row.bottom()], [row.right(), row.bottom()]], Stroke::solid(0.8, THEME.outline));
        });
    }

    pub fn code(&mut self, source: &str, syntax: Syntax) {
        let shared = std::rc::Rc::new((source.to_owned(), Highlighter::of(source, syntax)));
        let number_style = TextStyle::new(Font::Code, CODE_SIZE, THEME.faint);
        for row in rows(source, number_style, PAPER.w - 2.0 * MARGIN - 50.0, 0..usize::MAX) {
            let shared = shared.clone();
            self.add(move |scene, room| {
                let mut place = room.cut_top(CODE_LINE, 0.0);
                scene.fill(place.inset(0.0, -0.3), 0.0, THEME.canvas);
                let margin = place.cut_left(30.0, 12.0 + row.indent.unwrap_or(0.0));
                if row.indent.is_none() {
                    scene.aligned_text(margin, 1.0, &row.number.to_string(), number_style);
                }
                scene.code_row(place, &shared.0, row.bytes.clone(), &shared.1, CODE_SIZE, THEME);
            });
        }
    }

    /// What comes next may start on another sheet.
    pub fn end_group(&mut self) {
        let (group, whole) = (std::mem::take(&mut self.group), PAPER.inset(MARGIN, MARGIN));
        let height = |block: &Block| {
            let mut room = Rect { y: 0.0, ..whole };
            block(&mut Scene::default(), &mut room);
            room.y
        };
        let together = Some(group.iter().map(height).sum::<f32>()).filter(|sum| *sum <= whole.h * 0.8);
        for (index, block) in group.iter().enumerate() {
            let needed = together.filter(|_| index == 0).unwrap_or_else(|| height(block));
            if self.sheets.is_empty() || self.room.y + needed > whole.bottom() {
                self.sheets.push(Scene::default());
                self.room = whole;
            }
            self.sheets.last_mut().into_iter().for_each(|sheet| block(sheet, &mut self.room));
        }
    }

    /// Each has `title` and its number at its foot.
    pub fn finish(mut self, title: &str) -> Vec<Scene> {
        self.end_group();
        let (count, style) = (self.sheets.len(), TextStyle::new(Font::Regular, 12.0, THEME.faint));
        for (number, sheet) in (1..).zip(&mut self.sheets) {
            let mut foot = Rect::new(MARGIN, PAPER.h - 42.0, PAPER.w - 2.0 * MARGIN, 16.0);
            sheet.aligned_text(foot.cut_right(70.0, 0.0), 1.0, &format!("{number} / {count}"), style);
            sheet.text(foot, title, style);
        }
        self.sheets
    }
}
