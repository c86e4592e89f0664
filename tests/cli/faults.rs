//! Programs whose surroundings fail, and sources of extreme shapes.

use std::io::{BufRead, BufReader, Read};
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;
use std::time::Duration;

use wait_timeout::ChildExt;

use crate::common::{Outcome, Python, Sandbox, run};

fn built(source: &str) -> Sandbox {
    let sandbox = Sandbox::with(&[("main.py", source)]);
    sandbox.pycc("build --strict main.py").succeeded();
    sandbox
}

fn shell(sandbox: &Sandbox, script: &str) -> Outcome {
    run(sandbox.command("bash").args(["-o", "pipefail", "-c", script]))
}

#[test]
fn closed_pipe_and_full_disk() {
    let sandbox = built("for n in range(int(input())):\n    print(n)\n");
    // The status is 120 where CPython's buffer is large enough to keep what it could not write.
    for (sink, error) in
        [("| head -1", "BrokenPipeError: [Errno 32]"), ("> /dev/full", "OSError: [Errno 28]")]
    {
        let [native, python] = ["./main", "python3 main.py"]
            .map(|program| shell(&sandbox, &format!("{program} <<< 10000000 {sink}")));
        assert_eq!(native.status, python.status, "{sink}");
        assert!(native.stderr.contains(error), "{}", native.stderr);
    }
    for count in [1500, 3000] {
        let [native, python] = ["./main", "python3 main.py"]
            .map(|program| shell(&sandbox, &format!("{program} <<< {count} > /dev/full")));
        assert_eq!(native.status, python.status, "{count}");
    }
    shell(&sandbox, "./main <<< 1 > /dev/full").failed(120, "OSError: [Errno 28]");
}

#[test]
fn both_streams_in_one_pipe() {
    let sandbox = built(
        "import sys\nfor n in range(40_000):\n    print(n, file=sys.stdout if n % 9000 else sys.stderr)\nsys.stderr.write('unfinished')\n",
    );
    for setting in ["", "PYTHONUNBUFFERED=1"] {
        let [native, python] = ["./main", "python3 main.py"]
            .map(|program| shell(&sandbox, &format!("{setting} {program} 2>&1")).succeeded());
        assert_eq!(native, python, "{setting}");
    }
}

#[test]
fn output_is_in_step_with_other_ways_to_the_same_file() {
    let sandbox = built(
        "import time\nfor n in range(5000):\n    print(n)\nwith open('/dev/stdout', 'a') as other:\n    for n in range(3):\n        print(input())\n        print('other', file=other, flush=True)\nprint(input())\ninput()\ntime.sleep(100)\n",
    );
    let [native, python] = ["./main", "python3 main.py"].map(|program| {
        let until_it_sleeps = "until grep -qx d log; do sleep 0.05; done; kill $!";
        let script = format!(
            "printf '%s\\n' a b c d e > lines; : > log; {program} < lines >> log & {until_it_sleeps}; cat log"
        );
        shell(&sandbox, &script).succeeded()
    });
    assert_eq!(native, python);
}

/// The answers depend on the patch release and on the file system's block size, so none are recorded.
#[test]
fn buffers_hold_what_cpythons_do() {
    let sandbox = built(include_str!("programs/buffer_sequences.py"));
    let [native, python] = ["./main", "python3 main.py"].map(|program| shell(&sandbox, program).succeeded());
    native.lines().zip(python.lines()).for_each(|(got, expected)| assert_eq!(got, expected));
    assert_eq!(native.len(), python.len());
}

#[test]
fn unread_input_is_left_for_the_next_program() {
    let sandbox = built("print(input())\n");
    let [native, python] = ["./main", "python3 main.py"].map(|program| {
        shell(&sandbox, &format!("seq 100000 > numbers; ({program}; wc -c) < numbers")).succeeded()
    });
    assert_eq!(native, python);
}

#[test]
fn a_position_that_cpython_makes_up_is_refused() {
    let sandbox =
        built("file = open('main.py')\nfile.seek(0)\nnext(file)\nfile.flush()\nprint(file.tell())\n");
    assert_eq!(shell(&sandbox, "./main").failed(70, "tell() of a text file").stdout, "");
}

