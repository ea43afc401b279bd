//! Links the programs with `layout.ld`, if the linker can read it. gold cannot.

use std::env;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const SCRIPT: &str = "build/layout.ld";

fn main() {
    println!("cargo::rerun-if-changed={SCRIPT}");
    let script = PathBuf::from(variable("CARGO_MANIFEST_DIR")).join(SCRIPT);
    match script.to_str().filter(|_| can_link_with(&script)) {
        Some(script) => println!("cargo::rustc-link-arg-bins=-T{script}"),
        None => println!("cargo::warning=linking without {SCRIPT}, which costs a little memory"),
    }
}

/// Tries it on an empty program, with the linker and the flags that Cargo will use.
fn can_link_with(script: &Path) -> bool {
    let folder = PathBuf::from(variable("OUT_DIR"));
    let source = folder.join("empty.rs");
    let mut rustc = Command::new(variable("RUSTC"));
    rustc.arg(&source).arg("--out-dir").arg(&folder).arg("--target").arg(variable("TARGET"));
    let flags = env::var("CARGO_ENCODED_RUSTFLAGS").unwrap_or_default();
    rustc.args(flags.split('\x1f').filter(|flag| !flag.is_empty()));
    rustc.args(env::var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")));
    rustc.arg(format!("-Clink-arg=-T{}", script.display()));
    fs::write(&source, "fn main() {}").is_ok() && rustc.output().is_ok_and(|it| it.status.success())
}

fn variable(name: &str) -> OsString {
    env::var_os(name).expect("Cargo sets it for a build script")
}
