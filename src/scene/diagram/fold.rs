//! Chooses which cards to show when a zone has more than fit, and draws the pile that stands for the rest.

use super::super::tile::{ROW_HEIGHT, TILE_GAP, TILE_RADIUS};
use super::{Drawing, Font, MOST_LISTED, Rect, SMALLEST_TYPE, Stroke, Target, TextStyle, Tile, Zone};
use crate::scene::{Color, Key};
use crate::text::grouped;
use crate::tr;
use crate::trace::Event;

/// The cards of a zone, in order. Each is made only if it is looked at.
pub struct Crowd<'c> {
    pub zone: Zone,
    pub count: usize,
    pub front: Box<dyn Iterator<Item = Tile> + 'c>,
    /// The far end, which is worth seeing too.
    pub last: Option<Tile>,
}

pub enum Shown {
    Card(Box<Tile>),
    Pile(usize),
}

/// A crowd as it fits.
pub struct Folded {
    pub zone: Zone,
    pub items: Vec<Shown>,
    pub lost_names: Vec<String>,
}

impl Folded {
    /// Returns whether there is one.
    pub fn move_pile_last(&mut self) -> bool {
        self.items.sort_by_key(|item| matches!(item, Shown::Pile(_)));
        matches!(self.items.last(), Some(Shown::Pile(_)))
    }
}

impl<'c> Crowd<'c> {
    pub fn new(zone: Zone, count: usize, front: impl Iterator<Item = Tile> + 'c) -> Self {
        Self { zone, count, front: Box::new(front), last: None }
    }

    pub fn ending_in(self, last: Option<Tile>) -> Self {
        Self { last, ..self }
    }

    /// With how many there are.
    pub fn listed(self) -> (Vec<Tile>, usize) {
        (self.front.take(MOST_LISTED).collect(), self.count)
    }
}

pub fn gap_under(card_height: f32) -> f32 {
    if card_height < ROW_HEIGHT { 2.0 } else { TILE_GAP }
}

/// Whether words that say `name` mean the card or promise with this title.
pub fn is_called(title: &str, name: &str) -> bool {
    title.strip_prefix(name.trim_end_matches("()")).is_some_and(|rest| rest.is_empty() || rest.starts_with('('))
}

