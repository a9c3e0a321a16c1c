//! Lessons, questions and authoring.

use eframe::egui::{Key, Modifiers, Role};
use egui_kittest::kittest::{NodeT, Queryable};
use loopscope::lesson::{self, Lesson, Strictness};
use loopscope::text::Lang;

use super::Window;
use crate::RECORDER;

#[test]
fn a_lesson_asks_before_it_tells() {
    let mut window = Window::with_lesson("format-2.ron");
    window.press(Key::End);
    assert!(window.console().is_empty() && !window.has("What is this: Call stack"));
    ["1", "2", "3"].iter().for_each(|line| window.click(&format!("Answer: {line}")));
    assert!(
        window.has("Running code finishes first") && window.has("3 is part of the code that is running. 2 is left")
    );
    assert_eq!(window.console(), ["1", "3"]);
    window.click("Try again");
    assert_eq!(window.console(), [""; 0]);
    ["1", "3", "2"].iter().for_each(|line| window.click(&format!("Answer: {line}")));
    assert!(window.has("That's right."));
}

#[test]
fn the_motion_plays_before_the_words_and_the_buttons_never_move() {
    let mut window = Window::with_lesson("format-2.ron");
    window.click("Go to page 3");
    let (next, step) = (window.find("Next").rect(), window.step());
    for label in ["Next", "Replay"] {
        window.find(label).click();
        window.harness.run_steps(3);
        assert!(window.has("Watch…") && !window.has("The browser takes it"));
        window.settle();
        assert!(window.has("The browser takes it") && window.step() > step);
        assert_eq!(window.find("Next").rect(), next);
    }
}

#[test]
fn the_run_ends_at_the_next_question_until_that_is_answered() {
    let mut window = Window::open();
    window.open_lesson("one-task-a-turn");
    window.press(Key::End);
    assert!(!window.has("the run is over") && !window.has("orders are possible"));
    window.harness.hover_at(window.timeline().rect().lerp_inside([0.99, 0.5]));
    window.wait_until(|window| window.has("This comes after the next question."));
}

#[test]
fn an_edit_adds_only_the_parts_that_it_uses() {
    let mut window = Window::with_lesson("format-2.ron");
    window.click("Skip");
    window.fill("Code editor", "setTimeout(() => {});\nqueueMicrotask(() => {});");
    window.wait_until(|window| window.has("What is this: Microtask queue"));
    assert!(["Heap", "Promises", "Animation frames"].iter().all(|part| !window.has(&format!("What is this: {part}"))));
}

#[test]
fn another_order_takes_the_place_of_a_page_that_tells_of_the_first() {
    let mut window = Window::open();
    window.open_lesson("timeout-or-immediate");
    window.click("Go to page 3");
    let (step, printed) = (window.step(), window.console());
    window.click("2 orders are possible");
    window.click("Timer first");
    assert!(window.has("Another order"));
    window.click("Go to page 3");
    assert!(!window.has("Another order") && (window.step(), window.console()) == (step, printed));
}

#[test]
fn a_pages_text_takes_links_and_fenced_code() {
    let mut window = Window::open();
    let text = "See [the web](https://example.org/), [a file](file:///etc/passwd) and [more](lesson:debounce).\n\n```js\nlet a;\nlet b;\n```";
    let lesson = format!(
        r#"(format: 2, title: (en: "T"), program: (name: "a.js", source: ""), pages: [(title: (en: "P"), text: (en: {text:?}), at: Start)])"#
    );
    std::fs::write(window.path("mine.ron"), lesson).unwrap();
    window.press_with(Modifiers::COMMAND, Key::O);
    window.give_path(&window.path("mine.ron"));
    let links = window.harness.query_all_by_role(Role::Link).map(|link| link.accesskit_node().label().unwrap());
    assert_eq!(links.collect::<Vec<_>>(), ["the web", "more"]);
    assert!(window.has("let a;\nlet b;"));
    window.click("more");
    assert!(window.code().contains("clearTimeout"));
}

#[test]
fn progress_and_a_learners_edit_survive_a_restart() {
    let mut window = Window::open();
    window.open_lesson("one-three-two");
    window.click("Go to page 3");
    window.fill("Code editor", "console.log('edited');");
    let mut window = window.stored().reopen();
    assert!(window.has("3 of ") && window.code() == "console.log('edited');");
    window.click("Back to the lesson's own");
    assert!(window.code().contains("setTimeout") && window.has("Your version is kept"));
}

#[test]
fn search_knows_other_names_and_the_diagram_leads_to_the_glossary() {
    let mut window = Window::with_lesson("format-2.ron");
    window.click("Skip");
    window.click("What is this: Call stack");
    assert!(window.has("호출 스택"));
    window.fill("Search", "매크로태스크 큐");
    let found = lesson::built_in()
        .iter()
        .map(|file| file.lesson.as_ref().unwrap())
        .filter(|lesson| lesson.mentions(Lang::En, "task queue"))
        .nth(1)
        .unwrap();
    window.click(&found.title.en);
    assert_eq!(window.code(), found.program.source);
}

