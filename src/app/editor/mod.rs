//! The code editor: egui's text field, with colours, a gutter, and marks from the run.

mod editing;
mod find;
mod folds;
mod hover;
mod marks;
mod tabs;
mod typing;

use std::ops::Range;
use std::sync::Arc;

use eframe::egui::text::{CCursor, CCursorRange, CharIndex, LayoutJob};
use eframe::egui::{self, Event, Frame, Galley, Id, Margin, OutputCommand, ScrollArea, TextBuffer, TextEdit, Ui};

use super::Viewer;
use super::command::Command;
use super::player::{Landing, Player};
use super::store::Document;
use super::style;
use super::widgets::{card, choice, named, text};
use crate::highlight::Highlighter;
use crate::lesson::Focus;
use crate::program::{FileKey, Program, Syntax, diagnose_paste, normalise};
use crate::scene::{Font, TextStyle, Theme};
use crate::tr;
use crate::trace::{LineIndex, Outcome, Trace};

/// Only the block of lines in view and its neighbours are coloured, so that a long text stays quick.
const BLOCK_LINES: usize = 100;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct CodeType {
    pub size: f32,
    pub line_height: f32,
}

impl CodeType {
    /// The width that a line needs beside its text: these points, and these ems for its number.
    pub const MARGINS: f32 = 47.0;
    pub const GUTTER_EMS: f32 = 1.5;

    pub fn new(size: f32, line_height: f32) -> Self {
        Self { size, line_height }
    }

    fn gutter(self, lines: usize) -> f32 {
        (30.0 + self.size * Self::GUTTER_EMS.max(0.56 * (lines.max(1).ilog10() + 1) as f32)).round()
    }
}

#[derive(Default)]
pub struct Editor {
    /// Tells documents apart, so that undo never crosses from one into another.
    document: Option<Document>,
    pub file: FileKey,
    wants_focus: bool,
    followed_step: Option<u32>,
    hover: hover::Hover,
    typed_name: Option<String>,
    find: find::Find,
    layout: Layout,
    /// The text, and the same with its folds.
    folded: Option<(String, String)>,
    /// The line that was last scrolled to, and the editor's height then.
    followed: Option<(u32, f32)>,
}

/// The text as last laid out.
#[derive(Default)]
struct Layout {
    text: String,
    syntax: Option<Syntax>,
    code: CodeType,
    lines: LineIndex,
    /// Of each line, since a long one wraps.
    first_rows: Vec<usize>,
    highlighter: Highlighter,
    folds: folds::Folds,
    /// With the block, theme, pixel density and type that it is for.
    galley: Option<(Arc<Galley>, GalleyKey)>,
}

type GalleyKey = (usize, bool, f32, CodeType);

impl Layout {
    fn galley(&mut self, ui: &Ui, text: &str, syntax: Syntax, block: usize, width: f32, theme: &Theme) -> Arc<Galley> {
        let key = (block, theme.is_dark, ui.pixels_per_point(), self.code);
        if text != self.text || self.galley.is_none() || self.syntax.replace(syntax) != Some(syntax) {
            self.highlighter.update(text, syntax);
            (self.text, self.lines, self.galley) = (text.into(), LineIndex::new(text), None);
        }
        let job = || {
            let format = |ink| style::format(TextStyle::new(Font::Code, self.code.size, ink), self.code.line_height);
            let start_of = |line: usize| self.lines.start(line as u32 + 1).map_or(text.len(), |start| start as usize);
            let (mut job, mut done) = (LayoutJob::default(), 0);
            for (range, token) in self
                .highlighter
                .tokens(start_of(block.saturating_sub(1) * BLOCK_LINES)..start_of((block + 2) * BLOCK_LINES))
            {
                job.append(&self.folds.printable(&text[done..range.start]), 0.0, format(theme.text));
                job.append(&self.folds.printable(&text[range.clone()]), 0.0, format(theme.token(token)));
                done = range.end;
            }
            job.append(&self.folds.printable(&text[done..]), 0.0, format(theme.text));
            job
        };
        // A galley kept across frames would point into a font atlas that egui may have rebuilt.
        let mut job = self
            .galley
            .as_ref()
            .filter(|(_, old)| *old == key)
            .map_or_else(job, |(galley, _)| LayoutJob::clone(&galley.job));
        job.wrap.max_width = width;
        let galley = hang(ui.fonts_mut(|fonts| fonts.layout_job(job)), width);
        let after_breaks = (1..).zip(&galley.rows).filter(|(_, row)| row.ends_with_newline).map(|(next, _)| next);
        self.first_rows = [0].into_iter().chain(after_breaks).collect();
        self.galley.insert((galley, key)).0.clone()
    }
}

