//! Every sentence that a user reads, in English and Korean. The sentences are in `assets/text/`.

mod cards;
mod explain;
mod narration;
mod outcome;
mod particles;
mod rules;
pub(crate) mod sentence;

use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentResource, FluentValue};
use serde::{Deserialize, Serialize};

pub use cards::brief_detail;
pub use fluent_bundle::FluentArgs;
pub use sentence::Sentence;

use crate::trace::NS_PER_MS;

/// `tr!(lang, "key", name = value, …)` gives a message with its arguments filled in.
#[macro_export]
macro_rules! tr {
    ($lang:expr, $key:expr) => {
        $lang.message($key, None)
    };
    ($lang:expr, $key:expr, $($name:ident = $value:expr),+ $(,)?) => {{
        let mut args = $crate::text::FluentArgs::new();
        $(args.set(stringify!($name), $value);)+
        $lang.message($key, Some(&args))
    }};
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Lang {
    #[default]
    En,
    Ko,
}

macro_rules! files {
    ($folder:literal) => {
        [
            include_str!(concat!("../../assets/text/", $folder, "/run.ftl")),
            include_str!(concat!("../../assets/text/", $folder, "/commands.ftl")),
            include_str!(concat!("../../assets/text/", $folder, "/window.ftl")),
            include_str!(concat!("../../assets/text/", $folder, "/rules.ftl")),
            include_str!(concat!("../../assets/text/", $folder, "/course.ftl")),
            include_str!(concat!("../../assets/text/", $folder, "/share.ftl")),
            include_str!(concat!("../../assets/text/", $folder, "/web.ftl")),
        ]
    };
}

impl Lang {
    pub const ALL: [Self; 2] = [Self::En, Self::Ko];

    pub fn of_system() -> Self {
        if sys_locale::get_locale().is_some_and(|locale| locale.starts_with("ko")) { Self::Ko } else { Self::En }
    }

    pub fn other(self) -> Self {
        if self == Self::En { Self::Ko } else { Self::En }
    }

    pub fn sources(self) -> [&'static str; 7] {
        match self {
            Self::En => files!("en"),
            Self::Ko => files!("ko"),
        }
    }

    /// A missing message shows as its key; a test makes sure that none is.
    pub fn message(self, key: &str, args: Option<&FluentArgs>) -> String {
        static ENGLISH: LazyLock<FluentBundle<FluentResource>> = LazyLock::new(|| Lang::En.bundle());
        static KOREAN: LazyLock<FluentBundle<FluentResource>> = LazyLock::new(|| Lang::Ko.bundle());
        let bundle = if self == Self::En { &ENGLISH } else { &KOREAN };
        let pattern = bundle.get_message(key).and_then(|message| message.value());
        debug_assert!(pattern.is_some(), "there is no message {key}");
        let Some(pattern) = pattern else { return key.into() };
        let mut errors = Vec::new();
        let text = bundle.format_pattern(pattern, args, &mut errors).into_owned();
        debug_assert!(errors.is_empty(), "{key}: {errors:?}");
        text
    }

    fn bundle(self) -> FluentBundle<FluentResource> {
        let locale = if self == Self::En { "en" } else { "ko" };
        let mut bundle = FluentBundle::new_concurrent(locale.parse().into_iter().collect());
        bundle.set_use_isolating(false);
        for source in self.sources() {
            bundle.add_resource(FluentResource::try_new(source.into()).expect("valid Fluent")).expect("unique keys");
        }
        bundle.add_function("JOSA", with_particle).expect("a new function");
        bundle
    }

    /// `16.7 ms`, `1,000 ms`
    pub fn duration(self, ns: u64) -> String {
        let tenths = (ns + NS_PER_MS / 20) / (NS_PER_MS / 10);
        let fraction =
            if tenths.is_multiple_of(10) || tenths >= 1_000 { String::new() } else { format!(".{}", tenths % 10) };
        tr!(self, "milliseconds", ms = format!("{}{fraction}", grouped(tenths / 10)))
    }
}

/// `JOSA($word, "을")` gives the word with the particle that suits it.
fn with_particle<'a>(args: &[FluentValue<'a>], _: &FluentArgs) -> FluentValue<'a> {
    match args {
        [FluentValue::String(word), FluentValue::String(particle)] => particles::attach(word, particle).into(),
        [FluentValue::Number(number), FluentValue::String(particle)] => {
            particles::attach(&number.as_string(), particle).into()
        }
        _ => FluentValue::Error,
    }
}

/// Keeps a Korean term of two words on one line.
pub fn unbreakable(text: &str) -> String {
    let pairs = ["콜 스택", "태스크 큐", "이벤트 루프", "스레드 풀", "nextTick 큐"];
    pairs.into_iter().fold(text.into(), |text, pair| text.replace(pair, &pair.replace(' ', "\u{a0}")))
}

/// `1,234,567`
pub fn grouped(number: u64) -> String {
    match number {
        ..1_000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1_000), number % 1_000),
    }
}

/// The part of a message's key that stands for an enum's variant: `NeverEnds` gives `never-ends`.
pub fn slug(variant: impl std::fmt::Debug) -> String {
    let name = format!("{variant:?}");
    let letters = name.chars().take_while(|c| c.is_alphanumeric()).enumerate();
    letters
        .flat_map(|(index, c)| (index > 0 && c.is_uppercase()).then_some('-').into_iter().chain(c.to_lowercase()))
        .collect()
}
