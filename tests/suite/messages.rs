//! What the user is told about their program, beyond its own output.

use loopscope::program::{Host, Limits, Program, Route, diagnose_paste};
use loopscope::text::Lang;
use loopscope::trace::{Limit, NoticeKind, Outcome, Trace};

use crate::{RECORDER, record};

fn notices(trace: &Trace, kind: NoticeKind) -> Vec<&str> {
    trace.notices.iter().filter(|(_, notice)| notice.kind == kind).map(|(_, notice)| notice.subject.as_str()).collect()
}

#[test]
fn fences_and_invisible_characters_are_named_and_mended() {
    for pasted in [
        "```js\nconsole.log(1);\n```\n",
        "Try:\n````js title=\"a\"\nconsole.log(1)\n````",
        "let a;\u{200b}console.log(1);",
    ] {
        let trace = record(pasted);
        let Some(Outcome::SyntaxError { offset, .. }) = trace.outcome else { panic!("{pasted}: {:?}", trace.outcome) };
        assert_eq!(record(&diagnose_paste(pasted, offset as usize).unwrap().1).stdout_lines(), ["1"]);
    }
    assert_eq!(record("/*\n```js\nf()\n```\n*/ console.log('\u{200b}'.length)").stdout_lines(), ["1"]);
}

#[test]
fn only_the_programs_own_syntax_errors_are_blamed_on_it() {
    let trace = record("setTimeout('let 1'); setTimeout(console.log, 1, 'next')");
    assert!(trace.console[0].1.text.contains("SyntaxError") && trace.stdout_lines() == ["next"]);
    // Boa cannot read a decorator, which oxc can.
    let trace = record("const mark = (it) => it; @mark class A {}");
    assert!(trace.console.is_empty() && !trace.is_finished(), "{:?}", trace.console);
}

#[test]
fn a_long_countdown_finishes_and_a_limit_claims_no_more_than_is_known() {
    let limits = Limits { wall_ms: 60_000, ..Limits::default() };
    let record = |source| RECORDER.record(&Program { limits, ..Program::new("main.js", source) });
    let countdown =
        "let left = 86400; const id = setInterval(() => --left || (clearInterval(id), console.log('zero')), 1000);";
    assert_eq!(record(countdown).stdout_lines(), ["zero"]);
    let chain = record("(function next(left) { if (left) setTimeout(next, 1000, left - 1); })(2e5);");
    assert_eq!(chain.outcome, Some(Outcome::Stopped(Limit::StillGoing)));
    assert!(Lang::En.ending(&chain).contains("may or may not end"));
}

#[test]
fn a_made_up_reply_is_announced_once_and_an_impossible_host_fails() {
    let page = "<img src=a.png><script>
        for (const url of ['/a', '/a', '/listed', 'https://no.such-suffix/', 'http://localhost:3000/b', 'data:,x'])
          await fetch(url).then(() => console.log('ok'), (error) => console.log(error.name));
        const request = new XMLHttpRequest(); request.open('GET', 'https://example.com/c'); request.send();</script>";
    let network = vec![Route { url: "/listed".into(), ..Route::default() }];
    let trace = RECORDER
        .record(&Program { network, ..Program::new("a.html", &page.replace("<script>", "<script type=module>")) });
    assert_eq!(trace.stdout_lines(), ["ok", "ok", "ok", "TypeError", "ok", "ok"]);
    assert_eq!(
        notices(&trace, NoticeKind::MadeUpReply),
        ["/a.png", "/a", "http://localhost:3000/b", "https://example.com/c"]
    );
    assert_eq!(notices(&trace, NoticeKind::NoSuchHost), ["https://no.such-suffix/"]);
}

#[test]
fn alert_shows_undefined() {
    let shown: Vec<String> =
        record("alert(undefined); alert();").console.into_iter().map(|(_, line)| line.text).collect();
    assert_eq!(shown, ["alert(\"undefined\")\n", "alert(\"\")\n"]);
}

#[test]
fn using_what_passed_a_test_stops_the_run() {
    for (source, name) in [
        ("process.report && process.report.getReport()", "process.report"),
        ("navigator.clipboard && navigator.clipboard.readText()", "Navigator.clipboard.readText"),
    ] {
        assert_eq!(record(source).outcome, Some(Outcome::Unsupported { name: name.into() }));
    }
}

#[test]
fn a_shebang_picks_node_and_an_open_port_keeps_it_alive() {
    let trace = record(
        "#!/usr/bin/env node\nnew MessageChannel().port1.onmessage = () => {};\nsetTimeout(console.log, 9, 'ran').unref();",
    );
    assert_eq!((trace.host, &trace.outcome), (Host::Node, &Some(Outcome::Listening)));
    assert_eq!(trace.stdout_lines(), ["ran"]);
}

#[test]
fn deferred_scripts_wait_for_the_page_and_a_modal_dialog_takes_the_click() {
    let page = "<script defer src=late.js></script><script async src=any.js></script><script>console.log('inline');
        for (const type of ['DOMContentLoaded', 'load', 'click']) addEventListener(type, (event) => console.log(type, event.target.nodeName));
        </script><button>Behind</button><dialog></dialog>";
    let files = [
        ("late.js", "console.log(document.readyState); document.querySelector('dialog').showModal()"),
        ("any.js", "console.log('async')"),
    ];
    let click = loopscope::program::Action::click("button", 100);
    let program = Program {
        files: files.map(|(name, text)| (name.into(), text.into())).into(),
        actions: vec![click],
        ..Program::new("a.html", page)
    };
    let expected = ["inline", "interactive", "DOMContentLoaded #document", "async", "load #document", "click DIALOG"];
    assert_eq!(RECORDER.record(&program).stdout_lines(), expected);
}

#[test]
fn a_name_that_is_declared_twice_is_the_programs_mistake() {
    for source in [
        "const f = (a, a) => 1",
        "'use strict'; function f(a, a) {}",
        "'use strict'; { function f() {} function f() {} }",
        "{ async function f() {} function f() {} }",
        "{ function f() {} var f }",
        "{ async function f() {} var f }",
        "export async function f() {} var f",
    ] {
        assert!(matches!(record(source).outcome, Some(Outcome::SyntaxError { .. })), "{source}");
    }
}
