//! The lesson format. `docs/lessons.md` describes it for authors.

use pulldown_cmark::{Event, Parser, TagEnd};
use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::{Deserialize, Serialize};

use super::{Fault, FaultKind, Moment};
use crate::program::{Program, normalise};
use crate::scene::Part;
use crate::text::Lang;
use crate::trace::{Rule, Trace};

/// Format 1 lacks only what later ones have added.
const FORMAT: u32 = 2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    pub format: u32,
    #[serde(default)]
    pub chapter: Text,
    pub title: Text,
    #[serde(default)]
    pub goal: Text,
    #[serde(default)]
    pub practice: bool,
    /// A wrong answer that breaks one of these links to this lesson.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub teaches: Vec<Rule>,
    pub program: Program,
    /// Empty shows whatever the run uses.
    #[serde(default)]
    pub parts: Vec<Part>,
    pub pages: Vec<Page>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Page {
    pub title: Text,
    pub text: Text,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub myth: Option<Text>,
    pub at: Moment,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub highlight: Vec<Focus>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub claims: Vec<Claim>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub question: Option<Question>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Text {
    pub en: String,
    pub ko: String,
}

/// What a page points at: a part of the diagram, or a panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Focus {
    Stack,
    Heap,
    Promises,
    Suspended,
    WebApis,
    Ticks,
    Microtasks,
    Frames,
    Tasks,
    Loop,
    Code,
    Console,
    Page,
    Variables,
    Timeline,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Claim {
    Stack(Vec<String>),
    Microtasks(Vec<String>),
    Ticks(Vec<String>),
    Frames(Vec<String>),
    Tasks(Vec<String>),
    WebApis(Vec<String>),
    Suspended(Vec<String>),
    Console(Vec<String>),
    Clock(u64),
    Orders(usize),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Question {
    OrderOutput,
    WhatRunsNext,
    WhichQueue(String),
    MakeItPrint { lines: Vec<String>, solution: String },
}

impl Focus {
    /// The parts come first, in the same order.
    pub fn part(self) -> Option<Part> {
        Part::ALL.get(self as usize).copied()
    }
}

impl Question {
    /// If so, the rest of the run would give its answer away.
    pub fn is_about_what_follows(&self) -> bool {
        !matches!(self, Self::MakeItPrint { .. })
    }
}

impl Page {
    /// The parts of the diagram that it points at.
    pub fn parts(&self) -> impl Iterator<Item = Part> {
        self.highlight.iter().filter_map(|focus| focus.part())
    }

    /// What its text sets as code, which may be the names of cards and promises.
    pub fn names(&self, lang: Lang) -> Vec<String> {
        let code = |event| if let Event::Code(code) = event { Some(code.to_string()) } else { None };
        Parser::new(self.text.get(lang)).filter_map(code).collect()
    }
}

impl Text {
    pub fn from_fn(say: impl Fn(Lang) -> String) -> Self {
        Self { en: say(Lang::En), ko: say(Lang::Ko) }
    }

    /// Falls back on the other language, since an author's lesson may have only one.
    pub fn get(&self, lang: Lang) -> &str {
        Some(self.exact(lang)).filter(|text| !text.is_empty()).unwrap_or(self.exact(lang.other()))
    }

    /// Without its Markdown, on one line.
    pub fn plain(&self, lang: Lang) -> String {
        let pieces = Parser::new(self.get(lang)).filter_map(|event| match event {
            Event::Text(text) | Event::Code(text) | Event::InlineHtml(text) | Event::Html(text) => Some(text),
            Event::SoftBreak | Event::HardBreak | Event::End(TagEnd::Paragraph | TagEnd::Item) => Some(" ".into()),
            _ => None,
        });
        pieces.fold(String::new(), |text, piece| text + &piece).trim_end().into()
    }

    pub fn exact(&self, lang: Lang) -> &str {
        if lang == Lang::En { &self.en } else { &self.ko }
    }

    pub fn edit(&mut self, lang: Lang) -> &mut String {
        if lang == Lang::En { &mut self.en } else { &mut self.ko }
    }

    pub fn contains(&self, lower_case: &str) -> bool {
        Lang::ALL.iter().any(|lang| self.exact(*lang).to_lowercase().contains(lower_case))
    }
}

fn ron_options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

impl Lesson {
    pub fn new(program: Program) -> Self {
        let (chapter, title, goal, teaches, parts, pages) = Default::default();
        Self { format: FORMAT, chapter, title, goal, practice: false, teaches, program, parts, pages }
    }

    /// What the diagram shows of its own program's run, which includes whatever a page points at.
    pub fn parts_for(&self, trace: &Trace) -> Vec<Part> {
        let listed = if self.parts.is_empty() { Part::used_by(trace) } else { self.parts.clone() };
        listed.into_iter().chain(self.pages.iter().flat_map(Page::parts)).collect()
    }

    pub fn parse(text: &str) -> Result<Self, Fault> {
        #[derive(Deserialize)]
        #[serde(rename = "Lesson")]
        struct Header {
            format: u32,
        }
        let parsed = ron_options().from_str::<Self>(text);
        // Text copied from a web page has non-breaking spaces for its indentation.
        if parsed.is_err() && text.contains('\u{a0}') {
            return Self::parse(&text.replace('\u{a0}', " "));
        }
        // A later format may not parse as this one does, and deserves the better message.
        let version = parsed.as_ref().map_or_else(
            |_| ron_options().from_str(text).map_or(FORMAT, |header: Header| header.format),
            |lesson| lesson.format,
        );
        if !(1..=FORMAT).contains(&version) {
            return Err(Fault { line: 1, kind: FaultKind::Version(version) });
        }
        let mut lesson = parsed
            .map_err(|error| Fault { line: error.span.start.line, kind: FaultKind::Format(error.code.to_string()) })?;
        if lesson.pages.is_empty() {
            return Err(Fault { line: 1, kind: FaultKind::NoPages });
        }
        lesson.format = FORMAT;
        let program = &mut lesson.program;
        for text in [&mut program.source, &mut program.page].into_iter().chain(program.files.values_mut()) {
            *text = normalise(text);
        }
        Ok(lesson)
    }

    pub fn to_ron(&self) -> String {
        let style = PrettyConfig::new().escape_strings(false).compact_arrays(false).depth_limit(3);
        let lesson = Self { format: FORMAT, ..self.clone() };
        format!("Lesson{}\n", ron_options().to_string_pretty(&lesson, style).expect("a lesson can be written"))
    }

    pub fn mentions(&self, lang: Lang, lower_case: &str) -> bool {
        let on_pages = self.pages.iter().flat_map(|page| [&page.title, &page.text].into_iter().chain(&page.myth));
        [&self.title, &self.goal]
            .into_iter()
            .chain(on_pages)
            .any(|text| text.get(lang).to_lowercase().contains(lower_case))
            || self.program.source.to_lowercase().contains(lower_case)
    }
}
