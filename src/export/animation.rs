//! GIF. Each frame draws and stores only the area that changed, in a palette made from the theme.

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use rustc_hash::FxHashMap;

use super::{ExportError, Exporter, Format, Shot, Tick, encoding_error, raster, svg};
use crate::scene::{Color, Rect, Scene, Shape, Theme, travel_seconds, tween};

/// The window takes this much longer over a move.
const HASTE: f32 = 1.4;
/// In hundredths of a second.
const TWEEN_DELAY: u16 = 6;
const END_DELAY: u16 = 250;
/// For each character of an author's own words, up to the longest that they add.
const READING_DELAY: usize = 4;
const MOST_READING_DELAY: usize = 600;
const UNCHANGED: u8 = 255;

/// For each picture: the frames of the move that leads to it, and how long it is held.
fn timing<'s>(exporter: &'s Exporter, shots: &'s [Shot]) -> impl Iterator<Item = (u32, u16)> + 's {
    shots.iter().enumerate().map(move |(index, shot)| {
        let at = exporter.trace.follow(shot.step);
        // From one thread's diagram to another's, it cuts.
        let from =
            shots[..index].last().map(|it| it.step).filter(|step| exporter.trace.actor(*step) == at.trace.thread);
        let seconds = from.map_or(0.0, |step| travel_seconds(at.moved_to(step), at) / HASTE);
        let words = shot.caption.iter().chain(shot.notes.iter().map(|note| &note.text));
        let reading = (words.map(|text| text.chars().count()).sum::<usize>() * READING_DELAY).min(MOST_READING_DELAY);
        let hold = (exporter.style.hold_seconds * 100.0).round() as u16 + reading as u16;
        (
            (seconds * 100.0 / f32::from(TWEEN_DELAY)).round() as u32,
            if index + 1 == shots.len() { hold.max(END_DELAY) } else { hold },
        )
    })
}

pub fn seconds(exporter: &Exporter, shots: &[Shot]) -> f32 {
    let length = |(frames, hold): (u32, u16)| frames.saturating_sub(1) * u32::from(TWEEN_DELAY) + u32::from(hold);
    timing(exporter, shots).map(length).sum::<u32>() as f32 / 100.0
}

pub fn gif(exporter: &Exporter, shots: &[Shot], tick: Tick) -> Result<Vec<u8>, ExportError> {
    let (theme, scale) = (exporter.theme(), exporter.style.scale_for(Format::Gif));
    let [width, height] = [exporter.area().w, exporter.area().h].map(|points| (points * scale).round() as usize);
    let palette = palette(theme);
    let colors: Vec<u8> = palette.iter().flat_map(|color| &color.0[..3]).copied().collect();
    let mut encoder = Encoder::new(Vec::new(), width as u16, height as u16, &colors).map_err(encoding_error)?;
    encoder.set_repeat(Repeat::Infinite).map_err(encoding_error)?;
    let mut film = Film {
        encoder,
        theme,
        scale,
        width,
        height,
        palette,
        nearest: FxHashMap::default(),
        screen: vec![UNCHANGED; width * height],
        shapes: None,
    };
    let mut earlier = Scene::default();
    for (index, (shot, (frames, hold))) in shots.iter().zip(timing(exporter, shots)).enumerate() {
        tick(index)?;
        let scene = exporter.scene(shot);
        for frame in 1..frames {
            film.add(tween(&earlier, &scene, frame as f32 / frames as f32, theme).shapes(theme), TWEEN_DELAY)?;
        }
        film.add(scene.shapes(theme), hold)?;
        earlier = scene;
    }
    film.encoder.into_inner().map_err(encoding_error)
}

/// The surfaces exactly, and ramps from them to each ink for the edges of text.
fn palette(theme: &Theme) -> Vec<Color> {
    let mut palette = vec![theme.canvas, theme.panel, theme.raised, theme.border, theme.track, theme.outline];
    palette.extend([0.0, 0.25, 0.5, 0.75, 1.0].map(|share| theme.accent.mix(theme.on_accent, share)));
    palette.extend(theme.tints());
    let ramp =
        |from: Color, to: Color, steps: u32| (1..=steps).map(move |step| from.mix(to, step as f32 / steps as f32));
    let on_panel = theme.inks().chain([theme.highlight]).flat_map(|ink| ramp(theme.panel, ink, 9));
    for color in on_panel.chain(theme.tints().flat_map(|tint| ramp(tint, theme.text, 9))).chain(ramp(
        theme.canvas,
        theme.faint,
        12,
    )) {
        if !palette.contains(&color) {
            palette.push(color);
        }
    }
    palette.resize(256, theme.canvas);
    palette
}

