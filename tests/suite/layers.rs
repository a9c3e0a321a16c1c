//! The modules import each other in one direction only.

use std::path::Path;

use crate::ROOT;
use crate::texts::rust_sources;

const CRATE: [&str; 11] =
    ["program", "files", "trace", "simulator", "text", "highlight", "scene", "lesson", "export", "app", "cli"];
const SIMULATOR: [&str; 16] = [
    "native",
    "stop",
    "syntax",
    "compat",
    "v8",
    "cost",
    "numeric",
    "run",
    "instrument",
    "schedule",
    "observe",
    "runtime",
    "browser",
    "node",
    "process",
    "orders",
];

fn assert_ordered(folder: &str, path: &str, layers: &[&str]) {
    for (index, layer) in layers.iter().enumerate() {
        let place = Path::new(ROOT).join(folder).join(layer);
        let read = |path: &Path| std::fs::read_to_string(path).unwrap();
        let (all, top) = match place.is_dir() {
            true => (rust_sources(&place), read(&place.join("mod.rs"))),
            false => (read(&place.with_extension("rs")), String::new()),
        };
        for later in &layers[index + 1..] {
            let names =
                |code: &str, from: &str| [":", ";"].iter().any(|end| code.contains(&format!("{from}::{later}{end}")));
            assert!(!names(&all, path) && !names(&top, "super"), "{layer} imports {later}");
        }
    }
}

#[test]
fn no_modules_form_a_circle() {
    assert_ordered("src", "crate", &CRATE);
    assert_ordered("src/simulator", "simulator", &SIMULATOR);
    assert!(!rust_sources(&Path::new(ROOT).join("src/simulator/schedule")).contains("boa_engine"));
}
