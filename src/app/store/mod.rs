//! Keeps the user's work on disk. Each snippet has a file of its own, so two windows rarely write the same one.

mod link;
mod renaming;
mod workspace;

use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, iter};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use link::{FileLink, other_files};
pub use workspace::*;

use crate::files;
use crate::lesson::Homework;
use crate::text::Lang;
use crate::tr;

/// Version 1 lacks only what later ones have added.
const VERSION: u32 = 3;
/// From a change to its being written.
const DELAY: Duration = Duration::from_millis(700);
const RETRY_DELAY: Duration = Duration::from_secs(2);

pub fn default_store() -> PathBuf {
    let usual = || directories::ProjectDirs::from("", "", "loopscope").map(|folders| folders.data_dir().to_owned());
    std::env::var_os("LOOPSCOPE_DATA").map(PathBuf::from).or_else(usual).unwrap_or_else(|| ".loopscope".into())
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    data: T,
}

/// Why the work could not be stored.
pub struct Failure(PathBuf, io::Error);

impl Failure {
    pub fn describe(&self, lang: Lang) -> String {
        tr!(lang, "cannot-write", name = self.0.display().to_string(), cause = lang.io_error(&self.1))
    }
}

pub struct Store {
    folder: PathBuf,
    /// What this window last read or wrote.
    written: Workspace,
    due: Option<Instant>,
    /// Of the latest save.
    failure: Option<Failure>,
    /// The new name of a damaged file, or of one from a newer release.
    set_aside: Option<PathBuf>,
}

impl Store {
    pub fn open(folder: PathBuf) -> (Self, Workspace) {
        let mut store = Self { folder, written: Workspace::default(), due: None, failure: None, set_aside: None };
        let mut workspace = Workspace {
            settings: store.read("settings.ron").map(Settings::within_ranges).unwrap_or_default(),
            progress: store.read("progress.ron").unwrap_or_default(),
            ..Workspace::default()
        };
        let paths = store.folder.join("snippets").read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let mut ids: Vec<String> =
            paths.filter_map(|path| Some(path.file_name()?.to_str()?.strip_suffix(".ron")?.into())).collect();
        ids.sort();
        for id in ids {
            let Some(snippet) = store.read(&snippet_file(&id)).map(|snippet| Snippet { id, ..snippet }) else {
                continue;
            };
            // Of two windows' edits of one lesson, the second becomes a snippet.
            match snippet.draft_of.clone().filter(|lesson| !workspace.lesson_drafts.contains_key(lesson)) {
                Some(lesson) => _ = workspace.lesson_drafts.insert(lesson, snippet),
                None => workspace.snippets.push(Snippet { draft_of: None, ..snippet }),
            }
        }
        workspace.snippets.sort_by_key(|snippet| snippet.position);
        workspace.select(&workspace.settings.snippet.clone());
        store.written = workspace.clone();
        (store, workspace)
    }

    pub fn failure(&self) -> Option<&Failure> {
        self.failure.as_ref()
    }

    /// What to tell the user about a file that was set aside, once.
    pub fn take_set_aside(&mut self, lang: Lang) -> Option<String> {
        self.set_aside.take().map(|path| tr!(lang, "set-aside", name = path.display().to_string()))
    }

    pub fn is_waiting_to_save(&self) -> bool {
        self.due.is_some()
    }

    /// The names of what the user made that is in no file. Settings and progress don't count.
    pub fn unstored(&self, workspace: &Workspace) -> Vec<String> {
        let is_stored = |snippet: &Snippet| {
            self.written.all_snippets().any(|old| old.id == snippet.id && old.has_same_content(snippet))
        };
        let snippets = workspace.all_snippets().filter(|snippet| snippet.has_unsaved_work() && !is_stored(snippet));
        let mut remarks = workspace.settings.export.lesson_remarks.clone();
        remarks.retain(|lesson, remarks| {
            !remarks.is_empty() && self.written.settings.export.lesson_remarks.get(lesson) != Some(remarks)
        });
        snippets.map(|snippet| snippet.program.name.clone()).chain(remarks.into_keys()).collect()
    }

