//! What a page says about its moment, against what is so.

use super::Claim;
use super::moment::Subject;
use crate::trace::{NS_PER_MS, Queue, Snapshot};

const MOST_NAMES: usize = 20;

impl Claim {
    /// Each kind of claim that can be read off one step.
    pub fn all_at(at: Snapshot) -> Vec<Self> {
        let lists =
            [Self::Stack, Self::WebApis, Self::Ticks, Self::Microtasks, Self::Frames, Self::Tasks, Self::Suspended];
        let listed =
            lists.map(|kind| kind(kind(Vec::new()).listing(at).iter().flat_map(|(_, it)| names(it, at)).collect()));
        [Self::Console(at.stdout_lines()), Self::Clock(at.step().time_ns / NS_PER_MS)]
            .into_iter()
            .chain(listed)
            .collect()
    }

    /// The names that it lists, and what is really in that place.
    fn listing(&self, at: Snapshot) -> Option<(&[String], Vec<Subject>)> {
        let trace = at.trace;
        let queued = |queue: Queue| at.queue(queue).map(|job| Subject::Card(trace.job_card(job))).collect();
        Some(match self {
            Self::Stack(names) => {
                let own = at.stack().map(|entry| &trace.frames[entry.frame]).filter(|frame| frame.activation.is_some());
                (names, own.map(|frame| Subject::Code(frame.site)).collect::<Vec<_>>().into_iter().rev().collect())
            }
            Self::Microtasks(names) => (names, queued(Queue::Microtasks)),
            Self::Ticks(names) => (names, queued(Queue::Ticks)),
            Self::Frames(names) => (names, queued(Queue::Frames)),
            Self::Tasks(names) => (names, queued(Queue::Tasks)),
            Self::WebApis(names) => (names, at.waits().map(|wait| Subject::Card(trace.wait_card(wait))).collect()),
            Self::Suspended(names) => {
                (names, at.suspended().map(|it| Subject::Code(trace.frames[it.frame].site)).collect())
            }
            Self::Console(_) | Self::Clock(_) | Self::Orders(_) => return None,
        })
    }

    /// What is so instead, if it is false.
    pub(super) fn contradiction(&self, at: Snapshot, count_orders: &dyn Fn() -> usize) -> Option<String> {
        match self {
            Self::Console(lines) => {
                Some(at.stdout_lines()).filter(|actual| actual != lines).map(|actual| format!("{actual:?}"))
            }
            Self::Clock(ms) => {
                Some(at.step().time_ns / NS_PER_MS).filter(|actual| actual != ms).map(|actual| actual.to_string())
            }
            Self::Orders(count) => {
                Some(count_orders()).filter(|actual| actual != count).map(|actual| actual.to_string())
            }
            _ => {
                let (claimed, subjects) = self.listing(at)?;
                let holds = claimed.len() == subjects.len()
                    && claimed.iter().zip(&subjects).all(|(name, subject)| subject.is_named(at.trace, name));
                (!holds).then(|| format!("{:?}", names(&subjects, at)))
            }
        }
    }
}

fn names(subjects: &[Subject], at: Snapshot) -> Vec<String> {
    subjects.iter().take(MOST_NAMES).map(|subject| subject.name(at.trace)).collect()
}
