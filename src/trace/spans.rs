//! What took time in a run, by the clock: requests, timers, and the user's actions.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::*;

const MANY_PAINTS: usize = 20;
/// A narrower page is likely only a prop for the code.
const SMALL_PAGE_PX: f64 = 240.0;
/// For requests and for timers.
const MOST_ROWS: [usize; 2] = [6, 3];

#[derive(Clone, Debug)]
pub struct Span {
    pub time_ns: Range<u64>,
    /// When the loop took up its callback, or else its end.
    pub ran_ns: u64,
    /// The step at which it began.
    pub step: u32,
    pub card: CardId,
    /// It was cleared or aborted.
    pub is_cut: bool,
}

/// The spans of a row never overlap.
#[derive(Debug, Default)]
pub struct Rows {
    pub rows: Vec<Vec<Span>>,
    /// How many found no room.
    pub left_out: usize,
    last_row: Option<usize>,
    /// An interval keeps its row.
    row_of: FxHashMap<CardId, usize>,
}

#[derive(Debug, Default)]
pub struct Spans {
    /// To the network, or under Node.js to files too.
    pub requests: Rows,
    pub timers: Rows,
    /// From when the user acted until the loop took it up.
    pub actions: Vec<Span>,
    pub has_long_task: bool,
    /// Whether the page moves, freezes or is made to be looked at, so that the run is best watched by the clock.
    pub is_lively: bool,
}

impl Rows {
    /// With `descends`, each takes the next free row, so that one after another makes a staircase.
    fn add(&mut self, span: Span, most: usize, descends: bool) {
        let first = self.last_row.filter(|_| descends).map_or(0, |row| row + 1);
        let first = self.row_of.get(&span.card).copied().unwrap_or(first);
        let is_free = |row: &usize| {
            self.rows.get(*row).and_then(|row| row.last()).is_none_or(|last| last.ran_ns <= span.time_ns.start)
        };
        let Some(row) = (first..first + most).map(|row| row % most).find(is_free) else { return self.left_out += 1 };
        self.rows.resize_with(self.rows.len().max(row + 1), Vec::new);
        if self.row_of.insert(span.card, row).is_none() {
            self.last_row = Some(row);
        }
        self.rows[row].push(span);
    }
}

impl Spans {
    pub fn of(trace: &Trace) -> Self {
        let (mut spans, time_of) = (Self::default(), |step: u32| trace.step(step.min(trace.last_step())).time_ns);
        let due = trace.jobs.iter().filter_map(|life| match life.job.trigger {
            Trigger::Due(wait) => Some((wait, time_of(life.dequeued_at?))),
            _ => None,
        });
        let ran_ns: FxHashMap<WaitId, u64> = due.collect();
        for stay in trace.apis.all() {
            let Wait { card, source, due_ns: Some(due_ns), since_ns } = trace.waits[stay.item] else { continue };
            let is_cut = trace.steps.get(stay.to as usize).is_some_and(|step| step.event == Event::Cancel(card));
            let time_ns = time_of(stay.from)..if stay.to > trace.last_step() { due_ns } else { time_of(stay.to) };
            let span = Span {
                ran_ns: ran_ns.get(&stay.item).copied().unwrap_or(time_ns.end),
                time_ns,
                step: stay.from,
                card,
                is_cut,
            };
            match source {
                _ if due_ns == since_ns => {}
                Source::Network | Source::Io => spans.requests.add(span, MOST_ROWS[0], true),
                Source::Timer => spans.timers.add(span, MOST_ROWS[1], false),
                _ => {}
            }
        }
        for life in trace.jobs.iter().filter(|life| life.job.source == Source::User) {
            let time_ns = time_of(life.queued_at)..time_of(life.dequeued_at.unwrap_or(u32::MAX));
            spans.actions.extend(life.job.card.map(|card| Span {
                ran_ns: time_ns.end,
                time_ns,
                step: life.queued_at,
                card,
                is_cut: false,
            }));
        }
        let is_long = |turn: usize| {
            trace.turns[turn].work != Work::Idle && trace.duration_ns(trace.turn_steps(turn)) >= LONG_TASK_NS
        };
        spans.has_long_task = (0..trace.turns.len()).any(is_long);
        let is_designed = |content: kurbo::Rect| {
            content.width() > SMALL_PAGE_PX && trace.program.mentions_any(&["<style", ".css", "<form"])
        };
        spans.is_lively = trace
            .film
            .content
            .is_some_and(|it| trace.film.paints.len() > MANY_PAINTS || spans.has_long_task || is_designed(it));
        spans
    }
}
