//! What is said about a program's order: guaranteed, usual or open, and why.

use loopscope::program::{Host, Program};
use loopscope::simulator::{Certainty, search_orders};
use loopscope::text::Lang;

use crate::RECORDER;

const BLOCK: &str = "const block = (ms) => { for (const end = Date.now() + ms; Date.now() < end; ); };";

#[track_caller]
fn check(hosts: &[Host], source: &str, certainty: Certainty, reason: &str) {
    for host in hosts {
        let source = format!("const log = console.log; {BLOCK}\n{source}");
        let program = Program { host: Some(*host), ..Program::new("main.js", &source) };
        let found = search_orders(&RECORDER, &program, || true);
        let said = Lang::En.orders_reason(&RECORDER.record(&program), &found);
        assert!(found.certainty() == certainty && said.contains(reason), "{host:?}: {said}\n{found:?}");
    }
}

const BOTH: &[Host] = &[Host::Browser, Host::Node];
const BROWSER: &[Host] = &[Host::Browser];
const NODE: &[Host] = &[Host::Node];

#[test]
fn an_order_that_follows_from_the_rules_is_guaranteed() {
    let guaranteed = |hosts, source| check(hosts, source, Certainty::Guaranteed, "follows from the rules");
    guaranteed(BOTH, "setTimeout(log, 200, 'one'); setTimeout(() => setTimeout(log, 100, 'two'), 100);");
    guaranteed(BOTH, "setTimeout(log, 5, 'a'); log('first'); setTimeout(log, 5, 'b'); setTimeout(log, 50, 'c');");
    guaranteed(
        BOTH,
        "(async () => { for (let i = 0; i < 99; i++) log((await fetch('https://example.com/' + i)).status); })();",
    );
    guaranteed(
        BOTH,
        "fetch('https://example.com/a?delay=300').then(() => log('reply')); setTimeout(log, 100, 'timer');",
    );
    guaranteed(NODE, "require('fs').readFile(__filename, () => { setTimeout(log, 0, 't'); setImmediate(log, 'i'); });");
    guaranteed(NODE, "setTimeout(() => { setTimeout(log, 0, 't'); setImmediate(log, 'i'); });");
    guaranteed(
        NODE,
        "Promise.all([1, 2, 3].map(() => require('fs').promises.readFile(__filename))).then(() => log(1));",
    );
    guaranteed(
        BROWSER,
        "for (const priority of ['background', 'user-blocking']) scheduler.postTask(() => log(priority), { priority });",
    );
}

#[test]
fn an_order_that_leans_on_a_made_up_duration_is_usual() {
    let usual = |hosts, source: &str, reason| check(hosts, source, Certainty::Usual, reason);
    let fetch = "fetch('https://example.com/user').then(() => log('reply'));";
    usual(BOTH, &format!("{fetch} setTimeout(log, 200, 'timer');"), "the reply to /user takes 100 ms");
    usual(BOTH, &format!("setTimeout(log, 50, 'timer'); {fetch}"), "the reply to /user");
    usual(
        BOTH,
        "const id = setTimeout(log, 30000, 'late'); fetch('https://example.com/user').then(() => clearTimeout(id));",
        "/user",
    );
    usual(NODE, "require('fs').stat('.', () => log('stat')); setTimeout(log, 100, 'timer');", "the work on .");
    usual(BROWSER, "requestAnimationFrame(() => log('frame')); setTimeout(log, 100, 'timer');", "frames come every");
    usual(BROWSER, "requestIdleCallback(() => log('idle')); setTimeout(log, 100, 'timer');", "idle");
    usual(BROWSER, "setTimeout(log, 1500, 'a'); alert('hi'); setTimeout(log, 100, 'b');", "answers alert");
    usual(
        BOTH,
        "setTimeout(log, 30, 'a'); for (let i = 0; i < 1e7; i++); setTimeout(log, 5, 'b');",
        "how fast the code",
    );
}

#[test]
fn a_race_is_open_for_its_true_reason() {
    let open = |hosts, source, reason| check(hosts, source, Certainty::Open, reason);
    open(
        NODE,
        "require('fs').stat('.', () => log('stat')); setImmediate(log, 'immediate');",
        "the I/O or the immediate",
    );
    open(BROWSER, "onmessage = () => log('message'); postMessage(0); setTimeout(log, 0, 'timer');", "window message");
    open(
        BROWSER,
        "setTimeout(log, 0, 'timer'); addEventListener('DOMContentLoaded', () => log('loaded'));",
        "page event",
    );
    open(BROWSER, "setTimeout(log, 500, 'old'); block(1000); setTimeout(log, 0, 'new');", "overdue");
    open(NODE, "setTimeout(log, 12, 'before'); log('first'); setTimeout(log, 5, 'after');", "first write");
    open(BOTH, "setTimeout(() => setTimeout(log, 100, 'two'), 100); setTimeout(log, 200, 'one');", "so close together");
    open(
        NODE,
        "let n = 0; const id = setInterval(() => ++n === 20 && (clearInterval(id), log(n)), 10); setTimeout(log, 210, 't');",
        "adds up",
    );
    open(
        NODE,
        "const fs = require('fs'); fs.unlink(__filename, () => {}); log(fs.existsSync(__filename));",
        "thread pool",
    );
}

#[test]
fn a_printed_time_makes_no_other_order() {
    let timed = "const start = Date.now(), took = () => log(new Date().toISOString(), Date.now() - start, 'ms');";
    let guaranteed = |source: &str| check(BOTH, &format!("{timed} {source}"), Certainty::Guaranteed, "");
    guaranteed("Promise.all(['a', 'b'].map((name) => fetch('https://example.com/' + name))).then(took);");
    guaranteed("setTimeout(() => {}, 101); setTimeout(took, 100.5); setTimeout(() => {}, 100);");
    let racing = "for (const id of [2, 1]) setTimeout(() => log('job', id, Date.now()), 99 + id);";
    check(BOTH, racing, Certainty::Open, "close");
}

#[test]
fn an_order_that_hangs_on_random_delays_is_not_guaranteed() {
    let certainty = |source: &str| search_orders(&RECORDER, &Program::new("main.js", source), || true).certainty();
    assert_eq!(
        certainty("for (const name of 'ab') setTimeout(console.log, Math.random() * 1000, name);"),
        Certainty::Usual
    );
    assert_eq!(
        certainty("setTimeout(console.log, Math.random() * 1000, 'b');\nconsole.log('a');"),
        Certainty::Guaranteed
    );
}
