//! What has been drawn on each canvas. The host library keeps a context's state, and gives paths in the canvas's pixels.

use std::collections::VecDeque;
use std::sync::Arc;

use anyrender::recording::RenderCommand;
use blitz_dom::node::{ImageData, RasterImageData, SpecialElementData};
use blitz_dom::{FontContext, NodeId};
use kurbo::{Affine, BezPath, Cap, Join, Rect, Shape, Stroke};
use parley::{FontFamily, FontWeight, GenericFamily, LayoutContext, PositionedLayoutItem, StyleProperty};
use peniko::color::{Srgb, parse_color};
use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::recording::font_number;
use super::{Dom, attribute, setup};
use crate::trace::{Ink, Mark, Painter};

/// On a canvas that is never cleared, older ones are dropped.
const MOST_MARKS: usize = 3_000;

#[derive(Default)]
pub struct Canvases {
    drawn: Vec<(NodeId, VecDeque<Mark>)>,
    /// As of the last full paint.
    painted: FxHashMap<usize, Vec<Mark>>,
    text: Option<(FontContext, LayoutContext<()>)>,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Drawing {
    Fill { path: String, style: Style, alpha: f32, evenodd: bool },
    Stroke { path: String, style: Style, alpha: f32, width: f64, cap: String, join: String, dashes: Vec<f64> },
    Clear { path: String },
    Text { text: Text, style: Style, alpha: f32, matrix: [f64; 6] },
}

#[derive(Deserialize)]
pub struct Text {
    words: String,
    size: f32,
    bold: bool,
    monospace: bool,
}

#[derive(Deserialize)]
#[serde(untagged)]
pub enum Style {
    Color(String),
    /// Two points, or two circles.
    Gradient {
        ends: Vec<f64>,
        stops: Vec<(f32, String)>,
        matrix: [f64; 6],
    },
}

pub fn color(text: &str) -> Option<peniko::Color> {
    Some(parse_color(text).ok()?.to_alpha_color::<Srgb>())
}

impl Style {
    fn ink(&self, alpha: f32) -> Option<Ink> {
        let (ends, stops, matrix) = match self {
            Self::Color(text) => return Some(Ink::Solid(color(text)?.multiply_alpha(alpha).to_rgba8().to_u8_array())),
            Self::Gradient { ends, stops, matrix } => (ends, stops, matrix),
        };
        let gradient = match ends[..] {
            [x0, y0, x1, y1] => peniko::Gradient::new_linear((x0, y0), (x1, y1)),
            [x0, y0, r0, x1, y1, r1] => {
                peniko::Gradient::new_two_point_radial((x0, y0), r0 as f32, (x1, y1), r1 as f32)
            }
            _ => return None,
        };
        let stops: Vec<_> =
            stops.iter().filter_map(|(offset, text)| Some((*offset, color(text)?.multiply_alpha(alpha)))).collect();
        Some(Ink::Gradient(gradient.with_stops(stops.as_slice()).into(), Some(Affine::new(*matrix))))
    }
}

impl Canvases {
    pub fn clear(&mut self, canvas: NodeId) {
        self.drawn.iter_mut().filter(|(id, _)| *id == canvas).for_each(|(_, marks)| marks.clear());
    }

    /// Its baseline is at 0.
    pub fn set_text(&mut self, text: &Text) -> parley::Layout<()> {
        let (fonts, layouts) = self.text.get_or_insert_with(|| (setup::fonts(), LayoutContext::new()));
        let mut builder = layouts.ranged_builder(fonts, &text.words, 1.0, false);
        builder.push_default(StyleProperty::FontSize(text.size));
        builder.push_default(StyleProperty::FontWeight(if text.bold { FontWeight::BOLD } else { FontWeight::NORMAL }));
        builder.push_default(FontFamily::from(if text.monospace {
            GenericFamily::Monospace
        } else {
            GenericFamily::SansSerif
        }));
        let mut layout = builder.build(&text.words);
        layout.break_all_lines(None);
        layout
    }

