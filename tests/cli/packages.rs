//! `pycc build --ext` on a package's folder.

use std::fs;

use crate::common::{Python, Sandbox, files_under, in_repository, run};
use crate::extension::{TRIANGLE, interpreted_functions};

/// Every file and folder under `folder`, with a checksum of each file.
fn snapshot(sandbox: &Sandbox, folder: &str) -> String {
    let command = format!("find {folder} -type f -exec cksum {{}} + -o -print | sort");
    run(sandbox.command("sh").args(["-c", &command])).succeeded()
}

#[test]
fn a_package_behaves_as_its_source_did() {
    let sandbox = Sandbox::new();
    run(sandbox.command("cp").arg("-r").arg(in_repository("tests/packages/.")).arg(".")).succeeded();
    let try_out = |uses: &[&str]| -> Vec<String> {
        let python = |arguments: &&str| run(sandbox.command(&Python::get().path).args(arguments.split(' ')));
        uses.iter().map(|arguments| python(arguments).to_string()).collect()
    };
    let uses = ["imports.py", "-O imports.py", "-m atlas one", "-m atlas.routes.plan two", "-m atlas.faulty"];
    let (expected, expected_of_files) = (try_out(&uses), try_out(&["files.py"]));
    assert!(expected[0].starts_with("exit status: 0") && expected_of_files[0].starts_with("exit status: 0"));

    fs::create_dir(sandbox.path("source")).unwrap();
    fs::rename(sandbox.path("atlas"), sandbox.path("source/atlas")).unwrap();
    sandbox.pycc("build source/atlas --ext").succeeded();
    fs::remove_dir_all(sandbox.path("source")).unwrap();
    assert_eq!(try_out(&uses), expected);
    assert_eq!(try_out(&["files.py"]), expected_of_files);

    files_under(&sandbox.path("atlas"), "py").iter().for_each(|copy| fs::remove_file(copy).unwrap());
    assert_eq!(try_out(&uses), expected);
}

#[test]
fn twins_run_in_subpackages_and_namespace_packages() {
    let sandbox = Sandbox::with(&[
        ("source/space/lone.py", TRIANGLE),
        ("source/space/shapes/__init__.py", TRIANGLE),
        ("source/space/shapes/deep/größe.py", TRIANGLE),
    ]);
    sandbox.pycc("build source/space --ext").failed(0, "space.shapes.deep.größe.triangle");
    for module in ["space.lone", "space.shapes", "space.shapes.deep.größe"] {
        let calls = sandbox.python(&interpreted_functions(module, "triangle(4)")).succeeded();
        assert_eq!(calls, "10 [] True\n");
    }
}

#[test]
fn twins_share_a_program_unless_they_keep_state() {
    let stateless = |base| {
        format!(
            "class Fault(Exception):\n    pass\n\
             def total(n: int) -> int:\n    return sum(i + {base} for i in range(n))\n\
             def fail(n: int) -> None:\n    for i in range(n):\n        print(i)\n    raise Fault({base})\n"
        )
    };
    let stateful = "seen = []\ndef total(n: int) -> int:\n    for i in range(n):\n        seen.append(i)\n    return len(seen)\n";
    let sandbox = Sandbox::with(&[
        ("kit/__init__.py", ""),
        ("kit/a.py", &stateless("1")),
        ("kit/b.py", stateful),
        ("kit/c/d.py", &stateless("100")),
    ]);
    let uses = "from kit import a, b; from kit.c import d\n\
        print([each.total(3) for each in (a, b, d, b, a)], b.seen)\n\
        try: a.fail(1)\n\
        except a.Fault: d.fail(2)";
    let expected = sandbox.python(uses).failed(1, "kit.a.Fault: 1");
    sandbox.pycc("build kit --ext").failed(0, "native: kit.a.total, kit.a.fail, kit.b.total, kit.c.d.total");
    assert_eq!(files_under(&sandbox.path("kit"), "so").len(), 2);
    let outcome = sandbox.python(uses).failed(1, "kit.a.Fault: 1").failed(1, "kit.c.d.Fault: 100");
    assert_eq!(outcome.stdout, expected.stdout);
    for module in ["kit.a", "kit.b", "kit.c.d"] {
        assert!(sandbox.python(&interpreted_functions(module, "total(4)")).succeeded().ends_with(" True\n"));
    }
}

