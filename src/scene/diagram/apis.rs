//! What the host has been handed: timers, requests and listeners.

use super::super::path::Path;
use super::super::tile::{ROW_HEIGHT, TILE_GAP, TILE_HEIGHT};
use super::floor::under_heading;
use super::fold::Crowd;
use super::stack::card_height;
use super::{Drawing, PADDING, Part, Rect, Stroke, Target, Tile, Zone};
use crate::scene::{Key, Look};
use crate::text::brief_detail;
use crate::tr;
use crate::trace::*;

/// With room for the bar that shows the wait.
pub const CARD_HEIGHT: f32 = TILE_HEIGHT + 9.0;
const STREAM_WIDTH: f32 = 150.0;
const PIPE_ROOM: f32 = 24.0;
/// A buffer for no more items than this has a slot for each.
const MOST_SLOTS: u64 = 16;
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
            self.vacancy(
                Rect { w: width, h: height, ..room },
                &tr!(self.lang, if self.trace.has_streams() { "nothing-else-waits" } else { "nothing-waits" }),
            );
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
        let rows = trace.streams.peak().div_ceil(stream_columns(room.w));
        let below = if trace.pool.seats.is_empty() { ROW_HEIGHT } else { 3.3 * ROW_HEIGHT };
        let rows = rows.min(((room.h - below) / (CARD_HEIGHT + TILE_GAP)) as usize).max(1);
        let streams = trace.has_streams().then(|| rest.cut_top(rows as f32 * (CARD_HEIGHT + TILE_GAP), 3.0));
        let has_pool = !trace.pool.seats.is_empty();
        let streams_fit = rest.h >= ROW_HEIGHT && rows * stream_columns(room.w) >= trace.streams.peak().min(2);
        if streams.is_some() && !streams_fit {
            has_pool.then(|| self.small_pool(room));
            return Some(&trace.apis);
        }
        *room = rest;
        streams.inspect(|area| self.streams(*area, rows));
        if has_pool && !self.pool_fits(rest) {
            self.small_pool(room);
            return (room.h >= ROW_HEIGHT).then_some(if streams.is_some() { &trace.other_apis } else { &trace.apis });
        }
        has_pool.then(|| self.pool(room));
        (trace.other_apis.peak() > 0 || (!has_pool && streams.is_none())).then_some(&trace.other_apis)
    }

    /// Side by side in the order that data first moved through them, which along a pipe is from left to right.
    fn streams(&mut self, area: Rect, rows: usize) {
        let (streams, hue) = (&self.trace.streams, self.theme.hue(Work::Api));
        let columns = stream_columns(area.w).min(streams.peak().div_ceil(rows)).max(1);
        let width = ((area.w + PIPE_ROOM) / columns as f32 - PIPE_ROOM).min(CARD_WIDTHS[1]).floor();
        let folded = self.fold(self.waits(streams, Zone::Streams, true), rows * columns, rows * columns - 1);
        if folded.items.is_empty() {
            self.vacancy(Rect { w: width, h: CARD_HEIGHT, ..area }, &tr!(self.lang, "no-stream"));
        }
        let (mut cells, first) =
            ((0..).map(|index| [index % columns, index / columns].map(|it| it as f32)), self.scene.tiles.len());
        self.set_out(folded, hue, |_| {
            let [column, row] = cells.next().unwrap_or_default();
            Rect::new(
                area.x + column * (width + PIPE_ROOM),
                area.y + row * (CARD_HEIGHT + TILE_GAP),
                width,
                CARD_HEIGHT,
            )
        });
        let pipe = |pair: &[Tile]| {
            let [Key::Card(from), Key::Card(to)] = [pair[0].key, pair[1].key] else { return None };
            let (y, stroke) = (
                pair[0].rect.center()[1],
                if pair[1].look == Look::Full {
                    Stroke::dashed(2.0, self.theme.error)
                } else {
                    Stroke::solid(2.0, hue)
                },
            );
            let way = Path(vec![[pair[0].rect.right() + 2.0, y], [pair[1].rect.x - 2.0, y]]);
            (self.trace.feeds([from, to]) && pair[0].rect.y == pair[1].rect.y).then_some((way, stroke))
        };
        let pipes: Vec<_> = self.scene.tiles[first..].windows(2).filter_map(pipe).collect();
        pipes.iter().for_each(|(way, stroke)| self.scene.arrow(way, *stroke));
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
        let tile = |title: String, note: String, look: Look, progress: Option<f32>| Tile {
            progress,
            ..Tile::new(Key::Card(wait.card), zone, [title, note], look, Some(Target::Card(wait.card)))
        };
        let (name, usual) = (lang.stream_title(trace, wait.card), Look::Work(Work::Api));
        if let Some(fill) = self.at.fill(wait.card) {
            let note = match (fill.is_full(), fill.held < fill.mark) {
                (false, _) => lang.fill(fill),
                (true, false) if fill.held > fill.mark && !fill.is_bytes => {
                    tr!(lang, "note-over", fill = lang.fill(fill))
                }
                (true, false) => tr!(lang, "note-full", fill = lang.fill(fill)),
                (true, true) => tr!(lang, "note-draining", fill = lang.fill(fill)),
            };
            let share = (fill.held as f32 / fill.mark.max(1) as f32).min(1.0);
            let most = fill.mark.max(fill.held).max(1);
            let slots = if fill.is_bytes || most > MOST_SLOTS { 1 } else { most as u8 };
            let passed_mark = (fill.held > fill.mark).then(|| fill.mark as f32 / most as f32);
            return Tile {
                slots,
                passed_mark,
                ..tile(name, note, if fill.is_full() { Look::Full } else { usual }, Some(share))
            };
        }
        let (api, detail) = match card.kind {
            CardKind::Api { api, detail } => {
                (trace.texts[api].as_str(), detail.map_or("", |detail| &trace.texts[detail]))
            }
            _ => ("", ""),
        };
        // The pool does the API's work, and none of the program's code.
        let work = || format!("{api} {}", brief_detail(detail));
        if wait.source == Source::Io && trace.pool.seat_of(id, self.at.index).is_none() {
            let note = if zone == Zone::PoolLine { String::new() } else { tr!(lang, "note-in-line") };
            return tile(work(), note, Look::Waiting(Work::Api), None);
        } else if api == "server" {
            return tile(work(), tr!(lang, "note-listening", name = name), usual, None);
        }
        let left_ns = wait.due_ns.map(|due_ns| due_ns.saturating_sub(now_ns));
        let note = match left_ns.map(|left_ns| lang.duration(left_ns)) {
            Some(left) if !has_two_lines => left,
            Some(left) if wait.source == Source::Io && trace.card_function(card).is_some() => {
                tr!(lang, "note-then", left = left, name = &name)
            }
            _ => lang.wait_note(trace, id, now_ns),
        };
        let share =
            |(left_ns, due_ns): (u64, u64)| 1.0 - (left_ns as f32 / (due_ns - wait.since_ns).max(1) as f32).min(1.0);
        tile(if zone == Zone::Pool { work() } else { name }, note, usual, left_ns.zip(wait.due_ns).map(share))
    }
}

fn stream_columns(width: f32) -> usize {
    (((width + PIPE_ROOM) / (STREAM_WIDTH + PIPE_ROOM)) as usize).max(1)
}
