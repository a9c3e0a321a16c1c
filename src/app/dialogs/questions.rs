//! Short questions, most of them asked before work or a file could be lost. Each returns whether it has been answered.

use std::path::PathBuf;

use eframe::egui::{Key, Label, TextEdit, Ui};

use crate::app::Viewer;
use crate::app::command::Command;
use crate::app::files::{Purpose, Writing};
use crate::app::widgets::{choice, faint, named};
use crate::program::Program;
use crate::tr;

/// The first answer is the one to press. An answer with no command only closes the question.
fn ask(ui: &mut Ui, viewer: &mut Viewer, question: String, answers: Vec<(&str, Option<Command>)>) -> bool {
    ui.add(Label::new(question).wrap());
    ui.add_space(6.0);
    let mut is_answered = false;
    ui.horizontal_wrapped(|ui| {
        for (index, (key, command)) in answers.into_iter().enumerate() {
            if choice(ui, viewer.theme, tr!(viewer.lang, key), index == 0).clicked() {
                viewer.commands.extend(command);
                is_answered = true;
            }
        }
    });
    is_answered
}

pub fn start(ui: &mut Ui, viewer: &mut Viewer, introduction: &str) -> bool {
    ask(ui, viewer, introduction.into(), vec![("web-start", None)])
}

pub fn delete(ui: &mut Ui, viewer: &mut Viewer, program: &Program) -> bool {
    let question = tr!(viewer.lang, "confirm-delete", name = program.name.as_str());
    ask(ui, viewer, question, vec![("delete", Some(Command::DeleteSnippet)), ("cancel", None)])
}

pub fn replace(ui: &mut Ui, viewer: &mut Viewer, writing: &Writing, in_the_way: &[PathBuf]) -> bool {
    let Writing { output, path, permission } = writing;
    let has_changed = in_the_way.iter().any(|path| permission.has_known(path));
    let question = tr!(
        viewer.lang,
        if has_changed { "replace-changed" } else { "replace-existing" },
        names = viewer.lang.file_names(in_the_way)
    );
    let agreed = Writing { permission: permission.extended(in_the_way), ..writing.clone() };
    let answers = vec![
        ("other-name", Some(Command::ChoosePath(Purpose::Write(output.clone()), path.clone()))),
        (if in_the_way.len() == 1 { "replace" } else { "replace-all" }, Some(Command::Write(Box::new(agreed)))),
        ("cancel", None),
    ];
    ask(ui, viewer, question, answers)
}

pub fn quit(ui: &mut Ui, viewer: &mut Viewer, cause: &str) -> bool {
    let answers =
        vec![("keep-working", None), ("do-save-as", Some(Command::SaveAs)), ("quit-anyway", Some(Command::QuitAnyway))];
    ask(ui, viewer, format!("{}\n\n{cause}", tr!(viewer.lang, "quit-unsaved")), answers)
}

pub fn path(ui: &mut Ui, viewer: &mut Viewer, purpose: &Purpose, path: &mut String) -> bool {
    faint(ui, viewer.theme, tr!(viewer.lang, "path-hint"));
    let field = named(ui.add(TextEdit::singleline(path).desired_width(f32::INFINITY)), tr!(viewer.lang, "path"));
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
    let file = PathBuf::from(path.trim());
    // Replacing a file takes a press of the button that says so.
    let replaces = matches!(purpose, Purpose::Write(output) if output.clone().to(&file).path == file && file.is_file());
    let is_chosen = choice(ui, viewer.theme, tr!(viewer.lang, if replaces { "replace" } else { "ok" }), true).clicked()
        || (is_entered && !replaces);
    viewer.commands.extend(is_chosen.then(|| Command::UsePath(purpose.clone(), file)));
    is_chosen
}
