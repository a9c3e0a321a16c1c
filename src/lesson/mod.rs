//! Lesson files, the course that they make up, and the checker that keeps them true.

mod check;
mod course;
mod format;
mod glossary;
mod moment;
mod quiz;

pub use check::{Fault, FaultKind, Strictness, check};
pub use course::{LessonFile, built_in, read_lessons};
pub use format::{Claim, Focus, Lesson, Page, Question, Text};
pub use glossary::{Term, glossary};
pub use moment::{Moment, page_steps};
pub use quiz::{Mistake, Quiz, Verdict, line_steps};
