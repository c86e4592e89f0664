"""The compiler reads `@dataclass` and `field(...)` itself. The methods that it writes see these names."""

from copy import deepcopy
from types import MappingProxyType
from typing import Any, NoReturn

from _aliases import TypeExpression
from _exceptions import lacks, raise_after
from _functions import AnyFunction
from _hashing import hash_word as hash_word
from _intrinsics import (
    TYPE_ERROR,
    VALUE_ERROR,
    cold,
    fail,
    fresh,
    has_method,
    inline,
    is_dynamic,
    is_exactly,
    is_fixed,
    plain,
    tuple_concat,
    type_of,
    unsupported,
    widen,
)
from _intrinsics import address as address
from _sequences import repr_enter as repr_enter
from _sequences import repr_leave as repr_leave
from _versions import REPLACE_RAISES_TYPE_ERROR, SUPER_ERROR_NAMES_CLASSES

__all__ = [
    "KW_ONLY",
    "MISSING",
    "Field",
    "FrozenInstanceError",
    "InitVar",
    "asdict",
    "astuple",
    "dataclass",
    "field",
    "fields",
    "is_dataclass",
    "replace",
]


class FrozenInstanceError(AttributeError):
    pass


class _MISSING_TYPE:
    pass


class _KW_ONLY_TYPE:
    pass


MISSING = _MISSING_TYPE()
KW_ONLY = _KW_ONLY_TYPE()
InitVar = TypeExpression()


class Field:
    __unsupported__ = "__class_getitem__ __set_name__ doc hash"

    def __init__(
        self,
        name: str,
        default: Any,
        factory: Any,
        init: bool,
        shown: bool,
        compare: bool,
        kw_only: bool,
        metadata: Any,
        cls: Any,
        /,
    ) -> None:
        self.name = name
        self.default = default
        self.default_factory = factory
        self.init = init
        self.repr = shown
        self.compare = compare
        self.kw_only = kw_only
        self._metadata, self._class = metadata, cls

    @property
    def metadata(self) -> Any:
        metadata = self._metadata
        return MappingProxyType({} if metadata is None or isinstance(metadata, _MISSING_TYPE) else metadata)

    @property
    def type(self) -> Any:
        cls = self._class
        if isinstance(cls, _MISSING_TYPE):
            unsupported("the `type` of a field that is not plainly a `bool`, `float`, `int` or `str`")
        return cls

    def __repr__(self) -> str:
        unsupported("the repr of a dataclass field")


def dataclass(*args: Any, **kwargs: Any) -> Any:
    unsupported("`dataclass` other than as the decorator of a class statement")


def field(**kwargs: Any) -> Any:
    unsupported("`field` other than as the default of a dataclass's field")


def is_dataclass(obj: Any) -> bool:
    return hasattr(obj if isinstance(obj, type) else type_of(obj), "__dataclass_items__")


def fields(class_or_instance: Any) -> Any:
    if not is_dataclass(class_or_instance):
        error = TypeError("must be called with a dataclass type or instance")
        raise_after(error, lacks(class_or_instance, "__dataclass_fields__"), True)
    return class_or_instance.__dataclass_described__


@inline
def replace(obj: Any, /, **changes: Any) -> Any:
    _require_instance(obj, "replace")
    return obj.__dataclass_replace__(**changes)


@fresh
def asdict(obj: Any, *, dict_factory: Any = dict) -> Any:
    _require_instance(obj, "asdict")
    return _converted(obj, dict_factory, True)


@fresh
def astuple(obj: Any, *, tuple_factory: Any = tuple) -> Any:
    _require_instance(obj, "astuple")
    return _converted(obj, tuple_factory, None)


@inline
def _require_instance(obj: Any, caller: str) -> None:
    if not has_method(obj, "__dataclass_items__"):
        fail(TYPE_ERROR, f"{caller}() should be called on dataclass instances")


def _converted(value: Any, factory: Any, named: Any) -> Any:
    """`named` is `None` if the fields' names are dropped."""
    if has_method(value, "__dataclass_items__"):
        items = _converted_fields(value.__dataclass_items__(), factory, named)
        if factory is dict or factory is tuple:
            return factory(items)
        return factory(list(items))
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return type_of(value)(*_converted_items(plain(value), factory, named))
    if is_exactly(value, tuple):
        return _converted_items(value, factory, named)
    if isinstance(value, (list, tuple)):
        return type_of(value)([_converted(item, factory, named) for item in value])
    if isinstance(value, dict):
        if not is_exactly(value, dict):
            unsupported("`asdict` or `astuple` of a field that holds a subclass of `dict`")
        return {
            _converted(key, factory, named): _converted(item, factory, named) for key, item in value.items()
        }
    return deepcopy(value)


def _converted_fields(pairs: Any, factory: Any, named: Any) -> Any:
    if len(pairs) == 0:
        return ()
    value = _converted(pairs[0][1], factory, named)
    first = value if named is None else (widen(pairs[0][0]), value)
    return tuple_concat((first,), _converted_fields(pairs[1:], factory, named))


def _converted_items(items: Any, factory: Any, named: Any) -> Any:
    if not is_fixed(items):
        return tuple([_converted(item, factory, named) for item in items])
    if len(items) == 0:
        return ()
    return tuple_concat((_converted(items[0], factory, named),), _converted_items(items[1:], factory, named))


def check_default(name: str, value: Any) -> None:
    if not is_dynamic(value) and has_method(value, "__get__") and not isinstance(value, AnyFunction):
        unsupported("a descriptor as the default of a dataclass's field")
    if not has_method(value, "__hash__"):
        fail(
            VALUE_ERROR,
            f"mutable default {type_of(value)} for field {name} is not allowed: use default_factory",
        )


@cold
def fail_frozen(action: str, name: str) -> NoReturn:
    raise FrozenInstanceError(f"cannot {action} field {name!r}")


@cold
def fail_stale_super(instance: Any, cls: Any) -> NoReturn:
    """`slots=True` has made the class again, and its method knows only the old one."""
    if not SUPER_ERROR_NAMES_CLASSES:
        fail(TYPE_ERROR, "super(type, obj): obj must be an instance or subtype of type")
    given = f"obj (instance of {type(instance).__name__})"
    fail(TYPE_ERROR, f"super(type, obj): {given} is not an instance or subtype of type ({cls.__name__}).")


@cold
def fail_replacing(name: str, is_init_only: bool) -> NoReturn:
    kind = TYPE_ERROR if REPLACE_RAISES_TYPE_ERROR else VALUE_ERROR
    if is_init_only:
        fail(kind, f"InitVar {name!r} must be specified with replace()")
    fail(kind, f"field {name} is declared with init=False, it cannot be specified with replace()")
