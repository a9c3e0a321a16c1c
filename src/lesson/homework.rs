//! A named set of lessons and puzzles, in one file.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::notation::{parse_versioned, written};
use super::{Fault, FaultKind, Lesson};

const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Homework {
    format: u32,
    /// Ties results to it. The same title and lessons give the same id, in any form that they are handed out in.
    pub id: String,
    pub title: String,
    /// Each with its id.
    pub lessons: Vec<(String, Lesson)>,
}

impl Homework {
    pub fn new(title: &str, lessons: Vec<(String, Lesson)>) -> Self {
        let mut homework = Self { format: FORMAT, id: String::new(), title: title.trim().into(), lessons };
        homework.id = hex::encode(&Sha256::digest(homework.to_ron())[..8]);
        homework
    }

    pub fn is_in(text: &str) -> bool {
        text.trim_start().starts_with("Homework")
    }

    pub fn parse(text: &str) -> Result<Self, Fault> {
        let homework: Self = parse_versioned(text, FORMAT)?;
        if homework.format != FORMAT {
            return Err(Fault::at_line(1, FaultKind::Version(homework.format)));
        }
        let lessons = homework.lessons.into_iter().map(|(id, lesson)| Ok((id, lesson.validated()?)));
        Ok(Self { lessons: lessons.collect::<Result<_, _>>()?, ..homework })
    }

    pub fn to_ron(&self) -> String {
        format!("Homework{}", written(self, 6))
    }

    /// What a student's progress in one of its lessons is stored under.
    pub fn key(&self, index: usize) -> String {
        format!("{}{}:{index}", Self::KEY_PREFIX, self.id)
    }

    pub const KEY_PREFIX: &str = "homework:";
}
