"""Chooses the functions of a module that are compiled, and lists them for the code generator."""

import dis
import inspect
from types import CodeType
from typing import Any

from .assembly import MINOR, builtin_reader, pause_step, with_hook, with_prologue
from .marks import Marks, is_stand_in
from .prologues import COMPREHENSIONS, needs_hook, needs_prologue, parameter_count
from .tables import Tables
from .translate import Translator, Unsupported, slot_names

# The last constant of a module's code is a tuple that starts with this.
TABLES = "\0pycc\0tables"

# A module's body with more instructions is mostly data or definitions, and would be slow to build.
LONGEST_BODY = 4000

LONGEST_FUNCTION = 50_000

Obstacle = tuple[str, dis.Instruction | None]
TOO_LONG: Obstacle = (f"it has more than {LONGEST_FUNCTION:,} instructions, and would be slow to build", None)


class Lister:
    def __init__(self, marks: Marks) -> None:
        self.marks = marks
        self.tables = Tables()
        # For each code object, parents first: the shim walks them in the same order.
        self.functions: list[dict[str, Any] | None] = []
        self.verdicts: list[dict[str, Any]] = []

    def visit(self, code: CodeType, is_made_natively: bool) -> CodeType:
        number = len(self.functions)
        self.functions.append(None)
        is_function = (
            bool(code.co_flags & inspect.CO_OPTIMIZED)
            and code.co_name != "__annotate__"
            and not is_stand_in(code)
        )
        is_installed = is_function and (is_made_natively or (code.co_name, code.co_firstlineno) in self.marks)
        names = instruction_names(code) if is_installed or number == 0 else []
        is_wanted = is_installed or (number == 0 and is_worth_hosting(code, names))
        obstacle = TOO_LONG if len(names) > LONGEST_FUNCTION else None
        is_compiled = is_wanted and not obstacle

        numbers: dict[int, int] = {}
        constants = list(code.co_consts)
        for index, constant in enumerate(constants):
            if isinstance(constant, CodeType):
                child = len(self.functions)
                constants[index] = self.visit(constant, is_compiled)
                numbers |= {id(constants[index]): child} if self.functions[child] else {}
        code = code.replace(co_consts=tuple(constants))
        if is_compiled:
            if needs_prologue(code, names):
                final = with_prologue(code)
            else:
                final = with_hook(code) if needs_hook(code) else code
            hook = None if final is code else len(constants)
            try:
                body = Translator(final, self.tables, lambda child: numbers.get(id(child))).translate()
                self.functions[number] = {**describe(final), **body, "hook": hook}
                code = final
            except Unsupported as error:
                obstacle = (f"its instruction {error.args[0].opname} has no native form", error.args[0])
        if is_installed or self.functions[number]:
            self.judge(code, obstacle)
        return code

    def judge(self, code: CodeType, obstacle: Obstacle | None) -> None:
        reason, cause = obstacle or (None, None)
        line = (cause and cause.positions and cause.positions.lineno) or code.co_firstlineno
        described = {"reason": reason, "line": line} if reason else None
        self.verdicts.append({"name": code.co_qualname, "line": code.co_firstlineno, "obstacle": described})


def instruction_names(code: CodeType) -> list[str]:
    return [dis.opname[opcode] for opcode in code.co_code[::2] if opcode != dis.opmap["CACHE"]]


def is_worth_hosting(body: CodeType, names: list[str]) -> bool:
    """A module's body runs once, so only its loops can gain."""
    loops = (each.co_name in COMPREHENSIONS for each in body.co_consts if isinstance(each, CodeType))
    return len(names) <= LONGEST_BODY and (any("BACKWARD" in name for name in names) or any(loops))


def describe(code: CodeType) -> dict[str, object]:
    return {
        "name": code.co_qualname,
        "flags": code.co_flags,
        "positional": code.co_argcount,
        "positional_only": code.co_posonlyargcount,
        "keyword_only": code.co_kwonlyargcount,
        "parameters": parameter_count(code),
        "slots": len(slot_names(code)),
        "free": len(code.co_freevars),
        "stack_size": code.co_stacksize,
        # A module's body gains one more, its tables.
        "constants": len(code.co_consts) + 1,
    }


def prepare(code: CodeType, marks: Marks) -> tuple[CodeType, dict[str, object]]:
    """The code to ship, and its `Listing` (src/hosted/mod.rs)."""
    lister = Lister(marks)
    code, tables = lister.visit(code, is_made_natively=False), lister.tables
    shared = (TABLES, tuple(tables.names), tuple(tables.objects), pause_step(), builtin_reader())
    listing = {
        "minor": MINOR,
        "names": list(tables.names),
        "objects": len(tables.objects),
        "functions": lister.functions,
        "verdicts": sorted(lister.verdicts, key=lambda verdict: verdict["line"]),
    }
    return code.replace(co_consts=(*code.co_consts, shared)), listing
