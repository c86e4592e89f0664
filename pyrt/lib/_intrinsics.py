"""What the compiler provides to the library. `docs/library.md` explains how to use it.

A *static* result is known during inference, so the branch that it rules out is never compiled.
Names of arrays and attributes are string literals.
"""

from typing import Any, NoReturn

# The resolver knows these names; their definitions are for linters.
DONE: Any = object()
MISSING: Any = object()
PYTHON_MINOR: int = 14
PYTHON_MICRO: int = 0
Const = Any
Handle = Any
OwnedInt = int
OwnedStr = str
Raised = Any
Word = Any
Pending = BaseException
cold: Any
extern: Any
fresh: Any
inline: Any
intrinsic: Any
noinline: Any
primitive: Any
vague: Any

TYPE_ERROR = 0
VALUE_ERROR = 1
INDEX_ERROR = 2
ATTRIBUTE_ERROR = 3
NAME_ERROR = 4
UNBOUND_LOCAL_ERROR = 5
ZERO_DIVISION_ERROR = 6
OVERFLOW_ERROR = 7
RUNTIME_ERROR = 8
RECURSION_ERROR = 9
MEMORY_ERROR = 10
KEYBOARD_INTERRUPT = 11
OUTPUT_ERROR = 12


@extern(raises=True)
def fail(kind: Word, message: str) -> NoReturn:
    """Raise one of the errors above. It is far smaller than `raise`, so hot code uses it."""


@intrinsic
def propagate() -> NoReturn:
    """Pass on the exception that is pending."""


@intrinsic
def unreachable() -> NoReturn:
    """State that control never gets here."""


@intrinsic
def unsupported(what: str) -> NoReturn:
    """Refuse the program, with "`what` cannot be compiled", if inference gets here."""


@intrinsic
def needs_interpreter(what: str) -> NoReturn:
    """Like `unsupported`, for what only an interpreter can do."""


# Builtins that inference must see through.


@intrinsic
def isinstance(value: Any, classes: Any, /) -> bool: ...
@intrinsic
def issubclass(cls: Any, classes: Any, /) -> bool: ...
@intrinsic
def len(value: Any, /) -> int: ...
@intrinsic
def getattr(value: Any, name: str, default: Any = MISSING, /) -> Any: ...
@intrinsic
def hasattr(value: Any, name: str, /) -> bool: ...
@intrinsic
def setattr(value: Any, name: str, item: Any, /) -> None: ...
@intrinsic
def delattr(value: Any, name: str, /) -> None: ...


# Questions about types. Each is static for one type, and narrows a union as `isinstance` does.


@intrinsic
def is_exactly(value: Any, cls: Any) -> bool:
    """`type(value) is cls`."""


@intrinsic
def is_fixed(value: Any) -> bool:
    """Whether it is a tuple whose length is static. So are then `len`, and constant indices and slices."""


@intrinsic
def is_literal(value: Any) -> bool:
    """Whether it is an int, float or str whose value is static."""


@intrinsic
def is_keywords(value: Any) -> bool:
    """Whether it is the keyword record of a `**kwargs` parameter, not a dict."""


@intrinsic
def has_method(value: Any, name: str) -> bool:
    """Whether its class has this member, and it is not `None`."""


@intrinsic
def inherits_method(value: Any, name: str, cls: Any) -> bool:
    """Whether its class gets this member from `cls` itself."""


@intrinsic
def has_private_state(value: Any) -> bool:
    """Whether it has a private field or an array."""


@intrinsic
def has_many_types(value: Any) -> bool:
    """Whether inlining a method of `value` would make too many copies of it. Always static."""


@intrinsic
def is_uniform(value: Any, cls: Any) -> bool:
    """Whether every value that can be here is exactly a `cls`. Always static."""


@intrinsic
def type_of(value: Any) -> Any: ...
@intrinsic
def type_name(value: Any) -> str:
    """Its class's name as CPython's error messages spell it."""


@intrinsic
def widen(value: Any) -> Any:
    """The value, with a literal's type made general."""


@intrinsic
def same(left: Any, right: Any) -> bool:
    """A cheap `is` for the identity shortcut of containers: false for floats and fixed tuples."""


@intrinsic
def address(value: Any) -> Word:
    """The bits that tell an object or a singleton from all other living ones."""


@intrinsic
def object_at(address: Word, like: Any) -> Any:
    """The living instance at this address, which has the very type of the instance `like`."""


# Mixed executables. In any other program, no value is `dynamic`.


@intrinsic
def is_mixed() -> bool:
    """Whether the program runs inside CPython. Static."""


@intrinsic
def is_dynamic(value: Any) -> bool:
    """Whether it is one of CPython's objects. For those, the questions above are asked of CPython, except
    that `is_exactly` is false."""


@intrinsic
def is_listed(word: Any, words: str) -> bool:
    """Whether it is a literal, and one of the literal's words. Static."""


