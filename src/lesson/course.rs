//! Where lessons come from: the binary, or an author's files.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use include_dir::{Dir, include_dir};

use super::{Fault, FaultKind, Homework, Lesson, Text};
use crate::files::{ReadError, TextFile};
use crate::trace::Rule;

static LESSONS: Dir = include_dir!("$CARGO_MANIFEST_DIR/lessons");

#[derive(Clone, Debug)]
pub struct LessonFile {
    pub path: PathBuf,
    pub text: String,
    pub lesson: Result<Lesson, Fault>,
    /// Where an author's file really is.
    location: Option<PathBuf>,
    /// The set that it is one of, and its place there.
    pub homework: Option<(Arc<Homework>, usize)>,
}

impl LessonFile {
    fn new(path: &Path, text: &str) -> Self {
        Self { path: path.into(), text: text.into(), lesson: Lesson::parse(text), location: None, homework: None }
    }

    /// A lesson that has no file, and of which nothing is stored.
    pub fn made_up(lesson: Lesson) -> Self {
        Self { path: PathBuf::new(), text: lesson.to_ron(), lesson: Ok(lesson), location: None, homework: None }
    }

    pub fn open(path: &Path) -> Self {
        let read = TextFile::open(path)
            .map_or_else(|error| Self::unreadable(path, &error), |file| Self::new(path, &file.text));
        Self { location: Some(path.canonicalize().unwrap_or(path.into())), ..read }
    }

    /// Itself, or the lessons of the homework that it holds.
    fn unpacked(self) -> Vec<Self> {
        match Homework::is_in(&self.text).then(|| Homework::parse(&self.text).map(Arc::new)) {
            None => vec![self],
            Some(Err(fault)) => vec![Self { lesson: Err(fault), ..self }],
            Some(Ok(homework)) => {
                let member = |(index, (id, lesson)): (usize, &(String, Lesson))| Self {
                    path: self.path.with_added_extension(format!("{}.{}", index + 1, id.replace(['/', '\\'], "-"))),
                    homework: Some((homework.clone(), index)),
                    ..Self::made_up(lesson.clone())
                };
                homework.lessons.iter().enumerate().map(member).collect()
            }
        }
    }

    fn unreadable(path: &Path, error: &ReadError) -> Self {
        let kind = FaultKind::Unreadable(Text::from_fn(|lang| lang.read_error(&path.display().to_string(), error)));
        Self {
            path: path.into(),
            text: String::new(),
            lesson: Err(Fault::at_line(1, kind)),
            location: None,
            homework: None,
        }
    }

    pub fn is_lesson_path(path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
    }

    /// What a learner's edits and progress are stored under: a built-in lesson's id, or an author's whole path.
    pub fn key(&self) -> String {
        if let Some((homework, index)) = &self.homework {
            return homework.key(*index);
        }
        self.location.as_ref().map_or_else(|| self.id(), |location| location.display().to_string())
    }

    /// The name without its number, so that reordering the course keeps a learner's progress.
    pub fn id(&self) -> String {
        if let Some((homework, index)) = &self.homework {
            return homework.lessons[*index].0.clone();
        }
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        stem.split_once('-')
            .filter(|(number, _)| number.chars().all(|c| c.is_ascii_digit()))
            .map_or(&*stem, |(_, name)| name)
            .into()
    }
}

/// In the order of the course.
pub fn built_in() -> &'static [LessonFile] {
    static PARSED: LazyLock<Vec<LessonFile>> = LazyLock::new(|| {
        let mut files: Vec<_> =
            LESSONS.files().filter_map(|file| Some(LessonFile::new(file.path(), file.contents_utf8()?))).collect();
        files.sort_by(|a, b| a.path.cmp(&b.path));
        files
    });
    &PARSED
}

pub fn built_in_by_id(id: &str) -> Option<(&'static LessonFile, &'static Lesson)> {
    readable(built_in()).find(|(file, _)| file.id() == id)
}

/// The built-in lesson that teaches a rule.
pub fn teacher_of(rule: Rule) -> Option<(&'static LessonFile, &'static Lesson)> {
    readable(built_in()).find(|(_, lesson)| !lesson.practice && lesson.teaches.contains(&rule))
}

pub(super) fn readable(files: &[LessonFile]) -> impl Iterator<Item = (&LessonFile, &Lesson)> {
    files.iter().filter_map(|file| Some((file, file.lesson.as_ref().ok()?)))
}

/// One file, or every lesson in a folder. A broken file is listed with its fault.
pub fn read_lessons(path: &Path) -> Vec<LessonFile> {
    let Ok(entries) = path.read_dir() else { return LessonFile::open(path).unpacked() };
    let mut paths: Vec<PathBuf> =
        entries.flatten().map(|entry| entry.path()).filter(|path| LessonFile::is_lesson_path(path)).collect();
    paths.sort();
    paths.iter().flat_map(|path| LessonFile::open(path).unpacked()).collect()
}
