//! Writing a lesson about the playground's program, page by page at the playhead.

use eframe::egui::{self, TextEdit, Ui};

use crate::app::Viewer;
use crate::app::command::Command;
use crate::app::removals::Removal;
use crate::app::store::Snippet;
use crate::app::widgets::{card, choice, faint, membership, named, section};
use crate::lesson::{Claim, Focus, Lesson, Moment, Page, Question, Text, page_steps};
use crate::scene::Part;
use crate::text::slug;
use crate::tr;

pub fn author(ui: &mut Ui, viewer: &mut Viewer, snippet: &mut Snippet) {
    let (lang, theme) = (viewer.lang, viewer.theme);
    let Some(lesson) = &mut snippet.lesson else { return };
    section(ui, theme, tr!(lang, "author-heading"));
    field(ui, viewer, &mut lesson.title, "author-title", false);
    field(ui, viewer, &mut lesson.goal, "author-goal", false);
    let (steps, mut removed) = (page_steps(lesson, viewer.trace), None);
    for (index, (page, step)) in lesson.pages.iter_mut().zip(&steps).enumerate() {
        card(ui, theme, if *step == Some(viewer.at.index) { theme.accent } else { theme.border }, |ui| {
            ui.horizontal(|ui| {
                match step {
                    Some(step) => viewer.on_click(
                        ui.button(tr!(lang, "author-page", page = index + 1, step = *step)),
                        Command::Seek(*step),
                    ),
                    None => _ = ui.colored_label(ui.visuals().error_fg_color, tr!(lang, "author-lost")),
                }
                ui.menu_button(tr!(lang, "author-options"), |ui| options(ui, viewer, page));
                removed = removed.or(ui.button(tr!(lang, "remove")).clicked().then_some(index));
            });
            field(ui, viewer, &mut page.title, "author-page-title", false);
            field(ui, viewer, &mut page.text, "author-page-text", true);
        });
    }
    if let Some(index) = removed {
        let moments = lesson.pages.iter().map(|page| page.at.clone()).collect();
        viewer.commands.push(Command::Removed(Box::new(Removal::Page(
            index,
            lesson.pages.remove(index).into(),
            moments,
        ))));
        rename_moments(
            lesson,
            steps.iter().enumerate().filter(|(other, _)| *other != index).map(|(_, step)| *step),
            viewer,
        );
    }
    let is_empty = lesson.pages.is_empty();
    ui.horizontal_wrapped(|ui| {
        if choice(ui, theme, tr!(lang, "author-add"), true).clicked() {
            add_page(lesson, steps, viewer);
        }
        ui.add_enabled_ui(!is_empty, |ui| viewer.button(ui, Command::SaveLesson));
    });
    if is_empty {
        faint(ui, theme, tr!(lang, "author-hint"));
        if ui.button(tr!(lang, "author-stop")).clicked() {
            viewer
                .commands
                .extend(snippet.lesson.take().map(|lesson| Command::Removed(Removal::Lesson(lesson.into()).into())));
        }
    }
}

/// Edits the text in the window's language.
fn field(ui: &mut Ui, viewer: &Viewer, text: &mut Text, key: &str, is_long: bool) {
    let (name, other) = (tr!(viewer.lang, key), text.exact(viewer.lang.other()).to_owned());
    let hint = if other.is_empty() { name.clone() } else { tr!(viewer.lang, "author-translate", text = other) };
    let text = text.edit(viewer.lang);
    let edit = if is_long { TextEdit::multiline(text).desired_rows(2) } else { TextEdit::singleline(text) };
    named(ui.add(edit.hint_text(hint).desired_width(f32::INFINITY)), name);
}

fn options(ui: &mut Ui, viewer: &Viewer, page: &mut Page) {
    let (lang, trace) = (viewer.lang, viewer.trace);
    let next_queued =
        Moment::Queued("*".into()).find(trace, viewer.at.index).map(|step| Moment::naming(trace, step - 1, step));
    let which_queue =
        if let Some(Moment::Queued(name)) = next_queued { Some(Question::WhichQueue(name)) } else { None };
    ui.radio_value(&mut page.question, None, tr!(lang, "question-none"));
    for question in [Question::OrderOutput, Question::WhatRunsNext].into_iter().chain(which_queue) {
        let label = tr!(lang, &format!("question-{}", slug(&question)));
        ui.radio_value(&mut page.question, Some(question), label);
    }
    ui.add(egui::Separator::default());
    for focus in
        [Focus::Stack, Focus::Heap, Focus::Promises, Focus::WebApis, Focus::Microtasks, Focus::Tasks, Focus::Loop]
    {
        let name = focus.part().map(|part: Part| part.name(trace.host, lang)).unwrap_or_default();
        membership(ui, &mut page.highlight, focus, tr!(lang, "author-point", name = name));
    }
}

/// Puts a page at the playhead, with claims that keep it true when the code changes.
fn add_page(lesson: &mut Lesson, mut steps: Vec<Option<u32>>, viewer: &mut Viewer) {
    let index =
        steps.iter().rposition(|step| step.is_some_and(|step| step <= viewer.at.index)).map_or(0, |last| last + 1);
    let previous = steps[..index].iter().flatten().last().copied().unwrap_or(0);
    let at = Moment::naming(viewer.trace, previous, viewer.at.index);
    let step = at.find(viewer.trace, previous).unwrap_or(previous);
    let claims = vec![Claim::Console(viewer.trace.seek(step).stdout_lines())];
    lesson.pages.insert(
        index,
        Page {
            title: Text::default(),
            text: Text::default(),
            myth: None,
            at,
            highlight: Vec::new(),
            claims,
            question: None,
        },
    );
    steps.insert(index, Some(step));
    rename_moments(lesson, steps.into_iter(), viewer);
    viewer.commands.push(Command::Seek(step));
}

/// A moment is counted from the page before it, so it is named anew when its neighbours change.
fn rename_moments(lesson: &mut Lesson, steps: impl Iterator<Item = Option<u32>>, viewer: &Viewer) {
    let mut previous = 0;
    for (page, step) in lesson.pages.iter_mut().zip(steps) {
        if let Some(step) = step {
            page.at = Moment::naming(viewer.trace, std::mem::replace(&mut previous, step), step);
        }
    }
}
