//! Follows CSS transitions and animations, for their events. Stylo runs them, and shows only what they add to the cascade.

use blitz_dom::{Node, NodeId};
use serde::Serialize;
use style::computed_values::animation_play_state::single_value::T as PlayState;
use style::properties::{ComputedValues, LonghandId};
use style::rule_tree::CascadeOrigin;
use style::shared_lock::SharedRwLockReadGuard;

use super::Dom;
use super::styles::seconds;

/// The compositor can animate these by itself.
pub const COMPOSITED: [LonghandId; 5] =
    [LonghandId::Transform, LonghandId::Translate, LonghandId::Rotate, LonghandId::Scale, LonghandId::Opacity];

#[derive(Default)]
pub struct Motion {
    pub running: Vec<Running>,
    /// For the next frame to send.
    pub events: Vec<MotionEvent>,
}

#[derive(Clone)]
pub struct Running {
    pub node: NodeId,
    kind: Kind,
    name: String,
    /// A transition's goal as it was declared. A new goal starts a new transition.
    goal: String,
    pub is_composited: bool,
    /// In seconds. The delay is over at `start`.
    start: f64,
    pub duration: f64,
    pub rounds: f64,
    paused_at: Option<f64>,
    /// `None` during the delay.
    round: Option<f64>,
    is_over: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Transition,
    Animation,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct MotionEvent {
    node: u32,
    #[serde(rename = "type")]
    kind: String,
    name: String,
    elapsed_time: f64,
    pseudo_element: &'static str,
}

impl Running {
    pub fn is_moving(&self) -> bool {
        !self.is_over && self.paused_at.is_none()
    }

    /// When its next event is due, in seconds.
    pub fn next_event(&self, counts_rounds: bool) -> Option<f64> {
        let rounds =
            self.round.map_or(0.0, |round| if counts_rounds { self.rounds.min(round + 1.0) } else { self.rounds });
        Some(self.start + self.duration * rounds).filter(|due| due.is_finite() && self.is_moving())
    }
}

/// The properties that one level of the cascade sets.
fn set_by(style: &ComputedValues, origin: CascadeOrigin, guard: &SharedRwLockReadGuard) -> Vec<LonghandId> {
    let rules = style.rules.iter().flat_map(|rules| rules.self_and_ancestors());
    let blocks = rules.filter(|rule| rule.cascade_level().origin() == origin).filter_map(|rule| rule.style_source());
    blocks.flat_map(|block| block.read(guard).declarations()).filter_map(|it| it.id().as_longhand()).collect()
}

fn declared(style: &ComputedValues, property: LonghandId, guard: &SharedRwLockReadGuard) -> String {
    let rules = style.rules.iter().flat_map(|rules| rules.self_and_ancestors());
    let blocks = rules
        .filter(|rule| rule.cascade_level().origin() != CascadeOrigin::Transitions)
        .filter_map(|rule| rule.style_source());
    let mut text = String::new();
    let winner =
        blocks.flat_map(|block| block.read(guard).declarations()).find(|it| it.id().as_longhand() == Some(property));
    winner.inspect(|declaration| _ = declaration.to_css(&mut text));
    text
}

/// What an element's style says is running, as if it had all started `now`.
fn wanted(node: &Node, now: f64) -> Vec<Running> {
    let Some(style) = node.primary_styles().filter(|style| !style.clone_display().is_none()) else { return Vec::new() };
    let (ui, guard) = (style.get_ui(), node.guard().read());
    let started = |kind, name: &str, delay: f32, duration: f32| Running {
        node: node.id,
        kind,
        name: name.into(),
        goal: String::new(),
        is_composited: false,
        start: now + f64::from(delay),
        // Not 0.20000000298.
        duration: (f64::from(duration) * 1e6).round() / 1e6,
        rounds: 1.0,
        paused_at: None,
        round: None,
        is_over: false,
    };
    let mut all = Vec::new();
    // Chromium sends the events of one moment in the order of their properties' names.
    let mut transitioning = set_by(&style, CascadeOrigin::Transitions, &guard);
    transitioning.sort_by_key(|property| property.name());
    for property in transitioning {
        let listed =
            style.transition_properties().filter(|it| it.property.as_borrowed().as_longhand() == Some(property));
        let index = listed.last().map_or(0, |it| it.index);
        let timed = started(
            Kind::Transition,
            property.name(),
            ui.transition_delay_mod(index).seconds(),
            ui.transition_duration_mod(index).seconds(),
        );
        all.push(Running {
            goal: declared(&style, property, &guard),
            is_composited: COMPOSITED.contains(&property),
            ..timed
        });
    }
    for (index, name) in ui.animation_name_iter().enumerate() {
        let Some(name) = name.as_atom() else { continue };
        let keyframed = set_by(&style, CascadeOrigin::Animations, &guard);
        all.push(Running {
            is_composited: !keyframed.is_empty() && keyframed.iter().all(|property| COMPOSITED.contains(property)),
            rounds: ui.animation_iteration_count_mod(index).0.into(),
            paused_at: (ui.animation_play_state_mod(index) == PlayState::Paused).then_some(now),
            ..started(
                Kind::Animation,
                name,
                ui.animation_delay_mod(index).seconds(),
                ui.animation_duration_mod(index).seconds(),
            )
        });
    }
    all
}

impl Dom {
    pub(super) fn follow_motion(&mut self, elements: &[NodeId]) {
        let now = seconds(self.styles.time_ns);
        let with_pseudos =
            elements.iter().flat_map(|id| [Some(*id), self.node(*id).before(), self.node(*id).after()]).flatten();
        let wanted: Vec<Running> = with_pseudos.flat_map(|id| wanted(self.node(id), now)).collect();
        let mut before = std::mem::take(&mut self.motion.running);
        before.sort_by_key(|it| it.node);
        let mut is_kept = vec![false; before.len()];
        let mut running = Vec::new();
        for new in wanted {
            let own = before.partition_point(|it| it.node < new.node)..before.partition_point(|it| it.node <= new.node);
            let same = own.into_iter().find(|at| {
                (before[*at].kind, &before[*at].name, &before[*at].goal) == (new.kind, &new.name, &new.goal)
            });
            running.push(match same.inspect(|at| is_kept[*at] = true).map(|at| before[at].clone()) {
                Some(old) => {
                    let start = old.start + old.paused_at.map_or(0.0, |since| now - since);
                    (Running { start, paused_at: new.paused_at, is_composited: new.is_composited, ..old }, false)
                }
                None => (new, true),
            });
        }
        for (gone, _) in before.iter().zip(is_kept).filter(|(it, is_kept)| !is_kept && !it.is_over) {
            self.drop_motion(gone, now);
        }
        for (mut it, is_new) in running {
            if is_new && it.kind == Kind::Transition {
                self.queue_motion_event(&it, "run", 0.0);
            }
            self.advance_motion(&mut it, now);
            self.motion.running.push(it);
        }
    }

