//! Every sentence exists in both languages.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use loopscope::text::{Lang, slug};

use crate::ROOT;

/// Each message's key, and the arguments that it uses.
fn messages(lang: Lang) -> BTreeMap<String, BTreeSet<String>> {
    let source = lang.sources().concat().replace("\n ", " ").replace("\n}", "}");
    let arguments = |text: &str| {
        text.split('$').skip(1).map(|rest| rest.chars().take_while(char::is_ascii_alphabetic).collect()).collect()
    };
    source.lines().filter_map(|line| line.split_once(" = ")).map(|(key, text)| (key.into(), arguments(text))).collect()
}

pub fn rust_sources(folder: &Path) -> String {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| if path.is_dir() { rust_sources(&path) } else { std::fs::read_to_string(path).unwrap() }).collect()
}

#[test]
fn both_languages_have_the_same_messages_and_arguments() {
    assert_eq!(messages(Lang::En), messages(Lang::Ko));
}

#[test]
fn every_message_keeps_to_the_glossary() {
    for line in Lang::ALL.iter().flat_map(|lang| lang.sources()).flat_map(str::lines) {
        assert_eq!(loopscope::lesson::glossary().iter().find_map(|term| term.misnomer_in(line)), None, "{line}");
    }
}

#[test]
fn every_key_in_the_code_has_a_message() {
    let (code, known) = (rust_sources(&Path::new(ROOT).join("src")), messages(Lang::En));
    let code = code.replace("say!(", "tr!(");
    let keys: Vec<&str> = code
        .split("tr!(")
        .skip(1)
        .filter_map(|call| call.split_once(',')?.1.trim_start().strip_prefix('"')?.split('"').next())
        .collect();
    assert!(keys.len() > 200);
    assert_eq!(keys.into_iter().filter(|key| *key != "key" && !known.contains_key(*key)).collect::<Vec<_>>(), [""; 0]);
}

/// The prefix of each family of keys, the enum that ends them, and the variants that never reach it.
#[rustfmt::skip]
const FAMILIES: &[(&str, &str, &[&str])] = &[
    ("format", "Format", &[]), ("guess", "Guess", &[]), ("host", "Host", &[]), ("host-name", "Host", &[]), ("layout", "Layout", &[]),
    ("limit", "Limit", &[]), ("notice", "NoticeKind", &[]), ("order-is", "Certainty", &["open"]), ("orders", "Reason", &["stall", "sources", "close"]),
    ("orders-stall", "Host", &[]), ("panel", "Panel", &[]), ("part", "Part", &[]), ("part", "Queue", &[]), ("paste", "PasteFault", &[]),
    ("question", "Question", &[]), ("queue", "Queue", &[]), ("remedy", "NoticeKind", &["stand-in", "library", "shared-memory", "no-input", "scripted-socket"]),
    ("rule", "Queue", &[]), ("rule", "Phase", &[]), ("say-statement", "StatementKind", &[]), ("say-take", "Queue", &[]), ("scope", "ScopeRole", &[]),
    ("source", "Source", &[]), ("state", "PromiseState", &[]), ("steps", "Selection", &[]), ("tab", "Pane", &[]), ("theme", "Backing", &[]),
    ("theme", "ThemeChoice", &[]), ("unit", "Granularity", &[]), ("waits-in", "Work", &["render", "idle"]), ("work", "Work", &[]),
    ("preset", "Preset", &[]), ("preset-is", "Preset", &[]),
    ("gap", "Gap", &[]), ("gist", "Rule", &[]), ("standing", "Standing", &[]), ("holds", "Queue", &[]), ("holds", "Phase", &[]),
    ("law", "Rule", &[]), ("because", "Rule", &[]), ("arrival", "ArrivalKind", &[]), ("send", "ArrivalKind", &[]), ("loop-runs", "Work", &["script", "frame", "render", "task", "api", "idle"]),
];
/// Built from something else. A debug build fails on a missing key, and the window's and the commands' tests show each of these.
const OTHER_FAMILIES: [&str; 6] = ["do", "focus", "help", "help-arg", "level", "setup"];

fn variants(code: &str, name: &str) -> Vec<String> {
    let body = code.split_once(&format!("pub enum {name} {{")).unwrap().1.split_once("\n}").unwrap().0;
    let names =
        body.lines().filter_map(|line| line.strip_prefix("    ")).filter(|line| line.starts_with(char::is_uppercase));
    names.map(|line| slug(format_args!("{line}"))).collect()
}

#[test]
fn every_key_that_is_built_has_a_message() {
    let (code, known) = (rust_sources(&Path::new(ROOT).join("src")), messages(Lang::En));
    let built = code.split("&format!(\"").filter_map(|rest| rest.split('"').next()?.strip_suffix("-{}"));
    let is_listed =
        |prefix: &&str| FAMILIES.iter().any(|(listed, ..)| listed == prefix) || OTHER_FAMILIES.contains(prefix);
    assert_eq!(built.filter(|prefix| !is_listed(prefix)).collect::<Vec<_>>(), [""; 0]);
    let keys = FAMILIES.iter().flat_map(|(prefix, name, unused)| {
        variants(&code, name)
            .into_iter()
            .filter(|variant| !unused.contains(&variant.as_str()))
            .map(move |variant| format!("{prefix}-{variant}"))
    });
    assert_eq!(keys.filter(|key| !known.contains_key(key)).collect::<Vec<_>>(), [""; 0]);
}
