//! Warnings and notices, under the console's lines.

use eframe::egui::{Label, Ui};

use crate::app::Viewer;
use crate::app::command::Command;
use crate::app::style::SMALL;
use crate::app::widgets::{card, link, sentence, text};
use crate::scene::Font;
use crate::text::slug;
use crate::tr;
use crate::trace::{NoticeKind, Work};

const MOST: usize = 4;

pub fn show(ui: &mut Ui, viewer: &mut Viewer, has_notices: bool) {
    let (lang, theme, trace, now) = (viewer.lang, viewer.theme, viewer.trace, viewer.told.index);
    let (warning, size) = (theme.hue(Work::Task), if viewer.is_presenting { 16.0 } else { 13.5 });
    ui.spacing_mut().item_spacing.y = 4.0;
    // A warning appears when the run gets there, as it would in a console.
    for finding in viewer.run.findings().iter().filter(|finding| finding.step <= now).take(MOST) {
        let place = finding.site.map(|site| format!("{}: ", lang.place(trace, site))).unwrap_or_default();
        let words = sentence(&lang.finding(trace, finding).after(&place), size, warning, theme);
        let response = card(ui, theme, theme.panel.mix(warning, 0.5), |ui| link(ui, words));
        viewer.on_click(response, Command::Seek(finding.step));
    }
    for (_, notice) in trace.notices.iter().take(MOST).filter(|_| has_notices) {
        card(ui, theme, theme.border, |ui| {
            ui.add(Label::new(text(lang.notice(trace, notice), Font::Regular, SMALL, theme.secondary)).wrap());
            if !matches!(notice.kind, NoticeKind::StandIn | NoticeKind::Library) {
                viewer.link_to(
                    ui,
                    tr!(lang, &format!("remedy-{}", slug(notice.kind))),
                    Command::Remedy(notice.clone()),
                );
            }
        });
    }
}
