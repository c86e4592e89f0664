"""The job that makes the head of a library's payload, which `pyrt/shim/src/module.rs` reads."""

import json
import marshal
import os
import sys
from functools import cache
from types import CodeType


@cache
def embedded(script: str) -> CodeType:
    """The code of a file in this folder that runs inside the library."""
    with open(os.path.join(os.path.dirname(__file__), f"{script}.py"), "rb") as file:
        return compile(file.read(), f"<pycc {script}>", "exec", dont_inherit=True, optimize=2)


def library(path: str, index: bytes, name: str, file_name: str) -> tuple[object, bytes]:
    """The answer is the function that `import` calls. The other parameters are those of `importer.prepare`."""
    last = name.rpartition(".")[2]
    symbol = f"PyInit_{last}" if last.isascii() else f"PyInitU_{last.encode('punycode').decode()}"
    head = marshal.dumps((embedded("importer"), file_name, json.loads(index)))
    return symbol.replace("-", "_"), bytes([sys.version_info.minor]) + head
