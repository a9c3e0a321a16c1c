//! The rules, and how well the learner knows each.

use eframe::egui::{Align, Label, Layout, Role, Sense, Stroke, Ui, WidgetInfo, vec2};

use super::{Shelf, grid, panel};
use crate::app::Viewer;
use crate::app::command::Command;
use crate::app::lessons::Practice;
use crate::app::paint::color;
use crate::app::widgets::{faint, text};
use crate::lesson::{self, Standing};
use crate::scene::{Color, Font, Theme};
use crate::text::slug;
use crate::tr;
use crate::trace::{Rule, Work};

pub fn tally(shelf: Shelf) -> [usize; 2] {
    let is_mastered = |rule: &&Rule| shelf.workspace.progress.mastery.standing(**rule) == Standing::Mastered;
    [Rule::ALL.iter().filter(is_mastered).count(), Rule::ALL.len()]
}

fn hue(standing: Standing, theme: &Theme) -> Color {
    match standing {
        Standing::Untried => theme.faint,
        Standing::Revisit => theme.hue(Work::Task),
        Standing::Learning => theme.hue(Work::Script),
        Standing::Mastered => theme.hue(Work::Frame),
    }
}

/// A dot for each right answer in a row. Returns the standing in words, and its colour.
fn dots(ui: &mut Ui, viewer: &Viewer, shelf: Shelf, rule: Rule) -> (String, Color) {
    let mastery = &shelf.workspace.progress.mastery;
    let (standing, (streak, needed)) = (mastery.standing(rule), mastery.streak(rule));
    let (name, hue) = (tr!(viewer.lang, &format!("standing-{}", slug(standing))), hue(standing, viewer.theme));
    let (place, response) = ui.allocate_exact_size(vec2(11.0 * needed as f32, 18.0), Sense::hover());
    response
        .on_hover_text(&name)
        .widget_info(|| WidgetInfo::labeled(Role::Image, true, format!("{}: {name}", viewer.lang.rule_name(rule))));
    for dot in 0..needed {
        let fill = if dot < streak { hue } else { Color::NONE };
        ui.painter().circle(
            place.left_center() + vec2(5.0 + 11.0 * dot as f32, 0.0),
            3.5,
            color(fill),
            Stroke::new(1.2, color(hue)),
        );
    }
    (name, hue)
}

pub fn chip(ui: &mut Ui, viewer: &Viewer, shelf: Shelf, rule: Rule) {
    ui.spacing_mut().interact_size.y = 18.0;
    ui.horizontal(|ui| {
        let (_, hue) = dots(ui, viewer, shelf, rule);
        ui.add(Label::new(text(viewer.lang.rule_name(rule), Font::Regular, 12.5, hue)).truncate());
    });
}

pub fn show(ui: &mut Ui, viewer: &mut Viewer, shelf: Shelf) {
    let (lang, theme, drilled) = (viewer.lang, viewer.theme, lesson::drilled_rules());
    ui.horizontal(|ui| {
        faint(ui, theme, tr!(lang, "mastery-is"));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| viewer.button(ui, Command::ExportRules));
    });
    let mut rules = Rule::ALL;
    rules.sort_by_key(|rule| shelf.workspace.progress.mastery.standing(*rule) != Standing::Revisit);
    grid(ui, &rules, |ui, rule| {
        panel(ui, theme, |ui| {
            ui.set_min_height(112.0);
            ui.horizontal(|ui| {
                let (standing, hue) = dots(ui, viewer, shelf, *rule);
                ui.label(text(standing, Font::Regular, 13.0, hue));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    ui.spacing_mut().item_spacing.x = 14.0;
                    if drilled.contains(rule) {
                        viewer.link_to(ui, tr!(lang, "practise-it"), Command::Practise(Practice::OneRule(*rule)));
                    }
                    if let Some((file, _)) = lesson::teacher_of(*rule) {
                        viewer.link_to(ui, tr!(lang, "open-its-lesson"), Command::OpenLesson(file.path.clone()));
                    }
                });
            });
            ui.add(Label::new(text(lang.rule_name(*rule), Font::Bold, 15.0, theme.text)).wrap());
            ui.add(Label::new(text(lang.rule_gist(*rule), Font::Regular, 14.0, theme.secondary)).wrap());
        })
    });
}
