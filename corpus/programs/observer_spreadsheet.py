from abc import ABC, abstractmethod
from collections import defaultdict
from enum import Flag, auto


class Change(Flag):
    NONE = 0
    VALUE = auto()
    SIZE = auto()
    ALL = VALUE | SIZE


class Observable:
    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        self._listeners = defaultdict(list)

    def on(self, mask, listener):
        for flag in mask:
            self._listeners[flag].append(listener)
        return lambda: [group.remove(listener) for group in self._listeners.values() if listener in group]

    def emit(self, flag, /, **details):
        for listener in self._listeners[flag][:]:
            listener(flag, **details)


class Watched(Observable, list):
    def append(self, item):
        super().append(item)
        self.emit(Change.SIZE, size=len(self))

    def __setitem__(self, index, item):
        old = self[index]
        list.__setitem__(self, index, item)
        self.emit(Change.VALUE, index=index, old=old, new=item)


class Sink(ABC):
    made = 0

    def __init__(self):
        type(self).made += 1
        self.number = self.made

    @abstractmethod
    def notify(self, flag, **details): ...


class Log(Sink):
    def notify(self, flag, **details):
        print(f"log{self.number}", flag, details)


cells = Watched([1, 2, 3])
first, second = Log(), Log()
stop = cells.on(Change.ALL, first.notify)
cells.on(Change.VALUE, second.notify)
cells.on(Change.VALUE, lambda _, new, **rest: print("sum", sum(cells), sorted(rest)))
cells.append(4)
cells[0] = 2.5
stop()
cells[1:3] = [7]
print(cells, Sink.made, Log.made, [c.__name__ for c in Watched.__mro__], ~Change.SIZE)
try:
    Sink()
except TypeError as e:
    print("abstract" in str(e))