#[test]
fn ascii_locale() {
    let sandbox = built("print('é')\n");
    assert_eq!(shell(&sandbox, "LC_ALL=C ./main").succeeded(), "é\n");
    shell(&sandbox, "LC_ALL=C PYTHONUTF8=0 ./main").failed(1, "UnicodeEncodeError: 'ascii' codec");
}

#[test]
fn streams_follow_pythonioencoding() {
    let sandbox = built("import sys\nprint(sys.stdout.encoding, sys.stdin.errors, ascii(input()), 'é語')\n");
    for setting in ["latin-1:replace", "ascii:backslashreplace", ":ignore", "UTF8", "ascii", "utf-8-sig"] {
        let [native, python] = ["./main", "python3 main.py"]
            .map(|program| shell(&sandbox, &format!("PYTHONIOENCODING={setting} {program} <<< é")));
        assert_eq!((native.status, native.raw_stdout), (python.status, python.raw_stdout), "{setting}");
    }
    let unmarked = shell(&built("print('a')\n"), "PYTHONIOENCODING=utf-16 ./main | cat");
    assert_eq!(unmarked.raw_stdout, b"a\0\n\0");
    let late = built("import sys\ninput()\nsys.stdin.reconfigure(errors='ignore')\n");
    shell(&late, "./main <<< $'a\\nb'").failed(1, "after the first read");
    let refused = shell(&sandbox, "PYTHONIOENCODING=cp1252 ./main").failed(1, "encoding cp1252");
    assert_eq!(refused.stdout, "");
}

#[test]
fn running_out_of_memory_can_be_caught() {
    let sandbox = built(include_str!("out_of_memory.py"));
    let output = shell(&sandbox, "ulimit -v 150000; ./main").succeeded();
    assert!(output.lines().count() > 20 && output.lines().all(|line| line.ends_with(" caught")), "{output}");
    shell(&built("print(len([0] * 10**14))\n"), "./main").failed(1, "\nMemoryError\n");
}

#[test]
fn running_out_of_memory_is_seen_by_handlers_that_do_not_name_it() {
    let works = [
        "print([text[1:] for _ in range(99)])",
        "while text:\n        text = [text]",
        "print([[letter] for letter in text])",
        "print(list(map(list, text)))",
        "import functools\n    functools.reduce(lambda rest, letter: [rest, letter], text)",
        "import io\n    print(io.StringIO(text.replace('xxxxxxxxxx', 'xxxxxxxxx\\n') * 3).readlines())",
        "import copy\n    print(copy.deepcopy([[letter] for letter in text[: 10**6]]), list(map(list, text)))",
        "print(dict(enumerate(map(list, text))))",
        "print(text.replace('xxxxxxxxxx', 'xxxxxxxxx ').split(), text.split('x'))",
        "text = 1 << 10 * len(text)\n    print([text + number for number in list(range(99))])",
    ];
    for work in works {
        let ended = |clause| {
            let source = format!(
                "text = 'x' * 10**7\ntry:\n    {work}\n{clause}:\n    text = None\n    print('end')\n"
            );
            shell(&built(&source), "ulimit -v 150000; ./main")
        };
        assert_eq!(ended("except Exception").succeeded(), "end\n", "{work}");
        assert_eq!(ended("finally").failed(1, "\nMemoryError\n").stdout, "end\n", "{work}");
    }
}

#[test]
fn a_stack_that_fills_before_the_recursion_limit_gives_memory_error() {
    let source =
        "import sys\nsys.setrecursionlimit(10**9)\ndef down(n):\n    return [down(n + 1), n]\ndown(0)\n";
    shell(&built(source), "ulimit -v 150000; ./main").failed(1, "\nMemoryError\n");
}

