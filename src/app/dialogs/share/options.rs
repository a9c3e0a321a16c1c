//! The choices behind a preset.

use eframe::egui::{DragValue, Ui};

use crate::app::Viewer;
use crate::app::store::{ExportChoices, Selection};
use crate::app::widgets::{choices, membership, named, section};
use crate::export::{Backing, Format, HOLD_SECONDS, SCALES};
use crate::scene::{Layout, Panel, Part};
use crate::text::{Lang, slug};
use crate::tr;
use crate::trace::Granularity;

fn group(ui: &mut Ui, viewer: &Viewer, key: &str, contents: impl FnOnce(&mut Ui)) {
    ui.add_space(2.0);
    section(ui, viewer.theme, tr!(viewer.lang, key));
    ui.horizontal_wrapped(contents);
}

fn name(viewer: &Viewer, group: &str, variant: impl std::fmt::Debug) -> String {
    tr!(viewer.lang, &[group, &slug(variant)].join("-"))
}

pub fn language(ui: &mut Ui, viewer: &Viewer, export: &mut ExportChoices) {
    let mut chosen = export.lang.unwrap_or(viewer.lang);
    choices(ui, viewer.theme, &mut chosen, &Lang::ALL, |choice| tr!(choice.other(), "do-switch-language"));
    export.lang = Some(chosen).filter(|chosen| *chosen != viewer.lang);
}

pub fn common(ui: &mut Ui, viewer: &Viewer, export: &mut ExportChoices, has_lesson: bool) {
    let (lang, theme) = (viewer.lang, viewer.theme);
    group(ui, viewer, "export-format", |ui| {
        choices(ui, theme, &mut export.format, &Format::ALL, |format| name(viewer, "format", format))
    });
    if !export.format.is_still() {
        let mut selections = vec![Selection::Key, Selection::All, Selection::Range, Selection::Bookmarks];
        selections.extend(
            has_lesson
                .then_some(Selection::Pages)
                .into_iter()
                .chain((export.format == Format::Pdf).then_some(Selection::Questions)),
        );
        if !selections.contains(&export.selection) {
            export.selection = if export.format == Format::Html { Selection::All } else { Selection::Key };
        }
        group(ui, viewer, "export-steps", |ui| {
            choices(ui, theme, &mut export.selection, &selections, |it| name(viewer, "steps", it))
        });
        if matches!(export.selection, Selection::All | Selection::Range) {
            ui.horizontal_wrapped(|ui| {
                choices(ui, theme, &mut export.granularity, &Granularity::ALL, |unit| name(viewer, "unit", unit));
                for (end, key) in export
                    .range
                    .iter_mut()
                    .zip(["first-step", "last-step"])
                    .filter(|_| export.selection == Selection::Range)
                {
                    named(ui.add(DragValue::new(end).range(0..=viewer.trace.last_step())), tr!(lang, key));
                }
            });
        }
    }
    let is_drawn =
        export.format != Format::Html && (export.format, export.selection) != (Format::Pdf, Selection::Questions);
    group(ui, viewer, "export-look", |ui| {
        if is_drawn {
            choices(ui, theme, &mut export.style.layout, &Layout::ALL, |layout| name(viewer, "layout", layout));
            ui.end_row();
            let backings = [Backing::Light, Backing::Dark, Backing::Transparent];
            choices(ui, theme, &mut export.style.backing, &backings, |backing| name(viewer, "theme", backing));
            ui.end_row();
        }
        language(ui, viewer, export);
    });
    if export.format == Format::Gif {
        ui.horizontal(|ui| {
            ui.label(tr!(lang, "hold"));
            named(
                ui.add(DragValue::new(&mut export.style.hold_seconds).range(HOLD_SECONDS).speed(0.02).max_decimals(1)),
                tr!(lang, "hold-seconds"),
            );
        });
    }
    if is_drawn {
        ui.horizontal(|ui| code_lines(ui, viewer, &mut export.style.lines));
    }
}

fn code_lines(ui: &mut Ui, viewer: &Viewer, lines: &mut Option<[u32; 2]>) {
    let (count, mut is_chosen) = (viewer.trace.program.source.lines().count().max(1) as u32, lines.is_some());
    if ui.checkbox(&mut is_chosen, tr!(viewer.lang, "only-lines")).changed() {
        *lines = is_chosen.then_some([1, count]);
    }
    for (end, key) in lines.iter_mut().flatten().zip(["first-line", "last-line"]) {
        named(ui.add(DragValue::new(end).range(1..=count).speed(0.1)), tr!(viewer.lang, key));
    }
}

pub fn more(ui: &mut Ui, viewer: &Viewer, export: &mut ExportChoices) {
    let (lang, host, style) = (viewer.lang, viewer.trace.host, &mut export.style);
    if matches!(export.format, Format::Png | Format::Gif | Format::Storyboard) {
        group(ui, viewer, "scale", |ui| {
            let mut scale = style.scale_for(export.format);
            if named(
                ui.add(DragValue::new(&mut scale).range(SCALES).speed(0.02).max_decimals(1).suffix("×")),
                tr!(lang, "scale"),
            )
            .changed()
            {
                style.scale = Some(scale);
            }
        });
    }
    if export.format != Format::Html {
        group(ui, viewer, "export-panels", |ui| {
            Panel::ALL
                .into_iter()
                .for_each(|panel| membership(ui, &mut style.panels, panel, name(viewer, "panel", panel)))
        });
    }
    let parts = || Part::ALL.into_iter().filter(|part| part.exists_in(host) && viewer.parts.contains(part));
    group(ui, viewer, "export-parts", |ui| {
        if style.parts.contains(&Part::Heap) && !style.parts.contains(&Part::Promises) {
            style.parts.push(Part::Promises);
        }
        parts().for_each(|part| membership(ui, &mut style.parts, part, part.name(host, lang)));
        // The heap includes the promises.
        if !style.parts.contains(&Part::Promises) {
            style.parts.retain(|part| *part != Part::Heap);
        }
    });
    group(ui, viewer, "export-highlight", |ui| {
        parts().for_each(|part| membership(ui, &mut style.highlight, part, part.name(host, lang)))
    });
}
