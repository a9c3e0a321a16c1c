//! The rules of order in words: by themselves, and applied to two lines of a run.

use super::sentence::{code, say};
use super::{Lang, Sentence, slug};
use crate::tr;
use crate::trace::{Queue, Rule, Ruling, Trace, Work, snippet};

const LINE_CHARS: usize = 40;

impl Lang {
    pub fn rule_name(self, rule: Rule) -> String {
        tr!(self, &format!("law-{}", slug(rule)))
    }

    /// The rule by itself, in a sentence or two.
    pub fn rule_gist(self, rule: Rule) -> String {
        tr!(self, &format!("gist-{}", slug(rule)))
    }

    /// `first` and `second` are what the learner knows the two steps by.
    pub fn ruling(self, run: &Trace, ruling: Ruling, [first, second]: [&str; 2]) -> Sentence {
        let (trace, [first, second]) =
            (run.follow(ruling.moment).trace, [first, second].map(|line| code(&snippet(line, LINE_CHARS))));
        let maker = ruling.held.filter(|_| ruling.is_indirect).map(|job| code(&self.job_title(trace, job)));
        let reason = say!(
            self,
            &format!("because-{}", slug(ruling.rule)),
            first = first,
            second = maker.as_ref().unwrap_or(&second),
            promise = ruling
                .held
                .and_then(|job| trace.promise_behind(job))
                .map(|it| trace.object_name(it))
                .unwrap_or_default(),
            own = self.queue_name(if run.follow(ruling.moment).turn().work == Work::Tick {
                Queue::Ticks
            } else {
                Queue::Microtasks
            }),
            queue = ruling.held.map(|job| self.lane_name(trace.lane_of(job))).unwrap_or_default()
        );
        Sentence(maker.map_or_else(
            || reason.clone(),
            |maker| say!(self, "only-after", second = second, name = maker, reason = &reason),
        ))
    }
}
