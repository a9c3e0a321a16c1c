//! Work that is past the budget of detail: folded, and compiled if it is only numbers.

use loopscope::program::{Host, Limits, Program};
use loopscope::simulator::Recorder;
use loopscope::trace::{Event, FindingKind, Limit, NS_PER_MS, Outcome, Trace};

use crate::RECORDER;

fn record(source: &str, detail: u32) -> Trace {
    let limits = Limits { detail, wall_ms: 60_000, ..Limits::default() };
    RECORDER.record(&Program { limits, host: Some(Host::Node), ..Program::new("main.js", source) })
}

fn folds(trace: &Trace) -> Vec<u32> {
    (0..=trace.last_step()).filter(|step| matches!(trace.step(*step).event, Event::Folded { .. })).collect()
}

fn printed(trace: &Trace) -> Vec<&str> {
    trace.console.iter().map(|(_, line)| line.text.as_str()).collect()
}

/// The top level's variables as the window shows them at the end of the script.
fn variables(trace: &Trace) -> Vec<String> {
    let end = trace.seek(trace.last_step());
    let bindings = end.scopes(end.top_level_scope().unwrap()).into_iter().flat_map(|scope| scope.bindings);
    bindings.map(|it| format!("{} = {:?}", it.name, it.value.map(|value| end.describe(value)))).collect()
}

fn check(source: &str) {
    let (whole, folded) = (record(source, u32::MAX), record(source, 40));
    assert!(folds(&whole).is_empty() && !folds(&folded).is_empty(), "{source}");
    assert_eq!((printed(&folded), &folded.outcome), (printed(&whole), &whole.outcome), "{source}");
    assert_eq!(variables(&folded), variables(&whole), "{source}");
    assert_eq!(folded.seek(folded.last_step()).depth(), 0, "{source}");
    let unwinds = |trace: &Trace| trace.steps.iter().any(|step| step.event == Event::Unwind);
    assert!(unwinds(&whole) || !unwinds(&folded), "{source}");
}

#[test]
fn folding_changes_no_output_and_no_variable() {
    for source in [
        "let s = ''; const seen = {}; for (var i = 0; i < 90; i++) { s += i % 3; seen[i % 4] = i; } console.log(s, i);",
        "let n = 0; function find() { for (let i = 0; ; i++) { n++; if (String(i).length > 2) return i; } } const at = find();",
        "let n = 0; a: for (let i = 0; i < 30; i++) for (const j of [1, 2, 3]) { if (j == 2) continue a; n += j; }",
        "let calls = 0; const f = (n) => (calls++, n < 2 ? n : f(n - 1) + f(n - 2)); const r = f(12); console.log(r);",
        "const a = Array.from({ length: 99 }, (_, i) => 99 - i); a.sort((x, y) => x - y); console.log(a.join());",
        "for (let i = 0; i < 60; i++) { if (i % 20 == 0) setTimeout(() => console.log('late', i)); console.log(i); }",
        "let t = 0; async function f(i) { await i; t += i; } for (let i = 0; i < 50; i++) f(i); setTimeout(() => console.log(t));",
        "let t = 0; (async () => { for (let i = 0; i < 200; i++) { t += i; if (i % 70 == 0) await 0; } console.log(t); })();",
        "function* g() { for (let i = 0; i < 80; i++) yield i; } let t = 0; for (const v of g()) t += v; console.log(t);",
        "const a = Array(70).fill({ x: 1 }); let t = 0; try { for (let i = 0; i <= 70; i++) t += a[i].x; } catch (e) { console.log(e.stack); }",
        "function check(i) { if (i == 66) throw new Error('no'); } try { for (let i = 0; i < 99; i++) check(i); } catch (e) { console.log(e.stack); }",
        "const o = {}; try { for (let i = 0; i < 99; i++) if (i == 77) o.gone(); } catch (e) { console.log(e.message); }",
        "const down = (n) => down(n + 1) + 1; try { down(0); } catch (e) { console.log(e.message); }",
        "let hits = 0; for (let i = 0; i < 500; i++) if (Math.random() < 0.5) hits++; console.log(hits, Math.random());",
        "Math.floor = () => 7; let t = 0; for (let i = 0; i < 99; i++) t += Math.floor(i / 2); console.log(t);",
        "let i = 0, t = 1n; do t *= 2n; while (++i < 70)\nconsole.log(t);",
        "const f = (n) => { let t = 0; for (let i = 0; i < n; i++) t += i; if (n < 15) return t; }; for (let n = 0; n < 20; n++) console.log(f(n));",
    ] {
        check(source);
    }
}

