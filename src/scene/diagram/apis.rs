//! What the host has been handed: timers, requests and listeners.

use super::super::path::Path;
use super::super::tile::{ROW_HEIGHT, TILE_GAP, TILE_HEIGHT};
use super::floor::under_heading;
use super::fold::Crowd;
use super::stack::card_height;
use super::{Drawing, PADDING, Part, Rect, Stroke, Target, Tile, Zone};
use crate::scene::{Key, Look};
use crate::tr;
use crate::trace::*;

/// With room for the bar that shows the wait.
const CARD_HEIGHT: f32 = TILE_HEIGHT + 9.0;
const CARD_WIDTHS: [f32; 2] = [165.0, 300.0];

impl Drawing<'_> {
    pub(super) fn apis(&mut self, area: Rect) {
        let hue = self.theme.hue(Work::Api);
        self.panel(area, self.theme.border);
        self.heading(Part::WebApis, area.inset(PADDING + 2.0, 2.0), hue, Some(Work::Api));
        self.point_at(Part::WebApis, area);
        self.deliveries(area);
        let mut room = under_heading(area.inset(PADDING - 1.0, 4.0));
        room.cut_bottom(4.0, 0.0);

        let (peak, fitting) = (self.trace.apis.peak().max(1), |room: f32, each: f32| {
            ((room + TILE_GAP) / (each + TILE_GAP)).max(1.0) as usize
        });
        let columns = peak.div_ceil(fitting(room.h, CARD_HEIGHT)).min(fitting(room.w, CARD_WIDTHS[0]));
        let height = card_height(peak.div_ceil(columns), room.h, CARD_HEIGHT);
        let (width, rows) =
            (((room.w + TILE_GAP) / columns as f32 - TILE_GAP).min(CARD_WIDTHS[1]).floor(), fitting(room.h, height));
        let folded = self.fold(self.waits(height > ROW_HEIGHT), rows * columns, rows * columns - 1);
        if folded.items.is_empty() {
            self.vacancy(Rect { w: width, h: height, ..room }, &tr!(self.lang, "nothing-waits"));
        }
        let mut cells = (0..columns).flat_map(|column| (0..rows).map(move |row| [column as f32, row as f32]));
        self.set_out(folded, hue, |_| {
            let [column, row] = cells.next().unwrap_or_default();
            Rect::new(room.x + column * (width + TILE_GAP), room.y + row * (height + TILE_GAP), width, height)
        });
    }

    /// The way in from the engine, and the ways out to the lanes that the host fills.
    fn deliveries(&mut self, area: Rect) {
        let stroke = Stroke::solid(1.5, self.theme.faint);
        if let Some(engine) = self.floor.engine {
            let y = area.y + 17.0;
            self.scene.arrow(&Path(vec![[engine.right() + 1.0, y], [area.x - 1.0, y]]), stroke);
        }
        for (_, row) in self.floor.rows.iter().filter(|(lane, _)| lane.station().is_some()) {
            let (x, y) = (area.right() - 7.0, row.center()[1]);
            self.scene.arrow(&Path::rounded(&[[x, area.bottom() - 1.0], [x, y], [row.right() + 1.0, y]], 6.0), stroke);
        }
    }

    pub(super) fn waits(&self, has_two_lines: bool) -> Crowd<'_> {
        let (apis, tile) = (&self.trace.apis, move |wait| self.wait(wait, has_two_lines));
        let newest = apis.newest(self.at.index).map(|stay| tile(stay.item));
        Crowd::new(Zone::Apis, apis.count(self.at.index), self.at.waits().map(tile)).ending_in(newest)
    }

    fn wait(&self, id: WaitId, has_two_lines: bool) -> Tile {
        let (wait, now_ns) = (self.trace.waits[id], self.view.time_ns(self.at));
        let left_ns = wait.due_ns.map(|due_ns| due_ns.saturating_sub(now_ns));
        let brief = left_ns.filter(|_| !has_two_lines).map(|left_ns| self.lang.duration(left_ns));
        let note = brief.unwrap_or_else(|| self.lang.wait_note(self.trace, id, now_ns));
        let lines = [self.lang.card_title(self.trace, self.trace.wait_card(id)), note];
        let share =
            |(left_ns, due_ns): (u64, u64)| 1.0 - (left_ns as f32 / (due_ns - wait.since_ns).max(1) as f32).min(1.0);
        let tile =
            Tile::new(Key::Card(wait.card), Zone::Apis, lines, Look::Work(Work::Api), Some(Target::Card(wait.card)));
        Tile { progress: left_ns.zip(wait.due_ns).map(share), ..tile }
    }
}
