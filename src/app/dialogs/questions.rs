//! What the window asks before work or a file could be lost. Each returns whether it has been answered.

use std::path::PathBuf;

use eframe::egui::{Key, Label, TextEdit, Ui};

use crate::app::Scope;
use crate::app::command::Command;
use crate::app::files::{Purpose, Writing};
use crate::app::widgets::{choice, faint, named};
use crate::files::Permission;
use crate::program::Program;
use crate::tr;

/// The first answer is the one to press. An answer with no command only closes the question.
fn ask(ui: &mut Ui, scope: &mut Scope, question: String, answers: Vec<(&str, Option<Command>)>) -> bool {
    ui.add(Label::new(question).wrap());
    ui.add_space(6.0);
    let mut is_answered = false;
    ui.horizontal_wrapped(|ui| {
        for (index, (key, command)) in answers.into_iter().enumerate() {
            if choice(ui, scope.theme, tr!(scope.lang, key), index == 0).clicked() {
                scope.commands.extend(command);
                is_answered = true;
            }
        }
    });
    is_answered
}

pub fn delete(ui: &mut Ui, scope: &mut Scope, program: &Program) -> bool {
    let question = tr!(scope.lang, "confirm-delete", name = program.name.as_str());
    ask(ui, scope, question, vec![("delete", Some(Command::DeleteSnippet)), ("cancel", None)])
}

pub fn replace(ui: &mut Ui, scope: &mut Scope, writing: &Writing, in_the_way: &[PathBuf]) -> bool {
    let Writing { output, path, permission } = writing;
    let has_changed = !matches!(permission, Permission::Named(_)) && in_the_way.contains(path);
    let question = tr!(
        scope.lang,
        if has_changed { "replace-changed" } else { "replace-existing" },
        names = scope.lang.file_names(in_the_way)
    );
    let agreed = Writing { permission: permission.extended(path, in_the_way), ..writing.clone() };
    let answers = vec![
        ("other-name", Some(Command::ChoosePath(Purpose::Write(output.clone()), path.clone()))),
        (if in_the_way.len() == 1 { "replace" } else { "replace-all" }, Some(Command::Write(Box::new(agreed)))),
        ("cancel", None),
    ];
    ask(ui, scope, question, answers)
}

pub fn quit(ui: &mut Ui, scope: &mut Scope, cause: &str) -> bool {
    let answers =
        vec![("keep-working", None), ("do-save-as", Some(Command::SaveAs)), ("quit-anyway", Some(Command::QuitAnyway))];
    ask(ui, scope, format!("{}\n\n{cause}", tr!(scope.lang, "quit-unsaved")), answers)
}

pub fn path(ui: &mut Ui, scope: &mut Scope, purpose: &Purpose, path: &mut String) -> bool {
    faint(ui, scope.theme, tr!(scope.lang, "path-hint"));
    let field = named(ui.add(TextEdit::singleline(path).desired_width(f32::INFINITY)), tr!(scope.lang, "path"));
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
    let file = PathBuf::from(path.trim());
    // Replacing a file takes a press of the button that says so.
    let replaces = matches!(purpose, Purpose::Write(output) if output.clone().to(&file).path == file && file.is_file());
    let is_chosen = choice(ui, scope.theme, tr!(scope.lang, if replaces { "replace" } else { "ok" }), true).clicked()
        || (is_entered && !replaces);
    scope.commands.extend(is_chosen.then(|| Command::UsePath(purpose.clone(), file)));
    is_chosen
}
