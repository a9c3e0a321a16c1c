//! `cargo bench [GROUP [SHAPE]]`: times recording, seeking, the window and exports. `docs/performance.md` has the figures.

mod heavy;
mod scale;
mod shapes;

use std::collections::BTreeMap;
use std::hint::black_box;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use eframe::egui::{Event, Key, Modifiers, RawInput};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use loopscope::app::{App, Options, Start};
use loopscope::export::{Exporter, Shot, Style};
use loopscope::files::Permission;
use loopscope::program::Program;
use loopscope::scene::{Diagram, LESSON_AREA, Part, Theme, View};
use loopscope::simulator::{Recorder, search_orders};
use loopscope::text::Lang;
use loopscope::trace::Outcome;
use shapes::{FUNCTIONS, SHAPES, in_full, sized};

const EXECUTABLE: &str = env!("CARGO_BIN_EXE_loopscope");

/// Times each call, with `prepare` untimed before it, and returns the time at that quantile.
fn time(runs: usize, quantile: f64, mut prepare: impl FnMut(), mut work: impl FnMut(usize)) -> f64 {
    let mut times: Vec<Duration> = (0..runs)
        .map(|run| {
            prepare();
            let start = Instant::now();
            work(run);
            start.elapsed()
        })
        .collect();
    times.sort();
    times[((runs - 1) as f64 * quantile) as usize].as_secs_f64() * 1e3
}

fn median(runs: usize, work: impl FnMut(usize)) -> f64 {
    time(runs, 0.5, || (), work)
}

fn argument(index: usize) -> String {
    std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).nth(index).unwrap_or_default()
}

fn chosen_shapes() -> impl Iterator<Item = (&'static str, u32, &'static str)> {
    SHAPES.iter().copied().filter(|(name, ..)| name.contains(&argument(1)))
}

fn main() {
    let filter = argument(0);
    let groups = [
        ("small", small as fn(&Recorder)),
        ("scale", scale::by_shape),
        ("heavy", heavy::work),
        ("page", heavy::page),
        ("seek", seek),
        ("window", window),
        ("export", export),
        ("commands", commands),
    ];
    let recorder = Recorder::new(EXECUTABLE);
    groups.into_iter().filter(|(name, _)| name.contains(&filter)).for_each(|(_, group)| group(&recorder));
}

fn small(recorder: &Recorder) {
    let mut paths: Vec<_> = std::fs::read_dir("benches/programs").unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    for path in paths {
        let program = in_full(&std::fs::read_to_string(&path).unwrap());
        println!(
            "record {}: {:.2} ms",
            path.display(),
            time(21, 0.5, || recorder.warm_up(), |_| drop(recorder.record(&program)))
        );
    }
}

fn seek(recorder: &Recorder) {
    for (name, size, source) in chosen_shapes() {
        let trace = recorder.record(&sized(source, size * 10));
        assert_eq!(trace.outcome, Some(Outcome::Finished { status: 0 }), "{name}");
        let (view, mut random) = (View::new(&Theme::DARK, Lang::En), fastrand::Rng::with_seed(1));
        let fit = || Diagram::fitted(&trace, &Part::used_by(&trace), LESSON_AREA);
        let (fitting, diagram) = (median(3, |_| drop(fit())), fit());
        let draw =
            |_| drop(black_box(diagram.scene(trace.seek(random.u32(..=trace.last_step())), view).shapes(view.theme)));
        let seek = time(500, 0.99, || (), draw);
        println!("{name}, {} steps: fitting {fitting:.1} ms, seek and layout p99 {seek:.2} ms", trace.steps.len());
    }
}

