"""The instructions that become one call to a *routine* of the shim, which takes and gives an array of objects.

Many routines do the usual cases themselves and leave the rest, errors above all, to a *step*: a function that
has CPython run just that instruction. So every message is that of the running version.
"""

import dis
from collections.abc import Sequence
from typing import Any

from .assembly import MINOR
from .tables import Tables

NO_EFFECT = ("NOP", "RESUME", "PRECALL", "EXTENDED_ARG", "NOT_TAKEN")

# Each has the routine, and how many values it pops and pushes.
PLAIN = {
    "UNARY_NEGATIVE": ("negate", 1, 1),
    "UNARY_INVERT": ("invert", 1, 1),
    "UNARY_POSITIVE": ("positive", 1, 1),
    "INTRINSIC_UNARY_POSITIVE": ("positive", 1, 1),
    "LIST_TO_TUPLE": ("list_to_tuple", 1, 1),
    "INTRINSIC_LIST_TO_TUPLE": ("list_to_tuple", 1, 1),
    "INTRINSIC_STOPITERATION_ERROR": ("replace_stop_iteration", 1, 1),
    "ASYNC_GEN_WRAP": ("note_yield", 0, 0),
    "INTRINSIC_ASYNC_GEN_WRAP": ("note_yield", 0, 0),
    "BINARY_SLICE": ("get_slice", 3, 1),
    "STORE_SLICE": ("set_slice", 4, 0),
    "DELETE_SUBSCR": ("delete_item", 2, 0),
    "FORMAT_SIMPLE": ("format", 1, 1),
    "FORMAT_WITH_SPEC": ("format", 2, 1),
    "PUSH_EXC_INFO": ("begin_handling", 1, 2),
    "POP_EXCEPT": ("end_handling", 1, 0),
}
# These push a fact about the value on top.
FACTS = {"GET_LEN": "get_length", "MATCH_MAPPING": "is_mapping", "MATCH_SEQUENCE": "is_sequence"}
NAMED = {
    "DELETE_NAME": ("delete_global", 0, 0),
    "DELETE_GLOBAL": ("delete_global", 0, 0),
    "DELETE_ATTR": ("delete_attribute", 1, 0),
    "IMPORT_NAME": ("import_module", 2, 1),
}
# These pop `argument * scale + extra` values.
BUILDERS = {
    "BUILD_TUPLE": ("build_tuple", 1, 0),
    "BUILD_LIST": ("build_list", 1, 0),
    "BUILD_SET": ("build_set", 1, 0),
    "BUILD_MAP": ("build_dict", 2, 0),
    "BUILD_CONST_KEY_MAP": ("build_keyed_dict", 1, 1),
    "BUILD_SLICE": ("build_slice", 1, 0),
    "BUILD_STRING": ("build_string", 1, 0),
}
# These add what they pop to a container deeper in the stack.
ADDERS = {"LIST_APPEND": ("append_to_list", 1), "SET_ADD": ("add_to_set", 1), "MAP_ADD": ("add_to_dict", 2)}
# These have a step, and also say how many values below their inputs they read.
STEPPED = {
    "BEFORE_WITH": ("enter_context", 1, 2, 0),
    "CHECK_EXC_MATCH": ("match_exception", 1, 1, 1),
    "DICT_MERGE": ("merge_keywords", 1, 0, 3 if MINOR < 13 else 4),
    "GET_AWAITABLE": ("get_awaitable", 1, 1, 0),
    "GET_YIELD_FROM_ITER": ("get_delegate", 1, 1, 0),
    "LIST_EXTEND": ("extend_list", 1, 0, 1),
    "MATCH_CLASS": ("match_class", 3, 1, 0),
    "BEFORE_ASYNC_WITH": ("step", 1, 2, 0),
    "BUILD_TEMPLATE": ("step", 2, 1, 0),
    "CALL_INTRINSIC_1": ("step", 1, 1, 0),
    "CALL_INTRINSIC_2": ("step", 2, 1, 0),
    "CHECK_EG_MATCH": ("step", 2, 2, 0),
    "CLEANUP_THROW": ("step", 3, 2, 0),
    "END_ASYNC_FOR": ("step", 2, 0, 0),
    "GET_AITER": ("step", 1, 1, 0),
    "GET_ANEXT": ("get_next_turn", 0, 1, 1),
    "IMPORT_FROM": ("step", 0, 1, 1),
    "LOAD_BUILD_CLASS": ("step", 0, 1, 0),
    "MATCH_KEYS": ("step", 0, 1, 2),
    "PREP_RERAISE_STAR": ("step", 2, 1, 0),
    "SET_UPDATE": ("step", 1, 0, 1),
}
CONVERSIONS = {1: "to_str", 2: "to_repr", 3: "to_ascii"}
STEALING = ("build_tuple", "build_list", "build_set", "append_to_list", "end_handling", "call_spread")


