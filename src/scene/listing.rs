//! The code and the console as shapes, for exports.

use super::{Font, Parcel, Rect, Scene, Stroke, TextStyle, View, symbol};
use crate::highlight::Colours;
use crate::program::FileId;
use crate::tr;
use crate::trace::{Place, Queue, Snapshot, Work};

/// Only the front of each queue is looked at.
const MOST_MARKS: usize = 50;
/// More bytes than any panel is wide enough for.
const LONGEST_LINE: usize = 1_000;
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

/// Shows the lines around the last one that ran.
pub fn code_listing(at: Snapshot, area: Rect, view: View, colours: &Colours, size: f32) -> Scene {
    let Place { file, line: recent } = at.recent_place().unwrap_or(Place { file: FileId::ENTRY, line: 1 });
    let (mut scene, theme, program) = (Scene::default(), view.theme, &at.trace.program);
    let (source, highlighter) = (program.text(file), colours.of(program, file));
    let mut room = titled_panel(&mut scene, area, &program.file_name(file), view);
    let plain = TextStyle::new(Font::Code, size, theme.text);
    let (rows, total) = ((room.h / (size * LINE_SPACING) + 0.01) as usize, source.lines().count());
    // Scrolls by half pages, so that a film of the run does not jitter.
    let half = (rows / 2).max(1);
    let first = ((recent as usize - 1).saturating_sub(half / 2) / half * half).min(total.saturating_sub(rows));
    let (marks, hue) = (waiting_lines(at, file), theme.hue(at.turn().work));
    let running = at.site().map(|site| at.trace.sites[site].range());
    let mut start = 0;
    for (number, line) in (1..).zip(source.split_inclusive('\n')).take(first + rows) {
        let range = start..start + line.floor_char_boundary(line.trim_end().len().min(LONGEST_LINE));
        start += line.len();
        if number as usize <= first {
            continue;
        }
        let mut row = room.cut_top(size * LINE_SPACING, 0.0);
        let is_current = at.line() == Some(number);
        if is_current && !at.is_looking_back() {
            scene.fill(row, 0.0, theme.tint(hue));
            scene.fill(Rect { w: 3.0, ..row }, 0.0, hue);
        }
        let mark = row.cut_left(size + 5.0, 0.0).center();
        scene.backdrop.extend(
            marks
                .iter()
                .find(|(line, _)| *line == number)
                .map(|(_, work)| symbol(*work, [mark[0] + 2.0, mark[1]], size * 0.28, theme.hue(*work))),
        );
        let gutter = row.cut_left(plain.width(&total.to_string()) + 1.0, size * 0.8);
        scene.aligned_text(gutter, 1.0, &number.to_string(), TextStyle { color: theme.faint, ..plain });
        row.cut_right(6.0, 0.0);
        let spaced = |from: usize, to: usize| {
            plain.printable(
                &source[from.clamp(range.start, range.end)..to.clamp(range.start, range.end)].replace('\t', "  "),
            )
        };
        if let Some(running) = running.as_ref().filter(|running| is_current && !running.is_empty()) {
            let [from, to] = [running.start, running.end].map(|end| plain.width(&spaced(range.start, end)).min(row.w));
            scene.fill(Rect::new(row.x + from, row.bottom() - 2.0, to - from, 1.5), 0.0, hue);
        }
        let mut done = range.start;
        let tokens = highlighter.tokens(range.clone()).into_iter().map(|(token, kind)| (token, theme.token(kind)));
        for (token, color) in tokens.chain([(range.end..range.end, theme.text)]) {
            for (text, color) in
                [(spaced(done, token.start.max(done)), theme.text), (spaced(token.start, token.end), color)]
            {
                scene.text(row, &text, TextStyle { color, ..plain });
                row.cut_left(plain.width(&text), 0.0);
            }
            done = token.end;
        }
    }
    scene
}

/// Shows the newest lines.
pub fn console_listing(at: Snapshot, area: Rect, view: View, size: f32) -> Scene {
    let (mut scene, theme) = (Scene::default(), view.theme);
    let mut room = titled_panel(&mut scene, area, &tr!(view.lang, "tab-console"), view).inset(10.0, 0.0);
    let rows = (room.h / (size * LINE_SPACING) + 0.01) as usize;
    let lines = at
        .console()
        .iter()
        .rev()
        .flat_map(|(step, line)| line.text.lines().rev().map(move |text| (*step, line.level, text)));
    for (step, level, text) in lines.take(rows).collect::<Vec<_>>().into_iter().rev() {
        let mut row = room.cut_top(size * LINE_SPACING, 0.0);
        scene.fill(row.cut_left(3.0, 8.0).inset(0.0, 2.0), 1.5, theme.hue(at.trace.seek(step).turn().work));
        scene.text(row, text, TextStyle::new(Font::Code, size, theme.level(level)));
        scene.printed = Some(Parcel::new(at.console().len(), text, [row.x, row.center()[1]], 0.0));
    }
    scene
}
