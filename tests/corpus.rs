//! One test for each program under `corpus/`. `docs/testing.md` describes the files.

mod common;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use common::{Outcome, Python, Sandbox, files_under, in_repository, run};
use libtest_mimic::{Arguments, Failed, Trial};
use serde_json::Value;

type Verdict = Result<(), Failed>;

/// These look for leaks by the size of their process, which means nothing under Valgrind.
const WEIGH_THEMSELVES: [&str; 2] =
    ["corpus/ext/level_memory.py", "corpus/mixed/million_crossings_stay_level.py"];

fn main() -> ExitCode {
    let trials = ["corpus", "examples", "benches"]
        .into_iter()
        .flat_map(|folder| files_under(&in_repository(folder), "py"))
        .filter_map(trial);
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit_code()
}

/// A file with nothing to expect of it is a module that some program imports.
fn trial(source: PathBuf) -> Option<Trial> {
    let relative = source.strip_prefix(in_repository("")).unwrap();
    let is_in = |folder| relative.starts_with(folder);
    let test: fn(&Path) -> Verdict = if checks_memory() {
        let weighs_itself = WEIGH_THEMSELVES.into_iter().any(is_in);
        if is_in("benches") || weighs_itself || !source.with_extension("out").exists() {
            return None;
        } else if is_in("corpus/ext") {
            extension_is_clean
        } else if is_in("corpus/fallback") {
            fallback_is_clean
        } else if is_in("corpus/mixed") {
            mixed_is_clean
        } else {
            native_is_clean
        }
    } else if is_in("corpus/refused") {
        (!marks(&source).is_empty()).then_some(is_reported_as_marked)?
    } else if is_in("corpus/types") {
        is_inferred_as_marked
    } else if !source.with_extension("out").exists() {
        return None;
    } else if is_in("corpus/fallback") {
        runs_on_cpython
    } else if is_in("corpus/mixed") {
        runs_natively_inside_cpython
    } else if is_in("corpus/ext") {
        imports_like_its_source
    } else if is_in("corpus/allocation_free") {
        allocates_only_to_start
    } else if is_in("corpus/leaks") || is_in("benches") {
        runs_natively_and_frees_everything
    } else {
        runs_natively
    };
    let name = relative.strip_prefix("corpus").unwrap_or(relative).with_extension("");
    Some(Trial::test(name.display().to_string(), move || test(&source)))
}

/// `./x memcheck` sets it.
fn checks_memory() -> bool {
    std::env::var_os("PYCC_TEST_MEMCHECK").is_some()
}

fn native_is_clean(source: &Path) -> Verdict {
    let sandbox = Sandbox::new();
    built(build(&sandbox, source, "--strict -o program"))?;
    frees_everything(&matches_cpython(source, valgrind(&sandbox).arg("./program"))?)
}

fn mixed_is_clean(source: &Path) -> Verdict {
    let sandbox = Sandbox::new();
    built(build(&sandbox, source, "-o program"))?;
    frees_everything(&matches_cpython(source, valgrind_for_cpython(&sandbox).arg("./program"))?)
}

fn fallback_is_clean(source: &Path) -> Verdict {
    let sandbox = Sandbox::new();
    built(build(&sandbox, source, "-o program"))?;
    matches_cpython(source, valgrind_for_cpython(&sandbox).arg("./program")).map(drop)
}

fn extension_is_clean(source: &Path) -> Verdict {
    let sandbox = Sandbox::new();
    built(build(&sandbox, source, "--ext -o ."))?;
    sandbox.write("driver.py", fs::read(driver_of(source))?);
    let mut command = valgrind_for_cpython(&sandbox);
    // CPython ends such a thread without unwinding it, so whatever its stack points to is lost.
    if fs::read_to_string(driver_of(source))?.contains("daemon=True") {
        command.arg("--leak-check=no");
    }
    matches_cpython(source, command.arg(&Python::get().path).arg("driver.py")).map(drop)
}

/// It fails on an invalid access or a lost block, and sees each object as a block of its own.
fn valgrind(sandbox: &Sandbox) -> Command {
    let mut command = sandbox.command("valgrind");
    command.args(include_str!("valgrind.txt").split_whitespace());
    command.env("PYCC_COUNT_ALLOCATIONS", "1").env("PYTHONMALLOC", "malloc");
    command
}