    /// Each that is not over: its element, whether it is a transition, its name, and whether it is paused.
    pub(super) fn list_motion(&mut self) -> Vec<(u32, bool, String, bool)> {
        self.flush(true);
        let running: Vec<Running> = self.motion.running.iter().filter(|it| !it.is_over).cloned().collect();
        running
            .into_iter()
            .map(|it| (self.number(it.node), it.kind == Kind::Transition, it.name, it.paused_at.is_some()))
            .collect()
    }

    pub(super) fn advance_running_motion(&mut self) {
        let (mut running, now) = (std::mem::take(&mut self.motion.running), seconds(self.styles.time_ns));
        running
            .sort_by(|a, b| a.next_event(true).partial_cmp(&b.next_event(true)).unwrap_or(std::cmp::Ordering::Equal));
        running.iter_mut().filter(|it| it.is_moving()).for_each(|it| self.advance_motion(it, now));
        self.motion.running = running;
        // The frame that ends an animation must still draw its end.
        self.screen.changed_ns.get_or_insert(self.styles.time_ns);
    }

    /// Stylo drops a transition that is over, and one that turns back is shorter than it says.
    fn drop_motion(&mut self, it: &Running, now: f64) {
        let node = self.document().get_node(it.node).filter(|node| node.flags.is_in_document());
        let goal = node.and_then(|node| {
            let property =
                style::properties::PropertyId::parse_enabled_for_all_content(&it.name).ok()?.longhand_id()?;
            let style = node.primary_styles().filter(|style| !style.clone_display().is_none())?;
            Some(declared(&style, property, &node.guard().read()))
        });
        let has_ended = it.kind == Kind::Transition && goal.as_ref() == Some(&it.goal);
        if has_ended && it.round.is_none() {
            self.queue_motion_event(it, "start", 0.0);
        }
        self.queue_motion_event(
            it,
            if has_ended { "end" } else { "cancel" },
            (now - it.start).clamp(0.0, it.duration * it.rounds),
        );
    }

    fn advance_motion(&mut self, it: &mut Running, now: f64) {
        if it.is_over || now < it.start {
            return;
        }
        let played = if it.duration > 0.0 { (now - it.start + 1e-9) / it.duration } else { f64::INFINITY };
        it.is_over = played >= it.rounds;
        match it.round.replace(played.floor()) {
            None => self.queue_motion_event(it, "start", 0.0),
            Some(last) if last < played.floor() && !it.is_over => {
                self.queue_motion_event(it, "iteration", played.floor() * it.duration)
            }
            Some(_) => {}
        }
        if it.is_over {
            self.queue_motion_event(it, "end", it.duration * it.rounds.min(f64::MAX));
        }
    }

    fn queue_motion_event(&mut self, it: &Running, what: &str, elapsed: f64) {
        let is_heard = what != "iteration" || it.rounds.is_finite() || self.screen.counts_rounds;
        // Those of `::before` and `::after` are sent to their element.
        let Some(node) = self.document().get_node(it.node).filter(|_| is_heard) else { return };
        let owner =
            node.parent.map(|parent| node.with(parent)).filter(|it| [it.before(), it.after()].contains(&Some(node.id)));
        let pseudo_element =
            owner.map_or("", |owner| if owner.before() == Some(node.id) { "::before" } else { "::after" });
        let node = owner.unwrap_or(node).id;
        let kind = format!("{}{what}", if it.kind == Kind::Transition { "transition" } else { "animation" });
        let event = MotionEvent {
            pseudo_element,
            node: self.number(node),
            kind,
            name: it.name.clone(),
            elapsed_time: (elapsed * 1e6).round() / 1e6,
        };
        self.motion.events.push(event);
    }
}
