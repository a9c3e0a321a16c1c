//! The Share dialog: what to make along the top, its choices on the left, and a large preview.

mod estimate;
mod homework;
mod options;
mod preview;

use eframe::egui::{self, Align, Button, Layout as Flow, ScrollArea, Ui, UiBuilder, vec2};

use super::{ExportJob, ExportPlan, Surroundings};
use crate::app::Viewer;
use crate::app::command::Command;
use crate::app::paint::color;
use crate::app::store::{ExportChoices, Preset, Selection, Workspace};
use crate::app::widgets::{choice, faint, named, row_in, text};
use crate::export::{Format, Style};
use crate::files::Receipt;
use crate::scene::{Font, Layout};
use crate::text::slug;
use crate::tr;
use crate::trace::Granularity;

const CHOICES_WIDTH: f32 = 300.0;
const PRESETS_HEIGHT: f32 = 46.0;
const FOOT_HEIGHT: f32 = 38.0;

#[derive(Default)]
pub struct ShareDialog {
    preview: preview::Preview,
    estimator: estimate::Estimator,
    /// The homework that is being put together.
    draft: usize,
}

impl Preset {
    const ALL: [Self; 5] = [Self::Blog, Self::Slide, Self::Handout, Self::WebPage, Self::Homework];

    /// The theme, the language and the highlights stay as they were chosen.
    fn apply(self, export: &mut ExportChoices, has_lesson: bool) {
        export.preset = self;
        let (format, layout, selection) = match self {
            Self::Blog => (Format::Gif, Layout::Phone, Selection::Key),
            Self::Slide => (Format::Png, Layout::Slide, Selection::Key),
            Self::Handout => (Format::Pdf, Layout::Slide, Selection::Questions),
            Self::WebPage => (Format::Html, Layout::Slide, if has_lesson { Selection::Pages } else { Selection::All }),
            Self::Homework => return,
        };
        (export.format, export.selection, export.granularity) = (format, selection, Granularity::Event);
        export.style = Style {
            layout,
            backing: export.style.backing,
            highlight: export.style.highlight.clone(),
            ..Style::default()
        };
    }
}

impl ShareDialog {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        viewer: &mut Viewer,
        workspace: &mut Workspace,
        around: &Surroundings,
        job: &ExportJob,
        height: f32,
    ) -> bool {
        let (_, whole) = ui.allocate_space(vec2(ui.available_width(), height));
        let (above, body) = whole.split_top_bottom_at_y(whole.top() + PRESETS_HEIGHT);
        let has_lesson = around.lesson(workspace).is_some();
        presets(
            &mut row_in(ui, above.with_max_y(above.bottom() - 10.0), Flow::left_to_right),
            viewer,
            &mut workspace.settings.export,
            has_lesson,
        );
        let child = |ui: &mut Ui, salt: &str, area: egui::Rect| {
            ui.new_child(UiBuilder::new().id_salt(salt).max_rect(area).layout(Flow::top_down(Align::Min)))
        };
        if workspace.settings.export.preset == Preset::Homework {
            homework::show(&mut child(ui, "homework", body), viewer, workspace, around, &mut self.draft);
            return false;
        }
        let (body, foot) = body.split_top_bottom_at_y(body.bottom() - FOOT_HEIGHT);
        let (left, right) = body.split_left_right_at_x(body.left() + CHOICES_WIDTH);
        let plan = around.plan(workspace, viewer.run, viewer.trace);
        let estimate = self.estimator.of(&plan, viewer.run);
        let stage = &mut child(ui, "preview", right.with_min_x(right.left() + 14.0));
        match &plan {
            ExportPlan::Lessons(_, "pdf") => self.preview.sheets(stage, viewer, estimate.map_or(&[], |it| &it.sheets)),
            _ => self.preview.pictures(stage, viewer, workspace, around, matches!(plan, ExportPlan::Pictures(_))),
        }
        ScrollArea::vertical().auto_shrink(false).show(&mut child(ui, "choices", left), |ui| {
            ui.spacing_mut().item_spacing = vec2(5.0, 5.0);
            faint(ui, viewer.theme, tr!(viewer.lang, &format!("preset-is-{}", slug(workspace.settings.export.preset))));
            options::common(ui, viewer, &mut workspace.settings.export, has_lesson);
            if matches!(plan, ExportPlan::Pictures(_)) {
                self.preview.remark(ui, viewer, workspace, around);
                ui.collapsing(tr!(viewer.lang, "more-options"), |ui| {
                    options::more(ui, viewer, &mut workspace.settings.export)
                });
            }
        });
        let foot = &mut row_in(ui, foot.with_min_y(foot.top() + 6.0), Flow::right_to_left);
        foot.add_enabled_ui(!job.is_busy(), |ui| actions(ui, viewer, workspace.last_export(&around.document)));
        foot.with_layout(Flow::left_to_right(Align::Center), |ui| estimate::show(ui, viewer, &plan, estimate));
        false
    }
}

fn presets(ui: &mut Ui, viewer: &Viewer, export: &mut ExportChoices, has_lesson: bool) {
    let theme = viewer.theme;
    for preset in Preset::ALL {
        let name = tr!(viewer.lang, &format!("preset-{}", slug(preset)));
        let button = match export.preset == preset {
            true => Button::new(text(&name, Font::Bold, 16.0, theme.on_accent)).fill(color(theme.accent)),
            false => Button::new(text(&name, Font::Regular, 16.0, theme.text)),
        };
        if named(ui.add_sized([132.0, 36.0], button.corner_radius(9)), name).clicked() {
            preset.apply(export, has_lesson);
        }
    }
}

/// From the right.
fn actions(ui: &mut Ui, viewer: &mut Viewer, last: Option<&Receipt>) {
    viewer.on_click(choice(ui, viewer.theme, tr!(viewer.lang, "export-save"), true), Command::ChooseExportPath);
    viewer.button(ui, Command::CopyImage);
    if let Some(Receipt { path, .. }) = last {
        viewer.button(ui, Command::ExportAgain);
        faint(ui, viewer.theme, crate::trace::snippet(&path.file_name().unwrap_or_default().to_string_lossy(), 24));
    }
}
