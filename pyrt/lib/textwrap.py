"""Wrapping and indenting paragraphs."""

from typing import Any

from _exceptions import lacks, raise_after
from _intrinsics import TYPE_ERROR, fail, fresh, has_method, type_name, type_of
from _versions import (
    DEDENT_CHECKS_TYPE,
    DEDENT_TAKES_ALL_WHITE_SPACE,
    FULL_LINE_TAKES_NO_EMPTY_PIECE,
    INDENT_JOINS_PREFIXES,
)

__all__ = ["TextWrapper", "dedent", "fill", "indent", "shorten", "wrap"]

_SPACES = " \t\n\r\v\f"


def _is_word(text: str, at: int) -> bool:
    return 0 <= at < len(text) and (text[at].isalnum() or text[at] == "_")


def _is_letter(text: str, at: int) -> bool:
    return _is_word(text, at) and not text[at].isdecimal()


def _dash_end(text: str, at: int) -> int:
    """The end of two or more hyphens that start here between words, or zero."""
    if at == 0 or not text.startswith("--", at) or not (_is_word(text, at - 1) or text[at - 1] in "!\"'&.,?"):
        return 0
    while text.startswith("-", at):
        at += 1
    return at if _is_word(text, at) else 0


def _joins_words(text: str, at: int) -> bool:
    """Whether a line may end with the hyphen here, which needs two letters on each side."""

    def two_letters(step: int) -> bool:
        second = at + 2 * step
        if 0 <= second < len(text) and text[second] == "-":
            second += step
        return _is_letter(text, at + step) and _is_letter(text, second)

    return two_letters(-1) and two_letters(1)


def _piece_end(text: str, start: int, at_hyphens: bool) -> int:
    is_space = text[start] in _SPACES
    if at_hyphens and (end := _dash_end(text, start)):
        return end
    end = start + 1
    while end < len(text) and (text[end] in _SPACES) == is_space:
        if at_hyphens and text[end] == "-":
            if _joins_words(text, end):
                return end + 1
            if _dash_end(text, end):
                break
        end += 1
    return end


def _ends_sentence(piece: str) -> bool:
    piece = piece.removesuffix("\n")
    if piece.endswith(('"', "'")):
        piece = piece[:-1]
    return len(piece) > 1 and piece[-1] in ".!?" and "a" <= piece[-2] <= "z"


def _reject_bytes(text: Any, translates: Any) -> None:
    if has_method(text, "_latin1"):
        problem = "a bytes-like object is required, not 'dict'"
        fail(TYPE_ERROR, problem if translates else "cannot use a string pattern on a bytes-like object")