/// CPython itself branches on the unset digit of a zero.
fn valgrind_for_cpython(sandbox: &Sandbox) -> Command {
    let mut command = valgrind(sandbox);
    command.arg("--undef-value-errors=no");
    command
}

fn frees_everything(outcome: &Outcome) -> Verdict {
    require(outcome.stderr.ends_with("live: 0\n"), || format!("it leaks: {}", outcome.stderr))
}

fn runs_natively(source: &Path) -> Verdict {
    let sandbox = Sandbox::new();
    matches_cpython(source, &mut native_program(&sandbox, source)?).map(drop)
}

/// How many objects the program makes, and how many of those it never frees.
fn count_allocations(source: &Path) -> Result<(u64, u64), Failed> {
    let sandbox = Sandbox::new();
    let outcome =
        matches_cpython(source, native_program(&sandbox, source)?.env("PYCC_COUNT_ALLOCATIONS", "1"))?;
    let line = outcome.stderr.lines().rev().find_map(|line| line.strip_prefix("allocations: "));
    let (total, live) = line.and_then(|line| line.split_once(", live: ")).ok_or("it reports no count")?;
    Ok((total.parse()?, live.parse()?))
}

fn runs_natively_and_frees_everything(source: &Path) -> Verdict {
    let (_, live) = count_allocations(source)?;
    require(live == 0, || format!("it leaks {live} objects"))
}

/// These programs do everything a thousand times, so one allocation in a loop would show.
fn allocates_only_to_start(source: &Path) -> Verdict {
    let (total, _) = count_allocations(source)?;
    require(total < 20, || format!("it makes {total} allocations"))
}

fn runs_on_cpython(source: &Path) -> Verdict {
    needs_cpython(source, "runs on CPython")
}

fn runs_natively_inside_cpython(source: &Path) -> Verdict {
    needs_cpython(source, "the whole program is native")
}

fn needs_cpython(source: &Path, expected_note: &str) -> Verdict {
    let sandbox = Sandbox::new();
    let strict = build(&sandbox, source, "--strict -o program");
    let is_refused = strict.status.code() == Some(1) && !strict.stderr.contains("error[internal]");
    require(is_refused, || format!("a strict build should refuse it, but gave {strict}"))?;
    let note = built(build(&sandbox, source, "-o program"))?.stderr;
    require(note.contains(expected_note), || format!("the build says {note}"))?;
    matches_cpython(source, &mut sandbox.command(sandbox.path("program"))).map(drop)
}

/// Runs `NAME_driver.py` beside the extension. A first line `# native: f, g` lists what must be native.
fn imports_like_its_source(source: &Path) -> Verdict {
    let sandbox = Sandbox::new();
    let note = built(build(&sandbox, source, "--ext -o ."))?.stderr;
    if let Some(names) =
        fs::read_to_string(source)?.lines().next().and_then(|line| line.strip_prefix("# native: "))
    {
        require(note.contains(&format!("native: {names};")), || format!("the build says {note}"))?;
    }
    let interpreted =
        note.lines().find_map(|line| line.strip_prefix("note: interpreted: ")).unwrap_or_default();
    let mut check = sandbox.command(&Python::get().path);
    check.arg(in_repository("tests/call_targets.py")).arg(source.file_stem().unwrap()).arg(interpreted);
    let outcome = run(&mut check);
    require(outcome.status.success(), || outcome.to_string())?;
    sandbox.write("driver.py", fs::read(driver_of(source))?);
    matches_cpython(source, sandbox.command(&Python::get().path).arg("driver.py")).map(drop)
}

/// `check` must report exactly the marks, and `build --strict` must agree with it.
fn is_reported_as_marked(source: &Path) -> Verdict {
    let sandbox = Sandbox::new();
    let checked = run(sandbox.pycc_command("check --output-format json").arg(source));
    let findings: Vec<Value> = serde_json::from_str(&checked.stdout).map_err(|_| checked.to_string())?;
    let as_mark = |finding: &Value| {
        let [severity, code] = ["severity", "code"].map(|field| finding[field].as_str().unwrap());
        (finding["location"]["line"].as_u64().unwrap_or(0), format!("{severity}: [{code}]"))
    };
    let mut found: Vec<_> = findings.iter().map(as_mark).collect();
    found.dedup();
    let expected = marks(source);
    require(found == expected, || format!("expected {expected:?}\nbut found {found:?}"))?;

    let status = i32::from(expected.iter().any(|(_, mark)| mark.starts_with("error")));
    let strict = build(&sandbox, source, "--strict -o program");
    require([checked.status, strict.status].iter().all(|ended| ended.code() == Some(status)), || {
        format!("expected exit status {status}, but check gave {} and build gave {strict}", checked.status)
    })
}

