"""`functools.singledispatch`."""

from functools import update_wrapper
from types import MappingProxyType
from typing import Any

from _aliases import UnionType
from _functions import method
from _intrinsics import RUNTIME_ERROR, TYPE_ERROR, fail, fresh, has_method, type_of, unsupported

__module__ = "functools"


class _Registry:
    def __init__(self, default: Any) -> None:
        self._default = default
        self._functions = {object: default}

    def register(self, cls: Any, func: Any = None) -> Any:
        if not isinstance(cls, (type, UnionType)):
            unsupported("`register` for something other than plainly named classes")
        classes = cls._members if isinstance(cls, UnionType) else (cls,)
        return self._registering(classes) if func is None else self._registering(classes)(func)

    def _registering(self, classes: Any) -> Any:
        def add(function: Any) -> Any:
            for cls in classes:
                self._functions[type(None) if cls is None else cls] = function
            return function

        return add

    def dispatch(self, cls: Any) -> Any:
        functions = self._functions
        if cls in functions:
            return functions[cls]
        best = None
        for candidate in functions:
            if issubclass(cls, candidate) and (best is None or _is_nearer(cls, candidate, best)):
                best = candidate
        return self._default if best is None else functions[best]


def with_annotation(decorator: Any, classes: Any) -> Any:
    """What `@x.register` stands for on a function whose first annotation names these classes."""
    if isinstance(decorator, method):
        registry = decorator.__self__
        if isinstance(registry, _Registry):
            return registry._registering(classes)
    return decorator


def _is_nearer(cls: Any, candidate: Any, best: Any) -> bool:
    if issubclass(candidate, best) or issubclass(best, candidate):
        return issubclass(candidate, best)
    for base in cls.__mro__:
        if base is candidate or base is best:
            return base is candidate
    fail(RUNTIME_ERROR, f"Ambiguous dispatch: {best} or {candidate}")


@fresh
def singledispatch(func: Any) -> Any:
    registry = _Registry(func)

    def wrapper(*args: Any, **keywords: Any) -> Any:
        if len(args) == 0:
            name = getattr(func, "__name__", "singledispatch function")
            fail(TYPE_ERROR, f"{name} requires at least 1 positional argument")
        return registry.dispatch(type_of(args[0]))(*args, **keywords)

    wrapper.register = registry.register
    wrapper.dispatch = registry.dispatch
    wrapper.registry = MappingProxyType(registry._functions)
    return update_wrapper(wrapper, func)


class singledispatchmethod(_Registry):
    __unsupported__ = "__isabstractmethod__ __repr__ dispatcher"

    def __init__(self, func: Any) -> None:
        if not callable(func) and not has_method(func, "__get__"):
            fail(TYPE_ERROR, f"{func!r} is not callable or a descriptor")
        self.func = func
        super().__init__(func)

    def __get__(self, instance: Any, owner: Any = None, /) -> Any:
        def bound(*args: Any, **keywords: Any) -> Any:
            function = self.dispatch(type_of(args[0]))
            return function.__get__(instance, owner)(*args, **keywords)

        return update_wrapper(bound, self.func)
