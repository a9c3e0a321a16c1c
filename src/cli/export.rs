//! `export`.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::Args;
use indicatif::ProgressBar;
use same_file::Handle;

use super::arguments::{HELP_LANG, one_of};
use super::{Failure, Session};
use crate::export::{Backing, ExportError, Exporter, Format, HOLD_SECONDS, Handout, Remarks, Shot, Style};
use crate::files::{self, Permission};
use crate::lesson::{self, Homework, Lesson, LessonFile};
use crate::scene::{Layout, Panel, Part};
use crate::tr;
use crate::trace::{Granularity, Outcome};

#[derive(Args)]
pub struct ExportArguments {
    #[arg(id = "inputs", value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    #[arg(long, value_name = "N", conflicts_with = "steps")]
    step: Option<u32>,
    #[arg(long, value_name = "A..B", value_parser = parse_range)]
    steps: Option<RangeInclusive<u32>>,
    #[arg(long, value_parser = one_of(&Granularity::ALL))]
    by: Option<Granularity>,
    #[arg(long)]
    scale: Option<f32>,
    #[arg(long, default_value = "light", value_parser = one_of(&[Backing::Light, Backing::Dark, Backing::Transparent]))]
    theme: Backing,
    #[arg(long, default_value = "slide", value_parser = one_of(&Layout::ALL))]
    layout: Layout,
    #[arg(long, value_delimiter = ',', default_value = "code,diagram,narration,console", value_parser = one_of(&Panel::ALL))]
    panels: Vec<Panel>,
    #[arg(long, value_delimiter = ',', value_parser = one_of(&Part::ALL))]
    parts: Vec<Part>,
    #[arg(long, value_delimiter = ',', value_parser = one_of(&Part::ALL))]
    highlight: Vec<Part>,
    #[arg(long, value_name = "STEP=TEXT", value_parser = parse_caption)]
    caption: Vec<(u32, String)>,
    #[arg(id = "hidden-microtasks", long = "hidden-microtasks")]
    hidden_microtasks: bool,
    #[arg(long, value_name = "A..B", value_parser = parse_range)]
    lines: Option<RangeInclusive<u32>>,
    #[arg(long, value_name = "SECONDS", value_parser = parse_hold)]
    hold: Option<f32>,
    #[arg(long)]
    pages: bool,
    #[arg(long, value_name = "TITLE")]
    homework: Option<String>,
}

/// An open end runs to the last step.
fn parse_range(text: &str) -> Result<RangeInclusive<u32>, String> {
    let end = |text: &str, open: u32| if text.is_empty() { Some(open) } else { text.parse().ok() };
    let range = text.split_once("..").and_then(|(first, last)| Some(end(first, 0)?..=end(last, u32::MAX)?));
    range.filter(|range| !range.is_empty()).ok_or_else(|| tr!(HELP_LANG, "bad-range"))
}

fn parse_caption(text: &str) -> Result<(u32, String), String> {
    text.split_once('=')
        .and_then(|(step, text)| Some((step.parse().ok()?, text.into())))
        .ok_or_else(|| tr!(HELP_LANG, "bad-caption"))
}

fn parse_hold(text: &str) -> Result<f32, String> {
    let seconds = text.parse().ok().filter(|seconds| HOLD_SECONDS.contains(seconds));
    seconds.ok_or_else(|| {
        tr!(*HELP_LANG, "bad-hold", least = HOLD_SECONDS.start().to_string(), most = *HOLD_SECONDS.end())
    })
}

fn is_same_file(input: &Path, output: &Path) -> bool {
    // Opening a pipe could block, or use it up.
    let plain = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let input = if input == "-" { Handle::stdin().ok() } else { plain(input) };
    input.is_some() && input == plain(output)
}

pub fn run(session: &Session, arguments: ExportArguments) -> Result<u8, Failure> {
    let ExportArguments { files: inputs, output, step, steps, by, pages, homework, .. } = &arguments;
    let fail = |error: ExportError| Failure::usage(error.describe(output, session.lang));
    if inputs.iter().any(|input| is_same_file(input, output)) {
        return Err(fail(ExportError::ReplacesInput));
    }
    let _ = ctrlc::set_handler(|| files::exit_between_writes());
    let (format, lessons) = (Format::of_path(output), inputs.iter().map(|input| lessons_in(input)).collect::<Vec<_>>());
    let wants_steps = step.is_some() || steps.is_some() || by.is_some() || *pages;
    let asks = |file: &LessonFile| file.lesson.as_ref().is_ok_and(|lesson| lesson.questions().next().is_some());
    let is_one = homework.is_none() && inputs.len() == 1;
    let is_handout = match lessons[0].as_deref() {
        _ if !is_one => true,
        Some([file]) if file.homework.is_none() => {
            !wants_steps && (format == Some(Format::Html) || (format == Some(Format::Pdf) && asks(file)))
        }
        listed => listed.is_some(),
    };
    if !is_handout {
        return pictures(session, format.ok_or(ExportError::UnknownFormat).map_err(fail)?, arguments);
    }
    let handout =
        handout(session, inputs.iter().zip(lessons), homework.as_deref(), LessonFile::is_lesson_path(output))?;
    with_progress(handout.set.lessons.len(), |progress| {
        handout.write(output, &session.recorder, &Permission::named(output), progress)
    })
    .map_err(fail)?;
    Ok(0)
}

