//! Choosing a page's question, and filling it in.

use std::mem::discriminant;

use eframe::egui::{ComboBox, TextEdit, Ui};

use super::{field, list};
use crate::app::widgets::{code, faint, named};
use crate::app::{Viewer, style};
use crate::lesson::{Answer, Mistake, Moment, Question};
use crate::scene::Font;
use crate::text::slug;
use crate::tr;
use crate::trace::Snapshot;

/// `at` is the page's moment.
pub fn settings(ui: &mut Ui, viewer: &Viewer, chosen: &mut Option<Question>, at: Snapshot) {
    let (lang, trace) = (viewer.lang, at.trace);
    let next_queued =
        Moment::Queued("*".into()).find(trace, at.index).map(|step| Moment::naming(trace, step - 1, step));
    let queued = if let Some(Moment::Queued(name)) = next_queued { name } else { "*".into() };
    let answers = [true, false].map(|is_right| Answer { is_right, ..Answer::default() });
    let (lines, solution) = (trace.stdout_lines(), trace.program.source.clone());
    let kinds = [
        Question::Choice(answers.into()),
        Question::OrderOutput,
        Question::BeTheLoop,
        Question::WhatRunsNext,
        Question::WhichQueue(queued),
        Question::NextLine,
        Question::NextOutput,
        Question::ValueOf(String::new(), Moment::End),
        Question::StateOf(String::new(), Moment::End),
        Question::MakeItPrint { lines, solution, hints: Vec::new(), keeps: Vec::new(), must_wait: false },
    ];
    let name =
        |question: &Option<Question>| tr!(lang, &format!("question-{}", question.as_ref().map_or("none".into(), slug)));
    let menu =
        ComboBox::from_id_salt("question").width(ui.available_width() - 10.0).height(400.0).selected_text(name(chosen));
    let menu = menu.show_ui(ui, |ui| {
        for kind in [None].into_iter().chain(kinds.map(Some)) {
            let is_chosen = kind.as_ref().map(discriminant) == chosen.as_ref().map(discriminant);
            if ui.selectable_label(is_chosen, name(&kind)).clicked() && !is_chosen {
                *chosen = kind;
            }
        }
    });
    named(menu.response, tr!(lang, "author-question"));
    chosen.iter_mut().for_each(|question| fields(ui, viewer, question, at));
}

fn code_field(ui: &mut Ui, viewer: &Viewer, text: &mut String, key: &str, rows: usize) {
    let (edit, name) = (
        if rows > 1 { TextEdit::multiline(text).desired_rows(rows) } else { TextEdit::singleline(text) },
        tr!(viewer.lang, key),
    );
    faint(ui, viewer.theme, &name);
    named(ui.add(edit.font(style::font(Font::Code, 13.0)).desired_width(f32::INFINITY)), name);
}

fn fields(ui: &mut Ui, viewer: &Viewer, question: &mut Question, at: Snapshot) {
    let lang = viewer.lang;
    match question {
        Question::WhichQueue(name) => code_field(ui, viewer, name, "author-card", 1),
        Question::ValueOf(name, moment) | Question::StateOf(name, moment) => {
            code_field(ui, viewer, name, "author-variable", 1);
            faint(ui, viewer.theme, tr!(lang, "author-read-at"));
            ComboBox::from_id_salt("moment")
                .width(ui.available_width() - 10.0)
                .selected_text(code(format!("{moment:?}"), viewer.theme.code))
                .show_ui(ui, |ui| {
                    let printed = crate::lesson::line_steps(at.trace).filter(|step| *step > at.index).take(12);
                    let later = printed.map(|step| Moment::naming(at.trace, at.index, step));
                    for option in [Moment::Same, Moment::ScriptEnd].into_iter().chain(later).chain([Moment::End]) {
                        let label = code(format!("{option:?}"), viewer.theme.code);
                        ui.selectable_value(moment, option, label);
                    }
                });
        }
        Question::Choice(answers) => list(ui, viewer, answers, "author-add-answer", 4, |ui, answer| {
            field(ui, viewer, &mut answer.text, "author-answer", 1);
            field(ui, viewer, &mut answer.feedback, "author-feedback", 2);
            ui.checkbox(&mut answer.is_right, tr!(lang, "author-is-right"));
        }),
        Question::MakeItPrint { lines, solution, hints, keeps, must_wait } => {
            let mut wanted = lines.join("\n");
            code_field(ui, viewer, &mut wanted, "author-lines", 2);
            *lines = wanted.split('\n').map(Into::into).collect();
            code_field(ui, viewer, solution, "the-solution", 4);
            list(ui, viewer, hints, "author-add-hint", 5, |ui, hint| field(ui, viewer, hint, "hint", 2));
            list(ui, viewer, keeps, "author-add-keep", 5, |ui, kept| code_field(ui, viewer, kept, "author-keep", 1));
            ui.checkbox(must_wait, tr!(lang, "author-must-wait"));
        }
        _ => {}
    }
}

pub fn mistakes(ui: &mut Ui, viewer: &Viewer, mistakes: &mut Vec<Mistake>) {
    list(ui, viewer, mistakes, "author-add-mistake", 6, |ui, mistake| {
        code_field(ui, viewer, &mut mistake.typed, "author-mistake", 1);
        field(ui, viewer, &mut mistake.feedback, "author-feedback", 2);
    });
}
