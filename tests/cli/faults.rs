//! Programs whose surroundings fail, and sources of extreme shapes.

use std::io::{BufRead, BufReader, Read};
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;
use std::time::Duration;

use wait_timeout::ChildExt;

use crate::common::{Outcome, Sandbox, run};

fn built(source: &str) -> Sandbox {
    let sandbox = Sandbox::with(&[("main.py", source)]);
    sandbox.pycc("build --strict main.py").succeeded();
    sandbox
}

fn shell(sandbox: &Sandbox, script: &str) -> Outcome {
    run(sandbox.command("bash").args(["-o", "pipefail", "-c", script]).env_remove("PYTHONUNBUFFERED"))
}

#[test]
fn closed_pipe_and_full_disk() {
    let sandbox = built("for n in range(int(input())):\n    print(n)\n");
    shell(&sandbox, "./main <<< 10000000 | head -1").failed(1, "BrokenPipeError: [Errno 32]");
    shell(&sandbox, "./main <<< 10000000 > /dev/full").failed(1, "OSError: [Errno 28]");
    shell(&sandbox, "./main <<< 1 > /dev/full").failed(120, "OSError: [Errno 28]");
}

#[test]
fn ascii_locale() {
    let sandbox = built("print('é')\n");
    assert_eq!(shell(&sandbox, "LC_ALL=C ./main").succeeded(), "é\n");
    shell(&sandbox, "LC_ALL=C PYTHONUTF8=0 ./main").failed(1, "UnicodeEncodeError: 'ascii' codec");
}

#[test]
fn tracebacks_follow_a_replaced_standard_error() {
    let outcome = built("import sys\nsys.stderr = sys.stdout\nint('x')\n").execute("main").failed(1, "");
    assert!(outcome.stderr.is_empty() && outcome.stdout.contains("\nValueError: "), "{outcome}");
}

#[test]
fn interrupt_in_a_hot_loop_runs_finally() {
    for hot in [
        "while True: n = n * 3 % 1009",
        "for i in range(10**17): n = (n * 3 + i) % 1009",
        "n = sum(i % 7 for i in range(10**17))",
    ] {
        let sandbox =
            built(&format!("n = 1\ntry:\n    print(flush=True)\n    {hot}\nfinally:\n    print(n >= 0)\n"));
        let mut command = sandbox.command("env");
        command.args(["--default-signal=INT", "./main"]).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        let (mut output, mut text) = (BufReader::new(child.stdout.take().unwrap()), String::new());
        output.read_line(&mut text).unwrap();
        shell(&sandbox, &format!("kill -INT {}", child.id())).succeeded();
        if child.wait_timeout(Duration::from_secs(30)).unwrap().is_none() {
            child.kill().unwrap();
        }
        output.read_to_string(&mut text).unwrap();
        assert_eq!((child.wait().unwrap().signal(), &*text), (Some(libc::SIGINT), "\nTrue\n"), "{hot}");
    }
}

#[test]
fn ten_million_abandoned_generators_and_closures_fit_in_little_memory() {
    let sandbox = built(
        "def once(n):\n    try:\n        yield [n]\n    finally:\n        pass\n\
         def circular(n):\n    f = lambda k: f(k - 1) if k else n\n    return f\n\
         kept = [None]\n\
         for n in range(10**7):\n    kept[0] = once(n)\n    next(kept[0])\n    kept[0] = circular(n)\n\
         print(kept[0](1))\n",
    );
    assert_eq!(shell(&sandbox, "ulimit -v 300000; ./main").succeeded(), "9999999\n");
}

#[test]
fn huge_constants_and_calls_compile() {
    let (arguments, digits) = ("1, ".repeat(2000), "f".repeat(100_000));
    let source = format!(
        "import sys\nif len(sys.argv) > 1:\n    print(9**9**9, 1 << 10**12, 'a' * 10**12)\n\
         print(max({arguments}), (0x{digits}).bit_length())\n"
    );
    assert_eq!(built(&source).execute("main").succeeded(), "1 400000\n");
}

#[test]
fn deep_nesting_is_refused() {
    let finally: String =
        (0..18).map(|depth| format!("{0}try: pass\n{0}finally:\n", " ".repeat(depth))).collect();
    for (source, complaint) in [
        (format!("{}1", "-".repeat(50_000)), "error[limit]"),
        (format!("{}1", "1 + ".repeat(50_000)), "error[limit]"),
        (format!("{finally}{}pass", " ".repeat(18)), "error[limit]"),
        ("(".repeat(50_000), "too many nested parentheses"),
    ] {
        Sandbox::with(&[("main.py", &source)]).pycc("build --strict main.py").failed(1, complaint);
    }
}
