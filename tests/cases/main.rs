//! Programs whose right answers were recorded in real runtimes, each a test of its own: `cargo test --test cases NAME`.
//! `tests/oracle/README.md` has the format.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use libtest_mimic::{Arguments, Trial};
use loopscope::files::open_program;
use loopscope::program::{Action, Host, Program};
use loopscope::simulator::{Certainty, Recorder, search_orders};
use loopscope::trace::{GLOBAL, Level, Outcome, Trace};
use serde::Deserialize;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const ENTRIES: [&str; 3] = ["index.html", "main.js", "main.mjs"];
const ONE_ORDER: [&str; 3] = ["promise-", "await-", "iterate-"];

static RECORDER: LazyLock<Recorder> = LazyLock::new(|| Recorder::new(env!("CARGO_BIN_EXE_loopscope")));
/// V8's stack at each `console.log`, by the case's name.
static STACKS: LazyLock<BTreeMap<String, Vec<Vec<Call>>>> =
    LazyLock::new(|| read(&Path::new(ROOT).join("tests/oracle/stacks.json")));

#[derive(Deserialize)]
struct Answer {
    clicks: Vec<Action>,
    recordings: Vec<Recording>,
}

#[derive(Deserialize)]
struct Recording {
    orders: Vec<Order>,
}

#[derive(Deserialize)]
struct Order {
    lines: Vec<String>,
    exit: Option<i32>,
}

#[derive(Deserialize, Debug)]
struct Call {
    name: String,
    line: u32,
}

fn main() {
    let mut trials = Vec::new();
    for (folder, host) in [("browser", Host::Browser), ("node", Host::Node)] {
        for entry in Path::new(ROOT).join("tests/cases").join(folder).read_dir().unwrap() {
            let (path, name) = entry.map(|entry| (entry.path(), entry.file_name().into_string().unwrap())).unwrap();
            if !name.ends_with(".json") {
                trials.push(Trial::test(format!("{folder}/{name}"), move || {
                    check(&path, &name, host);
                    Ok(())
                }));
            }
        }
    }
    trials.sort_by(|a, b| a.name().cmp(b.name()));
    libtest_mimic::run(&Arguments::from_args(), trials).exit()
}

fn read<T: serde::de::DeserializeOwned>(path: &Path) -> T {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

fn check(path: &Path, name: &str, host: Host) {
    let Answer { clicks, recordings } = read(&path.with_extension("json"));
    let orders: Vec<Order> = recordings.into_iter().flat_map(|recording| recording.orders).collect();
    let entry = ENTRIES.iter().map(|entry| path.join(entry)).find(|entry| entry.exists()).unwrap_or(path.into());
    let mut program = Program { actions: clicks, ..open_program(&entry).unwrap() };
    if name.starts_with("heavy-") || name.starts_with("cost-") {
        // The machine may be busy.
        program.limits = program.limits.longer().longer();
    }
    let has_one_order = ONE_ORDER.iter().any(|group| name.starts_with(group));
    let is_for_either = host == Host::Node && (has_one_order || name.starts_with("syntax-"));
    for host in [host].into_iter().chain(is_for_either.then_some(Host::Browser)) {
        let program = Program { host: Some(host), ..program.clone() };
        let trace = RECORDER.record(&program);
        let order = orders.iter().find(|order| order.lines == trace.stdout_lines()).unwrap_or(&orders[0]);
        let real = (&order.lines, &Some(Outcome::Finished { status: order.exit.unwrap_or(0) }));
        assert_eq!((&trace.stdout_lines(), &trace.outcome), real, "{host:?}, {:?}", trace.console.last());
        if has_one_order && is_for_either {
            assert_eq!(search_orders(&RECORDER, &program, || true).certainty(), Certainty::Guaranteed, "{host:?}");
        }
        if name.starts_with("race-") || orders.iter().any(|other| other.lines != order.lines) {
            every_order_is_listed(&program, &orders);
        }
        if let Some(stacks) = STACKS.get(name).filter(|_| host == Host::Node) {
            the_stack_at_each_log_is_v8s(&trace, stacks);
        }
    }
}

fn every_order_is_listed(program: &Program, orders: &[Order]) {
    let found = search_orders(&RECORDER, program, || true);
    assert_eq!(found.certainty(), Certainty::Open);
    for order in orders {
        assert!(found.orders.iter().any(|ours| ours.lines == order.lines), "{:?} is not listed", order.lines);
    }
}

fn the_stack_at_each_log_is_v8s(trace: &Trace, stacks: &[Vec<Call>]) {
    let logs: Vec<u32> =
        trace.console.iter().filter(|(_, line)| line.level == Level::Log).map(|(step, _)| *step).collect();
    assert_eq!(logs.len(), stacks.len());
    for (step, real) in logs.into_iter().zip(stacks) {
        let mut own: Vec<_> =
            trace.seek(step).stack().filter(|entry| trace.frames[entry.frame].activation.is_some()).collect();
        own.reverse();
        assert_eq!(own.len(), real.len(), "{real:?}");
        for (entry, call) in own.iter().zip(real) {
            let (site, label) = (trace.frames[entry.frame].site, trace.frame_label(entry.frame));
            assert!(
                label.trim_start_matches("new ") == call.name || (trace.is_anonymous(site) && call.name != GLOBAL),
                "{label}, {call:?}"
            );
            assert_eq!(entry.site.map(|site| trace.line_of(site)), Some(call.line), "{label}");
        }
    }
}
