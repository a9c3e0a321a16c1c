//! The course: which lesson and page are open, and what they ask of the window.

mod answering;
mod attempt;
mod author;
mod authors;
mod band;
mod closing;
mod following;
mod homework;
mod markdown;
mod ordering;
mod path;
mod pointing;
mod practice;
mod strip;
mod verdict;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub use answering::Reply;
pub use author::Author;
pub use band::{band, band_height};
pub use closing::closing;
pub use homework::AskedQuestion;
pub use markdown::show as markdown;
pub use ordering::question_stage;
pub use pointing::{Pickable, pick_cards, pick_lines};
pub use practice::Practice;
pub use strip::{question_strip, task_height};

use super::player::Player;
use super::run::Background;
use super::store::{Mode, Settings, Snippet, Workspace};
use crate::lesson::{self, Focus, Lesson, LessonFile, Page, Question, Quiz};
use crate::program::Program;
use crate::scene::Part;
use crate::text::Lang;
use crate::trace::Direction;

pub struct Course {
    /// The lesson's program, as the learner may have edited it.
    pub program: Program,
    file: LessonFile,
    /// The file's lesson, with a program that prints this language.
    version: Option<(Lang, Lesson)>,
    page: usize,
    /// An author's file or folder, and the lessons in it.
    authors: Option<(PathBuf, Vec<LessonFile>)>,
    /// Each page's step, once the run is there.
    steps: Option<Vec<Option<u32>>>,
    /// How the playhead should get to the page: `true` plays there.
    arrival: Option<bool>,
    /// The other pages' questions that have been solved.
    answered: BTreeMap<usize, attempt::Attempt>,
    attempt: Option<attempt::Attempt>,
    /// Whether the question of this run has been made, or found impossible.
    is_asked: bool,
    /// Making a question can take more runs.
    asking: Option<Background<Option<Quiz>>>,
    /// The parts that the lesson's own program uses, worked out once it has been edited.
    own_parts: Option<Background<Vec<Part>>>,
    shows_myth: bool,
    /// These two are for the open page's exercise, and outlast edits of the code.
    hints: usize,
    has_seen_solution: bool,
    /// The learner's fix, while other pages explain the lesson's own code.
    fix: Option<Program>,
    /// An author is trying the lesson that they are writing.
    is_on_trial: bool,
    /// Past the last page.
    pub is_closing: bool,
    /// Where the course goes on after this puzzle.
    resume: Option<PathBuf>,
    drill: Option<practice::Drill>,
    /// In the playground, the learner acts for the event loop.
    pub is_the_loop: bool,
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
        let draft = workspace.lesson_drafts.get(&id).map(|draft| &draft.program);
        let version = file.lesson.as_ref().ok().map(|lesson| {
            let lang = draft.map_or(workspace.settings.lang(), |draft| lesson.language_of(draft));
            (lang, lesson.in_language(lang))
        });
        let program = draft.or(version.as_ref().map(|(_, lesson)| &lesson.program)).cloned().unwrap_or_default();
        let pages = file.lesson.as_ref().map_or(0, |lesson| lesson.pages.len());
        // A lesson that was read to its end starts again.
        let page = workspace
            .progress
            .pages
            .get(&id)
            .copied()
            .filter(|page| page + 1 < pages || (*page < pages && workspace.progress.lesson == id))
            .unwrap_or(0);
        let mut course = Self {
            program,
            file,
            version,
            page,
            authors,
            steps: None,
            arrival: Some(false),
            answered: BTreeMap::new(),
            attempt: None,
            is_asked: false,
            asking: None,
            own_parts: None,
            shows_myth: false,
            hints: 0,
            has_seen_solution: false,
            fix: None,
            is_on_trial: false,
            is_closing: false,
            resume: None,
            drill: None,
            is_the_loop: false,
        };
        if !course.is_for_fixing()
            && course.lesson().is_some_and(|it| it.questions().any(|(_, it)| !it.is_about_what_follows()))
        {
            course.set_fix_aside();
        }
        if course.is_for_trying() {
            course.program.actions.clear();
        }
        course
    }

    /// An edited program stays as it is.
    pub fn speak(&mut self, lang: Lang) {
        let is_other =
            self.version.as_ref().is_some_and(|(spoken, _)| *spoken != lang) && !self.is_edited() && self.fix.is_none();
        if let Some(lesson) = self.file.lesson.as_ref().ok().filter(|lesson| is_other && !lesson.words.is_empty()) {
            let lesson = lesson.in_language(lang);
            self.program = lesson.program.clone();
            (self.version, self.arrival) = (Some((lang, lesson)), Some(false));
            self.answered.clear();
            if self.is_for_trying() {
                self.program.actions.clear();
            }
        }
    }

    fn is_for_fixing(&self) -> bool {
        self.question().is_some_and(|question| !question.is_about_what_follows())
    }

    fn set_fix_aside(&mut self) {
        if let Some(own) = self.lesson().filter(|_| self.is_edited()).map(|lesson| lesson.program.clone()) {
            self.fix = Some(std::mem::replace(&mut self.program, own));
        }
    }

    /// Whether the open page lets the learner use the program's page.
    pub fn is_for_trying(&self) -> bool {
        self.current_page().is_some_and(|page| page.try_it)
    }

    /// Whether the program's page is the subject, with the diagram at its side.
    pub fn is_about_the_page(&self) -> bool {
        let needs_cards = |page: &Page| {
            matches!(page.question, Some(Question::BeTheLoop | Question::WhatRunsNext | Question::WhichQueue(_)))
        };
        self.lesson().is_some_and(|lesson| lesson.parts.len() == 1)
            || self.current_page().is_some_and(|page| {
                page.highlight.contains(&Focus::Page) && page.parts().count() == 0 && !needs_cards(page)
            })
    }

    /// The program without what the learner has done on a page for trying.
    fn scripted(&self) -> Program {
        let own = self.lesson().filter(|_| self.is_for_trying()).map(|lesson| &lesson.program.actions);
        Program { actions: own.unwrap_or(&self.program.actions).clone(), ..self.program.clone() }
    }

    pub fn key(&self) -> String {
        self.file.key()
    }

    pub fn lesson(&self) -> Option<&Lesson> {
        self.version.as_ref().map(|(_, lesson)| lesson)
    }

    /// With its `words` not yet put in.
    pub fn as_written(&self) -> Option<&Lesson> {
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

    /// Other than by the choice of an order.
    fn is_changed(&self) -> bool {
        self.lesson().is_some_and(|lesson| {
            lesson.program != Program { choices: lesson.program.choices.clone(), ..self.scripted() }
        })
    }

    /// Whether the run on screen is another of the program's orders than the one that the pages tell of.
    fn is_in_another_order(&self) -> bool {
        !self.is_changed() && self.lesson().is_some_and(|lesson| lesson.program.choices != self.program.choices)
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

    fn step_of(&self, page: usize) -> Option<u32> {
        *self.steps.as_ref()?.get(page)?
    }

    /// The open page, while the picture stands still at its moment.
    pub fn page_at(&self, mode: Mode, player: &Player) -> Option<&Page> {
        let is_there = self.step_of(self.page) == Some(player.step) && !player.is_moving();
        self.current_page().filter(|_| mode == Mode::Lessons && is_there && !self.is_in_another_order())
    }

    /// What the open page names, if `step` is its moment.
    pub fn names(&self, mode: Mode, step: u32, lang: Lang) -> Vec<String> {
        let page = self.current_page().filter(|_| mode == Mode::Lessons && self.step_of(self.page) == Some(step));
        page.map(|page| page.names(lang)).unwrap_or_default()
    }

    pub fn calls_for(&self, is_lesson: bool, focus: Focus) -> bool {
        is_lesson && self.current_page().is_some_and(|page| page.highlight.contains(&focus))
    }

    pub fn ever_calls_for(&self, focus: Focus) -> bool {
        self.lesson().is_some_and(|lesson| lesson.pages.iter().any(|page| page.highlight.contains(&focus)))
            || (focus == Focus::Page && self.is_for_trying())
    }

    /// The parts to show for a run that uses `used`, and those that a page points at. An edit adds only what it brings.
    pub fn parts(&self, used: &[Part]) -> (Vec<Part>, Vec<Part>) {
        let Some(lesson) = self.lesson() else { return (used.into(), Vec::new()) };
        let own = self.own_parts.as_ref().and_then(|parts| parts.get()).map_or(used, Vec::as_slice);
        let added = used.iter().filter(|part| lesson.parts.is_empty() || !own.contains(part));
        (lesson.parts.iter().chain(added).copied().collect(), lesson.pages.iter().flat_map(Page::parts).collect())
    }

    /// The next page, or the one before, if a move from `step` to `next` would reach its moment.
    pub fn page_within(&self, step: u32, next: Option<u32>, direction: Direction) -> Option<usize> {
        let page = if direction == Direction::Forward { self.page + 1 } else { self.page.checked_sub(1)? };
        let reaches = match (direction, self.step_of(page), next) {
            (Direction::Forward, Some(moment), Some(next)) => moment <= next,
            (Direction::Forward, None, Some(_)) => false,
            (Direction::Back, Some(moment), Some(next)) => moment >= next.min(step),
            _ => true,
        };
        reaches.then_some(page)
    }

    /// The step of the next question that the rest of the run would answer.
    pub fn horizon(&self, settings: &Settings) -> Option<u32> {
        let reach = self.attempt.as_ref().map_or(0, attempt::Attempt::reach);
        if self.attempt.as_ref().is_some_and(|attempt| attempt.is_the_loop() && attempt.is_open()) {
            return Some(reach);
        }
        let lesson =
            self.lesson().filter(|_| settings.mode == Mode::Lessons && !self.is_edited() && !self.is_for_trying())?;
        let asks = |(index, question): &(usize, &Question)| {
            let is_ahead = *index > self.page || (*index == self.page && self.is_secret(settings));
            is_ahead && !self.answered.contains_key(index) && question.is_about_what_follows()
        };
        lesson.questions().filter(asks).find_map(|(index, _)| self.step_of(index)).map(|step| step.max(reach))
    }

    /// An answered question leaves the stage and the strip to the run.
    pub fn make_way(&mut self) {
        let answered = self.attempt.iter_mut().filter(|it| !it.is_open() && !matches!(it.quiz, Quiz::Fix(_)));
        answered.for_each(|attempt| attempt.is_put_aside = true);
    }

    fn question(&self) -> Option<&Question> {
        self.current_page()?.question.as_ref()
    }

    /// What of the open question can be pointed at.
    pub fn pickables(&self, player: &Player) -> Vec<Pickable> {
        self.attempt.iter().filter(|_| !player.is_moving()).flat_map(|attempt| attempt.pickables(player.step)).collect()
    }

    pub fn awaits_text(&self) -> bool {
        let open = self.attempt.as_ref().filter(|attempt| !attempt.is_solved && !attempt.is_put_aside);
        open.and_then(attempt::Attempt::current).is_some_and(|round| round.ask == lesson::Ask::Typed)
    }

    pub fn is_secret(&self, settings: &Settings) -> bool {
        let is_open = self.attempt.as_ref().map_or(!self.is_asked, attempt::Attempt::is_open);
        is_open
            && match settings.mode {
                Mode::Lessons => self.question().is_some_and(Question::is_about_what_follows) && !self.is_for_trying(),
                Mode::Playground => settings.predict_first || self.is_the_loop,
            }
    }

    /// The run on screen has changed.
    pub fn forget_run(&mut self) {
        (self.steps, self.attempt, self.is_asked, self.asking) = (None, None, false, None);
    }

    pub fn store_in(&self, workspace: &mut Workspace) {
        let Some(lesson) = self.lesson().filter(|_| !self.key().is_empty()) else { return };
        let (id, progress) = (self.key(), &mut workspace.progress);
        progress.pages.insert(id.clone(), self.page);
        progress.titles.insert(id.clone(), lesson.title.en.clone());
        let is_own_answer =
            |attempt: &attempt::Attempt| attempt.is_solved && !attempt.is_revealed && !self.has_seen_solution;
        if workspace.settings.mode == Mode::Lessons && self.attempt.as_ref().is_some_and(is_own_answer) {
            progress.solved.entry(id.clone()).or_default().insert(self.page);
        }
        let is_solved = |(index, page): (usize, &Page)| {
            page.question.is_none() || progress.solved.get(&id).is_some_and(|pages| pages.contains(&index))
        };
        // A puzzle's later pages only explain it.
        let is_read = self.page + 1 == lesson.pages.len() || (lesson.practice && progress.solved.contains_key(&id));
        let is_finished = is_read && lesson.pages.iter().enumerate().all(is_solved);
        progress.finished.extend(is_finished.then(|| id.clone()));
        if let Some(edit) = self.is_edited().then(|| self.scripted()).or_else(|| self.fix.clone()) {
            let fresh = || Snippet { draft_of: Some(id.clone()), ..Snippet::new(Program::default()) };
            workspace.lesson_drafts.entry(id.clone()).or_insert_with(fresh).program = edit;
        } else {
            workspace.lesson_drafts.remove(&id);
        }
        workspace.progress.lesson = id;
    }
}
