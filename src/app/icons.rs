//! Icons, drawn from lines so that they need no font.

use eframe::egui::{self, Color32, Painter, Pos2, Stroke, vec2};

#[derive(Clone, Copy, PartialEq)]
pub enum Icon {
    First,
    Previous,
    Play,
    Pause,
    Next,
    Last,
    Present,
    Export,
    Menu,
    Close,
    Plus,
    Up,
    Down,
    Check,
}

/// About 16 points wide and high.
pub fn paint(painter: &Painter, icon: Icon, center: Pos2, ink: Color32) {
    let place = |points: &[[f32; 2]]| points.iter().map(|[x, y]| center + vec2(*x, *y)).collect::<Vec<_>>();
    let line = |points: &[[f32; 2]]| _ = painter.line(place(points), Stroke::new(1.7, ink));
    let solid = |points: &[[f32; 2]]| _ = painter.add(egui::Shape::convex_polygon(place(points), ink, Stroke::NONE));
    let bar = |x: f32| solid(&[[x - 1.7, -6.0], [x + 1.7, -6.0], [x + 1.7, 6.0], [x - 1.7, 6.0]]);
    let chevron =
        |x: f32, facing: f32| line(&[[x - 3.0 * facing, -6.0], [x + 3.0 * facing, 0.0], [x - 3.0 * facing, 6.0]]);
    match icon {
        Icon::First | Icon::Last => {
            let facing = if icon == Icon::Last { 1.0 } else { -1.0 };
            chevron(-2.5 * facing, facing);
            line(&[[5.0 * facing, -6.0], [5.0 * facing, 6.0]]);
        }
        Icon::Previous => chevron(0.0, -1.0),
        Icon::Next => chevron(0.0, 1.0),
        Icon::Play => solid(&[[-4.0, -6.5], [7.0, 0.0], [-4.0, 6.5]]),
        Icon::Pause => [-3.5, 3.5].into_iter().for_each(bar),
        Icon::Present => {
            line(&[[0.0, -6.0], [7.5, -6.0], [7.5, 4.0], [-7.5, 4.0], [-7.5, -6.0], [0.0, -6.0]]);
            line(&[[-4.0, 7.5], [4.0, 7.5]]);
            solid(&[[-1.8, -3.8], [2.8, -1.0], [-1.8, 1.8]]);
        }
        Icon::Export => {
            line(&[[-6.5, 1.0], [-6.5, 7.0], [6.5, 7.0], [6.5, 1.0]]);
            line(&[[0.0, 3.0], [0.0, -6.5]]);
            line(&[[-4.0, -3.0], [0.0, -7.0], [4.0, -3.0]]);
        }
        Icon::Menu => [-5.0, 0.0, 5.0].into_iter().for_each(|y| line(&[[-8.0, y], [8.0, y]])),
        Icon::Close => [-5.0, 5.0].into_iter().for_each(|x| line(&[[x, -5.0], [-x, 5.0]])),
        Icon::Plus => [[6.0, 0.0], [0.0, 6.0]].into_iter().for_each(|[x, y]| line(&[[-x, -y], [x, y]])),
        Icon::Up => line(&[[-4.5, 2.5], [0.0, -2.0], [4.5, 2.5]]),
        Icon::Down => line(&[[-4.5, -2.0], [0.0, 2.5], [4.5, -2.0]]),
        Icon::Check => line(&[[-7.0, 0.5], [-2.5, 5.0], [7.0, -5.5]]),
    }
}
