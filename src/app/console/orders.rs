//! Whether the order of the output is guaranteed, and the list of those that are possible.

use eframe::egui::{Button, Label, Popup, RectAlign, ScrollArea, Ui};

use crate::app::Viewer;
use crate::app::command::Command;
use crate::app::paint::color;
use crate::app::style::{BODY, SMALL};
use crate::app::widgets::{list_row, named, text};
use crate::scene::Font;
use crate::simulator::{Certainty, Orders};
use crate::trace::{Work, snippet};

const WIDTH: f32 = 460.0;

/// A lesson says for itself that an order is guaranteed.
pub fn show(ui: &mut Ui, viewer: &mut Viewer, is_own: bool) {
    let (lang, theme, trace) = (viewer.lang, viewer.theme, viewer.trace);
    let Some(orders) = viewer.run.orders().filter(|_| trace.is_finished() && !trace.console.is_empty()) else { return };
    let (heading, warning) = (lang.orders_heading(orders), theme.hue(Work::Task));
    let button = match orders.certainty() {
        Certainty::Open => {
            Button::new(text(format!("{heading} ▾"), Font::Bold, 13.0, warning)).fill(color(theme.tint(warning)))
        }
        _ if !is_own => return,
        Certainty::Usual => {
            Button::new(text(format!("{heading} ▾"), Font::Regular, SMALL, warning)).frame_when_inactive(false)
        }
        _ => Button::new(text(&heading, Font::Regular, SMALL, theme.faint)).frame_when_inactive(false),
    };
    Popup::menu(&named(ui.add(button), heading)).align(RectAlign::TOP_START).show(|ui| {
        ui.set_width(WIDTH);
        ui.add(Label::new(text(lang.orders_reason(trace, orders), Font::Regular, BODY, theme.text)).wrap());
        if orders.orders.len() > 1 {
            ui.separator();
            ScrollArea::vertical().max_height(280.0).show(ui, |ui| list(ui, viewer, orders));
        }
    });
}

/// Each order is shown from the first line in which any of them differ.
fn list(ui: &mut Ui, viewer: &mut Viewer, orders: &Orders) {
    let (printed, theme) = (viewer.trace.stdout_lines(), viewer.theme);
    let shared = |lines: &[String]| lines.iter().zip(&printed).take_while(|(a, b)| a == b).count();
    let same = orders.orders.iter().map(|order| shared(&order.lines)).min().unwrap_or(0);
    for (number, order) in (1..).zip(&orders.orders) {
        let name = viewer.lang.order_name(orders, number);
        let lines = order.lines[same..].iter().take(12).map(|line| snippet(line, 20));
        let lines: Vec<String> = (same > 0).then(|| "…".into()).into_iter().chain(lines).collect();
        let row = list_row(ui, theme, [&name, &lines.join(" › ")], [WIDTH, 28.0].into(), order.lines == printed);
        let row = row.on_hover_ui(|ui| _ = ui.monospace(order.lines[..order.lines.len().min(30)].join("\n")));
        if row.clicked() {
            ui.close();
        }
        viewer.on_click(row, Command::WatchOrder(order.choices.clone()));
    }
}
