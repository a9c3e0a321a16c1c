//! Everything of the user's that outlives the window.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::FileLink;
use crate::export::{Format, HOLD_SECONDS, Remark, SCALES, Style};
use crate::files::Receipt;
use crate::lesson::{Anchor, FirstAnswer, Lesson, Mastery};
use crate::program::{FileKey, Program};
use crate::scene::Part;
use crate::text::Lang;
use crate::trace::{Granularity, Trace};

pub const ZOOMS: RangeInclusive<f32> = 0.75..=2.5;
const SPEEDS: RangeInclusive<f32> = 0.1..=100.0;
const WELCOME: &str = "console.log(\"first\");\n\nsetTimeout(() => console.log(\"timer\"), 0);\n\nPromise.resolve()\n  .then(() => console.log(\"promise\"));\n\nconsole.log(\"last\");\n";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Workspace {
    pub settings: Settings,
    pub progress: Progress,
    /// Never empty.
    pub snippets: Vec<Snippet>,
    pub current: usize,
    /// The learner's edits of lessons' code, by the lesson's key.
    pub lesson_drafts: BTreeMap<String, Snippet>,
}

/// What the editor can show.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Document {
    /// By its id.
    Snippet(String),
    /// By its key.
    Lesson(String),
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
    pub shows_hidden_microtasks: bool,
    pub hidden_parts: Vec<Part>,
    /// Shown in the playground even if the run has no use for them.
    pub added_parts: Vec<Part>,
    pub running_order: Vec<Document>,
    pub mode: Mode,
    pub snippet: String,
    pub recent_files: Vec<PathBuf>,
    pub export: ExportChoices,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ExportChoices {
    pub preset: Preset,
    pub format: Format,
    pub style: Style,
    /// `None` follows the window's language.
    pub lang: Option<Lang>,
    pub selection: Selection,
    pub granularity: Granularity,
    /// The first and last step of [`Selection::Range`].
    pub range: [u32; 2],
    /// The latest export of all, whose folder is suggested for the next.
    pub path: Option<PathBuf>,
    /// These three are by the lesson's key. A snippet keeps its own.
    pub lesson_remarks: BTreeMap<String, Vec<Remark>>,
    pub lesson_captions: BTreeMap<String, Captions>,
    pub lesson_exports: BTreeMap<String, Receipt>,
    pub homework: Vec<HomeworkDraft>,
}

/// What is being made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Preset {
    Blog,
    #[default]
    Slide,
    Handout,
    WebPage,
    Homework,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct HomeworkDraft {
    pub title: String,
    pub items: Vec<Document>,
}

/// By step, as earlier releases stored them. They become remarks once their program has been run.
pub type Captions = BTreeMap<u32, String>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Selection {
    #[default]
    Key,
    All,
    Range,
    Bookmarks,
    Pages,
    /// A worksheet.
    Questions,
}

/// Lessons are known by key, and keys that the course no longer has are kept.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// Lessons that were read to the end, with every question answered rightly.
    pub finished: BTreeSet<String>,
    /// The pages whose questions were.
    pub solved: BTreeMap<String, BTreeSet<usize>>,
    pub mastery: Mastery,
    /// For homework only, by page.
    pub first_answers: BTreeMap<String, BTreeMap<usize, FirstAnswer>>,
    /// The name on results files, and a random mark that tells them from a namesake's.
    pub student: String,
    pub attempt: String,
    /// The homework that was last opened.
    pub homework_file: Option<PathBuf>,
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
    /// The entry's lines, and those of the other files.
    pub breakpoints: Vec<u32>,
    pub other_breakpoints: Vec<(FileKey, u32)>,
    pub remarks: Vec<Remark>,
    pub captions: Captions,
    pub file: Option<FileLink>,
    pub last_export: Option<Receipt>,
    /// A lesson that is being written about this program.
    pub lesson: Option<Lesson>,
    /// The lesson whose code this is an edit of.
    pub draft_of: Option<String>,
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
            shows_hidden_microtasks: false,
            hidden_parts: Vec::new(),
            added_parts: Vec::new(),
            running_order: Vec::new(),
            mode: Mode::default(),
            snippet: String::new(),
            recent_files: Vec::new(),
            export: ExportChoices::default(),
        }
    }
}

impl Settings {
    /// A number that was edited out of its range goes back to its default.
    pub(super) fn within_ranges(mut self) -> Self {
        let usual = Self::default();
        self.zoom = if ZOOMS.contains(&self.zoom) { self.zoom } else { usual.zoom };
        self.speed = if SPEEDS.contains(&self.speed) { self.speed } else { usual.speed };
        if !HOLD_SECONDS.contains(&self.export.style.hold_seconds) {
            self.export.style.hold_seconds = usual.export.style.hold_seconds;
        }
        self.export.style.scale.take_if(|scale| !SCALES.contains(scale));
        self
    }

