//! What an answer does: to the attempt, to the playhead, and to what the learner is known to master.

use crate::app::App;
use crate::app::store::Mode;
use crate::lesson::{Feedback, FirstAnswer, Mark, Question, Quiz, Round};
use crate::tr;
use crate::trace::Rule;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reply {
    Pick(usize),
    /// The learner has carried the card to the stack, so it need not travel there.
    Drop(usize),
    /// A digit key, which means a line's own number where lines are picked.
    Digit(u32),
    /// Hands in what has been typed, or the edited code.
    Check,
    TryAgain,
    Watch,
    Reveal,
    Hint,
    LookAround,
}

impl App {
    pub(in crate::app) fn reply(&mut self, reply: Reply) {
        let (lang, is_lesson) = (self.lang(), self.workspace.settings.mode == Mode::Lessons);
        let Self { course, run, player, .. } = self;
        let (asked_at, question) = (course.step_of(course.page).filter(|_| is_lesson), course.question().cloned());
        let Some(attempt) = &mut course.attempt else { return };
        let asked_at = attempt.current().map(|round| round.asked_at).or(asked_at).unwrap_or(0);
        let feedback = run.with_trace(|trace| match (reply, &attempt.quiz) {
            (Reply::Pick(_) | Reply::Drop(_) | Reply::Digit(_), _) if player.is_touring() || attempt.is_put_aside => {
                None
            }
            (Reply::Pick(option) | Reply::Drop(option), _) => attempt.pick(option, trace),
            (Reply::Digit(digit), _) => attempt.pick(keyed_offer(attempt.current(), digit)?, trace),
            (Reply::Check, Quiz::Fix(_)) if run.is_stale() => Some(Feedback::does_not_run()),
            (Reply::Check, Quiz::Fix(fix)) => Some(fix.judge(trace)),
            (Reply::Check, _) if attempt.typed.trim().is_empty() => None,
            (Reply::Check, _) => Some(attempt.current()?.judge_typed(&attempt.typed)),
            (Reply::Reveal, _) => attempt.reveal(trace, lang),
            (Reply::Watch, _) => {
                let way = attempt.feedback.as_ref()?.watch.clone()?;
                attempt.is_put_aside = matches!(attempt.quiz, Quiz::Order(_));
                player.tour(*way.start(), *way.end(), trace);
                None
            }
            (Reply::TryAgain | Reply::Hint | Reply::LookAround, _) => None,
        });
        match (reply, question) {
            (Reply::TryAgain, _) => {
                attempt.try_again();
                player.jump(asked_at);
            }
            (Reply::LookAround, _) => attempt.is_put_aside = true,
            (Reply::Hint, _) => (course.hints, attempt.feedback) = (course.hints + 1, None),
            (Reply::Reveal, Some(Question::MakeItPrint { solution, .. })) => {
                if self.course.homework().is_some() {
                    let seen = FirstAnswer {
                        is_right: false,
                        key: "solution".into(),
                        text: tr!(lang, "saw-solution"),
                        rule: None,
                    };
                    let answers = self.workspace.progress.first_answers.entry(self.course.key()).or_default();
                    answers.entry(self.course.page).or_insert(seen);
                }
                self.keep_edit();
                (self.course.program.source, self.course.has_seen_solution) = (solution, true);
            }
            _ => {}
        }
        feedback.into_iter().for_each(|feedback| self.conclude(feedback, matches!(reply, Reply::Drop(_))));
    }

    fn conclude(&mut self, feedback: Feedback, is_carried: bool) {
        let Self { course, run, player, workspace, .. } = self;
        let (key, is_homework) =
            (course.key(), course.homework().is_some() && workspace.settings.mode == Mode::Lessons);
        let (is_untouched, Some(attempt)) = (!course.is_edited(), &mut course.attempt) else { return };
        let given = run.with_trace(|trace| attempt.given(&feedback, trace, workspace.settings.lang()));
        let round = attempt.current().cloned();
        // Code that has not been changed, or does not run, is no answer yet.
        if matches!(attempt.quiz, Quiz::Fix(_)) && !feedback.is_right && (is_untouched || run.is_stale()) {
            return attempt.feedback = Some(feedback);
        }
        let is_own_first = attempt.conclude(feedback.clone()) && !attempt.is_revealed;
        if is_homework && is_own_first && !course.has_seen_solution && (attempt.is_solved || !feedback.is_right) {
            workspace.progress.first_answers.entry(key).or_default().entry(course.page).or_insert(given);
        }
        let (horizon, Some(attempt)) = (course.horizon(&workspace.settings), &course.attempt) else { return };
        let known = run.with_trace(|trace| {
            match (&round, &feedback.watch) {
                (Some(round), _) if feedback.is_right => {
                    // It plays no further than a later question.
                    let to = if attempt.is_solved { round.shown_at } else { attempt.reach() }
                        .min(horizon.unwrap_or(u32::MAX));
                    player.tour(if is_carried { round.shown_at } else { round.asked_at }, to, trace)
                }
                (Some(round), _) => player.jump(round.asked_at),
                (None, Some(way)) => player.jump(*way.end()),
                (None, None) if matches!(attempt.quiz, Quiz::Fix(_)) => player.seek(trace.last_step()),
                (None, None) => {}
            }
            match &attempt.quiz {
                Quiz::Order(ordering) => ordering.rules(trace),
                _ => round.map(|round| round.rules()).unwrap_or_default(),
            }
        });
        if is_own_first && self.presenting.is_none() {
            self.note_first_answer(&feedback, known);
        }
    }

    /// `known` are the rules that the question turns on.
    fn note_first_answer(&mut self, feedback: &Feedback, known: Vec<Rule>) {
        let (course, progress) = (&mut self.course, &mut self.workspace.progress);
        let is_lesson = self.workspace.settings.mode == Mode::Lessons;
        let is_fix = course.is_for_fixing();
        let taught = course.lesson().filter(|_| is_lesson).map(|lesson| lesson.teaches.clone()).unwrap_or_default();
        // An answer that has been given before, or for code of one's own in a lesson, shows nothing.
        let is_stale = is_lesson
            && (progress.solved.get(&course.key()).is_some_and(|pages| pages.contains(&course.page))
                || if is_fix { course.has_seen_solution } else { course.is_edited() });
        let rules = match feedback.is_right {
            true if is_stale => Vec::new(),
            true if known.is_empty() && course.attempt.as_ref().is_some_and(|it| !it.is_the_loop()) => taught,
            true => known,
            false if is_fix => Vec::new(),
            false => Vec::from_iter(feedback.rule),
        };
        rules.into_iter().for_each(|rule| progress.mastery.note(rule, feedback.is_right));
        course.drill.iter_mut().filter(|_| is_lesson).for_each(|drill| drill.note(feedback));
    }
}

fn keyed_offer(round: Option<&Round>, digit: u32) -> Option<usize> {
    match round.filter(|round| round.ask == crate::lesson::Ask::Line) {
        Some(round) => round.offers.iter().position(|offer| offer.mark == Some(Mark::Line(digit))),
        None => Some(digit as usize - 1),
    }
}
