//! Turning a lesson's pages, and taking the playhead along.

use super::{Course, Practice, attempt::Attempt};
use crate::app::App;
use crate::app::dialogs::Dialog;
use crate::app::player::Landing;
use crate::app::store::{Mode, Snippet};
use crate::lesson::{Lesson, LessonFile, Ordering, Question, Quiz, page_steps};
use crate::program::Program;
use crate::scene::Part;
use crate::simulator::Recorder;
use crate::trace::Trace;

/// How often the playground lets the learner act for the loop.
const MOST_ROUNDS: usize = 50;

impl App {
    /// Past the last page comes the closing, and then a puzzle or the next lesson.
    pub(in crate::app) fn turn_page(&mut self, to: impl FnOnce(usize) -> usize, plays: bool) {
        let course = &mut self.course;
        let pages = course.lesson().map_or(0, |lesson| lesson.pages.len());
        let page = to(if course.is_closing { pages } else { course.page });
        let has_order = self.presenting.is_some() && !self.workspace.settings.running_order.is_empty();
        let puzzle = course.puzzle().filter(|_| self.presenting.is_none()).map(|(file, _)| file.path.clone());
        match (course.next_lesson().map(|file| file.path.clone()), puzzle, course.drill.clone()) {
            _ if self.workspace.settings.mode != Mode::Lessons => {}
            _ if page < pages => course.turn_to(page, plays),
            _ if page == pages && course.has_closing() => {
                course.is_closing = true;
                self.player.finish_tour();
            }
            (.., Some(drill)) if drill.is_over() => self.practise(Practice::Endless),
            (.., Some(drill)) => self.next_drill(drill),
            _ if has_order => self.neighbour(1).iter().for_each(|next| self.start_document(next)),
            (next, Some(puzzle), _) => {
                self.open_lesson(|file| file.path == puzzle);
                self.course.turn_to(0, false);
                self.course.resume = next;
            }
            (Some(next), ..) => self.open_lesson(|file| file.path == next),
            (None, ..) if course.is_on_trial => self.switch(|app| app.workspace.settings.mode = Mode::Playground),
            (None, ..) => self.dialog = Some(Dialog::course(false)),
        }
    }

    /// A lesson's program is copied to the playground for it.
    pub(in crate::app) fn toggle_being_the_loop(&mut self) {
        if self.workspace.settings.mode == Mode::Lessons {
            self.switch(|app| app.workspace.add(Snippet::new(app.course.program.clone())));
        }
        self.course.is_the_loop ^= true;
        self.course.forget_run();
    }

