from dataclasses import dataclass, field, fields, asdict, replace
from typing import Any, ClassVar, Optional


class Column:
    def __init__(self, kind, nullable=False, default=None):
        self.kind, self.nullable, self.default = kind, nullable, default

    def __set_name__(self, owner, name):
        self.name = name
        self.private = f"_{name}"

    def __get__(self, obj, objtype=None):
        return self if obj is None else getattr(obj, self.private, self.default)

    def __set__(self, obj, value):
        if value is None and not self.nullable:
            raise ValueError(f"{self.name} is required")
        setattr(obj, self.private, value if value is None else self.kind(value))

    def __gt__(self, other):
        return lambda row: getattr(row, self.name) > other

    def __eq__(self, other):
        return lambda row: getattr(row, self.name) == other

    __hash__ = object.__hash__


class Table:
    columns: ClassVar[tuple] = ()

    def __init__(self, **kw):
        for k in self.columns:
            setattr(self, k, kw.get(k))

    def __repr__(self):
        return "%s(%s)" % (
            type(self).__name__,
            ", ".join("%s=%r" % (c, getattr(self, c)) for c in self.columns),
        )


class User(Table):
    columns = ("id", "name", "age")
    id = Column(int)
    name = Column(str)
    age = Column(int, nullable=True)


rows = [User(id=i, name=n, age=a) for i, (n, a) in enumerate([("ann", "31"), ("bob", 45.5), ("cy", 19)], 1)]
print(list(filter(User.age > 30, rows)), list(filter(User.name == "cy", rows)))
try:
    User(id=4)
except ValueError as e:
    print(e)
