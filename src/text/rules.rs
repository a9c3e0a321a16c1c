//! The rules of order in words: by themselves, and applied to two lines of a run.

use super::sentence::{code, say};
use super::{Lang, Sentence, slug};
use crate::tr;
use crate::trace::{JobId, Queue, Rule, Ruling, Trace, Trigger, Work, snippet};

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
        let ends = wait_ends(trace, ruling).map(|ends| ends.map(|time_ns| self.duration(time_ns)));
        let ends = ends.filter(|[own, held]| own != held);
        let key = match () {
            () if lacks_a_seat(trace, ruling) => "not-due-without-seat".into(),
            () if awaits_a_letter(trace, ruling) => "not-due-message".into(),
            () if ends.is_some() => "not-due-until".into(),
            () => format!("because-{}", slug(ruling.rule)),
        };
        let [time, later] = ends.unwrap_or_default();
        let reason = say!(
            self,
            &key,
            time = time,
            later = later,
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
        let is_awaiting = ruling.rule == Rule::NotDue && trace.seek(ruling.moment).suspended().next().is_some();
        let reason = if is_awaiting { say!(self, "await-holds-only-itself", reason = &reason) } else { reason };
        Sentence(maker.map_or_else(
            || reason.clone(),
            |maker| say!(self, "only-after", second = second, name = maker, reason = &reason),
        ))
    }
}

/// When the work that went first was queued, and when that which was not yet due was.
fn wait_ends(trace: &Trace, ruling: Ruling) -> Option<[u64; 2]> {
    let own = trace.seek(ruling.moment).turn().job.filter(|_| ruling.rule == Rule::NotDue)?;
    let (jobs, is_task) = ([own, ruling.held?], |job: &JobId| trace.jobs[*job].job.source.queue() == Queue::Tasks);
    jobs.iter().all(is_task).then(|| jobs.map(|job| trace.step(trace.jobs[job].queued_at).time_ns))
}

fn lacks_a_seat(trace: &Trace, ruling: Ruling) -> bool {
    let card = ruling.held.filter(|_| ruling.rule == Rule::NotDue).and_then(|job| trace.jobs[job].job.card);
    trace.pool.line.at(ruling.moment).any(|stay| Some(trace.waits[stay.item].card) == card)
}

fn awaits_a_letter(trace: &Trace, ruling: Ruling) -> bool {
    let is_from_afar =
        |job: JobId| matches!(trace.jobs[job].job.trigger, Trigger::Letter { from, .. } if from != trace.thread);
    ruling.rule == Rule::NotDue && ruling.held.is_some_and(is_from_afar)
}
