//! Where each part goes. It depends on the whole run and on the room, but never on the step, so nothing jumps.
//!
//! The engine and the APIs are above. Below, the track stands under the stack, and the lanes lie to its right.

mod narrow;

use super::super::part::has_data;
use super::super::promise_graph::PromiseGraph;
use super::super::tile::{ROW_HEIGHT, TILE_GAP, TILE_HEIGHT};
use super::{HEADING, PADDING, Part, Rect};
use crate::program::Host;
use crate::trace::{Lane, Phase, Queue, Trace};

/// Above the boundary, for half of its name, and inside it.
const LABEL_ROOM: f32 = 9.0;
const MARGIN: f32 = 11.0;
const AROUND: f32 = LABEL_ROOM + 4.0 + 2.0 * MARGIN;
const ARROW_ROOM: f32 = 22.0;
const STACK_WIDTHS: [f32; 2] = [180.0, 216.0];
const APIS_WIDTHS: [f32; 2] = [164.0, 204.0];
const MEMORY_WIDTH: f32 = 176.0;
const LEAST_UPPER: f32 = 128.0;
/// With less than this above, the lanes take their compact form.
const ROOMY_UPPER: f32 = 216.0;
const MOST_UPPER: f32 = 400.0;
const ROW_GAP: f32 = 5.0;
const TALL_ROW: f32 = TILE_HEIGHT + 14.0;
const THIN_ROW: f32 = ROW_HEIGHT + 6.0;
const ABOVE_ROWS: f32 = 18.0;
const GATE_TOP: f32 = 11.0;
const GATE_HEIGHT: f32 = 26.0;
/// From the engine to the track: the gate, and the card that waits at it.
const APPROACH: f32 = GATE_TOP + GATE_HEIGHT + 4.0 + TILE_HEIGHT + 3.0;
const TRACK_HEIGHTS: [f32; 2] = [108.0, 200.0];
pub const TRACK_WIDTH: f32 = 15.0;

/// What a run needs of the diagram.
pub struct Needs {
    has_stack: bool,
    has_promises: bool,
    has_suspended: bool,
    has_heap: bool,
    has_apis: bool,
    has_loop: bool,
    /// With promises.
    is_crowded: bool,
    /// Each with the most jobs that it ever holds.
    lanes: Vec<(Lane, usize)>,
    /// The height that the engine and the APIs could make use of.
    upper: f32,
}

#[derive(Default)]
pub struct Floor {
    pub boundary: Option<Rect>,
    pub engine: Option<Rect>,
    pub stack: Option<Rect>,
    /// Where there is no room in the engine for the next three.
    pub memory: Option<Rect>,
    pub promises: Option<Rect>,
    pub suspended: Option<Rect>,
    pub heap: Option<Rect>,
    pub apis: Option<Rect>,
    pub rows: Vec<(Lane, Rect)>,
    pub circuit: Option<Circuit>,
    /// If so, a lane has its cards under its name, with the front on top.
    pub is_narrow: bool,
}

#[derive(Clone, Copy)]
pub struct Circuit {
    /// The middle of the track's width.
    pub track: Rect,
    pub gate: Rect,
    /// Where a card stands that the loop has taken.
    pub hand: Rect,
}

pub fn under_heading(mut area: Rect) -> Rect {
    area.cut_top(HEADING, 0.0);
    area
}

impl Needs {
    pub fn new(trace: &Trace, parts: &[Part], graph: &PromiseGraph) -> Self {
        let shows = |part: Part| parts.contains(&part) && part.exists_in(trace.host);
        let lanes_of = |queue: Queue| match (queue, trace.host) {
            (Queue::Tasks, Host::Node) => Phase::ALL.map(Lane::Phase).to_vec(),
            _ => vec![Lane::Queue(queue)],
        };
        let queues = [Queue::Ticks, Queue::Microtasks, Queue::Tasks, Queue::Frames];
        let lanes = queues.into_iter().filter(|queue| shows(Part::of_queue(*queue))).flat_map(lanes_of);
        let has_promises = shows(Part::Promises) || !graph.nodes.is_empty();
        // A call that awaits a promise waits inside it.
        let is_outside = |card| graph.node_of(trace.cards[card].card.kind.awaited()?);
        let has_others = trace.suspended.all().iter().any(|stay| stay.item.card.and_then(is_outside).is_none());
        let has_heap = shows(Part::Heap) && (!has_promises || has_data(trace));
        let cards = |count: usize, height: f32| count as f32 * (height + TILE_GAP) + HEADING + PADDING;
        let wishes = [
            HEADING + cards(trace.deepest as usize, TILE_HEIGHT) + PADDING,
            cards(trace.apis.peak().min(4), TILE_HEIGHT + 8.0),
            if trace.pool.seats.is_empty() && !trace.has_streams() {
                0.0
            } else {
                cards(3 + usize::from(trace.streams.peak() > 2), TILE_HEIGHT + 8.0) + 10.0
            },
            if graph.nodes.len() > 2 { MOST_UPPER } else { ROOMY_UPPER * f32::from(has_promises || has_heap) },
        ];
        Self {
            has_stack: shows(Part::Stack),
            has_promises,
            has_suspended: shows(Part::Suspended) && (has_others || !has_promises),
            has_heap,
            has_apis: shows(Part::WebApis),
            has_loop: shows(Part::Loop),
            is_crowded: graph.nodes.len() > 4,
            lanes: lanes.map(|lane| (lane, trace.lane(lane).peak())).collect(),
            upper: wishes.into_iter().fold(LEAST_UPPER, f32::max).min(MOST_UPPER),
        }
    }

