//! libuv's thread pool: its seats, and the line for them.

use super::super::tile::{ROW_HEIGHT, TILE_GAP};
use super::apis::CARD_HEIGHT;
use super::{Drawing, Font, Rect, SMALLEST_TYPE, Stroke, TextStyle, Zone};
use crate::text::grouped;
use crate::tr;
use crate::trace::Work;

const CAPTION: f32 = 20.0;
const SEAT_WIDTH: f32 = 116.0;
const MOST_SEATS: usize = 8;

impl Drawing<'_> {
    pub(super) fn pool_fits(&self, room: Rect) -> bool {
        let pool = &self.trace.pool;
        let rows = pool.seats.len().div_ceil(2);
        room.w >= SEAT_WIDTH * if self.trace.other_apis.peak() > 0 { 2.8 } else { 2.0 }
            && pool.seats.len() <= MOST_SEATS
            && CAPTION + rows as f32 * (ROW_HEIGHT + 2.0) <= room.h
    }

    /// Takes its part of `room`.
    pub(super) fn pool(&mut self, room: &mut Rect) {
        let has_others = self.trace.other_apis.peak() > 0;
        let mut area = room.cut_left(if has_others { (room.w * 0.64).floor() } else { room.w.min(620.0) }, 14.0);
        let (pool, mut heading) = (&self.trace.pool, area.cut_top(CAPTION, 0.0));
        let used = self.caption(heading, &tr!(self.lang, "thread-pool"));
        heading.cut_left(used, 8.0);
        match pool.line.peak() > 0 && area.h >= (pool.seats.len().div_ceil(2) + 1) as f32 * (ROW_HEIGHT + 3.0) {
            true => self.line(area.cut_bottom(ROW_HEIGHT, TILE_GAP + 2.0)),
            false => self.count_line(heading),
        }
        self.seats(area);
        if has_others {
            self.caption(room.cut_top(CAPTION, 0.0), &tr!(self.lang, "needs-no-thread"));
        }
    }

    fn caption(&mut self, line: Rect, text: &str) -> f32 {
        self.scene.text(line.inset(2.0, 0.0), text, TextStyle::new(Font::Bold, 12.5, self.theme.secondary))
    }

    fn seats(&mut self, area: Rect) {
        let pool = &self.trace.pool;
        let (columns, rows) = (pool.seats.len().min(2), pool.seats.len().div_ceil(2));
        let share = |room: f32, count: usize| ((room + TILE_GAP) / count as f32 - TILE_GAP).floor();
        let (width, height) = (share(area.w, columns), share(area.h, rows).min(CARD_HEIGHT));
        for (index, seated) in pool.seated(self.at.index).enumerate() {
            let [column, row] = [index % columns, index / columns].map(|it| it as f32);
            let place =
                Rect::new(area.x + column * (width + TILE_GAP), area.y + row * (height + TILE_GAP), width, height);
            match seated {
                Some(wait) => self.place(self.wait(wait, Zone::Pool, height >= 38.0), place),
                None => self.vacancy(place, &tr!(self.lang, "seat-is-free", number = index + 1)),
            }
        }
    }

    fn line(&mut self, mut area: Rect) {
        let (line, hue) = (&self.trace.pool.line, self.theme.hue(Work::Api));
        let used = self.caption(area, &tr!(self.lang, "pool-line"));
        area.cut_left(used, 10.0);
        let fitting = ((area.w + TILE_GAP) / (105.0 + TILE_GAP)).max(1.0) as usize;
        let width = ((area.w + TILE_GAP) / fitting.min(line.peak()) as f32 - TILE_GAP).min(230.0).floor();
        let folded = self.fold(self.waits(line, Zone::PoolLine, false), fitting, fitting - 1);
        if folded.items.is_empty() {
            self.hint(area, 0.0, &tr!(self.lang, "pool-line-empty"));
        }
        self.set_out(folded, hue, |_| area.cut_left(width, TILE_GAP));
    }

    /// A square for each seat, over the cards.
    pub(super) fn small_pool(&mut self, room: &mut Rect) {
        let mut line = room.cut_top(CAPTION, 3.0);
        let (pool, hue) = (&self.trace.pool, self.theme.hue(Work::Api));
        let used = self.caption(line, &tr!(self.lang, "pool-briefly"));
        line.cut_left(used, 8.0);
        let style = TextStyle::new(Font::Regular, SMALLEST_TYPE, self.theme.secondary);
        if pool.seats.len() > MOST_SEATS {
            let taken = format!("{} / {}", pool.seated(self.at.index).flatten().count(), pool.seats.len());
            line.cut_left(self.scene.text(line, &taken, style), 6.0);
        }
        for seated in pool.seated(self.at.index).filter(|_| pool.seats.len() <= MOST_SEATS) {
            let square = Rect::around(line.cut_left(11.0, 3.0).center(), 5.5);
            self.scene.rect(
                square,
                2.5,
                if seated.is_some() { hue } else { self.theme.panel },
                Stroke::solid(1.0, hue),
            );
        }
        self.count_line(line);
    }

    fn count_line(&mut self, line: Rect) {
        let (pool, style) = (&self.trace.pool, TextStyle::new(Font::Bold, SMALLEST_TYPE, self.theme.text));
        let count = grouped(pool.line.count(self.at.index) as u64);
        let worded = |key| tr!(self.lang, key, count = &count);
        let texts = [worded("count-without-seat"), worded("count-in-line"), format!("+{count}")];
        if let Some(text) = texts.iter().find(|text| style.width(text) <= line.w).filter(|_| count != "0") {
            self.scene.aligned_text(line, 1.0, text, style);
        }
    }
}
