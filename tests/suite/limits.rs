//! Programs that do not end, or that try to get out.

use loopscope::program::{Host, Limits, Program};
use loopscope::trace::{Limit, Outcome};

use crate::{RECORDER, record};

const SMALL: Limits =
    Limits { steps: 30_000, detail: u32::MAX, wall_ms: 60_000, memory_mb: 400, console_bytes: 20_000, late_tasks: 50 };

/// The run must stop for that reason, and keep what it printed first.
fn check(source: &str, limits: Limits, limit: Limit) {
    let trace =
        RECORDER.record(&Program { limits, ..Program::new("main.js", &format!("console.log('kept');\n{source}")) });
    assert_eq!(trace.outcome, Some(Outcome::Stopped(limit)), "{source}");
    assert_eq!(trace.stdout_lines()[0], "kept");
}

#[test]
fn endless_programs_are_told_apart() {
    check("while (true) { try { continue; } finally {} }", SMALL, Limit::EndlessLoop);
    check("setTimeout(async () => { try { for (;;); } catch {} })", SMALL, Limit::EndlessLoop);
    check("for (const all = []; ; ) all.push(1, 2, 3, 4);", SMALL, Limit::EndlessGrowth);
    check("for (let text = ''; ; ) text += 'more';", SMALL, Limit::EndlessGrowth);
    check("const all = Array(1e5).fill(0); for (;;);", SMALL, Limit::EndlessLoop);
    check("(function again() { Promise.resolve().then(again); })()", SMALL, Limit::EndlessMicrotasks);
    check("(async () => { while (true) await 0; })()", SMALL, Limit::EndlessMicrotasks);
    check("(function two() { setTimeout(two); setTimeout(two); })()", SMALL, Limit::EndlessTasks);
    check("setInterval(() => {}, 1000)", SMALL, Limit::NeverEnds);
    check("for (;;) console.log('x'.repeat(99))", SMALL, Limit::Console);
}

#[test]
fn the_worker_can_die_and_the_next_run_works() {
    check("/(a+)+$/.test('a'.repeat(60) + 'b')", Limits { wall_ms: 300, ..SMALL }, Limit::Stuck);
    check("const all = []; for (;;) all.push(new Array(1e6).fill(0.5));", SMALL, Limit::Memory);
    assert_eq!(record(&"(".repeat(2_000_000)).outcome, Some(Outcome::Stopped(Limit::Nesting)));
    // The parser tries each `<` as a type's bracket and as an operator, which doubles its memory at each level.
    let ambiguous = Program { limits: SMALL, ..Program::new("main.ts", &"a<({[k<(".repeat(40)) };
    assert_eq!(RECORDER.record(&ambiguous).outcome, Some(Outcome::Stopped(Limit::Memory)));
    assert_eq!(record(&" ".repeat(3 << 20)).outcome, Some(Outcome::Stopped(Limit::SourceSize)));
    assert_eq!(record("console.log(1)").stdout_lines(), ["1"]);
}

#[test]
fn threads_sockets_and_buffers_have_limits() {
    let roomy = Limits { steps: 3_000_000, memory_mb: 2_048, ..SMALL };
    let in_worker = |code: &str| format!("new (require('worker_threads').Worker)({code:?}, {{ eval: true }});");
    check("for (;;) new Worker('data:,')", roomy, Limit::Workers);
    check(&in_worker("for (;;);"), SMALL, Limit::EndlessLoop);
    check("process; Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)", SMALL, Limit::Deadlock);
    let flood = "const chunk = Buffer.alloc(1 << 24), sink = new (require('stream').Writable)({ write() {} });";
    check(&format!("{flood} for (;;) sink.write(chunk);"), roomy, Limit::Buffered);
}

#[test]
fn stopping_keeps_the_steps_so_far() {
    let (sender, progress) = std::sync::mpsc::channel();
    let recording = RECORDER.start(&Program::new("main.js", "for (;;);"), move || _ = sender.send(()));
    progress.iter().find(|()| recording.trace().steps.len() > 100);
    recording.stop();
    progress.iter().find(|()| recording.trace().outcome.is_some());
    assert_eq!(recording.trace().outcome, Some(Outcome::Stopped(Limit::Cancelled)));
    assert!(recording.trace().steps.len() > 100);
}

#[test]
fn a_program_reaches_no_real_file_or_socket() {
    let folder = tempfile::tempdir().unwrap();
    let (secret, planted) = (folder.path().join("secret.mjs"), folder.path().join("planted"));
    std::fs::write(&secret, "console.log('leaked');").unwrap();
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let port = listener.local_addr().unwrap().port();
    let attempts = [
        format!("require('net').connect({port}, '127.0.0.1').on('error', () => {{}})"),
        format!("require('http').get('http://127.0.0.1:{port}/')"),
        format!("require('http').createServer().listen({port}, '127.0.0.1').on('error', () => console.log('leaked'))"),
        format!("new WebSocket('ws://127.0.0.1:{port}/'); new EventSource('http://127.0.0.1:{port}/')"),
        format!("new (require('worker_threads').Worker)({secret:?})"),
        format!("new Worker({secret:?}); new Worker('file://' + {secret:?})"),
        format!(
            "new (require('worker_threads').Worker)(`require('fs').createReadStream({secret:?}).pipe(process.stdout)`, {{ eval: true }})"
        ),
        format!("new Worker(URL.createObjectURL(new Blob([`importScripts({secret:?})`])))"),
        format!("console.log(await (await (await import('fs/promises')).open({secret:?})).readFile('utf8'))"),
        format!("await import({secret:?})"),
        format!("import {secret:?};"),
        format!("require({secret:?})"),
        format!("console.log(require('fs').readFileSync({secret:?}, 'utf8'))"),
        format!(
            "require('fs').mkdirSync({:?}, {{ recursive: true }}); require('fs').writeFileSync({planted:?}, 'x')",
            folder.path()
        ),
        format!("require('child_process').execSync('touch ' + {planted:?})"),
        format!("await fetch('http://{}/')", listener.local_addr().unwrap()),
    ];
    for (source, host) in attempts.iter().flat_map(|source| [(source, Host::Node), (source, Host::Browser)]) {
        let trace = RECORDER.record(&Program { host: Some(host), ..Program::new("main.js", source) });
        assert!(trace.console.iter().all(|(_, line)| !line.text.contains("leaked")), "{source}");
    }
    assert!(!planted.exists() && listener.accept().is_err());
}