/// Moves the rows that continue a line in under its indent, as far as they have room.
fn hang(mut galley: Arc<Galley>, width: f32) -> Arc<Galley> {
    let mut indent = None;
    for index in 0..galley.rows.len() {
        let row = &galley.rows[index];
        let first = row
            .glyphs
            .iter()
            .find(|glyph| glyph.chr != ' ')
            .map_or(0.0, |glyph| glyph.pos.x + 2.0 * glyph.advance_width);
        let (shift, goes_on) =
            (indent.map(|indent: f32| indent.min(width - row.size.x).max(0.0).round()), !row.ends_with_newline);
        indent = goes_on.then(|| indent.unwrap_or(first));
        if let Some(shift) = shift {
            let galley = Arc::make_mut(&mut galley);
            galley.rows[index].pos.x += shift;
            // The field draws nothing outside this.
            galley.rect = galley.rect.union(galley.rows[index].rect());
        }
    }
    galley
}

impl Editor {
    /// The folds stay, since each document's undo history does.
    pub fn open(&mut self, document: Document) {
        let layout = Layout { folds: std::mem::take(&mut self.layout.folds), ..Layout::default() };
        *self = Self { document: Some(document), layout, ..Self::default() };
    }

    pub fn start_writing(&mut self, file: FileKey) {
        (self.file, self.wants_focus) = (file, true);
    }

    pub fn open_find(&mut self, replaces: bool) {
        self.find.open(replaces);
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        viewer: &mut Viewer,
        program: &mut Program,
        player: &mut Player,
        code: CodeType,
    ) {
        self.layout.code = code;
        let Some(syntax) = program.id_of(&self.file).map(|file| program.syntax_of(file)) else { return };
        let source = program.text_mut(&self.file);
        let (mut whole, mut shown) = match self.folded.take() {
            Some(folded) if folded.0 == *source => folded,
            _ => (source.clone(), self.layout.folds.fold(source)),
        };
        self.fold_pasted(ui);
        let before = self.layout.folds.has_any().then(|| shown.clone());
        let mut has_changed = self.field(ui, viewer, &mut shown, source, syntax, player);
        if let Some(before) = before.filter(|before| has_changed && self.layout.folds.lost_only_a_mark(before, &shown))
        {
            (shown, has_changed) = (before, false);
        }
        self.unfold_copied(ui);
        if has_changed {
            whole = self.layout.folds.unfold(&shown);
            *source = normalise(&whole);
            // A pinned order belongs to the code that it was found for.
            program.choices.clear();
            program.limits = Default::default();
        }
        self.folded = (!has_changed || !folds::Folds::is_needed(&shown)).then_some((whole, shown));
    }

    fn id(&self) -> Id {
        Id::unique(("code", &self.document, &self.file))
    }

    /// A long line is folded before it is ever laid out.
    fn fold_pasted(&mut self, ui: &Ui) {
        if ui.memory(|memory| memory.has_focus(self.id())) {
            ui.input_mut(|input| {
                for event in &mut input.events {
                    if let Event::Paste(text) = event {
                        *text = self.layout.folds.fold(&normalise(text));
                    }
                }
            });
        }
    }

    fn unfold_copied(&self, ui: &Ui) {
        ui.output_mut(|output| {
            for command in &mut output.commands {
                if let OutputCommand::CopyText(text) = command {
                    *text = self.layout.folds.unfold(text);
                }
            }
        });
    }

