//! Who is in one place of the diagram at any step, found without replaying.

const FANOUT: usize = 32;
const OPEN: u32 = u32::MAX;

/// An item's time in a place: from step `from` until just before step `to`.
#[derive(Clone, Copy, Debug)]
pub struct Stay<T> {
    pub item: T,
    pub from: u32,
    pub to: u32,
}

/// Stays in order of arrival, under a tree of their latest departures.
#[derive(Debug)]
pub struct Stays<T> {
    stays: Vec<Stay<T>>,
    /// `latest[level][i]` covers `FANOUT^(level + 1)` stays.
    latest: [Vec<u32>; 4],
    departures: Vec<u32>,
    peak: usize,
}

impl<T> Default for Stays<T> {
    fn default() -> Self {
        Self { stays: Vec::new(), latest: Default::default(), departures: Vec::new(), peak: 0 }
    }
}

impl<T: Copy> Stays<T> {
    /// Returns the handle that [`Self::leave`] takes.
    pub fn arrive(&mut self, item: T, step: u32) -> u32 {
        let handle = self.stays.len();
        self.stays.push(Stay { item, from: step, to: OPEN });
        self.peak = self.peak.max(self.stays.len() - self.departures.len());
        let mut block = handle;
        for level in &mut self.latest {
            block /= FANOUT;
            level.resize(block + 1, OPEN);
            level[block] = OPEN;
        }
        handle as u32
    }

    pub fn leave(&mut self, handle: u32, step: u32) {
        let mut block = handle as usize;
        self.stays[block].to = step;
        let later = self.departures.iter().rev().take_while(|to| **to > step).count();
        self.departures.insert(self.departures.len() - later, step);
        for level in 0..self.latest.len() {
            block /= FANOUT;
            let children = block * FANOUT..((block + 1) * FANOUT).min(self.width(level));
            let latest = children.map(|child| self.departure(level, child)).max().unwrap_or(0);
            if std::mem::replace(&mut self.latest[level][block], latest) == latest {
                break;
            }
        }
    }

    pub fn all(&self) -> &[Stay<T>] {
        &self.stays
    }

    /// The most that were ever there at once.
    pub fn peak(&self) -> usize {
        self.peak
    }

    pub fn count(&self, step: u32) -> usize {
        self.arrived(step) - self.departures.partition_point(|to| *to <= step)
    }

    /// The stays that include `step`, oldest first.
    pub fn at(&self, step: u32) -> impl Iterator<Item = Stay<T>> {
        let end = self.arrived(step);
        let mut next = 0;
        std::iter::from_fn(move || {
            while next < end {
                match self.departed_span(next, step) {
                    Some(span) => next = (next / span + 1) * span,
                    None => {
                        next += 1;
                        return Some(self.stays[next - 1]);
                    }
                }
            }
            None
        })
    }

    /// The last to arrive of those that include `step`.
    pub fn newest(&self, step: u32) -> Option<Stay<T>> {
        let mut index = self.arrived(step).checked_sub(1)?;
        while let Some(span) = self.departed_span(index, step) {
            index = (index / span * span).checked_sub(1)?;
        }
        Some(self.stays[index])
    }

    fn arrived(&self, step: u32) -> usize {
        self.stays.partition_point(|stay| stay.from <= step)
    }

    /// The size of the largest block around `index` whose stays are all over by `step`.
    fn departed_span(&self, index: usize, step: u32) -> Option<usize> {
        (0..=self.latest.len())
            .map(|level| (level, FANOUT.pow(level as u32)))
            .take_while(|(level, span)| self.departure(*level, index / span) <= step)
            .last()
            .map(|(_, span)| span)
    }

    /// Level 0 is the stays themselves.
    fn departure(&self, level: usize, index: usize) -> u32 {
        if level == 0 { self.stays[index].to } else { self.latest[level - 1][index] }
    }

    fn width(&self, level: usize) -> usize {
        if level == 0 { self.stays.len() } else { self.latest[level - 1].len() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_a_plain_list() {
        let mut random = fastrand::Rng::with_seed(7);
        let (mut stays, mut present, mut expected) = (Stays::default(), Vec::new(), Vec::new());
        for step in 0..6_000 {
            if present.is_empty() || random.u32(..100) < if step < 3_000 { 55 } else { 40 } {
                present.push(stays.arrive(stays.all().len() as u32, step));
            } else {
                stays.leave(present.remove(random.usize(..present.len().min(5))), step);
            }
            expected.push(present.clone());
        }
        for (step, present) in (0..).zip(expected) {
            assert_eq!(stays.at(step).map(|stay| stay.item).collect::<Vec<_>>(), present);
            assert_eq!(stays.count(step), present.len());
            assert_eq!(stays.newest(step).map(|stay| stay.item), present.last().copied());
        }
    }
}
