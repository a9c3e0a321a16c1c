//! The picture as it will be, and the author's caption and notes on it.

use eframe::egui::{
    self, Id, Layout, Rect, Role, ScrollArea, Sense, Slider, StrokeKind, TextEdit, Ui, UiBuilder, WidgetInfo, vec2,
};

use crate::app::Viewer;
use crate::app::command::Command;
use crate::app::dialogs::Surroundings;
use crate::app::icons::Icon;
use crate::app::paint::{Canvas, color};
use crate::app::store::Workspace;
use crate::app::widgets::{code, faint, named, quiet, row_in, section};
use crate::export::{Backing, Exporter, Note, Remark, Spot};
use crate::lesson::Anchor;
use crate::scene::{self, Color, PAPER, Scene, Shape, Theme};
use crate::tr;
use crate::trace::snippet;

const PAGER_HEIGHT: f32 = 32.0;

#[derive(Default)]
pub struct Preview {
    index: usize,
    /// The step that is shown, and what is said on it unless the author says otherwise.
    shown: Option<(u32, String)>,
    has_new_note: bool,
}

impl Preview {
    /// Returns the room that it leaves.
    fn pager(&mut self, ui: &mut Ui, viewer: &mut Viewer, count: usize) -> Rect {
        let (room, lang) = (ui.max_rect(), viewer.lang);
        self.index = self.index.min(count.saturating_sub(1));
        if count < 2 {
            return room;
        }
        let (room, below) = room.split_top_bottom_at_y(room.bottom() - PAGER_HEIGHT);
        let row = &mut row_in(ui, below, Layout::left_to_right);
        let is_pressed = |row: &mut Ui, icon: Icon, key: &str| {
            named(quiet(row, viewer.theme, Some(icon), "", false), tr!(lang, key)).clicked()
        };
        self.index = self.index.saturating_sub(is_pressed(row, Icon::Previous, "previous-picture").into());
        self.index = (self.index + usize::from(is_pressed(row, Icon::Next, "next-picture"))).min(count - 1);
        row.spacing_mut().slider_width = (row.available_width() - 170.0).max(60.0);
        let label = tr!(lang, "picture-of", number = self.index + 1, count = count);
        row.add(Slider::new(&mut self.index, 0..=count - 1).show_value(false).text(label));
        room
    }

    pub fn sheets(&mut self, ui: &mut Ui, viewer: &mut Viewer, sheets: &[Scene]) {
        let room = self.pager(ui, viewer, sheets.len());
        let shapes = sheets.get(self.index).map(|sheet| sheet.shapes(&Theme::LIGHT)).unwrap_or_default();
        frame(ui, viewer, room, (PAPER, Theme::LIGHT.paper), &shapes, |_, _, _| {});
    }

