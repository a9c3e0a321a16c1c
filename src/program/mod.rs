//! What is to be run: the code, its host, and everything around it that decides the result.

mod markup;
mod paste;
mod project;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

pub use markup::markup_for;
pub use paste::{PasteFault, diagnose_paste};
pub use project::*;

/// A program whose files are larger, all together, is refused before it is parsed.
pub const MAX_SOURCE_BYTES: usize = 2 * 1024 * 1024;

/// Two equal programs give equal traces.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Program {
    /// These two are the entry: the file that is run. Its extension picks the [`Syntax`].
    pub name: String,
    pub source: String,
    /// `None` lets the code decide.
    pub host: Option<Host>,
    /// Markup that stands before the script.
    pub page: String,
    /// The page's width and height in CSS pixels.
    #[serde(skip_serializing_if = "is_usual_viewport")]
    pub viewport: (u16, u16),
    pub actions: Vec<Action>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub arrivals: Vec<Arrival>,
    pub network: Vec<Route>,
    /// The other files, by their paths from the entry's folder.
    pub files: BTreeMap<String, String>,
    /// Set if the program was opened from a folder, whose files are then all that its site serves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub folder: Option<Folder>,
    /// Replies to `confirm` and `prompt`; `None` is Cancel.
    pub answers: Vec<Option<String>>,
    pub choices: Vec<Choice>,
    pub locale: String,
    pub time_zone: String,
    #[serde(skip)]
    pub limits: Limits,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Folder {
    /// Whether the program names any of its files.
    pub has_neighbours: bool,
    /// Files that the program names, but that are not text or are past the size limit.
    pub left_out: BTreeSet<String>,
    /// Those of them that only `fs` can read, since they are not text. In Base64.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub binary: BTreeMap<String, String>,
    /// If the program lists its own folder: what else is there, with each file's size. None of it has been read.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub listed: BTreeMap<String, Option<u64>>,
    /// Data files that were saved with `\r\n`, if the code looks for `\r`. For other code, line ends make no difference.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub crlf: BTreeSet<String>,
    /// If the user has allowed a folder further up: the way from there down to the entry's, as in `src/timers/`.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub within: String,
    /// Files that the program names above what is allowed. They have not been looked for.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub outside: BTreeSet<String>,
    /// Whether the nearest `package.json`, which may be further up, makes `.js` files modules.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_in_module_package: bool,
}

pub const VIEWPORT_SIDES: std::ops::RangeInclusive<u16> = 100..=4_000;
const USUAL_VIEWPORT: (u16, u16) = (800, 600);

fn is_usual_viewport(viewport: &(u16, u16)) -> bool {
    *viewport == USUAL_VIEWPORT
}

impl Default for Program {
    fn default() -> Self {
        Self {
            name: "main.js".into(),
            source: String::new(),
            host: None,
            page: String::new(),
            viewport: USUAL_VIEWPORT,
            actions: Vec::new(),
            arrivals: Vec::new(),
            network: Vec::new(),
            files: BTreeMap::new(),
            folder: None,
            answers: Vec::new(),
            choices: Vec::new(),
            locale: "en-US".into(),
            time_zone: "UTC".into(),
            limits: Limits::default(),
        }
    }
}

impl Program {
    pub fn new(name: &str, source: &str) -> Self {
        Self { name: name.into(), source: normalise(source), ..Self::default() }
    }

    /// With a file for the code of a worker that was made from text, which has no file of its own.
    pub fn with_inline_worker(&self, source: &str) -> (Self, FileId) {
        let (mut program, key) = (self.clone(), FileKey::Named(self.unused_name("inline-worker.js")));
        *program.text_mut(&key) = source.into();
        let file = program.id_of(&key).unwrap_or_default();
        (program, file)
    }

    /// Whether any of its texts has one of these words.
    pub fn mentions_any(&self, words: &[&str]) -> bool {
        let mut texts = [&self.source, &self.page].into_iter().chain(self.files.values());
        texts.any(|text| words.iter().any(|word| text.contains(word)))
    }

    pub fn syntax(&self) -> Syntax {
        self.syntax_of(FileId::ENTRY)
    }
}

