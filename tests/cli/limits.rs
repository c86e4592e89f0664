//! Input past a stated limit is refused, and large input within the limits compiles.

use crate::common::Sandbox;

#[track_caller]
fn assert_past_limit(source: &str, complaint: &str) {
    let outcome = Sandbox::with(&[("main.py", source)]).pycc("build --strict main.py").failed(1, complaint);
    assert!(outcome.stderr.starts_with("error["), "{outcome}");
}

#[test]
fn a_file_of_more_than_16_mebibytes() {
    assert_past_limit(&"\n".repeat((16 << 20) + 1), "can have 16 MiB");
    Sandbox::new().pycc("build --strict /dev/zero -o out").failed(1, "can have 16 MiB");
}

#[test]
fn deep_nesting() {
    assert_past_limit(&format!("x = 1\nx{}\n", " + x".repeat(100_000)), "can nest 3000 deep");
    assert_past_limit(&format!("{}1{}\n", "(".repeat(201), ")".repeat(201)), "too many nested parentheses");
}

#[test]
fn huge_constants_are_left_for_run_time() {
    let doubling = "    n, s = n * n, s + s\n".repeat(60);
    let source = format!(
        "import sys\ndef huge():\n    n, s = 9, 'ab'\n{doubling}    \
         print(9**9**9, n, s, 1 << 10**12, 'a' * 10**12, (1,) * 10**12, f'{{1:999999999999}}')\n\
         if not sys.argv:\n    huge()\n"
    );
    let sandbox = Sandbox::with(&[("main.py", &source)]);
    sandbox.pycc("run --strict main.py").succeeded();
    sandbox.pycc("build --ext main.py -o out").succeeded();
}

#[test]
fn a_program_of_more_than_32_mebibytes() {
    let part = format!("#{}\n", "-".repeat(12 << 20));
    let files = [("main.py", "import a, b, c\n"), ("a.py", &part), ("b.py", &part), ("c.py", &part)];
    Sandbox::with(&files).pycc("build --strict main.py").failed(1, "can have 32 MiB in all");
}

#[test]
fn a_loop_too_long_to_optimise_whole() {
    let case = |n| {
        format!("        if code == {n}:\n            seen.append(seen[-1] + {n})\n            continue\n")
    };
    let cases: String = (0..300).map(case).collect();
    let source = format!(
        "def run(codes):\n    seen = [0]\n    for code in codes:\n{cases}        return seen[code - 300]\n\
         print(run(range(400)), run([299, 301]), run([7]))\n\
         try:\n    run([999])\nexcept IndexError:\n    print('raised')\n"
    );
    let sandbox = Sandbox::with(&[("main.py", &source)]);
    assert_eq!(sandbox.pycc("run --strict main.py").succeeded(), sandbox.python(&source).succeeded());
}

#[test]
fn types_that_multiply() {
    // Each function passes on two lists of its own, so the library's `sorted` is copied ever more often.
    let step = |n| {
        format!("def f{n}(x):\n    return [sorted(x), f{0}([{{str(x): x}}]), f{0}([(x, {{1}})])]\n", n + 1)
    };
    let functions: String = (0..200).map(step).collect();
    assert_past_limit(
        &format!("{functions}def f200(x):\n    return x\nf0([1])\n"),
        "too many combinations of types",
    );
}
