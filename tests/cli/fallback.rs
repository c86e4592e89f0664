//! Executables whose program runs whole on CPython.

use std::fs::{self, File};

use crate::NEEDS_CPYTHON;
use crate::common::{Python, Sandbox, run};

#[test]
fn the_build_says_so_in_one_line() {
    let sandbox = Sandbox::with(&[("main.py", NEEDS_CPYTHON)]);
    let outcome = sandbox.pycc("build main.py").failed(0, "runs on CPython");
    assert_eq!(outcome.stderr.lines().count(), 1);
    assert!(outcome.stderr.contains("main.py:1: ") && outcome.stderr.contains("[needs-interpreter]"));
    assert_eq!(sandbox.execute("main").succeeded(), "42\n");
}

#[test]
fn behaves_as_the_script_did_after_its_sources_are_gone() {
    let main = "\
        'Its docstring.'\n\
        import sys, package.module, bare.leaf\n\
        print(list(globals()), __name__, __doc__, __file__, sys.argv[1:], sys.path[0], input())\n\
        print(package.module.__file__, package.module.__package__, bare.leaf.NAME)\n\
        package.module.fail()\n";
    let sandbox = Sandbox::with(&[
        ("source/main.py", main),
        ("source/package/__init__.py", ""),
        (
            "source/package/module.py",
            "from . import sibling\ndef fail():\n    raise ValueError(sibling.NAME)\n",
        ),
        ("source/package/sibling.py", "NAME = 'sibling'\n"),
        ("source/bare/leaf.py", "NAME = 'leaf'\n"),
        ("input", "typed\n"),
    ]);
    let try_out = |command: &mut std::process::Command| {
        let outcome =
            run(command.args(["-c", "two words"]).stdin(File::open(sandbox.path("input")).unwrap()));
        (outcome.status, outcome.stdout, outcome.stderr)
    };
    let expected = try_out(sandbox.command(&Python::get().path).arg("source/main.py"));
    sandbox.pycc("build source/main.py").succeeded();
    fs::remove_dir_all(sandbox.path("source")).unwrap();
    assert_eq!(try_out(&mut sandbox.command(sandbox.path("main"))), expected);
}

#[test]
fn no_frame_lies_under_the_script() {
    let main = "\
        import sys, traceback, warnings\n\
        def deepest(depth):\n\
        \x20   try:\n        return globals()['deepest'](depth + 1)\n    except RecursionError:\n        return depth\n\
        print(eval('sys._getframe().f_back.f_back'), deepest(0), len(sys.orig_argv))\n\
        traceback.print_stack()\n\
        warnings.warn('from nowhere', stacklevel=2)\n";
    let sandbox = Sandbox::with(&[("main.py", main)]);
    let expected = run(sandbox.command(&Python::get().path).arg("main.py")).to_string();
    sandbox.pycc("build main.py").succeeded();
    assert_eq!(sandbox.execute("main").to_string(), expected);
}

#[test]
fn keeps_the_exit_status_of_a_large_program() {
    let sandbox =
        Sandbox::with(&[("main.py", &format!("# {}\nexec('raise SystemExit(7)')\n", "x".repeat(300_000)))]);
    sandbox.pycc("build main.py").succeeded();
    sandbox.execute("main").failed(7, "");
}

#[test]
fn building_runs_none_of_the_program() {
    let plant = "open('planted', 'w')\n";
    let sandbox =
        Sandbox::with(&[("main.py", "import json\neval('1')\n"), ("json.py", plant), ("ast.py", plant)]);
    sandbox.pycc("build main.py").succeeded();
    assert!(!sandbox.path("planted").exists());
}

#[test]
fn uses_the_active_environment_and_says_when_it_has_changed_or_gone() {
    let sandbox = Sandbox::with(&[("main.py", "import installed\nprint(installed.VALUE)\n")]);
    sandbox.python("import venv; venv.create('environment', symlinks=True)").succeeded();
    sandbox.write(
        &format!("environment/lib/python{}/site-packages/installed.py", Python::get().version),
        "VALUE = 5",
    );
    run(sandbox.pycc_command("build main.py").env("VIRTUAL_ENV", sandbox.path("environment"))).succeeded();
    assert_eq!(sandbox.execute("main").succeeded(), "5\n");

    let pretend = "import sys, types\nsys.version_info = types.SimpleNamespace(major=3, minor=99)\n";
    sandbox.write("upgraded/sitecustomize.py", pretend);
    run(sandbox.command(sandbox.path("main")).env("PYTHONPATH", "upgraded"))
        .failed(1, "is now 3.99\nhelp: build");

    fs::remove_dir_all(sandbox.path("environment")).unwrap();
    sandbox.execute("main").failed(1, "environment/bin/python`, which cannot be started");
}

