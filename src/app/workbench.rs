//! The left column: the lesson or the snippets above, the editor below.

use eframe::egui::{self, Align, Frame, Layout, Margin, Panel, ScrollArea, Sense, TextEdit, Ui};

use super::Scope;
use super::command::Command;
use super::editor::Editor;
use super::lessons::{self, Course};
use super::player::Player;
use super::store::{Mode, Work};
use super::widgets::{named, tab};
use crate::program::{Host, Program, Syntax};
use crate::tr;

const LANGUAGES: [(&str, &str); 4] =
    [("js", "JavaScript"), ("mjs", "ES module"), ("ts", "TypeScript"), ("html", "HTML")];

pub fn show(
    ui: &mut Ui,
    scope: &mut Scope,
    work: &mut Work,
    course: &mut Course,
    editor: &mut Editor,
    player: &mut Player,
) {
    let (mode, most_height) = (work.settings.mode, ui.available_height() * 0.62);
    Frame::NONE.inner_margin(Margin { left: 16, right: 12, top: 10, bottom: 4 }).show(ui, |ui| match mode {
        Mode::Lessons => lessons::page(ui, scope, course, most_height),
        Mode::Playground => {
            snippet_tabs(ui, scope, work);
            ScrollArea::vertical().id_salt("above").max_height(most_height - 40.0).show(ui, |ui| {
                lessons::prediction(ui, scope, course);
                lessons::author(ui, scope, work.snippet_mut());
            });
        }
    });
    let program = if mode == Mode::Lessons { &mut course.program } else { &mut work.snippet_mut().program };
    ui.add(egui::Separator::default().spacing(0.0));
    Frame::NONE
        .inner_margin(Margin { left: 16, right: 12, top: 0, bottom: 0 })
        .show(ui, |ui| header(ui, scope, program, editor, mode));
    Panel::bottom("problem")
        .show_separator_line(false)
        .resizable(false)
        .frame(Frame::NONE)
        .show(ui, |ui| editor.problem(ui, scope, program));
    editor.show(ui, scope, program, player);
}

/// Tabs can be dragged into another order.
fn snippet_tabs(ui: &mut Ui, scope: &mut Scope, work: &Work) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(14.0, 0.0);
        for (index, snippet) in work.snippets.iter().enumerate() {
            let is_dirty = snippet.file.as_ref().is_some_and(|file| snippet.has_unsaved_code() || !file.path.exists());
            let name =
                format!("{}{}", crate::trace::snippet(&snippet.program.name, 22), if is_dirty { " •" } else { "" });
            let response = tab(ui, scope.theme, name, index == work.current).interact(Sense::drag());
            response.dnd_set_drag_payload(index);
            scope
                .commands
                .extend(response.dnd_release_payload::<usize>().map(|from| Command::MoveSnippet(*from, index)));
            scope.on_click(response, Command::SelectSnippet(index));
        }
        scope.on_click(
            named(tab(ui, scope.theme, " + ", false), Command::NewSnippet.label(scope.lang)),
            Command::NewSnippet,
        );
        let more = ui.menu_button("…", |ui| {
            let (index, lang) = (work.current, scope.lang);
            scope.on_click(
                ui.add_enabled(index > 0, egui::Button::new(tr!(lang, "move-left"))),
                Command::MoveSnippet(index, index.saturating_sub(1)),
            );
            scope.on_click(
                ui.add_enabled(index + 1 < work.snippets.len(), egui::Button::new(tr!(lang, "move-right"))),
                Command::MoveSnippet(index, index + 1),
            );
            scope.menu_item(ui, Command::CloseSnippet);
        });
        named(more.response, tr!(scope.lang, "snippet-menu"));
    });
}

fn header(ui: &mut Ui, scope: &mut Scope, program: &mut Program, editor: &mut Editor, mode: Mode) {
    let (lang, theme) = (scope.lang, scope.theme);
    let has_page = scope.trace.host == Host::Browser
        && program.syntax() != Syntax::Html
        && (mode == Mode::Playground || !program.page.is_empty());
    editor.shows_page &= has_page;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 12.0;
        let code_name = if mode == Mode::Lessons { program.name.clone() } else { tr!(lang, "code") };
        editor.shows_page &= !tab(ui, theme, code_name, !editor.shows_page).clicked();
        if has_page {
            editor.shows_page |= tab(ui, theme, "HTML", editor.shows_page).clicked();
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 6.0;
            ui.add_enabled_ui(!scope.is_secret, |ui| scope.button(ui, Command::Run));
            if mode == Mode::Playground {
                scope.button(ui, Command::Setup);
                let keeps_open = egui::containers::menu::MenuConfig::new()
                    .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
                egui::containers::menu::MenuButton::new(tr!(lang, "name-and-type"))
                    .config(keeps_open)
                    .ui(ui, |ui| name_menu(ui, scope, program));
            }
        });
    });
}

fn name_menu(ui: &mut Ui, scope: &Scope, program: &mut Program) {
    named(ui.add(TextEdit::singleline(&mut program.name).char_limit(80)), tr!(scope.lang, "name"));
    for (extension, language) in LANGUAGES {
        let (stem, current) = program.name.rsplit_once('.').unwrap_or((&program.name, "js"));
        if ui.selectable_label(current.eq_ignore_ascii_case(extension), language).clicked() {
            program.name = format!("{stem}.{extension}");
        }
    }
}
