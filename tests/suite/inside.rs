//! Variables, the heap, causes and warnings.

use loopscope::program::{Action, Host, Program};
use loopscope::text::Lang;
use loopscope::trace::*;

use crate::{RECORDER, at_log, record, steps};

/// Every visible variable, as `Role name=value`.
fn variables(at: Snapshot) -> Vec<String> {
    let views = at.scopes(at.step().scope.unwrap());
    let shown = |value: Option<Value>| value.map_or("?".into(), |value| at.describe(value));
    views
        .iter()
        .flat_map(|view| {
            view.bindings.iter().map(|binding| format!("{:?} {}={}", view.role, binding.name, shown(binding.value)))
        })
        .collect()
}

#[test]
fn closures_from_one_factory_have_their_own_variables() {
    let trace = record(
        "function make(n) { return (tag) => console.log(tag, ++n); }\nconst a = make(0), b = make(10);\na('a'); b('b');\nlet late;",
    );
    assert_eq!(variables(at_log(&trace, "a 1"))[..2], ["Local tag=\"a\"", "Closure n=1"]);
    let in_b = variables(at_log(&trace, "b 11"));
    assert_eq!((in_b[1].as_str(), in_b.last().unwrap().as_str()), ("Closure n=11", "Global late=?"));
}

#[test]
fn var_is_shared_by_a_loops_callbacks_and_let_is_not() {
    let source = "for (KEYWORD i = 0; i < 2; i++) setTimeout(() => console.log('i', i));";
    assert_eq!(variables(at_log(&record(&source.replace("KEYWORD", "var")), "i 2")), ["Global i=2"]);
    assert_eq!(variables(at_log(&record(&source.replace("KEYWORD", "let")), "i 0")), ["Closure i=0"]);
}

#[test]
fn objects_have_identity_and_their_contents_of_the_time() {
    let trace = record(
        "const a = { list: [] }, b = a, list = a.list;\nconsole.log(1);\nlist.push(7); b.x = 1; delete a.list;\nconsole.log(2);",
    );
    assert_eq!(
        variables(at_log(&trace, "1")),
        ["Global a={list: Array(0)}", "Global b={list: Array(0)}", "Global list=[]"]
    );
    let later = at_log(&trace, "2");
    assert_eq!(variables(later), ["Global a={x: 1}", "Global b={x: 1}", "Global list=[7]"]);
    assert_eq!(
        later.binding(later.step().scope.unwrap(), 0).value,
        later.binding(later.step().scope.unwrap(), 1).value
    );
}

#[test]
fn a_write_to_one_property_shows_in_small_and_wide_objects() {
    let trace = record(
        "const small = { a: 1, 7: 1 }, wide = Array(200).fill(0), key = 'a';\n\
         small[key] += 1; small['7'] = 3; small.b = 4; wide[1] = 5; wide[150] = 6; wide[299] = 7;\nconsole.log(1);",
    );
    let shown = variables(at_log(&trace, "1"));
    assert_eq!(shown[0], "Global small={7: 3, a: 2, b: 4}");
    assert!(shown[1].starts_with("Global wide=[0, 5, 0"), "{shown:?}");
}

#[test]
fn this_is_shown_in_methods_and_after_super() {
    let trace = record(
        "class A { n = 1 }\nclass B extends A { constructor() { super(); this.m = 2; console.log('made'); } }\nnew B();",
    );
    assert_eq!(variables(at_log(&trace, "made"))[0], "Local this=B {n: 1, m: 2}");
}

#[test]
fn a_queue_holds_the_callback_and_a_timer_enters_it_when_due() {
    let trace = record("setTimeout(function late() {}, 50);\nPromise.resolve().then(function soon() {});");
    let titles = |at: Snapshot, queue| at.queue(queue).map(|job| Lang::En.job_title(&trace, job)).collect::<Vec<_>>();
    assert!(steps(&trace).any(|at| titles(at, Queue::Microtasks) == ["soon"]));
    assert!(steps(&trace).filter(|at| titles(*at, Queue::Tasks) == ["late"]).map(|at| at.time_ms()).eq([50.0]));
    assert_eq!(trace.waits.len(), 1);
}

#[test]
fn hidden_microtasks_have_cards() {
    let trace = record(
        "Promise.all([Promise.resolve(1).then(() => Promise.resolve(2)).catch(function no() {}).finally(function end() {})]);",
    );
    let titles: Vec<String> =
        trace.turns.iter().filter_map(|turn| Some(Lang::En.job_title(&trace, turn.job?))).collect();
    let hidden = ["follow Promise.resolve(2)", "hand the result over", "pass the result on", "end"];
    assert_eq!(titles[1..5], hidden);
    assert!(titles.contains(&"restore the result".into()));
    assert_eq!(titles.last().unwrap(), "report to Promise.all");
}

