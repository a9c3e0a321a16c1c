//! The user's files. Loopscope replaces or deletes only a file that the user has just named in full, or one that
//! nobody has changed since Loopscope wrote or read it. [`Permission`] is the one place that decides.

mod mentions;
mod neighbours;
mod reach;
mod seal;
mod text;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use serde::{Deserialize, Serialize};
use tempfile::TempPath;

pub use neighbours::{Neighbours, open_program, open_program_in};
pub use reach::Reach;
pub use seal::seal;
pub use text::{LineEnds, ReadError, TextFile};

const INTERRUPTED_STATUS: i32 = 130;
/// Held while temporary files exist.
static WRITING: Mutex<()> = Mutex::new(());

/// A file as Loopscope left it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Receipt {
    pub path: PathBuf,
    checksum: u32,
}

/// Which existing files a write may replace or delete. A picture with its [`seal`] intact always may be.
#[derive(Clone, Debug, PartialEq)]
pub enum Permission {
    /// The user has just named these in full, or agreed to replace them.
    Named(Vec<PathBuf>),
    /// This file, if it still has these bytes.
    AsWritten(Receipt),
    /// Each of these files, if it still has its text.
    AsRead(Vec<(PathBuf, String)>),
}

#[derive(Debug)]
pub enum WriteError {
    Io(io::Error),
    /// The files in the way. Nothing was written.
    NotPermitted(Vec<PathBuf>),
}

impl From<io::Error> for WriteError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl Receipt {
    pub fn new(path: &Path, bytes: &[u8]) -> Self {
        Self { path: path.into(), checksum: crc32fast::hash(bytes) }
    }
}

impl Permission {
    pub fn named(path: &Path) -> Self {
        Self::Named(vec![path.into()])
    }

    /// Once the user has agreed to replace the files that were in the way.
    pub fn extended(&self, agreed: &[PathBuf]) -> Self {
        Self::Named(self.paths().into_iter().filter(|path| self.covers(path)).chain(agreed.iter().cloned()).collect())
    }

    /// Whether Loopscope has read or written this file before.
    pub fn has_known(&self, path: &PathBuf) -> bool {
        !matches!(self, Self::Named(_)) && self.paths().contains(path)
    }

    fn paths(&self) -> Vec<PathBuf> {
        match self {
            Self::Named(paths) => paths.clone(),
            Self::AsWritten(receipt) => vec![receipt.path.clone()],
            Self::AsRead(files) => files.iter().map(|(path, _)| path.clone()).collect(),
        }
    }

    fn covers(&self, path: &Path) -> bool {
        let is_given = match self {
            Self::Named(paths) => paths.iter().any(|named| named == path),
            Self::AsWritten(receipt) => {
                receipt.path == path && fs::read(path).is_ok_and(|bytes| Receipt::new(path, &bytes) == *receipt)
            }
            Self::AsRead(files) => files
                .iter()
                .any(|(read, text)| read == path && TextFile::open(path).is_ok_and(|file| file.text == *text)),
        };
        is_given || !path.exists() || seal::is_intact(path)
    }

    /// Fails as [`Self::write`] would, before any work is spent on the contents.
    pub fn check<'p>(&self, paths: impl IntoIterator<Item = &'p PathBuf>) -> Result<(), WriteError> {
        let mut in_the_way = Vec::new();
        for path in paths {
            folder_of(path).metadata()?;
            if path.is_dir() {
                return Err(io::Error::from(io::ErrorKind::IsADirectory).into());
            }
            in_the_way.extend((!self.covers(path)).then(|| path.clone()));
        }
        if in_the_way.is_empty() { Ok(()) } else { Err(WriteError::NotPermitted(in_the_way)) }
    }

    /// As [`Self::write`], and makes the folders that are missing below `folder`.
    pub fn write_in(&self, folder: &Path, files: &[(PathBuf, Vec<u8>)]) -> Result<(), WriteError> {
        let paths = || files.iter().map(|(path, _)| path);
        self.check(paths().filter(|path| folder_of(path) == folder || folder_of(path).exists()))?;
        paths().try_for_each(|path| fs::create_dir_all(folder_of(path)))?;
        self.write(files, &[])
    }

    /// Writes all of `files` or none, then deletes those of `outdated` that it may.
    pub fn write(&self, files: &[(PathBuf, Vec<u8>)], outdated: &[PathBuf]) -> Result<(), WriteError> {
        self.check(files.iter().map(|(path, _)| path))?;
        replace(files)?;
        for path in outdated.iter().filter(|path| self.covers(path)) {
            let _ = fs::remove_file(path);
        }
        Ok(())
    }
}

/// Leaves the whole new files or the untouched old ones. It asks nobody, so by itself it is only for the store.
pub fn replace(files: &[(PathBuf, Vec<u8>)]) -> io::Result<()> {
    let _writing = WRITING.lock();
    let drafts: Vec<_> = files.iter().map(|(path, bytes)| draft(path, bytes)).collect::<io::Result<_>>()?;
    drafts.into_iter().try_for_each(|(draft, path)| Ok(draft.persist(path)?))
}

/// Ends an interrupted process, once it would leave no temporary file behind.
pub fn exit_between_writes() -> ! {
    let _writing = WRITING.lock();
    std::process::exit(INTERRUPTED_STATUS)
}

fn draft(path: &Path, bytes: &[u8]) -> io::Result<(TempPath, PathBuf)> {
    // Saving through a link must change its target, not replace the link.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let mut draft = tempfile::Builder::new().make_in(folder_of(&path), |path| File::create_new(path))?;
    if let Ok(old) = fs::metadata(&path) {
        if !old.is_file() || old.permissions().readonly() {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    Ok((draft.into_temp_path(), path))
}

/// A title or a person's name, without what a file's name can't have.
pub fn as_file_name(words: &str) -> String {
    words.trim().replace(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c), "-")
}

/// A bare file name is in the current folder.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_named_or_unchanged_file_is_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("수업.js");
        let permitted = |permission: Permission| {
            fs::write(&path, "\u{feff}old\r\n").unwrap();
            let is_written = permission.write(&[(path.clone(), b"new".into())], &[]).is_ok();
            assert_eq!(fs::read(&path).unwrap() == b"new", is_written);
            is_written
        };
        assert!(permitted(Permission::named(&path)));
        assert!(!permitted(Permission::named(&path.with_extension(""))));
        assert!(permitted(Permission::AsRead(vec![(path.clone(), "old\n".into())])));
        assert!(!permitted(Permission::AsRead(vec![(path.clone(), "older\n".into())])));
        assert!(permitted(Permission::AsWritten(Receipt::new(&path, "\u{feff}old\r\n".as_bytes()))));
        assert!(!permitted(Permission::AsWritten(Receipt::new(&path, b"older"))));
    }

    #[test]
    fn a_failed_write_leaves_only_the_old_files() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a");
        fs::write(&path, "old").unwrap();
        assert!(replace(&[(path.clone(), b"new".into()), (folder.path().join("none/b"), Vec::new())]).is_err());
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
