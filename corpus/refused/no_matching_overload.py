from typing import overload


@overload
def pad(value: int) -> str: ...
@overload
def pad(value: str, width: int) -> str: ...
def pad(value, width=None):
    return str(value).rjust(width or 0)


class Grid:
    @overload
    def at(self, index: int, /) -> int: ...
    @overload
    def at(self, row: int, column: int, /) -> int: ...
    def at(self, *place):
        return len(place)


print(pad(1), pad("a", 2), pad(width=2, value="a"), Grid().at(1), Grid().at(1, 2))
print(pad(1.5))  # warning: [no-matching-overload]
print(pad("a"))  # warning: [no-matching-overload]
print(pad(1, 2))  # warning: [no-matching-overload]
print(Grid().at("a"))  # warning: [no-matching-overload]
print(Grid().at(1, 2, 3))  # warning: [no-matching-overload]
