"""CPython's files and folders close and vanish at the same moments as in CPython."""
import os
import tempfile
from pathlib import Path


def scratch():
    folder = tempfile.TemporaryDirectory()
    name = folder.name
    print("while the variable lives:", os.path.isdir(name))
    return name


print("after its function:", os.path.isdir(scratch()))

with tempfile.TemporaryDirectory() as name:
    path = Path(name) / "note.txt"
    path.open("w").write("closed at once")
    print(open(path).read(), path.suffix, os.path.basename(path), os.path.getsize(path))
    file = path.open("a")
    print(" and held", file=file)
    print(repr(path.read_text()))
    file = None
    print(repr(path.read_text()), [each.name for each in sorted(Path(name).iterdir())])
print(path.exists())
