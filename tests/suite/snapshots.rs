//! The inside as text that a reviewer can read. `UPDATE_EXPECT=1 cargo test snapshots` rewrites `tests/snapshots/`.

use std::fmt::Write;

use expect_test::expect_file;
use loopscope::program::{FileId, Host, Program};
use loopscope::scene::{Diagram, LESSON_AREA, Part, Target, Theme, View};
use loopscope::simulator::compat::repair;
use loopscope::simulator::instrument::{Unit, instrument};
use loopscope::simulator::syntax::Goal;
use loopscope::text::{Lang, slug};
use loopscope::trace::{Granularity, Id, Trace};

use crate::{RECORDER, steps};

const PROGRAMS: [(&str, Host, &str); 3] = [
    ("timer", Host::Browser, "setTimeout(() => console.log(2), 0);\nconsole.log(1);\n"),
    (
        "await",
        Host::Browser,
        "async function load(id) {\n  const user = await Promise.resolve({ id });\n  return user?.id;\n}\nload(7).then(console.log);\n",
    ),
    (
        "phases",
        Host::Node,
        "let n = 0;\nfor (const next of [setImmediate, process.nextTick]) {\n  next(() => console.log(n++));\n}\n",
    ),
];

fn check(kind: &str, describe: impl Fn(&Trace) -> String) {
    for (name, host, source) in PROGRAMS {
        let trace = RECORDER.record(&Program { host: Some(host), ..Program::new("main.js", source) });
        expect_file![format!("../snapshots/{name}.{kind}.txt")].assert_eq(&describe(&trace));
    }
}

#[test]
fn rewritten_code() {
    check("code", |trace| {
        let source = &trace.program.source;
        let unit = Unit {
            file: FileId::ENTRY,
            source,
            range: 0..source.len(),
            is_typescript: false,
            goals: &[Goal::Script],
            first_site: Id::new(0),
            first_layout: Id::new(0),
            top_scope: Id::new(0),
            globals: &Default::default(),
        };
        let probed = instrument(&unit).unwrap().code;
        format!("// With probes\n{probed}\n\n// Repaired\n{}\n", repair(probed.clone(), Goal::Script).unwrap())
    });
}

#[test]
fn traces() {
    check("trace", |trace| {
        steps(trace).fold(String::new(), |mut text, at| {
            let (line, event) = (at.line().map_or("-".into(), |line| line.to_string()), slug(at.step().event));
            writeln!(text, "{:>3} {line:>2} {}{event}: {}", at.index, "  ".repeat(at.depth()), Lang::En.narrate(at))
                .unwrap();
            text
        })
    });
}

/// Where each card and promise is, at each step that playback stops at.
#[test]
fn scenes() {
    check("scene", |trace| {
        let diagram = Diagram::fitted(trace, &Part::used_by(trace), LESSON_AREA);
        trace.stops_in(Granularity::Event, 0..trace.last_step()).into_iter().fold(String::new(), |mut text, step| {
            let (at, scene) = (trace.seek(step), diagram.scene(trace.seek(step), View::new(&Theme::DARK, Lang::En)));
            writeln!(text, "{step}: lap {}, {:?}", at.turn().lap, at.turn().station).unwrap();
            let promises = scene.targets.iter().filter_map(|(area, target)| match target {
                Target::Object(promise) => Some((*area, "promise".into(), trace.object_name(*promise))),
                _ => None,
            });
            for (area, zone, name) in
                promises.chain(scene.tiles.iter().map(|tile| (tile.rect, slug(tile.zone), tile.title.clone())))
            {
                writeln!(text, "  {zone:<8} {:>3.0},{:<3.0} {name}", area.x, area.y).unwrap();
            }
            text
        })
    });
}
