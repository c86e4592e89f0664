//! A newcomer's mistakes. Each message must give the next step.

use crate::common::Sandbox;

#[test]
fn on_the_command_line() {
    let sandbox = Sandbox::with(&[("hello.py", "print('hello')\n"), ("empty/notes.txt", "")]);
    for (arguments, status, advice) in [
        ("hello.py", 2, "`pycc run hello.py`"),
        ("version", 2, "`pycc --version`"),
        ("run -m hello", 2, "`pycc run FILE`"),
        ("run -o out hello.py", 2, "goes after `pycc build`"),
        ("build hello.py -O3", 2, "always optimises"),
        ("build hello.py other.py", 2, "only the main file"),
        ("build hello.py --target windows", 2, "only for the system that it runs on"),
        ("check --strict", 2, "always strict"),
        ("run helo.py", 1, "did you mean `hello.py`?"),
        ("run nothing.py", 1, "check the path"),
        ("build hello.py -o out/hello", 1, "make it first"),
        ("check empty", 0, "found no Python file"),
    ] {
        sandbox.pycc(arguments).failed(status, advice);
    }
}

#[test]
fn in_a_program() {
    for (source, advice) in [
        ("print 'hello'\n", "write `print(...)`"),
        ("if x = 1:\n    pass\n", "compare with `==`"),
        ("def f()\n    pass\n", "end the line with `:`"),
        ("if x:\n    pass\nelse if y:\n    pass\n", "write `elif`"),
        ("print((1)\nx = 2\n", "a bracket is still open"),
        ("print((1)\n", "a bracket is still open"),
        ("print('hello)\n", "close the string"),
        ("import utlis\n", "check its name"),
        ("total = 1\nprint(totl)\n", "name 'totl' is not defined"),
    ] {
        let outcome = Sandbox::with(&[("slip.py", source)]).pycc("check");
        assert!(outcome.stdout.contains(advice), "expected `{advice}`, but got {outcome}");
    }
}
