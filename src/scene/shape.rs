//! The few things that can be drawn, and helpers that add them to a scene.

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

    pub fn bounds(&self) -> Rect {
        let around = |points: &[Point], radius: f32| {
            points.iter().map(|point| Rect::around(*point, radius)).reduce(Rect::union).unwrap_or_default()
        };
        match self {
            Self::Rect { rect, .. } => *rect,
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
    pub(super) fn arrow(&mut self, mut points: Vec<Point>, stroke: Stroke) {
        let [.., from, tip] = points[..] else { return };
        let length = (tip[0] - from[0]).hypot(tip[1] - from[1]).max(0.01);
        let [dx, dy] = [(tip[0] - from[0]) / length, (tip[1] - from[1]) / length];
        let base = [tip[0] - dx * 7.0, tip[1] - dy * 7.0];
        points.pop();
        points.push(base);
        self.line(points, stroke);
        let points = vec![tip, [base[0] - dy * 4.0, base[1] + dx * 4.0], [base[0] + dy * 4.0, base[1] - dx * 4.0]];
        self.backdrop.push(Shape::Polygon { points, fill: stroke.color });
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
