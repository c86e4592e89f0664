"""Exception groups, and the steps of a `try` statement with `except*`."""

from typing import Any

from _aliases import GenericAlias
from _functions import function
from _intrinsics import (
    TYPE_ERROR,
    VALUE_ERROR,
    allocate,
    fail,
    has_method,
    is_exactly,
    type_name,
)
from _runtime import traceback_text
from _syntax import check_catchable
from _uncaught import chain_text
from _versions import GROUP_REPR_SHOWS_MEMBERS, GROUPS_SPLIT_BY_ANY_CALLABLE, LONE_GROUP_HAS_TRACEBACK

MOST_SHOWN = 15


class BaseExceptionGroup(BaseException):
    def __new__(cls, /, *args: Any, **kwargs: Any) -> Any:
        if len(args) != 2:
            fail(TYPE_ERROR, f"BaseExceptionGroup.__new__() takes exactly 2 arguments ({len(args)} given)")
        message, members = args[0], args[1]
        if not isinstance(message, str):
            given = "None" if message is None else type_name(message)
            fail(TYPE_ERROR, f"BaseExceptionGroup.__new__() argument 1 must be str, not {given}")
        if not has_method(members, "__getitem__") or isinstance(members, dict):
            fail(TYPE_ERROR, "second argument (exceptions) must be a sequence")
        errors = tuple([_checked_member(member, index) for index, member in enumerate(members)])
        if not errors:
            fail(VALUE_ERROR, "second argument (exceptions) must be a non-empty sequence")
        is_ordinary = all(isinstance(error, Exception) for error in errors)
        if not is_ordinary and issubclass(cls, Exception):
            name = "an ExceptionGroup" if cls is ExceptionGroup else f"'{cls.__name__}'"
            fail(TYPE_ERROR, f"Cannot nest BaseExceptions in {name}")
        self = allocate(ExceptionGroup if cls is BaseExceptionGroup and is_ordinary else cls)
        self._notes, self._message, self._members = None, message, errors
        self._set_args(args)
        return self

    @classmethod
    def __class_getitem__(cls, item: Any, /) -> Any:
        return GenericAlias(cls, None)

    @property
    def message(self) -> str:
        return self._message

    @property
    def exceptions(self) -> Any:
        return self._members

    def __str__(self) -> str:
        count = len(self._members)
        return f"{self._message} ({count} sub-exception{'s' if count > 1 else ''})"

    def __repr__(self) -> str:
        if not GROUP_REPR_SHOWS_MEMBERS:
            return BaseException.__repr__(self)
        args = self.args
        members = list(self._members) if len(args) == 2 and isinstance(args[1], list) else self._members
        return f"{type(self).__name__}({self._message!r}, {members!r})"

    def derive(self, excs: Any, /) -> Any:
        return BaseExceptionGroup(self._message, excs)

    def split(self, condition: Any, /) -> Any:
        return _split(self, _test_of(condition), True)

    def subgroup(self, condition: Any, /) -> Any:
        return _split(self, _test_of(condition), False)[0]

    def _members_text(self) -> str:
        """What follows its own lines in the report of an uncaught exception."""
        text = ""
        for number, error in enumerate(self._members[:MOST_SHOWN], 1):
            text += f"+---------------- {number} ----------------\n"
            text += "".join([f"| {line}" for line in chain_text(error).splitlines(True)])
        if len(self._members) > MOST_SHOWN:
            text += f"| and {len(self._members) - MOST_SHOWN} more\n"
        return f"{text}+------------------------------------\n"


class ExceptionGroup(BaseExceptionGroup, Exception):
    __unsupported__ = "__module__"


def _checked_member(member: Any, index: int) -> Any:
    if not isinstance(member, BaseException):
        fail(VALUE_ERROR, f"Item {index} of second argument (exceptions) is not an exception")
    return member


def _is_exception_class(value: Any) -> bool:
    return isinstance(value, type) and issubclass(value, BaseException)