#[test]
fn a_compiled_loop_hands_back_the_rounds_that_do_more_than_reckon() {
    for source in [
        "let t = 0; for (let i = 0; i < 3000; i++) { t += i; if (i % 700 == 0) console.log(i, t); t ^= 5; } console.log(t);",
        "const found = []; for (var n = 2; n < 400; n++) { var d = 2; while (n % d) d++; if (d < n) continue; else found.push(n); } console.log(found.join());",
        "let t = 0; const f = () => { for (let i = 0; ; i++) for (let j = 0; j < 3; j++) { t++; if (t == 1501) t += String(i).length; if (t > 4000) return i; } }; console.log(f());",
        "let t = 0; const add = (n) => (t += n); for (let i = 0; i < 2000; i++) { add(i); if (i == 1500) console.log(t); }",
        "let t = 0; for (let i = 0; i < 2000; i++) { t += Math.random(); if (i == 1500) console.log(t); }",
        "let i = 0; try { while (true) { i += 3; if (i > 5000) throw new Error(`at ${i}`); } } catch (e) { console.log(e.message); }",
    ] {
        check(source);
    }
    let source = "for (let i = 1; i <= 3e8; i++) if (i % 1e8 == 0) console.log(i);";
    let trace = RECORDER.record(&Program::new("main.js", source));
    assert_eq!(printed(&trace), ["100000000\n", "200000000\n", "300000000\n"]);
}

const NUMBERS: [&str; 18] = [
    "0",
    "-0",
    "1",
    "-1",
    "2",
    "3",
    "7",
    "31",
    "0.5",
    "-2.5",
    "0.49999999999999994",
    "2147483647",
    "-2147483648",
    "4294967296",
    "9007199254740991",
    "1e21",
    "NaN",
    "Infinity",
];

fn pick<'l>(random: &mut fastrand::Rng, list: &[&'l str]) -> &'l str {
    list[random.usize(..list.len())]
}

fn expression(random: &mut fastrand::Rng, depth: u32) -> String {
    let part = |random: &mut fastrand::Rng| expression(random, depth - 1);
    match if depth == 0 { random.u32(..2) } else { random.u32(..12) } {
        0 => format!("({})", pick(random, &NUMBERS)),
        1 => pick(random, &["a", "b", "c", "i"]).into(),
        2 => format!("({}{})", pick(random, &["-", "~", "+", "+!"]), part(random)),
        3 => {
            let names = ["abs", "floor", "ceil", "round", "trunc", "sign", "sqrt", "sin", "log"];
            format!("Math.{}({})", pick(random, &names), part(random))
        }
        4 => format!("Math.{}({}, {})", pick(random, &["min", "max", "imul", "pow"]), part(random), part(random)),
        5 => {
            let comparison = pick(random, &["<", "<=", ">", ">=", "===", "!==", "&&", "||"]);
            format!("({} {comparison} {} ? {} : {})", part(random), part(random), part(random), part(random))
        }
        6 => pick(random, &["(a++)", "(--b)", "mix(c, i)", "(a || b)"]).into(),
        _ => {
            let operators = ["+", "-", "*", "/", "%", "%", "**", "&", "|", "^", "<<", ">>", ">>>"];
            format!("({} {} {})", part(random), pick(random, &operators), part(random))
        }
    }
}

