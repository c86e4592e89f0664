"""Arrays of numbers. The items are in a list; the type code decides what may be stored, and their bytes."""

from typing import Any, NoReturn

from _aliases import GenericAlias
from _intrinsics import (
    INDEX_ERROR,
    MISSING,
    OVERFLOW_ERROR,
    TYPE_ERROR,
    VALUE_ERROR,
    Const,
    Word,
    array_get,
    array_length,
    array_set,
    clone,
    cold,
    extern,
    fail,
    has_method,
    inline,
    plain,
    primitive,
    small_to_int,
    type_name,
    type_of,
    unsupported,
    word,
    word_to_int,
)
from _numbers import to_float, to_index
from _object import qualified_type
from _sequences import (
    ItemIterator,
    bounds_in,
    checked_position,
    find,
    fits_word,
    length_of,
    repeat_count,
    to_size,
    to_subscript,
)
from _str import argument_type
from _versions import (
    ARRAY_ERROR_LISTS_WIDE_CODE,
    ARRAY_ERRORS_ARE_DETAILED,
    ARRAY_HAS_CLEAR,
    ARRAY_HAS_WIDE_CHARACTERS,
    ARRAY_IS_GENERIC,
)

__all__ = ["ArrayType", "array", "typecodes"]

typecodes = "bBuwhHiIlLqQfd" if ARRAY_HAS_WIDE_CHARACTERS else "bBuhHiIlLqQfd"

_BAD_ASSIGNMENT = "array assignment index out of range"
_BAD_ARGUMENT = "bad argument type for built-in operation"


@extern(pure=True)
def single_to_bits(value: float) -> Word:
    """The bits of the nearest 32-bit float."""


@extern(pure=True)
def single_from_bits(bits: Word) -> float: ...
@primitive
def float_to_bits(value: float) -> Word: ...
@primitive
def float_from_bits(bits: Word) -> float: ...


