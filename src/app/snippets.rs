//! The list of the user's snippets, which opens from the top bar.

use eframe::egui::{Id, Key, Layout, Popup, PopupCloseBehavior, ScrollArea, TextEdit, Ui, vec2};

use super::Viewer;
use super::command::Command;
use super::icons::Icon;
use super::store::{Snippet, Workspace};
use super::widgets::{faint, list_row, named, quiet};
use crate::tr;
use crate::trace::snippet as shorten;

const WIDTH: f32 = 440.0;
const ROW_HEIGHT: f32 = 30.0;

fn id() -> Id {
    Id::unique("snippets")
}

pub fn open(context: &eframe::egui::Context) {
    Popup::open_id(context, id());
}

fn name(snippet: &Snippet) -> String {
    let is_dirty = snippet.file.as_ref().is_some_and(|file| snippet.has_unsaved_code() || !file.path.exists());
    format!("{}{}", shorten(&snippet.program.name, 28), if is_dirty { " •" } else { "" })
}

pub fn picker(ui: &mut Ui, viewer: &mut Viewer, workspace: &Workspace) {
    let (lang, current) = (viewer.lang, name(workspace.snippet()));
    let button =
        named(quiet(ui, viewer.theme, Some(Icon::Down), &current, true), tr!(lang, "snippet-list", name = current));
    let popup =
        Popup::from_toggle_button_response(&button).id(id()).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    if popup.show(|ui| list(ui, viewer, workspace)).is_none() {
        ui.data_mut(|data| data.remove::<String>(id()));
    }
    viewer.icon_button(ui, Icon::Plus, Command::NewSnippet.label(lang), Command::NewSnippet);
}

/// Finds snippets by their names and their code. Rows can be dragged into another order.
fn list(ui: &mut Ui, viewer: &mut Viewer, workspace: &Workspace) {
    let (lang, theme, asked) = (viewer.lang, viewer.theme, viewer.commands.len());
    ui.set_width(WIDTH);
    let earlier = ui.data(|data| data.get_temp::<String>(id()));
    let (has_just_opened, mut query, hint) =
        (earlier.is_none(), earlier.unwrap_or_default(), tr!(lang, "search-snippets"));
    let field = named(
        ui.add(TextEdit::singleline(&mut query).hint_text(&hint).desired_width(WIDTH).margin(vec2(8.0, 6.0))),
        hint,
    );
    if has_just_opened || (ui.memory(|memory| memory.focused().is_none()) && !field.lost_focus()) {
        field.request_focus();
    }
    let wanted = query.trim().to_lowercase();
    let has = |text: &String| wanted.is_empty() || text.to_lowercase().contains(&wanted);
    let found: Vec<(usize, &Snippet)> = workspace
        .snippets
        .iter()
        .enumerate()
        .filter(|(_, it)| has(&it.program.name) || has(&it.program.source))
        .collect();
    ui.data_mut(|data| data.insert_temp(id(), query));
    if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
        viewer.commands.extend(found.first().map(|(index, _)| Command::SelectSnippet(*index)));
    }
    ui.spacing_mut().item_spacing.y = 2.0;
    let (height, mut area) = ((found.len() as f32 * (ROW_HEIGHT + 2.0)).min(384.0), ScrollArea::vertical());
    if has_just_opened {
        area = area.vertical_scroll_offset((workspace.current as f32 * (ROW_HEIGHT + 2.0) - height / 2.0).max(0.0));
    }
    area.max_height(height).min_scrolled_height(height).show_rows(ui, ROW_HEIGHT, found.len(), |ui, rows| {
        found[rows].iter().for_each(|(index, snippet)| row(ui, viewer, *index, snippet, *index == workspace.current));
    });
    if found.is_empty() {
        faint(ui, theme, tr!(lang, "nothing-found"));
    }
    ui.separator();
    ui.horizontal(|ui| {
        let index = workspace.current;
        for (icon, key, to) in [(Icon::Up, "move-up", index.wrapping_sub(1)), (Icon::Down, "move-down", index + 1)] {
            ui.add_enabled_ui(to < workspace.snippets.len(), |ui| {
                viewer.icon_button(ui, icon, tr!(lang, key), Command::MoveSnippet(index, to))
            });
        }
        ui.with_layout(Layout::right_to_left(eframe::egui::Align::Center), |ui| {
            viewer.quiet_button(ui, None, Command::CloseSnippet)
        });
    });
    if viewer.commands[asked..].iter().any(|command| !matches!(command, Command::MoveSnippet(..))) {
        Popup::close_id(ui.ctx(), id());
    }
}

fn row(ui: &mut Ui, viewer: &mut Viewer, index: usize, snippet: &Snippet, is_current: bool) {
    let words = [name(snippet), shorten(&snippet.program.source, 60)];
    let response = list_row(ui, viewer.theme, [&words[0], &words[1]], vec2(WIDTH, ROW_HEIGHT), is_current);
    response.dnd_set_drag_payload(index);
    viewer.commands.extend(response.dnd_release_payload::<usize>().map(|from| Command::MoveSnippet(*from, index)));
    viewer.on_click(response, Command::SelectSnippet(index));
}
