//! The course: which lesson and page are open, and how the playhead follows them.

mod author;
mod markdown;
mod panel;
mod quiz;

use std::path::{Path, PathBuf};

pub use author::author;
pub use markdown::markdown;
pub use panel::{page, prediction};

use super::App;
use super::run::Background;
use super::side::Tab;
use super::store::{Mode, Settings, Snippet, Workspace};
use crate::lesson::{self, Focus, Lesson, LessonFile, Page, Question, Quiz, Text, page_steps};
use crate::program::Program;
use crate::simulator::Recorder;
use crate::trace::Trace;

pub struct Course {
    /// The lesson's program, as the learner may have edited it.
    pub program: Program,
    file: LessonFile,
    page: usize,
    /// An author's file or folder, and the lessons in it.
    authors: Option<(PathBuf, Vec<LessonFile>)>,
    /// Each page's step, once the run is there.
    steps: Option<Vec<Option<u32>>>,
    /// How the playhead should get to the page: `true` plays there.
    arrival: Option<bool>,
    answered: Vec<usize>,
    attempt: Option<quiz::Attempt>,
    /// Whether the question of this run has been made, or found impossible.
    is_asked: bool,
    /// Making a question can take more runs.
    asking: Option<Background<Option<Quiz>>>,
}

impl Course {
    pub fn new(workspace: &mut Workspace) -> Self {
        let all = lesson::built_in();
        let is_last_opened = |file: &&LessonFile| workspace.progress.key_of(file) == workspace.progress.lesson;
        let file = all.iter().find(is_last_opened).or_else(|| all.iter().find(|file| !workspace.has_finished(file)));
        Self::opening(file.unwrap_or(&all[0]).clone(), None, workspace)
    }

    fn opening(file: LessonFile, authors: Option<(PathBuf, Vec<LessonFile>)>, workspace: &mut Workspace) -> Self {
        workspace.follow_renaming(&file);
        let id = file.key();
        let original = file.lesson.as_ref().map(|lesson| lesson.program.clone()).unwrap_or_default();
        let program = workspace.lesson_drafts.get(&id).map_or(original, |draft| draft.program.clone());
        let pages = file.lesson.as_ref().map_or(0, |lesson| lesson.pages.len());
        // A lesson that was read to its end starts again.
        let page = workspace
            .progress
            .pages
            .get(&id)
            .copied()
            .filter(|page| page + 1 < pages || (*page < pages && workspace.progress.lesson == id))
            .unwrap_or(0);
        Self {
            program,
            file,
            page,
            authors,
            steps: None,
            arrival: Some(false),
            answered: Vec::new(),
            attempt: None,
            is_asked: false,
            asking: None,
        }
    }

    pub fn key(&self) -> String {
        self.file.key()
    }

    pub fn lesson(&self) -> Option<&Lesson> {
        self.file.lesson.as_ref().ok()
    }

    fn current_page(&self) -> Option<&Page> {
        self.lesson()?.pages.get(self.page)
    }

    pub fn is_edited(&self) -> bool {
        self.lesson().is_some_and(|lesson| {
            let [ours, theirs] = [&self.program, &lesson.program].map(|it| (&it.source, &it.page, &it.files));
            ours != theirs
        })
    }

    fn is_changed(&self) -> bool {
        self.lesson().is_some_and(|lesson| lesson.program != self.program)
    }

    pub fn is_busy(&self) -> bool {
        !self.is_asked
    }

    pub fn authors_path(&self) -> Option<&Path> {
        self.authors.as_ref().map(|(path, _)| path.as_path())
    }

    /// An author's lessons come first.
    pub fn files(&self) -> impl Iterator<Item = &LessonFile> {
        self.authors.iter().flat_map(|(_, files)| files).chain(lesson::built_in())
    }

    pub fn is_open(&self, file: &LessonFile) -> bool {
        self.file.path == file.path
    }

    fn next_lesson(&self) -> Option<&LessonFile> {
        self.files().skip_while(|file| !self.is_open(file)).skip(1).find(|file| file.lesson.is_ok())
    }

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
        let good = same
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

    /// What the page points at, while the playhead is at its moment.
    pub fn focus(&self, mode: Mode, step: u32) -> Vec<Focus> {
        let is_there = self.steps.as_ref().is_some_and(|steps| steps.get(self.page) == Some(&Some(step)));
        self.current_page()
            .filter(|_| mode == Mode::Lessons && is_there)
            .map(|page| page.highlight.clone())
            .unwrap_or_default()
    }

    fn open_question(&self) -> Option<&Question> {
        self.current_page()?.question.as_ref().filter(|_| !self.answered.contains(&self.page))
    }

    pub fn is_secret(&self, settings: &Settings) -> bool {
        let is_open = self.attempt.as_ref().map_or(!self.is_asked, |attempt| attempt.verdict.is_none());
        is_open
            && match settings.mode {
                Mode::Lessons => {
                    self.open_question().is_some_and(|question| !matches!(question, Question::MakeItPrint { .. }))
                }
                Mode::Playground => settings.predict_first,
            }
    }

