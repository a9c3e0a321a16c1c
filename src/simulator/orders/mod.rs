//! Finds a program's other possible outputs, by running it again with other answers to its open questions, and
//! with other values for the durations that we made up.

mod outputs;

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::Recorder;
use super::run::{Change, MOST_ASSUMPTIONS, MOST_QUESTIONS, Purpose, WhatIf};
use crate::program::{Choice, Program};
use crate::trace::{Assumption, ChoicePoint, NS_PER_MS, Possibility, Reason, Trace};

const MOST_RUNS: usize = 400;
const MOST_ORDERS: usize = 24;
const MOST_LEANINGS: usize = 3;
const LONGEST_SEARCH: Duration = Duration::from_secs(5);
const CHANGES: [Change; 3] =
    [Change::Quicker, Change::SlowerBy(1_000 * NS_PER_MS), Change::SlowerBy(600_000 * NS_PER_MS)];

#[derive(Clone, Debug, Default)]
pub struct Orders {
    /// The default order comes first.
    pub orders: Vec<Order>,
    /// Of a single order: made-up durations that, if they were different, would change it.
    pub leans_on: Vec<Assumption>,
    /// False if the search was cut short.
    pub complete: bool,
}

#[derive(Clone, Debug)]
pub struct Order {
    pub lines: Vec<String>,
    pub choices: Vec<Choice>,
    pub swap: Option<Swap>,
}

/// The last choice that gives an order: what ran, in place of what.
#[derive(Clone, Copy, Debug)]
pub struct Swap {
    pub taken: Possibility,
    pub usual: Possibility,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Certainty {
    /// The order follows from the rules.
    Guaranteed,
    /// It leans on a duration that we made up.
    Usual,
    Open,
    /// The search was cut short before it found anything.
    Unknown,
}

impl Orders {
    /// The answer, if a run met nothing open or cannot be searched.
    pub fn without_search(trace: &Trace) -> Option<Self> {
        let complete = trace.is_finished();
        let only = || Order { lines: trace.stdout_lines(), choices: trace.program.choices.clone(), swap: None };
        let has_doubts = !trace.choices.is_empty() || !trace.assumptions.is_empty();
        (!has_doubts || !complete).then(|| Self { orders: vec![only()], leans_on: Vec::new(), complete })
    }

    pub fn certainty(&self) -> Certainty {
        match self.orders.len() {
            2.. => Certainty::Open,
            _ if !self.leans_on.is_empty() => Certainty::Usual,
            _ if self.complete => Certainty::Guaranteed,
            _ => Certainty::Unknown,
        }
    }

    /// Whether the line at this position is not the same in every order.
    pub fn can_move(&self, line: usize) -> bool {
        self.orders.windows(2).any(|pair| pair[0].lines.get(line) != pair[1].lines.get(line))
    }
}

/// `is_wanted` is asked before each run.
pub fn search_orders(recorder: &Recorder, program: &Program, is_wanted: impl Fn() -> bool) -> Orders {
    let search = Search { recorder, program, is_wanted: &is_wanted, started: Instant::now() };
    let usual = search.record(Vec::new(), None);
    let mut found = Orders::without_search(&usual).unwrap_or_else(|| {
        let only = Order { lines: usual.stdout_lines(), choices: Vec::new(), swap: None };
        Orders { orders: vec![only], leans_on: Vec::new(), complete: true }
    });
    if usual.is_finished() {
        found.complete &= search.vary_choices(&usual, &mut found.orders).is_some();
        // Only one delay is tried at each point, and real threads can drift much further apart.
        let is_of_threads = |order: &Order| order.swap.is_some_and(|swap| swap.taken.reason == Reason::Threads);
        found.complete &= !found.orders.iter().any(is_of_threads);
        found.complete &= found.orders.len() > 1 || search.vary_durations(&usual, &mut found.leans_on).is_some();
    }
    found
}

struct Search<'s> {
    recorder: &'s Recorder,
    program: &'s Program,
    is_wanted: &'s dyn Fn() -> bool,
    started: Instant,
}

impl Search<'_> {
    fn record(&self, choices: Vec<Choice>, what_if: Option<WhatIf>) -> Trace {
        self.recorder.record_for(&Program { choices, ..self.program.clone() }, Purpose::Search(what_if))
    }

    fn may_go_on(&self) -> Option<()> {
        (self.started.elapsed() < LONGEST_SEARCH && (self.is_wanted)()).then_some(())
    }

    /// Tries the fewest departures from the defaults first. `None` if some were left untried.
    fn vary_choices(&self, usual: &Trace, orders: &mut Vec<Order>) -> Option<()> {
        let mut pending: VecDeque<_> = departures(&[], &usual.choices).take(MOST_RUNS + 1).collect();
        let (mut others, mut is_complete) = (Vec::new(), usual.choices.len() < MOST_QUESTIONS);
        for _ in 0..MOST_RUNS {
            let Some((choices, swap)) = pending.pop_front() else { return is_complete.then_some(()) };
            self.may_go_on().filter(|()| orders.len() < MOST_ORDERS)?;
            let trace = self.record(choices.clone(), None);
            is_complete &= trace.is_finished();
            if !trace.is_finished() {
                continue;
            }
            pending.extend(departures(&choices, &trace.choices).take((MOST_RUNS + 1).saturating_sub(pending.len())));
            if [usual].into_iter().chain(&others).all(|known| !outputs::is_same(known, &trace)) {
                orders.push(Order { lines: trace.stdout_lines(), choices, swap: Some(swap) });
                others.push(trace);
            }
        }
        None
    }

    fn vary_durations(&self, usual: &Trace, leans_on: &mut Vec<Assumption>) -> Option<()> {
        for assumption in &usual.assumptions {
            let Assumption { guess, number, .. } = *assumption;
            for change in CHANGES {
                self.may_go_on()?;
                if !outputs::is_same(usual, &self.record(Vec::new(), Some(WhatIf { guess, number, change }))) {
                    leans_on.push(assumption.clone());
                    break;
                }
            }
            if leans_on.len() == MOST_LEANINGS {
                return Some(());
            }
        }
        (usual.assumptions.len() < MOST_ASSUMPTIONS).then_some(())
    }
}

/// `choices` plus one more, at each question that came after its last.
fn departures<'a>(choices: &'a [Choice], points: &'a [ChoicePoint]) -> impl Iterator<Item = (Vec<Choice>, Swap)> + 'a {
    let first = choices.last().map_or(0, |last| last.at + 1);
    (0..).zip(points).skip(first as usize).flat_map(move |(at, point)| {
        (1..).zip(&point.options[1..]).map(move |(pick, taken)| {
            ([choices, &[Choice { at, pick }]].concat(), Swap { taken: *taken, usual: point.options[0] })
        })
    })
}