    /// Threads share one floor, so that nothing moves when another is shown.
    pub fn with(mut self, other: Self) -> Self {
        self.lanes.iter_mut().zip(&other.lanes).for_each(|((_, peak), (_, others))| *peak = (*peak).max(*others));
        Self {
            has_promises: self.has_promises || other.has_promises,
            has_suspended: self.has_suspended || other.has_suspended,
            has_heap: self.has_heap || other.has_heap,
            is_crowded: self.is_crowded || other.is_crowded,
            upper: self.upper.max(other.upper),
            ..self
        }
    }

    fn memories(&self) -> usize {
        usize::from(self.has_promises) + usize::from(self.has_suspended) + usize::from(self.has_heap)
    }

    fn has_engine(&self) -> bool {
        self.has_stack || self.memories() > 0
    }

    fn has_upper(&self) -> f32 {
        f32::from(self.has_engine() || self.has_apis)
    }

    fn least_upper(&self) -> f32 {
        self.has_upper() * (LEAST_UPPER + 100.0 * f32::from(self.memories() > 1))
    }

    pub fn least_size(&self) -> [f32; 2] {
        let memory = MEMORY_WIDTH * (f32::from(self.memories() > 0) + 0.5 * f32::from(self.has_heap));
        let upper = 3.0 * PADDING + STACK_WIDTHS[0] + memory + (ARROW_ROOM + APIS_WIDTHS[0]) * f32::from(self.has_apis);
        [(upper + 2.0 * MARGIN).max(560.0), AROUND + self.least_upper() + self.lower_height(false)]
    }

    pub fn comfortable_width(&self) -> f32 {
        let is_crowded = self.has_promises || self.lanes.iter().any(|(_, peak)| *peak > 2);
        if is_crowded { 1_000.0 } else { 720.0 }
    }

    pub fn comfortable_height(&self) -> f32 {
        AROUND
            + (self.has_upper() * self.upper.clamp(190.0, 320.0)).max(self.least_upper())
            + self.lower_height(true)
            + 16.0
    }

    fn row_heights(&self, is_tall: bool) -> impl Iterator<Item = (Lane, f32)> {
        let is_idle_phase =
            |lane: Lane, peak: usize| peak == 0 && self.lanes.len() > 3 && lane != Lane::Queue(Queue::Tasks);
        self.lanes
            .iter()
            .map(move |&(lane, peak)| (lane, if is_tall && !is_idle_phase(lane, peak) { TALL_ROW } else { THIN_ROW }))
    }

    /// How far below the engine the track starts: under the gate, and under the lanes that join there.
    fn approach(&self, is_tall: bool) -> f32 {
        let urgent = self.row_heights(is_tall).filter(|(lane, _)| lane.station().is_none());
        urgent.fold(ABOVE_ROWS, |top, (_, height)| top + height + ROW_GAP).max(APPROACH * f32::from(self.has_loop))
    }

    fn lower_height(&self, is_tall: bool) -> f32 {
        let stations = self.row_heights(is_tall).filter(|(lane, _)| lane.station().is_some());
        let rows = stations.fold(-ROW_GAP, |sum, (_, height)| sum + height + ROW_GAP);
        match (self.has_loop, self.lanes.is_empty()) {
            (true, _) => self.approach(is_tall) + rows.max(TRACK_HEIGHTS[0]),
            (false, false) => self.approach(is_tall) + rows,
            (false, true) => 0.0,
        }
    }
}

impl Floor {
    pub fn new(needs: &Needs, area: Rect) -> Self {
        let mut floor = Self::default();
        let room = area.h - AROUND;
        let upper = (needs.has_upper() * needs.upper.min(ROOMY_UPPER)).max(needs.least_upper());
        let is_tall = needs.lower_height(true) <= (room - upper).max(needs.lower_height(false));
        let spare =
            (room - needs.lower_height(is_tall) - needs.has_upper() * needs.upper.min(300.0).max(needs.least_upper()))
                .max(0.0);
        let growth = (spare * if needs.upper < MOST_UPPER { 0.7 } else { 0.2 })
            .min(TRACK_HEIGHTS[1] - TRACK_HEIGHTS[0])
            * f32::from(needs.has_loop);
        let lower_height = (needs.lower_height(is_tall) + growth).floor();
        let upper_height = (room - lower_height).min(needs.has_upper() * MOST_UPPER);

        let mut boundary = area.inset(0.0, ((room - lower_height - upper_height) / 2.0).floor());
        boundary.cut_top(LABEL_ROOM, 0.0);
        let mut inside = boundary.inset(MARGIN, MARGIN);
        inside.cut_top(4.0, 0.0);
        floor.boundary = Some(boundary);
        floor.divide_upper(needs, inside.cut_top(upper_height, 0.0));
        floor.divide_lower(needs, inside, is_tall);
        floor
    }

