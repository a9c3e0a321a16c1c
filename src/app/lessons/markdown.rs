//! A lesson's Markdown as egui text.

use std::ops::Range;
use std::sync::Arc;

use eframe::egui::text::LayoutJob;
use eframe::egui::{self, Galley, Id, Rect, Role, Sense, Stroke, Ui, WidgetInfo, vec2};
use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use crate::app::command::Command;
use crate::app::paint::color;
use crate::app::{Viewer, style};
use crate::highlight::Highlighter;
use crate::lesson::can_follow;
use crate::program::Syntax;
use crate::scene::{Color, Font, TextStyle, Theme};
use crate::trace::Work;

const LIST_INDENT: f32 = 26.0;
const FENCE_PADDING: f32 = 8.0;
/// On either side of inline code, for its background.
const CODE_PADDING: f32 = 3.0;

/// A paragraph, a list item with its bullet or number, or fenced code.
#[derive(Default)]
struct Block {
    marker: LayoutJob,
    text: LayoutJob,
    is_fenced: bool,
    /// These two count characters.
    code: Vec<Range<usize>>,
    links: Vec<(Range<usize>, String)>,
}

impl Block {
    fn inset(&self) -> egui::Vec2 {
        vec2(LIST_INDENT * f32::from(!self.marker.is_empty()), 0.0)
            + egui::Vec2::splat(FENCE_PADDING * f32::from(self.is_fenced))
    }

    fn galley(&self, ui: &Ui, width: f32) -> Arc<Galley> {
        let mut job = self.text.clone();
        job.wrap.max_width = width - self.inset().x;
        ui.fonts_mut(|fonts| fonts.layout_job(job))
    }

    fn length(&self) -> usize {
        self.text.text.chars().count()
    }
}

pub fn height(ui: &Ui, source: &str, size: f32, width: f32, theme: &Theme) -> f32 {
    blocks(source, size, theme).iter().map(|block| block.galley(ui, width).size().y + 2.0 * block.inset().y).sum()
}

pub fn show(ui: &mut Ui, viewer: &mut Viewer, source: &str, size: f32) {
    let theme = viewer.theme;
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for block in blocks(source, size, theme) {
            let galley = block.galley(ui, ui.available_width());
            let (rect, response) = ui.allocate_exact_size(
                galley.size() + block.inset() + egui::Vec2::splat(block.inset().y),
                Sense::hover(),
            );
            response.widget_info(|| WidgetInfo::labeled(Role::Label, true, galley.text()));
            let (origin, painter) = (rect.min + block.inset(), ui.painter().clone());
            if block.is_fenced {
                painter.rect_filled(rect.shrink2(vec2(0.0, 2.0)), 6.0, color(theme.raised));
            }
            for span in block.code.iter().flat_map(|code| spans(&galley, code.clone())) {
                let chip = Rect::from_center_size(span.center(), vec2(span.width() + 2.0 * CODE_PADDING, size + 4.0));
                painter.rect_filled(
                    chip.translate(origin.to_vec2()),
                    4.0,
                    color(theme.track.mix(theme.panel, if theme.is_dark { 0.0 } else { 0.45 })),
                );
            }
            painter.galley(rect.min, ui.fonts_mut(|fonts| fonts.layout_job(block.marker.clone())), color(theme.text));
            painter.galley(origin, galley.clone(), color(theme.text));
            for (range, url) in &block.links {
                let label: String = galley.text().chars().take(range.end).skip(range.start).collect();
                for (row, span) in spans(&galley, range.clone()).enumerate() {
                    link(
                        ui,
                        viewer,
                        span.translate(origin.to_vec2()),
                        response.id.with((range.start, row)),
                        &label,
                        url,
                    );
                }
            }
        }
    });
}

fn link(ui: &Ui, viewer: &mut Viewer, area: Rect, id: Id, label: &str, url: &str) {
    let response = ui.interact(area, id, Sense::click()).on_hover_cursor(egui::CursorIcon::PointingHand);
    response.widget_info(|| WidgetInfo::labeled(Role::Link, true, label));
    let lesson = url.strip_prefix("lesson:").map(|id| crate::lesson::built_in().iter().find(|file| file.id() == id));
    match lesson {
        Some(file) => viewer
            .commands
            .extend(file.filter(|_| response.clicked()).map(|file| Command::OpenLesson(file.path.clone()))),
        None if response.on_hover_text(url).clicked() => ui.ctx().open_url(egui::OpenUrl::new_tab(url)),
        None => {}
    }
}

