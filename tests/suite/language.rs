//! Syntax, errors and host detection, where a recorded case cannot show the answer.

use loopscope::program::{Host, Program};
use loopscope::text::Lang;
use loopscope::trace::{NoticeKind, Outcome};

use crate::{RECORDER, at_log, record};

#[test]
fn a_syntax_error_has_its_line_and_column() {
    let trace = record("log('한글');\nframe(function {\n})");
    assert_eq!(Lang::En.problem(&trace).unwrap(), "Syntax error at line 2, column 16: expected ( but found {");
    assert!(trace.console.is_empty());
}

#[test]
fn a_name_that_the_window_or_an_earlier_script_holds_cannot_be_declared() {
    assert!(Lang::En.problem(&record("const top = 1;")).unwrap().contains("has already been declared"));
    let page =
        "<script>let a = 1; onerror = (text) => console.log(text)</script><script>let a; console.log(2)</script>";
    let printed = record(page).stdout_lines();
    assert!(printed.len() == 1 && printed[0].contains("Identifier 'a' has already been declared"), "{printed:?}");
}

#[test]
fn typescript_runs_on_its_own_lines() {
    let source = "interface A { n: number }\nenum Kind { One = 1, Two }\nabstract class B<T> { constructor(private readonly n?: T) {} }\n\
        class C extends B<number> implements A { declare n: number; get(): number { return this.n! as number; } }\nconsole.log(new C(Kind.Two).get(), Kind[1]);";
    let trace = RECORDER.record(&Program::new("main.TS", source));
    assert_eq!(at_log(&trace, "2 One").line(), Some(5));
}

#[test]
fn typescript_that_is_more_than_types_runs() {
    let source = "enum N { A = 1, B = N.A + 1 }\nenum N { C = 5 }\nclass A {}\n\
        class B extends A { y = 1; constructor(public x: number, public z = 3) {super()} }\n\
        const get = (id: number): {\n  id: number;\n} => ({ id });\nconsole.log(N.B, N.C, new B(2), get(1));";
    let trace = RECORDER.record(&Program::new("main.ts", source));
    assert_eq!(trace.stdout_lines(), ["2 5 B { x: 2, z: 3, y: 1 } { id: 1 }"]);
}

#[test]
fn the_code_picks_its_host() {
    for (source, host) in [
        ("setImmediate(() => {})", Host::Node),
        ("import fs from 'fs'", Host::Node),
        ("const process = () => {}; process() // require", Host::Browser),
        ("if (typeof require === 'function') require('x')", Host::Browser),
    ] {
        assert_eq!(record(source).host, host, "{source}");
    }
}

#[test]
fn an_error_has_the_users_own_stack() {
    let trace = record("function inner() {\n  null.x;\n}\ntry { inner(); } catch ({ stack }) { console.log(stack); }");
    assert_eq!(
        trace.stdout_lines(),
        ["TypeError: Cannot read properties of null (reading 'x')", "    at inner (main.js:2:3)", "    at main.js:4:7"]
    );
}

#[test]
fn what_is_missing_is_named() {
    assert_eq!(record("new AudioContext()").outcome, Some(Outcome::Unsupported { name: "AudioContext".into() }));
    assert_eq!(record("{ using a = null; }").outcome, Some(Outcome::Unsupported { name: "using".into() }));
    for source in
        ["class A extends Map { [String(1)] = () => super.size }", "({ [0]: a = 1 } = [])", "({ [0]: a = 1 }) => a"]
    {
        assert!(matches!(record(source).outcome, Some(Outcome::Unsupported { .. })), "{source}");
    }
    let notice = |source: &str| {
        let trace = RECORDER.record(&Program { host: Some(Host::Browser), ..Program::new("main.js", source) });
        trace.notices.first().map(|(_, notice)| (notice.kind, notice.subject.clone()))
    };
    assert_eq!(notice("process.nextTick(() => {})"), Some((NoticeKind::OtherHost, "process".into())));
    assert_eq!(notice("document.querySelector('#a').click()"), Some((NoticeKind::MissingElement, "#a".into())));
    assert_eq!(notice("if (document.querySelector('#a')) throw 1"), None);
}

#[test]
fn any_read_of_what_a_default_reply_lacks_is_noticed() {
    let is_noticed = |source: &str| record(source).notices.iter().any(|(_, it)| it.kind == NoticeKind::DefaultReply);
    let with_reply = |handler: &str| format!("fetch('/a').then((r) => r.json()).then({handler})");
    for handler in [
        "(user) => user.name",
        "({ name }) => name",
        "([first]) => first",
        "(user) => user['na' + 'me']",
        "(list) => list[0]?.id",
        "(list) => list.map(String)",
        "(list) => { for (const item of list); }",
        "(user) => ({ user }).user.name",
    ] {
        assert!(is_noticed(&with_reply(handler)), "{handler}");
    }
    assert!(is_noticed(
        "const x = new XMLHttpRequest(); x.open('GET', '/a'); x.onload = () => JSON.parse(x.responseText).name; x.send()"
    ));
    assert!(is_noticed("axios.get('/a').then(({ data: { name } }) => name)"));
    for handler in [
        "async (user) => { console.log(user, `${user}`, JSON.stringify(user), structuredClone(user), { ...user }); return user; }",
        "(user) => { user.name = user.path; return user.name; }",
        "(user) => { /* user.name */ undefined.name; }",
    ] {
        assert!(!is_noticed(&with_reply(handler)), "{handler}");
    }
    assert!(!is_noticed("$.get('/a').then((user) => user).done((user) => $.when(user))"));
}