def apply(
    routine: str, pops: int, pushes: int, reads: Sequence[int] = (), operand: object = None, **flags: bool
) -> Any:
    """`reads` are the depths of values that stay on the stack. The routine gets them first."""
    fields = {"routine": routine, "pops": pops, "pushes": pushes, "reads": list(reads), "operand": operand}
    return {"Apply": {**fields, "steals": routine in STEALING, **flags}}


def as_routine(instruction: dis.Instruction, tables: Tables) -> list[Any] | None:
    name, argument = instruction.opname, instruction.arg or 0
    if plain := PLAIN.get(instruction.argrepr if "INTRINSIC" in name else name):
        return [apply(*plain)]
    if name in FACTS:
        return [apply(FACTS[name], 0, 1, [1])]
    if name in NAMED:
        return [apply(*NAMED[name], operand={"Name": tables.name(instruction.argval)})]
    if name in BUILDERS:
        routine, scale, extra = BUILDERS[name]
        return [apply(routine, argument * scale + extra, 1)]
    if name in ADDERS:
        routine, pops = ADDERS[name]
        return [apply(routine, pops, 0, [argument + pops])]

    def stepped(routine: str, pops: int, pushes: int, below: int = 0, **flags: bool) -> list[Any]:
        step = tables.step_of(instruction, below + pops, below + pushes)
        routine = f"step_keeping_{below}" if routine == "step" and below else routine
        return [apply(routine, pops, pushes, range(below + pops, pops, -1), {"Step": step}, **flags)]

    match instruction.argrepr if instruction.argrepr == "INTRINSIC_IMPORT_STAR" else name:
        case "SETUP_ANNOTATIONS":
            return in_module(instruction, tables, 0, 0)
        case "IMPORT_STAR" | "INTRINSIC_IMPORT_STAR":
            return in_module(instruction, tables, 1, int(MINOR > 11))
        case "DICT_UPDATE":
            step = tables.step_of(instruction._replace(arg=1), 2, 1)
            return [apply("update_dict", 1, 0, [argument + 1], {"Step": step})]
        case "LIST_EXTEND" | "DICT_MERGE" | "SET_UPDATE" if argument != 1:
            return None
        case "END_ASYNC_FOR" | "CLEANUP_THROW":
            instruction = instruction._replace(arg=0)
            return stepped(*STEPPED[name], reraises=True)
        case _ if name in STEPPED:
            return stepped(*STEPPED[name])
        case "UNPACK_EX":
            return stepped("step", 1, (argument & 0xFF) + 1 + (argument >> 8))
        case "BUILD_INTERPOLATION":
            return stepped("step", 2 + (argument & 1), 1)
        case "RAISE_VARARGS" if argument:
            return [*stepped("raise", argument, 0), "Unreachable"]
        case "RAISE_VARARGS":
            return [apply("handled_exception", 0, 1), apply("reraise", 1, 0, reraises=True), "Unreachable"]
        case "RERAISE":
            return [apply("reraise", 1, 0, [argument + 1] if argument else [], reraises=True), "Unreachable"]
        case "WITH_EXCEPT_START":
            return [apply("exit_context", 0, 1, [5, 4, 1] if MINOR >= 14 else [4, 1])]
        case "LOAD_SPECIAL":
            step = tables.step_of(instruction, 1, 0)
            return [{"LoadSpecial": {"name": tables.name(instruction.argrepr), "step": step}}]
        case "CALL_FUNCTION_EX":
            pops = 4 if MINOR >= 14 or argument else 3
            return [apply("call_spread", pops, 1, (), {"Step": spread_step(tables)})]
        case "CONVERT_VALUE":
            return [apply(CONVERSIONS[argument], 1, 1)]
        case "FORMAT_VALUE":
            swap = [{"Swap": 2}] if argument & 4 else []
            convert = [*swap, apply(CONVERSIONS[argument & 3], 1, 1), *swap] if argument & 3 else []
            return [*convert, apply("format", 1 + len(swap), 1)]
    return None


def in_module(instruction: dis.Instruction, tables: Tables, pops: int, pushes: int) -> list[Any]:
    return [
        apply("step_in_module", pops, pushes, (), {"Step": tables.module_step_of(instruction, pops, pushes)})
    ]


def spread_step(tables: Tables) -> int:
    """`function(*arguments)`, for its complaint that they cannot be iterated."""
    null, function = ("PUSH_NULL", 0), ("LOAD_FAST", 0)
    start = [null, function] if MINOR < 13 else [function, null]
    return tables.step([*start, ("LOAD_FAST", 1), *[null] * (MINOR >= 14), ("CALL_FUNCTION_EX", 0)], 2, 1)
