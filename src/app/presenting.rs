//! Full screen, for a projector: large code, the diagram, the console, the narration, and the page if there is one.

use std::sync::Arc;

use eframe::egui::{Ui, UiBuilder};

use super::paint::Canvas;
use super::player::Player;
use super::{Viewer, side, stage};
use crate::highlight::Colours;
use crate::program::Program;
use crate::scene::{self, DIAGRAM_MIN, Font, NARRATION_HEIGHT, TextStyle};

/// The layout is made for a 720-line projector, and scaled from there.
const SCREEN: [f32; 2] = [1260.0, 704.0];
const CODE_SIZE: f32 = 24.0;
const CONSOLE_SIZE: f32 = 20.0;
const NARRATION_SCALE: f32 = 1.4;
const GAP: f32 = 10.0;

#[derive(Default)]
pub struct Presenting {
    colours: Option<(Arc<Program>, Colours)>,
}

impl Presenting {
    pub fn show(&mut self, ui: &mut Ui, viewer: &mut Viewer, player: &Player) {
        let (program, canvas) = (&viewer.trace.program, Canvas::fitting(ui.max_rect(), SCREEN, 4.0));
        self.colours.take_if(|(known, _)| !Arc::ptr_eq(known, program));
        let (_, colours) = self.colours.get_or_insert_with(|| (program.clone(), Colours::for_program(program)));
        let mut area = canvas.area;
        let sentence = canvas.rect(area.cut_bottom(NARRATION_HEIGHT * NARRATION_SCALE, GAP));
        let style = TextStyle::new(Font::Code, CODE_SIZE, viewer.theme.text);
        let longest = viewer
            .trace
            .scripts()
            .flat_map(|text| text.lines().take(200))
            .map(|line| style.width(&line[..line.floor_char_boundary(80)]))
            .fold(0.0, f32::max);
        let mut left = area.cut_left((longest + 100.0).clamp(area.w * 0.3, area.w * 0.54), GAP);
        let mut console = left.cut_bottom(158.0, GAP);
        if side::has_page(viewer) {
            ui.scope_builder(UiBuilder::new().max_rect(canvas.rect(console.cut_right(console.w / 2.0, GAP))), |ui| {
                side::page(ui, viewer)
            });
        }
        let mut listings = scene::code_listing(viewer.at, left, viewer.view, colours, CODE_SIZE);
        listings.add(scene::console_listing(viewer.at, console, viewer.view, CONSOLE_SIZE));
        canvas.paint(ui.painter(), &listings.shapes(viewer.theme));

        let picture = Canvas::fitting(canvas.rect(area), DIAGRAM_MIN, 4.0);
        stage::diagram(ui, viewer, player, picture, picture.area);
        let words = Canvas::new(sentence, sentence.height() / NARRATION_HEIGHT);
        stage::narration(ui, viewer, words, words.area);
    }
}