#[test]
fn blocking_costs_virtual_time() {
    let polling = record("const end = Date.now() + 5000;\nwhile (Date.now() < end) {}\nconsole.log('done')");
    assert_eq!(at_log(&polling, "done").time_ms().floor(), 5000.0);
    let counting = record("let i;\nfor (i = 0; i < 1e8; i++) {}\nconsole.log(i)");
    assert!((20.0..150.0).contains(&at_log(&counting, "100000000").time_ms()));
    let reading = record("for (let i = 0; i < 100; i++) Date.now();\nconsole.log('done')");
    assert!(at_log(&reading, "done").time_ms() < 1.0);
}

#[test]
fn a_file_without_probes_empties_an_array_every_time() {
    let helper = "const empty = (list) => { list.length = 0; return list[0]; }, power = (a, b) => a ** b;";
    for (name, import, export) in [
        ("main.js", "const { empty, power } = require('./helper.js');", "module.exports ="),
        ("main.mjs", "import { empty, power } from './helper.js';", "export"),
    ] {
        let source = format!("{import}\nconsole.log(empty([1]), empty([2]), power(1.1, 10) === Math.pow(1.1, 10));");
        let mut program = Program::new(name, &source);
        program.files.insert("helper.js".into(), format!("{helper}\n{export} {{ empty, power }} // end"));
        let trace = RECORDER.record(&program);
        assert_eq!(trace.stdout_lines(), ["undefined undefined true"], "{name}: {:?}", trace.console);
    }
}

#[test]
fn a_required_file_gives_what_the_same_code_gives_with_probes() {
    let source = "class Cart { static made = 0; id = ++Cart.made; rows = [[1], [2]]
          total = () => this.rows.map((row) => row.map((n) => n * this.id)) }
        const nested = { n: 2, run() { return [1].map(() => { return [1].map(() => this.n) }) } }
        const factorial = (n) => n < 2 ? 1 : n * factorial(--n)
        let digit = '5', list = [1, 2]
        digit++ === 5 && console.log(new Cart().total().join(), nested.run().join(), factorial(4), `${list} ${list.pop()}`)";
    let mut program = Program::new("main.js", "require('./other.js')");
    program.files.insert("other.js".into(), source.into());
    assert_eq!(record(source).stdout_lines(), ["1,2 2 24 1,2 2"]);
    assert_eq!(RECORDER.record(&program).stdout_lines(), record(source).stdout_lines());
}

#[test]
fn a_scope_with_many_variables_runs_and_is_probed() {
    let body: String =
        (0..80).map(|n| format!("const c{n} = f{n}(); function f{n}(a = {n}) {{ return a; }}\n")).collect();
    let body = format!("{body}console.log(c79);");
    let nested = format!("(function (first = () => 1) {{ 'x'; first(); {body} }})();");
    for (name, source) in [("main.cjs", &body), ("main.mjs", &body), ("main.js", &body), ("main.js", &nested)] {
        assert_eq!(at_log(&RECORDER.record(&Program::new(name, source)), "79").line(), Some(81), "{name}");
    }
}

#[test]
fn local_times_near_a_change_of_offset_are_v8s() {
    let source = "const hour = (date) => new Date(date).toISOString().slice(11, 13);\n\
        console.log([1, 2, 3, 5, 7].map((at) => hour(new Date(2024, 2, 10, at))).join());\n\
        console.log(['01', '02', '04'].map((at) => hour(Date.parse(`2024-11-03T${at}:00`))).join());\n\
        const date = new Date(2024, 2, 9, 5);\n\
        console.log(hour(date.setDate(10)), date.getHours(), hour('2024-03-10T05:00Z'), hour('March 10, 2024 05:00'));";
    let trace = RECORDER.record(&Program { time_zone: "America/New_York".into(), ..Program::new("main.js", source) });
    assert_eq!(trace.stdout_lines(), ["06,07,07,09,11", "05,07,09", "09 5 05 09"]);
}

#[test]
fn json_is_read_to_the_last_digit_and_in_order() {
    let source = r#"const it = JSON.parse('{"b":[-0,0.1e-321,2.2250738585072011e-308,9007199254740993,1e21],"1":null,"__proto__":"x","b2":"\\ud83d\\ude00"}');
        console.log(it.b, Object.keys(it), it.b2);"#;
    let expected = "[ -0, 1e-322, 2.225073858507201e-308, 9007199254740992, 1e+21 ] [ '1', 'b', '__proto__', 'b2' ] 😀";
    assert_eq!(record(source).stdout_lines(), [expected]);
}
