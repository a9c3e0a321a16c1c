//! Putting homework together.

use eframe::egui::{Align, ComboBox, Layout, TextEdit, Ui};

use super::options;
use crate::app::Viewer;
use crate::app::command::Command;
use crate::app::dialogs::{Surroundings, running_order};
use crate::app::store::{HomeworkDraft, Workspace};
use crate::app::widgets::{choice, faint, named};
use crate::tr;

/// `chosen` is the draft that is shown. One past the last is a new one.
pub fn show(ui: &mut Ui, viewer: &mut Viewer, workspace: &mut Workspace, around: &Surroundings, chosen: &mut usize) {
    let (lang, theme, was_chosen) = (viewer.lang, viewer.theme, *chosen);
    let mut draft = workspace.settings.export.homework.get(*chosen).cloned().unwrap_or_default();
    ui.horizontal(|ui| {
        let field = TextEdit::singleline(&mut draft.title).hint_text(tr!(lang, "homework-title")).desired_width(300.0);
        named(ui.add(field), tr!(lang, "homework-title"));
        options::language(ui, viewer, &mut workspace.settings.export);
        let drafts = &workspace.settings.export.homework;
        if !drafts.is_empty() {
            ComboBox::from_id_salt("homework").selected_text(tr!(lang, "other-homework")).show_ui(ui, |ui| {
                let titles = drafts.iter().map(|draft| draft.title.clone()).chain([tr!(lang, "new-homework")]);
                titles.enumerate().for_each(|(index, title)| _ = ui.selectable_value(chosen, index, title));
            });
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| viewer.button(ui, Command::OpenResults));
    });
    let height = ui.available_height() - 116.0;
    running_order::edit_list(ui, viewer, (workspace, around), ("in-this-homework", &mut draft.items), height, false);
    faint(ui, theme, format!("{} {}", tr!(lang, "preset-is-homework"), tr!(lang, "is-practice")));
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let is_ready = !draft.items.is_empty() && !draft.title.trim().is_empty();
        for (extension, key) in [("html", "save-web-page"), ("ron", "save-lesson-file"), ("pdf", "save-worksheet")] {
            let button = ui.add_enabled_ui(is_ready, |ui| choice(ui, theme, tr!(lang, key), extension == "html")).inner;
            viewer.on_click(button, Command::HandOut(was_chosen, extension));
        }
        (!is_ready).then(|| faint(ui, theme, tr!(lang, "homework-needs")));
    });
    let drafts = &mut workspace.settings.export.homework;
    // An emptied draft goes once another is chosen.
    let is_blank = draft == HomeworkDraft::default() && (was_chosen >= drafts.len() || *chosen != was_chosen);
    *chosen -= usize::from(is_blank && *chosen > was_chosen);
    let kept = (!is_blank).then_some(draft);
    drafts.splice(was_chosen.min(drafts.len())..(was_chosen + 1).min(drafts.len()), kept);
}
