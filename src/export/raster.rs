//! Pixels, and PNG.

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::Tree;

use super::{ExportError, encoding_error};

pub struct Image {
    pub width: u32,
    pub height: u32,
    /// Not premultiplied.
    pub rgba: Vec<u8>,
}

pub fn render(tree: &Tree, scale: f32) -> Result<Image, ExportError> {
    let [width, height] = [tree.size().width(), tree.size().height()].map(|points| (points * scale).round() as u32);
    let mut pixmap = Pixmap::new(width, height).ok_or(ExportError::BadScale)?;
    resvg::render(tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    let is_opaque = pixmap.pixels().iter().all(|pixel| pixel.is_opaque());
    Ok(Image { width, height, rgba: if is_opaque { pixmap.take() } else { pixmap.take_demultiplied() } })
}

impl Image {
    pub fn png(&self) -> Result<Vec<u8>, ExportError> {
        self.encode(2, png::Filter::Up)
    }

    /// Slower to make.
    pub fn small_png(&self) -> Result<Vec<u8>, ExportError> {
        self.encode(9, png::Filter::Adaptive)
    }

    fn encode(&self, level: u8, filter: png::Filter) -> Result<Vec<u8>, ExportError> {
        let mut out = Vec::new();
        let mut encoder = png::Encoder::new(&mut out, self.width, self.height);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_deflate_compression(png::DeflateCompression::Level(level));
        encoder.set_filter(filter);
        let written = encoder
            .write_header()
            .and_then(|mut writer| writer.write_image_data(&self.rgba).and_then(|()| writer.finish()));
        written.map_err(encoding_error)?;
        Ok(out)
    }
}
