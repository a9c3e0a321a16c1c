//! Turning a lesson's pages, and taking the playhead along.

use super::{Course, attempt::Attempt};
use crate::app::App;
use crate::app::store::{Mode, Snippet};
use crate::lesson::{Lesson, LessonFile, Quiz, page_steps};
use crate::program::Program;
use crate::scene::Part;
use crate::simulator::Recorder;
use crate::trace::Trace;

impl App {
    /// Past the last page comes the next lesson.
    pub(in crate::app) fn turn_page(&mut self, to: impl FnOnce(usize) -> usize, plays: bool) {
        let (page, pages) = (to(self.course.page), self.course.lesson().map_or(0, |lesson| lesson.pages.len()));
        let has_order = self.presenting.is_some() && !self.workspace.settings.running_order.is_empty();
        match self.course.next_lesson().map(|file| file.path.clone()) {
            _ if self.workspace.settings.mode != Mode::Lessons => {}
            _ if page < pages => self.course.turn_to(page, plays),
            _ if has_order => self.neighbour(1).iter().for_each(|next| self.start_document(next)),
            Some(next) => self.open_lesson(|file| file.path == next),
            None => {}
        }
    }

    /// Plays the way from the page before again.
    pub(in crate::app) fn replay(&mut self) {
        if let Some((from, to)) = self.course.way_here().filter(|_| self.workspace.settings.mode == Mode::Lessons) {
            self.run.with_trace(|trace| self.player.tour(from, to, trace));
        }
    }

    pub(in crate::app) fn write_lesson(&mut self) {
        if self.workspace.settings.mode == Mode::Lessons {
            self.switch(|app| {
                app.workspace
                    .add(Snippet { lesson: app.course.lesson().cloned(), ..Snippet::new(app.course.program.clone()) })
            });
        }
        self.workspace.snippet_mut().lesson.get_or_insert_with(|| Lesson::new(Program::default()));
    }

    /// The learner's version is kept as a snippet.
    pub(in crate::app) fn reset_lesson(&mut self) {
        let course = &mut self.course;
        if course.is_edited() {
            self.workspace.snippets.push(Snippet::new(course.program.clone()));
            let name = course.program.name.as_str();
            self.message = Some(crate::tr!(self.workspace.settings.lang(), "edit-kept", name = name).into());
        }
        course.program = course.lesson().map(|lesson| lesson.program.clone()).unwrap_or_default();
        course.arrival = Some(false);
    }

    pub(in crate::app) fn open_lesson(&mut self, is_wanted: impl Fn(&LessonFile) -> bool) {
        let Some(file) = self.course.files().find(|file| is_wanted(file)).cloned() else { return };
        self.switch(|app| {
            app.course = Course::opening(file, app.course.authors.take(), &mut app.workspace);
            app.workspace.settings.mode = Mode::Lessons;
        });
    }

    /// Once the run is there: finds the pages' steps, takes the playhead to the open one, and asks its question.
    pub(in crate::app) fn follow_course(&mut self) {
        let Self { course, run, player, side, selection, workspace, .. } = self;
        if let Some(own) =
            course.lesson().filter(|_| course.own_parts.is_none() && course.is_changed()).map(|it| it.program.clone())
        {
            course.own_parts = Some(run.work_out(move |_, recorder| Part::used_by(&recorder.record(&own))));
        }
        run.with_trace(|trace| {
            if trace.outcome.is_none()
                || run.is_waiting()
                || (workspace.settings.mode == Mode::Lessons && run.is_outdated(&course.program))
            {
                return;
            }
            let is_lesson = workspace.settings.mode == Mode::Lessons;
            if course.steps.is_none() && is_lesson {
                course.steps = course.lesson().map(|lesson| page_steps(lesson, trace));
            }
            let step = course.step_of(course.page);
            if let (Some(plays), Some(step)) = (course.arrival.take_if(|_| is_lesson), step) {
                // It goes on from where the learner has stepped to, if that is on the way.
                let from = course
                    .way_here()
                    .map_or(step, |(from, to)| if (from..=to).contains(&player.step) { player.step } else { from });
                player.tour(if plays { from } else { step }, step, trace);
                side.forget_closing();
                *selection = None;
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
            (course.attempt, course.is_asked) = (quiz.map(Attempt::new), true);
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
        if self.is_in_another_order() {
            self.program.choices = self.lesson().map(|lesson| lesson.program.choices.clone()).unwrap_or_default();
        }
        (self.page, self.arrival, self.shows_myth) = (page, Some(plays), false);
    }

    /// The steps of the page before and of this one, if anything happens between them.
    pub(super) fn way_here(&self) -> Option<(u32, u32)> {
        let (from, to) =
            (self.page.checked_sub(1).map_or(Some(0), |page| self.step_of(page))?, self.step_of(self.page)?);
        (from < to).then_some((from, to))
    }
}
