//! The course overview: a map of its chapters, its rules, its puzzles and its glossary, with a search over them.

mod map;
mod puzzles;
mod rules;
mod search;

use eframe::egui::{self, Align, Button, Frame, Layout, Rect, ScrollArea, Sense, TextEdit, Ui, vec2};

use crate::app::Viewer;
use crate::app::command::Command;
use crate::app::lessons::Course;
use crate::app::paint::color;
use crate::app::store::{Mode, Workspace};
use crate::app::style::BODY;
use crate::app::widgets::{choice, named, tab, text};
use crate::lesson::{Lesson, LessonFile, glossary};
use crate::scene::{Color, Font, Theme};
use crate::tr;
use crate::trace::Work;

const LEAST_COLUMN: f32 = 330.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum List {
    #[default]
    Lessons,
    Rules,
    Practice,
    Glossary,
}

#[derive(Default)]
pub struct Overview {
    list: List,
    query: String,
    /// The glossary's entry to show first.
    term: Option<String>,
}

type Listed<'l> = (&'l LessonFile, &'l Lesson);

/// What each list draws from.
#[derive(Clone, Copy)]
struct Shelf<'s> {
    course: &'s Course,
    workspace: &'s Workspace,
}

impl Overview {
    pub fn of_practice() -> Self {
        Self { list: List::Practice, ..Self::default() }
    }

    pub fn at_term(term: &str) -> Self {
        Self { list: List::Glossary, query: String::new(), term: Some(term.into()) }
    }

    /// Returns whether something was chosen.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        viewer: &mut Viewer,
        workspace: &Workspace,
        course: &Course,
        height: f32,
    ) -> bool {
        let (lang, theme, asked, shelf) =
            (viewer.lang, viewer.theme, viewer.commands.len(), Shelf { course, workspace });
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 18.0;
            let [lessons, puzzles] = [false, true].map(|is_practice| shelf.tally(&shelf.listed(is_practice)));
            for (list, key, [done, all]) in [
                (List::Lessons, "list-lessons", lessons),
                (List::Rules, "list-rules", rules::tally(shelf)),
                (List::Practice, "list-practice", puzzles),
                (List::Glossary, "list-glossary", [0; 2]),
            ] {
                if tab(ui, theme, tr!(lang, key, done = done, all = all), self.list == list && self.query.is_empty())
                    .clicked()
                {
                    (self.list, self.query) = (list, String::new());
                }
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                viewer.on_click(choice(ui, theme, tr!(lang, "continue"), true), Command::SetMode(Mode::Lessons));
                let field = TextEdit::singleline(&mut self.query).hint_text(tr!(lang, "search")).desired_width(200.0);
                named(ui.add(field), tr!(lang, "search"));
            });
        });
        ui.add_space(6.0);
        let query = self.query.trim().to_lowercase();
        let area = ScrollArea::vertical().id_salt((self.list as u8, &query)).auto_shrink(false);
        area.max_height(height - 46.0).min_scrolled_height(height - 46.0).show(ui, |ui| match self.list {
            _ if !query.is_empty() => search::results(ui, viewer, shelf, &query),
            List::Lessons => map::show(ui, viewer, shelf),
            List::Rules => rules::show(ui, viewer, shelf),
            List::Practice => puzzles::show(ui, viewer, shelf),
            List::Glossary => search::terms(ui, viewer, glossary().iter().collect(), self.term.as_ref()),
        });
        viewer.commands.len() > asked
    }
}

impl<'s> Shelf<'s> {
    fn listed(self, is_practice: bool) -> Vec<Listed<'s>> {
        self.course
            .readable()
            .filter(|(file, lesson)| lesson.practice == is_practice && file.homework.is_none())
            .collect()
    }

    /// How many are solved, and how many there are.
    fn tally(self, listed: &[Listed]) -> [usize; 2] {
        [listed.iter().filter(|(file, _)| self.workspace.has_finished(file)).count(), listed.len()]
    }

    /// `tag` stands at its right end.
    fn row(self, ui: &mut Ui, viewer: &mut Viewer, (file, lesson): Listed, tag: (String, Color)) {
        let (lang, theme) = (viewer.lang, viewer.theme);
        let is_begun = self.workspace.progress.pages.get(&file.key()).is_some_and(|page| *page > 0);
        let (mark, ink) = match (self.workspace.has_finished(file), is_begun) {
            (true, _) => ("✓", theme.hue(Work::Frame)),
            (_, true) => ("●", theme.hue(Work::Task)),
            _ => ("○", theme.faint),
        };
        let parts = (
            text(mark, Font::Bold, BODY, ink),
            egui::AtomExt::atom_shrink(text(lesson.title.get(lang), Font::Regular, BODY, theme.text), true),
            egui::Atom::grow(),
            text(tag.0, Font::Regular, 12.5, tag.1),
        );
        let button = Button::selectable(self.course.is_open(file), parts).gap(8.0).truncate();
        let button = named(ui.add(button.min_size(vec2(ui.available_width(), 26.0))), lesson.title.get(lang));
        let button = button.on_hover_ui(|ui| {
            ui.label(lesson.goal.plain(lang));
            let is_needed = |other: &Lesson| other.introduces.iter().any(|term| lesson.needs.contains(term));
            let skipped =
                self.course.readable().filter(|(file, other)| is_needed(other) && !self.workspace.has_finished(file));
            for (_, earlier) in skipped {
                ui.colored_label(color(theme.hue(Work::Task)), tr!(lang, "builds-on", title = earlier.title.get(lang)));
            }
        });
        viewer.on_click(button, Command::OpenLesson(file.path.clone()));
    }
}

/// Lays groups out in rows of as many as fit.
fn grid<T>(ui: &mut Ui, groups: &[T], mut show: impl FnMut(&mut Ui, &T)) {
    let columns = ((ui.available_width() / LEAST_COLUMN) as usize).max(1);
    for row in groups.chunks(columns) {
        ui.columns(columns, |cells| {
            cells.iter_mut().zip(row).for_each(|(ui, group)| _ = ui.vertical(|ui| show(ui, group)))
        });
        ui.add_space(2.0);
    }
}

fn panel(ui: &mut Ui, theme: &Theme, contents: impl FnOnce(&mut Ui)) {
    Frame::NONE.fill(color(theme.canvas)).stroke((1.0, color(theme.border))).corner_radius(10).inner_margin(12).show(
        ui,
        |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = 2.0;
            contents(ui);
        },
    );
}

/// A title, a count, and a bar that fills.
fn heading(ui: &mut Ui, theme: &Theme, title: &str, [done, all]: [usize; 2]) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.label(text(format!("{done}/{all}"), Font::Regular, 13.0, theme.faint));
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(egui::Label::new(text(title, Font::Bold, 15.5, theme.text)).truncate())
            });
        })
    });
    let (place, _) = ui.allocate_exact_size(vec2(ui.available_width(), 10.0), Sense::hover());
    let bar = |share: f32| Rect::from_min_size(place.min, vec2(place.width() * share, 4.0));
    ui.painter().rect_filled(bar(1.0), 2.0, color(theme.track));
    ui.painter().rect_filled(bar(done as f32 / all.max(1) as f32), 2.0, color(theme.hue(Work::Frame)));
}
