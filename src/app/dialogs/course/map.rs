//! The chapters, with their lessons and their rules.

use eframe::egui::{Align, Label, Layout, Ui};

use super::{Listed, Shelf, grid, heading, panel, rules};
use crate::app::Viewer;
use crate::app::command::Command;
use crate::app::widgets::{faint, text};
use crate::scene::Font;
use crate::tr;
use crate::trace::Work;

pub fn show(ui: &mut Ui, viewer: &mut Viewer, shelf: Shelf) {
    let (lang, theme, lessons) = (viewer.lang, viewer.theme, shelf.listed(false));
    for (file, fault) in shelf.course.files().filter_map(|file| Some((file, file.lesson.as_ref().err()?))) {
        ui.add(
            Label::new(text(fault.describe(&file.path.display().to_string(), lang), Font::Regular, 13.0, theme.error))
                .wrap(),
        );
    }
    homework(ui, viewer, shelf);
    core_path(ui, viewer, shelf, &lessons);
    ui.add_space(4.0);
    let chapters: Vec<&[Listed]> = lessons.chunk_by(|(_, a), (_, b)| a.chapter == b.chapter).collect();
    grid(ui, &chapters, |ui, chapter| {
        panel(ui, theme, |ui| {
            let title = Some(chapter[0].1.chapter.get(lang)).filter(|title| !title.is_empty());
            heading(ui, theme, title.unwrap_or(&tr!(lang, "own-lessons")), shelf.tally(chapter));
            for listed in *chapter {
                let tag = if listed.1.core { tr!(lang, "core") } else { String::new() };
                shelf.row(ui, viewer, *listed, (tag, theme.hue(Work::Script)));
            }
            ui.add_space(4.0);
            chapter
                .iter()
                .flat_map(|(_, lesson)| &lesson.teaches)
                .for_each(|rule| rules::chip(ui, viewer, shelf, *rule));
        })
    });
}

/// It stands apart from the course.
fn homework(ui: &mut Ui, viewer: &mut Viewer, shelf: Shelf) {
    let lessons: Vec<Listed> = shelf.course.readable().filter(|(file, _)| file.homework.is_some()).collect();
    let Some((homework, _)) = lessons.first().and_then(|(file, _)| file.homework.as_ref()) else { return };
    panel(ui, viewer.theme, |ui| {
        heading(
            ui,
            viewer.theme,
            &format!("{}: {}", tr!(viewer.lang, "preset-homework"), homework.title),
            shelf.tally(&lessons),
        );
        lessons.iter().for_each(|listed| shelf.row(ui, viewer, *listed, (String::new(), viewer.theme.faint)));
        viewer.button(ui, Command::HomeworkSummary);
    });
}

fn core_path(ui: &mut Ui, viewer: &mut Viewer, shelf: Shelf, lessons: &[Listed]) {
    let (lang, theme) = (viewer.lang, viewer.theme);
    let core: Vec<Listed> = lessons.iter().copied().filter(|(_, lesson)| lesson.core).collect();
    panel(ui, theme, |ui| {
        heading(ui, theme, &tr!(lang, "core-path"), shelf.tally(&core));
        faint(ui, theme, tr!(lang, "core-path-is"));
        ui.horizontal(|ui| {
            faint(ui, theme, tr!(lang, "marks-mean"));
            if let Some((file, next)) = core.iter().find(|(file, _)| !shelf.workspace.has_finished(file)) {
                let label = tr!(lang, "next-lesson-is", title = next.title.get(lang));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    viewer.link_to(ui, label, Command::OpenLesson(file.path.clone()))
                });
            }
        });
    });
}
