import operator
from abc import ABC, abstractmethod
from functools import cached_property
from typing import Callable, Mapping


class Wire(ABC):
    @abstractmethod
    def value(self, env: Mapping[str, bool]) -> bool: ...

    @cached_property
    def depth(self) -> int:
        return 1 + max(self.a.depth, self.b.depth) if isinstance(self, Gate) else 0

    def __and__(self, o: "Wire") -> "Wire":
        return Gate(operator.and_, self, o)

    def __or__(self, o: "Wire") -> "Wire":
        return Gate(operator.or_, self, o)

    def __xor__(self, o: "Wire") -> "Wire":
        return Gate(operator.xor, self, o)


class Pin(Wire):
    def __init__(self, name: str) -> None:
        self.name = name

    def value(self, env: Mapping[str, bool]) -> bool:
        return env.get(self.name, False)


class Gate(Wire):
    def __init__(self, op: Callable[[bool, bool], bool], a: Wire, b: Wire) -> None:
        self.op, self.a, self.b = op, a, b

    def value(self, env: Mapping[str, bool]) -> bool:
        return self.op(self.a.value(env), self.b.value(env))


carry: Wire = Pin("cin")
outputs: list[Wire] = []
for i in range(4):
    a, b = Pin(f"a{i}"), Pin(f"b{i}")
    outputs.append(a ^ b ^ carry)
    carry = a & b | carry & (a ^ b)
outputs.append(carry)
print([w.depth for w in outputs], carry.op.__name__)
for x, y in (3, 5), (15, 15), (9, 6):
    env = {f"{n}{i}": bool(v >> i & 1) for n, v in zip("ab", (x, y)) for i in range(4)}
    print(f"{x:04b} + {y:04b} =", sum(w.value(env) << i for i, w in enumerate(outputs)), outputs[0].value(env))
