//! Files, and work that must not be lost.

use std::fs;

use eframe::egui::{Key, Modifiers};

use super::Window;

#[test]
fn a_file_opens_saves_with_its_line_ends_and_reloads() {
    let mut window = Window::open();
    let path = window.path("예제.TXT");
    fs::write(&path, "\u{feff}let a;\r\nlet b;\r\n").unwrap();
    window.press_with(Modifiers::COMMAND, Key::O);
    window.give_path(&path);
    assert_eq!(window.code(), "let a;\nlet b;\n");
    window.fill("Code editor", "let c;\nlet d;");
    window.press_with(Modifiers::COMMAND, Key::S);
    assert_eq!(fs::read_to_string(&path).unwrap(), "let c;\r\nlet d;");

    fs::write(&path, "let theirs;").unwrap();
    window.wait_until(|window| window.code() == "let theirs;");
    window.fill("Code editor", "let mine;");
    fs::write(&path, "let theirs_again;").unwrap();
    window.wait_until(|window| window.has("has changed on disk"));
    assert_eq!(window.code(), "let mine;");
}

#[test]
fn snippets_their_order_and_the_playhead_survive_a_crash() {
    let mut window = Window::with_code("console.log('mine');");
    window.press(Key::End);
    window.open_snippets();
    window.click("Move up");
    window.press(Key::Escape);
    let mut window = window.stored().reopen();
    assert_eq!((window.code().as_str(), window.console()), ("console.log('mine');", vec!["mine".to_owned()]));
    window.open_snippets();
    assert!(window.find("snippet-1.js").rect().top() < window.find("main.js").rect().top());
}

#[test]
fn deleting_asks_first_and_a_failed_save_says_so() {
    let mut window = Window::with_code("let precious;");
    window.press_with(Modifiers::COMMAND, Key::S);
    window.give_path(&window.path("no/such/folder.js"));
    assert!(window.has("Cannot write"));
    window.open_snippets();
    window.click("Delete this snippet…");
    assert_eq!(window.code(), "let precious;");
    window.click("Delete");
    assert!(window.has("Deleted snippet-1.js") && window.code() != "let precious;");
}

#[derive(Debug)]
struct Dropped(std::path::PathBuf);

impl eframe::egui::DroppedFile for Dropped {
    fn path(&self) -> &std::path::Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|error| error.to_string())
    }
}

impl Window {
    pub(super) fn drop_file(&mut self, path: std::path::PathBuf) {
        self.harness.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(path)));
        self.settle();
    }
}

#[test]
fn a_dropped_file_opens_beside_unsaved_work_and_becomes_recent() {
    let mut window = Window::with_code("let unsaved;");
    let path = window.path("dropped.js");
    fs::write(&path, "let dropped;").unwrap();
    window.drop_file(path);
    assert_eq!(window.code(), "let dropped;");
    window.choose_snippet("snippet-1.js");
    assert_eq!(window.code(), "let unsaved;");
    window.menu(&["File"]);
    assert!(window.has("Recent files"));
    window.click("dropped.js");
    assert_eq!(window.code(), "let dropped;");
}

#[test]
fn a_damaged_store_is_reported() {
    let window = Window::open();
    fs::create_dir_all(window.path("store")).unwrap();
    fs::write(window.path("store/settings.ron"), "(version: 1, da").unwrap();
    assert!(window.reopen().has("settings.ron.set-aside-1"));
}
