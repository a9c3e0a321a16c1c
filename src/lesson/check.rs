//! Runs a lesson, and verifies everything that its pages say about the run.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use super::{Claim, Gap, Lesson, Page, Question, Quiz, Text, page_steps};
use crate::program::Program;
use crate::scene::{Diagram, LESSON_AREA, Theme, View};
use crate::simulator::{Orders, Recorder, search_orders};
use crate::text::Lang;
use crate::tr;
use crate::trace::*;

#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub line: usize,
    pub page: Option<usize>,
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
        claim: Claim,
        step: u32,
        actual: Claim,
    },
    /// The page names something that a small window has no room for.
    Folded(String),
    Question(String),
    Solution(Text),
    /// With the term, rule or word that it is about.
    Gap(Gap, String),
    /// It is in the program with the Korean `words` only.
    InKorean(Box<FaultKind>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Strictness {
    BothLanguages,
    /// Each language that the title has must be there throughout.
    OneLanguage,
}

impl Fault {
    /// One that is no page's.
    pub fn at_line(line: usize, kind: FaultKind) -> Self {
        Self { line, page: None, kind }
    }

    /// `name:line: cause`
    pub fn describe(&self, file: &str, lang: Lang) -> String {
        match &self.kind {
            FaultKind::Unreadable(message) => message.get(lang).into(),
            kind => format!("{file}:{}: {}", self.line, kind.describe(lang)),
        }
    }
}

impl FaultKind {
    pub fn describe(&self, lang: Lang) -> String {
        match self {
            Self::Unreadable(message) => message.get(lang).into(),
            Self::Format(detail) => tr!(lang, "fault-format", detail = detail),
            Self::Version(version) => tr!(lang, "fault-version", version = *version),
            Self::NoPages => tr!(lang, "fault-no-pages"),
            Self::Translation(missing) => tr!(lang, "fault-translation", language = crate::text::slug(missing)),
            Self::Run(detail) => tr!(lang, "fault-run", detail = detail.get(lang)),
            Self::Moment(moment) => tr!(lang, "fault-moment", moment = moment),
            Self::Claim { claim, step, actual } => {
                tr!(lang, "fault-claim", claim = format!("{claim:?}"), step = *step, actual = format!("{actual:?}"))
            }
            Self::Folded(name) => tr!(lang, "fault-folded", name = name),
            Self::Question(question) => tr!(lang, "fault-question", question = question),
            Self::Solution(cause) => tr!(lang, "fault-solution", cause = cause.get(lang)),
            Self::Gap(gap, subject) => tr!(lang, &format!("gap-{}", crate::text::slug(gap)), subject = subject),
            Self::InKorean(kind) => tr!(lang, "fault-in-korean", cause = kind.describe(lang)),
        }
    }
}

/// `text` is the lesson's file, in which faults are located.
pub fn check(lesson: &Lesson, text: &str, strictness: Strictness, recorder: &Recorder) -> Vec<Fault> {
    let faults = check_version(lesson, text, strictness, recorder);
    if !faults.is_empty() || lesson.words.is_empty() {
        return faults;
    }
    let faults = check_version(&lesson.in_language(Lang::Ko), text, strictness, recorder).into_iter();
    faults.map(|fault| Fault { kind: FaultKind::InKorean(fault.kind.into()), ..fault }).collect()
}

fn check_version(lesson: &Lesson, text: &str, strictness: Strictness, recorder: &Recorder) -> Vec<Fault> {
    let languages: Vec<Lang> = Lang::ALL
        .into_iter()
        .filter(|lang| strictness == Strictness::BothLanguages || !lesson.title.exact(*lang).is_empty())
        .collect();
    let untranslated = |texts: Vec<&Text>| {
        let is_missing =
            |lang: &&Lang| texts.iter().any(|text| text.exact(**lang).is_empty() && !text.get(**lang).is_empty());
        languages.iter().filter(is_missing).map(|lang| FaultKind::Translation(*lang)).collect::<Vec<_>>()
    };
    let mut faults: Vec<Fault> = untranslated(vec![&lesson.chapter, &lesson.title, &lesson.goal, &lesson.takeaway])
        .into_iter()
        .map(|kind| Fault::at_line(1, kind))
        .collect();
    let trace = recorder.record(&lesson.program);
    // A lesson may be about a program that never ends.
    if !matches!(trace.outcome, Some(Outcome::Finished { .. } | Outcome::Listening | Outcome::Stopped(_))) {
        let line = key_lines(text, "source").next().unwrap_or(1);
        faults
            .push(Fault::at_line(line, FaultKind::Run(Text::from_fn(|lang| lang.problem(&trace).unwrap_or_default()))));
        return faults;
    }
    let orders = LazyCell::new(|| search_orders(recorder, &lesson.program, || true));
    let diagram = Diagram::fitted(&trace, &lesson.parts_for(&trace), LESSON_AREA);
    let lines = key_lines(text, "at").chain(std::iter::repeat(1));
    for (((index, page), step), line) in lesson.pages.iter().enumerate().zip(page_steps(lesson, &trace)).zip(lines) {
        let mut kinds = untranslated(page.texts());
        match step {
            None => kinds.push(FaultKind::Moment(format!("{:?}", page.at))),
            Some(step) => {
                let false_claims = page.claims.iter().filter_map(|claim| {
                    Some((claim, claim.contradiction(trace.follow(step), &|| orders.orders.len())?))
                });
                kinds.extend(false_claims.map(|(claim, actual)| FaultKind::Claim {
                    claim: claim.clone(),
                    step,
                    actual,
                }));
                kinds.extend(folded_names(page, &diagram, trace.follow(step)).map(FaultKind::Folded));
                kinds.extend(
                    page.question
                        .iter()
                        .filter_map(|question| question_fault(question, trace.seek(step), &orders, recorder)),
                );
            }
        }
        faults.extend(kinds.into_iter().map(|kind| Fault { line, page: Some(index), kind }));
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

fn question_fault(question: &Question, at: Snapshot, orders: &Orders, recorder: &Recorder) -> Option<FaultKind> {
    let unaskable = Some(FaultKind::Question(crate::text::slug(question)));
    match (question, Quiz::new(question, at, orders, recorder)) {
        (_, None) => unaskable,
        (_, Some(Quiz::Fix(fix))) if fix.judge(at.trace).is_right => unaskable,
        (Question::MakeItPrint { solution, .. }, Some(Quiz::Fix(fix))) => {
            let feedback =
                fix.judge(&recorder.record(&Program { source: solution.clone(), ..Program::clone(&at.trace.program) }));
            (!feedback.is_right)
                .then(|| FaultKind::Solution(Text::from_fn(|lang| feedback.reason.get(lang).to_string())))
        }
        _ => None,
    }
}

/// With each false claim, and the lines that each solution is to print, as they are in `trace`.
pub fn amended(lesson: &Lesson, trace: &Trace, recorder: &Recorder) -> Lesson {
    let mut amended = lesson.clone();
    for (page, step) in amended.pages.iter_mut().zip(page_steps(lesson, trace)) {
        let Some(at) = step.map(|step| trace.follow(step)) else { continue };
        for truth in Claim::all_at(at) {
            let alike = page.claims.iter_mut().filter(|claim| claim.is_like(&truth));
            alike.filter(|claim| !claim.holds_at(at)).for_each(|claim| *claim = truth.clone());
        }
        if let Some(Question::MakeItPrint { lines, solution, .. }) = &mut page.question {
            let solved = recorder.record(&Program { source: solution.clone(), ..Program::clone(&trace.program) });
            *lines = if solved.is_finished() { solved.stdout_lines() } else { lines.clone() };
        }
    }
    amended
}