#[test]
fn search_puts_titles_first_and_reads_the_language_on_screen() {
    let mut window = Window::with_lesson("format-2.ron");
    window.click("Skip");
    window.click("What is this: Call stack");
    window.fill("Search", "클릭도 기다립니다");
    assert!(!window.has("A blocked page"));
    window.fill("Search", "pool");
    window.press(Key::Enter);
    assert!(window.code().contains("pbkdf2"));
}

#[test]
fn any_program_can_be_predicted_first() {
    let mut window = Window::with_code("queueMicrotask(() => console.log('b'));\nconsole.log('a');");
    window.menu(&["View", "Predict first, in the playground"]);
    window.press(Key::End);
    assert_eq!(window.console(), [""; 0]);
    ["a", "b"].iter().for_each(|line| window.click(&format!("Answer: {line}")));
    assert!(window.has("That's right."));
}

#[test]
fn a_teacher_writes_a_lesson_and_sees_it_reload() {
    let mut window = Window::with_code("console.log('a');\nconsole.log('b');");
    window.menu(&["Write a lesson about this"]);
    window.fill("The lesson's title", "Mine");
    window.click("Go to where line 2 runs");
    window.click("Add a page here");
    window.fill("The page's title", "Halfway");
    window.click("Question");
    window.click("Type the next output");
    window.click("Correct a myth");
    window.click("Your lesson");
    window.fill("Its chapter", "Ours");
    window.click("Check it");
    window.wait_until(|window| window.has("Every moment, claim and question holds."));
    window.click("Try it out");
    assert!(window.has("Type the next line that is printed.") && window.has("Ours"));
    window.click("Playground");
    window.click("Save the lesson…");
    let path = window.path("mine.ron");
    window.give_path(&path);
    let text = std::fs::read_to_string(&path).unwrap();
    assert_eq!(lesson::check(&Lesson::parse(&text).unwrap(), &text, Strictness::OneLanguage, &RECORDER), []);

    window.press_with(Modifiers::COMMAND, Key::O);
    window.give_path(&path);
    assert!(window.has("Halfway") && window.console() == ["a"]);
    std::fs::write(&path, text.replace("Halfway", "Midway")).unwrap();
    window.wait_until(|window| window.has("Midway"));
}

#[test]
fn an_authors_page_follows_its_moment_through_an_edit_and_a_broken_one_is_not_handed_out() {
    let code = "setTimeout(() => console.log('timer'));\nconsole.log('last');";
    let mut window = Window::with_code(code);
    window.menu(&["File", "Write a lesson about this"]);
    window.click("Go to where line 2 runs");
    ["Add a page here", "Question", "Type the next output"].into_iter().for_each(|label| window.click(label));
    for edited in [format!("let unused;\n{code}"), "let cut;".into(), format!("let a;\nlet b;\n{code}")] {
        window.fill("Code editor", &edited);
    }
    window.wait_until(|window| window.has("Every moment, claim and question holds."));
    window.click("Try it out");
    window.fill("Your answer", "last");
    window.press(Key::Enter);
    assert!(window.has("That's right."));
    window.click("Playground");
    window.fill("Code editor", "let cut;");
    ["Share…", "Homework", "Add: snippet-1.js"].into_iter().for_each(|label| window.click(label));
    window.fill("The homework's name", "Week 1");
    window.click("As a file for this app…");
    window.give_path(&window.path("week"));
    assert!(window.has("does not fit the code") && !window.path("week.ron").exists());
}

#[test]
fn a_puzzle_is_ticked_when_it_is_solved_and_not_when_it_is_skipped() {
    let finished = |window: Window| {
        let window = window.stored();
        let progress = std::fs::read_to_string(window.path("store/progress.ron")).unwrap();
        progress.split_once("finished:").unwrap().1.split_once(']').unwrap().0.contains("three-alarms")
    };
    let lesson =
        loopscope::lesson::built_in().iter().find(|file| file.id() == "three-alarms").unwrap().lesson.clone().unwrap();
    let mut window = Window::open();
    window.open_lesson("three-alarms");
    window.click(&format!("Go to page {}", lesson.pages.len()));
    assert!(!finished(window));
    let mut window = Window::open();
    window.open_lesson("three-alarms");
    RECORDER.record(&lesson.program).stdout_lines().iter().for_each(|line| window.click(&format!("Answer: {line}")));
    assert!(finished(window));
}

#[test]
fn a_built_in_lesson_named_at_the_start_opens_as_a_lesson() {
    let (file, lesson) = loopscope::lesson::built_in_by_id("a-second-thread").unwrap();
    let window = Window::starting(tempfile::tempdir().unwrap().into(), Some(loopscope::app::Start::BuiltIn(file)));
    assert!(window.has(lesson.pages[0].title.get(loopscope::text::Lang::En)) && window.has("worker.js"));
}
