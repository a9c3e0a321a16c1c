//! The course, and the checker that keeps it true.

use loopscope::lesson::{
    self, FaultKind, Gap, Lesson, LessonFile, Mastery, Moment, Question, Quiz, Standing, Strictness,
};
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
    assert!(puzzles >= 40 && lesson::built_in().len() - puzzles >= 50);
}

fn gaps(files: &[LessonFile]) -> Vec<(String, Gap, String)> {
    lesson::course_gaps(files).into_iter().map(|(file, gap, subject)| (file.id(), gap, subject)).collect()
}

#[test]
fn nothing_in_the_course_is_used_before_it_is_taught() {
    assert_eq!(gaps(lesson::built_in()), []);
    let mut files = lesson::built_in().to_vec();
    let [promises, chains] =
        ["executor-and-states", "promise-chain"].map(|id| files.iter().position(|file| file.id() == id).unwrap());
    files.swap(promises, chains);
    assert!(gaps(&files).contains(&("promise-chain".into(), Gap::TooEarly, "promises".into())));
    files.swap(promises, chains);
    let lesson = files[promises].lesson.as_mut().unwrap();
    (lesson.core, lesson.goal.ko) = (false, "실행자".into());
    for (id, gap, subject) in
        [("promise-chain", Gap::OffThePath, "promises"), ("executor-and-states", Gap::Misnomer, "실행자")]
    {
        assert!(gaps(&files).contains(&(id.into(), gap, subject.into())), "{gap:?}");
    }
}

#[test]
fn korean_words_go_into_strings_and_text_and_leave_names_alone() {
    let program = r##"(name: "a.js", page: "<p id=\"done\">done</p>", source: "function done() { q('#done', `done ${done}`, 'undone'); } // done")"##;
    let pages = r#"[(title: (), text: (), at: Called("done")), (title: (), text: (), at: Logged("done"))]"#;
    let text = format!(r#"(format: 3, title: (), program: {program}, words: {{"done": "끝"}}, pages: {pages})"#);
    let korean = Lesson::parse(&text).unwrap().in_language(Lang::Ko);
    assert_eq!(korean.program.source, "function done() { q('#done', `끝 ${done}`, 'undone'); } // 끝");
    assert_eq!(korean.program.page.trim(), "<p id=\"done\">끝</p>");
    assert_eq!(
        [&korean.pages[0].at, &korean.pages[1].at],
        [&Moment::Called("done".into()), &Moment::Logged("끝".into())]
    );
}

#[test]
fn a_made_up_puzzle_has_one_order_and_turns_on_its_rule() {
    let (rules, mut random) = (lesson::drilled_rules(), fastrand::Rng::with_seed(1));
    for (rule, is_hard) in rules.iter().flat_map(|rule| [(rule, false), (rule, true)]).cycle().take(rules.len() * 20) {
        let program = lesson::drill(*rule, &rules, is_hard, &mut random).unwrap().in_language(Lang::Ko).program;
        let trace = RECORDER.record(&program);
        let steps: Vec<u32> = lesson::line_steps(&trace).collect();
        let mut pairs =
            steps.iter().flat_map(|a| steps.iter().filter(move |b| a < *b).map(|b| trace.ruling(*a, *b).rule));
        assert!(pairs.any(|ruled| ruled == *rule), "{rule:?}\n{}", program.source);
        assert_eq!(search_orders(&RECORDER, &program, || true).orders.len(), 1, "{}", program.source);
        assert!(trace.stdout_lines().iter().all(|line| !line.contains(|c: char| c.is_ascii_alphabetic())));
    }
}

#[test]
fn practice_goes_to_the_rule_that_is_missed() {
    use loopscope::trace::Rule::{InOrder, NotDue};
    let (mut mastery, mut random) = (Mastery::default(), fastrand::Rng::with_seed(1));
    let standings = [false, true, true, true].map(|is_right| {
        mastery.note(InOrder, is_right);
        mastery.standing(InOrder)
    });
    assert_eq!(standings, [Standing::Revisit, Standing::Revisit, Standing::Learning, Standing::Mastered]);
    mastery.note(NotDue, false);
    assert!((0..100).filter(|_| mastery.draw(&[InOrder, NotDue], &mut random) == Some(NotDue)).count() > 80);
}

#[test]
fn the_checker_finds_each_kind_of_fault_at_its_line() {
    let broken = |from: &str, to: &str| faults(&example().replace(from, to), Strictness::BothLanguages);
    let line = example().lines().position(|line| line.contains("Logged")).unwrap() + 1;
    assert_eq!(faults(example(), Strictness::BothLanguages), []);
    assert!(
        matches!(&broken("Tasks([\"two\"])", "Tasks([])")[..], [(at, FaultKind::Claim { actual, .. })] if *at == line && *actual == lesson::Claim::Tasks(vec!["two".into()]))
    );
    assert_eq!(broken("Logged(\"3\")", "Logged(\"4\")"), [(line, FaultKind::Moment("Logged(\"4\")".into()))]);
    assert_eq!(broken(", ko: \"차례를 기다립니다\"", ""), [(line, FaultKind::Translation(Lang::Ko))]);
    assert!(matches!(broken("Logged(\"3\")", "Lodged")[..], [(at, FaultKind::Format(_))] if at == line));
    assert_eq!(broken("format: 3,", "format: 99, novelty: 1,"), [(1, FaultKind::Version(99))]);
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
    let ask = |question: Question, step: u32| Quiz::new(&question, trace.seek(step), &orders, &RECORDER).unwrap();
    let Quiz::Order(ordering) = ask(Question::OrderOutput, 0) else { panic!() };
    let judge = |answer: [&str; 3]| {
        ordering.judge(&answer.map(|line| ordering.lines.iter().position(|other| other == line).unwrap()), &trace)
    };
    assert!(judge(["script", "timer", "frame"]).is_right && judge(["script", "frame", "timer"]).is_right);
    let script = at_log(&trace, "script").index;
    assert_eq!(judge(["timer", "script", "frame"]).watch.map(|way| *way.end()), Some(script));
    for question in [Question::WhatRunsNext, Question::BeTheLoop, Question::NextOutput] {
        let Quiz::Rounds(rounds) = ask(question, script) else { panic!() };
        assert_eq!(rounds[0].offers.iter().filter(|offer| offer.feedback.is_right).count(), 2);
    }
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
