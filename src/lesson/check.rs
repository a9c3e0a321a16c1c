//! Runs a lesson, and verifies everything that its pages say about the run.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use super::moment::Subject;
use super::{Claim, Lesson, Page, Question, Quiz, Text, page_steps};
use crate::program::Program;
use crate::scene::{Diagram, LESSON_AREA, Theme, View};
use crate::simulator::{Orders, Recorder, search_orders};
use crate::text::Lang;
use crate::tr;
use crate::trace::*;

#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub line: usize,
    pub kind: FaultKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum FaultKind {
    /// Why the file could not be read, in each language.
    Unreadable(Text),
    Format(String),
    Version(u32),
    NoPages,
    Translation(Lang),
    Run(Text),
    Moment(String),
    Claim {
        claim: String,
        step: u32,
        actual: String,
    },
    /// The page names something that a small window has no room for.
    Folded(String),
    Question(String),
    Solution(String),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Strictness {
    BothLanguages,
    /// Each language that the title has must be there throughout.
    OneLanguage,
}

impl Fault {
    /// `name:line: cause`
    pub fn describe(&self, file: &str, lang: Lang) -> String {
        let cause = match &self.kind {
            FaultKind::Unreadable(message) => return message.get(lang).into(),
            FaultKind::Format(detail) => tr!(lang, "fault-format", detail = detail),
            FaultKind::Version(version) => tr!(lang, "fault-version", version = *version),
            FaultKind::NoPages => tr!(lang, "fault-no-pages"),
            FaultKind::Translation(missing) => tr!(lang, "fault-translation", language = crate::text::slug(missing)),
            FaultKind::Run(detail) => tr!(lang, "fault-run", detail = detail.get(lang)),
            FaultKind::Moment(moment) => tr!(lang, "fault-moment", moment = moment),
            FaultKind::Claim { claim, step, actual } => {
                tr!(lang, "fault-claim", claim = claim, step = *step, actual = actual)
            }
            FaultKind::Folded(name) => tr!(lang, "fault-folded", name = name),
            FaultKind::Question(question) => tr!(lang, "fault-question", question = question),
            FaultKind::Solution(actual) => tr!(lang, "fault-solution", actual = actual),
        };
        format!("{file}:{}: {cause}", self.line)
    }
}

/// `text` is the lesson's file, in which faults are located.
pub fn check(lesson: &Lesson, text: &str, strictness: Strictness, recorder: &Recorder) -> Vec<Fault> {
    let languages: Vec<Lang> = Lang::ALL
        .into_iter()
        .filter(|lang| strictness == Strictness::BothLanguages || !lesson.title.exact(*lang).is_empty())
        .collect();
    let untranslated = |texts: Vec<&Text>| {
        let is_missing =
            |lang: &&Lang| texts.iter().any(|text| text.exact(**lang).is_empty() && !text.get(**lang).is_empty());
        languages.iter().filter(is_missing).map(|lang| FaultKind::Translation(*lang)).collect::<Vec<_>>()
    };
    let mut faults: Vec<Fault> = untranslated(vec![&lesson.chapter, &lesson.title, &lesson.goal])
        .into_iter()
        .map(|kind| Fault { line: 1, kind })
        .collect();
    let trace = recorder.record(&lesson.program);
    // A lesson may be about a program that never ends.
    if !matches!(trace.outcome, Some(Outcome::Finished { .. } | Outcome::Listening | Outcome::Stopped(_))) {
        let line = key_lines(text, "source").next().unwrap_or(1);
        faults
            .push(Fault { line, kind: FaultKind::Run(Text::from_fn(|lang| lang.problem(&trace).unwrap_or_default())) });
        return faults;
    }
    let orders = LazyCell::new(|| search_orders(recorder, &lesson.program, || true));
    let diagram = Diagram::fitted(&trace, &lesson.parts_for(&trace), LESSON_AREA);
    let lines = key_lines(text, "at").chain(std::iter::repeat(1));
    for ((page, step), line) in lesson.pages.iter().zip(page_steps(lesson, &trace)).zip(lines) {
        let mut kinds = untranslated([&page.title, &page.text].into_iter().chain(&page.myth).collect());
        match step {
            None => kinds.push(FaultKind::Moment(format!("{:?}", page.at))),
            Some(step) => {
                let false_claims = page.claims.iter().filter_map(|claim| {
                    Some((claim, contradiction(claim, trace.follow(step), &|| orders.orders.len())?))
                });
                kinds.extend(false_claims.map(|(claim, actual)| FaultKind::Claim {
                    claim: format!("{claim:?}"),
                    step,
                    actual,
                }));
                kinds.extend(folded_names(page, &diagram, trace.follow(step)).map(FaultKind::Folded));
                kinds.extend(
                    page.question
                        .iter()
                        .filter_map(|question| question_fault(question, trace.follow(step), &orders, recorder)),
                );
            }
        }
        faults.extend(kinds.into_iter().map(|kind| Fault { line, kind }));
    }
    faults
}

fn folded_names(page: &Page, diagram: &Diagram, at: Snapshot) -> impl Iterator<Item = String> {
    let folded =
        |lang: Lang| diagram.scene(at, View { named: &page.names(lang), ..View::new(&Theme::DARK, lang) }).folded_names;
    Lang::ALL.into_iter().flat_map(folded).collect::<BTreeSet<_>>().into_iter()
}

/// The lines on which `key:` is given.
fn key_lines<'t>(text: &'t str, key: &'t str) -> impl Iterator<Item = usize> + 't {
    let starts_field =
        move |at: &usize| text[at + key.len()..].starts_with(':') && text[..*at].trim_end().ends_with([',', '(']);
    text.match_indices(key).map(|(at, _)| at).filter(starts_field).map(|at| text[..at].matches('\n').count() + 1)
}

/// What is so instead, if the claim is false.
fn contradiction(claim: &Claim, at: Snapshot, count_orders: &dyn Fn() -> usize) -> Option<String> {
    let trace = at.trace;
    let queued = |queue: Queue| at.queue(queue).map(|job| Subject::Card(trace.job_card(job))).collect::<Vec<_>>();
    let (names, subjects) = match claim {
        Claim::Console(lines) => {
            return Some(at.stdout_lines()).filter(|actual| actual != lines).map(|actual| format!("{actual:?}"));
        }
        Claim::Clock(ms) => {
            return Some(at.step().time_ns / NS_PER_MS).filter(|actual| actual != ms).map(|actual| actual.to_string());
        }
        Claim::Orders(count) => {
            return Some(count_orders()).filter(|actual| actual != count).map(|actual| actual.to_string());
        }
        Claim::Stack(names) => {
            let own = at.stack().map(|entry| &trace.frames[entry.frame]).filter(|frame| frame.activation.is_some());
            (names, own.map(|frame| Subject::Code(frame.site)).collect::<Vec<_>>().into_iter().rev().collect())
        }
        Claim::Microtasks(names) => (names, queued(Queue::Microtasks)),
        Claim::Ticks(names) => (names, queued(Queue::Ticks)),
        Claim::Frames(names) => (names, queued(Queue::Frames)),
        Claim::Tasks(names) => (names, queued(Queue::Tasks)),
        Claim::WebApis(names) => (names, at.waits().map(|wait| Subject::Card(trace.wait_card(wait))).collect()),
        Claim::Suspended(names) => {
            (names, at.suspended().map(|it| Subject::Code(trace.frames[it.frame].site)).collect())
        }
    };
    let holds = names.len() == subjects.len()
        && names.iter().zip(&subjects).all(|(name, subject)| subject.is_named(trace, name));
    (!holds).then(|| format!("{:?}", subjects.iter().take(20).map(|subject| subject.name(trace)).collect::<Vec<_>>()))
}

fn question_fault(question: &Question, at: Snapshot, orders: &Orders, recorder: &Recorder) -> Option<FaultKind> {
    let unaskable = || Some(FaultKind::Question(crate::text::slug(question)));
    match question {
        Question::MakeItPrint { lines, .. } if at.trace.stdout_lines() == *lines => unaskable(),
        Question::MakeItPrint { lines, solution } => {
            let printed = recorder
                .record(&Program { source: solution.clone(), ..Program::clone(&at.trace.program) })
                .stdout_lines();
            (printed != *lines).then(|| FaultKind::Solution(format!("{printed:?}")))
        }
        _ => Quiz::new(question, at.trace, at.index, orders, recorder).map_or_else(unaskable, |_| None),
    }
}
