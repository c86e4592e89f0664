//! Joins an object file and the embedded runtime, by running the system's linker.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, bail};

use crate::files;

const RUNTIME: &[u8] = include_bytes!(env!("PYCC_RUNTIME"));

/// Links a compiled program.
pub fn executable(object: &[u8]) -> Result<Vec<u8>> {
    link(&[("program.o", object), ("libpyrt.a", RUNTIME)], &["program.o", "libpyrt.a"])
}

/// Links an executable that hands `payload` to CPython; `pyrt/src/launcher.rs` gives its layout.
pub fn launcher(payload: &[u8]) -> Result<Vec<u8>> {
    let arguments = ["-Wl,--undefined=pyrt_launch,--defsym=main=pyrt_launch", EMBED_PAYLOAD, "libpyrt.a"];
    link(&[("payload", payload), ("libpyrt.a", RUNTIME)], &arguments)
}

/// Makes the file `payload` the data between `_binary_payload_start` and `_binary_payload_end`.
const EMBED_PAYLOAD: &str = if cfg!(target_arch = "aarch64") {
    "-Wl,--format=binary,payload,--format=elf64-littleaarch64"
} else {
    "-Wl,--format=binary,payload,--format=elf64-x86-64"
};

fn link(inputs: &[(&str, &[u8])], arguments: &[&str]) -> Result<Vec<u8>> {
    let compiler = find_compiler()?;
    let scratch = files::scratch_folder()?;
    for (name, contents) in inputs {
        let path = scratch.path().join(name);
        fs::write(&path, contents).with_context(|| format!("cannot write `{}`", path.display()))?;
    }
    let output = Command::new(&compiler)
        .current_dir(scratch.path())
        .args(fastest_linker())
        .args(arguments)
        .args(["-Wl,--gc-sections,--strip-debug,--as-needed,-z,noexecstack", "-lm", "-lpthread", "-ldl"])
        .args(["-o", "linked"])
        .stdin(Stdio::null())
        .output()
        .with_context(|| format!("cannot run the linker `{}`", compiler.display()))?;
    if !output.status.success() {
        let complaint = String::from_utf8_lossy(&output.stderr);
        bail!("the linker `{}` failed ({})\n{}", compiler.display(), output.status, complaint.trim_end());
    }
    fs::read(scratch.path().join("linked"))
        .with_context(|| format!("the linker `{}` wrote no output", compiler.display()))
}

/// The C compiler's driver, which knows where the system's start-up files and libraries are.
fn find_compiler() -> Result<PathBuf> {
    let chosen = env::var_os("PYCC_LINKER");
    let names =
        chosen.clone().map_or_else(|| ["cc", "gcc", "clang"].map(OsString::from).into(), |name| vec![name]);
    match (names.iter().find_map(files::find_program), chosen) {
        (Some(path), _) => Ok(path),
        (None, Some(name)) => bail!("cannot find the linker `{}`, named by PYCC_LINKER", name.display()),
        (None, None) => bail!(
            "cannot find a linker: none of `cc`, `gcc` and `clang` is on PATH\n\
             help: install one (`apt install gcc`), or name one in PYCC_LINKER"
        ),
    }
}

fn fastest_linker() -> Option<String> {
    let installed = |name: &&str| files::find_program(format!("ld.{name}")).is_some();
    ["gold", "lld"].into_iter().find(installed).map(|name| format!("-fuse-ld={name}"))
}
