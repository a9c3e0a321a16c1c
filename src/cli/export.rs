//! `export`.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::Args;
use indicatif::ProgressBar;
use same_file::Handle;

use super::arguments::{HELP_LANG, one_of};
use super::{Failure, Session};
use crate::export::{Backing, ExportError, Exporter, Format, Shot, Style};
use crate::files::{self, Permission};
use crate::scene::{Layout, Panel, Part};
use crate::tr;
use crate::trace::{Granularity, Outcome};

#[derive(Args)]
pub struct ExportArguments {
    file: PathBuf,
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
    #[arg(long, default_value = "slide", value_parser = one_of(&[Layout::Slide, Layout::Column]))]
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

fn is_same_file(input: &Path, output: &Path) -> bool {
    // Opening a pipe could block, or use it up.
    let plain = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let input = if input == "-" { Handle::stdin().ok() } else { plain(input) };
    input.is_some() && input == plain(output)
}

pub fn run(session: &Session, arguments: ExportArguments) -> Result<u8, Failure> {
    let ExportArguments {
        file,
        output,
        step,
        steps,
        by,
        scale,
        theme,
        layout,
        panels,
        parts,
        highlight,
        caption,
        hidden_microtasks,
    } = arguments;
    let fail = |error: ExportError| Failure::usage(error.describe(&output, session.lang));
    let format = Format::of_path(&output).ok_or(ExportError::UnknownFormat).map_err(fail)?;
    if is_same_file(&file, &output) {
        return Err(fail(ExportError::ReplacesInput));
    }
    let _ = ctrlc::set_handler(|| files::exit_between_writes());
    let (program, lesson) = session.load(&file)?;
    let trace = session.recorder.record(&program);
    if matches!(trace.outcome, Some(Outcome::SyntaxError { .. })) {
        return session.conclude(&trace);
    }
    let last = trace.last_step();
    let is_handout = steps.is_none() && step.is_none() && by.is_none() && format == Format::Pdf;
    let range = step
        .map(|step| step..=step)
        .or(steps)
        .map_or(0..=last, |range| *range.start()..=if *range.end() == u32::MAX { last } else { *range.end() });
    if *range.start().max(range.end()) > last {
        return Err(fail(ExportError::StepOutOfRange { last }));
    }
    let captions: BTreeMap<u32, String> = caption.into_iter().collect();
    let shots = match &lesson {
        Some(lesson) if is_handout => Shot::of_lesson(lesson, &trace, session.lang, &captions),
        _ if format.is_still() => Shot::of_steps([*range.end()], &captions),
        _ => Shot::of_steps(Shot::steps_in(&trace, range, by.unwrap_or(Granularity::Expression)), &captions),
    };
    let mut parts = match &lesson {
        _ if !parts.is_empty() => parts,
        Some(lesson) => lesson.parts_for(&trace),
        None => Part::used_by(&trace),
    };
    parts.extend(&highlight);
    let style = Style {
        layout,
        panels,
        parts,
        shows_hidden_microtasks: hidden_microtasks,
        highlight,
        backing: theme,
        lang: session.lang,
        scale,
    };
    // Draws only on a terminal.
    let bar = ProgressBar::new(shots.len() as u64);
    let written = Exporter::new(&trace, &style).write(&output, &shots, &Permission::named(&output), &mut |done| {
        bar.set_position(done as u64);
        true
    });
    bar.finish_and_clear();
    written.map_err(fail)?;
    session.conclude(&trace).map(|_| 0)
}
