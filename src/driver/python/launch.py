"""Runs a bundled script as `python script.py` would. The launcher passes this file to `python -c`.

Its arguments are the descriptor of the bundle, the Python version of the build, and the script's `sys.argv`.
A worker that `multiprocessing` starts runs this file too, with other globals.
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
    from types import CodeType, FunctionType, ModuleType
    from typing import Any
else:
    FunctionType = type(lambda: None)

# The module whose `spawnv_passfds` starts each new interpreter, and how the commands of workers start.
SPAWNER = "multiprocessing.util"
WORKER_COMMANDS = ("multiprocessing.spawn import", "multiprocessing.forkserver import")


class Bundle:
    """The program's sources, and the library of those that are compiled. It is also their finder."""

    def __init__(self, descriptor: int, launcher: str) -> None:
        self.launcher = launcher
        with open(descriptor, "rb") as file:
            self.contents = memoryview(file.read())
            # The library comes first. The last eight bytes give its size, which may be zero.
            library_size = int.from_bytes(self.contents[-8:], "little")
            self.library = load_library(f"/proc/self/fd/{descriptor}") if library_size else None
        self.root, self.modules, self.follows_files = marshal.loads(self.contents[library_size:])
        self.sources: dict[str, bytes] = {
            path: source for path, source in self.modules.values() if source is not None
        }
        self.script, _ = self.modules.pop("__main__")
        if SPAWNER in sys.modules:
            self.share_with_workers(sys.modules[SPAWNER])
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)

    def find_spec(self, name: str, path: "Sequence[str] | None" = None, target: object = None) -> "Any":
        if name not in self.modules:
            return self.find_spawner(path) if name == SPAWNER else None
        location, source = self.modules[name]
        if self.follows_files:
            spec = PathFinder.find_spec(name, path)
            if spec and spec.origin == location and self.is_on_disk(location):
                spec.loader = BundledLoader(name, location)
            return spec
        if source is not None:
            return spec_from_file_location(name, location, loader=BundledLoader(name, location))
        # A bare folder is a package only if nothing else has its name.
        spec = PathFinder.find_spec(name, path)
        if spec is None:
            spec = ModuleSpec(name, None, is_package=True)
            spec.submodule_search_locations = [location]
        return spec

    def is_on_disk(self, path: str) -> bool:
        try:
            return SourceFileLoader("", path).get_data(path) == self.sources[path]
        except OSError:
            return False

    def find_spawner(self, path: "Sequence[str] | None") -> "Any":
        def exec_module(module: "ModuleType") -> None:
            del spec.loader.exec_module
            spec.loader.exec_module(module)
            self.share_with_workers(module)

        spec: Any = PathFinder.find_spec(SPAWNER, path)
        if spec and isinstance(spec.loader, SourceFileLoader):
            vars(spec.loader).update(exec_module=exec_module)
        return spec

    def share_with_workers(self, spawner: "Any") -> None:
        """A worker would otherwise read the program from its files, which may have changed or gone."""
        spawn = spawner.spawnv_passfds

        def spawnv_passfds(path: "Any", args: "list[Any]", passfds: "Sequence[int]") -> "Any":
            place = args.index("-c") + 1 if "-c" in args else 0
            if not place or not any(command in args[place] for command in WORKER_COMMANDS):
                return spawn(path, args, passfds)
            import tempfile

            with tempfile.TemporaryFile() as copy:
                copy.write(self.contents)
                copy.seek(0)
                own = {"__name__": "pycc", "WORKER": {"descriptor": copy.fileno(), "launcher": self.launcher}}
                command = f"(lambda own: exec(own['WORKER']['launcher'], own))({own!r}); {args[place]}"
                return spawn(path, [*args[:place], command, *args[place + 1 :]], [*passfds, copy.fileno()])

        spawner.spawnv_passfds = spawnv_passfds

    def quote_sources(self) -> None:
        """Makes the traceback show the lines that ran, whatever is on disk now."""
        import linecache
        import traceback

        for path, source in self.sources.items():
            try:
                lines = decode_source(source).split("\n")
            except (SyntaxError, ValueError):
                continue
            linecache.cache[path] = (len(source), None, [line + "\n" for line in lines], path)
            if (
                sys.version_info < (3, 13)
                and sys.excepthook is sys.__excepthook__
                and not self.is_on_disk(path)
            ):
                sys.excepthook = traceback.print_exception


def load_library(path: str) -> "Any":
    """Gives its importer. Where memory files cannot be run, the sources serve."""
    try:
        library = _imp.create_dynamic(ModuleSpec("__main__", None, origin=path))
    except ImportError:
        return None
    _imp.exec_dynamic(library)
    return library


class BundledLoader(SourceFileLoader):
    def get_data(self, path: str) -> bytes:
        return bundle.sources[path] if path in bundle.sources else super().get_data(path)

    def get_code(self, fullname: "str | None" = None) -> "CodeType":
        code: CodeType | None = bundle.library and bundle.library.code_of(self.name, self.path)
        return code or compile(bundle.sources[self.path], self.path, "exec", dont_inherit=True)

    def get_source(self, fullname: "str | None" = None) -> str:
        return decode_source(bundle.sources[self.path])

    def __reduce__(self) -> "tuple[Any, ...]":
        return SourceFileLoader, (self.name, self.path)


def start_worker(descriptor: int, launcher: str) -> None:
    """A worker asks `runpy` to run the script again, as `__mp_main__`."""
    global bundle
    bundle = Bundle(descriptor, launcher)
    runpy: Any = __import__("runpy")
    run_file, script = runpy.run_path, runpy.os.path.normpath(bundle.script)

    def run_path(path_name: "Any", init_globals: "Any" = None, run_name: "str | None" = None) -> "Any":
        if path_name != script or run_name != "__mp_main__":
            return run_file(path_name, init_globals, run_name)
        code = BundledLoader("__main__", bundle.script).get_code()
        return runpy._run_module_code(code, init_globals, run_name, pkg_name="", script_name=script)

    runpy.run_path = run_path


def new_main() -> "ModuleType":
    main = type(sys)("__main__")
    vars(main).update(__loader__=BundledLoader("__main__", bundle.script))
    if sys.version_info < (3, 14):
        main.__annotations__ = {}
    vars(main).update(__builtins__=sys.modules["builtins"], __file__=bundle.script, __cached__=None)
    return main


if __name__ == "__main__":
    descriptor, version = sys.argv[1:3]
    del sys.argv[:3]
    if (running := f"{sys.version_info.major}.{sys.version_info.minor}") != version:
        sys.exit(
            f"error: {sys.argv[0]} was built for Python {version}, but {sys.executable} is now {running}\n"
            "help: build it again"
        )
    bundle = Bundle(int(descriptor), sys.orig_argv[2])
    sys.orig_argv[1:] = [bundle.script, *sys.argv[1:]]
    if not sys.flags.safe_path:
        sys.path[0] = bundle.root
    # These globals outlive the end of the program, so they must not keep its own alive.
    sys.modules["__main__"] = new_main()
    try:
        (bundle.library.call_outermost if bundle.library else FunctionType.__call__)(
            FunctionType(BundledLoader("__main__", bundle.script).get_code(), vars(sys.modules["__main__"]))
        )
    except SystemExit:
        raise
    except BaseException as error:
        error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next
        bundle.quote_sources()
        raise
else:
    start_worker(**globals()["WORKER"])