#[test]
fn many_twins_leave_most_of_a_capped_address_space() {
    let sandbox = Sandbox::new();
    for number in 0..12 {
        sandbox.write(
            &format!("part{number}.py"),
            "def total(n: int):\n    return sum(i * i for i in range(n))\n",
        );
        sandbox.pycc(&format!("build --ext part{number}.py -o out")).succeeded();
    }
    let calls = "print({__import__(f'part{n}').total(10**5) for n in range(12)}, len(bytes(1 << 30)))";
    let script = format!("ulimit -v 4000000; cd out; {} -c \"{calls}\"", Python::get().path.display());
    assert_eq!(shell(&sandbox, &script).succeeded(), "{333328333350000} 1073741824\n");
}

#[test]
fn recursion_can_use_all_of_a_capped_stack() {
    let sandbox = built(
        "import sys\nsys.setrecursionlimit(10**9)\ndef deep(n):\n    return n and deep(n - 1) * 3 % 7 + 1\n\
         print(deep(500_000))\n\
         for _ in range(2):\n    try:\n        deep(-1)\n    except Exception:\n        print('stopped')\n",
    );
    assert_eq!(shell(&sandbox, "ulimit -v 500000; ./main").succeeded(), "4\nstopped\nstopped\n");
}

#[test]
fn ten_million_chained_objects_are_released() {
    let sandbox = built(
        "class Link:\n    def __init__(self, rest):\n        self.rest = rest\n\
         class Last(Link):\n    def __del__(self):\n        print('end')\n\
         for wrap in [Link, lambda rest: [rest], lambda rest: lambda: rest]:\n    chain = Last(None)\n    \
         for _ in range(10**7):\n        chain = wrap(chain)\n    chain = None\n    print('released')\n",
    );
    assert_eq!(sandbox.execute("main").succeeded(), "end\nreleased\n".repeat(3));
}

#[test]
fn deep_recursion_survives_a_small_stack() {
    let deep = "def deep(n: int) -> int:\n    return n and deep(n - 1) + 1\n";
    let attempts = "sys.setrecursionlimit(10**6)\nprint(deep(50_000))\n\
        try:\n    deep(-1)\nexcept RecursionError:\n    print('stopped')\n";
    let sandbox = built(&format!("import sys\n{deep}{attempts}"));
    assert_eq!(shell(&sandbox, "ulimit -s 256; ./main").succeeded(), "50000\nstopped\n");

    sandbox.write("depths.py", deep);
    sandbox.pycc("build --ext depths.py -o out").succeeded();
    let in_thread = format!(
        "import sys, threading\nsys.path.insert(0, 'out')\nfrom depths import deep\n\
         threading.stack_size(128 << 10)\nthreading.Thread(target=exec, args=({attempts:?}, globals())).start()"
    );
    assert_eq!(sandbox.python(&in_thread).succeeded(), "50000\nstopped\n");
}

/// The linker kills the compiler, at the last moment at which half of the work could be left behind.
#[test]
fn a_killed_build_leaves_nothing_to_trip_over() {
    let sandbox = built("print('old')\n");
    sandbox.write("main.py", "print('new')\n");
    sandbox.write(
        "killer/cc",
        "#!/bin/sh\nfind \"$TMPDIR\" -mindepth 1 -maxdepth 1 -perm /077 > \"$TMPDIR/../exposed\"\nkill -KILL $PPID\n",
    );
    for command in ["build main.py", "run main.py"] {
        let script = format!(
            "mkdir -p scratch; chmod +x killer/cc; TMPDIR=$PWD/scratch PYCC_LINKER=$PWD/killer/cc {} {command}; echo $?; cat exposed",
            env!("CARGO_BIN_EXE_pycc")
        );
        assert_eq!(shell(&sandbox, &script).succeeded(), "137\n");
    }
    assert_eq!(sandbox.execute("main").succeeded(), "old\n");
    assert_eq!(sandbox.pycc("run main.py").succeeded(), "new\n");
    sandbox.pycc("build main.py").succeeded();
    assert_eq!(sandbox.execute("main").succeeded(), "new\n");
}

