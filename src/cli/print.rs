//! `run`, `trace` and `orders`.

use std::io::{self, BufWriter, Write};
use std::time::Instant;

use serde::Serialize;
use serde_json::json;

use super::{Failure, Session};
use crate::program::Program;
use crate::simulator::{Certainty, search_orders};
use crate::text::{Lang, slug};
use crate::tr;
use crate::trace::{Id, Level, NoticeKind, Outcome, Queue, Snapshot};

/// Each list in a step's JSON is cut here, or a long queue would make the output quadratic.
const MOST_LISTED: usize = 1_000;

pub fn console(session: &Session, program: &Program, stats: bool) -> Result<u8, Failure> {
    session.recorder.warm_up();
    let started = Instant::now();
    let trace = session.recorder.record(program);
    let elapsed = started.elapsed();
    let mut out = BufWriter::new(io::stdout().lock());
    for (_, line) in &trace.console {
        if line.level == Level::Log {
            out.write_all(line.text.as_bytes())?;
        } else {
            out.flush()?;
            io::stderr().write_all(line.text.as_bytes())?;
        }
    }
    out.flush()?;
    for (_, notice) in &trace.notices {
        eprintln!("{}: {}", program.name, session.lang.notice(&trace, notice));
    }
    if trace.notices.iter().any(|(_, notice)| notice.kind == NoticeKind::Outside) {
        eprintln!("{}", tr!(session.lang, "folder-hint"));
    }
    if stats {
        eprintln!("steps={} ms={:.2}", trace.steps.len(), elapsed.as_secs_f64() * 1e3);
    }
    session.conclude(&trace)
}

#[derive(Serialize)]
struct StepLine<'t> {
    step: u32,
    time_ms: f64,
    thread: usize,
    file: Option<String>,
    line: Option<u32>,
    say: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    log: Option<&'t str>,
    stack: Vec<StackLine>,
    ticks: Vec<String>,
    microtasks: Vec<String>,
    tasks: Vec<String>,
    frames: Vec<String>,
    web_apis: Vec<String>,
    suspended: Vec<String>,
}

#[derive(Serialize)]
struct StackLine {
    name: String,
    file: Option<String>,
    line: Option<u32>,
}

pub fn steps(session: &Session, program: &Program) -> Result<u8, Failure> {
    let trace = session.recorder.record(program);
    let mut out = BufWriter::new(io::stdout().lock());
    let has_run = trace.steps.len() > 2 || trace.is_finished();
    for step in (0..=trace.last_step()).filter(|_| has_run) {
        serde_json::to_writer(&mut out, &step_line(trace.follow(step), session.lang)).map_err(io::Error::from)?;
        writeln!(out)?;
    }
    out.flush()?;
    session.conclude(&trace)
}

fn step_line(at: Snapshot, lang: Lang) -> StepLine {
    let trace = at.trace;
    let file_of = |site| trace.program.file_name(trace.place_of(site).file);
    let queue = |queue: Queue| at.queue(queue).take(MOST_LISTED).map(|job| lang.job_title(trace, job)).collect();
    let mut stack: Vec<StackLine> = at
        .stack()
        .take(MOST_LISTED)
        .map(|entry| {
            let site = entry.site.filter(|_| trace.frames[entry.frame].activation.is_some());
            StackLine {
                name: trace.frame_label(entry.frame),
                file: site.map(file_of),
                line: site.map(|site| trace.line_of(site)),
            }
        })
        .collect();
    stack.reverse();
    StepLine {
        step: at.index,
        time_ms: (at.time_ms() * 1e3).round() / 1e3,
        thread: trace.thread.index(),
        file: at.site().map(file_of),
        line: at.line(),
        say: lang.narrate(at),
        log: at
            .printed()
            .filter(|line| line.level == Level::Log)
            .map(|line| line.text.strip_suffix('\n').unwrap_or(&line.text)),
        stack,
        ticks: queue(Queue::Ticks),
        microtasks: queue(Queue::Microtasks),
        tasks: queue(Queue::Tasks),
        frames: queue(Queue::Frames),
        web_apis: at.waits().take(MOST_LISTED).map(|wait| lang.card_title(trace, trace.wait_card(wait))).collect(),
        suspended: at.suspended().take(MOST_LISTED).map(|suspension| trace.frame_label(suspension.frame)).collect(),
    }
}

pub fn orders(session: &Session, program: &Program, as_json: bool) -> Result<u8, Failure> {
    let (lang, mut out) = (session.lang, io::stdout().lock());
    let trace = session.recorder.record(program);
    if matches!(trace.outcome, Some(Outcome::SyntaxError { .. })) {
        return session.conclude(&trace);
    }
    let found = search_orders(&session.recorder, program, || true);
    if as_json {
        let orders: Vec<_> =
            found.orders.iter().map(|order| json!({ "lines": order.lines, "choices": order.choices })).collect();
        let (complete, verdict) = (found.complete, found.certainty());
        let (guaranteed, reason) = (verdict == Certainty::Guaranteed, lang.orders_reason(&trace, &found));
        let answer = json!({
            "complete": complete, "guaranteed": guaranteed, "verdict": slug(verdict), "reason": reason, "orders": orders,
        });
        writeln!(out, "{answer}")?;
    } else {
        writeln!(out, "{}. {}", lang.orders_heading(&found), lang.orders_reason(&trace, &found))?;
        for (number, order) in (1..).zip(&found.orders) {
            let pins = (!order.choices.is_empty())
                .then(|| format!("  choices: {}", ron::to_string(&order.choices).unwrap_or_default()));
            writeln!(out, "\n{}{}", tr!(lang, "order-heading", number = number), pins.unwrap_or_default())?;
            for (index, line) in order.lines.iter().enumerate() {
                writeln!(out, "{} {line}", if found.can_move(index) { '*' } else { ' ' })?;
            }
        }
    }
    session.conclude(&trace).map(|_| 0)
}
