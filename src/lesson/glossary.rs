//! The terms of the course, under every name that learners meet them by.

use std::sync::LazyLock;

use serde::Deserialize;

use super::Text;

#[derive(Debug, Deserialize)]
pub struct Term {
    /// A part of the diagram has its own name in kebab case.
    pub id: String,
    pub term: Text,
    /// The words and code by which a lesson is seen to use it.
    #[serde(default)]
    pub signs: Vec<String>,
    /// Other words for it, which our own texts only ever quote.
    #[serde(default)]
    pub avoid: Vec<String>,
    #[serde(default)]
    pub aliases: Vec<String>,
    pub text: Text,
}

impl Term {
    pub fn is_used_in(&self, text: &str) -> bool {
        self.signs.iter().any(|sign| preceding(text, sign).iter().any(|c| !c.is_alphabetic() || sign.starts_with('.')))
    }

    /// A word in `text` that should have been this term.
    pub fn misnomer_in(&self, text: &str) -> Option<&str> {
        self.avoid.iter().map(String::as_str).find(|word| preceding(text, word).iter().any(|c| !"“‘\"'".contains(*c)))
    }

    pub fn is_called(&self, lower_case: &str) -> bool {
        self.term.contains(lower_case) || self.aliases.iter().any(|alias| alias.to_lowercase().contains(lower_case))
    }
}

/// The character before each place where `text` has `word`, in any case.
fn preceding(text: &str, word: &str) -> Vec<char> {
    let text = text.to_lowercase();
    text.match_indices(&word.to_lowercase()).map(|(at, _)| text[..at].chars().next_back().unwrap_or(' ')).collect()
}

pub fn glossary() -> &'static [Term] {
    static TERMS: LazyLock<Vec<Term>> =
        LazyLock::new(|| ron::from_str(include_str!("../../assets/glossary.ron")).expect("the glossary is valid"));
    &TERMS
}
