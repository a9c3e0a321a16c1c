//! Turns what Blitz paints into the trace's marks, and sends only the runs of them that are new.

use std::hash::BuildHasher;

use anyrender::Paint as Brush;
use anyrender::recording::{RenderCommand, Scene};
use blitz_dom::{Node, NodeId};
use kurbo::{Affine, Rect, Shape};
use rustc_hash::{FxBuildHasher, FxHashMap};
use style::properties::ComputedValues;
use style::servo_arc::Arc;

use super::controls::BUTTON_TYPES;
use super::{Dom, attribute, children, tag};
use crate::simulator::observe::with;
use crate::trace::{ElementKind, FONT_FILES, Ink, Mark, PageElement, Paint, Painter, Record, snippet};

/// A run ends after one in so many marks, told by the mark's own hash, so that an insertion changes only one run.
const USUAL_RUN: u64 = 8;
const MOST_ELEMENTS: usize = 300;
const MOST_CHARS: usize = 400;

#[derive(Default)]
pub struct Recording {
    runs: FxHashMap<u64, u32>,
    /// These two are as of the last full paint, for the compositor's.
    element_runs: Vec<u32>,
    pub styles: Vec<(NodeId, Arc<ComputedValues>)>,
}

impl Recording {
    fn send(&mut self, marks: Vec<Mark>) -> Vec<u32> {
        let (mut runs, mut run, mut bytes) = (Vec::new(), Vec::new(), Vec::new());
        let mut marks = marks.into_iter().peekable();
        while let Some(mark) = marks.next() {
            let start = bytes.len();
            postcard::to_io(&mark, &mut bytes).expect("a mark can be written to memory");
            run.push(mark);
            if (FxBuildHasher.hash_one(&bytes[start..]) >> 8) % USUAL_RUN == 0 || marks.peek().is_none() {
                let (count, run) = (self.runs.len() as u32, std::mem::take(&mut run));
                let key = std::hash::BuildHasherDefault::<std::hash::DefaultHasher>::default().hash_one(&bytes);
                runs.push(*self.runs.entry(key).or_insert_with(|| {
                    with(|agent| agent.run.record(Record::Marks(run)));
                    count
                }));
                bytes.clear();
            }
        }
        runs
    }
}

fn rgba(color: peniko::Color) -> [u8; 4] {
    color.to_rgba8().to_u8_array()
}

fn ink(brush: Brush, transform: Option<Affine>) -> Option<Ink> {
    match brush {
        Brush::Solid(color) => Some(rgba(color)).filter(|[.., alpha]| *alpha > 0).map(Ink::Solid),
        Brush::Gradient(gradient) => Some(Ink::Gradient(gradient.into(), transform)),
        _ => None,
    }
}

pub fn font_number(font: &peniko::FontData) -> u8 {
    FONT_FILES.iter().position(|file| file.len() == font.data.len()).unwrap_or(0) as u8
}

fn mark(command: RenderCommand) -> Option<Mark> {
    Some(match command {
        RenderCommand::PushLayer(it) => Mark::Layer { opacity: it.alpha, transform: it.transform, clip: it.clip },
        RenderCommand::PushClipLayer(it) => Mark::Layer { opacity: 1.0, transform: it.transform, clip: it.clip },
        RenderCommand::PopLayer => Mark::EndLayer,
        RenderCommand::Fill(it) => Mark::Fill {
            is_even_odd: it.fill == peniko::Fill::EvenOdd,
            transform: it.transform,
            ink: ink(it.brush, it.brush_transform)?,
            path: it.shape,
        },
        RenderCommand::Stroke(it) => Mark::Stroke {
            pen: it.style,
            transform: it.transform,
            ink: ink(it.brush, it.brush_transform)?,
            path: it.shape,
        },
        RenderCommand::GlyphRun(it) => {
            let Brush::Solid(color) = it.brush else { return None };
            Mark::Glyphs {
                font: font_number(&it.font_data),
                size: it.font_size,
                color: rgba(color.multiply_alpha(it.brush_alpha)),
                transform: it.transform,
                // The painter's glyphs stand the other way up.
                slant: it.glyph_transform.map(|slant| Affine::FLIP_Y * slant * Affine::FLIP_Y),
                glyphs: it.glyphs.iter().map(|glyph| (glyph.id, glyph.x, glyph.y)).collect(),
            }
        }
        RenderCommand::BoxShadow(it) => Mark::Shadow {
            transform: it.transform,
            rect: it.rect,
            color: rgba(it.brush),
            radius: it.radius,
            blur: it.std_dev,
        },
    })
}