fn window(recorder: &Recorder) {
    let folder = tempfile::tempdir().unwrap();
    let settle = |harness: &mut Harness<App>| {
        harness.step();
        while harness.state().is_busy() {
            std::thread::sleep(Duration::from_micros(200));
            harness.step();
        }
    };
    let open = |name: &str, program: Option<Program>| {
        let start = program.map(|program| Start::Program(Box::new(program), None));
        let options = Options {
            recorder: recorder.clone(),
            store: folder.path().join(name),
            lang: Some(Lang::En),
            start,
            has_file_dialogs: false,
        };
        let builder = Harness::builder().with_size([1366.0, 768.0]).with_step_dt(1.0 / 60.0).with_max_steps(1);
        let mut harness = builder.build_eframe(|creation| App::new(&creation.egui_ctx, options));
        settle(&mut harness);
        harness
    };
    println!("the first screen, without the GPU: {:.0} ms", median(1, |_| drop(open("first", None))));
    let puzzle = loopscope::lesson::built_in().iter().find(|file| file.id() == "promise-combinators").unwrap();
    let spinners = Program::new("index.html", include_str!("../../examples/pages/two-spinners.html"));
    let large = SHAPES[..3].iter().map(|(name, size, source)| (*name, sized(source, size * 10)));
    for (name, program) in
        [("combinators", puzzle.lesson.clone().unwrap().program), ("spinners", spinners)].into_iter().chain(large)
    {
        let mut harness = open(&format!("playing {name}"), Some(program));
        [Key::Home, Key::Space].into_iter().for_each(|key| harness.key_press(key));
        harness.run_steps(5);
        let frame = plain_frames(&mut harness, 4_000, 0.99, &[]);
        println!("frame while playing {name}: p99 {frame:.2} ms");
    }
    for (name, size, source) in &SHAPES[..3] {
        let mut harness = open(name, Some(sized(source, size * 10)));
        let track = harness.get_all_by_label("Timeline").last().unwrap().rect();
        harness.drag_at(track.left_center());
        let frame = median(200, |run| {
            harness.hover_at(track.lerp_inside([run as f32 / 200.0, 0.5]));
            harness.step();
        });
        println!("frame while scrubbing {name} {}: {frame:.2} ms", size * 10);
    }
    for lines in [50, 5_000] {
        let mut harness = open(&lines.to_string(), Some(sized(FUNCTIONS, lines)));
        harness.get_by_label("Code editor").focus();
        harness.key_press_modifiers(Modifiers::COMMAND, Key::End);
        let type_one = |harness: &mut Harness<App>| harness.event(Event::Text(";".into()));
        let to_diagram = median(9, |_| (type_one(&mut harness), settle(&mut harness)).0);
        let frame = median(21, |_| (type_one(&mut harness), harness.step()).0);
        let unassisted = plain_frames(&mut harness, 21, 0.5, &[Event::Text(";".into())]);
        println!("{lines} lines: keystroke to diagram {to_diagram:.1} ms");
        println!("{lines} lines: frame while typing {unassisted:.1} ms, with a screen reader {frame:.1} ms");
    }
}

/// The harness always builds the accessibility tree, which a real window does only for a screen reader.
fn plain_frames(harness: &mut Harness<App>, frames: usize, share: f64, events: &[Event]) -> f64 {
    let (context, mut frame) = (harness.ctx.clone(), eframe::Frame::_new_kittest());
    context.disable_accesskit();
    time(
        frames,
        share,
        || (),
        |_| {
            let input =
                RawInput { events: events.into(), screen_rect: Some(context.viewport_rect()), ..Default::default() };
            let mut output = context.run_ui(input, |ui| eframe::App::ui(harness.state_mut(), ui, &mut frame));
            output.textures_delta.clear();
            black_box(context.tessellate(std::mem::take(&mut output.shapes), 1.0));
        },
    )
}

fn export(recorder: &Recorder) {
    let (folder, style) = (tempfile::tempdir().unwrap(), Style::default());
    let program = Program::new("main.js", include_str!("../programs/order.js"));
    let (trace, shots) = (recorder.record(&program), Shot::of_steps(1..=60, &BTreeMap::new()));
    for name in ["a.png", "a.svg", "a.pdf", "a.gif", "a.md"] {
        let path = folder.path().join(name);
        let ms = median(3, |_| {
            _ = Exporter::new(&trace, &style).write(&path, &shots, &Permission::named(&path), &mut |_| true).unwrap()
        });
        println!("export {name}: {ms:.0} ms, {} kB", path.metadata().unwrap().len() / 1_000);
    }
    let race = Program::new(
        "main.js",
        "requestAnimationFrame(() => console.log(0));\nfor (const ms of [3, 2, 1]) setTimeout(console.log, ms, ms);",
    );
    println!(
        "search the orders of a four-way race: {:.0} ms",
        median(3, |_| drop(search_orders(recorder, &race, || true)))
    );
}

fn commands(_: &Recorder) {
    for arguments in [
        ["run", "benches/programs/order.js"],
        ["trace", "benches/programs/order.js"],
        ["trace", "benches/programs/chain-1000.js"],
        ["lessons", "check"],
    ] {
        let ms = command_ms(&arguments);
        println!("loopscope {}: {ms:.0} ms", arguments.join(" "));
    }
    let folder = tempfile::tempdir().unwrap();
    for (source, name) in
        [("lesson:three-queues", "key-moments.gif"), ("lesson:three-queues", "lesson.html"), ("course", "course.html")]
    {
        let path = folder.path().join(name);
        let ms = command_ms(&["export", source, "--lang", "ko", "-o", path.to_str().unwrap()]);
        println!("loopscope export {source} -o {name}: {ms:.0} ms, {} kB", path.metadata().unwrap().len() / 1_000);
    }
}

fn command_ms(arguments: &[&str]) -> f64 {
    median(3, |_| assert!(Command::new(EXECUTABLE).args(arguments).stdout(Stdio::null()).status().unwrap().success()))
}
