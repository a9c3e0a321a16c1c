//! The code as shapes, for exports.

use std::ops::Range;

use super::{Color, Font, Rect, Scene, Stroke, Target, TextStyle, Theme, View, symbol};
use crate::highlight::{Colours, Highlighter};
use crate::program::FileId;
use crate::trace::{Place, Queue, Snapshot, Work};

/// Only the front of each queue is looked at.
const MOST_MARKS: usize = 50;
/// In bytes. The rest of a minified line is left out.
const LONGEST_LINE: usize = 500;
pub(super) const TITLE_HEIGHT: f32 = 30.0;
pub(super) const LINE_SPACING: f32 = 1.5;

/// The lines of a file that have work waiting, and where it waits.
pub fn waiting_lines(at: Snapshot, file: FileId) -> Vec<(u32, Work)> {
    let trace = at.trace;
    let queued = Queue::ALL
        .into_iter()
        .flat_map(|queue| at.queue(queue).take(MOST_MARKS).map(move |job| (trace.job_card(job).site, queue.into())));
    let handed_over = at.waits().take(MOST_MARKS).map(|wait| (trace.wait_card(wait).site, Work::Api));
    let suspended =
        at.suspended().take(MOST_MARKS).map(|suspension| (trace.suspension_point(suspension).site, Work::Script));
    let mut lines: Vec<(u32, Work)> = queued
        .chain(handed_over)
        .chain(suspended)
        .filter_map(|(site, work)| Some((trace.line_of(site.filter(|site| trace.sites[*site].file == file)?), work)))
        .collect();
    lines.sort_by_key(|(line, _)| *line);
    lines.dedup_by_key(|(line, _)| *line);
    lines
}

pub(super) fn titled_panel(scene: &mut Scene, area: Rect, title: &str, view: View) -> Rect {
    scene.rect(area, 9.0, view.theme.panel, Stroke::solid(1.0, view.theme.border));
    let mut inside = area.inset(1.0, 0.0);
    scene.text(
        inside.cut_top(TITLE_HEIGHT, 0.0).inset(11.0, 0.0),
        title,
        TextStyle::new(Font::Bold, 13.0, view.theme.secondary),
    );
    inside.cut_bottom(6.0, 0.0);
    inside
}

/// One row of the listing: a line, or a further part of one that is too long.
pub(super) struct Row {
    pub number: u32,
    pub bytes: Range<usize>,
    /// `None` for a line's first row.
    pub indent: Option<f32>,
}

fn spaced(code: &str, style: TextStyle) -> String {
    style.printable(&code.replace('\t', "  "))
}

/// Breaks lines after a space or a bracket where it can, and starts what is left under the line's own indent.
pub(super) fn rows(source: &str, style: TextStyle, width: f32, lines: Range<usize>) -> Vec<Row> {
    let starts = source
        .split_inclusive('\n')
        .scan(0, |next, line| Some((std::mem::replace(next, *next + line.len()), line.trim_end())));
    let mut rows = Vec::new();
    for (number, (start, line)) in (1..).zip(starts).take(lines.end).skip(lines.start) {
        let line = &line[..line.floor_char_boundary(LONGEST_LINE)];
        let hanging = (style.width(&spaced(&line[..line.len() - line.trim_start().len()], style)) + style.width("  "))
            .min(width / 2.0);
        let (mut done, mut indent) = (0, None);
        while indent.is_none() || done < line.len() {
            let rest = &line[done..];
            let fitting = style.fitting(
                &rest.replace('\t', " "),
                width - indent.unwrap_or(0.0) - style.width(" ") * rest.matches('\t').count() as f32,
            );
            let fitting = rest.floor_char_boundary(fitting).max(rest.ceil_char_boundary(1));
            let soft = rest[..fitting]
                .rfind([' ', '(', '['])
                .map(|at| at + 1)
                .filter(|at| *at > fitting / 2 && fitting < rest.len());
            let end = done + soft.unwrap_or(fitting);
            rows.push(Row { number, bytes: start + done..start + end, indent });
            (done, indent) = (end, Some(hanging));
        }
    }
    rows
}

/// The room for the marks and the numbers of `lines` lines.
fn gutter_width(lines: usize, style: TextStyle) -> f32 {
    style.size * 1.8 + 6.0 + style.width(&lines.to_string())
}

