//! Numbered PNGs beside a Markdown file that shows them.

use std::fs;
use std::path::{Path, PathBuf};

use super::{ExportError, Exporter, Shot, Tick};
use crate::files::seal;

pub fn picture_paths(markdown: &Path, count: usize) -> Vec<PathBuf> {
    let (stem, digits) = (markdown.file_stem().unwrap_or_default().to_string_lossy(), count.to_string().len().max(2));
    (1..=count).map(|number| markdown.with_file_name(format!("{stem}-{number:0digits$}.png"))).collect()
}

pub fn pictures(
    exporter: &Exporter,
    shots: &[Shot],
    paths: &[PathBuf],
    tick: Tick,
) -> Result<Vec<(PathBuf, Vec<u8>)>, ExportError> {
    let pictures = shots.iter().zip(paths).enumerate().map(|(index, (shot, path))| {
        tick(index)?;
        Ok((path.clone(), seal(exporter.image(shot)?.png()?, path)))
    });
    pictures.collect()
}

pub fn markdown(exporter: &Exporter, shots: &[Shot], pictures: &[PathBuf]) -> String {
    let sections = (1..).zip(shots).zip(pictures).map(|((number, shot), picture)| {
        let description = escape(&exporter.style.lang.describe_state(exporter.trace.follow(shot.step)));
        format!("![{description}]({})\n\n**{number}.** {}\n", link(picture), escape(&exporter.caption(shot)))
    });
    sections.collect::<Vec<_>>().join("\n")
}

/// The numbered pictures that the file now at `markdown` shows, and that its successor will not.
pub fn outdated_pictures(markdown: &Path, kept: &[PathBuf]) -> Vec<PathBuf> {
    let replaced = fs::read_to_string(markdown).unwrap_or_default();
    let mut earlier = picture_paths(markdown, replaced.lines().filter(|line| line.starts_with("![")).count());
    earlier.retain(|path| !kept.contains(path) && replaced.contains(&format!("]({})", link(path))));
    earlier
}

fn link(picture: &Path) -> String {
    let name = picture.file_name().unwrap_or_default().to_string_lossy();
    url::form_urlencoded::byte_serialize(name.as_bytes()).collect::<String>().replace('+', "%20")
}

/// Keeps text as text, on one line.
fn escape(text: &str) -> String {
    let escaped = text.chars().map(|c| match c {
        '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '&' | '|' | '~' | '$' | '{' | '}' | '#' | '@' => {
            format!("\\{c}")
        }
        _ if c.is_control() => " ".into(),
        _ => c.into(),
    });
    escaped.collect()
}
