//! A field that sends a request to the program's server, at the playhead.

use eframe::egui::{Id, Key, Layout, TextEdit, Ui};

use crate::app::Viewer;
use crate::app::command::Command;
use crate::app::widgets::named;
use crate::program::{Arrival, ArrivalKind};
use crate::tr;
use crate::trace::NS_PER_MS;

/// After the end of a run, so that it is seen to come by itself.
const PAUSE_MS: u32 = 100;

pub fn show(ui: &mut Ui, viewer: &mut Viewer) {
    let (id, lang) = (Id::unique("request"), viewer.lang);
    let mut text = ui.data(|data| data.get_temp::<String>(id)).unwrap_or_else(|| "GET /".into());
    ui.with_layout(Layout::right_to_left(eframe::egui::Align::Center), |ui| {
        let button = ui.button(tr!(lang, "send-request")).on_hover_text(tr!(lang, "send-request-hint"));
        let field = TextEdit::singleline(&mut text).code_editor().lock_focus(false).desired_width(f32::INFINITY);
        let field = named(ui.add(field), tr!(lang, "arrival-request"));
        if button.clicked() || (field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))) {
            let is_at_an_end = [0, viewer.trace.last_step()].contains(&viewer.at.index) && viewer.view.now_ns.is_none();
            let at_ms = viewer.now_ns.div_ceil(NS_PER_MS) as u32 + if is_at_an_end { PAUSE_MS } else { 1 };
            viewer.commands.push(Command::Arrive(Arrival { at_ms, kind: ArrivalKind::Request, text: text.clone() }));
        }
    });
    ui.data_mut(|data| data.insert_temp(id, text));
}
