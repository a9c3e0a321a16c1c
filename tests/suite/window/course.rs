//! Lessons, questions and authoring.

use eframe::egui::{Key, Modifiers};
use loopscope::lesson::{self, Lesson, Strictness};

use super::Window;
use crate::RECORDER;

#[test]
fn the_first_lesson_asks_before_it_tells() {
    let mut window = Window::open();
    window.press(Key::End);
    assert!(window.has("Nothing has run yet") && !window.has("is guaranteed"));
    ["1", "2", "3"].iter().for_each(|line| window.click(&format!("Answer: {line}")));
    assert!(window.has("Not quite. The script prints “3”."));
    assert_eq!(window.console(), ["1", "3"]);
}

#[test]
fn progress_and_a_learners_edit_survive_a_restart() {
    let mut window = Window::open();
    window.click("Skip");
    window.click("Next");
    window.fill("Code editor", "console.log('edited');");
    let mut window = window.stored().reopen();
    assert!(window.has("3 of ") && window.code() == "console.log('edited');");
    window.click("Back to the lesson's own");
    assert!(window.code().contains("setTimeout") && window.has("Your version is kept"));
}

#[test]
fn search_knows_other_names_and_the_diagram_leads_to_the_glossary() {
    let mut window = Window::open();
    window.click("What is this: Call stack");
    assert!(window.has("호출 스택"));
    window.fill("Search", "매크로태스크 큐");
    let found = lesson::built_in()
        .iter()
        .map(|file| file.lesson.as_ref().unwrap())
        .filter(|lesson| lesson.mentions("태스크 큐"))
        .nth(1)
        .unwrap();
    window.click(&found.title.en);
    assert_eq!(window.code(), found.program.source);
}

#[test]
fn any_program_can_be_predicted_first() {
    let mut window = Window::with_code("queueMicrotask(() => console.log('b'));\nconsole.log('a');");
    window.click("View");
    window.click("Predict first, in the playground");
    window.press(Key::End);
    assert_eq!(window.console(), [""; 0]);
    ["a", "b"].iter().for_each(|line| window.click(&format!("Answer: {line}")));
    assert!(window.has("That's right."));
}

#[test]
fn a_teacher_writes_a_lesson_and_sees_it_reload() {
    let mut window = Window::with_code("console.log('a');\nconsole.log('b');");
    window.click("File");
    window.click("Write a lesson about this");
    window.fill("The lesson's title", "Mine");
    window.click("Go to where line 2 runs");
    window.click("Add a page here");
    window.fill("The page's title", "Halfway");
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
