//! Zoom, themes, the keyboard and assistive technology.

use eframe::egui::{Key, Modifiers, Role, ViewportId};
use egui_kittest::kittest::{NodeT, Queryable};

use super::Window;

#[test]
fn zoom_has_bounds_and_is_remembered_with_the_theme() {
    let mut window = Window::with_code("let a;");
    for (key, bound) in [(Key::Minus, 0.75), (Key::Equals, 2.5)] {
        (0..20).for_each(|_| window.press_with(Modifiers::COMMAND, key));
        assert_eq!(window.harness.ctx.zoom_factor(), bound);
    }
    window.press_with(Modifiers::COMMAND, Key::Num0);
    window.click("View");
    window.click("Light");
    window.press_with(Modifiers::COMMAND, Key::Minus);
    let window = window.stored().reopen();
    assert!(window.harness.ctx.zoom_factor() < 1.0 && !window.harness.ctx.global_style().visuals.dark_mode);
}

#[test]
fn a_part_of_the_diagram_can_be_hidden() {
    let mut window = Window::with_code("let a;");
    assert!(window.has("What is this: Heap"));
    window.click("View");
    window.harness.get_by_label_contains("Parts of the diagram").click();
    window.settle();
    window.click("Heap");
    assert!(!window.has("What is this: Heap") && window.has("What is this: Call stack"));
}

#[test]
fn reduced_motion_steps_without_animating() {
    let mut window = Window::with_code("console.log(1);");
    let frames_for_a_step = |window: &mut Window| {
        window.harness.run_steps(30);
        window.harness.key_press(Key::ArrowRight);
        (1..30).find(|_| {
            (window.harness.step(), !window.harness.output().viewport_output[&ViewportId::ROOT].repaint_delay.is_zero())
                .1
        })
    };
    let animated = frames_for_a_step(&mut window);
    window.click("View");
    window.click("Reduce motion");
    window.press(Key::Escape);
    assert!(frames_for_a_step(&mut window).unwrap() < animated.unwrap());
}

#[test]
fn the_keyboard_reaches_buttons_and_a_sheet_of_shortcuts() {
    let mut window = Window::open();
    window.press(Key::Tab);
    window.press(Key::Tab);
    window.press(Key::Enter);
    assert!(window.has("main.js") && window.has("This snippet"));
    window.press(Key::F1);
    assert!(window.has("Step out of the call"));
}

#[test]
fn every_control_has_a_name() {
    let mut window = Window::with_code("setTimeout(() => console.log(1));");
    for opener in ["Variables", "Export…", "Lessons", "Lessons"] {
        window.click(opener);
        for role in
            [Role::Button, Role::Slider, Role::CheckBox, Role::TextInput, Role::MultilineTextInput, Role::SpinButton]
        {
            for node in window.harness.query_all_by_role(role) {
                assert!(node.accesskit_node().label().is_some_and(|label| !label.is_empty()), "{opener}: {node:?}");
            }
        }
        if opener == "Export…" {
            window.press(Key::Escape);
        }
    }
}
