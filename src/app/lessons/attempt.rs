//! A learner's go at a question.

use crate::lesson::{Quiz, Verdict};
use crate::trace::Trace;

pub struct Attempt {
    pub quiz: Quiz,
    pub picks: Vec<usize>,
    pub verdict: Option<Verdict>,
    /// The presenter gave the answer, so there is nobody to praise.
    pub is_revealed: bool,
    /// The question has made way for the diagram.
    pub is_put_aside: bool,
}

impl Attempt {
    pub fn new(quiz: Quiz) -> Self {
        Self { quiz, picks: Vec::new(), verdict: None, is_revealed: false, is_put_aside: false }
    }

    /// A second pick of the same option takes it back, with those after it. Returns a verdict that this has brought.
    pub fn pick(&mut self, option: usize, trace: &Trace) -> Option<Verdict> {
        match self.picks.iter().position(|pick| *pick == option) {
            Some(place) => self.picks.truncate(place),
            None => self.picks.push(option),
        }
        self.verdict = (self.picks.len() == self.quiz.answer().len()).then(|| self.quiz.judge(&self.picks, trace));
        self.verdict
    }

    /// Keeps the picks that are right so far, and adds the next.
    pub fn reveal(&mut self) {
        let answer = self.quiz.answer();
        let known = self.picks.iter().zip(&answer).take_while(|(pick, right)| pick == right).count();
        self.picks = answer.iter().take(known + 1).copied().collect();
        (self.is_revealed, self.verdict) = (true, (self.picks == answer).then_some(Verdict::Right));
    }
}
