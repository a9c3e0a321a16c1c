//! The engine's box: the call stack, the heap, and the calls that are suspended.

use super::diagram::{Drawing, GAP, HEADING};
use super::tile::{ROW_HEIGHT, TILE_GAP, TILE_HEIGHT};
use super::{Color, Font, Key, Look, Part, Rect, Stroke, Target, TextStyle, Tile};
use crate::tr;
use crate::trace::*;

const MORE_HEIGHT: f32 = 16.0;
/// The newest this many promises compete for the heap's few rows.
const RECENT: usize = 40;

/// How to fit `count` cards in a column: their height, and how many are shown beside a line that counts the rest.
pub(super) fn fit(count: usize, height: f32) -> (f32, usize) {
    let capacity = |tile: f32, height: f32| ((height + TILE_GAP) / (tile + TILE_GAP)).max(0.0) as usize;
    match count {
        _ if count <= capacity(TILE_HEIGHT, height) => (TILE_HEIGHT, count),
        _ if count <= capacity(ROW_HEIGHT, height) => (ROW_HEIGHT, count),
        _ => (ROW_HEIGHT, capacity(ROW_HEIGHT, height - MORE_HEIGHT - TILE_GAP)),
    }
}

impl Drawing<'_> {
    /// Returns the stack's box, if it is shown.
    pub(super) fn engine(&mut self, area: Rect) -> Option<Rect> {
        self.scene.rect(area, 11.0, self.theme.panel, Stroke::solid(1.0, self.theme.border));
        let mut inside = area.inset(GAP, 0.0);
        self.scene.text(
            inside.cut_top(HEADING + 2.0, 0.0).inset(4.0, 0.0),
            &tr!(self.lang, "engine"),
            TextStyle::new(Font::Bold, 13.0, self.theme.text),
        );
        inside.cut_bottom(GAP - 1.0, 0.0);
        let suspends = self.shows(Part::Suspended)
            && (!self.trace.suspended.all().is_empty() || !self.shows(Part::Heap) && !self.shows(Part::Stack));
        let has_memory = self.shows(Part::Heap) || suspends;
        let stack = self
            .shows(Part::Stack)
            .then(|| inside.cut_left(if has_memory { (inside.w - GAP) / 2.0 } else { inside.w }, GAP));
        stack.inspect(|stack| self.stack(*stack));
        if suspends {
            // Room for two rows at least, and the heap gets whole rows of the rest.
            let least = (HEADING + 5.0 + 2.0 * ROW_HEIGHT + TILE_GAP).max(inside.h * 0.38);
            let spare = (inside.h - least - HEADING - 5.0) % (ROW_HEIGHT + TILE_GAP);
            let height = if self.shows(Part::Heap) { (least + spare.max(0.0)).floor() } else { inside.h };
            self.suspended(inside.cut_bottom(height, TILE_GAP));
        }
        if self.shows(Part::Heap) {
            self.heap(inside);
        }
        stack
    }

    fn well(&mut self, part: Part, area: Rect, hue: Color) -> Rect {
        self.frame(part, area, self.theme.canvas, Stroke::NONE, hue, None).inset(-2.0, 0.0)
    }

    fn stack(&mut self, area: Rect) {
        let mut room = self.well(Part::Stack, area, self.theme.hue(Work::Script));
        let depth = self.at.depth();
        if depth == 0 {
            let slot = room.cut_bottom(TILE_HEIGHT, 0.0);
            let color = if self.at.job_in_hand().is_some() {
                self.theme.hue(self.at.turn().work)
            } else {
                self.theme.border.mix(self.theme.faint, 0.4)
            };
            self.scene.rect(slot, 6.0, Color::NONE, Stroke::dashed(1.0, color));
            self.hint(slot, 0.5, &tr!(self.lang, "empty"));
            return;
        }
        // A deep stack shows its bottom call, and its top ones.
        let (height, shown) = fit(depth, room.h);
        let mut entries: Vec<StackEntry> =
            self.at.stack().take(shown.saturating_sub(usize::from(shown < depth))).collect();
        if let Some(bottom) = self.at.stack_base().collect::<Vec<_>>().rchunks(2).next().filter(|_| shown < depth) {
            let above = &self.trace.frames[bottom[0]];
            self.call(
                StackEntry { frame: bottom[1], site: above.caller_site, scope: above.caller_scope },
                room.cut_bottom(height, TILE_GAP),
            );
            self.more(room.cut_bottom(MORE_HEIGHT, TILE_GAP), depth - shown);
        }
        while let Some(entry) = entries.pop() {
            let place = room.cut_bottom(height, TILE_GAP);
            self.call(entry, place);
            self.scene.origin = Some(place);
        }
    }

    fn call(&mut self, entry: StackEntry, place: Rect) {
        let (trace, turn) = (self.trace, self.at.turn());
        let frame = &trace.frames[entry.frame];
        let look = match frame.activation {
            None => Look::BuiltIn,
            Some(_) if self.at.step().frame == Some(entry.frame) => Look::Active(turn.work),
            Some(_) => Look::Work(turn.work),
        };
        let lines = [trace.call_label(entry.frame), self.lang.frame_note(trace, entry)];
        let mut tile = Tile::new(
            frame.activation.map_or(Key::BuiltIn(entry.frame), Key::Call),
            place,
            lines,
            look,
            Some(Target::Frame(entry.frame)),
        );
        // Only the turn's first call is the card that the loop brought.
        let is_brought = frame.depth == 0 && trace.seek(frame.steps.start - 1).job_in_hand().is_some();
        tile.alias = turn.job.filter(|_| is_brought).map(|job| self.job_key(job));
        self.scene.tiles.push(tile);
    }

    fn suspended(&mut self, area: Rect) {
        let mut room = self.well(Part::Suspended, area, self.theme.hue(Work::Script));
        let count = self.trace.suspended.count(self.at.index);
        let (height, shown) = fit(count, room.h);
        let newest = self.trace.suspended.newest(self.at.index).map(|stay| stay.item).filter(|_| shown < count);
        for suspension in self.at.suspended().take(shown.saturating_sub(newest.iter().len())).chain(newest).take(shown)
        {
            let Some(activation) = self.trace.frames[suspension.frame].activation else { continue };
            let lines = [self.trace.call_label(suspension.frame), self.lang.suspension_note(self.at, suspension)];
            let target = Some(Target::Frame(suspension.frame));
            self.scene.tiles.push(Tile::new(
                Key::Call(activation),
                room.cut_top(height, TILE_GAP),
                lines,
                Look::Suspended,
                target,
            ));
        }
        if shown < count {
            self.more(room.cut_top(MORE_HEIGHT, 0.0), count - shown);
        }
    }

    fn heap(&mut self, area: Rect) {
        let mut room = self.well(Part::Heap, area, self.theme.secondary);
        let (promises, others) = (self.at.promises(), self.at.own_objects());
        let count = promises.len() + others.len();
        let shown = fit(count, room.h).1.max(((room.h + TILE_GAP) / (ROW_HEIGHT + TILE_GAP)) as usize).min(count);
        let focus = self
            .object_in_focus()
            .filter(|focus| promises.binary_search(focus).is_ok() || others.binary_search(focus).is_ok());
        let mut objects: Vec<ObjectId> =
            promises.iter().rev().take(RECENT).chain(others.iter().rev().take(RECENT)).copied().chain(focus).collect();
        objects.sort_by_key(|object| (Some(*object) != focus, self.dullness(*object), std::cmp::Reverse(*object)));
        objects.dedup();
        objects.truncate(shown);
        objects.sort_by_key(|object| (self.trace.objects[*object].kind != ObjectKind::Promise, *object));
        for object in objects {
            let place = room.cut_top(ROW_HEIGHT, TILE_GAP);
            self.scene.tiles.push(object_tile(self.at, object, place, Some(object) == focus, self.theme, self.lang));
        }
        if shown < count {
            self.hint(
                Rect { h: HEADING, ..area.inset(GAP + 2.0, 0.0) },
                1.0,
                &tr!(self.lang, "more", count = crate::text::grouped((count - shown) as u64)),
            );
        }
    }

    fn dullness(&self, object: ObjectId) -> u8 {
        match self.trace.objects[object].kind {
            ObjectKind::Promise if self.at.promise_state(object) == PromiseState::Pending => 0,
            ObjectKind::Promise => 1,
            ObjectKind::Function(_) => 3,
            _ => 2,
        }
    }

    fn object_in_focus(&self) -> Option<ObjectId> {
        match self.at.step().event {
            Event::Settle { promise: object, .. }
            | Event::Follow { promise: object, .. }
            | Event::Unhandled(object)
            | Event::Mutate(object) => Some(object),
            Event::Enqueue(job) => self.trace.promise_behind(job),
            Event::Subscribe(card) | Event::Await(card) => self.trace.cards[card].card.kind.awaited(),
            _ => None,
        }
    }
}

pub(super) fn object_tile(
    at: Snapshot,
    object: ObjectId,
    place: Rect,
    is_changing: bool,
    theme: &super::Theme,
    lang: crate::text::Lang,
) -> Tile {
    let state = at.promise_state(object);
    let (note, dot) = match at.trace.objects[object].kind {
        ObjectKind::Promise => (lang.state_name(state), Some((theme.state(state), state != PromiseState::Pending))),
        ObjectKind::Function(_) => (tr!(lang, "function"), None),
        _ => (String::new(), None),
    };
    Tile::new(
        Key::Object(object),
        place,
        [at.describe(Value::Object(object)), note],
        Look::Object { dot, is_changing },
        Some(Target::Object(object)),
    )
}
