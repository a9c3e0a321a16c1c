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
    window.click("Slow");
    let frozen_ms = window.clock_ms();
    window.click("Quick");
    assert!(window.console().is_empty() && window.clock_ms() < frozen_ms + 1_500);
    window.wait_until(|window| !window.console().is_empty());
    assert!((frozen_ms + 1_000..frozen_ms + 2_200).contains(&window.clock_ms()));
}

#[test]
fn a_slower_pace_slows_the_clock_and_the_axis_switches() {
    let mut window = Window::with_code(PAGE);
    window.press(Key::Home);
    window.menu(&["Speed and steps", "Real time 1/100×"]);
    window.click("Play");
    window.harness.run_steps(50);
    assert!((45..70).contains(&window.clock_ms()), "{}", window.clock_ms());
    assert!(!window.has("Step "));
    window.click("Steps");
    assert!(window.has("Step "));
}
