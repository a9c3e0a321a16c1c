//! Checks lessons against each other: that nothing is used before it is taught, and that each one coaches.

use super::course::readable;
use super::{Lesson, LessonFile, Question, Term, glossary};
use crate::text::Lang;
use crate::trace::Rule;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gap {
    UnknownTerm,
    TooEarly,
    /// A lesson on the core path relies on one that is not.
    OffThePath,
    PuzzleTooEarly,
    TaughtTwice,
    NeverTaught,
    FewQuestions,
    NoTakeaway,
    NoPuzzle,
    NoRule,
    NoHint,
    Misnomer,
}

/// With the term, rule or word that it is about.
type Found<'f> = Vec<(&'f LessonFile, Gap, String)>;

fn lessons(files: &[LessonFile]) -> Vec<(&LessonFile, &Lesson)> {
    readable(files).filter(|(_, lesson)| !lesson.practice).collect()
}

/// What any folder is held to. It may build on the built-in course, so a term need not be introduced in it.
pub fn order_gaps(files: &[LessonFile]) -> Found<'_> {
    let (lessons, mut found) = (lessons(files), Found::new());
    for (index, (file, lesson)) in lessons.iter().enumerate() {
        let later = |id: &&String| lessons[index + 1..].iter().any(|(_, later)| later.introduces.contains(id));
        found.extend(lesson.needs.iter().filter(later).map(|id| (*file, Gap::TooEarly, id.clone())));
        let unknown =
            lesson.needs.iter().chain(&lesson.introduces).filter(|id| glossary().iter().all(|term| term.id != **id));
        found.extend(unknown.map(|id| (*file, Gap::UnknownTerm, id.clone())));
    }
    found
}

/// What a whole course is held to.
pub fn course_gaps(files: &[LessonFile]) -> Found<'_> {
    let (lessons, mut found) = (lessons(files), order_gaps(files));
    for (index, (file, lesson)) in lessons.iter().enumerate() {
        let mut report = |gap: Gap, subject: &str| found.push((file, gap, subject.into()));
        let so_far = || lessons[..=index].iter().map(|(_, lesson)| *lesson);
        let lack = |term: &Term| match so_far().find(|earlier| earlier.introduces.contains(&term.id)) {
            None => Some(Gap::TooEarly),
            Some(earlier) => (lesson.core && !earlier.core).then_some(Gap::OffThePath),
        };
        for term in glossary().iter().filter(|term| lesson.uses(term) || lesson.needs.contains(&term.id)) {
            lack(term).into_iter().for_each(|gap| report(gap, &term.id));
        }
        match readable(files).find(|(file, puzzle)| puzzle.practice && file.id() == lesson.puzzle) {
            Some((_, puzzle)) => {
                let untaught = glossary().iter().filter(|term| puzzle.uses(term) && lack(term).is_some());
                untaught.for_each(|term| report(Gap::PuzzleTooEarly, &term.id));
            }
            None => report(Gap::NoPuzzle, &lesson.puzzle),
        }
        for earlier in so_far().take(index) {
            let terms = lesson.introduces.iter().filter(|id| earlier.introduces.contains(id)).cloned();
            let rules = lesson.teaches.iter().filter(|rule| earlier.teaches.contains(rule));
            terms.chain(rules.map(|rule| format!("{rule:?}"))).for_each(|subject| report(Gap::TaughtTwice, &subject));
        }
        let is_in_the_middle = |(page, _): (usize, &Question)| page > 0;
        if lesson.questions().count() < 2 || !lesson.questions().any(is_in_the_middle) {
            report(Gap::FewQuestions, "");
        }
        if lesson.takeaway.is_empty() {
            report(Gap::NoTakeaway, "");
        }
    }
    for (file, lesson) in readable(files) {
        let mut report = |gap: Gap, subject: &str| found.push((file, gap, subject.into()));
        if lesson.practice && (lesson.teaches.len() != 1 || lesson.level.is_none()) {
            report(Gap::NoRule, "");
        }
        if lesson.questions().any(|(_, it)| matches!(it, Question::MakeItPrint { hints, .. } if hints.is_empty())) {
            report(Gap::NoHint, "");
        }
        for text in lesson.texts().flat_map(|text| Lang::ALL.map(|lang| text.exact(lang))) {
            glossary().iter().filter_map(|term| term.misnomer_in(text)).for_each(|word| report(Gap::Misnomer, word));
        }
    }
    let untaught = Rule::ALL.into_iter().filter(|rule| lessons.iter().all(|(_, it)| !it.teaches.contains(rule)));
    found.extend(untaught.filter_map(|rule| Some((files.first()?, Gap::NeverTaught, format!("{rule:?}")))));
    found
}

impl Lesson {
    pub fn uses(&self, term: &Term) -> bool {
        let said = self.texts().flat_map(|text| Lang::ALL.map(|lang| text.exact(lang)));
        said.chain(self.program.file_ids().map(|file| self.program.text(file))).any(|text| term.is_used_in(text))
    }
}
