//! How long pycc takes, and how long what it builds takes. Each sample is a whole process.

#[path = "../tests/common/mod.rs"]
mod common;

use std::fmt::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;

use common::{Sandbox, files_under, in_repository, run};
use criterion::{Bencher, Criterion, SamplingMode, criterion_group, criterion_main};

fn programs(folder: &str) -> impl Iterator<Item = (String, PathBuf)> {
    let sources = files_under(&in_repository(folder), "py").into_iter();
    sources.map(|source| (source.file_stem().unwrap().display().to_string(), source))
}

fn time(bencher: &mut Bencher, command: &mut Command) {
    command.stdout(Stdio::null()).stderr(Stdio::null());
    bencher.iter(|| assert!(command.status().unwrap().success(), "{command:?} failed"));
}

fn build_time(criterion: &mut Criterion) {
    let sandbox = Sandbox::new();
    let mut group = criterion.benchmark_group("build");
    group.sampling_mode(SamplingMode::Flat);
    for (name, source) in programs("benches/workloads") {
        let mut build = sandbox.pycc_command("build --strict -o program");
        build.arg(source);
        group.bench_function(name, |bencher| time(bencher, &mut build));
    }
}

fn run_time(criterion: &mut Criterion) {
    let sandbox = Sandbox::new();
    let mut group = criterion.benchmark_group("run");
    group.sampling_mode(SamplingMode::Flat);
    for (name, source) in programs("benches/workloads").chain(programs("benches/generators")) {
        group.bench_function(&name, |bencher| {
            if !sandbox.path(&name).exists() {
                run(sandbox.pycc_command("build --strict").arg(&source)).succeeded();
            }
            time(bencher, &mut sandbox.command(sandbox.path(&name)));
        });
    }
}

fn hello_world(criterion: &mut Criterion) {
    let sandbox = Sandbox::with(&[("hello.py", "print('hello')\n")]);
    sandbox.pycc("build --strict hello.py").succeeded();
    let mut group = criterion.benchmark_group("hello");
    group.sampling_mode(SamplingMode::Flat);
    for (name, mut command) in [
        ("check", sandbox.pycc_command("check hello.py")),
        ("build", sandbox.pycc_command("build --strict hello.py")),
        ("start", sandbox.command(sandbox.path("hello"))),
        ("cached run", sandbox.pycc_command("run --strict hello.py")),
    ] {
        group.bench_function(name, |bencher| time(bencher, &mut command));
    }
}

fn check_time(criterion: &mut Criterion) {
    let sandbox = Sandbox::new();
    let mut group = criterion.benchmark_group("check");
    group.sampling_mode(SamplingMode::Flat);
    for lines in [1_000, 10_000] {
        sandbox.write("large.py", generated_program(lines));
        group.bench_function(format!("{lines} lines"), |bencher| {
            time(bencher, &mut sandbox.pycc_command("check"))
        });
    }
}

/// A program of at least this many lines, all of which run. Its parts differ, and call each other.
fn generated_program(lines: usize) -> String {
    let template = include_str!("large_part.py.in");
    let mut program = String::from("def report0(seed):\n    return seed\n\n\n");
    for part in 1..=lines.div_ceil(template.lines().count()) {
        program += &template.replace("$PARENT", &(part / 2).to_string()).replace("$N", &part.to_string());
        writeln!(program, "print(report{part}({part}))\n\n").unwrap();
    }
    program
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(2));
    targets = hello_world, check_time, build_time, run_time
}
criterion_main!(benches);
