//! The page as it was painted, frame by frame. Frames share the runs of marks that they have in common.

use std::sync::Arc;

use kurbo::{Affine, BezPath, Rect, Stroke};
use serde::{Deserialize, Serialize};

/// Regular, bold and code. The page has the same as the window.
pub static FONT_FILES: [&[u8]; 3] = [
    include_bytes!("../../assets/fonts/Pretendard-Regular.otf"),
    include_bytes!("../../assets/fonts/Pretendard-Bold.otf"),
    epaint_default_fonts::HACK_REGULAR,
];

/// The time between two frames.
pub const FRAME_NS: u64 = 16_700_000;

/// At 60 a second.
pub fn frames_in(duration_ns: u64) -> u64 {
    duration_ns * 60 / 1_000_000_000
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Mark {
    /// What follows, up to its [`Mark::EndLayer`], is clipped and faded as one.
    Layer {
        opacity: f32,
        transform: Affine,
        clip: BezPath,
    },
    EndLayer,
    Fill {
        is_even_odd: bool,
        transform: Affine,
        ink: Ink,
        path: BezPath,
    },
    Stroke {
        pen: Stroke,
        transform: Affine,
        ink: Ink,
        path: BezPath,
    },
    /// Makes this area of the layer clear again.
    Erase {
        transform: Affine,
        path: BezPath,
    },
    /// `font` is one of [`FONT_FILES`]. Each glyph has its id and its place.
    Glyphs {
        font: u8,
        size: f32,
        color: [u8; 4],
        transform: Affine,
        slant: Option<Affine>,
        glyphs: Vec<(u32, f32, f32)>,
    },
    Shadow {
        transform: Affine,
        rect: Rect,
        color: [u8; 4],
        radius: f64,
        blur: f64,
    },
    /// Draws nothing.
    Element(PageElement),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ink {
    Solid([u8; 4]),
    Gradient(Box<peniko::Gradient>, Option<Affine>),
}

/// Something that the user can act on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PageElement {
    pub rect: Rect,
    /// Finds it again.
    pub selector: String,
    pub kind: ElementKind,
    /// A field's value, or the start of any other's own text.
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum ElementKind {
    Plain,
    Button,
    Field,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Painter {
    /// The event loop, in a step of the trace.
    Loop,
    /// The idle loop, for an animation. No code ran, so it has no step.
    Idle,
    /// The compositor, while the thread was held: only transforms and opacity have moved.
    Compositor,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Paint {
    pub time_ns: u64,
    pub by: Painter,
    pub runs: Vec<u32>,
    /// Around what is not background.
    pub content: Option<Rect>,
}

#[derive(Debug, Default)]
pub struct Film {
    pub runs: Vec<Arc<[Mark]>>,
    /// Each with the step that it came before.
    pub paints: Vec<(u32, Paint)>,
    /// Around the content of all of them.
    pub content: Option<Rect>,
    /// From this time, the last paints repeat for ever.
    pub repeats_from_ns: Option<u64>,
}

impl Film {
    pub(super) fn add(&mut self, step: u32, paint: Paint) {
        self.content = self.content.into_iter().chain(paint.content).reduce(|a, b| a.union(b));
        self.paints.push((step, paint));
    }

    pub fn is_empty(&self) -> bool {
        self.paints.is_empty()
    }

    /// Whether nothing had been painted for a while by then, so that no animation was under way.
    pub fn is_still_at(&self, time_ns: u64) -> bool {
        self.paints.last().is_none_or(|(_, paint)| paint.time_ns + 2 * FRAME_NS < time_ns)
    }

    /// The first time at which the page looks as it does at `time_ns`.
    pub fn unrepeated(&self, time_ns: u64) -> u64 {
        let end_ns = self.paints.last().map_or(0, |(_, paint)| paint.time_ns + FRAME_NS);
        match self.repeats_from_ns {
            Some(from_ns) if time_ns >= end_ns && end_ns > from_ns => {
                from_ns + (time_ns - from_ns) % (end_ns - from_ns)
            }
            _ => time_ns,
        }
    }

    /// What is on the screen at `time_ns`, when the run has reached `step`.
    pub fn at(&self, step: u32, time_ns: u64) -> Option<&Paint> {
        let time_ns = self.unrepeated(time_ns);
        let is_past =
            |(at, paint): &(u32, Paint)| if paint.by == Painter::Loop { *at <= step } else { paint.time_ns <= time_ns };
        self.paints[..self.paints.partition_point(is_past)].last().map(|(_, paint)| paint)
    }

    pub fn marks<'f>(&'f self, paint: &'f Paint) -> impl Iterator<Item = &'f Mark> {
        paint.runs.iter().flat_map(|run| self.runs[*run as usize].iter())
    }

    /// Outer ones first.
    pub fn elements<'f>(&'f self, paint: &'f Paint) -> impl Iterator<Item = &'f PageElement> {
        self.marks(paint).filter_map(|mark| if let Mark::Element(element) = mark { Some(element) } else { None })
    }
}
