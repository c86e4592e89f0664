"""Why a function has to stay with CPython."""

import dis
import inspect
from itertools import pairwise
from types import CodeType

Obstacle = tuple[str, dis.Instruction | None]

RESUMABLE = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR


def find_obstacle(code: CodeType, droppers: set[str]) -> Obstacle | None:
    """An argument lives until a native call returns, so only CPython can let go of one earlier."""
    if code.co_flags & inspect.CO_ASYNC_GENERATOR:
        return "only CPython can resume an asynchronous generator", None
    if drop := dropped_parameter(code):
        return (
            f"it lets go of its argument `{code.co_varnames[drop[0]]}`, which must die at that moment",
            drop[1],
        )
    if droppers.isdisjoint(code.co_names):
        return None
    use = next(
        each for each in dis.get_instructions(code) if each.opcode in dis.hasname and each.argval in droppers
    )
    return f"it uses `{use.argval}`, which lets go of an argument that must die at that moment", use


def parameter_count(code: CodeType) -> int:
    collectors = code.co_flags & (inspect.CO_VARARGS | inspect.CO_VARKEYWORDS)
    return code.co_argcount + code.co_kwonlyargcount + collectors.bit_count()


def dropped_parameter(code: CodeType) -> tuple[int, dis.Instruction] | None:
    """A parameter that is deleted, or is set to `None` and not read again. A generator has its own copies."""
    if code.co_flags & RESUMABLE:
        return None
    instructions = list(dis.get_instructions(code))
    for at, (before, each) in enumerate(pairwise(instructions)):
        clears = (
            each.opname.startswith("STORE_FAST") and before.opname == "LOAD_CONST" and before.argval is None
        )
        if clears or each.opname == "DELETE_FAST":
            name = variables(each)[0]
            is_read = any(
                "LOAD_FAST" in later.opname and name in variables(later) for later in instructions[at + 2 :]
            )
            if name in code.co_varnames[: parameter_count(code)] and not (clears and is_read):
                return code.co_varnames.index(name), each
    return None


def variables(instruction: dis.Instruction) -> tuple[str, ...]:
    """From 3.13 an instruction can have two."""
    return instruction.argval if isinstance(instruction.argval, tuple) else (instruction.argval,)


def droppers_in(code: CodeType) -> set[str]:
    """The names of the functions that let go of an argument."""
    names = {code.co_name} if dropped_parameter(code) and not code.co_name.startswith("__") else set()
    return names.union(*(droppers_in(each) for each in code.co_consts if isinstance(each, CodeType)))


def watches_lifetimes(code: CodeType) -> Obstacle | None:
    """A script that could tell when any argument dies has no hosted functions."""
    if name := next((name for name in ("__del__", "weakref") if name in code.co_names), None):
        return f"the script uses `{name}`, and so can tell when an argument dies", None
    inner = (watches_lifetimes(each) for each in code.co_consts if isinstance(each, CodeType))
    return next(filter(None, inner), None)
