//! The lesson's page, above the editor.

use eframe::egui::{self, Align, Layout, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};

use super::{Course, markdown, quiz};
use crate::app::Viewer;
use crate::app::command::Command;
use crate::app::paint::color;
use crate::app::style::{BODY, SMALL};
use crate::app::widgets::{card, choice, faint, text};
use crate::scene::Font;
use crate::tr;
use crate::trace::Work;

/// Keeps the buttons in one place from page to page, unless a page is long.
const LEAST_TEXT_HEIGHT: f32 = 112.0;

pub fn page(ui: &mut Ui, viewer: &mut Viewer, course: &mut Course, most_height: f32) {
    let (lang, theme) = (viewer.lang, viewer.theme);
    let (Ok(lesson), number) = (&course.file.lesson, course.page) else { return };
    let Some(page) = lesson.pages.get(number) else { return };
    ScrollArea::vertical().id_salt(("page", &course.file.path, number)).max_height(most_height - 50.0).show(ui, |ui| {
        ui.set_min_height(LEAST_TEXT_HEIGHT);
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            ui.label(text(
                tr!(lang, "page-of", page = number + 1, pages = lesson.pages.len()),
                Font::Regular,
                SMALL,
                theme.faint,
            ));
            ui.with_layout(Layout::top_down(Align::Min), |ui| {
                ui.add(egui::Label::new(text(page.title.get(lang), Font::Bold, 17.0, theme.text)).wrap())
            });
        });
        markdown(ui, page.text.get(lang), BODY, theme);
        if let Some(myth) = &page.myth {
            card(ui, theme, theme.border, |ui| {
                ui.label(text(tr!(lang, "myth"), Font::Bold, SMALL, theme.hue(Work::Task)));
                markdown(ui, myth.get(lang), 13.0, theme);
            });
        }
        if let Some(attempt) = &mut course.attempt {
            quiz::show(ui, viewer, attempt);
        }
    });
    let (pages, is_last) = (lesson.pages.len(), number + 1 == lesson.pages.len());
    if course.is_changed() {
        ui.horizontal_wrapped(|ui| {
            faint(ui, theme, tr!(lang, "lesson-edited"));
            viewer.on_click(
                crate::app::widgets::link(
                    ui,
                    text(Command::ResetLesson.label(lang), Font::Bold, SMALL, theme.hue(Work::Script)),
                ),
                Command::ResetLesson,
            );
        });
    }
    ui.horizontal(|ui| {
        ui.add_enabled_ui(number > 0, |ui| viewer.button(ui, Command::PreviousPage));
        let label = tr!(
            lang,
            if is_last && lesson.practice {
                "next-puzzle"
            } else if is_last {
                "next-lesson"
            } else if viewer.is_secret {
                "skip"
            } else {
                "do-next-page"
            }
        );
        let next = if is_last && course.next_lesson().is_none() { Command::Course } else { Command::NextPage };
        viewer.on_click(choice(ui, theme, label, !viewer.is_secret), next);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            let width = (ui.available_width() / pages as f32).min(14.0);
            for index in (0..pages).rev() {
                let (rect, response) = ui.allocate_exact_size(vec2(width, 20.0), Sense::CLICK);
                response
                    .widget_info(|| WidgetInfo::labeled(Role::Button, true, tr!(lang, "go-to-page", page = index + 1)));
                ui.painter().circle_filled(
                    rect.center(),
                    (width * 0.3).min(3.5),
                    color(if index <= number { theme.accent } else { theme.border }),
                );
                viewer.on_click(response, Command::GoToPage(index));
            }
        });
    });
}

/// Predict-first mode, in the playground.
pub fn prediction(ui: &mut Ui, viewer: &mut Viewer, course: &mut Course) {
    if let Some(attempt) = &mut course.attempt {
        quiz::show(ui, viewer, attempt);
    }
}
