"""`collections.UserDict` and `UserList`, which keep their contents in `data`."""

from collections.abc import MutableMapping, MutableSequence
from typing import Any

from _calls import keywords_dict
from _intrinsics import clone, fresh, has_method, is_exactly, type_of
from _object import has_keywords
from _versions import USER_DICT_GET_SKIPS_MISSING


def _with_own_data(original: Any) -> Any:
    result = clone(original, None)
    result.data = original.data.copy()
    return result


class UserDict(MutableMapping):
    __module__ = "collections"

    def __init__(self, source: Any = None, /, **keywords: Any) -> None:
        self.data = {}
        if source is not None:
            self.update(source)
        if has_keywords(keywords):
            self.update(keywords_dict(keywords))

    @classmethod
    @fresh
    def fromkeys(cls, iterable: Any, value: Any = None) -> Any:
        result = cls()
        for key in iterable:
            result[key] = value
        return result

    def __len__(self) -> int:
        return len(self.data)

    def __getitem__(self, key: Any) -> Any:
        if has_method(self, "__missing__") and key not in self.data:
            return self.__missing__(key)
        if key not in self.data:
            raise KeyError(key)
        return self.data[key]

    def get(self, key: Any, default: Any = None) -> Any:
        if not USER_DICT_GET_SKIPS_MISSING:
            return MutableMapping.get(self, key, default)
        if key in self:
            return self[key]
        return default

    def __setitem__(self, key: Any, item: Any) -> None:
        self.data[key] = item

    def __delitem__(self, key: Any) -> None:
        del self.data[key]

    def __iter__(self) -> Any:
        return iter(self.data)

    def __contains__(self, key: Any) -> bool:
        return key in self.data

    def __repr__(self) -> str:
        return repr(self.data)

    def __or__(self, other: Any) -> Any:
        if isinstance(other, UserDict):
            return type_of(self)(self.data | other.data)
        return type_of(self)(self.data | other) if isinstance(other, dict) else NotImplemented

    def __ror__(self, other: Any) -> Any:
        if isinstance(other, UserDict):
            return type_of(self)(other.data | self.data)
        return type_of(self)(other | self.data) if isinstance(other, dict) else NotImplemented

    def __ior__(self, other: Any) -> Any:
        self.data |= other.data if isinstance(other, UserDict) else other
        return self

    __copy__ = _with_own_data

    def copy(self) -> Any:
        if is_exactly(self, UserDict):
            return UserDict(self.data.copy())
        result = clone(self, None)
        result.data = {}
        result.update(self)
        return result


def _unwrapped(value: Any) -> Any:
    return value.data if isinstance(value, UserList) else value


class UserList(MutableSequence):
    __module__ = "collections"
    __hash__ = None

    def __init__(self, initlist: Any = None) -> None:
        self.data = [] if initlist is None else list(_unwrapped(initlist))

    def __repr__(self) -> str:
        return repr(self.data)

    def __eq__(self, other: object) -> Any:
        return self.data == _unwrapped(other)

    def __lt__(self, other: Any) -> Any:
        return self.data < _unwrapped(other)

    def __le__(self, other: Any) -> Any:
        return self.data <= _unwrapped(other)

    def __gt__(self, other: Any) -> Any:
        return self.data > _unwrapped(other)

    def __ge__(self, other: Any) -> Any:
        return self.data >= _unwrapped(other)

    def __contains__(self, item: Any) -> bool:
        return item in self.data

    def __len__(self) -> int:
        return len(self.data)

    def __getitem__(self, i: Any) -> Any:
        return type_of(self)(self.data[i]) if isinstance(i, slice) else self.data[i]

    def __setitem__(self, i: Any, item: Any) -> None:
        self.data[i] = item

    def __delitem__(self, i: Any) -> None:
        del self.data[i]

    def __add__(self, other: Any) -> Any:
        return type_of(self)(self.data + list(_unwrapped(other)))

    def __radd__(self, other: Any) -> Any:
        return type_of(self)(list(_unwrapped(other)) + self.data)

    def __iadd__(self, other: Any) -> Any:
        self.data.extend(list(_unwrapped(other)))
        return self

    def __mul__(self, n: Any) -> Any:
        return type_of(self)(self.data * n)

    __rmul__ = __mul__

    def __imul__(self, n: Any) -> Any:
        self.data *= n
        return self

    __copy__ = _with_own_data

    def copy(self) -> Any:
        return type_of(self)(self)

    def append(self, item: Any) -> None:
        self.data.append(item)

    def insert(self, i: Any, item: Any) -> None:
        self.data.insert(i, item)

    def pop(self, i: Any = -1) -> Any:
        return self.data.pop(i)

    def remove(self, item: Any) -> None:
        self.data.remove(item)

    def clear(self) -> None:
        self.data.clear()

    def count(self, item: Any) -> int:
        return self.data.count(item)

    def index(self, item: Any, *limits: Any) -> int:
        return self.data.index(item, *limits)

    def reverse(self) -> None:
        self.data.reverse()

    def sort(self, /, *, key: Any = None, reverse: Any = False) -> None:
        self.data.sort(key=key, reverse=reverse)

    def extend(self, other: Any) -> None:
        self.data.extend(_unwrapped(other))
