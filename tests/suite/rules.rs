//! The rule that is given for two lines is true of them.

use std::collections::BTreeSet;

use loopscope::lesson::{self, Question, Quiz, line_steps};
use loopscope::program::{Action, Program};
use loopscope::simulator::{Certainty, Orders};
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
            Rule::OneTask => is_same_turn && (first.index..second.index).any(|step| trace.seek(step).depth() == 0),
            Rule::ExecutorAtOnce => is_same_turn && labels.contains(&"new Promise".into()),
            Rule::AsyncAtOnce => is_same_turn && first.stack().any(is_async),
            Rule::CalledAtOnce => {
                is_same_turn && first.stack().skip(1).any(|it| trace.frames[it.frame].activation.is_none())
            }
            Rule::RunToEnd => !is_same_turn && second.turn().work == Work::Script,
            Rule::Threads => trace.follow(first.index).trace.thread != trace.follow(second.index).trace.thread,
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
            let (ruling, pair) = (trace.ruling(earlier, later), [earlier, later].map(|step| trace.follow(step)));
            seen.insert(ruling.rule);
            let words = Lang::En.ruling(&trace, ruling, pair.map(|at| at.printed().unwrap().text.trim_end()));
            false_ones.extend(
                (!is_true(if ruling.rule == Rule::Threads { &trace } else { pair[0].trace }, pair, ruling))
                    .then(|| format!("{}: {:?}: {words}", file.id(), ruling.rule)),
            );
        }
    }
    assert!(false_ones.is_empty(), "{}", false_ones.join("\n"));
    assert!(seen.len() >= Rule::ALL.len() - 1, "{seen:?}");
}

#[test]
fn the_sheet_has_every_rule_with_an_example_that_shows_it() {
    let examples = loopscope::scene::rule_examples();
    assert_eq!(examples.iter().map(|example| example.rule).collect::<BTreeSet<_>>(), Rule::ALL.into());
    for example in examples {
        let source = format!("const log = console.log;\n{}", example.code);
        let files = [("logs-b.js".into(), "console.log('B');".into())].into();
        let program = Program { host: Some(example.host), files, ..Program::new("main.js", &source) };
        let (trace, orders) =
            (RECORDER.record(&program), loopscope::simulator::search_orders(&RECORDER, &program, || true));
        let steps: Vec<u32> = line_steps(&trace).collect();
        assert_eq!(trace.ruling(steps[0], steps[1]).rule, example.rule);
        assert_eq!(
            if orders.certainty() == Certainty::Guaranteed { trace.stdout_lines() } else { Vec::new() },
            example.prints,
            "{source}"
        );
    }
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
    let source = "onclick = () => console.log('click');
        setTimeout(() => { console.log('starts'); while (performance.now() < 500); console.log('ends'); }, 100);";
    let trace =
        RECORDER.record(&Program { actions: vec![Action::click("body", 300)], ..Program::new("main.js", source) });
    for (first, rule) in [("starts", Rule::NotDue), ("ends", Rule::RunToEnd)] {
        assert_eq!(trace.ruling(at_log(&trace, first).index, at_log(&trace, "click").index).rule, rule, "{first}");
    }
}

/// What is said of a built-in puzzle's own code or its solution after an edit.
fn told(id: &str, edit: impl Fn(&str, &str) -> String) -> String {
    let (_, lesson) = lesson::built_in_by_id(id).unwrap();
    let (question, trace) = (lesson.pages[0].question.as_ref().unwrap(), RECORDER.record(&lesson.program));
    let Some(Quiz::Fix(fix)) = Quiz::new(question, trace.seek(0), &Orders::default(), &RECORDER) else { panic!() };
    let Question::MakeItPrint { solution, .. } = question else { panic!() };
    let source = edit(&lesson.program.source, solution);
    let feedback = fix.judge(&RECORDER.record(&Program { source, ..lesson.program.clone() }));
    String::from(if feedback.is_right { "Right." } else { "" }) + &feedback.reason.get(Lang::En).to_string()
}

#[test]
fn a_fix_must_still_wait_and_keep_what_the_task_is_about() {
    let (each, kept) = ("for (const line of [3, 2, 1, 'lift-off'])", "clearInterval(setInterval(() => {}, 1000));");
    let waiting = format!("{each} {{ await new Promise((go) => setTimeout(go, 1000)); console.log(line); }}");
    assert!(told("the-launch", |_, _| waiting.clone()).contains("still in the code"));
    let in_turn = "[]; for (const item of items) if (await inStock(item)) found.push(item)";
    assert!(
        told("in-stock", |own, _| own.replace("items.filter(inStock)", in_turn))
            .starts_with("Right.It could be quicker")
    );
    assert!(
        told("the-lost-page", |_, solution| solution.replace(".ok", ".okay")).starts_with("It prints /menu failed")
    );
    for cheat in ["console.log(line);", "setTimeout(console.log, 0, line);"] {
        assert!(told("the-launch", |_, _| format!("{each} {cheat} {kept}")).contains("too soon"));
    }
    assert!(told("where-to-catch", |own, _| own.replace(".then", "// .then")).contains("still in the code"));
}

#[test]
fn a_guessed_delay_is_no_fix_but_any_way_of_waiting_is() {
    let guess = |own: &str, _: &str| own.replace("run(\"dry\", 200,", "setTimeout(run, 301, 'dry', 200,");
    assert!(told("wash-then-dry", guess).contains("nothing makes dry starts wait for wash ends"));
    let promised = "new Promise((go) => run('wash', 300, go)).then(() => run('dry', 200, () => console.log('fold')));";
    assert_eq!(told("wash-then-dry", |own, _| own.split("run(\"wash").next().unwrap().to_owned() + promised), "Right.");
    for waiting in
        ["await pizza; await juice;", "await juice; await pizza;", "await Promise.allSettled([juice, pizza]);"]
    {
        assert_eq!(
            told("ordering-together", |_, it| it.replace("await Promise.all([pizza, juice]);", waiting)),
            "Right."
        );
    }
}

#[test]
fn a_wrong_fix_is_told_what_came_too_early_or_which_line_failed() {
    let hasty = told("ordering-together", |own, _| own.replace("await order", "order"));
    assert!(hasty.starts_with("enjoy is printed before juice served"), "{hasty}");
    let mistyped = told("the-bakery", |_, solution| solution.replace("return step", "return stpe"));
    assert_eq!(mistyped, "Line 12 fails with an error: ReferenceError: stpe is not defined");
    assert!(told("ordering-together", |_, it| it.replace("[pizza, juice]", "pizza, juice")).contains("not iterable"));
}
