//! Text files as people save them.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::MAX_SOURCE_BYTES;

/// A file's text with `\n` line ends, and the line ends to write back.
#[derive(Debug, PartialEq)]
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

    pub fn save(&self, path: &Path) -> io::Result<()> {
        write_atomically(path, |file| match self.line_ends {
            LineEnds::Lf => file.write_all(self.text.as_bytes()),
            LineEnds::CrLf => file.write_all(self.text.replace('\n', "\r\n").as_bytes()),
        })
    }
}

/// JavaScript and HTML both read every kind of line end as `\n`.
pub fn normalise(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// A bare file name is in the current folder.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Leaves either the whole new file or the untouched old one.
pub fn write_atomically<E: From<io::Error>>(
    path: &Path,
    write: impl FnOnce(&mut File) -> Result<(), E>,
) -> Result<(), E> {
    // Saving through a link must change its target, not replace the link.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let mut draft = tempfile::Builder::new().make_in(folder_of(&path), |path| File::create_new(path))?;
    if let Ok(old) = fs::metadata(&path) {
        if !old.is_file() || old.permissions().readonly() {
            return Err(io::Error::from(io::ErrorKind::PermissionDenied).into());
        }
        draft.as_file().set_permissions(old.permissions())?;
    }
    write(draft.as_file_mut())?;
    draft.as_file().sync_all()?;
    draft.persist(&path).map_err(io::Error::from)?;
    Ok(())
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

    #[test]
    fn a_failed_write_leaves_only_the_old_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("수업.js");
        TextFile { text: "a\n".into(), line_ends: LineEnds::CrLf }.save(&path).unwrap();
        let failed = write_atomically(&path, |file| {
            file.write_all(b"half")?;
            Err(io::Error::from(io::ErrorKind::StorageFull))
        });
        assert!(failed.is_err());
        assert_eq!(fs::read(&path).unwrap(), b"a\r\n");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
