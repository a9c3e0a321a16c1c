//! Workers, the pool, servers and streams, as the trace and the diagram have them.

use std::path::Path;

use loopscope::files::open_program;
use loopscope::program::{Arrival, ArrivalKind, Program};
use loopscope::scene::{Diagram, LESSON_AREA, Layout, Look, Panel, Part, Poster, Rect, Theme, View, Zone};
use loopscope::simulator::{Certainty, search_orders};
use loopscope::text::Lang;
use loopscope::trace::*;

use crate::scenes::{assert_tidy, texts};
use crate::{RECORDER, ROOT, at_log, record};

const VIEW: View = View::new(&Theme::DARK, Lang::En);
const PREAMBLE: &str = "const { Worker, isMainThread, parentPort, workerData } = require('worker_threads');\n";

fn request(text: &str, at_ms: u32) -> Arrival {
    Arrival { at_ms, kind: ArrivalKind::Request, text: text.into() }
}

/// With less to compute, and with requests if it has a server.
fn example(name: &str) -> Trace {
    let mut program = open_program(&Path::new(ROOT).join("examples/threads").join(name)).unwrap();
    program.source = program.source.replace("(40)", "(39)");
    program.limits.detail = 2_000;
    if program.source.contains("createServer") {
        program.arrivals = vec![request("/report", 100), request("get /health", 150)];
    }
    RECORDER.record(&program)
}

fn tiles_in(zone: Zone, at: Snapshot) -> Vec<(String, Look)> {
    let scene = Diagram::fitted(at.run, &Part::used_by(at.run), LESSON_AREA).scene(at, VIEW);
    scene.tiles.into_iter().filter(|tile| tile.zone == zone).map(|tile| (tile.note, tile.look)).collect()
}

#[test]
fn a_worker_computes_on_its_own_stack_while_the_main_thread_is_free() {
    let trace = example("worker.js");
    let at = at_log(&trace, "the main thread is free");
    let worker = at.in_thread(trace.workers[0].thread);
    assert_eq!(worker.stack().last().map(|entry| worker.trace.frame_label(entry.frame)).unwrap(), "compute");
    assert_eq!((at.blocked_ns(), trace.findings()), (None, Vec::new()));
    let words = texts(&Diagram::fitted(&trace, &Part::used_by(&trace), LESSON_AREA).scene(at, VIEW));
    assert!(words.contains(&"fib(39)".into()), "{words:?}");
    assert_eq!(Spans::of(&trace).letters.len(), 2);
}

#[test]
fn each_step_is_one_threads_and_all_agree_on_the_time() {
    let trace = example("worker.js");
    for step in 1..=trace.last_step() {
        let threads = || trace.threads().filter(|thread| step <= thread.last_step());
        let actors: Vec<_> =
            threads().filter(|it| it.step(step).event != Event::Elsewhere).map(|it| it.thread).collect();
        assert_eq!(actors, [trace.actor(step)]);
        assert!(threads().all(|thread| thread.step(step).time_ns == trace.step(step).time_ns));
    }
    let events =
        |trace: &Trace| (0..=trace.last_step()).map(|step| trace.follow(step).step().event).collect::<Vec<_>>();
    assert_eq!(events(&trace), events(&example("worker.js")));
}

#[test]
fn a_message_waits_in_the_queue_of_a_blocked_thread() {
    let trace = record(&format!(
        "{PREAMBLE}if (isMainThread) {{ new Worker(__filename).on('message', function heard() {{}});
        for (const end = Date.now() + 200; Date.now() < end; ); console.log('free'); }} else parentPort.postMessage(1);"
    ));
    let at = at_log(&trace, "free");
    let waiting: Vec<_> = at.queue(Queue::Tasks).map(|job| Lang::En.job_title(&trace, job)).collect();
    assert_eq!(waiting, ["heard", "exit main.js"]);
}

#[test]
fn two_workers_race_but_one_workers_messages_do_not() {
    let orders = |workers: &str| {
        let source = format!(
            "{PREAMBLE}if (isMainThread) for (const workerData of {workers}) new Worker(__filename, {{ workerData }}).on('message', console.log);
            else for (const n of [1, 2]) parentPort.postMessage(workerData + n);"
        );
        search_orders(&RECORDER, &Program::new("main.js", &source), || true)
    };
    assert_eq!(orders("'a'").certainty(), Certainty::Guaranteed);
    let raced = orders("'ab'").orders;
    let place = |lines: &[String], line: &str| lines.iter().position(|it| it == line).unwrap();
    assert!(raced.iter().any(|order| order.lines[0] == "b1"));
    assert!(raced.iter().all(|order| place(&order.lines, "a1") < place(&order.lines, "a2")));
}

#[test]
fn code_that_is_put_together_for_a_worker_costs_time_too() {
    let trace = record(
        "function job() { let sum = 0; for (let i = 0; i < 2e8; i++) sum += i; postMessage('done'); }
        new Worker(URL.createObjectURL(new Blob([`(${job})()`]))).onmessage = ({ data }) => console.log(data);
        setTimeout(() => console.log('timer'), 50);",
    );
    assert_eq!(trace.stdout_lines(), ["timer", "done"]);
}

