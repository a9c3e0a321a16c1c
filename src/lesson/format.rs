//! The lesson format. `docs/lessons.md` describes it for authors.

use std::collections::BTreeMap;
use std::ops::Not;

use pulldown_cmark::{Event, Parser};
use serde::{Deserialize, Serialize};

use super::notation::{parse_versioned, written};
use super::{Fault, FaultKind, Moment, Text};
use crate::program::{Program, normalise};
use crate::scene::Part;
use crate::text::Lang;
use crate::trace::{Rule, Trace};

/// Earlier formats lack only what later ones have added.
const FORMAT: u32 = 3;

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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<Level>,
    /// Whether it is on the short way through the course.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub core: bool,
    /// These two are ids in the glossary.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub introduces: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub needs: Vec<String>,
    /// A wrong answer that breaks one of these links to this lesson. A puzzle practises them instead.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub teaches: Vec<Rule>,
    #[serde(default, skip_serializing_if = "Text::is_empty")]
    pub takeaway: Text,
    /// The id of the puzzle that follows.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub puzzle: String,
    pub program: Program,
    /// The Korean for what the program prints.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub words: BTreeMap<String, String>,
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
    /// For an answer that is typed: wrong ones that the author has a better reason for than the run gives.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub mistakes: Vec<Mistake>,
    /// The learner uses the program's page, in real time.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub try_it: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Level {
    Easy,
    Medium,
    Hard,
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
    BeTheLoop,
    NextLine,
    NextOutput,
    /// These two name a variable, and the moment at which it is read.
    ValueOf(String, Moment),
    StateOf(String, Moment),
    Choice(Vec<Answer>),
    MakeItPrint {
        lines: Vec<String>,
        solution: String,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        hints: Vec<Text>,
        /// Code that a fix must still have.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        keeps: Vec<String>,
        /// Whether what waits for an earlier line in the solution must in a fix too, so that a guessed delay fails.
        #[serde(default, skip_serializing_if = "Not::not")]
        must_wait: bool,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Answer {
    pub text: Text,
    pub is_right: bool,
    pub feedback: Text,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mistake {
    pub typed: String,
    pub feedback: Text,
}

impl Level {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];
}

impl Focus {
    pub const PANELS: [Self; 5] = [Self::Code, Self::Console, Self::Page, Self::Variables, Self::Timeline];
    pub const PARTS: [Self; 10] = [
        Self::Stack,
        Self::Heap,
        Self::Promises,
        Self::Suspended,
        Self::WebApis,
        Self::Ticks,
        Self::Microtasks,
        Self::Frames,
        Self::Tasks,
        Self::Loop,
    ];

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
    pub fn new(at: Moment) -> Self {
        let (title, text, myth, highlight, claims, question, mistakes, try_it) = Default::default();
        Self { title, text, myth, at, highlight, claims, question, mistakes, try_it }
    }

    pub fn texts(&self) -> Vec<&Text> {
        let asked = match &self.question {
            Some(Question::Choice(answers)) => answers.iter().flat_map(|it| [&it.text, &it.feedback]).collect(),
            Some(Question::MakeItPrint { hints, .. }) => hints.iter().collect(),
            _ => Vec::new(),
        };
        [&self.title, &self.text]
            .into_iter()
            .chain(&self.myth)
            .chain(asked)
            .chain(self.mistakes.iter().map(|it| &it.feedback))
            .collect()
    }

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

impl Lesson {
    pub fn new(program: Program) -> Self {
        let (chapter, title, goal, practice, level, core, parts, pages) = Default::default();
        let (introduces, needs, teaches, takeaway, puzzle, words) = Default::default();
        Self {
            format: FORMAT,
            chapter,
            title,
            goal,
            practice,
            level,
            core,
            introduces,
            needs,
            teaches,
            takeaway,
            puzzle,
            program,
            words,
            parts,
            pages,
        }
    }

    /// All that it says, but for its chapter's name.
    pub fn texts(&self) -> impl Iterator<Item = &Text> {
        [&self.title, &self.goal, &self.takeaway].into_iter().chain(self.pages.iter().flat_map(Page::texts))
    }

    pub fn place_among_puzzles(&self) -> (Option<Rule>, Option<Level>) {
        (self.teaches.first().copied(), self.level)
    }

    /// The pages that ask something.
    pub fn questions(&self) -> impl Iterator<Item = (usize, &Question)> {
        self.pages.iter().enumerate().filter_map(|(index, page)| Some((index, page.question.as_ref()?)))
    }

    /// What the diagram shows of its own program's run, which includes whatever a page points at.
    pub fn parts_for(&self, trace: &Trace) -> Vec<Part> {
        let listed = if self.parts.is_empty() { Part::used_by(trace) } else { self.parts.clone() };
        listed.into_iter().chain(self.pages.iter().flat_map(Page::parts)).collect()
    }

    pub fn parse(text: &str) -> Result<Self, Fault> {
        parse_versioned::<Self>(text, FORMAT)?.validated()
    }

    pub(super) fn validated(mut self) -> Result<Self, Fault> {
        if !(1..=FORMAT).contains(&self.format) {
            return Err(Fault::at_line(1, FaultKind::Version(self.format)));
        } else if self.pages.is_empty() {
            return Err(Fault::at_line(1, FaultKind::NoPages));
        }
        self.format = FORMAT;
        let program = &mut self.program;
        for text in [&mut program.source, &mut program.page].into_iter().chain(program.files.values_mut()) {
            *text = normalise(text);
        }
        Ok(self)
    }

    pub fn to_ron(&self) -> String {
        format!("Lesson{}", written(&Self { format: FORMAT, ..self.clone() }, 3))
    }

    pub fn mentions(&self, lang: Lang, lower_case: &str) -> bool {
        self.texts().any(|text| text.get(lang).to_lowercase().contains(lower_case))
            || self.program.source.to_lowercase().contains(lower_case)
    }
}
