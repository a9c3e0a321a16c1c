//! How well a learner knows each rule, by their latest first answers.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::trace::Rule;

/// Right answers in a row that master a rule, and that make up for a miss.
const TO_MASTER: usize = 3;
const TO_RECOVER: usize = 2;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Mastery(BTreeMap<Rule, Vec<bool>>);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing {
    Untried,
    Revisit,
    Learning,
    Mastered,
}

impl Mastery {
    pub fn note(&mut self, rule: Rule, is_right: bool) {
        let latest = self.0.entry(rule).or_default();
        latest.push(is_right);
        latest.drain(..latest.len().saturating_sub(TO_MASTER));
    }

    /// Right answers in a row, and how many master a rule.
    pub fn streak(&self, rule: Rule) -> (usize, usize) {
        (self.0.get(&rule).map_or(0, |latest| latest.iter().rev().take_while(|it| **it).count()), TO_MASTER)
    }

    pub fn standing(&self, rule: Rule) -> Standing {
        match (self.0.get(&rule), self.streak(rule).0) {
            (None, _) => Standing::Untried,
            (_, TO_MASTER..) => Standing::Mastered,
            (Some(latest), streak) if streak < TO_RECOVER && latest.contains(&false) => Standing::Revisit,
            _ => Standing::Learning,
        }
    }

    /// Draws one of `rules`, a missed one far more often than a mastered one.
    pub fn draw(&self, rules: &[Rule], random: &mut fastrand::Rng) -> Option<Rule> {
        let weight = |rule: Rule| match self.standing(rule) {
            Standing::Revisit => 12,
            Standing::Learning | Standing::Untried => 3,
            Standing::Mastered => 1,
        };
        random.choice(rules.iter().flat_map(|rule| std::iter::repeat_n(*rule, weight(*rule))).collect::<Vec<_>>())
    }
}
