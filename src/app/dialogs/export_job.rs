//! Exports from the window, which run in the background.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::thread::{self, JoinHandle};

use eframe::egui::{ColorImage, Context};

use super::{Dialog, ExportPlan, Surroundings};
use crate::app::App;
use crate::app::files::{Contents, Output, Purpose, Writing};
use crate::export::{ExportError, Exporter, Format, Remark};
use crate::files::{Permission, Receipt};
use crate::tr;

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

impl App {
    pub(in crate::app) fn export_again(&mut self, context: &Context) {
        let last = self.workspace.last_export(&self.document()).cloned();
        let Some(receipt) = last.filter(|last| self.dialog.is_some() || !self.would_lose_remark(&last.path)) else {
            return self.dialog = Some(Dialog::Export(Default::default()));
        };
        let path = receipt.path.clone();
        self.write(Writing { output: self.plan_export(), path, permission: Permission::AsWritten(receipt) }, context)
    }

    /// Whether a picture with notes may be replaced by one of another step, with none. That needs a look at the preview.
    fn would_lose_remark(&self, path: &Path) -> bool {
        let remarks = self.workspace.remarks(&self.course.key());
        let is_here = |it: &Remark| self.run.with_trace(|trace| it.at.find(trace)) == Some(self.player.step);
        Format::of_path(path).is_some_and(Format::is_still) && !remarks.is_empty() && !remarks.iter().any(is_here)
    }

    pub(in crate::app) fn choose_export_path(&self) {
        self.ask_where(self.plan_export());
    }

    pub(in crate::app) fn ask_where(&self, output: Output) {
        let stem = match &*output.contents {
            Contents::Export(ExportPlan::Lessons(handout, _)) if handout.is_homework => {
                crate::files::as_file_name(&handout.set.title)
            }
            _ => Path::new(&self.program().name).with_extension("").display().to_string(),
        };
        let name = format!("{stem}.{}", output.extension().unwrap_or_default());
        self.files.ask(
            Purpose::Write(output),
            &self.workspace.settings.export.path.clone().unwrap_or_default().with_file_name(name),
        );
    }

    pub(in crate::app) fn copy_image(&mut self, context: &Context) {
        let image = self.run.with_trace(|trace| {
            let pictures = self.surroundings().pictures(&self.workspace, &self.run, trace);
            Exporter::new(trace, &pictures.style).image(&pictures.still[0])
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

    fn surroundings(&self) -> Surroundings<'_> {
        let (document, program, parts) = (self.document(), self.program().clone(), self.stage.parts());
        Surroundings { document, program, course: &self.course, player: &self.player, parts }
    }

    fn plan_export(&self) -> Output {
        self.output(Contents::Export(
            self.run.with_trace(|trace| self.surroundings().plan(&self.workspace, &self.run, trace)),
        ))
    }

    pub(in crate::app) fn start_export(&mut self, writing: Writing, context: &Context) {
        let Contents::Export(plan) = &*writing.output.contents else { return };
        if self.export.is_busy() {
            return self.say(tr!(self.lang(), "export-busy"));
        }
        if let (ExportPlan::Pictures(pictures), Some(format)) = (plan, Format::of_path(&writing.path)) {
            self.workspace.settings.export.format = format;
            // A run that is still growing could not be written to while it is read.
            if pictures.trace == self.run.shared_trace() {
                self.run.stop();
            }
        }
        let (shared, recorder) = (Arc::<Shared>::default(), self.run.recorder.clone());
        shared.pictures.store(plan.count(), Relaxed);
        let (Writing { output, path, permission }, context, state) = (writing.clone(), context.clone(), shared.clone());
        let thread = thread::spawn(move || {
            let Contents::Export(plan) = &*output.contents else { return Err(ExportError::NothingToDraw) };
            let result = plan.write(&path, &recorder, &permission, &mut |done| {
                state.done.store(done, Relaxed);
                context.request_repaint();
                !state.is_cancelled.load(Relaxed)
            });
            state.is_over.store(true, Relaxed);
            context.request_repaint();
            result
        });
        self.export.0 = Some(Running { thread, shared, writing });
        self.dialog = None;
    }

    /// Tells how an export has ended, once.
    pub(in crate::app) fn finish_export(&mut self) {
        let is_over = |running: &mut Running| running.shared.is_over.load(Relaxed) || running.thread.is_finished();
        let Some(Running { thread, writing, .. }) = self.export.0.take_if(is_over) else { return };
        match thread.join().unwrap_or(Err(ExportError::Cancelled)) {
            Ok(receipt) => {
                self.message = Some(crate::app::messages::Message::passing(tr!(
                    self.lang(),
                    "saved",
                    name = writing.path.display().to_string()
                )));
                match &*writing.output.contents {
                    Contents::Export(ExportPlan::Lessons(handout, _)) if handout.is_homework => {
                        self.store.keep_homework(&handout.set);
                        self.workspace.settings.export.path = Some(receipt.path)
                    }
                    _ => self.workspace.note_export(&writing.output.document, receipt),
                }
            }
            Err(ExportError::Write(error)) => self.could_not_write(writing, error),
            Err(error) => self.say(error.describe(&writing.path, self.lang())),
        }
    }
}
