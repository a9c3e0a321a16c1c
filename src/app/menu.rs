//! The one menu.

use eframe::egui::Ui;

use super::Viewer;
use super::command::Command;
use super::files::Purpose;
use super::side::Pane;
use super::store::{Settings, ThemeChoice};
use super::widgets::{choices, section};
use crate::scene::Part;
use crate::text::slug;
use crate::tr;

pub fn show(ui: &mut Ui, viewer: &mut Viewer, settings: &mut Settings) {
    ui.set_min_width(230.0);
    ui.menu_button(tr!(viewer.lang, "menu-file"), |ui| file(ui, viewer, settings));
    ui.menu_button(tr!(viewer.lang, "menu-view"), |ui| view(ui, viewer, settings));
    group(
        ui,
        viewer,
        [Command::Setup, Command::SwitchHost, Command::Compare, Command::BeTheLoop, Command::WriteLesson],
    );
    group(ui, viewer, [Command::Present, Command::RunningOrder, Command::OpenResults]);
    group(ui, viewer, [Command::Course, Command::Shortcuts]);
}

fn group(ui: &mut Ui, viewer: &mut Viewer, commands: impl IntoIterator<Item = Command>) {
    ui.separator();
    commands.into_iter().for_each(|command| viewer.menu_item(ui, command));
}

fn file(ui: &mut Ui, viewer: &mut Viewer, settings: &Settings) {
    for command in [Command::NewSnippet, Command::Open, Command::OpenFolder, Command::Save, Command::SaveAs] {
        viewer.menu_item(ui, command);
    }
    group(ui, viewer, [Command::Export, Command::ExportAgain, Command::CopyImage]);
    ui.add_enabled_ui(viewer.can_undo, |ui| group(ui, viewer, [Command::Undo]));
    if !settings.recent_files.is_empty() {
        ui.separator();
        section(ui, viewer.theme, tr!(viewer.lang, "recent-files"));
    }
    for path in &settings.recent_files {
        let button =
            ui.button(path.file_name().unwrap_or_default().to_string_lossy()).on_hover_text(path.display().to_string());
        viewer.on_click(button, Command::UsePath(Purpose::Open, path.clone()));
    }
}

fn view(ui: &mut Ui, viewer: &mut Viewer, settings: &mut Settings) {
    let lang = viewer.lang;
    ui.horizontal(|ui| {
        let themes = [ThemeChoice::System, ThemeChoice::Dark, ThemeChoice::Light];
        choices(ui, viewer.theme, &mut settings.theme, &themes, |theme| tr!(lang, &format!("theme-{}", slug(theme))));
    });
    group(ui, viewer, [Command::ZoomIn, Command::ZoomOut, Command::ZoomReset]);
    ui.separator();
    ui.checkbox(&mut settings.reduced_motion, tr!(lang, "reduced-motion"));
    ui.checkbox(&mut settings.shows_hidden_microtasks, tr!(lang, "show-hidden-microtasks"));
    viewer.on_click(
        ui.checkbox(&mut settings.predict_first.clone(), Command::TogglePrediction.label(lang)),
        Command::TogglePrediction,
    );
    ui.menu_button(tr!(lang, "diagram-parts"), |ui| parts(ui, viewer, settings));
    for pane in [Pane::Variables, Pane::Page] {
        viewer.on_click(ui.button(pane.name(lang)), Command::TogglePane(pane));
    }
}

/// A part that has been turned on again after being hidden goes back to appearing when a run uses it.
fn parts(ui: &mut Ui, viewer: &Viewer, settings: &mut Settings) {
    for part in Part::ALL.into_iter().filter(|part| part.exists_in(viewer.trace.host)) {
        let mut is_shown = viewer.parts.contains(&part);
        if ui.checkbox(&mut is_shown, part.name(viewer.trace.host, viewer.lang)).changed() {
            let (from, to) = match is_shown {
                true => (&mut settings.hidden_parts, &mut settings.added_parts),
                false => (&mut settings.added_parts, &mut settings.hidden_parts),
            };
            if from.extract_if(.., |other| *other == part).count() == 0 && !to.contains(&part) {
                to.push(part);
            }
        }
    }
}
