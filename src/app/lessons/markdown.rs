//! A lesson's Markdown as egui text.

use eframe::egui::text::LayoutJob;
use eframe::egui::{Align, Label, TextFormat, Ui};
use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use crate::app::paint::color;
use crate::app::style;
use crate::scene::{Font, TextStyle, Theme};

/// A paragraph, or a list item with its bullet or number.
#[derive(Default)]
struct Block {
    marker: LayoutJob,
    text: LayoutJob,
}

pub fn markdown(ui: &mut Ui, source: &str, size: f32, theme: &Theme) {
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing = [5.0, 0.0].into();
        for Block { marker, text } in blocks(source, size, theme) {
            if marker.is_empty() {
                ui.add(Label::new(text).wrap());
            } else {
                ui.horizontal_top(|ui| [ui.label(marker), ui.add(Label::new(text).wrap())]);
            }
        }
    });
}

fn blocks(source: &str, size: f32, theme: &Theme) -> Vec<Block> {
    let append = |job: &mut LayoutJob, text: &str, font: Font| {
        let ink = if font == Font::Regular { theme.secondary } else { theme.text };
        let mut format =
            TextFormat::simple(style::font(font, if font == Font::Code { size - 1.0 } else { size }), color(ink));
        (format.line_height, format.valign) = (Some((size * 1.45).round()), Align::Center);
        let lines: Vec<String> = text.split('\n').map(|line| TextStyle::new(font, size, ink).printable(line)).collect();
        // A number stays on the line of its unit.
        job.append(&lines.join("\n").replace(" ms", "\u{a0}ms"), 0.0, format);
    };
    let (mut blocks, mut block, mut emphasis, mut number) = (Vec::new(), Block::default(), 0, None);
    for event in Parser::new(source) {
        let is_break = matches!(
            event,
            Event::Start(Tag::List(_))
                | Event::End(TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::CodeBlock | TagEnd::Item)
        );
        if is_break && !block.text.is_empty() {
            blocks.push(std::mem::take(&mut block));
        }
        match event {
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                append(&mut block.text, &text, if emphasis > 0 { Font::Bold } else { Font::Regular })
            }
            Event::Code(code) => append(&mut block.text, &code, Font::Code),
            Event::SoftBreak => append(&mut block.text, " ", Font::Regular),
            Event::HardBreak => append(&mut block.text, "\n", Font::Regular),
            Event::Start(Tag::Strong | Tag::Emphasis) => emphasis += 1,
            Event::End(TagEnd::Strong | TagEnd::Emphasis) => emphasis -= 1,
            Event::Start(Tag::List(first)) => number = first,
            Event::Start(Tag::Item) => {
                append(&mut block.marker, &number.map_or("•".into(), |number| format!("{number}.")), Font::Regular);
                number = number.map(|number| number + 1);
            }
            _ => {}
        }
    }
    blocks.extend((!block.text.is_empty()).then_some(block));
    blocks
}
