//! What the trace knows of the source: the places that probes report, and each scope's variables.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::SiteId;
use crate::program::{FileId, Program};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Site {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
    pub kind: SiteKind,
}

impl Site {
    pub fn contains(&self, file: FileId, range: Range<u32>) -> bool {
        self.file == file && self.start <= range.start && range.end <= self.end
    }

    pub fn range(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum SiteKind {
    Script {
        is_module: bool,
    },
    /// `name` is empty for an anonymous function, which its code from `body_start` stands for.
    Function {
        name: String,
        body_start: u32,
        is_async: bool,
        is_generator: bool,
    },
    Class {
        name: String,
    },
    Statement(StatementKind),
    /// `name` is what the stack shows for a built-in: `console.log`, `then`, `new Promise`.
    Call {
        name: String,
    },
    /// Any other expression that a step can point at.
    Expression,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum StatementKind {
    Declare { names: String },
    Call { callee: String },
    Assign { target: String },
    Await,
    Evaluate,
    If,
    Switch,
    Loop,
    Return,
    Throw,
    Try,
    Break,
    Continue,
}

/// The variables that every instance of one scope has.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ScopeLayout {
    pub kind: ScopeKind,
    /// The function or script that the scope is part of.
    pub owner: SiteId,
    pub variables: Vec<Variable>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ScopeKind {
    Global,
    Module,
    Function,
    Block,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Variable {
    pub name: String,
    pub kind: VariableKind,
    /// Where its name stands in the file, the declaration included.
    pub mentions: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum VariableKind {
    Parameter,
    This,
    /// Starts as `undefined`.
    Var,
    /// Uninitialised until its declaration runs.
    Lexical,
}

/// A line of one of the program's files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub file: FileId,
    pub line: u32,
}

/// The lines of each of a program's files.
#[derive(Debug, Default)]
pub struct Lines(Vec<LineIndex>);

impl Lines {
    pub fn of(program: &Program) -> Self {
        Self(program.file_ids().map(|file| LineIndex::new(program.text(file))).collect())
    }

    pub fn place(&self, file: FileId, offset: u32) -> Place {
        Place { file, line: self.0[file.index()].line(offset) }
    }

    pub fn line_and_column(&self, program: &Program, file: FileId, offset: u32) -> (u32, u32) {
        (self.place(file, offset).line, self.0[file.index()].column(program.text(file), offset))
    }

    /// `name:line:column`
    pub fn describe(&self, program: &Program, file: FileId, offset: u32) -> String {
        let (line, column) = self.line_and_column(program, file, offset);
        format!("{}:{line}:{column}", program.file_name(file))
    }
}

/// Turns byte offsets into the lines and columns that people count, both from 1.
#[derive(Clone, Debug, Default)]
pub struct LineIndex {
    starts: Vec<u32>,
}

impl LineIndex {
    pub fn new(source: &str) -> Self {
        let after_breaks = source.match_indices('\n').map(|(at, _)| at as u32 + 1);
        Self { starts: std::iter::once(0).chain(after_breaks).collect() }
    }

    pub fn line(&self, offset: u32) -> u32 {
        self.starts.partition_point(|start| *start <= offset) as u32
    }

    pub fn start(&self, line: u32) -> Option<u32> {
        self.starts.get(line as usize - 1).copied()
    }

    pub fn column(&self, source: &str, offset: u32) -> u32 {
        let start = self.starts[self.line(offset) as usize - 1] as usize;
        source[start..source.floor_char_boundary(offset as usize)].chars().count() as u32 + 1
    }
}

/// `text` on one line, cut to `max_chars`.
pub fn snippet(text: &str, max_chars: usize) -> String {
    let mut short = String::new();
    let words = text.split_whitespace().enumerate();
    let chars = words.flat_map(|(index, word)| (index > 0).then_some(' ').into_iter().chain(word.chars()));
    for (count, c) in chars.enumerate() {
        if count == max_chars {
            short.pop();
            short.push('…');
            break;
        }
        short.push(if c.is_control() { '\u{fffd}' } else { c });
    }
    short
}
