//! What the runner sends. Ids count the records of each kind, and data takes effect at the next step.

use serde::{Deserialize, Serialize};

use super::{
    Assumption, CardId, ChoicePoint, JobId, LayoutId, Mark, ObjectId, Outcome, Paint, ScopeId, ScopeLayout, Site,
    SiteId, TextId, ThreadId, WaitId,
};
use crate::program::Host;

pub const NS_PER_MS: u64 = 1_000_000;
pub const MOST_VARIABLES: usize = 12_000;
pub const MOST_WORKERS: usize = 32;

#[derive(Debug, Serialize, Deserialize)]
pub enum Record {
    Step {
        event: Event,
        site: Option<SiteId>,
        scope: Option<ScopeId>,
        elapsed_ns: u64,
    },
    Scope {
        layout: LayoutId,
        parent: Option<ScopeId>,
    },
    Variable {
        scope: ScopeId,
        slot: u32,
        value: Value,
    },
    /// Where the top call stands as the next step puts another above it, if it has moved since the last step.
    Caller(SiteId),
    /// An argument of the built-in that the next step calls.
    Argument(Value),
    Text(String),
    Object {
        kind: ObjectKind,
        class: TextId,
    },
    /// The object that was just recorded is one of the host's.
    HostObject(ObjectId),
    /// Fills or empties one of an object's slots.
    Entry {
        object: ObjectId,
        slot: u8,
        held: Option<Held>,
    },
    /// Moves all of an array's items, so that the one of this rank has index 0.
    Shift {
        object: ObjectId,
        first_rank: i32,
    },
    /// What a promise is about to be settled with.
    Settlement {
        promise: ObjectId,
        value: Value,
    },
    Size {
        object: ObjectId,
        size: u32,
    },
    /// The call or async function that made a promise.
    Origin {
        promise: ObjectId,
        site: SiteId,
    },
    /// One of the engine's own promises was fulfilled, which is not worth a step.
    Fulfilled(ObjectId),
    Card(Card),
    Wait(Wait),
    Job(Job),
    /// A promise job is opaque until it runs, and only then learns its card.
    Identify {
        job: JobId,
        card: CardId,
        callback: Option<ObjectId>,
    },
    /// A task goes on, after the microtasks that one of its callbacks left.
    Continue(JobId),
    /// Node's loop is back at its timers.
    Round,
    /// How far the clock has got in a fold that is not over.
    Progress {
        time_ns: u64,
    },
    /// For the recorder, not the trace.
    Memo(Vec<u8>),
    Console(ConsoleLine),
    /// A run of marks, for paints to name.
    Marks(Vec<Mark>),
    Paint(Paint),
    /// The paints from this time on repeat for ever.
    Repeat {
        from_ns: u64,
    },
    Notice(Notice),
    Choice(ChoicePoint),
    Assumption(Assumption),
    Code {
        sites: Vec<Site>,
        layouts: Vec<ScopeLayout>,
    },
    Host(Host),
    /// A worker is made. It has its `source` if that is in none of the program's files.
    Worker {
        name: String,
        source: Option<String>,
    },
    /// The records that follow are this thread's, and count its own ids.
    Speaker(ThreadId),
    /// The thread has nothing to do, while others may have.
    Asleep,
    /// How the worker ends, at its next step.
    Exit(Outcome),
    /// The number of threads in libuv's pool.
    Pool(u32),
    Fill(CardId, Fill),
    /// The object whose buffer a card shows.
    Stream(CardId, ObjectId),
    Pipe(ObjectId, ObjectId),
    /// The program's server begins to handle a request.
    Exchange {
        label: TextId,
        since_ns: u64,
    },
    Answer {
        exchange: u32,
        status: u16,
        time_ns: u64,
        body: Option<TextId>,
    },
    End(Outcome),
}

/// What one step does. The stack and the queues are shown as they are after it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    /// Nothing has run yet.
    Ready,
    /// The program's own function or script goes on the stack.
    Call,
    CallBuiltIn,
    Return(Value),
    /// An error takes the top frame off the stack.
    Unwind,
    Await(CardId),
    Yield(Value),
    /// The suspended call whose function scope this is goes back on the stack.
    Resume(ScopeId),
    Statement,
    Iteration(u32),
    Branch(bool),
    Write {
        scope: ScopeId,
        slot: u32,
    },
    /// A property of this object was assigned or deleted.
    Mutate(ObjectId),
    Throw(Value),
    Catch(Value),
    /// A reaction is left with a pending promise.
    Subscribe(CardId),
    Settle {
        promise: ObjectId,
        fulfilled: bool,
    },
    Follow {
        promise: ObjectId,
        leader: ObjectId,
    },
    HandOver(WaitId),
    /// An interval starts waiting again.
    Rearm(WaitId),
    Cancel(CardId),
    Enqueue(JobId),
    Dequeue(JobId),
    /// A frame works out the styles of what has changed, then places it if that is needed, and then paints.
    Style,
    Layout,
    Render,
    /// The program reads what depends on its own changes, so style and layout cannot wait for the frame.
    ForcedLayout,
    /// The clock jumped because nothing could run.
    Idle,
    /// The clock jumped while the thread was held.
    Blocked,
    /// Work that ran on without steps is over.
    Folded {
        duration_ns: u64,
    },
    /// Prints the next console line.
    Log,
    Unhandled(ObjectId),
    /// A stream's buffer has changed.
    Fill(CardId),
    /// The reply to this exchange is complete.
    Answered(u32),
    /// A message leaves for another thread, if it is known yet which.
    Send(Option<ThreadId>),
    /// A worker of Node's hands its output to the main thread.
    Relay,
    /// `Atomics.wait` puts the thread to sleep.
    Sleep,
    /// This step is another thread's.
    Elsewhere,
    End,
}

