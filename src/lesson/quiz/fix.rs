//! Editing the code until it prints what it should.

use super::ordering::first_difference;
use super::{Feedback, Words, line_steps, words};
use crate::program::Program;
use crate::simulator::Recorder;
use crate::text::sentence::say;
use crate::text::{Lang, Sentence};
use crate::trace::{NS_PER_MS, Snapshot, Trace, Work};

/// Fixes that differ only in a timer of no delay are as good as each other.
const TIME_SLACK_NS: u64 = 20 * NS_PER_MS;

#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    pub lines: Vec<String>,
    keeps: Vec<String>,
    /// When the worked solution prints each. A fix that does not wait as long has not kept what the task is about.
    moments: Vec<PrintedAt>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct PrintedAt {
    is_in_callback: bool,
    time_ns: u64,
}

impl Fix {
    pub(super) fn new(
        program: &Program,
        lines: &[String],
        solution: &str,
        keeps: &[String],
        recorder: &Recorder,
    ) -> Self {
        let solved = recorder.record(&Program { source: solution.into(), ..program.clone() });
        Self { lines: lines.into(), keeps: keeps.into(), moments: printed_at(&solved).collect() }
    }

    /// `trace` is the run of the learner's code.
    pub fn judge(&self, trace: &Trace) -> Feedback {
        if let Some((step, extra)) =
            line_steps(trace).zip(trace.stdout_lines()).find(|(_, line)| !self.lines.contains(line))
            && self.lines.iter().all(|line| trace.stdout_lines().contains(line))
        {
            return Feedback::wrong(words!("printed-extra", value = &extra), 0..=step);
        } else if trace.stdout_lines() != self.lines {
            return first_difference(trace, &self.lines);
        }
        let bare = |code: &str| code.replace(char::is_whitespace, "").replace('\'', "\"");
        if let Some(lost) = self.keeps.iter().find(|code| !bare(&trace.program.source).contains(&bare(code))) {
            return Feedback { reason: words!("must-keep", code = lost), ..Feedback::default() };
        }
        let is_early = |(ours, least): (PrintedAt, &PrintedAt)| {
            (least.is_in_callback && !ours.is_in_callback) || ours.time_ns + TIME_SLACK_NS < least.time_ns / 10 * 9
        };
        let early = printed_at(trace).zip(&self.moments).position(is_early);
        match early.and_then(|line| line_steps(trace).zip(&self.lines).nth(line)) {
            Some((step, line)) => Feedback::wrong(words!("printed-too-soon", value = line), 0..=step),
            None => self.lateness(trace).unwrap_or_else(|| Feedback::right(Words::default())),
        }
    }

    fn lateness(&self, trace: &Trace) -> Option<Feedback> {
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
        (ours > best / 4 * 5 + TIME_SLACK_NS).then(|| Feedback::wrong(Words::new(reason), 0..=trace.last_step()))
    }
}

fn printed_at(trace: &Trace) -> impl Iterator<Item = PrintedAt> {
    let moment =
        |at: Snapshot| PrintedAt { is_in_callback: at.turn().work != Work::Script, time_ns: at.step().time_ns };
    line_steps(trace).map(move |step| moment(trace.follow(step)))
}
