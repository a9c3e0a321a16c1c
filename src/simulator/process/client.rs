//! The parent's side: keeps runners warm, and turns what they send into a trace.

use std::collections::VecDeque;
use std::io::{self, BufReader, Read, Write};
use std::ops::Deref;
use std::path::PathBuf;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use super::SharedTrace;
use super::{RUNNER_FLAG, Request};
use crate::program::{MAX_SOURCE_BYTES, Program};
use crate::simulator::numeric::Memo;
use crate::simulator::run::Purpose;
use crate::trace::{Limit, Outcome, Record, Trace};

/// One for the editor's next run, and one for the search for orders.
const MOST_IDLE_RUNNERS: usize = 2;
const MOST_MEMOS: usize = 500;

/// Records programs. Clones share their runners.
#[derive(Clone)]
pub struct Recorder {
    executable: Arc<PathBuf>,
    idle: Arc<Mutex<Vec<Runner>>>,
    /// Long computations, oldest first, so that no later run pays for one again.
    memos: Arc<Mutex<VecDeque<Memo>>>,
}

/// A trace that may still be growing. Dropping it stops the run.
pub struct Recording {
    trace: SharedTrace,
    control: Arc<Control>,
}

/// Lets another thread stop a run.
#[derive(Default)]
struct Control(Mutex<RunState>);

#[derive(Default)]
struct RunState {
    process: Option<Arc<Mutex<Child>>>,
    is_cancelled: bool,
}

struct Runner {
    process: Arc<Mutex<Child>>,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    errors: ChildStderr,
    is_ready: bool,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Recorder {
    /// `executable` is this program, which [`RUNNER_FLAG`] turns into a runner.
    pub fn new(executable: impl Into<PathBuf>) -> Self {
        Self { executable: Arc::new(executable.into()), idle: Arc::default(), memos: Arc::default() }
    }

    /// Returns once a runner waits for a program.
    pub fn warm_up(&self) {
        if let Ok(runner) = self.ready_runner() {
            self.put_back(runner);
        }
    }

    pub fn record(&self, program: &Program) -> Trace {
        self.record_for(program, Purpose::Show)
    }

    pub(in crate::simulator) fn record_for(&self, program: &Program, purpose: Purpose) -> Trace {
        let trace = SharedTrace::new(Arc::new(program.clone()));
        self.run(&trace, purpose, &Control::default(), &|| ());
        trace.into_inner().expect("it was never shared")
    }

    /// Records in the background, and calls `on_progress` whenever the trace has grown.
    pub fn start(&self, program: &Program, on_progress: impl Fn() + Send + 'static) -> Recording {
        let recording = Recording { trace: SharedTrace::new(Arc::new(program.clone())), control: Arc::default() };
        let (recorder, trace, control) = (self.clone(), recording.trace.clone(), recording.control.clone());
        thread::spawn(move || {
            recorder.run(&trace, Purpose::Show, &control, &on_progress);
            recorder.warm_up();
        });
        recording
    }

    fn run(&self, trace: &SharedTrace, purpose: Purpose, control: &Control, on_progress: &dyn Fn()) {
        let write = || trace.write();
        let program = write().program.clone();
        let failure = if program.size() > MAX_SOURCE_BYTES {
            Some(Outcome::Stopped(Limit::SourceSize))
        } else {
            let memos = lock(&self.memos).iter().cloned().collect();
            let request = Request { program: Program::clone(&program), limits: program.limits, purpose, memos };
            let mut apply = |records: &mut Vec<Record>| {
                let mut trace = write();
                records.drain(..).for_each(|record| match record {
                    Record::Memo(bytes) => self.remember(&bytes),
                    other => trace.apply(other),
                });
                let has_ended = trace.outcome.is_some();
                drop(trace);
                on_progress();
                has_ended
            };
            self.exchange(&request, control, &mut apply).err()
        };
        if let Some(outcome) = failure {
            write().apply(Record::End(outcome));
            on_progress();
        }
    }

    /// How many long computations have been done, of those that are still remembered.
    pub fn computations(&self) -> usize {
        lock(&self.memos).len()
    }

    fn remember(&self, memo: &[u8]) {
        let mut memos = lock(&self.memos);
        if memos.len() == MOST_MEMOS {
            memos.pop_front();
        }
        memos.extend(postcard::from_bytes::<Memo>(memo));
    }

    /// `apply` returns whether the run has ended. An error is the outcome that the runner could not send.
    fn exchange(
        &self,
        request: &Request,
        control: &Control,
        apply: &mut dyn FnMut(&mut Vec<Record>) -> bool,
    ) -> Result<(), Outcome> {
        let mut runner = self.ready_runner().map_err(|error| Outcome::Crashed { detail: error.to_string() })?;
        {
            let mut state = lock(&control.0);
            if state.is_cancelled {
                self.put_back(runner);
                return Err(Outcome::Stopped(Limit::Cancelled));
            }
            state.process = Some(runner.process.clone());
        }
        let result = runner.run(request, apply);
        let state = std::mem::take(&mut *lock(&control.0));
        match result {
            Ok(()) if state.is_cancelled => {}
            Ok(()) => self.put_back(runner),
            Err(_) if state.is_cancelled => return Err(Outcome::Stopped(Limit::Cancelled)),
            Err(_) => return Err(runner.cause_of_death()),
        }
        Ok(())
    }

    /// An idle runner may have died, or have ended itself after a large run; then another takes its place.
    fn ready_runner(&self) -> io::Result<Runner> {
        while let Some(mut runner) = { lock(&self.idle).pop() } {
            if runner.wait_until_ready().is_ok() && matches!(lock(&runner.process).try_wait(), Ok(None)) {
                return Ok(runner);
            }
        }
        let mut runner = Runner::spawn(&self.executable)?;
        runner.wait_until_ready()?;
        Ok(runner)
    }

    fn put_back(&self, runner: Runner) {
        let mut idle = lock(&self.idle);
        if idle.len() < MOST_IDLE_RUNNERS {
            idle.push(runner);
        }
    }
}

impl Recording {
    pub fn trace(&self) -> impl Deref<Target = Trace> {
        self.trace.read()
    }