    /// Edits `source`, which is `whole` with its folds. Returns whether it has changed.
    fn field(
        &mut self,
        ui: &mut Ui,
        viewer: &mut Viewer,
        source: &mut String,
        whole: &str,
        syntax: Syntax,
        player: &mut Player,
    ) -> bool {
        let id = self.id();
        let (caret, line_height) = (selection(ui, id, source).start, self.layout.code.line_height);
        let (found, is_replaced) = self.find.show(ui, viewer, source, caret);
        found.iter().for_each(|range| select(ui, id, source, range.clone()));
        let (length_before, is_pasting) =
            (source.len(), ui.input(|input| input.events.iter().any(|event| matches!(event, Event::Paste(_)))));
        let is_edited = ui.memory(|memory| memory.has_focus(id)) && typing::take_keys(ui, id, source, syntax);

        let (area, theme) = (ui.available_rect_before_wrap(), viewer.theme);
        let mut changed = is_edited || is_replaced;
        let gutter = self.layout.code.gutter(self.layout.first_rows.len());
        ScrollArea::vertical().id_salt(id).auto_shrink(false).show_viewport(ui, |ui, viewport| {
            let first_visible_line =
                self.layout.first_rows.partition_point(|row| (*row as f32) < viewport.top() / line_height);
            let (underlay, block) = (ui.painter().add(egui::Shape::Noop), first_visible_line / BLOCK_LINES);
            let mut layouter = |ui: &Ui, buffer: &dyn TextBuffer, width: f32| {
                self.layout.galley(ui, buffer.as_str(), syntax, block, width, theme)
            };
            let frame = Frame::NONE.inner_margin(Margin { left: gutter as i8, right: 12, top: 2, bottom: 6 });
            let field = TextEdit::multiline(source)
                .id(id)
                .code_editor()
                .frame(frame)
                .desired_width(f32::INFINITY)
                .min_size(viewport.size());
            let output = field
                .hint_text(tr!(
                    viewer.lang,
                    match syntax {
                        Syntax::Html => "hint-html",
                        _ if self.file == FileKey::Entry => "hint-code",
                        _ => "hint-file",
                    }
                ))
                .layouter(&mut layouter)
                .show(ui);
            changed |= output.response.changed();
            if std::mem::take(&mut self.wants_focus) {
                output.response.request_focus();
            }
            named((*output.response).clone(), tr!(viewer.lang, "code-editor"));
            let caret =
                output.cursor_range.filter(|_| output.response.has_focus()).map(|_| selection(ui, id, source).end);
            let page = marks::Page {
                galley: &output.galley,
                origin: output.galley_pos,
                layout: &self.layout,
                file: &self.file,
                in_run: viewer
                    .at
                    .trace
                    .program
                    .id_of(&self.file)
                    .filter(|file| !changed && whole == viewer.at.trace.program.text(*file)),
                visible: ui.clip_rect(),
                gutter,
            };
            ui.painter().set(underlay, page.underlay(viewer, caret, self.find.current()));
            page.gutter(ui, viewer, &player.breakpoints);
            if page.in_run == Some(crate::program::FileId::ENTRY) {
                super::lessons::pick_lines(ui, viewer, |line| page.row(line));
            }
            self.hover.show(ui, viewer, &page, output.response.hovered());
            page.squiggle(
                ui,
                viewer,
                syntax_error(viewer)
                    .filter(|error| error.file == self.file && error.text == whole)
                    .map(|error| error.bytes),
            );
            let line = page.running_line(viewer).filter(|_| caret.is_none());
            if let Some(line) =
                line.filter(|line| self.followed.replace((*line, area.height())) != Some((*line, area.height())))
            {
                ui.scroll_to_rect(page.row(line).expand2(egui::vec2(0.0, 2.0 * line_height)), None);
            }
            if let Some(at) = found.map(|range| range.start).or(caret.filter(|_| is_edited)) {
                ui.scroll_to_rect(page.span(at..at).expand(line_height), None);
            }
        });
        viewer.point_at(ui, Focus::Code, area.shrink(2.0));
        // A whole pasted program starts to play by itself.
        if changed
            && is_pasting
            && self.file == FileKey::Entry
            && (length_before == 0 || selection(ui, id, source).end == source.len())
        {
            player.landing = Landing::Play;
            ui.memory_mut(|memory| memory.surrender_focus(id));
            self.followed = None;
        }
        changed
    }