#[test]
fn six_hashes_take_four_seats_and_then_two() {
    let trace = example("six-hashes.js");
    let at = at_log(&trace, "a timer needs no thread");
    assert_eq!([Zone::Pool, Zone::PoolLine].map(|zone| tiles_in(zone, at).len()), [4, 2]);
    let at = at_log(&trace, "hash 4");
    assert_eq!([Zone::Pool, Zone::PoolLine].map(|zone| tiles_in(zone, at).len()), [2, 0]);
    assert_eq!(Spans::of(&trace).pool.iter().map(Vec::len).collect::<Vec<_>>(), [2, 2, 1, 1]);
}

#[test]
fn work_that_waited_for_a_seat_cannot_finish_first() {
    let orders = |seats: u32| {
        let source = format!(
            "process.env.UV_THREADPOOL_SIZE = {seats};
            for (const n of [1, 2]) require('crypto').pbkdf2('a', 'b', 20000, 8, 'sha512', () => console.log('hash'));
            require('fs').stat('.', () => console.log('file'));"
        );
        let found = search_orders(&RECORDER, &Program::new("main.js", &source), || true);
        found.orders.into_iter().map(|order| order.lines.join(" ")).collect::<Vec<_>>()
    };
    assert_eq!(orders(1), ["hash hash file"]);
    assert_eq!(orders(2), ["hash hash file", "hash file hash"]);
    assert_eq!(orders(3), ["file hash hash"]);
}

#[test]
fn a_slow_handler_holds_up_a_health_check() {
    let trace = example("slow-handler.js");
    let [report, health] = trace.exchanges[..] else { panic!("{:?}", trace.exchanges) };
    assert_eq!((trace.texts[health.label].as_str(), health.arrived_ns), ("GET /health", 150 * NS_PER_MS));
    assert!(trace.step(health.step).time_ns >= report.answer.unwrap().0.max(300 * NS_PER_MS));
    assert_eq!((health.answer.unwrap().1, &trace.outcome), (200, &Some(Outcome::Listening)));
}

#[test]
fn a_request_is_understood_however_it_is_typed() {
    for typed in ["GET /a?b", " get  a?b ", "/a?b", "http://localhost:3000/a?b"] {
        assert_eq!(request(typed, 0).tidy_text(), "GET /a?b");
    }
    assert_eq!(request(r#"post /a {"url": "http://b/c"}"#, 0).tidy_text(), r#"POST /a {"url": "http://b/c"}"#);
}

#[test]
fn a_request_with_no_server_is_noticed() {
    let trace = RECORDER.record(&Program { arrivals: vec![request("/", 5)], ..Program::new("main.cjs", "") });
    assert_eq!(trace.notices[0].1, Notice { kind: NoticeKind::NoServer, subject: "GET /".into() });
}

#[test]
fn a_slow_writer_fills_both_buffers() {
    let trace = example("backpressure.js");
    let idle = trace.turns.iter().filter(|turn| turn.work == Work::Idle).nth(1).unwrap();
    let full = |note: &str| (note.to_string(), Look::Full);
    assert_eq!(tiles_in(Zone::Streams, trace.seek(idle.from)), [full("full · 4 of 4"), full("full · 3 of 3")]);
}

#[test]
fn a_callback_has_left_before_the_library_calls_it_again() {
    let trace = record(
        "let n = 0; new (require('stream').Readable)({ read() { this.push(n++ < 3 ? 'a' : null); } }).resume();",
    );
    let reads = |at: Snapshot| at.stack().filter(|entry| trace.frame_label(entry.frame) == "read").count();
    assert_eq!(crate::steps(&trace).map(reads).max(), Some(1));
}

#[test]
fn every_step_of_the_examples_is_tidy_and_has_words() {
    let many = record(&format!(
        "{PREAMBLE}if (isMainThread) for (let i = 0; i < 7; i++) new Worker(__filename); else console.log(await0());
        async function await0() {{ await 0; }}"
    ));
    for trace in
        ["worker.js", "six-hashes.js", "slow-handler.js", "backpressure.js"].map(example).into_iter().chain([many])
    {
        let parts = Part::used_by(&trace);
        let diagrams = [LESSON_AREA, Rect::default()].map(|area| Diagram::fitted(&trace, &parts, area));
        let poster = Poster::new(&trace, Layout::Column, &Panel::ALL, &parts, None);
        for (step, lang) in
            trace.stops_in(Granularity::Event, 0..u32::MAX).into_iter().zip(Lang::ALL.into_iter().cycle())
        {
            let (at, view) = (trace.follow(step), View { lang, ..VIEW });
            assert!(!lang.narrate(at).is_empty() && at.step().event != Event::Elsewhere);
            for diagram in &diagrams {
                assert_tidy(&diagram.scene(at, view), diagram.area(), &format!("{} step {step}", trace.program.name));
            }
            assert!(!texts(&poster.scene(&trace, step, view, None)).is_empty());
        }
    }
}

#[test]
fn a_time_between_two_tasks_is_the_loops_wait() {
    let trace = example("six-hashes.js");
    let event = |ms| trace.step(trace.step_during(ms * NS_PER_MS)).event;
    assert!(event(33) == Event::Idle && trace.step_during(20 * NS_PER_MS) == trace.step_before(20 * NS_PER_MS));
}

#[test]
fn a_chunk_that_is_being_written_counts_in_the_buffer() {
    let trace = example("backpressure.js");
    assert_eq!(tiles_in(Zone::Streams, at_log(&trace, "writing 4"))[1].0, "1 of 3");
}
