//! The few rules that decide what goes first, and which of them decided between two steps of a run.

use serde::{Deserialize, Serialize};

use super::*;

const MOST_HOPS: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Rule {
    /// Code runs from top to bottom, and a call ends before its caller goes on.
    InOrder,
    /// A function that is called at once by a built-in, such as `forEach` or `click`.
    CalledAtOnce,
    ExecutorAtOnce,
    AsyncAtOnce,
    /// A script or a callback ends before anything that waits can start.
    RunToEnd,
    AwaitYields,
    MicrotasksFirst,
    TicksFirst,
    /// Microtasks that have begun are all run before Node.js looks at its ticks again.
    MicrotasksRunDry,
    FirstInFirstOut,
    /// The listeners of one event are called one after another.
    OneTask,
    WaitsOnPromise,
    /// What the host still waits for is in no queue.
    NotDue,
    Phases,
    /// The browser picks among its queues.
    BrowserPicks,
    Threads,
}

/// Why one step came before another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ruling {
    pub rule: Rule,
    /// The step at which that was decided.
    pub moment: u32,
    /// The job that the rule held back.
    pub held: Option<JobId>,
    /// Whether that is not the later step's own job, but one that has to run before that one exists.
    pub is_indirect: bool,
}

impl Rule {
    pub const ALL: [Self; 16] = [
        Self::InOrder,
        Self::CalledAtOnce,
        Self::ExecutorAtOnce,
        Self::AsyncAtOnce,
        Self::RunToEnd,
        Self::AwaitYields,
        Self::MicrotasksFirst,
        Self::TicksFirst,
        Self::MicrotasksRunDry,
        Self::FirstInFirstOut,
        Self::OneTask,
        Self::WaitsOnPromise,
        Self::NotDue,
        Self::Phases,
        Self::BrowserPicks,
        Self::Threads,
    ];
}

impl Trace {
    /// `earlier` must be before `later`.
    pub fn ruling(&self, earlier: u32, later: u32) -> Ruling {
        if self.actor(earlier) != self.actor(later) {
            return Ruling { rule: Rule::Threads, moment: earlier, held: None, is_indirect: false };
        }
        self.thread(self.actor(earlier)).ruling_in_thread(earlier, later)
    }

    fn ruling_in_thread(&self, earlier: u32, mut later: u32) -> Ruling {
        let (first, mut is_indirect) = (self.seek(earlier), false);
        if self.turn_index(earlier) == self.turn_index(later) {
            return Ruling { rule: self.within_a_turn(earlier, later), moment: earlier, held: None, is_indirect };
        }
        // Work that does not exist yet is held back by whatever holds back the work that will make it.
        for _ in 0..MOST_HOPS {
            // What arrives from another thread while the loop is idle was made by no work of this one.
            let is_at_work = |step: &u32| {
                let turn = self.seek(*step).turn();
                turn.job.is_some() || turn.work == Work::Script
            };
            let made_at = self.seek(later).turn().job.map(|job| self.made_at(job)).filter(is_at_work);
            let Some(maker) = made_at.filter(|step| *step < later && self.turn_index(*step) > self.turn_index(earlier))
            else {
                break;
            };
            (later, is_indirect) = (maker, true);
        }
        let held = self.seek(later).turn().job;
        let (rule, moment) = held.map_or((Rule::RunToEnd, earlier), |held| self.between_turns(first, held));
        Ruling { rule, moment, held, is_indirect }
    }

    fn made_at(&self, job: JobId) -> u32 {
        let life = &self.jobs[job];
        // An interval is set anew for each round.
        if let Trigger::Due(wait) = life.job.trigger {
            return self.apis.all()[wait.index()].from;
        }
        life.job.card.map_or(life.queued_at, |card| self.cards[card].made_at.min(life.queued_at))
    }

