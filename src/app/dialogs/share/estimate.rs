//! How long and how large an export will be, found by making it, or the start of it, in the background.

use std::path::Path;

use eframe::egui::{Label, Ui};

use crate::app::Viewer;
use crate::app::dialogs::ExportPlan;
use crate::app::run::{Background, Run};
use crate::app::widgets::text;
use crate::export::{ExportError, Exporter, Format};
use crate::scene::{Font, Scene};
use crate::simulator::Recorder;
use crate::tr;

/// Of more pictures than this, the rest are taken to be like them.
const MOST_TRIED: usize = 10;

pub struct Estimate {
    bytes: Result<usize, ExportError>,
    /// A worksheet's, and then its key's.
    pub sheets: Vec<Scene>,
}

#[derive(Default)]
pub struct Estimator(Option<(ExportPlan, Background<Estimate>)>);

impl Estimator {
    /// One is worked out at a time, however quickly the choices change.
    pub fn of(&mut self, plan: &ExportPlan, run: &Run) -> Option<&Estimate> {
        if self.0.as_ref().is_none_or(|(old, estimate)| old != plan && estimate.get().is_some()) && !run.is_recording()
        {
            let tried = plan.clone();
            self.0 = Some((plan.clone(), run.work_out(move |_, recorder| estimate(tried, recorder))));
        }
        self.0.as_ref().filter(|(old, _)| old == plan)?.1.get()
    }
}

fn estimate(mut plan: ExportPlan, recorder: &Recorder) -> Estimate {
    let count = plan.count();
    let sheets = match &mut plan {
        ExportPlan::Lessons(handout, "pdf") => handout.sheets(recorder).map(|both| both.concat()).unwrap_or_default(),
        ExportPlan::Pictures(pictures) if pictures.format != Format::Html => {
            pictures.sequence.truncate(MOST_TRIED);
            Vec::new()
        }
        _ => Vec::new(),
    };
    let files = plan.files(&Path::new("estimate").with_extension(plan.extension()), recorder);
    Estimate {
        bytes: files.map(|files| files.iter().map(|(_, bytes)| bytes.len()).sum::<usize>() * count / plan.count()),
        sheets,
    }
}

fn in_units(bytes: usize) -> String {
    if bytes < 1_000_000 { format!("{} kB", bytes.div_ceil(1_000)) } else { format!("{:.1} MB", bytes as f64 / 1e6) }
}

pub fn show(ui: &mut Ui, viewer: &Viewer, plan: &ExportPlan, estimate: Option<&Estimate>) {
    let (lang, mut facts) = (viewer.lang, Vec::new());
    if let ExportPlan::Pictures(pictures) = plan {
        facts.extend((plan.count() > 1).then(|| tr!(lang, "pictures", count = plan.count())));
        if pictures.format == Format::Gif {
            let seconds = Exporter::new(viewer.trace, &pictures.style).seconds(&pictures.sequence);
            facts.push(tr!(lang, "lasts", seconds = seconds.round() as u32));
        }
    }
    let (size, ink) = match estimate.map(|estimate| &estimate.bytes) {
        None => (tr!(lang, "measuring"), viewer.theme.text),
        Some(Ok(bytes)) => (tr!(lang, "about-size", size = in_units(*bytes)), viewer.theme.text),
        Some(Err(ExportError::TooManyStops)) => (tr!(lang, "choose-coarser"), viewer.theme.error),
        Some(Err(error)) => (error.cause(lang), viewer.theme.error),
    };
    facts.push(size);
    ui.add(Label::new(text(facts.join("  ·  "), Font::Regular, 14.5, ink)).truncate());
}
