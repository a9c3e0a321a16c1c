//! The world around a program: the network, what arrives from outside, the user's actions and answers, the locale.

use eframe::egui::{DragValue, Grid, TextEdit, Ui};

use crate::app::Viewer;
use crate::app::command::Command;
use crate::app::removals::Removal;
use crate::app::widgets::{choices, faint, named, section};
use crate::program::{Action, Arrival, ArrivalKind, Host, Program, Route, VIEWPORT_SIDES};
use crate::text::slug;
use crate::tr;

const ZONES: [&str; 4] = ["UTC", "Asia/Seoul", "America/New_York", "Europe/London"];

pub fn show(ui: &mut Ui, viewer: &mut Viewer, current: &Program) {
    let (mut program, lang) = (current.clone(), viewer.lang);
    let network = table(
        ui,
        viewer,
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
    let (kinds, fresh) = match viewer.trace.host {
        Host::Node => (&ArrivalKind::ALL[..], (ArrivalKind::Request, "GET /")),
        Host::Browser => (&[ArrivalKind::Message][..], (ArrivalKind::Message, "hello")),
    };
    let at_ms = program.arrivals.iter().map(|arrival| arrival.at_ms).max().unwrap_or(0).saturating_add(200);
    let fresh = Arrival { at_ms, kind: fresh.0, text: fresh.1.into() };
    removed.arrivals = table(ui, viewer, "arrivals", &mut program.arrivals, fresh, |ui, arrival| {
        let name = |kind: ArrivalKind| tr!(lang, &format!("arrival-{}", slug(kind)));
        ui.horizontal(|ui| choices(ui, viewer.theme, &mut arrival.kind, kinds, name));
        named(ui.add(DragValue::new(&mut arrival.at_ms).suffix(" ms")), tr!(lang, "time"));
        line(ui, &mut arrival.text, 240.0, name(arrival.kind));
    });
    if viewer.trace.host == Host::Browser {
        removed.actions =
            table(ui, viewer, "actions", &mut program.actions, Action::click("button", 100), |ui, action| {
                line(ui, &mut action.selector, 190.0, tr!(lang, "selector"));
                named(ui.add(DragValue::new(&mut action.at_ms).suffix(" ms")), tr!(lang, "time"));
                optional(ui, &mut action.text, 220.0, tr!(lang, "typed-text"));
            });
        removed.answers = table(ui, viewer, "answers", &mut program.answers, Some(String::new()), |ui, answer| {
            let (mut reply, mut cancels) = (answer.clone().unwrap_or_default(), answer.is_none());
            ui.add_enabled_ui(!cancels, |ui| line(ui, &mut reply, 190.0, tr!(lang, "reply")));
            ui.checkbox(&mut cancels, tr!(lang, "cancel"));
            *answer = (!cancels).then_some(reply);
        });
    }
    if viewer.trace.host == Host::Browser {
        section(ui, viewer.theme, tr!(lang, "setup-viewport"));
        ui.horizontal(|ui| {
            for (side, key) in
                [(&mut program.viewport.0, "viewport-width"), (&mut program.viewport.1, "viewport-height")]
            {
                ui.label(tr!(lang, key));
                named(ui.add(DragValue::new(side).range(VIEWPORT_SIDES).suffix(" px")), tr!(lang, key));
            }
        });
    }
    section(ui, viewer.theme, tr!(lang, "setup-locale"));
    ui.horizontal_wrapped(|ui| {
        let (mut locale, mut zone) = (current.locale.as_str(), current.time_zone.as_str());
        choices(ui, viewer.theme, &mut locale, &["en-US", "ko-KR"], String::from);
        ui.add_space(16.0);
        choices(ui, viewer.theme, &mut zone, &ZONES, String::from);
        (program.locale, program.time_zone) = (locale.into(), zone.into());
    });
    if removed != Program::default() {
        viewer.commands.push(Command::Removed(Box::new(Removal::Rows(removed.into()))));
    }
    if program != *current {
        viewer.commands.push(Command::SetProgram(Box::new(program)));
    }
}

/// Returns the rows that were removed.
fn table<T>(
    ui: &mut Ui,
    viewer: &Viewer,
    name: &str,
    rows: &mut Vec<T>,
    fresh: T,
    mut edit: impl FnMut(&mut Ui, &mut T),
) -> Vec<T> {
    section(ui, viewer.theme, tr!(viewer.lang, &format!("setup-{name}")));
    faint(ui, viewer.theme, tr!(viewer.lang, &format!("setup-{name}-hint")));
    let grid = Grid::new(name).show(ui, |ui| {
        let is_removed = |row: &mut T| {
            edit(ui, row);
            let is_removed = ui.button(tr!(viewer.lang, "remove")).clicked();
            ui.end_row();
            is_removed
        };
        rows.extract_if(.., is_removed).collect()
    });
    rows.extend(ui.button(tr!(viewer.lang, &format!("setup-{name}-add"))).clicked().then_some(fresh));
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
