//! The left column: the lesson or the snippets above, the editor below.

use eframe::egui::{self, Align, Frame, Layout, Margin, Panel, ScrollArea, Sense, Ui};

use super::Viewer;
use super::command::Command;
use super::editor::Editor;
use super::lessons::{self, Course};
use super::player::Player;
use super::store::{Mode, Workspace};
use super::widgets::{named, tab};
use crate::program::Program;
use crate::tr;

pub fn show(
    ui: &mut Ui,
    viewer: &mut Viewer,
    workspace: &mut Workspace,
    course: &mut Course,
    editor: &mut Editor,
    player: &mut Player,
) {
    let (mode, most_height) = (workspace.settings.mode, ui.available_height() * 0.62);
    Frame::NONE.inner_margin(Margin { left: 16, right: 12, top: 10, bottom: 4 }).show(ui, |ui| match mode {
        Mode::Lessons => lessons::page(ui, viewer, course, most_height),
        Mode::Playground => {
            snippet_tabs(ui, viewer, workspace);
            ScrollArea::vertical().id_salt("above").max_height(most_height - 40.0).show(ui, |ui| {
                lessons::prediction(ui, viewer, course);
                lessons::author(ui, viewer, workspace.snippet_mut());
            });
        }
    });
    let program = if mode == Mode::Lessons { &mut course.program } else { &mut workspace.snippet_mut().program };
    ui.add(egui::Separator::default().spacing(0.0));
    Frame::NONE
        .inner_margin(Margin { left: 16, right: 12, top: 0, bottom: 0 })
        .show(ui, |ui| header(ui, viewer, program, editor, mode));
    Panel::bottom("problem")
        .show_separator_line(false)
        .resizable(false)
        .frame(Frame::NONE)
        .show(ui, |ui| editor.problem(ui, viewer, program));
    editor.show(ui, viewer, program, player);
}

/// Tabs can be dragged into another order.
fn snippet_tabs(ui: &mut Ui, viewer: &mut Viewer, workspace: &Workspace) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(14.0, 0.0);
        for (index, snippet) in workspace.snippets.iter().enumerate() {
            let is_dirty = snippet.file.as_ref().is_some_and(|file| snippet.has_unsaved_code() || !file.path.exists());
            let name =
                format!("{}{}", crate::trace::snippet(&snippet.program.name, 22), if is_dirty { " •" } else { "" });
            let response = tab(ui, viewer.theme, name, index == workspace.current).interact(Sense::drag());
            response.dnd_set_drag_payload(index);
            viewer
                .commands
                .extend(response.dnd_release_payload::<usize>().map(|from| Command::MoveSnippet(*from, index)));
            viewer.on_click(response, Command::SelectSnippet(index));
        }
        viewer.on_click(
            named(tab(ui, viewer.theme, " + ", false), Command::NewSnippet.label(viewer.lang)),
            Command::NewSnippet,
        );
        let more = ui.menu_button("…", |ui| {
            let (index, lang) = (workspace.current, viewer.lang);
            viewer.on_click(
                ui.add_enabled(index > 0, egui::Button::new(tr!(lang, "move-left"))),
                Command::MoveSnippet(index, index.saturating_sub(1)),
            );
            viewer.on_click(
                ui.add_enabled(index + 1 < workspace.snippets.len(), egui::Button::new(tr!(lang, "move-right"))),
                Command::MoveSnippet(index, index + 1),
            );
            viewer.menu_item(ui, Command::CloseSnippet);
        });
        named(more.response, tr!(viewer.lang, "snippet-menu"));
    });
}

fn header(ui: &mut Ui, viewer: &mut Viewer, program: &mut Program, editor: &mut Editor, mode: Mode) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add_enabled_ui(!viewer.is_secret, |ui| viewer.button(ui, Command::Run));
            if mode == Mode::Playground {
                viewer.button(ui, Command::Setup);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                editor.tabs(ui, viewer, program, mode == Mode::Playground)
            });
        });
    });
}
