"""Chooses the functions of a module that are compiled, and lists them for the code generator."""

import dis
import inspect
from types import CodeType
from typing import Any

from .assembly import MINOR, builtin_reader, pause_step, with_prologue
from .marks import Marks
from .obstacles import Obstacle, droppers_in, find_obstacle, parameter_count, watches_lifetimes
from .tables import Tables
from .translate import Translator, Unsupported, slot_names

# The last constant of a module's code is a tuple that starts with this.
TABLES = "\0pycc\0tables"

COMPREHENSIONS = ("<genexpr>", "<listcomp>", "<setcomp>", "<dictcomp>")
# In a function with no loop and fewer instructions, the prologue would cost more than native code saves.
PROLOGUE_PAYS = 12


class Lister:
    def __init__(self, marks: Marks, droppers: set[str], obstacle: Obstacle | None) -> None:
        self.droppers = droppers
        self.common_obstacle = obstacle
        self.marks = marks
        self.tables = Tables()
        # For each code object, parents first: the shim walks them in the same order.
        self.functions: list[dict[str, Any] | None] = []
        self.verdicts: list[dict[str, Any]] = []

    def visit(self, code: CodeType, is_made_natively: bool) -> CodeType:
        number = len(self.functions)
        self.functions.append(None)
        is_function = bool(code.co_flags & inspect.CO_OPTIMIZED) and code.co_name != "__annotate__"
        is_installed = is_function and (is_made_natively or (code.co_name, code.co_firstlineno) in self.marks)
        obstacle = self.common_obstacle or find_obstacle(code, self.droppers) if is_installed else None
        is_compiled = is_installed and not obstacle

        numbers: dict[int, int] = {}
        constants = list(code.co_consts)
        for index, constant in enumerate(constants):
            if isinstance(constant, CodeType):
                child = len(self.functions)
                constants[index] = self.visit(constant, is_compiled)
                numbers |= {id(constants[index]): child} if self.functions[child] else {}
        code = code.replace(co_consts=tuple(constants))
        if is_compiled:
            has_prologue = MINOR == 11 and needs_prologue(code)
            final = with_prologue(code) if has_prologue else code
            try:
                body = Translator(final, self.tables, lambda child: numbers.get(id(child))).translate()
                self.functions[number] = {**describe(final), **body, "has_prologue": has_prologue}
                code = final
            except Unsupported as error:
                obstacle = (f"its instruction {error.args[0].opname} has no native form", error.args[0])
        if is_function and (is_installed or not code.co_name.startswith("<")):
            self.judge(code, obstacle or (None if is_installed else ("CPython defines it", None)))
        return code

    def judge(self, code: CodeType, obstacle: Obstacle | None) -> None:
        reason, cause = obstacle or (None, None)
        line = (cause and cause.positions and cause.positions.lineno) or code.co_firstlineno
        described = {"reason": reason, "line": line} if reason else None
        self.verdicts.append({"name": code.co_qualname, "line": code.co_firstlineno, "obstacle": described})


def needs_prologue(code: CodeType) -> bool:
    names = [each.opname for each in dis.get_instructions(code)]
    # Only native code can make a generator or a closure that is native.
    is_worthwhile = len(names) >= PROLOGUE_PAYS or "RETURN_GENERATOR" in names or "MAKE_FUNCTION" in names
    return code.co_name not in COMPREHENSIONS and (is_worthwhile or any("BACKWARD" in name for name in names))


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
        "constants": len(code.co_consts),
    }


def prepare(code: CodeType, marks: Marks, is_script: bool) -> tuple[CodeType, dict[str, object]]:
    """The code to ship, and its `Listing` (src/hosted/mod.rs)."""
    lister = Lister(marks, droppers_in(code), watches_lifetimes(code) if is_script else None)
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
