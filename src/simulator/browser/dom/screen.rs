//! When the page is painted: in the loop's frames, and between them for an animation.
//!
//! Frames in which no code runs are made up afterwards, just before the document next changes or is read.

use blitz_dom::NodeId;
use rustc_hash::FxHashMap;

use super::recording::Recording;
use super::styles::seconds;
use super::{Dom, attribute};
use crate::simulator::observe::with;
use crate::trace::{Event, FRAME_NS, Painter, Record};

/// A minute of them. After that, an animation moves only in the loop's own frames.
const MOST_FRAMES_BETWEEN: u32 = 3_600;
/// The rounds of an endless animation are announced for so long, and then no longer keep the run going.
const ENDLESS_ROUNDS_TOLD_NS: u64 = 60_000_000_000;
/// Of an endless animation at the end of a run, this much is painted, and then repeated.
const LONGEST_REPEAT_SECONDS: f64 = 8.0;

#[derive(Default)]
pub struct Screen {
    /// Since when the page has been waiting to be painted.
    pub(super) changed_ns: Option<u64>,
    /// When the host library next needs a frame.
    wanted_ns: Option<u64>,
    /// Whether the host library has work in frames, and whether that is to watch sizes.
    pub(super) is_hooked: bool,
    pub(super) is_observed: bool,
    /// Whether the program may listen for the rounds of an endless animation.
    pub(super) counts_rounds: bool,
    /// What they were at the last paint.
    pub(super) unpainted_attributes: FxHashMap<(NodeId, String), Option<String>>,
    /// The layout is no longer the one that was painted, so the compositor's frames cannot be made from it.
    pub(super) is_ahead_of_paint: bool,
    /// The elements whose animations the compositor was given with the last paint.
    composited: Vec<NodeId>,
    painted_ns: Option<u64>,
    frames_between: u32,
    pub(super) recording: Recording,
}

fn now_ns() -> u64 {
    with(|agent| agent.run.clock.now_ns)
}

impl Dom {
    fn moving(&self) -> impl Iterator<Item = (NodeId, bool, Option<f64>)> {
        let styled = self.motion.running.iter().filter(|it| it.is_moving());
        let styled = styled.map(|it| (it.node, it.is_composited, it.rounds.is_infinite().then_some(it.duration)));
        styled.chain(self.effects.moving(self.styles.time_ns))
    }

    pub(super) fn is_animating(&self) -> bool {
        self.moving().next().is_some()
    }

    pub fn is_observed(&self) -> bool {
        self.screen.is_observed
    }

    pub(super) fn want_frame(&mut self, at_ns: u64) {
        let at_ns = at_ns.max(now_ns());
        self.screen.wanted_ns = Some(self.screen.wanted_ns.map_or(at_ns, |wanted_ns| wanted_ns.min(at_ns)));
    }

    /// When the loop should next render. An endless animation asks for no frame of its own.
    pub fn frame_wanted_ns(&self) -> Option<u64> {
        let (screen, now_ns) = (&self.screen, self.styles.time_ns);
        let counts_rounds =
            |rounds: f64| rounds.is_finite() || (screen.counts_rounds && now_ns < ENDLESS_ROUNDS_TOLD_NS);
        let events = self.motion.running.iter().filter_map(|it| it.next_event(counts_rounds(it.rounds)));
        let is_urgent = !self.motion.events.is_empty()
            || (screen.is_observed && self.moving().any(|(.., period)| period.is_none()));
        let due = events.map(|due| (due * 1e9).ceil() as u64).chain(is_urgent.then_some(now_ns));
        due.chain(screen.changed_ns).chain(screen.wanted_ns).min()
    }

    fn next_beat_ns(&mut self, until_ns: u64) -> Option<u64> {
        let beat_ns = self.screen.painted_ns? + FRAME_NS;
        let is_due = beat_ns <= until_ns && self.screen.frames_between < MOST_FRAMES_BETWEEN && self.is_animating();
        self.screen.frames_between += u32::from(is_due);
        is_due.then(|| *self.screen.painted_ns.insert(beat_ns))
    }

    /// The loop has been idle until `until_ns`, and is about to run something.
    pub fn begin_turn(&mut self, until_ns: u64) {
        while let Some(beat_ns) = self.screen.changed_ns.is_none().then(|| self.next_beat_ns(until_ns)).flatten() {
            self.styles.time_ns = self.styles.time_ns.max(beat_ns);
            self.lay_out();
            self.commit(beat_ns, Painter::Idle);
        }
        self.styles.time_ns = self.styles.time_ns.max(now_ns());
    }

