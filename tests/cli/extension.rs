//! `pycc build --ext`. `corpus/ext` tests how the modules behave.

use std::fs;

use crate::common::{Sandbox, in_repository, run};

pub const TRIANGLE: &str = "def triangle(n: int) -> int:\n    return sum(i for i in range(n + 1))\n";
const SHARES_STATE: &str = "def note(seen, n):\n    for i in range(n):\n        seen.append(i)\n";

/// A function that is past the limit of hosted code.
pub fn endless_function() -> String {
    format!("def ticks(clock):\n{}", "    clock.tick(clock, clock)\n".repeat(10_000))
}

/// Statements that print `call`, the functions that the interpreter ran for it, and whether a twin ran, which
/// maps a large stack.
pub fn interpreted_functions(module: &str, call: &str) -> String {
    // Under a profiler, Python 3.11 interprets a function that bytecode calls.
    let call = call.replacen('(', ".__call__(", 1);
    format!(
        "import sys, {module}\n\
         pages = lambda: int(open('/proc/self/statm').read().split()[0])\n\
         seen, before = set(), pages()\n\
         sys.setprofile(lambda frame, event, _: seen.add(frame.f_code.co_name))\n\
         result = {module}.{call}\n\
         sys.setprofile(None)\n\
         print(result, sorted(seen - {{'<module>'}}), pages() - before > 2000)"
    )
}

#[test]
fn no_function_is_interpreted_even_if_a_bet_is_lost() {
    let sandbox = Sandbox::with(&[("source/sums.py", &format!("import re\n{TRIANGLE}{SHARES_STATE}"))]);
    sandbox.pycc("build source/sums.py --ext").failed(0, "native: triangle; hosted: note; for CPython");
    let call = |call| sandbox.python(&interpreted_functions("sums", call)).succeeded();
    assert_eq!(call("triangle(4)"), "10 [] True\n");
    assert!(call("triangle(True)").starts_with("1 [] "));
    assert_eq!(call("note([], 3)"), "None [] False\n");
}

#[test]
fn guards_on_classes_tables_and_imports_hold_until_something_changes() {
    let sandbox = Sandbox::new();
    run(sandbox.pycc_command("build --ext").arg(in_repository("corpus/ext/guards.py"))).succeeded();
    assert_eq!(sandbox.python(&interpreted_functions("guards", "compute(5)")).succeeded(), "440 [] True\n");
}

#[test]
fn an_untouched_standard_library_passes_its_guards() {
    let sandbox = Sandbox::new();
    run(sandbox.pycc_command("build --ext").arg(in_repository("corpus/ext/patched_library.py"))).succeeded();
    for call in
        ["commonest('a')", "shuffled(1)", "encoded(1)", "halves(1)", "sizes(1)", "copies(1)", "colours(1)"]
    {
        // These make the library set globals of its own.
        let uses = "import collections, random, typing\n\
            collections.Counter('a').most_common(1), random.seed('a'), typing.ForwardRef\n";
        let printed =
            sandbox.python(&(uses.to_owned() + &interpreted_functions("patched_library", call))).succeeded();
        assert!(printed.ends_with(" [] True\n"), "{call} gave {printed}");
    }
}

#[test]
fn strict_and_check_refuse_what_is_not_native() {
    let sandbox = Sandbox::with(&[
        ("mixed.py", &(TRIANGLE.to_owned() + &endless_function())),
        ("pure.py", SHARES_STATE),
    ]);
    let refusal =
        sandbox.pycc("build mixed.py --ext --strict").failed(1, "error[not-native]: `ticks` runs on CPython");
    assert!(refusal.stderr.contains("50,000 instructions"), "{refusal}");
    assert_eq!(sandbox.pycc("check --ext").failed(1, "1 error").stdout.trim(), refusal.stderr.trim());
    assert_eq!(sandbox.listing(), ["mixed.py", "pure.py"]);
    sandbox.pycc("build pure.py --ext --strict").succeeded();
}

#[test]
fn a_module_quotes_its_source_after_that_has_gone() {
    let source = "class Box:\n    'A box.'\n\ndef fail(box):\n    return box.__dox__\n";
    let sandbox = Sandbox::with(&[("boxes.py", source), ("broken.py", "\nraise KeyError(1)\n")]);
    let uses = [
        "import boxes, inspect; print(*map(inspect.getsource, [boxes, boxes.Box, boxes.fail]), boxes.__file__)",
        "import boxes, sys; print(sys.excepthook is sys.__excepthook__); boxes.fail(boxes.Box)",
        "import broken",
    ];
    let try_out = || uses.map(|statements| sandbox.python(statements).to_string());
    let expected = try_out();
    for file in ["boxes.py", "broken.py"] {
        sandbox.pycc(&format!("build {file} --ext")).succeeded();
        fs::remove_file(sandbox.path(file)).unwrap();
    }
    assert_eq!(try_out(), expected);
}

#[test]
fn another_version_of_python_is_told_so() {
    let sandbox = Sandbox::with(&[("source/sums.py", TRIANGLE)]);
    sandbox.pycc("build source/sums.py --ext").succeeded();
    // The payload starts with the minor version.
    let pretend = "import glob\n\
        (path,) = glob.glob('sums.*.so')\n\
        library = bytearray(open(path, 'rb').read())\n\
        library[__import__('re').search(rb'(?s).[)\\xa9]\\x03[c\\xe3]\\0{12}', library).start()] = 99\n\
        open(path, 'wb').write(library)";
    sandbox.python(pretend).succeeded();
    sandbox.python("import sums").failed(1, "ImportError: sums was built for Python 3.99, but this is");
}

#[test]
fn bad_input_writes_nothing() {
    let sandbox =
        Sandbox::with(&[("package/good.py", TRIANGLE), ("package/bad.py", "def (\n"), ("a-b.py", "")]);
    sandbox.pycc("build package --ext --strict -o out").failed(1, "error[syntax]");
    sandbox.pycc("build a-b.py --ext -o out").failed(1, "cannot be imported");
    sandbox.pycc("build absent.py --ext -o out").failed(1, "cannot read `absent.py`");
    sandbox.pycc("build package/good.py --ext -o a-b.py").failed(1, "cannot make the folder");
    assert_eq!(sandbox.listing(), ["a-b.py", "package"]);
}

#[test]
fn an_object_that_only_native_code_had_gives_no_wrong_answer() {
    let sandbox = Sandbox::new();
    let source = "def count(n: int):\n    for _ in range(n):\n        print(n)\n    return [n].size\n";
    sandbox.write("counts.py", source);
    sandbox.pycc("build counts.py --ext -o out").succeeded();
    for use_ in ["print(obj)", "obj == [1]", "isinstance(obj, list)", "obj.copy"] {
        let caught = "try:\n    counts.count(1)\nexcept AttributeError as error:\n    obj = error.obj";
        let script = format!("import sys\nsys.path.insert(0, 'out')\nimport counts\n{caught}\n{use_}\n");
        sandbox.python(&script).failed(1, "existed only in code that pycc compiled");
    }
}
