//! Warnings about what a finished run really showed.

use super::*;
use crate::program::Host;

/// The threshold of the Long Tasks standard.
pub const LONG_TASK_NS: u64 = 50 * NS_PER_MS;
const STARVING_MICROTASKS: usize = 100;
const THRASHING_LAYOUTS: usize = 3;
const MOST_FINDINGS: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Finding {
    pub kind: FindingKind,
    pub step: u32,
    pub site: Option<SiteId>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FindingKind {
    /// Only a browser has frames to lose.
    LongTask {
        duration_ns: u64,
        lost_frames: Option<u64>,
    },
    Starvation {
        microtasks: usize,
        starved: JobId,
    },
    NeverSettled {
        function: SiteId,
    },
    Unhandled(ObjectId),
    /// One place forced a layout so often in one callback.
    LayoutThrashing {
        layouts: usize,
    },
}

impl Trace {
    /// At most one finding of a kind for each place in the code, in the order they happened.
    pub fn findings(&self) -> Vec<Finding> {
        let mut findings: Vec<Finding> = Vec::new();
        for finding in self
            .long_tasks()
            .chain(self.thrashing())
            .chain(self.starvations())
            .chain(self.never_settled())
            .chain(self.unhandled())
        {
            let kind = std::mem::discriminant(&finding.kind);
            let known =
                findings.iter().any(|old| old.site == finding.site && std::mem::discriminant(&old.kind) == kind);
            if !known && findings.len() < MOST_FINDINGS {
                findings.push(finding);
            }
        }
        findings.sort_by_key(|finding| finding.step);
        findings
    }

    fn long_tasks(&self) -> impl Iterator<Item = Finding> {
        (0..self.turns.len()).filter(|turn| self.turns[*turn].work != Work::Idle).filter_map(|turn| {
            let steps = self.turn_steps(turn);
            let duration_ns = Some(self.duration_ns(steps.clone())).filter(|ns| *ns >= LONG_TASK_NS)?;
            let step = self.step_at_time(self.step(steps.start).time_ns + duration_ns / 2);
            let lost_frames = (self.host == Host::Browser).then_some(frames_in(duration_ns));
            Some(Finding { kind: FindingKind::LongTask { duration_ns, lost_frames }, step, site: self.step(step).site })
        })
    }

    fn thrashing(&self) -> Vec<Finding> {
        let forced = (0..).zip(&self.steps).filter(|(_, step)| step.event == Event::ForcedLayout);
        let mut forced: Vec<_> =
            forced.map(|(index, step)| (self.turn_index(index), step.site.map(|it| it.index()), index)).collect();
        forced.sort_unstable();
        let repeats = forced.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)).filter(|same| same.len() >= THRASHING_LAYOUTS);
        let finding = |layouts, step| Finding {
            kind: FindingKind::LayoutThrashing { layouts },
            step,
            site: self.step(step).site,
        };
        repeats.map(|same| finding(same.len(), same[THRASHING_LAYOUTS - 1].2)).collect()
    }

    fn starvations(&self) -> impl Iterator<Item = Finding> {
        let is_urgent = |turn: &Turn| matches!(turn.work, Work::Microtask | Work::Tick);
        let runs = self.turns.chunk_by(move |a, b| is_urgent(a) && is_urgent(b));
        runs.filter(|run| run.len() >= STARVING_MICROTASKS).filter_map(|run| {
            let at = self.seek(run[run.len() / 2].from);
            let starved = at.queue(Queue::Tasks).chain(at.queue(Queue::Frames)).next()?;
            Some(Finding {
                kind: FindingKind::Starvation { microtasks: run.len(), starved },
                step: at.index,
                site: at.site(),
            })
        })
    }

    fn never_settled(&self) -> impl Iterator<Item = Finding> {
        let end = self.seek(self.last_step());
        // A listener that is still there could yet settle it.
        let drained =
            matches!(self.outcome, Some(Outcome::Finished { status: 0 | 13 })) && end.waits().next().is_none();
        end.suspended().filter(move |suspension| drained && suspension.card.is_some()).map(|suspension| {
            let frame = &self.frames[suspension.frame];
            let site = self.suspension_point(suspension).site;
            Finding { kind: FindingKind::NeverSettled { function: frame.site }, step: frame.steps.end, site }
        })
    }

    fn unhandled(&self) -> impl Iterator<Item = Finding> {
        (0..).zip(&self.steps).filter_map(|(step, Step { event, .. })| {
            let Event::Unhandled(promise) = *event else { return None };
            let rejected = self.promise(promise)?;
            let site = rejected.settled.and_then(|(at, _)| self.step(at).site).or(rejected.origin);
            Some(Finding { kind: FindingKind::Unhandled(promise), step, site })
        })
    }
}

impl Snapshot<'_> {
    /// How long the loop has been kept at its station, once that is long enough for people to notice.
    pub fn blocked_ns(&self) -> Option<u64> {
        self.blocked_at(self.step().time_ns)
    }

    /// The same at a time before the next step.
    pub fn blocked_at(&self, time_ns: u64) -> Option<u64> {
        let host_turn = &self.trace.turns[self.turn().within as usize];
        let held_ns = time_ns.saturating_sub(self.trace.step(host_turn.from).time_ns);
        let is_held = self.depth() > 0 && host_turn.work != Work::Idle;
        (is_held && (held_ns >= LONG_TASK_NS || self.step().event == Event::Blocked)).then_some(held_ns)
    }

    /// Whether so many microtasks have run in a row that the loop seems never to move on.
    pub fn is_starved(&self) -> bool {
        self.trace.turn_index(self.index) - self.turn().within as usize >= STARVING_MICROTASKS
    }
}
