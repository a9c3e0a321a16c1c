//! Draws a scene's shapes with egui.

use eframe::egui::{self, Color32, Painter, Pos2, StrokeKind, pos2, vec2};

use eframe::egui::emath::GuiRounding;

use super::style;
use crate::scene::{Color, Path, Picture, Point, Rect, Shape, Stroke};

pub fn color(Color([r, g, b, a]): Color) -> Color32 {
    Color32::from_rgba_unmultiplied(r, g, b, a)
}

/// Places a scene on the screen.
#[derive(Clone, Copy)]
pub struct Canvas {
    origin: Pos2,
    scale: f32,
    /// The room that the scene has, in its own points.
    pub area: Rect,
}

impl Canvas {
    pub fn new(screen: egui::Rect, scale: f32) -> Self {
        Self {
            origin: screen.min,
            scale,
            area: Rect::new(0.0, 0.0, (screen.width() / scale).floor(), (screen.height() / scale).floor()),
        }
    }

    /// The largest scale, up to `most`, that leaves a scene `least` room. It moves in steps, to spare the font atlas.
    pub fn fitting(screen: egui::Rect, least: [f32; 2], most: f32) -> Self {
        let scale = (screen.width() / least[0]).min(screen.height() / least[1]).clamp(0.25, most);
        Self::new(screen, (scale * 25.0).floor() / 25.0)
    }

    pub fn point(self, [x, y]: Point) -> Pos2 {
        self.origin + vec2(x, y) * self.scale
    }

    /// In the scene's own points.
    pub fn locate(self, place: Pos2) -> Point {
        ((place - self.origin) / self.scale).into()
    }

    pub fn rect(self, rect: Rect) -> egui::Rect {
        egui::Rect::from_min_max(self.point([rect.x, rect.y]), self.point([rect.right(), rect.bottom()]))
    }

    pub fn paint(self, painter: &Painter, shapes: &[Shape]) {
        let is_visible = |shape: &&Shape| painter.clip_rect().intersects(self.rect(shape.bounds()).expand(4.0));
        shapes.iter().filter(is_visible).for_each(|shape| self.shape(painter, shape));
    }

    fn shape(self, painter: &Painter, shape: &Shape) {
        let points = |points: &[Point]| points.iter().map(|point| self.point(*point)).collect::<Vec<_>>();
        match shape {
            Shape::Rect { rect, radius, fill, stroke } if stroke.is_dashed => {
                painter.rect_filled(self.rect(*rect), radius * self.scale, color(*fill));
                self.line(painter, points(&Path::around(rect.inset(0.5, 0.5), *radius).0), *stroke);
            }
            Shape::Rect { rect, radius, fill, stroke } => {
                painter.rect(
                    self.rect(*rect),
                    radius * self.scale,
                    color(*fill),
                    (stroke.width * self.scale, color(stroke.color)),
                    StrokeKind::Inside,
                );
            }
            Shape::Line { points: line, stroke } => self.line(painter, points(line), *stroke),
            Shape::Polygon { points: corners, fill } => {
                _ = painter.add(egui::Shape::convex_polygon(points(corners), color(*fill), egui::Stroke::NONE))
            }
            Shape::Picture { rect, picture } => {
                let place = self.rect(*rect).round_to_pixels(painter.pixels_per_point());
                let whole = egui::Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
                painter.image(texture(painter.ctx(), picture, place.size()), place, whole, Color32::WHITE);
            }
            Shape::Text { at: [x, y], text, style } => {
                // Laid out in one colour, so that fading does not defeat egui's cache.
                let galley = painter.layout_no_wrap(
                    text.clone(),
                    style::font(style.font, style.size * self.scale),
                    Color32::PLACEHOLDER,
                );
                let ascent = galley.rows.first().and_then(|row| row.glyphs.first()).map_or(0.0, |glyph| glyph.pos.y);
                let baseline = self.point([*x, y + style.size * Shape::BASELINE_EM]);
                painter.galley(pos2(baseline.x, baseline.y - ascent), galley, color(style.color));
            }
        }
    }

    fn line(self, painter: &Painter, points: Vec<Pos2>, stroke: Stroke) {
        let (pen, dash) =
            (egui::Stroke::new(stroke.width * self.scale, color(stroke.color)), Stroke::DASH * self.scale);
        if stroke.is_dashed {
            painter.extend(egui::Shape::dashed_line(&points, pen, dash, dash))
        } else {
            _ = painter.line(points, pen)
        }
    }
}

/// A picture is drawn again only when it has changed. The stage and an export's preview can each have one on screen.
fn texture(context: &egui::Context, picture: &Picture, size: egui::Vec2) -> egui::TextureId {
    let (id, size) = (
        egui::Id::unique("pictures"),
        [size.x, size.y].map(|points| (points * context.pixels_per_point()).round().clamp(1.0, 4096.0) as usize),
    );
    let mut known: Vec<(Picture, egui::TextureHandle)> = context.data(|data| data.get_temp(id)).unwrap_or_default();
    if let Some((_, texture)) = known.iter().find(|(other, texture)| other == picture && texture.resolution() == size) {
        return texture.id();
    }
    let image = egui::ColorImage::from_rgba_premultiplied(size, &picture.pixels(size.map(|side| side as u32)));
    let texture = context.load_texture("page", image, egui::TextureOptions::LINEAR);
    known.retain(|(_, other)| other.resolution() != size);
    known.insert(0, (picture.clone(), texture.clone()));
    known.truncate(2);
    context.data_mut(|data| data.insert_temp(id, known));
    texture.id()
}
