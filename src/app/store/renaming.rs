//! Finds a learner's edits and progress again when their lesson has been renamed or moved.

use std::collections::BTreeMap;
use std::path::Path;

use super::{Progress, Workspace};
use crate::lesson::{self, Homework, LessonFile};

impl Progress {
    /// The key under which the lesson's progress stands: its own, or that of a lesson like it that is gone.
    pub fn key_of(&self, file: &LessonFile) -> String {
        let (key, title) = (file.key(), file.lesson.as_ref().map_or("", |lesson| &lesson.title.en));
        if self.titles.contains_key(&key) || key.is_empty() || file.homework.is_some() {
            return key;
        }
        // Release 0.1.0 kept an author's lesson under its id, and one written in Korean has no English title.
        let is_alike = |old: &String, old_title: &String| {
            let is_named_alike = *old == file.id() || Path::new(old).file_name() == file.path.file_name();
            old_title == title && (!title.is_empty() || is_named_alike)
        };
        let is_gone = |old: &String| match Path::new(old) {
            path if path.is_absolute() => Path::new(&key).is_absolute() && !path.exists(),
            _ if old.starts_with(Homework::KEY_PREFIX) => false,
            _ => lesson::built_in().iter().all(|other| other.id() != *old),
        };
        let old = self.titles.iter().find(|(old, old_title)| is_alike(old, old_title) && is_gone(old));
        old.map_or(key.clone(), |(old, _)| old.clone())
    }
}

impl Workspace {
    pub fn has_finished(&self, file: &LessonFile) -> bool {
        self.progress.finished.contains(&self.progress.key_of(file))
    }

    /// Moves all that is stored about a lesson to the key that it has now.
    pub fn follow_renaming(&mut self, file: &LessonFile) {
        let (old, new, progress) = (self.progress.key_of(file), file.key(), &mut self.progress);
        if old == new {
            return;
        }
        fn rename<T>(map: &mut BTreeMap<String, T>, old: &str, new: &str) {
            if let Some(value) = map.remove(old) {
                map.insert(new.into(), value);
            }
        }
        rename(&mut progress.pages, &old, &new);
        rename(&mut progress.solved, &old, &new);
        rename(&mut progress.titles, &old, &new);
        rename(&mut self.settings.export.lesson_captions, &old, &new);
        rename(&mut self.settings.export.lesson_remarks, &old, &new);
        rename(&mut self.settings.export.lesson_exports, &old, &new);
        rename(&mut self.lesson_drafts, &old, &new);
        if let Some(draft) = self.lesson_drafts.get_mut(&new) {
            draft.draft_of = Some(new.clone());
        }
        if progress.finished.remove(&old) {
            progress.finished.insert(new.clone());
        }
        if progress.lesson == old {
            progress.lesson = new;
        }
    }
}
