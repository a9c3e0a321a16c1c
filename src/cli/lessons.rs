//! `lessons list` and `lessons check`.

use std::io::{self, Write};

use super::arguments::LessonsCommand;
use super::{Failure, Session};
use crate::lesson::{self, Fault, FaultKind, LessonFile, Strictness};
use crate::tr;

pub fn run(session: &Session, command: LessonsCommand) -> Result<u8, Failure> {
    match command {
        LessonsCommand::List => list(session),
        LessonsCommand::Check { dir: None, .. } => check(session, lesson::built_in(), true),
        LessonsCommand::Check { dir: Some(path), course } => {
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
            check(session, &files, course)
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

fn check(session: &Session, files: &[LessonFile], is_course: bool) -> Result<u8, Failure> {
    let (strictness, gaps) = match is_course {
        true => (Strictness::BothLanguages, lesson::course_gaps(files)),
        false => (Strictness::OneLanguage, lesson::order_gaps(files)),
    };
    let mut failed = 0;
    for file in files {
        let mut faults = file.lesson.as_ref().map_or_else(
            |fault| vec![fault.clone()],
            |lesson| lesson::check(lesson, &file.text, strictness, &session.recorder),
        );
        let own = gaps.iter().filter(|(other, ..)| other.path == file.path);
        faults.extend(own.map(|(_, gap, subject)| Fault::at_line(1, FaultKind::Gap(*gap, subject.clone()))));
        faults.iter().for_each(|fault| eprintln!("{}", fault.describe(&file.path.display().to_string(), session.lang)));
        failed += usize::from(!faults.is_empty());
    }
    writeln!(io::stdout(), "{}", tr!(session.lang, "lessons-checked", count = files.len(), failed = failed))?;
    Ok(u8::from(failed > 0))
}
