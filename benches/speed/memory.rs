//! Peak memory of `loopscope run` and its worker together, as Linux's `/proc` tells it.

use std::collections::BTreeMap;
use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

use loopscope::program::Program;
use loopscope::simulator::Recorder;

use super::shapes::sized;
use super::{EXECUTABLE, chosen_shapes};

pub fn by_shape(_: &Recorder) {
    if !cfg!(target_os = "linux") {
        return;
    }
    let empty = peak_mb(&Program::new("main.js", ""));
    println!("memory for an empty program: {empty:.0} MB");
    for (name, size, source) in chosen_shapes() {
        let [once, tenfold] = [size, size * 10].map(|size| peak_mb(&sized(source, size)));
        println!("{name} {size}: {once:.0} MB, tenfold {tenfold:.0} MB");
    }
}

fn peak_mb(program: &Program) -> f64 {
    let file = tempfile::Builder::new().suffix(".js").tempfile().unwrap();
    fs::write(&file, program.source.as_bytes()).unwrap();
    let mut command = Command::new(EXECUTABLE).arg("run").arg(file.path()).stdout(Stdio::null()).spawn().unwrap();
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
