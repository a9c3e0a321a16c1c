//! Lesson files, the course that they make up, and the checker that keeps them true.

mod anchor;
mod check;
mod claim;
mod course;
mod drill;
mod format;
mod glossary;
mod homework;
mod mastery;
mod moment;
mod notation;
mod quiz;
mod results;
mod syllabus;
mod text;
mod words;

pub use anchor::{Anchor, likeliest};
pub use check::{Fault, FaultKind, Strictness, amended, check};
pub use course::{LessonFile, built_in, built_in_by_id, read_lessons, teacher_of};
pub use drill::{drill, drilled_rules, has_hard_drills};
pub use format::{Answer, Claim, Focus, Lesson, Level, Mistake, Page, Question};
pub use glossary::{Term, glossary};
pub use homework::Homework;
pub use mastery::{Mastery, Standing};
pub use moment::{Moment, page_steps};
pub use quiz::{Ask, Feedback, Fix, Mark, Offer, Ordering, Quiz, Round, Words, line_steps};
pub use results::{FirstAnswer, LessonResults, QuestionReport, QuestionResult, Report, Results};
pub use syllabus::{Gap, course_gaps, order_gaps};
pub use text::{Text, can_follow};
