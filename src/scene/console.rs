//! The console in a picture, with its newest lines.

use super::listing::{LINE_SPACING, titled_panel};
use super::{Font, Parcel, Rect, SMALLEST_TYPE, Scene, Stroke, TextStyle, View};
use crate::tr;
use crate::trace::{Level, Snapshot, Trace};

const BAR_ROOM: f32 = 11.0;
const STRIP_SIZE: f32 = 13.0;
const STRIP_ROW: f32 = 20.0;
const STRIP_MARGIN: f32 = 6.0;
const STRIP_GAP: f32 = 14.0;
const STRIP_TITLE: f32 = 68.0;
const MOST_STRIP_ROWS: usize = 4;
const MOST_IN_A_STRIP: usize = 60;

struct Line {
    step: u32,
    level: Level,
    text: String,
}

/// The oldest first.
fn newest_lines(at: Snapshot, count: usize) -> Vec<Line> {
    let split = |(step, line): &(u32, crate::trace::ConsoleLine)| {
        line.visible()
            .lines()
            .rev()
            .map(|text| Line { step: *step, level: line.level, text: text.into() })
            .collect::<Vec<_>>()
    };
    let mut lines: Vec<Line> = at.console().iter().rev().flat_map(split).take(count).collect();
    lines.reverse();
    lines
}

impl Scene {
    fn console_line(&mut self, at: Snapshot, line: &Line, mut row: Rect, view: View, size: f32) {
        let hue = view.theme.hue(at.run.follow(line.step).turn().work);
        self.fill(row.cut_left(3.0, BAR_ROOM - 3.0).inset(0.0, 2.0), 1.5, hue);
        self.text(row, &line.text, TextStyle::new(Font::Code, size, view.theme.level(line.level)));
        self.printed = Some(Parcel::new(at.console().len(), &line.text, [row.x, row.center()[1]], 0.0));
    }
}

pub fn listing(at: Snapshot, area: Rect, view: View, size: f32) -> Scene {
    let mut scene = Scene::default();
    let mut room = titled_panel(&mut scene, area, &tr!(view.lang, "tab-console"), view).inset(10.0, 0.0);
    for line in newest_lines(at, (room.h / (size * LINE_SPACING) + 0.01) as usize) {
        scene.console_line(at, &line, room.cut_top(size * LINE_SPACING, 0.0), view, size);
    }
    scene
}

/// For a phone: short lines share a row.
pub fn strip(at: Snapshot, area: Rect, view: View) -> Scene {
    let (mut scene, theme, mut room) = (Scene::default(), view.theme, strip_inside(area));
    scene.rect(area, 9.0, theme.panel, Stroke::solid(1.0, theme.border));
    let title = Rect { x: room.x - STRIP_TITLE, w: STRIP_TITLE, h: STRIP_ROW, ..room };
    scene.text(title, &tr!(view.lang, "tab-console"), TextStyle::new(Font::Bold, SMALLEST_TYPE, theme.secondary));
    let rows = strip_rows(at, room.w);
    for lines in &rows[rows.len().saturating_sub((room.h / STRIP_ROW + 0.01) as usize)..] {
        let mut row = room.cut_top(STRIP_ROW, 0.0);
        for (line, width) in lines {
            scene.console_line(at, line, row.cut_left(*width, STRIP_GAP), view, STRIP_SIZE);
        }
    }
    scene
}

pub fn strip_height(trace: &Trace, width: f32) -> f32 {
    let rows = strip_rows(trace.seek(trace.last_step()), strip_inside(Rect::new(0.0, 0.0, width, 100.0)).w);
    rows.len().clamp(1, MOST_STRIP_ROWS) as f32 * STRIP_ROW + 2.0 * STRIP_MARGIN
}

fn strip_inside(area: Rect) -> Rect {
    let mut room = area.inset(12.0, STRIP_MARGIN);
    room.cut_left(STRIP_TITLE, 0.0);
    room
}

/// Each line with its width.
fn strip_rows(at: Snapshot, room: f32) -> Vec<Vec<(Line, f32)>> {
    let (style, mut rows, mut left) = (TextStyle::new(Font::Code, STRIP_SIZE, super::Color::NONE), Vec::new(), 0.0);
    for line in newest_lines(at, MOST_IN_A_STRIP) {
        let width = (BAR_ROOM + style.width(&style.printable(&line.text)) + 1.0).min(room);
        if width > left {
            rows.push(Vec::new());
            left = room;
        }
        left -= width + STRIP_GAP;
        rows.last_mut().expect("the first line starts a row").push((line, width));
    }
    rows
}
