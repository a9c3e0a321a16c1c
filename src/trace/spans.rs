//! What took time in a run, by the clock: requests, timers, and the user's actions.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::*;

const MANY_PAINTS: usize = 20;
/// A narrower page is likely only a prop for the code.
const SMALL_PAGE_PX: f64 = 240.0;
/// For requests and for timers.
const MOST_ROWS: [usize; 2] = [6, 3];
const MOST_SEATS: usize = 8;
const MOST_SERVED_ROWS: usize = 5;
/// Between a program and its own server nothing takes longer, and the request has a bar already.
const LOOPBACK_NS: u64 = 5 * NS_PER_MS;
const LONG_WORK_NS: u64 = 10 * NS_PER_MS;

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

/// A message on its way from one thread to another's stack.
#[derive(Clone, Copy, Debug)]
pub struct Passage {
    pub threads: [ThreadId; 2],
    /// When it was sent, and when the loop took it up.
    pub times_ns: [u64; 2],
    pub step: u32,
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
    pub requests: Rows,
    pub timers: Rows,
    /// From when the user acted until the loop took it up.
    pub actions: Vec<Span>,
    /// A row for each seat that is used.
    pub pool: Vec<Vec<Span>>,
    /// Indices of the trace's exchanges. Those of a row never overlap.
    pub served: Vec<Vec<usize>>,
    /// In order of arrival.
    pub letters: Vec<Passage>,
    /// Whether things happen side by side, which only the clock can show.
    pub is_parallel: bool,
    pub has_server: bool,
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
    /// Whether the run is hard to understand without the time axis.
    pub fn needs_clock(&self) -> bool {
        self.is_lively || self.is_parallel || self.has_server
    }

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
                Source::Network if trace.exchanges.is_empty() || due_ns - since_ns > LOOPBACK_NS => {
                    spans.requests.add(span, MOST_ROWS[0], true)
                }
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
        spans.pool = trace.pool.seats.iter().take(MOST_SEATS).map(|seat| seat_row(trace, seat, &ran_ns)).collect();
        spans.pool.retain(|row| !row.is_empty());
        (spans.served, spans.letters) = (served_rows(trace), passages(trace));
        spans.has_server = trace.has_server();
        let is_long_work = |span: &Span| span.time_ns.end - span.time_ns.start >= LONG_WORK_NS;
        spans.is_parallel = !trace.workers.is_empty()
            || trace.exchanges.len() > 1
            || spans.pool.iter().skip(1).flatten().any(is_long_work);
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

fn seat_row(trace: &Trace, seat: &History<Option<WaitId>>, ran_ns: &FxHashMap<WaitId, u64>) -> Vec<Span> {
    let time_of = |step: u32| trace.seek(step).step().time_ns;
    let ends = seat.changes().iter().skip(1).map(|(step, _)| *step).chain([u32::MAX]);
    let span = |(&(step, wait), end): (&(u32, Option<WaitId>), u32)| {
        let time_ns = time_of(step)..time_of(end);
        let ran_ns = ran_ns.get(&wait?).copied().unwrap_or(time_ns.end);
        Some(Span { time_ns, ran_ns, step, card: trace.waits[wait?].card, is_cut: false })
    };
    seat.changes().iter().zip(ends).filter_map(span).collect()
}

fn served_rows(trace: &Trace) -> Vec<Vec<usize>> {
    let mut rows: Vec<Vec<usize>> = Vec::new();
    let end_of =
        |row: &Vec<usize>| row.last().map_or(0, |last| trace.exchanges[*last].answer.map_or(u64::MAX, |it| it.0));
    for (index, exchange) in trace.exchanges.iter().enumerate() {
        // The first few get a row each, which leaves room for their names.
        if rows.len() < MOST_SERVED_ROWS {
            rows.push(vec![index]);
        } else if let Some(row) =
            rows.iter_mut().min_by_key(|row| end_of(row)).filter(|row| end_of(row) <= exchange.arrived_ns)
        {
            row.push(index);
        }
    }
    rows
}

fn passages(run: &Trace) -> Vec<Passage> {
    let mut all = Vec::new();
    for trace in run.threads().filter(|_| !run.workers.is_empty()) {
        all.extend(trace.jobs.iter().filter_map(|life| {
            let (Trigger::Letter { from, sent_ns }, Some(step)) = (life.job.trigger, life.dequeued_at) else { return None };
            let is_message = matches!(trace.cards[life.job.card?].card.kind, CardKind::Api { api, .. } if trace.texts[api] == "message");
            is_message.then(|| Passage { threads: [from, trace.thread], times_ns: [sent_ns, trace.step(step).time_ns], step })
        }));
    }
    all.sort_by_key(|passage| passage.step);
    all
}
