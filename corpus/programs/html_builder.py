from contextlib import ExitStack, contextmanager
from functools import partial, partialmethod
from string import Template


class Safe(str):
    __slots__ = ()


def escape(text):
    if isinstance(text, Safe):
        return text
    return Safe(str(text).translate({ord("<"): "&lt;", ord("&"): "&amp;", 34: "&quot;"}))


class Page:
    def __init__(self):
        self._lines, self._depth = [], 0

    def text(self, *parts):
        self._lines.append("  " * self._depth + "".join(map(escape, parts)))

    @contextmanager
    def tag(self, name, /, **attributes):
        shown = "".join(f" {k.rstrip('_')}" + ("" if v is True else f'="{escape(v)}"')
                        for k, v in attributes.items() if v not in (None, False))
        self.text(Safe(f"<{name}{shown}>"))
        self._depth += 1
        try:
            yield self.text
        finally:
            self._depth -= 1
            self.text(Safe(f"</{name}>"))

    row = partialmethod(tag, "tr", class_="row")

    def __getattr__(self, name):
        return partial(self.tag, name)

    def __str__(self):
        return "\n".join(self._lines)


page = Page()
with ExitStack() as stack:
    for name in "html", "body":
        stack.enter_context(getattr(page, name)())
    stack.callback(page.text, "bye")
    with page.h1(id=1, hidden=True, name=None) as write:
        write(Template("$who & ${n}x").safe_substitute(who="<Tom>"))
    for cells in [(1, 2.5), ("a", None)]:
        with page.row(title=cells[0]), page.td(colspan=len(cells)):
            page.text(*cells)
print(page)
