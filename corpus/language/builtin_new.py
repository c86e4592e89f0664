"""A builtin's __new__ checks its class, and a special method set to None is still called."""
class D(dict):
    def __new__(cls, *a):
        return super().__new__(cls)
class E(Exception):
    def __new__(cls, *a):
        return super().__new__(cls, *a)
class L(list):
    def __new__(cls, *a):
        return list.__new__(cls)
class N:
    __iadd__ = None
    def __add__(s,o): return 1
class S:
    def __new__(cls): return super().__new__(str)
print(D({1:2}), repr(E(1)), L([1]))
try:
    n=N(); n+=1
except TypeError as e: print(e)
try: S()
except TypeError as e: print(e)
try: str.__new__(int)
except TypeError as e: print(e)
