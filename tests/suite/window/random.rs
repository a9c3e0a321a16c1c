//! A seeded user who does anything, at any size and zoom. `LOOPSCOPE_SEEDS=1..500` tries more of them.

use eframe::egui::{
    Event, Key, Modifiers, PointerButton, Role, ViewportCommand, ViewportEvent, ViewportId, pos2, vec2,
};
use egui_kittest::kittest::Queryable;
use loopscope::text::Lang;

use super::Window;

const PROGRAMS: [&str; 7] = [
    "const w = new Worker('data:,onmessage=async({data})=>postMessage({all:[await data]})'+' ');\nw.onmessage = (e) => console.log(e.data);\nw.postMessage(1);",
    "const { Worker, isMainThread } = require('worker_threads');\nif (isMainThread) for (const n of [1, 2]) new Worker(__filename);\nelse require('fs').createReadStream(__filename).on('data', async (chunk) => console.log(await chunk.length));",
    "function down(n) { return n ? down(n - 1) : setTimeout(() => console.log('끝'), 5); }\ndown(30);",
    "for (let i = 0; i < 9; i++) (async () => { await fetch('/a'); process.nextTick(() => {}); })();",
    "<button onclick='alert(1)'>Go</button><script>requestAnimationFrame(() => Promise.reject(1));</script>",
    "console.log(",
    "",
];
#[rustfmt::skip]
const KEYS: [Key; 19] = [
    Key::Space, Key::ArrowRight, Key::ArrowRight, Key::ArrowLeft, Key::End, Key::Home, Key::PageDown, Key::PageUp,
    Key::ArrowDown, Key::F1, Key::F2, Key::F3, Key::F5, Key::F11, Key::M, Key::W, Key::Tab, Key::Enter, Key::Escape,
];
const WITH_CTRL: [Key; 8] = [Key::N, Key::E, Key::L, Key::F, Key::Comma, Key::Z, Key::Num0, Key::Enter];

fn act(window: &mut Window, dice: &mut fastrand::Rng) {
    let harness = &mut window.harness;
    let mut length = || 1.0 + dice.f32().powi(2) * 2200.0;
    let (size, area) = (vec2(length(), length()), harness.ctx.content_rect());
    let place = pos2(dice.f32() * area.width(), dice.f32() * area.height());
    match dice.u8(..12) {
        0 => _ = harness.set_size(if dice.bool() { size } else { vec2(1366.0, 768.0) }),
        1 => {
            let key = if dice.bool() { Key::Equals } else { Key::Minus };
            (0..dice.u8(1..15)).for_each(|_| harness.key_press_modifiers(Modifiers::COMMAND, key));
        }
        2 => harness.key_press_modifiers(Modifiers::COMMAND, dice.choice(WITH_CTRL).unwrap()),
        3 => {
            harness.query_all_by_role(Role::MultilineTextInput).take(1).for_each(|editor| editor.focus());
            harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
            harness.event(Event::Paste(dice.choice(PROGRAMS).unwrap().into()));
        }
        4 => {
            harness.hover_at(place);
            for pressed in [true, false] {
                let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
                harness.event(Event::PointerButton { pos: place, button, pressed, modifiers });
            }
        }
        5..8 => {
            let buttons: Vec<_> = harness.query_all_by_role(Role::Button).collect();
            dice.choice(buttons).into_iter().for_each(|button| button.click_accesskit());
        }
        _ => harness.key_press(dice.choice(KEYS).unwrap()),
    }
    harness.run_steps(3);
    // The suggested path is in the real home folder.
    while Lang::ALL.iter().any(|lang| window.has(&lang.message("path-hint", None))) {
        window.harness.key_press(Key::Escape);
        window.harness.run_steps(2);
    }
}

#[test]
fn nothing_that_a_user_does_crashes_the_window_or_kills_its_keys() {
    let seeds = std::env::var("LOOPSCOPE_SEEDS").unwrap_or("1..4".into());
    let (first, end) = seeds.split_once("..").unwrap();
    for seed in first.parse::<u64>().unwrap()..end.parse().unwrap() {
        println!("seed {seed}");
        let (mut window, mut dice) = (Window::open(), fastrand::Rng::with_seed(seed));
        for _ in 0..80 {
            act(&mut window, &mut dice);
        }
        (0..4).for_each(|_| window.press(Key::Escape));
        window.press(Key::F1);
        assert!(Lang::ALL.iter().any(|lang| window.has(&lang.message("do-step-out", None))), "seed {seed}");
        window.harness.input_mut().viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
        window.harness.step();
        assert!(!window.is_holding_open(), "seed {seed}");
    }
}

#[test]
fn every_zoom_draws_a_deep_stack_and_a_stored_zoom_of_zero_is_ignored() {
    let mut window = Window::with_code(PROGRAMS[2]);
    (0..8).for_each(|_| window.press(Key::ArrowRight));
    window.harness.set_size(vec2(900.0, 560.0));
    (0..12).for_each(|_| window.press_with(Modifiers::COMMAND, Key::Equals));
    assert_eq!(window.harness.ctx.zoom_factor(), 2.5);
    assert!(window.has("down("));
    std::fs::create_dir_all(window.path("store")).unwrap();
    std::fs::write(window.path("store/settings.ron"), "(version: 1, data: (zoom: 0.0, speed: 0.0))").unwrap();
    let mut window = window.reopen();
    window.press(Key::Space);
    assert_eq!(window.harness.ctx.zoom_factor(), 1.0);
}

#[test]
fn dialogs_open_and_close_while_presenting() {
    let mut window = Window::with_code("console.log(1);");
    window.press(Key::F5);
    window.press(Key::F1);
    assert!(window.has("Step out of the call"));
    window.press(Key::Escape);
    window.click("What is this: Call stack");
    assert!(window.has("Glossary"));
    window.press(Key::Escape);
    assert!(!window.has("Playground"));
    window.press(Key::Escape);
    assert!(window.has("Playground"));
}

#[test]
fn a_first_window_fits_a_small_screen() {
    let mut window = Window::open();
    window.harness.input_mut().viewports.entry(ViewportId::ROOT).or_default().monitor_size = Some(vec2(1366.0, 768.0));
    window.harness.step();
    assert!(window.has_asked(&ViewportCommand::InnerSize(vec2(1350.0, 680.0))));
}
