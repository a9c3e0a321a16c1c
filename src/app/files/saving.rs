//! Writing code, lessons and exports, and asking first where a file is in the way.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::egui::Context;

use super::Purpose;
use crate::app::App;
use crate::app::dialogs::{Dialog, ExportPlan};
use crate::app::store::{Document, FileLink};
use crate::export::Format;
use crate::files::{LineEnds, Permission, TextFile, WriteError};
use crate::lesson::{Lesson, LessonFile};
use crate::tr;

/// What is to be written. It is fixed when the user asks, whatever the window shows by the time that they answer.
#[derive(Clone, Debug)]
pub struct Output {
    pub document: Document,
    pub contents: Arc<Contents>,
}

#[derive(Debug)]
pub enum Contents {
    Code(TextFile),
    Lesson(String),
    Export(ExportPlan),
}

/// One attempt at writing.
#[derive(Clone, Debug, PartialEq)]
pub struct Writing {
    pub output: Output,
    pub path: PathBuf,
    pub permission: Permission,
}

impl PartialEq for Output {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.contents, &other.contents)
    }
}

impl Output {
    /// What a name with no fitting extension gets.
    pub fn extension(&self) -> Option<&'static str> {
        match &*self.contents {
            Contents::Code(_) => None,
            Contents::Lesson(_) => Some("ron"),
            Contents::Export(plan) => Some(plan.format.extension()),
        }
    }

    /// Only the name as it was given has been agreed to, not the one with an extension added.
    pub fn to(self, named: &Path) -> Writing {
        let is_whole = match *self.contents {
            Contents::Code(_) => true,
            Contents::Lesson(_) => LessonFile::is_lesson_path(named),
            Contents::Export(_) => Format::of_path(named).is_some(),
        };
        let path = named.with_added_extension(self.extension().filter(|_| !is_whole).unwrap_or_default());
        Writing { output: self, path, permission: Permission::named(named) }
    }
}

impl App {
    pub(in crate::app) fn output(&self, contents: Contents) -> Output {
        Output { document: self.document(), contents: contents.into() }
    }

    fn code_output(&self) -> Output {
        let line_ends = self.linked_file().map_or(LineEnds::Lf, |file| file.line_ends);
        self.output(Contents::Code(TextFile { text: self.program().source.clone(), line_ends }))
    }

    pub(in crate::app) fn save(&mut self, context: &Context) {
        let Some(FileLink { path, saved_text, .. }) = self.linked_file().cloned() else { return self.save_as() };
        let permission = Permission::AsRead(path.clone(), saved_text);
        self.write(Writing { output: self.code_output(), path, permission }, context);
    }

    pub(in crate::app) fn save_as(&self) {
        let path = self.linked_file().map(|file| file.path.clone()).unwrap_or_default();
        self.files.ask(Purpose::Write(self.code_output()), &path.with_file_name(&self.program().name));
    }

    pub(in crate::app) fn save_lesson(&self) {
        let snippet = self.work.snippet();
        if let Some(lesson) = snippet.lesson.clone() {
            let text = Lesson { program: snippet.program.clone(), ..lesson }.to_ron();
            self.files.ask(Purpose::Write(self.output(Contents::Lesson(text))), Path::new("lesson.ron"));
        }
    }

    pub(in crate::app) fn write(&mut self, writing: Writing, context: &Context) {
        let Writing { output, path, permission } = &writing;
        let bytes = match &*output.contents {
            Contents::Code(file) => file.bytes(),
            Contents::Lesson(text) => text.clone().into(),
            Contents::Export(_) => return self.start_export(writing, context),
        };
        if let Err(error) = permission.write(&[(path.clone(), bytes)], &[]) {
            return self.could_not_write(writing, error);
        }
        self.say(tr!(self.lang(), "saved", name = path.display().to_string()));
        self.note_recent(path);
        if let (Contents::Code(file), Some(snippet)) = (&*output.contents, self.work.find_mut(&output.document)) {
            snippet.program.name = path.file_name().unwrap_or_default().to_string_lossy().into();
            snippet.file =
                Some(FileLink { path: path.clone(), line_ends: file.line_ends, saved_text: file.text.clone() });
            self.watch_files();
        }
    }

    pub(in crate::app) fn could_not_write(&mut self, writing: Writing, error: WriteError) {
        match error {
            WriteError::NotPermitted(paths) => self.dialog = Some(Dialog::Replace(Box::new(writing), paths)),
            WriteError::Io(_) => self.say(self.lang().write_error(&writing.path, &error)),
        }
    }
}