#[test]
fn no_command_but_run_executes_the_users_code() {
    let trap = "open('ran', 'w')\n";
    let mut files = vec![
        ("strict.py", format!("import helper\n{trap}")),
        ("mixed.py", format!("import helper, re\n{trap}")),
    ];
    // The last four would be imported by an interpreter that looked in the folder.
    let others = [
        "helper.py",
        "package/__init__.py",
        "package/part.py",
        "sitecustomize.py",
        "json.py",
        "ast.py",
        "dis.py",
    ];
    files.extend(others.map(|name| (name, trap.to_owned())));
    let sandbox = Sandbox::new();
    files.iter().for_each(|(name, text)| sandbox.write(name, text));
    sandbox.python("import venv; venv.create('.venv', symlinks=True)").succeeded();
    let packages = format!(".venv/lib/python{}/site-packages", Python::get().version);
    sandbox.write(&format!("{packages}/trap.pth"), format!("import os; {trap}"));
    sandbox.write("fallback.py", format!("import helper\neval('1')\n{trap}"));
    for command in [
        "check .",
        "check --ext helper.py",
        "build fallback.py --python .venv",
        "explain fallback.py --python .venv",
        "explain mixed.py",
        "build strict.py",
        "build mixed.py",
        "build --ext package -o out",
        "build --ext helper.py -o out",
    ] {
        let outcome = run(sandbox.pycc_command(command).env("PYTHONPATH", "."));
        assert!(!sandbox.path("ran").exists(), "{command}: {outcome}");
        assert!(outcome.status.success() || command == "check .", "{command}: {outcome}");
    }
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
        "n = len({i % 7 for i in range(10**17)})",
        "for j in [1, 2]:\n        for i in range(10**17): n = (n * j + i) % 1009",
        "for j in [1, 2]:\n        for i in iter(int, 1): n = (n * j + 1) % 1009",
        "f = lambda k: k if k < 2 else f(k - 1) + f(k - 2); n = f(99)",
    ] {
        let sandbox =
            built(&format!("n = 1\ntry:\n    print(flush=True)\n    {hot}\nfinally:\n    print(n >= 0)\n"));
        assert_eq!(output_when_interrupted(&sandbox), "\nTrue\n", "{hot}");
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

/// Sends Ctrl-C to `./main` once it has printed a line. It must die of that.
#[track_caller]
pub fn output_when_interrupted(sandbox: &Sandbox) -> String {
    let mut command = sandbox.command("env");
    command.args(["--default-signal=INT", "./main"]).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    let (mut output, mut text) = (BufReader::new(child.stdout.take().unwrap()), String::new());
    output.read_line(&mut text).unwrap();
    shell(sandbox, &format!("kill -INT {}", child.id())).succeeded();
    if child.wait_timeout(Duration::from_secs(30)).unwrap().is_none() {
        child.kill().unwrap();
    }
    output.read_to_string(&mut text).unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(libc::SIGINT), "{text}");
    text
}

#[test]
fn a_builtins_complaint_about_its_arguments_is_not_made_up() {
    let call = "import sys\ntry:\n    divmod(*map(len, sys.argv))\nexcept TypeError as error:\n    print('caught')\n";
    assert_eq!(shell(&built(call), "./main").succeeded(), "caught\n");
    shell(&built(&format!("{call}    print(error)\n")), "./main").failed(70, "CPython's wording");
    shell(&built(&format!("{call}    raise\n")), "./main").failed(1, "(as pycc words it)");
}

#[test]
fn unbuffered_streams_say_what_they_are() {
    let sandbox = built(
        "import io, sys\nraw = sys.stdout.buffer\n\
         print(raw, isinstance(raw, io.BufferedWriter), sys.stderr.line_buffering, raw.write(b'first'))\n\
         try:\n    raw.read()\nexcept OSError as error:\n    print(error)\n",
    );
    for setting in ["", "PYTHONUNBUFFERED=1"] {
        let [native, python] = ["./main", "python3 main.py"]
            .map(|program| shell(&sandbox, &format!("{setting} {program}")).succeeded());
        assert_eq!(native, python);
    }
}
