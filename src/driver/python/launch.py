"""Runs a bundled script as `python script.py` would. The launcher passes this file to `python -c`.

Its arguments are the descriptor of the bundle, the Python version of the build, and the script's `sys.argv`.
"""

import _imp
import marshal
import sys
from _frozen_importlib import ModuleSpec
from _frozen_importlib_external import PathFinder, SourceFileLoader, decode_source, spec_from_file_location

# The program must not find modules imported that it did not ask for, nor have its own run in their place.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from types import FunctionType, ModuleType
else:
    FunctionType = type(lambda: None)

descriptor, version = sys.argv[1:3]
del sys.argv[:3]
if (running := f"{sys.version_info.major}.{sys.version_info.minor}") != version:
    sys.exit(
        f"error: {sys.argv[0]} was built for Python {version}, but {sys.executable} is now {running}\n"
        "help: build it again"
    )


def native_main(bundle_path: str) -> "ModuleType | None":
    """The script as an extension module, whose body has not run yet. It is the start of the bundle."""
    try:
        return _imp.create_dynamic(ModuleSpec("__main__", None, origin=bundle_path))
    except ImportError:
        return None


with open(int(descriptor), "rb") as bundle:
    # The last eight bytes give the size of the extension, which may be zero.
    bundle.seek(-8, 2)
    extension_size = int.from_bytes(bundle.read(), "little")
    bundle.seek(extension_size)
    root, modules = marshal.loads(bundle.read())
    extension = native_main(f"/proc/self/fd/{descriptor}") if extension_size else None
sources: dict[str, bytes] = {path: source for path, source in modules.values() if source is not None}
script, _ = modules.pop("__main__")


class BundledLoader(SourceFileLoader):
    def get_data(self, path: str) -> bytes:
        return sources[path] if path in sources else super().get_data(path)

    def path_stats(self, path: str) -> dict[str, object]:
        raise OSError("bytecode on disk may belong to other source")


class BundledFinder:
    @staticmethod
    def find_spec(name: str, path: "Sequence[str] | None" = None, target: object = None) -> ModuleSpec | None:
        if name not in modules:
            return None
        location, source = modules[name]
        if source is not None:
            return spec_from_file_location(name, location, loader=BundledLoader(name, location))
        # A bare folder is a package only if nothing else has its name.
        spec = PathFinder.find_spec(name, path)
        if spec is None:
            spec = ModuleSpec(name, None, is_package=True)
            spec.submodule_search_locations = [location]
        return spec


def quote_bundled_sources() -> None:
    """Makes the traceback show the lines that ran, whatever is on disk now."""
    import linecache
    import traceback

    for path, source in sources.items():
        try:
            lines = decode_source(source).split("\n")
        except (SyntaxError, ValueError):
            continue
        linecache.cache[path] = (len(source), None, [line + "\n" for line in lines], path)
    if sys.version_info < (3, 13) and sys.excepthook is sys.__excepthook__:
        sys.excepthook = traceback.print_exception


if not sys.flags.safe_path:
    sys.path[0] = root
if modules:
    sys.meta_path.insert(sys.meta_path.index(PathFinder), BundledFinder)
launcher, main = sys.modules["__main__"], extension or type(sys)("__main__")
vars(main).update(__package__=None, __loader__=BundledLoader("__main__", script), __spec__=None)
if sys.version_info < (3, 14):
    main.__annotations__ = {}
vars(main).update(__builtins__=sys.modules["builtins"], __file__=script, __cached__=None)
sys.modules["__main__"] = main
try:
    if extension:
        _imp.exec_dynamic(extension)
    else:
        # Calling the code as a function uses up less of the recursion limit than `exec` does.
        FunctionType(compile(sources[script], script, "exec", dont_inherit=True), vars(main))()
except SystemExit:
    raise
except BaseException as error:
    error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next
    quote_bundled_sources()
    raise
