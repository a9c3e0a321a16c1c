//! `include_dir!` does not tell Cargo which folders it read.

fn main() {
    println!("cargo::rerun-if-changed=lessons");
    println!("cargo::rerun-if-changed=assets/host");
}
