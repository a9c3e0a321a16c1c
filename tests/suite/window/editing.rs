//! The editor.

use eframe::egui::{Event, ImeEvent, Key, Modifiers};

use super::Window;

#[test]
fn broken_code_keeps_the_last_diagram_and_says_where() {
    let mut window = Window::with_code("console.log(1);");
    window.press(Key::End);
    window.fill("Code editor", "console.log(2");
    assert!(window.has("Syntax error at line 1, column 14") && window.has("From the last code that ran"));
    assert_eq!(window.console(), ["1"]);
    window.send(Event::Text(")".into()));
    assert_eq!(window.console(), ["2"]);
}

#[test]
fn code_from_a_blog_is_fixed_with_a_click() {
    let mut window = Window::with_code("console.log(“hi”);");
    assert!(window.has("curly quotes"));
    window.click("Fix it");
    assert_eq!(window.code(), "console.log(\"hi\");");
}

#[test]
fn keys_indent_comment_undo_and_find() {
    let mut window = Window::with_code("");
    window.fill("Code editor", "if (a) {");
    window.press(Key::Enter);
    window.send(Event::Text("a()".into()));
    window.harness.run_steps(15);
    window.press_with(Modifiers::COMMAND, Key::Slash);
    assert_eq!(window.code(), "if (a) {\n  // a()");
    window.press_with(Modifiers::COMMAND, Key::Z);
    window.press_with(Modifiers::SHIFT, Key::Tab);
    assert_eq!(window.code(), "if (a) {\na()");
    window.press_with(Modifiers::COMMAND, Key::F);
    window.send(Event::Text("A".into()));
    assert!(window.has("1 / 2"));
}

#[test]
fn composed_korean_arrives_whole() {
    let mut window = Window::with_code("");
    window.fill("Code editor", "// ");
    let composing = |text: &str| ImeEvent::Preedit { text: text.into(), active_range_chars: None };
    for event in [composing("ㅎ"), composing("한"), ImeEvent::Commit("한".into()), composing("글")] {
        window.send(Event::Ime(event));
    }
    window.click("Variables");
    assert_eq!(window.code(), "// 한글");
}
