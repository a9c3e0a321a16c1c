//! Promises as open boxes: each with its name, state and value, and the callbacks and calls that wait for it.

use super::super::promise_graph::{NodeIndex, Touch, is_own};
use super::super::tile::ROW_HEIGHT;
use super::board::{BOX_PADDING, Board, CAPTION_HEIGHT, Form, WAITER_GAP};
use super::floor::under_heading;
use super::fold::{Crowd, is_called};
use super::{Color, Drawing, Font, MOST_LISTED, Part, Rect, Stroke, Target, TextStyle, Tile, Zone};
use crate::scene::{Key, Look, Parcel};
use crate::tr;
use crate::trace::*;

/// How many of the newest the opened graph shows.
const MOST_OPENED: usize = 48;
const PILE_WIDTH: f32 = 44.0;

impl<'d> Drawing<'d> {
    pub(super) fn promises(&mut self, area: Rect) {
        let (hue, board) = (self.theme.hue(Work::Microtask), &self.diagram.board);
        let mut beside = self.heading(Part::Promises, area, hue, None).inset(0.0, 2.0);
        let mut seats: Vec<Option<NodeIndex>> =
            board.seating.seats.iter().map(|seat| seat.at(self.at.index).map(|(_, node)| *node)).collect();
        let made = self.diagram.graph.made_by(self.at);
        self.seat_the_named(&mut seats, made);
        match made - seats.iter().flatten().count() {
            _ if made == 0 => {
                let first = Rect { w: area.w.min(200.0), h: board.form.box_height(0), ..under_heading(area) };
                self.vacancy(first, &tr!(self.lang, "no-promises"));
            }
            0 => {}
            hidden => self.pile(Zone::Promises, beside.cut_right(beside.w.min(92.0), 0.0), hidden, self.theme.faint),
        }
        self.seated(board, &seats);
    }

    /// Returns the height that they take.
    pub(super) fn all_promises(&mut self, area: Rect) -> f32 {
        let made = self.diagram.graph.made_by(self.at);
        let touches: Vec<Touch> =
            (made.saturating_sub(MOST_OPENED)..made).map(|node| Touch { step: 0, node, next: None }).collect();
        let board = Board::of_all(&self.diagram.graph, &touches, area.inset(8.0, 8.0));
        self.seated(&board, &Vec::from_iter(board.seating.seats.iter().map(|seat| seat.at(0).map(|(_, node)| *node))));
        if made > MOST_OPENED {
            let line = Rect { y: area.y + board.height() + 16.0, h: ROW_HEIGHT, ..area };
            self.hint(
                line,
                0.5,
                &tr!(self.lang, "earlier-promises", count = crate::text::grouped((made - MOST_OPENED) as u64)),
            );
        }
        board.height() + 16.0 + ROW_HEIGHT * f32::from(made > MOST_OPENED)
    }

