//! The grid that promises sit in: the largest form of box that leaves room for all of a run's.

use super::super::promise_graph::{PromiseGraph, Touch};
use super::super::seating::{Loss, Seating};
use super::super::tile::{ROW_HEIGHT, TILE_HEIGHT};
use super::Rect;

/// Between boxes, for their arrows.
pub const GUTTER: [f32; 2] = [24.0, 18.0];
pub const BOX_PADDING: f32 = 7.0;
pub const WAITER_GAP: f32 = 3.0;
/// The line that says what the cards under it are.
pub const CAPTION_HEIGHT: f32 = 24.0;
const WIDEST_BOX: f32 = 270.0;
/// More promises than this never all fit, so there is nothing to try.
const MOST_TRIED: usize = 200;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Form {
    pub is_large: bool,
    /// How many waiters a box has room for.
    pub slots: usize,
}

/// Best first, each with the loss that it may bring.
const FORMS: [(Form, Loss); 5] = [
    (Form { is_large: true, slots: 3 }, Loss::None),
    (Form { is_large: false, slots: 4 }, Loss::None),
    (Form { is_large: false, slots: 2 }, Loss::None),
    (Form { is_large: false, slots: 2 }, Loss::DoneWith),
    (Form { is_large: false, slots: 1 }, Loss::StillNeeded),
];

#[derive(Default)]
pub struct Board {
    pub form: Form,
    pub seating: Seating,
    /// For each seat. A box may be shorter than its cell.
    pub cells: Vec<Rect>,
}

impl Form {
    pub fn line_height(self) -> f32 {
        if self.is_large { 23.0 } else { 18.0 }
    }

    pub fn card_height(self) -> f32 {
        if self.is_large { TILE_HEIGHT } else { ROW_HEIGHT - 2.0 }
    }

    pub fn box_height(self, waiters: usize) -> f32 {
        let cards = waiters.min(self.slots) as f32 * (self.card_height() + WAITER_GAP);
        2.0 * (self.line_height() + BOX_PADDING) - 3.0
            + cards
            + CAPTION_HEIGHT * f32::from(self.is_large && waiters > 0)
    }

    fn columns(self, width: f32, graph: &PromiseGraph) -> usize {
        let narrowest = match (self.is_large, self.slots == 1 && graph.has_short_names) {
            (true, _) => 168.0,
            (false, false) => 140.0,
            (false, true) => 116.0,
        };
        ((width + GUTTER[0]) / (narrowest + GUTTER[0])).max(1.0) as usize
    }

    fn rows(self, height: f32, waiters: usize) -> usize {
        ((height + GUTTER[1]) / (self.box_height(waiters) + GUTTER[1])).max(1.0) as usize
    }
}

impl Board {
    pub fn fit(&mut self, graph: &PromiseGraph, area: Rect) {
        let seat = |form: Form, rows: usize| {
            let columns = form.columns(area.w, graph).min(graph.nodes.len().max(1));
            Self::new(form, Seating::new(graph, &graph.touches, columns, rows), area)
        };
        let fitting = |form: Form| {
            (1..=form.rows(area.h, 0)).rev().map(|rows| seat(form, rows)).find(|board| board.height() <= area.h)
        };
        let mut forms = FORMS.into_iter().filter(|_| graph.nodes.len() <= MOST_TRIED);
        let (smallest, _) = FORMS[FORMS.len() - 1];
        let grid = (smallest.columns(area.w, graph), smallest.rows(area.h, 1));
        *self = match forms.find_map(|(form, loss)| fitting(form).filter(|board| board.seating.loss <= loss)) {
            Some(board) => board,
            // A long run is seated again only if the grid has changed.
            None if grid == (self.seating.columns, self.seating.waiters.len()) => {
                Self::new(smallest, std::mem::take(&mut self.seating), area)
            }
            None => seat(smallest, grid.1),
        };
    }

    /// With a seat for each of `touches`, as tall as that takes.
    pub fn of_all(graph: &PromiseGraph, touches: &[Touch], area: Rect) -> Self {
        let (form, _) = FORMS[2];
        let columns = form.columns(area.w, graph);
        Self::new(form, Seating::new(graph, touches, columns, touches.len().div_ceil(columns) + 1), area)
    }

    fn new(form: Form, seating: Seating, area: Rect) -> Self {
        let is_used = |column: &usize| {
            seating.seats.iter().skip(*column).step_by(seating.columns).any(|seat| seat.at(u32::MAX).is_some())
        };
        let columns = (0..seating.columns).rfind(is_used).map_or(1, |last| last + 1);
        let width = ((area.w + GUTTER[0]) / columns as f32 - GUTTER[0]).min(WIDEST_BOX).floor();
        let (mut room, mut cells) = (area, Vec::new());
        for waiters in &seating.waiters {
            let mut row =
                waiters.map_or(Rect { h: 0.0, ..room }, |waiters| room.cut_top(form.box_height(waiters), GUTTER[1]));
            cells.extend((0..seating.columns).map(|_| row.cut_left(width, GUTTER[0])));
        }
        Self { form, seating, cells }
    }

    pub fn height(&self) -> f32 {
        self.cells.iter().copied().filter(|cell| cell.h > 0.0).reduce(Rect::union).map_or(0.0, |all| all.h)
    }
}
