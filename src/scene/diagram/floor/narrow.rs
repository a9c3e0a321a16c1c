//! The floor at a phone's width: promises and the heap on top, then the stack beside the APIs, then the track beside its lanes.

use super::*;

const MARGIN: f32 = 7.0;
const GAP: f32 = 6.0;
const ARROW_ROOM: f32 = 14.0;
const ENGINE_WIDTH: f32 = 176.0;
const TRACK_HALF: f32 = 67.0;
const LANE_HEADING: f32 = 27.0;
const MOST_IN_A_LANE: usize = 3;

impl Needs {
    fn memory_height(&self) -> f32 {
        let promises = if self.upper >= MOST_UPPER { 218.0 } else { 132.0 };
        match (self.has_promises, self.memories()) {
            (_, 0) => 0.0,
            (true, 1) => promises,
            (true, _) => promises + HEADING + 2.0 * ROW_HEIGHT + TILE_GAP + 2.0,
            (false, 1) if self.has_suspended => HEADING + 2.0 * (ROW_HEIGHT + TILE_GAP) + PADDING,
            (false, _) => 170.0,
        }
    }

    fn narrow_upper(&self) -> f32 {
        f32::from(self.has_stack || self.has_apis) * self.upper.clamp(160.0, 184.0)
    }

    /// The lanes that join at the gate, or those that have a station, with their heights.
    fn narrow_rows(&self, has_station: bool) -> Vec<(Lane, f32)> {
        let most = if self.lanes.iter().filter(|(_, peak)| *peak > 0).count() > 2 { 2 } else { MOST_IN_A_LANE };
        let height = |peak: usize| match peak.min(most) {
            0 if self.lanes.len() > 3 => LANE_HEADING,
            cards => LANE_HEADING + cards.max(1) as f32 * (ROW_HEIGHT + TILE_GAP) + 1.0,
        };
        let lanes = self.lanes.iter().filter(|(lane, _)| lane.station().is_some() == has_station);
        lanes.map(|(lane, peak)| (*lane, height(*peak))).collect()
    }

    /// Down to the track, and beside it.
    fn narrow_lower(&self) -> [f32; 2] {
        let [urgent, stations] =
            [false, true].map(|it| self.narrow_rows(it).iter().map(|(_, height)| height + ROW_GAP).sum::<f32>());
        let loops = f32::from(self.has_loop);
        [
            (urgent + GAP * f32::from(urgent + stations > 0.0)).max(APPROACH * loops),
            stations.max(TRACK_HEIGHTS[0] * loops),
        ]
    }

    pub fn narrow_height(&self) -> f32 {
        let memory = self.memory_height() + GAP * f32::from(self.memories() > 0);
        LABEL_ROOM + 11.0 + 2.0 * MARGIN + memory + self.narrow_upper() + self.narrow_lower().iter().sum::<f32>()
    }
}

impl Floor {
    pub fn narrow(needs: &Needs, mut area: Rect) -> Self {
        area.cut_top(LABEL_ROOM, 0.0);
        let (mut floor, mut room) =
            (Self { boundary: Some(area), is_narrow: true, ..Self::default() }, area.inset(MARGIN, MARGIN));
        room.cut_top(7.0, 0.0);
        if needs.memories() > 0 {
            let panel = *floor.memory.insert(room.cut_top(needs.memory_height(), GAP));
            floor.divide_memory(needs, Rect { y: panel.y + 2.0, h: panel.h - 9.0, ..panel.inset(PADDING - 2.0, 0.0) });
        }
        let mut upper = room.cut_top(needs.narrow_upper(), 0.0);
        if needs.has_stack {
            let engine =
                *floor.engine.insert(if needs.has_apis { upper.cut_left(ENGINE_WIDTH, ARROW_ROOM) } else { upper });
            let mut stack = engine.inset(GAP, GAP);
            stack.cut_top(HEADING - 2.0, 0.0);
            floor.stack = Some(Rect { w: if needs.has_loop { ENGINE_WIDTH - 2.0 * GAP } else { stack.w }, ..stack });
        }
        floor.apis = needs.has_apis.then_some(upper);
        floor.divide_narrow_lower(needs, room);
        floor
    }

    fn divide_narrow_lower(&mut self, needs: &Needs, mut area: Rect) {
        let [approach, beside] = needs.narrow_lower();
        if needs.has_loop {
            let (x, edge) = (area.x + ENGINE_WIDTH / 2.0, TRACK_WIDTH / 2.0 + 1.0);
            let track = Rect::new(x - TRACK_HALF, area.y + approach + edge, 2.0 * TRACK_HALF, beside - 2.0 * edge);
            let gate = Rect { y: area.y + GATE_TOP, h: GATE_HEIGHT, ..track };
            let hand = Rect { y: gate.bottom() + 4.0, h: TILE_HEIGHT, ..track.inset(-14.0, 0.0) };
            self.circuit = Some(Circuit { track, gate, hand });
            area.cut_left(track.right() - area.x, 30.0);
        }
        area.cut_right(if self.apis.is_some() { ARROW_ROOM + 2.0 } else { 0.0 }, 0.0);
        for (has_station, mut room) in [(false, area.cut_top(approach, 0.0)), (true, area)] {
            let rows = needs.narrow_rows(has_station);
            let spare = room.h - rows.iter().map(|(_, height)| height + ROW_GAP).sum::<f32>();
            room.cut_top(if has_station { (spare / 2.0).floor() } else { spare }, 0.0);
            self.rows.extend(rows.into_iter().map(|(lane, height)| (lane, room.cut_top(height, ROW_GAP))));
        }
    }
}
