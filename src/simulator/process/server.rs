//! The runner process: one thread runs programs, one watches it, and one waits for the parent to go.

use std::io::{self, BufRead};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};
use std::{process, thread};

use boa_engine::Context;

use super::Request;
use crate::program::{Host, Limits, Program};
use crate::simulator::browser::Browser;
use crate::simulator::node::Node;
use crate::simulator::observe;
use crate::simulator::run::{Outbox, Run};
use crate::simulator::runtime::{self, EventLoop, STACK_BYTES};
use crate::simulator::stop::outcome_of;
use crate::trace::{Limit, Outcome};

const WATCH_INTERVAL: Duration = Duration::from_millis(10);
/// How long the engine gets to notice that its time is up.
const GRACE: Duration = Duration::from_millis(700);
/// A larger runner ends, since a new one is ready sooner than it could tidy up, and holds less.
const MOST_MB_TO_REUSE: usize = 100;

pub fn serve() -> ! {
    let outbox = Outbox::new(Box::new(io::stdout()));
    let (requests, inbox) = mpsc::channel();
    let (watch, runs) = mpsc::channel();
    let for_watchdog = outbox.clone();
    thread::spawn(move || watchdog(&runs, &for_watchdog));
    let started = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        let _ = catch_unwind(AssertUnwindSafe(|| run_requests(&inbox, &watch, &outbox)));
        process::exit(1);
    });
    for line in io::stdin().lock().lines().map_while(Result::ok).take_while(|_| started.is_ok()) {
        if let Ok(request) = serde_json::from_str::<Request>(&line) {
            let _ = requests.send(request);
        }
    }
    process::exit(0)
}

fn run_requests(inbox: &Receiver<Request>, watch: &Sender<Option<Limits>>, outbox: &Outbox) {
    loop {
        let mut context = runtime::new_context().expect("the realm can be built");
        outbox.announce_ready();
        let Ok(request) = inbox.recv() else { return };
        let _ = watch.send(Some(request.limits));
        let outcome = run_one(request, &mut context, outbox);
        let _ = watch.send(None);
        outbox.end_run(outcome);
        if used_mb() > MOST_MB_TO_REUSE {
            process::exit(0);
        }
        observe::finish();
        drop(context);
        boa_gc::force_collect();
    }
}

fn run_one(Request { program, limits, purpose, memos }: Request, context: &mut Context, outbox: &Outbox) -> Outcome {
    outcome_of(|| {
        let host = runtime::detect_host(&program);
        let event_loop: &dyn EventLoop = if host == Host::Node { &Node } else { &Browser };
        let mut run = Run::new(Program { limits, ..program }, host, purpose, outbox);
        run.memos = memos;
        runtime::run(run, event_loop, context)
    })
}

fn used_mb() -> usize {
    memory_stats::memory_stats().map_or(0, |usage| usage.physical_mem >> 20)
}

/// Sends steps while the engine is busy, and ends the process if the engine is beyond stopping itself.
fn watchdog(runs: &Receiver<Option<Limits>>, outbox: &Outbox) {
    while let Ok(message) = runs.recv() {
        let Some(limits) = message else { continue };
        let deadline = Instant::now() + Duration::from_millis(limits.wall_ms.into());
        while let Err(RecvTimeoutError::Timeout) = runs.recv_timeout(WATCH_INTERVAL) {
            outbox.flush();
            if Instant::now() > deadline {
                outbox.call_time();
            }
            if used_mb() > limits.memory_mb as usize {
                outbox.end_process(Outcome::Stopped(Limit::Memory));
            } else if Instant::now() > deadline + GRACE {
                outbox.end_process(Outcome::Stopped(Limit::Stuck));
            }
        }
    }
}
