import gc
import sys


class Shell:
    def __init__(self):
        self.left, self.right = 1, 2

    def do_list(self):
        return []


shell, line = Shell(), input()
print(getattr(shell, "do_" + line)())
for name in ["left", *"left right".split(), "RIGHT".lower()]:
    print(getattr(shell, name))
print(("{:." + str(len(line)) + "f}").format(0.5), " ".join(["{:>5}"] * 2).format(line, line))
print(("{:<%d}" % len(line)).format(line), line.encode("ascii" if line else "latin-1"))
print(line.encode(sys.stdout.encoding))
gc.collect()

print(getattr(shell, line))  # error: [needs-interpreter]
print(getattr(shell, "_" * 2 + "doc" + "_" * 2))  # error: [needs-interpreter]
print(hasattr(shell, {1: "left", 2: sys.argv[0]}[len(line)]))  # error: [needs-interpreter]
print(line.format(shell))  # error: [needs-interpreter]
print("é".encode(line))  # error: [needs-interpreter]
print(gc.collect())  # error: [unsupported]
