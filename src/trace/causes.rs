//! Why something runs now, and why something else does not yet.

use std::collections::BTreeSet;

use super::*;

const MOST_HOPS: usize = 100;

/// One link in a chain of causes: the step where it happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// A job entered its queue.
    Queued(u32),
    Settled(u32),
    /// A timer, request or listener was registered.
    Registered(u32),
    Script(u32),
    User(u32),
}

impl Cause {
    pub fn step(self) -> u32 {
        let (Self::Queued(step) | Self::Settled(step) | Self::Registered(step) | Self::Script(step) | Self::User(step)) =
            self;
        step
    }
}

/// What stands between a waiting card and the stack.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Obstacle {
    NotDue {
        left_ns: u64,
    },
    NoEvent,
    Pending(ObjectId),
    StackBusy(FrameId),
    Ahead {
        queue: Queue,
        count: usize,
    },
    NextFrame,
    /// Nothing: the loop can take it.
    None,
}

impl Trace {
    /// The chain of causes of a step, nearest first. It ends at a script or a user's action.
    pub fn causes(&self, step: u32) -> impl Iterator<Item = Cause> {
        let first = match self.step(step).event {
            Event::Enqueue(job) => self.cause_of_job(job),
            _ => self.cause_of_turn(step),
        };
        std::iter::successors(first, |cause| match *cause {
            Cause::Script(_) | Cause::User(_) => None,
            Cause::Queued(step) => match self.step(step).event {
                Event::Enqueue(job) => self.cause_of_job(job),
                _ => None,
            },
            Cause::Settled(step) | Cause::Registered(step) => self.cause_of_turn(step),
        })
    }

    /// The program's own calls at a step, then those that were on the stack when its work was registered, and so on back.
    pub fn async_stack(&self, step: u32) -> Vec<(StackEntry, u32)> {
        let registration = |step: &u32| {
            let job = self.seek(*step).turn().job?;
            // A user's action comes from no code.
            let life = self.cards[self.jobs[job].job.card?];
            Some(life.made_at).filter(|made_at| made_at < step && self.jobs[job].job.source != Source::User)
        };
        let mut calls: Vec<(StackEntry, u32)> = Vec::new();
        for step in std::iter::successors(Some(step), registration).take(MOST_HOPS) {
            for entry in self.seek(step).stack().take(MOST_HOPS) {
                let frame = &self.frames[entry.frame];
                let is_repeat = |(known, _): &(StackEntry, u32)| {
                    self.frames[known.frame].activation == frame.activation || known.site == entry.site
                };
                if frame.activation.is_some() && !calls.iter().any(is_repeat) {
                    calls.push((entry, step));
                }
            }
        }
        calls
    }

    /// The turn of a step, and every turn without which that one would not have come.
    pub fn turns_behind(&self, step: u32) -> BTreeSet<usize> {
        let (mut turns, mut ahead) = (BTreeSet::new(), vec![step]);
        while let Some(turn) = ahead.pop().map(|step| self.turn_index(step)) {
            let Some(job) = turns.insert(turn).then_some(self.turns[turn].job).flatten() else { continue };
            let JobLife { job: Job { card, trigger, .. }, queued_at, .. } = self.jobs[job];
            ahead.extend(card.map(|card| self.cards[card].made_at));
            ahead.extend(match trigger {
                Trigger::Settled(promise) => self.promise(promise).and_then(|it| it.settled).map(|(step, _)| step),
                Trigger::Due(wait) => Some(self.apis.all()[wait.index()].from),
                Trigger::Direct => Some(queued_at),
                Trigger::Outside | Trigger::Letter { .. } => None,
            });
        }
        turns
    }

    fn cause_of_turn(&self, step: u32) -> Option<Cause> {
        let turns = &self.turns[..=self.turn_index(step)];
        // Between turns the host acts for the last code that ran.
        let turn = turns.iter().rfind(|turn| turn.job.is_some() || turn.work == Work::Script)?;
        Some(match turn.job.map(|job| &self.jobs[job]) {
            Some(life) if life.job.source == Source::User => Cause::User(life.queued_at),
            Some(life) => Cause::Queued(life.queued_at),
            None => Cause::Script(turn.from),
        })
    }

    fn cause_of_job(&self, job: JobId) -> Option<Cause> {
        let life = &self.jobs[job];
        match life.job.trigger {
            _ if life.job.source == Source::User => Some(Cause::User(life.queued_at)),
            Trigger::Settled(promise) => Some(Cause::Settled(self.promise(promise)?.settled?.0)),
            Trigger::Due(wait) => Some(Cause::Registered(self.cards[self.waits[wait].card].made_at)),
            Trigger::Direct => self.cause_of_turn(life.queued_at),
            Trigger::Outside | Trigger::Letter { .. } => None,
        }
    }

    /// How late a timer ran, and the longest turn that held it up.
    pub fn lateness(&self, job: JobId) -> Option<(u64, usize)> {
        let life = &self.jobs[job];
        let Trigger::Due(wait) = life.job.trigger else { return None };
        let (due_ns, started) = (self.waits[wait].due_ns?, life.dequeued_at?);
        let late_ns = self.step(started).time_ns.checked_sub(due_ns).filter(|late| *late >= 5 * NS_PER_MS)?;
        let turns = self.turn_index(life.queued_at)..self.turn_index(started);
        Some((late_ns, turns.take(1_000).max_by_key(|turn| self.duration_ns(self.turn_steps(*turn)))?))
    }
}

impl Snapshot<'_> {
    /// Why `card` is not running, or `None` if it is not waiting at this step.
    pub fn obstacle(&self, card: CardId) -> Option<Obstacle> {
        let trace = self.trace;
        if let Some(wait) = self.waits().map(|wait| trace.waits[wait]).find(|wait| wait.card == card) {
            let left = |due: u64| Obstacle::NotDue { left_ns: due.saturating_sub(self.step().time_ns) };
            return Some(wait.due_ns.map_or(Obstacle::NoEvent, left));
        }
        let position = |queue: Queue| self.queue(queue).position(|job| trace.jobs[job].job.card == Some(card));
        if let Some((queue, ahead)) = Queue::ALL.into_iter().find_map(|queue| Some((queue, position(queue)?))) {
            return Some(self.queue_obstacle(queue, ahead));
        }
        trace.cards[card]
            .card
            .kind
            .awaited()
            .filter(|promise| self.promise_state(*promise) == PromiseState::Pending)
            .map(Obstacle::Pending)
    }

    fn queue_obstacle(&self, queue: Queue, ahead: usize) -> Obstacle {
        if let Some(bottom) = self.stack_base().last() {
            return Obstacle::StackBusy(bottom);
        }
        let urgent: &[Queue] = match (queue, self.turn().work) {
            (Queue::Frames | Queue::Tasks, _) => &[Queue::Ticks, Queue::Microtasks],
            (Queue::Ticks, Work::Microtask) => &[Queue::Microtasks],
            (Queue::Microtasks, work) if work != Work::Microtask => &[Queue::Ticks],
            _ => &[],
        };
        let mut counts = urgent.iter().map(|queue| (*queue, self.queue_len(*queue))).chain([(queue, ahead)]);
        match counts.find(|(_, count)| *count > 0) {
            Some((queue, count)) => Obstacle::Ahead { queue, count },
            None if queue == Queue::Frames => Obstacle::NextFrame,
            None => Obstacle::None,
        }
    }
}
