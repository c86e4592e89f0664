"""Writes the little bytecode that hosted code needs: steps and prologues."""

import dis
import opcode
import sys
from collections.abc import Sequence
from types import CodeType
from typing import Any

MINOR = sys.version_info.minor
Instruction = tuple[str, int]

CACHES: Any = opcode._inline_cache_entries  # type: ignore[attr-defined]
NO_LOCATION = 0xF8


def assemble(instructions: Sequence[Instruction]) -> bytes:
    code = bytearray()
    for name, argument in instructions:
        for shift in (24, 16, 8):
            if argument >> shift:
                code += bytes([dis.EXTENDED_ARG, argument >> shift & 0xFF])
        caches = CACHES.get(name, 0) if MINOR >= 13 else CACHES[dis.opmap[name]]
        code += bytes([dis.opmap[name], argument & 0xFF]) + bytes(2 * caches)
    return bytes(code)


def nowhere(code: bytes) -> bytes:
    """A line table that gives this code no location."""
    return bytes([NO_LOCATION]) * (len(code) // 2)


def step(title: str, body: Sequence[Instruction], inputs: int, left: int, names: tuple[str, ...]) -> CodeType:
    """A function that runs `body` on its arguments, and returns the `left` values that remain, as a tuple.

    CPython takes a frame for unstarted until it reaches a RESUME, and hides it from tracebacks and warnings.
    """
    code = assemble([*body, ("BUILD_TUPLE", left), ("RETURN_VALUE", 0), ("RESUME", 0)])
    return (lambda: None).__code__.replace(
        co_argcount=inputs,
        co_nlocals=inputs,
        co_varnames=tuple(f".input{number}" for number in range(inputs)),
        co_stacksize=inputs + left + 4,
        co_code=code,
        co_consts=(),
        co_names=names,
        co_linetable=nowhere(code),
        co_name=title,
        co_qualname=title,
        co_filename="<pycc>",
        co_firstlineno=1,
    )


def pause_step() -> CodeType:
    """Before 3.13 only bytecode can answer signals and other threads, which it does as it jumps backward."""
    jumps = [("JUMP_FORWARD", 1), ("JUMP_FORWARD", 1), ("JUMP_BACKWARD", 2)]
    return step("<pause>", jumps if MINOR < 13 else [], 0, 0, ())


def builtin_reader() -> CodeType:
    """Code that reads a builtin so often that CPython specialises it."""
    source = f"def read():\n    for _ in {(0,) * 20}: __build_class__"
    module = compile(source, "<pycc>", "exec")
    return next(each for each in module.co_consts if isinstance(each, CodeType))


def with_hook(code: CodeType) -> CodeType:
    """The shim replaces the new last constant with a hook, by which hosted callers find the native code."""
    return code.replace(co_consts=(*code.co_consts, 0))


def with_prologue(code: CodeType) -> CodeType:
    """Makes the bytecode itself start by asking for native code, where no call target would be asked.

    Testing the truth of its hook makes the whole call, and puts the result beneath it on the stack. The hook is false
    if it declines, as the zero that stands in for it is.
    """
    hook = ("LOAD_CONST", len(code.co_consts))
    returning = [*[("NOT_TAKEN", 0)] * (MINOR >= 14), ("RETURN_VALUE", 0)]
    skip = ("POP_JUMP_FORWARD_IF_FALSE" if MINOR == 11 else "POP_JUMP_IF_FALSE", len(returning))
    prologue = assemble([hook, hook, *[("TO_BOOL", 0)] * (MINOR >= 13), skip, *returning, ("POP_TOP", 0)])
    table = bytearray()
    for entry in handlers(code):
        first = len(table)
        for offset in (entry.start + len(prologue), entry.end - entry.start, entry.target + len(prologue)):
            table += varint(offset // 2)
        table += varint(entry.depth << 1 | entry.lasti)
        table[first] |= 0x80
    return with_hook(code).replace(
        co_code=prologue + code.co_code,
        co_linetable=nowhere(prologue) + code.co_linetable,
        co_exceptiontable=bytes(table),
        co_stacksize=max(code.co_stacksize, 2),
    )


def handlers(code: CodeType) -> list[Any]:
    return list(dis.Bytecode(code).exception_entries)  # type: ignore[attr-defined]


def varint(number: int) -> bytes:
    """Six bits a byte, the highest first; bit 6 says that more follow."""
    higher = [number >> shift & 63 | 64 for shift in (24, 18, 12, 6) if number >> shift]
    return bytes([*higher, number & 63])
