//! One test binary, since linking is most of a test's cost.

mod command_line;
mod exports;
mod generate;
mod heap;
mod heavy;
mod inside;
mod language;
mod layers;
mod lessons;
mod limits;
mod messages;
mod orders;
mod packages;
mod pages;
mod projects;
mod properties;
mod rules;
mod scenes;
mod sharing;
mod snapshots;
mod snippets;
mod texts;
mod threads;
mod window;

use std::sync::LazyLock;

use loopscope::program::Program;
use loopscope::simulator::Recorder;
use loopscope::trace::{Snapshot, Trace};

const EXECUTABLE: &str = env!("CARGO_BIN_EXE_loopscope");
const ROOT: &str = env!("CARGO_MANIFEST_DIR");

static RECORDER: LazyLock<Recorder> = LazyLock::new(|| Recorder::new(EXECUTABLE));

fn record(source: &str) -> Trace {
    RECORDER.record(&Program::new("main.js", source))
}

/// The step that prints `line`.
fn at_log<'t>(trace: &'t Trace, line: &str) -> Snapshot<'t> {
    let (step, _) = trace
        .console
        .iter()
        .find(|(_, printed)| printed.text.trim_end() == line)
        .unwrap_or_else(|| panic!("{line} is never printed: {:?}", trace.console));
    trace.seek(*step)
}

fn steps(trace: &Trace) -> impl Iterator<Item = Snapshot<'_>> {
    (0..=trace.last_step()).map(|step| trace.seek(step))
}
