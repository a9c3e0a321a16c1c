//! Everything of the user's that outlives the window.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::export::{Format, Style};
use crate::lesson::Lesson;
use crate::program::{LineEnds, Program};
use crate::scene::Part;
use crate::text::Lang;
use crate::trace::Granularity;

const WELCOME: &str = "console.log(\"first\");\n\nsetTimeout(() => console.log(\"timer\"), 0);\n\nPromise.resolve()\n  .then(() => console.log(\"promise\"));\n\nconsole.log(\"last\");\n";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Work {
    pub settings: Settings,
    pub progress: Progress,
    /// Never empty.
    pub snippets: Vec<Snippet>,
    pub current: usize,
    /// The learner's edits of lessons' code, by lesson id.
    pub lesson_drafts: BTreeMap<String, Snippet>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Mode {
    #[default]
    Lessons,
    Playground,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum ThemeChoice {
    #[default]
    System,
    Dark,
    Light,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// `None` follows the system.
    pub lang: Option<Lang>,
    pub theme: ThemeChoice,
    pub zoom: f32,
    pub speed: f32,
    pub granularity: Granularity,
    pub reduced_motion: bool,
    pub predict_first: bool,
    pub hidden_parts: Vec<Part>,
    pub mode: Mode,
    pub snippet: String,
    pub recent_files: Vec<PathBuf>,
    pub export: ExportChoices,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ExportChoices {
    pub format: Format,
    pub style: Style,
    /// `None` follows the window's language.
    pub lang: Option<Lang>,
    pub selection: Selection,
    pub granularity: Granularity,
    /// The first and last step of [`Selection::Range`].
    pub range: [u32; 2],
    pub path: Option<PathBuf>,
    /// By lesson id. A snippet keeps its own.
    pub lesson_captions: BTreeMap<String, Captions>,
}

/// Replace the narration of steps in exports.
pub type Captions = BTreeMap<u32, String>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Selection {
    #[default]
    All,
    Range,
    Bookmarks,
    Pages,
}

/// Lessons are known by id, and ids that the course no longer has are kept.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    pub finished: BTreeSet<String>,
    pub pages: BTreeMap<String, usize>,
    pub lesson: String,
    /// Finds the lesson again if its file was renamed.
    pub titles: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Snippet {
    /// Its file's name in the store.
    #[serde(skip)]
    pub id: String,
    pub position: usize,
    pub program: Program,
    pub playhead: u32,
    pub bookmarks: Vec<u32>,
    pub breakpoints: Vec<u32>,
    pub captions: Captions,
    pub file: Option<FileLink>,
    /// A lesson that is being written about this program.
    pub lesson: Option<Lesson>,
    /// The lesson whose code this is an edit of.
    pub draft_of: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FileLink {
    pub path: PathBuf,
    pub line_ends: LineEnds,
    pub saved_text: String,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            lang: None,
            theme: ThemeChoice::default(),
            zoom: 1.0,
            speed: 1.0,
            granularity: Granularity::default(),
            reduced_motion: false,
            predict_first: false,
            hidden_parts: Vec::new(),
            mode: Mode::default(),
            snippet: String::new(),
            recent_files: Vec::new(),
            export: ExportChoices::default(),
        }
    }
}

impl Settings {
    pub fn lang(&self) -> Lang {
        static SYSTEM: std::sync::LazyLock<Lang> = std::sync::LazyLock::new(Lang::of_system);
        self.lang.unwrap_or(*SYSTEM)
    }
}

pub(super) fn new_id() -> String {
    format!("{:016x}", fastrand::u64(..))
}

impl Snippet {
    pub fn new(program: Program) -> Self {
        Self { id: new_id(), program, ..Self::default() }
    }

    pub fn has_unsaved_code(&self) -> bool {
        self.program.source.trim() != self.file.as_ref().map_or("", |file| file.saved_text.trim())
    }

    /// Whether deleting it would lose anything.
    pub fn has_unsaved_work(&self) -> bool {
        let program = &self.program;
        let has_setup = !(program.page.is_empty()
            && program.network.is_empty()
            && program.files.is_empty()
            && program.actions.is_empty());
        self.has_unsaved_code()
            || has_setup
            || self.lesson.is_some()
            || self.file.as_ref().is_some_and(|file| !file.path.exists())
    }

    /// Leaves out what only says where the user was looking.
    pub(super) fn has_same_content(&self, other: &Self) -> bool {
        (&self.program, &self.lesson, &self.captions) == (&other.program, &other.lesson, &other.captions)
    }
}

impl Work {
    pub fn snippet(&self) -> &Snippet {
        &self.snippets[self.current]
    }

    pub fn snippet_mut(&mut self) -> &mut Snippet {
        &mut self.snippets[self.current]
    }

    /// Those of the open snippet, or of `lesson` when lessons are shown.
    pub fn captions(&self, lesson: &str) -> &Captions {
        static NONE: Captions = Captions::new();
        match self.settings.mode {
            Mode::Playground => &self.snippet().captions,
            Mode::Lessons => self.settings.export.lesson_captions.get(lesson).unwrap_or(&NONE),
        }
    }

    pub fn captions_mut(&mut self, lesson: String) -> &mut Captions {
        match self.settings.mode {
            Mode::Playground => &mut self.snippet_mut().captions,
            Mode::Lessons => self.settings.export.lesson_captions.entry(lesson).or_default(),
        }
    }

    pub fn unused_name(&self) -> String {
        let mut names = (1..).map(|number| format!("snippet-{number}.js"));
        names.find(|name| self.snippets.iter().all(|snippet| snippet.program.name != *name)).unwrap_or_default()
    }

    pub fn add(&mut self, snippet: Snippet) {
        self.snippets.push(snippet);
        (self.current, self.settings.mode) = (self.snippets.len() - 1, Mode::Playground);
    }

    pub fn reorder(&mut self, from: usize, to: usize) {
        let (current, moved) = (self.snippet().id.clone(), self.snippets.remove(from));
        self.snippets.insert(to.min(self.snippets.len()), moved);
        self.select(&current);
    }

    pub fn remove_current(&mut self) {
        self.snippets.remove(self.current);
        self.current = self.current.saturating_sub(1);
        self.ensure_snippet("");
    }

    pub(super) fn select(&mut self, id: &str) {
        self.ensure_snippet(WELCOME);
        self.current = self.snippets.iter().position(|snippet| snippet.id == id).unwrap_or(0);
    }

    fn ensure_snippet(&mut self, source: &str) {
        if self.snippets.is_empty() {
            self.snippets.push(Snippet::new(Program::new("main.js", source)));
        }
    }
}
