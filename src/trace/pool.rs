//! Who sits in libuv's thread pool, and who stands in line for it.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::*;

#[derive(Debug, Default)]
pub struct Pool {
    /// Empty unless the run uses the pool.
    pub seats: Vec<History<Option<WaitId>>>,
    pub line: Stays<WaitId>,
    places: FxHashMap<WaitId, Place>,
    /// Those now in line, by their stays.
    next_up: BTreeMap<u32, WaitId>,
}

#[derive(Clone, Copy, Debug)]
enum Place {
    Seat(usize),
    Line(u32),
}

impl Pool {
    pub(super) fn arrive(&mut self, wait: WaitId, step: u32) {
        let is_free = |seat: &History<Option<WaitId>>| seat.at(step).is_none_or(|(_, wait)| wait.is_none());
        match self.seats.iter().position(is_free) {
            Some(seat) => self.sit(wait, seat, step),
            None => {
                let stay = self.line.arrive(wait, step);
                self.next_up.insert(stay, wait);
                self.places.insert(wait, Place::Line(stay));
            }
        }
    }

    pub(super) fn leave(&mut self, wait: WaitId, step: u32) {
        match self.places.remove(&wait) {
            Some(Place::Seat(seat)) => match self.next_up.pop_first() {
                Some((stay, next)) => {
                    self.line.leave(stay, step);
                    self.sit(next, seat, step);
                }
                None => self.seats[seat].set(step, None),
            },
            Some(Place::Line(stay)) => {
                self.next_up.remove(&stay);
                self.line.leave(stay, step);
            }
            None => {}
        }
    }

    fn sit(&mut self, wait: WaitId, seat: usize, step: u32) {
        self.seats[seat].set(step, Some(wait));
        self.places.insert(wait, Place::Seat(seat));
    }

    /// Who has each seat.
    pub fn seated(&self, step: u32) -> impl Iterator<Item = Option<WaitId>> {
        self.seats.iter().map(move |seat| seat.at(step).and_then(|(_, wait)| *wait))
    }

    pub fn seat_of(&self, wait: WaitId, step: u32) -> Option<usize> {
        self.seated(step).position(|seated| seated == Some(wait))
    }
}
