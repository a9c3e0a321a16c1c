//! Moving through a trace by expression, line, event, turn, frame or call.

use serde::{Deserialize, Serialize};

use super::*;

/// A place in the code is played this often in one turn; later rounds are folded away.
const ROUNDS_SHOWN: u32 = 6;
const LOG_ROUNDS_SHOWN: u32 = 20;
const MOST_TOUR_STOPS: usize = 22;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Granularity {
    Line,
    #[default]
    Event,
    Turn,
    Frame,
    /// Every step, with nothing folded.
    Expression,
}

impl Granularity {
    pub const ALL: [Self; 5] = [Self::Expression, Self::Line, Self::Event, Self::Turn, Self::Frame];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Back,
    Forward,
}

#[derive(Debug, Default)]
pub(super) struct Folding {
    /// For each site and kind of event: the turn that last reached it, and how often.
    rounds: Vec<[(u32, u32); 4]>,
    line_start: Option<Place>,
    /// Repeated steps that playback skips, in order.
    folds: Vec<Range<u32>>,
}

impl Trace {
    /// Files the newest step under the granularities that stop at it.
    pub(super) fn index_stops(&mut self) {
        let index = self.last_step();
        let step = *self.step(index);
        let starts_turn = self.turns.last().is_some_and(|turn| turn.from == index) || step.event == Event::End;
        if !starts_turn && self.is_repeat(&step) {
            return self.fold_away(index);
        }
        // Playback must not pass over a stretch in which the thread was held.
        let skipped = self.builder.folding.folds.last().filter(|fold| fold.end == index).cloned();
        if skipped.is_some_and(|fold| self.duration_ns(fold) >= LONG_TASK_NS)
            && self.seek(index - 1).blocked_ns().is_some()
        {
            self.stops.iter_mut().for_each(|list| list.push(index - 1));
        }
        let is_held = matches!(step.event, Event::Blocked | Event::Folded { .. })
            && self.seek(index).blocked_ns() >= Some(LONG_TASK_NS);
        let starts_line = match step.event {
            Event::Statement | Event::Iteration(_) | Event::Resume(_) | Event::Call => {
                let line = step.site.map(|site| self.place_of(site));
                std::mem::replace(&mut self.builder.folding.line_start, line) != line || step.event != Event::Statement
            }
            _ => false,
        };
        let ends_frame = matches!(step.event, Event::Ready | Event::Render | Event::End);
        let is_chore = matches!(step.event, Event::Enqueue(job) | Event::Dequeue(job) if self.is_the_librarys(job));
        let stops =
            [starts_turn || starts_line, !is_chore && (starts_turn || self.is_notable(index)), starts_turn, ends_frame];
        for (list, _) in self.stops.iter_mut().zip(stops).filter(|(_, stops)| *stops || is_held) {
            list.push(index);
        }
    }

    pub(super) fn fold_away(&mut self, index: u32) {
        match self.builder.folding.folds.last_mut() {
            Some(fold) if fold.end == index => fold.end += 1,
            _ => self.builder.folding.folds.push(index..index + 1),
        }
    }

    fn is_repeat(&mut self, step: &Step) -> bool {
        let (column, shown) = match step.event {
            Event::Call | Event::CallBuiltIn | Event::Resume(_) => (0, ROUNDS_SHOWN),
            Event::Return(_) if self.left_a_folded_call() => return true,
            Event::Return(_) | Event::Unwind | Event::Await(_) | Event::Yield(_) => (1, ROUNDS_SHOWN),
            Event::Folded { .. } | Event::Blocked => (2, ROUNDS_SHOWN),
            Event::Log => (2, LOG_ROUNDS_SHOWN),
            // Work that falls due during a long loop is what the loop is there to show.
            Event::Enqueue(job) if self.is_late_arrival(job) => return false,
            _ => (3, ROUNDS_SHOWN),
        };
        let Some(site) = step.site else { return false };
        let (rounds, turn) = (&mut self.builder.folding.rounds, self.turns.len() as u32);
        rounds.resize(self.sites.len(), Default::default());
        let (seen_in, count) = &mut rounds[site.index()][column];
        *count = if *seen_in == turn { *count + 1 } else { 1 };
        *seen_in = turn;
        *count > shown
    }

