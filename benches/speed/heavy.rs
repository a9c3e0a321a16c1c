//! Heavy work beside Node.js and beside Boa with no probes, and an animated page.

use std::process::Command;
use std::time::Instant;

use loopscope::program::{Host, Program};
use loopscope::simulator::Recorder;
use loopscope::trace::NS_PER_MS;

use super::{EXECUTABLE, median};

pub fn work(_: &Recorder) {
    let mut paths: Vec<_> = std::fs::read_dir("benches/heavy").unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    for path in paths {
        let (name, source) = (path.file_stem().unwrap().to_string_lossy(), std::fs::read_to_string(&path).unwrap());
        let mut program = Program { host: Some(Host::Node), ..Program::new("main.js", &source) };
        program.limits = program.limits.longer();
        // A recorder of its own, which has not done the computation before.
        let recorder = Recorder::new(EXECUTABLE);
        let mut charged_ms = 0;
        let [first, again] = [(); 2].map(|()| {
            recorder.warm_up();
            median(1, |_| charged_ms = recorder.record(&program).end_ns() / NS_PER_MS)
        });
        let timed = format!("const start = performance.now();\n{source}\nconsole.error(performance.now() - start);");
        let node = Command::new("node").args(["-e", &timed]).output().ok();
        let node =
            node.and_then(|output| String::from_utf8(output.stderr).ok()?.trim().parse().ok()).unwrap_or(f64::NAN);
        let boa = if name.starts_with("numbers") { f64::NAN } else { plain_boa_ms(&source) };
        println!(
            "{name}: {first:.0} ms, again {again:.0} ms, charged {charged_ms} ms; Node.js {node:.0} ms, Boa {boa:.0} ms"
        );
    }
}

fn plain_boa_ms(source: &str) -> f64 {
    let (mut context, start) = (boa_engine::Context::default(), Instant::now());
    let code = format!("(function (console) {{ {source} }})({{ log() {{}} }})");
    context.eval(boa_engine::Source::from_bytes(&code)).unwrap();
    start.elapsed().as_secs_f64() * 1e3
}

pub fn page(recorder: &Recorder) {
    let spinners = include_str!("../../examples/pages/two-spinners.html");
    let ball = include_str!("../../examples/pages/bouncing-ball.html");
    let pages = [
        (
            "two spinners",
            spinners.replacen("requestAnimationFrame(turn);", "if (now < 10000) requestAnimationFrame(turn);", 1),
        ),
        ("canvas", ball.replace("frame < 110", "frame < 600").replace("frame * 3", "frame / 2")),
    ];
    for (name, markup) in pages {
        let program = Program::new("index.html", &markup);
        let ms = super::time(5, 0.5, || recorder.warm_up(), |_| drop(recorder.record(&program)));
        let film = recorder.record(&program).film;
        let marks: usize = film.runs.iter().map(|run| run.len()).sum();
        let drawn: usize = film.paints.iter().map(|(_, paint)| film.marks(paint).count()).sum();
        println!("10 s of {name}: {ms:.0} ms; {marks} marks kept of {drawn} drawn");
    }
}
