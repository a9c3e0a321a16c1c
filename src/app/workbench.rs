//! The left column: the code, and the console under it.

use eframe::egui::{self, Align, Frame, Id, Layout, Margin, Panel, Pos2, Ui};

use super::command::Command;
use super::editor::{CodeType, Editor};
use super::icons::Icon;
use super::lessons::Course;
use super::player::Player;
use super::store::Workspace;
use super::{Viewer, console, why};
use crate::lesson::Focus;
use crate::program::Program;
use crate::scene::{Color, Font, SMALLEST_TYPE, TextStyle};

const HEADER_HEIGHT: f32 = 38.0;
const LEAST_WIDTH: f32 = 290.0;
const LEAST_CONSOLE: f32 = 92.0;
/// Only this much of a program is measured; a longer one scrolls anyway.
const MOST_LINES: usize = 100;

/// The column's measures. In a lesson and while presenting, they make the whole program fit.
pub struct Fit {
    is_fixed: bool,
    width: f32,
    code: CodeType,
    console_height: f32,
}

impl Fit {
    /// The two widths are what the stage can do without, at a pinch and with ease.
    pub fn new(ui: &Ui, viewer: &Viewer, program: &Program, [at_a_pinch, spare]: [f32; 2]) -> Self {
        let (room, is_fixed) = (ui.available_size(), viewer.is_lesson || viewer.is_presenting);
        let usual = (room.x * 0.31).clamp(400.0, 560.0).min(at_a_pinch).max(LEAST_WIDTH).round();
        let measure =
            |line: &str| TextStyle::new(Font::Code, 1.0, Color::NONE).width(&line[..line.floor_char_boundary(200)]);
        let files: Vec<Vec<f32>> = program
            .file_ids()
            // A lesson is seldom about its page's markup.
            .filter(|file| !(viewer.is_lesson && *file == crate::program::FileId::PAGE))
            .map(|file| program.text(file).split('\n').take(MOST_LINES).map(measure).collect())
            .collect();
        let widest = files.iter().flatten().copied().fold(1.0, f32::max);
        let needed = |size: f32| (size * (widest + CodeType::GUTTER_EMS) + CodeType::MARGINS).ceil();
        if !is_fixed {
            let (size, width) = if needed(14.0) > usual + 40.0 {
                (13.0, (room.x * 0.37).min(spare).max(usual).round())
            } else {
                (14.0, usual)
            };
            return Self { is_fixed, width, code: CodeType::new(size, size + 7.0), console_height: room.y * 0.3 };
        }
        // Lines wrap only if the type would have to be smaller than `readable`.
        let (largest, readable, most_width) =
            if viewer.is_presenting { (22, 15.0, room.x * 0.42) } else { (15, SMALLEST_TYPE, usual + 30.0) };
        let most_width = most_width.min(spare).max(usual);
        let rows = |size: f32| {
            let fitting = (most_width - CodeType::MARGINS) / size - CodeType::GUTTER_EMS;
            let rows_of = |ems: &f32| if *ems <= fitting { 1.0 } else { (ems / fitting / 0.75).ceil() };
            files.iter().map(|lines| lines.iter().map(rows_of).sum()).fold(1.0, f32::max)
        };
        let room_for_both = room.y - HEADER_HEIGHT - 14.0;
        let least_console = LEAST_CONSOLE * if viewer.is_presenting { 1.5 } else { 1.0 };
        // The whole program matters more than the console's room.
        let least_console =
            least_console.min(room_for_both - rows(SMALLEST_TYPE) * SMALLEST_TYPE * 1.25).max(LEAST_CONSOLE);
        let code_room = room_for_both - least_console;
        let fits =
            |size: &f32| rows(*size) * size * 1.3 <= code_room && (needed(*size) <= most_width || *size <= readable);
        let size = (SMALLEST_TYPE as u8..=largest).rev().map(f32::from).find(fits).unwrap_or(SMALLEST_TYPE);
        let code = CodeType::new(size, (code_room / rows(size)).clamp(size * 1.25, size * 1.55).floor());
        let console_height = (room_for_both - rows(size) * code.line_height).min(room.y * 0.42).max(least_console);
        // A page that points at the console gets its lines, at the code's cost.
        let printed = 44.0 + 24.0 * viewer.at.console().len() as f32;
        let console_height = console_height
            .max(printed.min(room.y * 0.42) * f32::from(viewer.focus.contains(&Focus::Console) && !viewer.is_secret));
        Self { is_fixed, width: needed(size).clamp(usual.min(380.0), most_width), code, console_height }
    }

    pub fn panel(&self, ui: &Ui) -> Panel {
        // A panel remembers its width under its name, so each size of window gets a name of its own.
        match self.is_fixed {
            true => Panel::left("fitted code").resizable(false).exact_size(self.width),
            false => {
                let id = Id::unique(("code", (ui.available_width() / 250.0) as u32, (self.width / 40.0) as u32));
                Panel::left(id).default_size(self.width).size_range(LEAST_WIDTH..=ui.available_width() * 0.6)
            }
        }
    }
}

/// Returns where the console will put its next line.
pub fn show(
    ui: &mut Ui,
    viewer: &mut Viewer,
    fit: &Fit,
    workspace: &mut Workspace,
    course: &mut Course,
    editor: &mut Editor,
    player: &mut Player,
) -> Pos2 {
    let is_own = !viewer.is_lesson || course.is_edited();
    let program = if viewer.is_lesson { &mut course.program } else { &mut workspace.snippet_mut().program };
    ui.take_available_width();
    let below = match fit.is_fixed {
        true => Panel::bottom("fitted console").resizable(false).exact_size(fit.console_height),
        false => Panel::bottom("console")
            .resizable(true)
            .default_size(fit.console_height)
            .size_range(LEAST_CONSOLE..=ui.available_height() * 0.7),
    };
    let next_line = below
        .frame(Frame::NONE)
        .show(ui, |ui| console::show(ui, viewer, (fit.code.size - 1.0).clamp(13.5, 19.0), is_own))
        .inner;
    Frame::NONE
        .inner_margin(Margin { left: 16, right: 8, top: 5, bottom: 0 })
        .show(ui, |ui| header(ui, viewer, program, editor));
    let most_height = ui.available_height() * 0.7;
    if viewer.selection.is_some() || Editor::trouble(viewer).is_some() {
        Panel::bottom("problem").show_separator_line(false).resizable(false).frame(Frame::NONE).show(ui, |ui| {
            egui::ScrollArea::vertical().max_height(most_height).min_scrolled_height(most_height).show(ui, |ui| {
                editor.problem(ui, viewer, program);
                why::show(ui, viewer);
            });
        });
    }
    editor.show(ui, viewer, program, player, fit.code);
    next_line
}

fn header(ui: &mut Ui, viewer: &mut Viewer, program: &mut Program, editor: &mut Editor) {
    let can_change = !viewer.is_lesson && !viewer.is_presenting;
    ui.horizontal_top(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            if !viewer.is_lesson {
                ui.add_enabled_ui(!viewer.is_secret, |ui| viewer.quiet_button(ui, Some(Icon::Play), Command::Run));
            }
            if can_change {
                viewer.quiet_button(ui, None, Command::Setup);
            }
            ui.with_layout(Layout::top_down(Align::Min), |ui| {
                ui.horizontal_wrapped(|ui| editor.tabs(ui, viewer, program, can_change))
            });
        });
    });
}
