//! The right column: the console, variables, promises and page, with causes and other orders below.

mod console;
mod orders;
mod page;
mod variables;
mod why;

use eframe::egui::{Frame, Panel, ScrollArea, Sense, Ui, vec2};

pub use page::{has_page, page};
pub use variables::hovered_object;

use super::command::Command;
use super::paint::Canvas;
use super::widgets::{faint, tab};
use super::{Viewer, stage};
use crate::lesson::Focus;
use crate::program::Host;
use crate::scene::{self, Target};
use crate::text::slug;
use crate::tr;

const MOST_PROMISES: usize = 60;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tab {
    #[default]
    Console,
    Variables,
    Promises,
    Page,
}

impl Tab {
    const ALL: [Self; 4] = [Self::Console, Self::Variables, Self::Promises, Self::Page];

    fn focus(self) -> Focus {
        [Focus::Console, Focus::Variables, Focus::Promises, Focus::Page][self as usize]
    }

    pub fn of_focus(focus: &[Focus]) -> Option<Self> {
        Self::ALL.into_iter().rfind(|tab| focus.contains(&tab.focus()))
    }
}

#[derive(Default)]
pub struct Side {
    pub tab: Tab,
    pub selection: Option<Target>,
}

impl Side {
    pub fn select(&mut self, target: Option<Target>) {
        self.selection = target.filter(|_| target != self.selection);
        if matches!(self.selection, Some(Target::Frame(_) | Target::Object(_))) && self.tab != Tab::Promises {
            self.tab = Tab::Variables;
        }
    }

    pub fn show(&mut self, ui: &mut Ui, viewer: &mut Viewer) {
        ui.take_available_width();
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(11.0, 0.0);
            for choice in Tab::ALL.into_iter().filter(|tab| *tab != Tab::Page || viewer.trace.host == Host::Browser) {
                viewer.on_click(
                    tab(ui, viewer.theme, tr!(viewer.lang, &format!("tab-{}", slug(choice))), self.tab == choice),
                    Command::ShowTab(choice),
                );
            }
        });
        if !viewer.is_secret {
            let most_height = ui.available_height() * 0.6;
            Panel::bottom("explanations").show_separator_line(false).resizable(false).frame(Frame::NONE).show(
                ui,
                |ui| {
                    ScrollArea::vertical()
                        .id_salt("explanations")
                        .max_height(most_height)
                        .min_scrolled_height(most_height)
                        .show(ui, |ui| match viewer.selection {
                            Some(target) => why::show(ui, viewer, target),
                            None => orders::show(ui, viewer),
                        });
                },
            );
        }
        let body = ui.available_rect_before_wrap().shrink2(vec2(0.0, 3.0));
        let ui = &mut ui.new_child(eframe::egui::UiBuilder::new().max_rect(body.shrink2(vec2(0.0, 3.0))));
        match self.tab {
            Tab::Console => console::show(ui, viewer),
            Tab::Variables => {
                _ = ScrollArea::vertical()
                    .id_salt("variables")
                    .auto_shrink(false)
                    .show(ui, |ui| variables::show(ui, viewer))
            }
            Tab::Promises => {
                _ = ScrollArea::vertical().id_salt("promises").auto_shrink(false).show(ui, |ui| promises(ui, viewer))
            }
            Tab::Page => {
                let paper = body.with_max_y(body.top() + body.height() * 0.55);
                ui.scope_builder(eframe::egui::UiBuilder::new().max_rect(paper), |ui| page(ui, viewer));
                console::show(ui, viewer);
            }
        }
        viewer.point_at(ui, self.tab.focus(), body.expand2(vec2(6.0, 2.0)));
    }
}

fn promises(ui: &mut Ui, viewer: &mut Viewer) {
    match viewer.at.promises().len() {
        0 => _ = faint(ui, viewer.theme, tr!(viewer.lang, "no-promises")),
        count if count > MOST_PROMISES => {
            _ = faint(
                ui,
                viewer.theme,
                tr!(viewer.lang, "more", count = crate::text::grouped((count - MOST_PROMISES) as u64)),
            )
        }
        _ => {}
    }
    let canvas = Canvas::new(ui.available_rect_before_wrap().shrink(2.0), 1.0);
    let (graph, height) = scene::promise_graph(viewer.at, canvas.area, viewer.view, MOST_PROMISES);
    ui.allocate_exact_size(vec2(canvas.area.w, height), Sense::hover());
    stage::interactive(ui, viewer, canvas, &graph, "graph");
    if height > 0.0 {
        faint(ui, viewer.theme, tr!(viewer.lang, "graph-legend"));
    }
}
