//! Any step of a run, known by what happens in it, so that it is found again after an edit of the code.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use strsim::normalized_levenshtein as likeness;

use super::moment::{Moment, subject_of};
use crate::text::slug;
use crate::trace::{Snapshot, Trace, snippet};

/// Later steps than this are known by their numbers only.
const MOST_STEPS: u32 = 50_000;
const MOST_CHARS: usize = 60;
const MOST_RIVALS: usize = 50;
/// How alike an edited text must still be, from 0 to 1.
const LEAST_LIKENESS: f64 = 0.55;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Anchor {
    event: String,
    /// The card or call that it moves, and its code.
    subject: String,
    /// How many steps just like it come before.
    earlier: usize,
    step: u32,
    /// Checksums of the other subjects that were like it. An edit can't have turned it into one of those.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    rivals: Vec<u32>,
}

fn subject(at: Snapshot) -> String {
    let moved = at.printed().map(|line| line.text.clone()).or_else(|| Some(subject_of(at)?.name(at.trace)));
    let code = at.site().filter(|site| !at.trace.is_script(*site)).map(|site| at.trace.code_of(site));
    [moved.as_deref(), code].map(|text| snippet(text.unwrap_or_default(), MOST_CHARS)).join(" ")
}

/// The steps with this kind of event, and their subjects.
fn alike<'t>(trace: &'t Trace, event: &'t str) -> impl Iterator<Item = (u32, String)> {
    let steps = (0..=trace.last_step().min(MOST_STEPS)).map(|step| trace.follow(step));
    steps.filter(move |at| slug(at.step().event) == event).map(|at| (at.index, subject(at)))
}

impl Anchor {
    pub fn new(trace: &Trace, step: u32) -> Self {
        let (event, subject) = (slug(trace.follow(step).step().event), subject(trace.follow(step)));
        let steps: Vec<(u32, String)> = alike(trace, &event).collect();
        let earlier = steps.iter().filter(|(other, text)| *other < step && *text == subject).count();
        let others: BTreeSet<&str> = steps.iter().map(|(_, text)| text.as_str()).filter(|it| *it != subject).collect();
        let rivals = others.into_iter().filter(|other| likeness(&subject, other) >= LEAST_LIKENESS);
        let rivals = rivals.take(MOST_RIVALS).map(checksum).collect();
        Self { event, subject, earlier, step, rivals }
    }

    /// A moment that no run has, and that tells an author what is missing.
    pub fn as_lost(&self) -> Moment {
        Moment::Called(self.subject.clone())
    }

    /// `None` if nothing like it happens any more.
    pub fn find(&self, trace: &Trace) -> Option<u32> {
        if self.step > MOST_STEPS {
            return (self.step <= trace.last_step()).then_some(self.step);
        }
        let steps: Vec<(u32, String)> = alike(trace, &self.event).collect();
        let subject = likeliest(
            &self.subject,
            steps.iter().map(|(_, subject)| subject.as_str()).filter(|it| !self.rivals.contains(&checksum(it))),
        )?;
        steps.iter().filter(|(_, other)| other == subject).take(self.earlier + 1).last().map(|(step, _)| *step)
    }
}

fn checksum(subject: &str) -> u32 {
    crc32fast::hash(subject.as_bytes())
}

/// The first of `texts` that `old` has most likely become.
pub fn likeliest<'t>(old: &str, texts: impl Iterator<Item = &'t str>) -> Option<&'t str> {
    let mut seen = rustc_hash::FxHashSet::default();
    let scored = texts.filter(|text| seen.insert(*text)).map(|text| (likeness(old, text), text));
    scored.filter(|(likeness, _)| *likeness >= LEAST_LIKENESS).min_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, text)| text)
}
