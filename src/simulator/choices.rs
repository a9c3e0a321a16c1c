//! The one place where a host asks which of several possible things happens.

use super::engine::Engine;
use crate::program::Choice;
use crate::trace::{ChoicePoint, Record, Source};

/// Later questions get their default answer, and are not recorded.
const MOST_RECORDED: u32 = 2_000;

pub struct Choices {
    pinned: Vec<Choice>,
    asked: u32,
}

impl Choices {
    pub fn new(pinned: &[Choice]) -> Self {
        Self { pinned: pinned.to_vec(), asked: 0 }
    }
}

impl Engine {
    /// Picks one of `options`, each with the source of the work that it lets run. The first is the default.
    pub fn choose<T>(&mut self, mut options: Vec<(Source, T)>) -> Option<T> {
        let mut pick = 0;
        if options.len() > 1 && self.choices.asked < MOST_RECORDED {
            let at = self.choices.asked;
            self.choices.asked += 1;
            let pinned = self.choices.pinned.iter().find(|choice| choice.at == at);
            pick = pinned.map(|choice| choice.pick as usize).filter(|pick| *pick < options.len()).unwrap_or(0);
            self.record(Record::Choice(ChoicePoint { options: options.iter().map(|(source, _)| *source).collect() }));
        }
        (!options.is_empty()).then(|| options.swap_remove(pick).1)
    }
}
