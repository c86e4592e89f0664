from contextlib import contextmanager, ExitStack
from bisect import insort
from typing import Iterator


class Buddy:
    def __init__(self, order: int) -> None:
        self.free: list[list[int]] = [[] for _ in range(order)] + [[0]]
        self.used: dict[int, int] = {}

    def alloc(self, size: int) -> int:
        want = (size - 1).bit_length()
        for order in range(want, len(self.free)):
            if self.free[order]:
                break
        else:
            raise MemoryError(f"no block of {size}")
        addr = self.free[order].pop(0)
        while order > want:
            order -= 1
            insort(self.free[order], addr | 1 << order)
        self.used[addr] = want
        return addr

    def release(self, addr: int) -> None:
        order = self.used.pop(addr)
        while (mate := addr ^ 1 << order) in self.free[order]:
            self.free[order].remove(mate)
            addr, order = min(addr, mate), order + 1
        insort(self.free[order], addr)

    @contextmanager
    def block(self, size: int) -> Iterator[int]:
        addr = self.alloc(size)
        try:
            yield addr
        finally:
            self.release(addr)


heap = Buddy(8)
try:
    with ExitStack() as stack:
        for size in (20, 3, 64, 100, 9, 50):
            print(size, hex(stack.enter_context(heap.block(size))), heap.used)
except MemoryError as e:
    print(type(e).__name__, e.args)
print(heap.free)
