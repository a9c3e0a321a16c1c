//! PDF: one page for each picture, with text that can be selected.

use std::fs::File;
use std::io::Write;

use krilla::Document;
use krilla::geom::Size;
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla_svg::{SurfaceExt, SvgSettings};

use super::{ExportError, Exporter, Shot, Tick};

/// A PDF point is 4/3 of ours, so a slide is the usual 13⅓ × 7½ inches.
const PDF_POINTS: f32 = 0.75;

pub fn write(exporter: &Exporter, shots: &[Shot], file: &mut File, tick: Tick) -> Result<(), ExportError> {
    let size = Size::from_wh(exporter.area().w * PDF_POINTS, exporter.area().h * PDF_POINTS)
        .ok_or(ExportError::NothingToDraw)?;
    let mut document = Document::new();
    document.set_metadata(Metadata::new().title(exporter.trace.program.name.clone()).creator("Loopscope".into()));
    for (index, shot) in shots.iter().enumerate() {
        tick(index)?;
        let tree = exporter.tree(shot)?;
        let mut page = document.start_page_with(PageSettings::new(size));
        let mut surface = page.surface();
        surface.draw_svg(&tree, size, SvgSettings::default());
        surface.finish();
        page.finish();
    }
    Ok(file.write_all(&document.finish().map_err(|error| ExportError::Encoding(format!("{error:?}")))?)?)
}
