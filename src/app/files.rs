//! Opening and saving the user's files, and noticing when another program changes them.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use eframe::egui::Context;
use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use super::App;
use super::command::Command;
use super::store::{FileLink, Mode, Snippet};
use crate::export::Format;
use crate::lesson::LessonFile;
use crate::program::{LineEnds, Program, TextFile};
use crate::tr;

/// Nobody cancels a dialog this fast: the system has none to show.
const INSTANT_REFUSAL: Duration = Duration::from_millis(400);
const MOST_RECENT: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    Open,
    OpenFolder,
    Save,
    SaveLesson,
    Export(Format),
}

pub struct Files {
    context: Context,
    has_dialogs: bool,
    suggested_name: Option<String>,
    sender: Sender<Command>,
    inbox: Receiver<Command>,
    watcher: Option<RecommendedWatcher>,
}

impl Files {
    pub fn new(context: &Context, has_dialogs: bool) -> Self {
        let (sender, inbox) = mpsc::channel();
        Self { context: context.clone(), has_dialogs, suggested_name: None, sender, inbox, watcher: None }
    }

    fn messenger(&self) -> impl Fn(Command) + Send + 'static {
        let (sender, context) = (self.sender.clone(), self.context.clone());
        move |command| {
            let _ = sender.send(command);
            context.request_repaint();
        }
    }

    /// The answer comes later, as a command, so that the window stays alive meanwhile.
    pub fn ask(&mut self, purpose: Purpose, name: Option<String>) {
        let (tell, dialog) =
            (self.messenger(), rfd::AsyncFileDialog::new().set_file_name(name.clone().unwrap_or_default()));
        self.suggested_name = name;
        if !self.has_dialogs {
            return tell(Command::AskPath(purpose));
        }
        let answer: std::pin::Pin<Box<dyn Future<Output = Option<rfd::FileHandle>> + Send>> = match purpose {
            Purpose::Open => Box::pin(dialog.pick_file()),
            Purpose::OpenFolder => Box::pin(dialog.pick_folder()),
            Purpose::Save | Purpose::SaveLesson => Box::pin(dialog.save_file()),
            Purpose::Export(format) => {
                Box::pin(dialog.add_filter(format.extension(), &[format.extension()]).save_file())
            }
        };
        let asked = Instant::now();
        std::thread::spawn(move || match pollster::block_on(answer) {
            Some(file) => tell(Command::UsePath(purpose, file.into())),
            None if asked.elapsed() < INSTANT_REFUSAL => tell(Command::AskPath(purpose)),
            None => {}
        });
    }

    /// A path to start from when the app must ask by itself.
    pub fn suggestion(&self) -> String {
        let home = directories::UserDirs::new().map(|folders| folders.home_dir().to_owned()).unwrap_or_default();
        home.join(self.suggested_name.as_deref().unwrap_or_default()).display().to_string()
    }

    pub fn poll(&self, context: &Context) -> Vec<Command> {
        let dropped: Vec<Command> = context.input(|input| {
            input.raw.dropped_files.iter().map(|file| Command::UsePath(Purpose::Open, file.path().into())).collect()
        });
        let mut commands: Vec<Command> = self.inbox.try_iter().chain(dropped).collect();
        commands.dedup();
        commands
    }

    /// Watches the folder, since editors save by replacing the file.
    fn watch(&mut self, path: Option<&Path>) {
        let tell = self.messenger();
        self.watcher = path.and_then(|path| {
            let (watched, is_folder) = (path.to_owned(), path.is_dir());
            let concerns_us = move |event: &notify::Event| {
                !event.kind.is_access()
                    && (is_folder || event.paths.iter().any(|other| other.file_name() == watched.file_name()))
            };
            let on_event = move |event: notify::Result<notify::Event>| {
                event.into_iter().filter(&concerns_us).for_each(|_| tell(Command::FilesChanged))
            };
            let mut watcher = notify::recommended_watcher(on_event).ok()?;
            watcher.watch(if is_folder { path } else { path.parent()? }, RecursiveMode::NonRecursive).ok()?;
            Some(watcher)
        });
    }
}

impl App {
    pub(super) fn use_path(&mut self, purpose: Purpose, path: &Path, context: &Context) {
        let path = &std::path::absolute(path).unwrap_or(path.into());
        match purpose {
            Purpose::Open | Purpose::OpenFolder => self.switch(|app| app.open_path(path)),
            Purpose::Save => self.save_to(path),
            Purpose::SaveLesson => self.save_lesson(path),
            Purpose::Export(format) if Format::of_path(path).is_none() => {
                self.start_export(&path.with_added_extension(format.extension()), context)
            }
            Purpose::Export(_) => self.start_export(path, context),
        }
    }

    /// A file opens as a snippet of its own, so nothing is ever replaced.
    pub(super) fn open_path(&mut self, path: &Path) {
        if path.is_dir() || LessonFile::is_lesson_path(path) {
            self.message = self.course.open_authors(path, &self.work).map(|fault| fault.get(self.lang()).into());
            self.work.settings.mode = Mode::Lessons;
            return self.note_recent(path);
        }
        match TextFile::open(path) {
            Ok(file) => self.open_program(
                Program::new(&path.file_name().unwrap_or_default().to_string_lossy(), &file.text),
                Some(path.into()),
            ),
            Err(error) => self.message = Some(self.lang().read_error(&path.display().to_string(), &error)),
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

    pub(super) fn save(&mut self) {
        match self.linked_file().map(|file| file.path.clone()) {
            Some(path) => self.save_to(&path),
            None => self.files.ask(Purpose::Save, Some(self.program().name.clone())),
        }
    }

    fn save_to(&mut self, path: &Path) {
        let file = TextFile {
            text: self.program().source.clone(),
            line_ends: self.linked_file().map_or(LineEnds::Lf, |file| file.line_ends),
        };
        if self.write(&file, path) && self.work.settings.mode == Mode::Playground {
            let snippet = self.work.snippet_mut();
            snippet.program.name = path.file_name().unwrap_or_default().to_string_lossy().into();
            snippet.file = Some(FileLink { path: path.into(), line_ends: file.line_ends, saved_text: file.text });
            self.watch_files();
        }
    }

    fn save_lesson(&mut self, path: &Path) {
        let snippet = self.work.snippet();
        if let Some(lesson) =
            snippet.lesson.clone().map(|lesson| crate::lesson::Lesson { program: snippet.program.clone(), ..lesson })
        {
            let path = if LessonFile::is_lesson_path(path) { path.into() } else { path.with_added_extension("ron") };
            self.write(&TextFile { text: lesson.to_ron(), line_ends: LineEnds::Lf }, &path);
        }
    }

    fn write(&mut self, file: &TextFile, path: &Path) -> bool {
        let (result, lang, name) = (file.save(path), self.lang(), path.display().to_string());
        self.message = Some(match &result {
            Ok(()) => tr!(lang, "saved", name = name),
            Err(error) => tr!(lang, "cannot-write", name = name, cause = lang.io_error(error)),
        });
        result.map(|()| self.note_recent(path)).is_ok()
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
            self.message = self.course.reload(&self.work).map(|fault| fault.get(lang).into());
            return;
        }
        let snippet = self.work.snippet_mut();
        let is_edited = snippet.has_unsaved_code();
        let Some(link) = &mut snippet.file else { return };
        match TextFile::open(&link.path) {
            Ok(file) if file.text == link.saved_text => {}
            Ok(file) if is_edited && file.text != snippet.program.source => {
                self.message = Some(tr!(lang, "changed-on-disk", name = snippet.program.name.as_str()))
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
