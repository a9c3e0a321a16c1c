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
pub const CARD_HEIGHT: f32 = TILE_HEIGHT + 9.0;
const STREAM_WIDTH: f32 = 130.0;
const CARD_WIDTHS: [f32; 2] = [165.0, 300.0];

impl<'d> Drawing<'d> {
    pub(super) fn apis(&mut self, area: Rect) {
        let hue = self.theme.hue(Work::Api);
        self.panel(area, self.theme.border);
        self.heading(Part::WebApis, area.inset(PADDING + 2.0, 2.0), hue, Some(Work::Api));
        self.point_at(Part::WebApis, area);
        self.deliveries(area);
        let mut room = under_heading(area.inset(PADDING - 1.0, 4.0));
        room.cut_bottom(4.0, 0.0);
        let Some(stays) = self.set_apart(&mut room) else { return };

        let (peak, fitting) =
            (stays.peak().max(1), |room: f32, each: f32| ((room + TILE_GAP) / (each + TILE_GAP)).max(1.0) as usize);
        let columns = peak.div_ceil(fitting(room.h, CARD_HEIGHT)).min(fitting(room.w, CARD_WIDTHS[0]));
        let height = card_height(peak.div_ceil(columns), room.h, CARD_HEIGHT);
        let (width, rows) =
            (((room.w + TILE_GAP) / columns as f32 - TILE_GAP).min(CARD_WIDTHS[1]).floor(), fitting(room.h, height));
        let folded = self.fold(self.waits(stays, Zone::Apis, height > ROW_HEIGHT), rows * columns, rows * columns - 1);
        if folded.items.is_empty() {
            self.vacancy(Rect { w: width, h: height, ..room }, &tr!(self.lang, "nothing-waits"));
        }
        let mut cells = (0..columns).flat_map(|column| (0..rows).map(move |row| [column as f32, row as f32]));
        self.set_out(folded, hue, |_| {
            let [column, row] = cells.next().unwrap_or_default();
            Rect::new(room.x + column * (width + TILE_GAP), room.y + row * (height + TILE_GAP), width, height)
        });
    }

    /// Gives streams and the pool places of their own if `room` allows. Returns the cards for what is left of it.
    fn set_apart(&mut self, room: &mut Rect) -> Option<&'d Stays<WaitId>> {
        let (trace, mut rest) = (self.trace, *room);
        let streams = trace.has_streams().then(|| rest.cut_top(CARD_HEIGHT, 8.0));
        let has_pool = !trace.pool.seats.is_empty();
        let streams_fit = rest.h >= ROW_HEIGHT && room.w >= STREAM_WIDTH * trace.streams.peak().min(2) as f32;
        if (streams.is_some() && !streams_fit) || (has_pool && !self.pool_fits(rest)) {
            has_pool.then(|| self.small_pool(room));
            return Some(&trace.apis);
        }
        *room = rest;
        streams.inspect(|row| self.streams(*row));
        has_pool.then(|| self.pool(room));
        (trace.other_apis.peak() > 0 || (!has_pool && streams.is_none())).then_some(&trace.other_apis)
    }

    /// Side by side in the order that data first moved through them, which along a pipe is from left to right.
    fn streams(&mut self, mut row: Rect) {
        let streams = &self.trace.streams;
        let fitting = (((row.w + TILE_GAP) / (STREAM_WIDTH + TILE_GAP)) as usize).clamp(1, streams.peak().max(1));
        let width = ((row.w + TILE_GAP) / fitting as f32 - TILE_GAP).min(CARD_WIDTHS[1]).floor();
        let folded = self.fold(self.waits(streams, Zone::Streams, true), fitting, fitting - 1);
        if folded.items.is_empty() {
            self.vacancy(Rect { w: width, ..row }, &tr!(self.lang, "no-stream"));
        }
        self.set_out(folded, self.theme.hue(Work::Api), |_| row.cut_left(width, TILE_GAP));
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

    pub(super) fn waits<'w>(&'w self, stays: &'w Stays<WaitId>, zone: Zone, has_two_lines: bool) -> Crowd<'w> {
        let tile = move |stay: Stay<WaitId>| self.wait(stay.item, zone, has_two_lines);
        let newest = stays.newest(self.at.index).map(tile);
        Crowd::new(zone, stays.count(self.at.index), stays.at(self.at.index).map(tile)).ending_in(newest)
    }

    pub(super) fn wait(&self, id: WaitId, zone: Zone, has_two_lines: bool) -> Tile {
        let (trace, lang, now_ns) = (self.trace, self.lang, self.view.time_ns(self.at));
        let (wait, card) = (trace.waits[id], trace.wait_card(id));
        let tile = |note: String, look: Look, progress: Option<f32>| {
            let (lines, target) = ([lang.card_title(trace, card), note], Some(Target::Card(wait.card)));
            Tile { progress, ..Tile::new(Key::Card(wait.card), zone, lines, look, target) }
        };
        if let Some(fill) = self.at.fill(wait.card) {
            let share = Some((fill.held as f32 / fill.mark.max(1) as f32).min(1.0));
            return match fill.is_full() {
                true => tile(tr!(lang, "note-full", fill = lang.fill(fill)), Look::Full, share),
                false => tile(lang.fill(fill), Look::Work(Work::Api), share),
            };
        }
        let detail = match card.kind {
            CardKind::Api { detail: Some(detail), .. } if card.callback.is_some() => trace.texts[detail].as_str(),
            _ => "",
        };
        // Work that the library has numbered is told apart by that.
        let detail = detail.split(' ').next().filter(|first| first.starts_with('#')).unwrap_or(detail);
        if wait.source == Source::Io && trace.pool.seat_of(id, self.at.index).is_none() {
            let note = if zone == Zone::PoolLine { detail.into() } else { tr!(lang, "note-in-line") };
            return tile(note, Look::Waiting(Work::Api), None);
        }
        let left_ns = wait.due_ns.map(|due_ns| due_ns.saturating_sub(now_ns));
        let note = match left_ns.map(|left_ns| lang.duration(left_ns)) {
            Some(left) if !has_two_lines => left,
            Some(left) if wait.source == Source::Io && !detail.is_empty() => {
                format!("{detail} · {}", tr!(lang, "note-left", left = left))
            }
            _ => lang.wait_note(trace, id, now_ns),
        };
        let share =
            |(left_ns, due_ns): (u64, u64)| 1.0 - (left_ns as f32 / (due_ns - wait.since_ns).max(1) as f32).min(1.0);
        tile(note, Look::Work(Work::Api), left_ns.zip(wait.due_ns).map(share))
    }
}
