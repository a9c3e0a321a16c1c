//! Finds a program's other possible outputs, by running it again with other answers to its open questions.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::Recorder;
use crate::program::{Choice, Program};
use crate::trace::{ChoicePoint, Outcome, Source, Trace};

const MOST_RUNS: usize = 400;
const MOST_ORDERS: usize = 24;
const LONGEST_SEARCH: Duration = Duration::from_secs(5);

#[derive(Clone, Debug, Default)]
pub struct Orders {
    /// The default order comes first.
    pub orders: Vec<Order>,
    /// False if the search was cut short.
    pub complete: bool,
}

#[derive(Clone, Debug)]
pub struct Order {
    pub lines: Vec<String>,
    pub choices: Vec<Choice>,
    /// The last choice that gives this order: what ran, in place of what.
    pub swap: Option<(Source, Source)>,
}

impl Orders {
    /// The answer, if a run met no open question or cannot be searched.
    pub fn without_search(trace: &Trace) -> Option<Self> {
        let complete = matches!(trace.outcome, Some(Outcome::Finished { .. }));
        let only = || Order { lines: trace.stdout_lines(), choices: trace.program.choices.clone(), swap: None };
        (trace.choices.is_empty() || !complete).then(|| Self { orders: vec![only()], complete })
    }

    /// Whether the line at this position is not the same in every order.
    pub fn can_move(&self, line: usize) -> bool {
        self.orders.windows(2).any(|pair| pair[0].lines.get(line) != pair[1].lines.get(line))
    }
}

/// Tries the fewest departures from the defaults first. `is_wanted` is asked before each run.
pub fn search_orders(recorder: &Recorder, program: &Program, is_wanted: impl Fn() -> bool) -> Orders {
    let started = Instant::now();
    let mut found = Orders { orders: Vec::new(), complete: true };
    let mut pending = VecDeque::from([(Vec::new(), None)]);
    let mut runs = 0;
    while let Some((choices, swap)) = pending.pop_front() {
        if runs == MOST_RUNS || found.orders.len() == MOST_ORDERS || started.elapsed() > LONGEST_SEARCH || !is_wanted()
        {
            found.complete = false;
            break;
        }
        runs += 1;
        let trace = recorder.record_with(&Program { choices: Vec::clone(&choices), ..program.clone() }, true);
        let (lines, finished) = (trace.stdout_lines(), matches!(trace.outcome, Some(Outcome::Finished { .. })));
        found.complete &= finished;
        if finished {
            pending.extend(departures(&choices, &trace.choices).take(MOST_RUNS + 1 - pending.len().min(MOST_RUNS)));
        }
        if (finished || runs == 1) && found.orders.iter().all(|order| order.lines != lines) {
            found.orders.push(Order { lines, choices, swap });
        }
    }
    found
}

/// `choices` plus one more, at each question that came after its last.
fn departures<'a>(
    choices: &'a [Choice],
    points: &'a [ChoicePoint],
) -> impl Iterator<Item = (Vec<Choice>, Option<(Source, Source)>)> + 'a {
    let first = choices.last().map_or(0, |last| last.at + 1);
    (0..).zip(points).skip(first as usize).flat_map(move |(at, point)| {
        (1..)
            .zip(&point.options[1..])
            .map(move |(pick, source)| ([choices, &[Choice { at, pick }]].concat(), Some((*source, point.options[0]))))
    })
}