/// Each loop is run as a kernel from its ninth round on, and compared with what Boa gives in full detail.
#[test]
fn compiled_code_agrees_with_the_interpreter() {
    let random = &mut fastrand::Rng::with_seed(17);
    for _ in 0..12 {
        let mut source = "const mix = (x, y) => (y % 2 ? x % y : x >>> y);\n".to_owned();
        for _ in 0..25 {
            let assign =
                |name| format!("{name} {}= {};", pick(random, &["", "", "", "+", "^", "%"]), expression(random, 3));
            let body = ["a", "b", "c"].map(assign).join(" ");
            let [a, b, c] = [(); 3].map(|()| pick(random, &NUMBERS));
            source += &format!(
                "{{ let a = {a}, b = {b}, c = {c}; for (let i = -9; i < 3; i++) {{ if (i < 0) continue; {body} }} console.log(a, b, c); }}\n"
            );
        }
        let (whole, compiled) = (record(&source, u32::MAX), record(&source, 0));
        assert_eq!((folds(&compiled).len(), printed(&whole).len()), (25, 25));
        for (line, (ours, boas)) in source.lines().skip(1).zip(printed(&compiled).into_iter().zip(printed(&whole))) {
            assert_eq!(ours, boas, "{line}");
        }
    }
}

#[test]
fn heavy_work_is_one_step_that_holds_the_thread() {
    let trace = record(
        "const fib = (n) => (n < 2 ? n : fib(n - 1) + fib(n - 2));\nsetTimeout(() => {}, 10);\nconsole.log(fib(36));",
        Limits::default().detail,
    );
    let [fold] = folds(&trace)[..] else { panic!("{:?}", folds(&trace)) };
    let at = trace.seek(fold);
    assert_eq!((at.depth(), printed(&trace)), (2, vec!["14930352\n"]));
    assert!((40 * NS_PER_MS..400 * NS_PER_MS).contains(&at.blocked_ns().unwrap()));
    assert_eq!(at.queue(loopscope::trace::Queue::Tasks).count(), 1);
    assert!(matches!(trace.findings()[0].kind, FindingKind::LongTask { .. }));
}

#[test]
fn an_edit_elsewhere_does_not_pay_for_a_computation_again() {
    let recorder = Recorder::new(env!("CARGO_BIN_EXE_loopscope"));
    let sum = "let sum = 0; for (let i = 0; i < 6e6; i++) sum += i % 11; console.log(sum);";
    let first = recorder.record(&Program::new("main.js", sum));
    let again = recorder.record(&Program::new("main.js", &format!("console.log('new');\n{sum}")));
    assert_eq!((&printed(&again)[1..], recorder.computations()), (&printed(&first)[..], 1));
}

#[test]
fn an_endless_loop_is_stopped_with_its_timer_still_waiting() {
    let source = "let done = false;\nsetTimeout(() => (done = true));\nwhile (!done) {}";
    let limits = Limits { wall_ms: 2_000, ..Limits::default() };
    let trace = RECORDER.record(&Program { limits, ..Program::new("main.js", source) });
    assert_eq!(trace.outcome, Some(Outcome::Stopped(Limit::EndlessLoop)));
    assert_eq!(trace.seek(trace.last_step()).line(), Some(3));
    assert_eq!(trace.seek(trace.last_step()).queue(loopscope::trace::Queue::Tasks).count(), 1);
}

#[test]
fn code_without_semicolons_is_the_same_when_folded() {
    let source = "const list = [0], count = { n: 0, add() { this.n++ } }, get = () => get
        for (let i = 0; i < 500; i++) {
            const last = list.length - 1
            list[last] = i
            get()
            count.add()
        }
        console.log(list, count.n)";
    let mut program = Program::new("main.js", source);
    program.limits.detail = 100;
    assert_eq!(RECORDER.record(&program).stdout_lines(), ["[ 499 ] 500"]);
}
