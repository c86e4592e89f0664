//! Builds the static libraries that pycc embeds and links into what it compiles.

use std::env;
use std::path::PathBuf;
use std::process::Command;

fn main() {
    provide("pyrt", "PYCC_RUNTIME");
}

/// Tells the compiler's source, in `variable`, where the archive of `package` is.
///
/// If the environment already sets `variable`, that archive is used as it is.
fn provide(package: &str, variable: &str) {
    println!("cargo::rerun-if-env-changed={variable}");
    let archive = env::var_os(variable).map_or_else(|| build_archive(package), PathBuf::from);
    println!("cargo::rustc-env={variable}={}", archive.display());
}

fn build_archive(package: &str) -> PathBuf {
    for input in ["pyrt/src", "pyrt/Cargo.toml", "Cargo.toml", "Cargo.lock"] {
        println!("cargo::rerun-if-changed={input}");
    }
    let from_cargo = |name| env::var(name).expect("Cargo sets this for build scripts");
    let target = from_cargo("TARGET");
    // The outer build holds the lock on its own folder.
    let folder = PathBuf::from(from_cargo("OUT_DIR")).join("runtime");
    let status = Command::new(from_cargo("CARGO"))
        .args(["rustc", "--package", package, "--profile", "runtime", "--crate-type", "staticlib"])
        .args(["--target", &target, "--target-dir"])
        .arg(&folder)
        // Flags and wrappers meant for the compiler (clippy, coverage) must not reach users' programs.
        .env_remove("CARGO_ENCODED_RUSTFLAGS")
        .env_remove("RUSTC_WORKSPACE_WRAPPER")
        .status()
        .expect("Cargo can be run");
    assert!(status.success(), "{package} did not build");
    folder.join(target).join("runtime").join(format!("lib{package}.a"))
}