/// How many rows these lines take in a panel of that width.
pub(super) fn row_count(source: &str, width: f32, size: f32, lines: Range<usize>) -> usize {
    let style = TextStyle::new(Font::Code, size, Color::NONE);
    rows(source, style, width - 8.0 - gutter_width(source.lines().count(), style), lines).len()
}

/// Shows the lines around the last one that ran, or as many of the `chosen` ones as fit. Those count from 0.
pub fn code_listing(at: Snapshot, area: Rect, view: View, colours: &Colours, size: f32, chosen: Range<usize>) -> Scene {
    let Place { file, line: recent } = at.recent_place().unwrap_or(Place { file: FileId::ENTRY, line: 1 });
    let (mut scene, theme, program) = (Scene::default(), view.theme, &at.trace.program);
    let (source, highlighter) = (program.text(file), colours.of(program, file));
    let mut room = titled_panel(&mut scene, area, &program.file_name(file), view);
    let (plain, fitting) =
        (TextStyle::new(Font::Code, size, theme.text), (room.h / (size * LINE_SPACING) + 0.01) as usize);
    let gutter = gutter_width(source.lines().count(), plain);
    // Scrolls by half pages, so that a film of the run does not jitter.
    let half = (fitting / 2).max(1);
    let chosen = if file == FileId::ENTRY { chosen } else { 0..usize::MAX };
    let recent = (recent as usize).clamp(chosen.start + 1, chosen.end) as u32;
    let near = ((recent as usize - 1) / half * half).saturating_sub(2 * fitting).max(chosen.start);
    let rows = rows(source, plain, room.w - 6.0 - gutter, near..chosen.end.min(near + 4 * fitting));
    let current = rows.iter().position(|row| row.number == recent).unwrap_or(0);
    let first = (current.saturating_sub(half / 2) / half * half).min(rows.len().saturating_sub(fitting));

    let (marks, hue) = (waiting_lines(at, file), theme.hue(at.turn().work));
    for Row { number, bytes, indent } in rows.into_iter().skip(first).take(fitting) {
        let (mut row, is_current) = (room.cut_top(size * LINE_SPACING, 0.0), at.line() == Some(number));
        scene.targets.push((row, Target::Line(number)));
        if is_current && !at.is_looking_back() {
            scene.fill(row, 0.0, theme.tint(hue));
            scene.fill(Rect { w: 3.0, ..row }, 0.0, hue);
        }
        let margin = row.cut_left(gutter - size * 0.8, size * 0.8 + indent.unwrap_or(0.0));
        if indent.is_none() {
            let work = marks.iter().find(|(line, _)| *line == number).map(|(_, work)| *work);
            scene.backdrop.extend(work.map(|work| {
                symbol(work, [margin.x + size / 2.0 + 4.5, margin.center()[1]], size * 0.28, theme.hue(work))
            }));
            scene.aligned_text(margin, 1.0, &number.to_string(), TextStyle { color: theme.faint, ..plain });
        }
        let piece = |from: usize, to: usize| {
            spaced(&source[from.clamp(bytes.start, bytes.end)..to.clamp(bytes.start, bytes.end)], plain)
        };
        if let Some(running) = at.site().map(|site| at.trace.sites[site].range()).filter(|_| is_current) {
            let [from, to] = [running.start, running.end].map(|end| plain.width(&piece(bytes.start, end)).min(row.w));
            scene.fill(Rect::new(row.x + from, row.bottom() - 2.0, to - from, 1.5), 0.0, hue);
        }
        scene.code_row(row, source, bytes, highlighter, size, theme);
    }
    scene
}

impl Scene {
    /// These bytes of `source`, in their colours.
    pub(super) fn code_row(
        &mut self,
        mut row: Rect,
        source: &str,
        bytes: Range<usize>,
        highlighter: &Highlighter,
        size: f32,
        theme: &Theme,
    ) {
        for (piece, token) in highlighter.pieces(bytes) {
            let style = TextStyle::new(Font::Code, size, token.map_or(theme.text, |token| theme.token(token)));
            let text = spaced(&source[piece], style);
            self.text(row, &text, style);
            row.cut_left(style.width(&text), 0.0);
        }
    }
}
