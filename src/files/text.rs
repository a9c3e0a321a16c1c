//! Text files as people save them.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::program::{MAX_SOURCE_BYTES, normalise};

/// A file's text with `\n` line ends, and the line ends to write back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TextFile {
    pub text: String,
    pub line_ends: LineEnds,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum LineEnds {
    #[default]
    Lf,
    CrLf,
}

#[derive(Debug)]
pub enum ReadError {
    Io(io::Error),
    TooLarge,
    Encoding,
}

impl TextFile {
    pub fn open(path: &Path) -> Result<Self, ReadError> {
        Self::read(File::open(path).map_err(ReadError::Io)?)
    }

    pub fn read(reader: impl Read) -> Result<Self, ReadError> {
        let mut bytes = Vec::new();
        reader.take(MAX_SOURCE_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(ReadError::Io)?;
        if bytes.len() > MAX_SOURCE_BYTES {
            return Err(ReadError::TooLarge);
        }
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
        if malformed || text.contains('\0') {
            return Err(ReadError::Encoding);
        }
        let line_ends = if text.contains("\r\n") { LineEnds::CrLf } else { LineEnds::Lf };
        Ok(Self { text: normalise(&text), line_ends })
    }

    pub fn bytes(&self) -> Vec<u8> {
        match self.line_ends {
            LineEnds::Lf => self.text.clone().into(),
            LineEnds::CrLf => self.text.replace('\n', "\r\n").into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLEAN: &str = "// 안녕\nlog(1);\n";

    #[test]
    fn marks_and_line_ends_do_not_change_the_text() {
        let windows = format!("\u{feff}{}", CLEAN.replace('\n', "\r\n"));
        let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [windows.as_bytes(), &utf16] {
            let expected = TextFile { text: CLEAN.into(), line_ends: LineEnds::CrLf };
            assert_eq!(TextFile::read(bytes).unwrap(), expected);
        }
    }

    #[test]
    fn a_legacy_encoding_is_refused() {
        let (bytes, ..) = encoding_rs::EUC_KR.encode(CLEAN);
        assert!(matches!(TextFile::read(&*bytes), Err(ReadError::Encoding)));
    }
}
