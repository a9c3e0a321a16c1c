//! Shapes as SVG.

use std::fmt::Write;
use std::sync::{Arc, LazyLock};

use resvg::usvg::{self, fontdb};

use super::raster::Image;
use super::{ExportError, encoding_error};
use crate::scene::{Color, Font, Point, Rect, Shape, Stroke};
use base64::prelude::{BASE64_STANDARD, Engine};

/// The pixels of the page for each point.
const PICTURE_SCALE: f32 = 2.0;

static BUNDLED: LazyLock<Arc<fontdb::Database>> = LazyLock::new(|| {
    let mut fonts = fontdb::Database::new();
    Font::ALL.iter().for_each(|font| _ = fonts.load_font_source(fontdb::Source::Binary(Arc::new(font.data()))));
    Arc::new(fonts)
});

/// Scanning the system takes a while, so it waits for a character that needs it.
static WITH_SYSTEM: LazyLock<Arc<fontdb::Database>> = LazyLock::new(|| {
    let mut fonts = fontdb::Database::clone(&BUNDLED);
    fonts.load_system_fonts();
    Arc::new(fonts)
});

/// The part of `shapes` inside `area`, with its text shaped.
pub fn tree(shapes: &[Shape], area: Rect, background: Option<Color>) -> Result<usvg::Tree, ExportError> {
    let Rect { x, y, w, h } = area;
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{w}" height="{h}" viewBox="{x} {y} {w} {h}" xml:space="preserve">"#
    );
    let backing =
        background.map(|fill| Shape::Rect { rect: area.inset(-1.0, -1.0), radius: 0.0, fill, stroke: Stroke::NONE });
    let mut needs_system = false;
    for shape in backing.iter().chain(shapes).filter(|shape| shape.bounds().inset(-6.0, -6.0).overlaps(area)) {
        needs_system |=
            matches!(shape, Shape::Text { text, style, .. } if text.chars().any(|c| style.font.for_char(c).is_none()));
        write_shape(&mut svg, shape).map_err(encoding_error)?;
    }
    let options = usvg::Options {
        fontdb: if needs_system { WITH_SYSTEM.clone() } else { BUNDLED.clone() },
        ..usvg::Options::default()
    };
    usvg::Tree::from_str(&(svg + "</svg>"), &options).map_err(encoding_error)
}

/// A file that needs no font: its text is outlines, and its title and description say what it shows.
pub fn outlined(tree: &usvg::Tree, title: &str, description: &str) -> String {
    let options = usvg::WriteOptions { coordinates_precision: 2, indent: usvg::Indent::None, ..Default::default() };
    let svg = tree.to_string(&options);
    let (opening, rest) = svg.split_once('>').unwrap_or((&svg, ""));
    let (w, h) = (tree.size().width(), tree.size().height());
    format!(
        "{opening} viewBox=\"0 0 {w} {h}\" role=\"img\"><title>{}</title><desc>{}</desc>{rest}\n",
        escape(title),
        escape(description)
    )
}

fn write_shape(svg: &mut String, shape: &Shape) -> std::fmt::Result {
    let list = |points: &[Point]| points.iter().map(|[x, y]| format!("{x:.2},{y:.2} ")).collect::<String>();
    match shape {
        Shape::Rect { rect, radius, fill, stroke } => {
            let (Rect { x, y, w, h }, radius) = Shape::centred_outline(*rect, *radius, *stroke);
            write!(
                svg,
                r#"<rect x="{x}" y="{y}" width="{w}" height="{h}" rx="{radius}"{}{}/>"#,
                paint("fill", *fill),
                outline(*stroke)
            )
        }
        Shape::Line { points, stroke } => write!(
            svg,
            r#"<polyline points="{}" fill="none" stroke-linejoin="round"{}/>"#,
            list(points),
            outline(*stroke)
        ),
        Shape::Polygon { points, fill } => {
            write!(svg, r#"<polygon points="{}"{}/>"#, list(points), paint("fill", *fill))
        }
        Shape::Picture { rect: Rect { x, y, w, h }, picture } => {
            let [width, height] = [w, h].map(|points| ((points * PICTURE_SCALE) as u32).max(1));
            let png =
                Image { width, height, rgba: picture.pixels([width, height]) }.png().map_err(|_| std::fmt::Error)?;
            let data = BASE64_STANDARD.encode(png);
            write!(
                svg,
                r#"<image x="{x}" y="{y}" width="{w}" height="{h}" preserveAspectRatio="none" href="data:image/png;base64,{data}"/>"#
            )
        }
        // Each run is placed as it was measured, so that a fallback font cannot move the text around it.
        Shape::Text { at: [x, y], text, style } => {
            let (mut x, y) = (*x, y + style.size * Shape::BASELINE_EM);
            style.font.runs(text).try_for_each(|(font, run)| {
                let font_attributes = match font {
                    Some(Font::Code) => r#"font-family="Hack""#,
                    Some(Font::Bold) => r#"font-family="Pretendard" font-weight="700""#,
                    Some(Font::Regular) | None => r#"font-family="Pretendard""#,
                };
                write!(
                    svg,
                    r#"<text x="{x}" y="{y}" font-size="{}" {font_attributes}{}>{}</text>"#,
                    style.size,
                    paint("fill", style.color),
                    escape(run)
                )?;
                x += style.width(run);
                Ok(())
            })
        }
    }
}

fn paint(attribute: &str, Color([r, g, b, a]): Color) -> String {
    match a {
        0 => format!(r#" {attribute}="none""#),
        _ => format!(r##" {attribute}="#{r:02x}{g:02x}{b:02x}" {attribute}-opacity="{:.3}""##, f32::from(a) / 255.0),
    }
}

fn outline(stroke: Stroke) -> String {
    let dashes = if stroke.is_dashed { format!(r#" stroke-dasharray="{}""#, Stroke::DASH) } else { String::new() };
    format!(r#"{} stroke-width="{}"{dashes}"#, paint("stroke", stroke.color), stroke.width)
}

/// XML cannot hold most control characters at all.
pub fn escape(text: &str) -> String {
    let legal: String =
        text.chars().map(|c| if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') { ' ' } else { c }).collect();
    legal.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
