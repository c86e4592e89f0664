"""Which code starts with a prologue, because a call target would not do."""

import dis
import inspect
from itertools import pairwise
from types import CodeType

from .assembly import MINOR

COMPREHENSIONS = ("<genexpr>", "<listcomp>", "<setcomp>", "<dictcomp>")
RESUMABLE = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR
REBINDINGS = ("STORE_FAST", "DELETE_FAST", "STORE_DEREF", "DELETE_DEREF")
# In a function with no loop and fewer instructions, the prologue would cost more than native code saves.
PROLOGUE_PAYS = 12


def needs_prologue(code: CodeType, names: list[str]) -> bool:
    """`names` are those of its instructions."""
    if not code.co_flags & inspect.CO_OPTIMIZED:
        return True
    if MINOR >= 12:
        return not code.co_flags & RESUMABLE and must_own_arguments(code)
    # Python 3.11 calls bytecode from bytecode whatever a function's call target is.
    # Only native code can make a generator or a closure that is native.
    is_worthwhile = len(names) >= PROLOGUE_PAYS or "RETURN_GENERATOR" in names or "MAKE_FUNCTION" in names
    return code.co_name not in COMPREHENSIONS and (is_worthwhile or any("BACKWARD" in name for name in names))


def must_own_arguments(code: CodeType) -> bool:
    """Bytecode holds on to what it spreads with `*` for a call target, and from 3.14 to a receiver."""
    parameters = code.co_varnames[: parameter_count(code)]
    owner = code.co_qualname.rpartition(".")[0]
    is_method = bool(owner) and not owner.endswith("<locals>")
    receiver = parameters[:1] if MINOR >= 14 and is_method else ()
    for before, each in pairwise(dis.get_instructions(code)):
        if each.opname.startswith(REBINDINGS):
            # From 3.13 an instruction can have two.
            names = each.argval if isinstance(each.argval, tuple) else (each.argval,)
            rebound = set(names if each.opname == "STORE_FAST_STORE_FAST" else names[:1])
            drops = each.opname.startswith("DELETE") or (
                before.opname == "LOAD_CONST" and before.argval is None
            )
            if not rebound.isdisjoint(parameters if drops else receiver):
                return True
    return False


def parameter_count(code: CodeType) -> int:
    collectors = code.co_flags & (inspect.CO_VARARGS | inspect.CO_VARKEYWORDS)
    return code.co_argcount + code.co_kwonlyargcount + collectors.bit_count()
