//! The queues, each a row whose front is on the left.

use super::super::tile::{ROW_HEIGHT, TILE_GAP, TILE_HEIGHT};
use super::fold::{Crowd, gap_under};
use super::{Drawing, Font, MOST_LISTED, PADDING, Part, Rect, Target, TextStyle, Tile, Zone};
use crate::program::Host;
use crate::scene::{Key, Look};
use crate::text::slug;
use crate::tr;
use crate::trace::*;

const CARD_WIDTHS: [f32; 2] = [104.0, 200.0];
const PILE_WIDTH: f32 = 52.0;
const HALF_HEIGHT: f32 = TILE_HEIGHT / 2.0 - 1.0;

impl Drawing<'_> {
    /// Whether the job at the gate came from there, or one has just joined it.
    pub(super) fn is_busy(&self, lane: Lane) -> bool {
        let joined = if let Event::Enqueue(job) = self.at.step().event { Some(job) } else { None };
        joined.or(self.job_at_gate()).is_some_and(|job| self.trace.lane_of(job) == lane)
    }

    fn lane_name(&self, lane: Lane) -> String {
        match lane {
            Lane::Queue(queue) => Part::of_queue(queue).name(self.trace.host, self.lang),
            Lane::Phase(phase) => phase.name().into(),
        }
    }

    fn lane_rule(&self, lane: Lane) -> String {
        match (lane, self.trace.host) {
            (Lane::Queue(Queue::Microtasks), Host::Node) => tr!(self.lang, "rule-microtasks-in-node"),
            (Lane::Queue(queue), _) => tr!(self.lang, &format!("rule-{}", slug(queue))),
            (Lane::Phase(phase), _) => tr!(self.lang, &format!("rule-{}", slug(phase))),
        }
    }

    pub(super) fn lane(&mut self, lane: Lane, area: Rect) {
        let (part, work) = (Part::of_queue(lane.queue()), Work::from(lane.queue()));
        let (hue, is_tall) = (self.theme.hue(work), area.h > TILE_HEIGHT);
        self.panel(area, if self.is_busy(lane) { hue } else { self.theme.border });
        self.point_at_lanes(lane, part);
        if self.floor.is_narrow {
            return self.upright_lane(lane, area);
        }

        let mut room = area.inset(PADDING + 2.0, (area.h - if is_tall { TILE_HEIGHT } else { ROW_HEIGHT }) / 2.0);
        room.w += 5.0;
        let mut label = room.cut_left(self.label_width(lane, is_tall), 0.0);
        let name = label.cut_top(if is_tall { 24.0 } else { label.h }, 0.0);
        self.titled(&self.lane_name(lane), part, name, hue, Some(work));
        if is_tall {
            self.hint(Rect { h: 16.0, ..label }, 0.0, &self.lane_rule(lane));
        } else if self.trace.lane(lane).count(self.at.index) == 0 {
            self.hint(room.inset(5.0, 0.0), 1.0, &self.lane_rule(lane));
        }

        let fitting = |width: f32| ((width + TILE_GAP) / (CARD_WIDTHS[0] + TILE_GAP)).max(1.0) as usize;
        // With room for one card only, two thin ones say more than one and a pile.
        if is_tall && fitting(room.w) == 1 && self.trace.lane(lane).peak() > 1 {
            let folded = self.fold_column(self.jobs(lane), room.h, HALF_HEIGHT);
            return self.set_out(folded, hue, |_| room.cut_top(HALF_HEIGHT, gap_under(HALF_HEIGHT)));
        }
        let (crowd, beside_pile) = (self.jobs(lane), room.w - PILE_WIDTH - TILE_GAP);
        let (width, cards) = match crowd.count > fitting(room.w) {
            true => (beside_pile, fitting(beside_pile)),
            false => (room.w, self.trace.lane(lane).peak().clamp(1, fitting(room.w))),
        };
        let width = ((width + TILE_GAP) / cards as f32 - TILE_GAP).min(CARD_WIDTHS[1]).floor();
        let folded = self.fold(crowd, fitting(room.w), fitting(beside_pile));
        self.set_out(folded, hue, |is_pile| room.cut_left(if is_pile { PILE_WIDTH } else { width }, TILE_GAP));
    }

    fn upright_lane(&mut self, lane: Lane, area: Rect) {
        let (work, mut room) = (Work::from(lane.queue()), area.inset(5.0, 0.0));
        let name = room.cut_top(26.0, 1.0).inset(2.0, 0.0);
        let fits = TextStyle::new(Font::Bold, 14.0, self.theme.text).width(&self.lane_name(lane)) + 17.0 <= name.w;
        self.titled(
            &self.lane_name(lane),
            Part::of_queue(lane.queue()),
            name,
            self.theme.hue(work),
            fits.then_some(work),
        );
        if room.h > ROW_HEIGHT && self.trace.lane(lane).count(self.at.index) == 0 {
            self.hint(Rect { h: ROW_HEIGHT, ..room.inset(2.0, 0.0) }, 0.0, &self.lane_rule(lane));
        }
        let folded = self.fold_column(self.jobs(lane), room.h - 5.0, ROW_HEIGHT);
        self.set_out(folded, self.theme.hue(work), |_| room.cut_top(ROW_HEIGHT, TILE_GAP));
    }

    /// Node's phases are pointed at as one.
    fn point_at_lanes(&mut self, lane: Lane, part: Part) {
        let rows = self.floor.rows.iter().filter(|(other, _)| other.queue() == lane.queue());
        if rows.clone().next_back().is_some_and(|(last, _)| *last == lane) {
            self.point_at(part, rows.map(|(_, row)| *row).reduce(Rect::union).unwrap_or_default());
        }
    }

    /// The same for lanes that lie together, so that their fronts line up.
    fn label_width(&self, lane: Lane, is_tall: bool) -> f32 {
        let width = |lane: Lane| {
            let name = TextStyle::new(Font::Bold, 14.0, self.theme.text).width(&self.lane_name(lane)) + 17.0;
            let rule =
                TextStyle::new(Font::Regular, super::SMALLEST_TYPE, self.theme.text).width(&self.lane_rule(lane));
            name.max(rule * f32::from(is_tall))
        };
        let is_alike = |other: &Lane| matches!(other, Lane::Phase(_)) == matches!(lane, Lane::Phase(_));
        self.floor.rows.iter().map(|(lane, _)| *lane).filter(is_alike).map(width).fold(0.0, f32::max).ceil() + 10.0
    }

    /// The engine's own microtasks that stand together share one card.
    pub(super) fn jobs(&self, lane: Lane) -> Crowd<'_> {
        let (stays, zone) = (self.trace.lane(lane), Zone::Lane(lane));
        let is_folded = |job: &JobId| !self.view.shows_hidden_microtasks && self.trace.is_hidden(*job);
        let front: Vec<JobId> = stays.at(self.at.index).take(MOST_LISTED).map(|stay| stay.item).collect();
        let groups: Vec<(JobId, usize)> =
            front.chunk_by(|a, b| is_folded(a) && is_folded(b)).map(|group| (group[0], group.len())).collect();
        let tile = move |(job, count): (JobId, usize)| {
            let tile = self.job(job, zone, Look::Work(lane.queue().into()));
            match is_folded(&job) {
                true if self.trace.jobs[job].job.source == Source::Tick => Tile {
                    title: tr!(self.lang, "own-ticks", count = count),
                    note: String::new(),
                    target: Some(Target::More(zone)),
                    ..tile
                },
                true => {
                    let (title, note) =
                        (tr!(self.lang, "hidden-count", count = count), tr!(self.lang, "hidden-kind", count = count));
                    Tile { title, note, target: Some(Target::More(zone)), ..tile }
                }
                false => tile,
            }
        };
        let newest = stays.newest(self.at.index).map(|stay| tile((stay.item, 1)));
        let count = stays.count(self.at.index) - front.len() + groups.len();
        Crowd::new(zone, count, groups.into_iter().map(tile)).ending_in(newest)
    }

    pub(super) fn job(&self, job: JobId, zone: Zone, look: Look) -> Tile {
        let lines = [self.lang.job_title(self.trace, job), self.lang.job_note(self.trace, job)];
        let look = if self.trace.is_hidden(job) { Look::Quiet } else { look };
        let promise = match self.trace.job_card(job).kind {
            CardKind::Adopt { promise, .. } => Some(promise),
            _ => self.trace.promise_behind(job),
        };
        let Job { source, trigger, .. } = self.trace.jobs[job].job;
        let is_from_host =
            matches!(trigger, Trigger::Due(_) | Trigger::Outside) || source == Source::User || self.at.depth() == 0;
        let host = self.floor.apis.filter(|_| is_from_host && self.trace.lane_of(job).station().is_some());
        let sender = if let Trigger::Letter { from, .. } = trigger { Some(Target::Thread(from)) } else { None };
        let source = promise.map(Target::Object).or(sender).and_then(|target| self.area_of(target)).or(host);
        let target = self.trace.jobs[job].job.card.map(Target::Card);
        Tile { source, ..Tile::new(self.job_key(job), zone, lines, look, target) }
    }

    fn area_of(&self, target: Target) -> Option<Rect> {
        self.scene.targets.iter().find(|(_, other)| *other == target).map(|(area, _)| *area)
    }

    /// The microtask that resumes a call is that call's own card.
    pub(super) fn job_key(&self, job: JobId) -> Key {
        match (self.trace.job_card(job).kind, self.trace.jobs[job].job.card) {
            (CardKind::Await { activation, .. }, _) => Key::Call(activation),
            (_, card) => card.map_or(Key::Job(job), Key::Card),
        }
    }
}
