//! What is drawn around the code: line numbers, breakpoints, waiting work, the running expression, errors.

use std::ops::Range;

use eframe::egui::text::CCursor;
use eframe::egui::{self, Align2, Galley, Id, Pos2, Rect, Role, Sense, Shape, Stroke, Ui, WidgetInfo, pos2, vec2};

use super::{Layout, cursor_at};
use crate::app::command::Command;
use crate::app::paint::{Canvas, color};
use crate::app::{Viewer, style};
use crate::program::{FileId, FileKey};
use crate::scene::{self, Font};
use crate::tr;
use crate::trace::{SiteId, Work};

const MARK_WIDTH: f32 = 19.0;

/// The laid-out code on screen.
pub struct Page<'p> {
    pub galley: &'p Galley,
    pub origin: Pos2,
    pub layout: &'p Layout,
    pub visible: Rect,
    pub gutter: f32,
    pub file: &'p FileKey,
    /// The file's number in the run on screen, if that is a run of this very text.
    pub in_run: Option<FileId>,
}

impl Page<'_> {
    pub fn row(&self, line: u32) -> Rect {
        let row_of =
            |line: u32| self.layout.first_rows.get(line as usize - 1).copied().unwrap_or(self.galley.rows.len());
        let rows = self
            .galley
            .rows
            .get(row_of(line)..row_of(line + 1))
            .and_then(|rows| Some(rows.first()?.min_y()..=rows.last()?.max_y()));
        let rows = rows.unwrap_or(0.0..=self.layout.code.line_height);
        Rect::from_x_y_ranges(self.visible.x_range(), self.origin.y + rows.start()..=self.origin.y + rows.end())
    }

    /// The first row of a range of bytes.
    pub fn span(&self, bytes: Range<usize>) -> Rect {
        let text = &self.layout.text;
        let start = text.floor_char_boundary(bytes.start);
        let end = text[start..].find('\n').map_or(text.len(), |at| start + at).min(bytes.end);
        let place =
            |byte, prefer_next_row| self.galley.pos_from_cursor(CCursor { prefer_next_row, ..cursor_at(text, byte) });
        let (from, to) = (place(start, true), place(end, start == end));
        let row_end = || {
            self.galley
                .rows
                .iter()
                .find(|row| row.max_y() > from.center().y)
                .map_or(from.left(), |row| row.rect().right())
        };
        from.with_max_x(if to.top() > from.center().y { row_end() } else { to.right() })
            .translate(self.origin.to_vec2())
    }

    /// As [`Self::span`], for bytes of the source with nothing folded.
    fn source_span(&self, bytes: Range<usize>) -> Rect {
        let [start, end] = [bytes.start, bytes.end].map(|byte| self.layout.folds.locate(&self.layout.text, byte));
        self.span(start..end)
    }

    fn line_here(&self, viewer: &Viewer, site: Option<SiteId>) -> Option<u32> {
        Some(viewer.at.trace.place_of(site?)).filter(|place| Some(place.file) == self.in_run).map(|place| place.line)
    }

    pub fn running_line(&self, viewer: &Viewer) -> Option<u32> {
        self.line_here(viewer, viewer.at.site())
    }

    pub fn underlay(&self, viewer: &Viewer, caret: Option<usize>, found: Option<Range<usize>>) -> Shape {
        let (theme, mut shapes) = (viewer.theme, Vec::new());
        if let Some((site, line)) = viewer.at.site().zip(self.running_line(viewer)) {
            let (hue, row) = (theme.hue(viewer.at.turn().work), self.row(line));
            shapes.extend((!viewer.at.is_looking_back()).then(|| Shape::rect_filled(row, 0.0, color(theme.tint(hue)))));
            let range = viewer.at.trace.sites[site].range();
            if !range.is_empty() {
                let span = self.source_span(range).expand2(vec2(1.0, 0.0));
                shapes.push(Shape::rect_filled(span, 3.0, color(hue.faded(0.13))));
                shapes.push(Shape::hline(span.x_range(), span.bottom() - 1.0, Stroke::new(1.5, color(hue))));
            }
        }
        let brackets = caret.and_then(|caret| self.layout.highlighter.bracket_pair(caret)).into_iter().flatten();
        shapes.extend(brackets.map(|at| {
            Shape::rect_stroke(
                self.span(at..at + 1),
                2.0,
                Stroke::new(1.0, color(theme.faint)),
                egui::StrokeKind::Middle,
            )
        }));
        shapes.extend(found.map(|found| Shape::rect_filled(self.span(found), 2.0, color(theme.highlight.faded(0.35)))));
        Shape::Vec(shapes)
    }

    /// A click on a number goes to that line's next moment; one left of it sets a breakpoint.
    pub fn gutter(&self, ui: &mut Ui, viewer: &mut Viewer, breakpoints: &[(FileKey, u32)]) {
        let (theme, lang, trace) = (viewer.theme, viewer.lang, viewer.at.trace);
        let waiting = self.in_run.map(|file| scene::waiting_lines(viewer.told, file)).unwrap_or_default();
        let findings = if viewer.is_secret || viewer.horizon.is_some() { &[] } else { viewer.run.findings() };
        let top_row = self.galley.rows.partition_point(|row| self.origin.y + row.max_y() < self.visible.top());
        let first = self.layout.first_rows.partition_point(|row| *row <= top_row).max(1) as u32;
        for line in (first..=self.layout.first_rows.len() as u32)
            .take_while(|line| self.row(*line).top() < self.visible.bottom())
        {
            let row = self.row(line);
            let (whole, is_current) = (
                row.with_max_x(row.left() + self.gutter - 5.0),
                self.running_line(viewer) == Some(line) && !viewer.at.is_looking_back(),
            );
            let row = row.with_max_y(row.top() + self.layout.code.line_height);
            let (mark, number) = whole.intersect(row).split_left_right_at_x(row.left() + MARK_WIDTH);
            let (painter, hue) = (ui.painter(), theme.hue(viewer.at.turn().work));
            painter.rect_filled(whole, 0.0, color(if is_current { theme.tint(hue) } else { theme.panel }));
            if is_current {
                painter.rect_filled(whole.with_max_x(row.left() + 3.0), 0.0, color(hue));
            }
            let (has_breakpoint, finding) = (
                breakpoints.contains(&(self.file.clone(), line)),
                findings.iter().find(|finding| self.line_here(viewer, finding.site) == Some(line)),
            );
            if has_breakpoint {
                painter.rect_filled(number.shrink2(vec2(0.0, 1.5)), 4.0, color(theme.accent));
            }
            let ink = if has_breakpoint {
                theme.on_accent
            } else if is_current {
                theme.text
            } else {
                theme.faint
            };
            painter.text(
                number.right_center() - vec2(5.0, 0.0),
                Align2::RIGHT_CENTER,
                line,
                style::font(Font::Code, (self.layout.code.size * 0.88).round().max(scene::SMALLEST_TYPE)),
                color(ink),
            );
            let work = waiting.iter().find(|(other, _)| *other == line).map(|(_, work)| *work);
            let shape = work.map(|work| {
                scene::symbol(
                    work,
                    [MARK_WIDTH / 2.0 + 2.0, row.height() / 2.0],
                    self.layout.code.size * 0.29,
                    theme.hue(work),
                )
            });
            Canvas::new(mark, 1.0).paint(painter, shape.as_slice());
            if finding.is_some() && work.is_none() {
                painter.text(
                    mark.center() + vec2(2.0, 0.0),
                    Align2::CENTER_CENTER,
                    "!",
                    style::font(Font::Bold, 14.0),
                    color(theme.hue(Work::Task)),
                );
            }

            let notes = finding
                .map(|finding| lang.finding(trace, finding).to_string())
                .into_iter()
                .chain(work.map(|work| tr!(lang, &format!("waits-in-{}", crate::text::slug(work)))));
            let areas = [
                (mark, "toggle-breakpoint", Command::ToggleBreakpoint(self.file.clone(), line), notes.collect()),
                (number, "go-to-line", Command::SeekLine(self.file.clone(), line), Vec::new()),
            ];
            for (area, key, command, notes) in areas {
                let response = ui
                    .interact(area, Id::unique((key, line)), Sense::CLICK)
                    .on_hover_cursor(egui::CursorIcon::PointingHand);
                response.widget_info(|| WidgetInfo::labeled(Role::Button, true, tr!(lang, key, line = line)));
                let response = response.on_hover_ui(|ui| {
                    notes.into_iter().chain([tr!(lang, key, line = line)]).for_each(|note| _ = ui.label(note))
                });
                viewer.on_click(response, command);
            }
        }
    }

    pub fn squiggle(&self, ui: &Ui, viewer: &Viewer, error: Option<Range<usize>>) {
        let Some(span) = error.map(|error| self.source_span(error)) else { return };
        let points = (0..=(span.width().max(8.0) / 2.0) as u32)
            .map(|index| pos2(span.left() + index as f32 * 2.0, span.bottom() - 1.0 - (index % 2) as f32 * 2.5));
        ui.painter().line(points.collect(), Stroke::new(1.3, color(viewer.theme.error)));
        ui.painter().rect_filled(
            Rect::from_x_y_ranges(self.visible.x_range(), span.y_range()),
            0.0,
            color(viewer.theme.error.faded(0.09)),
        );
    }
}
