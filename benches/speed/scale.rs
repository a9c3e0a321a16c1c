//! How time and memory grow with the work. Each run has a new worker, so that both sizes start alike.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use loopscope::program::Program;
use loopscope::simulator::Recorder;

use super::shapes::sized;
use super::{EXECUTABLE, chosen_shapes};

const RUNS: usize = 7;

pub fn by_shape(_: &Recorder) {
    println!("an empty program: {:.0} MB", measure(&Program::new("main.js", "")).1);
    for (name, size, source) in chosen_shapes() {
        let [(ms, mb), (tenfold_ms, tenfold_mb)] = [size, size * 10].map(|size| measure(&sized(source, size)));
        let ratio = tenfold_ms / ms;
        println!("{name} {size}: {ms:.0} ms, {mb:.0} MB; tenfold {tenfold_ms:.0} ms ({ratio:.1}×), {tenfold_mb:.0} MB");
    }
}

/// The median time in milliseconds, and the peak memory in megabytes.
fn measure(program: &Program) -> (f64, f64) {
    let file = tempfile::Builder::new().suffix(".js").tempfile().unwrap();
    fs::write(&file, program.source.as_bytes()).unwrap();
    let mut times: Vec<f64> = (0..RUNS).map(|_| recording_ms(file.path())).collect();
    times.sort_by(f64::total_cmp);
    (times[RUNS / 2], peak_mb(file.path()))
}

fn run(file: &Path) -> Command {
    let mut command = Command::new(EXECUTABLE);
    command.args(["run", "--detail", &u32::MAX.to_string()]).arg(file).stdout(Stdio::null());
    command
}

fn recording_ms(file: &Path) -> f64 {
    let output = run(file).arg("--stats").output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stderr).unwrap().rsplit_once("ms=").unwrap().1.trim().parse().unwrap()
}

/// Of the command and its worker together, as Linux's `/proc` tells it; elsewhere 0.
fn peak_mb(file: &Path) -> f64 {
    let mut command = run(file).spawn().unwrap();
    let (parent, mut peaks_kb) = (command.id().to_string(), BTreeMap::new());
    while command.try_wait().unwrap().is_none() {
        let children = fs::read_to_string(format!("/proc/{parent}/task/{parent}/children")).unwrap_or_default();
        let processes = children.split_whitespace().chain([parent.as_str()]);
        peaks_kb.extend(processes.filter_map(|process| Some((process.to_owned(), peak_kb(process)?))));
        std::thread::sleep(Duration::from_micros(200));
    }
    peaks_kb.values().sum::<f64>() / 1e3
}

fn peak_kb(process: &str) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.split_whitespace().next()?.parse().ok()
}