    pub(in crate::app) fn try_lesson(&mut self) {
        let snippet = self.workspace.snippet();
        if let Some(lesson) = snippet.lesson.clone() {
            self.open_made_up(LessonFile::made_up(Lesson { program: snippet.program.clone(), ..lesson }));
            self.course.is_on_trial = true;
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

    /// The learner's version of a lesson's code becomes a snippet, before something replaces it.
    pub(super) fn keep_edit(&mut self) {
        if self.course.is_edited() {
            self.workspace.snippets.push(Snippet::new(self.course.program.clone()));
            let name = self.course.program.name.as_str();
            self.message = Some(crate::tr!(self.lang(), "edit-kept", name = name).into());
        }
    }

    pub(in crate::app) fn reset_lesson(&mut self) {
        if !self.course.is_solution() {
            self.keep_edit();
        }
        let course = &mut self.course;
        course.program = course.lesson().map(|lesson| lesson.program.clone()).unwrap_or_default();
        (course.arrival, course.has_seen_solution) = (Some(false), false);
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
        course.speak(workspace.settings.lang());
        // A lesson keeps one edit, so another one moves the fix to the playground.
        let is_edited = course.is_edited();
        workspace.snippets.extend(course.fix.take_if(|_| is_edited).map(Snippet::new));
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
            if is_lesson && course.is_for_trying() && course.arrival.take().is_some() {
                player.landing = Landing::Play;
                side.forget_closing();
            }
            // A page that idles goes round in time too, so that a click never has much to record again.
            if is_lesson && course.is_for_trying() && player.step == trace.last_step() {
                let rewound = |time_ns: u64| {
                    Some(trace.film.unrepeated(time_ns)).filter(|it| *it >= trace.step(trace.last_step()).time_ns)
                };
                player.time_ns = player.time_ns.map(|time_ns| rewound(time_ns).unwrap_or(time_ns));
            }
            if let (Some(plays), Some(step)) = (course.arrival.take_if(|_| is_lesson), step) {
                // It goes on from where the learner has stepped to, if that is on the way.
                let from = course
                    .way_here()
                    .map_or(step, |(from, to)| if (from..=to).contains(&player.step) { player.step } else { from });
                player.tour(if plays { from } else { step }, step, trace);
                side.forget_closing();
                *selection = None;
            }
            // The loop's first decision can lie ahead of where the game was started.
            let decision = course.attempt.as_ref().filter(|it| it.is_the_loop() && it.is_open()).map(Attempt::reach);
            if let Some(decision) = decision.filter(|step| *step != player.step && !player.is_moving()) {
                player.tour(if is_lesson { player.step } else { 0 }, decision, trace);
            }
            let Some(orders) = run.orders().filter(|_| !course.is_asked) else { return };
            let (question, is_the_loop) =
                (course.question().filter(|_| is_lesson).cloned(), course.is_the_loop && !is_lesson);
            let quiz = if question.is_some() || is_the_loop {
                let orders = orders.clone();
                let ask = move |trace: &Trace, recorder: &Recorder| match question {
                    Some(question) => Quiz::new(&question, trace.seek(step.unwrap_or(0)), &orders, recorder),
                    None => Quiz::be_the_loop(trace.seek(0), MOST_ROUNDS, &orders, recorder),
                };
                let Some(quiz) = course.asking.get_or_insert_with(|| run.work_out(ask)).get().cloned() else { return };
                let page = course.current_page().filter(|_| is_lesson);
                quiz.map(|quiz| quiz.foreseeing(page.map_or(&[], |page| &page.mistakes)))
            } else {
                let ordering =
                    Ordering::of_first_lines(trace, orders).filter(|_| !is_lesson && workspace.settings.predict_first);
                ordering.inspect(|_| player.jump(0)).map(Quiz::Order)
            };
            (course.attempt, course.is_asked) = (quiz.map(Attempt::new), true);
        });
    }
}

impl Course {
    fn turn_to(&mut self, page: usize, plays: bool) {
        // From one page for trying to the next, the learner's page runs on.
        let runs_on = (self.is_for_trying() && self.lesson().is_some_and(|lesson| lesson.pages[page].try_it))
            .then(|| (self.program.actions.clone(), self.arrival));
        if page != self.page {
            // A question that was not solved is asked again on coming back.
            let left = self.attempt.take().filter(|attempt| attempt.is_solved);
            self.answered.extend(left.map(|attempt| (self.page, attempt)));
            self.attempt = self.answered.get(&page).cloned().filter(|_| !self.is_edited());
            (self.is_asked, self.asking) = (self.attempt.is_some(), None);
            if self.is_solution() {
                self.program.source = self.lesson().map(|lesson| lesson.program.source.clone()).unwrap_or_default();
            }
            if self.is_for_fixing() {
                self.set_fix_aside();
            }
            (self.program, self.hints, self.has_seen_solution) = (self.scripted(), 0, false);
        }
        if self.is_in_another_order() {
            self.program.choices = self.lesson().map(|lesson| lesson.program.choices.clone()).unwrap_or_default();
        }
        (self.page, self.arrival, self.shows_myth, self.is_closing) = (page, Some(plays), false, false);
        let is_wanted = self.is_for_fixing() && !self.is_edited();
        if let Some(fix) = self.fix.take_if(|_| is_wanted) {
            self.program = fix;
        }
        if self.is_for_trying() {
            (self.program.actions, self.arrival) = runs_on.unwrap_or((Vec::new(), self.arrival));
        }
    }

    /// Whether the code is the worked solution that was shown, and so none of the learner's work.
    pub(super) fn is_solution(&self) -> bool {
        let is_it =
            matches!(self.question(), Some(Question::MakeItPrint { solution, .. }) if *solution == self.program.source);
        is_it && self.has_seen_solution
    }

    /// The steps of the page before and of this one, if anything happens between them.
    pub(super) fn way_here(&self) -> Option<(u32, u32)> {
        let (from, to) =
            (self.page.checked_sub(1).map_or(Some(0), |page| self.step_of(page))?, self.step_of(self.page)?);
        (from < to).then_some((from, to))
    }
}
