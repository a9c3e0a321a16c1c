//! The course overview, with progress, search and the glossary.

use eframe::egui::{self, Button, Label, ScrollArea, TextEdit, Ui};

use crate::app::Viewer;
use crate::app::command::Command;
use crate::app::lessons::{Course, markdown};
use crate::app::store::{Mode, Workspace};
use crate::app::style::BODY;
use crate::app::widgets::{card, choice, faint, named, section, tab, text};
use crate::lesson::{LessonFile, Term, glossary};
use crate::scene::Font;
use crate::text::Lang;
use crate::tr;

#[derive(Clone, Copy, Default, PartialEq)]
enum List {
    #[default]
    Lessons,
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

impl Overview {
    pub fn of_practice() -> Self {
        Self { list: List::Practice, ..Self::default() }
    }

    pub fn at_term(term: &str) -> Self {
        Self { list: List::Glossary, query: String::new(), term: Some(term.into()) }
    }

    /// Returns whether a lesson was chosen.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        viewer: &mut Viewer,
        workspace: &Workspace,
        course: &Course,
        height: f32,
    ) -> bool {
        let (lang, theme, asked) = (viewer.lang, viewer.theme, viewer.commands.len());
        let is_practice = |file: &LessonFile| file.lesson.as_ref().is_ok_and(|lesson| lesson.practice);
        let is_finished = |file: &&LessonFile| workspace.has_finished(file);
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 16.0;
            for (list, key) in
                [(List::Lessons, "list-lessons"), (List::Practice, "list-practice"), (List::Glossary, "list-glossary")]
            {
                let files = || course.files().filter(|file| is_practice(file) == (list == List::Practice));
                if tab(
                    ui,
                    theme,
                    tr!(lang, key, done = files().filter(is_finished).count(), all = files().count()),
                    self.list == list,
                )
                .clicked()
                {
                    self.list = list;
                }
            }
            named(
                ui.add(TextEdit::singleline(&mut self.query).hint_text(tr!(lang, "search")).desired_width(200.0)),
                tr!(lang, "search"),
            );
            viewer.on_click(choice(ui, theme, tr!(lang, "continue"), true), Command::SetMode(Mode::Lessons));
        });
        let query = self.query.trim().to_lowercase();
        let mut terms: Vec<&Term> = glossary()
            .iter()
            .filter(|term| if query.is_empty() { self.list == List::Glossary } else { term.is_called(&query) })
            .collect();
        terms.sort_by_key(|term| Some(&term.id) != self.term.as_ref());
        // A search for another name of a term finds the lessons that use ours.
        let names: Vec<String> = terms
            .iter()
            .flat_map(|term| Lang::ALL.map(|lang| term.term.get(lang).to_lowercase()))
            .chain([query.clone()])
            .collect();
        let is_listed = |file: &&LessonFile| match &file.lesson {
            _ if query.is_empty() => self.list != List::Glossary && is_practice(file) == (self.list == List::Practice),
            Ok(lesson) => lesson.title.contains(&query) || names.iter().any(|name| lesson.mentions(lang, name)),
            Err(_) => false,
        };
        let mut files: Vec<&LessonFile> = course.files().filter(is_listed).collect();
        if !query.is_empty() {
            files.sort_by_key(|file| !file.lesson.as_ref().is_ok_and(|lesson| lesson.title.contains(&query)));
        }
        if !query.is_empty()
            && ui.input(|input| input.key_pressed(egui::Key::Enter))
            && ui.memory(|memory| memory.focused().is_none())
        {
            viewer.commands.extend(files.first().map(|file| Command::OpenLesson(file.path.clone())));
        }
        ScrollArea::vertical()
            .id_salt((self.list as u8, &query))
            .max_height(height - 40.0)
            .min_scrolled_height(height - 40.0)
            .auto_shrink(false)
            .show(ui, |ui| {
                for term in &terms {
                    card(
                        ui,
                        theme,
                        if Some(&term.id) == self.term.as_ref() { theme.highlight } else { theme.border },
                        |ui| {
                            ui.label(text(term.term.get(lang), Font::Bold, 15.0, theme.text));
                            markdown(ui, viewer, term.text.get(lang), BODY);
                            faint(
                                ui,
                                theme,
                                [term.term.get(lang.other())]
                                    .into_iter()
                                    .chain(term.aliases.iter().map(String::as_str))
                                    .collect::<Vec<_>>()
                                    .join(" · "),
                            );
                        },
                    );
                }
                let chapter = |file: &LessonFile| {
                    file.lesson.as_ref().map_or(String::new(), |lesson| lesson.chapter.get(lang).into())
                };
                for group in files.chunk_by(|a, b| chapter(a) == chapter(b)) {
                    ui.add_space(8.0);
                    section(ui, theme, chapter(group[0]));
                    group.iter().for_each(|file| row(ui, viewer, file, is_finished(file), course.is_open(file)));
                }
                if terms.is_empty() && files.is_empty() {
                    faint(ui, theme, tr!(lang, "nothing-found"));
                }
            });
        viewer.commands.len() > asked
    }
}

fn row(ui: &mut Ui, viewer: &mut Viewer, file: &LessonFile, is_finished: bool, is_open: bool) {
    let (lang, theme) = (viewer.lang, viewer.theme);
    let lesson = match &file.lesson {
        Ok(lesson) => lesson,
        Err(fault) => {
            ui.add(
                Label::new(text(
                    fault.describe(&file.path.display().to_string(), lang),
                    Font::Regular,
                    13.0,
                    theme.error,
                ))
                .wrap(),
            );
            return;
        }
    };
    let (mark, ink) = if is_finished { ("✓", theme.hue(crate::trace::Work::Frame)) } else { ("○", theme.faint) };
    let parts = (
        text(mark, Font::Bold, BODY, ink),
        text(lesson.title.get(lang), Font::Bold, BODY, theme.text),
        text(lesson.goal.plain(lang), Font::Regular, 13.0, theme.secondary),
        egui::Atom::grow(),
    );
    let button =
        Button::selectable(is_open, parts).gap(10.0).truncate().min_size(egui::vec2(ui.available_width(), 28.0));
    viewer.on_click(named(ui.add(button), lesson.title.get(lang)), Command::OpenLesson(file.path.clone()));
}
