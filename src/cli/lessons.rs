//! `lessons list` and `lessons check`.

use std::io::{self, Write};

use super::arguments::LessonsCommand;
use super::{Failure, Session};
use crate::lesson::{self, LessonFile, Strictness};
use crate::tr;

pub fn run(session: &Session, command: LessonsCommand) -> Result<u8, Failure> {
    match command {
        LessonsCommand::List => list(session),
        LessonsCommand::Check { dir: None } => check(session, lesson::built_in(), Strictness::BothLanguages),
        LessonsCommand::Check { dir: Some(path) } => {
            let (files, name) = (lesson::read_lessons(&path), path.display().to_string());
            if let Err(error) = path.metadata() {
                return Err(Failure::usage(tr!(
                    session.lang,
                    "cannot-read",
                    name = name,
                    cause = session.lang.io_error(&error)
                )));
            }
            if files.is_empty() {
                return Err(Failure::usage(tr!(session.lang, "lessons-none", name = name)));
            }
            check(session, &files, Strictness::OneLanguage)
        }
    }
}

fn list(session: &Session) -> Result<u8, Failure> {
    let mut out = io::stdout().lock();
    for (file, lesson) in lesson::built_in().iter().filter_map(|file| Some((file, file.lesson.as_ref().ok()?))) {
        writeln!(out, "{:<32} {} › {}", file.id(), lesson.chapter.get(session.lang), lesson.title.get(session.lang))?;
    }
    Ok(0)
}

fn check(session: &Session, files: &[LessonFile], strictness: Strictness) -> Result<u8, Failure> {
    let mut failed = 0;
    for file in files {
        let faults = file.lesson.as_ref().map_or_else(
            |fault| vec![fault.clone()],
            |lesson| lesson::check(lesson, &file.text, strictness, &session.recorder),
        );
        faults.iter().for_each(|fault| eprintln!("{}", fault.describe(&file.path.display().to_string(), session.lang)));
        failed += usize::from(!faults.is_empty());
    }
    writeln!(io::stdout(), "{}", tr!(session.lang, "lessons-checked", count = files.len(), failed = failed))?;
    Ok(u8::from(failed > 0))
}
