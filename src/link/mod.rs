//! Joins object files and the embedded runtime, by running the system's linker.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};

use crate::files;

const RUNTIME: &[u8] = include_bytes!(env!("PYCC_RUNTIME"));
/// The runtime together with the code that talks to CPython.
const SHIM: &[u8] = include_bytes!(env!("PYCC_SHIM"));

/// Links a compiled program.
pub fn executable(objects: &[Vec<u8>], keep_lines: bool) -> Result<Vec<u8>> {
    link(objects, &[("runtime.a", RUNTIME)], if keep_lines { &[] } else { &[STRIP_LINES] })
}

/// Links an executable that hands `payload` to CPython; `pyrt/src/launcher.rs` gives its layout.
pub fn launcher(payload: &[u8]) -> Result<Vec<u8>> {
    let entry = "-Wl,--undefined=pyrt_launch,--defsym=main=pyrt_launch";
    link(&[], &[("payload", payload), ("runtime.a", RUNTIME)], &[entry, STRIP_LINES, EMBED_PAYLOAD])
}

/// Links an extension module that exports only `symbol`. `objects` are its twin, if it has one.
pub fn extension(objects: &[Vec<u8>], payload: &[u8], symbol: &str) -> Result<Vec<u8>> {
    ensure!(!SHIM.is_empty(), "this pycc was built from a prebuilt runtime that has no support for `--ext`");
    let exports = format!("{{ global: {symbol}; local: *; }};");
    let entry = format!("-Wl,--undefined=pyshim_init,--defsym={symbol}=pyshim_init,--version-script=exports");
    let twin = match objects {
        // Nothing calls it, but it must be defined.
        [] => "-Wl,--defsym=main=pyshim_init,--strip-all",
        _ => "-Wl,--wrap=pyrt_start,--wrap=pyrt_handle_interrupts,--wrap=pyrt_raise_interrupt",
    };
    let inputs = [("payload", payload), ("exports", exports.as_bytes()), ("runtime.a", SHIM)];
    link(objects, &inputs, &["-shared", &entry, twin, STRIP_LINES, EMBED_PAYLOAD])
}

const STRIP_LINES: &str = "-Wl,--strip-debug";

/// Makes the file `payload` the data between `_binary_payload_start` and `_binary_payload_end`.
const EMBED_PAYLOAD: &str = if cfg!(target_arch = "aarch64") {
    "-Wl,--format=binary,payload,--format=elf64-littleaarch64"
} else {
    "-Wl,--format=binary,payload,--format=elf64-x86-64"
};

/// `others` are the files that `arguments` name, and `runtime.a`.
fn link(objects: &[Vec<u8>], others: &[(&str, &[u8])], arguments: &[&str]) -> Result<Vec<u8>> {
    let compiler = find_compiler()?;
    let scratch = files::scratch_folder()?;
    let names: Vec<String> = (0..objects.len()).map(|number| format!("unit{number}.o")).collect();
    let objects = names.iter().zip(objects).map(|(name, object)| (name.as_str(), object.as_slice()));
    for (name, contents) in objects.chain(others.iter().copied()) {
        let path = scratch.path().join(name);
        fs::write(&path, contents).with_context(|| format!("cannot write `{}`", path.display()))?;
    }
    let output = Command::new(&compiler)
        .current_dir(scratch.path())
        .args(fastest_linker())
        .args(&names)
        .args(arguments)
        .arg("runtime.a")
        .args(["-Wl,--gc-sections,--as-needed,-z,noexecstack", "-lm", "-lpthread", "-ldl"])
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
