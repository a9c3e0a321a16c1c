//! The timeline's folds, marks and pointer.

use eframe::egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, TouchPhase, Vec2, vec2};

use egui_kittest::kittest::Queryable;

use super::Window;

const LOGS: &str =
    "console.log(1);\nconsole.log(2);\nsetTimeout(() => console.log(3));\nsetTimeout(() => console.log(4));";

impl Window {
    /// The point that far along the timeline.
    fn along(&self, share: f32) -> Pos2 {
        self.timeline().rect().lerp_inside([share, 0.5])
    }

    fn button(&mut self, pos: Pos2, pressed: bool) {
        self.harness.hover_at(pos);
        self.harness.event(Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        });
    }

    pub(super) fn drag(&mut self, from: Pos2, to: Pos2) {
        self.button(from, true);
        self.harness.run_steps(2);
        for pos in [from.lerp(to, 0.5), to] {
            self.harness.hover_at(pos);
            self.harness.run_steps(2);
        }
        self.button(to, false);
        self.settle();
    }

    fn step_along(&mut self, share: f32) -> u32 {
        [true, false].into_iter().for_each(|pressed| self.button(self.along(share), pressed));
        self.harness.run_steps(8);
        self.step()
    }

    fn scroll(&mut self, delta: Vec2) {
        self.harness.hover_at(self.along(0.5));
        self.send(Event::MouseWheel {
            unit: MouseWheelUnit::Point,
            delta,
            phase: TouchPhase::Move,
            source: eframe::egui::MouseWheelSource::Trackpad,
            modifiers: Modifiers::NONE,
        });
        self.harness.run_steps(10);
    }

    fn presses_to_end(&mut self) -> usize {
        self.press(Key::End);
        let last = self.step();
        self.press(Key::Home);
        (0..).find(|_| self.step() == last || (self.press(Key::ArrowRight), false).1).unwrap()
    }
}

#[test]
fn it_zooms_at_the_pointer_pans_and_fits() {
    let mut window = Window::with_code(LOGS);
    let middle = window.step_along(0.5);
    window.scroll(vec2(0.0, 200.0));
    let left = window.step_along(0.001);
    assert!(left > 0);
    assert_eq!(window.step_along(0.5), middle);
    window.scroll(vec2(-300.0, 0.0));
    assert!(window.step_along(0.001) > left);
    window.press(Key::F);
    assert_eq!(window.step_along(0.001), 0);
}

#[test]
fn hovering_previews_a_step_without_going_there() {
    let mut window = Window::with_code(LOGS);
    window.harness.hover_at(window.along(0.999));
    window.wait_until(|window| window.has("the run is over"));
    assert_eq!(window.step(), 0);
}

#[test]
fn a_range_loops() {
    let mut window = Window::with_code(LOGS);
    [Key::ArrowRight, Key::OpenBracket, Key::ArrowRight, Key::CloseBracket, Key::Space]
        .into_iter()
        .for_each(|key| window.press(key));
    window.wait_until(|window| window.step() == 1);
    window.press(Key::Backslash);
    window.wait_until(|window| window.has("the run is over"));
}

#[test]
fn dragging_with_shift_loops_a_range() {
    let mut window = Window::with_code(LOGS);
    let (first, last) = (window.step_along(0.3), window.step_along(0.4));
    window.press(Key::Home);
    window.send(Event::ModifiersChanged(Modifiers::SHIFT));
    window.drag(window.along(0.3), window.along(0.4));
    window.send(Event::ModifiersChanged(Modifiers::NONE));
    assert_eq!(window.step(), 0);
    window.press(Key::Space);
    [last, first, last].into_iter().for_each(|step| window.wait_until(|window| window.step() == step));
}

#[test]
fn a_users_click_is_dragged_to_another_time() {
    let mut window = Window::with_code(
        "<button onclick=\"console.log('click')\">Go</button><script>setTimeout(() => console.log('timer'), 1000)</script>",
    );
    window.press(Key::End);
    window.click("Go");
    window.press(Key::End);
    assert_eq!(window.console(), ["timer", "click"]);
    let mark = window.harness.get_all_by_label_contains("Click on").last().unwrap().rect().center();
    window.drag(mark, Pos2 { x: window.along(0.2).x, ..mark });
    window.press(Key::End);
    assert_eq!(window.console(), ["click", "timer"]);
}

#[test]
fn each_unit_takes_longer_strides() {
    let mut window = Window::with_code(LOGS);
    let counts = ["expression", "event", "line", "turn"].map(|unit| {
        window.click("Speed and steps");
        window.click(unit);
        window.presses_to_end()
    });
    assert!(counts.is_sorted_by(|finer, coarser| finer > coarser), "{counts:?}");
}

#[test]
fn a_long_loop_is_folded_until_it_is_opened() {
    let mut window = Window::with_code("const end = Date.now() + 5000;\nwhile (Date.now() < end);");
    assert!(window.presses_to_end() < 25);
    let is_on_fold = |share: &f32| {
        window.harness.hover_at(window.along(*share));
        window.harness.run_steps(10);
        window.has("repeated steps are folded here")
    };
    let fold = (1..100).rev().map(|percent| percent as f32 / 100.0).find(is_on_fold).unwrap();
    assert!(window.step_along(0.3) < 50);
    let (pos, button) = (window.along(fold), PointerButton::Primary);
    window.harness.hover_at(pos);
    window.harness.run_steps(8);
    let clicks = [true, false, true, false].map(|pressed| Event::PointerButton {
        pos,
        button,
        pressed,
        modifiers: Modifiers::NONE,
    });
    window.harness.input_mut().events.extend(clicks);
    window.harness.run_steps(8);
    assert!(window.step_along(0.3) > 1_000);
}

#[test]
fn bookmarks_choose_the_steps_to_export() {
    let mut window = Window::with_code(LOGS);
    [Key::M, Key::End, Key::M].into_iter().for_each(|key| window.press(key));
    ["Share…", "PDF", "Bookmarks"].into_iter().for_each(|label| window.click(label));
    assert!(window.has("Picture 1 of 2"));
}
