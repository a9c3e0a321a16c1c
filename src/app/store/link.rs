//! A snippet's tie to the files that it was opened from or saved as.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::Snippet;
use crate::files::{LineEnds, Neighbours, Reach, TextFile};
use crate::program::{FileId, FileKey, Program};

/// The entry's path, and each file as it was last read or written.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FileLink {
    pub path: PathBuf,
    pub line_ends: LineEnds,
    pub saved_text: String,
    #[serde(default)]
    pub neighbours: BTreeMap<String, TextFile>,
    /// A folder further up, from which the user has let neighbours come.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub allowed: Option<PathBuf>,
}

impl FileLink {
    pub fn reach(&self) -> Reach<'_> {
        Reach::new(&self.path, self.allowed.as_deref())
    }

    /// Each file's path and text.
    pub fn saved(&self) -> Vec<(PathBuf, String)> {
        let reach = self.reach();
        let others = self.neighbours.iter().filter_map(|(name, file)| Some((reach.place(name)?, file.text.clone())));
        [(self.path.clone(), self.saved_text.clone())].into_iter().chain(others).collect()
    }
}

/// Each file but the entry, with its name.
pub fn other_files(program: &Program) -> impl Iterator<Item = (String, &str)> {
    program
        .file_ids()
        .skip(1)
        .filter(|file| program.has_file(*file))
        .map(|file| (program.file_name(file), program.text(file)))
}

impl Snippet {
    fn saved_text(&self, name: &str) -> Option<&str> {
        Some(&self.file.as_ref()?.neighbours.get(name)?.text)
    }

    /// Whether it differs from a file that it has read or written.
    pub fn has_unsaved_edits(&self) -> bool {
        self.program.source.trim() != self.file.as_ref().map_or("", |file| file.saved_text.trim())
            || other_files(&self.program).any(|(name, text)| self.saved_text(&name).is_some_and(|saved| saved != text))
    }

    pub fn has_unsaved_code(&self) -> bool {
        self.has_unsaved_edits() || other_files(&self.program).any(|(name, _)| self.saved_text(&name).is_none())
    }

    /// Takes over what has changed on disk, and the neighbours that the code now names. Returns the name of a
    /// file that has changed both there and here, which stays as it is here.
    pub fn follow_disk(&mut self) -> Option<String> {
        let (Self { program, file: Some(link), .. }, mut conflict) = (self, None) else { return None };
        // An editor may remove a file just before it writes it again.
        if let Some(file) = TextFile::open(&link.path).ok().filter(|file| file.text != link.saved_text) {
            if program.source.trim() != link.saved_text.trim() && program.source != file.text {
                conflict = Some(program.name.clone());
            } else {
                (program.source, link.saved_text, link.line_ends) = (file.text.clone(), file.text, file.line_ends);
            }
        }
        let Neighbours { files, folder } = Neighbours::of(program, &link.reach(), link.neighbours.keys());
        program.folder = program.folder.take().and(Some(folder));
        for (name, file) in files {
            let (saved, ours) = (link.neighbours.get(&name).map(|saved| saved.text.as_str()), program.find(&name));
            let text = ours.map(|ours| program.text(ours));
            if saved == Some(&file.text) || ours == Some(FileId::ENTRY) {
                continue;
            } else if text.is_some_and(|text| Some(text) != saved && text != file.text) {
                conflict = Some(name);
                continue;
            }
            let key = ours.map_or(FileKey::Named(name.clone()), |ours| program.key_of(ours));
            program.text_mut(&key).clone_from(&file.text);
            link.neighbours.insert(name, file);
        }
        conflict
    }
}