/// A `def` line that ends in `# infers: (x: int) -> int; ...` has exactly those signatures.
fn is_inferred_as_marked(source: &Path) -> Verdict {
    let explained = run(Sandbox::new().pycc_command("explain --json").arg(source));
    let summary: Value = serde_json::from_str(&explained.stdout).map_err(|_| explained.to_string())?;
    let functions = summary["functions"].as_array().ok_or("it lists no functions")?;
    for (number, line) in (1..).zip(fs::read_to_string(source)?.lines()) {
        let Some((_, expected)) = line.split_once("# infers:") else { continue };
        let here = functions.iter().filter(|function| function["line"] == number);
        let signatures = here.flat_map(|function| function["signatures"].as_array()).flatten();
        let found = signatures.flat_map(Value::as_str).collect::<Vec<_>>().join("; ");
        require(found == expected.trim(), || format!("line {number} has `{found}`"))?;
    }
    Ok(())
}

/// The lines that end in a comment such as `# error: [syntax]`, with the comment's text.
fn marks(source: &Path) -> Vec<(u64, String)> {
    let text = String::from_utf8_lossy(&fs::read(source).unwrap()).into_owned();
    let mark = |(number, line): (u64, &str)| {
        let comment = line.rsplit_once("# ")?.1;
        (comment.starts_with("error: [") || comment.starts_with("warning: ["))
            .then(|| (number, comment.into()))
    };
    (1..).zip(text.lines()).filter_map(mark).collect()
}

fn build(sandbox: &Sandbox, source: &Path, options: &str) -> Outcome {
    run(sandbox.pycc_command(&format!("build {options}")).arg(source).env("PYCC_VERIFY", "1"))
}

fn built(build: Outcome) -> Result<Outcome, Failed> {
    require(build.status.success(), || format!("it does not build\n{}", build.stderr))?;
    Ok(build)
}

fn native_program(sandbox: &Sandbox, source: &Path) -> Result<Command, Failed> {
    built(build(sandbox, source, "--strict -o program"))?;
    let mut command = sandbox.command(sandbox.path("program"));
    // No CPython can start with this home.
    command.env("PYTHONHOME", sandbox.path("none"));
    Ok(command)
}

fn matches_cpython(source: &Path, program: &mut Command) -> Result<Outcome, Failed> {
    if let Ok(input) = File::open(source.with_extension("in")) {
        program.stdin(input);
    }
    let outcome = run(program);
    require(outcome.status.success(), || outcome.to_string())?;
    let versioned = source.with_extension(format!("out-{}", Python::get().version));
    let expected = fs::read(versioned).or_else(|_| fs::read(source.with_extension("out")))?;
    let is_expected = outcome.raw_stdout == expected || outcome.raw_stdout == cpythons_output(source);
    require(is_expected, || first_difference(&outcome.stdout, &expected))?;
    Ok(outcome)
}

/// The files were recorded on one patch release of each version, and the one under test may differ.
fn cpythons_output(source: &Path) -> Vec<u8> {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(&Python::get().path);
    if let Ok(input) = File::open(source.with_extension("in")) {
        command.stdin(input);
    }
    let driver = driver_of(source);
    run(command.arg(if driver.exists() { &driver } else { source })).raw_stdout
}

fn driver_of(source: &Path) -> PathBuf {
    source.with_file_name(format!("{}_driver.py", source.file_stem().unwrap().display()))
}

fn first_difference(actual: &str, expected: &[u8]) -> String {
    let expected = String::from_utf8_lossy(expected);
    let [actual, expected] = [actual, &expected].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let index = actual.iter().zip(&expected).take_while(|(a, b)| a == b).count();
    format!(
        "line {} differs\n   pycc: {:?}\nCPython: {:?}",
        index + 1,
        actual.get(index),
        expected.get(index)
    )
}

fn require(holds: bool, complaint: impl FnOnce() -> String) -> Verdict {
    if holds { Ok(()) } else { Err(complaint().into()) }
}
