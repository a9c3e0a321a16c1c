//! What a page says about its moment, against what is so.

use std::mem::discriminant;

use super::Claim;
use super::moment::Subject;
use crate::program::Host;
use crate::scene::Part;
use crate::text::Lang;
use crate::tr;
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

    /// The number of orders is not looked into.
    pub fn holds_at(&self, at: Snapshot) -> bool {
        matches!(self, Self::Orders(_)) || self.contradiction(at, &|| 0).is_none()
    }

    /// What is so instead, if it is false.
    pub(super) fn contradiction(&self, at: Snapshot, count_orders: &dyn Fn() -> usize) -> Option<Self> {
        let truth = match self {
            Self::Console(_) => Self::Console(at.stdout_lines()),
            Self::Clock(_) => Self::Clock(at.step().time_ns / NS_PER_MS),
            Self::Orders(_) => Self::Orders(count_orders()),
            _ => {
                let (claimed, subjects) = self.listing(at)?;
                let holds = claimed.len() == subjects.len()
                    && claimed.iter().zip(&subjects).all(|(name, subject)| subject.is_named(at.trace, name));
                return (!holds).then(|| Self::all_at(at).into_iter().find(|truth| truth.is_like(self)))?;
            }
        };
        (truth != *self).then_some(truth)
    }

    /// Whether both are about the same thing.
    pub fn is_like(&self, other: &Self) -> bool {
        discriminant(self) == discriminant(other)
    }

    /// For an author who has not seen the lesson's file.
    pub fn in_words(&self, host: Host, lang: Lang) -> String {
        let (place, items) = match self {
            Self::Clock(ms) => return tr!(lang, "claim-clock", ms = ms.to_string()),
            Self::Orders(count) => return tr!(lang, "claim-orders", count = *count),
            Self::Console(lines) => (tr!(lang, "focus-console"), lines),
            Self::Stack(names) => (Part::Stack.name(host, lang), names),
            Self::Microtasks(names) => (Part::Microtasks.name(host, lang), names),
            Self::Ticks(names) => (Part::Ticks.name(host, lang), names),
            Self::Frames(names) => (Part::Frames.name(host, lang), names),
            Self::Tasks(names) => (Part::Tasks.name(host, lang), names),
            Self::WebApis(names) => (Part::WebApis.name(host, lang), names),
            Self::Suspended(names) => (Part::Suspended.name(host, lang), names),
        };
        match items.is_empty() {
            true => tr!(lang, "claim-empty", place = place),
            false => format!("{place}: {}", items.join(" · ")),
        }
    }
}

fn names(subjects: &[Subject], at: Snapshot) -> Vec<String> {
    subjects.iter().take(MOST_NAMES).map(|subject| subject.name(at.trace)).collect()
}
