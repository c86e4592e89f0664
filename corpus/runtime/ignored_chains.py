"""An exception that a finaliser cannot raise dies before its traceback does."""


class Node:
    def __init__(self, value):
        self.value = value

    def __setitem__(self, index, other):
        self.items[0] = other.value

    def __del__(self):
        print('del', self.value)

def f1():
    node = Node("node")
    peer = Node("peer")
    try:
        try:
            yield 1
        finally:
            node[peer] = Node("first")
    finally:
        peer[peer] = Node("second")
print(next(f1(), None))
def f2():
    node = Node("node")
    peer = Node("peer")
    try:
        node[peer] = Node("first")
    finally:
        peer[peer] = Node("second")
try: f2()
except AttributeError: print("caught")
