//! What `element.animate` does to styles. The host library keeps each animation's state, and tells it here.

use std::collections::BTreeMap;

use blitz_dom::NodeId;
use serde::Deserialize;
use style::properties::animated_properties::AnimationValue;
use style::properties::{PropertyDeclarationId, PropertyId};
use style::values::animated::{Animate, Procedure};
use style::values::computed::TimingFunction;
use style::values::generics::easing::BeforeFlag;

use super::Dom;
use super::motion::COMPOSITED;
use crate::trace::NS_PER_MS;

/// By their numbers, so that a later one overrides an earlier.
#[derive(Default)]
pub struct Effects(BTreeMap<u32, Effect>);

#[derive(Deserialize)]
pub struct Keyframe {
    offset: f64,
    easing: String,
    declarations: Vec<(String, String)>,
}

/// Times are in milliseconds.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Playback {
    delay: f64,
    duration: f64,
    /// `None` for ever.
    iterations: Option<f64>,
    direction: String,
    fill: String,
    easing: String,
    /// Its own time was `current` when the page's was `since`.
    current: f64,
    since: f64,
    rate: f64,
}

struct Effect {
    node: NodeId,
    /// For each property, its values by offset, each with the easing towards the next.
    tracks: Vec<Vec<(f64, AnimationValue, TimingFunction)>>,
    easing: TimingFunction,
    playback: Playback,
}

impl Playback {
    /// The time since its delay ended, and how long it plays.
    fn times(&self, time_ns: u64) -> (f64, f64) {
        let own = self.current + (time_ns as f64 / NS_PER_MS as f64 - self.since) * self.rate;
        (
            own - self.delay,
            if self.duration > 0.0 { self.duration * self.iterations.unwrap_or(f64::INFINITY) } else { 0.0 },
        )
    }

    /// https://drafts.csswg.org/web-animations-1/#calculating-the-directed-progress
    fn progress(&self, time_ns: u64) -> Option<f64> {
        let (played, whole) = self.times(time_ns);
        let fills = |side: &str| self.fill == side || self.fill == "both";
        let (round, share) = if played < 0.0 || (played == 0.0 && self.rate < 0.0) {
            fills("backwards").then_some((0.0, 0.0))?
        } else if played >= whole && (self.rate >= 0.0 || played > whole) && !fills("forwards") {
            return None;
        } else if played >= whole {
            let rounds = self.iterations.unwrap_or(1.0);
            (rounds.ceil() - 1.0, rounds - (rounds.ceil() - 1.0))
        } else {
            ((played / self.duration).floor(), (played / self.duration).fract())
        };
        let is_back =
            self.direction.ends_with("reverse") != (self.direction.starts_with("alternate") && round % 2.0 == 1.0);
        Some(if is_back { 1.0 - share } else { share })
    }
}

fn ease(easing: &TimingFunction, progress: f64) -> f64 {
    easing.calculate_output(progress, BeforeFlag::Unset, 1e-5)
}

impl Effect {
    fn is_moving(&self, time_ns: u64) -> bool {
        let (played, whole) = self.playback.times(time_ns);
        (self.playback.rate > 0.0 && played < whole) || (self.playback.rate < 0.0 && played > 0.0)
    }

    fn declarations(&self, time_ns: u64) -> impl Iterator<Item = String> {
        let progress = self.playback.progress(time_ns).map(|progress| ease(&self.easing, progress));
        self.tracks.iter().filter_map(move |track| {
            let next = track.partition_point(|(offset, ..)| Some(*offset) <= progress).clamp(1, track.len() - 1);
            let ((from_offset, from, easing), (to_offset, to, _)) = (&track[next - 1], &track[next]);
            let share = ease(easing, (progress? - from_offset) / (to_offset - from_offset).max(1e-9));
            let value = from.animate(to, Procedure::Interpolate { progress: share });
            let declaration = value.unwrap_or_else(|_| if share < 0.5 { from } else { to }.clone()).uncompute();
            let mut text = format!("{}:", declaration.id().name());
            declaration.to_css(&mut text).ok().map(|()| text)
        })
    }
}