/// JavaScript and HTML both read every kind of line end as `\n`.
pub fn normalise(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    /// A classic script, or a module if it uses `import`, `export` or top-level `await`.
    JavaScript,
    Module,
    CommonJs,
    TypeScript,
    Html,
    Css,
    Data,
}

impl Syntax {
    pub fn of_name(name: &str) -> Self {
        match name.rsplit_once('.').map_or("", |(_, extension)| extension).to_ascii_lowercase().as_str() {
            "js" => Self::JavaScript,
            "mjs" => Self::Module,
            "cjs" => Self::CommonJs,
            "ts" | "mts" | "cts" => Self::TypeScript,
            "html" | "htm" => Self::Html,
            "css" => Self::Css,
            _ => Self::Data,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Host {
    #[default]
    Browser,
    Node,
}

impl Host {
    pub fn other(self) -> Self {
        match self {
            Self::Browser => Self::Node,
            Self::Node => Self::Browser,
        }
    }
}

/// Something a real user does to the page: typing if there is `text`, else a click.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Action {
    pub at_ms: u32,
    pub selector: String,
    #[serde(default)]
    pub text: Option<String>,
    /// Where a click falls, from its target's top left corner. By default in the middle.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub point: Option<(i32, i32)>,
}

impl Action {
    pub fn click(selector: &str, at_ms: u32) -> Self {
        Self { at_ms, selector: selector.into(), text: None, point: None }
    }
}

/// Something that reaches the program from outside.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Arrival {
    pub at_ms: u32,
    pub kind: ArrivalKind,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ArrivalKind {
    /// For the program's server: a method, a path, and perhaps a body.
    Request,
    /// For every open `WebSocket` and `EventSource`.
    Message,
    /// Typed on standard input.
    Line,
}

impl ArrivalKind {
    pub const ALL: [Self; 3] = [Self::Request, Self::Message, Self::Line];
}

impl Arrival {
    /// A request as `METHOD /path body`, however loosely it was typed.
    pub fn tidy_text(&self) -> String {
        if self.kind != ArrivalKind::Request {
            return self.text.clone();
        }
        let text = self.text.trim();
        let (first, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let (method, target) =
            if METHODS.contains(&&*first.to_uppercase()) { (first, rest.trim()) } else { ("GET", text) };
        let after_host = |(_, rest): (&str, &str)| rest.find('/').map_or(String::new(), |at| rest[at..].into());
        let target =
            target.split_once("://").filter(|(scheme, _)| scheme.starts_with("http")).map_or(target.into(), after_host);
        format!("{} /{}", method.to_uppercase(), target.trim_start_matches('/'))
    }
}

const METHODS: [&str; 7] = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"];

/// How the simulated network answers one URL.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Route {
    pub url: String,
    pub latency_ms: u32,
    pub status: Option<u16>,
    pub body: Option<String>,
    pub fails: bool,
}

impl Default for Route {
    fn default() -> Self {
        Self { url: String::new(), latency_ms: 100, status: None, body: None, fails: false }
    }
}

/// Answers the run's `at`-th open question with option `pick` instead of the default, 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choice {
    pub at: u32,
    pub pick: u8,
}

/// Where a run is stopped. `docs/limits.md` explains each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    pub steps: u32,
    /// The steps of one loop or recursion, after which the rest of it is folded.
    pub detail: u32,
    pub wall_ms: u32,
    pub memory_mb: u32,
    pub console_bytes: u32,
    /// Tasks and frames that may run after the first virtual minute.
    pub late_tasks: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            steps: 6_000_000,
            detail: 100_000,
            wall_ms: 7_000,
            memory_mb: 2_048,
            console_bytes: 16 << 20,
            late_tasks: 100_000,
        }
    }
}

impl Limits {
    /// What "Run longer" allows. Steps grow least, since each one costs memory.
    pub fn longer(self) -> Self {
        Self {
            steps: self.steps.saturating_mul(2).min(24_000_000),
            wall_ms: self.wall_ms.saturating_mul(4),
            late_tasks: self.late_tasks.saturating_mul(10),
            ..self
        }
    }
}
