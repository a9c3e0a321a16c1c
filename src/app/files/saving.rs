//! Writing code, lessons and exports, and asking first where a file is in the way.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::egui::Context;

use super::Purpose;
use crate::app::App;
use crate::app::dialogs::{Dialog, ExportPlan};
use crate::app::messages::Message;
use crate::app::store::{Document, FileLink, other_files};
use crate::export::Format;
use crate::files::{LineEnds, Permission, Reach, TextFile, WriteError, folder_of};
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
    /// The entry, and the other files by name.
    Code(TextFile, BTreeMap<String, TextFile>),
    Lesson(String),
    Rules,
    /// With its extension.
    Other(Vec<u8>, &'static str),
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
            Contents::Code(..) => None,
            Contents::Lesson(_) => Some("ron"),
            Contents::Rules => Some("pdf"),
            Contents::Export(plan) => Some(plan.extension()),
            Contents::Other(_, extension) => Some(extension),
        }
    }

    /// Only the name as it was given has been agreed to, not the one with an extension added.
    pub fn to(self, named: &Path) -> Writing {
        let is_whole = match *self.contents {
            Contents::Code(..) => named.extension().is_some(),
            Contents::Lesson(_) => LessonFile::is_lesson_path(named),
            Contents::Rules => matches!(Format::of_path(named), Some(Format::Pdf | Format::Png | Format::Svg)),
            Contents::Export(ExportPlan::Lessons(..)) if LessonFile::is_lesson_path(named) => true,
            Contents::Export(_) => Format::of_path(named).is_some(),
            Contents::Other(_, extension) => {
                named.extension().is_some_and(|given| given.eq_ignore_ascii_case(extension))
            }
        };
        let usual = self.extension().unwrap_or("js");
        let path = named.with_added_extension(if is_whole { "" } else { usual });
        Writing { output: self, path, permission: Permission::named(named) }
    }
}

impl App {
    pub(in crate::app) fn output(&self, contents: Contents) -> Output {
        Output { document: self.document(), contents: contents.into() }
    }

    fn code_output(&self) -> Output {
        let line_ends = self.linked_file().map_or(LineEnds::Lf, |file| file.line_ends);
        let saved = |name: &str| Some(self.linked_file()?.neighbours.get(name)?.line_ends);
        let other = |(name, text): (String, &str)| {
            (name.clone(), TextFile { text: text.into(), line_ends: saved(&name).unwrap_or(line_ends) })
        };
        let entry = TextFile { text: self.program().source.clone(), line_ends };
        self.output(Contents::Code(entry, other_files(self.program()).map(other).collect()))
    }

    pub(in crate::app) fn save(&mut self, context: &Context) {
        let Some(link) = self.linked_file() else { return self.save_as() };
        let (path, permission) = (link.path.clone(), Permission::AsRead(link.saved()));
        self.write(Writing { output: self.code_output(), path, permission }, context);
    }

    pub(in crate::app) fn save_as(&self) {
        let path = self.linked_file().map(|file| file.path.clone()).unwrap_or_default();
        self.files.ask(Purpose::Write(self.code_output()), &path.with_file_name(&self.program().name));
    }

    pub(in crate::app) fn save_lesson(&self) {
        let snippet = self.workspace.snippet();
        if let Some(lesson) = snippet.lesson.clone() {
            let text = Lesson { program: snippet.program.clone(), ..lesson }.to_ron();
            self.files.ask(Purpose::Write(self.output(Contents::Lesson(text))), Path::new("lesson.ron"));
        }
    }

    pub(in crate::app) fn export_rules(&self) {
        self.files.ask(Purpose::Write(self.output(Contents::Rules)), Path::new("event-loop-rules.pdf"));
    }

    pub(in crate::app) fn write(&mut self, writing: Writing, context: &Context) {
        let Writing { output, path, permission } = &writing;
        let link = self.workspace.find_mut(&output.document).and_then(|snippet| snippet.file.as_ref());
        let files = match &*output.contents {
            Contents::Code(entry, others) => code_files(path, entry, others, link.filter(|link| link.path == *path)),
            Contents::Lesson(text) => vec![(path.clone(), text.clone().into())],
            Contents::Other(bytes, _) => vec![(path.clone(), bytes.clone())],
            Contents::Rules => match crate::export::rule_sheet(Format::of_path(path), self.workspace.settings.lang()) {
                Ok(bytes) => vec![(path.clone(), bytes)],
                Err(error) => return self.say(error.describe(path, self.lang())),
            },
            Contents::Export(_) => return self.start_export(writing, context),
        };
        if let Err(error) = permission.write_in(folder_of(path), &files) {
            return self.could_not_write(writing, error);
        }
        let written: Vec<_> = files.iter().map(|(path, _)| path.clone()).collect();
        let name = if written.len() > 1 {
            self.lang().file_names(&written)
        } else {
            written.first().unwrap_or(path).display().to_string()
        };
        self.message = Some(Message::passing(tr!(self.lang(), "saved", name = name)));
        if matches!(*output.contents, Contents::Code(..) | Contents::Lesson(_)) {
            self.note_recent(path);
        }
        if let (Contents::Code(entry, others), Some(snippet)) =
            (&*output.contents, self.workspace.find_mut(&output.document))
        {
            snippet.program.name = path.file_name().unwrap_or_default().to_string_lossy().into();
            let mut neighbours = others.clone();
            let allowed = snippet.file.take().filter(|link| link.path == *path).and_then(|link| link.allowed);
            let reach = Reach::new(path, allowed.as_deref());
            neighbours.retain(|name, _| reach.place(name).is_some_and(|other| other != *path));
            snippet.file = Some(FileLink {
                path: path.clone(),
                line_ends: entry.line_ends,
                saved_text: entry.text.clone(),
                neighbours,
                allowed,
            });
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

/// The entry, and the others that have a place beside it and are not there already, or have not been edited since `link`.
fn code_files(
    path: &Path,
    entry: &TextFile,
    others: &BTreeMap<String, TextFile>,
    link: Option<&FileLink>,
) -> Vec<(PathBuf, Vec<u8>)> {
    let reach = link.map_or_else(|| Reach::new(path, None), FileLink::reach);
    let wanted = others.iter().filter_map(|(name, file)| {
        let place = reach.place(name).filter(|place| place != path)?;
        let is_untouched = link.is_some_and(|link| link.neighbours.get(name) == Some(file)) && place.exists();
        let is_there = || place.is_file() && TextFile::open(&place).is_ok_and(|there| there.text == file.text);
        (!is_untouched && !is_there()).then(|| (place, file.bytes()))
    });
    [(path.into(), entry.bytes())].into_iter().chain(wanted).collect()
}