#[test]
fn a_chain_of_causes_leads_back_through_the_timer() {
    let trace = record(
        "async function b() {\n  await new Promise((done) => setTimeout(done, 1000));\n  console.log('resumed');\n}\nb();",
    );
    let chain: Vec<String> =
        trace.causes(at_log(&trace, "resumed").index).map(|cause| Lang::En.cause(&trace, cause).to_string()).collect();
    let expected = [
        "The promise new Promise(…) is fulfilled, so the rest of b joins the microtask queue.",
        "The promise new Promise(…) is fulfilled with undefined.",
        "The timer from line 2 is due at 1,000 ms, so resolve joins the task queue.",
        "setTimeout hands resolve to the browser, which starts a timer of 1,000 ms.",
        "The script started.",
    ];
    assert_eq!(chain, expected);
}

#[test]
fn a_click_is_a_first_cause_and_the_page_changes_only_when_painted() {
    let mut program =
        Program::new("main.js", "b.onclick = () => { b.textContent = 'after'; console.log('changed'); };");
    (program.page, program.actions) = ("<button id=b>before</button>".into(), vec![Action::click("#b", 100)]);
    let trace = RECORDER.record(&program);
    let changed = at_log(&trace, "changed");
    assert!(matches!(trace.causes(changed.index).last(), Some(Cause::User(_))));
    let label = |at: Snapshot| trace.film.elements(at.page().unwrap()).nth(1).unwrap().text.clone();
    assert_eq!((label(changed), label(trace.seek(trace.last_step()))), ("before".into(), "after".into()));
}

#[test]
fn waiting_work_says_why_not_yet() {
    let trace =
        record("setTimeout(() => {}, 40);\nsetTimeout(() => {}, 0);\nqueueMicrotask(() => {});\nconsole.log('busy');");
    let obstacle =
        |at: Snapshot, card: usize| Lang::En.obstacle(&trace, at.obstacle(CardId::new(card)).unwrap()).to_string();
    let busy = at_log(&trace, "busy");
    assert_eq!(obstacle(busy, 0), "It is not due: 40 ms to go.");
    assert_eq!(obstacle(busy, 1), "The stack is busy. The script must finish first.");
    assert_eq!(obstacle(trace.seek(busy.index + 2), 1), "One job in the microtask queue is ahead of it.");
}

#[test]
fn warnings_tell_what_the_run_showed() {
    let findings = |source: &str| {
        let trace = record(source);
        trace
            .findings()
            .iter()
            .map(|finding| format!("{}: {}", trace.line_of(finding.site.unwrap()), Lang::En.finding(&trace, finding)))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        findings("\nfor (const end = Date.now() + 1000; Date.now() < end; );"),
        ["2: This kept the thread for 1,000 ms, and the page missed 60 frames."]
    );
    assert_eq!(
        findings("(async function f() {\nawait new Promise(() => {}); })()"),
        ["2: f awaits a promise that never settled, so it never went on."]
    );
    assert_eq!(
        findings("const p = Promise.reject(1);"),
        ["1: The promise p was rejected, and nothing handled it in time."]
    );
    assert_eq!(
        findings("setTimeout(function t() {});\nlet n = 0; (function m() { if (n++ < 200) queueMicrotask(m); })()"),
        ["2: 200 microtasks in a row kept t waiting."]
    );
    assert_eq!(findings("Promise.reject(1).catch(() => {}); setTimeout(() => {}, 900);"), [""; 0]);
}

#[test]
fn a_late_timer_says_what_held_it_up() {
    let trace = record(
        "setTimeout(function t() { console.log('t'); }, 10);\nfor (const end = Date.now() + 100; Date.now() < end; );",
    );
    let reasons = Lang::En.why_now(at_log(&trace, "t")).into_iter().map(|(reason, _)| reason.to_string());
    let expected = [
        "The timer from line 1 is due at 10 ms, so t joins the task queue.",
        "t is 90 ms late. It was due, but this kept the thread: The script.",
        "The stack is empty, so the event loop takes one task (timer): t.",
    ];
    assert_eq!(reasons.collect::<Vec<_>>(), expected);
}

#[test]
fn the_async_stack_has_only_the_programs_own_calls_once_each() {
    let trace = record(
        "async function inner() {\n  for (let i = 0; i < 5; i++) await fetch('/a');\n  console.log('done');\n}\nfunction outer() { inner(); }\nsetTimeout(outer);",
    );
    let calls = trace.async_stack(at_log(&trace, "done").index);
    let described: Vec<_> =
        calls.iter().map(|(call, _)| (trace.frame_label(call.frame), trace.line_of(call.site.unwrap()))).collect();
    assert_eq!(described, [("inner".into(), 3), ("outer".into(), 5), ("(global)".into(), 6)]);
}

