//! Putting the printed lines in order.

use super::{Feedback, Words, distinct, line_steps};
use crate::simulator::Orders;
use crate::trace::{Rule, Trace};

const MOST_LINES: usize = 12;

#[derive(Clone, Debug, PartialEq)]
pub struct Ordering {
    /// Shuffled. Picks are indexes into these.
    pub lines: Vec<String>,
    /// This run's order first.
    pub accepted: Vec<Vec<String>>,
}

impl Ordering {
    pub(super) fn whole(trace: &Trace, orders: &Orders) -> Option<Self> {
        Self::of_first_lines(trace, orders).filter(|_| trace.stdout_lines().len() <= MOST_LINES)
    }

    pub fn of_first_lines(trace: &Trace, orders: &Orders) -> Option<Self> {
        let mut lines = trace.stdout_lines();
        lines.truncate(MOST_LINES);
        let others = orders.orders.iter().map(|order| order.lines.iter().take(MOST_LINES).cloned().collect());
        let accepted: Vec<Vec<String>> = [lines.clone()].into_iter().chain(others).collect();
        // The same shuffle every time, and never the answer if there is any other arrangement.
        let mut random = fastrand::Rng::with_seed(lines.concat().len() as u64);
        for _ in 0..20 {
            random.shuffle(&mut lines);
            if !accepted.contains(&lines) {
                break;
            }
        }
        (lines.len() > 1).then_some(Self { lines, accepted })
    }

    /// The picks that this very run bears out.
    pub fn answer(&self) -> Vec<usize> {
        self.accepted[0].iter().fold(Vec::new(), |mut picks, printed| {
            picks.extend((0..self.lines.len()).find(|line| self.lines[*line] == *printed && !picks.contains(line)));
            picks
        })
    }

    /// How many of the picks are as the run has them.
    pub fn agreed(&self, picks: &[usize]) -> usize {
        picks.iter().zip(&self.accepted[0]).take_while(|(pick, right)| self.lines[**pick] == **right).count()
    }

    pub fn judge(&self, picks: &[usize], trace: &Trace) -> Feedback {
        let answer: Vec<String> = picks.iter().map(|pick| self.lines[*pick].clone()).collect();
        match self.accepted.iter().position(|order| *order == answer) {
            Some(0) => Feedback::right(Words::default()),
            Some(_) => Feedback::in_another_order(),
            None => first_difference(trace, &answer).unwrap_or_default(),
        }
    }

    /// For an answer that first differs from this run's order at `place`, where it has that line.
    pub fn mistake(&self, place: usize, line: usize, trace: &Trace) -> Option<Feedback> {
        let (agreed, rest) = self.accepted[0].split_at(place);
        let is_possible = rest.contains(&self.lines[line]) && rest[0] != self.lines[line];
        first_difference(trace, &[agreed, &self.lines[line..=line]].concat()).filter(|_| is_possible)
    }

    /// The rules that decide between neighbouring lines.
    pub fn rules(&self, trace: &Trace) -> Vec<Rule> {
        let steps: Vec<u32> = line_steps(trace).take(MOST_LINES).collect();
        distinct(steps.windows(2).filter(|pair| pair[0] < pair[1]).map(|pair| trace.ruling(pair[0], pair[1]).rule))
    }
}

/// Why the run does not print its lines in the order `expected`, at the first that differs.
fn first_difference(trace: &Trace, expected: &[String]) -> Option<Feedback> {
    let printed: Vec<(u32, String)> = line_steps(trace).zip(trace.stdout_lines()).collect();
    let same = printed.iter().zip(expected).take_while(|((_, line), expected)| line == *expected).count();
    let ((step, first), wanted) = (printed.get(same)?, expected.get(same)?);
    Some(match printed[same..].iter().find(|(later, line)| line == wanted && later > step) {
        Some((later, _)) => Feedback::by_rule(trace, [*step, *later], |_| [first.clone(), wanted.clone()]),
        None => {
            let way = trace.follow(*step).turn().from.saturating_sub(1)..=*step;
            Feedback::wrong(super::words!("printed-instead", value = first, code = wanted), way)
        }
    })
}
