//! Steps named by what happens in them, so that a lesson survives changes to how steps are counted.

use serde::{Deserialize, Serialize};

use super::Lesson;
use crate::program::FileId;
use crate::trace::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Moment {
    Start,
    End,
    Same,
    Line(u32),
    /// A line of another file than the entry.
    LineIn(String, u32),
    Logged(String),
    Called(String),
    Returned(String),
    Threw,
    HandedOver(String),
    Subscribed(String),
    Queued(String),
    Dequeued(String),
    Suspended(String),
    Resumed(String),
    Settled,
    ScriptEnd,
    Microtask(usize),
    Task(usize),
    Rendered,
    Idle,
    Nth(usize, Box<Moment>),
}

/// Something that a lesson can name.
#[derive(Clone, Copy)]
pub(super) enum Subject {
    Code(SiteId),
    Card(Card),
}

impl Subject {
    pub fn name(self, trace: &Trace) -> String {
        match self {
            Self::Code(site) => trace.site_label(site),
            Self::Card(card) => {
                if let Label::Code(label) = trace.card_label(card) {
                    label
                } else {
                    "*".into()
                }
            }
        }
    }

    pub fn is_named(self, trace: &Trace, name: &str) -> bool {
        let (function, has_callback) = match self {
            Self::Code(site) => (Some(site), true),
            Self::Card(card) => (trace.card_function(card), card.callback.is_some()),
        };
        let label = self.name(trace);
        name == "*"
            || label == name
            || match function {
                Some(function) => {
                    trace.is_anonymous(function)
                        && (trace.code_of(function).contains(name) || trace.code_label(function) == name)
                }
                None => !has_callback && label.contains(name),
            }
    }
}

/// Each page's step, or `None` where its moment never comes.
pub fn page_steps(lesson: &Lesson, trace: &Trace) -> Vec<Option<u32>> {
    let mut previous = 0;
    lesson.pages.iter().map(|page| page.at.find(trace, previous).inspect(|step| previous = *step)).collect()
}

impl Moment {
    pub fn find(&self, trace: &Trace, after: u32) -> Option<u32> {
        let nth_dequeue = |queue: Queue, number: usize| {
            let taken = trace
                .turns
                .iter()
                .filter(|turn| turn.work == queue.into() && matches!(trace.step(turn.from).event, Event::Dequeue(_)));
            taken.map(|turn| turn.from).nth(number.checked_sub(1)?).filter(|step| *step > after)
        };
        match self {
            Self::Start => Some(0),
            Self::End => Some(trace.last_step()),
            Self::Same => Some(after),
            Self::Microtask(number) => nth_dequeue(Queue::Microtasks, *number),
            Self::Task(number) => nth_dequeue(Queue::Tasks, *number),
            Self::Nth(number, moment) => {
                (0..(*number).min(trace.steps.len())).try_fold(after, |after, _| moment.find(trace, after))
            }
            _ => (after + 1..=trace.last_step()).find(|step| self.is_at(trace.follow(*step))),
        }
    }

    fn is_at(&self, at: Snapshot) -> bool {
        let named = |name: &str| subject_of(at).is_some_and(|subject| subject.is_named(at.trace, name));
        match (self, at.step().event) {
            (Self::Line(_) | Self::LineIn(..), Event::Statement) => Self::describing(at).as_ref() == Some(self),
            (Self::Logged(text), Event::Log) => at.printed().is_some_and(|line| match line.level {
                Level::Log => line.text.trim_end_matches('\n') == text,
                _ => line.text.contains(text),
            }),
            (Self::Called(name), Event::Call | Event::CallBuiltIn)
            | (Self::Returned(name), Event::Return(_) | Event::Unwind)
            | (Self::HandedOver(name), Event::HandOver(_) | Event::Rearm(_))
            | (Self::Subscribed(name), Event::Subscribe(_))
            | (Self::Queued(name), Event::Enqueue(_))
            | (Self::Dequeued(name), Event::Dequeue(_))
            | (Self::Suspended(name), Event::Await(_) | Event::Yield(_))
            | (Self::Resumed(name), Event::Resume(_)) => named(name),
            (Self::ScriptEnd, Event::Return(_) | Event::Unwind | Event::Await(_)) => {
                at.left_frame().is_some_and(|frame| at.trace.is_script(at.trace.frames[frame].site))
            }
            (Self::Threw, Event::Throw(_) | Event::Unwind) | (Self::Settled, Event::Settle { .. }) => true,
            (Self::Rendered, Event::Render) | (Self::Idle, Event::Idle) => true,
            _ => false,
        }
    }

    /// Names `step`, or the nearest before it that has a name, for a page that follows one at `after`.
    pub fn naming(trace: &Trace, after: u32, step: u32) -> Self {
        let named = (after + 1..=step).rev().find_map(|step| Some((Self::describing(trace.follow(step))?, step)));
        let Some((moment, step)) = named else { return if step == 0 { Self::Start } else { Self::Same } };
        match (after + 1..=step).filter(|earlier| moment.is_at(trace.follow(*earlier))).count() {
            0 | 1 => moment,
            number => Self::Nth(number, Box::new(moment)),
        }
    }

    fn describing(at: Snapshot) -> Option<Self> {
        let name = || subject_of(at).map(|subject| subject.name(at.trace)).unwrap_or_default();
        Some(match at.step().event {
            Event::End => Self::End,
            Event::Statement => match at.place()? {
                Place { file: FileId::ENTRY, line } => Self::Line(line),
                Place { file, line } => Self::LineIn(at.trace.program.file_name(file), line),
            },
            Event::Log => Self::Logged(at.printed()?.text.trim_end_matches('\n').into()),
            Event::Call | Event::CallBuiltIn => Self::Called(name()),
            Event::Return(_) | Event::Unwind => Self::Returned(name()),
            Event::HandOver(_) | Event::Rearm(_) => Self::HandedOver(name()),
            Event::Subscribe(_) => Self::Subscribed(name()),
            Event::Enqueue(_) => Self::Queued(name()),
            Event::Dequeue(_) => Self::Dequeued(name()),
            Event::Await(_) | Event::Yield(_) => Self::Suspended(name()),
            Event::Resume(_) => Self::Resumed(name()),
            Event::Throw(_) => Self::Threw,
            Event::Settle { .. } => Self::Settled,
            Event::Render => Self::Rendered,
            Event::Idle => Self::Idle,
            _ => return None,
        })
    }
}

/// The function or card that a step moves.
pub(super) fn subject_of(at: Snapshot) -> Option<Subject> {
    let trace = at.trace;
    Some(match at.step().event {
        Event::HandOver(wait) | Event::Rearm(wait) => Subject::Card(trace.wait_card(wait)),
        Event::Subscribe(card) => Subject::Card(trace.cards[card].card),
        Event::Enqueue(job) | Event::Dequeue(job) => Subject::Card(trace.job_card(job)),
        _ => Subject::Code(trace.frames[at.left_frame().or(at.step().frame)?].site),
    })
}
