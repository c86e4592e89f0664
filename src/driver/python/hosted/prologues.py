"""Which code starts with a prologue, because a call target would not do."""

import dis
import inspect
from collections.abc import Iterator
from types import CodeType

from .assembly import MINOR

COMPREHENSIONS = ("<genexpr>", "<listcomp>", "<setcomp>", "<dictcomp>")
RESUMABLE = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR
REBINDINGS = ("STORE_FAST", "DELETE_FAST", "STORE_DEREF", "DELETE_DEREF")
# In a function with no loop and fewer instructions, the prologue would cost more than native code saves.
PROLOGUE_PAYS = 12


def needs_hook(code: CodeType) -> bool:
    """Whether a call target would let a finaliser see an argument die late, since bytecode holds on to it.

    Python 3.11 calls bytecode from bytecode whatever the target is. Only from 3.14 can a target find the caller's
    stack, and not all that is on it can be taken.
    """
    parameters = code.co_varnames[: parameter_count(code)]
    if MINOR == 11 or not parameters or code.co_flags & RESUMABLE:
        return False
    has_order = MINOR < 14 and len({*code.co_varnames, *code.co_cellvars, *code.co_freevars}) > 1
    can_drop_keywords = bool(code.co_flags & inspect.CO_VARKEYWORDS)
    return has_order or can_drop_keywords or not set(rebound_names(code)).isdisjoint(parameters)


def needs_prologue(code: CodeType, names: list[str]) -> bool:
    """`names` are those of its instructions."""
    if not code.co_flags & inspect.CO_OPTIMIZED:
        return True
    if MINOR > 11 and not needs_hook(code):
        return False
    # Only native code can make a generator or a closure that is native.
    is_worthwhile = len(names) >= PROLOGUE_PAYS or "RETURN_GENERATOR" in names or "MAKE_FUNCTION" in names
    return code.co_name not in COMPREHENSIONS and (is_worthwhile or any("BACKWARD" in name for name in names))


def rebound_names(code: CodeType) -> Iterator[str]:
    for each in dis.get_instructions(code):
        if each.opname.startswith(REBINDINGS):
            # From 3.13 an instruction can have two.
            names = each.argval if isinstance(each.argval, tuple) else (each.argval,)
            yield from names if each.opname == "STORE_FAST_STORE_FAST" else names[:1]
    for inner in code.co_consts:
        if isinstance(inner, CodeType) and inner.co_freevars:
            yield from set(rebound_names(inner)).intersection(inner.co_freevars)


def parameter_count(code: CodeType) -> int:
    collectors = code.co_flags & (inspect.CO_VARARGS | inspect.CO_VARKEYWORDS)
    return code.co_argcount + code.co_kwonlyargcount + collectors.bit_count()
