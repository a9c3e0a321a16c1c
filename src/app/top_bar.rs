//! The bar across the top, and the message under it.

use eframe::egui::{Align, Label, Layout, Sense, Stroke, Ui, vec2};

use super::Viewer;
use super::command::Command;
use super::files::Purpose;
use super::lessons::Course;
use super::paint::color;
use super::store::{Mode, Settings, ThemeChoice, Workspace};
use super::style::BODY;
use super::widgets::{choice, choices, link, section, text};
use crate::program::Host;
use crate::scene::{Color, Font, Part};
use crate::text::slug;
use crate::tr;

pub fn show(ui: &mut Ui, viewer: &mut Viewer, workspace: &mut Workspace, course: &Course) {
    let (lang, theme, mode) = (viewer.lang, viewer.theme, workspace.settings.mode);
    let is_roomy = ui.available_width() > 980.0;
    ui.horizontal_centered(|ui| {
        let (logo, _) = ui.allocate_exact_size(vec2(20.0, 20.0), Sense::hover());
        ui.painter().circle_stroke(logo.center(), 7.5, Stroke::new(2.5, color(theme.accent)));
        if is_roomy {
            ui.label(text("Loopscope", Font::Bold, 15.5, theme.text));
            ui.add_space(8.0);
        }
        // Pressed again, Lessons shows the whole course.
        let lessons = if mode == Mode::Lessons { Command::Course } else { Command::SetMode(Mode::Lessons) };
        viewer.on_click(choice(ui, theme, tr!(lang, "mode-lessons"), mode == Mode::Lessons), lessons);
        viewer.on_click(
            choice(ui, theme, tr!(lang, "mode-playground"), mode == Mode::Playground),
            Command::SetMode(Mode::Playground),
        );
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.menu_button(tr!(lang, "menu-view"), |ui| view_menu(ui, viewer, &mut workspace.settings));
            ui.menu_button(tr!(lang, "menu-file"), |ui| file_menu(ui, viewer, &workspace.settings));
            viewer.button(ui, Command::SwitchLanguage);
            if is_roomy {
                viewer.button(ui, Command::Export);
                viewer.button(ui, Command::Present);
            }
            ui.add_space(10.0);
            for host in [Host::Node, Host::Browser] {
                let button =
                    choice(ui, theme, tr!(lang, &format!("host-name-{}", slug(host))), viewer.trace.host == host);
                viewer.on_click(button, Command::SetHost(host));
            }
            if let Some(lesson) = course.lesson().filter(|_| mode == Mode::Lessons) {
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add_space(10.0);
                    let path = [lesson.chapter.get(lang), lesson.title.get(lang)]
                        .into_iter()
                        .filter(|part| !part.is_empty())
                        .collect::<Vec<_>>();
                    let trail = Label::new(text(path.join("  ›  "), Font::Regular, BODY, theme.secondary))
                        .truncate()
                        .sense(Sense::click());
                    viewer.on_click(ui.add(trail), Command::Course);
                });
            }
        });
    });
}

fn file_menu(ui: &mut Ui, viewer: &mut Viewer, settings: &Settings) {
    let groups = [
        vec![Command::NewSnippet, Command::Open, Command::OpenFolder, Command::Save, Command::SaveAs],
        vec![Command::Export, Command::ExportAgain, Command::CopyImage],
        vec![Command::Setup, Command::Compare, Command::WriteLesson],
    ];
    for group in groups {
        group.into_iter().for_each(|command| viewer.menu_item(ui, command));
        ui.separator();
    }
    ui.add_enabled_ui(viewer.can_undo, |ui| viewer.menu_item(ui, Command::Undo));
    ui.separator();
    section(ui, viewer.theme, tr!(viewer.lang, "recent-files"));
    for path in &settings.recent_files {
        let button =
            ui.button(path.file_name().unwrap_or_default().to_string_lossy()).on_hover_text(path.display().to_string());
        viewer.on_click(button, Command::UsePath(Purpose::Open, path.clone()));
    }
}

fn view_menu(ui: &mut Ui, viewer: &mut Viewer, settings: &mut Settings) {
    let lang = viewer.lang;
    ui.horizontal(|ui| {
        let themes = [ThemeChoice::System, ThemeChoice::Dark, ThemeChoice::Light];
        choices(ui, viewer.theme, &mut settings.theme, &themes, |theme| tr!(lang, &format!("theme-{}", slug(theme))));
    });
    [Command::ZoomIn, Command::ZoomOut, Command::ZoomReset]
        .into_iter()
        .for_each(|command| viewer.menu_item(ui, command));
    ui.separator();
    ui.checkbox(&mut settings.reduced_motion, tr!(lang, "reduced-motion"));
    viewer.on_click(
        ui.checkbox(&mut settings.predict_first.clone(), Command::TogglePrediction.label(lang)),
        Command::TogglePrediction,
    );
    ui.menu_button(tr!(lang, "diagram-parts"), |ui| {
        for part in Part::ALL.into_iter().filter(|part| part.exists_in(viewer.trace.host)) {
            let mut is_shown = !settings.hidden_parts.contains(&part);
            if ui.checkbox(&mut is_shown, part.name(viewer.trace.host, lang)).changed() {
                settings.hidden_parts.retain(|hidden| *hidden != part);
                settings.hidden_parts.extend((!is_shown).then_some(part));
            }
        }
    });
    ui.separator();
    [Command::Present, Command::Course, Command::Shortcuts]
        .into_iter()
        .for_each(|command| viewer.menu_item(ui, command));
}

/// Stays until it is dismissed or replaced.
pub struct Message {
    pub text: String,
    pub offer: Option<Command>,
    /// Good news also goes when a presentation starts.
    pub is_passing: bool,
}

impl Message {
    pub fn passing(text: String) -> Self {
        Self { text, offer: None, is_passing: true }
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self { text, offer: None, is_passing: false }
    }
}

pub fn message(ui: &mut Ui, viewer: &mut Viewer, message: &Message) {
    bar(ui, viewer, &message.text, viewer.theme.text, [Command::Dismiss].into_iter().chain(message.offer.clone()));
}

/// Stays for as long as the work cannot be stored.
pub fn unsaved(ui: &mut Ui, viewer: &mut Viewer, cause: &str) {
    bar(ui, viewer, &tr!(viewer.lang, "not-stored", cause = cause), viewer.theme.error, [Command::SaveAs]);
}

/// `commands` run from the right.
fn bar(ui: &mut Ui, viewer: &mut Viewer, words: &str, ink: Color, commands: impl IntoIterator<Item = Command>) {
    ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
        ui.spacing_mut().item_spacing.x = 18.0;
        for command in commands {
            let ink = if command == Command::Dismiss {
                viewer.theme.secondary
            } else {
                viewer.theme.hue(crate::trace::Work::Script)
            };
            viewer.on_click(link(ui, text(command.label(viewer.lang), Font::Bold, BODY, ink)), command);
        }
        ui.with_layout(Layout::top_down(Align::Min), |ui| {
            ui.add(Label::new(text(words, Font::Regular, BODY, ink)).wrap())
        });
    });
}
