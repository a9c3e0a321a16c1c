//! Cards: the things that keep their identity, and so travel, from step to step.

use super::{Color, Font, Part, Point, Rect, Scene, Shape, Stroke, TextStyle, Theme};
use crate::trace::{CardId, FrameId, JobId, ObjectId, ScopeId, Work};

pub const TILE_HEIGHT: f32 = 40.0;
pub const ROW_HEIGHT: f32 = 22.0;
pub const TILE_GAP: f32 = 4.0;
const PADDING: f32 = 8.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    Card(CardId),
    Job(JobId),
    /// One call of the program's own function, across its suspensions.
    Call(ScopeId),
    BuiltIn(FrameId),
    Object(ObjectId),
    Node(ObjectId),
}

/// What a click means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Card(CardId),
    Frame(FrameId),
    Object(ObjectId),
    Part(Part),
    Step(u32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Look {
    Work(Work),
    /// The one that runs, or is about to.
    Active(Work),
    Suspended,
    BuiltIn,
    /// On the heap. A promise has its state's colour, and is solid once settled.
    Object {
        dot: Option<(Color, bool)>,
        is_changing: bool,
    },
}

#[derive(Clone, Debug)]
pub struct Tile {
    pub key: Key,
    /// The card that this call came from.
    pub alias: Option<Key>,
    pub rect: Rect,
    pub title: String,
    pub note: String,
    pub look: Look,
    /// How much of a wait is over.
    pub progress: Option<f32>,
    pub opacity: f32,
    pub target: Option<Target>,
}

/// Each kind of work has a shape as well as a hue.
pub fn marker(work: Work, [x, y]: Point, radius: f32, fill: Color) -> Shape {
    let polygon = |corners: &[Point]| Shape::Polygon {
        points: corners.iter().map(|[dx, dy]| [x + dx * radius, y + dy * radius]).collect(),
        fill,
    };
    let rounded = |rect: Rect, radius: f32| Shape::Rect { rect, radius, fill, stroke: Stroke::NONE };
    match work {
        Work::Microtask => polygon(&[[0.0, -1.25], [1.25, 0.0], [0.0, 1.25], [-1.25, 0.0]]),
        Work::Tick => polygon(&[[0.0, -1.1], [1.15, 0.9], [-1.15, 0.9]]),
        Work::Frame => polygon(&[[-0.9, -1.15], [1.1, 0.0], [-0.9, 1.15]]),
        Work::Task => rounded(Rect::around([x, y], radius * 0.92), 1.0),
        Work::Api => rounded(Rect::around([x, y], radius), radius),
        Work::Script | Work::Render | Work::Idle => {
            rounded(Rect::around([x, y], radius).inset(radius * 0.55, -1.0), 1.0)
        }
    }
}

impl Tile {
    pub fn new(key: Key, rect: Rect, [title, note]: [String; 2], look: Look, target: Option<Target>) -> Self {
        Self { key, alias: None, rect, title, note, look, progress: None, opacity: 1.0, target }
    }

    /// Whether some of its text does not fit.
    pub fn is_cut(&self, theme: &Theme) -> bool {
        let mut scene = Scene::default();
        self.draw(&mut scene, theme);
        let is_whole = |whole: &String| {
            whole.is_empty()
                || scene
                    .backdrop
                    .iter()
                    .any(|shape| matches!(shape, Shape::Text { text, style, .. } if *text == style.printable(whole)))
        };
        !is_whole(&self.title) || !is_whole(&self.note)
    }

    pub(super) fn draw(&self, scene: &mut Scene, theme: &Theme) {
        let fade = |color: Color| color.faded(self.opacity);
        let (fill, stroke) = match self.look {
            Look::Work(work) => (theme.tint(theme.hue(work)), Stroke::solid(1.0, theme.hue(work))),
            Look::Active(work) => (theme.tint(theme.hue(work)), Stroke::solid(2.0, theme.hue(work))),
            Look::Suspended => (theme.tint(theme.hue(Work::Script)), Stroke::dashed(1.0, theme.hue(Work::Script))),
            Look::BuiltIn => (theme.raised, Stroke::solid(1.0, theme.faint)),
            Look::Object { is_changing, .. } => {
                (theme.raised, if is_changing { Stroke::solid(1.5, theme.text) } else { Stroke::NONE })
            }
        };
        scene.rect(self.rect, 6.0, fade(fill), Stroke { color: fade(stroke.color), ..stroke });
        let mut inside = self.rect.inset(PADDING, 0.0);
        if let Some(progress) = self.progress {
            let bar = Rect::new(inside.x, self.rect.bottom() - 5.0, inside.w, 2.5);
            scene.fill(bar, 1.25, fade(theme.border));
            scene.fill(Rect { w: bar.w * progress, ..bar }, 1.25, fade(stroke.color));
            inside.h -= 3.0;
        }
        if let Look::Object { dot: Some((color, is_solid)), .. } = self.look {
            let dot = Rect::around(inside.cut_right(10.0, 5.0).center(), 5.0);
            scene.rect(dot, 5.0, fade(if is_solid { color } else { Color::NONE }), Stroke::solid(1.5, fade(color)));
        }
        let title = TextStyle::new(Font::Code, 12.5, fade(theme.text));
        let note = TextStyle::new(Font::Regular, 11.5, fade(theme.secondary));
        if self.rect.h >= TILE_HEIGHT - 4.0 {
            let mut lines = inside.inset(0.0, (inside.h - 32.0) / 2.0);
            scene.text(lines.cut_top(17.0, 0.0), &self.title, title);
            // Rather than end in a stub, a note drops its last part.
            let fits = note.width(&self.note) <= lines.w;
            scene.text(
                lines,
                self.note.rsplit_once(" · ").filter(|_| !fits).map_or(&self.note, |(start, _)| start),
                note,
            );
        } else {
            let used = scene.text(inside, &self.title, title);
            inside.cut_left(used, PADDING);
            if inside.w >= note.width(&self.note).min(48.0) {
                scene.aligned_text(inside, 1.0, &self.note, note);
            }
        }
    }
}