    pub fn pictures(
        &mut self,
        ui: &mut Ui,
        viewer: &mut Viewer,
        workspace: &mut Workspace,
        around: &Surroundings,
        takes_notes: bool,
    ) {
        let pictures = around.pictures(workspace, viewer.run, viewer.trace);
        let (shots, style, trace) = (pictures.shots(pictures.format), &pictures.style, viewer.trace);
        let room = self.pager(ui, viewer, shots.len());
        self.shown = shots.get(self.index).map(|shot| {
            (shot.step, shot.caption.clone().unwrap_or_else(|| style.lang.narrate(trace.follow(shot.step))))
        });
        let Some(shot) = shots.get(self.index) else {
            faint(ui, viewer.theme, tr!(viewer.lang, "no-bookmarks"));
            return;
        };
        let exporter = Exporter::new(trace, style);
        let (scene, theme, at) = (exporter.scene(shot), exporter.theme(), trace.follow(shot.step));
        let backing = if style.backing == Backing::Transparent { viewer.theme.faint } else { theme.canvas };
        frame(ui, viewer, room, (exporter.area(), backing), &scene.shapes(theme), |ui, canvas, response| {
            let pointer = response.hover_pos().or(response.interact_pointer_pos()).filter(|_| takes_notes);
            let Some((spot, area)) = pointer.and_then(|pointer| Spot::at_point(&scene, at, canvas.locate(pointer)))
            else {
                return;
            };
            ui.painter().rect_stroke(canvas.rect(area), 4.0, (2.0, color(theme.accent)), StrokeKind::Outside);
            if response.clone().on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
                edit_remark(workspace, around, at, |remark| {
                    let is_there = |note: &mut Note| note.on.area(&scene, at) == Some(area);
                    // A second click takes a bare spotlight away. Words are never lost by a click.
                    match remark.notes.iter_mut().position(is_there) {
                        Some(index) if remark.notes[index].text.is_empty() => _ = remark.notes.remove(index),
                        Some(_) => {}
                        None => {
                            remark.notes.push(Note { on: spot, text: String::new() });
                            self.has_new_note = true;
                        }
                    }
                });
            }
        });
    }

    /// The fields for the shown picture's caption and notes.
    pub fn remark(&mut self, ui: &mut Ui, viewer: &mut Viewer, workspace: &mut Workspace, around: &Surroundings) {
        let (Some((step, usual)), lang, theme) = (&self.shown, viewer.lang, viewer.theme) else { return };
        ui.add_space(2.0);
        section(ui, theme, tr!(lang, "caption-and-notes"));
        edit_remark(workspace, around, viewer.trace.follow(*step), |remark| {
            let caption = TextEdit::multiline(&mut remark.caption)
                .id(Id::unique("caption"))
                .desired_rows(2)
                .hint_text(snippet(usual, 90));
            named(ui.add(caption.desired_width(f32::INFINITY)), tr!(lang, "caption"));
            let (count, mut index) = (remark.notes.len(), 0);
            remark.notes.retain_mut(|note| {
                index += 1;
                let subject = match &note.on {
                    Spot::Card(text, _) | Spot::Line(text, _) => snippet(text, 28),
                    Spot::Bar(_) => tr!(lang, "a-bar"),
                };
                let is_removed = ui.horizontal(|ui| {
                    ui.label(code(&subject, theme.code));
                    named(quiet(ui, theme, Some(Icon::Close), "", false), format!("{}: {subject}", tr!(lang, "remove")))
                        .clicked()
                });
                let field =
                    TextEdit::singleline(&mut note.text).id(Id::unique(("note", index))).hint_text(tr!(lang, "note"));
                let field = named(ui.add(field.desired_width(f32::INFINITY)), tr!(lang, "note"));
                if index == count && std::mem::take(&mut self.has_new_note) {
                    field.request_focus();
                    field.scroll_to_me(None);
                }
                !is_removed.inner
            });
        });
        faint(ui, theme, tr!(lang, "click-to-note"));
        let is_still = workspace.settings.export.format.is_still();
        for other in workspace.remarks(&around.course.key()) {
            let words = other.notes.iter().fold(other.caption.clone(), |words, note| words + " " + &note.text);
            match other.at.find(viewer.trace) {
                None => _ = ui.colored_label(color(theme.error), tr!(lang, "remark-is-lost", text = words.trim())),
                Some(other) if is_still && other != *step => viewer.link_to(
                    ui,
                    tr!(lang, "go-to-remark", step = other, text = snippet(words.trim(), 30)),
                    Command::Scrub(other),
                ),
                Some(_) => {}
            }
        }
    }
}

/// The store is touched only if `edit` changes something.
fn edit_remark(
    workspace: &mut Workspace,
    around: &Surroundings,
    at: crate::trace::Snapshot,
    edit: impl FnOnce(&mut Remark),
) {
    let key = around.course.key();
    let index = workspace.remarks(&key).iter().rposition(|remark| remark.at.find(at.run) == Some(at.index));
    let fresh = || Remark { at: Anchor::new(at.run, at.index), caption: String::new(), notes: Vec::new() };
    let old = index.map_or_else(fresh, |index| workspace.remarks(&key)[index].clone());
    let mut new = old.clone();
    edit(&mut new);
    if new != old {
        let remarks = workspace.remarks_mut(&key);
        index.inspect(|index| _ = remarks.remove(*index));
        remarks.extend(Some(new).filter(|it| !(it.caption.is_empty() && it.notes.is_empty())));
    }
}

/// A tall picture keeps a size that can be read, and scrolls.
fn frame(
    ui: &mut Ui,
    viewer: &Viewer,
    room: Rect,
    (area, backing): (scene::Rect, Color),
    shapes: &[Shape],
    point: impl FnOnce(&Ui, Canvas, egui::Response),
) {
    ui.painter().rect_filled(room, 8.0, color(viewer.theme.canvas));
    let inside = room.shrink(8.0);
    ScrollArea::vertical().id_salt("picture").auto_shrink(false).show(
        &mut ui.new_child(UiBuilder::new().max_rect(inside)),
        |ui| {
            let height = if area.h > area.w { inside.height().max(area.h * 0.8) } else { inside.height() };
            let fitted = |corner| {
                Canvas::fitting(Rect::from_min_size(corner, vec2(inside.width(), height)), [area.w, area.h], 1.0)
            };
            let spare = (inside.size() - fitted(inside.min).rect(area).size()).max(egui::Vec2::ZERO);
            let canvas = fitted(ui.cursor().min + (spare / 2.0).floor());
            let response = ui.allocate_rect(canvas.rect(area), Sense::CLICK);
            response.widget_info(|| WidgetInfo::labeled(Role::Image, true, tr!(viewer.lang, "preview")));
            ui.painter().rect(
                canvas.rect(area),
                0.0,
                color(backing),
                (1.0, color(viewer.theme.border)),
                StrokeKind::Outside,
            );
            canvas.paint(ui.painter(), shapes);
            point(ui, canvas, response);
        },
    );
}
