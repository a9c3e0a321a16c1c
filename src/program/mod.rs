//! What is to be run: the code, its host, and everything around it that decides the result.

mod markup;
mod paste;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use markup::markup_for;
pub use paste::{PasteFault, diagnose_paste};

/// Larger sources are refused before they are parsed.
pub const MAX_SOURCE_BYTES: usize = 2 * 1024 * 1024;

/// Two equal programs give equal traces.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Program {
    /// A file name, whose extension picks the [`Syntax`].
    pub name: String,
    pub source: String,
    /// `None` lets the code decide.
    pub host: Option<Host>,
    /// Markup that stands before the script.
    pub page: String,
    pub actions: Vec<Action>,
    pub network: Vec<Route>,
    /// Node's folder, beside the program itself.
    pub files: BTreeMap<String, String>,
    /// Replies to `confirm` and `prompt`; `None` is Cancel.
    pub answers: Vec<Option<String>>,
    pub choices: Vec<Choice>,
    pub locale: String,
    pub time_zone: String,
    #[serde(skip)]
    pub limits: Limits,
}

impl Default for Program {
    fn default() -> Self {
        Self {
            name: "main.js".into(),
            source: String::new(),
            host: None,
            page: String::new(),
            actions: Vec::new(),
            network: Vec::new(),
            files: BTreeMap::new(),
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

    /// Whether any of its texts has one of these words.
    pub fn mentions_any(&self, words: &[&str]) -> bool {
        let mut texts = [&self.source, &self.page].into_iter().chain(self.files.values());
        texts.any(|text| words.iter().any(|word| text.contains(word)))
    }

    pub fn syntax(&self) -> Syntax {
        let extension = self.name.rsplit_once('.').map_or("", |(_, extension)| extension);
        match extension.to_ascii_lowercase().as_str() {
            "mjs" => Syntax::Module,
            "cjs" => Syntax::CommonJs,
            "ts" | "mts" | "cts" => Syntax::TypeScript,
            "html" | "htm" => Syntax::Html,
            _ if starts_with_markup(&self.source) => Syntax::Html,
            _ => Syntax::JavaScript,
        }
    }
}

/// JavaScript and HTML both read every kind of line end as `\n`.
pub fn normalise(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// No script starts with a tag, so a page pasted into a `.js` file is still a page.
fn starts_with_markup(source: &str) -> bool {
    let rest = source.trim_start().strip_prefix('<');
    rest.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_alphabetic() || c == '!'))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    /// A classic script, or a module if it uses `import`, `export` or top-level `await`.
    JavaScript,
    Module,
    CommonJs,
    TypeScript,
    Html,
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
}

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
    pub wall_ms: u32,
    pub memory_mb: u32,
    pub console_bytes: u32,
    /// Tasks and frames that may run after the first virtual minute.
    pub late_tasks: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self { steps: 6_000_000, wall_ms: 7_000, memory_mb: 2_048, console_bytes: 16 << 20, late_tasks: 100_000 }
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
