"""Times calls from interpreted code into `kernels.py`, as source and as an extension, in one process."""

import argparse
import array
import importlib.util
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

SOURCE = Path(__file__).with_name("kernels.py")
FLOATS = [index / 7 for index in range(1_000_000)]
DOUBLES = array.array("d", FLOATS[:200_000])
BYTES = bytearray(range(256)) * 1000
LINES = [f"the quick brown fox/{index}.txt" for index in range(2000)]
CALLS = 200_000


def two_ints(kernels: Any) -> None:
    add = kernels.add
    for index in range(CALLS):
        add(index, 1)


def generator_step(kernels: Any) -> None:
    for _ in kernels.count(CALLS):
        pass


def method_and_property(kernels: Any) -> None:
    point = kernels.Point(1, 2)
    for _ in range(CALLS):
        point = point.moved(point.size & 1)


CASES: dict[str, tuple[Callable[[Any], object], int]] = {
    "A call with two ints": (two_ints, CALLS),
    "A generator step": (generator_step, CALLS),
    "A method and a property": (method_and_property, CALLS),
    "Summing a list of floats": (lambda kernels: kernels.total(FLOATS), len(FLOATS)),
    "A checksum of a bytearray": (lambda kernels: kernels.checksum(BYTES), len(BYTES)),
    "A dot product of arrays": (lambda kernels: kernels.dot(DOUBLES, DOUBLES), len(DOUBLES)),
    "A loop over objects": (lambda kernels: kernels.walk(kernels.Point(1, 2), CALLS), CALLS),
    "Calling libraries in C": (lambda kernels: kernels.use_c_libraries(LINES), len(LINES)),
    "Calling libraries in Python": (lambda kernels: kernels.use_python_libraries(LINES), len(LINES)),
    "Calling tiny Python functions": (lambda kernels: kernels.use_tiny_python_functions(LINES), len(LINES)),
}


def load(path: Path) -> ModuleType:
    spec = importlib.util.spec_from_file_location("kernels", path)
    assert spec and spec.loader
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def best_times(case: Any, modules: list[ModuleType], rounds: int) -> list[float]:
    # CPython specialises a caller for its callee, so each side has its own copy.
    callers = [FunctionType(case.__code__.replace(), globals()) for _ in modules]
    best = [float("inf")] * len(modules)
    for _ in range(rounds):
        for side, (caller, module) in enumerate(zip(callers, modules, strict=True)):
            start = time.thread_time()
            caller(module)
            best[side] = min(best[side], time.thread_time() - start)
    return best


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__ + " It measures the Python that runs it.")
    parser.add_argument("--pycc", default="target/release/pycc")
    parser.add_argument("--rounds", type=int, default=25)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        build = [arguments.pycc, "build", str(SOURCE), "--ext", "--python", sys.executable, "-o", folder]
        subprocess.run(build, check=True, capture_output=True)
        modules = [load(SOURCE), load(next(Path(folder).glob("*.so")))]
    print("| Case | Source, ns | Extension, ns | Ratio |\n| --- | ---: | ---: | ---: |")
    for name, (case, count) in CASES.items():
        slow, fast = (seconds / count * 1e9 for seconds in best_times(case, modules, arguments.rounds))
        print(f"| {name} | {slow:.1f} | {fast:.1f} | {slow / fast:.2f}x |")


if __name__ == "__main__":
    main()