#[test]
fn a_promise_is_named_for_its_variable_or_its_call() {
    let trace = record(
        "const sleep = (ms) => new Promise((done) => setTimeout(done, ms));\nasync function load(id) { const reply = fetch('/' + id); await reply; await null; }\n\
const first = sleep(5);\nPromise.all([load(7), load(8), first.then(function show() {}), sleep(9)]).then(() => {});",
    );
    let drawn = trace.promises.iter().filter(|promise| !trace.is_spare(promise));
    let names: Vec<String> = drawn.map(|promise| trace.object_name(promise.object)).collect();
    let expected = [
        "first",
        "load(7)",
        "fetch(\"/7\")",
        "load(8)",
        "fetch(\"/8\")",
        "then(show)",
        "sleep(9)",
        "Promise.all([…])",
        "await null",
        "await null",
    ];
    assert_eq!(names, expected);
}

#[test]
fn the_hosts_objects_show_their_fields_and_a_listener_is_named_for_its_event() {
    let source = "const stop = new AbortController(), signal = stop.signal, field = document.querySelector('input');\n\
field.addEventListener('input', () => stop.abort('why'));\nconst reply = await fetch('/a');\n\
field.value = 'hi';\nfield.dispatchEvent(new Event('input'));\nconsole.log('end');";
    let trace = RECORDER.record(&Program { page: "<input id=q>".into(), ..Program::new("main.mjs", source) });
    let value = |name: &str, at: Snapshot| {
        let declared =
            trace.declaration_at(loopscope::program::FileId::ENTRY, source.find(&format!("{name} =")).unwrap() as u32);
        at.describe(at.read(declared.unwrap()).unwrap().value.unwrap())
    };
    let (waiting, end) = (steps(&trace).find(|at| at.step().event == Event::Idle).unwrap(), at_log(&trace, "end"));
    assert_eq!(value("signal", waiting), "AbortSignal {aborted: false}");
    assert_eq!(value("signal", end), "AbortSignal {aborted: true, reason: \"why\"}");
    assert_eq!(value("field", end), "HTMLInputElement {value: \"hi\", id: \"q\", className: \"\"}");
    assert!(value("reply", end).starts_with("Response {status: 200, ok: true, url:"));
    assert_eq!(Lang::En.card_title(&trace, trace.wait_card(end.waits().next().unwrap())), "on input");
}

#[test]
fn the_loop_goes_round_once_for_each_task_and_for_each_round_of_phases() {
    let stops = |host: Host, source: &str| {
        let trace = RECORDER.record(&Program { host: Some(host), ..Program::new("main.js", source) });
        trace
            .console
            .iter()
            .map(|(step, _)| trace.seek(*step).turn())
            .map(|turn| (turn.lap, turn.station))
            .collect::<Vec<_>>()
    };
    let browser =
        stops(Host::Browser, "const { log } = console;\nlog(); queueMicrotask(log); setTimeout(log); setTimeout(log);");
    assert_eq!(browser, [(0, Station::Rest), (0, Station::Rest), (0, Station::Tasks), (1, Station::Tasks)]);
    let node = stops(
        Host::Node,
        "const { log } = console;\nlog(); setImmediate(() => { log(); setImmediate(log); }); setImmediate(log);",
    );
    let check = Station::Phase(Phase::Check);
    assert_eq!(node, [(0, Station::Rest), (0, check), (0, check), (1, check)]);
}

#[test]
fn a_loop_over_plain_values_awaits_a_pending_promise_whether_or_not_it_yields() {
    for body in ["n", "yield n"] {
        let trace = record(&format!("async function* all() {{ for await (const n of [1]) {body}; }}\nall().next();"));
        let at = steps(&trace).find(|at| matches!(at.step().event, Event::Await(_))).unwrap();
        let Event::Await(card) = at.step().event else { unreachable!() };
        assert_eq!(at.promise_state(trace.cards[card].card.kind.awaited().unwrap()), PromiseState::Pending, "{body}");
    }
}

#[test]
fn a_margin_moves_a_box_however_it_is_written() {
    for style in ["margin: 30px 0 0 60px", "margin: 30px 60px", "margin: 5px; margin-top: 30px; margin-left: 60px"] {
        let trace = record(&format!("document.body.style.cssText = '{style}';"));
        let body = trace.film.elements(trace.seek(trace.last_step()).page().unwrap()).next().unwrap();
        assert_eq!((body.rect.x0, body.rect.y0), (60.0, 30.0), "{style}");
    }
}

#[test]
fn for_await_waits_at_its_head_in_every_round() {
    let trace = record("const list = [1, 2];\nfor await (const item of list) {\n  console.log(item);\n}");
    let waits = steps(&trace).filter(|at| matches!(at.step().event, Event::Await(_)));
    assert_eq!(waits.map(|at| at.line()).collect::<Vec<_>>(), [Some(2); 3]);
}
