//! Questions. Their answers come from the simulator, never from the lesson file.

use super::moment::Subject;
use super::{Moment, Question};
use crate::program::{Host, Program};
use crate::simulator::{Orders, Recorder};
use crate::text::Lang;
use crate::trace::*;

const MOST_LINES: usize = 12;
const MOST_OPTIONS: usize = 6;

#[derive(Clone, Debug, PartialEq)]
pub enum Quiz {
    /// `lines` are shuffled.
    Order {
        lines: Vec<String>,
        accepted: Vec<Vec<String>>,
    },
    /// `shown_at` is the step that gives the answer.
    NextCard {
        options: Vec<Card>,
        accepted: Vec<usize>,
        shown_at: u32,
    },
    Queue {
        options: Vec<Queue>,
        answer: Queue,
        shown_at: u32,
    },
    Print {
        lines: Vec<String>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Right,
    /// The first step that the answer disagrees with.
    Wrong {
        step: u32,
    },
}

impl Quiz {
    /// `None` if the question makes no sense at `step`.
    pub fn new(question: &Question, trace: &Trace, step: u32, orders: &Orders, recorder: &Recorder) -> Option<Self> {
        match question {
            Question::OrderOutput => Self::order(trace, orders).filter(|_| trace.stdout_lines().len() <= MOST_LINES),
            Question::WhatRunsNext => Self::next_card(trace, step, orders, recorder),
            Question::WhichQueue(name) => {
                let shown_at = Moment::Queued(name.clone()).find(trace, step)?;
                let Event::Enqueue(job) = trace.step(shown_at).event else { return None };
                let absent = if trace.host == Host::Node { Queue::Frames } else { Queue::Ticks };
                let options = Queue::ALL.into_iter().filter(|queue| *queue != absent).collect();
                Some(Self::Queue { options, answer: trace.jobs[job].job.source.queue(), shown_at })
            }
            Question::MakeItPrint { lines, .. } => Some(Self::Print { lines: lines.clone() }),
        }
    }

    /// Asks for the first lines of any program's output.
    pub fn order(trace: &Trace, orders: &Orders) -> Option<Self> {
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
        (lines.len() > 1).then_some(Self::Order { lines, accepted })
    }

    fn next_card(trace: &Trace, step: u32, orders: &Orders, recorder: &Recorder) -> Option<Self> {
        let at = trace.seek(step);
        let queued =
            Queue::ALL.into_iter().flat_map(|queue| at.queue(queue).take(MOST_OPTIONS)).map(|job| trace.job_card(job));
        let suspended = at.suspended().filter_map(|suspension| Some(trace.cards[suspension.card?].card));
        let name = |trace: &Trace, card: Card| Lang::En.card_title(trace, card);
        let mut options: Vec<Card> = Vec::new();
        for card in queued
            .chain(at.waits().take(MOST_OPTIONS).map(|wait| trace.wait_card(wait)))
            .chain(suspended.take(MOST_OPTIONS))
        {
            if options.len() < MOST_OPTIONS && options.iter().all(|known| name(trace, *known) != name(trace, card)) {
                options.push(card);
            }
        }
        // The order of the queues would give the answer away.
        options.sort_by_key(|card| Subject::Card(*card).name(trace));
        let next_in = |other: &Trace| {
            let shown_at = Moment::Dequeued("*".into()).find(other, step)?;
            let Event::Dequeue(job) = other.step(shown_at).event else { return None };
            Some((options.iter().position(|card| name(trace, *card) == name(other, other.job_card(job)))?, shown_at))
        };
        let (answer, shown_at) = next_in(trace)?;
        let others = orders.orders.iter().filter(|order| order.choices != trace.program.choices);
        let others = others.map(|order| {
            recorder.record(&Program { choices: order.choices.clone(), ..Program::clone(&trace.program) })
        });
        let same_so_far =
            |other: &Trace| (0..=step).all(|step| other.seek(step).step().event == trace.step(step).event);
        let accepted = [answer]
            .into_iter()
            .chain(others.filter(same_so_far).filter_map(|other| Some(next_in(&other)?.0)))
            .collect();
        (options.len() > 1).then_some(Self::NextCard { options, accepted, shown_at })
    }

    /// The picks that this very run bears out.
    pub fn answer(&self) -> Vec<usize> {
        match self {
            Self::Order { lines, accepted } => accepted[0].iter().fold(Vec::new(), |mut picks, printed| {
                picks.extend((0..lines.len()).find(|line| lines[*line] == *printed && !picks.contains(line)));
                picks
            }),
            Self::NextCard { accepted, .. } => vec![accepted[0]],
            Self::Queue { options, answer, .. } => Vec::from_iter(options.iter().position(|option| option == answer)),
            Self::Print { .. } => Vec::new(),
        }
    }

    /// `picks` index the lines or options. [`Quiz::Print`] has none, and is judged by `trace` alone.
    pub fn judge(&self, picks: &[usize], trace: &Trace) -> Verdict {
        let verdict = |is_right: bool, step: u32| if is_right { Verdict::Right } else { Verdict::Wrong { step } };
        match self {
            Self::Order { lines, accepted } => {
                let answer: Vec<String> = picks.iter().map(|pick| lines[*pick].clone()).collect();
                verdict(accepted.contains(&answer), first_difference(trace, &answer))
            }
            Self::NextCard { accepted, shown_at, .. } => {
                verdict(picks.iter().all(|pick| accepted.contains(pick)), *shown_at)
            }
            Self::Queue { options, answer, shown_at } => {
                verdict(picks.iter().all(|pick| options[*pick] == *answer), *shown_at)
            }
            Self::Print { lines } => verdict(trace.stdout_lines() == *lines, first_difference(trace, lines)),
        }
    }
}

/// The step that prints the first line to differ from `expected`.
fn first_difference(trace: &Trace, expected: &[String]) -> u32 {
    let same = trace.stdout_lines().iter().zip(expected).take_while(|(printed, expected)| printed == expected).count();
    let logs = trace.console.iter().filter(|(_, line)| line.level == Level::Log);
    logs.flat_map(|(step, line)| line.text.lines().map(|_| *step)).nth(same).unwrap_or(trace.last_step())
}
