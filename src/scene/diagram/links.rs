//! The arrows between promises, which keep to the gutters between their boxes.

use super::super::path::Path;
use super::super::promise_graph::{LinkKind, NodeIndex};
use super::board::{Board, GUTTER};
use super::{Drawing, Rect, Stroke};
use crate::scene::Point;
use crate::trace::{PromiseState, Work};

/// A box: its seat, its promise and its place.
type Seated = (usize, NodeIndex, Rect);

impl Drawing<'_> {
    pub(super) fn links(&mut self, board: &Board, boxes: &[Seated]) {
        let graph = &self.diagram.graph;
        // Combinators that share their inputs would make a tangle, so only the latest to act has its arrows.
        let is_input =
            |from: &Seated, to: &Seated| graph.link(from.1, to.1).is_some_and(|link| link.kind == LinkKind::Input);
        let last_act = |(_, node, _): &&Seated| {
            let settled = self.trace.promise(graph.nodes[*node].object).and_then(|promise| promise.settled);
            (settled.map(|(step, _)| step).filter(|step| *step <= self.at.index), *node)
        };
        let is_outdone = |to: &Seated| {
            let shares = |other: &&Seated| boxes.iter().any(|from| is_input(from, to) && is_input(from, other));
            boxes.iter().filter(shares).max_by_key(last_act).is_some_and(|latest| latest.1 != to.1)
        };
        let targets: Vec<&Seated> = boxes.iter().filter(|to| !is_outdone(to)).collect();
        for (to, from) in targets.into_iter().flat_map(|to| boxes.iter().map(move |from| (to, from))) {
            let Some(link) =
                graph.link(from.1, to.1).filter(|link| link.steps.contains(&self.at.index) && from.0 != to.0)
            else {
                continue;
            };
            // A chain passes on what its callback returns, not what the first promise holds.
            let told_by = if link.kind == LinkKind::Chain { to } else { from };
            let color = match self.at.promise_state(graph.nodes[told_by.1].object) {
                PromiseState::Pending if link.kind == LinkKind::Input => self.theme.hue(Work::Microtask),
                PromiseState::Pending => self.theme.faint,
                settled => self.theme.state(settled),
            };
            let stroke =
                if link.kind == LinkKind::Wait { Stroke::dashed(1.5, color) } else { Stroke::solid(1.5, color) };
            self.scene.arrow(&Path::rounded(&route(board, *from, *to), 6.0), stroke);
        }
    }
}

/// Arrows to one box run together, and those to different boxes a little apart.
fn route(board: &Board, (from_seat, _, from): Seated, (to_seat, _, to): Seated) -> Vec<Point> {
    let columns = board.seating.columns;
    let [rows_down, across] = [
        (to_seat / columns) as i32 - (from_seat / columns) as i32,
        (to_seat % columns) as i32 - (from_seat % columns) as i32,
    ];
    let goes_right = across > 0 || (across == 0 && from_seat % columns + 1 < columns);
    // Those that run backwards keep below the others.
    let level = board.form.line_height() * if across < 0 { 1.5 } else { 0.5 } + 5.0;
    let shift = ((to_seat / columns + to_seat) % 3) as f32 * 3.0 - 3.0;
    let (exit, gutter) = match goes_right {
        true => (from.right(), from.right() + GUTTER[0] / 2.0 - 4.0 + shift),
        false => (from.x, from.x - 11.0 + shift / 2.0),
    };
    let (start, x) = ([exit, from.y + level], to.center()[0]);
    match (rows_down, across) {
        (1, 0) => vec![[x, from.bottom()], [x, to.y]],
        (-1, 0) => vec![[x, from.y], [x, to.bottom()]],
        (_, -1..=1) => {
            let entry = if across > 0 || (across == 0 && !goes_right) { to.x } else { to.right() };
            let y = to.y + level + if across == 0 { board.form.line_height() } else { 0.0 };
            vec![start, [gutter, start[1]], [gutter, y], [entry, y]]
        }
        // Past other columns, along the gap above the target's row, or below it for the first.
        _ if to_seat < columns => {
            let y = board.cells[to_seat].bottom() + GUTTER[1] / 2.0;
            let side = if goes_right { [to.x - 13.0, to.x] } else { [to.right() + 13.0, to.right()] };
            vec![start, [gutter, start[1]], [gutter, y], [side[0], y], [side[0], to.y + level], [side[1], to.y + level]]
        }
        _ => {
            let (y, x) = (to.y - GUTTER[1] + 5.0, x + if goes_right { -30.0 } else { 30.0 });
            vec![start, [gutter, start[1]], [gutter, y], [x, y], [x, to.y]]
        }
    }
}
