//! The host's side of the diagram: its APIs, and the queues.

use super::diagram::{Drawing, GAP, HEADING};
use super::engine::fit;
use super::tile::{TILE_GAP, TILE_HEIGHT};
use super::{Key, Look, Part, Rect, Stroke, Target, Tile};
use crate::program::Host;
use crate::text::{grouped, slug};
use crate::tr;
use crate::trace::*;

const NARROWEST_TILE: f32 = 112.0;
const WIDEST_TILE: f32 = 200.0;
const COUNT_WIDTH: f32 = 54.0;

impl Drawing<'_> {
    pub(super) fn apis(&mut self, area: Rect) {
        let (hue, trace) = (self.theme.hue(Work::Api), self.trace);
        let mut room = self.frame(
            Part::WebApis,
            area,
            self.theme.panel,
            Stroke::solid(1.0, self.theme.border),
            hue,
            Some(Work::Api),
        );
        room.cut_top(2.0, 0.0);
        let count = trace.apis.count(self.at.index);
        if count == 0 {
            return self.hint(room, 0.5, &tr!(self.lang, "nothing-waits"));
        }
        let (height, shown) = fit(count, room.h - 3.0 * count.min(4) as f32);
        let newest = trace.apis.newest(self.at.index).map(|stay| stay.item).filter(|_| shown < count);
        for id in self.at.waits().take(shown - newest.iter().len()) {
            self.wait(id, room.cut_top(height + if height == TILE_HEIGHT && count <= 4 { 3.0 } else { 0.0 }, TILE_GAP));
        }
        if let Some(id) = newest {
            self.more(room.cut_top(16.0, TILE_GAP), count - shown);
            self.wait(id, room.cut_top(height, 0.0));
        }
    }

    fn wait(&mut self, id: WaitId, place: Rect) {
        let (wait, now_ns) = (self.trace.waits[id], self.at.step().time_ns);
        let left = wait.due_ns.map(|due_ns| self.lang.duration(due_ns.saturating_sub(now_ns)));
        let note = left.filter(|_| place.h < TILE_HEIGHT).unwrap_or_else(|| self.lang.wait_note(self.at, id));
        let lines = [self.lang.card_title(self.trace, self.trace.wait_card(id)), note];
        let mut tile =
            Tile::new(Key::Card(wait.card), place, lines, Look::Work(Work::Api), Some(Target::Card(wait.card)));
        tile.progress = wait.due_ns.map(|due_ns| {
            1.0 - (due_ns.saturating_sub(now_ns) as f32 / (due_ns - wait.since_ns).max(1) as f32).min(1.0)
        });
        self.scene.tiles.push(tile);
    }

    pub(super) fn queue(&mut self, queue: Queue, area: Rect) {
        let hue = self.theme.hue(queue.into());
        let stroke = Stroke::solid(1.0, if self.at.turn().work == queue.into() { hue } else { self.theme.border });
        let mut room = self.frame(Part::of_queue(queue), area, self.theme.panel, stroke, hue, Some(queue.into()));
        let rule = if (queue, self.trace.host) == (Queue::Tasks, Host::Node) {
            "rule-phases".into()
        } else {
            format!("rule-{}", slug(queue))
        };
        self.hint(
            Rect { h: HEADING, ..area.inset(GAP + 2.0, 0.0) }.cut_right(area.w - 180.0, 0.0),
            1.0,
            &tr!(self.lang, &rule),
        );

        let count = self.at.queue_len(queue);
        let capacity = |width: f32| ((width + TILE_GAP) / (NARROWEST_TILE + TILE_GAP)) as usize;
        let overflows = count > capacity(room.w);
        let width = if overflows { room.w - COUNT_WIDTH } else { room.w };
        let shown = count.min(capacity(width));
        let tile_width = ((width + TILE_GAP) / shown.max(1) as f32 - TILE_GAP).min(WIDEST_TILE);
        for job in self.at.queue(queue).take(shown - usize::from(overflows)) {
            self.job(job, room.cut_left(tile_width, TILE_GAP), Look::Work(queue.into()));
        }
        if let Some(last) = self.trace.queue(queue).newest(self.at.index).filter(|_| overflows) {
            self.hint(
                room.cut_left(COUNT_WIDTH - TILE_GAP, TILE_GAP),
                0.5,
                &format!("+{}", grouped((count - shown) as u64)),
            );
            self.job(last.item, room.cut_left(tile_width, 0.0), Look::Work(queue.into()));
        }
    }

    pub(super) fn job(&mut self, job: JobId, place: Rect, look: Look) {
        let lines = [self.lang.job_title(self.trace, job), self.lang.job_note(self.trace, job)];
        self.scene.tiles.push(Tile::new(
            self.job_key(job),
            place,
            lines,
            look,
            self.trace.jobs[job].job.card.map(Target::Card),
        ));
    }

    /// The microtask that resumes a call is that call's own card.
    pub(super) fn job_key(&self, job: JobId) -> Key {
        match (self.trace.job_card(job).kind, self.trace.jobs[job].job.card) {
            (CardKind::Await { activation, .. }, _) => Key::Call(activation),
            (_, card) => card.map_or(Key::Job(job), Key::Card),
        }
    }
}
