//! Everything that opens over the window.

mod compare;
mod course;
mod export_job;
mod export_plan;
mod questions;
mod results;
mod running_order;
mod setup;
mod share;

use std::path::PathBuf;

use eframe::egui::{Align, Context, Frame, Grid, Id, Layout, Modal, ScrollArea, Ui, Vec2};

pub use export_job::ExportJob;
pub use export_plan::ExportPlan;
pub use results::ClassResults;
pub use running_order::document_name;

use super::Viewer;
use super::command::{KEYS, PRESENTER_KEYS};
use super::files::{Purpose, Writing};
use super::lessons::Course;
use super::player::Player;
use super::store::{Document, Workspace};
use super::widgets::{code, faint, text};
use crate::program::Program;
use crate::scene::Font;
use crate::tr;

pub enum Dialog {
    Course(course::Overview),
    Export(Box<share::ShareDialog>),
    Results(ClassResults),
    Compare(compare::Compare),
    Setup,
    Shortcuts,
    RunningOrder,
    /// What a student is told before the first question.
    Homework(String),
    ConfirmDelete,
    /// With the files that are in the way.
    Replace(Box<Writing>, Vec<PathBuf>),
    /// With why the work could not be stored.
    Quit(String),
    /// Asks for a path where the system has no file dialog.
    Path(Purpose, String),
}

/// The state of the window that dialogs read.
pub struct Surroundings<'s> {
    pub document: Document,
    pub program: Program,
    pub course: &'s Course,
    pub player: &'s Player,
    pub parts: &'s [crate::scene::Part],
}

impl Dialog {
    pub fn course(is_practising: bool) -> Self {
        Self::Course(if is_practising { course::Overview::of_practice() } else { Default::default() })
    }

    pub fn glossary(term: &str) -> Self {
        Self::Course(course::Overview::at_term(term))
    }

    pub fn compare() -> Self {
        Self::Compare(Default::default())
    }

    /// Returns whether it stays open.
    pub fn show(
        &mut self,
        context: &Context,
        viewer: &mut Viewer,
        workspace: &mut Workspace,
        around: &Surroundings,
        job: &ExportJob,
    ) -> bool {
        let (title, width) = match self {
            Self::Course(_) => ("do-course", 1100.0),
            Self::Export(_) => ("export-title", 1500.0),
            Self::Results(_) => ("results-title", 1000.0),
            Self::Compare(_) => ("compare-title", 820.0),
            Self::Setup => ("setup-title", 760.0),
            Self::Shortcuts => ("do-shortcuts", 760.0),
            Self::RunningOrder => ("running-order", 820.0),
            Self::Homework(_) => ("preset-homework", 520.0),
            Self::ConfirmDelete => ("do-delete-snippet", 420.0),
            Self::Replace(..) => ("replace-title", 520.0),
            Self::Quit(_) => ("quit-title", 520.0),
            Self::Path(..) => ("path-title", 560.0),
        };
        let (screen, theme, lang) = (context.content_rect().size(), viewer.theme, viewer.lang);
        let frame = Frame::popup(&context.global_style()).inner_margin(18).corner_radius(12);
        let modal = Modal::new(Id::unique(title)).frame(frame).show(context, |ui| {
            ui.set_width(f32::min(width, screen.x - 70.0));
            let heading = ui.horizontal(|ui| {
                ui.label(text(tr!(lang, title), Font::Bold, 18.0, theme.text));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.button(tr!(lang, "close")).clicked()).inner
            });
            ui.add_space(4.0);
            let height = (screen.y - 130.0).min(620.0);
            // In a much zoomed window a wide dialog keeps its layout, and scrolls.
            let least = Vec2::new(f32::min(width, 820.0), 300.0);
            let (is_cramped, height) = (ui.available_width() < least.x && width > 600.0, height.max(least.y));
            let mut contents = |ui: &mut Ui| match self {
                Self::Course(overview) => overview.show(ui, viewer, workspace, around.course, height),
                Self::Export(export) => {
                    export.show(ui, viewer, workspace, around, job, (screen.y - 110.0).clamp(300.0, 900.0))
                }
                Self::Results(results) => results.show(ui, viewer, height),
                Self::Compare(compare) => {
                    scrolled(ui, height, |ui| compare.show(ui, viewer, workspace, &around.program))
                }
                Self::Setup => scrolled(ui, height, |ui| setup::show(ui, viewer, &around.program)),
                Self::Shortcuts => scrolled(ui, height, |ui| shortcuts(ui, viewer)),
                Self::RunningOrder => running_order::show(ui, viewer, workspace, around, height),
                Self::Homework(words) => questions::start(ui, viewer, words),
                Self::ConfirmDelete => questions::delete(ui, viewer, &around.program),
                Self::Replace(writing, in_the_way) => questions::replace(ui, viewer, writing, in_the_way),
                Self::Quit(cause) => questions::quit(ui, viewer, cause),
                Self::Path(purpose, path) => questions::path(ui, viewer, purpose, path),
            };
            let is_done = match is_cramped {
                true => {
                    ScrollArea::both()
                        .max_height(screen.y - 100.0)
                        .show(ui, |ui| {
                            ui.set_width(least.x);
                            contents(ui)
                        })
                        .inner
                }
                false => contents(ui),
            };
            is_done || heading.inner
        });
        !(modal.inner || modal.should_close())
    }
}

fn scrolled(ui: &mut Ui, height: f32, contents: impl FnOnce(&mut Ui)) -> bool {
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink([false, true]).show(ui, contents);
    false
}

fn shortcuts(ui: &mut Ui, viewer: &Viewer) {
    let mut rows: Vec<(String, String)> = KEYS
        .iter()
        .chain(&PRESENTER_KEYS)
        .filter_map(|(command, ..)| Some((command.label(viewer.lang), command.shortcut(ui.ctx())?)))
        .collect();
    rows.dedup();
    let others = [
        ("keys-answer", "1 – 9"),
        ("keys-indent", "Tab, Shift+Tab"),
        ("keys-comment", "Ctrl+/"),
        ("keys-undo", "Ctrl+Z, Ctrl+Y"),
        ("keys-leave", "Esc"),
    ];
    rows.extend(others.map(|(key, keys)| (tr!(viewer.lang, key), keys.into())));
    ui.columns(2, |columns| {
        for (index, (ui, rows)) in columns.iter_mut().zip(rows.chunks(rows.len().div_ceil(2))).enumerate() {
            Grid::new(("shortcuts", index)).min_row_height(19.0).spacing([18.0, 4.0]).show(ui, |ui| {
                for (label, keys) in rows {
                    ui.label(label);
                    ui.label(code(keys, viewer.theme.text));
                    ui.end_row();
                }
            });
        }
    });
    faint(ui, viewer.theme, tr!(viewer.lang, "keys-pointer"));
}
