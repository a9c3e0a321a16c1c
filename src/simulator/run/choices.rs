//! The one place where a host asks which of several possible things happens, or uses a duration that we made up.

use serde::{Deserialize, Serialize};

use super::Run;
use crate::program::Choice;
use crate::trace::{Assumption, ChoicePoint, Guess, Possibility, Record};

/// Later questions get their default answer, and are not recorded.
pub const MOST_QUESTIONS: usize = 2_000;
pub const MOST_ASSUMPTIONS: usize = 64;

/// Runs a program with one of its assumptions changed.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct WhatIf {
    pub guess: Guess,
    pub number: u32,
    pub change: Change,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Change {
    Quicker,
    SlowerBy(u64),
}

pub struct Choices {
    pinned: Vec<Choice>,
    asked: u32,
    what_if: Option<WhatIf>,
    /// Counts the assumptions that are about one piece of work each.
    assumed: u32,
    told: Vec<(Guess, u32)>,
}

impl Choices {
    pub fn new(pinned: &[Choice], what_if: Option<WhatIf>) -> Self {
        Self { pinned: pinned.to_vec(), asked: 0, what_if, assumed: 0, told: Vec::new() }
    }

    /// For a guess that holds for the whole run.
    pub fn change_of(&self, guess: Guess) -> Option<Change> {
        self.what_if.filter(|what_if| what_if.guess == guess).map(|what_if| what_if.change)
    }
}

impl Change {
    pub fn apply(self, usual_ns: u64, least_ns: u64) -> u64 {
        match self {
            Self::Quicker => least_ns.min(usual_ns),
            Self::SlowerBy(extra_ns) => usual_ns + extra_ns,
        }
    }
}

impl Run {
    /// Picks one of `options`. The first is the default.
    pub fn choose<T>(&mut self, mut options: Vec<(Possibility, T)>) -> Option<T> {
        let mut pick = 0;
        if options.len() > 1 && (self.choices.asked as usize) < MOST_QUESTIONS {
            let at = self.choices.asked;
            self.choices.asked += 1;
            let pinned = self.choices.pinned.iter().find(|choice| choice.at == at);
            pick = pinned.map(|choice| choice.pick as usize).filter(|pick| *pick < options.len()).unwrap_or(0);
            self.record(Record::Choice(ChoicePoint { options: options.iter().map(|(option, _)| *option).collect() }));
        }
        (!options.is_empty()).then(|| options.swap_remove(pick).1)
    }

    /// Numbers a made-up duration, and gives the one that this run is to use. A real runtime could take only `least_ns`.
    pub fn guess(&mut self, guess: Guess, subject: &str, usual_ns: u64, least_ns: u64) -> (Assumption, u64) {
        self.choices.assumed += 1;
        let number = self.choices.assumed;
        let what_if = self.choices.what_if.filter(|what_if| (what_if.guess, what_if.number) == (guess, number));
        let duration_ns = what_if.map_or(usual_ns, |what_if| what_if.change.apply(usual_ns, least_ns));
        (Assumption { guess, number, subject: subject.into(), duration_ns: usual_ns }, duration_ns)
    }

    /// Notes a guess that holds for the whole run.
    pub fn assume_throughout(&mut self, guess: Guess, duration_ns: u64) {
        self.tell_assumption(Assumption { guess, number: 0, subject: String::new(), duration_ns });
    }

    pub fn tell_assumption(&mut self, assumption: Assumption) {
        let (told, key) = (&mut self.choices.told, (assumption.guess, assumption.number));
        if told.len() < MOST_ASSUMPTIONS && !told.contains(&key) {
            told.push(key);
            self.record(Record::Assumption(assumption));
        }
    }
}