#[test]
fn self_contained_functions_stay_native() {
    let source = "\
        import re, sys\n\
        class Point:\n    pass\n\
        class Farewell:\n    def __del__(self):\n        print('bye', sys.maxsize > 0)\n\
        def main():\n    print(sum(i for i in range(5)), Point, __name__, sys.argv[1:])\n\
        def unused():\n    return eval('1')\n\
        last, seen = Farewell(), set()\n\
        sys.setprofile(lambda frame, *_: seen.add(frame.f_code.co_name))\n\
        main()\n\
        sys.setprofile(None)\n\
        print('<genexpr>' in seen, re.sub('a', 'b', 'aa'), __spec__, __package__, eval('1'))\n";
    let sandbox = Sandbox::with(&[("main.py", source)]);
    let expected =
        |argv| format!("10 <class '__main__.Point'> __main__ {argv}\nFalse bb None None 1\nbye True\n");
    sandbox.pycc("build main.py").failed(0, "native: main; hosted: Farewell.__del__, unused; the rest");
    assert_eq!(sandbox.execute("main").succeeded(), expected("[]"));
    assert_eq!(sandbox.pycc("run main.py x").succeeded(), expected("['x']"));
}

#[test]
fn workers_run_the_program_after_its_sources_are_gone() {
    let main = "\
        import multiprocessing, sys, helper\n\
        def triangle(n: int) -> int:\n    return sum(i for i in range(n + 1))\n\
        def describe(n):\n    return triangle(n), helper.double(n), __name__, __file__, __spec__, sys.argv[1:]\n\
        def report(method, depth):\n\
        \x20   with multiprocessing.get_context(method).Pool(1) as pool:\n\
        \x20       print(depth, pool.map(describe, [4]), flush=True)\n\
        if __name__ == '__main__':\n\
        \x20   report(sys.argv[1], eval('0'))\n\
        \x20   child = multiprocessing.get_context(sys.argv[1]).Process(target=report, args=('spawn', 1))\n\
        \x20   child.start()\n\
        \x20   child.join()\n";
    let sandbox = Sandbox::with(&[
        ("source/main.py", main),
        ("source/helper.py", "def double(n):\n    return 2 * n\n"),
    ]);
    let methods = ["fork", "spawn", "forkserver"];
    let script =
        |method| run(sandbox.command(&Python::get().path).args(["source/main.py", method])).succeeded();
    let expected = methods.map(script);
    sandbox.pycc("build source/main.py").succeeded();
    fs::remove_dir_all(sandbox.path("source")).unwrap();
    assert_eq!(
        methods.map(|method| run(sandbox.command(sandbox.path("main")).arg(method)).succeeded()),
        expected
    );
}

#[test]
fn run_imports_a_module_that_the_program_has_just_written() {
    let main = "\
        def triangle(n: int) -> int:\n    return sum(i for i in range(n + 1))\n\
        with open('made.py', 'w') as file:\n    file.write(f'VALUE = {triangle(eval(\"4\"))}')\n\
        import made\n\
        print(made.VALUE)\n";
    let sandbox = Sandbox::with(&[("main.py", main), ("made.py", "VALUE = 'old'\n")]);
    assert_eq!(sandbox.pycc("run main.py").succeeded(), "10\n");
}

#[test]
fn a_loop_outside_any_function_is_hosted() {
    let source = "import sys\nseen = []\nfor n in range(eval('3')):\n    seen += [sys._getframe().f_back]\nprint(seen)\n";
    let sandbox = Sandbox::with(&[("main.py", source)]);
    let ran = sandbox.pycc("run main.py");
    assert!(ran.stderr.contains("hosted: <module>;"), "{ran}");
    assert_eq!(ran.succeeded(), "[None, None, None]\n");
}
