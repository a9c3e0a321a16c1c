//! At a projector.

use eframe::egui::{Event, Key};

use super::Window;

#[test]
fn a_clicker_reveals_the_answer_and_goes_through_the_lesson() {
    let mut window = Window::with_lesson("format-2.ron");
    window.press(Key::F5);
    assert!(window.has("Reveal") && window.code().contains("setTimeout"));
    window.press(Key::PageDown);
    assert!(window.has("Take back: 1") && window.has("Answer: 3"));
    (0..2).for_each(|_| window.press(Key::PageDown));
    assert!(window.has("That is the answer."));
    assert!((0..30).any(|_| (window.press(Key::PageDown), window.has("8 of 8")).1));
    assert_eq!(window.console(), ["1", "3", "2"]);
    assert!((0..30).any(|_| (window.press(Key::PageUp), window.has("1 of 8")).1));
}

#[test]
fn the_code_is_edited_in_place_and_the_clock_and_warnings_are_there() {
    let mut window = Window::with_code("");
    window.press(Key::F5);
    window.fill("Code editor", "for (const end = Date.now() + 1000; Date.now() < end; );");
    window.send(Event::Text(" // b".into()));
    window.press(Key::Escape);
    window.press(Key::End);
    assert!(window.has("Stop presenting") && window.has("clock 1,000 ms") && window.has("missed 60 frames"));
}

#[test]
fn b_blanks_the_screen_and_the_next_key_only_brings_it_back() {
    let mut window = Window::with_code("console.log(1);");
    window.press(Key::F5);
    window.press(Key::B);
    assert!(window.has("The screen is blank"));
    window.press(Key::PageDown);
    assert!(!window.has("The screen is blank") && window.step() == 0);
}

#[test]
fn a_running_order_mixes_snippets_and_lessons_and_is_kept() {
    let mut window = Window::with_code("console.log('mine');");
    window.menu(&["Running order…"]);
    ["Add: Meet the event loop", "Add: snippet-1.js", "Move up: snippet-1.js"]
        .into_iter()
        .for_each(|label| window.click(label));
    let mut window = window.stored().reopen();
    window.menu(&["Running order…"]);
    window.click("Present from the start");
    assert!(window.code().contains("mine") && window.has("Next: Meet the event loop"));
    window.press(Key::N);
    assert!(window.has("1 of 8"));
    window.press(Key::P);
    assert!(window.code().contains("mine"));
}
