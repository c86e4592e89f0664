"""A file that no variable holds stays open while it is used, and is closed straight after."""

import itertools
import json
import operator
import os

NAME = "unnamed.txt"


def main():
    print(open(NAME, "w").write("[1,\n2]\n"), open(NAME, "ab").write(b"\n"))
    print(repr(open(NAME).read()), open(NAME).readline(), open(NAME).readlines(), open(NAME, "rb").read(2))
    print([line for line in open(NAME)], list(open(NAME)), next(open(NAME)), sum(1 for _ in open(NAME)))
    print(json.load(open(NAME)), "2]\n" in open(NAME), open(NAME).seek(1), open(NAME).tell())
    first, *others = open(NAME)
    print(first, others, list(map(list, map(open, [NAME]))), list(itertools.chain(open(NAME))))
    print(list(map(operator.methodcaller("read"), map(open, [NAME]))))
    print("again", file=open(NAME, "w"))
    open(NAME, "a").writelines(["a", "b"])
    print(open(NAME).read().split())
    os.remove(NAME)


main()
