//! The command line.

mod arguments;
mod export;
mod lessons;
mod print;
mod results;

use std::io;
use std::path::Path;
use std::process::ExitCode;

use arguments::{Arguments, Command, Shared};

use crate::app::{self, Options, Start};
use crate::files::{self, TextFile};
use crate::lesson::{Lesson, LessonFile};
use crate::program::Program;
use crate::simulator::{self, RUNNER_FLAG, Recorder};
use crate::text::Lang;
use crate::tr;
use crate::trace::{Outcome, Trace};

const SYNTAX_ERROR: u8 = 1;
const BAD_USAGE: u8 = 2;
const STOPPED: u8 = 124;

/// Ends a command early, with a message for standard error.
struct Failure {
    status: u8,
    message: String,
}

impl Failure {
    fn usage(message: String) -> Self {
        Self { status: BAD_USAGE, message }
    }
}

/// A closed pipe, as with `| head`, needs no message.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::BrokenPipe {
            Self { status: 0, message: String::new() }
        } else {
            Self::usage(error.to_string())
        }
    }
}

/// What every command works with.
struct Session {
    lang: Lang,
    shared: Shared,
    recorder: Recorder,
}

pub fn main() -> ExitCode {
    if std::env::args_os().nth(1).is_some_and(|first| first == RUNNER_FLAG) {
        simulator::serve();
    }
    let result = run(arguments::parse());
    ExitCode::from(result.unwrap_or_else(|failure| {
        if !failure.message.is_empty() {
            eprintln!("{}", failure.message);
        }
        failure.status
    }))
}

fn run(Arguments { command, file, shared }: Arguments) -> Result<u8, Failure> {
    let session = Session {
        lang: shared.lang.unwrap_or_else(Lang::of_system),
        shared,
        recorder: Recorder::new(std::env::current_exe()?),
    };
    match command {
        Some(Command::Run { file, stats }) => print::console(&session, &session.load(&file)?.0, stats),
        Some(Command::Trace { file }) => print::steps(&session, &session.load(&file)?.0),
        Some(Command::Orders { file, json }) => print::orders(&session, &session.load(&file)?.0, json),
        Some(Command::Export(arguments)) => export::run(&session, arguments),
        Some(Command::Lessons(command)) => lessons::run(&session, command),
        Some(Command::Results { files, csv }) => results::run(&session, &files, csv),
        None => open_window(session, file.as_deref()),
    }
}

fn open_window(session: Session, file: Option<&Path>) -> Result<u8, Failure> {
    let start = match file {
        Some(path) if path.is_dir() || LessonFile::is_lesson_path(path) => Some(Start::Lessons(path.into())),
        Some(path) => Some(match built_in_lesson(path) {
            Some(file) => Start::BuiltIn(file),
            None => Start::Program(Box::new(session.load(path)?.0), (path != "-").then(|| path.into())),
        }),
        None => None,
    };
    let options = Options {
        recorder: session.recorder,
        store: app::default_store(),
        lang: session.shared.lang,
        start,
        has_file_dialogs: true,
    };
    app::open(options).map(|()| 0).map_err(|detail| Failure::usage(tr!(session.lang, "no-window", detail = detail)))
}

/// For `lesson:ID`.
fn built_in_lesson(path: &Path) -> Option<&'static LessonFile> {
    crate::lesson::built_in_by_id(path.to_str()?.strip_prefix("lesson:")?).map(|(file, _)| file)
}

impl Session {
    /// Reads a program, or a lesson with its program, and applies the shared options.
    fn load(&self, path: &Path) -> Result<(Program, Option<Lesson>), Failure> {
        let shown = path.display().to_string();
        let file =
            built_in_lesson(path).cloned().or_else(|| LessonFile::is_lesson_path(path).then(|| LessonFile::open(path)));
        let (mut program, lesson) = if let Some(file) = file {
            let lesson = file.lesson.map_err(|fault| Failure::usage(fault.describe(&shown, self.lang)))?;
            let lesson = lesson.in_language(self.lang);
            (lesson.program.clone(), Some(lesson))
        } else {
            let program = match path == "-" {
                true => TextFile::read(io::stdin()).map(|file| Program::new("main.js", &file.text)),
                false => files::open_program_in(path, self.allowed_for(path)?),
            };
            (program.map_err(|error| Failure::usage(self.lang.read_error(&shown, &error)))?, None)
        };
        self.shared.apply(&mut program);
        Ok((program, lesson))
    }

    fn allowed_for(&self, entry: &Path) -> Result<Option<&Path>, Failure> {
        let Some(folder) = self.shared.folder.as_deref() else { return Ok(None) };
        let reach = files::Reach::new(entry, Some(folder));
        match folder.canonicalize().is_ok_and(|folder| folder == reach.root()) || !entry.exists() {
            true => Ok(Some(folder)),
            false => Err(Failure::usage(tr!(self.lang, "bad-folder", name = entry.display().to_string()))),
        }
    }

    /// The exit status that a run deserves; a run that did not finish is a failure.
    fn conclude(&self, trace: &Trace) -> Result<u8, Failure> {
        let name = &trace.program.name;
        let (status, place) = match &trace.outcome {
            Some(Outcome::Finished { status }) => return Ok(*status as u8),
            Some(Outcome::Listening) => (0, name.clone()),
            Some(Outcome::SyntaxError { file, offset, .. }) => {
                (SYNTAX_ERROR, trace.lines.describe(&trace.program, *file, *offset))
            }
            Some(Outcome::Unsupported { .. }) => {
                let place = trace.seek(trace.last_step()).place();
                (
                    SYNTAX_ERROR,
                    place.map_or(name.clone(), |place| {
                        format!("{}:{}", trace.program.file_name(place.file), place.line)
                    }),
                )
            }
            _ => (STOPPED, name.clone()),
        };
        Err(Failure { status, message: format!("{place}: {}", self.lang.ending(trace)) })
    }
}
