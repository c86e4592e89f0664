"""Restates the bytecode of every supported version as one set of operations: `Op` in src/hosted/mod.rs.

The stack is laid out just as in the bytecode, because CPython reads that of a suspended generator.
"""

import dis
import inspect
from collections.abc import Callable
from types import CodeType
from typing import Any

from .assembly import MINOR, handlers
from .routines import NO_EFFECT, apply, as_routine
from .tables import Tables

Op = Any

OPERATORS = {
    "+": "add",
    "-": "subtract",
    "*": "multiply",
    "/": "divide",
    "//": "floor_divide",
    "%": "remainder",
    "&": "and",
    "|": "or",
    "^": "xor",
    "<<": "shift_left",
    ">>": "shift_right",
    "**": "power",
    "@": "matrix_multiply",
}
LOCAL_OPS = {
    "LOAD_FAST_AND_CLEAR": "TakeLocal",
    "STORE_FAST": "StoreLocal",
    "MAKE_CELL": "MakeCell",
    "LOAD_DEREF": "LoadCell",
    "STORE_DEREF": "StoreCell",
}
SIMPLE_OPS = {
    **dict.fromkeys(("POP_TOP", "POP_ITER"), ("Pop",)),
    **dict.fromkeys(NO_EFFECT, ()),
    "PUSH_NULL": ("Null",),
    "RETURN_VALUE": ("Return",),
    "TO_BOOL": ("ToBool",),
    "UNARY_NOT": ("ToBool", "Not"),
    "BINARY_SUBSCR": ("GetItem",),
    "STORE_SUBSCR": ("SetItem",),
    "GET_ITER": ("GetIterator",),
    "END_SEND": ({"Swap": 2}, "Pop"),
    # The loop's exit leaves the iterator alone on the stack.
    "END_FOR": ("Pop",) if MINOR == 12 else (),
}
# By the bit that asks for each.
FUNCTION_FIELDS = {16: "Annotate", 8: "Closure", 4: "Annotations", 2: "KeywordDefaults", 1: "Defaults"}


class Unsupported(Exception):
    """With the instruction that has no translation."""