struct Film<'f> {
    encoder: Encoder<Vec<u8>>,
    theme: &'f Theme,
    scale: f32,
    width: usize,
    height: usize,
    palette: Vec<Color>,
    nearest: FxHashMap<[u8; 4], u8>,
    /// What a viewer shows now, and the shapes that it shows.
    screen: Vec<u8>,
    shapes: Option<Vec<Shape>>,
}

impl Film<'_> {
    fn add(&mut self, shapes: Vec<Shape>, delay: u16) -> Result<(), ExportError> {
        let changed = self.changed_areas(&shapes);
        let [left, top, right, bottom] =
            changed.iter().copied().reduce(Rect::union).map_or([0, 0, 1, 1], |all| self.pixels(all));
        let mut buffer = vec![UNCHANGED; (right - left) * (bottom - top)];
        for area in changed {
            let [x0, y0, x1, y1] = self.pixels(area);
            let [x, y, w, h] = [x0, y0, x1 - x0, y1 - y0].map(|pixels| pixels as f32 / self.scale);
            let image =
                raster::render(&svg::tree(&shapes, Rect::new(x, y, w, h), Some(self.theme.canvas))?, self.scale)?;
            let mut last = ([0; 4], UNCHANGED);
            for (y, row) in (y0..y1).zip(image.rgba.chunks(image.width as usize * 4)) {
                for (x, pixel) in (x0..x1).zip(row.as_chunks::<4>().0) {
                    if *pixel != last.0 {
                        last = (*pixel, self.index_of(*pixel));
                    }
                    if std::mem::replace(&mut self.screen[y * self.width + x], last.1) != last.1 {
                        buffer[(y - top) * (right - left) + x - left] = last.1;
                    }
                }
            }
        }
        self.shapes = Some(shapes);
        let [left, top, width, height] = [left, top, right - left, bottom - top].map(|pixels| pixels as u16);
        let frame = Frame {
            delay,
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            left,
            top,
            width,
            height,
            buffer: buffer.into(),
            ..Frame::default()
        };
        self.encoder.write_frame(&frame).map_err(encoding_error)
    }

    /// Separate boxes around the shapes that came or went.
    fn changed_areas(&self, shapes: &[Shape]) -> Vec<Rect> {
        let Some(old) = &self.shapes else { return vec![Rect::new(0.0, 0.0, self.width as f32, self.height as f32)] };
        let differing = shapes
            .iter()
            .filter(|shape| !old.contains(shape))
            .chain(old.iter().filter(|shape| !shapes.contains(shape)));
        let mut areas: Vec<Rect> = Vec::new();
        for mut area in differing.map(|shape| shape.bounds().inset(-6.0, -6.0)) {
            while let Some(touching) = areas.iter().position(|other| other.overlaps(area)) {
                area = area.union(areas.swap_remove(touching));
            }
            areas.push(area);
        }
        areas
    }

    /// Left, top, right and bottom, within the picture and never empty.
    fn pixels(&self, area: Rect) -> [usize; 4] {
        let (left, top) = (
            ((area.x * self.scale) as usize).min(self.width - 1),
            ((area.y * self.scale) as usize).min(self.height - 1),
        );
        let end =
            |points: f32, start: usize, most: usize| ((points * self.scale).ceil() as usize).clamp(start + 1, most);
        [left, top, end(area.right(), left, self.width), end(area.bottom(), top, self.height)]
    }

    fn index_of(&mut self, pixel: [u8; 4]) -> u8 {
        let distance =
            |color: &Color| color.0.iter().zip(pixel).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>();
        *self.nearest.entry(pixel).or_insert_with(|| {
            (0..UNCHANGED).min_by_key(|index| distance(&self.palette[usize::from(*index)])).unwrap_or(0)
        })
    }
}
