//! Figures, worksheets, web pages and results files. `tests/browser` plays the pages.

use std::fs;

use loopscope::export::{Exporter, Remarks, Shot, Spot, Style};
use loopscope::lesson::{self, Anchor};
use loopscope::scene::{Layout, Panel, Target};
use serde_json::json;

use crate::command_line::loopscope;
use crate::exports::pdf_pages;
use crate::{RECORDER, at_log, record, scenes};

const TIMERS: &str = "for (const name of ['a', 'b']) setTimeout(() => console.log('tick'), 100);\nconsole.log('end');";

#[test]
fn the_key_moments_of_every_lesson_last_under_twenty_seconds() {
    for file in lesson::built_in() {
        let trace = RECORDER.record(&file.lesson.as_ref().unwrap().program);
        let steps = Shot::key_steps(&trace, 0..=trace.last_step(), &Remarks::new());
        assert!(steps.is_sorted_by(|a, b| a < b) && steps.last() == Some(&trace.last_step()), "{}", file.id());
        let seconds = Exporter::new(&trace, &Style::default()).seconds(&Shot::of_steps(steps, &Remarks::new()));
        assert!(seconds < 20.0, "{}: {seconds}", file.id());
    }
}

#[test]
fn a_moment_is_found_again_after_edits_around_it_and_in_it() {
    let second_tick = |source: &str| {
        let trace = record(source);
        (trace.console.last().unwrap().0, trace)
    };
    let (step, trace) = second_tick(TIMERS);
    let anchor = Anchor::new(&trace, step);
    for edited in
        [format!("console.log('new');\nqueueMicrotask(() => {{}});\n{TIMERS}"), TIMERS.replace("tick", "tock")]
    {
        let (step, trace) = second_tick(&edited);
        assert_eq!(anchor.find(&trace), Some(step), "{edited}");
    }
    assert_eq!(anchor.find(&record("let nothing;")), None);
    let both = record("console.log('one');\nconsole.log('two');");
    assert_eq!(Anchor::new(&both, at_log(&both, "two").index).find(&record("console.log('one');")), None);
}

#[test]
fn a_card_a_line_and_a_bar_keep_their_notes_when_the_code_moves() {
    let style =
        Style { panels: vec![Panel::Code, Panel::Diagram, Panel::Time], layout: Layout::Column, ..Style::default() };
    let [old, new] =
        [TIMERS.into(), format!("// A comment\nconsole.log('new');\n{TIMERS}")].map(|source: String| record(&source));
    let [(old_at, old_scene), (at, scene)] = [&old, &new].map(|trace| {
        let at = at_log(trace, "end");
        (at, Exporter::new(trace, &style).scene(&Shot { step: at.index, ..Shot::default() }))
    });
    let places = |scene: &loopscope::scene::Scene, line: u32| {
        let last = |is_it: &dyn Fn(Target) -> bool| scene.hit_areas().filter(|(_, it)| is_it(*it)).last().unwrap().0;
        [
            last(&|it| matches!(it, Target::Card(_))),
            last(&|it| it == Target::Line(line)),
            last(&|it| matches!(it, Target::Step(_))),
        ]
    };
    for (before, after) in places(&old_scene, 2).into_iter().zip(places(&scene, 4)) {
        let (spot, _) = Spot::at_point(&old_scene, old_at, before.center()).unwrap();
        assert_eq!(spot.area(&scene, at), Some(after), "{spot:?}");
    }
}

#[test]
fn a_phones_figure_shows_the_chosen_lines() {
    let trace = record("let first;\nlet second;\nlet third;");
    let style = Style { layout: Layout::Phone, panels: vec![Panel::Code], lines: Some([2, 2]), ..Style::default() };
    let exporter = Exporter::new(&trace, &style);
    assert_eq!(
        (exporter.area().w, scenes::texts(&exporter.scene(&Shot::default())).concat()),
        (390.0, "main.js2let second;".into())
    );
}

#[test]
fn a_worksheet_has_numbered_pages_and_its_answers_are_in_the_key() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("week.pdf");
    let lesson = format!("{}/tests/lessons/every-question.ron", crate::ROOT);
    assert_eq!(
        loopscope(&["export", &lesson, "lesson:the-launch", "--homework", "Week 1", "-o", path.to_str().unwrap()], "")
            .0,
        0
    );
    let [sheet, key] = ["week.pdf", "week-key.pdf"].map(|name| pdf_pages(fs::read(folder.path().join(name)).unwrap()));
    assert!(sheet[0].1.starts_with("Week1Yourname") && sheet[1].1.contains(&format!("2/{}", sheet.len())));
    let [sheet, key] = [sheet, key].map(|pages| pages.into_iter().map(|(_, text)| text).collect::<String>());
    assert!(
        sheet.contains("pendingfulfilledrejected") && !sheet.contains("stillpending") && key.contains("stillpending")
    );
}

#[test]
fn a_lessons_page_is_small_and_always_the_same_and_a_long_run_is_refused_with_a_way_out() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("page.html");
    let export = |arguments: &[&str], input: &str| {
        loopscope(&[&["export", "-o", path.to_str().unwrap()], arguments].concat(), input)
    };
    let [first, second] =
        [(); 2].map(|()| (export(&["lesson:microtasks-go-first", "--lang", "ko"], "").0, fs::read(&path).unwrap()));
    assert!(first.0 == 0 && first.1.len() < 500_000 && first == second);
    let long = "for (let i = 0; i < 300; i++) setTimeout(() => console.log(i));";
    assert!(matches!(export(&["-"], long), (2, _, message) if message.contains("--by turn")));
    assert_eq!(export(&["-", "--by", "turn"], long).0, 0);
}

#[test]
fn results_name_what_they_skip_and_keep_names_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let results = |set: &str, student: &str, key: &str| {
        let first =
            json!({"isRight": key == "right", "key": key, "text": key, "rule": (key != "right").then_some("NotDue")});
        let lessons = json!([{"id": "a", "title": "A", "questions": [{"page": 0, "title": "Q", "first": first}]}]);
        json!({"format": 1, "set": set, "title": "Week", "student": student, "attempt": "x", "lessons": lessons})
            .to_string()
    };
    let files = [
        ("foreign", results("other", "Kim", "right")),
        ("mina", format!("\u{feff}{}\r\n", results("week", "민아", "late"))),
        ("formula", results("week", "=1+1", "late")),
        ("jo", results("week", "Jo, \"J\"", "right")),
        ("copy", results("week", "민아", "late")),
        ("cut", results("week", "Lee", "right")[..40].into()),
    ];
    let paths = files.map(|(name, text)| {
        let path = folder.path().join(name).with_extension("results");
        fs::write(&path, text).unwrap();
        path.display().to_string()
    });
    let print = |option: &str| {
        loopscope(&["results", option].into_iter().chain(paths.iter().map(String::as_str)).collect::<Vec<_>>(), "")
    };
    let (status, words, skipped) = print("--");
    assert!(status == 0 && words.starts_with("Week: 3 students") && words.contains("Commonest wrong answer (2): late"));
    assert!(words.contains("its wait is over: 2 students"));
    for (name, cause) in [("cut", "damaged"), ("foreign", "other homework"), ("copy", "same student")] {
        assert!(skipped.lines().any(|line| line.starts_with(name) && line.contains(cause)), "{skipped}");
    }
    let table = print("--csv").1;
    assert!(
        table.starts_with('\u{feff}')
            && table.contains("\n'=1+1,A,1,Q,late,0,")
            && table.contains("\n\"Jo, \"\"J\"\"\",A,1,Q,right,1,")
    );
}
