//! Programs whose right answers were recorded in real runtimes. `tests/oracle/README.md` has the format.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use loopscope::files::TextFile;
use loopscope::program::{Action, Host, Program};
use loopscope::simulator::{Certainty, search_orders};
use loopscope::text::Lang;
use loopscope::trace::{GLOBAL, Level, Outcome};
use serde::Deserialize;

use crate::{RECORDER, ROOT};

const EITHER_HOST: [&str; 4] = ["promise-", "await-", "iterate-", "syntax-"];
const ONE_ORDER: [&str; 3] = ["promise-", "await-", "iterate-"];

#[derive(Deserialize)]
struct Answer {
    clicks: Vec<Action>,
    recordings: Vec<Recording>,
}

#[derive(Deserialize)]
struct Recording {
    orders: Vec<Order>,
}

#[derive(Clone, Deserialize)]
struct Order {
    lines: Vec<String>,
    exit: Option<i32>,
}

fn programs(folder: &str, host: Host) -> Vec<(PathBuf, Program)> {
    let folder = Path::new(ROOT).join(folder).join(if host == Host::Node { "node" } else { "browser" });
    let paths = folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().unwrap() != "json");
    let read =
        |path: &Path| Program::new(path.file_name().unwrap().to_str().unwrap(), &TextFile::open(path).unwrap().text);
    paths.map(|path| (path.clone(), Program { host: Some(host), ..read(&path) })).collect()
}

fn cases(host: Host, groups: &[&str]) -> Vec<(Program, Vec<Order>)> {
    let chosen = programs("tests/cases", host)
        .into_iter()
        .filter(|(_, program)| groups.iter().any(|group| program.name.starts_with(group)));
    let cases: Vec<_> = chosen
        .map(|(path, program)| {
            let answer: Answer = serde_json::from_slice(&fs::read(path.with_extension("json")).unwrap()).unwrap();
            (
                Program { actions: answer.clicks, ..program },
                answer.recordings.into_iter().flat_map(|recording| recording.orders).collect(),
            )
        })
        .collect();
    assert!(!cases.is_empty());
    cases
}

fn assert_all_pass(cases: Vec<(Program, Vec<Order>)>) {
    let failures = cases.iter().filter_map(|(program, orders)| {
        let trace = RECORDER.record(program);
        let (lines, ends) = (trace.stdout_lines(), |order: &Order| {
            trace.outcome == Some(Outcome::Finished { status: order.exit.unwrap_or(0) })
        });
        let passes = orders.iter().any(|order| order.lines == lines && ends(order));
        let agreed = lines.iter().zip(&orders[0].lines).take_while(|(ours, real)| ours == real).count();
        let (ours, real) = (lines.get(agreed), orders[0].lines.get(agreed));
        (!passes).then(|| format!("{}, line {}: {ours:?}, not {real:?}; {:?}", program.name, agreed + 1, trace.outcome))
    });
    assert_eq!(failures.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn browser_cases_pass() {
    assert_all_pass(cases(Host::Browser, &[""]));
}

#[test]
fn node_cases_pass() {
    assert_all_pass(cases(Host::Node, &[""]));
}

#[test]
fn language_cases_pass_in_the_browser_too() {
    let in_browser = |(program, orders)| (Program { host: Some(Host::Browser), ..program }, orders);
    assert_all_pass(cases(Host::Node, &EITHER_HOST).into_iter().map(in_browser).collect());
}

#[test]
fn every_recorded_order_of_a_race_is_listed() {
    let races = [Host::Browser, Host::Node].into_iter().flat_map(|host| cases(host, &["race-"]));
    let missing = races.flat_map(|(program, orders)| {
        let found = search_orders(&RECORDER, &program, || true);
        assert_eq!(found.certainty(), Certainty::Open, "{}", program.name);
        let missing =
            orders.into_iter().filter(move |order| found.orders.iter().all(|other| other.lines != order.lines));
        missing.map(move |order| format!("{}: {:?}", program.name, order.lines))
    });
    assert_eq!(missing.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn the_order_of_promises_is_guaranteed() {
    let programs = cases(Host::Node, &ONE_ORDER).into_iter().flat_map(|(program, _)| {
        [Host::Node, Host::Browser].map(|host| Program { host: Some(host), ..program.clone() })
    });
    let open = programs.filter_map(|program| {
        let found = search_orders(&RECORDER, &program, || true);
        (found.certainty() != Certainty::Guaranteed)
            .then(|| format!("{} {:?}: {:?}", program.name, program.host, found.certainty()))
    });
    assert_eq!(open.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn the_stack_at_each_log_is_v8s() {
    #[derive(Deserialize, Debug)]
    struct Frame {
        name: String,
        line: u32,
    }
    let recorded: BTreeMap<String, Vec<Vec<Frame>>> =
        serde_json::from_slice(&fs::read(Path::new(ROOT).join("tests/oracle/stacks.json")).unwrap()).unwrap();
    let mut differences = Vec::new();
    for (program, _) in
        cases(Host::Node, &ONE_ORDER).into_iter().filter(|(program, _)| recorded.contains_key(&program.name))
    {
        let trace = RECORDER.record(&program);
        let logs: Vec<u32> =
            trace.console.iter().filter(|(_, line)| line.level == Level::Log).map(|(step, _)| *step).collect();
        assert_eq!(logs.len(), recorded[&program.name].len(), "{}", program.name);
        for (step, expected) in logs.into_iter().zip(&recorded[&program.name]) {
            let own: Vec<_> =
                trace.seek(step).stack().filter(|entry| trace.frames[entry.frame].activation.is_some()).collect();
            let is_same = own.len() == expected.len()
                && own.iter().rev().zip(expected).all(|(entry, frame)| {
                    let (site, label) = (trace.frames[entry.frame].site, trace.frame_label(entry.frame));
                    let has_name = label.trim_start_matches("new ") == frame.name
                        || (trace.is_anonymous(site) && frame.name != GLOBAL);
                    has_name && entry.site.map(|site| trace.line_of(site)) == Some(frame.line)
                });
            if !is_same {
                let ours: Vec<_> = own
                    .iter()
                    .rev()
                    .map(|entry| (trace.frame_label(entry.frame), entry.site.map(|site| trace.line_of(site))))
                    .collect();
                differences.push(format!("{}: {ours:?}, not {expected:?}", program.name));
            }
        }
    }
    assert!(recorded.len() > 60);
    assert_eq!(differences, [""; 0]);
}

#[test]
fn tutorial_snippets_run_or_say_what_they_lack() {
    let snippets: Vec<_> =
        [Host::Browser, Host::Node].into_iter().flat_map(|host| programs("tests/snippets", host)).collect();
    assert!(snippets.len() >= 30);
    for (_, program) in snippets {
        let trace = RECORDER.record(&program);
        let notices = trace.notices.iter().map(|(_, notice)| Lang::En.notice(&trace, notice));
        let said = notices.chain(Lang::En.problem(&trace)).collect::<String>();
        match program.source.lines().next().unwrap().trim_end_matches("-->").trim_end().split_once("expect: lacks ") {
            Some((_, name)) => assert!(said.contains(name), "{}: {said}", program.name),
            None => {
                assert_eq!(trace.outcome, Some(Outcome::Finished { status: 0 }), "{}", program.name);
                assert!(trace.console.iter().all(|(_, line)| line.level != Level::Uncaught), "{}", program.name);
            }
        }
    }
}
