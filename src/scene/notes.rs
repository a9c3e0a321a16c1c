//! Spotlights, and an author's notes with their arrows.

use super::{Color, Font, Path, Rect, Scene, Shape, Stroke, TextStyle, Theme};
use crate::text::Sentence;

const WIDEST: f32 = 250.0;
const PADDING: f32 = 10.0;
/// From a spot to its note: the first that finds a clear place.
const DISTANCES: [f32; 3] = [34.0, 70.0, 120.0];

impl Scene {
    /// Dims all of `whole` but the spots and the `caption`. A spot without words gets no note.
    pub fn annotate(&mut self, whole: Rect, caption: Option<Rect>, notes: &[(Rect, &str)], theme: &Theme) {
        if notes.is_empty() {
            return;
        }
        let mut taken: Vec<Rect> = notes.iter().map(|(spot, _)| margin(*spot)).collect();
        let mut above = Scene::default();
        around(whole, &[&taken, caption.as_slice()].concat())
            .into_iter()
            .for_each(|rest| above.fill(rest, 0.0, theme.canvas.faded(0.5)));
        taken
            .iter()
            .for_each(|spot| above.rect(spot.inset(-1.0, -1.0), 6.0, Color::NONE, Stroke::solid(3.0, theme.accent)));
        let texts = self.shapes(theme).into_iter().filter(|shape| matches!(shape, Shape::Text { .. }));
        let texts: Vec<Rect> = texts.map(|text| text.bounds()).collect();
        for (spot, words) in notes.iter().filter(|(_, words)| !words.trim().is_empty()) {
            let (words, style) = (Sentence::of_prose(words), TextStyle::new(Font::Bold, 14.5, theme.on_accent));
            let mut room = Rect::new(0.0, 0.0, (style.width(&words.to_string()) + 2.0).min(WIDEST), 0.0);
            Scene::default().paragraph(&mut room, &words, style, theme);
            let size = Rect::new(0.0, 0.0, room.w + 2.0 * PADDING, room.y + 2.0 * PADDING);
            let covered = |place: &Rect| {
                let count = |others: &[Rect]| others.iter().filter(|other| other.overlaps(*place)).count();
                count(&texts) + 100 * count(&taken)
            };
            let place = places(whole, *spot, size).min_by_key(covered).unwrap_or(size);
            let nearest =
                |area: Rect, [x, y]: [f32; 2]| [x.clamp(area.x, area.right()), y.clamp(area.y, area.bottom())];
            let tip = nearest(spot.inset(-6.0, -6.0), place.center());
            above
                .arrow(&Path(vec![nearest(place.inset(PADDING, PADDING), tip), tip]), Stroke::solid(3.0, theme.accent));
            above.fill(place, 9.0, theme.accent);
            above.paragraph(&mut place.inset(PADDING, PADDING), &words, style, theme);
            taken.push(place);
        }
        self.overlay = above.backdrop;
    }
}

/// A line of code has its neighbours close above and below.
fn margin(spot: Rect) -> Rect {
    spot.inset(-3.0, if spot.h < 24.0 { -0.5 } else { -3.0 })
}

/// Around a spot and within `whole`, the nearest first.
fn places(whole: Rect, spot: Rect, size: Rect) -> impl Iterator<Item = Rect> {
    let ways = [[1.0, 0.0], [0.0, 1.0], [0.0, -1.0], [-1.0, 0.0], [0.6, 1.0], [0.6, -1.0], [-0.6, 1.0], [-0.6, -1.0]];
    let ([x, y], room) = (spot.center(), whole.inset(6.0, 6.0));
    DISTANCES.into_iter().flat_map(move |distance| {
        ways.map(|[dx, dy]: [f32; 2]| {
            let place = size.centered_on([
                x + dx * ((spot.w + size.w) / 2.0 + distance),
                y + dy * ((spot.h + size.h) / 2.0 + distance),
            ]);
            Rect {
                x: place.x.min(room.right() - size.w).max(room.x),
                y: place.y.min(room.bottom() - size.h).max(room.y),
                ..size
            }
        })
    })
}

/// Rectangles that cover what the holes leave of `whole`. Their edges are on whole points, so that no seam shows.
fn around(whole: Rect, holes: &[Rect]) -> Vec<Rect> {
    let cut = |pieces: Vec<Rect>, hole: &Rect| {
        let remains = |piece: Rect| {
            let [left, right] =
                [hole.x, hole.right()].map(|x| (x / 2.0).round() * 2.0).map(|x| x.clamp(piece.x, piece.right()));
            let [top, bottom] =
                [hole.y, hole.bottom()].map(|y| (y / 2.0).round() * 2.0).map(|y| y.clamp(piece.y, piece.bottom()));
            [
                Rect { h: top - piece.y, ..piece },
                Rect { y: bottom, h: piece.bottom() - bottom, ..piece },
                Rect::new(piece.x, top, left - piece.x, bottom - top),
                Rect::new(right, top, piece.right() - right, bottom - top),
            ]
        };
        pieces.into_iter().flat_map(remains).filter(|piece| piece.w > 0.0 && piece.h > 0.0).collect()
    };
    holes.iter().fold(vec![whole], cut)
}
