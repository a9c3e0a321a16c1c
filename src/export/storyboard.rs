//! Numbered PNGs beside a Markdown file that shows them.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use super::{ExportError, Exporter, Shot, Tick};
use crate::program::folder_of;

pub fn write(exporter: &Exporter, shots: &[Shot], path: &Path, file: &mut File, tick: Tick) -> Result<(), ExportError> {
    let folder = folder_of(path);
    // Pictures of an earlier export stay untouched until all the new ones exist.
    let drafts = tempfile::tempdir_in(folder)?;
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let names = picture_names(&stem, shots.len());
    for (index, (shot, name)) in shots.iter().zip(&names).enumerate() {
        tick(index)?;
        exporter.image(shot)?.write_png(File::create(drafts.path().join(name))?)?;
        let description = escape(&exporter.style.lang.describe_state(exporter.trace.seek(shot.step)));
        let (gap, caption) = (if index == 0 { "" } else { "\n" }, escape(&exporter.caption(shot)));
        writeln!(file, "{gap}![{description}]({})\n\n**{}.** {caption}", link(name), index + 1)?;
    }
    names.iter().try_for_each(|name| fs::rename(drafts.path().join(name), folder.join(name)))?;
    // A longer storyboard that this one replaces leaves no pictures behind.
    let replaced = fs::read_to_string(path).unwrap_or_default();
    let earlier = picture_names(&stem, replaced.lines().filter(|line| line.starts_with("![")).count());
    for name in earlier.iter().filter(|name| !names.contains(name) && replaced.contains(&format!("]({})", link(name))))
    {
        let _ = fs::remove_file(folder.join(name));
    }
    Ok(())
}

fn picture_names(stem: &str, count: usize) -> Vec<String> {
    let digits = count.to_string().len().max(2);
    (1..=count).map(|number| format!("{stem}-{number:0digits$}.png")).collect()
}

fn link(name: &str) -> String {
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
