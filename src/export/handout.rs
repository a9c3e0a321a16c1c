//! Lessons to give away: as a web page, as a worksheet with its key, or as one lesson file.

use std::path::Path;

use super::{ExportError, Files, Format, Progress, Tick, save, web, worksheet};
use crate::files::{Permission, Receipt};
use crate::lesson::{Homework, Lesson, LessonFile, Page, Quiz};
use crate::scene::Scene;
use crate::simulator::Recorder;
use crate::text::Lang;
use crate::trace::Trace;

#[derive(Clone, Debug, PartialEq)]
pub struct Handout {
    pub set: Homework,
    /// Whether whoever works through it is to hand results back.
    pub is_homework: bool,
    pub lang: Lang,
}

/// A lesson in the handout's language, with its run, and each page's step and question.
pub(super) struct Prepared {
    pub lesson: Lesson,
    pub trace: Trace,
    pub pages: Vec<(u32, Option<Quiz>)>,
}

impl Handout {
    pub(super) fn prepare(&self, index: usize, recorder: &Recorder) -> Result<Prepared, ExportError> {
        let lesson = self.set.lessons[index].1.in_language(self.lang);
        let trace = recorder.record(&lesson.program);
        let holds = |page: &Page, step: u32| page.claims.iter().all(|claim| claim.holds_at(trace.follow(step)));
        let is_sound =
            |page: &Page, step: u32, is_asked: bool| holds(page, step) && (is_asked || page.question.is_none());
        let sound = |(page, (step, quiz)): (usize, (Option<u32>, Option<Quiz>))| match step {
            Some(step) if is_sound(&lesson.pages[page], step, quiz.is_some()) => Ok((step, quiz)),
            _ => Err(ExportError::BrokenLesson { title: lesson.title.get(self.lang).into(), page }),
        };
        let pages = Quiz::of_pages(&lesson, &trace, recorder).into_iter().enumerate().map(sound);
        Ok(Prepared { pages: pages.collect::<Result<_, _>>()?, lesson, trace })
    }

    /// The worksheet's sheets, and the key's.
    pub fn sheets(&self, recorder: &Recorder) -> Result<[Vec<Scene>; 2], ExportError> {
        worksheet::sheets(self, recorder, &mut |_| Ok(()))
    }

    /// `progress` counts lessons.
    pub fn files(&self, path: &Path, recorder: &Recorder, progress: Progress) -> Result<Files, ExportError> {
        let tick: Tick = &mut |done| if progress(done) { Ok(()) } else { Err(ExportError::Cancelled) };
        match Format::of_path(path) {
            _ if self.set.lessons.is_empty() => Err(ExportError::NothingToDraw),
            Some(Format::Html) => Ok(vec![(path.into(), web::of_lessons(self, recorder, tick)?)]),
            Some(Format::Pdf) => worksheet::files(self, path, recorder, tick),
            None if LessonFile::is_lesson_path(path) => {
                (0..self.set.lessons.len())
                    .try_for_each(|index| tick(index).and(self.prepare(index, recorder)).map(drop))?;
                Ok(vec![(path.into(), self.set.to_ron().into())])
            }
            _ => Err(ExportError::NotForLessons),
        }
    }

    pub fn write(
        &self,
        path: &Path,
        recorder: &Recorder,
        permission: &Permission,
        progress: Progress,
    ) -> Result<Receipt, ExportError> {
        permission.check([&path.to_owned()])?;
        save(&self.files(path, recorder, progress)?, &[], permission)
    }
}
