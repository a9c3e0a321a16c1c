//! What the user has removed, kept until the window closes so that it can be put back.

use super::App;
use super::command::Command;
use super::store::{Document, Mode, Snippet};
use super::top_bar::Message;
use crate::lesson::{Lesson, Moment, Page};
use crate::program::Program;
use crate::tr;

#[derive(Clone, Debug, PartialEq)]
pub enum Removal {
    /// With its place among the tabs.
    Snippet(usize, Box<Snippet>),
    /// The lesson that was being written.
    Lesson(Lesson),
    /// With its place, and how every page's moment was named while it was there.
    Page(usize, Page, Vec<Moment>),
    /// Rows of Setup, as a program that has nothing else.
    Rows(Program),
}

impl App {
    pub(super) fn note_removal(&mut self, removal: Removal) {
        let lang = self.lang();
        let text = match &removal {
            Removal::Snippet(_, snippet) => tr!(lang, "removed-snippet", name = snippet.program.name.as_str()),
            Removal::Lesson(_) => tr!(lang, "removed-lesson"),
            Removal::Page(index, ..) => tr!(lang, "removed-page", page = index + 1),
            Removal::Rows(_) => tr!(lang, "removed-row"),
        };
        self.message = Some(Message { text, offer: Some(Command::Undo) });
        self.removals.push((self.document(), removal));
    }

    pub(super) fn delete_snippet(&mut self) {
        self.switch(|app| {
            app.note_removal(Removal::Snippet(app.work.current, app.work.snippet().clone().into()));
            app.work.remove_current();
        });
    }

    /// Puts back the latest removal, and shows where.
    pub(super) fn undo_removal(&mut self) {
        let Some((document, removal)) = self.removals.pop() else { return };
        self.message = None;
        if let Removal::Snippet(index, snippet) = removal {
            return self.switch(|app| {
                app.work.add(*snippet);
                app.work.reorder(app.work.current, index);
            });
        }
        match &document {
            _ if document == self.document() => {}
            Document::Snippet(id) => self.switch(|app| {
                app.work.select(id);
                app.work.settings.mode = Mode::Playground;
            }),
            Document::Lesson(key) => self.open_lesson(|file| file.key() == *key),
        }
        if document != self.document() {
            return;
        }
        let lesson = &mut self.work.snippet_mut().lesson;
        match removal {
            Removal::Lesson(removed) => _ = lesson.get_or_insert(removed),
            Removal::Page(index, page, moments) => {
                let pages = &mut lesson.get_or_insert_with(|| Lesson::new(Program::default())).pages;
                pages.insert(index.min(pages.len()), page);
                if pages.len() == moments.len() {
                    pages.iter_mut().zip(moments).for_each(|(page, moment)| page.at = moment);
                }
            }
            Removal::Rows(rows) => {
                let program = self.program_mut();
                program.network.extend(rows.network);
                program.actions.extend(rows.actions);
                program.answers.extend(rows.answers);
                for (name, contents) in rows.files {
                    let mut names = std::iter::successors(Some(name), |name| Some(format!("{name}~")));
                    let unused = names.find(|name| !program.files.contains_key(name)).unwrap_or_default();
                    program.files.insert(unused, contents);
                }
            }
            Removal::Snippet(..) => {}
        }
    }
}
