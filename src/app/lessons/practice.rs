//! Made-up puzzles, one after another: without end, or an interview round of ten.

use super::Course;
use crate::app::App;
use crate::app::store::{Mode, Workspace};
use crate::lesson::{self, Feedback, LessonFile, Standing, Text};
use crate::tr;
use crate::trace::Rule;

const INTERVIEW_LENGTH: usize = 10;
/// What someone who has had no lesson yet is asked about.
const FIRST_RULES: [Rule; 3] = [Rule::InOrder, Rule::RunToEnd, Rule::FirstInFirstOut];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Practice {
    Endless,
    Interview,
    OneRule(Rule),
}

#[derive(Clone)]
pub struct Drill {
    pub kind: Practice,
    /// For each puzzle so far, its rule or the one that was broken, and whether the first answer was right.
    pub results: Vec<(Rule, Option<bool>)>,
}

impl Drill {
    pub fn note(&mut self, feedback: &Feedback) {
        if let Some(last @ (_, None)) = self.results.last_mut() {
            *last = (feedback.rule.unwrap_or(last.0), Some(feedback.is_right));
        }
    }

    pub fn is_over(&self) -> bool {
        self.kind == Practice::Interview && self.results.len() == INTERVIEW_LENGTH
    }

    fn next_rule(&self, known: &[Rule], workspace: &Workspace, random: &mut fastrand::Rng) -> Option<Rule> {
        let asked = |rule: &Rule| self.results.iter().filter(|(other, _)| other == rule).count();
        let is_repeat = |rule: &Rule| self.results.last().is_some_and(|last| *last == (*rule, Some(true)));
        match self.kind {
            Practice::OneRule(rule) => Some(rule),
            // It warms up on the rules that have no hard puzzles.
            Practice::Interview => {
                known.iter().copied().min_by_key(|rule| (asked(rule), lesson::has_hard_drills(*rule), random.u32(..)))
            }
            Practice::Endless => {
                let rules: Vec<Rule> = known.iter().copied().filter(|rule| !is_repeat(rule)).collect();
                workspace.progress.mastery.draw(&rules, random)
            }
        }
    }
}

/// An interview asks about all of a browser's rules, taught or not.
fn known_rules(workspace: &Workspace, kind: Practice) -> Vec<Rule> {
    let is_known = |rule: &Rule| {
        let teacher = lesson::teacher_of(*rule);
        FIRST_RULES.contains(rule)
            || workspace.progress.mastery.standing(*rule) != Standing::Untried
            || teacher.is_some_and(|(file, lesson)| {
                workspace.has_finished(file)
                    || (kind == Practice::Interview && lesson.program.host != Some(crate::program::Host::Node))
            })
    };
    lesson::drilled_rules().into_iter().filter(is_known).collect()
}

impl App {
    pub(in crate::app) fn practise(&mut self, kind: Practice) {
        self.next_drill(Drill { kind, results: Vec::new() });
    }

    pub(super) fn next_drill(&mut self, mut drill: Drill) {
        let (known, random) = (known_rules(&self.workspace, drill.kind), &mut fastrand::Rng::new());
        let Some(rule) = drill.next_rule(&known, &self.workspace, random) else { return };
        let wants_hard =
            drill.kind == Practice::Interview || self.workspace.progress.mastery.standing(rule) == Standing::Mastered;
        let Some(mut lesson) = lesson::drill(rule, &known, wants_hard, random) else { return };
        drill.results.push((rule, None));
        let (is_interview, number) = (drill.kind == Practice::Interview, drill.results.len());
        lesson.chapter = Text::from_fn(|lang| tr!(lang, if is_interview { "interview" } else { "endless" }));
        lesson.title = Text::from_fn(|lang| match is_interview {
            true => tr!(lang, "question-of", number = number, all = INTERVIEW_LENGTH),
            false => tr!(lang, "question-number", number = number),
        });
        if self.course.drill.is_some() {
            self.keep_edit();
        }
        self.open_made_up(LessonFile::made_up(lesson));
        self.course.drill = Some(drill);
    }

    pub(super) fn open_made_up(&mut self, file: LessonFile) {
        self.switch(|app| {
            app.course = Course::opening(file, app.course.authors.take(), &mut app.workspace);
            app.workspace.settings.mode = Mode::Lessons;
        });
    }
}
