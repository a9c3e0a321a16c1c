fn main() {
    // `include_dir!` does not tell Cargo which folders it read.
    println!("cargo::rerun-if-changed=lessons");
    println!("cargo::rerun-if-changed=assets/host");
    #[cfg(windows)]
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        println!("cargo::rerun-if-changed=assets/icon.ico");
        winresource::WindowsResource::new().set_icon("assets/icon.ico").compile().expect("the SDK's rc.exe works");
    }
}
