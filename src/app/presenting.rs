//! Full screen, for a projector: large code, the diagram, the console, the narration, and the page if there is one.

use eframe::egui::{Ui, UiBuilder};

use super::paint::Canvas;
use super::player::Player;
use super::{Scope, side, stage};
use crate::highlight::Highlighter;
use crate::program::Syntax;
use crate::scene::{self, DIAGRAM_MIN, Font, NARRATION_HEIGHT, TextStyle};

/// The layout is made for a 720-line projector, and scaled from there.
const SCREEN: [f32; 2] = [1260.0, 704.0];
const CODE_SIZE: f32 = 24.0;
const CONSOLE_SIZE: f32 = 20.0;
const NARRATION_SCALE: f32 = 1.4;
const GAP: f32 = 10.0;

#[derive(Default)]
pub struct Presenting {
    highlighter: Highlighter,
}

impl Presenting {
    pub fn show(&mut self, ui: &mut Ui, scope: &mut Scope, player: &Player) {
        let (program, canvas) = (&scope.trace.program, Canvas::fitting(ui.max_rect(), SCREEN, 4.0));
        self.highlighter.update(&program.source, program.syntax() == Syntax::Html);
        let mut area = canvas.area;
        let sentence = canvas.rect(area.cut_bottom(NARRATION_HEIGHT * NARRATION_SCALE, GAP));
        let style = TextStyle::new(Font::Code, CODE_SIZE, scope.theme.text);
        let longest = program
            .source
            .lines()
            .take(200)
            .map(|line| style.width(&line[..line.floor_char_boundary(80)]))
            .fold(0.0, f32::max);
        let mut left = area.cut_left((longest + 100.0).clamp(area.w * 0.3, area.w * 0.54), GAP);
        let mut console = left.cut_bottom(158.0, GAP);
        if side::has_page(scope) {
            ui.scope_builder(UiBuilder::new().max_rect(canvas.rect(console.cut_right(console.w / 2.0, GAP))), |ui| {
                side::page(ui, scope)
            });
        }
        let mut listings = scene::code_listing(scope.at, left, scope.view, &self.highlighter, CODE_SIZE);
        listings.add(scene::console_listing(scope.at, console, scope.view, CONSOLE_SIZE));
        canvas.paint(ui.painter(), &listings.shapes(scope.theme));

        let picture = Canvas::fitting(canvas.rect(area), DIAGRAM_MIN, 4.0);
        stage::diagram(ui, scope, player, picture, picture.area);
        let words = Canvas::new(sentence, sentence.height() / NARRATION_HEIGHT);
        stage::narration(ui, scope, words, words.area);
    }
}
