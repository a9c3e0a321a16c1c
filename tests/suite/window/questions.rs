//! Each kind of question, and what answering leads to.

use eframe::egui::{Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;
use loopscope::program::Program;

use super::Window;
use crate::RECORDER;

fn at_page(page: usize) -> Window {
    let mut window = Window::with_lesson("every-question.ron");
    window.click(&format!("Go to page {page}"));
    window
}

impl Window {
    fn type_answer(&mut self, text: &str) {
        self.fill("Your answer", text);
        self.press(Key::Enter);
    }

    fn drag_to_stack(&mut self, card: &str) {
        let place = |label: &str| self.harness.get_all_by_label_contains(label).last().unwrap().rect().center();
        self.drag(place(card), place("What is this: Call stack") + vec2(0.0, 40.0));
        self.settle();
    }

    /// Puts the lines of the program on screen in order, or in the opposite one.
    fn answer_order(&mut self, is_right: bool) {
        let mut lines = RECORDER.record(&Program::new("main.js", &self.code())).stdout_lines();
        if !is_right {
            lines.reverse();
        }
        lines.iter().for_each(|line| self.click(&format!("Answer: {line}")));
    }
}

#[test]
fn a_typed_value_that_comes_later_is_told_so() {
    let mut window = at_page(1);
    window.type_answer("2");
    assert!(window.has("Running code finishes first") && window.has("only later, when line 6 runs"));
    window.click("Try again");
    window.type_answer(" 0 ");
    assert!(window.has("That's right.") && window.console().is_empty());
}

#[test]
fn a_state_a_queue_and_a_choice_each_answer_their_own_mistake() {
    for (page, wrong, reason, right) in [
        (2, "rejected", "Nothing in this program makes tea rejected", "pending"),
        (3, "task queue", "timers, clicks, replies", "microtask queue"),
        (7, "Tasks", "They wait.", "Microtasks"),
    ] {
        let mut window = at_page(page);
        window.click(&format!("Answer: {wrong}"));
        assert!(window.has(reason) && !window.has("That's right."), "{wrong}");
        window.click(&format!("Answer: {right}"));
        assert!(window.has("That's right."), "{right}");
    }
}

#[test]
fn the_next_output_and_the_next_line_get_the_rule() {
    let mut window = at_page(4);
    window.type_answer("\"Timer\"");
    assert!(window.has("A task waits until no microtask is left"));
    window.click("Skip");
    window.click("Answer: line 6");
    assert!(window.has("A task waits until no microtask is left"));
    window.click("Answer: line 10");
    assert!(window.has("That's right."));
}

#[test]
fn the_learner_is_the_loop_of_any_program_by_dragging_or_by_keys() {
    let mut window = Window::with_code(
        "setTimeout(function late() { console.log('b'); });\nqueueMicrotask(function soon() { console.log('a'); });",
    );
    window.menu(&["Be the event loop"]);
    window.press(Key::End);
    assert!(window.has("1 of 2") && window.console().is_empty());
    window.drag_to_stack("late, ");
    assert!(window.has("A task waits until no microtask is left") && window.has("1 of 2"));
    window.drag_to_stack("soon, ");
    assert!(window.has("2 of 2") && window.console() == ["a"]);
    window.press(Key::Num1);
    assert!(window.has("1 of 2 at the first try"));
}

#[test]
fn a_lesson_prints_korean_in_korean() {
    let mut window = at_page(7);
    window.press(Key::F2);
    assert!(window.has("마이크로태스크") && window.has("끝") && !window.has("end"));
    window.press(Key::F2);
    assert_eq!(window.console(), ["end", "microtask", "timer", "tea"]);
}

#[test]
fn a_lesson_ends_with_its_rule_and_a_puzzle_and_then_the_course_goes_on() {
    let mut window = at_page(7);
    window.click("Answer: Microtasks");
    window.click("Next");
    assert!(window.has("Microtasks go first.") && window.has("6 questions are still unsolved"));
    window.press(Key::PageDown);
    let (_, puzzle) = loopscope::lesson::built_in_by_id("fruit-stand").unwrap();
    assert_eq!(window.code(), puzzle.program.source);
    window.click(&format!("Go to page {}", puzzle.pages.len()));
    window.click("Next lesson");
    assert!(window.has("Welcome"));
}

#[test]
fn a_fix_gives_hints_and_then_its_solution_which_earns_no_tick() {
    let mut window = Window::open();
    window.open_lesson("the-launch");
    let code = window.code();
    (0..3).for_each(|_| window.click("Hint"));
    assert!(window.has("Hint 3 of 3"));
    window.click("Show the solution");
    window.click("Check");
    assert!(window.has("That's right.") && window.code() != code);
    window.press_with(Modifiers::COMMAND, Key::L);
    assert!(window.has("Practice 0/"));
}

#[test]
fn a_fix_that_does_not_parse_is_not_judged_and_a_good_one_outlasts_the_explanation() {
    let mut window = Window::open();
    window.open_lesson("the-launch");
    let own = window.code();
    window.fill("Code editor", "retrun 1");
    window.click("Check");
    assert!(window.has("has a syntax error, so it has not run"));
    window.fill("Code editor", "let mine;");
    window.click("Go to page 2");
    assert_eq!(window.code(), own);
    let mut window = window.stored().reopen();
    window.click("Go to page 1");
    assert_eq!(window.code(), "let mine;");
}

#[test]
fn an_interview_has_ten_questions_and_marks_the_missed_rule_for_revisiting() {
    let mut window = Window::open();
    window.press_with(Modifiers::COMMAND, Key::L);
    window.harness.get_by_label_contains("Practice 0/").click();
    window.settle();
    window.click("Interview round");
    for number in 1..=10 {
        assert!(window.has(&format!("Question {number} of 10")));
        window.answer_order(number < 10);
        window.press(Key::PageDown);
    }
    assert!(window.has("9 of 10 at the first try") && window.has("Rules to revisit"));
    let mut window = window.stored().reopen();
    window.press_with(Modifiers::COMMAND, Key::L);
    window.harness.get_by_label_contains("Rules ").click();
    window.settle();
    assert!(window.has(": Revisit"));
    window.click("Export the sheet…");
    window.give_path(&window.path("rules"));
    assert!(std::fs::read(window.path("rules.pdf")).unwrap().starts_with(b"%PDF"));
}

#[test]
fn the_welcome_freezes_under_the_learners_own_click() {
    let mut window = Window::open();
    window.wait_until(|window| window.has("Heavy work"));
    window.click("Heavy work");
    window.wait_until(|window| !window.console().is_empty());
    window.click("Like");
    window.wait_until(|window| window.console() == ["Work starts", "Work ends", "Likes: 1"]);
    window.click("Go to page 3");
    assert!(window.console() == ["Likes: 1"] && !window.has("Back to the lesson's own"));
}

#[test]
fn an_answer_that_starts_with_a_shortcut_is_typed() {
    let mut window = at_page(4);
    for (key, text) in [(Key::R, "r"), (Key::E, "e")] {
        window.harness.key_down(key);
        window.harness.event(eframe::egui::Event::Text(text.into()));
        window.settle();
    }
    assert_eq!(window.harness.get_by_label("Your answer").value().unwrap(), "re");
}
