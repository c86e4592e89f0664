"""CPython tests some values twice, and which ones depends on its version."""

tested = []


class Truth:
    def __init__(self, value):
        self.value = value

    def __bool__(self):
        tested.append(self.value)
        return self.value

    def __lt__(self, other):
        return self


def show(number, _):
    print(number, tested)
    tested.clear()


T, F = Truth(True), Truth(False)
show(1, F and 1 or 2)
show(2, (T or 1) and 2)
show(3, not (F and T))
show(4, not (T or F))
show(5, (F and T) and 1)
show(6, (T or F) or 1)
show(7, 1 if not (F and T) else 2)
show(8, not (F < 1 < 2))
show(9, (F < 1 < 2) or 1)
show(10, (F < 1 < 2) and 1)
show(11, ((F and T) if T else 1) or 2)
show(12, (1 if F else (F and T)) or 2)
show(13, 1 if (x := F and T) else 2)
show(14, (T and (F and T)) or 2)
show(15, (F or (F and T)) or 2)
show(16, not not F)
show(17, (not (F and T)) or 1)
show(18, 1 if ((F and T) if T else 1) else 2)
show(19, [1 for _ in [0] if F and T])
show(20, bool(F and T))
show(21, (F
  and T
  ) or 2)
show(22, (F and T) or (F and T) or 1)
show(23, ((F and T) or F) and 1)
show(24, 1 if F < 1 < 2 else 2)
show(25, (
  F and T) or 2)
show(26, F or (F and T))
show(27, ((T or F) and F) or 1)
show(28, (not (F and T) and F) or 1)
