//! Questions. Their answers come from the simulator, and so does the reason that a wrong one is given.

mod cards;
mod fix;
mod ordering;
mod picks;
mod values;

use std::cell::LazyCell;
use std::ops::RangeInclusive;

pub use fix::Fix;
pub use ordering::Ordering;

use super::{Lesson, Mistake, Page, Question, Text, page_steps};
use crate::simulator::{Orders, Recorder, search_orders};
use crate::text::{Lang, Sentence};
use crate::tr;
use crate::trace::*;

/// How often a lesson lets the learner act for the loop.
const MOST_ROUNDS: usize = 12;

/// As `say!`, in both languages.
macro_rules! words {
    ($($arguments:tt)*) => {
        $crate::lesson::Words::new(|lang| $crate::text::Sentence($crate::text::sentence::say!(lang, $($arguments)*)))
    };
}
use words;

#[derive(Clone, Debug, PartialEq)]
pub enum Quiz {
    Order(Ordering),
    /// Never empty.
    Rounds(Vec<Round>),
    Fix(Fix),
}

/// One pick, or one thing to type.
#[derive(Clone, Debug, PartialEq)]
pub struct Round {
    pub ask: Ask,
    pub prompt: Words,
    pub asked_at: u32,
    /// The step that gives the answer.
    pub shown_at: u32,
    /// Those of a typed answer are not shown.
    pub offers: Vec<Offer>,
    /// The offer that this very run bears out.
    pub answer: usize,
    /// For a typed answer that is none of the offers.
    pub otherwise: Feedback,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ask {
    Pick,
    /// The author's own answers, which can be long.
    Choice,
    Line,
    /// One of the loop's own decisions.
    Loop,
    Typed,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub label: Words,
    pub mark: Option<Mark>,
    pub feedback: Feedback,
}

/// Where else than on its button an offer can be picked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    Card(CardId),
    Line(u32),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Feedback {
    pub is_right: bool,
    /// The one that a wrong answer breaks.
    pub rule: Option<Rule>,
    pub reason: Words,
    /// The steps that show it.
    pub watch: Option<RangeInclusive<u32>>,
}

/// A sentence in each language.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Words([Sentence; 2]);

impl Words {
    pub fn new(say: impl Fn(Lang) -> Sentence) -> Self {
        Self(Lang::ALL.map(say))
    }

    fn of_code(code: &str) -> Self {
        Self::new(|_| Sentence::of_code(code))
    }

    fn of_text(text: &Text) -> Self {
        Self::new(|lang| text.sentence(lang))
    }

    pub fn get(&self, lang: Lang) -> &Sentence {
        &self.0[lang as usize]
    }
}

impl Quiz {
    /// `None` if the question makes no sense at `at`.
    pub fn new(question: &Question, at: Snapshot, orders: &Orders, recorder: &Recorder) -> Option<Self> {
        let round = match question {
            Question::OrderOutput => return Ordering::whole(at.trace, orders).map(Self::Order),
            Question::MakeItPrint { lines, solution, keeps, must_wait, .. } => {
                return Some(Self::Fix(Fix::new(&at.trace.program, (lines, solution), (keeps, *must_wait), recorder)));
            }
            Question::BeTheLoop => return Self::be_the_loop(at, MOST_ROUNDS, orders, recorder),
            Question::WhatRunsNext => cards::next_card(at, &cards::other_runs(at.trace, orders, recorder)),
            Question::WhichQueue(name) => picks::which_queue(at, name),
            Question::NextLine => picks::next_line(at),
            Question::Choice(answers) => picks::choice(at, answers),
            Question::NextOutput => values::next_output(at, orders),
            Question::ValueOf(name, moment) => values::value_of(at, name, moment),
            Question::StateOf(name, moment) => values::state_of(at, name, moment),
        };
        Some(Self::Rounds(vec![round?]))
    }

