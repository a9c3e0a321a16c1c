//! A lesson's Markdown as egui text.

use eframe::egui::text::LayoutJob;
use eframe::egui::{Align, Label, TextFormat, Ui};
use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use crate::app::paint::color;
use crate::app::style;
use crate::scene::{Font, TextStyle, Theme};

pub fn markdown(ui: &mut Ui, source: &str, size: f32, theme: &Theme) {
    let (mut job, mut emphasis, mut number) = (LayoutJob::default(), 0, None);
    let mut append = |text: &str, font: Font, is_strong: bool| {
        let ink = if is_strong { theme.text } else { theme.secondary };
        let mut format =
            TextFormat::simple(style::font(font, if font == Font::Code { size - 1.0 } else { size }), color(ink));
        (format.line_height, format.valign) = (Some((size * 1.45).round()), Align::Center);
        let lines: Vec<String> = text.split('\n').map(|line| TextStyle::new(font, size, ink).printable(line)).collect();
        // A block starts with a line break, which the first does not need.
        if text != "\n" || !job.text.is_empty() && !job.text.ends_with('\n') {
            job.append(&lines.join("\n"), 0.0, format);
        }
    };
    for event in Parser::new(source) {
        match event {
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                append(&text, if emphasis > 0 { Font::Bold } else { Font::Regular }, emphasis > 0)
            }
            Event::Code(code) => append(&code, Font::Code, true),
            Event::SoftBreak => append(" ", Font::Regular, false),
            Event::Start(Tag::Strong | Tag::Emphasis) => emphasis += 1,
            Event::End(TagEnd::Strong | TagEnd::Emphasis) => emphasis -= 1,
            Event::Start(Tag::List(first)) => number = first,
            Event::Start(Tag::Item) => {
                append("\n", Font::Regular, false);
                append(&number.map_or("• ".into(), |number| format!("{number}. ")), Font::Regular, false);
                number = number.map(|number| number + 1);
            }
            Event::HardBreak | Event::Start(Tag::Paragraph | Tag::Heading { .. } | Tag::CodeBlock(_)) => {
                append("\n", Font::Regular, false)
            }
            _ => {}
        }
    }
    ui.add(Label::new(job).wrap());
}