class array:
    __message_name__ = "array.array"
    __unsupported__ = "buffer_info byteswap fromfile tofile __buffer__ __reduce_ex__ __sizeof__"
    __hash__ = None

    def __init__(self, typecode: Const, initializer: Any = MISSING, /) -> None:
        _check_typecode(typecode, initializer)
        # A value of the items' type, which makes the conversion of an item static.
        if typecode == "d" or typecode == "f":
            self._sample = 0.0
        elif typecode == "u" or typecode == "w":
            self._sample = ""
        else:
            self._sample = 0
        self._code = typecode
        self._size = _item_size(typecode)
        span = 1 << self._size * 8
        self._least = -span // 2 if typecode in "bhilq" else 0
        self._greatest = self._least + span - 1
        self._list = []
        if isinstance(initializer, (bytes, bytearray)):
            array.frombytes(self, initializer)
        elif isinstance(initializer, (list, tuple)):
            for index in range(small_to_int(length_of(plain(initializer)))):
                self._list.append(self._convert(initializer[index]))
        elif initializer is not MISSING:
            self._append_each(initializer)

    @property
    def typecode(self) -> str:
        return self._code

    @property
    def itemsize(self) -> int:
        return self._size

    @inline
    def _convert(self, value: Any) -> Any:
        if isinstance(self._sample, float):
            real = to_float(value)
            return real if self._size == 8 else single_from_bits(single_to_bits(real))
        if isinstance(self._sample, str):
            return _character(value)
        number = to_index(value)
        if not self._least <= number <= self._greatest:
            _overflow(self._code, number)
        return number

    def _append_each(self, values: Any) -> None:
        for value in values:
            self._list.append(self._convert_new(value))

    @inline
    def _convert_new(self, value: Any) -> Any:
        """CPython converts a new item twice: to check it, and to store it."""
        if not isinstance(value, (int, float, str)):
            self._convert(value)
        return self._convert(value)

    def _like(self, items: Any) -> Any:
        result = clone(self, None)
        result._list = items
        return result

    def _items_of(self, other: Any, complaint: str) -> Any:
        if other._code != self._code:
            fail(TYPE_ERROR, complaint)
        return other._list

    # As a sequence.

    @inline
    def __len__(self) -> int:
        return len(self._list)

    @inline
    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return self._like(self._list[index])
        return array_get(self._list, "items", self._position(index, "array index out of range"))

    @inline
    def _position(self, index: Any, message: Const) -> Word:
        if not has_method(index, "__index__"):
            fail(TYPE_ERROR, "array indices must be integers")
        return checked_position(to_subscript(index), array_length(self._list, "items"), message)

    @inline
    def __setitem__(self, index: Any, value: Any) -> None:
        if isinstance(index, slice):
            self._assign_slice(index, value)
            return
        position = self._position(index, _BAD_ASSIGNMENT)
        item = self._convert(value)
        if position >= array_length(self._list, "items"):
            fail(INDEX_ERROR, _BAD_ASSIGNMENT)
        array_set(self._list, "items", position, item)

    def _assign_slice(self, part: Any, value: Any) -> None:
        _, stride, count = bounds_in(self._list, part._start, part._stop, part._step)
        if not isinstance(value, array):
            fail(TYPE_ERROR, f'can only assign array (not "{type_name(value)}") to array slice')
        items = self._items_of(value, _BAD_ARGUMENT)
        size = small_to_int(count)
        if not items:
            del self._list[part]
        elif stride == 1 or len(items) == size:
            self._list[part] = items
        else:
            fail(
                VALUE_ERROR, f"attempt to assign array of size {len(items)} to extended slice of size {size}"
            )

    def __delitem__(self, index: Any) -> None:
        if isinstance(index, slice):
            del self._list[index]
        else:
            self._list._take(self._position(index, _BAD_ASSIGNMENT))

    @inline
    def __iter__(self) -> Any:
        return arrayiterator(self._list)

    def __contains__(self, value: Any) -> bool:
        return value in self._list

    def count(self, value: Any, /) -> int:
        return self._list.count(value)

    def index(self, value: Any, start: Any = MISSING, stop: Any = MISSING, /) -> int:
        position = find(self._list, value, start, stop)
        if position < 0:
            fail(VALUE_ERROR, "array.index(x): x not in array")
        return small_to_int(position)

    @inline
    def append(self, value: Any, /) -> None:
        self._list.append(self._convert_new(value))

    def extend(self, values: Any, /) -> None:
        if isinstance(values, array):
            self._list.extend(self._items_of(values, "can only extend with array of same kind"))
        else:
            self._append_each(values)

    def insert(self, index: Any, value: Any, /) -> None:
        self._list.insert(to_index(index), self._convert_new(value))

    def pop(self, index: Any = MISSING, /) -> Any:
        position = index if index is MISSING else word_to_int(to_size(index))
        if not self._list:
            fail(INDEX_ERROR, "pop from empty array")
        return self._list.pop(position)

    def remove(self, value: Any, /) -> None:
        position = find(self._list, value)
        if position < 0:
            fail(VALUE_ERROR, "array.remove(x): x not in array")
        del self._list[small_to_int(position)]

    def reverse(self) -> None:
        self._list.reverse()

    if ARRAY_HAS_CLEAR:

        def clear(self) -> None:
            self._list.clear()

    if ARRAY_IS_GENERIC:

        @classmethod
        def __class_getitem__(cls, item: Any, /) -> Any:
            return GenericAlias(cls, None)

    def __add__(self, other: Any) -> Any:
        if not isinstance(other, array):
            fail(TYPE_ERROR, f'can only append array (not "{type_name(other)}") to array')
        return self._like(self._list + self._items_of(other, _BAD_ARGUMENT))

    def __iadd__(self, other: Any) -> Any:
        if not isinstance(other, array):
            fail(TYPE_ERROR, f'can only extend array with array (not "{type_name(other)}")')
        array.extend(self, other)
        return self

    def __mul__(self, times: Any) -> Any:
        return self._like(self._list * word_to_int(repeat_count(times)))

    __rmul__ = __mul__

    def __imul__(self, times: Any) -> Any:
        self._list.__imul__(times)
        return self

    def __copy__(self) -> Any:
        return self._like(self._list.copy())

    def __deepcopy__(self, memo: Any, /) -> Any:
        return self._like(self._list.copy())

    def __repr__(self) -> str:
        name = type_of(self).__name__
        if not self._list:
            return f"{name}('{self._code}')"
        if isinstance(self._sample, str):
            return f"{name}('{self._code}', {array.tounicode(self)!r})"
        return f"{name}('{self._code}', {self._list!r})"

    def __eq__(self, other: object) -> Any:
        return self._list == other._list if isinstance(other, array) else NotImplemented

    def __lt__(self, other: Any) -> Any:
        return self._list < other._list if isinstance(other, array) else NotImplemented

    def __le__(self, other: Any) -> Any:
        return self._list <= other._list if isinstance(other, array) else NotImplemented

    def __gt__(self, other: Any) -> Any:
        return self._list > other._list if isinstance(other, array) else NotImplemented

    def __ge__(self, other: Any) -> Any:
        return self._list >= other._list if isinstance(other, array) else NotImplemented

    # Conversions.

    def tolist(self) -> Any:
        return self._list.copy()

    def fromlist(self, values: Any, /) -> None:
        if not isinstance(values, list):
            fail(TYPE_ERROR, "arg must be list")
        self._list.extend([self._convert(value) for value in values])

    def tounicode(self) -> str:
        self._require_characters("tounicode")
        return "".join(self._list)

    def fromunicode(self, text: Any, /) -> None:
        if not isinstance(text, str):
            fail(TYPE_ERROR, f"fromunicode() argument must be str, not {argument_type(text)}")
        self._require_characters("fromunicode")
        self._append_each(text)

    def _require_characters(self, method: str) -> None:
        if not isinstance(self._sample, str):
            codes = " ('u' or 'w')" if ARRAY_HAS_WIDE_CHARACTERS else ""
            fail(VALUE_ERROR, f"{method}() may only be called on unicode type arrays{codes}")

    def tobytes(self) -> bytes:
        data = bytearray()
        for item in self._list:
            bits = self._encode(item)
            for _ in range(self._size):
                data.append(small_to_int(bits & 0xFF))
                bits >>= 8
        return bytes(data)

    def _latin1(self) -> str:
        """Its memory, which makes it bytes-like."""
        return array.tobytes(self)._latin1()

    def _encode(self, item: Any) -> Word:
        if isinstance(item, float):
            return float_to_bits(item) if self._size == 8 else single_to_bits(item)
        return word(ord(item) if isinstance(item, str) else item)

    def frombytes(self, data: Any, /) -> None:
        if isinstance(data, array):
            unsupported("`frombytes` of an array")
        if not isinstance(data, (bytes, bytearray)):
            fail(TYPE_ERROR, f"a bytes-like object is required, not '{type_name(data)}'")
        if len(data) % self._size != 0:
            fail(VALUE_ERROR, "bytes length not a multiple of item size")
        for start in range(0, len(data), self._size):
            number = int.from_bytes(data[start : start + self._size], "little", signed=self._least < 0)
            self._list.append(self._decode(number))

    def _decode(self, number: int) -> Any:
        if isinstance(self._sample, float):
            return float_from_bits(word(number)) if self._size == 8 else single_from_bits(word(number))
        return chr(number) if isinstance(self._sample, str) else number


