//! Editing the code until it prints what it should.

use super::{Feedback, Words, line_steps, words};
use crate::highlight::{Highlighter, Token};
use crate::program::Program;
use crate::simulator::Recorder;
use crate::text::sentence::say;
use crate::text::{Lang, Sentence};
use crate::trace::{Event, Level, NS_PER_MS, Trace, Work, snippet};

/// Fixes that differ only in a timer of no delay are as good as each other.
const TIME_SLACK_NS: u64 = 20 * NS_PER_MS;
const ERROR_CHARS: usize = 100;

#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    pub lines: Vec<String>,
    keeps: Vec<String>,
    /// When the worked solution prints each. A fix that does not wait as long has not kept what the task is about.
    moments: Vec<PrintedAt>,
    /// Empty unless a fix must wait for the same things, and not just as long.
    waits: Vec<Wait>,
    /// Whether the worked solution too leaves an error uncaught.
    may_fail: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct PrintedAt {
    is_in_callback: bool,
    time_ns: u64,
}

/// Two printed lines, of which the later can only come once the earlier has.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Wait {
    earlier: usize,
    later: usize,
}

impl Fix {
    pub(super) fn new(
        program: &Program,
        (lines, solution): (&[String], &str),
        (keeps, must_wait): (&[String], bool),
        recorder: &Recorder,
    ) -> Self {
        let solved = recorder.record(&Program { source: solution.into(), ..program.clone() });
        Self {
            lines: lines.into(),
            keeps: keeps.into(),
            moments: printed_at(&solved).collect(),
            waits: if must_wait { waits(&solved) } else { Vec::new() },
            may_fail: failure(&solved).is_some(),
        }
    }

    /// `trace` is the run of the learner's code.
    pub fn judge(&self, trace: &Trace) -> Feedback {
        if trace.stdout_lines() != self.lines {
            let failure = failure(trace).filter(|_| !self.may_fail);
            return failure.unwrap_or_else(|| self.first_difference(trace));
        }
        let fault = self.lost_code(trace).or_else(|| self.haste(trace)).or_else(|| self.luck(trace));
        fault.unwrap_or_else(|| Feedback::right(self.lateness(trace).unwrap_or_default()))
    }

    /// It names no rule, which would read as if the order that is asked for could not be had.
    fn first_difference(&self, trace: &Trace) -> Feedback {
        let printed = trace.stdout_lines();
        let same = printed.iter().zip(&self.lines).take_while(|(ours, wanted)| ours == wanted).count();
        let reason = match (printed.get(same), self.lines.get(same)) {
            (Some(ours), Some(wanted)) if !printed[same..].contains(wanted) => {
                words!("printed-instead", value = ours, code = wanted)
            }
            (Some(ours), Some(wanted)) if self.lines[same..].contains(ours) => {
                words!("printed-before", value = ours, code = wanted)
            }
            (Some(ours), _) => words!("printed-extra", value = ours),
            (None, wanted) => words!("never-printed", value = wanted.map_or("", String::as_str)),
        };
        let step = line_steps(trace).nth(same).unwrap_or(trace.last_step());
        Feedback::wrong(reason, trace.follow(step).turn().from.saturating_sub(1)..=step)
    }

    fn lost_code(&self, trace: &Trace) -> Option<Feedback> {
        let source = &trace.program.source;
        let pieces = Highlighter::of(source, trace.program.syntax()).pieces(0..source.len());
        let code = pieces.into_iter().filter(|(_, token)| *token != Some(Token::Comment));
        let bare = |code: &str| code.replace(char::is_whitespace, "").replace('\'', "\"");
        let code = bare(&code.map(|(piece, _)| &source[piece]).collect::<String>());
        let lost = self.keeps.iter().find(|kept| !code.contains(&bare(kept)))?;
        Some(Feedback { reason: words!("must-keep", code = lost), ..Feedback::default() })
    }

