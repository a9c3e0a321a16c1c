//! The real app, driven through its accessibility tree, with no display.

mod access;
mod course;
mod editing;
mod files;
mod keeping;
mod presenting;
mod projects;
mod questions;
mod random;
mod real_time;
mod sharing;
mod threads;
mod timeline;
mod watching;

use std::path::Path;
use std::time::Duration;

use eframe::egui::{Event, Key, Modifiers, Role, ViewportCommand, ViewportId};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, Node};
use loopscope::app::{App, Options};
use loopscope::text::Lang;
use tempfile::TempDir;

use crate::RECORDER;

struct Window {
    harness: Harness<'static, App>,
    folder: std::rc::Rc<TempDir>,
}

impl Window {
    fn open() -> Self {
        Self::open_in(tempfile::tempdir().unwrap().into())
    }

    fn open_in(folder: std::rc::Rc<TempDir>) -> Self {
        Self::starting(folder, None)
    }

    fn starting(folder: std::rc::Rc<TempDir>, start: Option<loopscope::app::Start>) -> Self {
        let options = Options {
            recorder: RECORDER.clone(),
            store: folder.path().join("store"),
            lang: Some(Lang::En),
            start,
            has_file_dialogs: false,
        };
        let harness = Harness::builder()
            .with_size([1366.0, 768.0])
            .with_step_dt(0.1)
            .build_eframe(|creation| App::new(&creation.egui_ctx, options));
        let mut window = Self { harness, folder };
        window.settle();
        window
    }

    /// A new snippet with this code in it, paused at its first step.
    fn with_code(source: &str) -> Self {
        let mut window = Self::open();
        window.paste(source);
        window.press(Key::Home);
        window
    }

    /// One of `tests/lessons`.
    fn with_lesson(name: &str) -> Self {
        let mut window = Self::open();
        window.press_with(Modifiers::COMMAND, Key::O);
        window.give_path(&Path::new(crate::ROOT).join("tests/lessons").join(name));
        window
    }

    /// As after a crash: the old window gets no chance to save.
    fn reopen(self) -> Self {
        Self::open_in(self.folder.clone())
    }

    /// Once all changes have reached the store.
    fn stored(mut self) -> Self {
        self.wait_until(|window| !window.harness.state().is_waiting_to_save());
        self
    }

    /// Whether the last frame asked this of the system.
    fn has_asked(&self, command: &ViewportCommand) -> bool {
        self.harness.output().viewport_output[&ViewportId::ROOT].commands.contains(command)
    }

    fn is_holding_open(&self) -> bool {
        self.has_asked(&ViewportCommand::CancelClose)
    }

    fn path(&self, name: &str) -> std::path::PathBuf {
        self.folder.path().join(name)
    }

    /// Runs frames until the work in the background is done.
    fn settle(&mut self) {
        self.harness.run_steps(2);
        self.wait_until(|window| !window.harness.state().is_busy() && !window.harness.state().is_moving());
        self.harness.run_steps(2);
    }

    fn wait_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        for _ in 0..3_000 {
            if is_done(self) {
                return;
            }
            std::thread::sleep(Duration::from_millis(5));
            self.harness.step();
        }
        panic!("it never happened:\n{:#?}", self.harness.root());
    }

    fn has(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    fn find<'w>(&'w self, label: &'w str) -> Node<'w> {
        self.harness.get_all_by_label(label).last().unwrap()
    }

    fn click(&mut self, label: &str) {
        self.find(label).click();
        self.settle();
    }

    /// Each label opens the next one's menu.
    fn menu(&mut self, path: &[&str]) {
        self.click("Menu");
        for label in path {
            self.harness.get_all_by_label_contains(label).last().unwrap().click();
            self.settle();
        }
    }

    fn open_lesson(&mut self, id: &str) {
        let file = loopscope::lesson::built_in().iter().find(|file| file.id() == id).unwrap();
        self.press_with(Modifiers::COMMAND, Key::L);
        self.fill("Search", &file.lesson.as_ref().unwrap().title.en);
        self.click(&file.lesson.as_ref().unwrap().title.en);
    }

    fn open_snippets(&mut self) {
        self.press_with(Modifiers::COMMAND, Key::P);
    }

    fn choose_snippet(&mut self, name: &str) {
        self.open_snippets();
        self.click(name);
    }

    fn press(&mut self, key: Key) {
        self.press_with(Modifiers::NONE, key);
    }

    fn press_with(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    fn send(&mut self, event: Event) {
        self.harness.event(event);
        self.settle();
    }

    fn paste(&mut self, source: &str) {
        self.press_with(Modifiers::COMMAND, Key::N);
        self.click("Code editor");
        self.send(Event::Paste(source.into()));
    }

    /// Replaces the text of a field.
    fn fill(&mut self, label: &str, text: &str) {
        self.find(label).focus();
        self.settle();
        self.press_with(Modifiers::COMMAND, Key::A);
        self.send(Event::Text(text.into()));
    }

    fn give_path(&mut self, path: &Path) {
        self.fill("Path", path.to_str().unwrap());
        self.click(if self.has("Replace the file") { "Replace the file" } else { "OK" });
    }

    fn code(&self) -> String {
        self.find("Code editor").value().unwrap()
    }

    fn timeline(&self) -> Node<'_> {
        self.harness.get_by_role_and_label(Role::Slider, "Timeline")
    }

    fn step(&self) -> u32 {
        self.timeline().accesskit_node().numeric_value().unwrap() as u32
    }

    fn console(&self) -> Vec<String> {
        self.harness
            .query_all_by_label_contains("Printed: ")
            .map(|line| line.accesskit_node().label().unwrap()["Printed: ".len()..].into())
            .collect()
    }
}
