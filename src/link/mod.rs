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

/// What goes in a shared library for CPython. Each of its two parts is an extension module.
#[derive(Default)]
pub struct Extension<'a> {
    pub modules: Option<Modules<'a>>,
    /// The objects of a twin.
    pub twin: &'a [Vec<u8>],
}

pub struct Modules<'a> {
    /// The function that `import` calls.
    pub symbol: &'a str,
    pub payload: &'a [u8],
    pub objects: &'a [Vec<u8>],
}

/// What the shim looks up by name in its own library.
const OWN_EXPORTS: &str = "pycc_hosted_*";

/// As `importer.py` calls it.
const TWIN_SYMBOL: &str = "PyInit__pycc_twin_";

pub fn extension(&Extension { ref modules, twin }: &Extension) -> Result<Vec<u8>> {
    ensure!(!SHIM.is_empty(), "this pycc was built from a prebuilt runtime that has no support for `--ext`");
    let mut arguments = vec!["-shared", "-Wl,--version-script=exports", STRIP_LINES];
    let (mut objects, mut inputs, mut entries) = (twin.to_vec(), vec![("runtime.a", SHIM)], Vec::new());
    if let Some(modules) = modules {
        objects.extend_from_slice(modules.objects);
        inputs.push(("payload", modules.payload));
        entries.push((modules.symbol, "pyshim_init"));
    }
    if twin.is_empty() {
        // Nothing calls it, but it must be defined.
        arguments.push("-Wl,--defsym=main=pyshim_init");
    } else {
        arguments.push("-Wl,--wrap=pyrt_start,--wrap=pyrt_handle_interrupts,--wrap=pyrt_raise_interrupt");
        entries.push((TWIN_SYMBOL, "pyshim_init_twin"));
    }
    let names: String = entries.iter().map(|(symbol, _)| format!("{symbol}; ")).collect();
    let exports = format!("{{ global: {names}{OWN_EXPORTS}; local: *; }};");
    inputs.push(("exports", exports.as_bytes()));
    let alias = |(symbol, function)| format!("-Wl,--undefined={function},--defsym={symbol}={function}");
    let aliases: Vec<String> = entries.into_iter().map(alias).collect();
    arguments.extend(aliases.iter().map(String::as_str));
    arguments.extend(modules.as_ref().map(|_| EMBED_PAYLOAD));
    link(&objects, &inputs, &arguments)
}

/// Text that changes with the choice of linker.
pub fn identity() -> String {
    format!("{:?} {:?}", find_compiler().ok().as_deref().and_then(files::stamp), fastest_linker())
}

/// Links a mixed executable's compiled program, which `src/driver/python/mixed.py` loads.
pub fn mixed_program(objects: &[Vec<u8>], minor: u8, keep_lines: bool) -> Result<Vec<u8>> {
    ensure!(!SHIM.is_empty(), "this pycc was built from a prebuilt runtime that has no support for CPython");
    let entry =
        "-Wl,--undefined=pyshim_program,--defsym=PyInit_program=pyshim_program,--version-script=exports";
    let inputs = [("exports", &b"{ global: PyInit_program; local: *; };"[..]), ("runtime.a", SHIM)];
    let services = format!("-Wl,--defsym=pyshim_services=pyhost{minor}_services");
    link(objects, &inputs, &["-shared", entry, &services, STRIP_LINES][..if keep_lines { 3 } else { 4 }])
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
