//! The few things that can be drawn, and helpers that add them to a scene.

use super::path::Path;
use super::{Color, Point, Rect, Scene, TextStyle};

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// The stroke lies inside the rectangle.
    Rect {
        rect: Rect,
        radius: f32,
        fill: Color,
        stroke: Stroke,
    },
    /// One line. `at` is the middle of its left edge.
    Text {
        at: Point,
        text: String,
        style: TextStyle,
    },
    Line {
        points: Vec<Point>,
        stroke: Stroke,
    },
    /// Convex.
    Polygon {
        points: Vec<Point>,
        fill: Color,
    },
    Picture {
        rect: Rect,
        picture: super::Picture,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    pub width: f32,
    pub color: Color,
    pub is_dashed: bool,
}

impl Stroke {
    pub const NONE: Self = Self::solid(0.0, Color::NONE);
    pub const DASH: f32 = 4.0;

    pub const fn solid(width: f32, color: Color) -> Self {
        Self { width, color, is_dashed: false }
    }

    pub const fn dashed(width: f32, color: Color) -> Self {
        Self { width, color, is_dashed: true }
    }
}

impl Shape {
    /// The baseline lies this many ems below the middle of a line of text.
    pub const BASELINE_EM: f32 = 0.35;

    /// A rectangle and its radius, for SVG, which centres a stroke on the outline.
    pub fn centred_outline(rect: Rect, radius: f32, stroke: Stroke) -> (Rect, f32) {
        let rect = rect.inset(stroke.width / 2.0, stroke.width / 2.0);
        (rect, (radius - stroke.width / 2.0).clamp(0.0, rect.w.min(rect.h).max(0.0) / 2.0))
    }

    pub fn faded(&self, opacity: f32) -> Self {
        let mut shape = self.clone();
        shape.colors().for_each(|color| *color = color.faded(opacity));
        shape
    }

    /// On its way to `other`, if that is the same shape in any colours.
    pub(super) fn turning_into(&self, other: &Self, t: f32) -> Option<Self> {
        let is_same = match (self, other) {
            (Self::Rect { rect, .. }, Self::Rect { rect: other, .. })
            | (Self::Picture { rect, .. }, Self::Picture { rect: other, .. }) => rect == other,
            (Self::Text { at, text, .. }, Self::Text { at: there, text: other, .. }) => (at, text) == (there, other),
            (Self::Line { points, .. }, Self::Line { points: other, .. })
            | (Self::Polygon { points, .. }, Self::Polygon { points: other, .. }) => points == other,
            _ => false,
        };
        let (mut old, mut new) = is_same.then(|| (self.clone(), other.clone()))?;
        new.colors().zip(old.colors()).for_each(|(new, old)| *new = old.mix(*new, t));
        Some(new)
    }

    fn colors(&mut self) -> impl Iterator<Item = &mut Color> {
        let colors = match self {
            Self::Rect { fill, stroke, .. } => [Some(fill), Some(&mut stroke.color)],
            Self::Text { style, .. } => [Some(&mut style.color), None],
            Self::Line { stroke, .. } => [Some(&mut stroke.color), None],
            Self::Polygon { fill, .. } => [Some(fill), None],
            Self::Picture { .. } => [None, None],
        };
        colors.into_iter().flatten()
    }

    pub fn bounds(&self) -> Rect {
        let around = |points: &[Point], radius: f32| {
            points.iter().map(|point| Rect::around(*point, radius)).reduce(Rect::union).unwrap_or_default()
        };
        match self {
            Self::Rect { rect, .. } | Self::Picture { rect, .. } => *rect,
            Self::Text { at: [x, y], text, style } => {
                Rect::new(*x, y - style.size / 2.0, style.width(text), style.size)
            }
            Self::Line { points, stroke } => around(points, stroke.width / 2.0),
            Self::Polygon { points, .. } => around(points, 0.0),
        }
    }
}

impl Scene {
    pub(super) fn rect(&mut self, rect: Rect, radius: f32, fill: Color, stroke: Stroke) {
        self.backdrop.push(Shape::Rect { rect, radius, fill, stroke });
    }

    pub(super) fn fill(&mut self, rect: Rect, radius: f32, fill: Color) {
        self.rect(rect, radius, fill, Stroke::NONE);
    }

    pub(super) fn line(&mut self, points: Vec<Point>, stroke: Stroke) {
        self.backdrop.push(Shape::Line { points, stroke });
    }

    /// A line with a head at its last point.
    pub(super) fn arrow(&mut self, path: &Path, stroke: Stroke) {
        let (length, size) = (path.length(), 5.5 + 1.5 * stroke.width);
        let (tip, shaft) = (path.at(1.0), path.start((1.0 - size / length).max(0.0)));
        let Some(&base) = shaft.last() else { return };
        let [dx, dy] = [(tip[0] - base[0]) * 0.58, (tip[1] - base[1]) * 0.58];
        self.line(shaft, stroke);
        let points = vec![tip, [base[0] - dy, base[1] + dx], [base[0] + dy, base[1] - dx]];
        self.backdrop.push(Shape::Polygon { points, fill: stroke.color });
    }

    /// A `>` on a line, which says which way it runs.
    pub(super) fn chevron(&mut self, path: &Path, share: f32, stroke: Stroke) {
        let ([x, y], [dx, dy]) = (path.at(share), path.heading(share));
        let wing = |side: f32| [x - 2.5 * dx - 4.0 * side * dy, y - 2.5 * dy + 4.0 * side * dx];
        self.line(vec![wing(1.0), [x + 2.5 * dx, y + 2.5 * dy], wing(-1.0)], stroke);
    }

    /// Sets a line in `area`, cut to fit: `align` is 0 for left, 0.5 for centred and 1 for right. Returns its width.
    pub(super) fn aligned_text(&mut self, area: Rect, align: f32, text: &str, style: TextStyle) -> f32 {
        let text = style.elide(&style.printable(text), area.w);
        let width = style.width(&text);
        if !text.trim().is_empty() {
            self.backdrop.push(Shape::Text { at: [area.x + (area.w - width) * align, area.center()[1]], text, style });
        }
        width
    }

    pub(super) fn text(&mut self, area: Rect, text: &str, style: TextStyle) -> f32 {
        self.aligned_text(area, 0.0, text, style)
    }
}
