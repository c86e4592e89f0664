//! Builds the static libraries that pycc embeds and links into what it compiles.
//!
//! If `PYCC_RUNTIME` names a prebuilt `libpyrt.a`, that is used as it is, with the `libpyshim.a` beside it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

fn main() {
    println!("cargo::rerun-if-env-changed=PYCC_RUNTIME");
    let [runtime, shim] = match env::var_os("PYCC_RUNTIME").map(PathBuf::from) {
        Some(runtime) => [runtime.clone(), prebuilt_shim(&runtime)],
        None => ["pyrt", "pyshim"].map(build_archive),
    };
    println!("cargo::rustc-env=PYCC_RUNTIME={}", runtime.display());
    println!("cargo::rustc-env=PYCC_SHIM={}", shim.display());
}

fn from_cargo(name: &str) -> String {
    env::var(name).expect("Cargo sets this for build scripts")
}

/// Without one, the compiler embeds an empty file and can build only executables.
fn prebuilt_shim(runtime: &Path) -> PathBuf {
    let beside = runtime.with_file_name("libpyshim.a");
    if beside.exists() {
        return beside;
    }
    let empty = PathBuf::from(from_cargo("OUT_DIR")).join("empty.a");
    fs::write(&empty, []).expect("OUT_DIR is writable");
    empty
}

fn build_archive(package: &str) -> PathBuf {
    for input in ["pyrt/src", "pyrt/shim", "pyrt/Cargo.toml", "Cargo.toml", "Cargo.lock"] {
        println!("cargo::rerun-if-changed={input}");
    }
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
        // The shim uses only the stable ABI, so it needs no interpreter to describe itself.
        .env("PYO3_NO_PYTHON", "1")
        .status()
        .expect("Cargo can be run");
    assert!(status.success(), "{package} did not build");
    folder.join(target).join("runtime").join(format!("lib{package}.a"))
}
