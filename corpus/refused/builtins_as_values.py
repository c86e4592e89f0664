import collections
import sys
import typing

if len(sys.argv) > 1:
    print(int.real)  # error: [unsupported]
if len(sys.argv) > 2:
    print(collections.deque.append)  # error: [unsupported]
if len(sys.argv) > 3:
    print([].append.__qualname__)  # error: [unsupported]
if len(sys.argv) > 4:
    print(type(typing.Optional))  # error: [unsupported]
if len(sys.argv) > 5:
    print(str.__rmul__)  # error: [unsupported]
