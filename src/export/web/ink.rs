//! Colours, shapes and drawings, each of which a page holds once. Everything is drawn in both themes, which differ only in colour.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use crate::scene::{Color, LayerKey, Point, Rect, Scene, Shape, Stroke, Theme};
use crate::text::{Sentence, slug};

pub const THEMES: [&Theme; 2] = [&Theme::LIGHT, &Theme::DARK];

/// Numbers things in the order in which they first come.
pub struct Pool<T>(FxHashMap<T, usize>);

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<T: Hash + Eq> Pool<T> {
    pub fn add(&mut self, item: T) -> usize {
        let next = self.0.len();
        *self.0.entry(item).or_insert(next)
    }

    pub fn into_list(self) -> Vec<T> {
        let mut items: Vec<(T, usize)> = self.0.into_iter().collect();
        items.sort_by_key(|(_, number)| *number);
        items.into_iter().map(|(item, _)| item).collect()
    }
}

#[derive(Default)]
pub struct Ink {
    pub palette: Pool<[[u8; 4]; 2]>,
    pub shapes: Pool<Value>,
    pub drawings: Pool<Vec<usize>>,
    pub images: Pool<String>,
    keys: Pool<LayerKey>,
}

pub fn hex(Color(rgba): Color) -> String {
    format!("#{}", hex::encode(rgba))
}

/// To a tenth, and short as JSON.
pub fn number(value: f32) -> Value {
    let tenths = (f64::from(value) * 10.0).round();
    if tenths % 10.0 == 0.0 { json!(tenths as i64 / 10) } else { json!(tenths / 10.0) }
}

pub fn area(Rect { x, y, w, h }: Rect) -> Value {
    json!([x, y, w, h].map(number))
}

pub fn sentence(sentence: &Sentence) -> Value {
    json!(sentence.spans().collect::<Vec<_>>())
}

/// Its fill or its ink, and its edge.
fn colours_of(shape: &Shape) -> [Color; 2] {
    match shape {
        Shape::Rect { fill, stroke, .. } => [*fill, stroke.color],
        Shape::Text { style: crate::scene::TextStyle { color, .. }, .. }
        | Shape::Line { stroke: Stroke { color, .. }, .. }
        | Shape::Polygon { fill: color, .. } => [*color; 2],
        Shape::Picture { .. } => [Color::NONE; 2],
    }
}

impl Ink {
    pub fn colour(&mut self, of: impl Fn(&Theme) -> Color) -> usize {
        self.palette.add(THEMES.map(|theme| of(theme).0))
    }

    /// Pictures are left out.
    pub fn shapes(&mut self, [light, dark]: [&[Shape]; 2], [left, top]: Point) -> Vec<usize> {
        let mut shapes = Vec::new();
        for (shape, other) in light.iter().zip(dark) {
            let [ink, edge] =
                [0, 1].map(|which| self.palette.add([shape, other].map(|shape| colours_of(shape)[which].0)));
            let list =
                |points: &[Point]| points.iter().flat_map(|[x, y]| [x - left, y - top]).map(number).collect::<Vec<_>>();
            shapes.push(self.shapes.add(match shape {
                Shape::Rect { rect, radius, stroke, .. } => {
                    let (rect, radius) =
                        Shape::centred_outline(Rect { x: rect.x - left, y: rect.y - top, ..*rect }, *radius, *stroke);
                    json!(["rect", area(rect), number(radius), ink, edge, number(stroke.width), stroke.is_dashed])
                }
                Shape::Line { points, stroke } => {
                    json!(["line", list(points), ink, number(stroke.width), stroke.is_dashed])
                }
                Shape::Polygon { points, .. } => json!(["polygon", list(points), ink]),
                Shape::Text { at: [x, y], text, style } => {
                    let baseline = y + style.size * Shape::BASELINE_EM - top;
                    json!(["text", number(x - left), number(baseline), text, slug(style.font), number(style.size), ink])
                }
                Shape::Picture { .. } => continue,
            }));
        }
        shapes
    }

    pub fn backdrop(&mut self, scenes: &[Scene; 2]) -> usize {
        let shapes = self.shapes(scenes.each_ref().map(|scene| scene.backdrop.as_slice()), [0.0; 2]);
        self.drawings.add(shapes)
    }

    pub fn sprites(&mut self, [light, dark]: &[Scene; 2]) -> Vec<Value> {
        let sprite = |(light, dark): (crate::scene::Layer, crate::scene::Layer)| {
            let shapes = self.shapes([&light.shapes, &dark.shapes], light.origin);
            let [x, y] = light.origin.map(number);
            json!([self.keys.add(light.key), self.drawings.add(shapes), x, y, number(light.opacity)])
        };
        light.layers(THEMES[0]).into_iter().zip(dark.layers(THEMES[1])).map(sprite).collect()
    }
}
