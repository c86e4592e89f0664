"""A PEP 517 build backend that wraps a project's own, and compiles the modules in the wheel that it makes.

Only `build_wheel` differs from the wrapped backend's, so source distributions and editable installs do not.
"""

import tempfile
from pathlib import Path
from typing import Any

from . import compiler, wheels, wrapped
from .settings import ConfigSettings, Settings, wants_pure_wheel

FORWARDED_HOOKS = {
    "build_editable",
    "build_sdist",
    "get_requires_for_build_editable",
    "get_requires_for_build_sdist",
    "prepare_metadata_for_build_editable",
    "prepare_metadata_for_build_wheel",
}


def __getattr__(name: str) -> Any:
    """A front end asks whether an optional hook exists, and that is for the wrapped backend to say."""
    if name not in FORWARDED_HOOKS:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(wrapped.load(Settings.load()), name)


def get_requires_for_build_wheel(config_settings: ConfigSettings = None) -> list[str]:
    hook = getattr(wrapped.load(Settings.load()), "get_requires_for_build_wheel", None)
    with wrapped.outside_source_tree():
        return list(hook(config_settings)) if hook else []


def build_wheel(
    wheel_directory: str, config_settings: ConfigSettings = None, metadata_directory: str | None = None
) -> str:
    settings = Settings.load()
    is_pure = wants_pure_wheel(config_settings)
    with tempfile.TemporaryDirectory(prefix="pycc-") as folder:
        scratch = Path(folder)
        with wrapped.outside_source_tree():
            name = wrapped.load(settings).build_wheel(folder, config_settings, metadata_directory)
        contents = wheels.unpack(scratch / name, scratch / "unpacked")
        if not is_pure and compiler.compile_modules(contents, settings):
            wheels.tag_for_this_python(contents)
        return wheels.pack(contents, scratch / "packed", Path(wheel_directory))
