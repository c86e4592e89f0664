"""Runs as a library is imported, and makes its modules import as their sources would.

A library holds one module, or a package with all that is in it. Every import pays for this file, so it uses
only modules that CPython starts with.
"""

import _imp
import _io
import marshal
import posix
import sys
from _frozen_importlib import ModuleSpec
from _frozen_importlib_external import (
    ExtensionFileLoader,
    FileFinder,
    SourceFileLoader,
    SourcelessFileLoader,
    cache_from_source,
    decode_source,
    spec_from_file_location,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType, ModuleType
    from typing import Any

    from .shim import bind  # noqa: TC004 (the shim provides it)

    # A module's name when it was built; where its record and source start and end, counted back from the end
    # of the payload; the file of its twin, which is empty if that is in this library; and its first entry's number.
    Listing = tuple[str, int, int, int, str, int]

# The shim sets these two before it calls `prepare`.
PAYLOAD = memoryview(b"")
LIBRARY = ""

# The listing of each module, by the path that its source has or would have.
modules: "dict[str, Listing]" = {}


class Loader(SourceFileLoader):
    def get_data(self, path: str) -> bytes:
        if path != self.path:
            return super().get_data(path)
        start, end = modules[path][2:4]
        return bytes(PAYLOAD[len(PAYLOAD) - start : len(PAYLOAD) - end])

    def get_source(self, fullname: "str | None" = None) -> str:
        return decode_source(self.get_data(self.path))

    def get_code(self, fullname: "str | None" = None) -> "CodeType":
        built_as, start, _, _, twin_file, first_entry = modules[self.path]
        record: tuple[CodeType, Any] = marshal.loads(PAYLOAD[-start:])
        code, entries = record
        twin: Any = entries and load_twin(f"{folder_of(LIBRARY)}/{twin_file}" if twin_file else LIBRARY)
        if sys.flags.optimize or (entries and not twin):
            return compile(self.get_data(self.path), self.path, "exec", dont_inherit=True)
        _imp._fix_co_filename(code, self.path)  # type: ignore[attr-defined]
        if entries:
            loader_code, description = entries
            exec(loader_code, vars(twin))  # noqa: S102 (it is pycc's own)
            prepare_twin: Callable[[CodeType, Any, int], CodeType] = twin.prepare
            code = prepare_twin(code, description, first_entry)
        bind(code, built_as)
        return code

    def __reduce__(self) -> "tuple[Any, ...]":
        return SourceFileLoader, (self.name, self.path)


def load_twin(path: str) -> "ModuleType | None":
    """Its file's name changes with its contents, so an upgrade cannot bring one that does not fit."""
    try:
        twin = _imp.create_dynamic(ModuleSpec("_pycc_twin_", None, origin=path))
    except ImportError:
        return None
    _imp.exec_dynamic(twin)
    return twin


class Finder(FileFinder):
    """Serves one of a package's folders. What is not in the library is found as usual."""

    def find_spec(self, fullname: str, target: "ModuleType | None" = None) -> "ModuleSpec | None":
        stem = f"{self.path}/{fullname.rpartition('.')[2]}"
        for path, locations in (f"{stem}/__init__.py", [stem]), (f"{stem}.py", None):
            if path in modules:
                loader = Loader(fullname, path)
                return spec_from_file_location(
                    fullname, path, loader=loader, submodule_search_locations=locations
                )
        return super().find_spec(fullname, target)


class PathHook:
    def __init__(self, root: str) -> None:
        self.pycc_package = root
        self.folders = {root}
        for path in modules:
            while (path := folder_of(path)) not in self.folders:
                self.folders.add(path)

    def __call__(self, folder: str) -> Finder:
        if folder not in self.folders:
            raise ImportError(folder)
        extensions = (ExtensionFileLoader, _imp.extension_suffixes())
        return Finder(folder, extensions, (SourceFileLoader, [".py"]), (SourcelessFileLoader, [".pyc"]))

    def install(self) -> None:
        """It goes just before CPython's own hook, so that those of tools which rewrite source still win."""
        hooks = sys.path_hooks
        for earlier in [hook for hook in hooks if getattr(hook, "pycc_package", "") == self.pycc_package]:
            hooks.remove(earlier)
        usual = [place for place, hook in enumerate(hooks) if "FileFinder" in getattr(hook, "__name__", "")]
        hooks.insert(max(usual, default=0), self)
        for folder in self.folders:
            sys.path_importer_cache.pop(folder, None)


def folder_of(path: str) -> str:
    return path.rpartition("/")[0]


def quote_without_files() -> None:
    """Most readers of source ask a module's loader when there is no file. This provides for the others."""
    sources = {path: Loader("", path) for path in modules}
    if (cache := getattr(sys.modules.get("linecache"), "cache", None)) is not None:
        cache.update({path: (loader.get_source,) for path, loader in sources.items()})
    if sys.version_info >= (3, 13):
        return
    report = sys.__excepthook__
    if hasattr(report, "pycc_sources"):
        report.pycc_sources.update(sources)
        return

    def open_source(path: "Any", *arguments: "Any", **options: "Any") -> "Any":
        if not (isinstance(path, str) and path in sources):
            return _io.open(path, *arguments, **options)
        import tempfile

        file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115 (CPython closes it)
        file.write(sources[path].get_data(path))
        file.seek(0)
        return file

    def excepthook(*exception: "Any") -> None:
        """These versions of CPython read each line of the report through `io.open`."""
        io: Any = sys.modules["io"]
        usual, io.open = io.open, open_source
        try:
            report(*exception)
        finally:
            io.open = usual

    excepthook.pycc_sources = sources  # type: ignore[attr-defined]
    if sys.excepthook is report:
        sys.excepthook = excepthook
    sys.__excepthook__ = excepthook


def prepare(module: "ModuleType", file_name: str, index: "dict[str, Listing]") -> "CodeType | None":
    """Gives the code of the library's own module, which comes from `file_name`. Paths start at its folder."""
    spec = module.__spec__
    if spec is None:
        # The library is an executable's, and `launch.py` finds and runs its modules.
        listings = {listing[0]: listing for listing in index.values()}

        def code_of(name: str, path: str) -> "CodeType | None":
            if name not in listings:
                return None
            modules[path] = listings[name]
            return Loader(name, path).get_code()

        vars(module).update(code_of=code_of)
        return None

    folder = folder_of(spec.origin or LIBRARY) or "."
    modules.update({f"{folder}/{path}": listing for path, listing in index.items()})
    path = f"{folder}/{file_name}"
    loader = (Loader if path in modules else SourceFileLoader)(spec.name, path)
    spec.loader = loader
    vars(module).update(__loader__=loader, __file__=path, __cached__=cache_from_source(path))
    if spec.submodule_search_locations is not None:
        PathHook(folder).install()
    if not posix.access(path, posix.F_OK):
        quote_without_files()
    return loader.get_code(spec.name)
