//! A recorded run. It only grows, and any step of it can be read without replaying.

mod build;
mod causes;
mod choice;
mod code;
mod findings;
mod heap;
mod labels;
mod navigate;
mod outcome;
mod page;
mod pool;
mod promise_names;
mod record;
mod rules;
mod snapshot;
mod spans;
mod station;
mod stays;
mod table;
mod threads;
mod variables;

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

pub use causes::{Cause, Obstacle};
pub use choice::*;
pub use code::*;
pub use findings::{Finding, FindingKind, LONG_TASK_NS};
pub use heap::{Entry, Object, Promise, PromiseState};
pub use labels::{GLOBAL, LIBRARY_TICK, Label};
pub use navigate::{Direction, Granularity};
pub use outcome::{Limit, Outcome};
pub use page::*;
pub use pool::Pool;
pub use record::*;
pub use rules::{Rule, Ruling};
pub use snapshot::{Binding, ScopeRole, ScopeView, Snapshot, StackEntry};
pub use spans::{Passage, Rows, Span, Spans};
pub use station::{Lane, Phase, Station};
pub use stays::{Stay, Stays};
pub use table::*;
pub use variables::{Declaration, Reading};

use crate::program::{FileId, Host, Program};

/// How many levels of the stack the timeline can show.
pub const FLAME_DEPTH: u32 = 8;

#[derive(Debug, Default)]
pub struct Trace {
    pub program: Arc<Program>,
    pub lines: Lines,
    pub host: Host,
    pub thread: ThreadId,
    /// A worker's file.
    pub name: String,
    /// The step at which a worker was made.
    pub made_at: u32,
    /// Only the main thread's trace has these. All traces of a run number their steps alike.
    pub workers: Vec<Trace>,
    /// Whose each step is.
    actors: History<ThreadId>,
    /// `None` while the run is still being recorded.
    pub outcome: Option<Outcome>,
    /// While folded work is being recorded, this is ahead of the last step.
    pub progress_ns: u64,
    pub steps: Vec<Step>,
    pub turns: Vec<Turn>,
    pub console: Vec<(u32, ConsoleLine)>,
    pub notices: Vec<(u32, Notice)>,
    pub choices: Vec<ChoicePoint>,
    pub assumptions: Vec<Assumption>,
    pub film: Film,
    pub sites: Table<SiteId, Site>,
    pub layouts: Table<LayoutId, ScopeLayout>,
    pub texts: Table<TextId, String>,
    pub frames: Table<FrameId, StackFrame>,
    pub objects: Table<ObjectId, Object>,
    /// In order of creation.
    pub promises: Vec<Promise>,
    /// The promises that the program made, as opposed to the engine for its own use.
    pub named_promises: Vec<ObjectId>,
    /// The program's other objects.
    own_objects: Vec<ObjectId>,
    /// Each call of an async function, and its promise.
    call_promises: Vec<(ScopeId, ObjectId)>,
    pub cards: Table<CardId, CardLife>,
    pub waits: Table<WaitId, Wait>,
    pub jobs: Table<JobId, JobLife>,
    pub apis: Stays<WaitId>,
    /// These three divide what is among the APIs.
    pub pool: Pool,
    pub streams: Stays<WaitId>,
    pub other_apis: Stays<WaitId>,
    pub exchanges: Vec<Exchange>,
    fills: FxHashMap<CardId, History<Fill>>,
    stream_objects: FxHashMap<CardId, ObjectId>,
    pipes: FxHashSet<(ObjectId, ObjectId)>,
    pub suspended: Stays<Suspension>,
    /// The most calls that were ever on the stack.
    pub deepest: u32,
    queues: [Stays<JobId>; 4],
    phases: [Stays<JobId>; 4],
    /// What each anonymous listener or executor is called.
    roles: FxHashMap<SiteId, String>,
    /// How many promises each variable has been the first to hold.
    promises_named: FxHashMap<(LayoutId, u32), u32>,
    scopes: Table<ScopeId, Scope>,
    /// The step at which each script starts, and its top level.
    scripts: Vec<(u32, ScopeId)>,
    variables: Vec<History<Value>>,
    arguments: Vec<Value>,
    /// The steps that playback stops at, for each granularity coarser than every step.
    stops: [Vec<u32>; 4],
    builder: build::Builder,
}