    /// A lesson about a program that never ends says so itself.
    pub fn trouble(viewer: &Viewer) -> Option<String> {
        let is_stopped = matches!(viewer.trace.outcome, Some(Outcome::Stopped(_)));
        let is_expected =
            viewer.is_secret || (is_stopped && (viewer.is_lesson || viewer.run.is_waiting() || viewer.has_time_left()));
        viewer
            .run
            .with_broken(|trace| viewer.lang.problem(trace))
            .unwrap_or_else(|| viewer.lang.problem(viewer.trace).filter(|_| !is_expected))
    }

    /// What is wrong with the code or its run, with a fix where there is one.
    pub fn problem(&mut self, ui: &mut Ui, viewer: &mut Viewer, program: &Program) {
        let (lang, theme) = (viewer.lang, viewer.theme);
        let Some(message) = Self::trouble(viewer) else { return };
        let error = syntax_error(viewer)
            .filter(|error| program.id_of(&error.file).is_some_and(|file| program.text(file) == error.text));
        let fix =
            error.as_ref().and_then(|error| Some((&error.file, diagnose_paste(&error.text, error.bytes.start)?.1)));
        Frame::NONE.inner_margin(8).show(ui, |ui| {
            card(ui, theme, theme.error, |ui| {
                ui.add(egui::Label::new(text(message, Font::Regular, 13.5, theme.error)).wrap());
                if let Some((file, source)) = fix {
                    let mut mended = program.clone();
                    *mended.text_mut(file) = source;
                    viewer
                        .on_click(choice(ui, theme, tr!(lang, "fix-it"), true), Command::SetProgram(Box::new(mended)));
                }
                if let Some(error) = error.as_ref().filter(|error| error.file != self.file)
                    && ui.button(tr!(lang, "go-there")).clicked()
                {
                    self.file = error.file.clone();
                }
            });
        });
    }
}

/// A file that does not parse, as it was recorded.
struct Broken {
    file: FileKey,
    text: String,
    bytes: Range<usize>,
}

fn syntax_error(viewer: &Viewer) -> Option<Broken> {
    let locate = |trace: &Trace| match trace.outcome {
        Some(Outcome::SyntaxError { file, offset, length, .. }) => Some(Broken {
            file: trace.program.key_of(file),
            text: trace.program.text(file).into(),
            bytes: offset as usize..(offset + length) as usize,
        }),
        _ => None,
    };
    viewer.run.with_broken(locate).unwrap_or_else(|| locate(viewer.trace))
}

/// The selection, in bytes.
fn selection(ui: &Ui, id: Id, text: &str) -> Range<usize> {
    let chars = TextEdit::load_state(ui.ctx(), id)
        .and_then(|state| state.cursor.char_range())
        .map(|range| range.as_sorted_char_range());
    let byte = |CharIndex(index): CharIndex| {
        // Unlike `char_indices`, `chars` skips many characters at a time.
        let mut rest = text.chars();
        if index > 0 {
            rest.nth(index - 1);
        }
        text.len() - rest.as_str().len()
    };
    chars.map_or(0..0, |chars| byte(chars.start)..byte(chars.end))
}

fn cursor_at(text: &str, byte: usize) -> CCursor {
    CCursor::new(text[..text.floor_char_boundary(byte)].chars().count())
}

fn select(ui: &Ui, id: Id, text: &str, bytes: Range<usize>) {
    let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(cursor_at(text, bytes.start), cursor_at(text, bytes.end))));
    state.store(ui.ctx(), id);
}
