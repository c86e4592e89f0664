"""`csv` over the program's own files and iterables, in a mixed executable.

CPython's reader or writer has a stand-in for the file, which calls back. So it must never get to other code.
"""

from typing import Any

from _crossing import (
    ALL_LEVELS,
    ATTRIBUTE,
    FUNCTION,
    METHOD,
    STEP,
    STR,
    Named,
    copied,
    drop_none,
    dynamic_drop,
    dynamic_kind,
    dynamic_pop_int,
    dynamic_push_handle,
    give,
    give_each,
    perform,
    perform_answering,
    run_method,
    take,
    take_as,
    take_dict,
    take_list,
    take_optional_text,
    take_text,
    uncopied,
)
from _dynamic import dynamic
from _dynamic_modules import dynamic_module
from _intrinsics import (
    DONE,
    Const,
    fresh,
    has_method,
    inline,
    is_dynamic,
    is_exactly,
    is_fixed,
    is_keywords,
    is_listed,
    keyword_items,
    unsupported,
)
from _iteration import is_iterable, step

TEXT_OPTIONS = "delimiter doublequote escapechar lineterminator quotechar skipinitialspace strict"


class csv_module(dynamic_module):
    @inline
    def _knows(self, name: Const) -> bool:
        return is_listed(name, "DictReader DictWriter reader writer")

    @fresh
    def _call(self, name: Const, args: Any, kwargs: Any) -> Any:
        if not self._knows(name) or not is_fixed(args) or len(args) == 0 or is_dynamic(args[0]):
            return dynamic._call(self, name, args, kwargs)
        if is_listed(name, "reader writer"):
            return _open(self, name, uncopied(args[0]), None, args[1:], kwargs)
        return _open_with_names(self, name, uncopied(args[0]), *args[1:], **kwargs)


@fresh
@inline
def _open_with_names(module: Any, name: Const, file: Any, /, fieldnames: Any = None, **kwargs: Any) -> Any:
    names = uncopied(fieldnames)
    if names is None and name == "DictWriter":
        unsupported("a `DictWriter` without names")
    return _open(module, name, file, names, (None if names is None else _snapshot(names),), kwargs)


@fresh
@inline
def _open(module: Any, name: Const, file: Any, names: Any, args: Any, kwargs: Any) -> Any:
    if is_listed(name, "DictWriter writer"):
        if not has_method(file, "write"):
            unsupported("a CSV writer for what has no `write`")
        run_method(module, name, (Named("Stream"), *args), kwargs, 0, FUNCTION)
        made = take_as(csv_writer)
        made._file = file
    else:
        if (
            not is_keywords(kwargs)
            or not _keep_text(keyword_items(kwargs))
            or name == "reader"
            and len(args) > 0
        ):
            unsupported("a CSV reader with these options")
        lines = iter(file)
        run_method(module, name, (Named("Stream"), *args), kwargs, 0, FUNCTION)
        made = take_as(csv_reader if name == "reader" else csv_dict_reader)
        made._lines = lines
    made._names = names
    return made


def _keep_text(options: Any) -> bool:
    return len(options) == 0 or is_listed(options[0][0], TEXT_OPTIONS) and _keep_text(options[1:])


@fresh
def _snapshot(names: Any) -> Any:
    if not is_exactly(names, list) and not is_exactly(names, tuple):
        unsupported("CSV field names that are not in a list or a tuple")
    for name in names:
        if not is_exactly(name, str) and name is not None:
            unsupported("a CSV field name that is not a `str`")
    return copied(names, 1)


class _Attached(dynamic):
    __len__ = None

    def _give(self) -> None:
        unsupported("this use of a CSV reader or writer")

    def _set_attribute(self, name: str, value: Any) -> None:
        unsupported("changing a CSV reader or writer")

    @fresh
    @inline
    def _attribute(self, name: Const) -> Any:
        unsupported("this attribute of a CSV reader or writer")

    @fresh
    @inline
    def _method(self, name: Const) -> Any:
        return self._unsteady_method(name)

    def _push(self) -> None:
        """With the field names as they are now: CPython's object has only a copy."""
        names = self._names
        if names is not None:
            dynamic_push_handle(self._handle)
            give_each(("fieldnames", _snapshot(names)), 0)
            perform("builtins.setattr", 3, FUNCTION)
            dynamic_drop()
        dynamic_push_handle(self._handle)


class csv_reader(_Attached):
    def __iter__(self) -> Any:
        return self

    def __next__(self) -> Any:
        row = self.__step__()
        if row is DONE:
            raise StopIteration
        return row

    def __step__(self) -> Any:
        self._push()
        return self._take_row() if perform_answering("builtins.next", 1, STEP, self._give_line) else DONE

    @fresh
    def _take_row(self) -> Any:
        return take_list(take_text)

    def _give_line(self) -> bool:
        line = step(self._lines)
        if line is DONE:
            return False
        give(line, 0)
        return True

    def _read(self, name: str) -> None:
        self._push()
        perform_answering(name, 1, ATTRIBUTE, self._give_line)

    @fresh
    @inline
    def _attribute(self, name: Const) -> Any:
        if name != "line_num":
            unsupported("this attribute of a CSV reader")
        self._read(name)
        return dynamic_pop_int()


class csv_dict_reader(csv_reader):
    @fresh
    def _take_row(self) -> Any:
        return take_dict(take_optional_text, _take_cell)

    @fresh
    @inline
    def _attribute(self, name: Const) -> Any:
        if name != "fieldnames":
            return csv_reader._attribute(self, name)
        if self._names is None:
            self._read(name)
            self._names = None if drop_none() else take_list(take_text)
        return self._names


def _take_cell() -> Any:
    """A short row has `None`s, and a long one has the rest in a list."""
    if dynamic_kind() == STR:
        return take_text()
    return None if drop_none() else take_list(take_text)


class csv_writer(_Attached):
    @inline
    def _knows(self, name: Const) -> bool:
        return is_listed(name, "writeheader writerow writerows")

    @fresh
    def _call(self, name: Const, args: Any, kwargs: Any) -> Any:
        if not self._knows(name) or not is_fixed(args) or len(args) > 1 or len(kwargs) > 0:
            unsupported("this call of a CSV writer")
        if len(args) == 0:
            return self._write(name, args)
        if name != "writerows":
            return self._write(name, (_as_row(uncopied(args[0])),))
        for row in uncopied(args[0]):
            self._write("writerow", (_as_row(row),))
        return None

    def _write(self, method: str, args: Any) -> Any:
        self._push()
        perform_answering(method, give_each(args, ALL_LEVELS) + 1, METHOD, self._pass_on)
        return take()

    def _pass_on(self) -> bool:
        give(self._file.write(take_text()), 0)
        return True


@fresh
@inline
def _as_row(row: Any) -> Any:
    if is_dynamic(row) or isinstance(row, (dict, str, list)) or not is_iterable(row):
        return row
    return tuple(row)
