//! The lessons and snippets that a teacher will present, in order.

use std::path::Path;

use eframe::egui::{Align, Atom, Button, Layout, ScrollArea, Ui};

use super::Surroundings;
use crate::app::Viewer;
use crate::app::command::Command;
use crate::app::icons::Icon;
use crate::app::lessons::Course;
use crate::app::store::{Document, Workspace};
use crate::app::widgets::{choice, faint, named, quiet, section};
use crate::tr;

/// `None` if it no longer exists. An author's lesson that is not open goes by its file's name.
pub fn document_name(document: &Document, workspace: &Workspace, course: &Course) -> Option<String> {
    match document {
        Document::Snippet(id) => {
            Some(workspace.snippets.iter().find(|snippet| snippet.id == *id)?.program.name.clone())
        }
        Document::Lesson(key) => match course.files().find(|file| file.key() == *key) {
            Some(file) => Some(file.lesson.as_ref().ok()?.title.get(workspace.settings.lang()).into()),
            None => Path::new(key)
                .file_name()
                .filter(|_| Path::new(key).is_file())
                .map(|name| name.to_string_lossy().into()),
        },
    }
}

/// Returns whether something was started.
pub fn show(ui: &mut Ui, viewer: &mut Viewer, workspace: &mut Workspace, around: &Surroundings, height: f32) -> bool {
    let (lang, theme, asked) = (viewer.lang, viewer.theme, viewer.commands.len());
    let name = |document: &Document| document_name(document, workspace, around.course);
    let mut order = workspace.settings.running_order.clone();
    faint(ui, theme, tr!(lang, "running-order-hint"));
    let scrolled = |salt: &str| {
        ScrollArea::vertical()
            .id_salt(salt)
            .max_height(height - 110.0)
            .min_scrolled_height(height - 110.0)
            .auto_shrink(false)
    };
    ui.columns_const(|[chosen, others]| {
        section(chosen, theme, tr!(lang, "running-order"));
        scrolled("chosen").show(chosen, |ui| {
            for (index, document) in order.clone().into_iter().enumerate() {
                let name = name(&document).unwrap_or_else(|| tr!(lang, "no-longer-there"));
                ui.horizontal(|ui| {
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        row(ui, viewer, &mut order, index, name, document == around.document)
                    })
                });
            }
        });
        section(others, theme, tr!(lang, "click-to-add"));
        scrolled("others").show(others, |ui| {
            let snippets = workspace
                .snippets
                .iter()
                .map(|snippet| (Document::Snippet(snippet.id.clone()), Some(snippet.program.name.as_str())));
            let lessons = around
                .course
                .files()
                .map(|file| (Document::Lesson(file.key()), file.lesson.as_ref().ok().map(|it| it.title.get(lang))));
            for (document, name) in snippets.chain(lessons).filter_map(|(document, name)| Some((document, name?))) {
                let button = Button::new((name, Atom::grow()))
                    .frame_when_inactive(false)
                    .truncate()
                    .min_size([ui.available_width(), 0.0].into());
                let is_added =
                    named(ui.add_enabled(!order.contains(&document), button), tr!(lang, "add-to-order", name = name))
                        .clicked();
                order.extend(is_added.then_some(document));
            }
        });
    });
    if let Some(first) = order.iter().find(|document| name(document).is_some())
        && choice(ui, theme, tr!(lang, "present-from-start"), true).clicked()
    {
        viewer.commands.push(Command::Start(first.clone()));
        viewer.commands.extend((!viewer.is_presenting).then_some(Command::Present));
    }
    workspace.settings.running_order = order;
    viewer.commands.len() > asked
}

/// From the right.
fn row(ui: &mut Ui, viewer: &mut Viewer, order: &mut Vec<Document>, index: usize, name: String, is_current: bool) {
    let Some(document) = order.get(index).cloned() else { return };
    let mut is_pressed = |icon: Icon, key: &str| {
        named(quiet(ui, viewer.theme, Some(icon), "", false), format!("{}: {name}", tr!(viewer.lang, key))).clicked()
    };
    match [is_pressed(Icon::Close, "remove"), is_pressed(Icon::Down, "move-down"), is_pressed(Icon::Up, "move-up")] {
        [true, ..] => _ = order.remove(index),
        [_, true, _] if index + 1 < order.len() => order.swap(index, index + 1),
        [.., true] if index > 0 => order.swap(index, index - 1),
        _ => {}
    }
    let button = Button::selectable(is_current, (format!("{}.  {name}", index + 1), Atom::grow())).truncate();
    let response = ui
        .with_layout(Layout::left_to_right(Align::Center), |ui| ui.add_sized([ui.available_width(), 28.0], button))
        .inner;
    viewer.on_click(response, Command::Start(document));
}
