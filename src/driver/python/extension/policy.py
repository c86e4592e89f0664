"""What native code in an extension may use: only things whose results depend on their arguments alone."""

import builtins

MODULES = frozenset(
    [
        "__future__",
        "abc",
        "array",
        "bisect",
        "cmath",
        "collections",
        "collections.abc",
        "contextlib",
        "copy",
        "dataclasses",
        "enum",
        "fractions",
        "functools",
        "heapq",
        "io",
        "itertools",
        "json",
        "math",
        "numbers",
        "operator",
        "random",
        "statistics",
        "string",
        "sys",
        "textwrap",
        "time",
        "typing",
    ]
)

# The modules whose insides native code stands in for, so that a patch there must be seen.
WALKED = (MODULES - {"__future__", "io", "sys", "time"}) | frozenset(
    ["_random", "copyreg", "json.decoder", "json.encoder", "json.scanner", "reprlib", "types"]
)
ADDED_BY_SITE = frozenset({"_", "copyright", "credits", "exit", "help", "license", "quit"})

# For these modules, only the names listed. `sys.argv` is copied in by each call.
ONLY = {
    "contextlib": {"closing", "contextmanager", "nullcontext", "suppress"},
    "io": {"BytesIO", "StringIO"},
    "sys": {
        "argv",
        "exit",
        "float_info",
        "getrecursionlimit",
        "intern",
        "maxsize",
        "maxunicode",
        "setrecursionlimit",
        "stderr",
        "stdout",
    },
    "time": {
        clock + unit
        for clock in ("monotonic", "perf_counter", "process_time", "time")
        for unit in ("", "_ns")
    },
    "functools": {
        "cache",
        "cached_property",
        "cmp_to_key",
        "lru_cache",
        "partial",
        "reduce",
        "total_ordering",
        "wraps",
    },
}
FORBIDDEN = frozenset({"operator.methodcaller", "abc.get_cache_token", "random.SystemRandom"})
STREAMS = ("sys.stdout", "sys.stderr")
CACHES = ("functools.cache", "functools.lru_cache")
# The attributes of exceptions that library code sets.
EXCEPTION_FIELDS = {"json": ("colno", "doc", "lineno", "msg", "pos")}

# These change their argument, so they may only be applied to a function or class as it is defined.
MUTATING_DECORATORS = frozenset(
    [
        "abc.abstractmethod",
        "dataclasses.dataclass",
        "functools.total_ordering",
        "functools.wraps",
        "typing.final",
        "typing.overload",
        "typing.override",
        "typing.runtime_checkable",
    ]
)

# These keep no state, so they may decorate what lives as long as the module.
STATELESS_DECORATORS = (MUTATING_DECORATORS - {"functools.wraps"}) | frozenset(
    [
        "builtins.classmethod",
        "builtins.property",
        "builtins.staticmethod",
        "contextlib.contextmanager",
        "enum.unique",
        "functools.cached_property",
    ]
)

# Given immutable arguments, these return an immutable result.
CONSTANT_MAKERS = frozenset(
    [
        "builtins.abs",
        "builtins.bytes",
        "builtins.chr",
        "builtins.float",
        "builtins.frozenset",
        "builtins.int",
        "builtins.len",
        "builtins.max",
        "builtins.min",
        "builtins.ord",
        "builtins.pow",
        "builtins.range",
        "builtins.round",
        "builtins.str",
        "builtins.tuple",
        "collections.namedtuple",
        "enum.auto",
        "typing.NewType",
        "typing.ParamSpec",
        "typing.TypeVar",
    ]
)

# These read the container that they are given, and keep no way to change it.
READERS = frozenset(
    [
        "all",
        "any",
        "dict",
        "enumerate",
        "frozenset",
        "len",
        "list",
        "reversed",
        "set",
        "sorted",
        "tuple",
        "zip",
    ]
)
READERS_OF_ONE = frozenset({"max", "min", "sum"})
READING_METHODS = frozenset(["copy", "count", "get", "index", "items", "keys", "values"])

EXCEPTIONS = frozenset(
    name
    for name, value in vars(builtins).items()
    if isinstance(value, type) and issubclass(value, BaseException)
)
# The members of a group cannot be handed to CPython.
GROUPS = frozenset({"BaseExceptionGroup", "ExceptionGroup"})
BUILTINS = (EXCEPTIONS - GROUPS) | frozenset(
    [
        "Ellipsis",
        "NotImplemented",
        "abs",
        "all",
        "any",
        "ascii",
        "bin",
        "bool",
        "bytearray",
        "bytes",
        "callable",
        "chr",
        "classmethod",
        "complex",
        "dict",
        "divmod",
        "enumerate",
        "filter",
        "float",
        "format",
        "frozenset",
        "getattr",
        "hasattr",
        "hex",
        "id",
        "int",
        "isinstance",
        "issubclass",
        "iter",
        "len",
        "list",
        "map",
        "max",
        "min",
        "next",
        "object",
        "oct",
        "ord",
        "pow",
        "print",
        "property",
        "range",
        "repr",
        "reversed",
        "round",
        "set",
        "slice",
        "sorted",
        "staticmethod",
        "str",
        "sum",
        "super",
        "tuple",
        "type",
        "zip",
    ]
)

# Ways to see or change what CPython keeps about a function, class or exception.
INTERNAL_ATTRIBUTES = frozenset(
    [
        "__annotations__",
        "__code__",
        "__defaults__",
        "__delattr__",
        "__dict__",
        "__getattribute__",
        "__globals__",
        "__kwdefaults__",
        "__setattr__",
        "__setstate__",
        "__subclasses__",
        "__traceback__",
    ]
)

# Methods that run outside any call, or change a class.
HOOKS = frozenset({"__del__", "__init_subclass__", "__set_name__", "__class_getitem__"})

# A handler for one of these could see an exception that comes from CPython.
CATCHES_INTERRUPTS = frozenset({"BaseException", "KeyboardInterrupt"})
CATCHES_FAILED_WRITES = CATCHES_INTERRUPTS | frozenset(
    name
    for name in EXCEPTIONS
    if issubclass(getattr(builtins, name), OSError) or issubclass(UnicodeEncodeError, getattr(builtins, name))
)

# Each call compares a module's small, unchanging lists, dicts and sets with what they first held.
LARGEST_TABLE = 256


def allows(module: str, name: str) -> bool:
    is_listed = name in ONLY[module] if module in ONLY else not name.startswith("_")
    return module in MODULES and is_listed and f"{module}.{name}" not in FORBIDDEN
