//! The column on the right, which is there only when something calls for it.

mod page;
mod variables;

use eframe::egui::{Align, Layout, ScrollArea, Ui, UiBuilder, vec2};

pub use page::{has_page, page};
pub use variables::{hovered_object, value_row};

use super::Viewer;
use super::command::Command;
use super::icons::Icon;
use super::lessons::{Author, Course};
use super::store::Workspace;
use super::widgets::section;
use crate::lesson::Focus;
use crate::text::{Lang, slug};
use crate::tr;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pane {
    Page,
    Variables,
}

/// What the user has opened or closed, against what the program and the lesson call for.
#[derive(Default)]
pub struct Side {
    choices: [Option<bool>; 2],
    /// As last shown.
    open: Vec<Pane>,
    /// Whether the page takes the stage. By default it does when the run is lively.
    pub is_page_large: Option<bool>,
}

pub struct Contents {
    pub panes: Vec<Pane>,
    /// If so, it is on the stage and not among `panes`.
    pub is_page_large: bool,
    has_author: bool,
}

impl Pane {
    pub fn name(self, lang: Lang) -> String {
        tr!(lang, &format!("tab-{}", slug(self)))
    }

    fn focus(self) -> Focus {
        [Focus::Page, Focus::Variables][self as usize]
    }
}

impl Side {
    pub fn toggle(&mut self, pane: Pane) {
        self.choices[pane as usize] = Some(!self.open.contains(&pane));
    }

    pub fn open(&mut self, pane: Pane) {
        self.choices[pane as usize] = Some(true);
    }

    /// A new page of a lesson gets what it calls for, even if that was closed.
    pub fn forget_closing(&mut self) {
        self.choices.iter_mut().for_each(|choice| _ = choice.take_if(|is_open| !*is_open));
    }

    pub fn contents(&mut self, viewer: &Viewer, course: &Course, has_author: bool) -> Contents {
        let is_called_for = |pane: Pane| match pane {
            // The page must be there while the motion plays, so a lesson that needs it has it throughout.
            Pane::Page if viewer.is_lesson && !course.is_edited() => course.ever_calls_for(Focus::Page),
            Pane::Page => has_page(viewer),
            Pane::Variables => course.calls_for(viewer.is_lesson, Focus::Variables),
        };
        let is_open = |pane: &Pane| self.choices[*pane as usize].unwrap_or_else(|| is_called_for(*pane));
        self.open = [Pane::Page, Pane::Variables].into_iter().filter(is_open).collect();
        let is_page_large = self.open.contains(&Pane::Page)
            && self.is_page_large.unwrap_or(viewer.is_lively || (viewer.is_lesson && course.is_about_the_page()));
        let panes = self.open.iter().copied().filter(|pane| !(is_page_large && *pane == Pane::Page)).collect();
        Contents { panes, is_page_large, has_author }
    }
}

impl Contents {
    pub fn width(&self) -> f32 {
        if self.has_author {
            290.0
        } else {
            self.panes.iter().map(|pane| [240.0, 250.0][*pane as usize]).fold(0.0, f32::max)
        }
    }

    pub fn show(&self, ui: &mut Ui, viewer: &mut Viewer, workspace: &mut Workspace, author: &mut Author) {
        let mut room = ui.available_rect_before_wrap();
        ui.take_available_space();
        let height = room.height() / (self.panes.len() + 2 * usize::from(self.has_author)) as f32;
        for pane in &self.panes {
            let area;
            (area, room) = room.split_top_bottom_at_y(room.top() + height);
            let ui =
                &mut ui.new_child(UiBuilder::new().id_salt(*pane as u8).max_rect(area.with_max_y(area.bottom() - 6.0)));
            if *pane == Pane::Page {
                page(ui, viewer, ui.max_rect(), false);
            } else {
                ui.horizontal(|ui| {
                    section(ui, viewer.theme, pane.name(viewer.lang));
                    let label = tr!(viewer.lang, "close-pane", name = pane.name(viewer.lang));
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        viewer.icon_button(ui, Icon::Close, label, Command::TogglePane(*pane))
                    });
                });
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| variables::show(ui, viewer));
            }
            viewer.point_at(ui, pane.focus(), area.expand2(vec2(8.0, 2.0)));
        }
        if self.has_author {
            let ui = &mut ui.new_child(UiBuilder::new().max_rect(room));
            author.settings(ui, viewer, &mut workspace.snippet_mut().lesson);
        }
    }
}
