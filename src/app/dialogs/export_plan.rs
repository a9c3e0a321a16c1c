//! What an export will hold, from the user's choices and what the window shows.

use std::path::Path;

use super::Surroundings;
use crate::app::run::Run;
use crate::app::store::{Mode, Selection, Workspace};
use crate::export::{ExportError, Exporter, Files, Format, Handout, Progress, Remark, Shot, Style};
use crate::files::{Permission, Receipt};
use crate::lesson::{Homework, Lesson};
use crate::scene::Part;
use crate::simulator::{Recorder, SharedTrace};
use crate::trace::Trace;

/// The name that the user gives can still change the format.
#[derive(Clone, Debug, PartialEq)]
pub enum ExportPlan {
    Pictures(Pictures),
    /// With the usual extension.
    Lessons(Handout, &'static str),
}

#[derive(Clone, Debug)]
pub struct Pictures {
    pub format: Format,
    pub trace: SharedTrace,
    pub style: Style,
    pub still: Vec<Shot>,
    pub sequence: Vec<Shot>,
}

impl PartialEq for Pictures {
    fn eq(&self, other: &Self) -> bool {
        self.trace == other.trace
            && (self.format, &self.style, self.shots(self.format))
                == (other.format, &other.style, other.shots(other.format))
    }
}

impl Pictures {
    pub fn shots(&self, format: Format) -> &[Shot] {
        if format.is_still() { &self.still } else { &self.sequence }
    }

    fn with_exporter<T>(&self, path: &Path, work: impl FnOnce(Exporter, &[Shot]) -> T) -> T {
        let trace = self.trace.read();
        work(Exporter::new(&trace, &self.style), self.shots(Format::of_path(path).unwrap_or(self.format)))
    }
}

impl ExportPlan {
    pub fn extension(&self) -> &'static str {
        match self {
            Self::Pictures(pictures) => pictures.format.extension(),
            Self::Lessons(_, extension) => extension,
        }
    }

    /// Of the pictures or lessons that progress is counted in.
    pub fn count(&self) -> usize {
        match self {
            Self::Pictures(pictures) => pictures.shots(pictures.format).len(),
            Self::Lessons(handout, _) => handout.set.lessons.len(),
        }
    }

    pub fn files(&self, path: &Path, recorder: &Recorder) -> Result<Files, ExportError> {
        match self {
            Self::Pictures(pictures) => {
                pictures.with_exporter(path, |exporter, shots| exporter.files(path, shots, &mut |_| true))
            }
            Self::Lessons(handout, _) => handout.files(path, recorder, &mut |_| true),
        }
    }

    pub fn write(
        &self,
        path: &Path,
        recorder: &Recorder,
        permission: &Permission,
        progress: Progress,
    ) -> Result<Receipt, ExportError> {
        match self {
            Self::Pictures(pictures) => {
                pictures.with_exporter(path, |exporter, shots| exporter.write(path, shots, permission, progress))
            }
            Self::Lessons(handout, _) => handout.write(path, recorder, permission, progress),
        }
    }
}

impl Surroundings<'_> {
    /// The open lesson as it was written unless its code has been edited, or the one that is being written.
    pub fn lesson(&self, workspace: &Workspace) -> Option<Lesson> {
        let shown = match workspace.settings.mode {
            Mode::Lessons if !self.course.is_edited() => return self.course.as_written().cloned(),
            Mode::Lessons => self.course.lesson(),
            Mode::Playground => workspace.snippet().lesson.as_ref().filter(|lesson| !lesson.pages.is_empty()),
        };
        shown.map(|lesson| Lesson { program: self.program.clone(), ..lesson.clone() })
    }

    pub fn plan(&self, workspace: &Workspace, run: &Run, trace: &Trace) -> ExportPlan {
        let (export, lesson) = (&workspace.settings.export, self.lesson(workspace));
        let lesson = match (export.format, export.selection) {
            (Format::Html, Selection::Pages) => lesson,
            (Format::Pdf, Selection::Questions) => lesson
                .filter(|it| it.questions().next().is_some())
                .or_else(|| Some(Lesson::asking_the_order(self.program.clone()))),
            _ => None,
        };
        let (Some(lesson), lang) = (lesson, export.lang.unwrap_or(workspace.settings.lang())) else {
            return ExportPlan::Pictures(self.pictures(workspace, run, trace));
        };
        let title =
            Some(lesson.title.get(lang)).filter(|title| !title.is_empty()).unwrap_or(&self.program.name).to_owned();
        let set = Homework::new(&title, vec![("lesson".into(), lesson)]);
        ExportPlan::Lessons(Handout { set, is_homework: false, lang }, export.format.extension())
    }

    /// In the remembered style, limited to the parts that the window shows.
    pub fn pictures(&self, workspace: &Workspace, run: &Run, trace: &Trace) -> Pictures {
        let (settings, export, last) = (&workspace.settings, &workspace.settings.export, trace.last_step());
        let lang = export.lang.unwrap_or(settings.lang());
        let mut style =
            Style { lang, shows_hidden_microtasks: settings.shows_hidden_microtasks, ..export.style.clone() };
        // A choice from before promises had a part of their own meant them by the heap.
        style.parts.extend(style.parts.contains(&Part::Heap).then_some(Part::Promises));
        style.parts.retain(|part| self.parts.contains(part));

        let (remarks, [first, end]) =
            (Remark::locate(workspace.remarks(&self.course.key()), trace), export.range.map(|step| step.min(last)));
        let lesson =
            if settings.mode == Mode::Lessons { self.course.lesson() } else { workspace.snippet().lesson.as_ref() };
        let of_steps = |steps: Vec<u32>| Shot::of_steps(steps, &remarks);
        let sequence = match (export.selection, lesson) {
            (Selection::Pages, Some(lesson)) => Shot::of_lesson(lesson, trace, lang, &remarks),
            (Selection::Bookmarks, _) => {
                of_steps(self.player.bookmarks.iter().copied().filter(|step| *step <= last).collect())
            }
            (Selection::Range, _) => {
                of_steps(Shot::steps_in(trace, first.min(end)..=first.max(end), export.granularity))
            }
            (Selection::Key, _) => of_steps(Shot::key_steps(trace, 0..=last, &remarks)),
            _ => of_steps(Shot::steps_in(trace, 0..=last, export.granularity)),
        };
        Pictures {
            format: export.format,
            trace: run.shared_trace(),
            style,
            still: of_steps(vec![self.player.step]),
            sequence,
        }
    }
}
