//! Homework in the app: handing it out, a student's results, and the way from a class's results to a question.

use std::path::{Path, PathBuf};

use eframe::egui::Context;

use super::Course;
use crate::app::App;
use crate::app::dialogs::{ClassResults, Dialog, ExportPlan};
use crate::app::files::{Contents, Purpose};
use crate::app::store::{Document, Progress, Workspace, new_id};
use crate::export::Handout;
use crate::lesson::{Homework, Lesson, LessonFile, LessonResults, QuestionReport, QuestionResult, Report, Results};
use crate::text::Lang;
use crate::tr;

/// A question as results files know it.
#[derive(Clone, Debug, PartialEq)]
pub struct AskedQuestion {
    set: String,
    lesson: usize,
    lesson_id: String,
    page: usize,
}

impl AskedQuestion {
    pub fn new(report: &Report, question: &QuestionReport) -> Self {
        let lesson = report.students.iter().find_map(|results| results.lessons.get(question.lesson));
        let (set, lesson_id) = (report.students[0].set.clone(), lesson.map(|it| it.id.clone()).unwrap_or_default());
        Self { set, lesson: question.lesson, lesson_id, page: question.page }
    }
}

impl Course {
    /// The set that the open lesson is one of.
    pub fn homework(&self) -> Option<&Homework> {
        self.file.homework.as_ref().map(|(homework, _)| &**homework)
    }

    /// Where to go on with homework that has been left for another lesson.
    pub fn way_back_to_homework(&self, workspace: &Workspace) -> Option<PathBuf> {
        let parts = || self.files().filter(|file| file.homework.is_some() && self.homework().is_none());
        let part = parts().find(|file| !workspace.has_finished(file)).or_else(|| parts().last())?;
        workspace.progress.homework_file.as_ref().map(|_| part.path.clone())
    }
}

impl Progress {
    pub fn results(&self, homework: &Homework, lang: Lang) -> Results {
        let lesson = |(index, (id, lesson)): (usize, &(String, Lesson))| {
            let answers = self.first_answers.get(&homework.key(index));
            let question = |(page, _)| QuestionResult {
                page,
                title: lesson.pages[page].title.get(lang).into(),
                first: answers.and_then(|it| it.get(&page)).cloned(),
            };
            LessonResults {
                id: id.clone(),
                title: lesson.title.get(lang).into(),
                questions: lesson.questions().map(question).collect(),
            }
        };
        Results::new(homework, &self.student, &self.attempt, homework.lessons.iter().enumerate().map(lesson).collect())
    }
}

impl App {
    /// A snippet that is no lesson becomes a puzzle about its output.
    fn lesson_of(&self, document: &Document) -> Option<(String, Lesson)> {
        match document {
            Document::Lesson(key) => {
                let file = self
                    .course
                    .files()
                    .find(|file| file.key() == *key)
                    .cloned()
                    .unwrap_or_else(|| LessonFile::open(key.as_ref()));
                Some((file.id(), file.lesson.ok()?))
            }
            Document::Snippet(id) => {
                let snippet = self.workspace.snippets.iter().find(|snippet| snippet.id == *id)?;
                let (written, program) =
                    (snippet.lesson.clone().filter(|it| !it.pages.is_empty()), snippet.program.clone());
                Some((
                    id.clone(),
                    written.map_or_else(
                        || Lesson::asking_the_order(program.clone()),
                        |it| Lesson { program: program.clone(), ..it },
                    ),
                ))
            }
        }
    }

    pub(in crate::app) fn hand_out(&mut self, draft: usize, extension: &'static str) {
        let export = &self.workspace.settings.export;
        let Some(draft) = export.homework.get(draft) else { return };
        let Some(lessons) = draft.items.iter().map(|item| self.lesson_of(item)).collect() else {
            return self.say(tr!(self.lang(), "homework-has-gaps"));
        };
        let handout = Handout {
            set: Homework::new(&draft.title, lessons),
            is_homework: true,
            lang: export.lang.unwrap_or(self.lang()),
        };
        self.ask_where(self.output(Contents::Export(ExportPlan::Lessons(handout, extension))));
    }

