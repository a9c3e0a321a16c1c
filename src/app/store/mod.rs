//! Keeps the user's work on disk. Each snippet has a file of its own, so two windows rarely write the same one.

mod work;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{fs, iter};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use work::*;

use crate::program::write_atomically;
use crate::text::Lang;
use crate::tr;

const VERSION: u32 = 1;
/// Seconds from a change to its being written.
const DELAY: f64 = 0.7;
const RETRY_DELAY: f64 = 10.0;

pub fn default_store() -> PathBuf {
    let usual = || directories::ProjectDirs::from("", "", "loopscope").map(|folders| folders.data_dir().to_owned());
    std::env::var_os("LOOPSCOPE_DATA").map(PathBuf::from).or_else(usual).unwrap_or_else(|| ".loopscope".into())
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    data: T,
}

pub enum Trouble {
    /// A damaged file, or one from a newer release, now has this name.
    SetAside(PathBuf),
    Unsaved(PathBuf, io::Error),
}

impl Trouble {
    pub fn describe(&self, lang: Lang) -> String {
        match self {
            Self::SetAside(path) => tr!(lang, "set-aside", name = path.display().to_string()),
            Self::Unsaved(path, error) => {
                tr!(lang, "cannot-write", name = path.display().to_string(), cause = lang.io_error(error))
            }
        }
    }
}

pub struct Store {
    folder: PathBuf,
    /// What this window last read or wrote.
    written: Work,
    due: Option<f64>,
    trouble: Option<Trouble>,
}

impl Store {
    pub fn open(folder: PathBuf) -> (Self, Work, Option<Trouble>) {
        let mut store = Self { folder, written: Work::default(), due: None, trouble: None };
        let mut work = Work {
            settings: store.read("settings.ron").unwrap_or_default(),
            progress: store.read("progress.ron").unwrap_or_default(),
            ..Work::default()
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
            match snippet.draft_of.clone().filter(|lesson| !work.lesson_drafts.contains_key(lesson)) {
                Some(lesson) => _ = work.lesson_drafts.insert(lesson, snippet),
                None => work.snippets.push(Snippet { draft_of: None, ..snippet }),
            }
        }
        work.snippets.sort_by_key(|snippet| snippet.position);
        work.select(&work.settings.snippet.clone());
        store.written = work.clone();
        let trouble = store.trouble.take();
        (store, work, trouble)
    }

    fn read<T: DeserializeOwned>(&mut self, name: &str) -> Option<T> {
        let path = self.folder.join(name);
        let stored =
            ron::de::from_bytes::<Versioned<T>>(&fs::read(&path).ok()?).ok().filter(|stored| stored.version == VERSION);
        if stored.is_none() {
            let aside = (1..)
                .map(|number| path.with_added_extension(format!("set-aside-{number}")))
                .find(|aside| !aside.exists())?;
            self.trouble = Some(
                fs::rename(&path, &aside)
                    .map_or_else(|error| Trouble::Unsaved(path, error), |()| Trouble::SetAside(aside)),
            );
        }
        stored.map(|stored| stored.data)
    }

    fn write<T: Serialize>(&self, name: &str, data: &T) -> Result<(), Trouble> {
        let path = self.folder.join(name);
        let text = ron::ser::to_string_pretty(&Versioned { version: VERSION, data }, Default::default())
            .map_err(io::Error::other);
        let written = fs::create_dir_all(path.parent().unwrap_or(Path::new(".")))
            .and(text)
            .and_then(|text| write_atomically(&path, |file| file.write_all(text.as_bytes())));
        written.map_err(|error| Trouble::Unsaved(path, error))
    }

    /// Saves once a change is old enough. Returns how many seconds later to call again.
    pub fn save_soon(&mut self, work: &mut Work, now: f64) -> Result<Option<f64>, Trouble> {
        if *work == self.written {
            self.due = None;
            return Ok(None);
        }
        let due = *self.due.get_or_insert(now + DELAY);
        if now < due {
            return Ok(Some(due - now));
        }
        self.due = Some(now + RETRY_DELAY);
        self.save(work)?;
        self.due = None;
        self.trouble.take().map_or(Ok(None), Err)
    }

