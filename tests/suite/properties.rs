//! What holds for every run, tried on generated programs.

use std::collections::{HashMap, VecDeque};

use loopscope::program::{Host, Program};
use loopscope::text::Lang;
use loopscope::trace::*;

use crate::{RECORDER, generate, record, steps};

fn runs() -> impl Iterator<Item = (String, Trace)> {
    (0..120).map(|seed| {
        let (source, host) = (generate::program(seed), if seed % 3 == 0 { Host::Node } else { Host::Browser });
        let trace = RECORDER.record(&Program { host: Some(host), ..Program::new("main.js", &source) });
        assert!(matches!(trace.outcome, Some(Outcome::Finished { .. })), "{source}\n{:?}", trace.outcome);
        (source, trace)
    })
}

/// The state that following the events one by one gives.
#[derive(Default)]
struct Replay {
    stack: Vec<SiteId>,
    queues: HashMap<Queue, VecDeque<JobId>>,
    apis: Vec<WaitId>,
}

impl Replay {
    fn follow(&mut self, trace: &Trace, step: &Step, source: &str) {
        match step.event {
            Event::Call | Event::CallBuiltIn => self.stack.push(step.site.unwrap()),
            Event::Resume(call) => self.stack.push(trace.function_of(call)),
            Event::Return(_) | Event::Unwind | Event::Await(_) | Event::Yield(_) => assert!(self.stack.pop().is_some()),
            Event::HandOver(wait) => self.apis.push(wait),
            Event::Enqueue(job) => {
                self.apis.retain(|wait| trace.jobs[job].job.trigger != Trigger::Due(*wait));
                self.queues.entry(trace.jobs[job].job.source.queue()).or_default().push_back(job);
            }
            Event::Dequeue(job) => {
                assert!(self.stack.is_empty(), "a job starts while code is on the stack:\n{source}");
                let (from, queue) =
                    (trace.jobs[job].job.source, self.queues.get_mut(&trace.jobs[job].job.source.queue()).unwrap());
                let oldest = queue.iter().position(|other| trace.jobs[*other].job.source == from).unwrap();
                assert_eq!(queue.remove(oldest), Some(job), "not first in, first out:\n{source}");
            }
            _ => {}
        }
    }
}

#[test]
fn seeking_equals_stepping_and_queues_are_fifo() {
    for (source, trace) in runs() {
        let mut replay = Replay::default();
        for at in steps(&trace) {
            replay.follow(&trace, at.step(), &source);
            assert!(at.stack().map(|entry| trace.frames[entry.frame].site).eq(replay.stack.iter().rev().copied()));
            assert!(at.waits().eq(replay.apis.iter().copied()));
            for (queue, jobs) in &replay.queues {
                assert!(at.queue(*queue).eq(jobs.iter().copied()) && at.queue_len(*queue) == jobs.len());
            }
        }
    }
}

#[test]
fn code_runs_in_its_own_frame_and_every_call_finishes() {
    for (source, trace) in runs() {
        for at in steps(&trace).filter(|at| at.step().event == Event::Statement) {
            let (function, statement) =
                (&trace.sites[trace.frames[at.step().frame.unwrap()].site], &trace.sites[at.step().site.unwrap()]);
            assert!(
                matches!(function.kind, SiteKind::Script { .. })
                    || function.range().contains(&(statement.start as usize)),
                "{source}"
            );
        }
        if trace.outcome == Some(Outcome::Finished { status: 0 }) {
            assert_eq!(trace.seek(trace.last_step()).suspended().count(), 0, "{source}");
        }
    }
}

#[test]
fn every_chain_of_causes_ends_at_the_script() {
    for (source, trace) in runs() {
        for at in steps(&trace).skip(1) {
            assert!(
                matches!(trace.causes(at.index).take(10_000).last(), Some(Cause::Script(_))),
                "step {}:\n{source}",
                at.index
            );
        }
    }
}

#[test]
fn each_sentence_names_what_its_step_moves() {
    for (source, trace) in runs() {
        for (at, lang) in steps(&trace).flat_map(|at| Lang::ALL.map(|lang| (at, lang))) {
            let is_named = |frame: &FrameId| {
                !trace.is_script(trace.frames[*frame].site) && !trace.is_anonymous(trace.frames[*frame].site)
            };
            let subject = match at.step().event {
                Event::Call | Event::CallBuiltIn | Event::Resume(_) => {
                    at.step().frame.filter(is_named).map(|frame| trace.frame_label(frame))
                }
                Event::Return(_) | Event::Unwind | Event::Await(_) | Event::Yield(_) => {
                    at.left_frame().filter(is_named).map(|frame| trace.frame_label(frame))
                }
                Event::Enqueue(job) => Some(lang.lane_name(trace.lane_of(job))),
                Event::Settle { promise, .. } | Event::Unhandled(promise) => Some(trace.object_name(promise)),
                Event::Log => at
                    .printed()
                    .filter(|line| line.level == Level::Log)
                    .map(|line| snippet(&line.text, 200).chars().take(20).collect()),
                Event::Idle => Some(lang.duration(at.step().time_ns)),
                _ => None,
            };
            let sentence = lang.narrate(at);
            let is_in_its_language = sentence.contains(|c| ('가'..='힣').contains(&c)) == (lang == Lang::Ko);
            let may_end_in_code = matches!(
                at.step().event,
                Event::Statement | Event::Iteration(_) | Event::Branch(_) | Event::Dequeue(_)
            );
            let is_whole = (may_end_in_code || sentence.ends_with('.')) && !sentence.contains("  ");
            assert!(is_in_its_language && is_whole, "{sentence}\n{source}");
            assert!(
                subject.as_ref().is_none_or(|subject| sentence.contains(subject)),
                "{subject:?}: {sentence}\n{source}"
            );
        }
    }
}

#[test]
fn probes_change_no_output() {
    for source in (0..120).map(generate::program) {
        // The code of `eval` gets no probes.
        let unprobed = record(&format!("(0, eval)({})", serde_json::to_string(&source).unwrap()));
        assert_eq!(record(&source).stdout_lines(), unprobed.stdout_lines(), "{source}");
    }
}

#[test]
fn damaged_code_never_crashes_the_rewriter_or_the_lesson_loader() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut damage = |text: &str| {
        let [a, b, c] = [(); 3].map(|()| text.floor_char_boundary(random.usize(..text.len())));
        let short = |from: usize| text.floor_char_boundary(from + 6);
        format!("{}{}{}", &text[..a], &text[b..short(b)].repeat(c % 2), &text[if c % 3 == 0 { a } else { short(a) }..])
    };
    for seed in 0..300 {
        let mut program = Program::new(["main.js", "main.ts"][seed as usize % 2], &damage(&generate::program(seed)));
        program.limits.steps = 20_000;
        let trace = RECORDER.record(&program);
        assert!(!matches!(trace.outcome, Some(Outcome::Crashed { .. })), "{}", program.source);
        assert!(
            trace
                .console
                .iter()
                .all(|(_, line)| !line.text.contains("__ls$") && !line.text.starts_with("Uncaught SyntaxError")),
            "{}",
            program.source
        );
    }
    for file in loopscope::lesson::built_in() {
        let text = damage(&file.text);
        assert!(
            loopscope::lesson::Lesson::parse(&text)
                .map_or_else(|fault| fault.line > 0, |lesson| !lesson.pages.is_empty())
        );
    }
}