@intrinsic
def is_library_class(value: Any) -> bool: ...
@intrinsic
def library_path(cls: Any) -> str:
    """`module.name` of the class, or of its nearest base that is the library's."""


@intrinsic
def unshared(value: Any, levels: int) -> Any:
    """The value, as an argument whose lists and dicts nothing else refers to for that many levels."""


# Objects.


@intrinsic
def allocate(cls: Any) -> Any:
    """A new instance on which `__setup__` has run, but not `__init__`."""


@intrinsic
def allocate_in_group(cls: Any, group: int) -> Any:
    """Like `allocate`, but a function's calls with the same literal `group` count as one place."""


@intrinsic
def allocate_tuple(room: Word) -> Any:
    """An empty tuple that has room for a few items in its own block, and can only grow if that is zero."""


@intrinsic
def allocate_reused(room: Word, length: int) -> Any:
    """The same, for a tuple that an iterator fills again. If the length is a literal, each store into it must have a
    literal index."""


@intrinsic
def is_reused(value: Any) -> bool:
    """Whether a tuple from `allocate_reused` has its type. Static for one type."""


@intrinsic
def fixed_view(value: Any) -> Any:
    """The items of such a tuple as a fixed one, if its length is static; else the value."""


@intrinsic
def wrap(cls: Any, value: Any) -> Any:
    """An instance of `cls`, which is int, float, str, tuple or a subclass, that stands for `value`."""


@intrinsic
def plain(value: Any) -> Any:
    """The int, float, str or tuple that a bool or a subclass's instance stands for; else the value."""


@intrinsic
def call_special(value: Any, name: str, /, *args: Const) -> Any:
    """Call a method that is looked up on the class alone, as operators do."""


@intrinsic
def get_plain_attribute(value: Any, name: str) -> Any:
    """`object.__getattribute__`."""


@intrinsic
def set_plain_attribute(value: Any, name: str, item: Any) -> None:
    """`object.__setattr__`."""


@intrinsic
def delete_plain_attribute(value: Any, name: str) -> None:
    """`object.__delattr__`."""


@intrinsic
def take_field(value: Any, name: str) -> Any:
    """Move the value out of a private field, which must be stored again before it is read again."""


@intrinsic
def clone(value: Any, convert: Any) -> Any:
    """A new instance of the very same type, without `__setup__` or `__init__`.

    With `convert=None` it has the same fields, and empty arrays. Otherwise `convert(copy)` is called
    first, and gives a function through which each public field's value goes.
    """


@intrinsic
def keyword_items(keywords: Any) -> Any:
    """A keyword record's `(name, value)` pairs, as a fixed tuple whose names are literals."""


@intrinsic
def join_keywords(first: Any, second: Any) -> Any:
    """One keyword record with the names of two. Where both have a name, the second gives the value."""


@intrinsic
def attribute_path(text: str) -> Any:
    """A value for a literal dotted name. It stays static where it meets another, as the literal would not."""


@intrinsic
def follow_path(value: Any, path: Any) -> Any:
    """Read the attributes of an `attribute_path` in turn."""


@intrinsic
def copy_attributes(target: Any, source: Any) -> None:
    """`target.__dict__.update(source.__dict__)`, for a function or an instance; else nothing."""


@intrinsic
def visit_parts(value: Any, visit: Any) -> None:
    """Call `visit(name, part)` for each public attribute that is set. For a function, also for each captured
    variable, as `^name`, and each default, as `=name`."""


@intrinsic
def place_of(value: Any) -> str:
    """Which definition a function or class comes from: `line:rank` for the program's, where a lambda's rank
    counts from 1 within its line, and a dotted name for the library's. For an instance it is that of its class,
    a slash, and how many public attributes it can have."""


@intrinsic
def is_among(value: Any, places: str) -> bool:
    """Whether `place_of(value)` is one of the words of a literal. Static for one type."""


@intrinsic
def in_extension() -> bool:
    """Whether the program is the twin of an extension module. Static."""


@intrinsic
def template_attributes() -> Any:
    """A fixed tuple of literals: each `name` for which some string of the program has `{...name}`."""


@intrinsic
def is_extension() -> bool:
    """Whether the code is that of an extension module. Static."""


@intrinsic
def reads_contexts() -> bool:
    """Whether the program could look at an exception's `__context__`. Static."""


@intrinsic
def keeps_locals() -> bool:
    """Whether the program could tell when an object dies. Static."""


@intrinsic
def holds_frames() -> bool:
    """Whether tracebacks keep the variables of running functions, as `pyrt/src/errors/frames.rs` describes. Static."""


@intrinsic
def shares_frames() -> bool:
    """Whether only an exception's context can hold the variables of running functions. Static."""


@intrinsic
def reaches_finalizer(value: Any) -> bool:
    """Whether a finaliser could tell when any value of its type dies. Always static."""


