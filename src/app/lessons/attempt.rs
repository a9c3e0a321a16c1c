//! A learner's go at a question.

use crate::lesson::{Ask, Feedback, FirstAnswer, Quiz, Round};
use crate::trace::{Trace, snippet};

const MOST_CHARS: usize = 120;

#[derive(Clone)]
pub struct Attempt {
    pub quiz: Quiz,
    pub round: usize,
    /// The lines that have been put in order, or the offers that have been tried in this round.
    pub picks: Vec<usize>,
    pub typed: String,
    pub feedback: Option<Feedback>,
    /// Whether the first answer of each round so far was right.
    pub firsts: Vec<bool>,
    pub is_solved: bool,
    /// The answer was given away, so there is nobody to praise.
    pub is_revealed: bool,
    /// The question has made way for the diagram.
    pub is_put_aside: bool,
}

impl Attempt {
    pub fn new(quiz: Quiz) -> Self {
        let (round, picks, typed, feedback, firsts, is_solved, is_revealed, is_put_aside) = Default::default();
        Self { quiz, round, picks, typed, feedback, firsts, is_solved, is_revealed, is_put_aside }
    }

    pub fn rounds(&self) -> &[Round] {
        if let Quiz::Rounds(rounds) = &self.quiz { rounds } else { &[] }
    }

    pub fn current(&self) -> Option<&Round> {
        self.rounds().get(self.round)
    }

    pub fn is_the_loop(&self) -> bool {
        self.current().is_some_and(|round| round.ask == Ask::Loop)
    }

    /// Whether the rest of the run must stay hidden.
    pub fn is_open(&self) -> bool {
        !self.is_solved && (self.feedback.is_none() || self.is_the_loop())
    }

    pub fn mistake(&self) -> Option<&Feedback> {
        self.feedback.as_ref().filter(|feedback| !feedback.is_right)
    }

    /// The last step that it needs to show.
    pub fn reach(&self) -> u32 {
        let watched = self.feedback.as_ref().and_then(|feedback| Some(*feedback.watch.as_ref()?.end()));
        match self.current() {
            Some(round) if self.is_open() => round.asked_at,
            Some(round) if self.is_the_loop() => round.shown_at,
            round => watched.or(round.map(|round| round.asked_at)).unwrap_or(0),
        }
    }

    /// A second pick of a line takes it back, with those after it. Returns the feedback if the answer is now whole.
    pub fn pick(&mut self, option: usize, trace: &Trace) -> Option<Feedback> {
        match &self.quiz {
            Quiz::Order(ordering) if self.feedback.is_none() && option < ordering.lines.len() => {
                match self.picks.iter().position(|pick| *pick == option) {
                    Some(place) => self.picks.truncate(place),
                    None => self.picks.push(option),
                }
                (self.picks.len() == ordering.lines.len()).then(|| ordering.judge(&self.picks, trace))
            }
            Quiz::Rounds(rounds) if !self.is_solved && rounds[self.round].ask != Ask::Typed => {
                let feedback = rounds[self.round].offers.get(option)?.feedback.clone();
                self.picks.push(option);
                Some(feedback)
            }
            _ => None,
        }
    }

    /// Keeps the picks that are right so far, and adds the next. Returns the feedback if the answer is now whole.
    pub fn reveal(&mut self, trace: &Trace, lang: crate::text::Lang) -> Option<Feedback> {
        self.is_revealed = true;
        match &self.quiz {
            Quiz::Order(ordering) => {
                self.picks = ordering.answer().into_iter().take(ordering.agreed(&self.picks) + 1).collect();
                (self.picks.len() == ordering.lines.len()).then(|| ordering.judge(&self.picks, trace))
            }
            Quiz::Rounds(rounds) => {
                let (answer, offers) = (rounds[self.round].answer, &rounds[self.round].offers);
                self.picks.push(answer);
                self.typed = offers[answer].label.get(lang).to_string();
                Some(offers[answer].feedback.clone())
            }
            Quiz::Fix(_) => None,
        }
    }

    /// What has just been answered, for a results file. For a fix, that is what it prints.
    pub fn given(&self, feedback: &Feedback, trace: &Trace, lang: crate::text::Lang) -> FirstAnswer {
        let (key, text) = match (&self.quiz, self.current()) {
            (Quiz::Order(ordering), _) => {
                let answer = ordering.answer();
                let places = self
                    .picks
                    .iter()
                    .filter_map(|pick| answer.iter().position(|it| it == pick))
                    .map(|place| place.to_string());
                let lines = self.picks.iter().map(|pick| ordering.lines[*pick].as_str());
                (places.collect::<Vec<_>>().join(","), lines.collect::<Vec<_>>().join(" → "))
            }
            (_, Some(round)) => {
                match if round.ask == Ask::Typed { round.offer_typed(&self.typed) } else { self.picks.last().copied() }
                {
                    Some(offer) => (format!("{}:{offer}", self.round), round.offers[offer].label.get(lang).to_string()),
                    None => (Round::tidy(&self.typed), self.typed.trim().into()),
                }
            }
            (_, None) => {
                let printed = snippet(&trace.stdout_lines().join(" → "), MOST_CHARS);
                (printed.clone(), crate::tr!(lang, "code-that-prints", text = printed))
            }
        };
        FirstAnswer { is_right: feedback.is_right, key, text, rule: feedback.rule }
    }

    /// Returns whether this was the round's first answer.
    pub fn conclude(&mut self, feedback: Feedback) -> bool {
        let is_first = self.firsts.len() == self.round;
        self.firsts.extend(is_first.then_some(feedback.is_right));
        match self.round + 1 < self.rounds().len() {
            true if feedback.is_right => (self.round, self.picks) = (self.round + 1, Vec::new()),
            _ => self.is_solved = feedback.is_right,
        }
        self.feedback = Some(feedback);
        is_first
    }

    /// A wrong offer stays marked as tried.
    pub fn try_again(&mut self) {
        if self.current().is_none() {
            self.picks.clear();
        }
        (self.feedback, self.typed, self.is_put_aside) = (None, String::new(), false);
    }
}
