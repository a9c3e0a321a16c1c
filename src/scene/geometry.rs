//! Points and rectangles, in points from the top left.

pub type Point = [f32; 2];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    pub w: f32,
    pub h: f32,
}

impl Rect {
    pub const fn new(x: f32, y: f32, w: f32, h: f32) -> Self {
        Self { x, y, w, h }
    }

    pub fn around([x, y]: Point, radius: f32) -> Self {
        Self::new(x - radius, y - radius, radius * 2.0, radius * 2.0)
    }

    pub fn right(self) -> f32 {
        self.x + self.w
    }

    pub fn bottom(self) -> f32 {
        self.y + self.h
    }

    pub fn center(self) -> Point {
        [self.x + self.w / 2.0, self.y + self.h / 2.0]
    }

    pub fn centered_on(self, [x, y]: Point) -> Self {
        Self { x: x - self.w / 2.0, y: y - self.h / 2.0, ..self }
    }

    pub fn contains(self, other: Self) -> bool {
        self.x <= other.x && self.y <= other.y && other.right() <= self.right() && other.bottom() <= self.bottom()
    }

    pub fn inset(self, x: f32, y: f32) -> Self {
        Self::new(self.x + x, self.y + y, self.w - 2.0 * x, self.h - 2.0 * y)
    }

    /// Takes a strip off the top, and `gap` more. The other three do the same for their sides.
    pub fn cut_top(&mut self, h: f32, gap: f32) -> Self {
        let strip = Self { h, ..*self };
        (self.y, self.h) = (self.y + h + gap, self.h - h - gap);
        strip
    }

    pub fn cut_bottom(&mut self, h: f32, gap: f32) -> Self {
        let strip = Self { y: self.bottom() - h, h, ..*self };
        self.h -= h + gap;
        strip
    }

    pub fn cut_left(&mut self, w: f32, gap: f32) -> Self {
        let strip = Self { w, ..*self };
        (self.x, self.w) = (self.x + w + gap, self.w - w - gap);
        strip
    }

    pub fn cut_right(&mut self, w: f32, gap: f32) -> Self {
        let strip = Self { x: self.right() - w, w, ..*self };
        self.w -= w + gap;
        strip
    }

    pub fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        Self::new(x, y, self.right().max(other.right()) - x, self.bottom().max(other.bottom()) - y)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.x < other.right() && other.x < self.right() && self.y < other.bottom() && other.y < self.bottom()
    }

    pub fn lerp(self, other: Self, t: f32) -> Self {
        let mix = |a: f32, b: f32| a + (b - a) * t;
        Self::new(mix(self.x, other.x), mix(self.y, other.y), mix(self.w, other.w), mix(self.h, other.h))
    }
}