    pub fn save(&mut self, work: &mut Work) -> Result<(), Trouble> {
        iter::zip(0.., &mut work.snippets).for_each(|(position, snippet)| snippet.position = position);
        let old: Vec<Snippet> =
            self.written.snippets.iter().chain(self.written.lesson_drafts.values()).cloned().collect();
        let mut kept = Vec::new();
        for snippet in work.snippets.iter_mut().chain(work.lesson_drafts.values_mut()) {
            kept.push(snippet.id.clone());
            self.save_snippet(snippet, old.iter().find(|old| old.id == snippet.id))?;
        }
        for removed in old.iter().filter(|old| !kept.contains(&old.id)) {
            let name = snippet_file(&removed.id);
            if self.read(&name).is_some_and(|stored| removed.has_same_content(&stored)) {
                let _ = fs::remove_file(self.folder.join(name));
            }
        }
        work.settings.snippet = work.snippet().id.clone();
        if work.settings != self.written.settings {
            self.read::<Settings>("settings.ron");
            self.write("settings.ron", &work.settings)?;
        }
        if work.progress != self.written.progress {
            self.merge_progress(&mut work.progress);
            self.write("progress.ron", &work.progress)?;
        }
        self.written = work.clone();
        Ok(())
    }

    /// If another window has changed the snippet too, both versions are kept.
    fn save_snippet(&mut self, snippet: &mut Snippet, old: Option<&Snippet>) -> Result<(), Trouble> {
        if old == Some(snippet) {
            return Ok(());
        }
        if let (Some(old), Some(stored)) = (old, self.read::<Snippet>(&snippet_file(&snippet.id)))
            && !stored.has_same_content(old)
        {
            if snippet.has_same_content(old) {
                return Ok(());
            } else if !stored.has_same_content(snippet) {
                snippet.id = work::new_id();
            }
        }
        self.write(&snippet_file(&snippet.id), snippet)
    }

    fn merge_progress(&mut self, ours: &mut Progress) {
        let stored: Progress = self.read("progress.ron").unwrap_or_default();
        ours.finished.extend(stored.finished);
        for (lesson, page) in stored.pages {
            if ours.pages.get(&lesson) == self.written.progress.pages.get(&lesson) {
                ours.pages.insert(lesson, page);
            }
        }
        stored.titles.into_iter().for_each(|(lesson, title)| _ = ours.titles.entry(lesson).or_insert(title));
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
        let (mut store, mut work, _) = Store::open(folder.path().into());
        work.snippet_mut().program.source = "shared".into();
        assert!(store.save(&mut work).is_ok());
        let windows = [("left", Store::open(folder.path().into())), ("right", Store::open(folder.path().into()))];
        for (name, (mut store, mut work, _)) in windows {
            work.snippet_mut().program.source = name.into();
            work.progress.finished.insert(name.into());
            assert!(store.save(&mut work).is_ok());
        }
        assert_eq!(sources(folder.path()), ["left", "right"]);
        assert_eq!(Store::open(folder.path().into()).1.progress.finished.len(), 2);
    }

    #[test]
    fn a_damaged_or_newer_file_is_set_aside() {
        for content in ["(version: 1, data: (zoom:", "(version: 2, data: ())"] {
            let folder = tempfile::tempdir().unwrap();
            fs::write(folder.path().join("settings.ron"), content).unwrap();
            let (mut store, mut work, trouble) = Store::open(folder.path().into());
            work.settings.zoom = 2.0;
            assert!(store.save(&mut work).is_ok());
            let Some(Trouble::SetAside(aside)) = trouble else { panic!("nothing was set aside") };
            assert_eq!(fs::read_to_string(aside).unwrap(), content);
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
        let (_, work, trouble) = Store::open(folder.path().into());
        assert!(trouble.is_none());
        assert_eq!(
            (work.snippet().playhead, work.snippet().program.source.as_str(), work.progress.pages["gone"]),
            (4, "f()", 2)
        );
    }
}