impl Effects {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each that is moving: its element, whether the compositor can play it, and its period in seconds if it never ends.
    pub fn moving(&self, time_ns: u64) -> impl Iterator<Item = (NodeId, bool, Option<f64>)> {
        self.0.values().filter(move |effect| effect.is_moving(time_ns)).map(|effect| {
            let mut properties = effect.tracks.iter().map(|track| track[0].1.id().as_longhand());
            let is_composited = properties.all(|property| property.is_some_and(|it| COMPOSITED.contains(&it)));
            (effect.node, is_composited, effect.playback.iterations.is_none().then_some(effect.playback.duration / 1e3))
        })
    }
}

impl Dom {
    pub(super) fn animated_declarations(&self, id: NodeId) -> impl Iterator<Item = String> {
        self.effects
            .0
            .values()
            .filter(move |effect| effect.node == id)
            .flat_map(|effect| effect.declarations(self.styles.time_ns))
    }

    /// With no playback, the animation is gone.
    pub(super) fn set_effect(
        &mut self,
        number: u32,
        node: NodeId,
        keyframes: &[Keyframe],
        playback: Option<Playback>,
    ) -> Option<()> {
        self.begin_change(node);
        let (known, playback) = (self.effects.0.remove(&number), playback?);
        let effect = match known {
            Some(known) => Effect { playback, ..known },
            None => {
                self.flush(false);
                let (tracks, easing) = (self.tracks(node, keyframes), self.computed(node, &[], &playback.easing));
                self.add_declarations(node, String::new());
                self.styles.are_outdated = true;
                Effect { node, tracks: tracks?, easing: easing?.1, playback }
            }
        };
        self.effects.0.insert(number, effect);
        Some(())
    }

    /// An element's style with these declarations, and the easing as it is computed.
    fn computed(
        &mut self,
        node: NodeId,
        declarations: &[(String, String)],
        easing: &str,
    ) -> Option<(style::servo_arc::Arc<style::properties::ComputedValues>, TimingFunction)> {
        let text: String = declarations.iter().map(|(name, value)| format!("{name}:{value};")).collect();
        self.add_declarations(node, format!("{text}animation-timing-function:{easing}"));
        let style = self.document().resolve_undisplayed_style(node)?;
        let easing = style.get_ui().animation_timing_function_at(0);
        Some((style, easing))
    }

    fn tracks(
        &mut self,
        node: NodeId,
        keyframes: &[Keyframe],
    ) -> Option<Vec<Vec<(f64, AnimationValue, TimingFunction)>>> {
        let mut tracks: BTreeMap<&str, Vec<_>> = BTreeMap::new();
        let (own, linear) = self.computed(node, &[], "linear")?;
        for keyframe in keyframes {
            let (style, easing) = self.computed(node, &keyframe.declarations, &keyframe.easing)?;
            let named = keyframe
                .declarations
                .iter()
                .filter_map(|(name, _)| PropertyId::parse_enabled_for_all_content(name).ok());
            let longhands = named.flat_map(|id| {
                id.as_shorthand().map_or_else(|id| Vec::from_iter(id.as_longhand()), |id| id.longhands().collect())
            });
            for longhand in longhands.map(|id| id.to_physical(style.writing_mode)) {
                let value = AnimationValue::from_computed_values(PropertyDeclarationId::Longhand(longhand), &style);
                tracks
                    .entry(longhand.name())
                    .or_default()
                    .extend(value.map(|value| (keyframe.offset, value, easing.clone())));
            }
        }
        // An end that has no keyframe takes the element's own value.
        let completed = tracks.into_values().filter_map(|mut track| {
            let own = AnimationValue::from_computed_values(track.first()?.1.id(), &own)?;
            if track[0].0 > 0.0 {
                track.insert(0, (0.0, own.clone(), linear.clone()));
            }
            if track.last()?.0 < 1.0 {
                track.push((1.0, own, linear.clone()));
            }
            Some(track)
        });
        Some(completed.collect())
    }
}
