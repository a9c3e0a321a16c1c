//! Gives promises their places in a small grid, for a whole run.
//!
//! A promise keeps its seat until another needs it. The run is known to its end, so the one to leave is one that is
//! done with, or else the one that is needed latest.

use super::promise_graph::{NodeIndex, PromiseGraph, Touch};
use crate::trace::History;

/// What each drawback of a seat counts for.
const OFF_LAYER: f32 = 1.0;
const APART: f32 = 2.5;
const BACKWARDS: f32 = 0.7;
const ABOVE_OR_BELOW: f32 = 0.3;
const LOWER: f32 = 0.1;
const TAKEN: f32 = 8.0;
const STILL_NEEDED: f32 = 1_000.0;

#[derive(Default)]
pub struct Seating {
    pub columns: usize,
    /// Row by row.
    pub seats: Vec<History<NodeIndex>>,
    /// For each row, the most waiters of any promise that sits in it. `None` if none ever does.
    pub waiters: Vec<Option<usize>>,
    pub loss: Loss,
}

/// Which promises had to give up their seats.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub enum Loss {
    #[default]
    None,
    DoneWith,
    StillNeeded,
}

impl Seating {
    pub fn new(graph: &PromiseGraph, touches: &[Touch], columns: usize, rows: usize) -> Self {
        let seats = vec![History::default(); columns * rows];
        let mut seating = Self { columns, seats, waiters: vec![None; rows], loss: Loss::None };
        let mut sitting: Vec<Option<Touch>> = vec![None; columns * rows];
        for touch in touches {
            let own = sitting.iter().position(|other| other.is_some_and(|other| other.node == touch.node));
            let seat = own.unwrap_or_else(|| seating.seat(graph, &sitting, *touch));
            sitting[seat] = Some(*touch);
        }
        seating
    }

    fn seat(&mut self, graph: &PromiseGraph, sitting: &[Option<Touch>], touch: Touch) -> usize {
        let seated = sitting.iter().enumerate().filter_map(|(seat, other)| Some((seat, other.as_ref()?.node)));
        let linked = |(seat, other)| match graph.link(other, touch.node) {
            Some(_) => Some((seat, true)),
            None => graph.link(touch.node, other).map(|_| (seat, false)),
        };
        let neighbours: Vec<(usize, bool)> = seated.filter_map(linked).collect();
        let layer = graph.nodes[touch.node].layer.min(self.columns - 1);
        let cost = |seat: usize| {
            self.drawbacks(seat, layer, &neighbours)
                + sitting[seat].map_or(0.0, |other| cost_of_leaving(other, touch.step))
        };
        let (seat, _) =
            (0..sitting.len()).map(|seat| (seat, cost(seat))).min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
        match sitting[seat] {
            Some(Touch { next: Some(_), .. }) => self.loss = Loss::StillNeeded,
            Some(_) if self.loss == Loss::None => self.loss = Loss::DoneWith,
            _ => {}
        }
        let waiters = &mut self.waiters[seat / self.columns];
        *waiters = (*waiters).max(Some(graph.nodes[touch.node].most_waiters));
        self.seats[seat].set(touch.step, touch.node);
        seat
    }

    /// Each neighbour's seat comes with whether it leads to this promise.
    fn drawbacks(&self, seat: usize, layer: usize, neighbours: &[(usize, bool)]) -> f32 {
        let (row, column) = (seat / self.columns, seat % self.columns);
        let of_link = |&(other, leads): &(usize, bool)| {
            let (rows, columns) = (row.abs_diff(other / self.columns), column.abs_diff(other % self.columns));
            let is_backwards = columns > 0 && leads == (column < other % self.columns);
            let apart = if other == seat { 3 } else { rows + columns - 1 };
            APART * apart as f32 + BACKWARDS * f32::from(is_backwards) + ABOVE_OR_BELOW * f32::from(rows > 0)
        };
        OFF_LAYER * column.abs_diff(layer) as f32 + LOWER * row as f32 + neighbours.iter().map(of_link).sum::<f32>()
    }
}

fn cost_of_leaving(sitting: Touch, now: u32) -> f32 {
    let urgency = |steps: u32| 1.0 / (1.0 + (steps as f32).ln_1p());
    match sitting.next {
        _ if sitting.step == now => 4.0 * STILL_NEEDED,
        Some(next) => STILL_NEEDED * (1.0 + urgency(next - now)),
        None => TAKEN * (1.0 + urgency(now - sitting.step)),
    }
}