    fn left_a_folded_call(&self) -> bool {
        let Some(called_at) = self.step(self.last_step() - 1).frame.map(|left| self.frames[left].steps.start) else {
            return false;
        };
        let folds = self.folds();
        let earlier = if folds.last().is_some_and(|last| last.start <= called_at) {
            folds.len()
        } else {
            folds.partition_point(|fold| fold.start <= called_at)
        };
        folds[..earlier].last().is_some_and(|fold| fold.contains(&called_at))
    }

    fn is_late_arrival(&self, job: JobId) -> bool {
        match self.jobs[job].job.trigger {
            Trigger::Due(wait) => self.waits[wait].due_ns > Some(self.waits[wait].since_ns),
            trigger => matches!(trigger, Trigger::Outside | Trigger::Letter { .. }),
        }
    }

    /// Whether a step changes the diagram or the console in a way worth stopping for.
    fn is_notable(&self, index: u32) -> bool {
        let step = self.step(index);
        match step.event {
            Event::Statement | Event::Iteration(_) | Event::Branch(_) | Event::Write { .. } | Event::Mutate(_) => false,
            // A built-in is seen on the stack in the steps that it causes.
            Event::CallBuiltIn => false,
            Event::Return(_) => self.step(index - 1).frame.is_some_and(|left| self.frames[left].activation.is_some()),
            Event::Settle { promise, fulfilled } => {
                !fulfilled
                    || self.promise(promise).is_some_and(|promise| promise.origin.is_some() && !self.is_spare(promise))
            }
            _ => true,
        }
    }

    pub fn folds(&self) -> &[Range<u32>] {
        &self.builder.folding.folds
    }

    /// The steps of `range` that playback stops at.
    pub fn stops_in(&self, granularity: Granularity, range: Range<u32>) -> Vec<u32> {
        let Some(stops) = self.stops.get(granularity as usize) else { return range.collect() };
        stops[stops.partition_point(|stop| *stop < range.start)..stops.partition_point(|stop| *stop < range.end)]
            .to_vec()
    }

    /// The stops that a quick tour passes between two steps. A long way shows how it starts and how it ends.
    pub fn way_between(&self, from: u32, to: u32) -> Vec<u32> {
        let mut stops = self.stops_in(Granularity::Event, (from + 1).min(to)..to);
        if stops.len() > MOST_TOUR_STOPS {
            stops.drain(MOST_TOUR_STOPS / 2..stops.len() - MOST_TOUR_STOPS / 2);
        }
        stops
    }

    pub fn next_stop(&self, from: u32, granularity: Granularity, direction: Direction) -> Option<u32> {
        match (self.stops.get(granularity as usize), direction) {
            (None, Direction::Forward) => (from < self.last_step()).then_some(from + 1),
            (None, Direction::Back) => from.checked_sub(1),
            (Some(stops), Direction::Forward) => stops.get(stops.partition_point(|stop| *stop <= from)).copied(),
            (Some(stops), Direction::Back) => stops[..stops.partition_point(|stop| *stop < from)].last().copied(),
        }
    }

    /// The next line of the current call or of a caller, skipping the calls in between.
    pub fn step_over(&self, from: u32, direction: Direction) -> Option<u32> {
        let here = self.seek(from);
        let depth = here.stack().find(|entry| self.frames[entry.frame].activation.is_some());
        let depth = depth.map_or(1, |entry| self.frames[entry.frame].depth as usize + 1);
        std::iter::successors(Some(from), |step| self.next_stop(*step, Granularity::Line, direction))
            .skip(1)
            .find(|step| self.seek(*step).depth() <= depth)
    }

    /// Just after the current call left the stack, or just before it came.
    pub fn step_out(&self, from: u32, direction: Direction) -> Option<u32> {
        let frame =
            self.seek(from).stack().map(|entry| &self.frames[entry.frame]).find(|frame| frame.activation.is_some())?;
        Some(match direction {
            Direction::Forward => frame.steps.end.min(self.last_step()),
            Direction::Back => frame.steps.start - 1,
        })
    }

    /// The first step in `steps` that starts a statement, or a loop's round, on one of the lines.
    pub fn find_line(&self, mut steps: impl Iterator<Item = u32>, lines: &[Place]) -> Option<u32> {
        if lines.is_empty() {
            return None;
        }
        steps.find(|index| {
            let at = self.follow(*index);
            matches!(at.step().event, Event::Statement | Event::Iteration(_))
                && at.step().site.is_some_and(|site| lines.contains(&at.trace.place_of(site)))
        })
    }
}
