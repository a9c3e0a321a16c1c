//! A storyboard's pictures are files that the user never named, so each carries the proof that it is ours:
//! a private PNG chunk with a checksum of its name and contents.

use std::fs;
use std::path::Path;

const CHUNK_TYPE: &[u8] = b"lsOP";
/// A chunk is its length, type, data and checksum. The closing `IEND` has no data.
const END_BYTES: usize = 12;
const SEAL_BYTES: usize = 16;

/// `png`, marked as what Loopscope wrote at `path`.
pub fn seal(mut png: Vec<u8>, path: &Path) -> Vec<u8> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let chunk = [CHUNK_TYPE, &crc32fast::hash(&[name.as_bytes(), &png].concat()).to_be_bytes()].concat();
    let end = png.len().saturating_sub(END_BYTES);
    png.splice(end..end, [&4u32.to_be_bytes()[..], &chunk, &crc32fast::hash(&chunk).to_be_bytes()].concat());
    png
}

pub fn is_intact(path: &Path) -> bool {
    let bytes = path.is_file().then(|| fs::read(path).ok()).flatten().unwrap_or_default();
    let Some(start) = bytes.len().checked_sub(END_BYTES + SEAL_BYTES) else { return false };
    seal([&bytes[..start], &bytes[start + SEAL_BYTES..]].concat(), path) == bytes
}