    fn promise(&self, node: NodeIndex) -> &'d Promise {
        self.trace.promise(self.diagram.graph.nodes[node].object).expect("each node is a promise")
    }

    /// Whether `name` means this promise, or something that waits in it.
    fn holds(&self, node: NodeIndex, name: &str) -> bool {
        let promise = self.promise(node);
        is_called(&self.trace.object_name(promise.object), name)
            || self.trace.variable_name(promise) == Some(name)
            || self.waiters(promise.object).front.take(8).any(|tile| is_called(&tile.title, name))
    }

    /// A promise that the words name takes the seat of one that they don't.
    fn seat_the_named(&mut self, seats: &mut [Option<NodeIndex>], made: usize) {
        let is_named = |node: NodeIndex| self.view.named.iter().any(|name| self.holds(node, name));
        let is_subject = |node: NodeIndex| self.promise_in_focus() == Some(self.promise(node).object);
        let mut lost = Vec::new();
        for name in self.view.named {
            let is_seated = seats.iter().flatten().any(|node| self.holds(*node, name));
            let absent =
                (0..made).rev().take(if is_seated { 0 } else { MOST_OPENED }).find(|node| self.holds(*node, name));
            let Some(absent) = absent else { continue };
            let cells = &self.diagram.board.cells;
            let is_free = |seat: &usize| cells[*seat].h > 0.0 && seats[*seat].is_some_and(|node| !is_named(node));
            let too_short = |seat: usize| {
                cells[seat].h < self.diagram.board.form.box_height(self.diagram.graph.nodes[absent].most_waiters)
            };
            match (0..seats.len())
                .filter(is_free)
                .min_by_key(|seat| (too_short(*seat), seats[*seat].is_some_and(is_subject)))
            {
                Some(seat) => seats[seat] = Some(absent),
                None => lost.push(name.clone()),
            }
        }
        self.scene.folded_names.extend(lost);
    }

    fn promise_in_focus(&self) -> Option<ObjectId> {
        match self.at.step().event {
            Event::Settle { promise, .. } | Event::Follow { promise, .. } | Event::Unhandled(promise) => Some(promise),
            Event::Enqueue(job) => self.trace.promise_behind(job),
            Event::Subscribe(card) | Event::Await(card) => self.trace.cards[card].card.kind.awaited(),
            _ => None,
        }
    }

    fn seated(&mut self, board: &Board, seats: &[Option<NodeIndex>]) {
        let sized = |(seat, node): (usize, &Option<NodeIndex>)| {
            let (cell, height) =
                (board.cells[seat], board.form.box_height(self.diagram.graph.nodes[(*node)?].most_waiters));
            Some((seat, (*node)?, Rect { h: height.min(cell.h), ..cell }))
        };
        let boxes: Vec<(usize, NodeIndex, Rect)> = seats.iter().enumerate().filter_map(sized).collect();
        self.links(board, &boxes);
        boxes.iter().for_each(|(_, node, area)| self.promise_box(self.promise(*node), *area, board.form));
        if let Some(all) = boxes.iter().map(|(.., area)| *area).reduce(Rect::union) {
            self.point_at(Part::Promises, all.inset(-2.0, -1.5));
            if self.floor.heap.is_none() {
                self.point_at(Part::Heap, all.inset(-2.0, -1.5));
            }
        }
    }

    fn promise_box(&mut self, promise: &Promise, area: Rect, form: Form) {
        let (theme, state) = (self.theme, self.at.promise_state(promise.object));
        let edge = match (state, self.promise_in_focus() == Some(promise.object)) {
            (PromiseState::Pending, true) => Stroke::solid(1.5, theme.secondary),
            (PromiseState::Pending, false) => Stroke::solid(1.0, theme.outline),
            (_, true) => Stroke::solid(2.0, theme.state(state)),
            (_, false) => Stroke::solid(1.0, theme.raised.mix(theme.state(state), 0.5)),
        };
        self.scene.rect(area, 9.0, theme.raised, edge);
        self.scene.targets.push((area, Target::Object(promise.object)));
        let mut room = area.inset(BOX_PADDING, BOX_PADDING - 2.0);
        let mut line = room.cut_top(form.line_height(), 0.0).inset(3.0, 0.0);
        let (name, title) = (self.trace.object_name(promise.object), TextStyle::new(Font::Code, 15.0, theme.text));
        let title =
            if form.is_large && title.width(&name) <= line.w { title } else { TextStyle { size: 12.5, ..title } };
        let used = self.scene.text(line, &title.abridge(&name, line.w), title);
        line.cut_left(used, 8.0);
        let place = self.trace.promise_site(promise).map(|site| self.lang.place(self.trace, site)).unwrap_or_default();
        if TextStyle::new(Font::Regular, super::SMALLEST_TYPE, theme.faint).width(&place) <= line.w {
            self.hint(line, 1.0, &place);
        }
        self.state_line(promise, room.cut_top(form.line_height(), WAITER_GAP).inset(3.0, 0.0), form);
        if form.is_large && room.h > form.card_height() {
            let caption = room.cut_top(CAPTION_HEIGHT, 0.0);
            self.scene.fill(Rect { h: 1.0, ..caption }, 0.0, theme.border);
            self.hint(caption.inset(3.0, 0.0), 0.0, &tr!(self.lang, "waiting-for-it"));
        }
        self.waiting_cards(promise, room, form);
    }

    fn state_line(&mut self, promise: &Promise, mut line: Rect, form: Form) {
        let state = self.at.promise_state(promise.object);
        let (ink, is_pending, size) =
            (self.theme.state(state), state == PromiseState::Pending, if form.is_large { 14.0 } else { 12.0 });
        let dot = Rect::around(line.cut_left(10.0, 5.0).center(), 5.0);
        self.scene.rect(dot, 5.0, if is_pending { Color::NONE } else { ink }, Stroke::solid(1.5, ink));
        let style = if is_pending {
            TextStyle::new(Font::Regular, size, self.theme.secondary)
        } else {
            TextStyle::new(Font::Bold, size, ink)
        };
        let used = self.scene.text(line, &self.lang.state_name(state), style);
        line.cut_left(used, 7.0);
        if !is_pending {
            let value = self.lang.promise_value(self.at, promise.object);
            if matches!(self.at.step().event, Event::Settle { promise: settled, .. } if settled == promise.object) {
                self.scene.settled =
                    Some(Parcel::new(self.at.index as usize, &value, [line.right(), line.center()[1]], 1.0));
            }
            let style = TextStyle::new(Font::Code, size, self.theme.text);
            // A stub of `undefined` would look like a value.
            if state != PromiseState::Fulfilled(Value::Undefined) || style.width(&value) <= line.w {
                self.scene.aligned_text(line, 1.0, &style.abridge(&value, line.w), style);
            }
        }
    }

    fn waiting_cards(&mut self, promise: &Promise, mut room: Rect, form: Form) {
        let (slots, first) =
            (((room.h + WAITER_GAP) / (form.card_height() + WAITER_GAP)) as usize, self.scene.tiles.len());
        let mut folded = self.fold(self.waiters(promise.object), slots, slots);
        if slots == 0 {
            return self.scene.folded_names.append(&mut folded.lost_names);
        } else if folded.items.is_empty() {
            self.vacancy(Rect { h: form.card_height(), ..room }, "");
        }
        // The pile shares the last row.
        let pile = folded.move_pile_last().then(|| {
            let y = room.y + (slots - 1) as f32 * (form.card_height() + WAITER_GAP);
            Rect::new(room.right() - PILE_WIDTH, y, PILE_WIDTH, form.card_height())
        });
        self.set_out(folded, self.theme.hue(Work::Microtask), |is_pile| {
            let Some(pile) = pile.filter(|_| is_pile) else {
                let mut card = room.cut_top(form.card_height(), WAITER_GAP);
                card.w -= pile.filter(|pile| pile.overlaps(card)).map_or(0.0, |pile| pile.w + WAITER_GAP);
                return card;
            };
            pile
        });
        let calls = self.scene.tiles[first..].iter().filter(|tile| matches!(tile.key, Key::Call(_)));
        for call in calls.map(|tile| tile.rect).collect::<Vec<_>>() {
            self.point_at(Part::Suspended, call.inset(1.0, 1.0));
        }
    }

    pub(super) fn waiters(&self, object: ObjectId) -> Crowd<'_> {
        let (all, zone) =
            (self.trace.promise(object).map_or(&[][..], |promise| self.at.waiters(promise)), Zone::Waiters(object));
        let own = all.iter().copied().filter(|card| is_own(self.trace, *card));
        let count = if all.len() > MOST_LISTED { all.len() } else { own.clone().count() };
        let newest = own.clone().next_back().filter(|_| count > 1).and_then(|card| self.waiter(card, zone));
        Crowd::new(zone, count, own.filter_map(move |card| self.waiter(card, zone))).ending_in(newest)
    }

    fn waiter(&self, id: CardId, zone: Zone) -> Option<Tile> {
        let CardLife { card, made_at, .. } = self.trace.cards[id];
        if let CardKind::Await { .. } = card.kind {
            return self.suspension(Suspension { frame: self.trace.seek(made_at).left_frame()?, card: Some(id) }, zone);
        }
        let lines = [self.lang.card_title(self.trace, card), self.lang.reaction_note(self.trace, card)];
        Some(Tile::new(Key::Card(id), zone, lines, Look::Waiting(Work::Microtask), Some(Target::Card(id))))
    }
}
