//! Workers and servers in the window.

use super::*;

const WORKER: &str = "const { Worker, isMainThread } = require('worker_threads');
if (isMainThread) new Worker(__filename).on('exit', () => console.log('over'));
else setTimeout(function later() {}, 5);";

fn step_to(window: &mut Window, words: &str) {
    for _ in 0..40 {
        if window.has(words) {
            return;
        }
        window.press(Key::ArrowRight);
    }
    panic!("no step says {words}");
}

#[test]
fn the_diagram_follows_the_thread_that_runs_unless_one_is_chosen() {
    let mut window = Window::with_code(WORKER);
    step_to(&mut window, "Worker 1: setTimeout hands later");
    assert!(window.has("later, timer"));
    window.click("Main thread: click to keep it in view, and again to follow the steps");
    assert!(!window.has("later, timer") && window.has("Worker 1: setTimeout hands later"));
    window.press(Key::End);
    assert_eq!(window.console(), ["over"]);
}

#[test]
fn a_request_is_sent_from_under_the_console() {
    let mut window = Window::with_code(
        "require('http').createServer((request, reply) => reply.end(console.log(request.url))).listen(80);",
    );
    window.click("Send request");
    window.press(Key::End);
    assert_eq!(window.console(), ["/"]);
}
