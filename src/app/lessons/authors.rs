//! Lessons and homework that the user has opened from a file or a folder.

use std::path::Path;

use super::Course;
use crate::app::store::Workspace;
use crate::lesson::{self, Text};

impl Course {
    /// Opens the first good lesson of a file or folder, and returns the first fault.
    pub fn open_authors(&mut self, path: &Path, workspace: &mut Workspace) -> Option<Text> {
        let files = lesson::read_lessons(path);
        let mut faults =
            files.iter().filter_map(|file| Some((file.path.display().to_string(), file.lesson.as_ref().err()?)));
        let fault = faults.next().map(|(name, fault)| Text::from_fn(|lang| fault.describe(&name, lang)));
        let fault = fault.or_else(|| {
            files
                .is_empty()
                .then(|| Text::from_fn(|lang| crate::tr!(lang, "lessons-none", name = path.display().to_string())))
        });
        let same = files.iter().find(|file| self.is_open(file));
        // Homework goes on where it was left.
        let left_at = files.iter().find(|file| file.homework.is_some() && file.key() == workspace.progress.lesson);
        let unfinished = files.iter().find(|file| file.homework.is_some() && !workspace.has_finished(file));
        if files.iter().any(|file| file.homework.is_some()) {
            workspace.progress.homework_file = Some(path.into());
        }
        let good = same
            .or(left_at)
            .or(unfinished)
            .or_else(|| files.iter().find(|file| file.lesson.is_ok()))
            .filter(|file| file.lesson.is_ok() && (file.text != self.file.text || file.key() != self.key()))
            .cloned();
        self.authors = Some((path.into(), files));
        if let Some(file) = good {
            *self = Self::opening(file, self.authors.take(), workspace);
        }
        fault
    }

    pub fn reload(&mut self, workspace: &mut Workspace) -> Option<Text> {
        let (path, is_authors) =
            self.authors.as_ref().map(|(path, files)| (path.clone(), files.iter().any(|file| self.is_open(file))))?;
        if !is_authors && self.file.path.is_relative() && path.is_dir() {
            self.authors = Some((path.clone(), lesson::read_lessons(&path)));
            return None;
        }
        self.open_authors(&path, workspace)
    }
}
