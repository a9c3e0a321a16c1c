//! Programs of several files in the window.

use std::fs;
use std::path::Path;

use eframe::egui::{Key, Modifiers};

use super::Window;
use crate::ROOT;

fn open_project() -> Window {
    let mut window = Window::open();
    fs::create_dir(window.path("lib")).unwrap();
    fs::write(window.path("a.js"), "const twice = require('./lib/b');\nconsole.log(twice(2));\n").unwrap();
    fs::write(window.path("lib/b.js"), "module.exports = (n) => {\r\n  return n * 2;\r\n};\r\n").unwrap();
    window.press_with(Modifiers::COMMAND, Key::O);
    window.give_path(&window.path("a.js"));
    window
}

#[test]
fn the_editor_follows_the_playhead_to_a_breakpoint_in_another_file() {
    let mut window = open_project();
    window.click("File lib/b.js");
    window.click("Breakpoint on line 2");
    window.click("File a.js");
    let mut window = window.stored().reopen();
    window.press(Key::End);
    assert!(window.code().starts_with("module.exports") && window.console().is_empty());
    window.press(Key::End);
    assert_eq!(window.console(), ["4"]);
}

#[test]
fn each_file_is_saved_and_reloaded_and_none_is_replaced_unasked() {
    let mut window = open_project();
    window.click("File lib/b.js");
    window.fill("Code editor", "module.exports = (n) => n * 3;\n");
    window.press_with(Modifiers::COMMAND, Key::S);
    assert_eq!(fs::read_to_string(window.path("lib/b.js")).unwrap(), "module.exports = (n) => n * 3;\r\n");
    fs::write(window.path("lib/b.js"), "module.exports = require('./c');").unwrap();
    fs::write(window.path("lib/c.js"), "module.exports = String;").unwrap();
    window.wait_until(|window| window.has("File lib/c.js"));

    fs::write(window.path("helper.js"), "theirs").unwrap();
    window.click("Add a file");
    window.click("Script or module");
    window.fill("Code editor", "mine");
    window.press_with(Modifiers::COMMAND, Key::S);
    assert!(window.has("Replace the file") || window.has("has changed on disk"));
    assert_eq!(fs::read_to_string(window.path("helper.js")).unwrap(), "theirs");
}

#[test]
fn a_folder_further_up_is_allowed_for_one_file_only() {
    let mut window = Window::open();
    ["one", "copy", "copy/one"].iter().for_each(|name| fs::create_dir(window.path(name)).unwrap());
    fs::write(window.path("one/a.js"), "console.log(require('../b'));\n").unwrap();
    fs::write(window.path("b.js"), "module.exports = 1;").unwrap();
    window.press_with(Modifiers::COMMAND, Key::O);
    window.give_path(&window.path("one/a.js"));
    assert!(!window.has("File ../b.js"));
    let folder = window.folder.path().file_name().unwrap().to_string_lossy().into_owned();
    window.click(&format!("Allow files from “{folder}”"));
    let mut window = window.stored().reopen();
    window.click("File ../b.js");
    window.fill("Code editor", "module.exports = 2;");
    window.press_with(Modifiers::COMMAND, Key::S);
    assert_eq!(fs::read_to_string(window.path("b.js")).unwrap(), "module.exports = 2;");

    window.press_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
    window.give_path(&window.path("copy/one/a.js"));
    assert!(window.path("copy/one/a.js").exists() && !window.path("copy/b.js").exists());
}

#[test]
fn a_file_is_added_renamed_removed_and_put_back() {
    let mut window = Window::with_code("import { n } from './lib/n.js';\nconsole.log(n);");
    window.click("Add a file");
    window.click("Script or module");
    window.fill("Code editor", "export const n = 7;");
    window.click("Name and type…");
    window.fill("Name", "lib/n.js");
    window.click("Remove from the snippet");
    assert!(window.has("asks for “lib/n.js”, but has no such file"));
    window.press_with(Modifiers::COMMAND, Key::Z);
    window.press(Key::End);
    assert_eq!(window.console(), ["7"]);
}

#[test]
fn a_store_of_the_first_release_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    let (old, store) = (Path::new(ROOT).join("tests/stores/0.1.0"), folder.path().join("store"));
    fs::create_dir_all(store.join("snippets")).unwrap();
    let snippets =
        old.join("snippets").read_dir().unwrap().map(|entry| Path::new("snippets").join(entry.unwrap().file_name()));
    for name in snippets.chain(["settings.ron", "progress.ron"].map(Into::into)) {
        fs::copy(old.join(&name), store.join(&name)).unwrap();
    }
    let mut window = Window::open_in(folder.into());
    assert_eq!(window.console(), ["clicked 장바구니"]);
    window.click("File index.html");
    assert_eq!(window.code(), "<button id=\"buy\">장바구니</button>");
    window.choose_snippet("reader.js");
    window.press(Key::Home);
    window.press(Key::End);
    assert!(window.console().is_empty(), "its breakpoint holds");
    window.press(Key::End);
    assert_eq!(window.console(), ["stored text"]);
    window.click("File notes.txt");
    assert_eq!(window.code(), "stored text");
    window.click("Course");
    assert!(window.code().contains("my edit") && window.has("2 of "));
}