#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub event: Event,
    pub site: Option<SiteId>,
    /// The top of the stack after this step.
    pub frame: Option<FrameId>,
    pub scope: Option<ScopeId>,
    pub time_ns: u64,
}

/// One stretch of a call on the stack. A resumed call gets a new frame.
#[derive(Clone, Debug)]
pub struct StackFrame {
    pub parent: Option<FrameId>,
    /// This frame's ancestor at the deepest level that the timeline shows, if it is deeper.
    pub flame_ancestor: Option<FrameId>,
    pub depth: u32,
    /// The function or script, or for a built-in the call.
    pub site: SiteId,
    /// The function's scope, which also tells calls apart; a built-in has none.
    pub activation: Option<ScopeId>,
    /// Where the caller stood.
    pub caller_site: Option<SiteId>,
    pub caller_scope: Option<ScopeId>,
    pub arguments: Range<u32>,
    pub steps: Range<u32>,
}

/// One thing that the loop did, until the next turn begins.
#[derive(Clone, Copy, Debug)]
pub struct Turn {
    pub from: u32,
    pub work: Work,
    pub job: Option<JobId>,
    /// For a microtask or tick, the turn that it follows; else this one.
    pub within: u32,
    pub station: Station,
    /// How often the loop has gone round before.
    pub lap: u32,
}

/// The kinds of work, each of which has one hue everywhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Work {
    Script,
    Tick,
    Microtask,
    Frame,
    Render,
    Task,
    Api,
    Idle,
}

