//! The event loop: a track with a station for each kind of task, and one lane to the stack through a gate.
//!
//! Microtasks have no station. They join the lane just before the gate, which is why they go first.

use super::super::path::Path;
use super::floor::{Circuit, TRACK_WIDTH};
use super::{Color, Drawing, Font, Part, Rect, SMALLEST_TYPE, Stroke, Target, TextStyle, Zone};
use crate::program::Host;
use crate::scene::{Look, Marker, Point, Scene, Shape, Tile};
use crate::text::{grouped, slug};
use crate::tr;
use crate::trace::*;

const STATION_RADIUS: f32 = 8.5;
const PAINT_SHARE: f32 = 0.5;

impl Drawing<'_> {
    pub(super) fn event_loop(&mut self) {
        let Some(circuit @ Circuit { track, hand, .. }) = self.floor.circuit else { return };
        let radius = (track.h / 2.0).min(58.0);
        let path = Path::around(track, radius);
        self.main_lane(circuit);
        let outer = track.inset(-TRACK_WIDTH / 2.0, -TRACK_WIDTH / 2.0);
        self.scene.rect(
            outer,
            radius + TRACK_WIDTH / 2.0,
            self.theme.canvas,
            Stroke::solid(TRACK_WIDTH, self.theme.track),
        );
        if self.view.highlight.contains(&Part::Loop) {
            self.scene.rect(
                outer.inset(-4.0, -4.0),
                radius + 12.0,
                Color::NONE,
                Stroke::solid(self.theme.highlight_width(), self.theme.highlight),
            );
        }
        for share in [0.06, 0.62, 0.77, 0.92] {
            self.scene.chevron(&path, share, Stroke::solid(1.75, self.theme.faint));
        }
        self.floor.rows.iter().for_each(|(lane, row)| self.feeder(circuit, &path, *lane, *row));
        if self.trace.host == Host::Browser && !self.trace.is_worker() {
            self.paint_station(&path);
        }
        self.scene.gate = self.gate(circuit);
        let (turn, [status, straining], time_ns) = (self.at.turn(), self.status(track), self.at.step().time_ns);
        let (share, is_stuck) = (
            self.share_of(turn.station, &path),
            self.at.blocked_at(self.view.time_ns(self.at)).is_some() || self.at.is_starved(),
        );
        self.scene.marker = Some(Marker {
            track: path,
            lap: turn.lap,
            share,
            work: turn.work,
            is_stuck,
            trail: 0.0,
            status,
            straining,
            time_ns,
        });
        if let Some(job) = self.job_at_gate() {
            self.place(
                Tile { note: tr!(self.lang, "note-taken"), ..self.job(job, Zone::Gate, Look::Active(turn.work)) },
                hand,
            );
            self.scene.origin = Some(hand);
        }
    }

    pub(super) fn job_at_gate(&self) -> Option<JobId> {
        self.at.job_in_hand().filter(|_| self.at.running_built_in().is_none())
    }

    /// A station whose lane is hidden still has a place.
    fn share_of(&self, station: Station, path: &Path) -> f32 {
        let row = self.floor.rows.iter().find(|(lane, _)| lane.station() == Some(station));
        match (station, row) {
            (_, Some((_, row))) => path.share_at_height(row.center()[1]),
            (Station::Rest, _) => 0.0,
            (Station::Paint, _) => PAINT_SHARE,
            (Station::Tasks, _) => 0.2,
            (Station::Frames, _) => 0.38,
            (Station::Phase(phase), _) => 0.13 + 0.08 * f32::from(phase as u8),
        }
    }

    fn lane_stroke(&self, work: Work, is_in_use: bool) -> Stroke {
        let hue = self.theme.hue(work);
        if is_in_use { Stroke::solid(2.5, hue) } else { Stroke::solid(2.0, self.theme.canvas.mix(hue, 0.6)) }
    }

    fn main_lane(&mut self, Circuit { track, gate, .. }: Circuit) {
        let (x, top) = (track.center()[0], self.floor.stack.map_or(gate.y - 10.0, Rect::bottom));
        let color = self.job_at_gate().map_or(self.theme.outline, |_| self.theme.hue(self.at.turn().work));
        self.scene.arrow(&Path(vec![[x, track.y], [x, top + 1.0]]), Stroke::solid(3.5, color));
    }

    /// From the front of a lane to its station, or to the gate.
    fn feeder(&mut self, Circuit { track, hand, .. }: Circuit, path: &Path, lane: Lane, row: Rect) {
        let (work, front, x) = (Work::from(lane.queue()), [row.x, row.center()[1]], track.center()[0]);
        let stroke = self.lane_stroke(work, self.is_busy(lane));
        let corners: Vec<Point> = match lane.station() {
            Some(station) => {
                let stop = path.at(self.share_of(station, path));
                let is_here = self.at.turn().station == station;
                self.scene.arrow(&Path(vec![front, [stop[0] + if is_here { 19.0 } else { 11.0 }, front[1]]]), stroke);
                self.scene.fill(Rect::around(stop, STATION_RADIUS), STATION_RADIUS, stroke.color);
                vec![stop, [x, stop[1]]]
            }
            None => {
                // Ticks come first, so they join nearer the gate.
                let is_second = self.floor.rows[0].0 != lane;
                let y = front[1].max(hand.y + if is_second { 28.0 } else { 12.0 });
                let bend = track.right() + 14.0;
                let lane =
                    Path::rounded(&[front, [bend + 12.0, front[1]], [bend - 12.0, y], [x, y], [x, y - 19.0]], 14.0);
                self.scene.chevron(&lane, 0.62, stroke);
                self.scene.line(lane.0, stroke);
                vec![[bend + 12.0, front[1]]]
            }
        };
        self.scene.exits.push((Zone::Lane(lane), corners));
    }

    fn paint_station(&mut self, path: &Path) {
        let (name, style) =
            (frame_step(self.at, self.lang), TextStyle::new(Font::Regular, SMALLEST_TYPE, self.theme.secondary));
        let sign = Rect::new(0.0, 0.0, style.width(&name) + 18.0, 20.0).centered_on(path.at(PAINT_SHARE));
        self.scene.rect(sign, 10.0, self.theme.raised, Stroke::solid(1.25, self.theme.outline));
        self.scene.aligned_text(sign, 0.5, &name, style);
    }

    fn gate(&self, Circuit { gate, .. }: Circuit) -> Vec<Shape> {
        let mut sign = Scene::default();
        let is_open = self.at.depth() == 0 && self.at.running_built_in().is_none();
        let (key, hue) =
            if is_open { ("gate-open", self.theme.hue(Work::Frame)) } else { ("gate-shut", self.theme.error) };
        let style = TextStyle::new(Font::Bold, 13.0, hue);
        let width =
            ["gate-open", "gate-shut"].map(|key| style.width(&tr!(self.lang, key))).into_iter().fold(0.0, f32::max);
        let mut pill = Rect { w: (width + 44.0).ceil(), ..gate }.centered_on(gate.center());
        sign.rect(
            pill,
            pill.h / 2.0,
            self.theme.canvas.mix(hue, if self.theme.is_dark { 0.16 } else { 0.04 }),
            Stroke::solid(1.25, hue),
        );
        pill.cut_left(11.0, 0.0);
        let [x, y] = pill.cut_left(12.0, 7.0).center();
        match is_open {
            true => sign.arrow(&Path(vec![[x, y + 7.0], [x, y - 7.0]]), Stroke::solid(2.0, hue)),
            false => sign.fill(Rect::new(x - 6.0, y - 1.5, 12.0, 3.0), 1.5, hue),
        }
        sign.text(pill, &tr!(self.lang, key), style);
        sign.backdrop
    }

    /// Draws the name, and returns the line under it, and that line while the loop is held.
    fn status(&mut self, track: Rect) -> [Vec<Shape>; 2] {
        let (lang, at, turn) = (self.lang, self.at, self.at.turn());
        let number = grouped(u64::from(turn.lap) + 1);
        let (status, ink) = match (at.blocked_at(self.view.time_ns(at)), at.step().event, turn.station) {
            (Some(held_ns), ..) => (tr!(lang, "loop-blocked", time = lang.duration(held_ns)), self.theme.error),
            _ if at.is_starved() => (tr!(lang, "loop-starved"), self.theme.error),
            (_, Event::End, _) if self.trace.is_finished() && at.waits().next().is_none() => {
                (tr!(lang, "loop-ended"), self.theme.faint)
            }
            (_, Event::Ready, _) => (tr!(lang, "loop-not-started"), self.theme.faint),
            _ if matches!(turn.work, Work::Microtask | Work::Tick) => {
                (tr!(lang, &format!("loop-runs-{}", slug(turn.work))), self.theme.hue(turn.work))
            }
            (.., Station::Rest) if turn.work == Work::Script => {
                let is_over = at.depth() == 0 && at.left_frame().is_some();
                (tr!(lang, if is_over { "loop-takes-over" } else { "loop-in-script" }), self.theme.secondary)
            }
            _ if turn.work == Work::Idle && at.queue_len(Queue::Tasks) == 0 => {
                (tr!(lang, "loop-waiting"), self.theme.secondary)
            }
            (.., Station::Phase(phase)) => {
                (tr!(lang, "loop-phase", number = number, phase = phase.name()), self.theme.secondary)
            }
            (.., Station::Paint) => {
                (tr!(lang, "loop-phase", number = number, phase = frame_step(self.at, lang)), self.theme.secondary)
            }
            _ => (tr!(lang, "loop-turn", number = number), self.theme.secondary),
        };
        let (margin, size) = if self.floor.is_narrow { (8.0, SMALLEST_TYPE) } else { (20.0, 13.0) };
        let mut lines = Rect { h: 40.0, ..track.inset(margin, 0.0) }.centered_on(track.center());
        let (title, name) = (lines.cut_top(22.0, 0.0), Part::Loop.name(self.trace.host, lang));
        self.scene.aligned_text(title, 0.5, &name, TextStyle::new(Font::Bold, 16.0, self.theme.text));
        self.scene.targets.push((title, Target::Part(Part::Loop)));
        [(status, ink), (tr!(lang, "loop-held"), self.theme.error)].map(|(words, ink)| {
            let (mut line, font) = (Scene::default(), if ink == self.theme.error { Font::Bold } else { Font::Regular });
            line.aligned_text(lines, 0.5, &words, TextStyle::new(font, size, ink));
            line.backdrop
        })
    }
}

/// The step of a frame that the loop is at, or else its last.
fn frame_step(at: crate::trace::Snapshot, lang: crate::text::Lang) -> String {
    match at.step().event {
        Event::Style => tr!(lang, "station-style"),
        Event::Layout => tr!(lang, "station-layout"),
        _ => tr!(lang, "station-paint"),
    }
}
