//! The program's own page at each stop. A picture is stored as what differs from an earlier one.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;

use super::ink::{Ink, THEMES, area};
use crate::export::{ExportError, Image};
use crate::scene::{NARROW_WIDTH, PageView, Picture, Rect, Shape, View};
use crate::text::Lang;
use crate::trace::Trace;

const SCALE: f32 = 1.5;

pub struct Screen<'t> {
    view: PageView<'t>,
    pub area: Rect,
    /// The last whole picture, and its shape.
    base: Option<(Image, usize)>,
    last: Option<(Picture, Vec<usize>)>,
}

impl<'t> Screen<'t> {
    pub fn new(trace: &'t Trace) -> Self {
        let content = trace.film.content.unwrap_or_default();
        let height = content.y1 as f32 * (NARROW_WIDTH / content.x1.max(1.0) as f32).min(1.0);
        let area = Rect::new(0.0, 0.0, NARROW_WIDTH, (height + 46.0).clamp(110.0, 320.0).ceil());
        Self { view: PageView::new(trace, area), area, base: None, last: None }
    }

    pub fn drawing(&mut self, ink: &mut Ink, at: crate::trace::Snapshot, lang: Lang) -> Result<usize, ExportError> {
        let [light, dark] = THEMES.map(|theme| self.view.scene(at, View::new(theme, lang), 0.0).backdrop);
        let mut shapes = Vec::new();
        for (index, shape) in light.iter().enumerate() {
            shapes.extend(match shape {
                Shape::Picture { rect, picture } => self.picture(ink, *rect, picture)?,
                _ => ink.shapes([&light[index..=index], &dark[index..=index]], [0.0; 2]),
            });
        }
        Ok(ink.drawings.add(shapes))
    }

    fn picture(&mut self, ink: &mut Ink, place: Rect, picture: &Picture) -> Result<Vec<usize>, ExportError> {
        if let Some((_, shapes)) = self.last.as_ref().filter(|(last, _)| last == picture) {
            return Ok(shapes.clone());
        }
        let [width, height] = [place.w, place.h].map(|points| ((points * SCALE) as u32).max(1));
        let image = Image { width, height, rgba: picture.pixels([width, height]) };
        let mut add = |[left, top, right, bottom]: [u32; 4]| {
            let rows = image.rgba.chunks(width as usize * 4).take(bottom as usize).skip(top as usize);
            let rgba = rows.flat_map(|row| &row[left as usize * 4..right as usize * 4]).copied().collect();
            let png = Image { width: right - left, height: bottom - top, rgba }.small_png()?;
            let [x, y] = [place.w / width as f32, place.h / height as f32];
            let part = Rect::new(
                place.x + left as f32 * x,
                place.y + top as f32 * y,
                (right - left) as f32 * x,
                (bottom - top) as f32 * y,
            );
            let url = ink.images.add(format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png)));
            Ok::<_, ExportError>(ink.shapes.add(json!(["image", area(part), url])))
        };
        let shapes = match self.base.as_ref().map(|(base, shape)| (*shape, difference(base, &image))) {
            Some((base, None)) => vec![base],
            Some((base, Some(patch @ [left, top, right, bottom])))
                if (right - left) * (bottom - top) < width * height * 2 / 3 =>
            {
                vec![base, add(patch)?]
            }
            _ => {
                let shape = add([0, 0, width, height])?;
                self.base = Some((image, shape));
                vec![shape]
            }
        };
        Ok(self.last.insert((picture.clone(), shapes)).1.clone())
    }
}

/// Left, top, right and bottom of the pixels that differ, with two to spare.
fn difference(old: &Image, new: &Image) -> Option<[u32; 4]> {
    let pixels = old.rgba.as_chunks::<4>().0.iter().zip(new.rgba.as_chunks::<4>().0);
    let changed = (0..)
        .zip(pixels)
        .filter(|(_, (old, new))| old != new)
        .map(|(index, _): (u32, _)| [index % new.width, index / new.width]);
    let around = changed
        .map(|[x, y]| [x.saturating_sub(2), y.saturating_sub(2), (x + 3).min(new.width), (y + 3).min(new.height)]);
    around.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
}