    /// The run on screen has changed.
    pub fn forget_run(&mut self) {
        (self.steps, self.attempt, self.is_asked, self.asking) = (None, None, false, None);
    }

    pub fn store_in(&self, workspace: &mut Workspace) {
        let Some(lesson) = self.lesson() else { return };
        let (id, progress) = (self.key(), &mut workspace.progress);
        progress.pages.insert(id.clone(), self.page);
        progress.titles.insert(id.clone(), lesson.title.en.clone());
        progress.finished.extend((self.page + 1 == lesson.pages.len()).then(|| id.clone()));
        if self.is_edited() {
            let fresh = || Snippet { draft_of: Some(id.clone()), ..Snippet::new(Program::default()) };
            workspace.lesson_drafts.entry(id.clone()).or_insert_with(fresh).program.clone_from(&self.program);
        } else {
            workspace.lesson_drafts.remove(&id);
        }
        workspace.progress.lesson = id;
    }
}

impl App {
    /// Past the last page comes the next lesson.
    pub(super) fn turn_page(&mut self, to: impl FnOnce(usize) -> usize, plays: bool) {
        let (page, pages) = (to(self.course.page), self.course.lesson().map_or(0, |lesson| lesson.pages.len()));
        match self.course.next_lesson().map(|file| file.path.clone()) {
            _ if self.workspace.settings.mode != Mode::Lessons => {}
            _ if page < pages => self.course.turn_to(page, plays),
            Some(next) => self.open_lesson(|file| file.path == next),
            None => {}
        }
    }

    pub(super) fn write_lesson(&mut self) {
        if self.workspace.settings.mode == Mode::Lessons {
            self.switch(|app| {
                app.workspace
                    .add(Snippet { lesson: app.course.lesson().cloned(), ..Snippet::new(app.course.program.clone()) })
            });
        }
        self.workspace.snippet_mut().lesson.get_or_insert_with(|| Lesson::new(Program::default()));
    }

    /// The learner's version is kept as a snippet.
    pub(super) fn reset_lesson(&mut self) {
        let course = &mut self.course;
        if course.is_edited() {
            self.workspace.snippets.push(Snippet::new(course.program.clone()));
            let name = course.program.name.as_str();
            self.message = Some(crate::tr!(self.workspace.settings.lang(), "edit-kept", name = name).into());
        }
        course.program = course.lesson().map(|lesson| lesson.program.clone()).unwrap_or_default();
        course.arrival = Some(false);
    }

    pub(super) fn open_lesson(&mut self, is_wanted: impl Fn(&LessonFile) -> bool) {
        let Some(file) = self.course.files().find(|file| is_wanted(file)).cloned() else { return };
        self.switch(|app| {
            app.course = Course::opening(file, app.course.authors.take(), &mut app.workspace);
            app.workspace.settings.mode = Mode::Lessons;
        });
    }

    /// Once the run is there: finds the pages' steps, takes the playhead to the open one, and asks its question.
    pub(super) fn follow_course(&mut self) {
        let Self { course, run, player, side, workspace, .. } = self;
        run.with_trace(|trace| {
            if trace.outcome.is_none() || run.is_waiting() {
                return;
            }
            let is_lesson = workspace.settings.mode == Mode::Lessons;
            if course.steps.is_none() && is_lesson {
                course.steps = course.lesson().map(|lesson| page_steps(lesson, trace));
            }
            let step = course.steps.as_ref().and_then(|steps| *steps.get(course.page)?);
            if let (Some(plays), Some(step)) = (course.arrival.take_if(|_| is_lesson), step) {
                if plays {
                    player.tour_to(step, trace)
                } else {
                    player.jump(step)
                }
                side.tab = course.current_page().and_then(|page| Tab::of_focus(&page.highlight)).unwrap_or_default();
                side.selection = None;
            }
            let wants_question =
                if is_lesson { course.open_question().is_some() } else { workspace.settings.predict_first };
            let Some(orders) = run.orders().filter(|_| !course.is_asked) else { return };
            let quiz = match course.open_question() {
                _ if !is_lesson => Quiz::order(trace, orders).filter(|_| wants_question).inspect(|_| player.jump(0)),
                Some(question) => {
                    let (question, orders) = (question.clone(), orders.clone());
                    let ask = move |trace: &Trace, recorder: &Recorder| {
                        Quiz::new(&question, trace, step.unwrap_or(0), &orders, recorder)
                    };
                    let Some(quiz) = course.asking.get_or_insert_with(|| run.work_out(ask)).get() else { return };
                    quiz.clone()
                }
                None => None,
            };
            (course.attempt, course.is_asked) = (quiz.map(quiz::Attempt::new), true);
        });
    }
}

impl Course {
    fn turn_to(&mut self, page: usize, plays: bool) {
        // A question that was skipped is asked again on coming back.
        if page != self.page {
            self.answered.extend(self.attempt.as_ref().and_then(|attempt| attempt.verdict).map(|_| self.page));
            (self.attempt, self.is_asked, self.asking) = (None, false, None);
        }
        (self.page, self.arrival) = (page, Some(plays));
    }
}
