//! Writes records, and stops a run that has passed a limit.

use rustc_hash::FxHashSet;

use super::Engine;
use super::outbox::Inlet;
use crate::program::{Host, Limits};
use crate::simulator::worker::Purpose;
use crate::trace::*;

/// A string or collection this large, which grew this lately, is what an endless loop is busy with.
const LARGE: usize = 10_000;
const RECENT_STEPS: u32 = 1_000;
const LATE_AFTER_NS: u64 = 60_000 * NS_PER_MS;
/// A late frame counts as this many late tasks, since each is painted.
const LATE_FRAME_WEIGHT: u32 = 20;
/// Likewise a tick of an interval that is known never to end, since more of them would show nothing new.
const ENDLESS_TICK_WEIGHT: u32 = 200;
/// Code that has none of these words has no way to end an interval.
const WAYS_TO_STOP: [&str; 9] =
    ["clearInterval", "clearTimeout", "close", "exit", "unref", "throw", "dispose", "import", "require"];
/// A task of so many steps may take a millisecond.
const HARD_STEPS: u32 = 20_000;
const MOST_NOTICES: usize = 50;
const MOST_MADE_UP_REPLIES: usize = 10;

/// Unwinds out of Boa. No `finally` of the program runs, and no async function can swallow it.
pub struct Stop(pub Outcome);

pub fn stop(outcome: Outcome) -> ! {
    std::panic::resume_unwind(Box::new(Stop(outcome)))
}

pub(super) struct Output {
    outbox: Inlet,
    limits: Limits,
    pub purpose: Purpose,
    steps: u32,
    last_step_ns: u64,
    pub last_site: Option<SiteId>,
    /// Where the running callback, and the task around it, began.
    job_start: u32,
    task_start: u32,
    /// The size of the largest string or collection, and the step at which it last grew.
    largest: (usize, u32),
    late_tasks: u32,
    can_stop_intervals: Option<bool>,
    pub has_worked_hard: bool,
    console_bytes: usize,
    cards: usize,
    notices: FxHashSet<Notice>,
    /// Only worth telling if an error follows.
    suspect: Option<Notice>,
}

impl Output {
    pub fn new(outbox: Inlet, limits: Limits, purpose: Purpose) -> Self {
        let (steps, last_step_ns, job_start, task_start, late_tasks, console_bytes, cards) = Default::default();
        let (notices, suspect, last_site, largest, can_stop_intervals, has_worked_hard) = Default::default();
        Self {
            outbox,
            limits,
            purpose,
            can_stop_intervals,
            has_worked_hard,
            steps,
            last_step_ns,
            job_start,
            task_start,
            late_tasks,
            console_bytes,
            cards,
            notices,
            suspect,
            largest,
            last_site,
        }
    }

    pub fn replay(mut self) -> Self {
        self.outbox.rewind();
        Self::new(self.outbox, self.limits, self.purpose)
    }

    pub fn note_size(&mut self, size: usize) {
        if size > self.largest.0 {
            self.largest = (size, self.steps);
        }
    }

    /// Blames whichever took most of the steps: one callback, one checkpoint, or the tasks together.
    fn runaway(&self) -> Limit {
        let (size, grew_at) = self.largest;
        if self.job_start <= self.steps / 2 {
            let is_growing = size >= LARGE && self.steps - grew_at < RECENT_STEPS;
            if is_growing { Limit::EndlessGrowth } else { Limit::EndlessLoop }
        } else if self.task_start <= self.steps / 2 {
            Limit::EndlessMicrotasks
        } else {
            Limit::EndlessTasks
        }
    }
}

impl Engine {
    pub fn record(&mut self, record: Record) {
        if matches!(self.output.purpose, Purpose::Show)
            || matches!(record, Record::Console(_) | Record::Choice(_) | Record::Assumption(_))
        {
            self.output.outbox.push(&record);
        }
    }

    /// Adds a step at the place where the top of the stack stands.
    pub fn step(&mut self, event: Event) {
        let (site, scope) = self.stack.position();
        let output = &mut self.output;
        let elapsed_ns = self.clock.now_ns - std::mem::replace(&mut output.last_step_ns, self.clock.now_ns);
        (output.steps, output.last_site) = (output.steps + 1, site);
        self.record(Record::Step { event, site, scope, elapsed_ns });
        let output = &self.output;
        if output.steps >= output.limits.steps || output.outbox.is_out_of_time() {
            stop(Outcome::Stopped(output.runaway()));
        }
    }

    pub fn begin_job(&mut self, job: JobId, queue: Queue) {
        self.output.job_start = self.output.steps;
        if matches!(queue, Queue::Tasks | Queue::Frames) {
            let output = &mut self.output;
            let task_steps = output.steps - std::mem::replace(&mut output.task_start, output.steps);
            if std::mem::take(&mut output.has_worked_hard) || task_steps > HARD_STEPS {
                self.assume_throughout(Guess::Code, self.clock.costs.round_ns);
            }
            if self.clock.now_ns > LATE_AFTER_NS {
                self.count_late_task(queue);
            }
        }
        self.step(Event::Dequeue(job));
    }

    fn count_late_task(&mut self, queue: Queue) {
        let (output, program) = (&mut self.output, &self.program);
        let can_stop = *output.can_stop_intervals.get_or_insert_with(|| program.mentions_any(&WAYS_TO_STOP));
        let (weight, limit) = match queue {
            _ if self.agenda.is_repeating && !can_stop => (ENDLESS_TICK_WEIGHT, Limit::NeverEnds),
            Queue::Frames => (LATE_FRAME_WEIGHT, Limit::StillGoing),
            _ => (1, Limit::StillGoing),
        };
        output.late_tasks += weight;
        if output.late_tasks > output.limits.late_tasks {
            stop(Outcome::Stopped(limit));
        }
    }

    pub fn card(&mut self, kind: CardKind, callback: Option<ObjectId>) -> CardId {
        self.record(Record::Card(Card { kind, callback, site: self.stack.position().0 }));
        self.output.cards += 1;
        CardId::new(self.output.cards - 1)
    }

    pub fn print(&mut self, level: Level, text: String) {
        self.output.console_bytes += text.len();
        if self.output.console_bytes > self.output.limits.console_bytes as usize {
            stop(Outcome::Stopped(Limit::Console));
        }
        if self.host == Host::Node {
            self.agenda.drift.stall(self.clock.now_ns);
        }
        self.record(Record::Console(ConsoleLine { level, text, clock_read_ns: self.clock.read_ns }));
        self.step(Event::Log);
    }

    pub fn notice(&mut self, kind: NoticeKind, subject: String) {
        let notice = Notice { kind, subject };
        match kind {
            NoticeKind::MissingElement | NoticeKind::OtherHost => self.output.suspect = Some(notice),
            _ => self.tell(notice),
        }
    }

    /// An error has come that the last suspicious lookup may explain.
    pub fn confirm_suspicion(&mut self, kind: NoticeKind) {
        if let Some(notice) = self.output.suspect.take_if(|notice| notice.kind == kind) {
            self.tell(notice);
        }
    }

    fn tell(&mut self, notice: Notice) {
        let most = if notice.kind == NoticeKind::MadeUpReply { MOST_MADE_UP_REPLIES } else { MOST_NOTICES };
        if self.output.notices.len() < most && self.output.notices.insert(notice.clone()) {
            self.record(Record::Notice(notice));
        }
    }
}