@intrinsic
def defines_key_methods() -> bool:
    """Whether the program could tell how often a key is hashed or compared. Static."""


@intrinsic
def polls() -> bool:
    """Whether the program could see a `KeyboardInterrupt` or a `MemoryError` go by, and so its loops poll."""


@intrinsic
def use_as_template(text: str) -> None:
    """Refuse the program if the text may read an attribute other than those."""


@intrinsic
def use_as_codec(name: Const) -> None:
    """Refuse the program if this may name an encoding or an error handler that only CPython has."""


@intrinsic
def tuple_concat(left: Any, right: Any) -> Any:
    """Join two tuples. Fixed ones give a fixed one, however long."""


@intrinsic
def tuple_item(items: Any, index: Word) -> Any:
    """The item of a fixed tuple at a valid computed index. Its type is the union of the items'."""


@intrinsic
def resume(generator: Any) -> bool:
    """Run a generator's body until it suspends (false) or returns (true)."""


# Arrays. Any instance has an array under any name, empty at first. Its item type is the union of all that
# is stored. No index is checked, and the first `length` items must be valid whenever other code can run
# or an object is allocated.


@intrinsic
def array_length(owner: Any, name: str) -> Word: ...
@intrinsic
def array_set_length(owner: Any, name: str, length: Word) -> None: ...
@intrinsic
def array_capacity(owner: Any, name: str) -> Word: ...
@intrinsic
def array_reserve(owner: Any, name: str, capacity: Word) -> bool:
    """Reallocate to this capacity, which is at least the length. False if there is no such memory."""


@intrinsic
def array_get(owner: Any, name: str, index: Word) -> Any: ...
@intrinsic
def array_set(owner: Any, name: str, index: Word, item: Any) -> None:
    """Replace a valid or blank item, then release it."""


@intrinsic
def array_init(owner: Any, name: str, index: Word, item: Any) -> None:
    """Store into a slot that is blank or not valid."""


@intrinsic
def array_take(owner: Any, name: str, index: Word) -> Any:
    """Move an item out. Its slot is no longer valid."""


@intrinsic
def array_blank(owner: Any, name: str, index: Word) -> None:
    """Fill a slot that is not valid with one that is, and holds nothing: `Word`s in it read as zero."""


@intrinsic
def array_peek(owner: Any, name: str, index: Word, position: int) -> Any:
    """One position of an item that is always a fixed tuple. A `Word` there can be read from a blank."""


@intrinsic
def array_poke(owner: Any, name: str, index: Word, position: int, item: Any) -> None:
    """Replace one position of a valid or blank item that is always a fixed tuple."""


@intrinsic
def array_move(owner: Any, name: str, to: Word, source: Word, count: Word) -> None:
    """`memmove` items within the array."""


@intrinsic
def array_swap(owner: Any, name: str, other: Any, other_name: str) -> None:
    """Exchange the storage of two arrays, which makes their item types the same."""


@intrinsic
def array_is_uniform(owner: Any, name: str, cls: Any) -> bool:
    """Whether every item that is ever stored is exactly a `cls`. Static."""


@intrinsic
def raw_get(owner: Any, name: str, index: Word, size: int) -> Word:
    """An unsigned integer of 1, 2, 4 or 8 bytes at `index * size` in an array whose name starts with
    "raw". Such an array's items are bytes."""


@intrinsic
def raw_set(owner: Any, name: str, index: Word, size: int, value: Word) -> None: ...
@intrinsic
def raw_address(owner: Any, name: str) -> Word:
    """Where a raw array's bytes are, for an extern. The owner must be used again after that call."""


@intrinsic
def keep(value: Any) -> None:
    """Keep the value alive up to here."""


# Machine words. Operators on two words, or on a word and an int literal, wrap and are signed. `//` and `%`
# truncate and need a positive divisor. A word never meets an int in an operator or a variable, and never
# reaches user code.


@intrinsic
def word(value: Any) -> Word:
    """The low 64 bits of an int or a bool."""


@primitive
def int_is_small(value: int) -> bool: ...
@primitive
def int_clamp(value: int) -> Word: ...
@primitive
def word_to_int(value: Word) -> int: ...
@primitive
def small_to_int(value: Word) -> int: ...
@primitive
def word_shr_unsigned(value: Word, count: Word) -> Word: ...
@primitive
def word_lt_unsigned(left: Word, right: Word) -> bool: ...
@primitive
def word_mul_high(left: Word, right: Word) -> Word: ...
@primitive
def word_count_ones(value: Word) -> Word: ...
@primitive
def word_leading_zeros(value: Word) -> Word: ...
@primitive
def word_trailing_zeros(value: Word) -> Word: ...
@primitive
def likely(condition: bool) -> bool:
    """The condition. What only its failure leads to is kept out of the way, and compiled for size."""


@primitive
def bits(value: object) -> Word: ...
@primitive
def is_pointer(value: object) -> bool: ...