/// A range of characters, row by row.
fn spans(galley: &Galley, range: Range<usize>) -> impl Iterator<Item = Rect> {
    let starts = galley
        .rows
        .iter()
        .scan(0, |next, row| Some((std::mem::replace(next, *next + row.char_count_including_newline().0), row)));
    starts.filter_map(move |(start, row)| {
        let within = |index: usize| index.saturating_sub(start).min(row.glyphs.len());
        let glyphs = &row.glyphs[within(range.start)..within(range.end)];
        Some(Rect::from_x_y_ranges(
            row.pos.x + glyphs.first()?.pos.x..=row.pos.x + glyphs.last()?.max_x(),
            row.rect().y_range(),
        ))
    })
}

fn append(job: &mut LayoutJob, text: &str, space: f32, style: TextStyle, line_height: f32, underline: Color) {
    let lines: Vec<String> = text.split('\n').map(|line| style.printable(line)).collect();
    let format =
        egui::TextFormat { underline: Stroke::new(1.0, color(underline)), ..style::format(style, line_height) };
    // A number stays on the line of its unit.
    job.append(&crate::text::unbreakable(&lines.join("\n")).replace(" ms", "\u{a0}ms"), space, format);
}

fn fenced(source: &str, size: f32, theme: &Theme) -> Block {
    let (mut block, source) = (Block { is_fenced: true, ..Block::default() }, source.trim_end().replace('\t', "  "));
    for (piece, token) in Highlighter::of(&source, Syntax::JavaScript).pieces(0..source.len()) {
        let style =
            TextStyle::new(Font::Code, (size * 0.86).round(), token.map_or(theme.text, |token| theme.token(token)));
        append(&mut block.text, &source[piece], 0.0, style, (size * 1.2).round(), Color::NONE);
    }
    block
}

fn blocks(source: &str, size: f32, theme: &Theme) -> Vec<Block> {
    let (line_height, link_ink) = ((size * 1.42).round(), theme.hue(Work::Script));
    let (mut blocks, mut block) = (Vec::new(), Block::default());
    let (mut emphasis, mut number, mut link, mut fence, mut space) = (0, None, None, None::<String>, 0.0);
    for event in Parser::new(source) {
        let ends = matches!(event, Event::End(TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::Item));
        if (ends || matches!(event, Event::Start(Tag::List(_) | Tag::CodeBlock(_)))) && !block.text.is_empty() {
            blocks.push(std::mem::take(&mut block));
        }
        let mut add = |block: &mut Block, text: &str, font: Font| {
            let (ink, size) = match font {
                Font::Regular => (theme.secondary, size),
                Font::Bold => (theme.text, size),
                Font::Code => (theme.code, size - 2.0),
            };
            let padding = CODE_PADDING * f32::from(font == Font::Code);
            let (ink, underline) = if link.is_some() { (link_ink, link_ink) } else { (ink, Color::NONE) };
            append(
                &mut block.text,
                text,
                std::mem::replace(&mut space, padding) + padding,
                TextStyle::new(font, size, ink),
                line_height,
                underline,
            );
        };
        match event {
            Event::Text(text) if fence.is_some() => fence.iter_mut().for_each(|code| *code += &text),
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                add(&mut block, &text, if emphasis > 0 { Font::Bold } else { Font::Regular })
            }
            Event::Code(code) => {
                let start = block.length();
                add(&mut block, &code, Font::Code);
                block.code.push(start..block.length());
            }
            Event::SoftBreak => add(&mut block, " ", Font::Regular),
            Event::HardBreak => add(&mut block, "\n", Font::Regular),
            Event::Start(Tag::Strong | Tag::Emphasis) => emphasis += 1,
            Event::End(TagEnd::Strong | TagEnd::Emphasis) => emphasis -= 1,
            Event::Start(Tag::Link { dest_url, .. }) => {
                link = can_follow(&dest_url).then(|| (block.length(), dest_url.to_string()))
            }
            Event::End(TagEnd::Link) => {
                block.links.extend(link.take().map(|(start, url)| (start..block.text.text.chars().count(), url)))
            }
            Event::Start(Tag::CodeBlock(_)) => fence = Some(String::new()),
            Event::End(TagEnd::CodeBlock) => blocks.extend(fence.take().map(|code| fenced(&code, size, theme))),
            Event::Start(Tag::List(first)) => number = first,
            Event::Start(Tag::Item) => {
                let (marker, style) = (
                    number.map_or("•".into(), |number| format!("{number}.")),
                    TextStyle::new(Font::Regular, size, theme.secondary),
                );
                append(&mut block.marker, &marker, 0.0, style, line_height, Color::NONE);
                number = number.map(|number| number + 1);
            }
            _ => {}
        }
    }
    blocks.extend((!block.text.is_empty()).then_some(block));
    blocks
}
