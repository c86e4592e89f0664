"""Sets of characters, and `$` templates."""

from typing import Any

from _calls import keywords_dict
from _intrinsics import MISSING, TYPE_ERROR, fail, has_method, is_dynamic, type_name, unsupported

ascii_lowercase = "abcdefghijklmnopqrstuvwxyz"
ascii_uppercase = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
ascii_letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
digits = "0123456789"
hexdigits = "0123456789abcdefABCDEF"
octdigits = "01234567"
punctuation = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"
whitespace = " \t\n\r\v\f"
printable = digits + ascii_letters + punctuation + whitespace

__all__ = [
    "Template",
    "ascii_letters",
    "ascii_lowercase",
    "ascii_uppercase",
    "capwords",
    "digits",
    "hexdigits",
    "octdigits",
    "printable",
    "punctuation",
    "whitespace",
]


def capwords(s: str, sep: str | None = None) -> str:
    return (sep or " ").join([_capitalized(word) for word in s.split(sep)])


def _capitalized(word: Any) -> str:
    if not is_dynamic(word) and not isinstance(word, str):
        fail(
            TYPE_ERROR,
            f"descriptor 'capitalize' for 'str' objects doesn't apply to a '{type_name(word)}' object",
        )
    return word.capitalize()


def _name_end(text: str, start: int) -> int:
    end = start
    while end < len(text) and (
        text[end] == "_" or text[end] in ascii_letters or end > start and text[end] in digits
    ):
        end += 1
    return end


class Template:
    __unsupported__ = "braceidpattern flags idpattern pattern"
    delimiter = "$"

    def __init__(self, template: str) -> None:
        if has_method(self, "idpattern") or has_method(self, "braceidpattern") or has_method(self, "pattern"):
            unsupported("a Template with its own pattern")
        self.template = template

    def _parts(self) -> list[tuple[int, int, str]]:
        """The span and name of each placeholder. An escape is named by the delimiter, and a fault by nothing."""
        text, mark, parts, end = self.template, self.delimiter, [], 0
        while (start := text.find(mark, end)) >= 0:
            end = start + len(mark)
            is_braced = text.startswith("{", end)
            first = end + is_braced
            last = _name_end(text, first)
            if text.startswith(mark, end):
                end, name = end + len(mark), mark
            elif last > first and (not is_braced or text.startswith("}", last)):
                end, name = last + is_braced, text[first:last]
            else:
                name = ""
            parts.append((start, end, name))
        return parts

    def _fill(self, mapping: Any, names: dict, is_safe: bool) -> str:
        text, result, done = self.template, "", 0
        for start, end, name in self._parts():
            result += text[done:start]
            done = end
            if name == self.delimiter:
                result += name
            elif name:
                try:
                    result += str(names[name]) if mapping is MISSING or name in names else str(mapping[name])
                except KeyError:
                    if not is_safe:
                        raise
                    result += text[start:end]
            elif is_safe:
                result += text[start:end]
            else:
                lines = text[:end].splitlines(keepends=True)
                raise ValueError(f"Invalid placeholder in string: line {len(lines)}, col {len(lines[-1])}")
        return result + text[done:]

    def substitute(self, mapping: Any = MISSING, /, **names: Any) -> str:
        return self._fill(mapping, keywords_dict(names), False)

    def safe_substitute(self, mapping: Any = MISSING, /, **names: Any) -> str:
        return self._fill(mapping, keywords_dict(names), True)

    def is_valid(self) -> bool:
        return all(name for _, _, name in self._parts())

    def get_identifiers(self) -> list[str]:
        return list({name: None for _, _, name in self._parts() if name and name != self.delimiter})
