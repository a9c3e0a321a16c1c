//! A sentence that knows which of its words are the program's.

use std::fmt;

use fluent_bundle::FluentValue;

/// Unicode's marks for isolated text, which no font draws.
const MARKS: [char; 2] = ['\u{2068}', '\u{2069}'];

/// Shown as a string, it is plain text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sentence(pub(crate) String);

/// The arguments of a message that hold the program's words.
const CODE: [&str; 13] = [
    "api",
    "call",
    "code",
    "combinator",
    "derived",
    "leader",
    "name",
    "object",
    "promise",
    "subject",
    "test",
    "value",
    "values",
];

/// As `tr!`, for the text of a [`Sentence`].
macro_rules! say {
    ($lang:expr, $key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::tr!($lang, $key $(, $name = $crate::text::sentence::argument(stringify!($name), $value.into()))*)
    };
}
pub(crate) use say;

pub(crate) fn argument<'v>(name: &str, value: FluentValue<'v>) -> FluentValue<'v> {
    match value {
        FluentValue::String(words) if CODE.contains(&name) => code(&words).into(),
        other => other,
    }
}

/// Words that are partly marked already stay as they are.
pub(super) fn code(words: &str) -> String {
    if words.contains(MARKS) { words.into() } else { format!("{}{words}{}", MARKS[0], MARKS[1]) }
}

impl Sentence {
    pub fn of_prose(prose: &str) -> Self {
        Self(prose.replace(MARKS, ""))
    }

    /// From stretches, and whether each is code.
    pub fn of_spans(spans: impl IntoIterator<Item = (impl AsRef<str>, bool)>) -> Self {
        let marked = spans.into_iter().map(|(words, is_code)| {
            let words = words.as_ref().replace(MARKS, "");
            if is_code { code(&words) } else { words }
        });
        Self(marked.collect::<String>().trim_end().into())
    }

    pub fn of_code(words: &str) -> Self {
        Self::of_spans([(words, true)])
    }

    pub fn after(self, prose: &str) -> Self {
        Self(prose.replace(MARKS, "") + &self.0)
    }

    /// Each stretch, and whether it is code.
    pub fn spans(&self) -> impl Iterator<Item = (&str, bool)> {
        self.0.split(MARKS).zip([false, true].into_iter().cycle()).filter(|(text, _)| !text.is_empty())
    }
}

impl FromIterator<Sentence> for Sentence {
    fn from_iter<I: IntoIterator<Item = Sentence>>(sentences: I) -> Self {
        Self(sentences.into_iter().map(|sentence| sentence.0).collect::<Vec<_>>().join(" "))
    }
}

impl fmt::Display for Sentence {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.spans().try_for_each(|(text, _)| formatter.write_str(text))
    }
}
