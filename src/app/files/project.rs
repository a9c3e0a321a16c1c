//! Adding, renaming and removing a program's files. Nothing on disk changes until it is saved.

use crate::app::App;
use crate::app::removals::Removal;
use crate::program::FileKey;

impl App {
    pub(in crate::app) fn add_file(&mut self, file: FileKey) {
        self.program_mut().text_mut(&file);
        self.editor.start_writing(file);
    }

    pub(in crate::app) fn rename_file(&mut self, old: String, new: String) {
        let files = &mut self.program_mut().files;
        let Some(text) = (!files.contains_key(&new)).then(|| files.remove(&old)).flatten() else { return };
        files.insert(new.clone(), text);
        let (old, new) = (FileKey::Named(old), FileKey::Named(new));
        let breakpoints = &mut self.player.breakpoints;
        breakpoints.iter_mut().filter(|(file, _)| *file == old).for_each(|(file, _)| file.clone_from(&new));
        breakpoints.sort();
        self.editor.file = new;
    }

    pub(in crate::app) fn remove_file(&mut self, file: FileKey) {
        let text = std::mem::take(self.program_mut().text_mut(&file));
        if let FileKey::Named(name) = &file {
            self.program_mut().files.remove(name);
        }
        self.editor.file = FileKey::Entry;
        self.note_removal(Removal::File(file, text));
    }
}
