//! The editor.

use eframe::egui::{Event, ImeEvent, Key, Modifiers, Shape};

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

#[test]
fn the_bracket_at_the_caret_and_its_partner_are_boxed() {
    let mut window = Window::with_code("");
    window.fill("Code editor", "f([1], ')')");
    let boxes = |window: &Window| -> Vec<f32> {
        let marks = window.harness.output().shapes.iter().flat_map(|clipped| match &clipped.shape {
            Shape::Vec(shapes) => shapes.as_slice(),
            _ => &[],
        });
        let boxes = marks.filter_map(|shape| if let Shape::Rect(it) = shape { Some(it) } else { None });
        let boxes: Vec<_> =
            boxes.filter(|it| !it.stroke.is_empty() && it.rect.width() < 10.0).map(|it| it.rect).collect();
        boxes.windows(2).map(|pair| ((pair[1].left() - pair[0].left()).abs() / pair[0].width()).round()).collect()
    };
    assert_eq!(boxes(&window), [9.0]);
    (0..6).for_each(|_| window.press(Key::ArrowLeft));
    assert_eq!(boxes(&window), [2.0]);
    window.press(Key::Home);
    assert_eq!(boxes(&window), [0.0; 0]);
}

#[test]
fn the_gutter_says_where_a_lines_work_waits() {
    let mut window = Window::with_code("setTimeout(() => {}, 9);\nqueueMicrotask(() => {});\nconsole.log(1);");
    window.click("Go to where line 3 runs");
    for (line, place) in [(1, "waits with the host"), (2, "waits in the microtask queue")] {
        window.find(&format!("Breakpoint on line {line}")).hover();
        window.wait_until(|window| window.has(place));
    }
}

#[test]
fn a_minified_line_is_folded_and_still_runs_whole() {
    let mut window = Window::with_code(&format!("let sum = 0; {}\nconsole.log(sum", "sum += 1; ".repeat(2_000)));
    assert!(window.code().len() < 1_100);
    window.find("Code editor").focus();
    window.press_with(Modifiers::COMMAND, Key::End);
    window.send(Event::Text(")".into()));
    window.press(Key::Escape);
    window.press(Key::End);
    assert_eq!(window.console(), ["2000"]);
}

#[test]
fn keys_that_arrive_together_still_indent_and_close_brackets() {
    let mut window = Window::with_code("");
    window.click("Code editor");
    let enter =
        Event::Key { key: Key::Enter, physical_key: None, pressed: true, repeat: false, modifiers: Modifiers::NONE };
    let events = "if (a) {\nf(".chars().map(|c| if c == '\n' { enter.clone() } else { Event::Text(c.into()) });
    window.harness.input_mut().events.extend(events);
    window.settle();
    assert_eq!(window.code(), "if (a) {\n  f()\n}");
}

#[test]
fn text_is_replaced_one_match_at_a_time_or_all_at_once() {
    let mut window = Window::with_code("let a = 1; a++; a++;");
    window.press_with(Modifiers::COMMAND, Key::H);
    window.send(Event::Text("a".into()));
    window.press(Key::Tab);
    window.send(Event::Text("aa".into()));
    window.click("Replace");
    assert_eq!(window.code().matches("aa").count(), 1);
    window.fill("Find", "++");
    window.fill("Replace with", "--");
    window.click("Replace all");
    assert_eq!(window.code().matches("--").count(), 2);
}

#[test]
fn the_playhead_stays_put_while_markup_is_half_typed() {
    let page = |tag: &str| format!("<p>hi</p>{tag}<script>console.log(1);\nconsole.log(2);\nconsole.log(3);</script>");
    let mut window = Window::with_code(&page(""));
    window.click("Go to where line 3 runs");
    let step = window.step();
    for tag in ["<!--", "<!-- -->"] {
        window.fill("Code editor", &page(tag));
    }
    assert_eq!((window.step(), window.console().len()), (step, 2));
}

#[test]
fn a_name_under_the_pointer_shows_its_value_and_leads_to_its_last_change() {
    let mut window = Window::with_code("let total = 1;\ntotal += 41;\nconsole.log('x');");
    window.press(Key::End);
    window.harness.hover_at(window.find("Code editor").rect().min + eframe::egui::vec2(105.0, 12.0));
    window.wait_until(|window| window.has("total: 42"));
    window.harness.run_steps(3);
    window.click("Who last changed this? (line 2)");
    assert!(window.has("total is now 42."));
}
