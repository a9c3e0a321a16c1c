//! Where on its way round the event loop is.

use super::*;

/// The phases of libuv's loop that run a program's callbacks, in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Phase {
    Timers,
    Poll,
    Check,
    Close,
}

/// In the order that the loop passes them. Microtasks and ticks have none: they follow every callback.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Station {
    /// Between two laps, and during the first script.
    Rest,
    Tasks,
    Frames,
    Paint,
    Phase(Phase),
}

/// A line of waiting jobs: a whole queue, or under Node.js the tasks of one phase.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lane {
    Queue(Queue),
    Phase(Phase),
}

impl Phase {
    pub const ALL: [Self; 4] = [Self::Timers, Self::Poll, Self::Check, Self::Close];

    pub fn of(source: Source) -> Self {
        match source {
            Source::Timer => Self::Timers,
            Source::Immediate => Self::Check,
            Source::Close => Self::Close,
            _ => Self::Poll,
        }
    }

    /// libuv's own, in every language.
    pub fn name(self) -> &'static str {
        ["timers", "poll", "check", "close"][self as usize]
    }
}

impl Lane {
    pub fn queue(self) -> Queue {
        match self {
            Self::Queue(queue) => queue,
            Self::Phase(_) => Queue::Tasks,
        }
    }

    pub fn station(self) -> Option<Station> {
        match self {
            Self::Queue(Queue::Ticks | Queue::Microtasks) => None,
            Self::Queue(Queue::Frames) => Some(Station::Frames),
            Self::Queue(Queue::Tasks) => Some(Station::Tasks),
            Self::Phase(phase) => Some(Station::Phase(phase)),
        }
    }
}

impl Trace {
    pub fn lane_of(&self, job: JobId) -> Lane {
        let source = self.jobs[job].job.source;
        match (self.host, source.queue()) {
            (Host::Node, Queue::Tasks) => Lane::Phase(Phase::of(source)),
            (_, queue) => Lane::Queue(queue),
        }
    }

    pub fn lane(&self, lane: Lane) -> &Stays<JobId> {
        match lane {
            Lane::Queue(queue) => self.queue(queue),
            Lane::Phase(phase) => &self.phases[phase as usize],
        }
    }

    /// The station and the lap of the turn that `event` begins.
    pub(super) fn next_station(&mut self, event: Event, job: Option<JobId>) -> (Station, u32) {
        let Some(&Turn { station: last, lap, .. }) = self.turns.last() else { return (Station::Rest, 0) };
        let station = match (event, self.host) {
            (Event::Idle, Host::Node) => Station::Phase(Phase::Poll),
            (Event::Idle | Event::End, _) => Station::Rest,
            (Event::Style | Event::Render, _) => Station::Paint,
            _ => match job.and_then(|job| self.lane_of(job).station()) {
                Some(station) => station,
                None => return (last, lap),
            },
        };
        // Resize observers are called between a frame's layout and its paint.
        if station == Station::Frames && self.builder.is_before_paint {
            return (Station::Paint, lap);
        }
        let has_gone_round = std::mem::take(&mut self.builder.has_gone_round) && last != Station::Rest;
        let is_next_task = matches!(event, Event::Dequeue(_)) && (last, station) == (Station::Tasks, Station::Tasks);
        (station, lap + u32::from(station < last || has_gone_round || is_next_task))
    }
}