def _test_of(condition: Any) -> Any:
    if isinstance(condition, function) or (
        GROUPS_SPLIT_BY_ANY_CALLABLE and callable(condition) and not isinstance(condition, type)
    ):
        return condition
    if is_exactly(condition, tuple):
        if all(_is_exception_class(cls) for cls in condition):
            return lambda error: isinstance(error, condition)
    elif isinstance(condition, type) and issubclass(condition, BaseException):
        return lambda error: isinstance(error, condition)
    if GROUPS_SPLIT_BY_ANY_CALLABLE:
        fail(
            TYPE_ERROR,
            "expected an exception type, a tuple of exception types, or a callable (other than a class)",
        )
    fail(TYPE_ERROR, "expected a function, exception type or tuple of exception types")


def _split(error: Any, test: Any, wants_rest: bool) -> Any:
    """The parts that pass and that fail. Each keeps the nesting, or is `None`."""
    if test(error):
        return error, None
    if not isinstance(error, BaseExceptionGroup):
        return None, error if wants_rest else None
    passed, failed = [], []
    for member in error._members:
        match, rest = _split(member, test, wants_rest)
        if match is not None:
            passed.append(match)
        if rest is not None:
            failed.append(rest)
    return _part_of(error, passed), _part_of(error, failed)


def _part_of(group: Any, members: Any) -> Any:
    if not members:
        return None
    part = group.derive(members)
    if not isinstance(part, BaseExceptionGroup):
        fail(TYPE_ERROR, "derive must return an instance of BaseExceptionGroup")
    part.__traceback__ = group.__traceback__
    part.__context__, part.__cause__ = group.__context__, group.__cause__
    notes = group._notes
    if notes is not None:
        part._notes = list(notes)
    return part


def _add_leaves(leaves: Any, error: Any) -> None:
    if isinstance(error, BaseExceptionGroup):
        for member in error._members:
            _add_leaves(leaves, member)
    else:
        leaves.add(id(error))


class StarClauses:
    """What the `except*` clauses of one statement have done with an exception so far."""

    def __init__(self, caught: Any) -> None:
        self._caught = self._rest = caught
        self._part, self._trace = None, ""
        self._raised, self._reraised = [], set()


def take_part(clauses: StarClauses, classes: Any) -> Any:
    """The group for the next clause to handle, or `None`."""
    check_catchable(classes)
    for cls in classes if isinstance(classes, tuple) else (classes,):
        if issubclass(cls, BaseExceptionGroup):
            fail(TYPE_ERROR, "catching ExceptionGroup with except* is not allowed. Use except instead.")
    rest = clauses._rest
    if rest is None:
        return None
    part, clauses._rest = _split(rest, lambda error: isinstance(error, classes), True)
    if part is None:
        clauses._rest = rest
        return None
    if not isinstance(part, BaseExceptionGroup):
        part = BaseExceptionGroup("", (part,))
        if LONE_GROUP_HAS_TRACEBACK:
            part.__traceback__ = rest.__traceback__
    clauses._part, clauses._trace = part, traceback_text(part)
    return part


def add_raised(clauses: StarClauses, error: Any) -> None:
    """The clause has raised. A part rejoins its group if they still have one traceback, cause and context."""
    caught = clauses._caught
    is_bare = error is caught or error is clauses._part and traceback_text(error) == clauses._trace
    has_same_chain = error.__cause__ is caught.__cause__ and error.__context__ is caught.__context__
    if is_bare and has_same_chain and isinstance(caught, BaseExceptionGroup):
        _add_leaves(clauses._reraised, error)
    else:
        clauses._raised.append(error)


def outcome(clauses: StarClauses) -> Any:
    """What leaves the statement, or `None`."""
    caught, rest, raised, kept = clauses._caught, clauses._rest, clauses._raised, clauses._reraised
    if isinstance(caught, BaseExceptionGroup):
        if rest is not None:
            _add_leaves(kept, rest)
        rest = _split(caught, lambda error: id(error) in kept, False)[0]
    if rest is not None:
        raised.append(rest)
    if len(raised) > 1:
        return BaseExceptionGroup("", raised)
    return raised[0] if raised else None
