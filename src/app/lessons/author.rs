//! Writing a lesson about the playground's program, page by page at the playhead.

use eframe::egui::{self, TextEdit, Ui};

use crate::app::Scope;
use crate::app::command::Command;
use crate::app::removals::Removal;
use crate::app::store::Snippet;
use crate::app::widgets::{card, choice, faint, membership, named, section};
use crate::lesson::{Claim, Focus, Lesson, Moment, Page, Question, Text, page_steps};
use crate::scene::Part;
use crate::text::slug;
use crate::tr;

pub fn author(ui: &mut Ui, scope: &mut Scope, snippet: &mut Snippet) {
    let (lang, theme) = (scope.lang, scope.theme);
    let Some(lesson) = &mut snippet.lesson else { return };
    section(ui, theme, tr!(lang, "author-heading"));
    field(ui, scope, &mut lesson.title, "author-title", false);
    field(ui, scope, &mut lesson.goal, "author-goal", false);
    let (steps, mut removed) = (page_steps(lesson, scope.trace), None);
    for (index, (page, step)) in lesson.pages.iter_mut().zip(&steps).enumerate() {
        card(ui, theme, if *step == Some(scope.at.index) { theme.accent } else { theme.border }, |ui| {
            ui.horizontal(|ui| {
                match step {
                    Some(step) => scope.on_click(
                        ui.button(tr!(lang, "author-page", page = index + 1, step = *step)),
                        Command::Seek(*step),
                    ),
                    None => _ = ui.colored_label(ui.visuals().error_fg_color, tr!(lang, "author-lost")),
                }
                ui.menu_button(tr!(lang, "author-options"), |ui| options(ui, scope, page));
                removed = removed.or(ui.button(tr!(lang, "remove")).clicked().then_some(index));
            });
            field(ui, scope, &mut page.title, "author-page-title", false);
            field(ui, scope, &mut page.text, "author-page-text", true);
        });
    }
    if let Some(index) = removed {
        let moments = lesson.pages.iter().map(|page| page.at.clone()).collect();
        scope.commands.push(Command::Removed(Box::new(Removal::Page(index, lesson.pages.remove(index), moments))));
        rename_moments(
            lesson,
            steps.iter().enumerate().filter(|(other, _)| *other != index).map(|(_, step)| *step),
            scope,
        );
    }
    let is_empty = lesson.pages.is_empty();
    ui.horizontal_wrapped(|ui| {
        if choice(ui, theme, tr!(lang, "author-add"), true).clicked() {
            add_page(lesson, steps, scope);
        }
        ui.add_enabled_ui(!is_empty, |ui| scope.button(ui, Command::SaveLesson));
    });
    if is_empty {
        faint(ui, theme, tr!(lang, "author-hint"));
        if ui.button(tr!(lang, "author-stop")).clicked() {
            scope.commands.extend(snippet.lesson.take().map(|lesson| Command::Removed(Removal::Lesson(lesson).into())));
        }
    }
}

/// Edits the text in the window's language.
fn field(ui: &mut Ui, scope: &Scope, text: &mut Text, key: &str, is_long: bool) {
    let (name, text) = (tr!(scope.lang, key), text.edit(scope.lang));
    let edit = if is_long { TextEdit::multiline(text).desired_rows(2) } else { TextEdit::singleline(text) };
    named(ui.add(edit.hint_text(&name).desired_width(f32::INFINITY)), name);
}

fn options(ui: &mut Ui, scope: &Scope, page: &mut Page) {
    let (lang, trace) = (scope.lang, scope.trace);
    let next_queued =
        Moment::Queued("*".into()).find(trace, scope.at.index).map(|step| Moment::naming(trace, step - 1, step));
    let which_queue =
        if let Some(Moment::Queued(name)) = next_queued { Some(Question::WhichQueue(name)) } else { None };
    ui.radio_value(&mut page.question, None, tr!(lang, "question-none"));
    for question in [Question::OrderOutput, Question::WhatRunsNext].into_iter().chain(which_queue) {
        let label = tr!(lang, &format!("question-{}", slug(&question)));
        ui.radio_value(&mut page.question, Some(question), label);
    }
    ui.add(egui::Separator::default());
    for focus in [Focus::Stack, Focus::Heap, Focus::WebApis, Focus::Microtasks, Focus::Tasks, Focus::Loop] {
        let name = focus.part().map(|part: Part| part.name(trace.host, lang)).unwrap_or_default();
        membership(ui, &mut page.highlight, focus, tr!(lang, "author-point", name = name));
    }
}

/// Puts a page at the playhead, with claims that keep it true when the code changes.
fn add_page(lesson: &mut Lesson, mut steps: Vec<Option<u32>>, scope: &mut Scope) {
    let index =
        steps.iter().rposition(|step| step.is_some_and(|step| step <= scope.at.index)).map_or(0, |last| last + 1);
    let previous = steps[..index].iter().flatten().last().copied().unwrap_or(0);
    let at = Moment::naming(scope.trace, previous, scope.at.index);
    let step = at.find(scope.trace, previous).unwrap_or(previous);
    let claims = vec![Claim::Console(scope.trace.seek(step).stdout_lines())];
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
    rename_moments(lesson, steps.into_iter(), scope);
    scope.commands.push(Command::Seek(step));
}

/// A moment is counted from the page before it, so it is named anew when its neighbours change.
fn rename_moments(lesson: &mut Lesson, steps: impl Iterator<Item = Option<u32>>, scope: &Scope) {
    let mut previous = 0;
    for (page, step) in lesson.pages.iter_mut().zip(steps) {
        if let Some(step) = step {
            page.at = Moment::naming(scope.trace, std::mem::replace(&mut previous, step), step);
        }
    }
}
