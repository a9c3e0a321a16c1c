//! The page as it was painted: a simplified tree, flattened in document order.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PageView {
    pub nodes: Vec<PageNode>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PageNode {
    pub depth: u16,
    pub kind: PageNodeKind,
    /// Finds this element again, for a user's action.
    pub selector: String,
    pub style: PageStyle,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum PageNodeKind {
    Block,
    Inline,
    Text(String),
    Button { label: String, disabled: bool },
    Field { value: String, placeholder: String },
    Check { checked: bool },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PageStyle {
    pub color: Option<[u8; 4]>,
    pub background: Option<[u8; 4]>,
    pub font_px: Option<f32>,
    pub bold: bool,
    pub width: Option<Length>,
    pub height_px: Option<f32>,
    /// From `left`, `top`, margins and `translate`.
    pub offset_px: [f32; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Length {
    Px(f32),
    Percent(f32),
}