/// `None` for a mark that is only the page's background.
fn extent(mark: &Mark, clip: Rect, viewport: Rect) -> Option<Rect> {
    let extent = match mark {
        Mark::Fill { transform, path, .. } | Mark::Stroke { transform, path, .. } => {
            transform.transform_rect_bbox(path.bounding_box())
        }
        Mark::Glyphs { size, transform, glyphs, .. } => {
            let ((_, left, y), (_, right, _), size) = (*glyphs.first()?, *glyphs.last()?, *size);
            transform.transform_rect_bbox(Rect::new(
                left.into(),
                (y - size).into(),
                (right + size).into(),
                (y + size / 3.0).into(),
            ))
        }
        Mark::Shadow { transform, rect, .. } => transform.transform_rect_bbox(*rect),
        _ => return None,
    };
    let seen = Some(extent.intersect(clip)).filter(|it| it.area() > 0.0 && it.width() < viewport.width())?;
    // Of a box that is as wide as the page only because nothing narrows it, the start says enough.
    Some(if seen.width() > viewport.width() * 0.9 {
        seen.with_size((viewport.width() / 3.0, seen.height()))
    } else {
        seen
    })
}

impl Dom {
    pub(super) fn record_paint(&mut self, time_ns: u64, by: Painter) {
        if by != Painter::Compositor {
            let styled = |id: &NodeId| Some((*id, self.node(*id).primary_styles()?.clone()));
            let elements = self.styles.elements.iter().filter(|_| self.is_animating());
            self.screen.recording.styles = elements.filter_map(styled).collect();
        }
        if !with(|agent| agent.run.is_shown()) {
            return;
        }
        self.place_canvases(by);
        let (mut scene, (width, height)) = (Scene::new(), self.document().viewport().window_size);
        blitz_paint::paint_scene(&mut scene, self.document(), 1.0, width, height, 0, 0);
        let (viewport, mut marks, mut content) =
            (Rect::new(0.0, 0.0, width.into(), height.into()), Vec::new(), Vec::new());
        let mut clips = vec![viewport];
        for command in scene.commands {
            let clip = clips.last().copied().unwrap_or(viewport);
            if let Some((area, drawn)) = self.canvas_marks(&command) {
                content.push(area.intersect(clip));
                marks.extend(drawn);
                continue;
            }
            let Some(mark) = mark(command) else { continue };
            match &mark {
                Mark::Layer { transform, clip: inner, .. } => {
                    clips.push(clip.intersect(transform.transform_rect_bbox(inner.bounding_box())))
                }
                Mark::EndLayer => _ = clips.pop(),
                other => content.extend(extent(other, clip, viewport)),
            }
            marks.push(mark);
        }
        if by != Painter::Compositor {
            let elements = self.page_elements(viewport);
            self.screen.recording.element_runs = self.screen.recording.send(elements);
        }
        let runs = [self.screen.recording.send(marks), self.screen.recording.element_runs.clone()].concat();
        let content = content.into_iter().reduce(|a, b| a.union(b));
        with(|agent| agent.run.record(Record::Paint(Paint { time_ns, by, runs, content })));
    }

    fn page_elements(&mut self, viewport: Rect) -> Vec<Mark> {
        let body = self.document().find_body_node().map(|body| (body.id, "body".to_owned()));
        let (mut ahead, mut found) = (Vec::from_iter(body), Vec::new());
        while let Some((id, path)) = ahead.pop().filter(|_| found.len() < MOST_ELEMENTS) {
            let node = self.node(id);
            let is_plain = |id: &&str| {
                id.starts_with(char::is_alphabetic) && id.chars().all(|c| c.is_alphanumeric() || "-_".contains(c))
            };
            let selector = attribute(node, "id").filter(is_plain).map_or(path, |id| format!("#{id}"));
            let inner =
                children(node).iter().map(|child| self.node(*child)).filter(|child| child.is_element()).zip(1..);
            let shown =
                inner.filter(|(child, _)| child.primary_styles().is_some_and(|it| !it.clone_display().is_none()));
            let paths = shown
                .take(MOST_ELEMENTS)
                .map(|(child, place)| (child.id, format!("{selector} > {}:nth-child({place})", tag(child))));
            ahead.extend(paths.collect::<Vec<_>>().into_iter().rev());
            if let Some(rect) = self.bounding_rect(id).filter(|rect| rect.overlaps(viewport)) {
                let (kind, text) = self.role_of(node);
                found.push(Mark::Element(PageElement { rect, selector, kind, text }));
            }
        }
        found
    }

    fn role_of(&self, node: &Node) -> (ElementKind, String) {
        match (tag(node), attribute(node, "type").unwrap_or_default()) {
            ("button" | "a" | "summary", _) | ("input", "checkbox" | "radio") => {
                (ElementKind::Button, snippet(&node.text_content(), 40))
            }
            ("input", kind) if BUTTON_TYPES.contains(&kind) => (ElementKind::Button, self.field_value(node)),
            ("input" | "textarea" | "select", _) => {
                (ElementKind::Field, self.field_value(node).chars().take(MOST_CHARS).collect())
            }
            _ => {
                let own = children(node).iter().filter_map(|child| self.node(*child).text_data());
                (
                    ElementKind::Plain,
                    snippet(own.take(5).map(|text| text.content.as_str()).collect::<String>().trim(), 80),
                )
            }
        }
    }
}
