//! Numbered PNGs beside a Markdown file that shows them.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use super::{ExportError, Exporter, Shot, Tick};

pub fn write(exporter: &Exporter, shots: &[Shot], path: &Path, file: &mut File, tick: Tick) -> Result<(), ExportError> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Pictures of an earlier export stay untouched until all the new ones exist.
    let drafts = tempfile::tempdir_in(folder)?;
    let (stem, digits) = (path.file_stem().unwrap_or_default().to_string_lossy(), shots.len().to_string().len().max(2));
    let names: Vec<String> = (1..=shots.len()).map(|number| format!("{stem}-{number:0digits$}.png")).collect();
    let mut markdown = String::new();
    for (index, (shot, name)) in shots.iter().zip(&names).enumerate() {
        tick(index)?;
        exporter.image(shot)?.write_png(File::create(drafts.path().join(name))?)?;
        let description = exporter.style.lang.describe_state(exporter.trace.seek(shot.step));
        let link: String = url::form_urlencoded::byte_serialize(name.as_bytes()).collect();
        markdown += &format!(
            "![{}]({})\n\n**{}.** {}\n\n",
            escape(&description),
            link.replace('+', "%20"),
            index + 1,
            escape(&exporter.caption(shot))
        );
    }
    file.write_all(markdown.trim_end().as_bytes())?;
    writeln!(file)?;
    Ok(names.iter().try_for_each(|name| fs::rename(drafts.path().join(name), folder.join(name)))?)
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
