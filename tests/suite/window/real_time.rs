//! Playing by the clock, and using the page meanwhile.

use super::*;

const PAGE: &str = "const add = (label, onclick) => document.body.append(Object.assign(document.createElement('button'), { textContent: label, onclick }));
add('Slow', () => { for (const end = Date.now() + 2000; Date.now() < end; ); });
add('Quick', () => console.log('quick'));
document.body.animate({ opacity: [0.5, 1] }, 500);";

impl Window {
    fn clock_ms(&self) -> u32 {
        let clock = self.harness.query_all_by_label_contains("clock ").find_map(|node| node.accesskit_node().value());
        clock.unwrap().split('.').next().unwrap().replace(|c: char| !c.is_ascii_digit(), "").parse().unwrap()
    }
}

#[test]
fn a_click_made_during_a_freeze_lands_when_it_was_made_and_waits() {
    let mut window = Window::with_code(PAGE);
    window.press(Key::Home);
    window.press(Key::Space);
    window.wait_until(|window| window.clock_ms() > 700);
    let pressed_ms = window.clock_ms();
    for button in ["Slow", "Quick"] {
        window.find(button).click();
        window.harness.run_steps(3);
    }
    window.wait_until(|window| !window.console().is_empty());
    assert!(window.clock_ms() >= pressed_ms + 2_000);
    // It has a handle on the axis, at the time that it was made.
    window.press(Key::Home);
    let handle = window.harness.query_all_by_label_contains("nth-child(2) at ").next().unwrap();
    let made_ms: u32 =
        handle.accesskit_node().label().unwrap().rsplit(' ').nth(1).unwrap().replace(',', "").parse().unwrap();
    assert!((pressed_ms..pressed_ms + 1_500).contains(&made_ms));
}

#[test]
fn a_slower_pace_slows_the_clock_and_the_axis_switches() {
    let mut window = Window::with_code(PAGE);
    window.press(Key::Home);
    assert!(!window.has("Step 0 of"));
    window.click("Steps");
    assert!(window.has("Step 0 of"));
    window.menu(&["Speed and steps", "Real time 1/100×"]);
    window.click("Play");
    let before_ms = window.clock_ms();
    window.harness.run_steps(50);
    assert!((49..=51).contains(&(window.clock_ms() - before_ms)));
}
