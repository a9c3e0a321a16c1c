//! A part of the page as it was painted, and its pixels.

use std::sync::{Arc, LazyLock};

use anyrender::{Glyph, Paint as Brush, PaintRef, PaintScene, render_to_buffer};
use anyrender_vello_cpu::VelloCpuImageRenderer;
use kurbo::{Affine, Vec2};
use peniko::{BlendMode, Blob, Color, Compose, Fill, FontData, Mix};

use crate::trace::{FONT_FILES, Ink, Mark};

static FONTS: LazyLock<[FontData; 3]> =
    LazyLock::new(|| FONT_FILES.map(|file| FontData::new(Blob::new(Arc::new(file)), 0)));

#[derive(Clone, Debug)]
pub struct Picture {
    pub runs: Vec<Arc<[Mark]>>,
    /// In the page's own pixels.
    pub view: kurbo::Rect,
}

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        self.view == other.view && self.runs.iter().map(Arc::as_ptr).eq(other.runs.iter().map(Arc::as_ptr))
    }
}

fn color([red, green, blue, alpha]: [u8; 4]) -> Color {
    Color::from_rgba8(red, green, blue, alpha)
}

fn brush(ink: &Ink) -> (PaintRef<'_>, Option<Affine>) {
    match ink {
        Ink::Solid(rgba) => (Brush::Solid(color(*rgba)), None),
        Ink::Gradient(gradient, transform) => (Brush::Gradient(gradient), *transform),
    }
}

impl Picture {
    /// Opaque RGBA.
    pub fn pixels(&self, [width, height]: [u32; 2]) -> Vec<u8> {
        let scale =
            Affine::scale_non_uniform(f64::from(width) / self.view.width(), f64::from(height) / self.view.height());
        let place = scale * Affine::translate(-self.view.origin().to_vec2());
        let draw = |scene: &mut <VelloCpuImageRenderer as anyrender::ImageRenderer>::ScenePainter<'_>| {
            scene.fill(Fill::NonZero, place, Color::WHITE, None, &self.view.inflate(2.0, 2.0));
            self.runs.iter().flat_map(|run| run.iter()).for_each(|mark| draw(scene, mark, place));
        };
        render_to_buffer::<VelloCpuImageRenderer, _>(draw, width, height)
    }
}

fn draw(scene: &mut impl PaintScene, mark: &Mark, place: Affine) {
    match mark {
        Mark::Layer { opacity: 1.0, transform, clip } => scene.push_clip_layer(Fill::NonZero, place * *transform, clip),
        Mark::Layer { opacity, transform, clip } => {
            scene.push_layer(Fill::NonZero, Mix::Normal, *opacity, place * *transform, clip, None, None)
        }
        Mark::EndLayer => scene.pop_layer(),
        Mark::Fill { is_even_odd, transform, ink, path } => {
            let (rule, (brush, inner)) = (if *is_even_odd { Fill::EvenOdd } else { Fill::NonZero }, brush(ink));
            scene.fill(rule, place * *transform, brush, inner, path);
        }
        Mark::Stroke { pen, transform, ink, path } => {
            scene.stroke(pen, place * *transform, brush(ink).0, brush(ink).1, path)
        }
        Mark::Erase { transform, path } => {
            let transform = place * *transform;
            scene.push_layer(
                Fill::NonZero,
                BlendMode::new(Mix::Normal, Compose::DestOut),
                1.0,
                transform,
                path,
                None,
                None,
            );
            scene.fill(Fill::NonZero, transform, Color::BLACK, None, path);
            scene.pop_layer();
        }
        Mark::Glyphs { font, size, color: rgba, transform, slant, glyphs } => {
            let (font, glyphs) = (&FONTS[usize::from(*font)], glyphs.iter().map(|&(id, x, y)| Glyph { id, x, y }));
            scene.draw_glyphs(
                font,
                *size,
                false,
                &[],
                Vec2::ZERO,
                Fill::NonZero,
                color(*rgba),
                1.0,
                place * *transform,
                *slant,
                glyphs,
            );
        }
        Mark::Shadow { transform, rect, color: rgba, radius, blur } => {
            scene.draw_box_shadow(place * *transform, *rect, color(*rgba), *radius, *blur)
        }
        Mark::Element(_) => {}
    }
}
