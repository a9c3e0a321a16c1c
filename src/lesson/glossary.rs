//! The terms of the course, under every name that learners meet them by.

use std::sync::LazyLock;

use serde::Deserialize;

use super::Text;

#[derive(Debug, Deserialize)]
pub struct Term {
    /// A part of the diagram has its own name in kebab case.
    pub id: String,
    pub term: Text,
    #[serde(default)]
    pub aliases: Vec<String>,
    pub text: Text,
}

impl Term {
    pub fn is_called(&self, lower_case: &str) -> bool {
        self.term.contains(lower_case) || self.aliases.iter().any(|alias| alias.to_lowercase().contains(lower_case))
    }
}

pub fn glossary() -> &'static [Term] {
    static TERMS: LazyLock<Vec<Term>> =
        LazyLock::new(|| ron::from_str(include_str!("../../assets/glossary.ron")).expect("the glossary is valid"));
    &TERMS
}
