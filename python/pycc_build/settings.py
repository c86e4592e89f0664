"""Reads `[tool.pycc]` and the front end's options."""

import difflib
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn, Self

from pathspec import GitIgnoreSpec

ConfigSettings = Mapping[str, str | list[str]] | None

PATTERNS = (list, 'a list of patterns, such as ["tests", "*_slow.py"]')
FLAG = (bool, "true or false")
# `pycc check` reads the same table, in src/driver/check.rs. Only it uses the last two.
KEYS: dict[str, tuple[type, str]] = {
    "backend": (str, 'a string, such as "hatchling.build"'),
    "include": PATTERNS,
    "exclude": PATTERNS,
    "strict": FLAG,
    "deny-warnings": FLAG,
    "output-format": (str, "a string"),
}
PURE_OPTION = "pycc.pure"


def fail(problem: str, next_step: str) -> NoReturn:
    """Ends the build with a message and no traceback."""
    raise SystemExit(f"error: {problem}\nhelp: {next_step}")


@dataclass(frozen=True)
class Settings:
    backend: str | None
    build_requirements: list[str]
    include: GitIgnoreSpec | None
    exclude: GitIgnoreSpec | None
    strict: bool

    @classmethod
    def load(cls) -> Self:
        """Hooks run in the project's folder."""
        project = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))
        table = project.get("tool", {}).get("pycc", {})
        for key, value in table.items():
            validate(key, value)
        return cls(
            backend=table.get("backend"),
            build_requirements=project["build-system"]["requires"],
            include=patterns(table, "include"),
            exclude=patterns(table, "exclude"),
            strict=table.get("strict", False),
        )

    def selects(self, source: Path) -> bool:
        is_included = self.include is None or self.include.match_file(source)
        return is_included and not (self.exclude is not None and self.exclude.match_file(source))


def validate(key: str, value: object) -> None:
    if key not in KEYS:
        guesses = [f"did you mean `{guess}`?" for guess in difflib.get_close_matches(key, KEYS, n=1)]
        advice = guesses[0] if guesses else f"the keys are {', '.join(KEYS)}"
        fail(f"`[tool.pycc]` in pyproject.toml has the unknown key `{key}`", advice)
    kind, expected = KEYS[key]
    items = value if isinstance(value, list) else []
    if not isinstance(value, kind) or not all(isinstance(item, str) for item in items):
        fail(f"`{key}` in `[tool.pycc]` cannot be {value!r}", f"make it {expected}")


def patterns(table: dict[str, Any], key: str) -> GitIgnoreSpec | None:
    try:
        return GitIgnoreSpec.from_lines(table[key]) if table.get(key) else None
    except ValueError as error:
        fail(f"`{key}` in `[tool.pycc]` has a bad pattern: {error}", "write it as in `.gitignore`")


def wants_pure_wheel(config_settings: ConfigSettings) -> bool:
    options = {key: value for key, value in (config_settings or {}).items() if key.startswith("pycc.")}
    for key, value in options.items():
        if key != PURE_OPTION or value not in ("true", "false"):
            fail(f"cannot use the option `{key}={value}`", f"pycc's only option is `{PURE_OPTION}=true`")
    return options.get(PURE_OPTION) == "true"
