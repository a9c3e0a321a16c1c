//! Cards: the things that keep their identity, and so travel, from step to step.

use super::{Color, Font, Part, Point, Rect, SMALLEST_TYPE, Scene, Shape, Stroke, TextStyle, Theme};
use crate::trace::{CardId, FrameId, JobId, Lane, ObjectId, ScopeId, ThreadId, Work};

/// A card of two lines, and of one.
pub const TILE_HEIGHT: f32 = 44.0;
pub const ROW_HEIGHT: f32 = 25.0;
pub const TILE_GAP: f32 = 5.0;
pub const TILE_RADIUS: f32 = 7.0;
const PADDING: f32 = 9.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    Card(CardId),
    Job(JobId),
    /// One call of the program's own function, across its suspensions.
    Call(ScopeId),
    BuiltIn(FrameId),
    Object(ObjectId),
    Variable(ScopeId, u32),
    Parcel,
}

/// Where cards can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Zone {
    Stack,
    Suspended,
    Variables,
    Heap,
    Promises,
    Waiters(ObjectId),
    Apis,
    Streams,
    /// The seats of the thread pool, and the line for them.
    Pool,
    PoolLine,
    Lane(Lane),
    Gate,
    Console,
}

/// What a click means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Card(CardId),
    Frame(FrameId),
    Object(ObjectId),
    Part(Part),
    Step(u32),
    /// A line of the code that is shown.
    Line(u32),
    Thread(ThreadId),
    /// What a zone has no room for.
    More(Zone),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Look {
    Work(Work),
    /// The one that runs, or is about to.
    Active(Work),
    /// Not ready to run yet.
    Waiting(Work),
    /// A buffer at its high-water mark.
    Full,
    BuiltIn,
    /// The engine's own.
    Quiet,
    Data {
        is_changing: bool,
    },
}

#[derive(Clone, Debug)]
pub struct Tile {
    pub key: Key,
    pub zone: Zone,
    /// The card that this call came from.
    pub alias: Option<Key>,
    /// Where it comes from if it is new, when that is not the top of the stack.
    pub source: Option<Rect>,
    pub rect: Rect,
    pub title: String,
    pub note: String,
    pub look: Look,
    /// How much of a wait is over.
    pub progress: Option<f32>,
    /// How many parts the bar has.
    pub slots: u8,
    /// Where on the bar the high-water mark is, once a buffer has passed it.
    pub passed_mark: Option<f32>,
    pub opacity: f32,
    pub target: Option<Target>,
}

/// Each kind of work has a shape as well as a hue.
pub fn symbol(work: Work, [x, y]: Point, radius: f32, fill: Color) -> Shape {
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
    /// It has no place yet.
    pub(super) fn new(key: Key, zone: Zone, [title, note]: [String; 2], look: Look, target: Option<Target>) -> Self {
        let (alias, source, rect, progress) = Default::default();
        Self {
            key,
            zone,
            alias,
            source,
            rect,
            title,
            note,
            look,
            progress,
            slots: 1,
            passed_mark: None,
            opacity: 1.0,
            target,
        }
    }

    /// Whether some of its text does not fit.
    pub fn is_cut(&self, theme: &Theme) -> bool {
        let mut scene = Scene::default();
        self.draw(&mut scene, theme);
        let is_whole = |whole: &String| {
            let shows =
                |shape: &Shape| matches!(shape, Shape::Text { text, style, .. } if *text == style.printable(whole));
            whole.is_empty() || scene.backdrop.iter().any(shows)
        };
        !is_whole(&self.title) || !is_whole(&self.note)
    }

    /// Its surface and its edge.
    pub(super) fn colors(&self, theme: &Theme) -> (Color, Stroke) {
        let tinted = |work: Work, edge: fn(Color) -> Stroke| (theme.tint(theme.hue(work)), edge(theme.hue(work)));
        match self.look {
            Look::Work(work) => tinted(work, |hue| Stroke::solid(1.25, hue)),
            Look::Active(work) => tinted(work, |hue| Stroke::solid(2.0, hue)),
            Look::Waiting(work) => tinted(work, |hue| Stroke::dashed(1.25, hue)),
            Look::Full => (theme.tint(theme.error), Stroke::solid(2.0, theme.error)),
            Look::BuiltIn => (theme.raised, Stroke::solid(1.25, theme.faint)),
            Look::Quiet => (theme.raised, Stroke::dashed(1.0, theme.outline)),
            Look::Data { is_changing: true } => (theme.raised, Stroke::solid(1.5, theme.text)),
            Look::Data { .. } => (theme.raised, Stroke::solid(1.0, theme.outline)),
        }
    }

    pub(super) fn draw(&self, scene: &mut Scene, theme: &Theme) {
        let (fade, (fill, stroke)) = (|color: Color| color.faded(self.opacity), self.colors(theme));
        scene.rect(self.rect, TILE_RADIUS, fade(fill), Stroke { color: fade(stroke.color), ..stroke });
        let (mut inside, has_two_lines) = (self.rect.inset(PADDING, 0.0), self.rect.h >= TILE_HEIGHT - 6.0);
        if let Some(progress) = self.progress {
            let (rise, thickness) = if has_two_lines { (9.0, 4.0) } else { (4.0, 2.0) };
            let bar = Rect::new(inside.x, self.rect.bottom() - rise, inside.w, thickness);
            scene.fill(bar, thickness / 2.0, fade(fill.mix(stroke.color, 0.2)));
            scene.fill(Rect { w: bar.w * progress, ..bar }, thickness / 2.0, fade(stroke.color));
            for slot in 1..self.slots {
                let x = bar.x + bar.w * f32::from(slot) / f32::from(self.slots);
                scene.fill(Rect { x: x - 1.5, w: 3.0, ..bar }, 0.0, fade(fill));
            }
            if let Some(x) = self.passed_mark.map(|share| bar.x + bar.w * share) {
                let excess = Rect { x, w: bar.right() - x, ..bar }.inset(0.0, -2.0);
                scene.fill(excess, 2.0, fade(stroke.color));
                scene.fill(Rect { x: x - 1.0, w: 2.0, ..excess.inset(0.0, -2.5) }, 1.0, fade(theme.text));
            }
            inside.h -= rise - 2.0;
        }
        let note = TextStyle::new(Font::Regular, SMALLEST_TYPE, fade(theme.secondary));
        let title = match self.look {
            Look::Quiet => TextStyle::new(Font::Regular, 13.0, fade(theme.secondary)),
            _ => TextStyle::new(Font::Code, 14.0, fade(theme.text)),
        };
        let is_tight = !has_two_lines || title.width(&self.title) > inside.w;
        let title = if is_tight { TextStyle { size: 12.5, ..title } } else { title };
        // Rather than end in a stub, a note drops its last part.
        let fitted = |width: f32| match self.note.rsplit_once(" · ") {
            Some((start, _)) if note.width(&self.note) > width => start,
            _ => &self.note,
        };
        if has_two_lines && !self.note.is_empty() {
            let mut lines = inside.inset(0.0, (inside.h - 35.0) / 2.0);
            scene.text(lines.cut_top(19.0, 0.0), &title.abridge(&self.title, inside.w), title);
            scene.text(lines, fitted(lines.w), note);
        } else {
            let used = scene.text(inside, &title.abridge(&self.title, inside.w), title);
            inside.cut_left(used, PADDING);
            if inside.w >= note.width(fitted(inside.w)) {
                scene.aligned_text(inside, 1.0, fitted(inside.w), note);
            }
        }
    }
}
