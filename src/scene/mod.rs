//! Lays a step out as shapes. The window and every export draw these same shapes.

mod console;
mod diagram;
mod fonts;
mod geometry;
mod glance;
mod layers;
mod listing;
mod marker;
mod narration;
mod notes;
mod page;
mod paper;
mod part;
mod path;
mod picture;
mod poster;
mod promise_graph;
mod rule_sheet;
mod seating;
mod shape;
mod strips;
mod theme;
mod tile;
mod time_axis;
mod timeline;
mod tween;

pub use diagram::{Diagram, LESSON_AREA, NARROW_WIDTH};
pub use fonts::{Font, SMALLEST_TYPE, TextStyle};
pub use geometry::{Point, Rect};
pub use glance::{GLANCE_WIDTH, glance};
pub use layers::{Layer, LayerKey};
pub use listing::waiting_lines;
pub use marker::Marker;
pub use narration::narration;
pub use page::PageView;
pub use paper::{PAPER, Paper};
pub use part::Part;
pub use path::Path;
pub use picture::Picture;
pub use poster::{Layout, Panel, Poster};
pub use rule_sheet::{rule_examples, rule_sheet};
pub use shape::{Shape, Stroke};
pub use theme::{Color, Theme};
pub use tile::{Key, Look, Target, Tile, Zone, symbol};
pub use time_axis::TimeAxis;
pub use timeline::{Axis, Timeline};
pub use tween::{time_ns_between, travel_seconds, tween};

use crate::text::Lang;

/// How to draw, as opposed to what.
#[derive(Clone, Copy)]
pub struct View<'v> {
    pub theme: &'v Theme,
    pub lang: Lang,
    pub highlight: &'v [Part],
    /// What the words beside the picture speak of, which is the last to be folded away.
    pub named: &'v [String],
    /// Gives each of the engine's own microtasks a card.
    pub shows_hidden_microtasks: bool,
    /// The time, if it is not the step's own.
    pub now_ns: Option<u64>,
}

impl<'v> View<'v> {
    pub const fn new(theme: &'v Theme, lang: Lang) -> Self {
        Self { theme, lang, highlight: &[], named: &[], shows_hidden_microtasks: false, now_ns: None }
    }

    pub fn time_ns(&self, at: crate::trace::Snapshot) -> u64 {
        self.now_ns.unwrap_or(at.step().time_ns)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Scene {
    /// What stays in place, back to front.
    pub backdrop: Vec<Shape>,
    /// Between two steps: how far the later backdrop has replaced the earlier, and the ways that cards have come.
    pub faded: f32,
    trails: Vec<Shape>,
    /// An author's notes, above all else.
    overlay: Vec<Shape>,
    pub marker: Option<Marker>,
    /// The sign that says whether the stack is empty, which must change at the very moment that it is.
    gate: Vec<Shape>,
    /// What can move between steps, drawn above the rest.
    pub tiles: Vec<Tile>,
    /// Other areas that answer to the pointer.
    pub targets: Vec<(Rect, Target)>,
    /// Those of the view's names for which there was no room.
    pub folded_names: Vec<String>,
    /// The console's newest line.
    pub printed: Option<Parcel>,
    /// The value that a promise has just been given.
    settled: Option<Parcel>,
    /// The message that has just left for another thread.
    posted: Option<Parcel>,
    /// Where new work comes from: the top of the stack.
    origin: Option<Rect>,
    /// The corners that a card passes between a lane and the gate.
    exits: Vec<(Zone, Vec<Point>)>,
}

/// Text that flies to its place when it is new, and is then drawn by that place.
#[derive(Clone, Debug)]
pub struct Parcel {
    /// Greater for a later one.
    number: usize,
    text: String,
    to: Rect,
}

impl Parcel {
    /// `align` is 0 if `anchor` is the middle of the text's left edge, and 1 for its right.
    pub fn new(number: usize, text: &str, [x, y]: Point, align: f32) -> Self {
        let text = crate::trace::snippet(text, 30);
        let width = TextStyle::new(Font::Code, 12.5, Color::NONE).width(&text) + 1.0;
        Self { number, text, to: Rect::new(x - width * align, y, width, 0.0).inset(-9.0, -12.0) }
    }
}

impl Scene {
    pub fn shapes(&self, theme: &Theme) -> Vec<Shape> {
        let mut above = Scene::default();
        self.marker.iter().for_each(|marker| marker.draw(&mut above, theme));
        self.tiles.iter().for_each(|tile| tile.draw(&mut above, theme));
        [self.backdrop.as_slice(), &self.trails, &self.gate, &above.backdrop, &self.overlay].concat()
    }

    /// Everything that can be pointed at, topmost last.
    pub fn hit_areas(&self) -> impl Iterator<Item = (Rect, Target)> {
        self.targets.iter().copied().chain(self.tiles.iter().filter_map(|tile| Some((tile.rect, tile.target?))))
    }

    pub fn add(&mut self, other: Scene) {
        self.backdrop.extend(other.backdrop);
        self.gate.extend(other.gate);
        self.tiles.extend(other.tiles);
        self.targets.extend(other.targets);
        self.folded_names.extend(other.folded_names);
        self.exits.extend(other.exits);
        self.marker = self.marker.take().or(other.marker);
        self.printed = self.printed.take().or(other.printed);
        self.settled = self.settled.take().or(other.settled);
        self.posted = self.posted.take().or(other.posted);
        self.origin = self.origin.or(other.origin);
    }
}
