//! How a run ended, and why a file could not be read or written.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::{Lang, grouped, slug};
use crate::files::{ReadError, WriteError};
use crate::program::{FileId, Host, MAX_SOURCE_BYTES, diagnose_paste};
use crate::tr;
use crate::trace::{Card, MOST_VARIABLES, MOST_WORKERS, Outcome, Trace};

impl Lang {
    /// The last step's sentence.
    pub fn ending(self, trace: &Trace) -> String {
        if trace.is_worker() {
            let key = if trace.is_finished() { "say-worker-end" } else { "say-worker-terminated" };
            return tr!(self, key, thread = self.thread_title(trace.thread));
        }
        self.problem(trace).unwrap_or_else(|| match (&trace.outcome, trace.host) {
            (Some(Outcome::Finished { status }), Host::Node) => tr!(self, "say-exit", status = *status),
            (Some(Outcome::Listening), _) => {
                let cards = trace.seek(u32::MAX).waits().map(|wait| trace.wait_card(wait));
                let open = cards.map(|card| self.card_title(trace, Card { callback: None, ..card })).next();
                tr!(self, "say-still-listening", name = open.unwrap_or_else(|| "Worker".into()))
            }
            _ if trace.apis.count(trace.last_step()) > 0 => tr!(self, "say-end-listening"),
            _ => tr!(self, "say-end"),
        })
    }

    /// What went wrong with a run that did not finish.
    pub fn problem(self, trace: &Trace) -> Option<String> {
        Some(match trace.outcome.as_ref()? {
            Outcome::Finished { .. } | Outcome::Listening => return None,
            Outcome::SyntaxError { file, offset, message, .. } => {
                let source = trace.program.text(*file);
                let cause = diagnose_paste(source, *offset as usize)
                    .map(|(fault, _)| tr!(self, &format!("paste-{}", slug(fault))));
                let (line, column) = trace.lines.line_and_column(&trace.program, *file, *offset);
                tr!(
                    self,
                    if *file == FileId::ENTRY { "syntax-error" } else { "syntax-error-in" },
                    file = trace.program.file_name(*file),
                    line = line,
                    column = column,
                    message = cause.unwrap_or_else(|| self.parser_message(message))
                )
            }
            Outcome::WorkerSyntaxError { message } => {
                tr!(self, "syntax-error-in-worker", message = self.parser_message(message))
            }
            Outcome::Unsupported { name } => tr!(self, "unsupported", name = name.as_str()),
            Outcome::LeftOut { name } => {
                tr!(self, "left-out", name = name.as_str(), megabytes = MAX_SOURCE_BYTES >> 20)
            }
            Outcome::Crashed { detail } => tr!(self, "crashed", detail = detail.as_str()),
            Outcome::OurFault { detail } => tr!(self, "our-fault", detail = detail.as_str()),
            Outcome::Stopped(limit) => {
                let culprit = trace.thread(trace.actor(trace.last_step().saturating_sub(1)));
                let place = culprit.seek(u32::MAX).site().map(|site| format!(" ({})", self.place(culprit, site)));
                let (steps, megabytes) = (grouped(trace.last_step().into()), MAX_SOURCE_BYTES >> 20);
                tr!(
                    self,
                    &format!("limit-{}", slug(limit)),
                    place = place.unwrap_or_default(),
                    steps = steps,
                    now = self.duration(trace.step(trace.last_step()).time_ns),
                    megabytes = megabytes,
                    workers = MOST_WORKERS,
                    variables = grouped(MOST_VARIABLES as u64)
                )
            }
        })
    }

    /// The parser speaks English; its everyday messages are recognised, and the rest are quoted.
    fn parser_message(self, message: &str) -> String {
        let quoted: Vec<&str> = message.split('`').skip(1).step_by(2).collect();
        match quoted[..] {
            [.., found] if message.starts_with("Expected `") && quoted.len() > 1 => {
                let found = if found == "EOF" { tr!(self, "parser-end") } else { found.into() };
                tr!(self, "parser-expected", expected = quoted[..quoted.len() - 1].join(" "), found = found)
            }
            [name] if message.ends_with("has already been declared") => tr!(self, "parser-redeclared", name = name),
            _ if message.starts_with("Unexpected token") => tr!(self, "parser-unexpected"),
            _ if message.starts_with("Unterminated") => tr!(self, "parser-unterminated"),
            _ if message.starts_with("Expected a semicolon") => tr!(self, "parser-semicolon"),
            _ if message.starts_with("`await` is only allowed") => tr!(self, "parser-await"),
            _ => tr!(self, "parser-other", message = message),
        }
    }

    pub fn read_error(self, name: &str, error: &ReadError) -> String {
        let cause = match error {
            ReadError::Io(error) => self.io_error(error),
            ReadError::TooLarge => tr!(self, "file-too-large", megabytes = MAX_SOURCE_BYTES >> 20),
            ReadError::Encoding => tr!(self, "file-encoding"),
        };
        tr!(self, "cannot-read", name = name, cause = cause)
    }

    pub fn write_error(self, path: &Path, error: &WriteError) -> String {
        let cause = match error {
            WriteError::Io(error) => self.io_error(error),
            WriteError::NotPermitted(paths) => tr!(self, "files-in-the-way", names = self.file_names(paths)),
        };
        tr!(self, "cannot-write", name = path.display().to_string(), cause = cause)
    }

    /// The first few, and how many more.
    pub fn file_names(self, paths: &[PathBuf]) -> String {
        let (named, others) = paths.split_at(paths.len().min(3));
        let names = named.iter().map(|path| path.file_name().unwrap_or_default().to_string_lossy().into_owned());
        let more = (!others.is_empty()).then(|| tr!(self, "more", count = others.len()));
        names.chain(more).collect::<Vec<_>>().join(", ")
    }

    pub fn io_error(self, error: &io::Error) -> String {
        match error.kind() {
            ErrorKind::NotFound => tr!(self, "io-not-found"),
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => tr!(self, "io-denied"),
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => tr!(self, "io-full"),
            ErrorKind::IsADirectory => tr!(self, "io-folder"),
            _ => error.to_string(),
        }
    }
}
