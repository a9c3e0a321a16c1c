//! The rule that is given for two lines is true of them.

use std::collections::BTreeSet;

use loopscope::lesson::{self, Question, Quiz, Verdict, line_steps};
use loopscope::program::Program;
use loopscope::simulator::Orders;
use loopscope::text::Lang;
use loopscope::trace::*;

use crate::{RECORDER, at_log, record};

/// Checks a ruling against what the diagram shows at its moment.
fn is_true(trace: &Trace, [first, second]: [Snapshot; 2], Ruling { rule, moment, held, is_indirect }: Ruling) -> bool {
    let is_same_turn = first.turn().from == second.turn().from;
    let labels: Vec<String> = first.stack().map(|entry| trace.frame_label(entry.frame)).collect();
    let Some(held) = held else {
        let is_async = |entry: StackEntry| {
            matches!(trace.sites[trace.frames[entry.frame].site].kind, SiteKind::Function { is_async: true, .. })
        };
        return match rule {
            Rule::InOrder => is_same_turn,
            Rule::ExecutorAtOnce => is_same_turn && labels.contains(&"new Promise".into()),
            Rule::AsyncAtOnce => is_same_turn && first.stack().any(is_async),
            Rule::CalledAtOnce => {
                is_same_turn && first.stack().skip(1).any(|it| trace.frames[it.frame].activation.is_none())
            }
            Rule::RunToEnd => !is_same_turn && second.turn().work == Work::Script,
            _ => false,
        };
    };
    let (before, own, life) = (trace.seek(first.turn().from.saturating_sub(1)), first.turn().job, &trace.jobs[held]);
    let place = |job: Option<JobId>, queue: Queue| before.queue(queue).position(|queued| Some(queued) == job);
    let waits_in = |queue: Queue| place(Some(held), queue).is_some();
    let is_task = waits_in(Queue::Tasks) || waits_in(Queue::Frames);
    let is_new = life.job.card.is_none_or(|card| {
        trace.cards[card].made_at >= first.turn().from || own.is_some_and(|own| trace.jobs[own].job.card == Some(card))
    });
    let holds = match rule {
        Rule::RunToEnd => {
            first.turn().work == Work::Script || is_new || (first.turn().from..first.index).contains(&life.queued_at)
        }
        Rule::AwaitYields => {
            (moment..=first.index).any(|step| Some(trace.step(step).event) == life.job.card.map(Event::Await))
        }
        Rule::MicrotasksFirst => {
            matches!(first.turn().work, Work::Microtask | Work::Tick) && (is_task || life.dequeued_at < Some(moment))
        }
        Rule::TicksFirst => first.turn().work == Work::Tick && waits_in(Queue::Microtasks),
        Rule::MicrotasksRunDry => first.turn().work == Work::Microtask && waits_in(Queue::Ticks),
        Rule::FirstInFirstOut => {
            Queue::ALL.iter().any(|queue| place(own, *queue).zip(place(Some(held), *queue)).is_some_and(|(a, b)| a < b))
        }
        Rule::OneTask => own == Some(held),
        Rule::WaitsOnPromise => {
            trace.promise_behind(held).is_some_and(|it| before.promise_state(it) == PromiseState::Pending)
        }
        Rule::NotDue => {
            matches!(life.job.source, Source::User | Source::Message)
                || before.waits().any(|wait| Some(trace.waits[wait].card) == life.job.card)
        }
        Rule::Phases => {
            first.turn().work == Work::Task && own.map(|own| trace.lane_of(own)) != Some(trace.lane_of(held))
        }
        Rule::BrowserPicks => is_task && own.is_some_and(|own| trace.jobs[own].job.source != life.job.source),
        _ => false,
    };
    holds && !is_same_turn && moment <= first.index && (second.turn().job == Some(held)) != is_indirect
}