ArrayType = array


class arrayiterator(ItemIterator):
    __message_name__ = "array.arrayiterator"


def _item_size(typecode: str) -> int:
    if typecode in "bB":
        return 1
    if typecode in "hH":
        return 2
    return 4 if typecode in "iIfuw" else 8


@inline
def _check_typecode(typecode: Any, initializer: Any) -> None:
    if not isinstance(typecode, str):
        fail(TYPE_ERROR, f"array() argument 1 must be a unicode character, not {argument_type(typecode)}")
    if len(typecode) != 1:
        found = f"a string of length {len(typecode)}" if ARRAY_ERRORS_ARE_DETAILED else "str"
        fail(TYPE_ERROR, f"array() argument 1 must be a unicode character, not {found}")
    if typecode not in typecodes or typecode not in "uw":
        if isinstance(initializer, str):
            fail(TYPE_ERROR, f"cannot use a str to initialize an array with typecode '{typecode}'")
        if isinstance(initializer, array) and isinstance(initializer._sample, str):
            fail(TYPE_ERROR, f"cannot use a unicode array to initialize an array with typecode '{typecode}'")
    if typecode not in typecodes:
        wide = "w, " if ARRAY_ERROR_LISTS_WIDE_CODE else ""
        fail(VALUE_ERROR, f"bad typecode (must be b, B, u, {wide}h, H, i, I, l, L, q, Q, f or d)")


def _character(value: Any) -> str:
    if isinstance(value, str) and len(value) == 1:
        return plain(value)
    if not ARRAY_ERRORS_ARE_DETAILED:
        fail(TYPE_ERROR, "array item must be unicode character")
    found = f"a string of length {len(value)}" if isinstance(value, str) else qualified_type(value)
    fail(TYPE_ERROR, f"array item must be a unicode character, not {found}")


@cold
def _overflow(code: str, number: int) -> NoReturn:
    """CPython narrows some ints in two steps, and the first that fails names its type."""
    if code in "qQ":
        is_unsigned = code == "Q" and number < 0
        fail(
            OVERFLOW_ERROR,
            "can't convert negative int to unsigned" if is_unsigned else "int too big to convert",
        )
    if code in "IL":
        if number < 0:
            fail(OVERFLOW_ERROR, "can't convert negative value to unsigned int")
        if number >> 64:
            fail(OVERFLOW_ERROR, "Python int too large to convert to C unsigned long")
        name = "unsigned int"
    elif not fits_word(number):
        fail(OVERFLOW_ERROR, "Python int too large to convert to C long")
    elif code == "B":
        name = "unsigned byte integer"
    elif code in "bh":
        name = "signed char" if -(1 << 15) <= number < 1 << 15 else "signed short integer"
    else:
        name = "unsigned short" if -(1 << 31) <= number < 1 << 31 else "signed integer"
    fail(OVERFLOW_ERROR, f"{name} is less than minimum" if number < 0 else f"{name} is greater than maximum")
