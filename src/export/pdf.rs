//! PDF: one page for each picture, with text that can be selected.
//!
//! krilla takes much memory for each page until it finishes a document, so pages are drawn in batches, and those are joined.

use std::io::Write;

use krilla::geom::Size;
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla_svg::{SurfaceExt, SvgSettings};
use lopdf::xref::{XrefEntry, XrefType};
use lopdf::{Document, Object, ObjectId};
use resvg::usvg::Tree;

use super::{ExportError, Tick, encoding_error};

/// A PDF point is 4/3 of ours, so a slide is the usual 13⅓ × 7½ inches.
const PDF_POINTS: f32 = 0.75;
/// Each batch embeds its own part of the fonts.
const BATCH_PAGES: usize = 64;
/// The node above each batch's tree of pages.
const ALL_PAGES: ObjectId = (1, 0);

/// `page` draws the page of that index.
pub fn document(
    title: &str,
    pages: usize,
    page: &dyn Fn(usize) -> Result<Tree, ExportError>,
    tick: Tick,
) -> Result<Vec<u8>, ExportError> {
    let mut pdf = Joined { file: Vec::new(), offsets: vec![0], trees: String::new(), trailer: String::new() };
    for first in (0..pages).step_by(BATCH_PAGES) {
        let batch = (first..pages.min(first + BATCH_PAGES)).map(|index| tick(index).and_then(|()| page(index)));
        pdf.append(&draw(title, batch)?).map_err(encoding_error)?;
    }
    Ok(pdf.finish(pages)?)
}

fn draw(title: &str, trees: impl Iterator<Item = Result<Tree, ExportError>>) -> Result<Vec<u8>, ExportError> {
    let mut document = krilla::Document::new();
    document.set_metadata(Metadata::new().title(title.into()).creator("Loopscope".into()));
    for tree in trees {
        let tree = tree?;
        let size = Size::from_wh(tree.size().width() * PDF_POINTS, tree.size().height() * PDF_POINTS)
            .ok_or(ExportError::NothingToDraw)?;
        let mut page = document.start_page_with(PageSettings::new(size));
        let mut surface = page.surface();
        surface.draw_svg(&tree, size, SvgSettings::default());
        surface.finish();
        page.finish();
    }
    document.finish().map_err(|error| ExportError::Encoding(format!("{error:?}")))
}

/// Several PDFs on their way into one file.
struct Joined {
    file: Vec<u8>,
    /// Where each object starts, from number 1.
    offsets: Vec<u64>,
    /// References to the batches' trees of pages.
    trees: String,
    /// The last batch's catalogue and metadata serve for all.
    trailer: String,
}

impl Joined {
    fn append(&mut self, pdf: &[u8]) -> lopdf::Result<()> {
        let mut batch = Document::load_mem(pdf)?;
        batch.renumber_objects_with(self.offsets.len() as u32 + 1);
        let tree = batch.catalog()?.get(b"Pages")?.as_reference()?;
        batch.get_dictionary_mut(tree)?.set("Parent", ALL_PAGES);
        batch.catalog_mut()?.set("Pages", ALL_PAGES);
        self.trees += &format!("{} 0 R ", tree.0);
        let number = |key: &[u8]| batch.trailer.get(key).and_then(Object::as_reference).map(|id| id.0);
        self.trailer = format!("/Root {} 0 R /Info {} 0 R", number(b"Root")?, number(b"Info")?);

        let mut bytes = Vec::new();
        batch.reference_table.cross_reference_type = XrefType::CrossReferenceTable;
        batch.save_to(&mut bytes)?;
        // A later batch's header reads as a comment.
        let (saved, start) = (Document::load_mem(&bytes)?, self.file.len() as u64);
        self.offsets.extend(saved.reference_table.entries.values().filter_map(|entry| match entry {
            XrefEntry::Normal { offset, .. } => Some(start + u64::from(*offset)),
            _ => None,
        }));
        Ok(self.file.write_all(&bytes[..saved.xref_start])?)
    }

    fn finish(mut self, pages: usize) -> std::io::Result<Vec<u8>> {
        self.offsets[0] = self.file.len() as u64;
        writeln!(self.file, "1 0 obj\n<< /Type /Pages /Count {pages} /Kids [{}] >>\nendobj", self.trees)?;
        let (table, size) = (self.file.len() as u64, self.offsets.len() + 1);
        writeln!(self.file, "xref\n0 {size}\n0000000000 65535 f ")?;
        self.offsets.iter().try_for_each(|offset| writeln!(self.file, "{offset:010} 00000 n "))?;
        writeln!(self.file, "trailer\n<< /Size {size} {} >>\nstartxref\n{table}\n%%EOF", self.trailer)?;
        Ok(self.file)
    }
}
