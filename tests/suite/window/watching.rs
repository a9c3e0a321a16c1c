//! Playing, scrubbing and asking why.

use eframe::egui::{Event, Key, Modifiers, vec2};

use super::Window;

const ORDER: &str = "setTimeout(function later() {\n  console.log('timer');\n}, 40);\nPromise.resolve().then(() => console.log('promise'));\nconsole.log('script');";

#[test]
fn a_pasted_program_plays_by_itself_and_can_be_scrubbed_and_exported() {
    let mut window = Window::open();
    window.paste(ORDER);
    window.wait_until(|window| window.has("the run is over"));
    assert_eq!(window.console(), ["script", "promise", "timer"]);

    let track = window.timeline().rect();
    window.harness.drag_at(track.right_center() - vec2(2.0, 0.0));
    window.harness.hover_at(track.center());
    window.harness.run_steps(3);
    assert_eq!(window.console(), ["script"]);
    window.harness.drop_at(track.center());

    window.click("Share…");
    window.click("Save as a file…");
    window.give_path(&window.path("picture"));
    assert!(std::fs::read(window.path("picture.png")).unwrap().starts_with(b"\x89PNG"));
    std::fs::remove_file(window.path("picture.png")).unwrap();
    window.press_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::E);
    assert!(window.path("picture.png").exists());
}

#[test]
fn steps_go_both_ways_and_over_into_and_out_of_calls() {
    let mut window = Window::with_code("function f() {\n  console.log('in');\n}\nf();\nconsole.log('after');");
    window.click("Step forward");
    window.click("Step back");
    assert_eq!(window.step(), 0);
    window.click("Go to where line 4 runs");
    window.press(Key::F10);
    assert_eq!(window.console(), ["in"]);
    window.press_with(Modifiers::SHIFT, Key::F10);
    window.press(Key::F11);
    assert!(window.has("The script calls f()"));
    window.press_with(Modifiers::SHIFT, Key::F11);
    assert!(window.has("f is done"));
}

#[test]
fn a_breakpoint_stops_playback_in_both_directions() {
    let mut window = Window::with_code(ORDER);
    window.click("Breakpoint on line 2");
    window.click("Play");
    window.wait_until(|window| !window.has("Pause"));
    let stopped = window.step();
    assert!(window.has("later is about to call console.log"));
    window.press(Key::End);
    window.press(Key::Home);
    assert_eq!(window.step(), stopped);
}

#[test]
fn cards_and_console_lines_explain_themselves() {
    let mut window = Window::with_code(ORDER);
    window.click("Go to where line 5 runs");
    window.harness.run_steps(8);
    window.click("later, timer · 40 ms left · line 1");
    assert!(window.has("It is not due: 40 ms to go."));
    window.press(Key::End);
    window.click("Printed: timer");
    assert!(window.has("The timer from line 1 is due at 40 ms") && !window.has("The script started."));
    window.click("Show the full chain");
    window.click("← The script started.");
    assert_eq!(window.step(), 1);
}

#[test]
fn variables_open_on_demand() {
    let mut window = Window::with_code("const user = { name: 'Mina', tags: ['a'] };\nlet later;");
    window.click("Go to where line 2 runs");
    window.click("Variables");
    assert!(window.has("later: (uninitialised)") && !window.has("tags: @2"));
    window.click("Look inside user");
    assert!(window.has("tags: @2 [\"a\"]"));
}

#[test]
fn another_order_and_the_other_host_are_a_click_away() {
    let mut window = Window::with_code(
        "setTimeout(() => console.log('timer'));\nrequestAnimationFrame(() => console.log('frame'));",
    );
    window.click("2 orders are possible");
    window.click("Timer first");
    window.press(Key::End);
    assert_eq!(window.console(), ["timer", "frame"]);
    window.menu(&["Compare two runs…"]);
    window.wait_until(|window| window.has("They first differ at line 1"));
    window.press(Key::Escape);
    window.click("Runs in: Browser");
    window.click("Node.js");
    window.click("Switch the host");
    assert!(window.has("Runs in: Browser"));
}

