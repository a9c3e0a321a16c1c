//! The packages cannot be built here, so this only keeps their settings in step with the files that they name.

use std::path::Path;

use crate::ROOT;

#[test]
fn the_packages_name_only_files_that_exist() {
    let read = |name: &str| std::fs::read_to_string(Path::new(ROOT).join(name)).unwrap();
    let settings = read("Cargo.toml") + &read("build.rs");
    let is_named_file =
        |text: &&str| ["assets/", "packaging/"].iter().any(|start| text.starts_with(start)) && !text.contains('*');
    let named: Vec<&str> = settings.split('"').filter(is_named_file).collect();
    assert!(named.contains(&"assets/icon.ico") && named.iter().all(|name| Path::new(ROOT).join(name).exists()));
    assert!(settings.contains("signing-identity = \"-\"") && read(".cargo/config.toml").contains("+crt-static"));
    assert!(!read(".github/workflows/release.yml").contains("os: ubuntu-22.04"));
}
