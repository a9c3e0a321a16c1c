//! The event loop as a ring, with a stretch of microtasks after every kind of callback.

use std::f32::consts::TAU;

use super::diagram::Drawing;
use super::tile::TILE_HEIGHT;
use super::{Font, Look, Part, Point, Rect, Stroke, Target, TextStyle};
use crate::program::Host;
use crate::tr;
use crate::trace::{Source, Work};

const RADIUS: f32 = 48.0;
const GAP_TURNS: f32 = 0.014;

/// A stretch of the ring, clockwise from the top, in turns.
struct Arc {
    work: Work,
    from: f32,
    to: f32,
    label: Option<String>,
    is_current: bool,
}

impl Drawing<'_> {
    /// `source` is the queue that the loop serves now, and `stack` where its cards go.
    pub(super) fn event_loop(&mut self, area: Rect, source: Option<Rect>, stack: Option<Rect>) {
        self.point_at(Part::Loop, area);
        let mut below = area;
        let hand = below.cut_top(TILE_HEIGHT, 6.0).inset(4.0, 0.0);
        let (center, work) = (below.center(), self.at.turn().work);
        if let Some(job) = self.at.job_in_hand() {
            let path = Stroke::dashed(1.5, self.theme.hue(work));
            if let Some(queue) = source {
                let (x, y) = ((hand.right() + queue.x) / 2.0, hand.center()[1]);
                let from_y = y.clamp(queue.y + 12.0, queue.bottom() - 25.0);
                self.scene.line(vec![[queue.x, from_y], [x, from_y], [x, y], [hand.right(), y]], path);
            }
            if let Some(stack) = stack {
                self.scene.arrow(vec![[hand.center()[0], hand.y], [hand.center()[0], stack.bottom() - 4.0]], path);
            }
            self.job(job, hand, Look::Active(work));
        }

        self.scene.fill(Rect::around(center, RADIUS), RADIUS, self.theme.panel);
        for arc in self.arcs() {
            let hue = self.theme.hue(arc.work);
            let stroke = if arc.is_current {
                Stroke::solid(9.0, hue)
            } else {
                Stroke::solid(5.0, self.theme.canvas.mix(hue, 0.45))
            };
            let (from, to) = (arc.from + GAP_TURNS, arc.to - GAP_TURNS);
            self.scene.line(
                (0..=12).map(|index| on_ring(center, RADIUS, from + (to - from) * index as f32 / 12.0)).collect(),
                stroke,
            );
            if arc.label.is_none() {
                self.scene.backdrop.push(super::marker(
                    arc.work,
                    on_ring(center, RADIUS + 13.0, (from + to) / 2.0),
                    3.0,
                    stroke.color,
                ));
            }
            if let Some(label) = arc.label {
                let style = TextStyle::new(
                    if arc.is_current { Font::Bold } else { Font::Regular },
                    11.5,
                    if arc.is_current { hue } else { self.theme.faint },
                );
                let [x, y] = on_ring(center, RADIUS + 15.0, (from + to) / 2.0);
                let lean = ((center[0] - x) / RADIUS * 0.55 + 0.5).clamp(0.0, 1.0);
                let width = style.width(&label) + 1.0;
                self.scene.text(
                    Rect::new((x - width * lean).clamp(area.x + 5.0, area.right() - width - 5.0), y - 8.0, width, 16.0),
                    &label,
                    style,
                );
            }
        }
        let mut lines = Rect::around(center, RADIUS - 7.0).inset(0.0, RADIUS - 25.0);
        let title = lines.cut_top(19.0, 0.0);
        self.scene.aligned_text(
            title,
            0.5,
            &Part::Loop.name(self.trace.host, self.lang),
            TextStyle::new(Font::Bold, 13.0, self.theme.text),
        );
        self.scene.aligned_text(
            lines,
            0.5,
            &self.lang.work_name(work),
            TextStyle::new(Font::Bold, 11.0, self.theme.hue(work)),
        );
        self.scene.targets.push((title, Target::Part(Part::Loop)));
    }

    fn arcs(&self) -> Vec<Arc> {
        let (turn, lang) = (self.at.turn(), self.lang);
        let host_turn = &self.trace.turns[turn.within as usize];
        let source = host_turn.job.map(|job| self.trace.jobs[job].job.source);
        let phase = |source: Source| (Work::Task, source.node_phase().to_owned(), true);
        let (stages, current) =
            match self.trace.host {
                Host::Node => {
                    let stages = vec![phase(Source::Timer), phase(Source::Io), phase(Source::Immediate)];
                    let current =
                        stages.iter().position(|(_, name, _)| source.is_some_and(|source| source.node_phase() == name));
                    // The main script's microtasks come just before the first timers, and waiting is done in the poll phase.
                    (
                        stages,
                        current
                            .or((host_turn.work == Work::Script && turn.work != Work::Script).then_some(2))
                            .or((self.at.step().event == crate::trace::Event::Idle).then_some(1)),
                    )
                }
                Host::Browser => {
                    let mut stages = vec![(Work::Task, tr!(lang, "work-task"), true)];
                    stages.extend(self.shows(Part::Frames).then(|| (Work::Frame, tr!(lang, "work-frame"), true)));
                    stages.push((Work::Render, tr!(lang, "work-render"), false));
                    let work = if host_turn.work == Work::Script { Work::Task } else { host_turn.work };
                    let current = stages.iter().position(|(other, ..)| *other == work);
                    (stages, current)
                }
            };
        let drains = |has_callbacks: bool| has_callbacks && (self.shows(Part::Microtasks) || self.shows(Part::Ticks));
        let unit =
            1.0 / stages.iter().map(|(.., has_callbacks)| if drains(*has_callbacks) { 3.0 } else { 2.0 }).sum::<f32>();
        let is_draining = matches!(turn.work, Work::Microtask | Work::Tick);
        let (mut arcs, mut from) = (Vec::new(), -unit);
        for (index, (work, label, has_callbacks)) in stages.into_iter().enumerate() {
            let is_here = current == Some(index);
            arcs.push(Arc {
                work,
                from,
                to: from + 2.0 * unit,
                label: Some(label),
                is_current: is_here && !is_draining,
            });
            from += 2.0 * unit;
            if drains(has_callbacks) {
                let work = if is_here && is_draining { turn.work } else { Work::Microtask };
                arcs.push(Arc { work, from, to: from + unit, label: None, is_current: is_here && is_draining });
                from += unit;
            }
        }
        arcs
    }
}

fn on_ring([x, y]: Point, radius: f32, turns: f32) -> Point {
    [x + radius * (turns * TAU).sin(), y - radius * (turns * TAU).cos()]
}
