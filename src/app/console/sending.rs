//! A field that sends the program a request, a message or a line of input, at the playhead.

use eframe::egui::{Align, Id, Key, Layout, TextEdit, Ui};

use crate::app::Viewer;
use crate::app::command::Command;
use crate::app::widgets::named;
use crate::program::{Arrival, ArrivalKind};
use crate::text::slug;
use crate::tr;
use crate::trace::{NS_PER_MS, NoticeKind};

/// At either end of a run, so that it is seen to come by itself.
const PAUSE_MS: u32 = 200;

/// What the program waits for, if anything.
pub fn awaited(viewer: &Viewer) -> Option<ArrivalKind> {
    let trace = viewer.trace;
    let noticed = trace.notices.iter().find_map(|(_, notice)| match notice.kind {
        NoticeKind::NoInput => Some(ArrivalKind::Line),
        NoticeKind::ScriptedSocket => Some(ArrivalKind::Message),
        _ => None,
    });
    let scripted = trace.program.arrivals.first().map(|arrival| arrival.kind);
    viewer.spans.has_server.then_some(ArrivalKind::Request).or(noticed).or(scripted)
}

/// A request for the first path that the code names.
fn suggestion(kind: ArrivalKind, source: &str) -> String {
    let is_path =
        |text: &&str| text.starts_with('/') && text.chars().all(|c| c.is_ascii_alphanumeric() || "/-_".contains(c));
    let path = || source.split(['"', '\'']).find(is_path).unwrap_or("/");
    if kind == ArrivalKind::Request { format!("GET {}", path()) } else { String::new() }
}

pub fn show(ui: &mut Ui, viewer: &mut Viewer, kind: ArrivalKind) {
    let (id, lang, program) =
        (Id::unique(("sending", kind as u8, &viewer.trace.program.name)), viewer.lang, &viewer.trace.program);
    let mut text = ui.data(|data| data.get_temp::<String>(id)).unwrap_or_else(|| suggestion(kind, &program.source));
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let button = ui.button(tr!(lang, &format!("send-{}", slug(kind)))).on_hover_text(tr!(lang, "send-hint"));
        let name = tr!(lang, &format!("arrival-{}", slug(kind)));
        let field = TextEdit::singleline(&mut text).code_editor().lock_focus(false).desired_width(f32::INFINITY);
        let field = named(ui.add(field.hint_text(&name)), name);
        if button.clicked() || (field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))) {
            let is_at_an_end = [0, viewer.trace.last_step()].contains(&viewer.at.index) && viewer.view.now_ns.is_none();
            let at_ms = viewer.now_ns.div_ceil(NS_PER_MS) as u32 + if is_at_an_end { PAUSE_MS } else { 1 };
            // Lines are typed one after another, wherever the playhead is.
            let typed = program.arrivals.iter().filter(|_| kind == ArrivalKind::Line);
            let at_ms = typed.map(|line| line.at_ms.saturating_add(PAUSE_MS)).fold(at_ms, u32::max);
            let text = if kind == ArrivalKind::Request { text.clone() } else { std::mem::take(&mut text) };
            viewer.commands.push(Command::Arrive(Arrival { at_ms, kind, text }));
        }
    });
    ui.data_mut(|data| data.insert_temp(id, text));
}