impl From<Queue> for Work {
    fn from(queue: Queue) -> Self {
        match queue {
            Queue::Ticks => Self::Tick,
            Queue::Microtasks => Self::Microtask,
            Queue::Frames => Self::Frame,
            Queue::Tasks => Self::Task,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct CardLife {
    pub card: Card,
    pub made_at: u32,
    /// Its latest job.
    pub job: Option<JobId>,
    /// Its stay among the APIs, while it lasts.
    api_stay: Option<(u32, Shelf)>,
}

/// Where among the APIs a card is, with its stay there.
#[derive(Clone, Copy, Debug)]
enum Shelf {
    Pool,
    Streams(u32),
    Other(u32),
}

#[derive(Clone, Copy, Debug)]
pub struct JobLife {
    pub job: Job,
    pub queued_at: u32,
    pub dequeued_at: Option<u32>,
    /// Which of a reaction's handlers applies; none if the value only passes through.
    callback: Option<ObjectId>,
    queue_stay: Option<u32>,
    phase_stay: Option<u32>,
}

/// A request to the program's own server.
#[derive(Clone, Copy, Debug)]
pub struct Exchange {
    pub label: TextId,
    pub arrived_ns: u64,
    /// The step at which its handler was taken up.
    pub step: u32,
    /// When the reply was complete, and its status, which is 0 if it was cut off.
    pub answer: Option<(u64, u16)>,
    /// How the reply's body begins.
    pub body: Option<TextId>,
}

/// A call that is off the stack: at `await` if it has a card, else at `yield`.
#[derive(Clone, Copy, Debug)]
pub struct Suspension {
    pub frame: FrameId,
    pub card: Option<CardId>,
}

#[derive(Clone, Copy, Debug)]
struct Scope {
    layout: LayoutId,
    parent: Option<ScopeId>,
    first_variable: u32,
    opened_at: u32,
}

impl Trace {
    pub fn new(program: Arc<Program>) -> Self {
        let mut trace =
            Self { lines: Lines::of(&program), host: program.host.unwrap_or_default(), program, ..Self::default() };
        trace.apply_own(Record::Step { event: Event::Ready, site: None, scope: None, elapsed_ns: 0 });
        trace
    }

    /// Whether the program ran until nothing was left to do.
    pub fn is_finished(&self) -> bool {
        matches!(self.outcome, Some(Outcome::Finished { .. } | Outcome::Listening))
    }

    pub fn has_streams(&self) -> bool {
        !self.fills.is_empty()
    }

    /// Whether Node.js holds anything open, such as a server, a port or its input.
    pub fn has_handles(&self) -> bool {
        self.host == Host::Node && self.waits.iter().any(|wait| wait.due_ns.is_none())
    }

    pub fn has_server(&self) -> bool {
        let is_server = |card: Card| matches!(card.kind, CardKind::Api { api, .. } if self.texts[api] == "server");
        self.waits.iter().any(|wait| wait.due_ns.is_none() && is_server(self.cards[wait.card].card))
    }

    pub fn last_step(&self) -> u32 {
        self.steps.len() as u32 - 1
    }

    pub fn step(&self, index: u32) -> &Step {
        &self.steps[index as usize]
    }

    pub fn seek(&self, step: u32) -> Snapshot<'_> {
        Snapshot { trace: self, run: self, index: step.min(self.last_step()) }
    }

    pub fn queue(&self, queue: Queue) -> &Stays<JobId> {
        &self.queues[queue as usize]
    }

    pub fn place_of(&self, site: SiteId) -> Place {
        self.lines.place(self.sites[site].file, self.sites[site].start)
    }

    pub fn line_of(&self, site: SiteId) -> u32 {
        self.place_of(site).line
    }

    pub fn code_of(&self, site: SiteId) -> &str {
        &self.program.text(self.sites[site].file)[self.sites[site].range()]
    }

    /// The text of the entry, and of each other file whose code was loaded.
    pub fn scripts(&self) -> impl Iterator<Item = &str> {
        let is_loaded = |file: &FileId| {
            *file == FileId::ENTRY || self.layouts.iter().any(|layout| self.sites[layout.owner].file == *file)
        };
        self.program.file_ids().filter(is_loaded).map(|file| self.program.text(file))
    }

    pub fn is_script(&self, site: SiteId) -> bool {
        matches!(self.sites[site].kind, SiteKind::Script { .. })
    }

    pub fn turn_index(&self, step: u32) -> usize {
        self.turns.partition_point(|turn| turn.from <= step).saturating_sub(1)
    }

    pub fn turn_steps(&self, turn: usize) -> Range<u32> {
        self.turns[turn].from..self.turns.get(turn + 1).map_or(self.steps.len() as u32, |next| next.from)
    }

    /// The virtual time from the start of `steps` to their last.
    pub fn duration_ns(&self, steps: Range<u32>) -> u64 {
        // In a growing trace, the newest turn may have no step yet.
        self.seek(steps.end.max(steps.start + 1) - 1).step().time_ns - self.seek(steps.start).step().time_ns
    }

    /// The first step at or after a virtual time.
    pub fn step_at_time(&self, time_ns: u64) -> u32 {
        (self.steps.partition_point(|step| step.time_ns < time_ns) as u32).min(self.last_step())
    }

    /// The last step at or before a virtual time.
    pub fn step_before(&self, time_ns: u64) -> u32 {
        self.steps.partition_point(|step| step.time_ns <= time_ns) as u32 - 1
    }

    /// The same, or the loop's wait if that time falls in one. A wait's step has the time at which it ends.
    pub fn step_during(&self, time_ns: u64) -> u32 {
        let before = self.step_before(time_ns);
        let is_between = before < self.last_step() && self.step(before).time_ns < time_ns;
        before + u32::from(is_between && self.follow(before + 1).step().event == Event::Idle)
    }

    pub fn end_ns(&self) -> u64 {
        self.step(self.last_step()).time_ns
    }

    pub fn stdout_lines(&self) -> Vec<String> {
        stdout_lines(&self.console)
    }
}

fn stdout_lines(console: &[(u32, ConsoleLine)]) -> Vec<String> {
    let logs = console.iter().filter(|(_, line)| line.level == Level::Log);
    logs.map(|(_, line)| line.text.as_str()).collect::<String>().split_terminator('\n').map(Into::into).collect()
}
