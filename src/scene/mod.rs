//! Lays a step out as shapes. The window and every export draw these same shapes.

mod diagram;
mod engine;
mod fonts;
mod geometry;
mod graph;
mod listing;
mod poster;
mod queues;
mod ring;
mod shape;
mod theme;
mod tile;
mod timeline;
mod tween;

use serde::{Deserialize, Serialize};

pub use diagram::{DIAGRAM_MIN, NARRATION_HEIGHT, View, diagram, narration};
pub use fonts::{Font, TextStyle};
pub use geometry::{Point, Rect};
pub use graph::promise_graph;
pub use listing::{code_listing, console_listing, waiting_lines};
pub use poster::{Layout, Panel, Poster};
pub use shape::{Shape, Stroke};
pub use theme::{Color, Theme};
pub use tile::{Key, Look, Target, Tile, marker};
pub use timeline::{Axis, Timeline};
pub use tween::tween;

/// A region of the diagram, which a lesson or a teacher can hide or point at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Part {
    Stack,
    Heap,
    Suspended,
    WebApis,
    Ticks,
    Microtasks,
    Frames,
    Tasks,
    Loop,
}

impl Part {
    pub const ALL: [Self; 9] = [
        Self::Stack,
        Self::Heap,
        Self::Suspended,
        Self::WebApis,
        Self::Ticks,
        Self::Microtasks,
        Self::Frames,
        Self::Tasks,
        Self::Loop,
    ];
}

#[derive(Clone, Debug, Default)]
pub struct Scene {
    /// What stays in place, back to front.
    pub backdrop: Vec<Shape>,
    /// What can move between steps, drawn above the backdrop.
    pub tiles: Vec<Tile>,
    /// Other areas that answer to the pointer.
    pub targets: Vec<(Rect, Target)>,
    /// Where new work comes from: the top of the stack.
    origin: Option<Rect>,
}

impl Scene {
    pub fn shapes(&self, theme: &Theme) -> Vec<Shape> {
        let mut tiles = Scene::default();
        self.tiles.iter().for_each(|tile| tile.draw(&mut tiles, theme));
        [self.backdrop.as_slice(), &tiles.backdrop].concat()
    }

    /// Everything that can be pointed at, topmost last.
    pub fn hit_areas(&self) -> impl Iterator<Item = (Rect, Target)> {
        self.targets.iter().copied().chain(self.tiles.iter().filter_map(|tile| Some((tile.rect, tile.target?))))
    }

    pub fn add(&mut self, other: Scene) {
        self.backdrop.extend(other.backdrop);
        self.tiles.extend(other.tiles);
        self.targets.extend(other.targets);
        self.origin = self.origin.or(other.origin);
    }
}