class Translator:
    def __init__(self, code: CodeType, tables: Tables, number_of: Callable[[CodeType], int | None]) -> None:
        self.code = code
        self.tables = tables
        self.number_of = number_of
        everything = list(dis.get_instructions(code))
        first = next(
            at for at, each in enumerate(everything) if each.opname in ("RESUME", "RETURN_GENERATOR")
        )
        # All but the cells in front of that is the prologue, or is done as the frame is made.
        self.instructions = [each for each in everything[:first] if each.opname == "MAKE_CELL"]
        self.instructions += everything[first:]
        self.start = next(each.offset for each in everything if each.opname == "RESUME") // 2
        self.keywords: Op = None
        self.at = 0

    def translate(self) -> dict[str, object]:
        """Each operation comes with its offset, its line and its handler. Jumps name offsets."""
        entries = handlers(self.code)
        covering = {at: n for n, each in enumerate(entries) for at in range(each.start, each.end, 2)}
        labels = []
        ops: list[tuple[int, int, int | None, Op]] = []
        if not self.code.co_flags & inspect.CO_OPTIMIZED:
            ops.append((self.start, 0, None, apply("share_globals", 0, 0)))
        while self.at < len(self.instructions):
            labels.append((self.instructions[self.at].offset, len(ops)))
            translated = self.fused() or self.single(self.instructions[self.at])
            last = self.instructions[self.at]
            line = last.positions and last.positions.lineno
            handler = covering.get(last.offset)
            if MINOR == 12 and last.opname == "JUMP_BACKWARD" and handler is None:
                # Its table can leave the jump out, and it raises a signal's exception from in front of the target.
                before, at = covering.get(last.argval - 2), covering.get(last.argval)
                handler = at if at == before else None
            ops += [(last.offset // 2, line or 0, handler, op) for op in translated]
            self.at += 1
        index = dict(labels)
        for *_, op in ops:
            for fields in op.values() if isinstance(op, dict) else ():
                if isinstance(fields, dict) and "target" in fields:
                    fields["target"] = index[fields["target"]]
        described = [(index[each.target], each.depth, each.lasti) for each in entries]
        return {"start": self.start, "instructions": ops, "handlers": described}

    def take(self, *names: str) -> bool:
        """If these come next with no jump into their midst, moves on to the last of them."""
        ahead = self.instructions[self.at : self.at + len(names)]
        is_there = [each.opname for each in ahead] == list(names)
        if is_there and not any(each.is_jump_target for each in ahead[1:]):
            self.at += len(names) - 1
            return True
        return False

    def fused(self) -> list[Op]:
        """Sequences that a later version has one instruction for."""
        first = self.instructions[self.at]
        if MINOR == 11 and first.opname == "BUILD_SLICE" and first.arg == 2:
            return [apply("get_slice", 3, 1)] if self.take("BUILD_SLICE", "BINARY_SUBSCR") else []
        if (
            MINOR == 11
            and first.opname == "LOAD_GLOBAL"
            and first.argval == "super"
            and self.has_plain_self()
        ):
            for access in ("LOAD_METHOD", "LOAD_ATTR"):
                if self.take("LOAD_GLOBAL", "PRECALL", "CALL", access):
                    cell = slot_names(self.code).index("__class__")
                    name = self.tables.name(self.instructions[self.at].argval)
                    load = {"name": name, "is_method": access == "LOAD_METHOD", "has_arguments": False}
                    return [self.load_global("super"), {"LoadCell": cell}, local(0), {"LoadSuper": load}]
        return []

    def has_plain_self(self) -> bool:
        code = self.code
        is_unset = any(each.opname == "DELETE_FAST" and each.arg == 0 for each in self.instructions)
        has_self = code.co_argcount > 0 and code.co_varnames[0] not in code.co_cellvars and not is_unset
        return has_self and "__class__" in code.co_freevars and (self.instructions[self.at].arg or 0) & 1 == 1

    def single(self, instruction: dis.Instruction) -> list[Op]:
        name, argument = instruction.opname.replace("_BORROW", ""), instruction.arg or 0
        if name in SIMPLE_OPS:
            return list(SIMPLE_OPS[name])
        if name in LOCAL_OPS:
            return [{LOCAL_OPS[name]: argument}]
        for group in (self.variable, self.operator, self.call, self.control):
            if (ops := group(name, argument, instruction)) is not None:
                return ops
        if (ops := as_routine(instruction, self.tables)) is not None:
            return ops
        raise Unsupported(instruction)

    def variable(self, name: str, argument: int, instruction: dis.Instruction) -> list[Op] | None:
        match name:
            case "LOAD_FAST" | "LOAD_FAST_CHECK" | "LOAD_CLOSURE":
                return [local(argument, name == "LOAD_FAST_CHECK" or (MINOR == 11 and name == "LOAD_FAST"))]
            case "LOAD_FAST_LOAD_FAST":
                return [local(argument >> 4), local(argument & 15)]
            case "STORE_FAST_LOAD_FAST":
                return [{"StoreLocal": argument >> 4}, local(argument & 15)]
            case "STORE_FAST_STORE_FAST":
                return [{"StoreLocal": argument >> 4}, {"StoreLocal": argument & 15}]
            case "DELETE_FAST":
                return [local(argument, is_checked=True), "Pop", {"ClearLocal": argument}]
            case "DELETE_DEREF":
                return [{"LoadCell": argument}, "Pop", "Null", {"StoreCell": argument}]
            case "LOAD_CONST":
                return [self.constant(argument)]
            case "LOAD_SMALL_INT":
                return [constant({"Shared": self.tables.integer(argument)}, argument)]
            case "LOAD_COMMON_CONSTANT" | "LOAD_ASSERTION_ERROR":
                return [constant({"Shared": self.tables.constant((name, argument))}, ...)]
            case "LOAD_GLOBAL":
                load = [self.load_global(instruction.argval)]
                return load if not argument & 1 else ["Null", *load] if MINOR < 13 else [*load, "Null"]
            # Only a module's body has these, and only where its locals are its globals.
            case "LOAD_NAME":
                return [self.load_global(instruction.argval)]
            case "STORE_NAME" | "STORE_GLOBAL":
                return [{"StoreGlobal": self.tables.name(instruction.argval)}]
            case "COPY" | "SWAP":
                return [{name.title(): argument}]
        return None

    def operator(self, name: str, argument: int, instruction: dis.Instruction) -> list[Op] | None:
        match name:
            case "BINARY_OP" if instruction.argrepr == "[]":
                return ["GetItem"]
            case "BINARY_OP":
                symbol = instruction.argrepr.removesuffix("=")
                return [
                    {"Binary": {"operator": OPERATORS[symbol], "in_place": symbol != instruction.argrepr}}
                ]
            case "COMPARE_OP":
                to_bool = ["ToBool"] if MINOR >= 13 and argument & 16 else []
                return [{"Compare": instruction.argval}, *to_bool]
            case "IS_OP" | "CONTAINS_OP":
                return ["Is" if name == "IS_OP" else "Contains", *["Not"] * argument]
            case "LOAD_ATTR" | "LOAD_METHOD":
                is_method = name == "LOAD_METHOD" or (MINOR >= 12 and argument & 1)
                return [
                    {"LoadMethod" if is_method else "LoadAttribute": self.tables.name(instruction.argval)}
                ]
            case "STORE_ATTR":
                return [{"StoreAttribute": self.tables.name(instruction.argval)}]
            case "LOAD_SUPER_ATTR":
                flags = {"is_method": bool(argument & 1), "has_arguments": bool(argument & 2)}
                return [{"LoadSuper": {"name": self.tables.name(instruction.argval), **flags}}]
            case "UNPACK_SEQUENCE":
                return [
                    {"Unpack": {"count": argument, "step": self.tables.step_of(instruction, 1, argument)}}
                ]
        return None

    def call(self, name: str, argument: int, instruction: dis.Instruction) -> list[Op] | None:
        match name:
            case "KW_NAMES":
                self.keywords = self.constant(argument)
                return []
            case "CALL" | "CALL_KW":
                keywords, self.keywords = [self.keywords] if self.keywords else [], None
                has_keywords = name == "CALL_KW" or bool(keywords)
                return [*keywords, {"Call": {"count": argument, "has_keywords": has_keywords}}]
            case "MAKE_FUNCTION" | "SET_FUNCTION_ATTRIBUTE":
                ops: list[Op] = [
                    {"SetFunction": field} for bit, field in FUNCTION_FIELDS.items() if argument & bit
                ]
                if name == "MAKE_FUNCTION":
                    ops.insert(0, {"MakeFunction": self.number_of(self.instructions[self.at - 1].argval)})
                return ops
        return None

    def control(self, name: str, argument: int, instruction: dis.Instruction) -> list[Op] | None:
        target = instruction.argval
        match name.replace("_FORWARD_", "_").replace("_BACKWARD_IF", "_IF"):
            case "RETURN_CONST":
                return [self.constant(argument), "Return"]
            case "JUMP_FORWARD" | "JUMP_BACKWARD_NO_INTERRUPT":
                return [{"Jump": {"target": target}}]
            case "JUMP_BACKWARD":
                return ["Poll", {"Jump": {"target": target}}]
            case "POP_JUMP_IF_TRUE" | "POP_JUMP_IF_FALSE" | "POP_JUMP_IF_NONE" | "POP_JUMP_IF_NOT_NONE":
                test = [constant("None", None), "Is"] if name.endswith("NONE") else ["ToBool"]
                jump = {"JumpIf": {"target": target, "when": name.endswith(("IF_TRUE", "IF_NONE"))}}
                return [*test, *["Poll"] * ("BACKWARD" in name), jump]
            case "JUMP_IF_TRUE_OR_POP" | "JUMP_IF_FALSE_OR_POP":
                return [{"Copy": 1}, "ToBool", {"JumpIf": {"target": target, "when": "TRUE" in name}}, "Pop"]
            case "FOR_ITER":
                return [{"Next": {"target": target, "drops_iterator": MINOR == 11}}]
            case "SEND":
                return [{"Send": {"target": target, "drops_iterator": MINOR == 11}}]
            case "RETURN_GENERATOR":
                return ["StartGenerator"]
            case "YIELD_VALUE":
                return [{"Yield": {"is_delegating": MINOR >= 13 and argument == 1}}]
        return None

    def constant(self, index: int) -> Op:
        value = self.code.co_consts[index]
        return constant(str(value) if value is None or isinstance(value, bool) else {"Own": index}, value)

    def load_global(self, name: str) -> Op:
        return {"LoadGlobal": self.tables.name(name)}


def local(index: int, is_checked: bool = False) -> Op:
    return {"LoadLocal": {"index": index, "is_checked": is_checked}}


def constant(home: object, value: object) -> Op:
    literal: object = "Other"
    if type(value) is int and abs(value) < 1 << 62:
        literal = {"Int": value}
    elif type(value) is float:
        literal = "Float"
    return {"Constant": {"home": home, "literal": literal}}


def slot_names(code: CodeType) -> list[str]:
    """The variables in the order of their slots in a frame."""
    return [*dict.fromkeys(code.co_varnames + code.co_cellvars), *code.co_freevars]
