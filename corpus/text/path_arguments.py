"""Each function of `os` that takes a path, on what is no path or cannot be one."""

import os


class Path:
    def __init__(self, name):
        self.name = name

    def __fspath__(self):
        print("asked for", ascii(self.name))
        return self.name


def attempt(action, *args):
    try:
        print(ascii(action(*args)))
    except Exception as error:
        print(type(error).__name__, ascii(str(error)), ascii(error.__context__), error.__suppress_context__)


for path in (None, 1.5, ["a"], "a\0", "\ud800\0", "absent/a", Path("absent/b"), Path(3)):
    attempt(os.mkdir, path)
    attempt(os.rmdir, path)
    attempt(os.remove, path)
    attempt(os.unlink, path)
    attempt(os.chdir, path)
    attempt(os.rename, path, None)
    attempt(os.replace, "absent/c", path)
    attempt(os.path.getsize, path)
    attempt(os.path.exists, path)
    attempt(os.path.isdir, path)
    attempt(os.path.normpath, path)
for part in (None, 1.5, "b"):
    attempt(os.path.join, "a", part)
attempt(os.listdir, 1.5)
attempt(os.listdir, "a\0")
attempt(os.mkdir, "absent/d", "rw")
attempt(os.mkdir, "absent/d", 2**40)
attempt(lambda: os.environ["PYCC ABSENT"])
attempt(lambda: reversed(os.environ))
print(os.replace.__name__, os.unlink.__name__, type(os.replace).__name__, os.replace is os.rename)
