//! Every sentence exists in both languages.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use loopscope::text::Lang;

use crate::ROOT;

/// Each message's key, and the arguments that it uses.
fn messages(lang: Lang) -> BTreeMap<String, BTreeSet<String>> {
    let source = lang.sources().concat().replace("\n ", " ").replace("\n}", "}");
    let arguments = |text: &str| {
        text.split('$').skip(1).map(|rest| rest.chars().take_while(char::is_ascii_alphabetic).collect()).collect()
    };
    source.lines().filter_map(|line| line.split_once(" = ")).map(|(key, text)| (key.into(), arguments(text))).collect()
}

fn rust_sources(folder: &Path) -> String {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| if path.is_dir() { rust_sources(&path) } else { std::fs::read_to_string(path).unwrap() }).collect()
}

#[test]
fn both_languages_have_the_same_messages_and_arguments() {
    assert_eq!(messages(Lang::En), messages(Lang::Ko));
}

#[test]
fn every_key_in_the_code_has_a_message() {
    let (code, known) = (rust_sources(&Path::new(ROOT).join("src")), messages(Lang::En));
    let keys: Vec<&str> = code
        .split("tr!(")
        .skip(1)
        .filter_map(|call| call.split_once(',')?.1.trim_start().strip_prefix('"')?.split('"').next())
        .collect();
    assert!(keys.len() > 200);
    assert_eq!(keys.into_iter().filter(|key| *key != "key" && !known.contains_key(*key)).collect::<Vec<_>>(), [""; 0]);
}