    fn marks(&mut self, drawing: Drawing) -> Option<Vec<Mark>> {
        let transform = Affine::IDENTITY;
        Some(match drawing {
            Drawing::Fill { path, style, alpha, evenodd } => {
                vec![Mark::Fill {
                    is_even_odd: evenodd,
                    transform,
                    ink: style.ink(alpha)?,
                    path: BezPath::from_svg(&path).ok()?,
                }]
            }
            Drawing::Clear { path } => vec![Mark::Erase { transform, path: BezPath::from_svg(&path).ok()? }],
            Drawing::Stroke { path, style, alpha, width, cap, join, dashes } => {
                let cap = [("round", Cap::Round), ("square", Cap::Square)].into_iter().find(|(name, _)| *name == cap);
                let join = [("round", Join::Round), ("bevel", Join::Bevel)].into_iter().find(|(name, _)| *name == join);
                let pen = Stroke::new(width)
                    .with_caps(cap.map_or(Cap::Butt, |it| it.1))
                    .with_join(join.map_or(Join::Miter, |it| it.1));
                vec![Mark::Stroke {
                    pen: pen.with_dashes(0.0, dashes),
                    transform,
                    ink: style.ink(alpha)?,
                    path: BezPath::from_svg(&path).ok()?,
                }]
            }
            Drawing::Text { text, style, alpha, matrix } => {
                let color = if let Ink::Solid(color) = style.ink(alpha)? { color } else { [0, 0, 0, 255] };
                let (layout, transform) = (self.set_text(&text), Affine::new(matrix));
                let runs = layout.lines().flat_map(|line| line.items()).filter_map(|item| {
                    let PositionedLayoutItem::GlyphRun(run) = item else { return None };
                    let glyphs =
                        run.positioned_glyphs().map(|glyph| (glyph.id, glyph.x, glyph.y - run.baseline())).collect();
                    Some(Mark::Glyphs {
                        font: font_number(run.run().font()),
                        size: text.size,
                        color,
                        transform,
                        slant: None,
                        glyphs,
                    })
                });
                runs.collect()
            }
        })
    }
}

/// Whether nothing that was drawn before can be seen after this mark.
fn covers(mark: &Mark, area: Rect) -> bool {
    let (Mark::Erase { path, .. } | Mark::Fill { path, ink: Ink::Solid([.., 255]), .. }) = mark else { return false };
    path.bounding_box().contains_rect(area) && path.area().abs() >= path.bounding_box().area() - 0.5
}

impl Dom {
    fn canvas_area(&self, id: NodeId) -> Rect {
        let side = |name: &str, usual: u16| {
            attribute(self.node(id), name).and_then(|it| it.trim().parse().ok()).unwrap_or(usual)
        };
        Rect::new(0.0, 0.0, side("width", 300).into(), side("height", 150).into())
    }

    pub(super) fn draw(&mut self, id: NodeId, drawing: Drawing) {
        self.begin_change(id);
        let (area, canvases) = (self.canvas_area(id), &mut self.canvases);
        let new = canvases.marks(drawing).unwrap_or_default();
        let index = canvases.drawn.iter().position(|(other, _)| *other == id).unwrap_or(canvases.drawn.len());
        if index == canvases.drawn.len() {
            canvases.drawn.push((id, VecDeque::new()));
        }
        let marks = &mut canvases.drawn[index].1;
        if new.iter().any(|mark| covers(mark, area)) {
            marks.clear();
        }
        marks.extend(new);
        marks.drain(..marks.len().saturating_sub(MOST_MARKS));
    }

    /// Gives each canvas an image that holds only its number, which Blitz paints in the right place and order.
    pub(super) fn place_canvases(&mut self, by: Painter) {
        for index in (0..self.canvases.drawn.len()).filter(|_| by != Painter::Compositor) {
            let (id, marks) = &self.canvases.drawn[index];
            let (id, area) = (*id, self.canvas_area(*id));
            self.canvases.painted.insert(index, marks.iter().cloned().collect());
            let image =
                RasterImageData::new(area.width() as u32, area.height() as u32, Arc::new(index.to_le_bytes().into()));
            if let Some(element) = self.node_mut(id).element_data_mut() {
                element.special_data = SpecialElementData::Image(ImageData::Raster(image).into());
            }
        }
    }

    /// If `command` paints a canvas: where, and the marks to stand for it.
    pub(super) fn canvas_marks(&self, command: &RenderCommand) -> Option<(Rect, Vec<Mark>)> {
        let RenderCommand::Fill(fill) = command else { return None };
        let anyrender::Paint::Image(brush) = &fill.brush else { return None };
        let drawn = self.canvases.painted.get(&usize::from_le_bytes(brush.image.data.data().try_into().ok()?))?;
        let placed = drawn.iter().cloned().map(|mut mark| {
            if let Mark::Fill { transform, .. }
            | Mark::Stroke { transform, .. }
            | Mark::Erase { transform, .. }
            | Mark::Glyphs { transform, .. } = &mut mark
            {
                *transform = fill.transform * *transform;
            }
            mark
        });
        // Not quite opaque, so that it is a layer of its own, which erasing does not go through.
        let layer = Mark::Layer { opacity: 0.9999, transform: fill.transform, clip: fill.shape.clone() };
        let area = fill.transform.transform_rect_bbox(fill.shape.bounding_box());
        Some((area, [layer].into_iter().chain(placed).chain([Mark::EndLayer]).collect()))
    }
}
