//! The recording on screen, the one that will replace it, and what is worked out from it in the background.

use std::sync::{Arc, OnceLock, Weak};
use std::thread;
use std::time::{Duration, Instant};

use eframe::egui::Context;

use crate::program::Program;
use crate::simulator::{Orders, Recorder, Recording, SharedTrace, search_orders};
use crate::trace::{Finding, Outcome, Trace};

/// A recording that takes longer is shown while it grows, and one that is outdated sooner is left to finish.
const PATIENCE: Duration = Duration::from_millis(120);
/// While the user types, searching for orders would be wasted.
const SEARCH_DELAY: Duration = Duration::from_millis(150);

pub struct Run {
    pub recorder: Recorder,
    context: Context,
    /// What was last sent to be recorded.
    program: Program,
    shown: Option<Recording>,
    next: Option<(Recording, Instant)>,
    /// The latest code, if it does not parse. The last good run stays on screen.
    broken: Option<Recording>,
    analysis: Option<Arc<Analysis>>,
}

/// Holds its value once another thread has worked it out.
pub type Background<T> = Arc<OnceLock<T>>;

#[derive(Default)]
struct Analysis {
    findings: OnceLock<Vec<Finding>>,
    orders: OnceLock<Orders>,
}

impl Run {
    pub fn new(recorder: Recorder, context: &Context) -> Self {
        Self {
            recorder,
            context: context.clone(),
            program: Program::default(),
            shown: None,
            next: None,
            broken: None,
            analysis: None,
        }
    }

    fn start(&mut self, program: Program) -> Recording {
        let context = self.context.clone();
        self.program = program;
        self.recorder.start(&self.program, move || context.request_repaint())
    }

    /// Shows another document's run, with nothing left of the old one.
    pub fn replace(&mut self, program: Program) {
        (self.shown, self.next, self.broken, self.analysis) = (Some(self.start(program)), None, None, None);
    }

    pub fn is_outdated(&self, program: &Program) -> bool {
        *program != self.program
    }

    /// Records an edited program, unless an edit just before it is about to be ready.
    pub fn update(&mut self, program: Program) {
        if self.next.as_ref().is_some_and(|(_, since)| since.elapsed() < PATIENCE) {
            return self.context.request_repaint_after(PATIENCE);
        }
        self.shown.iter().for_each(Recording::stop);
        self.next = Some((self.start(program), Instant::now()));
    }

    /// Returns whether another recording has come on screen. One that is still growing must have reached `least_ns`.
    pub fn poll(&mut self, context: &Context, least_ns: u64) -> bool {
        let is_ready = |(recording, since): &mut (Recording, Instant)| {
            let trace = recording.trace();
            trace.outcome.is_some()
                || (since.elapsed() > PATIENCE && trace.steps.len() > 1 && trace.end_ns() >= least_ns)
        };
        let arrived = self.next.take_if(is_ready).map(|(recording, _)| recording);
        if self.next.is_some() {
            context.request_repaint_after(PATIENCE);
        }
        let is_broken = |recording: &Recording| matches!(recording.trace().outcome, Some(Outcome::SyntaxError { .. }));
        let has_changed = match arrived {
            Some(recording) if is_broken(&recording) && !self.shown.as_ref().is_some_and(is_broken) => {
                self.broken = Some(recording);
                false
            }
            Some(recording) => {
                (self.shown, self.broken, self.analysis) = (Some(recording), None, None);
                true
            }
            None => false,
        };
        if self.analysis.is_none() && self.with_trace(|trace| trace.outcome.is_some()) {
            self.analyse();
        }
        has_changed
    }

    fn analyse(&mut self) {
        let analysis = Arc::downgrade(self.analysis.insert(Arc::default()));
        let (shared, recorder, context) = (self.shared_trace(), self.recorder.clone(), self.context.clone());
        thread::spawn(move || {
            let (program, certain) = {
                let trace = shared.read();
                publish(&analysis, |analysis| &analysis.findings, trace.findings(), &context);
                (trace.program.clone(), Orders::without_search(&trace))
            };
            drop(shared);
            let orders = certain.unwrap_or_else(|| {
                thread::sleep(SEARCH_DELAY);
                search_orders(&recorder, &program, || analysis.strong_count() > 0)
            });
            publish(&analysis, |analysis| &analysis.orders, orders, &context);
        });
    }

    pub fn work_out<T: Send + Sync + 'static>(
        &self,
        work: impl FnOnce(&Trace, &Recorder) -> T + Send + 'static,
    ) -> Background<T> {
        let (result, trace, recorder, context) =
            (Background::default(), self.shared_trace(), self.recorder.clone(), self.context.clone());
        let slot = result.clone();
        thread::spawn(move || {
            slot.get_or_init(|| work(&trace.read(), &recorder));
            context.request_repaint();
        });
        result
    }

    pub fn is_recording(&self) -> bool {
        self.with_trace(|trace| trace.outcome.is_none())
    }

    pub fn stop(&self) {
        self.shown.iter().chain(self.next.iter().map(|(recording, _)| recording)).for_each(Recording::stop);
    }

    pub fn shared_trace(&self) -> SharedTrace {
        self.shown.as_ref().map(Recording::shared_trace).unwrap_or_default()
    }

    pub fn with_trace<T>(&self, read: impl FnOnce(&Trace) -> T) -> T {
        read(&self.shared_trace().read())
    }

    /// Reads the latest code's trace, if that code is broken and `shown` is an older one's.
    pub fn with_broken<T>(&self, read: impl FnOnce(&Trace) -> T) -> Option<T> {
        self.broken.as_ref().map(|recording| read(&recording.trace()))
    }

    pub fn is_stale(&self) -> bool {
        self.broken.is_some()
    }

    /// Whether an edit is still being recorded out of sight.
    pub fn is_waiting(&self) -> bool {
        self.next.is_some()
    }

    pub fn is_busy(&self) -> bool {
        self.is_waiting() || self.orders().is_none()
    }

    pub fn findings(&self) -> &[Finding] {
        self.analysis.as_ref().and_then(|analysis| analysis.findings.get()).map_or(&[], Vec::as_slice)
    }

    pub fn orders(&self) -> Option<&Orders> {
        self.analysis.as_ref()?.orders.get()
    }
}

fn publish<T>(analysis: &Weak<Analysis>, slot: fn(&Analysis) -> &OnceLock<T>, value: T, context: &Context) {
    if let Some(analysis) = analysis.upgrade() {
        let _ = slot(&analysis).set(value);
        context.request_repaint();
    }
}
