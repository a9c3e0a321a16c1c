//! Where an element is, and scrolling.

use blitz_dom::{Node, NodeId, ScrollBehavior};
use kurbo::{Affine, Rect};
use serde::Serialize;

use super::{Dom, tag};

/// Each is a left, a top, a width and a height.
#[derive(Serialize)]
pub struct Boxes {
    bounding: [f64; 4],
    offset: [f64; 4],
    client: [f32; 4],
    scroll: [f64; 4],
    content: [f32; 4],
}

impl Dom {
    pub(super) fn has_box(&self, id: NodeId) -> bool {
        let is_shown = |node: &Node| node.primary_styles().is_some_and(|style| !style.clone_display().is_none());
        self.node(id).flags.is_in_document() && self.lineage(id).filter(|node| node.is_element()).all(is_shown)
    }

    fn untransformed(&self, id: NodeId) -> Option<Rect> {
        let it = self.document.as_ref()?.get_client_bounding_rect(id)?;
        // Blitz moves a box by its own scrolling too.
        let scrolled = self.node(id).scroll_offset();
        Some(Rect::from_origin_size((it.x + scrolled.x, it.y + scrolled.y), (it.width, it.height)))
    }

    /// In the viewport, as it is drawn.
    pub(super) fn bounding_rect(&self, id: NodeId) -> Option<Rect> {
        let transforms = self.lineage(id).filter(|node| node.is_element()).filter_map(|node| {
            let (own, corner) = (**node.transform().as_ref()?, self.untransformed(node.id)?.origin().to_vec2());
            Some(Affine::translate(corner) * own * Affine::translate(-corner))
        });
        Some(
            transforms
                .fold(Affine::IDENTITY, |inner, outer| outer * inner)
                .transform_rect_bbox(self.untransformed(id)?),
        )
    }

    fn scroll_position(&self, id: NodeId) -> Option<[f64; 2]> {
        let node = self.node(id);
        let point = if tag(node) == "html" { self.document.as_ref()?.viewport_scroll() } else { *node.scroll_offset() };
        Some([point.x, point.y])
    }

    pub(super) fn boxes(&self, id: NodeId) -> Option<Boxes> {
        let (document, node) = (self.document.as_ref().filter(|_| self.has_box(id))?, self.node(id));
        let (bounding, offset, layout) = (self.bounding_rect(id)?, document.offset_rect(id)?, node.unrounded_layout());
        let (width, height) = match (tag(node), document.viewport().window_size) {
            ("html", (width, height)) => (width as f32, height as f32),
            _ if node.is_non_atomic_inline() => (0.0, 0.0),
            _ => (node.client_width(), node.client_height()),
        };
        let ([left, top], padding) = (self.scroll_position(id)?, layout.padding);
        let inner = |whole: f32, sides: f32| (whole - sides).max(0.0);
        Some(Boxes {
            bounding: [bounding.x0, bounding.y0, bounding.width(), bounding.height()],
            offset: [offset.x, offset.y, offset.width, offset.height],
            client: [layout.border.left, layout.border.top, width, height],
            scroll: [left, top, node.scroll_width().max(width).into(), node.scroll_height().max(height).into()],
            content: [
                padding.left,
                padding.top,
                inner(width, padding.left + padding.right),
                inner(height, padding.top + padding.bottom),
            ],
        })
    }

    /// Content may have shrunk.
    pub(super) fn clamp_scrolling(&mut self, elements: &[NodeId]) {
        for id in elements {
            if let Some([left, top]) = self.scroll_position(*id).filter(|position| *position != [0.0; 2]) {
                self.document().scroll_to(*id, left, top, ScrollBehavior::Instant);
            }
        }
    }

    /// Returns whether it moved.
    pub(super) fn scroll(&mut self, id: NodeId, left: f64, top: f64) -> bool {
        self.flush(true);
        let before = self.scroll_position(id);
        self.document().scroll_to(id, left.round(), top.round(), ScrollBehavior::Instant);
        let has_moved = self.scroll_position(id) != before;
        if has_moved {
            self.want_frame(0);
            self.screen.is_ahead_of_paint = true;
        }
        has_moved
    }
}