    /// What this run bears out stays right, whatever the author has foreseen.
    pub fn foreseeing(mut self, mistakes: &[Mistake]) -> Self {
        let Self::Rounds(rounds) = &mut self else { return self };
        for round in rounds.iter_mut().filter(|round| round.ask == Ask::Typed) {
            for Mistake { typed, feedback } in mistakes.iter().filter(|it| !it.feedback.is_empty()) {
                let feedback = Feedback { reason: Words::of_text(feedback), ..round.otherwise.clone() };
                match round.offer_typed(typed).map(|index| &mut round.offers[index].feedback) {
                    Some(known) if known.is_right => {}
                    Some(known) => *known = feedback,
                    None => round.offers.push(Offer { label: Words::of_code(typed), mark: None, feedback }),
                }
            }
        }
        self
    }

    /// For each of a lesson's pages, with its step.
    pub fn of_pages(lesson: &Lesson, trace: &Trace, recorder: &Recorder) -> Vec<(Option<u32>, Option<Self>)> {
        let orders = LazyCell::new(|| search_orders(recorder, &trace.program, || true));
        let ask = |page: &Page, step: Option<u32>| {
            Some(Self::new(page.question.as_ref()?, trace.seek(step?), &orders, recorder)?.foreseeing(&page.mistakes))
        };
        lesson.pages.iter().zip(page_steps(lesson, trace)).map(|(page, step)| (step, ask(page, step))).collect()
    }

    pub fn be_the_loop(at: Snapshot, most: usize, orders: &Orders, recorder: &Recorder) -> Option<Self> {
        let rounds = cards::decisions(at, most, &cards::other_runs(at.trace, orders, recorder));
        (!rounds.is_empty()).then_some(Self::Rounds(rounds))
    }
}

impl Round {
    /// The rules that a right answer shows to be known.
    pub fn rules(&self) -> Vec<Rule> {
        distinct(self.offers.iter().filter_map(|offer| offer.feedback.rule))
    }

    /// Spaces, quotation marks and case make no difference.
    pub fn tidy(typed: &str) -> String {
        typed.to_lowercase().replace(|c: char| c.is_whitespace() || "\"'`“”‘’".contains(c), "")
    }

    pub fn offer_typed(&self, typed: &str) -> Option<usize> {
        self.offers.iter().position(|offer| Self::tidy(&offer.label.get(Lang::En).to_string()) == Self::tidy(typed))
    }

    pub fn judge_typed(&self, typed: &str) -> Feedback {
        self.offer_typed(typed).map_or_else(|| self.otherwise.clone(), |offer| self.offers[offer].feedback.clone())
    }
}

impl Feedback {
    pub fn right(reason: Words) -> Self {
        Self { is_right: true, reason, ..Self::default() }
    }

    /// With what the run does at that step.
    fn borne_out(at: Snapshot) -> Self {
        Self::right(Words::new(|lang| lang.sentence(at)))
    }

    pub fn does_not_run() -> Self {
        Self { reason: words!("fix-does-not-run"), ..Self::default() }
    }

    pub fn in_another_order() -> Self {
        Self::right(words!("right-in-another-order"))
    }

    fn wrong(reason: Words, watch: RangeInclusive<u32>) -> Self {
        Self { is_right: false, rule: None, reason, watch: Some(watch) }
    }

    /// The learner has put the later of two steps first. `names` are what they know the two by.
    fn by_rule(trace: &Trace, [earlier, later]: [u32; 2], names: impl Fn(Lang) -> [String; 2]) -> Self {
        let ruling = trace.ruling(earlier, later);
        let reason = Words::new(|lang| lang.ruling(trace, ruling, names(lang).each_ref().map(String::as_str)));
        let from = trace.follow(ruling.moment.min(earlier)).turn().from.saturating_sub(1);
        Self { rule: Some(ruling.rule), ..Self::wrong(reason, from..=earlier) }
    }

    pub fn heading(&self, lang: Lang) -> String {
        match self.rule {
            Some(rule) => lang.rule_name(rule),
            None => tr!(lang, if self.is_right { "right" } else { "not-quite" }),
        }
    }
}

fn distinct(rules: impl Iterator<Item = Rule>) -> Vec<Rule> {
    rules.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}

/// The step that prints each line of standard output.
pub fn line_steps(trace: &Trace) -> impl Iterator<Item = u32> {
    let logs = trace.console.iter().filter(|(_, line)| line.level == Level::Log);
    logs.flat_map(|(step, line)| line.text.matches('\n').map(|_| *step))
}