    /// So that a class's results lead to the questions as they were handed out, whatever has been edited since.
    pub fn keep_homework(&mut self, homework: &Homework) {
        let path = self.folder.join("homework").join(format!("{}.ron", homework.id));
        let folder = fs::create_dir_all(self.folder.join("homework"));
        let written = folder.and_then(|()| files::replace(&[(path.clone(), homework.to_ron().into())]));
        self.failure = written.err().map(|error| Failure(path, error)).or(self.failure.take());
    }

    /// `id` comes from a student's file.
    pub fn homework(&self, id: &str) -> Option<Homework> {
        let name = format!("{}.ron", hex::encode(hex::decode(id).ok()?));
        Homework::parse(&fs::read_to_string(self.folder.join("homework").join(name)).ok()?).ok()
    }

    fn read<T: DeserializeOwned>(&mut self, name: &str) -> Option<T> {
        let path = self.folder.join(name);
        let stored = ron::de::from_bytes::<Versioned<T>>(&fs::read(&path).ok()?)
            .ok()
            .filter(|stored| (1..=VERSION).contains(&stored.version));
        if stored.is_none() {
            let aside = (1..)
                .map(|number| path.with_added_extension(format!("set-aside-{number}")))
                .find(|aside| !aside.exists())?;
            match fs::rename(&path, &aside) {
                Ok(()) => self.set_aside = Some(aside),
                Err(error) => self.failure = Some(Failure(path, error)),
            }
        }
        stored.map(|stored| stored.data)
    }

    fn write<T: Serialize>(&self, name: &str, data: &T) -> Result<(), Failure> {
        let path = self.folder.join(name);
        let text = ron::ser::to_string_pretty(&Versioned { version: VERSION, data }, Default::default())
            .map_err(io::Error::other);
        let written = fs::create_dir_all(path.parent().unwrap_or(Path::new(".")))
            .and(text)
            .and_then(|text| files::replace(&[(path.clone(), text.into())]));
        written.map_err(|error| Failure(path, error))
    }

    /// Saves once a change is old enough. Returns when to call again.
    pub fn save_soon(&mut self, workspace: &mut Workspace) -> Option<Duration> {
        let now = Instant::now();
        if *workspace == self.written {
            (self.due, self.failure) = (None, None);
        } else if *self.due.get_or_insert(now + DELAY) <= now {
            self.save(workspace);
        }
        self.due.map(|due| due.saturating_duration_since(now))
    }

    pub fn save(&mut self, workspace: &mut Workspace) {
        self.failure = self.write_changes(workspace).err();
        self.due = self.failure.as_ref().map(|_| Instant::now() + RETRY_DELAY);
    }

    fn write_changes(&mut self, workspace: &mut Workspace) -> Result<(), Failure> {
        iter::zip(0.., &mut workspace.snippets).for_each(|(position, snippet)| snippet.position = position);
        let old: Vec<Snippet> = self.written.all_snippets().cloned().collect();
        let mut kept = Vec::new();
        for snippet in workspace.snippets.iter_mut().chain(workspace.lesson_drafts.values_mut()) {
            kept.push(snippet.id.clone());
            self.save_snippet(snippet, old.iter().find(|old| old.id == snippet.id))?;
        }
        for removed in old.iter().filter(|old| !kept.contains(&old.id)) {
            let name = snippet_file(&removed.id);
            if self.read(&name).is_some_and(|stored| removed.has_same_content(&stored)) {
                let _ = fs::remove_file(self.folder.join(name));
            }
        }
        // If the rest fails, the next attempt must not take these for another window's edits.
        (self.written.snippets, self.written.lesson_drafts) =
            (workspace.snippets.clone(), workspace.lesson_drafts.clone());
        workspace.settings.snippet = workspace.snippet().id.clone();
        if workspace.settings != self.written.settings {
            self.read::<Settings>("settings.ron");
            self.write("settings.ron", &workspace.settings)?;
        }
        if workspace.progress != self.written.progress {
            self.merge_progress(&mut workspace.progress);
            self.write("progress.ron", &workspace.progress)?;
        }
        self.written = workspace.clone();
        Ok(())
    }