    fn haste(&self, trace: &Trace) -> Option<Feedback> {
        // It may wait for several things at once that the solution waits for in turn, unless it must wait as that does.
        let first_wait = self.moments.iter().find(|it| it.time_ns > TIME_SLACK_NS).filter(|_| self.waits.is_empty());
        let is_early = |(ours, least): (PrintedAt, &PrintedAt)| {
            let least_ns = first_wait.map_or(least.time_ns, |first| first.time_ns.min(least.time_ns));
            (least.is_in_callback && !ours.is_in_callback) || ours.time_ns + TIME_SLACK_NS < least_ns / 10 * 9
        };
        let line = printed_at(trace).zip(&self.moments).position(is_early)?;
        Some(Feedback::wrong(words!("printed-too-soon", value = &self.lines[line]), 0..=line_steps(trace).nth(line)?))
    }

    /// A slow fix is still a fix.
    fn lateness(&self, trace: &Trace) -> Option<Words> {
        let (ours, best) = (printed_at(trace).last()?.time_ns, self.moments.last()?.time_ns);
        let reason = |lang: Lang| {
            let value = self.lines.last().map_or("", String::as_str);
            Sentence(say!(
                lang,
                "printed-too-late",
                value = value,
                time = lang.duration(ours),
                best = lang.duration(best)
            ))
        };
        (ours > best / 4 * 5 + TIME_SLACK_NS).then(|| Words::new(reason))
    }

    /// A guessed delay gives the right order only for as long as the guess holds.
    fn luck(&self, trace: &Trace) -> Option<Feedback> {
        let ours = if self.waits.is_empty() { Vec::new() } else { waits(trace) };
        let Wait { earlier, later } = *self.waits.iter().find(|wait| !ours.contains(wait))?;
        let (value, code) = (self.lines.get(later)?, &self.lines[earlier]);
        let reason = words!("printed-by-luck", value = value, code = code);
        Some(Feedback::wrong(reason, 0..=line_steps(trace).nth(later)?))
    }
}

fn printed_at(trace: &Trace) -> impl Iterator<Item = PrintedAt> {
    let steps = line_steps(trace).map(|step| trace.follow(step));
    steps.map(|at| PrintedAt { is_in_callback: at.turn().work != Work::Script, time_ns: at.step().time_ns })
}

/// For each line, the nearest earlier one first.
fn waits(trace: &Trace) -> Vec<Wait> {
    let steps: Vec<u32> = line_steps(trace).collect();
    let for_line = |(later, step): (usize, &u32)| {
        let turns = trace.turns_behind(*step);
        let earlier: Vec<usize> = (0..later).rev().filter(|it| turns.contains(&trace.turn_index(steps[*it]))).collect();
        earlier.into_iter().map(move |earlier| Wait { earlier, later })
    };
    steps.iter().enumerate().flat_map(for_line).collect()
}

/// The first error that nothing caught, or else what stopped the run.
fn failure(trace: &Trace) -> Option<Feedback> {
    let Some((step, line)) = trace.console.iter().find(|(_, line)| line.level == Level::Uncaught) else {
        Lang::En.problem(trace)?;
        let reason = Words::new(|lang| Sentence::of_prose(&lang.problem(trace).unwrap_or_default()));
        return Some(Feedback::wrong(reason, 0..=trace.last_step()));
    };
    let error = line.text.lines().next().unwrap_or_default();
    let error = snippet(error.trim_start_matches("Uncaught ").trim_start_matches("(in promise) "), ERROR_CHARS);
    // A rejection is reported far from the line that failed, which can only be told if no other has.
    let failures = (0..*step).map(|step| trace.follow(step));
    let failures: Vec<_> = failures.filter(|at| matches!(at.step().event, Event::Throw(_) | Event::Unwind)).collect();
    let is_one =
        failures.iter().skip(1).all(|at| at.step().event == Event::Unwind && at.turn().from <= failures[0].index);
    let thrown = failures.first().filter(|_| is_one);
    Some(match thrown.and_then(|at| Some((at, at.line()?))) {
        Some((at, line)) => {
            Feedback::wrong(words!("fails-on-line", line = line, code = &error), at.turn().from..=at.index)
        }
        None => Feedback::wrong(words!("fails-with", code = &error), 0..=*step),
    })
}
