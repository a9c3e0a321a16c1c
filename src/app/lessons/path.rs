//! Which lesson or puzzle comes next.

use super::Course;
use crate::lesson::{Lesson, LessonFile, Term, built_in, glossary};

type Listed<'l> = (&'l LessonFile, &'l Lesson);

impl Course {
    pub fn readable(&self) -> impl Iterator<Item = Listed<'_>> {
        self.files().filter_map(|file| Some((file, file.lesson.as_ref().ok()?)))
    }

    fn following(&self) -> impl Iterator<Item = Listed<'_>> {
        let mut listed: Vec<Listed> = self.readable().collect();
        // The built-in puzzles follow each other as the overview lists them.
        listed.sort_by_key(|(file, it)| (it.practice && file.path.is_relative()).then(|| it.place_among_puzzles()));
        listed.into_iter().skip_while(|(file, _)| !self.is_open(file)).skip(1)
    }

    /// From a lesson on the core path, the next on that path.
    pub(super) fn next_lesson(&self) -> Option<&LessonFile> {
        if let Some(resume) = &self.resume {
            return self.files().find(|file| file.path == *resume);
        }
        if self.homework().is_some() {
            return self.following().next().map(|(file, _)| file).filter(|file| file.homework.is_some());
        }
        let is_core = self.lesson().is_some_and(|lesson| lesson.core);
        let on_the_path = self.following().find(|(_, lesson)| is_core && lesson.core);
        on_the_path.or_else(|| self.following().next()).map(|(file, _)| file)
    }

    pub(super) fn ends_the_core_path(&self) -> bool {
        self.homework().is_none()
            && self.lesson().is_some_and(|it| it.core)
            && self.following().all(|(_, lesson)| !lesson.core)
    }

    /// The lesson that the core path passes by.
    pub(super) fn side_lesson(&self) -> Option<Listed<'_>> {
        self.following().next().filter(|(file, _)| self.next_lesson().is_some_and(|next| next.path != file.path))
    }

    pub(super) fn puzzle(&self) -> Option<Listed<'_>> {
        let mut candidates = self.readable().filter(|(file, _)| file.homework.is_none() && self.homework().is_none());
        candidates.find(|(file, _)| self.lesson().is_some_and(|lesson| lesson.puzzle == file.id()))
    }

    /// The terms that the course introduces only after this lesson.
    pub fn untaught(&self) -> Vec<&'static Term> {
        let place = built_in().iter().position(|file| self.is_open(file)).map_or(built_in().len(), |place| place + 1);
        let later =
            || built_in()[place..].iter().filter_map(|file| file.lesson.as_ref().ok()).flat_map(|it| &it.introduces);
        glossary().iter().filter(|term| later().any(|id| *id == term.id)).collect()
    }

    pub(super) fn is_end_of_homework(&self) -> bool {
        self.homework().is_some() && self.next_lesson().is_none()
    }

    /// Whether anything stands between the last page and what comes next.
    pub(super) fn has_closing(&self) -> bool {
        match &self.drill {
            Some(drill) => drill.is_over(),
            None if self.is_end_of_homework() => true,
            None => self.lesson().is_some_and(|lesson| !lesson.takeaway.is_empty()),
        }
    }
}