    /// By the outermost call that is over before `later`, and that looks as if it might have waited.
    fn within_a_turn(&self, earlier: u32, later: u32) -> Rule {
        let frames = self.seek(earlier).stack().map(|entry| &self.frames[entry.frame]);
        let rule_of = |frame: &StackFrame| {
            let caller = &self.frames[frame.parent?];
            match (&self.sites[frame.site].kind, &self.sites[caller.site].kind) {
                _ if frame.activation.is_none() => None,
                (_, SiteKind::Call { name }) if name == "new Promise" => Some(Rule::ExecutorAtOnce),
                (SiteKind::Function { is_async: true, is_generator: false, .. }, _) => Some(Rule::AsyncAtOnce),
                (_, SiteKind::Call { .. }) => Some(Rule::CalledAtOnce),
                _ => None,
            }
        };
        let outermost = |step: u32| self.seek(step).stack().last().map(|entry| entry.frame);
        if self.seek(earlier).turn().work == Work::Task && outermost(earlier) != outermost(later) {
            return Rule::OneTask;
        }
        frames.filter(|frame| frame.steps.end <= later).filter_map(rule_of).last().unwrap_or(Rule::InOrder)
    }

    fn between_turns(&self, first: Snapshot, held: JobId) -> (Rule, u32) {
        let (turn, made_at, life) = (first.turn(), self.made_at(held), &self.jobs[held]);
        let (card, queue) = (self.job_card(held), life.job.source.queue());
        let was_made_just_before = (turn.from..=first.index).contains(&made_at);
        // It only goes on, after the microtasks that one of its callbacks left.
        let is_under_way = life.dequeued_at.is_some_and(|step| step <= turn.from);
        match (card.kind, turn.job) {
            (CardKind::Await { .. }, _) if was_made_just_before => return (Rule::AwaitYields, made_at),
            _ if is_under_way && matches!(turn.work, Work::Microtask | Work::Tick) => {
                return (Rule::MicrotasksFirst, turn.from);
            }
            _ if is_under_way => return (Rule::OneTask, turn.from),
            (_, Some(_)) if !was_made_just_before && made_at < turn.from => {}
            (_, Some(_)) if self.turn_index(made_at) > self.turn_index(first.index) => {
                return (Rule::NotDue, turn.from);
            }
            _ => return (Rule::RunToEnd, first.index),
        }
        let is_queued = life.queued_at < turn.from;
        let own = turn.job.map_or(Queue::Tasks, |job| self.jobs[job].job.source.queue());
        let is_same_line = turn.job.is_some_and(|job| {
            let is_same_source = self.host == Host::Node || self.jobs[job].job.source == life.job.source;
            self.lane_of(job) == self.lane_of(held) && is_same_source && self.jobs[job].queued_at < life.queued_at
        });
        // Such a timer loses to an immediate even when it is due.
        let is_brief = |wait: Wait| wait.source == Source::Timer && wait.due_ns <= Some(wait.since_ns + NS_PER_MS);
        let has_no_delay = matches!(life.job.trigger, Trigger::Due(wait) if is_brief(self.waits[wait]));
        let rule = match (own, queue) {
            _ if !is_queued
                && card
                    .kind
                    .awaited()
                    .is_some_and(|it| self.seek(turn.from).promise_state(it) == PromiseState::Pending) =>
            {
                Rule::WaitsOnPromise
            }
            (Queue::Ticks | Queue::Microtasks, Queue::Tasks | Queue::Frames) if is_queued => Rule::MicrotasksFirst,
            (Queue::Tasks, _)
                if self.host == Host::Node && has_no_delay && first.turn().station != Station::Phase(Phase::Timers) =>
            {
                Rule::Phases
            }
            _ if !is_queued && life.queued_at < first.index => return (Rule::RunToEnd, first.index),
            _ if !is_queued => Rule::NotDue,
            _ if is_same_line => Rule::FirstInFirstOut,
            (Queue::Ticks, Queue::Microtasks) => Rule::TicksFirst,
            (Queue::Microtasks, Queue::Ticks) => Rule::MicrotasksRunDry,
            _ if self.host == Host::Node => Rule::Phases,
            _ => Rule::BrowserPicks,
        };
        (rule, turn.from)
    }
}
