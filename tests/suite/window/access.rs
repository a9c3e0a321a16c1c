//! Zoom, themes, the keyboard and assistive technology.

use eframe::egui::{Key, Modifiers, Role, Shape, ViewportId};
use egui_kittest::kittest::{NodeT, Queryable};

use super::Window;

#[test]
fn zoom_has_bounds_and_is_remembered_with_the_theme() {
    let mut window = Window::with_code("let a;");
    for (key, bound) in [(Key::Minus, 1.0), (Key::Equals, 2.5)] {
        (0..20).for_each(|_| window.press_with(Modifiers::COMMAND, key));
        assert_eq!(window.harness.ctx.zoom_factor(), bound);
    }
    window.press_with(Modifiers::COMMAND, Key::Num0);
    window.menu(&["View", "Light"]);
    window.press_with(Modifiers::COMMAND, Key::Equals);
    let window = window.stored().reopen();
    assert!(window.harness.ctx.zoom_factor() > 1.0 && !window.harness.ctx.global_style().visuals.dark_mode);
}

#[test]
fn a_part_of_the_diagram_can_be_hidden() {
    let mut window = Window::with_code("let a = [];");
    assert!(window.has("What is this: Heap"));
    window.menu(&["View", "Parts of the diagram"]);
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
    window.menu(&["View", "Reduce motion"]);
    window.press(Key::Escape);
    assert!(frames_for_a_step(&mut window).unwrap() < animated.unwrap());
}

#[test]
fn the_keyboard_reaches_buttons_and_a_sheet_of_shortcuts() {
    let mut window = Window::open();
    window.press(Key::Tab);
    window.press(Key::Tab);
    window.press(Key::Enter);
    assert!(window.has("Snippets: main.js"));
    window.press(Key::F1);
    assert!(window.has("Step out of the call"));
}

#[test]
fn every_control_has_a_name() {
    let mut window = Window::with_code("setTimeout(() => console.log(1));");
    for opener in ["Variables", "Share…", "Course", "Course"] {
        window.click(opener);
        for role in
            [Role::Button, Role::Slider, Role::CheckBox, Role::TextInput, Role::MultilineTextInput, Role::SpinButton]
        {
            for node in window.harness.query_all_by_role(role) {
                assert!(node.accesskit_node().label().is_some_and(|label| !label.is_empty()), "{opener}: {node:?}");
            }
        }
        if opener == "Share…" {
            window.press(Key::Escape);
        }
    }
}

#[test]
fn keys_are_shown_as_they_are_printed_on_the_keyboard() {
    let mut window = Window::open();
    window.press(Key::F1);
    assert!(window.has("Ctrl+,") && window.has("[") && !window.has("Comma") && !window.has("Bracket"));
}

#[test]
fn no_type_is_under_twelve_points() {
    fn smallest(shape: &Shape) -> f32 {
        match shape {
            Shape::Vec(shapes) => shapes.iter().map(smallest).fold(f32::MAX, f32::min),
            Shape::Text(text) => {
                text.galley.job.sections.iter().map(|it| it.format.font_id.size).fold(f32::MAX, f32::min)
            }
            _ => f32::MAX,
        }
    }
    let mut window = Window::with_code("const a = {};\nsetTimeout(() => console.log(a));\nfetch('/a').then(() => {});");
    for size in [[1280.0, 720.0], [700.0, 500.0]] {
        window.harness.set_size(size.into());
        for key in [Key::End, Key::T, Key::W, Key::F2, Key::F5, Key::F5, Key::F2] {
            window.press_with(Modifiers::COMMAND, Key::Minus);
            window.press(key);
            let smallest = window.harness.output().shapes.iter().map(|it| smallest(&it.shape)).fold(f32::MAX, f32::min);
            assert!(smallest * window.harness.ctx.zoom_factor() >= 12.0, "{smallest} after {key:?}");
        }
    }
}
