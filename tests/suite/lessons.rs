//! The course, and the checker that keeps it true.

use loopscope::lesson::{self, FaultKind, Lesson, Moment, Question, Quiz, Strictness, Verdict};
use loopscope::simulator::search_orders;
use loopscope::text::Lang;

use crate::{RECORDER, at_log, record, steps};

/// The complete example in the docs.
fn example() -> &'static str {
    include_str!("../../docs/lessons.md").split("```ron\n").nth(1).unwrap().split("```").next().unwrap()
}

fn faults(text: &str, strictness: Strictness) -> Vec<(usize, FaultKind)> {
    let faults = Lesson::parse(text)
        .map_or_else(|fault| vec![fault], |lesson| lesson::check(&lesson, text, strictness, &RECORDER));
    faults.into_iter().map(|fault| (fault.line, fault.kind)).collect()
}

#[test]
fn every_built_in_lesson_is_true() {
    for file in lesson::built_in() {
        assert_eq!(faults(&file.text, Strictness::BothLanguages), [], "{}", file.path.display());
    }
    let puzzles = lesson::built_in().iter().filter(|file| file.lesson.as_ref().unwrap().practice).count();
    assert!(puzzles >= 40 && lesson::built_in().len() - puzzles >= 30);
}

#[test]
fn the_checker_finds_each_kind_of_fault_at_its_line() {
    let broken = |from: &str, to: &str| faults(&example().replace(from, to), Strictness::BothLanguages);
    let line = example().lines().position(|line| line.contains("Logged")).unwrap() + 1;
    assert_eq!(faults(example(), Strictness::BothLanguages), []);
    assert!(
        matches!(&broken("Tasks([\"two\"])", "Tasks([])")[..], [(at, FaultKind::Claim { actual, .. })] if *at == line && actual == "[\"two\"]")
    );
    assert_eq!(broken("Logged(\"3\")", "Logged(\"4\")"), [(line, FaultKind::Moment("Logged(\"4\")".into()))]);
    assert_eq!(broken(", ko: \"차례를 기다립니다\"", ""), [(line, FaultKind::Translation(Lang::Ko))]);
    assert!(matches!(broken("Logged(\"3\")", "Lodged")[..], [(at, FaultKind::Format(_))] if at == line));
    assert_eq!(broken("format: 2,", "format: 99, novelty: 1,"), [(1, FaultKind::Version(99))]);
}

#[test]
fn a_saved_lesson_reads_back_the_same() {
    for lesson in lesson::built_in().iter().map(|file| file.lesson.as_ref().unwrap()) {
        assert_eq!(Lesson::parse(&lesson.to_ron()).as_ref(), Ok(lesson));
    }
}

#[test]
fn a_moment_named_at_the_playhead_finds_its_way_back() {
    let trace = record("for (let i = 0; i < 3; i++) setTimeout(() => console.log('same'));");
    for at in steps(&trace).filter(|at| at.printed().is_some()) {
        assert_eq!(Moment::naming(&trace, 0, at.index).find(&trace, 0), Some(at.index));
    }
}

#[test]
fn a_quiz_accepts_every_order_of_a_race_and_points_at_a_mistake() {
    let trace = record(
        "setTimeout(() => console.log('timer')); requestAnimationFrame(() => console.log('frame')); console.log('script');",
    );
    let orders = search_orders(&RECORDER, &trace.program, || true);
    let quiz = Quiz::new(&Question::OrderOutput, &trace, 0, &orders, &RECORDER).unwrap();
    let Quiz::Order { lines, .. } = &quiz else { panic!() };
    let judge = |answer: [&str; 3]| {
        quiz.judge(&answer.map(|line| lines.iter().position(|other| other == line).unwrap()), &trace)
    };
    assert_eq!([judge(["script", "timer", "frame"]), judge(["script", "frame", "timer"])], [Verdict::Right; 2]);
    assert_eq!(judge(["timer", "script", "frame"]), Verdict::Wrong { step: at_log(&trace, "script").index });
    let next = Quiz::new(&Question::WhatRunsNext, &trace, at_log(&trace, "script").index, &orders, &RECORDER).unwrap();
    assert_eq!([next.judge(&[0], &trace), next.judge(&[1], &trace)], [Verdict::Right; 2]);
}

#[test]
fn the_glossary_knows_other_names_and_every_part() {
    for name in ["콜백 큐", "매크로태스크 큐", "이벤트 큐", "백그라운드"] {
        assert!(lesson::glossary().iter().any(|term| term.is_called(name)), "{name}");
    }
    for part in loopscope::scene::Part::ALL {
        assert!(lesson::glossary().iter().any(|term| term.id == loopscope::text::slug(part)), "{part:?}");
    }
}

#[test]
fn a_lesson_indented_with_non_breaking_spaces_reads_as_a_clean_one() {
    let clean = &loopscope::lesson::built_in()[0];
    let copied = loopscope::lesson::Lesson::parse(&clean.text.replace("  ", " \u{a0}")).unwrap();
    assert_eq!(copied.to_ron(), clean.lesson.as_ref().unwrap().to_ron());
}