class TextWrapper:
    __unsupported__ = (
        "_fix_sentence_endings _handle_long_word _munge_whitespace _split _split_chunks _wrap_chunks "
        "sentence_end_re unicode_whitespace_trans wordsep_re wordsep_simple_re"
    )

    def __init__(
        self,
        width: int = 70,
        initial_indent: str = "",
        subsequent_indent: str = "",
        expand_tabs: bool = True,
        replace_whitespace: bool = True,
        fix_sentence_endings: bool = False,
        break_long_words: bool = True,
        drop_whitespace: bool = True,
        break_on_hyphens: bool = True,
        tabsize: int = 8,
        *,
        max_lines: int | None = None,
        placeholder: str = " [...]",
    ) -> None:
        self.width, self.initial_indent, self.subsequent_indent = width, initial_indent, subsequent_indent
        self.expand_tabs, self.tabsize, self.replace_whitespace = expand_tabs, tabsize, replace_whitespace
        self.fix_sentence_endings, self.drop_whitespace = fix_sentence_endings, drop_whitespace
        self.break_long_words, self.break_on_hyphens = break_long_words, break_on_hyphens
        self.max_lines, self.placeholder = max_lines, placeholder

    def _pieces(self, text: str) -> list[str]:
        """Words and runs of white space, last first."""
        if self.expand_tabs:
            text = text.expandtabs(self.tabsize)
        _reject_bytes(text, self.replace_whitespace)
        if self.replace_whitespace:
            for space in _SPACES[1:]:
                text = text.replace(space, " ")
        pieces, start = [], 0
        while start < len(text):
            end = _piece_end(text, start, self.break_on_hyphens is True)
            piece = text[start:end]
            is_widened = self.fix_sentence_endings and piece == " " and pieces and _ends_sentence(pieces[-1])
            pieces.append("  " if is_widened else piece)
            start = end
        pieces.reverse()
        return pieces

    def _take_line(self, waiting: list[str], width: int) -> list[str]:
        line, room = [], width
        while waiting and len(waiting[-1]) <= room:
            room -= len(waiting[-1])
            line.append(waiting.pop())
        if waiting and len(waiting[-1]) > width:
            word, cut = waiting[-1], room if width > 0 else 1
            if self.break_long_words and (cut > 0 or not FULL_LINE_TAKES_NO_EMPTY_PIECE):
                if self.break_on_hyphens and len(word) > cut:
                    hyphen = word.rfind("-", 0, cut)
                    if hyphen > 0 and word[:hyphen].strip("-"):
                        cut = hyphen + 1
                line.append(word[:cut])
                waiting[-1] = word[cut:]
            elif not line:
                line.append(waiting.pop())
        if self.drop_whitespace and line and not line[-1].strip():
            line.pop()
        return line

    def _truncate(self, lines: list[str], line: list[str], margin: str) -> None:
        """End with the placeholder, on the last line that has room for it."""
        while line:
            shortened = margin + "".join(line) + self.placeholder
            if line.pop().strip() and len(shortened) <= self.width:
                lines.append(shortened)
                return
        if lines and len(shortened := lines[-1].rstrip() + self.placeholder) <= self.width:
            lines[-1] = shortened
        else:
            lines.append(margin + self.placeholder.lstrip())

    @fresh
    def wrap(self, text: str) -> list[str]:
        waiting, lines, most = self._pieces(text), [], self.max_lines
        if self.width <= 0:
            raise ValueError(f"invalid width {self.width!r} (must be > 0)")
        if most is not None:
            margin = self.subsequent_indent if most > 1 else self.initial_indent
            if len(margin + self.placeholder.lstrip()) > self.width:
                raise ValueError("placeholder too large for max width")
        while waiting:
            margin = self.subsequent_indent if lines else self.initial_indent
            if self.drop_whitespace and lines and not waiting[-1].strip():
                waiting.pop()
            line = self._take_line(waiting, self.width - len(margin))
            if not line:
                continue
            whole = margin + "".join(line)
            if most is not None and len(lines) + 1 >= most:
                is_last = not waiting or self.drop_whitespace and len(waiting) == 1 and not waiting[0].strip()
                if not is_last or len(whole) > self.width:
                    self._truncate(lines, line, margin)
                    break
            lines.append(whole)
        return lines

    def fill(self, text: str) -> str:
        return "\n".join(self.wrap(text))


@fresh
def wrap(text: str, width: int = 70, **options: Any) -> list[str]:
    return TextWrapper(width, **options).wrap(text)


def fill(text: str, width: int = 70, **options: Any) -> str:
    return TextWrapper(width, **options).fill(text)


def shorten(text: str, width: int, **options: Any) -> str:
    return TextWrapper(width, max_lines=1, **options).fill(" ".join(text.strip().split()))


def dedent(text: str) -> str:
    if not isinstance(text, str):
        if DEDENT_CHECKS_TYPE:
            error = TypeError(f"expected str object, not {type_of(text).__qualname__!r}")
            not_bytes = TypeError("a bytes-like object is required, not 'str'")
            raise_after(error, not_bytes if has_method(text, "_latin1") else lacks(text, "split"), True)
        _reject_bytes(text, False)
        fail(TYPE_ERROR, f"expected string or bytes-like object, got '{type_name(text)}'")
    blank = None if DEDENT_TAKES_ALL_WHITE_SPACE else " \t"
    lines = [line if line.strip(blank) else "" for line in text.split("\n")]
    margin = None
    for line in lines:
        if not line:
            continue
        if margin is None:
            margin = line[: len(line) - len(line.lstrip(" \t"))]
        while not line.startswith(margin):
            margin = margin[:-1]
    return "\n".join([line[len(margin or "") :] for line in lines])


def indent(text: str, prefix: str, predicate: Any = None) -> str:
    pieces = []
    for line in text.splitlines(True):
        if not (line.strip() if predicate is None else predicate(line)):
            pieces.append(line)
        elif INDENT_JOINS_PREFIXES:
            pieces.append(prefix)
            pieces.append(line)
        else:
            pieces.append(prefix + line)
    return "".join(pieces)