/// What a stream's buffer holds, and its high-water mark.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fill {
    pub held: u64,
    pub mark: u64,
    pub is_bytes: bool,
    /// A web stream has none.
    pub side: Option<Side>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Readable,
    Writable,
    /// A writable side whose `write` has returned false, and which has not been empty since.
    Draining,
}

impl Fill {
    pub fn is_full(self) -> bool {
        self.held > 0 && (self.held >= self.mark || self.side == Some(Side::Draining))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Value {
    Undefined,
    Null,
    Boolean(bool),
    Integer(i32),
    Number(f64),
    String(TextId),
    /// A big integer or a symbol, as it is written.
    Literal(TextId),
    Object(ObjectId),
    /// An accessor property, which is never called to find out.
    Accessor,
}

/// An entry of an object. `rank` gives its place among the others.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Held {
    pub rank: i32,
    pub key: Value,
    pub value: Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum ObjectKind {
    Plain,
    Array,
    Map,
    Set,
    Promise,
    /// The program's own function or class.
    Function(SiteId),
    /// Any other function; its class is its name.
    BuiltIn,
    /// The `resolve` or `reject` of a promise; its class says which.
    Resolver(ObjectId),
    /// Shown as its class, which is its whole description: an error, a date, a proxy.
    Opaque,
}

/// One piece of waiting work. It keeps its card from registration to the stack.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Card {
    pub kind: CardKind,
    pub callback: Option<ObjectId>,
    pub site: Option<SiteId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum CardKind {
    /// Registered through the host: `api` is `setTimeout`, `fetch`…, and `detail` its subject.
    Api { api: TextId, detail: Option<TextId> },
    /// `derived` is the promise that it settles, or helps to settle.
    Reaction { role: Role, promise: ObjectId, derived: Option<ObjectId> },
    /// Resumes the call whose function scope is `activation`.
    Await { activation: ScopeId, promise: Option<ObjectId> },
    /// Subscribes `promise` to the thenable that it was resolved with.
    Adopt { promise: ObjectId, leader: ObjectId },
    /// A step of the engine's own, in async iteration or modules.
    Internal,
}

impl CardKind {
    /// The promise that the card waits for.
    pub fn awaited(self) -> Option<ObjectId> {
        match self {
            Self::Reaction { promise, .. } => Some(promise),
            Self::Await { promise, .. } => promise,
            _ => None,
        }
    }
}

/// Why a reaction exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Then,
    Catch,
    Finally,
    /// Restores the outcome after a `finally` callback.
    AfterFinally,
    /// Hands a leader's outcome to the promise that follows it.
    Forward,
    /// Reports one input to `Promise.all` or its kin.
    Combine(Combinator),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Combinator {
    All,
    AllSettled,
    Any,
    Race,
}

impl Combinator {
    pub const ALL: [Self; 4] = [Self::All, Self::AllSettled, Self::Any, Self::Race];

    pub fn name(self) -> &'static str {
        ["Promise.all", "Promise.allSettled", "Promise.any", "Promise.race"][self as usize]
    }
}

/// A card's time among the host's APIs. A listener has no `due_ns`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Wait {
    pub card: CardId,
    pub source: Source,
    pub since_ns: u64,
    pub due_ns: Option<u64>,
}

/// A card's place in a queue.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Job {
    pub source: Source,
    pub card: Option<CardId>,
    pub trigger: Trigger,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Trigger {
    /// The running code queued it.
    Direct,
    Settled(ObjectId),
    Due(WaitId),
    /// The user scripted it.
    Outside,
    Letter {
        from: ThreadId,
        sent_ns: u64,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Source {
    Microtask,
    Tick,
    Frame,
    Timer,
    User,
    Network,
    Message,
    WindowMessage,
    Dom,
    Parser,
    /// An `async` script.
    Script,
    Idle,
    Scheduler,
    Immediate,
    Io,
    /// A handle's `close` callback.
    Close,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Queue {
    Ticks,
    Microtasks,
    Frames,
    Tasks,
}

impl Queue {
    pub const ALL: [Self; 4] = [Self::Ticks, Self::Microtasks, Self::Frames, Self::Tasks];
}

impl Source {
    pub fn queue(self) -> Queue {
        match self {
            Self::Microtask => Queue::Microtasks,
            Self::Tick => Queue::Ticks,
            Self::Frame => Queue::Frames,
            _ => Queue::Tasks,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ConsoleLine {
    pub level: Level,
    /// Exactly what is written, so usually with its line end.
    pub text: String,
    /// What the program last read from the clock in this task, so that the text may hold a time.
    pub clock_read_ns: Option<u64>,
}

impl ConsoleLine {
    /// Without the codes that colour a terminal or move its cursor.
    pub fn visible(&self) -> std::borrow::Cow<'_, str> {
        if self.text.contains('\x1b') {
            anstream::adapter::strip_str(&self.text).to_string().into()
        } else {
            self.text.as_str().into()
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Level {
    Log,
    Warning,
    Error,
    Uncaught,
}

/// Something that the learner should know about the simulation, or can do about an error.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Notice {
    pub kind: NoticeKind,
    pub subject: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum NoticeKind {
    MissingElement,
    MissingFile,
    /// A file above the folder that the user has allowed.
    Outside,
    MissingTarget,
    DefaultReply,
    MadeUpReply,
    NoSuchHost,
    StandIn,
    Dialog,
    OtherHost,
    Library,
    NoInput,
    ScriptedSocket,
    NoServer,
    SharedMemory,
}
