//! Opening the user's files, and noticing when another program changes them.

mod asking;
mod saving;

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};

use eframe::egui::Context;
use notify::{RecommendedWatcher, RecursiveMode, Watcher};

pub use asking::Purpose;
pub use saving::{Contents, Output, Writing};

use super::App;
use super::command::Command;
use super::store::{FileLink, Mode, Snippet};
use crate::files::{TextFile, folder_of};
use crate::lesson::LessonFile;
use crate::program::Program;
use crate::tr;

const MOST_RECENT: usize = 8;

pub struct Files {
    context: Context,
    has_dialogs: bool,
    /// What each of the system's dialogs starts from.
    dialog: Option<rfd::AsyncFileDialog>,
    sender: Sender<Command>,
    inbox: Receiver<Command>,
    watcher: Option<RecommendedWatcher>,
}

impl Files {
    pub fn new(context: &Context, has_dialogs: bool) -> Self {
        let (sender, inbox) = mpsc::channel();
        Self { context: context.clone(), has_dialogs, dialog: None, sender, inbox, watcher: None }
    }

    fn messenger(&self) -> impl Fn(Command) + Send + 'static {
        let (sender, context) = (self.sender.clone(), self.context.clone());
        move |command| {
            let _ = sender.send(command);
            context.request_repaint();
        }
    }

    pub fn poll(&self, context: &Context) -> Vec<Command> {
        let dropped: Vec<Command> = context.input(|input| {
            input.raw.dropped_files.iter().map(|file| Command::UsePath(Purpose::Open, file.path().into())).collect()
        });
        let mut commands: Vec<Command> = self.inbox.try_iter().chain(dropped).collect();
        commands.dedup();
        commands
    }

    /// Watches folders, since editors save by replacing the file: that of `path`, and that of each link's target.
    fn watch(&mut self, path: Option<&Path>) {
        let tell = self.messenger();
        self.watcher = path.and_then(|path| {
            let is_folder = path.is_dir();
            let inside = path.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
            let links = inside.chain([path.to_owned()]).filter(|path| path.is_symlink() && path.is_file());
            let files: Vec<PathBuf> =
                links.filter_map(|link| link.canonicalize().ok()).chain((!is_folder).then(|| path.into())).collect();
            let folders: Vec<PathBuf> =
                files.iter().map(|file| folder_of(file)).chain(is_folder.then_some(path)).map(Into::into).collect();
            let concerns_us = move |event: &notify::Event| {
                let is_watched = |changed: &PathBuf| files.iter().any(|file| file.file_name() == changed.file_name());
                !event.kind.is_access() && (is_folder || event.paths.iter().any(is_watched))
            };
            let on_event = move |event: notify::Result<notify::Event>| {
                event.into_iter().filter(&concerns_us).for_each(|_| tell(Command::FilesChanged))
            };
            let mut watcher = notify::recommended_watcher(on_event).ok()?;
            for folder in folders {
                let _ = watcher.watch(&folder, RecursiveMode::NonRecursive);
            }
            Some(watcher)
        });
    }
}

impl App {
    pub(super) fn use_path(&mut self, purpose: Purpose, path: &Path, context: &Context) {
        let path = &std::path::absolute(path).unwrap_or(path.into());
        match purpose {
            Purpose::Open | Purpose::OpenFolder => self.switch(|app| app.open_path(path)),
            Purpose::Write(output) => self.write(output.to(path), context),
        }
    }

    /// A file opens as a snippet of its own, so nothing is ever replaced.
    pub(super) fn open_path(&mut self, path: &Path) {
        if path.is_dir() || LessonFile::is_lesson_path(path) {
            let path = &std::path::absolute(path).unwrap_or(path.into());
            let fault = self.course.open_authors(path, &mut self.work);
            self.message = fault.map(|fault| fault.get(self.lang()).to_owned().into());
            self.work.settings.mode = Mode::Lessons;
            return self.note_recent(path);
        }
        match TextFile::open(path) {
            Ok(file) => self.open_program(
                Program::new(&path.file_name().unwrap_or_default().to_string_lossy(), &file.text),
                Some(path.into()),
            ),
            Err(error) => self.say(self.lang().read_error(&path.display().to_string(), &error)),
        }
    }

    pub(super) fn open_program(&mut self, program: Program, path: Option<PathBuf>) {
        let path = path.map(|path| std::path::absolute(&path).unwrap_or(path));
        path.iter().for_each(|path| self.note_recent(path));
        let is_same = |snippet: &Snippet| {
            snippet.file.as_ref().is_some_and(|file| Some(&file.path) == path.as_ref()) && !snippet.has_unsaved_code()
        };
        let file = path.clone().and_then(|path| {
            Some(FileLink {
                line_ends: TextFile::open(&path).ok()?.line_ends,
                path,
                saved_text: program.source.clone(),
            })
        });
        match self.work.snippets.iter().position(is_same) {
            Some(index) => {
                (self.work.current, self.work.settings.mode) = (index, Mode::Playground);
                let snippet = self.work.snippet_mut();
                snippet.program.limits = program.limits;
                if !program.actions.is_empty() {
                    snippet.program.actions = program.actions;
                }
                (snippet.program.source, snippet.program.host, snippet.file) =
                    (program.source, program.host.or(snippet.program.host), file);
            }
            None => self.work.add(Snippet { file, ..Snippet::new(program) }),
        }
    }

    fn note_recent(&mut self, path: &Path) {
        let recent = &mut self.work.settings.recent_files;
        recent.retain(|other| other != path);
        recent.insert(0, path.into());
        recent.truncate(MOST_RECENT);
    }

    fn linked_file(&self) -> Option<&FileLink> {
        self.work.snippet().file.as_ref().filter(|_| self.work.settings.mode == Mode::Playground)
    }

    pub(super) fn watch_files(&mut self) {
        let of_lessons =
            self.course.authors_path().filter(|_| self.work.settings.mode == Mode::Lessons).map(Path::to_owned);
        let path = self.linked_file().map(|file| file.path.clone()).or(of_lessons);
        self.files.watch(path.as_deref());
        // The file may have changed while it was not watched.
        if self.linked_file().is_some() {
            self.reload_files();
        }
    }

    pub(super) fn reload_files(&mut self) {
        let lang = self.lang();
        if self.work.settings.mode == Mode::Lessons {
            self.message = self.course.reload(&mut self.work).map(|fault| fault.get(lang).to_owned().into());
            return;
        }
        let snippet = self.work.snippet_mut();
        let is_edited = snippet.has_unsaved_code();
        let Some(link) = &mut snippet.file else { return };
        match TextFile::open(&link.path) {
            Ok(file) if file.text == link.saved_text => {}
            Ok(file) if is_edited && file.text != snippet.program.source => {
                self.message = Some(tr!(lang, "changed-on-disk", name = snippet.program.name.as_str()).into())
            }
            Ok(file) => {
                (snippet.program.source, link.saved_text, link.line_ends) =
                    (file.text.clone(), file.text, file.line_ends)
            }
            // An editor may remove a file just before it writes it again.
            Err(_) => {}
        }
    }
}
