//! The call stack, and the calls that are off it with no promise to wait in.

use super::super::tile::{ROW_HEIGHT, TILE_GAP, TILE_HEIGHT};
use super::floor::under_heading;
use super::fold::{Crowd, gap_under};
use super::{Drawing, MOST_LISTED, PADDING, Part, Rect, Target, Tile, Zone};
use crate::scene::{Key, Look};
use crate::tr;
use crate::trace::*;

const THINNEST_CARD: f32 = 20.0;

/// Cards have two lines if the most that there ever are still fit.
pub fn card_height(most: usize, room: f32, tall: f32) -> f32 {
    let each = (room + TILE_GAP) / most.max(1) as f32 - TILE_GAP;
    if each >= tall - 5.0 { each.min(tall).floor() } else { ROW_HEIGHT }
}

impl Drawing<'_> {
    pub(super) fn stack(&mut self, area: Rect) {
        let hue = self.theme.hue(Work::Script);
        self.scene.fill(area, 9.0, self.theme.canvas);
        self.heading(Part::Stack, area.inset(PADDING, 0.0), hue, None);
        self.point_at(Part::Stack, area);
        let mut room = under_heading(area.inset(7.0, 0.0));
        room.cut_bottom(7.0, 0.0);
        // A deep stack is squeezed before it is folded.
        let squeezed = ((room.h + 2.0) / self.trace.deepest.max(1) as f32 - 2.0).floor();
        let height = match card_height(self.trace.deepest as usize, room.h, TILE_HEIGHT) {
            ROW_HEIGHT if squeezed < ROW_HEIGHT + TILE_GAP - 2.0 => squeezed.clamp(THINNEST_CARD, ROW_HEIGHT - 1.0),
            height => height,
        };
        if self.at.depth() == 0 {
            let slot = *self.scene.origin.insert(room.cut_bottom(height, 0.0));
            return match self.at.running_built_in() {
                Some(job) => self.place(
                    Tile { note: tr!(self.lang, "note-built-in"), ..self.job(job, Zone::Stack, Look::BuiltIn) },
                    slot,
                ),
                None => self.vacancy(slot, &tr!(self.lang, "empty")),
            };
        }
        let mut folded = self.fold_column(self.calls(), room.h, height);
        folded.items.reverse();
        self.set_out(folded, hue, |is_pile| {
            room.cut_bottom(if is_pile { height.min(ROW_HEIGHT) } else { height }, gap_under(height))
        });
        self.scene.origin = self.scene.tiles.last().map(|top| top.rect);
    }

    /// Top first.
    pub(super) fn calls(&self) -> Crowd<'_> {
        let base: Vec<FrameId> = self.at.stack_base().collect();
        let bottom = base.last_chunk().map(|[above, bottom]| {
            let above = &self.trace.frames[*above];
            self.call(StackEntry { frame: *bottom, site: above.caller_site, scope: above.caller_scope })
        });
        Crowd::new(Zone::Stack, self.at.depth(), self.at.stack().map(|entry| self.call(entry))).ending_in(bottom)
    }

    fn call(&self, entry: StackEntry) -> Tile {
        let (trace, turn) = (self.trace, self.at.turn());
        let frame = &trace.frames[entry.frame];
        let look = match frame.activation {
            None => Look::BuiltIn,
            Some(_) if self.at.step().frame == Some(entry.frame) => Look::Active(turn.work),
            Some(_) => Look::Work(turn.work),
        };
        let lines = [trace.call_label(entry.frame), self.lang.frame_note(trace, entry)];
        let key = frame.activation.map_or(Key::BuiltIn(entry.frame), Key::Call);
        // Only the turn's first call is the card that the loop brought.
        let is_brought = frame.depth == 0 && trace.seek(frame.steps.start - 1).job_in_hand().is_some();
        let alias = turn.job.filter(|_| is_brought).map(|job| self.job_key(job));
        Tile { alias, ..Tile::new(key, Zone::Stack, lines, look, Some(Target::Frame(entry.frame))) }
    }

    pub(super) fn suspended(&mut self, area: Rect) {
        let hue = self.theme.hue(Work::Script);
        self.heading(Part::Suspended, area, hue, None);
        let mut room = under_heading(area);
        room.w = room.w.min(260.0);
        self.point_at(Part::Suspended, room);
        let height = card_height(self.trace.suspended.peak(), room.h, TILE_HEIGHT);
        let folded = self.fold_column(self.suspensions(), room.h, height);
        if folded.items.is_empty() {
            self.vacancy(Rect { h: height, ..room }, &tr!(self.lang, "none"));
        }
        self.set_out(folded, hue, |is_pile| room.cut_top(if is_pile { ROW_HEIGHT } else { height }, TILE_GAP));
    }

    pub(super) fn suspensions(&self) -> Crowd<'_> {
        let awaited = |card: CardId| self.diagram.graph.node_of(self.trace.cards[card].card.kind.awaited()?);
        let is_outside = move |suspension: &Suspension| suspension.card.and_then(awaited).is_none();
        let count = match self.diagram.graph.nodes.is_empty() {
            true => self.trace.suspended.count(self.at.index),
            false => self.at.suspended().take(10 * MOST_LISTED).filter(is_outside).count(),
        };
        let tile = |suspension| self.suspension(suspension, Zone::Suspended);
        let newest = self.trace.suspended.newest(self.at.index).map(|stay| stay.item).filter(is_outside);
        let front = self.at.suspended().filter(is_outside).filter_map(tile).take(count);
        Crowd::new(Zone::Suspended, count, front).ending_in(newest.and_then(tile))
    }

    pub(super) fn suspension(&self, suspension: Suspension, zone: Zone) -> Option<Tile> {
        let key = Key::Call(self.trace.frames[suspension.frame].activation?);
        let note = self.lang.suspension_note(self.trace, suspension, zone == Zone::Suspended);
        let target = Some(Target::Frame(suspension.frame));
        Some(Tile::new(key, zone, [self.trace.call_label(suspension.frame), note], Look::Waiting(Work::Script), target))
    }
}