#[test]
fn the_rule_for_every_pair_of_lines_in_every_lesson_is_true_of_it() {
    let (mut seen, mut false_ones) = (BTreeSet::new(), Vec::new());
    for file in lesson::built_in() {
        let trace = RECORDER.record(&file.lesson.as_ref().unwrap().program);
        let steps: Vec<u32> = line_steps(&trace).take(12).collect();
        for (earlier, later) in steps.iter().flat_map(|a| steps.iter().filter(move |b| a < b).map(move |b| (*a, *b))) {
            let (ruling, pair) = (trace.ruling(earlier, later), [earlier, later].map(|step| trace.seek(step)));
            seen.insert(ruling.rule);
            let words = Lang::En.ruling(&trace, ruling, pair.map(|at| at.printed().unwrap().text.trim_end()));
            false_ones
                .extend((!is_true(&trace, pair, ruling)).then(|| format!("{}: {:?}: {words}", file.id(), ruling.rule)));
        }
    }
    assert!(false_ones.is_empty(), "{}", false_ones.join("\n"));
    assert!(seen.len() >= Rule::ALL.len() - 1, "{seen:?}");
}

#[test]
fn each_rule_is_taught_by_one_lesson() {
    let mut taught: Vec<Rule> =
        lesson::built_in().iter().flat_map(|file| file.lesson.as_ref().unwrap().teaches.clone()).collect();
    taught.sort();
    assert_eq!(taught, Rule::ALL);
}

#[test]
fn the_usual_mistakes_get_their_own_rules() {
    let trace = record(
        "setTimeout(() => console.log('late'), 50);
        setTimeout(() => console.log('timer'));
        new Promise((resolve) => resolve(console.log('executor'))).then(() => console.log('first')).then(() => console.log('second'));
        (async () => { console.log('async'); await 0; console.log('resumed'); })();
        console.log('end');",
    );
    for (first, second, rule) in [
        ("executor", "async", Rule::ExecutorAtOnce),
        ("async", "end", Rule::AsyncAtOnce),
        ("end", "timer", Rule::RunToEnd),
        ("end", "resumed", Rule::AwaitYields),
        ("first", "resumed", Rule::FirstInFirstOut),
        ("first", "second", Rule::WaitsOnPromise),
        ("second", "timer", Rule::MicrotasksFirst),
        ("timer", "late", Rule::NotDue),
    ] {
        assert_eq!(
            trace.ruling(at_log(&trace, first).index, at_log(&trace, second).index).rule,
            rule,
            "{first}, {second}"
        );
    }
}

#[test]
fn work_from_outside_waits_for_its_time_and_then_for_the_stack() {
    for (id, first, second, rule) in [
        ("a-second-thread", "still free", "fib(40) = 102334155", Rule::NotDue),
        ("blocked-page", "work starts", "click", Rule::NotDue),
        ("blocked-page", "work ends", "click", Rule::RunToEnd),
    ] {
        let file = lesson::built_in().iter().find(|file| file.id() == id).unwrap();
        let trace = RECORDER.record(&file.lesson.as_ref().unwrap().program);
        assert_eq!(trace.ruling(at_log(&trace, first).index, at_log(&trace, second).index).rule, rule, "{first}");
    }
}

#[test]
fn a_fix_must_still_wait() {
    let lesson = lesson::built_in().iter().find(|file| file.id() == "the-launch").unwrap().lesson.as_ref().unwrap();
    let question = lesson.pages[0].question.as_ref().unwrap();
    let quiz = Quiz::new(question, &RECORDER.record(&lesson.program), 0, &Orders::default(), &RECORDER).unwrap();
    let is_right = |source: &str| {
        quiz.judge(&[], &RECORDER.record(&Program { source: source.into(), ..lesson.program.clone() }))
            == Verdict::Right
    };
    let Question::MakeItPrint { solution, .. } = question else { panic!() };
    let lines = "for (const line of [3, 2, 1, 'lift-off'])";
    assert!(is_right(solution));
    assert!(is_right(&format!("{lines} {{ await new Promise((go) => setTimeout(go, 1000)); console.log(line); }}")));
    assert!(
        !is_right(&format!("{lines} console.log(line);"))
            && !is_right(&format!("{lines} setTimeout(console.log, 0, line);"))
    );
}
