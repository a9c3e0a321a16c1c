//! Questions. Their answers come from the simulator, never from the lesson file.

use super::moment::Subject;
use super::{Moment, Question};
use crate::program::{Host, Program};
use crate::simulator::{Orders, Recorder};
use crate::text::Lang;
use crate::trace::*;

const MOST_LINES: usize = 12;
const MOST_OPTIONS: usize = 6;
/// Fixes that differ only in a timer of no delay are as good as each other.
const TIME_SLACK_NS: u64 = 20 * NS_PER_MS;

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
        /// When the worked solution prints each. A fix that does not wait as long has not kept what the task is about.
        moments: Vec<PrintedAt>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PrintedAt {
    is_in_callback: bool,
    time_ns: u64,
}

/// Two things that the learner has put the wrong way round, by their names, and the rule that orders them.
pub struct Mistake {
    pub ruling: Ruling,
    pub names: [String; 2],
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
            Question::MakeItPrint { lines, solution } => {
                let solved = recorder.record(&Program { source: solution.clone(), ..Program::clone(&trace.program) });
                Some(Self::Print { lines: lines.clone(), moments: printed_at(&solved).collect() })
            }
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
            Self::Print { lines, .. } if trace.stdout_lines() != *lines => {
                verdict(false, first_difference(trace, lines))
            }
            Self::Print { moments, .. } => {
                let is_early = |(ours, least): (PrintedAt, &PrintedAt)| {
                    (least.is_in_callback && !ours.is_in_callback)
                        || ours.time_ns + TIME_SLACK_NS < least.time_ns / 10 * 9
                };
                let early = printed_at(trace).zip(moments).position(is_early);
                early
                    .and_then(|line| line_steps(trace).nth(line))
                    .map_or(Verdict::Right, |step| Verdict::Wrong { step })
            }
        }
    }

    /// What a wrong answer has put first, against what really comes first.
    pub fn mistake(&self, picks: &[usize], trace: &Trace, lang: Lang) -> Option<Mistake> {
        let Verdict::Wrong { step: earlier } = self.judge(picks, trace) else { return None };
        let printed = || line_steps(trace).zip(trace.stdout_lines());
        let by_lines = |answer: Vec<&String>| {
            let same = printed().zip(&answer).take_while(|((_, line), picked)| line == **picked).count();
            let (later, second) = printed().skip(same).find(|(_, line)| Some(&line) == answer.get(same))?;
            Some((later, [printed().nth(same)?.1, second]))
        };
        let (later, names) = match self {
            Self::Order { lines, .. } => by_lines(picks.iter().map(|pick| &lines[*pick]).collect())?,
            Self::Print { lines, .. } => by_lines(lines.iter().collect())?,
            Self::NextCard { options, accepted, .. } => {
                let names = [accepted[0], *picks.first()?].map(|option| lang.card_title(trace, options[option]));
                let runs = |turn: &&Turn| {
                    turn.from > earlier && turn.job.is_some_and(|job| lang.job_title(trace, job) == names[1])
                };
                (trace.turns.iter().find(runs)?.from, names)
            }
            Self::Queue { .. } => return None,
        };
        (earlier < later).then(|| Mistake { ruling: trace.ruling(earlier, later), names })
    }
}

/// The step that prints each line of standard output.
pub fn line_steps(trace: &Trace) -> impl Iterator<Item = u32> {
    let logs = trace.console.iter().filter(|(_, line)| line.level == Level::Log);
    logs.flat_map(|(step, line)| line.text.matches('\n').map(|_| *step))
}

fn printed_at(trace: &Trace) -> impl Iterator<Item = PrintedAt> {
    let moment =
        |at: Snapshot| PrintedAt { is_in_callback: at.turn().work != Work::Script, time_ns: at.step().time_ns };
    line_steps(trace).map(move |step| moment(trace.follow(step)))
}

/// The step that prints the first line to differ from `expected`.
fn first_difference(trace: &Trace, expected: &[String]) -> u32 {
    let same = trace.stdout_lines().iter().zip(expected).take_while(|(printed, expected)| printed == expected).count();
    line_steps(trace).nth(same).unwrap_or(trace.last_step())
}
