//! The console up to the playhead. A click on a line goes to its moment, and says why it ran.

use eframe::egui::{self, Align2, Role, Sense, Ui, WidgetInfo, vec2};

use crate::app::command::Command;
use crate::app::paint::color;
use crate::app::widgets::faint;
use crate::app::{Viewer, style};
use crate::scene::{Font, SMALLEST_TYPE, Target};
use crate::tr;
use crate::trace::{Level, Work};

/// Earlier lines are reached by moving the playhead, so a frame's cost does not grow with the output.
const MOST_LINES: usize = 300;
const MOST_CHARS: usize = 3_000;

/// Returns where the next line will go.
pub fn show(ui: &mut Ui, viewer: &mut Viewer, size: f32, can_tell_orders: bool) -> egui::Pos2 {
    let (all, theme, lang, top) = (viewer.told.console(), viewer.theme, viewer.lang, ui.cursor().min);
    let hidden = all.len().saturating_sub(MOST_LINES);
    ui.spacing_mut().item_spacing.y = 1.0;
    if all.is_empty() || hidden > 0 {
        let earlier = tr!(lang, "console-earlier", count = crate::text::grouped(hidden as u64));
        let margin = egui::Frame::NONE.inner_margin(vec2(6.0, 3.0));
        margin.show(ui, |ui| faint(ui, theme, if hidden > 0 { earlier } else { tr!(lang, "console-empty") }));
    }
    let orders = viewer.run.orders().filter(|orders| orders.orders.len() > 1 && hidden == 0 && can_tell_orders);
    let (mut stdout_line, mut warned_to) = (0, 0);
    for (step, line) in &all[hidden..] {
        super::notes::warnings(ui, viewer, std::mem::replace(&mut warned_to, *step)..*step);
        let can_move = line.level == Level::Log && orders.is_some_and(|orders| orders.can_move(stdout_line));
        stdout_line += if line.level == Level::Log { line.text.matches('\n').count() } else { 0 };
        let text = line.visible();
        let text = text[..text.floor_char_boundary(MOST_CHARS)].trim_end_matches('\n');
        let at = viewer.trace.follow(*step);
        let time = ui.painter().layout_no_wrap(
            lang.duration(at.step().time_ns),
            style::font(Font::Regular, SMALLEST_TYPE),
            color(theme.faint),
        );
        let width = ui.available_width() - time.size().x - if can_move { 42.0 } else { 28.0 };
        let galley =
            ui.painter().layout(text.into(), style::font(Font::Code, size), color(theme.level(line.level)), width);
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), galley.size().y + 7.0), Sense::click());
        if !ui.is_rect_visible(rect) {
            continue;
        }
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, tr!(lang, "console-line", text = text)));
        let painter = ui.painter();
        if response.hovered() || response.has_focus() || *step == viewer.told.index {
            painter.rect_filled(rect, 4.0, color(theme.raised));
        }
        painter.rect_filled(
            rect.with_max_x(rect.left() + 3.0).shrink2(vec2(0.0, 3.0)).translate(vec2(6.0, 0.0)),
            1.5,
            color(theme.hue(at.turn().work)),
        );
        painter.galley(rect.min + vec2(17.0, 3.5), galley, color(theme.text));
        let corner = rect.right_top() + vec2(-time.size().x - 6.0, size / 2.0 - 2.5);
        painter.galley(corner, time, color(theme.faint));
        let mut response = response.on_hover_cursor(egui::CursorIcon::PointingHand);
        if can_move {
            painter.text(
                corner - vec2(3.0, 1.0),
                Align2::RIGHT_TOP,
                "↕",
                style::font(Font::Code, 13.0),
                color(theme.hue(Work::Task)),
            );
            response = response.on_hover_text(tr!(lang, "can-move"));
        }
        if response.clicked() {
            viewer.commands.extend([Command::Seek(*step), Command::Select(Some(Target::Step(*step)))]);
        }
    }
    super::notes::warnings(ui, viewer, warned_to..viewer.told.index + 1);
    (if all.is_empty() { top } else { ui.cursor().min }) + vec2(17.0, 12.0)
}
