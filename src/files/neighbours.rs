//! Brings in the files that a program names, from its own folder and below.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};

use super::mentions::{OWN_FOLDER, mentions};
use super::{ReadError, TextFile, folder_of};
use crate::program::{FileId, Folder, MAX_SOURCE_BYTES, Program, Syntax, declares_modules, join};

const MOST_FILES: usize = 200;
const MOST_LISTED: usize = 2_000;
/// How the name of the module ends where it is loaded.
const FS_NAMES: [&str; 3] = ["fs'", "fs\"", "fs/promises"];
const PACKAGE: &str = "package.json";

#[derive(Default)]
pub struct Neighbours {
    /// By their paths from the program's folder.
    pub files: BTreeMap<String, TextFile>,
    pub folder: Folder,
}

/// Reads the program at `path`, with its neighbours.
pub fn open_program(path: &Path) -> Result<Program, ReadError> {
    let name = path.file_name().map_or("main.js".into(), |name| name.to_string_lossy());
    let mut program = Program::new(&name, &TextFile::open(path)?.text);
    let Neighbours { files, folder } = Neighbours::of(&program, path, []);
    (program.files, program.folder) = (files.into_iter().map(|(name, file)| (name, file.text)).collect(), Some(folder));
    Ok(program)
}

/// Where the file of this name belongs, beside the program at `entry`. `None` for a dotfile, and for a name or
/// link that leads out of the folder.
pub fn place_beside(entry: &Path, name: &str) -> Option<PathBuf> {
    let is_plain = |part: &str| !part.is_empty() && !part.starts_with('.') && !part.contains(['\\', ':']);
    let folder = folder_of(entry);
    let path = name.split('/').all(is_plain).then(|| folder.join(name))?;
    let existing = path.ancestors().find(|part| part.symlink_metadata().is_ok())?.canonicalize().ok()?;
    let inside = existing.strip_prefix(folder.canonicalize().ok()?).ok()?;
    inside.iter().all(|part| is_plain(&part.to_string_lossy())).then_some(path)
}

/// What a folder beside the program holds, each folder with a slash after it.
fn names_in(entry: &Path, folder: &str) -> BTreeSet<String> {
    let listed = place_beside(entry, folder).and_then(|path| path.read_dir().ok()).into_iter().flatten().flatten();
    let slash = |item: &std::fs::DirEntry| if item.file_type().is_ok_and(|kind| kind.is_dir()) { "/" } else { "" };
    listed.map(|item| format!("{folder}/{}{}", item.file_name().to_string_lossy(), slash(&item))).collect()
}

/// What the program's own folder holds. A folder has no size.
fn sizes_beside(entry: &Path) -> impl Iterator<Item = (String, Option<u64>)> {
    folder_of(entry).read_dir().into_iter().flatten().flatten().filter_map(move |item| {
        let name = item.file_name().into_string().ok()?;
        let facts = place_beside(entry, &name)?.metadata().ok()?;
        Some((name, facts.is_file().then_some(facts.len())))
    })
}

impl Neighbours {
    /// Those that `program`, whose entry is at `entry`, names by itself or through them, and those in `known`.
    pub fn of<'n>(program: &Program, entry: &Path, known: impl IntoIterator<Item = &'n String>) -> Self {
        let own = program
            .file_ids()
            .flat_map(|file| mentions(&program.file_name(file), program.text(file), program.syntax_of(file)));
        let mut wanted: Vec<Vec<String>> = own.chain(known.into_iter().map(|name| vec![name.clone()])).collect();
        let is_package = |path: PathBuf| TextFile::open(&path).is_ok_and(|file| declares_modules(&file.text));
        if program.syntax() != Syntax::Html
            && place_beside(entry, PACKAGE).filter(|path| path.is_file()).is_some_and(is_package)
        {
            wanted.push(vec![PACKAGE.into()]);
        }
        let (mut found, mut tried) = (Self::default(), BTreeSet::new());
        let mut room = MAX_SOURCE_BYTES.saturating_sub(program.text(FileId::ENTRY).len());
        while let Some(candidates) = wanted.pop().map(|all| Some(all).filter(|all| tried.insert(all.clone()))) {
            if let Some([folder]) = candidates.as_deref()
                && let Some(folder) = folder.strip_suffix('/')
            {
                let room = (2 * MOST_FILES).saturating_sub(tried.len() + wanted.len());
                wanted.extend(names_in(entry, folder).into_iter().take(room).map(|name| vec![name]));
            }
            let existing = |name: String| Some((place_beside(entry, &name).filter(|path| path.is_file())?, name));
            let Some((path, name)) =
                candidates.into_iter().flatten().filter_map(|name| join("", &name)).find_map(existing)
            else {
                continue;
            };
            if name == program.name || found.files.contains_key(&name) {
                continue;
            }
            match TextFile::open(&path) {
                Ok(file) if file.text.len() <= room && found.files.len() < MOST_FILES => {
                    room -= file.text.len();
                    wanted.extend(mentions(&name, &file.text, Syntax::of_name(&name)));
                    found.files.insert(name, file);
                }
                _ => _ = found.folder.left_out.insert(name),
            }
        }
        found.folder.has_neighbours = found.files.keys().any(|name| name != PACKAGE);
        let asks_for_fs = |file: &TextFile| FS_NAMES.iter().any(|name| file.text.contains(name));
        if program.mentions_any(&FS_NAMES) || found.files.values().any(asks_for_fs) {
            found.add_binary_files(entry);
        }
        if tried.contains(&vec![OWN_FOLDER.into()]) {
            let is_here = |name: &String| {
                let is_file = *name == program.name || found.files.contains_key(name);
                is_file || found.folder.binary.contains_key(name) || tried.contains(&vec![format!("{name}/")])
            };
            found.folder.listed = sizes_beside(entry).filter(|(name, _)| !is_here(name)).take(MOST_LISTED).collect();
        }
        found
    }

    fn add_binary_files(&mut self, entry: &Path) {
        let mut room = MAX_SOURCE_BYTES;
        for name in self.folder.left_out.iter().take(MOST_FILES - self.files.len()) {
            let is_binary = |path: &PathBuf| matches!(TextFile::open(path), Err(ReadError::Encoding));
            let bytes = place_beside(entry, name).filter(is_binary).and_then(|path| std::fs::read(path).ok());
            if let Some(bytes) = bytes.filter(|bytes| bytes.len() <= room) {
                room -= bytes.len();
                self.folder.binary.insert(name.clone(), BASE64_STANDARD.encode(bytes));
            }
        }
    }
}
