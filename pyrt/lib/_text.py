"""Making strings."""

from _characters import from_bits, is_short, length_of
from _intrinsics import OwnedStr, Word, bits, extern, inline, plain, polls, take_field

# Less than this comes from the runtime's reserve, if it must.
_LARGE = 65536


@extern
def str_concat(left: str, right: str) -> str: ...
@extern
def str_concat_many(a: str, b: str, c: str, d: str, e: str, f: str) -> str: ...
@extern(raises=True)
def str_join(separator: str, items: Word, count: Word) -> str: ...
@extern
def str_append(left: OwnedStr, right: str) -> str:
    """`left + right`, in place if nothing else refers to `left`."""


@extern
def str_build(left: OwnedStr, right: str) -> str:
    """The same, with room for more."""


@extern
def str_finish(built: OwnedStr) -> str:
    """Give back the room that is left."""


@extern(raises=True)
def str_expect_append(left: str, right: str) -> None: ...


@inline
def expect_append(left: str, right: str) -> None:
    """Raise the `MemoryError` that appending cannot, once it has taken `left` over."""
    if polls() and length_of(left) + length_of(right) > _LARGE:
        str_expect_append(left, right)


@inline
def append(left: str, right: str) -> str:
    if is_short(left) and is_short(right):
        used, added = bits(left) & 0x38, bits(right) & 0x38
        if used + added <= 0x38:
            return from_bits(bits(left) + added + ((bits(right) & -0x100) << used))
    expect_append(left, right)
    return str_append(left, right)


@inline
def concat(*parts: str) -> str:
    if len(parts) == 0:
        return ""
    if len(parts) == 1:
        return plain(parts[0])
    if len(parts) == 2:
        return str_concat(parts[0], parts[1])
    if len(parts) == 3:
        return str_concat_many(parts[0], parts[1], parts[2], "", "", "")
    if len(parts) == 4:
        return str_concat_many(parts[0], parts[1], parts[2], parts[3], "", "")
    if len(parts) == 5:
        return str_concat_many(parts[0], parts[1], parts[2], parts[3], parts[4], "")
    return str_concat_many(parts[0], parts[1], parts[2], parts[3], parts[4], concat(*parts[5:]))


class Builder:
    def __setup__(self) -> None:
        self._text = ""

    def add(self, text: str) -> None:
        expect_append(self._text, text)
        self._text = str_build(take_field(self, "_text"), text)

    def finish(self) -> str:
        text = str_finish(take_field(self, "_text"))
        self._text = ""
        return text
