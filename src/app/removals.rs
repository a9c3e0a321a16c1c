//! What the user has removed, kept until the window closes so that it can be put back.

use super::App;
use super::command::Command;
use super::messages::Message;
use super::store::Snippet;
use crate::lesson::{Lesson, Moment, Page};
use crate::program::{FileKey, Program};
use crate::tr;

#[derive(Clone, Debug, PartialEq)]
pub enum Removal {
    /// With its place among the tabs.
    Snippet(usize, Box<Snippet>),
    /// The lesson that was being written.
    Lesson(Box<Lesson>),
    /// With its place, and how every page's moment was named while it was there.
    Page(usize, Box<Page>, Vec<Moment>),
    File(FileKey, String),
    /// Rows of Setup, as a program that has nothing else.
    Rows(Box<Program>),
}

impl App {
    pub(super) fn note_removal(&mut self, removal: Removal) {
        let lang = self.lang();
        let text = match &removal {
            Removal::Snippet(_, snippet) => tr!(lang, "removed-snippet", name = snippet.program.name.as_str()),
            Removal::Lesson(_) => tr!(lang, "removed-lesson"),
            Removal::Page(index, ..) => tr!(lang, "removed-page", page = index + 1),
            Removal::File(FileKey::Named(name), _) => tr!(lang, "removed-file", name = name.as_str()),
            Removal::File(..) => {
                tr!(lang, "removed-file", name = self.program().file_name(crate::program::FileId::PAGE))
            }
            Removal::Rows(_) => tr!(lang, "removed-row"),
        };
        self.message = Some(Message::offering(text, Command::Undo));
        self.removals.push((self.document(), removal));
    }

    pub(super) fn delete_snippet(&mut self) {
        self.switch(|app| {
            app.note_removal(Removal::Snippet(app.workspace.current, app.workspace.snippet().clone().into()));
            app.workspace.remove_current();
        });
    }

    /// Puts back the latest removal, and shows where.
    pub(super) fn undo_removal(&mut self) {
        let Some((document, removal)) = self.removals.pop() else { return };
        self.message = None;
        if let Removal::Snippet(index, snippet) = removal {
            return self.switch(|app| {
                app.workspace.add(*snippet);
                app.workspace.reorder(app.workspace.current, index);
            });
        }
        self.open_document(&document);
        if document != self.document() {
            return;
        }
        let lesson = &mut self.workspace.snippet_mut().lesson;
        match removal {
            Removal::Lesson(removed) => _ = lesson.get_or_insert(*removed),
            Removal::Page(index, page, moments) => {
                let pages = &mut lesson.get_or_insert_with(|| Lesson::new(Program::default())).pages;
                pages.insert(index.min(pages.len()), *page);
                if pages.len() == moments.len() {
                    pages.iter_mut().zip(moments).for_each(|(page, moment)| page.at = moment);
                }
            }
            Removal::Rows(rows) => {
                let program = self.program_mut();
                program.network.extend(rows.network);
                program.actions.extend(rows.actions);
                program.arrivals.extend(rows.arrivals);
                program.answers.extend(rows.answers);
            }
            Removal::File(file, text) => {
                let program = self.program_mut();
                let file = match file {
                    FileKey::Named(name) => FileKey::Named(program.unused_name(&name)),
                    other => other,
                };
                program.text_mut(&file).insert_str(0, &text);
                self.editor.file = file;
            }
            Removal::Snippet(..) => {}
        }
    }
}
