"""`os.environ`. A compiled program starts no other, so changes stay here."""

from typing import Any

from _exceptions import raise_after
from _intrinsics import TYPE_ERROR, extern, fail, is_mixed, plain, reads_contexts, type_of, unsupported


@extern
def os_environment() -> str:
    """Names and values in turn, each followed by a null character."""


def checked(text: Any) -> str:
    if not isinstance(text, str):
        fail(TYPE_ERROR, f"str expected, not {type_of(text).__name__}")
    return plain(text)


def _require_own_process() -> None:
    if is_mixed():
        unsupported("changing the environment, which CPython's modules may read,")


class Environment:
    __name__ = "_Environ"
    __module__ = "os"
    __unsupported__ = (
        "__abstractmethods__ __class_getitem__ __eq__ __ior__ __mro__ __or__ __repr__ __ror__ "
        "clear decodekey decodevalue encodekey encodevalue items keys pop "
        "popitem update values"
    )
    __hash__ = None
    __reversed__ = None

    def __init__(self) -> None:
        self._values = {}
        words = os_environment().split("\0")
        for index in range(1, len(words), 2):
            self._values.setdefault(words[index - 1], words[index])

    def __len__(self) -> int:
        return len(self._values)

    def __iter__(self) -> Any:
        return (name for name in list(self._values))

    def __contains__(self, key: Any) -> bool:
        return checked(key) in self._values

    def _present(self, key: Any) -> str:
        name = checked(key)
        if name not in self._values:
            if reads_contexts():
                raise_after(KeyError(key), KeyError(name.encode("utf-8", "surrogateescape")), True)
            raise KeyError(key)
        return name

    def __getitem__(self, key: Any) -> str:
        return self._values[self._present(key)]

    def __setitem__(self, key: Any, value: Any) -> None:
        _require_own_process()
        name, text = checked(key), checked(value)
        if "\0" in name or "\0" in text:
            raise ValueError("embedded null byte")
        if "=" in name:
            raise ValueError("illegal environment variable name")
        if not name:
            raise OSError(22, "Invalid argument")
        self._values[name] = text

    def __delitem__(self, key: Any) -> None:
        _require_own_process()
        del self._values[self._present(key)]

    def get(self, key: Any, default: Any = None) -> Any:
        return self._values.get(checked(key), default)

    def setdefault(self, key: Any, value: Any) -> str:
        if key not in self:
            self[key] = value
        return self[key]

    def copy(self) -> dict[str, str]:
        return self._values.copy()


environ = Environment()


def getenv(key: Any, default: Any = None) -> Any:
    return environ.get(key, default)
