//! What a finished run has to say for itself: notices, warnings, and whether its order is guaranteed.

use eframe::egui::{Label, Ui};

use crate::app::Viewer;
use crate::app::command::Command;
use crate::app::style::SMALL;
use crate::app::widgets::{card, choice, faint, link, text};
use crate::scene::Font;
use crate::simulator::Certainty;
use crate::tr;
use crate::trace::{NoticeKind, Work};

pub fn show(ui: &mut Ui, viewer: &mut Viewer) {
    let (lang, theme, trace) = (viewer.lang, viewer.theme, viewer.trace);
    let warning = theme.hue(Work::Task);
    for (_, notice) in trace.notices.iter().take(4) {
        card(ui, theme, theme.border, |ui| {
            ui.add(Label::new(text(lang.notice(trace, notice), Font::Regular, SMALL, theme.secondary)).wrap());
            if !matches!(notice.kind, NoticeKind::StandIn | NoticeKind::Library) {
                viewer.on_click(
                    ui.button(tr!(lang, &format!("remedy-{}", crate::text::slug(notice.kind)))),
                    Command::Remedy(notice.clone()),
                );
            }
        });
    }
    // A warning appears when the run gets there, as it would in a console.
    let now = viewer.at.index;
    for finding in viewer.run.findings().iter().filter(|finding| finding.step <= now).take(4) {
        let place = finding.site.map(|site| format!("{}: ", lang.place(trace, site))).unwrap_or_default();
        let response = card(ui, theme, theme.border, |ui| {
            link(ui, text(place + &lang.finding(trace, finding), Font::Regular, SMALL, warning))
        });
        viewer.on_click(response, Command::Seek(finding.step));
    }
    let Some(orders) = viewer.run.orders().filter(|_| trace.is_finished() && !trace.console.is_empty()) else {
        return;
    };
    if matches!(orders.certainty(), Certainty::Guaranteed | Certainty::Unknown) {
        faint(ui, theme, lang.orders_heading(orders)).on_hover_text(lang.orders_reason(trace, orders));
        return;
    }
    card(ui, theme, theme.border, |ui| {
        ui.label(text(lang.orders_heading(orders), Font::Bold, 13.5, warning));
        ui.add(Label::new(text(lang.orders_reason(trace, orders), Font::Regular, SMALL, theme.secondary)).wrap());
        let printed = trace.stdout_lines();
        if orders.orders.len() < 2 {
            return;
        }
        ui.horizontal_wrapped(|ui| {
            for (number, order) in (1..).zip(&orders.orders) {
                let button = choice(ui, theme, lang.order_name(orders, number), order.lines == printed);
                let button =
                    button.on_hover_ui(|ui| _ = ui.monospace(order.lines[..order.lines.len().min(30)].join("\n")));
                viewer.on_click(button, Command::WatchOrder(order.choices.clone()));
            }
        });
    });
}
