//! Reading and writing RON, for lessons and for homework.

use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::{Deserialize, Serialize};

use super::{Fault, FaultKind};

fn ron_options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

/// Reads a lesson or a set whose `format` is up to `newest`.
pub(super) fn parse_versioned<T: serde::de::DeserializeOwned>(text: &str, newest: u32) -> Result<T, Fault> {
    #[derive(Deserialize)]
    struct Header {
        format: u32,
    }
    let parsed = ron_options().from_str::<T>(text);
    // Text copied from a web page has non-breaking spaces for its indentation.
    if parsed.is_err() && text.contains('\u{a0}') {
        return parse_versioned(&text.replace('\u{a0}', " "), newest);
    }
    // A later format may not parse as this one does, and deserves the better message.
    let unnamed = text.replacen("Lesson(", "(", 1).replacen("Homework(", "(", 1);
    match parsed.is_err().then(|| ron_options().from_str(&unnamed).ok()).flatten() {
        Some(Header { format }) if !(1..=newest).contains(&format) => {
            Err(Fault::at_line(1, FaultKind::Version(format)))
        }
        _ => parsed.map_err(|error| Fault::at_line(error.span.start.line, FaultKind::Format(error.code.to_string()))),
    }
}

/// What is deeper than `depth` stands on one line.
pub(super) fn written(value: &impl Serialize, depth: usize) -> String {
    let style = PrettyConfig::new().escape_strings(false).compact_arrays(false).depth_limit(depth);
    ron_options().to_string_pretty(value, style).expect("a lesson can be written") + "\n"
}
