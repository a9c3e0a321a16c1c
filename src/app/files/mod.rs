//! Opening the user's files, and noticing when another program changes them.

mod asking;
mod project;
mod saving;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};

use eframe::egui::Context;
use notify::{RecommendedWatcher, RecursiveMode, Watcher};

pub use asking::Purpose;
pub use saving::{Contents, Output, Writing};

use super::App;
use super::command::Command;
use super::dialogs::Dialog;
use super::messages::Message;
use super::store::{FileLink, Mode, Snippet};
use crate::files::{Reach, TextFile, folder_of};
use crate::lesson::{LessonFile, Results};
use crate::program::Program;
use crate::tr;
use crate::trace::{Notice, NoticeKind};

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

    /// Watches folders, since editors save by replacing the file: that of each path, and that of each link's target.
    fn watch(&mut self, paths: Vec<PathBuf>) {
        let (tell, is_folder) = (self.messenger(), paths.iter().any(|path| path.is_dir()));
        self.watcher = (!paths.is_empty()).then_some(()).and_then(|()| {
            let inside = paths.iter().flat_map(|path| path.read_dir()).flatten().flatten().map(|entry| entry.path());
            let links = inside.chain(paths.clone()).filter(|path| path.is_symlink() && path.is_file());
            let files: Vec<PathBuf> = links.filter_map(|link| link.canonicalize().ok()).chain(paths.clone()).collect();
            let folders: BTreeSet<PathBuf> =
                files.iter().map(|file| if file.is_dir() { file } else { folder_of(file) }.into()).collect();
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
            Purpose::OpenResults => self.add_results(path),
            // While results are shown, whatever is dropped is meant for them.
            Purpose::Open if Results::is_results_path(path) || matches!(self.dialog, Some(Dialog::Results(_))) => {
                self.add_results(path)
            }
            Purpose::Open | Purpose::OpenFolder => self.switch(|app| app.open_path(path)),
            Purpose::Write(output) => {
                let is_table = output.extension() == Some("csv");
                self.workspace.progress.homework_file.take_if(|_| output.extension() == Some(Results::EXTENSION));
                self.write(output.to(path), context);
                // Asking for the path may have taken the report's place.
                if is_table && self.dialog.is_none() {
                    self.show_results();
                }
            }
        }
    }

    /// A file opens as a snippet of its own, so nothing is ever replaced.
    pub(super) fn open_path(&mut self, path: &Path) {
        if path.is_dir() || LessonFile::is_lesson_path(path) {
            let path = &std::path::absolute(path).unwrap_or(path.into());
            let fault = self.course.open_authors(path, &mut self.workspace);
            self.message = fault.map(|fault| fault.get(self.lang()).to_owned().into());
            self.workspace.settings.mode = Mode::Lessons;
            self.introduce_homework();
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

    /// The neighbours of a program at `path` follow when it is shown.
    pub(super) fn open_program(&mut self, program: Program, path: Option<PathBuf>) {
        let climb = "../".repeat(program.within().matches('/').count());
        let allowed =
            path.as_ref().filter(|_| !climb.is_empty()).and_then(|it| Reach::new(it, None).needed_for(&climb));
        let program =
            Program { files: Default::default(), folder: path.as_ref().map(|_| Default::default()), ..program };
        let path = path.map(|path| std::path::absolute(&path).unwrap_or(path));
        path.iter().for_each(|path| self.note_recent(path));
        let is_same = |snippet: &Snippet| {
            snippet.file.as_ref().is_some_and(|file| Some(&file.path) == path.as_ref()) && !snippet.has_unsaved_edits()
        };
        let file = path.clone().and_then(|path| {
            Some(FileLink {
                line_ends: TextFile::open(&path).ok()?.line_ends,
                path,
                saved_text: program.source.clone(),
                neighbours: Default::default(),
                allowed: allowed.clone(),
            })
        });
        match self.workspace.snippets.iter().position(is_same) {
            Some(index) => {
                (self.workspace.current, self.workspace.settings.mode) = (index, Mode::Playground);
                let snippet = self.workspace.snippet_mut();
                snippet.program.limits = program.limits;
                if let Some(link) = &mut snippet.file {
                    link.allowed = allowed.or(link.allowed.take());
                }
                if !program.actions.is_empty() {
                    snippet.program.actions = program.actions;
                }
                if !program.arrivals.is_empty() {
                    snippet.program.arrivals = program.arrivals;
                }
                snippet.program.host = program.host.or(snippet.program.host);
            }
            None => self.workspace.add(Snippet { file, ..Snippet::new(program) }),
        }
    }

    fn note_recent(&mut self, path: &Path) {
        let recent = &mut self.workspace.settings.recent_files;
        recent.retain(|other| other != path);
        recent.insert(0, path.into());
        recent.truncate(MOST_RECENT);
    }

    pub(super) fn linked_file(&self) -> Option<&FileLink> {
        self.workspace.snippet().file.as_ref().filter(|_| self.workspace.settings.mode == Mode::Playground)
    }

    pub(super) fn watch_files(&mut self) {
        // The files may have changed while they were not watched.
        self.follow_disk();
        let of_lessons =
            self.course.authors_path().filter(|_| self.workspace.settings.mode == Mode::Lessons).map(Path::to_owned);
        let linked = self.linked_file().into_iter().flat_map(FileLink::saved).map(|(path, _)| path);
        self.files.watch(linked.chain(of_lessons).collect());
    }

    pub(super) fn reload_files(&mut self) {
        let (lang, count) = (self.lang(), |app: &Self| app.linked_file().map(|link| link.neighbours.len()));
        if self.workspace.settings.mode == Mode::Lessons {
            return self.message =
                self.course.reload(&mut self.workspace).map(|fault| fault.get(lang).to_owned().into());
        }
        let before = count(self);
        self.follow_disk();
        if count(self) != before {
            self.watch_files();
        }
    }

    /// Code that has just been typed may name another neighbour.
    pub(super) fn look_for_missing_files(&mut self) {
        let is_missing = |(_, notice): &(u32, Notice)| notice.kind == NoticeKind::MissingFile;
        if self.linked_file().is_some() && self.run.with_trace(|trace| trace.notices.iter().any(is_missing)) {
            self.reload_files();
        }
    }

    /// Lets neighbours come from as far up as the file of this name is.
    pub(super) fn allow_folder_of(&mut self, name: &str) {
        let Some(folder) = self.linked_file().and_then(|link| link.reach().needed_for(name)) else { return };
        self.message = Some(Message::passing(tr!(self.lang(), "folder-allowed", name = folder.display().to_string())));
        if let Some(link) = &mut self.workspace.snippet_mut().file {
            link.allowed = Some(folder);
        }
        self.watch_files();
    }

    fn follow_disk(&mut self) {
        if let Some(name) = self.linked_file().is_some().then(|| self.workspace.snippet_mut().follow_disk()).flatten() {
            self.say(tr!(self.lang(), "changed-on-disk", name = name));
        }
    }
}
