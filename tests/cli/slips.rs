//! A newcomer's mistakes. Each message must give the next step.

use crate::common::Sandbox;

#[test]
fn on_the_command_line() {
    let sandbox = Sandbox::with(&[("hello.py", "print('hello')\n"), ("empty/notes.txt", "")]);
    sandbox.write("wide.py", b"\xff\xfe1\0");
    sandbox.write("hello.pyc", b"\xa7\r\r\n\0\0");
    sandbox.write("old.py", "print 'hello'\n");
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
        ("check --fix", 2, "changes no source"),
        ("check --format json", 2, "`check --output-format`"),
        ("check --exclude tests", 2, "`[tool.pycc]`"),
        ("check --watch", 2, "a tool that watches files"),
        ("build hello.py --static", 2, "always one file"),
        ("-v", 2, "`pycc --version`"),
        ("init", 2, "needs no project"),
        ("build hello.py --ext -o hello.so", 1, "give a folder"),
        ("run wide.py", 1, "save it as UTF-8"),
        ("run hello.pyc", 1, "name the `.py` file"),
        ("run old.py", 1, "write `print(...)`"),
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
        ("total = 1\nprint(totl)\n", "did you mean `total`?"),
        ("print(“hello”)\n", "use straight quotes"),
        ("x = 1\n\u{a0}print(x)\n", "a plain space"),
        ("if x > 0 && x < 5:\n    pass\n", "write `and`"),
        ("if !x:\n    pass\n", "write `not`"),
        ("i++\n", "write `+= 1`"),
        ("// note\n", "starts with `#`"),
        ("def f():\nreturn 1\n", "indent the lines after"),
        ("if x:\n    a = 1\n  b = 2\n", "line it up"),
        (">>> print(1)\n", "remove the prompts"),
        ("```python\nprint(1)\n```\n", "Markdown fences"),
        ("pip install requests\n", "type it in a shell"),
        ("x = 010\n", "`0o`"),
        ("path = 'C:\\Users'\n", "put `r` before"),
        ("x = [1, 2)\n", "its own kind"),
        ("print('a' 3)\n", "put a comma"),
        ("x = \"\"\"abc\nprint(x)\n", "slip.py:1:5"),
        ("def f(a=1, b): pass\n", "have defaults last"),
        ("class = 3\n", "this is a keyword"),
        ("print(input() + 1)\n", "convert one of them"),
        ("print(true)\n", "write `True`"),
        ("print(math.pi)\n", "add `import math`"),
        ("import math\nprint(math.sqr(2))\n", "did you mean `sqrt`?"),
        ("[1].push(2)\n", "write `append`"),
        ("'a'.uper()\n", "did you mean `upper`?"),
        ("class A:\n    def m():\n        pass\nA().m()\n", "a first parameter, `self`"),
        ("n = 0\ndef f():\n    n += 1\nf()\n", "`global n`"),
    ] {
        let outcome = Sandbox::with(&[("slip.py", source)]).pycc("check");
        assert!(outcome.stdout.contains(advice), "expected `{advice}`, but got {outcome}");
    }
}