    /// If another window has changed the snippet too, both versions are kept.
    fn save_snippet(&mut self, snippet: &mut Snippet, old: Option<&Snippet>) -> Result<(), Failure> {
        if old == Some(snippet) {
            return Ok(());
        }
        if let (Some(old), Some(stored)) = (old, self.read::<Snippet>(&snippet_file(&snippet.id)))
            && !stored.has_same_content(old)
        {
            if snippet.has_same_content(old) {
                return Ok(());
            } else if !stored.has_same_content(snippet) {
                snippet.id = workspace::new_id();
            }
        }
        self.write(&snippet_file(&snippet.id), snippet)
    }

    fn merge_progress(&mut self, ours: &mut Progress) {
        let stored: Progress = self.read("progress.ron").unwrap_or_default();
        // Only what another window has added: a key that this one has renamed must not come back.
        let known = &self.written.progress;
        ours.finished.extend(stored.finished.into_iter().filter(|lesson| !known.finished.contains(lesson)));
        stored.solved.into_iter().for_each(|(lesson, pages)| ours.solved.entry(lesson).or_default().extend(pages));
        for (lesson, answers) in stored.first_answers {
            ours.first_answers.entry(lesson).or_default().extend(answers);
        }
        if ours.mastery == known.mastery {
            ours.mastery = stored.mastery;
        }
        for (lesson, page) in stored.pages {
            if ours.pages.get(&lesson) == known.pages.get(&lesson) {
                ours.pages.insert(lesson, page);
            }
        }
        for (lesson, title) in stored.titles.into_iter().filter(|(lesson, _)| !known.titles.contains_key(lesson)) {
            ours.titles.entry(lesson).or_insert(title);
        }
    }
}

fn snippet_file(id: &str) -> String {
    format!("snippets/{id}.ron")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sources(folder: &Path) -> Vec<String> {
        let mut sources: Vec<String> =
            Store::open(folder.into()).1.snippets.into_iter().map(|snippet| snippet.program.source).collect();
        sources.sort();
        sources
    }

    #[test]
    fn two_windows_keep_each_others_work() {
        let folder = tempfile::tempdir().unwrap();
        let (mut store, mut workspace) = Store::open(folder.path().into());
        workspace.snippet_mut().program.source = "shared".into();
        store.save(&mut workspace);
        let windows = [("left", Store::open(folder.path().into())), ("right", Store::open(folder.path().into()))];
        for (name, (mut store, mut workspace)) in windows {
            workspace.snippet_mut().program.source = name.into();
            workspace.progress.finished.insert(name.into());
            store.save(&mut workspace);
        }
        assert_eq!(sources(folder.path()), ["left", "right"]);
        assert_eq!(Store::open(folder.path().into()).1.progress.finished.len(), 2);
    }

    #[test]
    fn a_damaged_or_newer_file_is_set_aside() {
        for content in ["(version: 1, data: (zoom:", "(version: 99, data: ())"] {
            let folder = tempfile::tempdir().unwrap();
            fs::write(folder.path().join("settings.ron"), content).unwrap();
            let (mut store, mut workspace) = Store::open(folder.path().into());
            workspace.settings.zoom = 2.0;
            store.save(&mut workspace);
            assert_eq!(fs::read_to_string(store.set_aside.unwrap()).unwrap(), content);
        }
    }

    #[test]
    fn version_1_opens() {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("snippets")).unwrap();
        let snippet = r#"(version: 1, data: (position: 0, playhead: 4, program: (name: "a.js", source: "f()", host: Some(Node))))"#;
        fs::write(folder.path().join("snippets/a.ron"), snippet).unwrap();
        fs::write(
            folder.path().join("progress.ron"),
            r#"(version: 1, data: (finished: ["gone"], pages: {"gone": 2}, lesson: "gone"))"#,
        )
        .unwrap();
        let (store, workspace) = Store::open(folder.path().into());
        assert!(store.set_aside.is_none());
        assert_eq!(
            (
                workspace.snippet().playhead,
                workspace.snippet().program.source.as_str(),
                workspace.progress.pages["gone"]
            ),
            (4, "f()", 2)
        );
    }
}
