//! Brings in the files that a program names, as far as they are in its reach.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};

use super::mentions::{FS_NAMES, OWN_FOLDER, mentions};
use super::reach::{PACKAGE, Reach};
use super::{LineEnds, ReadError, TextFile};
use crate::program::{FileId, Folder, MAX_SOURCE_BYTES, Program, Syntax, join};

const MOST_FILES: usize = 200;
const MOST_LISTED: usize = 2_000;

#[derive(Default)]
pub struct Neighbours {
    /// By their paths from the program's folder.
    pub files: BTreeMap<String, TextFile>,
    pub folder: Folder,
}

/// Reads the program at `path`, with its neighbours.
pub fn open_program(path: &Path) -> Result<Program, ReadError> {
    open_program_in(path, None)
}

/// The same, with neighbours from anywhere in the folder `allowed`.
pub fn open_program_in(path: &Path, allowed: Option<&Path>) -> Result<Program, ReadError> {
    let name = path.file_name().map_or("main.js".into(), |name| name.to_string_lossy());
    let mut program = Program::new(&name, &TextFile::open(path)?.text);
    let Neighbours { files, folder } = Neighbours::of(&program, &Reach::new(path, allowed), []);
    (program.files, program.folder) = (files.into_iter().map(|(name, file)| (name, file.text)).collect(), Some(folder));
    Ok(program)
}

impl Neighbours {
    /// Those that `program` names by itself or through them, and those in `known`.
    pub fn of<'n>(program: &Program, reach: &Reach, known: impl IntoIterator<Item = &'n String>) -> Self {
        let within = &reach.within;
        let own = program
            .file_ids()
            .flat_map(|file| mentions(&program.file_name(file), within, program.text(file), program.syntax_of(file)));
        let mut wanted: Vec<Vec<String>> = own.chain(known.into_iter().map(|name| vec![name.clone()])).collect();
        let (mut found, mut tried) = (Self::default(), BTreeSet::new());
        found.folder.within.clone_from(within);
        found.folder.is_in_module_package = program.syntax() != Syntax::Html && reach.is_in_module_package();
        if found.folder.is_in_module_package {
            wanted.push(vec![PACKAGE.into()]);
        }
        let mut room = MAX_SOURCE_BYTES.saturating_sub(program.text(FileId::ENTRY).len());
        while let Some(candidates) = wanted.pop().map(|all| Some(all).filter(|all| tried.insert(all.clone()))) {
            if let Some([folder]) = candidates.as_deref()
                && let Some(folder) = folder.strip_suffix('/')
            {
                let room = (2 * MOST_FILES).saturating_sub(tried.len() + wanted.len());
                wanted.extend(reach.names_in(folder).into_iter().take(room).map(|name| vec![name]));
            }
            let names: Vec<String> = candidates.into_iter().flatten().map(|name| join("", &name)).collect();
            let existing = |name: &String| Some((reach.place(name).filter(|path| path.is_file())?, name.clone()));
            let Some((path, name)) = names.iter().find_map(existing) else {
                let room = (2 * MOST_FILES).saturating_sub(found.folder.outside.len());
                found.folder.outside.extend(names.into_iter().filter(|name| reach.is_above(name)).take(room));
                continue;
            };
            if name == program.name || found.files.contains_key(&name) {
                continue;
            }
            match TextFile::open(&path) {
                Ok(file) if file.text.len() <= room && found.files.len() < MOST_FILES => {
                    room -= file.text.len();
                    wanted.extend(mentions(&name, within, &file.text, Syntax::of_name(&name)));
                    found.files.insert(name, file);
                }
                _ => _ = found.folder.left_out.insert(name),
            }
        }
        found.folder.has_neighbours = found.files.keys().any(|name| name != PACKAGE);
        if found.mentions_any(program, &FS_NAMES) {
            found.add_binary_files(reach);
        }
        if found.mentions_any(program, &["\\r"]) {
            let has_crlf = |(name, file): &(&String, &TextFile)| {
                file.line_ends == LineEnds::CrLf && Syntax::of_name(name) == Syntax::Data
            };
            found.folder.crlf = found.files.iter().filter(has_crlf).map(|(name, _)| name.clone()).collect();
        }
        if tried.contains(&vec![OWN_FOLDER.into()]) {
            let is_here = |name: &String| {
                let is_file = *name == program.name || found.files.contains_key(name);
                is_file || found.folder.binary.contains_key(name) || tried.contains(&vec![format!("{name}/")])
            };
            found.folder.listed = reach.sizes().filter(|(name, _)| !is_here(name)).take(MOST_LISTED).collect();
        }
        found
    }

    /// Whether the program or one of these has one of the words.
    fn mentions_any(&self, program: &Program, words: &[&str]) -> bool {
        program.mentions_any(words) || self.files.values().any(|file| words.iter().any(|word| file.text.contains(word)))
    }

    fn add_binary_files(&mut self, reach: &Reach) {
        let mut room = MAX_SOURCE_BYTES;
        for name in self.folder.left_out.iter().take(MOST_FILES - self.files.len()) {
            let is_binary = |path: &PathBuf| matches!(TextFile::open(path), Err(ReadError::Encoding));
            let bytes = reach.place(name).filter(is_binary).and_then(|path| std::fs::read(path).ok());
            if let Some(bytes) = bytes.filter(|bytes| bytes.len() <= room) {
                room -= bytes.len();
                self.folder.binary.insert(name.clone(), BASE64_STANDARD.encode(bytes));
            }
        }
    }
}
