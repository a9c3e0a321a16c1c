//! Which of the user's files a program may have: those in its folder, or in one further up that the user has allowed.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::{TextFile, folder_of};
use crate::program::{declares_modules, split_climb};

pub const PACKAGE: &str = "package.json";

pub struct Reach<'r> {
    folder: &'r Path,
    /// With no links in it.
    root: PathBuf,
    /// The way from the root down to the folder: empty, or with a slash at its end.
    pub within: String,
}

impl<'r> Reach<'r> {
    /// `allowed` counts only if the entry is in it.
    pub fn new(entry: &'r Path, allowed: Option<&Path>) -> Self {
        let folder = folder_of(entry);
        let real = folder.canonicalize().unwrap_or_else(|_| folder.into());
        let widened = allowed.and_then(|allowed| {
            let root = allowed.canonicalize().ok()?;
            let parts = real.strip_prefix(&root).ok()?.iter().map(|part| Some(format!("{}/", part.to_str()?)));
            Some(Self { folder, within: parts.collect::<Option<_>>()?, root })
        });
        widened.unwrap_or(Self { folder, root: real, within: String::new() })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    fn depth(&self) -> usize {
        self.within.matches('/').count()
    }

    pub fn is_above(&self, name: &str) -> bool {
        split_climb(name).0 > self.depth()
    }

    /// The folder that has to be allowed for the file of this name.
    pub fn needed_for(&self, name: &str) -> Option<PathBuf> {
        self.root.join(&self.within).ancestors().nth(split_climb(name).0).map(Into::into)
    }

    /// Where the file of this name belongs. `None` for a dotfile, and for a name or link that leads out.
    pub fn place(&self, name: &str) -> Option<PathBuf> {
        let is_plain = |part: &str| !part.is_empty() && !part.starts_with('.') && !part.contains(['\\', ':']);
        let (climb, rest) = split_climb(name);
        let start = if climb == 0 { self.folder.into() } else { self.needed_for(name)? };
        let path = (!self.is_above(name) && rest.split('/').all(is_plain)).then(|| start.join(rest))?;
        let existing = path.ancestors().find(|part| part.symlink_metadata().is_ok())?.canonicalize().ok()?;
        let inside = existing.strip_prefix(self.root.join(&self.within)).or(existing.strip_prefix(&self.root)).ok()?;
        inside.iter().all(|part| is_plain(&part.to_string_lossy())).then_some(path)
    }

    /// What a folder holds, each folder with a slash after it.
    pub fn names_in(&self, folder: &str) -> BTreeSet<String> {
        let listed = self.place(folder).and_then(|path| path.read_dir().ok()).into_iter().flatten().flatten();
        let slash = |item: &std::fs::DirEntry| if item.file_type().is_ok_and(|kind| kind.is_dir()) { "/" } else { "" };
        listed.map(|item| format!("{folder}/{}{}", item.file_name().to_string_lossy(), slash(&item))).collect()
    }

    /// What the program's own folder holds. A folder has no size.
    pub fn sizes(&self) -> impl Iterator<Item = (String, Option<u64>)> {
        self.folder.read_dir().into_iter().flatten().flatten().filter_map(move |item| {
            let name = item.file_name().into_string().ok()?;
            let facts = self.place(&name)?.metadata().ok()?;
            Some((name, facts.is_file().then_some(facts.len())))
        })
    }

    /// Node.js asks the nearest `package.json`, however far up. Only this answer is taken from it.
    pub fn is_in_module_package(&self) -> bool {
        let nearest = self.root.join(&self.within).ancestors().map(|it| it.join(PACKAGE)).find(|path| path.is_file());
        nearest.is_some_and(|path| TextFile::open(&path).is_ok_and(|file| declares_modules(&file.text)))
    }
}
