//! Exports from the window, which run in the background.

use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, PoisonError, RwLock};
use std::thread::{self, JoinHandle};

use eframe::egui::{ColorImage, Context};

use super::Dialog;
use crate::app::App;
use crate::app::files::{Contents, Output, Purpose, Writing};
use crate::app::lessons::Course;
use crate::app::player::Player;
use crate::app::store::{Mode, Selection, Settings, Workspace};
use crate::export::{ExportError, Exporter, Format, Shot, Style};
use crate::files::{Permission, Receipt};
use crate::scene::Part;
use crate::tr;
use crate::trace::Trace;

/// All that an export draws from. The name that the user gives can still change the format.
#[derive(Debug)]
pub struct ExportPlan {
    pub format: Format,
    trace: Arc<RwLock<Trace>>,
    style: Style,
    still: Vec<Shot>,
    sequence: Vec<Shot>,
}

#[derive(Default)]
pub struct ExportJob(Option<Running>);

struct Running {
    thread: JoinHandle<Result<Receipt, ExportError>>,
    shared: Arc<Shared>,
    writing: Writing,
}

#[derive(Default)]
struct Shared {
    pictures: AtomicUsize,
    done: AtomicUsize,
    is_cancelled: AtomicBool,
    is_over: AtomicBool,
}

impl ExportJob {
    pub fn is_busy(&self) -> bool {
        self.0.is_some()
    }

    pub fn cancel(&self) {
        if let Some(running) = &self.0 {
            running.shared.is_cancelled.store(true, Relaxed);
        }
    }

    /// Cancels the export, and waits until it has left nothing half written.
    pub fn wind_down(&mut self) {
        self.cancel();
        if let Some(running) = self.0.take() {
            let _ = running.thread.join();
        }
    }

    /// From 0 to 1.
    pub fn progress(&self) -> Option<f32> {
        let shared = &self.0.as_ref()?.shared;
        Some(shared.done.load(Relaxed) as f32 / shared.pictures.load(Relaxed).max(1) as f32)
    }
}

/// The remembered style, limited to the parts that the window shows.
pub fn style_of(settings: &Settings, shown: &[Part]) -> Style {
    let mut style = Style { lang: settings.export.lang.unwrap_or(settings.lang()), ..settings.export.style.clone() };
    style.shows_hidden_microtasks = settings.shows_hidden_microtasks;
    // A choice from before promises had a part of their own meant them by the heap.
    style.parts.extend(style.parts.contains(&Part::Heap).then_some(Part::Promises));
    style.parts.retain(|part| shown.contains(part));
    style
}

pub fn shots(workspace: &Workspace, course: &Course, player: &Player, trace: &Trace, format: Format) -> Vec<Shot> {
    let (export, last) = (&workspace.settings.export, trace.last_step());
    let [first, end] = export.range.map(|step| step.min(last));
    let (lesson, captions) =
        (course.lesson().filter(|_| workspace.settings.mode == Mode::Lessons), workspace.captions(course.key()));
    let steps = match (export.selection, lesson) {
        _ if format.is_still() => vec![player.step],
        (Selection::Pages, Some(lesson)) => {
            return Shot::of_lesson(lesson, trace, export.lang.unwrap_or(workspace.settings.lang()), captions);
        }
        (Selection::Bookmarks, _) => player.bookmarks.iter().copied().filter(|step| *step <= last).collect(),
        (Selection::Range, _) => Shot::steps_in(trace, first.min(end)..=first.max(end), export.granularity),
        _ => Shot::steps_in(trace, 0..=last, export.granularity),
    };
    Shot::of_steps(steps, captions)
}

impl App {
    pub(in crate::app) fn export_again(&mut self, context: &Context) {
        let Some(receipt) = self.workspace.last_export(&self.document()).cloned() else {
            return self.dialog = Some(Dialog::Export(Default::default()));
        };
        let path = receipt.path.clone();
        self.write(Writing { output: self.plan_export(), path, permission: Permission::AsWritten(receipt) }, context)
    }

    pub(in crate::app) fn choose_export_path(&self) {
        let export = &self.workspace.settings.export;
        let name = Path::new(&self.program().name).with_extension(export.format.extension());
        self.files
            .ask(Purpose::Write(self.plan_export()), &export.path.clone().unwrap_or_default().with_file_name(name));
    }

    pub(in crate::app) fn copy_image(&mut self, context: &Context) {
        let style = style_of(&self.workspace.settings, self.stage.parts());
        let image = self.run.with_trace(|trace| {
            Exporter::new(trace, &style)
                .image(&shots(&self.workspace, &self.course, &self.player, trace, Format::Png)[0])
        });
        self.say(match image {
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

    fn plan_export(&self) -> Output {
        let shots =
            |format| self.run.with_trace(|trace| shots(&self.workspace, &self.course, &self.player, trace, format));
        self.output(Contents::Export(ExportPlan {
            format: self.workspace.settings.export.format,
            trace: self.run.shared_trace(),
            style: style_of(&self.workspace.settings, self.stage.parts()),
            still: shots(Format::Png),
            sequence: shots(Format::Storyboard),
        }))
    }

    pub(in crate::app) fn start_export(&mut self, writing: Writing, context: &Context) {
        let (Contents::Export(plan), Some(format)) = (&*writing.output.contents, Format::of_path(&writing.path)) else {
            return;
        };
        if self.export.is_busy() {
            return self.say(tr!(self.lang(), "export-busy"));
        }
        // A run that is still growing could not be written to while it is read.
        if Arc::ptr_eq(&plan.trace, &self.run.shared_trace()) {
            self.run.stop();
        }
        let shared = Arc::<Shared>::default();
        let (Writing { output, path, permission }, context, state) = (writing.clone(), context.clone(), shared.clone());
        let thread = thread::spawn(move || {
            let Contents::Export(plan) = &*output.contents else { return Err(ExportError::NothingToDraw) };
            let trace = plan.trace.read().unwrap_or_else(PoisonError::into_inner);
            let shots = if format.is_still() { &plan.still } else { &plan.sequence };
            state.pictures.store(shots.len(), Relaxed);
            let result = Exporter::new(&trace, &plan.style).write(&path, shots, &permission, &mut |done| {
                state.done.store(done, Relaxed);
                context.request_repaint();
                !state.is_cancelled.load(Relaxed)
            });
            state.is_over.store(true, Relaxed);
            context.request_repaint();
            result
        });
        self.workspace.settings.export.format = format;
        self.export.0 = Some(Running { thread, shared, writing });
        // The dialog has the progress bar and Cancel; a still is done before either could be used.
        self.dialog = (!format.is_still()).then(|| Dialog::Export(Default::default()));
    }

    /// Tells how an export has ended, once.
    pub(in crate::app) fn finish_export(&mut self) {
        let is_over = |running: &mut Running| running.shared.is_over.load(Relaxed) || running.thread.is_finished();
        let Some(Running { thread, writing, .. }) = self.export.0.take_if(is_over) else { return };
        self.dialog.take_if(|dialog| matches!(dialog, Dialog::Export(_)));
        match thread.join().unwrap_or(Err(ExportError::Cancelled)) {
            Ok(receipt) => {
                self.message = Some(crate::app::messages::Message::passing(tr!(
                    self.lang(),
                    "saved",
                    name = writing.path.display().to_string()
                )));
                self.workspace.note_export(&writing.output.document, receipt);
            }
            Err(ExportError::Write(error)) => self.could_not_write(writing, error),
            Err(error) => self.say(error.describe(&writing.path, self.lang())),
        }
    }
}
