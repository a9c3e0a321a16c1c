//! Exports from the window, which run in the background.

use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, PoisonError};
use std::thread::{self, JoinHandle};

use eframe::egui::{ColorImage, Context};

use super::Dialog;
use crate::app::App;
use crate::app::command::Command;
use crate::app::files::Purpose;
use crate::app::lessons::Course;
use crate::app::player::Player;
use crate::app::store::{Mode, Selection, Settings, Work};
use crate::export::{Exporter, Format, Shot, Style};
use crate::scene::Part;
use crate::tr;
use crate::trace::Trace;

#[derive(Default)]
pub struct ExportJob(Option<(JoinHandle<String>, Arc<Shared>)>);

#[derive(Default)]
struct Shared {
    pictures: usize,
    done: AtomicUsize,
    is_cancelled: AtomicBool,
    is_over: AtomicBool,
}

impl ExportJob {
    pub fn is_busy(&self) -> bool {
        self.0.is_some()
    }

    /// From 0 to 1.
    pub fn progress(&self) -> Option<f32> {
        self.0.as_ref().map(|(_, shared)| shared.done.load(Relaxed) as f32 / shared.pictures.max(1) as f32)
    }

    /// What to tell the user, once.
    pub fn take_result(&mut self) -> Option<String> {
        self.0.take_if(|(thread, shared)| shared.is_over.load(Relaxed) || thread.is_finished())?.0.join().ok()
    }
}

/// The remembered style, limited to the parts that the window shows.
pub fn style_of(settings: &Settings, shown: &[Part]) -> Style {
    let mut style = Style { lang: settings.export.lang.unwrap_or(settings.lang()), ..settings.export.style.clone() };
    style.parts.retain(|part| shown.contains(part));
    style
}

pub fn shots(work: &Work, course: &Course, player: &Player, trace: &Trace, format: Format) -> Vec<Shot> {
    let (export, last) = (&work.settings.export, trace.last_step());
    let [first, end] = export.range.map(|step| step.min(last));
    let (lesson, captions) =
        (course.lesson().filter(|_| work.settings.mode == Mode::Lessons), work.captions(&course.id()));
    let steps = match (export.selection, lesson) {
        _ if format.is_still() => vec![player.step],
        (Selection::Pages, Some(lesson)) => {
            return Shot::of_lesson(lesson, trace, export.lang.unwrap_or(work.settings.lang()), captions);
        }
        (Selection::Bookmarks, _) => player.bookmarks.iter().copied().filter(|step| *step <= last).collect(),
        (Selection::Range, _) => Shot::steps_in(trace, first.min(end)..=first.max(end), export.granularity),
        _ => Shot::steps_in(trace, 0..=last, export.granularity),
    };
    Shot::of_steps(steps, captions)
}

impl App {
    pub(in crate::app) fn apply_to_export(&mut self, command: &Command, context: &Context) {
        let export = &self.work.settings.export;
        match (command, export.path.clone().filter(|path| Format::of_path(path) == Some(export.format))) {
            (Command::ExportAgain, Some(path)) => self.start_export(&path, context),
            (Command::ChooseExportPath, _) => {
                let name = Path::new(&self.program().name).with_extension(export.format.extension());
                self.files.ask(Purpose::Export(export.format), Some(name.display().to_string()));
            }
            (Command::CancelExport, _) => {
                self.export.0.iter().for_each(|(_, shared)| shared.is_cancelled.store(true, Relaxed))
            }
            (Command::CopyImage, _) => self.copy_image(context),
            _ => self.dialog = Some(Dialog::Export(Default::default())),
        }
    }

    fn copy_image(&mut self, context: &Context) {
        let style = style_of(&self.work.settings, &self.parts());
        let image = self.run.with_trace(|trace| {
            Exporter::new(trace, &style).image(&shots(&self.work, &self.course, &self.player, trace, Format::Png)[0])
        });
        self.message = Some(match image {
            Ok(image) => {
                context.copy_image(ColorImage::from_rgba_unmultiplied(
                    [image.width as usize, image.height as usize],
                    &image.rgba,
                ));
                tr!(self.lang(), "copied")
            }
            Err(error) => error.describe(Path::new("PNG"), self.lang()),
        });
    }

    pub(in crate::app) fn start_export(&mut self, path: &Path, context: &Context) {
        let Some(format) = Format::of_path(path).filter(|_| !self.export.is_busy()) else { return };
        (self.work.settings.export.format, self.work.settings.export.path) = (format, Some(path.into()));
        let shots = self.run.with_trace(|trace| shots(&self.work, &self.course, &self.player, trace, format));
        let (style, trace, lang) = (style_of(&self.work.settings, &self.parts()), self.run.shared_trace(), self.lang());
        // A run that is still growing could not be written to while it is read.
        self.run.stop();
        let shared = Arc::new(Shared { pictures: shots.len(), ..Shared::default() });
        let (path, context, state) = (path.to_owned(), context.clone(), shared.clone());
        let thread = thread::spawn(move || {
            let trace = trace.read().unwrap_or_else(PoisonError::into_inner);
            let result = Exporter::new(&trace, &style).write(&path, &shots, &mut |done| {
                state.done.store(done, Relaxed);
                context.request_repaint();
                !state.is_cancelled.load(Relaxed)
            });
            state.is_over.store(true, Relaxed);
            context.request_repaint();
            result.map_or_else(
                |error| error.describe(&path, lang),
                |()| tr!(lang, "saved", name = path.display().to_string()),
            )
        });
        self.export.0 = Some((thread, shared));
        // The dialog has the progress bar and Cancel; a still is done before either could be used.
        self.dialog = (!format.is_still()).then(|| Dialog::Export(Default::default()));
    }
}