    /// The trace, for work on another thread.
    pub fn shared_trace(&self) -> SharedTrace {
        self.trace.clone()
    }

    /// Keeps the steps so far.
    pub fn stop(&self) {
        let mut state = lock(&self.control.0);
        state.is_cancelled = true;
        if let Some(process) = &state.process {
            let _ = lock(process).kill();
        }
    }
}

impl Drop for Recording {
    fn drop(&mut self) {
        self.stop();
        // Freeing millions of steps would cost the window several frames.
        let trace = std::mem::take(&mut self.trace);
        thread::spawn(move || drop(trace));
    }
}

impl Runner {
    fn spawn(executable: &PathBuf) -> io::Result<Self> {
        let mut child = Command::new(executable)
            .arg(RUNNER_FLAG)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()?;
        let (Some(input), Some(output), Some(errors)) = (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        Ok(Self {
            process: Arc::new(Mutex::new(child)),
            input,
            output: BufReader::with_capacity(1 << 17, output),
            errors,
            is_ready: false,
        })
    }

    fn read_batch(&mut self, bytes: &mut Vec<u8>) -> io::Result<()> {
        let mut length = [0; 4];
        self.output.read_exact(&mut length)?;
        bytes.resize(u32::from_le_bytes(length) as usize, 0);
        self.output.read_exact(bytes)
    }

    fn wait_until_ready(&mut self) -> io::Result<()> {
        let mut bytes = Vec::new();
        while !self.is_ready {
            self.read_batch(&mut bytes)?;
            self.is_ready = bytes.is_empty();
        }
        Ok(())
    }

    fn run(&mut self, request: &Request, apply: &mut dyn FnMut(&mut Vec<Record>) -> bool) -> io::Result<()> {
        self.is_ready = false;
        self.input.write_all((serde_json::to_string(request)? + "\n").as_bytes())?;
        let (mut bytes, mut records) = (Vec::new(), Vec::new());
        loop {
            self.read_batch(&mut bytes)?;
            let mut rest = bytes.as_slice();
            while !rest.is_empty() {
                let (record, after) = postcard::take_from_bytes(rest).map_err(io::Error::other)?;
                records.push(record);
                rest = after;
            }
            if apply(&mut records) {
                return Ok(());
            }
        }
    }

    /// The Rust runtime says on its way out whether the stack or the heap ran out.
    fn cause_of_death(&mut self) -> Outcome {
        let status = {
            let mut process = lock(&self.process);
            let _ = process.kill();
            process.wait().map_or_else(|error| error.to_string(), |status| status.to_string())
        };
        let mut last_words = String::new();
        let _ = self.errors.read_to_string(&mut last_words);
        match () {
            () if last_words.contains("overflowed its stack") => Outcome::Stopped(Limit::Nesting),
            () if last_words.contains("memory allocation") => Outcome::Stopped(Limit::Memory),
            () => Outcome::Crashed { detail: status },
        }
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        let process = self.process.clone();
        let _ = lock(&process).kill();
        thread::spawn(move || lock(&process).wait());
    }
}
