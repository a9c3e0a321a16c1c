//! The export dialog: choices on the left, a live preview on the right.

use eframe::egui::{self, DragValue, ProgressBar, ScrollArea, Sense, Slider, TextEdit, Ui, vec2};

use super::Surroundings;
use super::export_job::{ExportJob, shots, style_of};
use crate::app::Viewer;
use crate::app::command::Command;
use crate::app::paint::{Canvas, color};
use crate::app::store::{ExportChoices, Mode, Selection, Workspace};
use crate::app::widgets::{choice, choices, faint, membership, named, section};
use crate::export::{Backing, Exporter, Format, SCALES};
use crate::files::Receipt;
use crate::scene::{Layout, Panel, Part};
use crate::text::{Lang, slug};
use crate::tr;
use crate::trace::Granularity;

const CHOICES_WIDTH: f32 = 392.0;

#[derive(Default)]
pub struct ExportDialog {
    previewed: usize,
}

impl ExportDialog {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        viewer: &mut Viewer,
        workspace: &mut Workspace,
        around: &Surroundings,
        job: &ExportJob,
        height: f32,
    ) -> bool {
        let is_lesson = workspace.settings.mode == Mode::Lessons;
        ui.horizontal_top(|ui| {
            ui.allocate_ui_with_layout(vec2(CHOICES_WIDTH, height), egui::Layout::top_down(egui::Align::Min), |ui| {
                ScrollArea::vertical()
                    .max_height(height)
                    .min_scrolled_height(height)
                    .auto_shrink(false)
                    .show(ui, |ui| options(ui, viewer, &mut workspace.settings.export, is_lesson));
            });
            ui.vertical(|ui| {
                self.preview(ui, viewer, workspace, around, height - 150.0);
                actions(ui, viewer, workspace.last_export(&around.document), job);
            });
        });
        false
    }

    fn preview(&mut self, ui: &mut Ui, viewer: &Viewer, workspace: &mut Workspace, around: &Surroundings, height: f32) {
        let (lang, style) = (viewer.lang, style_of(&workspace.settings, viewer.parts));
        let shots = shots(workspace, around.course, around.player, viewer.trace, workspace.settings.export.format);
        self.previewed = self.previewed.min(shots.len().saturating_sub(1));
        let Some(shot) = shots.get(self.previewed) else {
            faint(ui, viewer.theme, tr!(lang, "no-bookmarks"));
            return;
        };
        let exporter = Exporter::new(viewer.trace, &style);
        let (area, theme) = (exporter.area(), exporter.theme());
        let canvas = Canvas::fitting(
            egui::Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), height)),
            [area.w, area.h],
            1.0,
        );
        ui.allocate_rect(canvas.rect(area), Sense::hover());
        let backing = if style.backing == Backing::Transparent { viewer.theme.faint } else { theme.canvas };
        ui.painter().rect(
            canvas.rect(area),
            0.0,
            color(backing),
            (1.0, color(viewer.theme.border)),
            egui::StrokeKind::Outside,
        );
        canvas.paint(ui.painter(), &exporter.scene(shot).shapes(theme));
        if shots.len() > 1 {
            let slider = Slider::new(&mut self.previewed, 0..=shots.len() - 1).show_value(false);
            ui.add(slider.text(tr!(
                lang,
                "picture-of",
                number = shots.iter().position(|other| other == shot).unwrap_or(0) + 1,
                count = shots.len()
            )));
        }
        let captions = workspace.captions_mut(around.course.key());
        let mut caption = captions.get(&shot.step).cloned().unwrap_or_default();
        let hint = shot.caption.clone().unwrap_or_else(|| style.lang.narrate(viewer.trace.follow(shot.step)));
        if named(
            ui.add(TextEdit::multiline(&mut caption).desired_rows(2).desired_width(f32::INFINITY).hint_text(hint)),
            tr!(lang, "caption"),
        )
        .changed()
        {
            captions.insert(shot.step, caption);
            captions.retain(|_, caption| !caption.is_empty());
        }
    }
}