/// `None` for a program.
fn lessons_in(input: &Path) -> Option<Vec<LessonFile>> {
    match input.is_dir() || LessonFile::is_lesson_path(input) {
        true => Some(lesson::read_lessons(input)),
        false if input == "course" && !input.exists() => Some(lesson::built_in().into()),
        false => Some(vec![super::built_in_lesson(input)?.clone()]),
    }
}

fn handout<'p>(
    session: &Session,
    inputs: impl Iterator<Item = (&'p PathBuf, Option<Vec<LessonFile>>)>,
    title: Option<&str>,
    is_lesson_file: bool,
) -> Result<Handout, Failure> {
    let (lang, mut lessons, mut sets) = (session.lang, Vec::new(), Vec::new());
    for (path, files) in inputs {
        let Some(files) = files else {
            let id = path.file_stem().unwrap_or_default().to_string_lossy().into();
            lessons.push((id, Lesson::asking_the_order(session.load(path)?.0)));
            continue;
        };
        for file in files {
            let lesson = file
                .lesson
                .clone()
                .map_err(|fault| Failure::usage(fault.describe(&file.path.display().to_string(), lang)))?;
            lessons.push((file.id(), lesson));
            sets.extend(file.homework.map(|(homework, _)| homework));
        }
    }
    // Homework that is only given another form stays the same homework.
    if let Some(set) = sets.first().filter(|set| title.is_none() && set.lessons == lessons) {
        return Ok(Handout { set: Homework::clone(set), is_homework: true, lang });
    }
    let own_title =
        if let [(_, only)] = &lessons[..] { only.title.get(lang).into() } else { tr!(lang, "course-title") };
    Ok(Handout {
        set: Homework::new(title.unwrap_or(&own_title), lessons),
        is_homework: title.is_some() || is_lesson_file,
        lang,
    })
}

fn pictures(session: &Session, format: Format, arguments: ExportArguments) -> Result<u8, Failure> {
    let ExportArguments { files: inputs, output, step, steps, by, pages, mut parts, highlight, caption, .. } =
        arguments;
    let fail = |error: ExportError| Failure::usage(error.describe(&output, session.lang));
    let (program, lesson) = session.load(&inputs[0])?;
    let trace = session.recorder.record(&program);
    if matches!(trace.outcome, Some(Outcome::SyntaxError { .. })) {
        return session.conclude(&trace);
    }
    let (last, has_range) = (trace.last_step(), step.is_some() || steps.is_some());
    let range = step
        .map(|step| step..=step)
        .or(steps)
        .map_or(0..=last, |range| *range.start()..=if *range.end() == u32::MAX { last } else { *range.end() });
    if *range.start().max(range.end()) > last {
        return Err(fail(ExportError::StepOutOfRange { last }));
    }
    let remarks: Remarks = caption.into_iter().map(|(step, caption)| (step, (caption, Vec::new()))).collect();
    let by = by.or(match format {
        Format::Html => Some(Granularity::Event),
        _ => (has_range || format == Format::Pdf).then_some(Granularity::Expression),
    });
    let shots = match (&lesson, by) {
        _ if format.is_still() => Shot::of_steps([*range.end()], &remarks),
        (Some(lesson), _) if pages || (format == Format::Pdf && !has_range && arguments.by.is_none()) => {
            Shot::of_lesson(lesson, &trace, session.lang, &remarks)
        }
        (_, Some(by)) => Shot::of_steps(Shot::steps_in(&trace, range, by), &remarks),
        (_, None) => Shot::of_steps(Shot::key_steps(&trace, range, &remarks), &remarks),
    };
    if parts.is_empty() {
        parts = lesson.map_or_else(|| Part::used_by(&trace), |lesson| lesson.parts_for(&trace));
    }
    parts.extend(&highlight);
    let style = Style {
        layout: arguments.layout,
        panels: arguments.panels,
        parts,
        shows_hidden_microtasks: arguments.hidden_microtasks,
        highlight,
        backing: arguments.theme,
        lang: session.lang,
        scale: arguments.scale,
        lines: arguments.lines.map(|lines| [*lines.start(), *lines.end()]),
        hold_seconds: arguments.hold.unwrap_or(Style::default().hold_seconds),
    };
    with_progress(shots.len(), |progress| {
        Exporter::new(&trace, &style).write(&output, &shots, &Permission::named(&output), progress)
    })
    .map_err(fail)?;
    session.conclude(&trace).map(|_| 0)
}

/// The bar is drawn only on a terminal.
fn with_progress<T>(count: usize, work: impl FnOnce(crate::export::Progress) -> T) -> T {
    let bar = ProgressBar::new(count as u64);
    let result = work(&mut |done| {
        bar.set_position(done as u64);
        true
    });
    bar.finish_and_clear();
    result
}
