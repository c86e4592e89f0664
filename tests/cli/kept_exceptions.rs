//! A kept exception holds the generators of the functions that were running. Whether one can be kept is decided for
//! the whole program, so each way of keeping it needs a program of its own.

use crate::common::Sandbox;

const BEFORE: &str = "
kept = []
def closing():
    try: yield
    finally: print('closed')
def fail():
    raise ValueError
";
const AFTER: &str = "
def outer():
    held = closing()
    next(held)
    catch()
outer()
print('returned')
kept.clear()
print('end')
";
const WAYS: [&str; 9] = [
    "
def pausing():
    try: fail()
    except ValueError: yield
def catch():
    try: fail()
    except ValueError:
        kept.append(pausing())
        next(kept[0])
",
    "
kept.append(ValueError())
def catch():
    try: raise kept[0]
    except ValueError: pass
",
    "
def repr(e): kept.append(e)
def catch():
    try: fail()
    except ValueError as e: repr(e)
",
    "
class E(Exception):
    def __init__(self): kept.append(self)
def catch():
    try: raise E
    except E: pass
",
    "
class C:
    def __enter__(s): return s
    def stop(s, *a): kept.append(a); return True
    __exit__ = stop
def catch():
    with C(): fail()
",
    "
class E(Exception):
    def m(self): pass
def catch():
    try: raise E()
    except E as e: kept.append(e.m)
",
    "
def make():
    kept.append(KeyError()); return kept[0]
def catch():
    try: raise make()
    except KeyError: pass
",
    "
kept.append(ValueError())
def catch():
    g = closing(); next(g)
    try: g.throw(kept[0])
    except ValueError: pass
",
    "
class M:
    def keep(self): kept.append(self)
class E(M, Exception): pass
def catch():
    try: raise E()
    except E as e: e.keep()
",
];

#[test]
fn an_exception_holds_frames_however_it_is_kept() {
    for way in WAYS {
        let sandbox = Sandbox::with(&[("main.py", &[BEFORE, way, AFTER].concat())]);
        let expected = sandbox.python("import main").succeeded();
        assert_eq!(sandbox.pycc("run --strict main.py").succeeded(), expected, "{way}");
    }
}

#[test]
fn a_program_that_could_not_tell_holds_no_frames() {
    let only_looks = "
class Bad(Exception):
    def __init__(self, code): self.code = code
def catch():
    try: raise Bad(1)
    except Bad as e: print(type(e), e.code, f'{e}')
";
    let closes_all = "
from contextlib import contextmanager
@contextmanager
def section():
    try: yield
    finally: print('done')
try:
    with section(), open('main.py') as file: int(file.read())
except ValueError as e:
    kept = e
";
    let holds_frames = |program: &str| {
        let sandbox = Sandbox::with(&[("main.py", program)]);
        sandbox.pycc("build --strict --emit ir main.py").succeeded().contains("pyrt_hold_frames")
    };
    assert!(holds_frames(&[BEFORE, WAYS[0], AFTER].concat()));
    assert!(!holds_frames(&[BEFORE, only_looks, AFTER].concat()));
    assert!(!holds_frames(closes_all));
}