    /// The thread has been held since the last paint. The compositor has gone on with its own animations.
    pub fn show_held_frames(&mut self) {
        let now_ns = now_ns();
        let Some(painted_ns) = self.screen.painted_ns.filter(|painted_ns| painted_ns + FRAME_NS <= now_ns) else {
            return;
        };
        let composited = self.screen.composited.clone();
        if !composited.is_empty() && !self.screen.is_ahead_of_paint {
            self.swap_unpainted_attributes();
            while let Some(beat_ns) = self.next_beat_ns(now_ns) {
                self.styles.time_ns = self.styles.time_ns.max(beat_ns);
                self.composite(&composited, beat_ns);
            }
            self.swap_unpainted_attributes();
        }
        self.screen.painted_ns = Some(now_ns - (now_ns - painted_ns) % FRAME_NS);
    }

    /// Undoes the changes that have not been painted, or does them again.
    fn swap_unpainted_attributes(&mut self) {
        let mut changes = std::mem::take(&mut self.screen.unpainted_attributes);
        for ((id, name), other) in &mut changes {
            let present = attribute(self.node(*id), name).map(String::from);
            self.write_attribute(*id, name, std::mem::replace(other, present).as_deref());
            self.add_our_declarations(*id);
        }
        self.screen.unpainted_attributes = changes;
    }

    /// Paints the last layout, with new styles for these elements only.
    fn composite(&mut self, moving: &[NodeId], time_ns: u64) {
        let primary = |dom: &mut Self, id: NodeId, new| {
            let mut data = dom.document().get_node_mut(id)?.try_stylo_element_data_mut()?.get_mut()?;
            std::mem::replace(&mut data.styles.primary, new)
        };
        let mut kept = self.screen.recording.styles.clone();
        moving.iter().for_each(|id| self.add_our_declarations(*id));
        let animation_seconds = seconds(self.styles.time_ns);
        self.document().resolve_stylist(animation_seconds);
        kept.retain(|(id, _)| !moving.contains(id));
        let newest: Vec<_> = kept.into_iter().map(|(id, style)| (id, primary(self, id, Some(style)))).collect();
        moving.iter().for_each(|id| _ = self.node_mut(*id).set_transform(1.0));
        self.record_paint(time_ns, Painter::Compositor);
        newest.into_iter().for_each(|(id, style)| _ = primary(self, id, style));
    }

    /// The start of a frame. Returns whether the host library has anything to do in it.
    pub fn begin_frame(&mut self) -> bool {
        self.screen.wanted_ns = None;
        if self.is_animating() {
            // Changes are styled after the callbacks, so that only what is under way sends events now.
            self.advance_running_motion();
        }
        self.screen.is_hooked || !self.motion.events.is_empty()
    }

    /// After a frame's callbacks.
    pub fn style_and_lay_out(&mut self) {
        if self.screen.changed_ns.is_some() || self.is_animating() {
            self.show_held_frames();
            self.lay_out();
            let has_laid_out = self.styles.has_laid_out;
            with(|agent| {
                agent.step(Event::Style);
                if has_laid_out {
                    agent.step(Event::Layout);
                }
            });
        }
    }

    pub fn paint(&mut self) {
        let is_changed = self.screen.changed_ns.take().is_some() | std::mem::take(&mut self.screen.is_ahead_of_paint);
        if self.screen.painted_ns.is_some() || is_changed {
            if self.styles.are_outdated {
                self.lay_out();
            }
            self.screen.unpainted_attributes.clear();
            self.screen.painted_ns = Some(now_ns());
            self.commit(now_ns(), Painter::Loop);
        }
    }

    fn commit(&mut self, time_ns: u64, by: Painter) {
        self.screen.composited =
            self.moving().filter(|(_, is_composited, _)| *is_composited).map(|(node, ..)| node).collect();
        self.styles.has_laid_out = false;
        self.record_paint(time_ns, by);
    }

    /// The run is over, but an endless animation goes on.
    pub fn paint_ending(&mut self) {
        let Some(period) = self.moving().filter_map(|(.., period)| period).reduce(f64::max) else { return };
        let from_ns = self.screen.painted_ns.unwrap_or(0) + FRAME_NS;
        // Twice if there is time, for one that goes there and back.
        let whole = [2.0 * period, period].into_iter().find(|seconds| *seconds <= LONGEST_REPEAT_SECONDS);
        self.screen.frames_between = 0;
        self.begin_turn(from_ns + (whole.unwrap_or(LONGEST_REPEAT_SECONDS) * 1e9) as u64 - FRAME_NS / 2);
        with(|agent| agent.run.record(Record::Repeat { from_ns }));
    }
}
