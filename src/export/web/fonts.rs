//! The bundled fonts, cut down to the characters that one page has.

use std::collections::BTreeSet;

use allsorts::binary::read::ReadScope;
use allsorts::font::MatchingPresentation;
use allsorts::font_data::FontData;
use allsorts::subset::{CmapTarget, SubsetProfile, subset};
use base64::prelude::{BASE64_STANDARD, Engine};

use crate::export::{ExportError, encoding_error};
use crate::scene::Font;

const LICENCES: [&str; 2] = [
    include_str!("../../../assets/fonts/Pretendard-LICENSE.txt"),
    include_str!("../../../assets/fonts/Hack-LICENSE.txt"),
];

/// As CSS, with their licences. A part of a font may not go by the font's own name.
pub fn faces(characters: &BTreeSet<char>) -> Result<String, ExportError> {
    let mut css = format!("/* The fonts are parts of Pretendard and Hack.\n\n{}*/\n", LICENCES.join("\n"));
    for (font, (family, weight)) in Font::ALL.into_iter().zip([("Text", 400), ("Text", 700), ("Code", 400)]) {
        let data = BASE64_STANDARD.encode(part_of(font, characters).map_err(encoding_error)?);
        css += &format!(
            "@font-face{{font-family:\"Loopscope {family}\";font-weight:{weight};src:url(data:font/otf;base64,{data})}}\n"
        );
    }
    Ok(css)
}

fn part_of(font: Font, characters: &BTreeSet<char>) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
    let file = ReadScope::new(font.data()).read::<FontData>()?;
    let mut whole = allsorts::Font::new(file.table_provider(0)?)?;
    let used = characters.iter().map(|c| whole.lookup_glyph_index(*c, MatchingPresentation::NotRequired, None).0);
    let glyphs: BTreeSet<u16> = used.chain([0]).collect();
    Ok(subset(&file.table_provider(0)?, &Vec::from_iter(glyphs), &SubsetProfile::Minimal, CmapTarget::Unicode)?)
}
