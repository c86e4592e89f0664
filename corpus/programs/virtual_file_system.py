import os.path
from os import sep


class Entry(object):
    count = 0

    def __init__(self, name, parent=None, **meta):
        self.name, self.parent = name, parent
        self.__dict__.update(meta)
        Entry.count += 1

    @property
    def path(self):
        return os.path.join(self.parent.path, self.name) if self.parent is not None else sep

    def __lt__(self, other):
        return (isinstance(self, File), self.name) < (isinstance(other, File), other.name)


class File(Entry):
    def __len__(self):
        return self.size


class Folder(Entry):
    def __init__(self, *args):
        super(Folder, self).__init__(*args)
        self.entries = {}

    def __len__(self):
        return sum(map(len, self.entries.values()))

    def __truediv__(self, name):
        if name == "..":
            return self.parent
        entry = self.entries.setdefault(name, Folder(name, self))
        if not isinstance(entry, Folder):
            raise NotADirectoryError(20, "Not a directory", entry.path)
        return entry

    def draw(self, indent=""):
        for i, entry in enumerate(sorted(self.entries.values()), 1):
            last = i == len(self.entries)
            yield f"{indent}{'└── ' if last else '├── '}{entry.name} {human(len(entry))} {getattr(entry, 'owner', '')}"
            if hasattr(entry, "draw"):
                yield from entry.draw(indent + ("    " if last else "│   "))


def human(n):
    for unit in "BKM":
        if n < 1024:
            break
        n /= 1024
    return f"{n:.3g}{unit}"


root = Folder("")
for path, meta in [("a/b/x.txt", {"size": 300}), ("a/../c/y.tar.gz", {"size": 5 << 20, "owner": "root"}),
                   ("a/z", {"size": 2048}), ("a/z/w", {"size": 1})]:
    folder, name = os.path.split(path)
    try:
        here = root
        for part in folder.split(sep):
            here /= part
        here.entries[name] = File(name, here, **meta)
    except OSError as e:
        print(e, e.errno, e.filename)
print("\n".join(root.draw()), Entry.count)
