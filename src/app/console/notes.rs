//! Warnings and notices, among the console's lines.

use std::ops::Range;

use eframe::egui::{Button, Label, Popup, RectAlign, Ui};

use crate::app::Viewer;
use crate::app::command::Command;
use crate::app::style::SMALL;
use crate::app::widgets::{card, link, named, sentence, text};
use crate::files::Reach;
use crate::scene::Font;
use crate::text::slug;
use crate::tr;
use crate::trace::{Notice, NoticeKind, Work};

const MOST: usize = 4;

/// Those that the run has got to within `steps`, as a console would show them.
pub fn warnings(ui: &mut Ui, viewer: &mut Viewer, steps: Range<u32>) {
    let (lang, theme, trace) = (viewer.lang, viewer.theme, viewer.trace);
    let (warning, size) = (theme.hue(Work::Task), if viewer.is_presenting { 15.0 } else { 13.0 });
    for finding in viewer
        .run
        .findings()
        .iter()
        .filter(|finding| steps.contains(&finding.step) && !viewer.is_secret)
        .filter(|finding| viewer.can_say(&lang.finding(trace, finding).to_string()))
        .collect::<Vec<_>>()
    {
        let place = finding.site.map(|site| format!("{}: ", lang.place(trace, site))).unwrap_or_default();
        let words = sentence(&lang.finding(trace, finding).after(&place), size, warning, theme);
        let response = card(ui, theme, theme.panel.mix(warning, 0.5), |ui| link(ui, words));
        viewer.on_click(response, Command::Seek(finding.step));
    }
}

pub fn faults(ui: &mut Ui, viewer: &mut Viewer) {
    ui.spacing_mut().item_spacing.y = 4.0;
    for notice in notices(viewer, true) {
        card(ui, viewer.theme, viewer.theme.border, |ui| notice_with_remedy(ui, viewer, notice));
    }
}

/// Those about something that the program lacks, or else those that only say what was simulated.
fn notices<'s>(viewer: &Viewer<'s>, are_faults: bool) -> impl Iterator<Item = &'s Notice> + use<'s> {
    use NoticeKind::*;
    let is_wanted =
        move |notice: &&Notice| are_faults != matches!(notice.kind, MadeUpReply | DefaultReply | StandIn | Dialog);
    viewer.trace.notices.iter().map(|(_, notice)| notice).filter(is_wanted).take(MOST)
}

fn notice_with_remedy(ui: &mut Ui, viewer: &mut Viewer, notice: &Notice) {
    let lang = viewer.lang;
    ui.add(Label::new(text(lang.notice(viewer.trace, notice), Font::Regular, 13.0, viewer.theme.secondary)).wrap());
    if notice.kind == NoticeKind::Outside {
        let folder = viewer.file.as_deref().and_then(|file| Reach::new(file, None).needed_for(&notice.subject));
        if let Some(folder) = folder {
            let name = folder.file_name().unwrap_or(folder.as_os_str()).to_string_lossy();
            viewer.link_to(ui, tr!(lang, "remedy-outside", folder = name.as_ref()), Command::Remedy(notice.clone()));
        }
    } else if !matches!(
        notice.kind,
        NoticeKind::StandIn
            | NoticeKind::Library
            | NoticeKind::SharedMemory
            | NoticeKind::NoInput
            | NoticeKind::ScriptedSocket
    ) {
        viewer.link_to(ui, tr!(lang, &format!("remedy-{}", slug(notice.kind))), Command::Remedy(notice.clone()));
    }
}

pub fn has_footnote(viewer: &Viewer) -> bool {
    notices(viewer, false).next().is_some()
}

/// What was simulated takes one line, which opens.
pub fn footnote(ui: &mut Ui, viewer: &mut Viewer) {
    let all: Vec<&Notice> = notices(viewer, false).collect();
    let Some(first) = all.first().map(|notice| viewer.lang.notice(viewer.trace, notice)) else { return };
    let more = if all.len() > 1 { format!("+{} ", all.len() - 1) } else { String::new() };
    let parts = (
        text(&first, Font::Regular, SMALL, viewer.theme.faint),
        text(more + "▾", Font::Bold, SMALL, viewer.theme.secondary),
    );
    let button = named(ui.add(Button::new(parts).frame_when_inactive(false).truncate()), first);
    Popup::menu(&button).align(RectAlign::TOP_START).show(|ui| {
        ui.set_width(420.0);
        all.into_iter().for_each(|notice| notice_with_remedy(ui, viewer, notice));
    });
}
