//! No file and no work is lost without a question.

use std::fs;

use eframe::egui::{Key, Modifiers, ViewportEvent, ViewportId};

use super::Window;

const CTRL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

impl Window {
    fn export_as(&mut self, format: &str, name: &str) {
        self.click("Share…");
        self.click(format);
        self.click("Save as a file…");
        self.give_path(&self.path(name));
    }

    pub(super) fn open_file(&mut self, name: &str) {
        self.press_with(Modifiers::COMMAND, Key::O);
        self.give_path(&self.path(name));
    }

    pub(super) fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.path(name)).unwrap()).into()
    }

    pub(super) fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn start_lesson(&mut self) {
        self.menu(&["File"]);
        self.click("Write a lesson about this");
        self.click("Add a page here");
        self.fill("The page's title", "Precious");
    }
}

#[test]
fn a_name_without_its_extension_still_asks() {
    let mut window = Window::with_code("1");
    ["figure.svg", "mine.ron"].iter().for_each(|name| window.write(name, "mine"));
    window.export_as("SVG", "figure");
    assert!(window.has("Already in that folder: figure.svg") && window.read("figure.svg") == "mine");
    window.click("Replace the file");
    assert!(window.read("figure.svg").contains("<svg"));

    window.start_lesson();
    window.click("Your lesson");
    window.click("Save the lesson…");
    window.give_path(&window.path("mine"));
    window.click("Cancel");
    assert_eq!(window.read("mine.ron"), "mine");
}

#[test]
fn each_snippet_exports_again_to_its_own_file_unless_that_has_changed() {
    let mut window = Window::with_code("let first;");
    window.export_as("SVG", "a.svg");
    let first = window.read("a.svg");
    window.paste("let second;");
    window.press_with(CTRL_SHIFT, Key::E);
    assert!(window.has("Save as a file…") && window.read("a.svg") == first);
    window.press(Key::Escape);

    window.choose_snippet("snippet-1.js");
    window.write("a.svg", "retouched");
    window.press_with(CTRL_SHIFT, Key::E);
    assert!(window.has("Changed outside Loopscope: a.svg") && window.read("a.svg") == "retouched");
    window.click("Replace the file");
    assert_eq!(window.read("a.svg"), first);
}

#[test]
fn save_asks_before_it_replaces_another_editors_change() {
    let mut window = Window::open();
    window.write("a.js", "let old;");
    window.open_file("a.js");
    window.fill("Code editor", "let mine;");
    window.write("a.js", "let theirs;");
    window.press_with(Modifiers::COMMAND, Key::S);
    assert!(window.has("Changed outside Loopscope: a.js") && window.read("a.js") == "let theirs;");
    window.click("Choose another name…");
    window.give_path(&window.path("b.js"));
    assert_eq!([window.read("a.js"), window.read("b.js")], ["let theirs;", "let mine;"]);
}

#[cfg(unix)]
#[test]
fn a_file_behind_a_link_reloads() {
    let mut window = Window::open();
    window.write("elsewhere/real.js", "let old;");
    std::os::unix::fs::symlink(window.path("elsewhere/real.js"), window.path("link.js")).unwrap();
    window.open_file("link.js");
    window.write("elsewhere/real.js", "let changed;");
    window.wait_until(|window| window.code() == "let changed;");
}

#[test]
fn save_as_writes_the_snippet_that_it_was_asked_for() {
    let mut window = Window::with_code("let asked_for;");
    window.write("other.js", "let other;");
    window.press_with(CTRL_SHIFT, Key::S);
    window.drop_file(window.path("other.js"));
    window.give_path(&window.path("saved.js"));
    assert_eq!([window.read("saved.js"), window.code()], ["let asked_for;", "let other;"]);
    window.choose_snippet("saved.js");
    assert_eq!(window.code(), "let asked_for;");
}

#[test]
fn removals_can_be_undone() {
    let mut window = Window::with_code("let a;");
    window.press(Key::M);
    window.start_lesson();
    window.click("Remove this page");
    window.click("No lesson after all");
    window.open_snippets();
    window.click("Delete this snippet…");
    window.click("Delete");
    window.click("Undo the removal");
    assert_eq!(window.code(), "let a;");
    (0..2).for_each(|_| window.press_with(Modifiers::COMMAND, Key::Z));
    assert_eq!(window.find("The page's title").value().unwrap(), "Precious");

    window.press_with(Modifiers::COMMAND, Key::Comma);
    window.click("Add a URL");
    window.fill("Body", "long reply");
    window.click("Remove");
    window.press(Key::Escape);
    window.click("Undo the removal");
    window.press_with(Modifiers::COMMAND, Key::Comma);
    assert_eq!(window.find("Body").value().unwrap(), "long reply");
}

const LESSON: &str = r#"Lesson(format: 1, title: (en: "Intro"), program: (source: "let original;"), pages: [
    (title: (en: "One"), text: (en: "1"), at: Start), (title: (en: "Two"), text: (en: "2"), at: End),
    (title: (en: "Three"), text: (en: "3"), at: End)])"#;

#[test]
fn lessons_of_one_name_in_two_folders_share_nothing_and_can_move() {
    let mut window = Window::open();
    ["A/01-intro.ron", "B/01-intro.ron"].iter().for_each(|name| window.write(name, LESSON));
    window.open_file("A/01-intro.ron");
    window.click("Next");
    window.fill("Code editor", "let edited;");
    window.open_file("B/01-intro.ron");
    assert!(window.code() == "let original;" && window.has("1 of 3"));
    fs::rename(window.path("A"), window.path("C")).unwrap();
    window.open_file("C");
    assert!(window.code() == "let edited;" && window.has("2 of 3"));
}

#[test]
fn an_edit_of_an_authors_lesson_from_release_0_1_0_is_found() {
    let window = Window::open();
    window.write("A/01-intro.ron", LESSON);
    window.write("store/progress.ron", r#"(version: 1, data: (pages: {"intro": 1}, titles: {"intro": "Intro"}))"#);
    window.write("store/snippets/a.ron", r#"(version: 1, data: (draft_of: Some("intro"), program: (source: "1")))"#);
    let mut window = window.reopen();
    window.open_file("A");
    assert!(window.code() == "1" && window.has("2 of 3"));
    let mut window = window.stored().reopen();
    window.open_file("A");
    assert_eq!(window.code(), "1");
}

#[test]
fn work_that_cannot_be_stored_says_so_and_holds_the_window_open() {
    let mut window = Window::open().stored();
    let _ = fs::remove_dir_all(window.path("store/snippets"));
    window.write("store/snippets", "in the way");
    window.paste("let precious;");
    window.wait_until(|window| window.has("Your work is not being saved"));
    window.harness.input_mut().viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
    window.harness.step();
    assert!(window.is_holding_open());
    window.settle();
    assert!(window.has("Quit anyway"));
    window.click("Keep working");
    fs::remove_file(window.path("store/snippets")).unwrap();
    window.wait_until(|window| !window.has("Your work is not being saved"));
    assert_eq!(window.reopen().code(), "let precious;");
}

#[test]
fn an_edit_is_stored_while_the_window_is_hidden() {
    let mut window = Window::with_code("");
    window.fill("Code editor", "let late;");
    let context = window.harness.ctx.clone();
    while window.harness.state().is_waiting_to_save() {
        std::thread::sleep(std::time::Duration::from_millis(20));
        eframe::App::logic(window.harness.state_mut(), &context, &mut eframe::Frame::_new_kittest());
    }
    assert_eq!(window.reopen().code(), "let late;");
}
