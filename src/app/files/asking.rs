//! Asking for a path, with the system's dialog where there is one.

use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::time::{Duration, Instant};

use rfd::{AsyncFileDialog, FileHandle};

use super::{Files, Output};
use crate::app::command::Command;

/// Nobody cancels a dialog this fast: the system has none to show.
const INSTANT_REFUSAL: Duration = Duration::from_millis(400);

#[derive(Clone, Debug, PartialEq)]
pub enum Purpose {
    Open,
    OpenFolder,
    OpenResults,
    Write(Output),
}

impl Files {
    /// Makes the window the owner of the system's dialogs, so that they stay in front of it.
    pub fn attach(&mut self, window: &eframe::Frame) {
        self.dialog.get_or_insert_with(|| AsyncFileDialog::new().set_parent(window));
    }

    /// The answer comes later, as a command, so that the window stays alive meanwhile.
    pub fn ask(&self, purpose: Purpose, suggestion: &Path) {
        let (tell, typed) = (self.messenger(), Command::AskPath(purpose.clone(), in_home(suggestion)));
        let Some(mut dialog) = self.dialog.clone().filter(|_| self.has_dialogs) else { return tell(typed) };
        dialog = dialog.set_file_name(suggestion.file_name().unwrap_or_default().to_string_lossy());
        if let Some(folder) = suggestion.parent().filter(|folder| folder.is_dir()) {
            dialog = dialog.set_directory(folder);
        }
        let answer: Answer = match &purpose {
            Purpose::Open => one(dialog.pick_file()),
            Purpose::OpenFolder => one(dialog.pick_folder()),
            Purpose::OpenResults => Box::pin(dialog.pick_files()),
            Purpose::Write(output) => match output.extension() {
                Some(extension) => one(dialog.add_filter(extension, &[extension]).save_file()),
                None => one(dialog.save_file()),
            },
        };
        let asked = Instant::now();
        std::thread::spawn(move || match pollster::block_on(answer) {
            Some(files) => files.into_iter().for_each(|file| tell(Command::UsePath(purpose.clone(), file.into()))),
            None if asked.elapsed() < INSTANT_REFUSAL => tell(typed),
            None => {}
        });
    }
}

type Answer = Pin<Box<dyn Future<Output = Option<Vec<FileHandle>>> + Send>>;

fn one(file: impl Future<Output = Option<FileHandle>> + Send + 'static) -> Answer {
    Box::pin(async { file.await.map(|file| vec![file]) })
}

/// A whole path stays as it is.
fn in_home(path: &Path) -> PathBuf {
    directories::UserDirs::new().map(|folders| folders.home_dir().to_owned()).unwrap_or_default().join(path)
}
