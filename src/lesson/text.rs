//! A lesson's words, in Markdown and in both languages.

use pulldown_cmark::{Event, Parser, TagEnd};
use serde::{Deserialize, Serialize};

use crate::text::{Lang, Sentence};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Text {
    pub en: String,
    pub ko: String,
}

impl Text {
    pub fn from_fn(say: impl Fn(Lang) -> String) -> Self {
        Self { en: say(Lang::En), ko: say(Lang::Ko) }
    }

    pub fn is_empty(&self) -> bool {
        self.en.is_empty() && self.ko.is_empty()
    }

    /// Falls back on the other language, since an author's lesson may have only one.
    pub fn get(&self, lang: Lang) -> &str {
        Some(self.exact(lang)).filter(|text| !text.is_empty()).unwrap_or(self.exact(lang.other()))
    }

    /// On one line, with nothing left of its Markdown but which words are code.
    pub fn sentence(&self, lang: Lang) -> Sentence {
        Sentence::of_spans(Parser::new(self.get(lang).trim()).filter_map(|event| match event {
            Event::Code(code) => Some((code, true)),
            Event::Text(text) | Event::InlineHtml(text) | Event::Html(text) => Some((text, false)),
            Event::SoftBreak | Event::HardBreak | Event::End(TagEnd::Paragraph | TagEnd::Item) => {
                Some((" ".into(), false))
            }
            _ => None,
        }))
    }

    pub fn plain(&self, lang: Lang) -> String {
        self.sentence(lang).to_string()
    }

    /// A myth that begins in bold has labelled itself.
    pub fn labelled_myth(&self, lang: Lang) -> String {
        let is_labelled = self.get(lang).trim_start().starts_with("**");
        if is_labelled { self.plain(lang) } else { format!("{} {}", crate::tr!(lang, "myth"), self.plain(lang)) }
    }

    pub fn exact(&self, lang: Lang) -> &str {
        if lang == Lang::En { &self.en } else { &self.ko }
    }

    pub fn edit(&mut self, lang: Lang) -> &mut String {
        if lang == Lang::En { &mut self.en } else { &mut self.ko }
    }

    pub fn contains(&self, lower_case: &str) -> bool {
        Lang::ALL.iter().any(|lang| self.exact(*lang).to_lowercase().contains(lower_case))
    }
}

/// Only the web and other lessons can be linked to: a lesson file comes from anyone.
pub fn can_follow(url: &str) -> bool {
    ["https://", "http://", "lesson:"].iter().any(|scheme| url.starts_with(scheme))
}
