"""Asks CPython whether some source is Python."""


def syntax_error(path: str, source: bytes) -> dict[str, object] | None:
    try:
        compile(source, path, "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        return {
            "message": getattr(error, "msg", None) or str(error) or "the source is too complex",
            "line": max(getattr(error, "lineno", None) or 1, 1),
            "column": max(getattr(error, "offset", None) or 1, 1),
        }
    return None