impl Drawing<'_> {
    /// `room` is how many cards fit, and `beside_pile` how many do with a pile among them.
    pub(super) fn fold(&self, crowd: Crowd, room: usize, beside_pile: usize) -> Folded {
        let Crowd { zone, count, front, last } = crowd;
        if count <= room {
            return Folded {
                zone,
                items: front.map(|tile| Shown::Card(tile.into())).collect(),
                lost_names: Vec::new(),
            };
        }
        let looked_at = if self.view.named.is_empty() { beside_pile + 8 } else { MOST_LISTED };
        let mut tiles: Vec<(usize, Tile)> = front.take(looked_at).enumerate().collect();
        let last = last.filter(|_| tiles.len() < count).map(|last| (count - 1, last));
        tiles.extend(last);
        let find = |name: &String| tiles.iter().position(|(_, tile)| is_called(&tile.title, name));
        let subject = tiles.iter().position(|(_, tile)| self.is_subject(tile));
        let wishes = self
            .view
            .named
            .iter()
            .filter_map(find)
            .chain(subject)
            .chain([0, tiles.len().saturating_sub(1)])
            .chain(1..tiles.len())
            .filter(|wish| *wish < tiles.len());
        // Each gap between the cards that are kept needs a pile, and each pile after the first a card's room.
        let gaps = |kept: &[usize]| {
            let places = || kept.iter().map(|index| tiles[*index].0);
            places()
                .chain([count])
                .zip([0].into_iter().chain(places().map(|place| place + 1)))
                .map(|(to, from)| to - from)
                .collect::<Vec<_>>()
        };
        let piles = |kept: &[usize]| gaps(kept).into_iter().filter(|gap| *gap > 0).count();
        let shares_pile = matches!(zone, Zone::Waiters(_) | Zone::Variables | Zone::Heap) || beside_pile < 2;
        let mut kept: Vec<usize> = Vec::new();
        for wish in wishes {
            if let Err(index) = kept.binary_search(&wish) {
                kept.insert(index, wish);
                if kept.len() + if shares_pile { 1 } else { piles(&kept).max(1) } > beside_pile + 1 {
                    kept.remove(index);
                }
            }
        }
        let lost_names = self.view.named.iter().filter(|name| find(name).is_some_and(|index| !kept.contains(&index)));
        let (lost_names, mut gaps) = (lost_names.cloned().collect(), gaps(&kept));
        if shares_pile {
            let last = gaps.iter().rposition(|gap| *gap > 0).unwrap_or(0);
            gaps = (0..gaps.len()).map(|index| if index == last { count - kept.len() } else { 0 }).collect();
        }
        let cards = kept.iter().map(|index| Some(Shown::Card(tiles[*index].1.clone().into()))).chain([None]);
        let items = gaps
            .into_iter()
            .zip(cards)
            .flat_map(|(gap, card)| (gap > 0).then_some(Shown::Pile(gap)).into_iter().chain(card));
        Folded { zone, items: items.collect(), lost_names }
    }

    fn is_subject(&self, tile: &Tile) -> bool {
        match self.at.step().event {
            Event::Enqueue(job) => tile.key == self.job_key(job),
            Event::HandOver(wait) | Event::Rearm(wait) => tile.key == Key::Card(self.trace.waits[wait].card),
            Event::Subscribe(card) | Event::Fill(card) => tile.key == Key::Card(card),
            _ => self.at.left_frame().is_some_and(|frame| tile.target == Some(Target::Frame(frame))),
        }
    }

    /// For cards one above another in `room`.
    pub(super) fn fold_column(&self, crowd: Crowd, room: f32, height: f32) -> Folded {
        let fitting = |room: f32| ((room + gap_under(height)) / (height + gap_under(height))) as usize;
        self.fold(crowd, fitting(room), fitting(room - height.min(ROW_HEIGHT) - gap_under(height)))
    }

    /// Puts each item where `next_place` says, which is told whether it is the pile.
    pub(super) fn set_out(&mut self, folded: Folded, hue: Color, mut next_place: impl FnMut(bool) -> Rect) {
        self.scene.folded_names.extend(folded.lost_names);
        for item in folded.items {
            match item {
                Shown::Card(tile) => self.place(*tile, next_place(false)),
                Shown::Pile(count) => self.pile(folded.zone, next_place(true), count, hue),
            }
        }
    }

    pub(super) fn more(&self, count: usize) -> String {
        tr!(self.lang, "more", count = grouped(count as u64))
    }

    /// Cards on top of each other, with their number.
    pub(super) fn pile(&mut self, zone: Zone, area: Rect, count: usize, hue: Color) {
        let (top, fill) = (Rect { w: area.w - 6.0, h: area.h - 5.0, ..area }, self.theme.tint(hue));
        for depth in [2.0, 1.0, 0.0] {
            let edge = Stroke::solid(1.0, fill.mix(hue, 0.9 - 0.22 * depth));
            self.scene.rect(
                Rect { x: top.x + 3.0 * depth, y: top.y + 2.5 * depth, ..top },
                TILE_RADIUS - 1.0,
                fill,
                edge,
            );
        }
        let style = TextStyle::new(Font::Bold, SMALLEST_TYPE, self.theme.text);
        let labels = [self.more(count), format!("+{}", grouped(count as u64))];
        let label = labels.iter().find(|label| style.width(label) <= top.w - 2.0).map_or("999+", String::as_str);
        self.scene.aligned_text(top.inset(1.0, 0.0), 0.5, label, style);
        self.scene.targets.push((area, Target::More(zone)));
    }
}