#[test]
fn a_module_that_cannot_be_compiled_or_is_excluded_ships_interpreted() {
    let sandbox = Sandbox::with(&[
        ("kit/__init__.py", "NAME = 'kit'\n"),
        ("kit/sums.py", TRIANGLE),
        ("kit/template.py", "def {{name}}(): pass\n"),
    ]);
    let built = sandbox.pycc("build kit --ext -o out --exclude kit/__init__.py");
    built.failed(0, "`kit.template` ships interpreted: kit/template.py:1: ");
    let uses = "import sys; sys.path[0] = 'out'; import kit.sums\n\
        print(kit.NAME, [type(each.__loader__).__module__ == 'pycc' for each in (kit, kit.sums)])\n\
        import kit.template";
    assert_eq!(sandbox.python(uses).failed(1, "SyntaxError").stdout, "kit [False, True]\n");
    sandbox.pycc("build kit --ext -o out --exclude kit/absent.py").failed(1, "cannot read `kit/absent.py`");
}

#[test]
fn a_rebuild_does_only_what_has_changed_and_equals_a_fresh_build() {
    let sandbox = Sandbox::with(&[
        ("kit/__init__.py", ""),
        ("kit/sums.py", TRIANGLE),
        ("kit/value.py", "VALUE = 1\n"),
        ("kit/old/gone.py", TRIANGLE),
    ]);
    let stages = |output: &str| {
        let built = run(sandbox.pycc_command("build kit --ext -o").arg(output).env("PYCC_TIMINGS", "1"));
        let count = |stage| built.stderr.lines().filter(|line| line.starts_with(stage)).count();
        ["survey", "link"].map(count)
    };
    assert_eq!(stages("out")[0], 4);
    assert_eq!(stages("out"), [0, 0]);

    // Neither its size nor its time shows the change.
    let edit = "touch -r kit/value.py time; echo 'VALUE = 2' >kit/value.py; touch -r time kit/value.py; rm -r kit/old";
    run(sandbox.command("sh").args(["-c", edit])).succeeded();
    assert_eq!(stages("out"), [1, 1]);
    let value = "import sys; sys.path[0] = 'out'; from kit.value import VALUE; print(VALUE)";
    assert_eq!(sandbox.python(value).succeeded(), "2\n");

    let rebuilt = snapshot(&sandbox, "out");
    fs::remove_dir_all(sandbox.path("out")).unwrap();
    sandbox.pycc("clean").succeeded();
    assert_eq!(stages("out")[0], 3);
    assert_eq!(snapshot(&sandbox, "out"), rebuilt);
}

#[test]
fn a_build_inside_the_package_does_not_feed_on_itself() {
    let sandbox = Sandbox::with(&[("kit/__init__.py", ""), ("kit/sums.py", TRIANGLE)]);
    let build = || {
        for output in [".", "kit/out"] {
            sandbox.pycc(&format!("build kit --ext -o {output}")).succeeded();
        }
        snapshot(&sandbox, "kit")
    };
    fs::create_dir(sandbox.path("kit/out")).unwrap();
    let first = build();
    fs::remove_dir_all(sandbox.path("kit/out/kit")).unwrap();
    assert_eq!(build(), first);
}

#[test]
fn a_failed_build_leaves_the_earlier_output() {
    let sandbox = Sandbox::with(&[("kit/__init__.py", ""), ("kit/value.py", "VALUE = 1\n")]);
    sandbox.pycc("build kit --ext -o out").succeeded();
    fs::create_dir(sandbox.path("out/kit/zebra.txt")).unwrap();
    let before = snapshot(&sandbox, "out");

    sandbox.write("kit/value.py", "VALUE = 2\n");
    sandbox.write("kit/new/table.txt", "");
    run(sandbox.pycc_command("build kit --ext -o out").env("PYCC_LINKER", "false")).failed(1, "the linker");
    sandbox.write("kit/zebra.txt", "");
    sandbox.pycc("build kit --ext -o out").failed(1, "cannot write `out/kit/zebra.txt`: it is a folder");
    sandbox.write("kit/broken.py", "def (\n");
    sandbox.pycc("build kit --ext --strict -o out").failed(1, "error[syntax]");
    assert_eq!(snapshot(&sandbox, "out"), before);
}
