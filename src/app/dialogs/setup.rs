//! The world around a program: the network, the user's actions and answers, Node's files, the locale.

use eframe::egui::{DragValue, Grid, TextEdit, Ui};

use crate::app::Scope;
use crate::app::command::Command;
use crate::app::removals::Removal;
use crate::app::widgets::{choices, faint, named, section};
use crate::program::{Action, Host, Program, Route};
use crate::tr;

const ZONES: [&str; 4] = ["UTC", "Asia/Seoul", "America/New_York", "Europe/London"];

pub fn show(ui: &mut Ui, scope: &mut Scope, current: &Program) {
    let (mut program, lang) = (current.clone(), scope.lang);
    let network = table(
        ui,
        scope,
        "network",
        &mut program.network,
        Route { url: "/api".into(), ..Route::default() },
        |ui, route| {
            line(ui, &mut route.url, 190.0, "URL".into());
            named(ui.add(DragValue::new(&mut route.latency_ms).suffix(" ms")), tr!(lang, "latency"));
            let mut status = route.status.unwrap_or(200);
            if named(ui.add(DragValue::new(&mut status).range(200..=599)), tr!(lang, "status")).changed() {
                route.status = Some(status);
            }
            optional(ui, &mut route.body, 220.0, tr!(lang, "body"));
            ui.checkbox(&mut route.fails, tr!(lang, "fails"));
        },
    );
    let mut removed = Program { network, ..Program::default() };
    if scope.trace.host == Host::Node {
        let mut files: Vec<(String, String)> = program.files.clone().into_iter().collect();
        let unused = (1..)
            .map(|number| format!("file-{number}.txt"))
            .find(|name| !program.files.contains_key(name))
            .unwrap_or_default();
        let removed_files = table(ui, scope, "files", &mut files, (unused, String::new()), |ui, (name, contents)| {
            line(ui, name, 190.0, tr!(lang, "name"));
            named(
                ui.add_sized([420.0, 24.0], TextEdit::multiline(contents).desired_rows(1).code_editor()),
                tr!(lang, "contents"),
            );
        });
        removed.files.extend(removed_files);
        // A name that is being typed may pass through another file's, and must not replace that file.
        let count = files.len();
        program.files = Some(files.into_iter().collect())
            .filter(|named: &std::collections::BTreeMap<_, _>| named.len() == count)
            .unwrap_or(program.files);
    } else {
        removed.actions = table(
            ui,
            scope,
            "actions",
            &mut program.actions,
            Action { at_ms: 100, selector: "button".into(), text: None },
            |ui, action| {
                line(ui, &mut action.selector, 190.0, tr!(lang, "selector"));
                named(ui.add(DragValue::new(&mut action.at_ms).suffix(" ms")), tr!(lang, "time"));
                optional(ui, &mut action.text, 220.0, tr!(lang, "typed-text"));
            },
        );
        removed.answers = table(ui, scope, "answers", &mut program.answers, Some(String::new()), |ui, answer| {
            let (mut reply, mut cancels) = (answer.clone().unwrap_or_default(), answer.is_none());
            ui.add_enabled_ui(!cancels, |ui| line(ui, &mut reply, 190.0, tr!(lang, "reply")));
            ui.checkbox(&mut cancels, tr!(lang, "cancel"));
            *answer = (!cancels).then_some(reply);
        });
    }
    section(ui, scope.theme, tr!(lang, "setup-locale"));
    ui.horizontal_wrapped(|ui| {
        let (mut locale, mut zone) = (current.locale.as_str(), current.time_zone.as_str());
        choices(ui, scope.theme, &mut locale, &["en-US", "ko-KR"], String::from);
        ui.add_space(16.0);
        choices(ui, scope.theme, &mut zone, &ZONES, String::from);
        (program.locale, program.time_zone) = (locale.into(), zone.into());
    });
    if removed != Program::default() {
        scope.commands.push(Command::Removed(Box::new(Removal::Rows(removed))));
    }
    if program != *current {
        scope.commands.push(Command::SetProgram(Box::new(program)));
    }
}

/// Returns the rows that were removed.
fn table<T>(
    ui: &mut Ui,
    scope: &Scope,
    name: &str,
    rows: &mut Vec<T>,
    fresh: T,
    mut edit: impl FnMut(&mut Ui, &mut T),
) -> Vec<T> {
    section(ui, scope.theme, tr!(scope.lang, &format!("setup-{name}")));
    faint(ui, scope.theme, tr!(scope.lang, &format!("setup-{name}-hint")));
    let grid = Grid::new(name).show(ui, |ui| {
        let is_removed = |row: &mut T| {
            edit(ui, row);
            let is_removed = ui.button(tr!(scope.lang, "remove")).clicked();
            ui.end_row();
            is_removed
        };
        rows.extract_if(.., is_removed).collect()
    });
    rows.extend(ui.button(tr!(scope.lang, &format!("setup-{name}-add"))).clicked().then_some(fresh));
    ui.add_space(10.0);
    grid.inner
}

fn line(ui: &mut Ui, text: &mut String, width: f32, name: String) -> bool {
    named(ui.add_sized([width, 24.0], TextEdit::singleline(text).hint_text(&name)), name).changed()
}

/// An empty field is no value.
fn optional(ui: &mut Ui, value: &mut Option<String>, width: f32, name: String) {
    let mut text = value.clone().unwrap_or_default();
    if line(ui, &mut text, width, name) {
        *value = Some(text).filter(|text| !text.is_empty());
    }
}
