"""The objects that all of a module's hosted functions share."""

import dis
from collections.abc import Callable, Hashable, Sequence

from .assembly import Instruction, step

# The shim runs a step with this title once, and keeps what it gives.
CONSTANT = "<constant>"


class Tables:
    def __init__(self) -> None:
        self.names: dict[str, int] = {}
        self.objects: list[object] = []
        self.numbers: dict[Hashable, int] = {}

    def name(self, name: str) -> int:
        return self.names.setdefault(name, len(self.names))

    def add(self, key: Hashable, make: Callable[[], object]) -> int:
        if key not in self.numbers:
            self.numbers[key] = len(self.objects)
            self.objects.append(make())
        return self.numbers[key]

    def integer(self, value: int) -> int:
        return self.add(value, lambda: value)

    def constant(self, instruction: Instruction) -> int:
        """What this instruction pushes."""
        return self.add(instruction, lambda: step(CONSTANT, [instruction], 0, 1, ()))

    def step(self, body: Sequence[Instruction], inputs: int, left: int, names: tuple[str, ...] = ()) -> int:
        return self.add((*body, names), lambda: step("<step>", body, inputs, left, names))

    def step_of(self, instruction: dis.Instruction, inputs: int, left: int) -> int:
        """A step that is this instruction alone."""
        loads = [("LOAD_FAST", number) for number in range(inputs)]
        if instruction.opcode in dis.hasname:
            return self.step([*loads, (instruction.opname, 0)], inputs, left, (instruction.argval,))
        return self.step([*loads, (instruction.opname, instruction.arg or 0)], inputs, left)

    def module_step_of(self, instruction: dis.Instruction, inputs: int, left: int) -> int:
        """The same for one that changes its frame's locals. Inputs that were still set would be copied there."""
        body = [(name, number) for number in range(inputs) for name in ("LOAD_FAST", "DELETE_FAST")]
        body.append((instruction.opname, instruction.arg or 0))
        return self.add(tuple(body), lambda: step("<step>", body, inputs, left, ()).replace(co_flags=0))
