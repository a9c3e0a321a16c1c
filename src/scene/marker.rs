//! The dot that travels the event loop's track.

use super::path::Path;
use super::{Color, Rect, Scene, Shape, Stroke, Theme};
use crate::trace::{NS_PER_MS, Work};

#[derive(Clone, Debug, PartialEq)]
pub struct Marker {
    pub(super) track: Path,
    pub lap: u32,
    /// How far round it is, from the top.
    pub share: f32,
    pub work: Work,
    pub is_stuck: bool,
    /// How much of the track behind it glows, while it moves.
    pub(super) trail: f32,
    /// What the loop is doing, in the middle of the track.
    pub(super) status: Vec<Shape>,
    /// The same while it strains, when the clock is between two readings.
    pub(super) straining: Vec<Shape>,
    pub(super) time_ns: u64,
}

impl Marker {
    /// How far it goes to get to `later`. Laps in which nothing ran are not worth showing.
    pub(super) fn way_to(&self, later: &Self) -> f32 {
        let ahead = later.share - self.share;
        if ahead < 0.0 || (later.lap != self.lap && ahead == 0.0) { ahead + 1.0 } else { ahead }
    }

    pub(super) fn strains_until(&self, later: &Self) -> bool {
        (self.is_stuck || later.is_stuck) && later.time_ns >= self.time_ns + NS_PER_MS
    }

    pub(super) fn draw(&self, scene: &mut Scene, theme: &Theme) {
        scene.backdrop.extend_from_slice(&self.status);
        self.draw_dot(scene, theme);
    }

    pub(super) fn draw_dot(&self, scene: &mut Scene, theme: &Theme) {
        let hue = if self.is_stuck { theme.error } else { theme.hue(self.work) };
        let center = self.track.at(self.share);
        for step in (1..=12).filter(|_| self.trail > 0.0) {
            let behind = step as f32 / 12.0;
            let (dot, radius) = (self.track.at((self.share - self.trail * behind).rem_euclid(1.0)), 7.0 - 4.0 * behind);
            scene.fill(Rect::around(dot, radius), radius, hue.faded(0.6 * (1.05 - behind)));
        }
        scene.rect(Rect::around(center, 18.0), 18.0, Color::NONE, Stroke::solid(2.0, hue.faded(0.5)));
        scene.fill(Rect::around(center, 11.0), 11.0, hue);
        let core = if self.is_stuck { Rect::around(center, 6.5).inset(0.0, 4.5) } else { Rect::around(center, 5.5) };
        scene.fill(core, core.h / 2.0, theme.on_accent);
    }
}
