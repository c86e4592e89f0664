"""Finds and runs the project's own backend."""

import os
import pkgutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from .settings import Settings, fail

# By distribution. Plugins for the others often need setuptools too, so it comes last.
BACKENDS = {
    "hatchling": "hatchling.build",
    "flit-core": "flit_core.buildapi",
    "setuptools": "setuptools.build_meta",
}
SETUPTOOLS_CONFIG = "DIST_EXTRA_CONFIG"


def load(settings: Settings) -> Any:
    name = settings.backend or backend_among(settings.build_requirements)
    if name.partition(":")[0] == __package__:
        fail("`backend` in `[tool.pycc]` names pycc's own backend", "name the one that it should wrap")
    try:
        return pkgutil.resolve_name(name)
    except (ImportError, AttributeError, ValueError) as error:
        fail(
            f"cannot load the backend `{name}`: {error}", "add its package to `requires` in `[build-system]`"
        )


def backend_among(requirements: list[str]) -> str:
    required = {canonicalize_name(Requirement(each).name) for each in requirements}
    for distribution, backend in BACKENDS.items():
        if distribution in required:
            return backend
    fail(
        "pycc cannot tell which build backend to wrap",
        "add setuptools, hatchling or flit_core to `requires` in `[build-system]`, "
        "or name another with `backend` in `[tool.pycc]`",
    )


@contextmanager
def outside_source_tree() -> Iterator[None]:
    """Moves setuptools' `build` and `.egg-info` to a scratch folder, unless the user has configured it."""
    if SETUPTOOLS_CONFIG in os.environ:
        yield
        return
    with tempfile.TemporaryDirectory(prefix="pycc-") as folder:
        config = Path(folder, "setup.cfg")
        base = folder.replace("%", "%%")
        config.write_text(f"[build]\nbuild_base = {base}/build\n[egg_info]\negg_base = {base}\n", "utf-8")
        os.environ[SETUPTOOLS_CONFIG] = str(config)
        try:
            yield
        finally:
            del os.environ[SETUPTOOLS_CONFIG]
