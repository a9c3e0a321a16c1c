//! Lines with rounded corners, and places along them.

use super::{Point, Rect};

const CORNER_STEPS: usize = 8;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Path(pub Vec<Point>);

pub fn distance(a: Point, b: Point) -> f32 {
    (b[0] - a[0]).hypot(b[1] - a[1])
}

fn lerp(a: Point, b: Point, t: f32) -> Point {
    [a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t]
}

impl Path {
    /// Through `corners`, each cut by a curve that starts up to `radius` before it.
    pub fn rounded(corners: &[Point], radius: f32) -> Self {
        let mut corners = corners.to_vec();
        corners.dedup_by(|a, b| distance(*a, *b) < 0.5);
        let mut points = Vec::from_iter(corners.first().copied());
        for &[before, corner, after] in corners.array_windows() {
            let cut = radius.min(distance(before, corner) / 2.0).min(distance(corner, after) / 2.0);
            let [from, to] = [before, after].map(|end| lerp(corner, end, cut / distance(corner, end)));
            let curve = |t: f32| lerp(lerp(from, corner, t), lerp(corner, to, t), t);
            points.extend((0..=CORNER_STEPS).map(|step| curve(step as f32 / CORNER_STEPS as f32)));
        }
        points.extend(corners.last().filter(|_| corners.len() > 1));
        points.dedup_by(|a, b| distance(*a, *b) < 0.05);
        Self(points)
    }

    /// Clockwise around a rectangle with round corners, from the middle of its top.
    pub fn around(rect: Rect, radius: f32) -> Self {
        let inner = rect.inset(radius, radius);
        let centers =
            [[inner.right(), inner.y], [inner.right(), inner.bottom()], [inner.x, inner.bottom()], [inner.x, inner.y]];
        let arcs = (0..4).zip(centers).flat_map(|(corner, [x, y])| {
            let angles = (0..=12).map(move |step| (corner as f32 + step as f32 / 12.0) * std::f32::consts::FRAC_PI_2);
            angles.map(move |angle| [x + radius * angle.sin(), y - radius * angle.cos()])
        });
        let top = [rect.center()[0], rect.y];
        let mut points: Vec<Point> = [top].into_iter().chain(arcs).chain([top]).collect();
        points.dedup_by(|a, b| distance(*a, *b) < 0.05);
        Self(points)
    }

    /// Leaves `from` and reaches `to` level, in the shape of an S.
    pub fn swerve(from: Point, to: Point) -> Self {
        let middle = (from[0] + to[0]) / 2.0;
        Self::rounded(&[from, [middle - 4.0, from[1]], [middle + 4.0, to[1]], to], 14.0)
    }

    pub fn length(&self) -> f32 {
        self.0.array_windows().map(|[a, b]| distance(*a, *b)).sum()
    }

    /// The points up to `share` of its length.
    pub fn start(&self, share: f32) -> Vec<Point> {
        let (mut left, mut points) = (self.length() * share, Vec::from_iter(self.0.first().copied()));
        for &[a, b] in self.0.array_windows() {
            let length = distance(a, b);
            points.push(if left < length { lerp(a, b, left / length) } else { b });
            left -= length;
            if left <= 0.0 {
                break;
            }
        }
        points
    }

    pub fn at(&self, share: f32) -> Point {
        self.start(share).pop().unwrap_or_default()
    }

    /// The way that it runs at `share`, one point long.
    pub fn heading(&self, share: f32) -> Point {
        let [a, b] = [share - 0.002, share + 0.002].map(|share| self.at(share.clamp(0.0, 1.0)));
        let length = distance(a, b).max(f32::EPSILON);
        [(b[0] - a[0]) / length, (b[1] - a[1]) / length]
    }

    /// The share of its length at which it first gets down to `y`.
    pub fn share_at_height(&self, y: f32) -> f32 {
        let mut passed = 0.0;
        for &[a, b] in self.0.array_windows() {
            if b[1] >= y && b[1] > a[1] {
                return (passed + distance(a, b) * ((y - a[1]) / (b[1] - a[1])).max(0.0)) / self.length();
            }
            passed += distance(a, b);
        }
        0.5
    }
}