#[test]
fn the_page_takes_real_clicks_and_a_missing_element_can_be_added() {
    let mut window =
        Window::with_code("document.querySelector('#btn').onclick = (event) => console.log(event.isTrusted);");
    window.click("Add the element");
    window.press(Key::End);
    window.click("btn");
    window.wait_until(|window| window.console() == ["true"]);
    window.click("Click on #btn at 200 ms");
    window.click("Remove");
    window.press(Key::End);
    assert_eq!(window.console(), [""; 0]);
}

#[test]
fn reading_a_missing_field_brings_up_the_network_table() {
    let mut window = Window::open();
    window.paste("fetch('/me').then((reply) => reply.json()).then((me) => console.log(me.name));");
    window.wait_until(|window| window.has("Around the program"));
    window.fill("Body", r#"{"name": "Mina"}"#);
    window.click("Close");
    window.press(Key::End);
    assert_eq!(window.console(), ["Mina"]);
}

#[test]
fn a_run_that_never_ends_says_so_and_can_go_on() {
    let mut window = Window::with_code("setInterval(() => {}, 1000);");
    window.press(Key::End);
    let first_end = window.step();
    assert!(window.has("never calls clearInterval"));
    window.click("Run longer");
    assert!(window.step() > first_end * 5);
}

#[test]
fn presenting_follows_a_clicker_and_the_language_switches() {
    let mut window = Window::with_code(ORDER);
    window.press(Key::F5);
    window.press(Key::PageDown);
    assert!(window.has("The script goes on the call stack") && !window.has("Playground"));
    window.press(Key::Escape);
    window.click("한국어");
    assert!(window.has("스크립트가 콜 스택에 올라갑니다"));
}

#[test]
fn an_idle_window_asks_for_no_repaint() {
    let mut window = Window::with_code(ORDER);
    window.harness.run_steps(30);
    assert_eq!(window.harness.run(), 1);
}

#[test]
fn a_made_up_reply_fails_with_one_click_and_its_order_is_only_usual() {
    let source = "fetch('/a').then(() => console.log('ok'), () => console.log('failed'));\nsetTimeout(console.log, 500, 'timer');";
    let mut window = Window::with_code(source);
    window.press(Key::End);
    assert!(window.has("the reply to /a is made up") && window.has("This is the usual order"));
    window.click("No request leaves this machine: the reply to /a is made up.");
    window.click("Make it fail");
    assert_eq!(window.console(), ["failed", "timer"]);
}

#[test]
fn the_words_and_the_console_wait_for_the_picture() {
    let mut window = Window::with_code("console.log('hi');");
    window.press(Key::ArrowRight);
    window.harness.key_press(Key::ArrowRight);
    window.harness.run_steps(4);
    assert_eq!(window.console(), [""; 0]);
    window.settle();
    assert_eq!(window.console(), ["hi"]);
}

#[test]
fn a_pile_opens() {
    let timers: String = (0..20).map(|index| format!("setTimeout(function t{index}() {{}});\n")).collect();
    let mut window = Window::with_code(&format!("console.log(0);\n{timers}"));
    window.click("Go to where line 20 runs");
    assert!(!window.has("t9, "));
    window.click("Show all that are here");
    assert!(window.has("t9, "));
}

#[test]
fn many_snippets_are_a_list_to_search() {
    let mut window = Window::with_code("console.log('needle');");
    let editor = window.find("Code editor").rect();
    (0..80).for_each(|_| window.harness.key_press_modifiers(Modifiers::COMMAND, Key::N));
    window.settle();
    assert_eq!(window.find("Code editor").rect().min, editor.min);
    window.open_snippets();
    window.send(Event::Text("NEEDLE".into()));
    window.press(Key::Enter);
    assert_eq!(window.code(), "console.log('needle');");
}
