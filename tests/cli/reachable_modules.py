"""Prints each way by which a mixed program could get at a module that is not admitted. The argument is `foreign.rs`."""

import importlib.util
import re
import sys
import warnings
from pathlib import Path
from types import ModuleType

# These start no thread, and see no state of the program's.
HARMLESS = {"abc", "grp", "itertools", "math", "numbers", "pwd", "textwrap", "time"}


def listed(name: str) -> list[str]:
    found = re.search(name + r': &str =\s*"(.*?)";', Path(sys.argv[1]).read_text(), re.DOTALL)
    assert found
    return found[1].replace("\\", "").split()


warnings.simplefilter("ignore")
admitted = [
    name for name in listed("INERT") + listed("LIVELY") if importlib.util.find_spec(name.split(".")[0])
]
packages, denied = {name.split(".")[0] for name in admitted}, set(listed("DENIED"))
pending = [(name, importlib.import_module(name)) for name in admitted]
seen = set()
for path, module in pending:
    if module.__name__.split(".")[0] not in packages | HARMLESS:
        print(path)
    elif module not in seen:
        seen.add(module)
        names = [name for name in dir(module) if not name.startswith("_") and name not in denied]
        members = [(f"{path}.{name}", getattr(module, name, None)) for name in names]
        pending += [(each, value) for each, value in members if isinstance(value, ModuleType)]
