//! Executables that are compiled whole, and run inside CPython. `corpus/mixed` tests what they print.

use std::fs;
use std::path::Path;

use crate::common::{Outcome, Python, Sandbox, in_repository, python_with_tools, run};

fn built(source: &str, python: &Path) -> Sandbox {
    let sandbox = Sandbox::with(&[("main.py", source)]);
    let mut build = sandbox.pycc_command("build");
    run(build.arg(sandbox.path("main.py")).arg("--python").arg(python))
        .failed(0, "the whole program is native");
    sandbox
}

/// Standard error is compared too, but for the carets under the lines of a traceback.
fn assert_ends_like_its_source(source: &str, python: &Path) {
    let sandbox = built(source, python);
    let shown = |Outcome { status, stdout, stderr, .. }| {
        let lines = stderr.lines().filter(|line| !line.trim_matches([' ', '^', '~']).is_empty());
        (status, stdout, lines.map(String::from).collect::<Vec<_>>())
    };
    let expected = shown(run(sandbox.command(python).arg(sandbox.path("main.py")).args(["-c", "two words"])));
    assert_eq!(shown(run(sandbox.command(sandbox.path("main")).args(["-c", "two words"]))), expected);
}

#[test]
fn a_traceback_has_the_lines_of_both_worlds() {
    let source = "\
        import datetime, re\n\
        def parse(match):\n    return datetime.date.fromisoformat(match[0])\n\
        try:\n    re.compile('(?P<a>.)').sub(parse, 'x')\n\
        except ValueError:\n    import shlex\n    shlex.quote(5)\n";
    assert_ends_like_its_source(source, &Python::get().path);
}

#[test]
fn a_warning_names_the_programs_line() {
    let source =
        "import re, sys\ndef warn():\n    re.compile('[[a]')\nwarn()\nprint(sys.argv[1:])\nsys.exit(3)\n";
    assert_ends_like_its_source(source, &Python::get().path);
}

#[test]
fn a_warning_about_an_item_names_the_line_of_the_builtin() {
    let source = "\
        import numpy as np\n\
        values = [np.int8(100), np.int8(100)]\n\
        print(sum(values))\n\
        def items():\n    yield np.int8(100)\n    yield np.int8(100)\n\
        def total():\n    return sum(items())\n\
        print(total())\n\
        print(list(map(abs, [np.int8(-128)])))\n";
    assert_ends_like_its_source(source, &python_with_tools());
}

#[test]
fn no_admitted_module_leads_to_threads_or_to_the_interpreter() {
    let sandbox = Sandbox::new();
    for python in [Python::get().path.clone(), python_with_tools()] {
        let arguments = ["tests/cli/reachable_modules.py", "src/resolve/foreign.rs"].map(in_repository);
        assert_eq!(run(sandbox.command(python).args(arguments)).succeeded(), "");
    }
}

#[test]
fn numpy_comes_from_the_chosen_environment() {
    let source = fs::read_to_string(in_repository("corpus/mixed/with_numpy.py")).unwrap();
    assert_ends_like_its_source(&source, &python_with_tools());
}

#[test]
fn a_file_of_cpython_that_is_still_open_is_flushed() {
    let source = "import pathlib\nfile = pathlib.Path('note').open('w')\nfile.write('kept')\n";
    let sandbox = built(source, &Python::get().path);
    sandbox.execute("main").succeeded();
    assert_eq!(fs::read_to_string(sandbox.path("note")).unwrap(), "kept");
}

#[test]
fn interrupt_in_either_world_runs_finally_and_cleans_up() {
    for hot in [
        "while True: n = n * 3 % 1009",
        "re.match('(a+)+b', 'a' * 99)",
        "while True: re.sub('a', lambda _: '', 'a')",
    ] {
        let source = format!(
            "import re, tempfile\nfolder, n = tempfile.TemporaryDirectory(dir='.'), 1\n\
             try:\n    print(flush=True)\n    {hot}\nfinally:\n    print(n > 0)\n"
        );
        let sandbox = built(&source, &Python::get().path);
        let before = sandbox.listing();
        assert_eq!(crate::faults::output_when_interrupted(&sandbox), "\nTrue\n", "{hot}");
        assert_eq!(sandbox.listing(), before);
    }
}

#[test]
fn run_builds_again_when_an_imported_file_changes() {
    let sandbox = Sandbox::with(&[("main.py", "import re, words\nprint(re.escape(words.FIRST))\n")]);
    for (word, escaped) in [("a.", "a\\.\n"), ("b+", "b\\+\n")] {
        sandbox.write("words.py", format!("FIRST = '{word}'\n"));
        assert_eq!(sandbox.pycc("run main.py").succeeded(), escaped);
    }
}