    pub fn lang(&self) -> Lang {
        static SYSTEM: std::sync::LazyLock<Lang> = std::sync::LazyLock::new(Lang::of_system);
        self.lang.unwrap_or(*SYSTEM)
    }
}

pub fn new_id() -> String {
    format!("{:016x}", fastrand::u64(..))
}

impl Snippet {
    pub fn new(program: Program) -> Self {
        Self { id: new_id(), program, ..Self::default() }
    }

    pub fn all_breakpoints(&self) -> Vec<(FileKey, u32)> {
        self.breakpoints.iter().map(|line| (FileKey::Entry, *line)).chain(self.other_breakpoints.clone()).collect()
    }

    pub fn set_breakpoints(&mut self, sorted: &[(FileKey, u32)]) {
        let (of_entry, others) = sorted.split_at(sorted.partition_point(|(file, _)| *file == FileKey::Entry));
        (self.breakpoints, self.other_breakpoints) = (of_entry.iter().map(|(_, line)| *line).collect(), others.into());
    }

    /// Whether deleting it would lose anything.
    pub fn has_unsaved_work(&self) -> bool {
        let Program { network, actions, arrivals, answers, .. } = &self.program;
        let has_setup = !(network.is_empty() && actions.is_empty() && arrivals.is_empty() && answers.is_empty());
        let has_notes = !(self.bookmarks.is_empty()
            && self.captions.is_empty()
            && self.remarks.is_empty()
            && self.lesson.is_none());
        self.has_unsaved_code() || has_setup || has_notes || self.file.as_ref().is_some_and(|file| !file.path.exists())
    }

    /// Leaves out what only says where the user was looking.
    pub(super) fn has_same_content(&self, other: &Self) -> bool {
        (&self.program, &self.lesson, &self.captions, &self.remarks)
            == (&other.program, &other.lesson, &other.captions, &other.remarks)
    }
}

impl Workspace {
    pub fn snippet(&self) -> &Snippet {
        &self.snippets[self.current]
    }

    pub fn snippet_mut(&mut self) -> &mut Snippet {
        &mut self.snippets[self.current]
    }

    /// With the edits of lessons.
    pub(super) fn all_snippets(&self) -> impl Iterator<Item = &Snippet> {
        self.snippets.iter().chain(self.lesson_drafts.values())
    }

    /// Those of the open snippet, or of `lesson` when lessons are shown.
    pub fn remarks(&self, lesson: &str) -> &[Remark] {
        match self.settings.mode {
            Mode::Playground => &self.snippet().remarks,
            Mode::Lessons => self.settings.export.lesson_remarks.get(lesson).map_or(&[], Vec::as_slice),
        }
    }

    pub fn remarks_mut(&mut self, lesson: &str) -> &mut Vec<Remark> {
        match self.settings.mode {
            Mode::Playground => &mut self.snippet_mut().remarks,
            Mode::Lessons => self.settings.export.lesson_remarks.entry(lesson.into()).or_default(),
        }
    }

    /// `trace` is the whole run of what is shown. A caption past its end waits for a longer one.
    pub fn anchor_captions(&mut self, lesson: &str, trace: &Trace) {
        let captions = match self.settings.mode {
            Mode::Playground => Some(&mut self.snippet_mut().captions),
            Mode::Lessons => self.settings.export.lesson_captions.get_mut(lesson),
        };
        let reached: Vec<_> =
            captions.into_iter().flat_map(|captions| captions.extract_if(..=trace.last_step(), |_, _| true)).collect();
        for (step, caption) in reached {
            self.remarks_mut(lesson).push(Remark { at: Anchor::new(trace, step), caption, notes: Vec::new() });
        }
    }

    /// `None` for a lesson, and for a snippet that has been deleted.
    pub fn find_mut(&mut self, document: &Document) -> Option<&mut Snippet> {
        self.snippets.iter_mut().find(|snippet| matches!(document, Document::Snippet(id) if *id == snippet.id))
    }

    pub fn last_export(&self, document: &Document) -> Option<&Receipt> {
        match document {
            Document::Snippet(id) => self.snippets.iter().find(|snippet| snippet.id == *id)?.last_export.as_ref(),
            Document::Lesson(key) => self.settings.export.lesson_exports.get(key),
        }
    }

    pub fn note_export(&mut self, document: &Document, receipt: Receipt) {
        self.settings.export.path = Some(receipt.path.clone());
        if let Document::Lesson(key) = document {
            self.settings.export.lesson_exports.insert(key.clone(), receipt);
        } else if let Some(snippet) = self.find_mut(document) {
            snippet.last_export = Some(receipt);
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

    pub fn select(&mut self, id: &str) {
        self.ensure_snippet(WELCOME);
        self.current = self.snippets.iter().position(|snippet| snippet.id == id).unwrap_or(0);
    }

    fn ensure_snippet(&mut self, source: &str) {
        if self.snippets.is_empty() {
            self.snippets.push(Snippet::new(Program::new("main.js", source)));
        }
    }
}