fn options(ui: &mut Ui, viewer: &Viewer, export: &mut ExportChoices, is_lesson: bool) {
    let (lang, theme, host) = (viewer.lang, viewer.theme, viewer.trace.host);
    let name = |group: &str, variant: String| tr!(lang, &format!("{group}-{variant}"));
    let group = |ui: &mut Ui, key: &str, contents: &mut dyn FnMut(&mut Ui)| {
        section(ui, theme, tr!(lang, key));
        ui.horizontal_wrapped(contents);
    };
    ui.spacing_mut().item_spacing = vec2(5.0, 4.0);
    group(ui, "export-format", &mut |ui| {
        choices(ui, theme, &mut export.format, &Format::ALL, |format| name("format", slug(format)))
    });
    if !export.format.is_still() {
        let selections = [Selection::All, Selection::Range, Selection::Bookmarks, Selection::Pages];
        group(ui, "export-steps", &mut |ui| {
            choices(ui, theme, &mut export.selection, &selections[..3 + usize::from(is_lesson)], |selection| {
                name("steps", slug(selection))
            })
        });
        ui.horizontal_wrapped(|ui| {
            if matches!(export.selection, Selection::All | Selection::Range) {
                choices(ui, theme, &mut export.granularity, &Granularity::ALL, |unit| name("unit", slug(unit)));
            }
            for (end, key) in export
                .range
                .iter_mut()
                .zip(["first-step", "last-step"])
                .filter(|_| export.selection == Selection::Range)
            {
                named(ui.add(DragValue::new(end).range(0..=viewer.trace.last_step())), tr!(lang, key));
            }
        });
    }
    let style = &mut export.style;
    group(ui, "export-look", &mut |ui| {
        choices(ui, theme, &mut style.layout, &[Layout::Slide, Layout::Column], |layout| name("layout", slug(layout)));
        ui.add_space(10.0);
        let mut chosen = export.lang.unwrap_or(lang);
        choices(ui, theme, &mut chosen, &Lang::ALL, |choice| tr!(choice.other(), "do-switch-language"));
        export.lang = Some(chosen).filter(|chosen| *chosen != lang);
        ui.end_row();
        choices(ui, theme, &mut style.backing, &[Backing::Light, Backing::Dark, Backing::Transparent], |backing| {
            name("theme", slug(backing))
        });
        if !matches!(export.format, Format::Svg | Format::Pdf) {
            let mut scale = style.scale.unwrap_or(export.format.usual_scale());
            if named(
                ui.add(DragValue::new(&mut scale).range(SCALES).speed(0.02).max_decimals(1).suffix("×")),
                tr!(lang, "scale"),
            )
            .changed()
            {
                style.scale = Some(scale);
            }
        }
    });
    group(ui, "export-panels", &mut |ui| {
        Panel::ALL.into_iter().for_each(|panel| membership(ui, &mut style.panels, panel, name("panel", slug(panel))))
    });
    let parts = || Part::ALL.into_iter().filter(|part| part.exists_in(host) && viewer.parts.contains(part));
    group(ui, "export-parts", &mut |ui| {
        if style.parts.contains(&Part::Heap) && !style.parts.contains(&Part::Promises) {
            style.parts.push(Part::Promises);
        }
        parts().for_each(|part| membership(ui, &mut style.parts, part, part.name(host, lang)));
        // The heap includes the promises.
        if !style.parts.contains(&Part::Promises) {
            style.parts.retain(|part| *part != Part::Heap);
        }
    });
    group(ui, "export-highlight", &mut |ui| {
        parts().for_each(|part| membership(ui, &mut style.highlight, part, part.name(host, lang)))
    });
}

fn actions(ui: &mut Ui, viewer: &mut Viewer, last: Option<&Receipt>, job: &ExportJob) {
    ui.horizontal_wrapped(|ui| match job.progress() {
        Some(done) => {
            viewer.button(ui, Command::CancelExport);
            named(ui.add(ProgressBar::new(done).show_percentage()), tr!(viewer.lang, "export-title"));
        }
        None => {
            viewer.on_click(choice(ui, viewer.theme, tr!(viewer.lang, "export-save"), true), Command::ChooseExportPath);
            viewer.button(ui, Command::CopyImage);
            if let Some(Receipt { path, .. }) = last {
                viewer.button(ui, Command::ExportAgain);
                faint(ui, viewer.theme, path.file_name().unwrap_or_default().to_string_lossy());
            }
        }
    });
}
