//! Made-up practice, and the puzzles by rule and level.

use eframe::egui::Ui;

use super::{Listed, Shelf, grid, heading, panel};
use crate::app::Viewer;
use crate::app::command::Command;
use crate::app::lessons::Practice;
use crate::app::widgets::{choice, faint};
use crate::text::slug;
use crate::tr;

pub fn show(ui: &mut Ui, viewer: &mut Viewer, shelf: Shelf) {
    let (lang, theme, mut puzzles) = (viewer.lang, viewer.theme, shelf.listed(true));
    let kinds = [(Practice::Endless, "endless", "endless-is"), (Practice::Interview, "interview", "interview-is")];
    ui.columns(2, |cells| {
        for (ui, (kind, title, about)) in cells.iter_mut().zip(kinds) {
            panel(ui, theme, |ui| {
                _ = ui.horizontal(|ui| {
                    viewer.on_click(choice(ui, theme, tr!(lang, title), true), Command::Practise(kind));
                    faint(ui, theme, tr!(lang, about));
                })
            });
        }
    });
    ui.add_space(4.0);
    puzzles.sort_by_key(|(_, puzzle)| puzzle.place_among_puzzles());
    let groups: Vec<&[Listed]> = puzzles.chunk_by(|(_, a), (_, b)| a.teaches.first() == b.teaches.first()).collect();
    grid(ui, &groups, |ui, group| {
        panel(ui, theme, |ui| {
            let title =
                group[0].1.teaches.first().map_or_else(|| tr!(lang, "own-lessons"), |rule| lang.rule_name(*rule));
            heading(ui, theme, &title, shelf.tally(group));
            for listed in *group {
                let level = listed.1.level.map(|level| tr!(lang, &format!("level-{}", slug(level))));
                shelf.row(ui, viewer, *listed, (level.unwrap_or_default(), theme.faint));
            }
        })
    });
}