    fn divide_upper(&mut self, needs: &Needs, mut area: Rect) {
        let roominess = ((area.w - if needs.is_crowded { 860.0 } else { 700.0 }) / 220.0).clamp(0.0, 1.0);
        let between = |[least, most]: [f32; 2]| (least + (most - least) * roominess).round();
        let stack_width = if needs.memories() > 0 { between(STACK_WIDTHS) } else { between([230.0, 330.0]) };
        if needs.has_apis {
            let width = match (needs.has_engine(), needs.memories()) {
                (false, _) => area.w,
                (true, 0) => area.w - stack_width - 2.0 * PADDING - ARROW_ROOM,
                (true, _) => between(APIS_WIDTHS),
            };
            self.apis = Some(area.cut_right(width, ARROW_ROOM));
        }
        if !needs.has_engine() {
            return;
        }
        self.engine = Some(area);
        let mut inside = area.inset(PADDING, PADDING);
        if needs.has_stack {
            let mut stack = inside.cut_left(stack_width, PADDING + 4.0);
            stack.cut_top(HEADING - 6.0, 0.0);
            self.stack = Some(stack);
            // The other headings share a line with the engine's own.
            inside = Rect { y: area.y + 2.0, h: area.h - 2.0 - PADDING, ..inside };
        } else {
            inside.cut_top(HEADING - 6.0, 0.0);
        }
        self.divide_memory(needs, inside);
    }

    fn divide_memory(&mut self, needs: &Needs, mut area: Rect) {
        if needs.has_promises {
            let others = match needs.memories() {
                1 => Rect::default(),
                _ if area.w > 640.0 => area.cut_right(if needs.has_heap { 300.0 } else { MEMORY_WIDTH }, 2.0 * PADDING),
                _ => area.cut_bottom(HEADING + 2.0 * ROW_HEIGHT + TILE_GAP, 2.0),
            };
            self.promises = Some(std::mem::replace(&mut area, others));
        }
        if needs.has_suspended {
            self.suspended = Some(match (needs.has_heap, area.w > 460.0 || area.h < 160.0) {
                (false, _) => area,
                (true, true) => area.cut_left((area.w * 0.36).floor(), PADDING),
                (true, false) => area.cut_bottom((area.h * 0.42).floor(), 2.0),
            });
        }
        self.heap = needs.has_heap.then_some(area);
    }

    fn divide_lower(&mut self, needs: &Needs, mut area: Rect, is_tall: bool) {
        let approach = needs.approach(is_tall);
        if needs.has_loop {
            let x = self.stack.map_or(area.x + 110.0, |stack| stack.center()[0]);
            let (half, edge) = ((x - area.x - 16.0).min(116.0), TRACK_WIDTH / 2.0 + 1.0);
            let track = Rect::new(x - half, area.y + approach + edge, 2.0 * half, area.h - approach - 2.0 * edge);
            let gate = Rect::new(x - half, area.y + GATE_TOP, 2.0 * half, GATE_HEIGHT);
            let hand = Rect::new(x - half, gate.bottom() + 4.0, 2.0 * half, TILE_HEIGHT);
            self.circuit = Some(Circuit { track, gate, hand });
            area.cut_left(track.right() - area.x, 44.0);
        }
        area.cut_right(if self.apis.is_some() { ARROW_ROOM } else { 0.0 }, 0.0);

        let (urgent, stations): (Vec<_>, Vec<_>) =
            needs.row_heights(is_tall).partition(|(lane, _)| lane.station().is_none());
        let taken = |rows: &[(Lane, f32)]| rows.iter().map(|(_, height)| height + ROW_GAP).sum::<f32>();
        let mut above = area.cut_top(approach, 0.0);
        above.cut_top(approach - taken(&urgent), 0.0);
        self.rows.extend(urgent.into_iter().map(|(lane, height)| (lane, above.cut_top(height, ROW_GAP))));
        let slack = ((area.h + ROW_GAP - taken(&stations)) / stations.len().max(1) as f32).floor();
        area.cut_top((slack / 2.0).floor(), 0.0);
        self.rows.extend(stations.into_iter().map(|(lane, height)| (lane, area.cut_top(height, ROW_GAP + slack))));
    }
}
