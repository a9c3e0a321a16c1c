//! The bar across the top.

use eframe::egui::text::LayoutJob;
use eframe::egui::{Align, Button, Color32, Frame, Label, Layout, Popup, Sense, Stroke, Ui, vec2};

use super::command::Command;
use super::icons::Icon;
use super::lessons::Course;
use super::paint::color;
use super::store::{Mode, Workspace};
use super::style::{self, BODY};
use super::widgets::{named, quiet, text};
use super::{Viewer, menu, snippets};
use crate::program::Host;
use crate::scene::{Font, TextStyle};
use crate::text::slug;
use crate::tr;

pub fn show(ui: &mut Ui, viewer: &mut Viewer, workspace: &mut Workspace, course: &Course) {
    let (lang, theme) = (viewer.lang, viewer.theme);
    ui.horizontal_centered(|ui| {
        let (logo, _) = ui.allocate_exact_size(vec2(22.0, 22.0), Sense::hover());
        ui.painter().circle_stroke(logo.center(), 8.0, Stroke::new(2.5, color(theme.accent)));
        ui.painter().circle_filled(logo.center() + vec2(6.0, -5.5), 3.2, color(theme.text));
        ui.label(text("Loopscope", Font::Bold, 16.0, theme.text));
        ui.add_space(6.0);
        modes(ui, viewer);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let button = named(quiet(ui, theme, Some(Icon::Menu), "", false), tr!(lang, "menu"));
            Popup::menu(&button).show(|ui| menu::show(ui, viewer, &mut workspace.settings));
            viewer.quiet_button(ui, None, Command::SwitchLanguage);
            viewer.quiet_button(ui, Some(Icon::Export), Command::Export);
            viewer.quiet_button(ui, Some(Icon::Present), Command::Present);
            if viewer.is_lesson && course.homework().is_some() {
                viewer.button(ui, Command::HomeworkSummary);
            } else if let Some(path) = course.way_back_to_homework(workspace) {
                viewer.on_click(ui.button(tr!(lang, "back-to-homework")), Command::OpenLesson(path));
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add_space(6.0);
                if viewer.is_lesson {
                    trail(ui, viewer, course);
                } else {
                    snippets::picker(ui, viewer, workspace);
                    hosts(ui, viewer);
                }
            });
        });
    });
}

/// While presenting. `next_up` names what follows in the running order.
pub fn slim(ui: &mut Ui, viewer: &mut Viewer, workspace: &Workspace, course: &Course, next_up: Option<String>) {
    let (lang, theme) = (viewer.lang, viewer.theme);
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        viewer.icon_button(ui, Icon::Close, tr!(lang, "stop-presenting"), Command::Present);
        let next =
            next_up.map(|name| (tr!(lang, "next-up", name = crate::trace::snippet(&name, 30)), Command::NextItem));
        let others =
            [Command::Blank, Command::Spotlight, Command::RunningOrder].map(|command| (command.label(lang), command));
        for (label, command) in others.into_iter().chain(next) {
            let keys = command.shortcut(ui.ctx()).unwrap_or_default();
            let button = Button::new((
                text(keys, Font::Bold, 12.5, theme.secondary),
                text(&label, Font::Regular, 12.5, theme.faint),
            ));
            viewer.on_click(named(ui.add(button.frame_when_inactive(false).gap(6.0)), label), command);
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| match viewer.is_lesson {
            true => trail(ui, viewer, course),
            false => {
                _ = ui.add(Label::new(text(&workspace.snippet().program.name, Font::Bold, BODY, theme.text)).truncate())
            }
        });
    });
}

fn modes(ui: &mut Ui, viewer: &mut Viewer) {
    // Pressed again, Course shows all the lessons.
    let course = if viewer.is_lesson { Command::Course } else { Command::SetMode(Mode::Lessons) };
    let modes = [
        ("mode-lessons", viewer.is_lesson, course),
        ("mode-playground", !viewer.is_lesson, Command::SetMode(Mode::Playground)),
    ];
    let theme = viewer.theme;
    ui.allocate_ui(vec2(0.0, 31.0), |ui| {
        Frame::NONE.fill(color(theme.raised)).corner_radius(8).inner_margin(2).show(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for (key, is_chosen, command) in modes {
                let (font, ink) = if is_chosen { (Font::Bold, theme.on_accent) } else { (Font::Regular, theme.text) };
                let width = TextStyle::new(Font::Bold, BODY, ink).width(&tr!(viewer.lang, key)) + 28.0;
                let button = Button::new(text(tr!(viewer.lang, key), font, BODY, ink));
                let button = button.fill(if is_chosen { color(theme.accent) } else { Color32::TRANSPARENT });
                viewer.on_click(ui.add_sized([width, 27.0], button), command);
            }
        });
    });
}

fn trail(ui: &mut Ui, viewer: &mut Viewer, course: &Course) {
    let (Some(lesson), theme, mut job) = (course.lesson(), viewer.theme, LayoutJob::default()) else { return };
    let homework = course.homework().map(|homework| homework.title.as_str());
    let chapter = homework.or(Some(lesson.chapter.get(viewer.lang))).filter(|chapter| !chapter.is_empty());
    let parts = chapter.map(|chapter| (format!("{chapter}  ›  "), Font::Regular, theme.faint));
    for (words, font, ink) in parts.into_iter().chain([(lesson.title.get(viewer.lang).into(), Font::Bold, theme.text)])
    {
        let style = TextStyle::new(font, BODY, ink);
        job.append(&style.printable(&words), 0.0, style::format(style, 18.0));
    }
    let trail = ui.add(Label::new(job).truncate().sense(Sense::click()));
    viewer.on_click(trail.on_hover_cursor(eframe::egui::CursorIcon::PointingHand), Command::Course);
}

fn hosts(ui: &mut Ui, viewer: &mut Viewer) {
    let name = |host: Host| tr!(viewer.lang, &format!("host-name-{}", slug(host)));
    let (names, current) = ([Host::Browser, Host::Node].map(|host| (host, name(host))), viewer.trace.host);
    let button = quiet(ui, viewer.theme, Some(Icon::Down), &name(current), false);
    Popup::menu(&named(button, tr!(viewer.lang, "runs-in", host = name(current)))).show(|ui| {
        for (host, name) in names {
            viewer.on_click(ui.selectable_label(host == current, name), Command::SetHost(host));
        }
    });
}