    pub(in crate::app) fn introduce_homework(&mut self) {
        let is_begun = self.course.files().any(|file| self.workspace.progress.first_answers.contains_key(&file.key()));
        if let Some(homework) = self.course.homework().filter(|_| self.message.is_none() && !is_begun) {
            let words = tr!(self.lang(), "homework-intro", title = &homework.title, count = homework.lessons.len());
            self.dialog = Some(Dialog::Homework(format!("{words}\n\n{}", tr!(self.lang(), "is-practice"))));
        }
    }

    /// If that is what the window was closed on. Otherwise it is kept at hand, once begun and until it is handed in.
    pub(in crate::app) fn resume_homework(&mut self) {
        let (progress, mode) = (&self.workspace.progress, self.workspace.settings.mode);
        let Some(path) = progress.homework_file.clone().filter(|path| path.exists()) else { return };
        if progress.lesson.starts_with(Homework::KEY_PREFIX) {
            self.open_path(&path);
            self.workspace.settings.mode = mode;
        } else {
            let files = crate::lesson::read_lessons(&path);
            let is_begun = files.iter().any(|file| progress.first_answers.contains_key(&file.key()));
            self.course.authors = self.course.authors.take().or(is_begun.then_some((path, files)));
        }
    }

    pub(in crate::app) fn show_homework_summary(&mut self) {
        let last = self.course.files().filter(|file| file.homework.is_some()).last().map(|file| file.path.clone());
        self.open_lesson(|file| Some(&file.path) == last.as_ref());
        self.course.is_closing = true;
    }

    pub(in crate::app) fn save_results(&mut self) {
        let (Some(homework), lang, progress) = (self.course.homework(), self.lang(), &mut self.workspace.progress)
        else {
            return;
        };
        if progress.attempt.is_empty() {
            progress.attempt = new_id();
        }
        let (results, name) = (progress.results(homework, lang), crate::files::as_file_name(&progress.student));
        let output = self.output(Contents::Other(results.to_json().into(), Results::EXTENSION));
        self.files.ask(Purpose::Write(output), Path::new(&format!("{name}.{}", Results::EXTENSION)));
    }

    /// Shows those that are open already, or asks for more.
    pub(in crate::app) fn open_results(&mut self) {
        match self.results.is_empty() || matches!(self.dialog, Some(Dialog::Results(_))) {
            true => self.files.ask(Purpose::OpenResults, Path::new("")),
            false => self.show_results(),
        }
    }

    /// A folder stands for the results files in it.
    pub(in crate::app) fn add_results(&mut self, path: &Path) {
        let inside = path
            .read_dir()
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path())
            .filter(|path| Results::is_results_path(path));
        let new: Vec<PathBuf> =
            inside.chain((!path.is_dir()).then(|| path.into())).filter(|path| !self.results.contains(path)).collect();
        self.results.extend(new);
        self.show_results();
    }

    pub(in crate::app) fn show_results(&mut self) {
        self.dialog = Some(Dialog::Results(ClassResults { report: Report::read(&self.results) }));
    }

    pub(in crate::app) fn save_table(&self) {
        let output = self.output(Contents::Other(Report::read(&self.results).to_csv(self.lang()), "csv"));
        self.files.ask(Purpose::Write(output), Path::new("results.csv"));
    }

    /// As it was handed out. A lesson of the same name may have been edited since, unless it is a built-in one.
    pub(in crate::app) fn present_question(
        &mut self,
        AskedQuestion { set, lesson, lesson_id, page }: &AskedQuestion,
        context: &Context,
    ) {
        let open = self.course.files().find_map(|file| file.homework.as_ref().filter(|(it, _)| it.id == *set));
        let homework = open.map(|(it, _)| Homework::clone(it)).or_else(|| self.store.homework(set));
        let handed_out = homework.and_then(|it| it.lessons.into_iter().nth(*lesson)).map(|(_, lesson)| lesson);
        let found = handed_out.or_else(|| Some(crate::lesson::built_in_by_id(lesson_id)?.1.clone()));
        let Some(lesson) = found.filter(|lesson| *page < lesson.pages.len()) else {
            return self.say(tr!(self.lang(), "open-the-homework"));
        };
        self.open_made_up(LessonFile::made_up(lesson));
        self.turn_page(|_| *page, false);
        if self.presenting.is_none() {
            self.toggle_presenting(context);
        }
        self.presenting.iter_mut().for_each(|presenting| presenting.is_from_results = true);
    }
}
